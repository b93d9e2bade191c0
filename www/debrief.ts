// The debrief's dialog: the score, the whole wound, and each stitch beside a good one with its measures and faults.

import { create, find, html, setText } from "./dom";
import { forcePlot, planFigure, sectionFigure, woundFigure } from "./figures";
import { showOutlook } from "./outlook";
import { showQuestions } from "./questions";
import {
  TECHNIQUES,
  type Topic,
  type Appraisal,
  type Debrief,
  type Finding,
  type Geometry,
  type KnotVerdict,
  type Measure,
  type Verdict,
  type WoundVerdict,
} from "./types";
import { clock, degrees, fixed, mm, newtons, squareMm } from "./units";
import { say, titled } from "./words";

const figure = (caption: string, draw: (label: string) => SVGElement): HTMLElement =>
  create("figure", create("figcaption", caption), draw(caption));

const UNITS: Partial<Record<Measure["quantity"], typeof mm>> = {
  tension: newtons,
  "open-area": squareMm,
  "entry-angle": degrees,
  "uneven-tension": newtons,
  "off-lines": degrees,
  "outward-pull": degrees,
  ratio: (value) => fixed(value, 1),
};
const unitOf = ({ quantity }: Measure): typeof mm => UNITS[quantity] ?? mm;

function range(measure: Measure): string {
  const [{ least, most }, unit] = [measure, unitOf(measure)];
  if (most === null) return least === null ? say.debrief.unlimited : say.debrief.atLeast(unit(least, 1));
  return least === null ? say.debrief.atMost(unit(most, 1)) : say.debrief.between(fixed(least, 1), unit(most, 1));
}

/** Whose work it is. Only the student's own can pass. */
function maker({ mode, effort }: Debrief): "demonstration" | "shown" | "student" {
  if (mode === "watch") return "demonstration";
  return effort.steps_shown > 0 ? "shown" : "student";
}

function outcome(whole: Debrief): string {
  const [{ passed, pass_mark, result, effort }, { debrief, shortfalls }] = [whole, say];
  if (maker(whole) === "demonstration") return debrief.demonstrated(result.stitches.length);
  if (maker(whole) === "shown") return debrief.practice(effort.steps_shown);
  const reasons = result.shortfalls.map((shortfall) => shortfalls[shortfall]).join(" ");
  return passed
    ? debrief.passed
    : debrief.failed(result.gates_passed ? debrief.passMark(pass_mark) : reasons || debrief.gate);
}

/** An attempt of version 1 holds its marks from before a failing fault took its share, which is then shown beside them. */
function marksRow({ marks, score, gates_passed, removal }: Debrief["result"]): string[] {
  const [closure, knot, care] = marks;
  const [name = "", parts = ""] = removal
    ? say.debrief.removalMarks(closure + knot, care)
    : say.debrief.marks(...marks);
  const rest = score - marks.reduce((sum, mark) => sum + Math.round(mark), 0);
  const failing = gates_passed ? [] : [say.debrief.failedShare];
  return [name, [parts, ...(rest === 0 ? failing : [say.debrief.adjusted(rest, !gates_passed)])].join(" · ")];
}

function summary({ mode, effort, result, strained }: Debrief): string[][] {
  const { handling } = result;
  return [
    ...(strained ? [[say.controls.strain ?? "", say.strained(strained)]] : []),
    marksRow(result),
    say.debrief.handling(handling.extra_punctures, handling.extra_grasps, handling.sideways_n),
    say.debrief.effort(say.page[mode], clock(effort.seconds), effort.undos, effort.steps_shown),
  ];
}

function measureRow(measure: Measure): HTMLElement {
  const within = measure.value >= (measure.least ?? -Infinity) && measure.value <= (measure.most ?? Infinity);
  const name = Object.assign(create("th", say.quantities[measure.quantity]), { scope: "row" });
  // A value that only just misses must not read as its limit.
  const unit = unitOf(measure);
  const isClose = [measure.least, measure.most].some((limit) => limit !== null && unit(limit) === unit(measure.value));
  const value = isClose && !within ? unit(measure.value, 3) : unit(measure.value);
  const cells = [value, range(measure), within ? say.debrief.within : say.debrief.outside];
  const row = create("tr", name, ...cells.map((text) => create("td", text)));
  row.dataset.within = String(within);
  return row;
}

const measureTable = (measures: Measure[]): HTMLElement =>
  create("table", create("tbody", ...measures.map(measureRow)));

const figureGrid = (...parts: HTMLElement[]): HTMLElement =>
  Object.assign(create("div", ...parts), { className: "figures" });

