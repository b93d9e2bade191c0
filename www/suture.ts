// Says why a suture suits a site, or does not.

import { create, find, html } from "./dom";
import type { Overview, Suitability } from "./types";
import { wasm } from "./wasm";
import { say } from "./words";

export function showSuitability(list: HTMLElement, chosen: object): void {
  const { grounds, sizes } = JSON.parse(wasm.suitability(chosen)) as Suitability;
  const [names, usual] = [[say.page.thread, say.page.size, say.page.needle], say.briefing.either([...new Set(sizes)])];
  const items = grounds.map(([ground, suits], index) => {
    const item = create(
      "li",
      create("b", say.briefing.suits(names[index] ?? "", suits)),
      say.teaching.grounds[ground](usual),
    );
    item.dataset.suits = String(suits);
    return item;
  });
  list.replaceChildren(...items);
}

/** The briefing's chooser has the same fields as the panel's forms, and the packet that is about to be opened is judged too. */
export function listenToSutures(overview: () => Overview): void {
  const packet = find("#packet", HTMLFormElement);
  const fields = [html("#wound label"), ...packet.querySelectorAll("label")];
  html("#choose-suture").append(...fields.map((field) => field.cloneNode(true)));
  packet.addEventListener("input", () => {
    const { lesson, buried } = overview();
    showSuitability(html("#packet-suits"), { ...Object.fromEntries(new FormData(packet)), site: lesson.site, buried });
  });
}
