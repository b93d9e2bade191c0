// The line at the top of the page: a caption while something is being shown, and otherwise one instruction.

import type { Lesson } from "./records";
import type { Run, Status, Technique } from "./status";
import { say } from "./words";

function route({ run, technique, sidesBitten }: Status): string {
  if (run) return say.passes[run.pass];
  return say.routes[technique][sidesBitten > 0 ? 1 : 0];
}

function caption(status: Status): string {
  const { captions } = say;
  const { stage, run, phase, technique, sidesBitten, leftovers } = status;
  if (run?.phase) return say.chainPhases[run.phase];
  if (phase && stage !== "cut") return say.phases[phase];
  switch (stage) {
    case "fold":
      if (leftovers) return captions.drawOut;
      return (run || technique === "interrupted" ? captions.lift : captions.roll)(sidesBitten > 0);
    case "aim":
    case "drive":
      return route(status);
    case "wrap":
      return technique === "interrupted" ? captions.square : captions.bridge;
    case "tighten":
      if (run) return run.pass === "sinking" ? captions.sink : captions.pullRun;
      return say.phases.tighten;
    case "cut":
      if (run) return run.pass === "sinking" ? captions.cutFlush : captions.cutTail;
      return captions.cut;
    default:
      return captions[stage];
  }
}

function task({ stitches, close_wound }: Lesson, sectioned: boolean): string {
  if (stitches.some(({ fault }) => fault)) return say.instructions.findFault;
  const counts = new Map<Technique, number>();
  const wanted = stitches.filter(({ placed }) => !placed);
  for (const { technique } of wanted) counts.set(technique, (counts.get(technique) ?? 0) + 1);
  return say.instructions.task([...counts], close_wound) + (sectioned ? "" : say.instructions.unsectioned);
}

function driveInstruction({ aiming, givesWayN, needleInTissue }: Status): string {
  const { instructions } = say;
  if (aiming === "strayed") return instructions.strayed;
  if (aiming === "lost") return instructions.lost;
  if (givesWayN !== null) return instructions.tenting;
  if (needleInTissue) return instructions.keepDriving;
  if (aiming === "move-entry") return instructions.moveEntry;
  if (aiming === "turn-angle") return instructions.turnAngle;
  return aiming ? instructions.onTarget : instructions.unguided;
}

function runInstruction({ stage, nextSide }: Status, { phase, asks, pass, throws, turns }: Run): string | null {
  const { instructions } = say;
  const sinking = pass === "sinking";
  switch (stage) {
    case "fold":
      return nextSide && instructions.lift(nextSide, sinking);
    case "draw":
      return instructions.drawSlack;
    case "tighten":
      return asks === null
        ? instructions.closeRun
        : instructions.pullRun(asks, phase ? "seat" : sinking ? "sink" : "firm");
    case "chain":
      return instructions.chain(throws[0] + 1, throws[1]);
    case "lock":
      return instructions.lock(turns[0] + 1, turns[1]);
    case "cut":
      return instructions.cutFlush;
    default:
      return null;
  }
}

function stepInstruction(status: Status, lesson: Lesson): string {
  const { instructions } = say;
  const { stage, technique, leftovers, nextSide } = status;
  switch (stage) {
    case "fresh":
      return leftovers ? instructions.leftovers : instructions.fresh;
    case "fold":
      if (nextSide) return instructions.foldOpposite(nextSide);
      if (leftovers) return instructions.leftovers;
      if (technique === "subcuticular") return instructions.anchor;
      return (
        (lesson.close_wound ? instructions.halve(status.stitches > 0) : "") +
        instructions.fold(
          status.stitches > 0 && !lesson.close_wound,
          technique === "interrupted" || technique === "buried-mattress",
        )
      );
    case "aim":
      return instructions.aim(route(status));
    case "drive":
      return driveInstruction(status);
    case "deliver":
      if (status.aiming === "strayed") return instructions.strayed;
      return status.needleDropped ? instructions.dropped : instructions.deliver;
    case "draw":
      if (status.needleInTissue) return instructions.stuck;
      if (status.draw?.until === "drawn") return instructions.drawLength(5 * Math.ceil(status.draw.mm / 5));
      return status.draw?.until === "slack-is-in" ? instructions.drawSlack : instructions.drawToTail;
    case "tighten":
      if (status.nearBreaking) return instructions.nearBreaking;
      if (status.throwsMade > 1) return instructions.seat(status.seatingN);
      return status.beddingN === null ? instructions.close : instructions.bed(status.beddingN);
    case "cut":
      return technique === "subcuticular" ? instructions.cutTail : instructions.cutEars;
    default:
      if (status.straddling) return instructions.reroute;
      return instructions.wrap(status.throwsMade + 1, status.throwsNeeded, status.nextThrow);
  }
}

export function instruction(status: Status, lesson: Lesson): string {
  const { reel, run, drill, can } = status;
  const adding = status.gaping ? false : status.stage !== "fold" && status.stage !== "fresh" && lesson.close_wound;
  const done =
    !status.wanted && !adding && status.crossings.length === 0 && status.stage !== "cut" && !status.leftovers;
  if (reel && reel.kind !== "replaying") return say.captions[reel.kind];
  if (!can.act && !reel && !status.demonstrating) return say.captions.watched;
  if (!can.act || status.demonstrating || (status.assisting && status.aided)) {
    return done ? say.captions.placed : caption(status);
  }
  if (drill) return say.drills[drill];
  if (status.toured) return say.instructions.toured;
  if (status.kit !== "sew") return status.kit === "cut" ? say.instructions.cutting : say.instructions.moving;
  if (done && status.gaping && status.aided) return say.instructions.gaping;
  if (done && !status.untouched) return say.instructions.finished;
  if (done || !status.aided) return task(lesson, status.sectioned);
  return (run && runInstruction(status, run)) ?? stepInstruction(status, lesson);
}
