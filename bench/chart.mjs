// Draws each phase of the usual lesson as a bar of its stages, in J.
import { STAGE_NAMES } from "./stages.mjs";

/** Okabe and Ito's, which stay apart for colour-blind readers. */
const COLOURS = ["#e69f00", "#d55e00", "#56b4e9", "#0072b2", "#999999"];
const [LEFT, TOP, ROW, LONGEST, WIDTH] = [70, 44, 26, 640, 760];
const MARKS = { 0: "0", 0.5: "Target", 1: "Jolt, tissue alone" };

const text = (x, y, words, anchor = "start") => `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const box = (x, y, width, height, stage) =>
  `<rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="${height}" fill="${COLOURS[stage]}" stroke="#fff"/>`;

export function chart({ phases, stages }) {
  const pxPerJ = LONGEST / Math.max(1, ...Object.values(phases).map(({ mean_ms, j_ms }) => mean_ms / j_ms));
  const bottom = TOP + ROW * Object.keys(phases).length;
  const key = STAGE_NAMES.map((name, i) => box(LEFT + 132 * i, 12, 12, 12, i) + text(LEFT + 132 * i + 16, 23, name));
  const bars = Object.entries(phases).flatMap(([name, { mean_ms, j_ms }], row) => {
    const [y, widths] = [
      TOP + ROW * row,
      Object.values(stages[name]).map((share) => (share * pxPerJ * mean_ms) / j_ms),
    ];
    const start = (stage) => widths.slice(0, stage).reduce((sum, width) => sum + width, LEFT);
    return [
      text(LEFT - 8, y + 14, name, "end"),
      ...widths.map((width, stage) => box(start(stage), y, width, 19, stage)),
    ];
  });
  const marks = Object.entries(MARKS).map(([j, name]) => {
    const x = LEFT + pxPerJ * j;
    return `<path d="M${x} ${TOP - 6}V${bottom}" stroke="#333" stroke-dasharray="3"/>${text(x, bottom + 16, name, "middle")}`;
  });
  const open = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="sans-serif" font-size="12">`;
  return [open, '<rect width="100%" height="100%" fill="#fff"/>', ...key, ...bars, ...marks, "</svg>\n"].join("\n");
}
