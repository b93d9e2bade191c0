// No grade is lost: on a stand-in for Moodle, and in Open edX's own player.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { launch } from "./browser.mjs";
import { addFrame, fold, hostPage } from "./host.mjs";
import { offerMoodle, setTracks, tracksOf } from "./moodle.mjs";
import { clipDrawing, hurryClock } from "./painting.mjs";
import { FAIL, PASS, finish, packages } from "./tries.mjs";

const PACKAGES = packages("grades");
const files = unzipSync(readFileSync(PACKAGES[1.2]));
const MANIFEST = strFromU8(files["imsmanifest.xml"]);

const course = (t) => hostPage(t, { files, sameOrigin: true });
const close = ({ element }) => element.evaluate((frame) => frame.remove());
const mistakes = (data) =>
  Object.entries(data).flatMap(([name, id]) => (/interactions\.\d+\.id$/.test(name) ? id : []));

async function enter(host, query = "autostart=1", student = undefined) {
  await offerMoodle(host.page, MANIFEST, student);
  return addFrame(host, query);
}

async function grade(page) {
  const tracks = await tracksOf(page);
  return [tracks["cmi.core.score.raw"], tracks["cmi.core.lesson_status"]];
}

test("Moodle: a student fails, leaves, comes back and passes, and is then told that a review earns nothing", async (t) => {
  const host = await course(t);
  const { page } = host;
  const first = await enter(host);
  const { faults } = await finish(page, first.frame, FAIL);
  await close(first);
  assert.deepEqual([await grade(page), faults[0]], [[31, "incomplete"], "upside-down"]);

  const second = await enter(host);
  await finish(page, second.frame, FAIL);
  await finish(page, second.frame, PASS);
  await close(second);
  assert.deepEqual([await grade(page), mistakes(await tracksOf(page))], [[100, "passed"], faults]);

  const review = await enter(host, "");
  assert.match(await review.frame.innerText("#cover"), /for review or without credit.*Start/s);
  assert.deepEqual(host.problems, []);
});

test("Moodle: a pass that could not be sent goes with the next commit, and one that was lost goes at the next start", async (t) => {
  const host = await course(t);
  const { page } = host;
  const first = await enter(host);
  await page.evaluate(() => (window.offline = true));
  await finish(page, first.frame, FAIL);
  await finish(page, first.frame, PASS);
  assert.match(await first.frame.innerText("#debrief .warning"), /could not be saved to the course/);
  assert.deepEqual(await grade(page), [undefined, "incomplete"]);
  await page.evaluate(() => (window.offline = false));
  await first.frame.evaluate(() => dispatchEvent(new Event("online")));
  const tracks = await tracksOf(page);
  assert.deepEqual([await grade(page), tracks["cmi.interactions.0.result"]], [[100, "passed"], "wrong"]);
  assert.equal(await first.frame.textContent("#warning"), "");
  await close(first);

  // On another computer, with only the bookmark.
  await page.evaluate(() => localStorage.clear());
  await setTracks(page, { "cmi.suspend_data": tracks["cmi.suspend_data"], "cmi.core.lesson_status": "incomplete" });
  await enter(host, "");
  assert.deepEqual(await grade(page), [100, "passed"]);
});

test("Moodle: a worse try in a second tab leaves the pass, though both were opened before either had a bookmark", async (t) => {
  const host = await course(t);
  const { page } = host;
  for (const script of [clipDrawing, hurryClock]) await page.context().addInitScript(script);
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void open("host.html", "", "noopener")),
  ]);
  await tab.waitForFunction(() => window.heard);
  for (const each of [page, tab]) await offerMoodle(each, MANIFEST);
  const [first, second] = [await addFrame(host, "autostart=1"), await addFrame({ ...host, page: tab }, "autostart=1")];
  await finish(page, first.frame, PASS);
  await close(first);
  await finish(tab, second.frame, FAIL);
  await close(second);
  assert.deepEqual(await grade(page), [100, "passed"]);

  await page.evaluate(() => localStorage.removeItem("moodle ann"));
  await enter(host, "");
  assert.deepEqual(
    await grade(page),
    [undefined, "incomplete"],
    "an attempt that the teacher has deleted starts afresh",
  );
});

