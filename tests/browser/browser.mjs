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
  ],
  // navigator.gpu exists, and has no adapter to give.
  webgl2: [],
  none: ["--disable-webgl", "--disable-webgl2"],
};

/** A guard against hanging. No test depends on how long anything takes. */
const PATIENCE_MS = 300_000;

async function kill(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const gone = once(browser, "disconnected");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await gone;
}

/**
 * A blank page. `problems` gathers the errors of everything that it loads. `unaided` draws all frames whole, in real time.
 * A `profile` is a folder that outlasts the browser.
 */
export async function launch({ graphics = "webgpu", unaided = false, profile, ...given } = {}) {
  const program = { executablePath: process.env.CHROMIUM, args: [...QUIET, ...GRAPHICS[graphics]] };
  const context = { viewport: { width: 1100, height: 700 }, ...given };
  const kept = profile && (await chromium.launchPersistentContext(profile, { ...program, ...context }));
  const browser = kept?.browser() ?? (await chromium.launch(program));
  const page = await (kept?.newPage() ?? browser.newPage(context));
  page.setDefaultTimeout(PATIENCE_MS);
  for (const script of unaided ? [] : [clipDrawing, hurryClock]) await page.addInitScript(script);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  return { page, problems, close: () => browser.close(), kill: () => kill(browser) };
}

/** A software renderer would soon come down to the lowest quality, so that is where it starts. */
export async function open({ query = "", quality = "low", path = "", ...options } = {}) {
  const [{ server, url }, { page, problems, close }] = await Promise.all([serve(0), launch(options)]);
  await page.goto(`${url}${path}${query || "?"}&quality=${quality}`);
  await page.waitForSelector("html:not([data-state=loading])");
  return { page, problems, close: () => close().then(() => server.close()) };
}

/** The names of the files that the page has asked for. */
export const downloads = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1)));
