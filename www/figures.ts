// A debrief's pictures: sections, the wound from above, and the plot of force. They are drawn in millimetres.

import { createSvg } from "./dom";
import type { Debrief, Finding, Geometry, Outlook, Part, Slice, Try, WoundVerdict } from "./types";
import type { Place, Point } from "./units";
import { clock, mm } from "./units";

/** Left, top, width and height, with z upwards. Every section has the same, so that they compare. */
const SECTION_VIEW = "-7.5 -3.8 15 9.6";
const PLOT = { width: 420, height: 150, left: 34, bottom: 20, top: 8, right: 14 };

/** Across the wound, as the student saw it. */
export const handed = (x: number): number => (document.documentElement.dataset.hand === "left" ? -x : x);

const line = (points: Point[]): string => (points.length > 0 ? `M${points.join("L")}` : "");

function path(name: string, lines: Point[][], attributes: Record<string, number> = {}): SVGElement {
  return createSvg("path", { class: name, d: lines.map(line).join(""), ...attributes });
}

/** A ring round the place, and its number at the end of a leader, clear of the stitch. */
function marker([x, y]: Point, index: number, size: number): SVGElement {
  const [dx, dy] = [(index % 2 === 0 ? 1 : -1) * size * (3.2 + index), -size * 3.4];
  const share = size / Math.hypot(dx, dy);
  return createSvg(
    "g",
    { class: "marker", transform: `translate(${String(x)} ${String(y)})` },
    path("leader", [
      [
        [dx * share, dy * share],
        [dx, dy],
      ],
    ]),
    createSvg("circle", { r: size }),
    createSvg("circle", { class: "badge", cx: dx, cy: dy, r: size }),
    createSvg("text", { x: dx, y: dy, "font-size": 1.4 * size }, String(index + 1)),
  );
}

const picture = (viewBox: string, label: string, ...parts: SVGElement[]): SVGElement =>
  createSvg("svg", { viewBox, role: "img", "aria-label": label }, ...parts);

export function sectionFigure(slice: Slice, threadMm: number, findings: Finding[], label: string): SVGElement {
  const upright = (lines: Point[][]): Point[][] => lines.map((points) => points.map(([x, z]) => [handed(x), -z]));
  return picture(
    SECTION_VIEW,
    label,
    path("space", upright([[[-20, -20], ...[...slice.skin[0]].reverse(), ...slice.skin[1], [20, -20]]])),
    path("fat", upright(slice.fat)),
    path("dermis", upright(slice.dermis)),
    path("skin", upright(slice.skin)),
    path("thread casing", upright(slice.threads), { "stroke-width": threadMm + 0.06 }),
    path("thread", upright(slice.threads), { "stroke-width": threadMm }),
    path("scale", [
      [
        [-7, -3.1],
        [-6, -3.1],
      ],
    ]),
    createSvg("text", { x: -5.8, y: -2.95, "font-size": 0.5 }, "1 mm"),
    ...findings.map(({ place: [x, , z] }, index) => marker([handed(x), -z], index, 0.5)),
  );
}

/** One of the good stitches, which are all on the abdomen, with the skin's parts named. */
export function labelledSection(slice: Slice, names: Record<Part, string>, label: string): SVGElement {
  const skin = slice.skin[1].reduce((best, point) => (Math.abs(point[0] - 6) < Math.abs(best[0] - 6) ? point : best));
  const places: Record<Part, Point> = {
    epidermis: [6, -skin[1] - 0.4],
    dermis: [6, 1.3 - skin[1]],
    fat: [6, 4.6],
    "dead-space": [0, 5.2],
  };
  const section = sectionFigure(slice, 0.19, [], label);
  for (const [part, [x, y]] of Object.entries(places)) {
    section.append(
      createSvg("text", { x: handed(x), y, "font-size": 0.55, "text-anchor": "middle" }, names[part as Part]),
    );
  }
  return section;
}

/** The wound lies across the page, with the student's end on the left. */
const flat = ([x, y]: Place): Point => [y, handed(x)];

/** Half the width of a picture that takes in the wound. */
const halfSpan = ({ edges }: Geometry): number =>
  edges.flat().reduce((most, [, y]) => Math.max(most, Math.abs(y)), 15) + 2;

/** The skin to `depth` either side of the wound, what is open of it, and the thread as if seen through it. */
function plan(geometry: Geometry, depth: number): SVGElement[] {
  const [left = [], right = []] = geometry.edges.map((edge) => edge.map(flat));
  const [half, threads] = [halfSpan(geometry), geometry.threads.map((thread) => thread.map(flat))];
  return [
    createSvg("rect", { class: "dermis", x: -2 * half, y: -depth, width: 4 * half, height: 2 * depth }),
    path("thread buried", threads, { "stroke-width": geometry.thread_mm }),
    path("opening", [[...left, ...right.reverse()]]),
  ];
}

export function planFigure(geometry: Geometry, atMm: number, findings: Finding[], label: string): SVGElement {
  const half = halfSpan(geometry);
  return picture(
    [-half, -half * 0.357, 2 * half, half * 0.714].join(" "),
    label,
    ...plan(geometry, half),
    path("plane", [
      [
        [atMm, -half],
        [atMm, half],
      ],
    ]),
    ...findings.map(({ place }, index) => marker(flat(place), index, half / 20)),
  );
}

