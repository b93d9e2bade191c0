// Trunk's last step: adds the WebGL2 build, bundles the TypeScript as classic scripts, and adds the other pages.
import { hash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { notices } from "./notices.mjs";
import { TARGET, bindWasm, buildWasm } from "./tools.mjs";

const staged = (name) => join(process.env.TRUNK_STAGING_DIR, name);
const text = (name) => readFileSync(staged(name), "utf8");

const sizes = {};
for (const [name, folder] of Object.entries({ deepstitch: TARGET, deepstitch_webgl: buildWasm("webgl") })) {
  // Trunk's own binding keeps the functions' names, which are a tenth of the download.
  bindWasm(folder, "--out-dir", staged("."), "--out-name", name, "--remove-name-section");
  const wasm = readFileSync(staged(`${name}_bg.wasm`));
  writeFileSync(staged(`${name}_wasm.js`), `globalThis.deepstitchWasm="${wasm.toString("base64")}";\n`);
  sizes[name] = wasm.length;
}

const bundle = (entryPoints, constants) =>
  build({
    entryPoints,
    outdir: staged("."),
    alias: { "deepstitch-wasm": staged("deepstitch.js"), "deepstitch-webgl-wasm": staged("deepstitch_webgl.js") },
    // The glue would find the wasm by its own address, but the page names it outright.
    define: { "import.meta.url": "location.href", ...constants },
    // Escaped text reads the same whatever encoding a server claims.
    charset: "ascii",
    bundle: true,
    minify: true,
    metafile: true,
    format: "iife",
    target: "es2022",
  });
await bundle({ "check-worker": "www/teacher/check-worker.ts" });
const { metafile } = await bundle(
  { main: "www/main.ts", teacher: "www/teacher/main.ts", "deep-stitch": "www/embed/element.ts" },
  {
    WASM_BYTES: JSON.stringify(sizes),
    BUILD: JSON.stringify(hash("sha256", readFileSync(staged("deepstitch_bg.wasm"))).slice(0, 12)),
    CHECK_WORKER: JSON.stringify(text("check-worker.js")),
  },
);
writeFileSync(staged("notices.txt"), notices(Object.keys(metafile.inputs)));
for (const name of readdirSync(staged(".")).filter((name) => /^deepstitch(_webgl)?\.js$|\.d\.ts$/.test(name))) {
  rmSync(staged(name));
}
const placed = Object.keys(JSON.parse(readFileSync("www/placed/names.json", "utf8"))).map((name) => `placed/${name}`);
for (const file of [
  "teacher/teacher.html",
  "teacher/teacher.css",
  "embed/example.html",
  "lesson.schema.json",
  ...placed,
]) {
  copyFileSync(join("www", file), staged(basename(file)));
}

// One file that runs from disk. Inline scripts are not deferred, so they go last.
const offline = text("index.html")
  .replace('href="icon.svg"', `href="data:image/svg+xml,${encodeURIComponent(text("icon.svg"))}"`)
  .replace(/<link rel="stylesheet" href="(?:\.\/)?([\w.]+)"\s*\/?>/g, (_, name) => `<style>${text(name)}</style>`)
  .replace('<script defer src="main.js"></script>', "")
  .replace("</body>", () => `<script>${text("deepstitch_webgl_wasm.js")}${text("main.js")}</script></body>`);
writeFileSync(
  staged("deepstitch-offline.html"),
  `${offline}<!--\n${text("notices.txt").replace(/--(?=!?>)/g, "- -")}-->\n`,
);
