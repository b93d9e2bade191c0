// Shows the simulator's status: guidance, gauge, section and readings.

import { create, createSvg, find, html, setText, whenChanged } from "./dom";
import { marksIn } from "./marks";
import type { Status } from "./status";
import { NOTICES, STEPS, demonstrateLabel, gaugeName, instruction, newtons, readings } from "./words";

/** The gauge goes as the square root of force, so that a puncture and a hard pull both show. */
const GAUGE_FULL_N = 12;
const gaugeShare = (force: number): string => `${String(100 * Math.min(Math.sqrt(force / GAUGE_FULL_N), 1))}%`;

function guidance(): (status: Status) => void {
  const steps = Object.entries(STEPS).map(([stage, name], index) => ({
    stage,
    item: create("li", `${String(index + 1)} ${name}`),
  }));
  html("#steps").append(...steps.map(({ item }) => item));
  const [line, notice, demonstrate] = [html("#instruction"), html("#notice"), html("#demonstrate")];
  const tools = document.querySelectorAll<HTMLElement>("#tools button");
  return (status) => {
    for (const { stage, item } of steps) item.ariaCurrent = stage === status.stage ? "step" : null;
    setText(line, instruction(status));
    setText(notice, status.notice ? NOTICES[status.notice] : "");
    setText(demonstrate, demonstrateLabel(status.demonstrating));
    for (const tool of tools) tool.ariaPressed = String(tool.dataset.mode === status.mode);
    Object.assign(html("main").dataset, { stage: status.stage, settled: status.settled, stitches: status.stitches });
  };
}

function gauge(): (status: Status) => void {
  const [name, force, fill, limit] = [html("#gauge-name"), html("#force"), html("#gauge-fill"), html("#gauge-limit")];
  return (status) => {
    setText(name, gaugeName(status));
    setText(force, newtons(status.forceN));
    fill.style.width = gaugeShare(status.forceN);
    limit.hidden = status.givesWayN === null;
    limit.style.left = gaugeShare(status.givesWayN ?? 0);
  };
}

function section(): (status: Status) => void {
  const [pane, drawing] = [html("#section"), find("#drawing", SVGElement)];
  return ({ section: { paths, pxPerMm, unitsPerPx, threadMm, threadColour } }) => {
    pane.style.setProperty("--thread", `rgb(${threadColour.join()})`);
    pane.style.setProperty("--thread-mm", String(threadMm));
    pane.style.setProperty("--mm", `${pxPerMm.toFixed(1)}px`);
    drawing.setAttribute("transform", `scale(${String(1 / unitsPerPx)})`);
    Object.entries(paths).forEach(([name, data], index) => {
      const path = drawing.children.item(index) ?? drawing.appendChild(createSvg("path", { class: name }));
      if (path.getAttribute("d") !== data) path.setAttribute("d", data);
    });
  };
}

function numbers(): (status: Status) => void {
  const showReadings = whenChanged((rows: [string, string][]) => {
    html("#readings").replaceChildren(...rows.flatMap(([name, value]) => [create("dt", name), create("dd", value)]));
  });
  return (status) => {
    showReadings(readings(status));
    for (const [layer, count] of Object.entries(status.census ?? {})) {
      setText(html(`#layers [name=${layer}] ~ b`), count.toLocaleString("en"));
    }
  };
}

export function display(): (status: Status) => void {
  const parts = [guidance(), gauge(), section(), numbers(), marksIn("field"), marksIn("section")];
  return (status) => {
    for (const show of parts) show(status);
  };
}
