// The handles, target rings and names that are drawn over the two panes. Presses on them are the simulator's to interpret.

import { createSvg, fillWith, find, html, setText, whenChanged } from "./dom";
import { type Label, placeLabels } from "./labels";
import type { Grip, Handle, Pane, Ring, Status } from "./types";
import type { Point } from "./units";
import { say } from "./words";

const HANDLE_RADIUS = 22;
const RING_RADIUS = 8;

/** The path from the handle's rim onwards, with an arrowhead. */
function arrow({ at, path }: Handle): string {
  const beyond = path.filter(([x, y]) => Math.hypot(x - at[0], y - at[1]) > HANDLE_RADIUS + 4);
  const [first] = beyond;
  if (!first) return "";
  const share = HANDLE_RADIUS / Math.hypot(first[0] - at[0], first[1] - at[1]);
  const rim: Point = [at[0] + (first[0] - at[0]) * share, at[1] + (first[1] - at[1]) * share];
  const [x, y] = beyond.at(-1) ?? first;
  const [fromX, fromY] = beyond.at(-2) ?? rim;
  const barb = (turn: number): string => {
    const angle = Math.atan2(fromY - y, fromX - x) + turn;
    return [x + 11 * Math.cos(angle), y + 11 * Math.sin(angle)].join();
  };
  return `M${[rim, ...beyond].join("L")}M${barb(0.5)}L${[x, y].join()}L${barb(-0.5)}`;
}

function gripName(grip: Grip, { nextThrow, kit }: Status): string {
  if (grip === "strand") return kit === "cut" ? say.marks.cut : say.marks.take;
  return grip === "wrap" ? say.marks.wrap(nextThrow) : say.grips[grip];
}

function drawHandle(handle: Handle): SVGElement {
  const [cx, cy] = handle.at;
  const rim = `M${[cx, cy - HANDLE_RADIUS].join()}a${[HANDLE_RADIUS, HANDLE_RADIUS].join()} 0 1 0 .01 0`;
  return createSvg(
    "g",
    { class: "handle", "data-grip": handle.grip },
    createSvg("path", { class: "casing", d: arrow(handle) + rim }),
    createSvg("path", { class: "way", d: arrow(handle) }),
    createSvg("circle", { cx, cy, r: HANDLE_RADIUS }),
  );
}

const drawRing = ({ at: [cx, cy], entry, hit }: Ring): SVGElement =>
  createSvg("circle", {
    class: hit ? "ring hit" : "ring",
    "data-ring": entry ? "entry" : "exit",
    cx,
    cy,
    r: RING_RADIUS,
  });

type Name = Label & { kind: string };

const isOutOfLine = ({ prompt }: Status): boolean =>
  prompt.say === "instruction" && prompt.of.step.do === "reaim" && prompt.of.step.miss === "line";

/** The most needed first. */
function namesOf(pane: Pane, handles: Handle[], rings: Ring[], status: Status): Name[] {
  const ofHandles = handles.map(({ grip, at, path }) => {
    const below = (path.at(-1)?.[1] ?? at[1]) < at[1];
    return { text: gripName(grip, status), at, room: HANDLE_RADIUS + 1, below, kind: "" };
  });
  const ofRings = rings.map(({ at, entry, hit }) => {
    const text = say.marks[entry ? "entry" : "exit"] + (hit ? " ✓" : "");
    return { text, at, room: RING_RADIUS + 2, below: true, kind: hit ? "of-ring hit" : "of-ring" };
  });
  // The section follows a needle that is out of line, and may leave the rings behind.
  if (pane === "field") return isOutOfLine(status) ? [...ofRings, ...ofHandles] : ofHandles;
  const ofParts = status.labels.map(({ part, at: [x, y] }) => {
    const at: Point = [x, part === "epidermis" ? y - 11 : y];
    return { text: say.parts[part], at, room: 0, below: false, kind: "part" };
  });
  return [...ofRings, ...ofHandles, ...ofParts];
}

export function marksIn(pane: Pane): (status: Status) => void {
  const [element, shapes] = [html(`#${pane}`), find(`#${pane} .marks g`, SVGElement)];
  const names = shapes.insertAdjacentElement("afterend", createSvg("g", {})) ?? shapes;
  const show = whenChanged(([handles, rings, named]: [Handle[], Ring[], Name[], ...unknown[]]) => {
    shapes.replaceChildren(...rings.map(drawRing), ...handles.map(drawHandle));
    const places = placeLabels(element, named);
    const placed = named.flatMap((name, index) => (places[index] ? [{ ...name, at: places[index] }] : []));
    const update = (label: SVGElement, { text, at: [x, y], kind }: Name): void => {
      for (const [name, value] of Object.entries({ x, y, class: kind })) label.setAttribute(name, String(value));
      setText(label, text);
    };
    fillWith(names, placed, () => createSvg("text", {}), update);
  });
  const here = (mark: { pane: Pane }): boolean => mark.pane === pane;
  return (status) => {
    const [handles, rings] = [status.handles.filter(here), status.rings.filter(here)];
    // A notice or a legend takes room from the names.
    show([handles, rings, namesOf(pane, handles, rings, status), status.notice, status.view]);
  };
}
