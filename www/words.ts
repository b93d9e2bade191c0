// Every word that depends on the state of the stitch.

import type { ButtonName, Crossing, Grip, Notice, SliderName, Stage, Status } from "./status";

export const STEPS: Record<Exclude<Stage, "closed">, string> = {
  fold: "Fold",
  aim: "Aim",
  drive: "Drive",
  deliver: "Deliver",
  draw: "Draw",
  cross: "Cross",
  pull: "Pull",
};

export const GRIPS: Record<Grip, string> = {
  "left-edge": "Fold back",
  "right-edge": "Fold back",
  fold: "Fold back",
  angle: "Angle",
  drive: "Drive",
  deliver: "Take the tip",
  draw: "Draw",
  cross: "Take the tail",
  pull: "Pull",
};

export const RINGS = { entry: "In", exit: "Out" };

export const BUTTONS: Record<ButtonName, string> = {
  "fold-left": "Fold the left edge",
  "fold-right": "Fold the right edge",
  "let-go": "Open the forceps",
  "aim-at-ring": "Aim through both rings",
  deliver: "Take the tip",
  draw: "Draw 10 mm",
  cross: "Cross the ends",
};

const degrees = (value: number): string => `${value.toFixed(0)}°`;
const millimetres = (value: number): string => `${value.toFixed(1)} mm`;
export const newtons = (value: number): string => `${value.toFixed(2)} N`;

export const SLIDERS: Record<SliderName, [name: string, format: (value: number) => string]> = {
  fold: ["Fold", (value) => `${value.toFixed(0)}%`],
  angle: ["Angle", degrees],
  swivel: ["Swivel", degrees],
  lean: ["Lean", degrees],
  drive: ["Drive", millimetres],
  pull: ["Pull on each end", newtons],
};

export const NOTICES: Record<Notice, string> = {
  "demonstration-stuck":
    "The demonstration cannot carry on from here. Press Demonstrate again to see it on a fresh wound.",
  "thread-pulled-out": "The tail has come right through, so there is no stitch left. Take the first bite again.",
  "not-a-number": "That was not a number.",
  busy: "Wait until the needle is through.",
  "no-edge-held": "Take hold of an edge first.",
  "needle-in-tissue": "The needle is in the tissue. Drive it through, or back it out.",
  "needle-not-held": "The holder has not got the needle. Take it first.",
  "not-aimed": "Aim the needle first.",
  "tip-not-out": "The tip has not come out far enough to take. Drive a little further.",
  "no-stitch": "Take a bite first.",
  "tail-too-short": "The tail is under 15 mm, too short to hold. Reset, and draw less thread.",
  "long-end-too-short": "Draw more thread through first.",
  "ends-not-held": "Cross the ends first.",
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
  return ["draw", "cross", "pull", "closed"].includes(stage) ? "Thread" : "Needle";
}

const CAPTIONS: Record<Stage, (second: boolean) => string> = {
  fold: (second) => `The forceps roll the ${second ? "opposite " : ""}edge back to show the underside of the dermis.`,
  aim: () => "The needle is brought to the folded edge.",
  drive: (second) =>
    second
      ? "Shallow to deep: in through the cut face at the same depth, and out through the underside."
      : "Deep to shallow: in through the underside, and out through the cut face.",
  deliver: () => "The holder takes the tip and turns the needle out along its own curve.",
  draw: () => "The thread is drawn after the needle.",
  cross: () => "The tail is carried round the long end, and both are laid along the wound.",
  pull: () => "Pulling both ends tightens the loop and draws the edges in.",
  closed: () => "The lips meet.",
};

export function instruction(status: Status): string {
  const { stage, sidesBitten, nextSide } = status;
  const second = sidesBitten > 0;
  if (status.demonstrating || status.assisting) return CAPTIONS[stage](second);
  switch (stage) {
    case "fold":
      return nextSide
        ? `Now the ${nextSide} side. Drag its edge up and back, directly opposite your first bite.`
        : "Drag either edge of the wound up and back, until its underside faces you.";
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
    case "cross":
      return "Tap the tail. The forceps will carry it round the long end.";
    case "pull":
      return "Drag either end away from the stitch to pull both. Stop when the lips meet.";
    case "closed":
      return "The lips meet at your stitch. The section shows where its loop lies. Reset to try another.";
  }
}

function place({ side, surface, backMm, depthMm }: Crossing): string {
  if (surface === "top") return `${side} skin surface, ${millimetres(backMm)} back`;
  if (surface === "under") return `${side} underside, ${millimetres(backMm)} back`;
  return surface === "wall" ? `${side} cut face, ${millimetres(depthMm)} deep` : `${side} fat`;
}

export function readings({ stage, crossings, endsMm, gapMm }: Status): [name: string, value: string][] {
  const rows: [string, string][] = [];
  if (gapMm !== null) rows.push(["Gap", millimetres(Math.max(gapMm, 0))]);
  else if (endsMm && stage !== "drive")
    rows.push(["Drawn", `${endsMm[0].toFixed(0)} mm`], ["Tail", `${endsMm[1].toFixed(0)} mm`]);
  for (const crossing of crossings) {
    const [made, predicted] = crossing.entering ? ["In", "Will enter"] : ["Out", "Will leave"];
    rows.push([crossing.predicted ? predicted : made, place(crossing)]);
  }
  return rows;
}
