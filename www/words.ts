// Every word that depends on the state of the stitch.

import type {
  ButtonName,
  Crossing,
  Grip,
  KnotKind,
  Notice,
  Phase,
  SliderName,
  Stage,
  Status,
  Stitch,
  Throw,
} from "./status";

export const STEPS: Record<Exclude<Stage, "fresh">, string> = {
  fold: "Fold",
  aim: "Aim",
  drive: "Drive",
  deliver: "Deliver",
  draw: "Draw",
  wrap: "Wrap",
  tighten: "Tighten",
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
};

const times = (turns: number): string => ["once", "twice"][turns - 1] ?? "three times";
const wrapped = ({ wrap, turns }: Throw): string => `${wrap} ${times(turns)}`;

export function gripName(grip: Grip, { nextThrow, mode }: Status): string {
  if (grip === "strand") return mode === "cut" ? "Cut here" : "Take";
  return grip === "wrap" ? `Wrap ${wrapped(nextThrow)}` : GRIPS[grip];
}

export const RINGS = { entry: "In", exit: "Out" };

export const BUTTONS: Record<ButtonName, string> = {
  "fold-left": "Fold the left edge",
  "fold-right": "Fold the right edge",
  "let-go": "Open the forceps",
  "aim-at-ring": "Aim through both rings",
  deliver: "Take the tip",
  draw: "Draw 10 mm",
  route: "Pass the tail under the bridge",
  "wrap-over": "Wrap over",
  "wrap-under": "Wrap under",
  "cut-ears": "Cut the ears",
  "cut-stitch": "Cut this stitch",
  "draw-out": "Draw the cut stitch out",
  fresh: "Open a fresh suture",
};

const degrees = (value: number): string => `${value.toFixed(0)}°`;
const millimetres = (value: number): string => `${value.toFixed(1)} mm`;
export const newtons = (value: number): string => `${value.toFixed(2)} N`;

const COMPASS: Record<number, string> = { 0: "right", 90: "away from you", 180: "left", 270: "towards you" };

export const SLIDERS: Record<SliderName, [name: string, format: (value: number) => string]> = {
  fold: ["Fold", (value) => `${value.toFixed(0)}%`],
  angle: ["Angle", degrees],
  swivel: ["Swivel", degrees],
  lean: ["Lean", degrees],
  drive: ["Drive", millimetres],
  turns: ["Wrap", times],
  direction: ["Tail goes", (value) => COMPASS[value] ?? degrees(value)],
  pull: ["Pull on each end", newtons],
  ears: ["Ears", (value) => `${value.toFixed(2)} mm`],
  place: ["Place along the wound", millimetres],
};

export const NOTICES: Record<Notice, string> = {
  "demonstration-stuck":
    "The demonstration cannot carry on from here. Press Demonstrate again to see it on a fresh wound.",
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
  stopped: "The simulator has stopped. Reload the page to start again.",
};

export const demonstrateLabel = (running: boolean): string => (running ? "Take over" : "Demonstrate");

export function gaugeName({ stage, givesWayN }: Status): string {
  if (givesWayN !== null) return "Tenting";
  if (stage === "fold") return "Forceps";
  return ["draw", "wrap", "tighten", "cut"].includes(stage) ? "Thread" : "Needle";
}

const CAPTIONS: Record<Stage, (second: boolean) => string> = {
  fresh: () => "Too little thread is left, so a fresh suture is opened.",
  fold: (second) => `The forceps roll the ${second ? "opposite " : ""}edge back to show the underside of the dermis.`,
  aim: () => "The needle is brought to the folded edge.",
  drive: (second) =>
    second
      ? "Shallow to deep: in through the cut face at the same depth, and out through the underside."
      : "Deep to shallow: in through the underside, and out through the cut face.",
  deliver: () => "The holder takes the tip and turns the needle out along its own curve.",
  draw: () => "The thread is drawn after the needle.",
  wrap: () =>
    "Both ends must lie on one side of the bridge, the strand that crosses the wound, or the knot cannot sink.",
  tighten: () => "Pulling both ends along the wound tightens the throw.",
  cut: () => "The thread is cut, and the holder takes the needle back.",
};

const PHASES: Record<Phase, string> = {
  fish: "The tail is brought out from under the edge.",
  swap: "The forceps take the needle, which frees the holder.",
  ease: "The pull is eased, and fingers keep the last throw from falling slack.",
  part: "The holder goes to the side that the tail will be pulled to.",
  present: "The long end is laid beside the holder.",
  wind: "The long end is wound round the holder.",
  "take-tail": "The holder takes the tail.",
  "draw-through": "The tail is drawn through the wraps.",
  snug: "The hands part, and the throw runs down.",
  tighten: "Pulling both ends along the wound tightens the throw.",
};

