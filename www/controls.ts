// The buttons and sliders that the simulator offers at each stage.

import { create, find, html, setText } from "./dom";
import type { Control, Offer, Slider, Status } from "./types";
import { fixed, mm, newtons } from "./units";
import { say } from "./words";

type Send = (control: string, value: number) => void;

interface Widget {
  element: HTMLElement;
  update: (offer: Offer) => void;
}

function valueText(control: Control, { value, on }: Slider): string {
  const degrees = `${fixed(value)}°`;
  const texts: Partial<Record<Control, string>> = {
    fold: `${fixed(value)}%`,
    entry: on ? say.readings.on(...on) : say.readings.notAimed,
    angle: degrees,
    swivel: degrees,
    lean: degrees,
    axis: degrees,
    turns: say.times(value),
    direction: say.compass[value / 90] ?? degrees,
    pull: newtons(value, 1),
    ears: mm(value),
  };
  return texts[control] ?? mm(value, 1);
}

function button(act: () => void, text = ""): HTMLButtonElement {
  const element = Object.assign(create("button", text), { type: "button" });
  element.addEventListener("click", act);
  return element;
}

/** A slider has a button at each end, for those who cannot drag. */
function slider(control: Control, send: Send): Widget {
  const input = Object.assign(create("input"), { type: "range", id: `slider-${control}` });
  const [name, value] = [
    Object.assign(create("label"), { htmlFor: input.id }),
    Object.assign(create("span"), { ariaHidden: "true" }),
  ];
  let nudge = 0;
  const move = (by: number): void => {
    input.valueAsNumber += by;
    send(control, input.valueAsNumber);
  };
  const less = button(() => {
    move(-nudge);
  }, "−");
  const more = button(() => {
    move(nudge);
  }, "+");
  input.addEventListener("input", () => {
    move(0);
  });
  return {
    element: Object.assign(create("div", name, value, input, less, more), { className: "slider" }),
    update: ({ slider }) => {
      if (!slider) return;
      const [title, text] = [say.controls[control] ?? "", valueText(control, slider)];
      Object.assign(input, {
        min: slider.least,
        max: slider.most,
        step: slider.step,
        valueAsNumber: slider.value,
        ariaValueText: text,
      });
      [less.ariaLabel, more.ariaLabel, nudge] = [say.less(title), say.more(title), slider.nudge];
      setText(name, title);
      setText(value, text);
    },
  };
}

function widget(offer: Offer, send: Send): Widget {
  if (offer.slider !== null) return slider(offer.control, send);
  const element = button(() => {
    send(offer.control, 0);
  });
  return {
    element,
    update: () => {
      setText(element, say.controls[offer.control] ?? "");
    },
  };
}

/** Keeps each control's element for as long as it is on offer, so that focus and drags survive. */
export function controls(send: Send): (status: Status) => void {
  const [front, behind, more] = [
    html("#next-controls"),
    html("#other-controls"),
    find("#more-controls", HTMLDetailsElement),
  ];
  const widgets = new Map<string, Widget>();
  let [focusWasLost, shown] = [false, ""];
  return ({ offers, aided }) => {
    const wanted = JSON.stringify([offers, aided, say.tag]);
    if (wanted === shown) return;
    shown = wanted;
    // With a next step to suggest, the rest is put away. One that is being pressed stays where it is.
    const suggesting = offers.some(({ primary }) => primary);
    const leads = ({ primary, control }: Offer): boolean =>
      primary ||
      !suggesting ||
      ["demonstrate", "cut-stitch", "pull-both"].includes(control) ||
      (control === "place" && offers.some((other) => other.control === "cut-stitch"));
    for (const [name, { element }] of widgets) {
      const offer = offers.find(({ control }) => control === name);
      const focused = element.matches(":focus-visible, :has(:focus-visible)");
      if (offer && (element.matches(":active") || element.parentElement === (leads(offer) ? front : behind))) continue;
      focusWasLost ||= focused;
      element.remove();
      widgets.delete(name);
    }
    for (const [panel, its] of [
      [front, offers.filter(leads)],
      [behind, offers.filter((offer) => !leads(offer))],
    ] as const) {
      its.forEach((offer, index) => {
        const each = widgets.get(offer.control) ?? widget(offer, send);
        if (!widgets.has(offer.control)) panel.insertBefore(each.element, panel.children.item(index));
        widgets.set(offer.control, each);
        each.element.dataset.control = offer.control;
        each.element.classList.toggle("primary", offer.primary);
        each.update(offer);
      });
    }
    more.hidden = behind.childElementCount === 0;
    // Someone using the keyboard is carried on to the next step.
    const next = front.querySelector<HTMLElement>(aided ? "button.primary, .primary input" : "button, input");
    if (focusWasLost && next) {
      if (document.activeElement === document.body) next.focus();
      focusWasLost = false;
    }
  };
}
