// What goes wrong round the simulation loses no work. Lost graphics and storage that throws are tested in a frame.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { clipDrawing, hurryClock } from "./painting.mjs";
import { Student, finger, mouse } from "./student.mjs";
import { visitsAt } from "./visit.mjs";

const visit = visitsAt(1100, 700);

async function fold(page, side) {
  await page.click(`[data-control=fold-${side}]`);
  await new Student(page).settle("aim");
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

const foldedSide = (attempt) => attempt.actions[0][1].side;

test("a crash shows a plain message, and offers the attempt as a file", async (t) => {
  const { page, student } = await visit(t);
  await fold(page, "right");
  await student.waitSteps(60);
  // A panic is a trap, which unwinds through the wasm just as this does and leaves the simulator unusable. It is set by
  // the click, since a frame that was drawn any sooner would hide the button.
  await page.$eval("[data-control=orbit-left]", (button) =>
    button.addEventListener("click", () => {
      WebGL2RenderingContext.prototype.bindBuffer = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    }),
  );
  await page.click("[data-control=orbit-left]");
  await page.waitForSelector("html[data-cover=failed]");
  assert.match(await page.innerText("#cover-text"), /^The simulator has stopped/);
  const attempt = await saved(page, "#rescue");
  assert.deepEqual([attempt.format, foldedSide(attempt)], ["deepstitch-attempt", "right"]);
  await page.reload();
  await page.waitForSelector("main[data-playing=''][data-stage=aim]");
});

test("work on one lesson in two tabs is all kept", async (t) => {
  const { page, problems } = await visit(t);
  for (const script of [clipDrawing, hurryClock]) await page.context().addInitScript(script);
  const [second] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await second.waitForSelector("html[data-frames]");
  // A tab that is behind another gets a frame a second.
  await page.bringToFront();
  await fold(page, "left");
  await new Student(page).waitSteps(60);
  await second.bringToFront();
  await fold(second, "right");
  await second.getByText("in another tab").waitFor();
  await second.click("#open-course");
  assert.equal(foldedSide(await saved(second, "#course .save-attempt")), "right");
  await second.getByRole("button", { name: "Switch to the attempt" }).click();
  await new Student(second).settle("aim");
  await second.click("#open-course");
  assert.equal(foldedSide(await saved(second, "#course .save-attempt")), "left");
  assert.deepEqual(problems, []);
});

test("an attempt that was started again can be switched back to", async (t) => {
  const { page, student, problems } = await visit(t);
  await fold(page, "right");
  await page.locator(".restart:visible").click();
  await student.settle("fold");
  await page.click("#open-course");
  await page.click("#swap-work");
  await student.settle("aim");
  assert.deepEqual(problems, []);
});

test("the first version of the stored settings is obeyed", async (t) => {
  const { page } = await visit(t);
  const stored = readFileSync("tests/data/preferences-1.json", "utf8");
  await page.evaluate((stored) => localStorage.setItem("deepstitch.preferences", stored), stored);
  await page.reload();
  await page.waitForSelector("html[data-frames]");
  const chosen = await page.$$eval("#settings select", (fields) => fields.map(({ name, value }) => [name, value]));
  assert.deepEqual({ format: "deepstitch-preferences", version: 1, ...Object.fromEntries(chosen) }, JSON.parse(stored));
  assert.ok(await page.$("html[data-hand=left][data-theme=dark][lang^=zh]"));
});

test("a needle whose body has just come out can be regrasped, by mouse and by touch", async (t) => {
  const { page, student, problems } = await visit(t, { hasTouch: true });
  await fold(page, "left");
  await page.click("[data-control=aim-at-ring]");
  await student.settle("drive");
  await page.focus("#next-controls [data-control=drive] input");
  while (!(await page.$("#section [data-grip=deliver]"))) {
    for (let presses = 0; presses < 2; presses++) await page.keyboard.press("ArrowRight");
    await student.settle();
  }
  // A finger lands less exactly.
  for (const [pointer, miss] of [
    [mouse(page), 3],
    [await finger(page), 14],
  ]) {
    const [[x, y]] = await student.handle("section", "deliver");
    await new Student(page, pointer).drag([x + miss, y - miss]);
    await student.settle("draw");
    await page.click("#undo");
    await student.settle("deliver");
  }
  assert.deepEqual(problems, []);
});
