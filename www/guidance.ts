// The line at the top of the page: a caption while something is being shown, and otherwise one instruction.

import type { Lesson } from "./records";
import type { ChainPhase, Drill, Phase, Run, Stage, Status, Technique } from "./status";
import { TECHNIQUES, wrapped } from "./words";

/** Where the needle enters and leaves: on the first bite, and on the second. */
const ROUTES: Record<Technique, [first: string, second: string]> = {
  "simple-buried": [
    "Deep to shallow: in through the underside, and out through the cut face.",
    "Shallow to deep: in through the cut face at the same depth, and out through the underside.",
  ],
  "buried-mattress": [
    "In through the underside, well back. The needle climbs high in the dermis and comes down to the cut face.",
    "In through the cut face at the same depth, up through the dermis, and out through the underside.",
  ],
  "set-back": [
    "In through the underside, far back, and out through it again short of the edge.",
    "In through the underside near the edge, and out through it further back.",
  ],
  subcuticular: [
    "The anchor is a buried stitch. Deep to shallow: in through the underside, and out through the cut face.",
    "Shallow to deep: in through the cut face at the same depth, and out through the underside.",
  ],
  interrupted: [
    "In through the skin, and out low on the cut face.",
    "In through the cut face at the same depth, and out through the skin.",
  ],
};

function route({ run, technique, sidesBitten }: Status): string {
  if (run?.sinking) return "In low on the cut face beside the knot, and out through the skin. This pass will sink the knot.";
  if (run) return "In and out through the cut face, parallel to the skin, starting opposite the last exit.";
  return ROUTES[technique][sidesBitten > 0 ? 1 : 0];
}

const CAPTIONS: Record<Stage, (status: Status) => string> = {
  fresh: () => "Too little thread is left, so a fresh suture is opened.",
  fold: ({ sidesBitten, run, technique, leftovers }) => {
    if (leftovers) return "The cut stitch is drawn out by its knot.";
    const edge = sidesBitten > 0 ? "opposite edge" : "edge";
    return run || technique === "interrupted"
      ? `The forceps lift the ${edge} to show its cut face.`
      : `The forceps roll the ${edge} back to show the underside of the dermis.`;
  },
  aim: route,
  drive: route,
  deliver: () => "The holder takes the tip and turns the needle out along its own curve.",
  draw: () => "The thread is drawn after the needle.",
  wrap: ({ technique }) =>
    technique === "interrupted"
      ? "Each throw reverses the wrap and swaps the hands, so that the knot lies square."
      : "Both ends must lie on one side of the bridge, the strand that crosses the wound, or the knot cannot sink.",
  tighten: ({ run }) => (run ? "The thread is pulled along the wound until the lips meet." : "Pulling both ends apart tightens the throw."),
  chain: () => "The last loop is left open for an Aberdeen knot.",
  lock: () => "A chain would run back, so the needle is passed through its last loop.",
  cut: ({ run }) => {
    if (run?.sinking) return "Pulling draws the knot down. The thread is cut level with the skin, and slips under it.";
    return run ? "Only the tail is cut. The long end sews on." : "The thread is cut, and the holder takes the needle back.";
  },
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
  tighten: "Pulling both ends apart tightens the throw.",
};

const BIGHT = "A bight of the needle’s end is led through the loop.";
const THROUGH = "The forceps take the needle by its tip, and draw it through the loop.";
const CHAIN_PHASES: Record<ChainPhase, string> = {
  spread: "Fingers hold the last loop open.",
  offer: BIGHT,
  pass: BIGHT,
  close: "Pulling the bight closes the loop behind it. The bight is the next loop.",
  hold: "The throw is pulled tight.",
  poke: "The holder puts the needle through the last loop.",
  "take-tip": THROUGH,
  "turn-out": THROUGH,
  "draw-end": THROUGH,
  "hand-back": "The needle goes back to the holder.",
  threaded: "The needle is through the loop, so the chain can no longer run back.",
  seat: "Pulling the needle’s end closes the last loop, and locks the knot.",
};

function caption(status: Status): string {
  if (status.run?.phase) return CHAIN_PHASES[status.run.phase];
  return status.phase && status.stage !== "cut" ? PHASES[status.phase] : CAPTIONS[status.stage](status);
}

const DRILLS: Record<Drill, string> = {
  look: "Drag the skin well away from the wound to look round it. The ↺ and ↻ buttons do the same.",
  zoom: "Zoom with the wheel, two fingers, or the + and − buttons. ⌂ brings the first view back.",
  fold: "Drag one “Fold back” handle along its arrow. The forceps roll the edge of the wound back.",
  aim: "The section shows the skin as if it were cut in the needle’s plane. Tap the “In” ring there.",
  drive: "The dotted track is where the needle will go. Drag “Drive” along its arrow until the tip goes in.",
  "back-out": "Now drag “Drive” the other way, until the needle is out. Nothing is final until you draw the thread.",
  undo: "Press “Undo”. It takes back any step, however far you have gone.",
};

function task({ stitches }: Lesson): string {
  if (stitches.some(({ placed }) => placed))
    return "Move “Place along the wound” to see each stitch in section. Cut out any that is wrong, and place it again.";
  const counts = new Map<Technique, number>();
  for (const { technique } of stitches) counts.set(technique, (counts.get(technique) ?? 0) + 1);
  const each = [...counts].map(([kind, count]) => `${String(count)} ${TECHNIQUES[kind]} ${count > 1 ? "stitches" : "stitch"}`);
  return `Place ${each.join(", then ")}. There is no section until a stitch is tied.`;
}

