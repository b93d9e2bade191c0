// The buttons and sliders that the simulator offers at each stage.

import { create, find, html, setText } from "./dom";
import type { Offer } from "./status";
import { BUTTONS, SLIDERS } from "./words";

type Send = (control: string, value: number) => void;

function build({ control, slider }: Offer, send: Send): HTMLElement {
  if (slider === null) {
    const button = create("button", BUTTONS[control]);
    button.addEventListener("click", () => {
      send(control, 0);
    });
    return button;
  }
  const input = Object.assign(create("input"), {
    type: "range",
    min: slider.least,
    max: slider.most,
    step: slider.step,
  });
  input.addEventListener("input", () => {
    send(control, input.valueAsNumber);
  });
  return create("label", SLIDERS[control][0], Object.assign(create("span"), { ariaHidden: "true" }), input);
}

/** Keeps each control's element for as long as it is on offer, so that focus and drags survive. */
export function controls(send: Send): (offers: Offer[]) => void {
  const panel = html("#controls");
  const shown = new Map<string, HTMLElement>();
  let focusWasLost = false;
  return (offers) => {
    for (const [name, element] of shown) {
      if (offers.some(({ control }) => control === name)) continue;
      focusWasLost ||= element.matches(":focus-visible, :has(:focus-visible)");
      element.remove();
      shown.delete(name);
    }
    offers.forEach((offer, index) => {
      const element = shown.get(offer.control) ?? build(offer, send);
      if (!shown.has(offer.control)) panel.insertBefore(element, panel.children.item(index));
      shown.set(offer.control, element);
      element.dataset.control = offer.control;
      element.classList.toggle("primary", offer.primary);
      if (offer.slider !== null) {
        const [input, text] = [find("input", HTMLInputElement, element), SLIDERS[offer.control][1](offer.slider.value)];
        Object.assign(input, { valueAsNumber: offer.slider.value, ariaValueText: text });
        setText(find("span", HTMLElement, element), text);
      }
    });
    // Someone using the keyboard is carried on to the next step.
    const next = panel.querySelector<HTMLElement>("button.primary, .primary input");
    if (focusWasLost && next) {
      if (document.activeElement === document.body) next.focus();
      focusWasLost = false;
    }
  };
}
