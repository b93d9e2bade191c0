// The state of the stitch in words: as a list beside the section, and spoken as it changes.

import { create, fillWith, html, setText, whenChanged } from "./dom";
import { handed } from "./figures";
import type { Knot, Status, Stitch } from "./types";
import { mm } from "./units";
import { say } from "./words";

type Row = [name: string, value: string];

function knotRow({ kind, notation, throws }: Knot): Row {
  return [say.readings.knot, say.readings.throws(say.readings.kinds[kind], notation, throws)];
}

function stitchRows({ knot, endSides: [longEnd, tail], straddles, knotDepthMm }: Stitch): Row[] {
  const words = say.readings;
  const rows: Row[] = [[words.ends, straddles ? words.straddling(longEnd, tail) : words.together(tail)]];
  if (knot) rows.unshift(knotRow(knot));
  if (knotDepthMm !== null) rows.push([words.knotDepth, mm(knotDepthMm, 1)]);
  return rows;
}

function rowsOf({
  stage,
  crossings,
  endsMm,
  gapMm,
  widestGapMm,
  stitch,
  stitches,
  namedKnot,
  runBites,
  sectioned,
  folds,
  sketchMm,
}: Status): Row[] {
  const words = say.readings;
  const rows: Row[] = [];
  if (sketchMm) {
    const raised = folds.map(([deg, height]): Row => [words.fold(handed(deg)), mm(height, 1)]);
    return [[words.ellipse, words.shape(...sketchMm)], ...raised];
  }
  if (!sectioned) return rows;
  if (namedKnot) return [knotRow(namedKnot.knot)];
  const run = runBites !== null;
  if (run) rows.push([words.bites, String(runBites)]);
  if (gapMm !== null) rows.push([words.gap, mm(Math.max(gapMm, 0), 1)]);
  else if (endsMm && !run && stage !== "drive")
    rows.push([words.drawn, mm(endsMm[0], 0)], [words.tail, mm(endsMm[1], 0)]);
  if (stitch && !run && !["deliver", "draw"].includes(stage)) rows.push(...stitchRows(stitch));
  if (widestGapMm !== null)
    rows.push([words.stitches, String(stitches)], [words.widestGap, mm(Math.max(widestGapMm, 0), 1)]);
  for (const crossing of crossings) {
    const [made, predicted] = crossing.entering ? [words.entered, words.willEnter] : [words.left, words.willLeave];
    rows.push([crossing.predicted ? predicted : made, words.place(crossing)]);
  }
  return rows;
}

export function readings(): (status: Status) => void {
  const list = whenChanged((rows: Row[]) => {
    fillWith(html("#readings"), rows.flat(), (index) => create(index % 2 === 0 ? "dt" : "dd"), setText);
  });
  const announcer = html("#announcer");
  let spoken: string[] = [];
  return (status) => {
    const rows = rowsOf(status);
    list(rows);
    // Only once things have come to rest, and only what is new, or a screen reader would never finish.
    if (!status.settled) return;
    const sentences = rows.map((row) => say.readings.spoken(...row));
    const news = sentences.filter((sentence) => !spoken.includes(sentence));
    if (news.length > 0) setText(announcer, news.join(""));
    spoken = sentences;
  };
}
