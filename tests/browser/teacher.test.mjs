// The teacher's page, and the schema of what it makes.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { strFromU8, strToU8, zipSync } from "fflate";
import { assertAccessible } from "./access.mjs";
import { TOUR, hostPage } from "./host.mjs";
import { unpack } from "./platform.mjs";

const ATTEMPT = readFileSync("tests/data/attempt-1.json");
const fitsSchema = new Ajv({ strict: true, allowUnionTypes: true }).compile(
  JSON.parse(readFileSync("dist/lesson.schema.json", "utf8")),
);
const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

async function teacher(t, options) {
  const host = await hostPage(t, { permissions: ["clipboard-read", "clipboard-write"], ...options });
  const hostUrl = host.page.url();
  await host.page.goto(`${host.site}teacher.html?quality=low`);
  await host.page.waitForSelector("html[data-state=ready]");
  return { ...host, hostUrl };
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFileSync(await download.path());
}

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
  await page.getByLabel("Technique").selectOption({ label: "Set-back dermal" });
  await page.getByLabel("Title").fill(TOUR.title);
  await page.getByLabel("Site").selectOption({ label: "Frail forearm" });
  assert.match(await page.innerText("#lesson-error"), /too thin for set-back/);
  assert.ok(await page.isDisabled("#try"));
  await page.getByLabel("Site").selectOption({ label: "Back" });
  await page.getByLabel("Stitches").selectOption("2");
  await page.getByLabel("Width").fill(" 4 mm");
  await page.getByLabel("Size").selectOption("3-0");
  await page.getByLabel("Show me this step").uncheck();
  await page.getByLabel("Pass mark").fill("85");
  await page.getByText("Limits of the faults").click();
  await page.getByLabel("Widest gap in the dermis").fill("0.5");
  await assertAccessible(page, "the form");

  const lesson = JSON.parse(await downloaded(page, "Download the lesson file"));
  const { id, summary, ...chosen } = lesson;
  assert.ok(fitsSchema(lesson) && /^set-back-[0-9a-f]{6}$/.test(id) && summary);
  assert.deepEqual(chosen, {
    ...{ format: "deepstitch-lesson", version: 1, title: TOUR.title, site: "back", wound: { width_mm: 4 } },
    ...{ suture: { size: "3-0" }, stitches: [{ technique: "set-back" }, { technique: "set-back" }] },
    ...{ aids: ["guidance", "section", "undo"], pass_mark: 85, limits: { gap_mm: 0.5 } },
  });

  await page.click("#try");
  const tried = page.frameLocator("dialog iframe");
  await tried.locator("[data-control=fold-left]").waitFor();
  assert.deepEqual(
    [await tried.locator("#lesson-title").innerText(), await tried.locator("#show-step").isVisible()],
    [TOUR.title, false],
  );
  await page.click("#close");

  for (const version of ["1.2", "2004"]) {
    const { files, title } = await unpack(page, version, await downloaded(page, `Download SCORM ${version}`));
    assert.equal(title, TOUR.title);
    assert.deepEqual(JSON.parse(/{.*}/s.exec(strFromU8(files["lesson.js"]))), { scorm: version, lesson });
  }
  const [link, snippet] = [await copied(page, "Copy the link"), await copied(page, "Copy the iframe")];
  await page.goto(hostUrl);
  await page.evaluate((snippet) => (document.body.innerHTML = snippet), snippet);
  const parts = await page.$$eval("body *", (all) => all.map(({ tagName, title, src }) => [tagName, title, src]));
  assert.deepEqual(parts, [["IFRAME", TOUR.title, link]]);
  await page.frameLocator("iframe").getByRole("heading", { name: TOUR.title }).waitFor();
  assert.deepEqual(problems, []);
});

test("a lesson file opens as it was typed, and a wrong one is refused by its field", async (t) => {
  const { page } = await teacher(t);
  const typed =
    '\ufeff{\r\n"Format": "deepstitch-lesson", "version": 1, "id": "Week-3", "title": " Mine ",\r\n"suture": {"SIZE": " 3/0"}, "stitches": [{"technique": "Set back", "at_mm": 4}]}\r\n';
  await page.setInputFiles("#lesson-file", file("mine.json", typed));
  await page.waitForFunction(() => document.querySelector("[name=title]").value === "Mine");
  await page.setInputFiles("#lesson-file", file("wrong.json", typed.replace("3/0", "3")));
  await page.locator("#lesson-file-error", { hasText: 'size must be one of 5-0, 4-0, 3-0, 2-0, not "3"' }).waitFor();
  assert.deepEqual(JSON.parse(await downloaded(page, "Download the lesson file")), {
    ...{ format: "deepstitch-lesson", version: 1, id: "week-3", title: "Mine" },
    ...{ suture: { size: "3-0" }, stitches: [{ technique: "set-back", at_mm: 4 }] },
  });
});

test("a class's attempts become a table, and each has its replay", async (t) => {
  const { page, problems } = await teacher(t, { colorScheme: "dark" });
  const zip = zipSync({
    "student 10/a.json": ATTEMPT,
    "student 9/a.json": ATTEMPT,
    "__MACOSX/._a.json": strToU8("x"),
    "z/essay.txt": strToU8("Dear"),
  });
  await page.setInputFiles("#attempt-files", [
    file("<i>1.json", ATTEMPT),
    file("class.zip", zip),
    file("torn.zip", zip.slice(0, 99)),
  ]);
  await page.getByText("3 attempts, 0 passed. 2 files not opened.").waitFor();
  const rows = await page.locator("tbody tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.split("\t")[0]),
    ["<i>1.json", "student 9/a.json", "student 10/a.json", "torn.zip", "z/essay.txt"],
  );
  assert.match(rows[1], new RegExp(`Simple buried.*${JSON.parse(ATTEMPT).result.score}, not passed.*Upside down`, "s"));
  await assertAccessible(page, "the table");

  await page.getByRole("button", { name: "Replay: student 9" }).click();
  const replay = page.frameLocator("dialog iframe");
  await replay.locator("#debrief .close").click();
  await replay.locator("#scrubber").fill("4");
  await replay.locator("main:not([data-stage=fold])").waitFor();
  await page.click("#close");
  await page.selectOption("[name=lang]", "zh-Hans");
  assert.match(await page.innerText("tbody"), /上下颠倒/);
  assert.deepEqual(problems, []);
});
