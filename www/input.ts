// Hands the page's events to the simulator.

import type { Simulator } from "deepstitch-wasm";
import { find, html } from "./dom";
import type { Pane, Point } from "./status";

const ZOOM_PER_WHEEL_PX = 0.0015;
const PX_PER_WHEEL_LINE = 30;

function listenToPointers(simulator: Simulator, pane: Pane): void {
  const element = html(`#${pane}`);
  const at = (event: PointerEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left - element.clientLeft, event.clientY - top - element.clientTop];
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target instanceof Element && event.target.closest("button, fieldset, #transport"))) return;
    // With capture, a drag that leaves the pane or the frame still ends here.
    element.setPointerCapture(event.pointerId);
    simulator.pointer({ type: "down", id: event.pointerId, pane, at: at(event) });
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId))
      simulator.pointer({ type: "move", id: event.pointerId, at: at(event) });
  });
  element.addEventListener("pointerup", (event) => {
    simulator.pointer({ type: "up", id: event.pointerId });
  });
  element.addEventListener("lostpointercapture", (event) => {
    simulator.pointer({ type: "cancel", id: event.pointerId });
  });
}

function listenToInspect(simulator: Simulator): void {
  const [button, layers] = [html("#inspect"), html("#layers")];
  const send = (): void => {
    const boxes = [...layers.querySelectorAll("input")].map(({ name, checked }) => [name, checked]);
    simulator.inspect(layers.hidden ? null : Object.fromEntries(boxes));
  };
  layers.addEventListener("change", send);
  button.addEventListener("click", () => {
    layers.hidden = !layers.hidden;
    button.ariaPressed = String(!layers.hidden);
    send();
  });
}

export function listen(simulator: Simulator): void {
  listenToPointers(simulator, "field");
  listenToPointers(simulator, "section");
  listenToInspect(simulator);
  const packet = find("#packet", HTMLFormElement);
  packet.addEventListener("submit", (event) => {
    event.preventDefault();
    simulator.open_packet(Object.fromEntries(new FormData(packet)));
  });
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PX_PER_WHEEL_LINE);
    simulator.zoom(Math.exp(-px * ZOOM_PER_WHEEL_PX));
  };
  html("#field").addEventListener("wheel", onWheel, { passive: false });
  for (const button of document.querySelectorAll<HTMLElement>("button[data-control]")) {
    button.addEventListener("click", () => {
      simulator.control(button.dataset.control, 0);
    });
  }
  const scrubber = find("#scrubber", HTMLInputElement);
  scrubber.addEventListener("input", () => {
    simulator.control("scrub", scrubber.valueAsNumber);
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input:not([type=range]), dialog *");
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !typing) simulator.control("undo", 0);
  });
}