test("Moodle: an API that appears late is found, and is given what was earned meanwhile", async (t) => {
  const host = await course(t);
  const { page } = host;
  const { frame } = await addFrame(host, "autostart=1");
  assert.match(await frame.innerText("#warning"), /Nothing is being saved/);
  await finish(page, frame, PASS);
  await offerMoodle(page, MANIFEST);
  await page.waitForFunction(() => localStorage.getItem("moodle ann")?.includes('lesson_status":"passed"'));
  assert.deepEqual([await grade(page), await frame.textContent("#warning"), host.problems], [[100, "passed"], "", []]);
});

test("Moodle: a try with a step shown sends no grade", async (t) => {
  const host = await course(t);
  const { frame } = await enter(host);
  const { graded } = await finish(host.page, frame, { ...PASS, effort: { ...PASS.effort, steps_shown: 17 } });
  assert.match(await frame.innerText("#outcome"), /^Practice: 17 steps were shown/);
  assert.deepEqual([graded, await grade(host.page)], [false, [undefined, "incomplete"]]);
  await frame.getByRole("dialog").getByRole("button", { name: "Start a fresh try" }).click();
  await frame.waitForSelector("main[data-shown=false][data-stage=fold]");
  assert.doesNotMatch(await frame.textContent("#lessons"), /passed/);
});

test("Moodle: in a browser whose storage is full, the oldest student's work makes room, and both are told", async (t) => {
  const host = await course(t);
  const { page } = host;
  const ann = await enter(host);
  await finish(page, ann.frame, PASS);
  await close(ann);
  const bo = await enter(host, "autostart=1", "bo");
  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await bo.frame.click("[data-control=fold-left]");
  await bo.frame.getByText("whoever used it longest ago").waitFor();
  await close(bo);
  await setTracks(page, { "cmi.suspend_data": (await tracksOf(page))["cmi.suspend_data"] });
  const again = await enter(host);
  await again.frame.getByText("your earlier attempts were removed").waitFor();
  assert.match(await again.frame.textContent("#lessons [aria-current]"), /passed, 100/);
  await fold(again);
});

for (const [version, zip] of Object.entries(PACKAGES)) {
  test(`Open edX keeps a pass in ${version} when it is opened again, and through a later fail`, async (t) => {
    const player = spawn(
      process.env.EDX_PYTHON,
      ["tests/browser/edx.py", zip, "node_modules/jquery/dist/jquery.min.js"],
      {
        stdio: ["pipe", "pipe", "inherit"],
      },
    );
    t.after(() => player.stdin.end());
    const url = String((await Promise.race([once(player.stdout, "data"), once(player, "exit")]))[0]).trim();
    const { page, problems, close } = await launch({ graphics: "webgl2", viewport: { width: 800, height: 640 } });
    t.after(close);
    const gradebook = async () => {
      await page.waitForFunction(() => window.$.active === 0);
      return (await fetch(`${url}gradebook`)).json();
    };
    const openUnit = async () => {
      await page.goto(url);
      await page.evaluate(() => localStorage.clear());
      const frame = await (await page.$("iframe")).contentFrame();
      await frame.click("#start");
      await frame.waitForSelector("html[data-frames]");
      return frame;
    };
    const frame = await openUnit();
    const { faults } = await finish(page, frame, FAIL);
    await finish(page, frame, PASS);
    assert.equal((await gradebook()).published.at(-1), 100);
    await finish(page, await openUnit(), FAIL);
    const { published, grade, data } = await gradebook();
    assert.deepEqual([new Set(published), grade, mistakes(data)], [new Set([100]), 100, [...faults, ...faults]]);
    assert.deepEqual(problems, []);
  });
}
