// Prints the benchmark: a table, or one line with --json. --quick leaves out six stitches, undo and drawing.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { ROOT, WASM, buildSite, needBrowser, needPackages, needWasm, run, stop } from "./tools.mjs";

function flags() {
  try {
    return parseArgs({ options: { json: { type: "boolean" }, quick: { type: "boolean" } } }).values;
  } catch (error) {
    stop(`${error.message}. The options are --json and --quick.`);
  }
}

function printTable(result) {
  const J = result.jolt_slab_ms;
  const row = (name, ...cells) => console.log(name.padEnd(26) + cells.map((cell) => cell.padStart(10)).join(""));
  const timing = (ms) => [ms.toFixed(2), (ms / J).toFixed(2)];
  row("CPU time per 1/60 s", "mean, ms", "in J", "p99, ms", "in J");
  row("Jolt on the slab (J)", ...timing(J));
  row("Our tissue on the slab", ...timing(result.slab_ms));
  for (const [name, { mean_ms, p99_ms }] of Object.entries(result.phases)) {
    row(`Whole step: ${name}`, ...timing(mean_ms), ...timing(p99_ms));
  }
  if (result.sixth_stitch_ms) {
    row("First stitch of six", ...timing(result.first_stitch_ms));
    row("Sixth stitch", ...timing(result.sixth_stitch_ms));
    console.log(
      `\nThe sixth stitch costs ${(result.sixth_stitch_ms / result.first_stitch_ms).toFixed(2)} times the first.`,
    );
  }
  console.log(
    `\nThe slab sinks ${result.indentation_mm.toFixed(2)} mm in ours and ${result.jolt_indentation_mm.toFixed(2)} mm in Jolt.`,
  );
  console.log(`wasm memory: ${result.memory_mb.toFixed(0)} MB`);
  for (const [backend, rate] of Object.entries(result.software_fps ?? {})) {
    console.log(`Lowest quality on software ${backend}, at 960 x 600: ${rate.toFixed(1)} frames a second.`);
  }
  if (result.undo) {
    const { steps, mean_ms, most_ms, memory_mb } = result.undo;
    console.log(
      `Undo of each of ${steps} steps: ${mean_ms.toFixed(0)} ms on average, ${most_ms.toFixed(0)} ms at most, with ${memory_mb.toFixed(0)} MB of memory.`,
    );
  }
}

const { json, quick } = flags();
needPackages();
needWasm();
// Its own folder, so that it and the page do not overwrite each other's wasm.
const folder = join(ROOT, "target", "bench");
run("cargo", [
  "build",
  "--locked",
  "--release",
  "--lib",
  "--target",
  WASM,
  "--target-dir",
  folder,
  "--no-default-features",
  "--features",
  "bench",
]);
run("wasm-bindgen", [
  join(folder, WASM, "release", "deepstitch.wasm"),
  "--target",
  "web",
  "--no-typescript",
  "--out-dir",
  folder,
]);

// Optimised from the first call. Recompiling in the background would count as CPU time.
setFlagsFromString("--no-liftoff");
const { measure } = await import("../bench/measure.mjs");
const result = await measure(folder, quick);
if (!quick) {
  needBrowser();
  buildSite();
  const { framesPerSecond } = await import("../bench/frames.mjs");
  result.software_fps = { webgpu: await framesPerSecond("webgpu"), webgl2: await framesPerSecond("webgl2") };
}
if (json) console.log(JSON.stringify(result));
else printTable(result);
// Jolt's idle pool of workers would keep Node running.
process.stdout.write("", () => process.exit());
