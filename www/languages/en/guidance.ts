// The words beside the work: controls, instructions, captions and notices.

import type {
  ChainPhase,
  Control,
  Drill,
  Grip,
  KnotKind,
  Notice,
  PassName,
  Passage,
  Phase,
  ReadThrow,
  Remark,
  Side,
  Stage,
  Step,
  Strained,
  Surface,
  Technique,
} from "../../types";
import { degrees, fixed, mm, newtons } from "../../units";
import type { FaultWords } from "./debrief";
import { counted, lower, times, wrapped } from "./names";

/** Words for each kind of step, from what is known of it. */
export type StepWords<Also = object> = { [One in Step as One["do"]]: string | ((step: One & Also) => string) };
const NEW_LOOP = "A new loop of the needle’s end is led through the last.";
const THROUGH = "The forceps take the needle by its body, and draw it through the loop.";

/** Where the needle enters and leaves. */
const passes: Record<PassName, string> = {
  "deep-to-shallow": "Deep to shallow: in through the undersurface, and out through the wound wall.",
  "shallow-to-deep": "Shallow to deep: in through the wound wall at the same depth, and out through the undersurface.",
  anchor:
    "The anchor is a buried stitch. Deep to shallow: in through the undersurface, and out through the wound wall.",
  "mattress-out":
    "In through the undersurface, well back. The needle climbs high in the dermis and comes down to the wound wall.",
  "mattress-back":
    "In through the wound wall at the same depth, up through the dermis, and out through the undersurface.",
  "set-back-out": "In through the undersurface, far back, and out through it again short of the edge.",
  "set-back-back": "In through the undersurface near the edge, and out through it further back.",
  "skin-down":
    "In square to the skin, and out below the dermis, further back. A bite that is wider below everts the edges.",
  "skin-up": "In below the dermis, opposite the last exit, and out through the skin.",
  "far-down": "Far: in square to the skin, well back from the edge, and out under the dermis.",
  "far-up": "Far again: in from below, as far back as before, and out through the skin.",
  "near-down":
    "The needle is reversed. Near: in close to the edge, in line with the far hole, and out half-way down the wound wall.",
  "near-up": "Near again: in through the wound wall at the same depth, and out through the skin close to the edge.",
  "limb-down": "In square to the skin, and out through the wound wall, half-way down.",
  "limb-up": "In through the wound wall at the same depth, and out through the skin as far from the edge.",
  "back-down": "The needle is reversed. In through the skin 3 to 6 mm further along, and out through the wound wall.",
  "back-up": "In through the wound wall, and out through the skin beside the first hole, where the knot will lie.",
  first: "In low on the wound wall, just past the anchor, and out half-way up it.",
  level: "In and out through the wound wall, parallel to the skin, starting opposite the last exit.",
  last: "One short bite, close to the tip. The strand that crosses to it will be the knot's loop.",
  sinking: "In low on the wound wall past the knot, and out through the skin beyond the tip. This pass sinks the knot.",
};
const lift = (side: Side): string => `Lift the ${side} edge as far as its arrow.`;
/** For the passes whose edge is not simply rolled back. */
const folds: Partial<Record<PassName, (side: Side) => string>> = {
  anchor: () =>
    "Begin with the anchor, at the far end. Drag either edge up and back, until its undersurface faces you.",
  first: lift,
  level: lift,
  last: lift,
  "near-down": (side) => `Stay on the ${side} side for the way back. Lift its edge a little, as far as the arrow.`,
  "back-down": (side) => `Stay on the ${side} side, and move along. Lift its edge as far as the arrow.`,
  sinking: (side) => `The knot is locked. To sink it, lift the ${side} edge as far as its arrow.`,
};
const BRIDGE = "Both ends must lie on one side of the crossing strand, or the knot cannot sink.";
const TIGHTEN = "Pulling both ends apart tightens the throw.";
const SLIDING = "A flat throw would slip here, so the knot starts as a sliding one.";
const LOCKING = "Pulling both ends jams the sliding knot, and flat throws then lock it.";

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