function aimInstruction({ aiming, givesWayN, needleInTissue }: Status): string {
  if (aiming === "strayed") return "The needle has gone through the wrong surface. Drag “Drive” back until it is out, or Undo.";
  if (givesWayN !== null) return "The tissue is tenting. Keep driving until it gives way.";
  if (needleInTissue) return "Keep driving until about 2 mm of the tip shows. Drag the other way to back out.";
  if (aiming === "move-entry") return "The needle is not at the “In” ring. Tap the ring, or press beside it and slide on to it.";
  if (aiming === "turn-angle") return "Drag “Angle” until the dotted track runs through the “Out” ring, and the ring turns green.";
  return aiming ? "On target. Drag “Drive” round the needle’s curve." : "Drag “Drive” to go in here, or fold an edge first.";
}

function wrapInstruction({ throwsMade, throwsNeeded, nextThrow }: Status): string {
  const how = `Circle the “Wrap” handle as its arrow shows, or tap it, to wrap ${wrapped(nextThrow)}.`;
  return throwsMade === 0
    ? `Tie the first of ${String(throwsNeeded)} throws. ${how} A double throw holds while you lay the next.`
    : `Throw ${String(throwsMade + 1)} of ${String(throwsNeeded)}. Reverse the wrap and swap the hands, so that it lies square. ${how}`;
}

function betweenStitches({ stitches, leftovers, technique }: Status): string {
  if (leftovers) return "A cut stitch is still in the wound. Draw it out with the button, or with “Move thread”.";
  const how = `either edge up and back${technique === "interrupted" ? ", as far as its arrow" : ", until its underside faces you"}.`;
  if (technique === "subcuticular") return `Begin with the anchor, at the far end. Drag ${how}`;
  return stitches > 0 ? `For the next stitch, drag ${how}` : `Drag ${how}`;
}

function runInstruction({ stage, nextSide }: Status, { phase, asks, sinking, throws, turns }: Run): string | null {
  const of = ([made, needed]: [number, number]): string => `${String(made + 1)} of ${String(needed)}`;
  switch (stage) {
    case "fold":
      return `${sinking ? "The knot is locked. To sink it, lift" : "Lift"} the ${nextSide ?? ""} edge as far as its arrow.`;
    case "draw":
      return "Drag along the arrow to draw all the slack through.";
    case "tighten":
      if (asks === null) return "Drag “Pull” until the lips meet.";
      return `Drag “Pull” to about ${asks.toFixed(1)} N, to ${phase ? "seat the knot" : sinking ? "sink the knot" : "firm the whole run"}.`;
    case "chain":
      return `Tie an Aberdeen knot. Tap “Loop through” for throw ${of(throws)}.`;
    case "lock":
      return `Lock the chain, or it will unravel. Tap “Needle through” for turn ${of(turns)}.`;
    case "cut":
      return "Tap “Cut flush”. The end will slip back under the skin.";
    default:
      return null;
  }
}

function stepInstruction(status: Status): string {
  switch (status.stage) {
    case "fresh":
      return status.leftovers ? betweenStitches(status) : "Too little thread is left for another stitch, so open a fresh suture.";
    case "fold":
      return status.nextSide
        ? `Now the ${status.nextSide} side. Drag its edge along the arrow, directly opposite your first bite.`
        : betweenStitches(status);
    case "aim":
      return `In the section, tap the “In” ring. ${route(status)}`;
    case "drive":
      return aimInstruction(status);
    case "deliver":
      if (status.aiming === "strayed") return aimInstruction(status);
      return status.needleDropped
        ? "The holder could not reach the needle. Fold the edge to expose it and tap it again, or Undo."
        : "The tip is through. Tap it to take it with the holder.";
    case "draw":
      if (status.needleInTissue) return "The needle would not turn out. Drag upwards to ease it free, or Undo.";
      return status.sidesBitten < 2
        ? "Drag upwards to draw about 30 mm of thread through the bite."
        : "Keep dragging upwards to draw the thread, until the tail is about 30 mm. Do not pull it right through.";
    case "tighten":
      if (status.nearBreaking)
        return "Any harder and the thread may break. A throw jams if it is wrapped against the arrow or pulled the wrong way. Undo, and try again.";
      if (status.throwsMade > 1) return `Drag either end to seat this throw, at about ${status.seatingN.toFixed(0)} N.`;
      return status.beddingN === null
        ? "Drag either end away from the stitch to pull both. Go on until the lips meet."
        : `The lips have met. Pull on to about ${status.beddingN.toFixed(0)} N, since the knot will give a little back.`;
    case "cut":
      return status.technique === "subcuticular"
        ? "The anchor is tied. Cut the tail only, and keep the long end to sew with."
        : "The knot is tied. Cut the ears.";
    default:
      return wrapInstruction(status);
  }
}

export function instruction(status: Status, lesson: Lesson): string {
  const { reel, run, drill, can } = status;
  const idle = !status.wanted && status.crossings.length === 0 && status.stage !== "cut" && !status.leftovers;
  if (reel?.kind === "preparing") return "The stitches that you are to inspect are being placed.";
  if (reel?.kind === "resuming") return "Your work is being simulated again, up to where you left it.";
  if (!can.act && !reel && !status.demonstrating) return "That is the whole demonstration. Replay it, or choose Practise.";
  if (!can.act || status.demonstrating || (status.assisting && status.aided)) return caption(status);
  if (drill) return DRILLS[drill];
  if (status.toured) return "Those are the controls. Every drag also has a button or a slider. Go on to the first lesson.";
  if (status.kit === "cut") return "Tap any strand to cut it there.";
  if (status.kit === "move") return "Drag any strand, or the needle. Press “Move thread” again to go back to sewing.";
  if (idle && !status.untouched) return "That is every stitch. Open the debrief, or cut a stitch out and place it again.";
  if (idle || !status.aided) return task(lesson);
  return (run && runInstruction(status, run)) ?? stepInstruction(status);
}
