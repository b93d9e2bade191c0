// The names of things, and the notices and readings.

import type {
  ButtonName,
  Crossing,
  Grip,
  KnotKind,
  Notice,
  SliderName,
  Stage,
  Status,
  Stitch,
  Technique,
  Throw,
} from "./status";

export const TECHNIQUES: Record<Technique, string> = {
  "simple-buried": "simple buried",
  "buried-mattress": "buried vertical mattress",
  "set-back": "set-back dermal",
  subcuticular: "running subcuticular",
  interrupted: "simple interrupted",
};

export const COURSE = {
  best: (mode: string, passed: boolean, score: number): string => `${mode}: ${passed ? "passed" : "not passed"}, ${String(score)}`,
  visiting: (title: string): string => `Attempt: ${title}`,
  problem: (file: string, cause: string): string =>
    file ? `${file} was not opened, because ${cause}. Your own work is unchanged.` : cause,
};

export const STEPS: Record<Exclude<Stage, "fresh">, string> = {
  fold: "Fold",
  aim: "Aim",
  drive: "Drive",
  deliver: "Deliver",
  draw: "Draw",
  wrap: "Wrap",
  tighten: "Tighten",
  chain: "Chain",
  lock: "Lock",
  cut: "Cut",
};

const GRIPS: Record<Exclude<Grip, "wrap" | "strand">, string> = {
  "left-edge": "Fold back",
  "right-edge": "Fold back",
  fold: "Fold back",
  angle: "Angle",
  drive: "Drive",
  deliver: "Take the tip",
  draw: "Draw",
  route: "Reroute the tail",
  direction: "Tail goes here",
  pull: "Pull",
  "cut-ears": "Cut the ears",
  "cut-tail": "Cut the tail",
  chain: "Loop through",
  lock: "Needle through",
  "cut-flush": "Cut flush",
};

const times = (turns: number): string => ["once", "twice"][turns - 1] ?? "three times";
export const wrapped = ({ wrap, turns }: Throw): string => `${wrap} ${times(turns)}`;

export function gripName(grip: Grip, { nextThrow, kit }: Status): string {
  if (grip === "strand") return kit === "cut" ? "Cut here" : "Take";
  return grip === "wrap" ? `Wrap ${wrapped(nextThrow)}` : GRIPS[grip];
}

export const RINGS = { entry: "In", exit: "Out" };

export const BUTTONS: Record<ButtonName, string> = {
  "fold-left": "Fold the left edge",
  "fold-right": "Fold the right edge",
  "let-go": "Open the forceps",
  "aim-at-ring": "Aim through both rings",
  deliver: "Take the tip",
  draw: "Draw thread",
  route: "Pass the tail under the bridge",
  "wrap-over": "Wrap over",
  "wrap-under": "Wrap under",
  "cut-ears": "Cut the ears",
  "cut-tail": "Cut the tail only",
  chain: "Draw a loop through",
  lock: "Pass the needle through",
  "cut-flush": "Cut flush with the skin",
  "cut-stitch": "Cut this stitch",
  "draw-out": "Draw the cut stitch out",
  demonstrate: "Demonstrate",
  "take-over": "Take over",
  fresh: "Open a fresh suture",
};

const degrees = (value: number): string => `${value.toFixed(0)}°`;
const millimetres = (value: number): string => `${(Math.round(value * 10) / 10 + 0).toFixed(1)} mm`;
export const newtons = (value: number): string => `${value.toFixed(2)} N`;

const COMPASS: Record<number, string> = { 0: "right", 90: "away from you", 180: "left", 270: "towards you" };

export const SLIDERS: Record<SliderName, [name: string, format: (value: number) => string]> = {
  fold: ["Fold", (value) => `${value.toFixed(0)}%`],
  entry: ["Entry", millimetres],
  angle: ["Angle", degrees],
  swivel: ["Swivel", degrees],
  lean: ["Lean", degrees],
  drive: ["Drive", millimetres],
  turns: ["Wrap", times],
  direction: ["Tail goes", (value) => COMPASS[value] ?? degrees(value)],
  pull: ["Pull", newtons],
  ears: ["Ears", (value) => `${value.toFixed(2)} mm`],
  place: ["Place along the wound", millimetres],
};

