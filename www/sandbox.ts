// The sandbox's forms.

import type { Simulator } from "deepstitch-wasm";
import { find, onSubmit } from "./dom";
import type { Overview } from "./records";
import { reporting } from "./reporting";

export function fillForms({ lesson: { site, wound, suture, stitches } }: Overview): void {
  const values = { site, length: wound.length_mm, width: wound.width_mm, technique: stitches[0]?.technique };
  for (const field of document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("#panel [name]")) {
    const value = String({ ...suture, ...values }[field.name] ?? "");
    if (field.dataset.filled !== value) field.value = field.dataset.filled = value;
  }
}

export function listenToSandbox(simulator: Simulator): void {
  const [wound, technique] = [find("#wound", HTMLFormElement), find("[name=technique]", HTMLSelectElement)];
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
