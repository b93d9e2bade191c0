// The lessons that shut the whole wound, worked from start to finish with a mouse. Each takes some minutes.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { buildSite, needBrowser } from "../scripts/tools.mjs";

needBrowser();
buildSite();
const { open } = await import("./browser/browser.mjs");
const { painted } = await import("./browser/painting.mjs");
const { Student, mouse } = await import("./browser/student.mjs");

const OUTPUT = "target/journeys";
const MOST_STEPS = 400;
mkdirSync(OUTPUT, { recursive: true });

for (const [lesson, gapMm] of Object.entries({ "close-the-wound": 0.5, "layered-closure": 0.3 })) {
  test(`a student who follows the instructions shuts the wound in ${lesson}`, async (t) => {
    const { page, problems, close } = await open({ graphics: "webgl2", query: `?lesson=${lesson}` });
    t.after(close);
    const student = new Student(page, mouse(page));
    const isDone = async () => /That is every stitch|still gapes/.test(await page.innerText("#instruction"));
    await student.settle("fold");
    try {
      for (let steps = 0; !(await isDone()); steps++) {
        assert.ok(steps < MOST_STEPS, `stuck at: ${await page.innerText("#instruction")}`);
        await student.obey();
      }
      await page.waitForSelector("#debrief[open]");
    } finally {
      await painted(page, () => page.screenshot({ path: `${OUTPUT}/${lesson}.png` }));
    }
    const report = await page.innerText("#whole-wound");
    t.diagnostic(`${await page.innerText("#score")}: ${report.replace(/\s+/g, " ")}`);
    assert.equal(await page.innerText("#outcome"), "Passed");
    assert.match(report, /graded from tip to tip/);
    const mm = (name) => Number(new RegExp(`${name}\\s+([\\d.]+) mm`).exec(report)[1]);
    assert.ok(mm("Widest gap at the surface") <= gapMm && mm("Step between the edges") <= 0.3, report);
    assert.deepEqual(problems, []);
  });
}