export const NOTICES: Record<Notice, string> = {
  "demonstration-stuck":
    "The demonstration cannot carry on from here. Undo a step, or start again.",
  "too-long": "An attempt may simulate up to an hour. Save this one if you want it, and start again.",
  "physics-changed": "This work was done in a version with other physics, so it may not have come out the same here.",
  "not-saved": "This browser will not store your work, so it will not survive a reload. Save the attempt as a file.",
  "not-restored": "Your stored work could not be read, and has been set aside. It may be from a newer version.",
  "thread-pulled-out": "The tail has come right through, so there is no stitch left. Take the first bite again.",
  "thread-broke":
    "The thread broke: the pull was more than it bears in a knot. Draw out what is left, and start again.",
  "bite-tore": "The thread has cut out of a bite. Fat holds very little, so take the bite in dermis.",
  "not-a-number": "That was not a number.",
  busy: "Wait until the instruments have finished.",
  "no-edge-held": "Take hold of an edge first.",
  "needle-in-tissue": "The needle is in the tissue. Drive it through, or back it out.",
  "needle-not-held": "The holder has not got the needle. Take it first.",
  "not-aimed": "Aim the needle first.",
  "tip-not-out": "The tip has not come out far enough to take. Drive a little further.",
  "no-stitch": "Take a bite first.",
  "tail-too-short": "The tail is too short to tie with. Use “Move thread” to pull it back out to 15 mm or more.",
  "tail-too-long": "The tail is too long to keep out of the wrap. Draw more thread through first.",
  "long-end-too-short": "The long end is too short to wrap. Draw more thread through, or wrap fewer times.",
  "thread-snagged": "The thread snagged, so that throw was not made. Free it with “Move thread”, or try again.",
  "already-knotted": "The ends are already in a knot.",
  "no-knot": "There is no knot to cut the ears of.",
  "no-tail": "The tail has been cut. Finish this thread with an Aberdeen knot.",
  "no-loop": "There is no open loop. An Aberdeen knot needs two bites of a running stitch.",
  "no-thread-there": "There is no thread there.",
  "no-thread-held": "Take hold of a strand first.",
  "out-of-reach": "That strand is out of reach. Try it nearer the wound’s edge.",
  "wound-full": "A wound takes up to 12 stitches. Cut one out first.",
  "ends-not-held": "Lay a throw first.",
  "ends-held": "The instruments are holding the ends. Open the forceps first.",
};

export const FAILURES = {
  title: "Deepstitch cannot run here",
  wasm: "The simulator could not be loaded. It needs WebAssembly with SIMD, which Chrome 91, Firefox 89 and Safari 16.4 and later have.",
  graphics:
    "This browser offers neither WebGPU nor WebGL2, so the wound cannot be drawn. Turn on hardware acceleration in its settings, or try another browser.",
  backend: 'In the page’s address, backend must be "webgpu" or "webgl2".',
  address: "The page’s address asks for something that the course does not have.",
  stopped: "The simulator has stopped. Reload the page to carry on.",
};

export const pauseLabel = (paused: boolean): string => (paused ? "Play" : "Pause");

export function gaugeName({ stage, givesWayN }: Status): string {
  if (givesWayN !== null) return "Tenting";
  if (stage === "fold") return "Forceps";
  return ["draw", "wrap", "tighten", "chain", "lock", "cut"].includes(stage) ? "Thread" : "Needle";
}

function place({ side, surface, backMm, depthMm }: Crossing): string {
  if (surface === "top") return `${side} skin surface, ${millimetres(backMm)} back`;
  if (surface === "under") return `${side} underside, ${millimetres(backMm)} back`;
  return surface === "wall" ? `${side} cut face, ${millimetres(depthMm)} deep` : `${side} fat`;
}

const KNOTS: Record<KnotKind, string> = {
  "one-throw": "One throw",
  square: "Square",
  surgeons: "Surgeon’s",
  granny: "Granny",
  sliding: "Sliding",
};

type Row = [name: string, value: string];

function stitchRows({ knot, endSides: [longEnd, tail], straddles, knotDepthMm }: Stitch): Row[] {
  const sides = straddles
    ? `Either side of the bridge: long end ${longEnd}, tail ${tail}`
    : `Both on the ${tail} side of the bridge`;
  const rows: Row[] = [["Ends", sides]];
  if (knot) rows.unshift(["Knot", `${KNOTS[knot.kind]}, ${knot.notation}: ${knot.throws.map(wrapped).join(", ")}`]);
  if (knotDepthMm !== null) rows.push(["Knot depth", millimetres(knotDepthMm)]);
  return rows;
}

export function readings({ stage, crossings, endsMm, gapMm, widestGapMm, stitch, stitches, run, sectioned }: Status): Row[] {
  const rows: Row[] = [];
  if (!sectioned) return rows;
  if (run) rows.push(["Bites", String(run.bites)]);
  if (gapMm !== null) rows.push(["Gap", millimetres(Math.max(gapMm, 0))]);
  else if (endsMm && !run && stage !== "drive")
    rows.push(["Drawn", `${endsMm[0].toFixed(0)} mm`], ["Tail", `${endsMm[1].toFixed(0)} mm`]);
  if (stitch && !run && !["deliver", "draw"].includes(stage)) rows.push(...stitchRows(stitch));
  if (widestGapMm !== null)
    rows.push(["Stitches", String(stitches)], ["Widest gap", millimetres(Math.max(widestGapMm, 0))]);
  for (const crossing of crossings) {
    const [made, predicted] = crossing.entering ? ["In", "Will enter"] : ["Out", "Will leave"];
    rows.push([crossing.predicted ? predicted : made, place(crossing)]);
  }
  return rows;
}