function faultList(findings: Finding[], running: boolean, words = say.faults): HTMLElement {
  const items = findings.map((finding) => {
    const [name, found, advice] = words[finding.fault];
    const item = create(
      "li",
      create("b", say.debrief.fault(name)),
      `${found(finding, running)} `,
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
    slice &&
      figure(debrief.mode === "watch" ? say.debrief.demonstrations : say.debrief.yours, (label) =>
        sectionFigure(slice, geometry.thread_mm, verdict.findings, label),
      ),
    model &&
      figure(say.debrief.model(technique, site !== "abdomen"), (label) =>
        sectionFigure(model, geometry.thread_mm, [], label),
      ),
    measureTable(verdict.measures),
    figure(say.debrief.above, (label) => planFigure(geometry, verdict.at_mm, verdict.findings, label)),
  ];
  const heading = create(
    "summary",
    [
      say.debrief.stitch(verdict.recognised, result.stitches.length > 1 ? index + 1 : null),
      say.debrief.at(verdict.at_mm, TECHNIQUES[verdict.recognised].spansWound),
      say.debrief.knot(verdict.knot),
    ].join(" · "),
  );
  // Of several stitches, only those with faults are opened.
  const open = verdict.findings.length > 0 || result.stitches.length === 1;
  const faults = faultList(verdict.findings, TECHNIQUES[verdict.recognised].spansWound);
  return Object.assign(create("details", heading, faults, figureGrid(...figures.filter((part) => !!part))), { open });
}

function woundReport(wound: WoundVerdict, geometry: Geometry): HTMLElement {
  const above = figure(say.debrief.gapAlong, (label) => woundFigure(geometry, wound, label));
  const scope = create("p", wound.whole ? say.debrief.tipToTip : say.debrief.restIsLeft);
  const parts = [
    faultList(wound.findings, false),
    figureGrid(above, create("div", measureTable(wound.measures), scope)),
  ];
  return Object.assign(create("details", create("summary", say.debrief.wound), ...parts), {
    id: "whole-wound",
    open: true,
  });
}

function knotReport({ notation, findings, measures }: KnotVerdict): HTMLElement {
  const parts = [faultList(findings, false, { ...say.faults, loose: say.board.loose }), measureTable(measures)];
  return Object.assign(create("details", create("summary", say.board.report(notation)), ...parts), { open: true });
}

function appraisalReport(title: string, { findings, measures }: Appraisal): HTMLElement {
  const parts = [faultList(findings, false), measureTable(measures)];
  return Object.assign(create("details", create("summary", title), ...parts), { open: true });
}

/** The wound comes first where it is the task, and otherwise the stitches do. */
function reports(debrief: Debrief): HTMLElement[] {
  const { stitches, wound, knot, plan, removal } = debrief.result;
  if (removal) return [appraisalReport(say.debrief.removal, removal)];
  if (knot) return [knotReport(knot)];
  const each = stitches.map((verdict, index) => stitchReport(debrief, verdict, index));
  if (wound) each.splice(wound.whole ? 0 : each.length, 0, woundReport(wound, debrief.geometry));
  return plan ? [appraisalReport(say.debrief.plan, plan), ...each] : each;
}

/** It ends with questions on a `topic`, if it is given one. */
export function showDebrief(debrief: Debrief, topic?: Topic): void {
  const dialog = find("#debrief", HTMLDialogElement);
  setText(html("#debrief-title"), titled(debrief.title));
  setText(html("#score"), String(debrief.result.score));
  setText(html("#outcome"), outcome(debrief));
  Object.assign(dialog.dataset, { passed: debrief.passed && maker(debrief) === "student", maker: maker(debrief) });
  html("#stitches").replaceChildren(...reports(debrief));
  html("#marks").replaceChildren(
    ...summary(debrief).flatMap(([name = "", value = ""]) => [create("dt", name), create("dd", value)]),
  );
  html("#forces").hidden = !!debrief.result.removal;
  html("#forces").replaceChildren(figure(say.debrief.forces, (label) => forcePlot(debrief.forces, label)));
  showOutlook(debrief);
  showQuestions(html("#questions"), topic);
  const isFailed = !debrief.passed && maker(debrief) === "student";
  setText(html("#again"), isFailed ? say.page.tryAgain : say.page.restart);
  html("#again").classList.toggle("primary", isFailed);
  html("#debrief .next-lesson").classList.toggle("primary", !isFailed);
  dialog.style.setProperty("--thread", `rgb(${debrief.thread_colour.join()})`);
  if (!dialog.open) dialog.showModal();
}