const captions: StepWords = {
  "open-suture": "The next stitch takes a fresh suture.",
  "draw-out": "The cut stitch is drawn out by its knot.",
  fold: ({ side, shows }) =>
    shows === "under"
      ? `The forceps evert the ${side ? "opposite " : ""}edge to show the undersurface of the dermis.`
      : `The forceps lift the ${side ? `${side} ` : ""}edge${shows === "wall" ? " to show its wound wall" : ""}.`,
  aim: ({ pass }) => passes[pass],
  reaim: ({ pass }) => passes[pass],
  drive: ({ pass }) => passes[pass],
  "back-out": "The needle has missed its way, so it is backed out.",
  deliver: "The holder regrasps the needle by its body, and turns it out along its own curve.",
  draw: "The thread is drawn after the needle.",
  reroute: BRIDGE,
  throw: ({ buried, sliding, number }) => {
    if (sliding) return SLIDING;
    if (number > 1) return "Each throw reverses the wrap and swaps the hands, so that the knot lies square.";
    return buried ? BRIDGE : "The forceps keep the long end, and the holder will fetch the short one: the tail.";
  },
  "pull-both": LOCKING,
  strain: "The knot is tied.",
  pinch: "The skin is pinched each way in turn. A fold rises highest along the tension lines.",
  excise: "The ellipse is laid along the highest fold, and cut. You then stand in line with it.",
  lift: "The forceps lift the stitch by one end.",
  "cut-at-skin": "The far side is cut right at the skin, so that no thread from outside goes through.",
  "draw-across": "It is drawn out over the wound, which keeps the edges together.",
  pull: ({ purpose }) => {
    if (purpose === "close") return "The first throw is rocked down, each end in turn, until the edges meet.";
    if (purpose === "bed") return "The edges have met. A little more pull allows for what the knot gives back.";
    if (purpose === "slide") return "The long end alone is pulled, and the knot slides along it until the edges meet.";
    if (purpose === "sink") return "Pulling draws the knot down under the skin.";
    return ["close-run", "firm"].includes(purpose) ? "The thread is pulled until the edges meet." : TIGHTEN;
  },
  chain: "The last loop is left open for an Aberdeen knot.",
  lock: "A chain would run back, so the needle is passed through its last loop.",
  cut: ({ ends }) =>
    ({
      ears: "The thread is cut, and the holder takes the needle back.",
      tail: "Only the tail is cut. The long end sews on.",
      flush: "The thread is cut level with the skin, and slips under it.",
    })[ends],
};

