// A course platform's page on one origin, framing the site on another, served as badly as real platforms serve it.
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { launch } from "./browser.mjs";
import { Student, mouse } from "./student.mjs";

export const DEEP = "/pluginfile.php/71/mod_resource/content/3/";
/** Moodle's, which have none for wasm. */
const TYPES = { ".html": "text/html", ".js": "application/x-javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const built = () => Object.fromEntries(readdirSync("dist").map((name) => [name, readFileSync(`dist/${name}`)]));

/** Serves `files` under DEEP, with no CORS headers. */
export async function serveFiles(t, name, files, headers = {}) {
  const server = createServer(({ url }, response) => {
    const path = new URL(url, "http://any").pathname;
    const body = path.startsWith(DEEP) ? files[path.slice(DEEP.length)] : undefined;
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return `http://${name}:${server.address().port}${DEEP}`;
}

const HOST_PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; min-height: 3000px">
<script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>`;

/**
 * The host's page, with nothing framed yet. With `sameOrigin` the site is served beside it, as SCORM needs. With
 * `sameSite` only its port differs, so the frame is given storage and the emulated pixel ratio.
 */
export async function hostPage(t, { files = built(), headers, sameOrigin, sameSite, ...options } = {}) {
  const { page, problems, close } = await launch({
    graphics: "webgl2",
    viewport: { width: 1000, height: 640 },
    ...options,
  });
  t.after(close);
  const home = await serveFiles(t, "127.0.0.1", { ...(sameOrigin && files), "host.html": HOST_PAGE });
  const site = sameOrigin ? home : await serveFiles(t, sameSite ? "127.0.0.1" : "localhost", files, headers);
  const requests = [];
  await page.goto(`${home}host.html`);
  page.on("request", (request) => requests.push(request.url()));
  return { page, problems, site, requests };
}

/** Adds a frame at the host page's top left, so that its pixels are the page's. */
export async function addFrame({ page, site }, query = "", attributes = {}) {
  const element = await page.evaluateHandle(
    (attributes) => {
      const frame = document.createElement("iframe");
      for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
      return new Promise((loaded) => {
        frame.onload = () => loaded(frame);
        document.body.append(frame);
      });
    },
    {
      width: 720,
      height: 450,
      style: "border: 0; display: block",
      ...attributes,
      src: `${site}index.html?quality=low&${query}`,
    },
  );
  const frame = await element.contentFrame();
  await frame.waitForSelector("html:not([data-state=loading])", { state: "attached" });
  return { frame, element, student: new Student(frame, mouse(page)) };
}

export async function embed(t, { query, attributes, before, ...options } = {}) {
  const host = await hostPage(t, options);
  if (before) await host.page.addInitScript(before);
  return { ...host, ...(await addFrame(host, query, attributes)) };
}

/** Sends a command to the first frame, and gives its answer. */
export function ask(page, command) {
  return page.evaluate((command) => {
    const id = Math.random();
    window.frames[0].postMessage({ protocol: "deepstitch", version: 1, id, ...command }, "*");
    return new Promise((answered) => addEventListener("message", ({ data }) => data.id === id && answered(data)));
  }, command);
}

export const heard = (page, type) => page.evaluate((type) => window.heard.filter((data) => data.type === type), type);

/** A lesson that is passed in a few seconds. */
export const TOUR = {
  format: "deepstitch-lesson",
  version: 1,
  id: "tour",
  title: `<b>"Fold" & 翻起</b> ]]> </script>`,
  tour: ["fold"],
  stitches: [{ technique: "simple-buried" }],
};

export async function fold({ frame, student }) {
  await frame.click("[data-control=fold-left]");
  await student.settle("aim");
}
