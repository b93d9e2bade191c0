// The debrief's dialog: the score, and each stitch beside a good one with its measures and faults.

import { create, find, html, setText } from "./dom";
import { DEBRIEF, QUANTITIES, faultWords, inRange, measured, outcome, range, summary } from "./feedback";
import { forcePlot, planFigure, sectionFigure } from "./figures";
import type { Debrief, Measure, Verdict } from "./records";

const figure = (caption: string, draw: (label: string) => SVGElement): HTMLElement =>
  create("figure", create("figcaption", caption), draw(caption));

function measureRow(measure: Measure): HTMLElement {
  const within = measure.value >= (measure.least ?? -Infinity) && measure.value <= (measure.most ?? Infinity);
  const name = Object.assign(create("th", QUANTITIES[measure.quantity]), { scope: "row" });
  const row = create("tr", name, ...[measured(measure), range(measure), inRange(within)].map((text) => create("td", text)));
  row.dataset.within = String(within);
  return row;
}

function faultList(verdict: Verdict): HTMLElement {
  const items = verdict.findings.map((finding) => {
    const [name, found, advice] = faultWords(finding, verdict);
    const item = create("li", create("b", `${name}. `), `${found} `, create("em", advice));
    item.dataset.fault = finding.fault;
    return item;
  });
  return Object.assign(items.length > 0 ? create("ol", ...items) : create("p", DEBRIEF.noFaults), { className: "faults" });
}

function stitchReport(debrief: Debrief, verdict: Verdict, index: number): HTMLElement {
  const { geometry, models, site, result } = debrief;
  const [slice, [technique, model] = [verdict.recognised, null]] = [geometry.sections[index], models[index]];
  const figures = [
    slice && figure(DEBRIEF.yours, (label) => sectionFigure(slice, geometry.thread_mm, verdict.findings, label)),
    model && figure(DEBRIEF.model(technique, site === "abdomen"), (label) => sectionFigure(model, geometry.thread_mm, [], label)),
    create("table", create("tbody", ...verdict.measures.map(measureRow))),
    figure(DEBRIEF.above, (label) => planFigure(geometry, verdict.at_mm, verdict.findings, label)),
  ];
  const heading = create("summary", DEBRIEF.stitch(verdict, result.stitches.length > 1 ? index + 1 : null));
  const grid = Object.assign(create("div", ...figures.filter((part) => !!part)), { className: "figures" });
  // Of several stitches, those with faults are shown first.
  const open = verdict.findings.length > 0 || (index === 0 && result.stitches.every(({ findings }) => findings.length === 0));
  return Object.assign(create("details", heading, faultList(verdict), grid), { open });
}

export function showDebrief(debrief: Debrief): void {
  const dialog = find("#debrief", HTMLDialogElement);
  setText(html("#debrief-title"), debrief.title);
  setText(html("#score"), String(debrief.result.score));
  setText(html("#outcome"), outcome(debrief));
  dialog.dataset.passed = String(debrief.passed);
  html("#stitches").replaceChildren(...debrief.result.stitches.map((verdict, index) => stitchReport(debrief, verdict, index)));
  html("#marks").replaceChildren(...summary(debrief).flatMap(([name, value]) => [create("dt", name), create("dd", value)]));
  html("#forces").replaceChildren(figure(DEBRIEF.forces, (label) => forcePlot(debrief.forces, label)));
  if (!dialog.open) dialog.showModal();
}
