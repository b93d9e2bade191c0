// Writes the table of URL parameters into the documentation. With --check, it fails if that would change anything.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, stop } from "./tools.mjs";
import { importTypeScript } from "./typescript.mjs";

const PAGE = join(ROOT, "docs", "embedding.md");
const HEAD = "| Parameter | Values | Default | Does |\n| --- | --- | --- | --- |\n";

const { PARAMETERS } = await importTypeScript("www/parameters.ts");
const rows = Object.entries(PARAMETERS).map(
  ([name, { values, usual, does }]) =>
    `| \`${name}\` | ${values.map((value) => `\`${value}\``).join(", ")} | ${usual} | ${does} |\n`,
);
const page = readFileSync(PAGE, "utf8").replaceAll("\r\n", "\n");
const [before, after] = page.split(HEAD);
const written = before + HEAD + rows.join("") + after.replace(/^(\|.*\n)*/, "");
if (!process.argv.includes("--check")) writeFileSync(PAGE, written);
else if (written !== page) stop("The URL parameters' documentation is out of date. Run: node scripts/parameters.mjs");
