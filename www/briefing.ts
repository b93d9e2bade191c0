// A lesson's briefing: what the stitch is for, its path in section, the usual mistakes, and choosing its suture.

import { create, find, html, setText } from "./dom";
import { labelledSection } from "./figures";
import { USUAL_FAULTS } from "./languages/en/teaching";
import { showSuitability } from "./suture";
import type { Overview } from "./types";
import { say, titled } from "./words";

const entries = (rows: string[][]): HTMLElement[] =>
  rows.flatMap(([name = "", ...text]) => [create("dt", name), create("dd", ...text)]);

function fillChooser({ lesson, buried }: Overview): void {
  const form = find("#choose-suture", HTMLFormElement);
  const values: Record<string, string | boolean> = {
    ...lesson.suture,
    material: (buried ? undefined : lesson.suture.surface_material) ?? lesson.suture.material,
    site: lesson.site,
    layer: buried ? "buried" : "surface",
  };
  for (const field of form.querySelectorAll("select")) field.value = String(values[field.name]);
  form.oninput = () => {
    const { layer, ...chosen } = Object.fromEntries(new FormData(form));
    showSuitability(html("#chosen-suture"), { ...chosen, buried: layer === "buried" });
  };
  form.dispatchEvent(new Event("input"));
}

export function showBriefing(overview: Overview): void {
  const { lesson, topic, models } = overview;
  const [{ use, avoid, path }, words] = [say.teaching.briefings[topic], say.briefing];
  setText(html("#briefing-title"), titled(lesson.title));
  html("#purpose").replaceChildren(
    ...entries([
      [words.use, use],
      [words.avoid, avoid],
      [words.path, path],
    ]),
  );
  const figures = (lesson.knot_board ? [] : models).flatMap(([technique, slice]) => {
    const caption = say.debrief.model(technique, lesson.site !== "abdomen");
    return slice ? [create("figure", create("figcaption", caption), labelledSection(slice, say.parts, caption))] : [];
  });
  html("#path").replaceChildren(...figures);
  const faults = USUAL_FAULTS[topic].map((fault) => say.faults[fault]);
  html("#usual-faults").replaceChildren(...entries(faults.map(([name, , advice]) => [name, advice])));
  html("#usual").hidden = faults.length === 0;
  html("#glossary").replaceChildren(...entries(say.teaching.terms.map(([name, , meaning]) => [name, meaning])));
  html("#briefing").style.setProperty("--thread", `rgb(${overview.thread_colour.join()})`);
  fillChooser(overview);
  find("#briefing", HTMLDialogElement).showModal();
}
