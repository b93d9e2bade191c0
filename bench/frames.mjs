// Counts the frames that the built page draws on a software renderer, at its lowest quality, through a demonstration.
import { open } from "../tests/browser/browser.mjs";

const VIEWPORT = { width: 960, height: 600 };
const SECONDS = 30;

export async function framesPerSecond(graphics) {
  const { page, close } = await open({ graphics, viewport: VIEWPORT, query: "?demo=1", quality: "low" });
  const frames = () => page.evaluate(() => [Number(document.documentElement.dataset.frames), performance.now() / 1000]);
  await page.waitForSelector("main[data-stage=aim]");
  const start = await frames();
  await page.waitForTimeout(1000 * SECONDS);
  const end = await frames();
  await close();
  return (end[0] - start[0]) / (end[1] - start[1]);
}
