// What is said of each step: its caption in Watch, and its instruction in Practise.

import type { PassName, Side, Step } from "../../types";
import { fixed, newtons } from "../../units";
import { wrapped } from "./names";

/** Words for each kind of step, from what is known of it. */
export type StepWords<Also = object> = { [One in Step as One["do"]]: string | ((step: One & Also) => string) };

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
  "fine-down": "The deep stitches bear the load, so take a small bite: in square to the skin, close to the edge.",
  "fine-up": "In opposite the last exit, as deep as that, and out through the skin as close to the edge.",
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
  last: "The run’s last bite goes down: in opposite the last exit, and out low on the wound wall.",
  "closing-up":
    "A small buried stitch ends the run. Deep to shallow: in through the undersurface, and out through the wound wall.",
  "closing-down": "Shallow to deep: in at the same depth, and out through the undersurface, where the knot will lie.",
  sinking:
    "In low on the wound wall beside the knot, and out through the skin beyond the tip. This pass sinks the knot.",
};
const lift = (side: Side): string => `Lift the ${side} edge as far as its arrow.`;
/** For the passes whose edge is not simply rolled back. */
const folds: Partial<Record<PassName, (side: Side) => string>> = {
  anchor: () =>
    "Begin with the anchor, at the far end. Drag either edge up and back, until its undersurface faces you.",
  first: lift,
  level: lift,
  last: lift,
  "closing-up": (side) => `End the run as it began, with a buried stitch. Drag the ${side} edge up and back.`,
  "near-down": (side) => `Stay on the ${side} side for the way back. Lift its edge a little, as far as the arrow.`,
  "back-down": (side) => `Stay on the ${side} side, and move along. Lift its edge as far as the arrow.`,
  sinking: (side) => `The knot is locked. To sink it, lift the ${side} edge as far as its arrow.`,
};
const BRIDGE = "Both ends must lie on one side of the crossing strand, or the knot cannot sink.";
export const TIGHTEN = "Pulling both ends apart tightens the throw.";
const SLIDING = "A flat throw would slip here, so the knot starts as a sliding one.";
const HELD = "Under this tension a double throw could jam, so it is a single one, and is held until the next is down.";
const LOCKING = "Pulling both ends jams the sliding knot, and flat throws then lock it.";

export const captions: StepWords = {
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
  throw: ({ buried, sliding, held, number }) => {
    if (sliding) return SLIDING;
    if (held) return HELD;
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
  chain: "The loop that was left is opened for an Aberdeen knot.",
  lock: "A chain would run back, so the needle is passed through its last loop.",
  cut: ({ ends }) =>
    ({
      ears: "The thread is cut, and the holder takes the needle back.",
      tail: "Only the tail is cut. The long end sews on.",
      flush: "The thread is cut level with the skin, and slips under it.",
    })[ends],
};

export const instructions: StepWords<{ another: boolean; halving: boolean }> = {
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
  throw: ({ number, of, throw: next, sliding, held }) => {
    const how = `Throw ${fixed(number)} of ${fixed(of)}. Circle or tap the “Wrap” handle to wrap ${wrapped(next)}.`;
    if (sliding) return `${how} ${number === 1 ? SLIDING : "The hands do not swap, so that the knot can slide."}`;
    if (held) return `${how} ${HELD}`;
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
