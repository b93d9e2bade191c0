// The debrief's dialog: the score, and each stitch beside a good one with its measures and faults.

import { create, find, html, setText } from "./dom";
import { forcePlot, planFigure, sectionFigure } from "./figures";
import type { Debrief, Measure, Verdict } from "./records";
import { clock, fixed, mm, newtons } from "./units";
import { say, titled } from "./words";

const figure = (caption: string, draw: (label: string) => SVGElement): HTMLElement =>
  create("figure", create("figcaption", caption), draw(caption));

const unitOf = ({ quantity }: Measure): typeof mm => (quantity === "tension" ? newtons : mm);

function range(measure: Measure): string {
  const [{ least, most }, unit] = [measure, unitOf(measure)];
  if (most === null) return least === null ? say.debrief.unlimited : say.debrief.atLeast(unit(least, 1));
  return least === null ? say.debrief.atMost(unit(most, 1)) : say.debrief.between(fixed(least, 1), unit(most, 1));
}

function outcome({ passed, pass_mark, result }: Debrief): string {
  const { debrief, shortfalls } = say;
  const reasons = result.shortfalls.map((shortfall) => shortfalls[shortfall]).join(" ");
  return passed
    ? debrief.passed
    : debrief.failed(result.gates_passed ? debrief.passMark(pass_mark) : reasons || debrief.gate);
}

function summary({ mode, effort, result: { marks, handling } }: Debrief): string[][] {
  return [
    say.debrief.marks(...marks),
    say.debrief.handling(handling.extra_punctures, handling.extra_grasps, handling.sideways_n),
    say.debrief.effort(say.page[mode], clock(effort.seconds), effort.undos, effort.steps_shown),
  ];
}

function measureRow(measure: Measure): HTMLElement {
  const within = measure.value >= (measure.least ?? -Infinity) && measure.value <= (measure.most ?? Infinity);
  const name = Object.assign(create("th", say.quantities[measure.quantity]), { scope: "row" });
  const row = create(
    "tr",
    name,
    ...[unitOf(measure)(measure.value), range(measure), within ? say.debrief.within : say.debrief.outside].map((text) =>
      create("td", text),
    ),
  );
  row.dataset.within = String(within);
  return row;
}

function faultList(verdict: Verdict): HTMLElement {
  const items = verdict.findings.map((finding) => {
    const [name, found, advice] = say.faults[finding.fault];
    const item = create(
      "li",
      create("b", say.debrief.fault(name)),
      `${found(finding, verdict.recognised === "subcuticular")} `,
      create("em", advice),
    );
    item.dataset.fault = finding.fault;
    return item;
  });
  return Object.assign(items.length > 0 ? create("ol", ...items) : create("p", say.debrief.noFaults), {
    className: "faults",
  });
}

function stitchReport(debrief: Debrief, verdict: Verdict, index: number): HTMLElement {
  const { geometry, models, site, result } = debrief;
  const [slice, [technique, model] = [verdict.recognised, null]] = [geometry.sections[index], models[index]];
  const figures = [
    slice && figure(say.debrief.yours, (label) => sectionFigure(slice, geometry.thread_mm, verdict.findings, label)),
    model &&
      figure(say.debrief.model(technique, site !== "abdomen"), (label) =>
        sectionFigure(model, geometry.thread_mm, [], label),
      ),
    create("table", create("tbody", ...verdict.measures.map(measureRow))),
    figure(say.debrief.above, (label) => planFigure(geometry, verdict.at_mm, verdict.findings, label)),
  ];
  const heading = create(
    "summary",
    [
      say.debrief.stitch(verdict.recognised, result.stitches.length > 1 ? index + 1 : null),
      say.debrief.at(verdict.at_mm, verdict.recognised === "subcuticular"),
      say.debrief.knot(verdict.knot),
    ].join(" · "),
  );
  const grid = Object.assign(create("div", ...figures.filter((part) => !!part)), { className: "figures" });
  // Of several stitches, those with faults are shown first.
  const open =
    verdict.findings.length > 0 || (index === 0 && result.stitches.every(({ findings }) => findings.length === 0));
  return Object.assign(create("details", heading, faultList(verdict), grid), { open });
}

export function showDebrief(debrief: Debrief): void {
  const dialog = find("#debrief", HTMLDialogElement);
  setText(html("#debrief-title"), titled(debrief.title));
  setText(html("#score"), String(debrief.result.score));
  setText(html("#outcome"), outcome(debrief));
  dialog.dataset.passed = String(debrief.passed);
  html("#stitches").replaceChildren(
    ...debrief.result.stitches.map((verdict, index) => stitchReport(debrief, verdict, index)),
  );
  html("#marks").replaceChildren(
    ...summary(debrief).flatMap(([name = "", value = ""]) => [create("dt", name), create("dd", value)]),
  );
  html("#forces").replaceChildren(figure(say.debrief.forces, (label) => forcePlot(debrief.forces, label)));
  if (!dialog.open) dialog.showModal();
}
