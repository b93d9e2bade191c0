// Packs dist/ as two SCORM packages in target/, for the lesson file that is named or else the simple buried lesson.
import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, TARGET, stop } from "./tools.mjs";

const [named, ...extra] = process.argv.slice(2);
if (extra.length > 0) stop("Name one lesson file, or none.");
const file = named ? resolve(process.env.INIT_CWD ?? ".", named) : join(ROOT, "www", "lessons", "simple-buried.json");
const bytes = await readFile(file).catch((error) => stop(`Cannot read the lesson: ${error.message}`));

const { importTypeScript } = await import("./typescript.mjs");
const { scormPackage } = await importTypeScript("www/teacher/package.ts");
const built = (name) => readFile(join(ROOT, "dist", name));
const { initSync, read_lesson } = await import(pathToFileURL(join(TARGET, "wasm-bindgen/release/deepstitch.js")));
initSync({ module: await built("deepstitch_bg.wasm") });

let lesson;
try {
  lesson = JSON.parse(read_lesson(bytes, false));
} catch (error) {
  stop(`${file}: ${error.message}`);
}
if (!lesson.graded) stop(`${file}: none of its modes is graded, so a package would never report a score`);
for (const version of ["1.2", "2004"]) {
  const zip = join(ROOT, "target", `deepstitch-scorm${version.replace(".", "")}.zip`);
  await writeFile(zip, await scormPackage(lesson, version, built));
  console.log(zip);
}
