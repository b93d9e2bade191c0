// What is measured in Chromium: the step again, the download, the start, and frames on a software renderer.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { serve } from "../scripts/serve.mjs";
import { ROOT } from "../scripts/tools.mjs";
import { downloads, launch, open } from "../tests/browser/browser.mjs";
import { mean, summaries } from "./clock.mjs";

const VIEWPORT = { width: 960, height: 600 };
const SECONDS = 30;

async function framesPerSecond(graphics) {
  const { page, close } = await open({
    graphics,
    viewport: VIEWPORT,
    query: "?demo=1",
    quality: "low",
    aids: [],
  });
  const frames = () => page.evaluate(() => [Number(document.documentElement.dataset.frames), performance.now() / 1000]);
  await page.waitForSelector("main[data-stage=aim]");
  const start = await frames();
  await page.waitForTimeout(1000 * SECONDS);
  const end = await frames();
  await close();
  return (end[0] - start[0]) / (end[1] - start[1]);
}

/** From the wasm's last byte until the page has sent its first frame to the GPU. */
async function start(url) {
  const { page, close } = await launch({ viewport: VIEWPORT, aids: [] });
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => (globalThis.firstFrame ??= performance.now()));
    observer.observe(document, { subtree: true, attributeFilter: ["data-frames"] });
  });
  await page.goto(url);
  await page.waitForSelector("html[data-frames]");
  const ms = await page.evaluate(() => {
    const wasm = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm"));
    return globalThis.firstFrame - wasm.responseEnd;
  });
  const names = [...new Set(["index.html", ...(await downloads(page))])];
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(ROOT, "dist", name))).length, 0);
  await close();
  return { ms, bytes };
}

/** From the page's first request until the student can work, and the longest task after its first frame. */
function wait(page) {
  return page.evaluate(async () => {
    for (let longest_ms = 0; ;) {
      const [before, { playing, stage }] = [performance.now(), document.querySelector("main").dataset];
      if (stage && !playing) return { ms: before, longest_ms };
      // A timer that asks to run at once is kept waiting for as long as each task takes.
      await globalThis.scheduler.postTask(() => {}, { priority: "user-blocking", delay: 1 });
      if (playing) longest_ms = Math.max(longest_ms, performance.now() - before);
    }
  });
}

/** Three placed stitches as they come with the site, work on them after a reload, and the same with no checkpoint. */
async function waiting(url) {
  const { page, close } = await launch({ viewport: VIEWPORT });
  const visit = async (query = "") => {
    await page.goto(`${url}?lesson=find-the-fault&mode=practise&quality=low${query}`, { waitUntil: "commit" });
    await page.waitForSelector("main", { state: "attached" });
    return wait(page);
  };
  const placed = await visit();
  await page.click("[data-control=cut-stitch]");
  await page.waitForSelector("#undo:enabled");
  await page.waitForSelector("main[data-idle=true]");
  await page.route("**/*.placed?*", (route) => route.abort());
  const [reopened, simulated] = [await visit(), await visit("&store=0")];
  await close();
  return { placed, reopened, simulated };
}

/** A page has no CPU clock, so this is time on the wall. It works a second at a time, and Jolt has its turns between. */
async function step(url, folder, clock) {
  const { page, close } = await launch({ graphics: "none" });
  await page.route("**/bench/*", (route) =>
    route.fulfill({ path: join(folder, route.request().url().split("/").at(-1)) }),
  );
  await page.goto(`${url}icon.svg`);
  await page.evaluate(async (url) => {
    const wasm = await import(`${url}bench/deepstitch.js`);
    await wasm.default();
    globalThis.run = wasm.DemonstrationRun.of_lesson("simple-buried");
  }, url);
  const work = () => {
    const steps = [];
    for (let phase; steps.length < 100 && (phase = globalThis.run.next_phase());) {
      const before = performance.now();
      globalThis.run.step();
      steps.push([phase, performance.now() - before]);
    }
    return steps;
  };
  const times = {};
  for (let steps; (steps = await page.evaluate(work)).length > 0;) {
    const j_ms = clock.turn();
    for (const [phase, ms] of steps) (times[phase] ??= []).push({ ms, j_ms });
  }
  const hash = await page.evaluate(() => globalThis.run.state_hash());
  await close();
  return { hash, phases: summaries(times) };
}

export async function browser(folder, clock) {
  const { server, url } = await serve(0);
  const [stepped, starts] = [await step(url, folder, clock), []];
  while (starts.length < 3) starts.push(await start(url));
  const waited = await waiting(url);
  server.close();
  return {
    ...stepped,
    start_ms: mean(starts.map(({ ms }) => ms)),
    download_kb: starts[0].bytes / 1000,
    waiting: waited,
    software_fps: { webgpu: await framesPerSecond("webgpu"), webgl2: await framesPerSecond("webgl2") },
  };
}
