// Retakes the documentation's pictures from the built page. Name some of those at the foot to take only them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, buildSite, needBrowser } from "./tools.mjs";

needBrowser();
buildSite();
const [{ default: gifenc }, { PNG }] = [await import("gifenc"), await import("pngjs")];
const { open } = await import("../tests/browser/browser.mjs");
const { Student, mouse } = await import("../tests/browser/student.mjs");
const { painted } = await import("../tests/browser/painting.mjs");

/** Sixtieths of a second of the demonstration between frames, while sewing and while tying. */
const STEPS_PER_FRAME = { sewing: 28, tying: 56 };
const FRAME_MS = 160;
const LAST_FRAME_MS = 2500;
/** A pixel that has changed less than this is left as it was, which keeps the file small. */
const UNNOTICED = 7;
const CLEAR = 255;

const inDocs = (name) => join(ROOT, "docs", name);

const setQuality = (page, quality) =>
  page.$eval(
    "[name=quality]",
    (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("change", { bubbles: true })),
    quality,
  );

/** The work goes on at the lowest quality, since a software renderer is slow at the highest. */
async function photograph(page, options) {
  await setQuality(page, "high");
  await page.waitForSelector("html[data-quality=high]");
  const bytes = await painted(page, () => page.screenshot(options));
  await setQuality(page, "low");
  return bytes;
}

function encode(frames) {
  const [{ width, height }, gif] = [frames[0], gifenc.GIFEncoder()];
  const samples = Buffer.concat(frames.filter((_, index) => index % 5 === 0).map(({ data }) => data));
  const palette = gifenc.quantize(new Uint8Array(samples), CLEAR);
  while (palette.length <= CLEAR) palette.push(palette[0]);
  const shown = new Int16Array(4 * width * height).fill(-CLEAR);
  frames.forEach(({ data }, index) => {
    const pixels = gifenc.applyPalette(new Uint8Array(data), palette.slice(0, CLEAR)).map((colour, pixel) => {
      const now = data.subarray(4 * pixel, 4 * pixel + 3);
      if (now.every((value, channel) => Math.abs(value - shown[4 * pixel + channel]) < UNNOTICED)) return CLEAR;
      shown.set(now, 4 * pixel);
      return colour;
    });
    const delay = index === frames.length - 1 ? LAST_FRAME_MS : FRAME_MS;
    const options = { delay, transparent: true, transparentIndex: CLEAR, dispose: 1 };
    gif.writeFrame(pixels, width, height, index === 0 ? { ...options, palette } : options);
  });
  gif.finish();
  return gif.bytes();
}

async function animation() {
  const { page, close } = await open({ graphics: "webgl2", query: "?demo=1", viewport: { width: 820, height: 450 } });
  const [student, frames] = [new Student(page), []];
  // The Pause button, pressed without moving the pointer or waiting for it to be shown.
  const togglePause = () => page.$eval("#pause", (button) => button.click());
  const style = "#transport, #view-buttons { visibility: hidden }";
  for (;;) {
    const tying = ["wrap", "tighten", "cut"].includes(await student.stage());
    await student.waitSteps(STEPS_PER_FRAME[tying ? "tying" : "sewing"]);
    if (await page.$("#debrief[open]")) break;
    await togglePause();
    frames.push(PNG.sync.read(await photograph(page, { style })));
    await togglePause();
  }
  writeFileSync(inDocs("stitch.gif"), encode(frames));
  await close();
}

async function stills() {
  const { page, close } = await open({ graphics: "webgl2", viewport: { width: 1100, height: 660 } });
  const student = new Student(page, mouse(page));
  await student.fold("left");
  await student.aim();
  await photograph(page, { path: inDocs("guide-aim.jpg"), quality: 88 });
  await page.setInputFiles("#file", join(ROOT, "tests", "data", "attempt-1.json"));
  await page.locator("#debrief[open]").screenshot({ path: inDocs("guide-debrief.png") });
  await close();
}

async function shut() {
  const query = "?demo=1&lesson=close-the-wound";
  const { page, close } = await open({ graphics: "webgl2", query, viewport: { width: 1100, height: 660 } });
  await page.waitForSelector("#debrief[open]", { timeout: 1_800_000 });
  await page.locator("#debrief").screenshot({ path: inDocs("guide-wound.png") });
  await page.click("#debrief .close");
  await new Student(page).waitSteps(120);
  await photograph(page, { path: inDocs("shut.jpg"), quality: 88 });
  await close();
}

const PICTURES = { stills, shut, animation };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) await PICTURES[name]();
