// Where the step's time goes in each phase of the usual lesson, by V8's sampling profiler.
import { Session } from "node:inspector/promises";

/** A sample belongs to the innermost function on its stack that one of these names. */
const STAGES = {
  "Tissue's springs": /tissue::springs/,
  "Tissue's solve": /sim::tissue/,
  Collisions: /sim::collision/,
  "Newton's matrix": /linear::(elimination|ordering|block|system::System::solve)/,
  "Thread and the rest": /World>?::step|Operation>?::step|demonstrationrun_step/,
};

export const STAGE_NAMES = Object.keys(STAGES);

function tally({ nodes }, counts) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const visit = ({ callFrame, hitCount, children = [] }, outer) => {
    const stage = STAGE_NAMES.find((name) => STAGES[name].test(callFrame.functionName)) ?? outer;
    if (stage) counts[stage] += hitCount;
    for (const id of children) visit(byId.get(id), stage);
  };
  visit(nodes[0]);
}

/** Each phase's shares, which add up to 1. */
export async function stages(wasm) {
  const [session, run, counts] = [new Session(), wasm.DemonstrationRun.of_lesson("simple-buried"), {}];
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: 250 });
  for (let phase = run.next_phase(); phase;) {
    const profiled = phase;
    await session.post("Profiler.start");
    for (; phase === profiled; phase = run.next_phase()) run.step();
    const { profile } = await session.post("Profiler.stop");
    tally(profile, (counts[profiled] ??= Object.fromEntries(STAGE_NAMES.map((name) => [name, 0]))));
  }
  session.disconnect();
  for (const ofPhase of Object.values(counts)) {
    const total = Object.values(ofPhase).reduce((sum, count) => sum + count);
    for (const name in ofPhase) ofPhase[name] /= total;
  }
  return counts;
}
