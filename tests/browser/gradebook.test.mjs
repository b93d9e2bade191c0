// Marking a class on the teacher's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { csvParseRows } from "d3-dsv";
import { strToU8, zipSync } from "fflate";
import { assertAccessible } from "./access.mjs";
import { addFrame, fold } from "./host.mjs";
import { downloaded, file, teacher } from "./teacher.mjs";
import { sample } from "./tries.mjs";

const [OLD, PASSED] = [sample("attempt-1"), sample("attempt-3-physics-13")];
const json = (name, attempt) => file(name, JSON.stringify(attempt));
const cells = (page, table) =>
  page.$$eval(`${table} tbody tr`, (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.innerText.split("\n")[0])),
  );

test("a class's files become a row for each student, checked in the background, and a CSV", async (t) => {
  const host = await teacher(t, {
    colorScheme: "dark",
    headers: { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" },
  });
  const { page, problems } = host;
  await page.goto(host.hostUrl);
  const student = await addFrame(host, "autostart=1");
  await fold(student);
  await student.frame.click("#open-course");
  await student.frame.locator("#course").getByLabel("Your name").fill('=王伟, "Wei"');
  const begun = JSON.parse(await downloaded(page, "Save this attempt", student.frame));
  const forged = { ...begun, result: PASSED.result, geometry: PASSED.geometry };

  await page.goto(`${host.site}teacher.html?quality=low`);
  await page.waitForSelector("html[data-state=ready]");
  const zip = zipSync({
    "./week 3/student 10/a.json": strToU8(JSON.stringify(OLD)),
    "./week 3/student 9/a.json": strToU8(JSON.stringify({ ...PASSED, physics: 1, student: "007" })),
    "__MACOSX/week 3/._a.json": strToU8("x"),
    "essay.txt": strToU8("Dear"),
  });
  await page.setInputFiles("#attempt-files", [
    json("<i>1.json", begun),
    file("wide.json", Buffer.from(`\ufeff${JSON.stringify(begun)}`, "utf16le")),
    json("forged.json", forged),
    json("eased.json", { ...PASSED, lesson: { ...PASSED.lesson, pass_mark: 41 } }),
    file("class.zip", zip),
    file("torn.zip", zip.slice(0, 99)),
  ]);
  await page.locator("#results").getByText("Confirmed.", { exact: true }).waitFor();
  assert.equal(await page.innerText("#tally"), "3 students, 0 passed, 2 for you to accept. 5 files set aside.");
  const reasons = (await cells(page, "#aside")).map(([name, , reason]) => `${name} ${reason}`).join("\n");
  assert.match(
    reasons,
    /^eased.* Not the lesson that was set.*\nessay.* not JSON.*\nforged.* do not earn.*\ntorn.* damaged.*\nwide.* duplicate of <i>1.json/,
  );
  assert.match(await page.innerText("#common-faults"), /Upside down\s+1 of 3 students/);
  await page.getByRole("button", { name: "Accept: week 3/student 9" }).click();
  await assertAccessible(page, "the gradebook");
  await page.screenshot({ path: "target/journeys/gradebook.png", fullPage: true });

  const csv = await downloaded(page, "Download CSV");
  assert.deepEqual([...csv.subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  assert.deepEqual(
    csvParseRows(String(csv.subarray(3))).map((row) => row.slice(0, 3)),
    [
      ["Student", "Score", "Passed"],
      ['\'=王伟, "Wei"', "0", "No"],
      ["007\t", "100", "Yes"],
      ["student 10", "", ""],
    ],
  );

  await page.getByRole("button", { name: "Replay: week 3/student 10" }).click();
  const replay = page.frameLocator("dialog iframe");
  await replay.locator("#debrief .close").click();
  await replay.locator("#scrubber").fill("4");
  await replay.locator("main:not([data-stage=fold])").waitFor();
  await page.click("#close");
  await page.selectOption("[name=lang]", "zh-Hans");
  assert.match(await page.innerText("#results tbody"), /上下颠倒/);
  assert.deepEqual(problems, []);
});

test("names in a zip are read as macOS and Chinese Windows write them", async (t) => {
  const { page } = await teacher(t, { locale: "zh-CN" });
  // Neither marks how its names are encoded. So each is written in ASCII, and its bytes are then put in that one's place.
  const zipOf = (name, seconds) => {
    const [blank, attempt] = ["#".repeat(name.length), { ...OLD, effort: { ...OLD.effort, seconds } }];
    const zip = Buffer.from(zipSync({ [`${blank}/attempt.json`]: strToU8(JSON.stringify(attempt)) }));
    return Buffer.from(zip.toString("latin1").replaceAll(blank, name.toString("latin1")), "latin1");
  };
  const zips = [zipOf(Buffer.from("学生甲"), 1), zipOf(Buffer.from("d1a7c9fad2d2", "hex"), 2)];
  await page.setInputFiles(
    "#attempt-files",
    zips.map((zip, index) => file(`${index}.zip`, zip)),
  );
  await page.waitForSelector("#results tbody tr");
  assert.deepEqual(
    (await cells(page, "#results")).map(([name]) => name),
    ["学生甲", "学生乙"],
  );
});
