// The words beside the work: controls, readings and notices.

import type {
  ChainPhase,
  Control,
  Drill,
  Grip,
  KnotKind,
  Notice,
  Passage,
  Phase,
  ReadThrow,
  Remark,
  Stage,
  Strained,
  Surface,
  Technique,
} from "../../types";
import { degrees, fixed, mm, newtons } from "../../units";
import type { FaultWords } from "./debrief";
import { counted, lower, times, wrapped } from "./names";
import { TIGHTEN, captions, instructions } from "./steps";

const NEW_LOOP = "A new loop of the needle’s end is led through the last.";
const THROUGH = "The forceps take the needle by its body, and draw it through the loop.";

function strained({ onBoard, loadN, mostN, ending }: Strained): string {
  const load = (force: number): string =>
    `${newtons(force, 1)} ${onBoard ? "in the loop" : "a stitch, on each side of the wound"}`;
  const rising = onBoard ? "The post is spread inside the loop" : "The skin is tugged apart, as when the patient moves";
  if (ending === null) return `${rising}. The load rises to ${load(mostN)}.`;
  const what = {
    slipped: "The knot slipped at",
    broke: "The thread broke at",
    tore: "A bite tore out at",
    held: "It held",
  };
  return `${what[ending]} ${load(loadN)}. The graded work is untouched.`;
}

