// Words the line at the top of the page. What it says is the simulator's choice.

import type { Mistake, Prompt } from "./types";
import { worded } from "./units";
import { say } from "./words";

function mistake(made: Mistake): string {
  if (made.made === "faulty") return say.faultyStitch(say.faults[made.fault][0]);
  if (made.made === "flawed") return say.debrief.fault(say.faults[made.fault][0]) + say.faults[made.fault][2];
  return worded(say.teaching.mistakes[made.made], made);
}

export function instruction(prompt: Prompt): string {
  switch (prompt.say) {
    case "remark":
      return say.remarks[prompt.of];
    case "drill":
      return say.drills[prompt.of];
    case "mistake":
      return mistake(prompt.of[0]) + (prompt.of[1] ? say.goBack : say.startAgain);
    case "task":
      return say.task(prompt.of.counts, prompt.of.whole) + (prompt.of.sectioned ? "" : say.unsectioned);
    case "tying":
      return say.phases[prompt.of];
    case "chaining":
      return say.chainPhases[prompt.of];
    case "caption":
      return worded(say.captions[prompt.of.do], prompt.of);
    case "named":
      return say.board.verdicts[prompt.of[0]](prompt.of[1]);
    case "straining":
      return say.strained(prompt.of);
    case "instruction":
      return worded(say.instructions[prompt.of.step.do], { ...prompt.of.step, ...prompt.of });
  }
}
