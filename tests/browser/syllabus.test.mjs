// Planning an excision and taking stitches out, by mouse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visitsAt } from "./visit.mjs";

const visit = visitsAt(1000, 640);

test("a student pinches the skin, drags the ellipse round, and cuts the wound that they drew", async (t) => {
  const { page, student, problems } = await visit(t, { query: "?lesson=excision&mode=practise" });
  await student.settle("plan");
  for (let pinches = 0; pinches < 4; pinches++) await student.obey();
  const folds = (await student.readings()).filter(([name]) => name.startsWith("Fold"));
  assert.equal(folds.toSorted((a, b) => parseFloat(b[1]) - parseFloat(a[1]))[0][0], "Fold at 68°");

  const [tip] = await student.handle("field", "tip");
  await student.drag(tip, [tip[0] - 150, tip[1]]);
  await student.settle();
  assert.ok((await student.reading("Ellipse")) > 27);
  await page.getByRole("button", { name: "Cut the ellipse out" }).click();
  await student.settle("fold");
  await student.fold("left");
  assert.deepEqual(problems, []);
});

test("a student takes the stitches out by following the page, and passes", async (t) => {
  const { page, student, problems } = await visit(t, { query: "?lesson=removal&mode=practise" });
  await student.settle("remove");
  await student.during("remove", async () => {
    const step = await page.getAttribute("main", "data-step");
    await (step === "draw-across" ? student.follow(["draw-out"], 1) : student.follow([step]));
    await student.settle();
  });
  await page.waitForSelector("#debrief[open]");
  assert.match(await page.innerText("#debrief"), /Passed/);
  assert.deepEqual(problems, []);
});
