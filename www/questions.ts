// The questions that end a lesson. They earn no marks, and each explains its answer.

import { create } from "./dom";
import type { Question } from "./languages/en/teaching";
import type { Topic } from "./types";
import { say } from "./words";

function asked({ ask, answers, right, why }: Question, name: string): HTMLElement {
  const verdict = Object.assign(create("p"), { role: "status" });
  const choices = answers.map((answer, index) => {
    const input = Object.assign(create("input"), { type: "radio", name });
    input.addEventListener("change", () => {
      verdict.dataset.right = String(index === right);
      verdict.replaceChildren(create("b", say.briefing.answered(index === right, answers[right] ?? "")), why);
    });
    return create("label", input, answer);
  });
  return create("fieldset", create("legend", ask), ...choices, verdict);
}

export function showQuestions(place: HTMLElement, topic: Topic | undefined): void {
  const questions = topic ? say.teaching.briefings[topic].questions : [];
  place.replaceChildren(
    ...(topic ? [create("h3", say.briefing.questions)] : []),
    ...questions.map((question, index) => asked(question, `${place.id}-${String(index)}`)),
  );
}
