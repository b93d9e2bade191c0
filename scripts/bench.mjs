// Prints the benchmark: tables, or one line with --json. The usual lesson is always timed. Name parts to add only those,
// or give --quick to add none. --lesson times another in its place, and --chart redraws docs/speed.svg.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { ROOT, TARGET, bindWasm, buildSite, buildWasm, needBrowser, needPackages, needWasm, stop } from "./tools.mjs";

const PARTS = ["stages", "lessons", "frames", "growth", "memory", "peers", "browser"];
const FOLDER = join(TARGET, "bench");

function readArguments() {
  try {
    const flag = { type: "boolean" };
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { json: flag, quick: flag, chart: flag, lesson: { type: "string" } },
    });
    const unknown = positionals.find((name) => !PARTS.includes(name));
    if (unknown) throw new Error(`There is no part "${unknown}"`);
    if (values.lesson && (values.chart || positionals.length > 0)) throw new Error("--lesson takes no parts or chart");
    const named = values.quick || values.lesson || positionals.length > 0 ? positionals : PARTS;
    return { ...values, parts: PARTS.filter((part) => named.includes(part) || (values.chart && part === "stages")) };
  } catch (error) {
    stop(
      `${error.message}. The options are --json, --quick, --lesson and --chart, and the parts are ${PARTS.join(", ")}.`,
    );
  }
}

/** Each part gets an instance of its own, with a fresh memory. */
async function instance(part) {
  const exports = await import(`${pathToFileURL(join(FOLDER, "deepstitch.js"))}?${part}`);
  return { ...exports, memory: exports.initSync({ module: readFileSync(join(FOLDER, "deepstitch_bg.wasm")) }).memory };
}

const { json, chart, lesson, parts } = readArguments();
needPackages();
needWasm();
bindWasm(buildWasm("bench"), "--out-dir", FOLDER);
if (parts.includes("browser")) {
  needBrowser();
  buildSite();
}

// Everything is optimised before its first call. Compiling later would count as CPU time.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");
const load = (name) => import(`../bench/${name}.mjs`);
const [{ Clock }, { usual, USUAL_LESSON, ...steps }, wasm] = [
  await load("clock"),
  await load("steps"),
  await instance("usual"),
];
const clock = new Clock(wasm);
const [id, ids] = [lesson ?? USUAL_LESSON, wasm.demonstrated_lessons()];
if (!ids.includes(id)) stop(`There is no lesson "${id}" to time. The lessons are ${ids.join(", ")}.`);
const result = { lesson: id, ...usual(wasm, clock, id) };
for (const part of parts) {
  console.error(`Measuring ${part}`);
  const measure = steps[part] ?? (await load(part))[part];
  result[part] = await measure(part === "browser" ? FOLDER : await instance(part), clock);
}
if (chart) writeFileSync(join(ROOT, "docs", "speed.svg"), (await load("chart")).chart(result));
if (json) console.log(JSON.stringify(result));
else (await load("report")).report(result);
// Jolt's idle pool of workers would keep Node running.
process.stdout.write("", () => process.exit());