export const guidance = {
  steps: {
    plan: "Plan",
    fold: "Evert",
    aim: "Aim",
    drive: "Drive",
    deliver: "Deliver",
    draw: "Draw",
    wrap: "Wrap",
    tighten: "Tighten",
    chain: "Chain",
    lock: "Lock",
    cut: "Cut",
    remove: "Take out",
  } satisfies Record<Exclude<Stage, "fresh">, string>,

  grips: {
    "left-edge": "Evert",
    "right-edge": "Evert",
    fold: "Evert",
    angle: "Angle",
    drive: "Drive",
    deliver: "Regrasp the needle",
    draw: "Draw",
    route: "Reroute the tail",
    direction: "Tail goes here",
    pull: "Pull",
    "pull-both": "Pull both ends",
    "cut-ears": "Cut the ears",
    "cut-tail": "Cut the tail",
    chain: "Loop through",
    lock: "Needle through",
    "cut-flush": "Cut flush",
    pinch: "Pinch",
    tip: "Tip",
    margin: "Margin",
    lift: "Lift",
    "cut-at-skin": "Cut at the skin",
    "draw-out": "Draw out",
  } satisfies Record<Exclude<Grip, "wrap" | "strand">, string>,
  marks: {
    cut: "Cut here",
    take: "Take",
    entry: "In",
    exit: "Out",
    wrap: (next: ReadThrow): string => `Wrap ${wrapped(next)}`,
  },

  controls: {
    "fold-left": "Evert the left edge",
    "fold-right": "Evert the right edge",
    "let-go": "Open the forceps",
    "aim-at-ring": "Aim through both rings",
    "back-out": "Back the needle out",
    "go-back": "Undo the mistake",
    deliver: "Regrasp the needle",
    draw: "Draw thread",
    route: "Pass the tail under the crossing strand",
    "wrap-over": "Wrap over",
    "wrap-under": "Wrap under",
    "wrap-sliding": "Wrap for a sliding knot",
    "pull-both": "Pull both ends",
    strain: "Test under strain",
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
    fold: "Evert",
    entry: "Entry point",
    angle: "Angle",
    swivel: "Swivel",
    lean: "Lean",
    drive: "Drive",
    turns: "Wrap",
    direction: "Tail goes",
    pull: "Pull",
    ears: "Ears",
    place: "Place along the wound",
    pinch: "Pinch the skin",
    axis: "Direction",
    length: "Length",
    margin: "Margin",
    undermine: "Undermine",
    "suggest-plan": "Suggest a plan",
    excise: "Cut the ellipse out",
    lift: "Lift the stitch",
    "cut-at-knot": "Cut beside the knot",
    "cut-at-skin": "Cut at the skin",
    "draw-away": "Draw it away from the wound",
    "draw-towards": "Draw it over the wound",
  } as Partial<Record<Control, string>>,
  times,
  compass: ["right", "away from you", "left", "towards you"],
  less: (slider: string): string => `${slider}: less`,
  more: (slider: string): string => `${slider}: more`,

  gauge: { tenting: "Tenting", forceps: "Forceps", thread: "Thread", needle: "Needle", load: "Load" },

  strained,
  board: {
    untied: "Each throw is drawn here once it is tight.",
    named: (kind: string, notation: string): string => `This knot: ${kind.toLowerCase()}, ${notation}`,
    square: "A square knot",
    report: (notation: string | null): string => (notation ? `The knot, ${notation}` : "No knot"),
    verdicts: {
      "one-throw": () => "That is one throw. Alone, it holds almost nothing.",
      square: (throws) => `A square knot of ${fixed(throws)} throws: each is the mirror image of the last.`,
      surgeons: (throws) => `A surgeon’s knot of ${fixed(throws)} throws: a square knot whose first is double.`,
      granny: () => "A granny: two throws in a row are wrapped the same way.",
      sliding: () => "A sliding knot: one end runs straight through it.",
    } satisfies Record<KnotKind, (throws: number) => string> as Record<KnotKind, (throws: number) => string>,
    loose: [
      "Loose",
      ({ value }) => `The loop stands ${mm(value)} off the post.`,
      "Pull each throw right down before you lay the next.",
    ] as FaultWords,
  },

  readings: {
    bites: "Bites",
    fold: (deg: number): string => `Fold at ${degrees(deg)}`,
    ellipse: "Ellipse",
    shape: (length: number, width: number): string =>
      `${fixed(length)} × ${mm(width, 1)}, ${fixed(length / width, 1)} to 1`,
    gap: "Gap",
    drawn: "Drawn",
    tail: "Tail",
    stitches: "Stitches",
    widestGap: "Widest gap",
    ends: "Ends",
    knot: "Knot",
    knotDepth: "Knot depth",
    entered: "In",
    left: "Out",
    willEnter: "Will enter",
    willLeave: "Will leave",
    straddling: (longEnd: "near" | "far", tail: "near" | "far"): string =>
      `Either side of the crossing strand: long end ${longEnd}, tail ${tail}`,
    together: (side: "near" | "far"): string => `Both on the ${side} side of the crossing strand`,
    kinds: {
      "one-throw": "One throw",
      square: "Square",
      surgeons: "Surgeon’s",
      granny: "Granny",
      sliding: "Sliding",
    } satisfies Record<KnotKind, string>,
    throws: (kind: string, notation: string, throws: ReadThrow[]): string =>
      `${kind}, ${notation}: ${throws.map(wrapped).join(", ")}`,
    place: ({ side, surface, backMm, depthMm }: Passage): string => {
      if (surface === "top") return `${side} skin surface, ${mm(backMm, 1)} back`;
      if (surface === "under") return `${side} undersurface, ${mm(backMm, 1)} back`;
      return surface === "wall" ? `${side} wound wall, ${mm(depthMm, 1)} deep` : `${side} fat`;
    },
    on: (surface: Surface, far: number): string =>
      surface === "wall"
        ? `wound wall, ${mm(far, 1)} deep`
        : `${surface === "top" ? "skin" : "undersurface"}, ${mm(far, 1)} back`,
    notAimed: "slide it to aim round the edge",
    spoken: (name: string, value: string): string => `${name}: ${value}. `,
  },

  notices: {
    "demonstration-stuck": "The demonstration cannot carry on from here. Undo a step, or start again.",
    "too-long": "An attempt may simulate up to an hour. Save this one if you want it, and start again.",
    "physics-changed":
      "This work was done in a version with other physics, so it has not come out exactly as it did. The stored attempt is kept.",
    "other-tab": "You have also worked on this lesson in another tab. That attempt is kept in the list of lessons.",
    "made-room":
      "This browser’s storage was full, so the attempts of whoever used it longest ago were removed. Their scores are kept.",
    "work-dropped":
      "This browser’s storage was full, so your earlier attempts were removed for another student’s. Your scores are kept.",
    "showing-ends-grade":
      "If a step is shown, this try becomes practice and earns no grade. Press “Show me this step” again to see it.",
    "went-wrong": "The simulation went wrong, so the last step was taken back. It does not count against you.",
    "not-saved": "This browser will not store your work, so it will not survive a reload. Save the attempt as a file.",
    "not-restored": "Your stored work could not be read, and has been set aside. It may be from a newer version.",
    "thread-pulled-out":
      "The tail has come right through, so there is no stitch left. Undo, or take the first bite again.",
    "thread-broke":
      "The thread broke: the pull was more than it bears in a knot. Undo, or draw out what is left and place the stitch again.",
    "bite-tore": "The thread has cut out of a bite. Fat holds very little, so take the bite in dermis.",
    "not-a-number": "That was not a number.",
    busy: "Wait until the instruments have finished.",
    "no-edge-held": "Take hold of an edge first.",
    "needle-in-tissue": "The needle is in the tissue. Drive it through, or back it out.",
    "needle-not-held": "The holder has not got the needle. Take it first.",
    "not-aimed": "Aim the needle first.",
    "tip-not-out": "The needle has not come out far enough to take. Drive a little further.",
    "no-stitch": "Take a bite first.",
    "tail-too-short": "The tail is too short to tie with. Use “Move thread” to pull it back out to 15 mm or more.",
    "tail-too-long": "The tail is too long to keep out of the wrap. Draw more thread through first.",
    "long-end-too-short": "The long end is too short to wrap. Draw more thread through, or wrap fewer times.",
    "thread-snagged": "The thread snagged, so that throw was not made. Free it with “Move thread”, or try again.",
    "already-knotted": "The ends are already in a knot.",
    "no-knot": "There is no knot to cut the ears of.",
    "not-sliding": "The knot is not a sliding one.",
    "on-board": "There is no wound on the knot board. Undo, or start again.",
    "no-tail": "The tail has been cut. Sew on, and finish this thread at the other tip.",
    "no-loop": "There is no open loop. An Aberdeen knot needs two bites of a running stitch.",
    "no-thread-there": "There is no thread there.",
    "no-thread-held": "Take hold of a strand first.",
    "out-of-reach": "That strand is out of reach. Try it nearer the wound’s edge.",
    "wound-full": "A wound takes up to 12 stitches. Cut one out first.",
    "ends-not-held": "Lay a throw first.",
    "no-wound": "There is no wound yet. Plan the ellipse, and cut it out.",
    "no-lesion": "There is no lesion to plan round.",
    "ends-held": "The instruments are holding the ends. Open the forceps first.",
  } satisfies Record<Notice, string>,

  phases: {
    fish: "The tail is brought out from under the edge.",
    gather: "The long end is taken 9 cm from the wound, and the rest is kept out of the way.",
    swap: "The forceps take the needle, which frees the holder.",
    ease: "The pull is eased, and fingers keep the last throw from falling slack.",
    part: "The holder goes to the side that the tail will be pulled to.",
    present: "The long end is laid beside the holder.",
    wind: "The long end is wound round the holder.",
    "take-tail": "The holder takes the tail.",
    "draw-through": "The tail is drawn through the wraps.",
    snug: "The hands part, and the throw runs down.",
    tighten: TIGHTEN,
    aside: "The knot is drawn to one side. Left over the wound, it would press the edges in.",
  } satisfies Record<Phase, string>,

  chainPhases: {
    spread: "Fingers hold the last loop open.",
    offer: NEW_LOOP,
    pass: NEW_LOOP,
    close: "Pulling the new loop closes the one behind it.",
    take: "The forceps take the new loop.",
    hold: "The forceps pull the throw tight.",
    poke: "The holder puts the needle through the last loop.",
    "take-tip": THROUGH,
    "turn-out": THROUGH,
    "draw-end": THROUGH,
    "hand-back": "The needle goes back to the holder.",
    threaded: "The needle is through the loop, so the chain can no longer run back.",
    seat: "Pulling the needle’s end closes the last loop, and locks the knot.",
  } satisfies Record<ChainPhase, string>,

  drills: {
    look: "Drag the skin well away from the wound to look round it. The arrow buttons do the same.",
    zoom: "Zoom with the wheel, two fingers, or the + and − buttons. The house brings the first view back.",
    fold: "Drag one “Evert” handle along its arrow. The forceps roll the edge of the wound back.",
    aim: "The section shows the skin as if it were cut in the needle’s plane. Tap the “In” ring there.",
    drive: "The dotted track is where the needle will go. Drag “Drive” along its arrow until the tip goes in.",
    "back-out": "Now drag “Drive” the other way, until the needle is out. Nothing is final until you draw the thread.",
    undo: "Press “Undo”. It takes back any step, however far you have gone.",
  } satisfies Record<Drill, string>,

  remarks: {
    placed: "Every stitch is in place.",
    preparing: "The stitches that you are to inspect are being placed.",
    resuming: "Your work is being simulated again, up to where you left it.",
    watched: "That is the whole demonstration. Replay it, or choose Practise.",
    toured: "Those are the controls. Every drag also has a button or a slider. Go on to the first lesson.",
    cutting: "Tap any strand to cut it there.",
    moving: "Drag any strand, or the needle. Press “Move thread” again to go back to sewing.",
    finished: "That is every stitch. Open the debrief, or cut a stitch out and place it again.",
    gaping: "The wound still gapes at the handles. Add a stitch there, or open the debrief.",
    "tie-knot": "Tie a square knot of three throws round the post, and cut its ears.",
    "knot-tied": "The knot is tied. It is tested under strain, and then debriefed.",
    "plan-excision": "Find the tension lines, plan an ellipse round the lesion, and cut it out.",
    remove: "Take out the stitches that are on the skin.",
    removed: "Every stitch on the skin is out. Healing is not simulated, so only a buried stitch holds the wound now.",
    "find-fault":
      "Move “Place along the wound” to see each stitch in section. Cut out any that is wrong, and place it again.",
  } satisfies Record<Remark, string>,
  task: (counts: [Technique, number][], whole: boolean): string => {
    const each = counts.map(([kind, count]) => counted(count, `${lower(kind)} stitch`, `${lower(kind)} stitches`));
    return `${whole ? "Shut the wound from tip to tip with" : "Place"} ${each.join(", then ")}.`;
  },
  unsectioned: " There is no section until a stitch is tied.",
  instructions,
  captions,
  goBack: " Press “Undo the mistake”.",
  startAgain: " This lesson has no undo, so start again.",
  faultyStitch: (fault: string): string => `That stitch has a fault that fails the work: ${fault.toLowerCase()}.`,
};
