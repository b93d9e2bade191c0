// The words of a debrief.

import type { Fault, Finding, Quantity, Shortfall, Technique } from "../../types";
import { degrees, fixed, mm, newtons } from "../../units";
import { lower, counted } from "./names";

/** A fault's name, what was found, and what to change. */
export type FaultWords = [name: string, found: (finding: Finding, running: boolean) => string, advice: string];

const faults: Record<Fault, FaultWords> = {
  "dragged-through": [
    "Outside thread dragged through",
    ({ value }) => `${mm(value, 1)} of thread that had lain on the skin was drawn under it, with whatever was on it.`,
    "Cut right at the skin, so that only buried thread passes through.",
  ],
  "pulled-away": [
    "Pulled away from the wound",
    ({ value }) =>
      `The stitch was drawn ${degrees(value)} from upright, away from the wound. That pulls the edges apart.`,
    "Draw it out over the wound.",
  ],
  retained: [
    "Thread left in the skin",
    ({ value }) => `${mm(value, 0)} of thread is under the skin, with no end to take it by.`,
    "Cut one side only, and keep hold of the knot.",
  ],
  "across-lines": [
    "Across the tension lines",
    ({ value }) => `The ellipse lies ${degrees(value)} from the lines, so it gapes more and takes more force to shut.`,
    "Lay the ellipse along the fold that rises highest.",
  ],
  "short-ellipse": [
    "Short ellipse",
    ({ value }) => `It is only ${fixed(value, 1)} times as long as it is wide, so its tips bunch up into dog-ears.`,
    "Make it three to four times as long as it is wide.",
  ],
  "narrow-margin": [
    "Margin too narrow",
    ({ value, limit }) =>
      `The cut clears the lesion by ${mm(value, 1)}. With under ${mm(limit, 0)}, some of it may be left.`,
    "Take 1 to 3 mm of sound skin on each side.",
  ],
  "upside-down": [
    "Upside down",
    ({ value, limit }) =>
      `The stitch went in ${mm(value)} deep and came out at ${mm(limit)}, so its knot lies above the crossing strand.`,
    "Start deep: enter the first bite through the undersurface.",
  ],
  straddle: [
    "Ends straddle the crossing strand",
    ({ value }) => `The knot is tied over the strand that crosses the wound, ${mm(value)} down, and cannot sink.`,
    "Keep both ends on the same side of the crossing strand before the first throw.",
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
    "Cross both wound walls at the same depth, since the side with the deeper bite rises.",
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
    "Pull until the edges meet before you lock the knot.",
  ],
  gaping: [
    "Gaping",
    ({ value, limit }) => `The skin is ${mm(value)} open here. More than ${mm(limit, 1)} heals as a wide scar.`,
    "Add a stitch where it is widest, or space your stitches more evenly.",
  ],
  strangled: [
    "Strangled",
    ({ value, limit }) =>
      `The thread bears ${newtons(value)}, where ${newtons(limit)} is the most that this wound needs.`,
    "Stop pulling soon after the edges meet.",
  ],
  granny: [
    "Granny knot",
    (): string => "Two throws in a row have the same handedness, so the knot slips sooner than a square one.",
    "Reverse the wrap for each throw.",
  ],
  "sliding-knot": [
    "Sliding knot",
    (): string => "One end runs straight through the knot, which can slide along it.",
    "Swap the hands for each throw, so that the tail goes the other way. Lock a sliding knot by pulling both ends.",
  ],
  "few-throws": [
    "Too few throws",
    ({ value, limit }, running) =>
      running && value === 0
        ? "The thread ends in no knot, so the whole run unravels. A chain is no knot until it is locked."
        : `The knot has ${counted(value, "throw")}, and needs ${fixed(limit)}.`,
    "Finish the knot before you cut the thread.",
  ],
  "long-ears": [
    "Long ears",
    ({ value }) => `An end is ${mm(value)} long, or lies near the surface, and will work its way out.`,
    "Cut the ends about a millimetre from the knot.",
  ],
  skimming: [
    "Skimming",
    ({ value }) => `The needle went in at ${degrees(value)} to the skin. So shallow a bite rolls the edges in.`,
    "Enter square to the skin, and take more of the deep dermis than of the surface.",
  ],
  blunted: [
    "Blunted needle",
    ({ value }) => `The jaws closed ${mm(value, 1)} from the needle’s point, which blunts it.`,
    "Push the needle on until its body shows, and regrasp it 2 mm or more from the point.",
  ],
};

