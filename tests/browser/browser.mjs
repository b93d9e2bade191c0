// Opens the built site in Chromium, with no GPU.
import { once } from "node:events";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/serve.mjs";
import { clipDrawing, hurryClock } from "./painting.mjs";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"];

/** What the browser has to draw with. */
export const GRAPHICS = {
  webgpu: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    // Otherwise the page's text and boxes go through the software GPU too, which costs more than the scene.
    "--disable-gpu-rasterization",
  ],
  // navigator.gpu exists, and has no adapter to give.
  webgl2: [],
  none: ["--disable-webgl", "--disable-webgl2"],
};

/** A guard against hanging. No test depends on how long anything takes. */
const PATIENCE_MS = 300_000;

/** The option that leaves a test for `npm test -- long`. */
export const LONG = { skip: !process.env.DEEPSTITCH_LONG && "long" };

const program = (graphics) => ({ executablePath: process.env.CHROMIUM, args: [...QUIET, ...GRAPHICS[graphics]] });
const running = new Map();

/** A file's tests share a browser, each in a profile of its own. It closes soon after the last has finished with it. */
async function borrow(graphics) {
  const shared = running.get(graphics) ?? { started: chromium.launch(program(graphics)), users: 0 };
  running.set(graphics, shared);
  clearTimeout(shared.closing);
  shared.users++;
  const browser = await shared.started;
  const release = () => {
    if (--shared.users === 0) shared.closing = setTimeout(() => running.delete(graphics) && browser.close(), 300);
  };
  return { browser, release };
}

async function kill(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const gone = once(browser, "disconnected");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await gone;
}

/**
 * A blank page. `problems` gathers the errors of everything that it loads. `aids` run in each frame, before its own script.
 * A `profile` is a folder that outlasts the browser.
 */
export async function launch({ graphics = "webgpu", aids = [clipDrawing, hurryClock], profile, ...given } = {}) {
  const context = { viewport: { width: 1100, height: 700 }, ...given };
  const kept = profile && (await chromium.launchPersistentContext(profile, { ...program(graphics), ...context }));
  const { browser, release } = kept ? { browser: kept.browser() } : await borrow(graphics);
  const page = await (kept?.newPage() ?? browser.newPage(context));
  // A second call must not give the browser back twice, or it would never be closed.
  let closed;
  const close = () => (closed ??= kept ? browser.close() : page.context().close().finally(release));
  page.setDefaultTimeout(PATIENCE_MS);
  for (const script of aids) await page.addInitScript(script);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  return { page, problems, close, kill: () => kill(browser) };
}

/** A software renderer would soon come down to the lowest quality, so that is where it starts. A welcome is closed. */
export async function open({ query = "", quality = "low", path = "", welcomed = false, ...options } = {}) {
  const [{ server, url }, { page, problems, close }] = await Promise.all([serve(0), launch(options)]);
  await page.goto(`${url}${path}${query || "?"}&quality=${quality}`);
  await page.waitForSelector("html:not([data-state=loading])");
  if (!welcomed && (await page.$("#course[open]"))) await page.keyboard.press("Escape");
  return { page, problems, close: () => close().then(() => server.close()) };
}

/** The names of the files that the page has asked for. */
export const downloads = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1)));
