// The teacher's page, and the schema of what it makes.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test } from "node:test";
import Ajv from "ajv";
import { strFromU8 } from "fflate";
import { assertAccessible } from "./access.mjs";
import { TOUR } from "./host.mjs";
import { unpack } from "./platform.mjs";
import { downloaded, file, teacher } from "./teacher.mjs";

const fitsSchema = new Ajv({ strict: true, allowUnionTypes: true }).compile(
  JSON.parse(readFileSync("dist/lesson.schema.json", "utf8")),
);

async function copied(page, name) {
  await page.getByRole("button", { name }).click();
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the schema takes the course's lessons and refuses mistakes", () => {
  for (const name of readdirSync("www/lessons"))
    assert.ok(fitsSchema(JSON.parse(readFileSync(`www/lessons/${name}`, "utf8"))), name);
  const mistakes = [
    { sight: "back" },
    { site: "scalp" },
    { wound: { width_mm: 40 } },
    { stitches: [] },
    { title: undefined },
    { version: 3 },
  ];
  assert.deepEqual(
    mistakes.filter((mistake) => fitsSchema({ ...TOUR, ...mistake })),
    [],
  );
});

test("a teacher makes a lesson, tries it, and takes it away in each form", async (t) => {
  const { page, hostUrl, problems } = await teacher(t);
  await page.getByLabel("Title").fill(TOUR.title);
  await page.getByLabel("Site").selectOption({ label: "Frail forearm" });
  await page.getByLabel("Technique").selectOption({ label: "Set-back dermal" });
  assert.match(await page.innerText("#lesson-error"), /too thin for set-back/);
  assert.ok(await page.isDisabled("#try"));
  await page.getByLabel("Site").selectOption({ label: "Back" });
  await page.getByLabel(/^Stitches/).selectOption("9");
  assert.match(await page.innerText("#lesson-error"), /only 8 stitches fit/);
  await page.getByLabel(/^Stitches/).selectOption("2");
  await page.getByLabel("Width").fill("40");
  assert.match(await page.innerText("#lesson-error"), /“Width” must be a number from 2 to 15/);
  await page.getByLabel("Width").fill(" 4,0 mm");
  await page.getByLabel("Size").selectOption("3-0");
  await page.getByLabel("Show me this step").uncheck();
  await page.getByLabel("Pass mark").fill("85%");
  await page.getByText("Limits of the faults").click();
  await page.getByLabel("Widest gap in the dermis").fill("0.5");
  await assertAccessible(page, "the form");

  await page.getByLabel("Questions after it").uncheck();

  const lesson = JSON.parse(await downloaded(page, "Download the lesson file"));
  const { id, summary, ...chosen } = lesson;
  assert.ok(fitsSchema(lesson) && /^set-back-[0-9a-f]{6}$/.test(id) && summary);
  assert.deepEqual(chosen, {
    ...{ format: "deepstitch-lesson", version: 2, title: TOUR.title, site: "back", wound: { width_mm: 4 } },
    ...{ suture: { size: "3-0" }, stitches: [{ technique: "set-back" }, { technique: "set-back" }] },
    ...{ aids: ["guidance", "section", "undo"], pass_mark: 85, limits: { gap_mm: 0.5 }, questions: false },
  });

  await page.click("#try");
  const tried = page.frameLocator("dialog iframe");
  await tried.locator("[data-control=fold-left]").waitFor();
  assert.deepEqual(
    [await tried.locator("#lesson-title").innerText(), await tried.locator("#show-step").isVisible()],
    [TOUR.title, false],
  );
  await page.click("#close");

  const handedOut = [file("lesson.html", await downloaded(page, "Download an offline page"))];
  for (const version of ["1.2", "2004"]) {
    handedOut.push(file("package.zip", await downloaded(page, `Download SCORM ${version}`)));
    const { files, title } = await unpack(page, version, handedOut.at(-1).buffer);
    assert.equal(title, TOUR.title);
    assert.deepEqual(JSON.parse(/{.*}/s.exec(strFromU8(files["lesson.js"]))), { scorm: version, lesson });
  }
  const [link, snippet] = [await copied(page, "Copy the link"), await copied(page, "Copy the iframe")];

  // The next day it is still there, and whatever was handed out opens as the same lesson.
  await page.reload();
  const ways = [
    () => page.selectOption("#base", { index: 0 }),
    ...handedOut.map((each) => () => page.setInputFiles("#lesson-file", each)),
    ...[link.replace(/.{70}/g, "$& "), snippet].map(
      (text) => () => page.fill("#pasted-link", text).then(() => page.click("#open-link")),
    ),
  ];
  assert.equal(await page.inputValue("[data-state=ready] #link"), link);
  for (const open of ways) {
    await page.selectOption("#base", "interrupted");
    await open();
    await page.waitForFunction((link) => document.querySelector("#link").value === link, link);
  }
  assert.equal(await page.locator("#base optgroup:first-child option").count(), 1);

  mkdirSync("target/journeys", { recursive: true });
  writeFileSync("target/journeys/handed-out.html", handedOut[0].buffer);
  await page.goto(`${pathToFileURL("target/journeys/handed-out.html")}#quality=low`);
  assert.equal(await page.innerText("[data-state=ready] #lesson-title"), TOUR.title);

  await page.goto(hostUrl);
  await page.evaluate((snippet) => (document.body.innerHTML = snippet), snippet);
  const parts = await page.$$eval("body *", (all) => all.map(({ tagName, title, src }) => [tagName, title, src]));
  assert.deepEqual(parts, [["IFRAME", TOUR.title, link]]);
  await page.frameLocator("iframe").getByRole("heading", { name: TOUR.title }).waitFor();
  assert.deepEqual(problems, []);
});

