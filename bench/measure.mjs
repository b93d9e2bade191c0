// Times the wasm step through the demonstration, in turns with the two slabs so that all feel the same machine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { joltSlab } from "./jolt-slab.mjs";

const STEPS_PER_TURN = 60;
const SLAB_STEPS_PER_TURN = 6;

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** The mean step of a closure's first stitch and of its sixth, played in turns. */
function firstAndSixth({ DemonstrationRun }) {
  const stitches = [0, 5].map((index) => ({ run: DemonstrationRun.in_closure(index, 6), times: [], going: true }));
  while (stitches.some(({ going }) => going)) {
    for (const stitch of stitches) {
      for (let i = 0; i < STEPS_PER_TURN && (stitch.going &&= Boolean(stitch.run.next_phase())); i++) {
        stitch.times.push(cpuMs(() => stitch.run.step()));
      }
    }
  }
  if (stitches[1].run.finished_stitches() !== 6) throw new Error("The closure did not reach six stitches.");
  return { first_stitch_ms: mean(stitches[0].times), sixth_stitch_ms: mean(stitches[1].times) };
}

/** Takes back every step of a stitch, one by one. */
function undoing({ UndoRun }, memory) {
  const [run, times] = [new UndoRun(), []];
  while (run.can_undo()) times.push(cpuMs(() => run.undo()));
  return {
    steps: times.length,
    mean_ms: mean(times),
    most_ms: Math.max(...times),
    memory_mb: memory.buffer.byteLength / 1e6,
  };
}

/** `folder` holds wasm-bindgen's output. `quick` leaves out the closure and undo. */
export async function measure(folder, quick) {
  const wasm = await import(pathToFileURL(join(folder, "deepstitch.js")));
  const { memory } = wasm.initSync({ module: readFileSync(join(folder, "deepstitch_bg.wasm")) });
  const ours = wasm.Slab.create();
  const slabs = [await joltSlab(JSON.parse(ours.describe())), ours].map((slab) => ({ slab, times: [] }));
  const phases = {};
  const run = new wasm.DemonstrationRun();
  for (let step = 0, phase; (phase = run.next_phase()); step++) {
    (phases[phase] ??= []).push(cpuMs(() => run.step()));
    for (const { slab, times } of step % STEPS_PER_TURN === 0 ? slabs : []) {
      for (let i = 0; i < SLAB_STEPS_PER_TURN; i++) times.push(cpuMs(() => slab.step()));
    }
  }
  run.free();
  const summary = ([name, times]) => [name, { mean_ms: mean(times), p99_ms: percentile(times, 0.99) }];
  return {
    jolt_slab_ms: mean(slabs[0].times),
    slab_ms: mean(slabs[1].times),
    phases: Object.fromEntries(Object.entries(phases).map(summary)),
    ...(quick ? {} : firstAndSixth(wasm)),
    jolt_indentation_mm: slabs[0].slab.indentation_mm(),
    indentation_mm: ours.indentation_mm(),
    memory_mb: memory.buffer.byteLength / 1e6,
    ...(quick ? {} : { undo: undoing(wasm, memory) }),
  };
}
