// The sandbox's forms.

import type { Simulator } from "deepstitch-wasm";
import { find, onSubmit } from "./dom";
import { reporting } from "./reporting";
import { type Overview, TECHNIQUES, type Technique } from "./types";
import { say } from "./words";

export function fillForms({ lesson: { site, wound, suture, stitches } }: Overview): void {
  const shape = { kind: wound.kind, length: wound.length_mm, width: wound.width_mm, curve: wound.curve_deg };
  const skin = { site, lines: wound.tension_lines_deg, lesion: wound.lesion_mm };
  const values = { ...shape, ...skin, technique: stitches[0]?.technique };
  for (const field of document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("#panel [name]")) {
    const value = String({ ...suture, ...values }[field.name] ?? "");
    if (field.dataset.filled !== value) field.value = field.dataset.filled = value;
  }
}

export function listenToSandbox(simulator: Simulator): void {
  const [wound, technique] = [find("#wound", HTMLFormElement), find("[name=technique]", HTMLSelectElement)];
  for (const name of Object.keys(TECHNIQUES) as Technique[]) {
    technique.appendChild(new Option(say.page[name], name)).dataset.say = name;
  }
  onSubmit(wound, (fields) => {
    void reporting("#sandbox-error", () => {
      simulator.excise(fields);
    });
  });
  technique.addEventListener("change", () => {
    const chosen = technique.value;
    technique.value = technique.dataset.filled ?? chosen;
    void reporting("#sandbox-error", () => {
      simulator.practise(chosen);
    });
  });
}