function wrapInstruction({ throwsMade, throwsNeeded, nextThrow }: Status): string {
  const how = `Circle the “Wrap” handle as its arrow shows, or tap it, to wrap ${wrapped(nextThrow)}.`;
  return throwsMade === 0
    ? `Tie the first of ${String(throwsNeeded)} throws. ${how} A double throw holds while you lay the next.`
    : `Throw ${String(throwsMade + 1)} of ${String(throwsNeeded)}. Reverse the wrap and swap the hands, so that it lies square. ${how}`;
}

const STITCH_DONE = "The section shows where your knot lies. ";

function betweenStitches({ stitches, shut, leftovers }: Status): string {
  if (leftovers) return "A cut stitch is still in the wound. Draw it out with the button, or with “Move thread”.";
  if (shut) return "The wound is shut. Move “Place along the wound” to see each stitch in section.";
  return stitches > 0
    ? `${STITCH_DONE}For the next stitch, drag either edge up and back.`
    : "Drag either edge of the wound up and back, until its underside faces you.";
}

export function instruction(status: Status): string {
  const { stage, sidesBitten, nextSide } = status;
  const second = sidesBitten > 0;
  if (status.demonstrating || status.assisting) {
    return status.phase && stage !== "cut" ? PHASES[status.phase] : CAPTIONS[stage](second);
  }
  if (status.mode === "cut") return "Tap any strand, here or in the section, to cut it there.";
  if (status.mode === "move") return "Drag any strand, or the needle. Press “Move thread” again to go back to sewing.";
  switch (stage) {
    case "fresh":
      return status.shut || status.leftovers
        ? betweenStitches(status)
        : `${status.stitches > 0 ? STITCH_DONE : ""}Too little thread is left for another stitch, so open a fresh suture.`;
    case "fold":
      return nextSide
        ? `Now the ${nextSide} side. Drag its edge up and back, directly opposite your first bite.`
        : betweenStitches(status);
    case "aim":
      return second
        ? "In the section, tap the “In” ring on the cut face. It matches the depth of your first bite."
        : "In the section, tap the “In” ring on the underside. A buried stitch starts deep.";
    case "drive":
      if (status.givesWayN !== null) return "The tissue is tenting. Keep driving until it gives way.";
      return status.needleInTissue
        ? "Keep driving until about 2 mm of the tip shows. Drag the other way to back out."
        : "Drag “Angle” until the dotted track runs through the “Out” ring. Then drag “Drive” round the needle’s curve.";
    case "deliver":
      return status.needleDropped
        ? "The holder could not reach the needle. Fold the edge to expose it and tap it again, or Reset."
        : "The tip is through. Tap it to take it with the holder.";
    case "draw":
      if (status.needleInTissue) return "The needle would not turn out. Drag upwards to ease it free, or Reset.";
      return sidesBitten < 2
        ? "Drag upwards to draw about 30 mm of thread through the bite."
        : "Keep dragging upwards to draw the thread, until the tail is about 30 mm. Do not pull it right through.";
    case "wrap":
      return wrapInstruction(status);
    case "tighten":
      if (status.nearBreaking)
        return "Any harder and the thread may break. A throw jams if it is wrapped against the arrow or pulled across the wound. Cut it out and try again, or use thicker thread.";
      return status.throwsMade === 1
        ? "Drag either end away from the stitch to pull both. Go on until the lips meet, and then a little more."
        : `Drag either end to seat this throw, at about ${status.seatingN.toFixed(0)} N.`;
    case "cut":
      return "The knot is tied. Cut the ears: the ends are tucked under the edge and cut short.";
  }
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

export function readings({ stage, crossings, endsMm, gapMm, widestGapMm, stitch, stitches }: Status): Row[] {
  const rows: Row[] = [];
  if (gapMm !== null) rows.push(["Gap", millimetres(Math.max(gapMm, 0))]);
  else if (endsMm && stage !== "drive")
    rows.push(["Drawn", `${endsMm[0].toFixed(0)} mm`], ["Tail", `${endsMm[1].toFixed(0)} mm`]);
  if (stitch && !["deliver", "draw"].includes(stage)) rows.push(...stitchRows(stitch));
  if (widestGapMm !== null)
    rows.push(["Stitches", String(stitches)], ["Widest gap", millimetres(Math.max(widestGapMm, 0))]);
  for (const crossing of crossings) {
    const [made, predicted] = crossing.entering ? ["In", "Will enter"] : ["Out", "Will leave"];
    rows.push([crossing.predicted ? predicted : made, place(crossing)]);
  }
  return rows;
}