const instructions: StepWords<{ another: boolean; halving: boolean }> = {
  "open-suture": "The thread in hand will not do for the next stitch, so open a fresh suture.",
  "draw-out": "A cut stitch is still in the wound. Draw it out with the button, or with “Move thread”.",
  fold: ({ side, pass, partWay, another: begun, halving }) => {
    const [special, another] = [folds[pass], begun && !halving];
    if (special) return special(side ?? "left");
    if (side) return `Now the ${side} side. Drag its edge along the arrow, at the handle.`;
    const where = `${begun ? "Halve the longest opening" : "Start in the middle"}, or choose with “Place along the wound”. `;
    return (
      (halving ? where : "") +
      `${another ? "For the next stitch, drag" : "Drag"} either edge up and back to evert it, ${partWay ? "as far as its arrow" : "until its undersurface faces you"}.`
    );
  },
  aim: ({ pass }) => `In the section, tap the “In” ring. ${passes[pass]}`,
  reaim: ({ miss }) =>
    ({
      entry: "The needle is not at the “In” ring. Tap the ring, or press beside it and slide on to it.",
      angle: "Drag “Angle” until the dotted track runs through the “Out” ring, and the ring gets a tick.",
      line: "The needle is out of line with the rings. Tap the “In” ring to line it up again.",
      slipped: "The tip has not caught where it was aimed. Tap the “In” ring to aim again.",
    })[miss],
  drive: ({ inside, tenting }) => {
    if (tenting) return "The tissue is tenting. Keep driving until it gives way.";
    return inside
      ? "Push the needle on until its body shows, about 3 mm of it. Drag the other way to back out."
      : "On target. Drag “Drive” round the needle’s curve.";
  },
  "back-out": ({ lost }) =>
    lost
      ? "The needle goes no further, and its point has not come out. Back it out, and aim again."
      : "The needle has gone through the wrong surface, which would leave a faulty stitch. Back it out, and aim again.",
  deliver: ({ dropped }) =>
    dropped
      ? "The holder could not reach the needle. Evert the edge to expose it and tap it again, or Undo."
      : "The needle is through. Tap it to regrasp it by its body, behind the point.",
  draw: ({ until }) =>
    typeof until === "number"
      ? `Drag along the arrow to draw about ${fixed(5 * Math.ceil(until / 5))} mm of thread through the bite.`
      : {
          "tail-is-short":
            "Keep dragging along the arrow, until only a short tail is left. Do not pull it right through.",
          "slack-is-in": "Drag along the arrow to draw all the slack through.",
          "loop-is-left": "Drag along the arrow, and leave a loop over the wound. Do not draw it down yet.",
          "needle-is-free": "The needle would not turn out. Drag along the arrow to ease it free, or Undo.",
        }[until],
  reroute: "The ends are on either side of the crossing strand, so the knot could not sink. Tap “Reroute the tail”.",
  throw: ({ number, of, throw: next, sliding }) => {
    const how = `Throw ${fixed(number)} of ${fixed(of)}. Circle or tap the “Wrap” handle to wrap ${wrapped(next)}.`;
    if (sliding) return `${how} ${number === 1 ? SLIDING : "The hands do not swap, so that the knot can slide."}`;
    if (number > 1) return `${how} Reversing the wrap and the hands makes it square.`;
    return next.turns > 1 ? `${how} A double throw holds while you lay the next.` : how;
  },
  "pull-both": `Tap “Pull both ends”. ${LOCKING}`,
  strain: "Test the knot under strain.",
  pinch: ({ number, of }) =>
    `Find the tension lines. Tap “Pinch”, ${fixed(number)} of ${fixed(of)}, and watch how high the fold rises.`,
  excise: "Drag “Tip” along the longest dashed line. Make the ellipse 3 to 4 times its width, with a 1 to 3 mm margin.",
  lift: "Tap “Lift” to take the stitch by one end, and raise it.",
  "cut-at-skin": "Tap “Cut at the skin”. A cut beside the knot would drag dirty thread through the wound.",
  "draw-across": "Drag along the arrow, to draw the stitch out over the wound.",
  pull: ({ purpose, toN }) => {
    const force = toN ?? 0;
    return {
      close: "Drag either end away from the stitch to pull both. Go on until the edges meet.",
      bed: `The edges have met. Pull on to about ${newtons(force, 1)}, since the knot will give a little back.`,
      seat: `Drag either end to snug this throw down, at about ${newtons(force, 0)}.`,
      slide: "Drag “Pull” until the edges meet. Only the long end is pulled, and the knot slides along it.",
      jammed:
        "Any harder and the thread may break. A throw jams if it is wrapped or pulled the wrong way. Undo, and try again.",
      "close-run": "Drag “Pull” until the edges meet.",
      firm: `Drag “Pull” to about ${newtons(force, 1)}, to firm the whole run.`,
      "seat-chain": `Drag “Pull” to about ${newtons(force, 1)}, to snug the knot down.`,
      sink: `Drag “Pull” to about ${newtons(force, 1)}, to sink the knot.`,
    }[purpose];
  },
  chain: ({ number, of }) => `Tie an Aberdeen knot. Tap “Loop through” for throw ${fixed(number)} of ${fixed(of)}.`,
  lock: ({ number, of }) =>
    `Lock the chain, or it will unravel. Tap “Needle through” for turn ${fixed(number)} of ${fixed(of)}.`,
  cut: ({ ends }) =>
    ({
      ears: "The knot is tied. Cut the ears.",
      tail: "The anchor is tied. Cut the tail only, and keep the long end to sew with.",
      flush: "Tap “Cut flush”. The end will slip back under the skin.",
    })[ends],
};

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
