// The words of a debrief.

import type { Debrief, Fault, Finding, Measure, Mode, Quantity, Shortfall, Verdict } from "./records";
import { TECHNIQUES } from "./words";

export const MODES: Record<Mode, string> = { watch: "Watch", practise: "Practise", test: "Test" };

export const QUANTITIES: Record<Quantity, string> = {
  gap: "Gap in the dermis",
  step: "Step between the edges",
  eversion: "Eversion",
  asymmetry: "Difference between the bites",
  shear: "Offset along the wound",
  "knot-depth": "Knot depth",
  tension: "Tension in the thread",
};

const fixed = (value: number, digits: number): string => value.toFixed(digits).replace(/^-(?=[0.]+$)/, "").replace("-", "−");
const mm = (value: number): string => `${fixed(value, 2)} mm`;
const unit = (quantity: Quantity): string => (quantity === "tension" ? "N" : "mm");

export const measured = ({ quantity, value }: Measure): string => `${fixed(value, 2)} ${unit(quantity)}`;

export function range({ quantity, least, most }: Measure): string {
  const [from, to] = [least, most].map((bound) => (bound === null ? null : fixed(bound, 1)));
  if (from && to) return `${from} to ${to} ${unit(quantity)}`;
  if (to) return `up to ${to} ${unit(quantity)}`;
  return from ? `${from} ${unit(quantity)} or more` : "no limit";
}

export const inRange = (within: boolean): string => (within ? "In range" : "Out of range");

type Words = [name: string, found: (finding: Finding, running: boolean) => string, advice: string];

const FAULTS: Record<Fault, Words> = {
  "upside-down": [
    "Upside down",
    ({ value, limit }) => `The stitch went in ${mm(value)} deep and came out at ${mm(limit)}, so its knot lies above the bridge.`,
    "Start deep: enter the first bite through the underside.",
  ],
  straddle: [
    "Ends straddle the bridge",
    ({ value }) => `The knot is tied over the strand that crosses the wound, ${mm(value)} down, and cannot sink.`,
    "Keep both ends on the same side of the bridge before the first throw.",
  ],
  buttonhole: [
    "Buttonhole",
    ({ value }) => `The thread comes through the skin’s surface, ${mm(value)} from the edge.`,
    "Aim lower, and back the needle out if its tip shows through the skin.",
  ],
  "fat-only": [
    "Too little dermis",
    ({ value, limit }) => `One bite has only ${mm(value)} of dermis, and will cut through. It needs ${mm(limit)}.`,
    "Take the bite further back from the edge, and through the dermis.",
  ],
  dimple: [
    "Dimple",
    ({ value, limit }) => `The thread runs ${mm(value)} under the surface. Nearer than ${mm(limit)}, the skin puckers.`,
    "Keep the top of the bite a little deeper.",
  ],
  "step-off": [
    "Step-off",
    ({ value }) => `One edge stands ${mm(value)} above the other.`,
    "Cross both cut faces at the same depth, since the side with the deeper bite rises.",
  ],
  shear: [
    "Shear",
    ({ value }) => `The bites are ${mm(value)} apart along the wound, so the edges slide past each other.`,
    "Enter each side directly opposite the place where you left the other.",
  ],
  inversion: [
    "Inversion",
    ({ value }) => `The edges roll in, ${mm(-value)} below the skin round them.`,
    "Take a wider bite of the deep dermis than of the surface.",
  ],
  loose: [
    "Loose",
    ({ value }) => `The dermis is still ${mm(value)} apart.`,
    "Pull until the lips meet before you lock the knot.",
  ],
  strangled: [
    "Strangled",
    ({ value, limit }) => `The thread bears ${fixed(value, 2)} N, where ${fixed(limit, 2)} N is the most that this wound needs.`,
    "Stop pulling soon after the lips meet.",
  ],
  granny: ["Granny knot", () => "Two throws in a row have the same handedness, so the knot slips.", "Reverse the wrap for each throw."],
  "sliding-knot": [
    "Sliding knot",
    () => "One end runs straight through the knot, which can slide along it.",
    "Swap the hands for each throw, so that the tail goes the other way.",
  ],
  "few-throws": [
    "Too few throws",
    ({ value, limit }, running) =>
      running && value === 0
        ? "The thread ends in no knot: a chain that is not locked unravels."
        : `The knot has ${String(value)} ${value === 1 ? "throw" : "throws"}, and needs ${String(limit)}.`,
    "Finish the knot before you cut the thread.",
  ],
  "long-ears": [
    "Long ears",
    ({ value }) => `An end is ${mm(value)} long, or lies near the surface, and will work its way out.`,
    "Cut the ends about a millimetre from the knot.",
  ],
};

export function faultWords(finding: Finding, { recognised }: Verdict): [name: string, found: string, advice: string] {
  const [name, found, advice] = FAULTS[finding.fault];
  return [name, found(finding, recognised === "subcuticular"), advice];
}

const SHORTFALLS: Record<Shortfall, string> = {
  "too-few-stitches": "The lesson asks for more stitches than are finished.",
  "wrong-technique": "A stitch is not of the kind that the lesson asks for.",
};

export const DEBRIEF = {
  noFaults: "No faults.",
  yours: "Your stitch",
  above: "From above",
  forces: "Force on the needle holder",
  fault: "Fault",
  model: (technique: keyof typeof TECHNIQUES, onAbdomen: boolean): string =>
    `A good ${TECHNIQUES[technique]} stitch${onAbdomen ? "" : ", on the abdomen"}`,
  stitch: ({ recognised, at_mm, knot }: Verdict, number: number | null): string =>
    [
      `${number === null ? "Recognised as" : `Stitch ${String(number)}:`} ${TECHNIQUES[recognised]}`,
      `${recognised === "subcuticular" ? "cut" : "placed"} at ${fixed(at_mm, 1)} mm`,
      knot ? `knot ${knot}` : "no knot",
    ].join(" · "),
};

export const clock = (seconds: number): string =>
  `${String(Math.floor(seconds / 60))}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function outcome({ passed, pass_mark, result }: Debrief): string {
  if (passed) return "Passed";
  const reasons = result.shortfalls.map((shortfall) => SHORTFALLS[shortfall]);
  const gate = "A fault that exposes the thread, lets it slip or leaves the wound open fails the work.";
  return `Not passed. ${result.gates_passed ? `The pass mark is ${String(pass_mark)}.` : reasons.join(" ") || gate}`;
}

export function summary({ mode, effort, result: { marks, handling } }: Debrief): [name: string, value: string][] {
  const [closure, knot, care] = marks.map((mark) => mark.toFixed(0));
  const handled = `${String(handling.extra_punctures)} extra punctures, ${String(handling.extra_grasps)} extra grasps, ${fixed(handling.sideways_n, 2)} N sideways on the needle`;
  return [
    ["Marks", `Closure ${closure ?? ""} of 60 · Knot ${knot ?? ""} of 25 · Handling ${care ?? ""} of 15`],
    ["Handling", handled],
    ["Not graded", `${MODES[mode]} mode · ${clock(effort.seconds)} · ${String(effort.undos)} undone · ${String(effort.steps_shown)} shown`],
  ];
}