export const debrief = {
  ahead: {
    next: (advice: string): string => `Next: ${advice}`,
    fault: (name: string, advice: string): string => `The one thing to practise next: ${name.toLowerCase()}. ${advice}`,
    focus: {
      aiming: "practise aiming before you drive, so that each bite makes one puncture.",
      unshown: "make the same stitch with no step shown.",
      test: "take this lesson in Test, with no targets.",
      "moving-on": "there is nothing to mend, so go on to another lesson.",
    },
    tries: "Your tries, against the pass mark",
    strength: (material: string): string => `${material}: what its knot bears over the coming weeks`,
    axes: ["weeks", "This stitch’s load at rest"],
    absorbed: (weeks: number, left: number, load: number, [from, to]: [number, number]): string =>
      `At ${counted(weeks, "week")} it bears about ${newtons(left, 1)}, against a load of ${newtons(load, 1)} at rest. Movement adds to that load. It is gone in ${fixed(from)} to ${fixed(to)} days. `,
    stays: (strength: number, load: number): string =>
      `It is not absorbed, and goes on bearing about ${newtons(strength, 1)}, against a load of ${newtons(load, 1)} at rest. `,
    removed: ([from, to]: [number, number]): string =>
      `Stitches on the surface come out after ${fixed(from)} to ${fixed(to)} days at this site.`,
    notRemoved: "Nothing needs to be taken out.",
  },

  quantities: {
    gap: "Gap in the dermis",
    step: "Step between the edges",
    eversion: "Eversion",
    asymmetry: "Difference between the bites",
    shear: "Offset along the wound",
    "knot-depth": "Knot depth",
    tension: "Tension in the thread",
    "surface-gap": "Widest gap at the surface",
    "open-area": "Area still open",
    slack: "Slack round the post",
    spacing: "Longest stretch with no stitch",
    "entry-angle": "Angle of entry",
    "uneven-spacing": "Longest advance less the shortest",
    "uneven-tension": "Tightest loop less the slackest",
    "off-lines": "Angle to the tension lines",
    ratio: "Length over width",
    margin: "Margin",
    undermining: "Undermining",
    "dog-ear": "Height of the tips",
    retained: "Thread left in the skin",
    dragged: "Outside thread drawn in",
    "outward-pull": "Pull away from the wound",
  } satisfies Record<Quantity, string>,

  faults,

  shortfalls: {
    "too-few-stitches": "The lesson asks for more stitches than are finished.",
    "wrong-technique": "A stitch is not of the kind that the lesson asks for.",
    "stitches-left": "There is still thread on the skin to take out.",
  } satisfies Record<Shortfall, string>,

  debrief: {
    noFaults: "No faults.",
    yours: "Your stitch",
    demonstrations: "The demonstration’s stitch",
    demonstrated: (stitches: number): string =>
      `This is the demonstration’s ${stitches > 1 ? "work" : "stitch"}, and earns you no grade.`,
    practice: (shown: number): string =>
      `Practice: ${counted(shown, "step was", "steps were")} shown, so it earns no grade.`,
    above: "From above",
    wound: "The whole wound",
    plan: "The plan",
    removal: "Taking the stitches out",
    removalMarks: (technique: number, care: number): string[] => [
      "Marks",
      `Technique ${fixed(technique)} of 85 · Handling ${fixed(care)} of 15`,
    ],
    gapAlong: "From above, and the gap along it",
    tipToTip: "It is graded from tip to tip.",
    restIsLeft: "It is graded at each stitch, and between stitches up to 8 mm apart. The rest is left for later.",
    forces: "Force on the needle holder",
    fault: (name: string): string => `${name}. `,
    model: (technique: Technique, elsewhere: boolean): string =>
      `A good ${lower(technique)} stitch${elsewhere ? ", on the abdomen" : ""}`,
    stitch: (technique: Technique, number: number | null): string =>
      `${number === null ? "Recognised as" : `Stitch ${fixed(number)}:`} ${lower(technique)}`,
    at: (place: number, running: boolean): string => `${running ? "cut" : "placed"} at ${mm(place, 1)}`,
    knot: (notation: string | null): string => (notation ? `knot ${notation}` : "no knot"),
    between: (least: string, most: string): string => `${least} to ${most}`,
    atMost: (most: string): string => `up to ${most}`,
    atLeast: (least: string): string => `${least} or more`,
    unlimited: "no limit",
    within: "In range",
    outside: "Out of range",
    passed: "Passed",
    failed: (why: string): string => `Not passed. ${why}`,
    passMark: (mark: number): string => `The pass mark is ${fixed(mark)}.`,
    gate: "A fault that exposes the thread, lets it slip, starves the edge, leaves the wound open or leaves behind what should come out fails the work.",
    marks: (closure: number, knot: number, care: number): string[] => [
      "Marks",
      `Closure ${fixed(closure)} of 60 · Knot ${fixed(knot)} of 25 · Handling ${fixed(care)} of 15`,
    ],
    failedShare: "work that fails keeps 40% of each",
    adjusted: (marks: number, failed: boolean): string => `${failed ? "Failing work" : "Rounding"} ${fixed(marks)}`,
    handling: (punctures: number, grasps: number, sideways: number): string[] => [
      "Handling",
      `${counted(punctures, "extra puncture")}, ${counted(grasps, "extra grasp")}, ${newtons(sideways)} sideways on the needle`,
    ],
    effort: (mode: string, time: string, undone: number, shown: number): string[] => [
      "Time and help",
      `${mode} mode · ${time} · ${fixed(undone)} undone · ${fixed(shown)} shown`,
    ],
  },
};