/** The whole wound from above, and under it the gap along it against its limit. What is not graded is veiled. */
export function woundFigure(geometry: Geometry, wound: WoundVerdict, label: string): SVGElement {
  const [half, limit] = [halfSpan(geometry), wound.measures[0]?.most ?? 1];
  const widest = wound.gaps.reduce((most, [, gap]) => Math.max(most, gap), 1.5 * limit);
  const depth = Math.max(0.27 * half, widest / 2 + 1);
  const [left, base, size] = [-1.16 * half, depth + 0.33 * half, half / 21];
  const at = ([y, gap]: Point): Point => [y, base - (gap / widest) * 0.27 * half];
  const level = (gap: number): Point[] => [at([2 - half, gap]), at([half, gap])];
  const bounds = [2 * left, ...wound.graded.flat(), half];
  const veils = bounds.flatMap((x, index) => {
    const width = (bounds[index + 1] ?? x) - x;
    const isLeft = !wound.whole && index % 2 === 0 && width > 0;
    return isLeft ? [createSvg("rect", { class: "veil", x, y: -depth, width, height: base + depth })] : [];
  });
  const tick = (gap: number): SVGElement =>
    createSvg(
      "text",
      { x: 1.6 - half, y: at([0, gap])[1] + size / 3, "text-anchor": "end", "font-size": size },
      mm(gap, 1),
    );
  return picture(
    [left, -depth, half - left, base + depth + size].join(" "),
    label,
    ...plan(geometry, depth),
    path("grid", [level(0)]),
    path("gaps", [wound.gaps.map(at)]),
    ...veils,
    path("plane", [level(limit)]),
    ...[...(widest < 6 * limit ? [0] : []), limit, ...(widest > 1.5 * limit ? [widest] : [])].map(tick),
    ...wound.findings.map(({ place }, index) => marker(flat(place), index, half / 26)),
  );
}

type Tick = [value: number, text: string];

/** Axes from zero to the last of their ticks. `draw` is given where a pair of values lies. */
function plot(
  xs: Tick[],
  ys: Tick[],
  label: string,
  draw: (at: (x: number, y: number) => Point) => SVGElement[],
): SVGElement {
  const [widest, highest] = [xs.at(-1)?.[0] ?? 1, ys.at(-1)?.[0] ?? 1];
  const at = (x: number, y: number): Point => [
    PLOT.left + (x / widest) * (PLOT.width - PLOT.left - PLOT.right),
    PLOT.height - PLOT.bottom - (y / highest) * (PLOT.height - PLOT.bottom - PLOT.top),
  ];
  return picture(
    `0 0 ${String(PLOT.width)} ${String(PLOT.height)}`,
    label,
    path(
      "grid",
      ys.map(([y]) => [at(0, y), at(widest, y)]),
    ),
    ...draw(at),
    ...ys.map(([y, text]) => plotText([PLOT.left - 5, at(0, y)[1] + 4], "end", text)),
    ...xs.map(([x, text]) => plotText([at(x, 0)[0], PLOT.height - 5], "middle", text)),
  );
}

const plotText = ([x, y]: Point, anchor: string, words: string): SVGElement =>
  createSvg("text", { x, y, "text-anchor": anchor, "font-size": 11 }, words);

function forceTicks(forces: number[]): Tick[] {
  const most = 2 * Math.ceil(forces.reduce((a, b) => Math.max(a, b), 1) / 2);
  return [0, most / 2, most].map((force) => [force, `${String(force)} N`]);
}

export function forcePlot({ every_s, newtons }: Debrief["forces"], label: string): SVGElement {
  const seconds = Math.max(newtons.length * every_s, 1);
  const times = [0, seconds / 2, seconds].map((time): Tick => [time, clock(time)]);
  return plot(times, forceTicks(newtons), label, (at) => [
    path("force", [newtons.map((force, index) => at(index * every_s, force))]),
  ]);
}

export function strengthPlot({ strength_n, load_n }: Outlook, [weeks, load]: string[], label: string): SVGElement {
  const ticks = [0, 1, 2, 3, 4, 5, 6].map((week): Tick => [week, week === 5 ? `5 ${weeks ?? ""}` : String(week)]);
  return plot(ticks, forceTicks([load_n, ...strength_n.map(([, force]) => force)]), label, (at) => [
    path("force", [strength_n.map((point) => at(...point))]),
    path("plane", [[at(0, load_n), at(6, load_n)]]),
    plotText([at(0.1, 0)[0], at(0, load_n)[1] - 4], "start", load ?? ""),
  ]);
}

/** Each score is a bar, against the pass mark. */
export function triesPlot(tries: Try[], passMark: number, label: string): SVGElement {
  const slots = Math.max(tries.length, 6) + 1;
  const ticks = [...tries.map(({ number }, index): Tick => [index + 1, String(number)]), [slots, ""] satisfies Tick];
  const scores = [0, 50, 100].map((score): Tick => [score, String(score)]);
  return plot(ticks, scores, label, (at) => [
    ...tries.map(({ mark: { score, passed } }, index) => {
      const [[x, y], [right, base]] = [at(index + 0.7, score), at(index + 1.3, 0)];
      return createSvg("rect", { class: passed ? "passed" : "failed", x, y, width: right - x, height: base - y });
    }),
    path("plane", [[at(0, passMark), at(slots, passMark)]]),
  ]);
}
