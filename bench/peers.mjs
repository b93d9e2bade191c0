// Jolt and Rapier beside us on a slab, a thread and a knot.
import { cpuMs, mean, summary } from "./clock.mjs";
import { joltCapsules, joltEdges, joltSlab } from "./jolt.mjs";
import { rapierRope, rapierSlab } from "./rapier.mjs";
import { PER_NEWTON, THREAD, between, straightLine } from "./units.mjs";

const UNIFORM = [0.2, 0.2];
const SETTLED_STEPS = 6;
const PULL_N = 2;
/** The slack is taken up at this speed, and then the pull is raised and held. Each lasts this many steps. */
const TAKE_UP = { mmPerS: 30, steps: 90 };
const MASS_SCALES = [1, 1e3, 1e4, 1e5, 1e6];
/** A thread that stretches more than this has not held. */
const MOST_STRETCH_PCT = 10;

const triples = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => [...flat.slice(3 * i, 3 * i + 3)]);
const lengthOf = (line) =>
  line.slice(1).reduce((sum, point, i) => sum + Math.hypot(...between(line[i], point).span), 0);

/** `error_pct` is the worst miss of its own final indentation, from 0.1 s on. */
function press(slab, clock) {
  const frames = Array.from({ length: 120 }, () => [clock.time(() => slab.step()), slab.indentation_mm()]);
  const indentation_mm = slab.indentation_mm();
  const misses = frames.slice(SETTLED_STEPS - 1).map(([, mm]) => Math.abs(mm / indentation_mm - 1));
  slab.free();
  return { ...summary(frames.map(([sample]) => sample)), indentation_mm, error_pct: 100 * Math.max(...misses) };
}

/** Stops once the thread has stretched far too much, or lost its knot. */
function pull(thread, line, { knotted, massScale }, wasm) {
  const [times, restMm] = [[], lengthOf(line)];
  const takingUpN = (THREAD.gramsPerMm * restMm * massScale * THREAD.damping * TAKE_UP.mmPerS) / PER_NEWTON;
  const gentleN = Math.min(takingUpN, PULL_N);
  let [failure, force_n, stretch_pct] = [undefined, 0, 0];
  for (let step = 0; step < 3 * TAKE_UP.steps && !failure; step++) {
    force_n = gentleN * (PULL_N / gentleN) ** Math.min(Math.max(step / TAKE_UP.steps - 1, 0), 1);
    times.push(cpuMs(() => thread.step(force_n)));
    const now = thread.line();
    stretch_pct = 100 * (lengthOf(triples(now)) / restMm - 1);
    if (!(stretch_pct < 10 * MOST_STRETCH_PCT)) failure = "stretches";
    else if (knotted && !wasm.is_overhand(now)) failure = "passes through itself";
  }
  thread.free();
  failure ??= stretch_pct > MOST_STRETCH_PCT ? "stretches" : undefined;
  return { failure, force_n, stretch_pct, mean_ms: mean(times), massScale };
}

/** As many substeps as fit in `ms` a frame, judged on a heavy thread that is hardly pulled. */
function substepsIn(ms, make, line, tuning) {
  const trial = { ...tuning, substeps: 8, massScale: 1e5 };
  const thread = make(line, trial);
  const times = Array.from({ length: 16 }, () => cpuMs(() => thread.step(0.1)));
  thread.free();
  return Math.max(1, Math.round((trial.substeps * ms) / Math.min(...times)));
}

/** How its best construction does at the real mass, and at the least mass with which any holds. */
function best(constructions, line, knotted, wasm, budgetMs) {
  const tuned = constructions.map(([make, choices]) => {
    const tuning = { ...choices, knotted };
    return [make, { ...tuning, substeps: substepsIn(budgetMs, make, line, tuning) }];
  });
  const runs = [];
  for (const massScale of MASS_SCALES) {
    const tries = tuned.map(([make, tuning]) =>
      pull(make(line, { ...tuning, massScale }), line, { knotted, massScale }, wasm),
    );
    const rank = ({ failure, force_n, stretch_pct }) => (failure ? force_n - PULL_N - MOST_STRETCH_PCT : -stretch_pct);
    runs.push(tries.toSorted((a, b) => rank(b) - rank(a))[0]);
    if (!runs.at(-1).failure) break;
  }
  return { real: runs[0], heavier: runs.length > 1 ? runs.at(-1) : undefined };
}

export function peers(wasm, clock) {
  const ours = wasm.Slab.create(...UNIFORM, 1);
  const described = JSON.parse(ours.describe());
  // Each peer has its cheapest setting that settles in 0.1 s.
  const slab = {
    Deepstitch: press(ours, clock),
    Jolt: press(joltSlab(described, { substeps: 7, massScale: 8000, damping: 60 }), clock),
    Rapier: press(rapierSlab(described, { substeps: 1, passes: 6, massScale: 8000, damping: 60 }), clock),
  };
  const { j_ms } = slab.Jolt;
  const capsules = [4, 16].flatMap((passes) => [30, 300].map((inertia) => [joltCapsules, { passes, inertia }]));
  const ropes = (looks) => [1, 4].map((passes) => [rapierRope, { passes, looks }]);
  const compare = (line, knotted, jolt, rapier) => ({
    Deepstitch: {
      real: pull(new wasm.ThreadRun(line.flat(), THREAD.spacingMm), line, { knotted, massScale: 1 }, wasm),
    },
    Jolt: best(jolt, line, knotted, wasm, j_ms),
    Rapier: best(rapier, line, knotted, wasm, j_ms),
  });
  return {
    j_ms,
    slab,
    thread: compare(straightLine(150), false, [[joltEdges, {}]], ropes(1)),
    knot: compare(triples(wasm.knotted_line(THREAD.spacingMm)), true, capsules, [2, 8].flatMap(ropes)),
  };
}
