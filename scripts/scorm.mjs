// Packs dist/ as two SCORM packages in target/ or the folder after --out, for the lesson file that is named or else the simple buried lesson.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ROOT, TARGET, stop } from "./tools.mjs";

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const [named, ...extra] = positionals;
const typed = (path) => resolve(process.env.INIT_CWD ?? ".", path);
if (extra.length > 0) stop("Name one lesson file, or none.");
const file = named ? typed(named) : join(ROOT, "www", "lessons", "simple-buried.json");
const bytes = await readFile(file).catch((error) => stop(`Cannot read the lesson: ${error.message}`));

const { importTypeScript } = await import("./typescript.mjs");
const { scormPackage } = await importTypeScript("www/teacher/package.ts");
const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
const built = (name) => readFile(join(ROOT, "dist", name));
const { initSync, read_lesson } = await import(pathToFileURL(join(TARGET, "wasm-bindgen/release/deepstitch.js")));
initSync({ module: await built("deepstitch_bg.wasm") });

let lesson;
try {
  lesson = JSON.parse(read_lesson(legacyHookDecode(bytes, "utf-8"), false));
} catch (error) {
  stop(`${file}: ${error.message}`);
}
if (lesson.infeasible) stop(`${file}: ${lesson.infeasible}`);
if (!lesson.graded) stop(`${file}: none of its modes is graded, so a package would never report a score`);
const folder = values.out ? typed(values.out) : join(ROOT, "target");
await mkdir(folder, { recursive: true });
for (const version of ["1.2", "2004"]) {
  const zip = join(folder, `deepstitch-scorm${version.replace(".", "")}.zip`);
  await writeFile(zip, await scormPackage(lesson, version, built));
  console.log(zip);
}
