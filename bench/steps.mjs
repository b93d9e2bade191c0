// Times the wasm in Node: the step in each lesson, a frame's other work, and how both grow.
import { LAYERED, summaries, summary } from "./clock.mjs";
import { THREAD, straightLine } from "./units.mjs";

export const USUAL_LESSON = "simple-buried";
const LONGEST_WOUND_MM = 50;
const TURN_STEPS = 60;

const repeat = (count, work) => Array.from({ length: count }, work);
const megabytes = ({ memory }) => memory.buffer.byteLength / 1e6;

/** Each phase of a lesson's demonstration. `between` runs after every step. */
function phasesOf(id, wasm, clock, between) {
  const [run, times] = [wasm.DemonstrationRun.of_lesson(id), {}];
  for (let phase; (phase = run.next_phase()); between?.()) (times[phase] ??= []).push(clock.time(() => run.step()));
  const [stitches, hash] = [run.finished_stitches(), run.state_hash()];
  run.free();
  return { phases: summaries(times), stitches, hash };
}

/** One lesson, in turns with our own slab. */
export function usual(wasm, clock, id) {
  const [slab, times] = [wasm.Slab.create(...LAYERED, 1), []];
  let steps = 0;
  const { phases, hash } = phasesOf(id, wasm, clock, () => {
    if (steps++ % TURN_STEPS === 0) times.push(...repeat(5, () => clock.time(() => slab.step())).slice(1));
  });
  const sunk = { indentation_mm: slab.indentation_mm(), jolt_indentation_mm: clock.jolt.indentation_mm() };
  const { j_ms, mean_ms } = summary(times);
  return { jolt_slab_ms: j_ms, slab_ms: mean_ms, phases, hash, ...sunk, memory_mb: megabytes(wasm) };
}

export function lessons(wasm, clock) {
  return Object.fromEntries(wasm.demonstrated_lessons().map((id) => [id, phasesOf(id, wasm, clock)]));
}

/** The usual lesson as the page runs it: to the end, then left alone, then undone step by step. */
export function frames(wasm, clock) {
  const [run, prepare, status, undo] = [new wasm.SessionRun(), [], [], []];
  for (let step = 0; run.advance(); step++) {
    if (step % 4 > 0) continue;
    prepare.push(clock.time(() => run.prepare_frame()));
    status.push(clock.time(() => run.status()));
  }
  const settling = [];
  while (!run.is_idle()) settling.push(clock.time(() => run.advance()));
  const rest = repeat(600, () => clock.time(() => run.advance()));
  while (run.can_undo()) undo.push(clock.time(() => run.undo()));
  return summaries({ prepare, status, settling, rest, undo });
}

/** How many times dearer the second of two things is, when they take turns. Each returns false once it is done. */
function ratio(works, clock) {
  const runs = works.map((work) => ({ ...work, times: [], going: true }));
  while (runs.some(({ going }) => going)) {
    for (const run of runs) {
      for (let i = 0; i < TURN_STEPS && (run.going &&= run.more(run.times.length)); i++)
        run.times.push(clock.time(run.step));
    }
  }
  const [first_ms, second_ms] = runs.map(({ times }) => summary(times).mean_ms);
  return { first_ms, second_ms, ratio: second_ms / first_ms };
}

export function growth(wasm, clock) {
  const more = (steps) => steps < 300;
  const slabs = [1, 10].map((area) => wasm.Slab.create(...LAYERED, area));
  const threads = [150, 1500].map((mm) => new wasm.ThreadRun(straightLine(mm).flat(), THREAD.spacingMm));
  const stitches = [0, 7].map((index) => wasm.DemonstrationRun.in_closure(index, index + 1, 8, LONGEST_WOUND_MM));
  const result = {
    nodes: slabs.map((slab) => slab.nodes()),
    tissue: ratio(
      slabs.map((slab) => ({ more, step: () => slab.step() })),
      clock,
    ),
    thread: ratio(
      threads.map((thread) => ({ more, step: () => thread.step(0.5) })),
      clock,
    ),
    eighth: ratio(
      stitches.map((run) => ({ more: () => Boolean(run.next_phase()), step: () => run.step() })),
      clock,
    ),
  };
  if (stitches[1].finished_stitches() !== 8) throw new Error("The closure did not reach eight stitches.");
  return result;
}

/** wasm's memory never shrinks, so this wants an instance of its own. */
export function memory(wasm) {
  const session = new wasm.SessionRun();
  const afterResets = repeat(100, () => {
    repeat(60, () => session.advance());
    session.prepare_frame();
    session.reset();
    return megabytes(wasm);
  });
  const run = wasm.DemonstrationRun.in_closure(0, 12, 12, LONGEST_WOUND_MM);
  while (run.next_phase()) run.step();
  return {
    resets_mb: [afterResets[9], afterResets[99]],
    stitches: run.finished_stitches(),
    closure_mb: megabytes(wasm),
  };
}
