// Installs each package outside the checkout, as a user would, and runs a lesson with it. Run it by `npm run packages`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, needBrowser, needPackages } from "../scripts/tools.mjs";

needPackages();
needBrowser();
const [{ buildSync }, { launch }, { serveFiles }, { Typist }] = await Promise.all(
  ["esbuild", "./browser/browser.mjs", "./browser/host.mjs", "./browser/student.mjs"].map((name) => import(name)),
);

const SCRATCH = mkdtempSync(join(tmpdir(), "deepstitch-"));
after(() => rmSync(SCRATCH, { recursive: true, force: true }));

// Sharing the checkout's compiled dependencies saves some minutes. Deepstitch itself is built from each package.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD$|NODE_TEST)/.test(name),
);
const env = { ...Object.fromEntries(inherited), CARGO_TARGET_DIR: join(ROOT, "target") };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const HOST = `import { type Result, DeepStitch } from "deepstitch";
export const element = document.createElement("deep-stitch");
export const registered = element instanceof DeepStitch;
export const result = new Promise<Result>((then) => element.addEventListener("deepstitch:result", ({ detail }) => then(detail)));
// @ts-expect-error The types must refuse this.
export const wrong = () => element.load("set-back", "exam");
`;

async function assertRunsALesson(t, name, source) {
  const project = join(SCRATCH, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "host.ts"), HOST);
  run(project, "npm", "install", "--no-audit", "--no-fund", source);
  run(
    project,
    "node",
    join(ROOT, "node_modules/typescript/bin/tsc"),
    ...["--strict", "--noEmit", "--module", "nodenext", "host.ts"],
  );
  const [bundle] = buildSync({
    entryPoints: [join(project, "host.ts")],
    bundle: true,
    globalName: "host",
    write: false,
  }).outputFiles;

  const server = spawn(join(project, "node_modules/.bin/deepstitch-serve"), {
    cwd: project,
    env: { ...env, PORT: "0" },
  });
  t.after(() => server.kill());
  const [url] = /http\S+/.exec(await once(server.stdout, "data"));
  const { page, problems, close } = await launch({ graphics: "webgl2", viewport: { width: 700, height: 500 } });
  t.after(close);
  const home = await serveFiles(t, "127.0.0.1", {
    "host.html": `<link rel="icon" href="data:,"><body><script>${bundle.text}</script>`,
  });
  await page.goto(`${home}host.html`);
  await page.evaluate((src) => {
    window.host.element.setAttribute("src", src);
    document.body.append(window.host.element);
  }, `${url}?quality=low`);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.click("#start");
  const typist = new Typist(frame, page.keyboard);
  await typist.stitch(["left", "right"]);
  await typist.cutEars();
  const { passed, recognised } = await page.evaluate(() => window.host.result);
  assert.deepEqual([passed, recognised, problems], [true, ["simple-buried"], []]);
  writeFileSync(join(SCRATCH, "attempt.json"), await page.evaluate(() => window.host.element.getAttempt()));
}

test("from npm pack", async (t) => {
  const tarball = run(ROOT, "npm", "pack", "--silent", "--pack-destination", SCRATCH).trim().split("\n").at(-1);
  await assertRunsALesson(t, "packed", join(SCRATCH, tarball));
});

test("from a git URL, which has what is committed", (t) =>
  assertRunsALesson(t, "cloned", `git+${pathToFileURL(ROOT)}`));

test("from cargo install", () => {
  run(SCRATCH, "cargo", "install", "--locked", "--quiet", "--path", ROOT, "--root", SCRATCH);
  const deepstitch = (...args) => JSON.parse(run(SCRATCH, join(SCRATCH, "bin", "deepstitch"), ...args));
  assert.equal(deepstitch("check", join(ROOT, "www/lessons/simple-buried.json")).valid, true);
  const { agrees, replayed } = deepstitch("replay", "attempt.json");
  assert.deepEqual([agrees, replayed.passed], [true, true]);
});
