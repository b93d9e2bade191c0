// Reads what the canvas shows from a screenshot.
import { PNG } from "pngjs";
import { painted } from "./painting.mjs";

/** The surgeon's view, without what the page lays over it. */
export async function picture(page) {
  const style = "#field > :not(canvas) { visibility: hidden }";
  const { data, width } = PNG.sync.read(
    await painted(page, () => page.locator("canvas").first().screenshot({ style })),
  );
  const pixels = Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  return { pixels, width };
}

export const LOOKS_LIKE = {
  skin: ([r, g, b]) => r > 170 && r - g > 30 && r - g < 70 && g - b > 12 && g - b < 45,
  fat: ([r, g, b]) => r > 110 && g > 0.68 * r && b < 0.55 * r,
  steel: ([r, g, b]) => b >= r && b - r < 22 && Math.abs(g - r) < 14 && r > 45,
  // Its edges take on the green of the drape that it lies over.
  thread: ([r, g, b]) => b > r + 20 && (r > g + 12 || b > g + 35),
  strained: ([r, g, b]) => g > r + 40 && g > b + 15,
  // The Inspect view's.
  kdop: ([r, g, b]) => b > r + 50 && g > r + 30,
  pair: ([r, g, b]) => g > r + 60 && g > b + 30,
  contact: ([r, g, b]) => r > 150 && g < 0.45 * r && b < 0.4 * r,
};

export const count = ({ pixels }, thing) => pixels.filter(LOOKS_LIKE[thing]).length;

/** The mean difference per channel, out of 255, and the share of pixels that plainly differ. */
export function difference(a, b) {
  const gaps = a.pixels.map(
    (pixel, i) => pixel.reduce((sum, value, c) => sum + Math.abs(value - b.pixels[i][c]), 0) / 3,
  );
  return {
    mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length,
    plain: gaps.filter((gap) => gap > 40).length / gaps.length,
  };
}

/** The share of the thread's pixels that are in its largest unbroken piece. */
export function threadWholeness({ pixels, width }) {
  const left = new Set(pixels.flatMap((pixel, i) => (LOOKS_LIKE.thread(pixel) ? [i] : [])));
  const total = left.size;
  let largest = 0;
  for (const start of left) {
    const piece = [start];
    left.delete(start);
    for (const at of piece) {
      const around = [-width, 0, width].flatMap((row) => [at + row - 1, at + row, at + row + 1]);
      piece.push(...around.filter((next) => left.delete(next)));
    }
    largest = Math.max(largest, piece.length);
  }
  return largest / total;
}
