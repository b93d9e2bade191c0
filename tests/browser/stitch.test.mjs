// The whole stitch with real events: by mouse on WebGPU, and by finger on WebGL2. The keyboard's is in scorm.test.mjs.
// All three make the same choices, and must earn the same score.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { buildCommand } from "../../scripts/tools.mjs";
import { LONG, open } from "./browser.mjs";
import { painted } from "./painting.mjs";
import { count, picture } from "./picture.mjs";
import { Student, finger, mouse } from "./student.mjs";

const OUTPUT = resolve("target/journeys");
mkdirSync(OUTPUT, { recursive: true });

/** The page took its steps in whatever bunches its frames allowed. The native build takes them one by one. */
async function assertSavedAttemptReplays(page, name) {
  const file = `${OUTPUT}/${name}.json`;
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#debrief .save-attempt")]);
  await download.saveAs(file);
  const printed = execFileSync(buildCommand(), ["replay", file]);
  const { agrees, identical, recorded } = JSON.parse(printed);
  assert.deepEqual([agrees, identical, recorded.score], [true, true, Number(await page.innerText("#score"))]);
}

async function assertReplayingAddsNoTime(page) {
  const told = async () => [await page.innerText("#marks dd:last-child"), await page.locator("#ahead rect").count()];
  const before = await told();
  await page.click("#debrief .close");
  await page.click("#replay");
  await page.click("#open-debrief");
  await page.click("#debrief [data-control=replay]");
  await page.waitForSelector("main[data-playing=replaying]");
  await page.click("#end-replay");
  await new Student(page).waitSteps(300);
  await page.click("#open-debrief");
  assert.deepEqual(await told(), before);
}

async function assertInspectShowsTheWorkings({ page }, student) {
  const plain = await picture(page);
  assert.ok(await page.$("#view [value=inspect][hidden]"), "the solver's displays are out of the student's way");
  await page.click("#open-settings");
  await page.check("#solver");
  await page.keyboard.press("Escape");
  await student.nextStep();
  const inspected = await picture(page);
  for (const thing of ["kdop", "pair", "contact"]) {
    assert.ok(count(inspected, thing) > count(plain, thing) + 20, `Inspect shows no ${thing}`);
  }
  assert.match(
    await page.innerText("#layers"),
    /Tetrahedra\s+12,960.*k-DOPs\s+[1-9].*Contacts\s+[1-9].*pairs\s+[1-9]/s,
  );
  await page.selectOption("#view", "natural");
}

for (const { graphics, pointer, sides, context, options = {} } of [
  { graphics: "webgpu", pointer: mouse, sides: ["left", "right"], context: { viewport: { width: 960, height: 640 } } },
  {
    graphics: "webgl2",
    pointer: finger,
    sides: ["right", "left"],
    context: { viewport: { width: 360, height: 740 }, hasTouch: true },
    options: LONG,
  },
]) {
  test(`a student ties and cuts a buried stitch by ${pointer.name} on ${graphics}`, options, async (t) => {
    const site = await open({ graphics, ...context });
    const { page } = site;
    t.after(site.close);
    assert.equal(await page.getAttribute("html", "data-backend"), graphics);
    const student = new Student(page, await pointer(page));
    await student.settle("fold");
    const gaping = await picture(page);

    await student
      .stitch(sides)
      .finally(() => painted(page, () => page.screenshot({ path: `${OUTPUT}/${graphics}.png` })));

    const [first, second] = sides;
    const route = (await student.readings()).slice(-4).map(([way, place]) => `${way} ${place.split(",")[0]}`);
    assert.deepEqual(route, [
      `In ${first} undersurface`,
      `Out ${first} wound wall`,
      `In ${second} wound wall`,
      `Out ${second} undersurface`,
    ]);
    assert.ok(parseFloat(await page.innerText("#force")) > 0.5);

    // Across the middle of the picture, where there was an open wound, there is now skin and thread.
    const closed = await picture(page);
    const openShare = ({ pixels, width }) => {
      const middle = Math.floor(pixels.length / width / 2) * width;
      return pixels.slice(middle - 3 * width, middle + 3 * width).filter(([r]) => r < 130).length / (6 * width);
    };
    assert.ok(openShare(closed) < 0.4 * openShare(gaping), `${openShare(closed)} against ${openShare(gaping)}`);
    assert.ok(count(closed, "thread") > 200 && count(closed, "skin") > 0.6 * closed.pixels.length);
    for (const part of ["dermis", "fat", "thread"]) assert.ok(await page.getAttribute(`#drawing .${part}`, "d"), part);

    if (pointer === mouse) await assertInspectShowsTheWorkings(site, student);

    await student.cutEars();
    assert.match(await student.words("Knot"), /^Surgeon’s, 2=1=1/);
    assert.match(await student.words("Ends"), /^Both on/);
    assert.ok((await student.reading("Gap")) <= 0.3 && (await student.reading("Knot depth")) > 1.5);
    assert.equal(await page.innerText("#outcome"), "Passed");
    assert.equal(await page.locator("#debrief figure svg").count(), 7);
    const [, load] = /At 4 weeks it bears about 2.3 N, against a load of ([\d.]+) N/.exec(
      await page.innerText("#ahead"),
    );
    // From what shuts this wound to what would strangle it.
    assert.ok(load >= 0.5 && load <= 1.2, load);
    assert.match(await page.innerText("#focus"), /take this lesson in Test/);
    await page.getByLabel("So that the needle stays sharp").check();
    assert.match(await page.innerText("#questions"), /No\. The answer is .*The knot forms where the two ends leave/);
    await page.screenshot({ path: `${OUTPUT}/${graphics}-debrief.png` });
    assert.equal(await page.innerText("#score"), "100");
    if (pointer === mouse) await assertSavedAttemptReplays(page, graphics);

    if (pointer === mouse) await assertReplayingAddsNoTime(page);

    await page.click("#debrief .restart");
    await student.settle("fold");
    assert.deepEqual(await student.readings(), []);
    await page.reload();
    await page.click("[data-state=ready] #open-course");
    assert.match(await page.innerText("#lessons [aria-current]"), /Simple buried.*Practise: passed/s);
    assert.deepEqual(site.problems, []);
  });
}