test("a thread that would break is refused, and a lesson that can be done is demonstrated beside its downloads", async (t) => {
  const { page, problems } = await teacher(t);
  await page.getByLabel("Width").fill("10");
  await page.getByLabel("Size").selectOption("6-0");
  assert.match(await page.innerText("#lesson-error"), /6-0 thread would break.*use 4-0 or thicker/);
  assert.equal(await page.innerText("#trial"), "");
  await page.getByLabel("Size").selectOption("4-0");
  await page.selectOption("#base", "knot-tying");
  await page.locator("#trial", { hasText: /passes, with a score of 100 and no fault/ }).waitFor();
  assert.deepEqual(problems, []);
});

test("a lesson file opens as it was typed, and a wrong one is refused by its field", async (t) => {
  const { page } = await teacher(t);
  const typed =
    '\ufeff{\r\n"Format": "deepstitch-lesson", "version": 1, "id": "Week-3", "title": " Mine ",\r\n"suture": {"SIZE": " 3/0"}, "stitches": [{"technique": "Set back", "at_mm": 4}]}\r\n';
  await page.setInputFiles("#lesson-file", file("mine.json", typed));
  await page.waitForFunction(() => document.querySelector("[name=title]").value === "Mine");
  await page.setInputFiles("#lesson-file", file("wrong.json", typed.replace("3/0", "3")));
  await page
    .locator("#lesson-file-error", { hasText: 'size must be one of 6-0, 5-0, 4-0, 3-0, 2-0, not "3"' })
    .waitFor();
  assert.deepEqual(JSON.parse(await downloaded(page, "Download the lesson file")), {
    ...{ format: "deepstitch-lesson", version: 2, id: "week-3", title: "Mine" },
    ...{ suture: { size: "3-0" }, stitches: [{ technique: "set-back", at_mm: 4 }] },
  });
});

test("the form holds any lesson that a file can, and plants a fault", async (t) => {
  const { page, problems } = await teacher(t);
  const lessons = readdirSync("www/lessons").map((name) => JSON.parse(readFileSync(`www/lessons/${name}`, "utf8")));
  const linked = async () =>
    JSON.parse(new URLSearchParams(new URL(await page.inputValue("#link")).hash.slice(1)).get("lesson"));
  for (const lesson of [...lessons, { ...TOUR, modes: ["test", "watch"], graded: [], limits: { ear_mm: 6 } }]) {
    await page.setInputFiles("#lesson-file", file("lesson.json", JSON.stringify(lesson)));
    await page.waitForFunction((id) => document.querySelector("[name=id]").value === id, lesson.id);
    assert.deepEqual(await linked(), { ...lesson, version: 2 });
  }
  await page.selectOption("#base", "layered-closure");
  await page.getByLabel("Kind 2").selectOption("buried-mattress");
  await page.getByLabel("Fault 1").selectOption("granny");
  await page.getByLabel("Place, mm from the middle 2").fill("1,5");
  assert.deepEqual((await linked()).stitches, [
    { technique: "simple-buried", at_mm: -2.4, placed: true, fault: "granny" },
    { technique: "buried-mattress", at_mm: 1.5 },
    { technique: "subcuticular" },
  ]);
  await assertAccessible(page, "the stitches");
  await page.screenshot({ path: "target/journeys/teacher.png", fullPage: true });
  assert.deepEqual(problems, []);
});

test("the simulator leads to the teacher's page, which lists a lesson that was kept in the first version", async (t) => {
  const { page, site } = await teacher(t);
  const kept = readFileSync("tests/data/kept-lesson-1.json", "utf8");
  await page.evaluate((kept) => localStorage.setItem("deepstitch.teacher.lesson.week-3@any", kept), kept);
  await page.goto(`${site}index.html?quality=low`);
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "For teachers" }).click(),
  ]);
  await tab.selectOption("[data-state=ready] #base", { index: 0 });
  assert.deepEqual([await tab.inputValue("[name=title]"), await tab.inputValue("[name=pass_mark]")], ["Week 3", "80"]);
});
