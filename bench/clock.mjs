// CPU time, and the yardstick that it is given in.
import { joltSlab } from "./jolt.mjs";

/** The moduli of the slab's two layers, in MPa. */
export const LAYERED = [0.4, 0.02];
/** Jolt's cheapest setting that comes within 5% of its own converged indentation in 0.1 s, and stays there. */
const JOLT_ON_LAYERED = { substeps: 14, massScale: 1600, damping: 60 };
/** Jolt takes a turn whenever the work has had this much time. */
const TURN_MS = 400;
const STEPS_PER_TURN = 3;

export function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of samples that a clock took. Their J is what Jolt took in the turns beside them. */
export function summary(samples) {
  const sorted = samples.map(({ ms }) => ms).toSorted((a, b) => a - b);
  const [p99_ms, most_ms] = [sorted[Math.ceil(0.99 * sorted.length) - 1], sorted.at(-1)];
  return { mean_ms: mean(sorted), p99_ms, most_ms, j_ms: mean(samples.map(({ j_ms }) => j_ms)), count: sorted.length };
}

export const summaries = (named) =>
  Object.fromEntries(Object.entries(named).map(([name, samples]) => [name, summary(samples)]));

/** Times work in turns with Jolt's slab, so that both feel the same machine. */
export class Clock {
  #j_ms = NaN;
  #owedMs = TURN_MS;

  constructor({ Slab }) {
    const slab = Slab.create(...LAYERED, 1);
    this.jolt = joltSlab(JSON.parse(slab.describe()), JOLT_ON_LAYERED);
    slab.free();
  }

  time(work) {
    if (this.#owedMs >= TURN_MS) this.turn();
    const ms = cpuMs(work);
    this.#owedMs += ms;
    return { ms, j_ms: this.#j_ms };
  }

  /** Returns J. */
  turn() {
    // The first step after other work finds the caches cold, which would flatter us.
    this.jolt.step();
    this.#owedMs = 0;
    return (this.#j_ms = mean(Array.from({ length: STEPS_PER_TURN }, () => cpuMs(this.jolt.step))));
  }
}
