// The views, and the page's own controls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { downloads } from "./browser.mjs";
import { clipDrawing, slowRenderer } from "./painting.mjs";
import { count, picture } from "./picture.mjs";
import { Student, pen } from "./student.mjs";
import { visitsAt } from "./visit.mjs";

const visit = visitsAt(860, 560);

test("the build with WebGL2 is fetched only where it is needed", async (t) => {
  for (const [graphics, query, build] of [
    ["webgpu", "", "deepstitch_bg.wasm"],
    ["webgpu", "?backend=webgl2", "deepstitch_webgl_bg.wasm"],
    ["webgl2", "", "deepstitch_webgl_bg.wasm"],
  ]) {
    const { page, close } = await visit(t, { graphics, query });
    await page.waitForSelector("html[data-frames]");
    assert.deepEqual(
      (await downloads(page)).filter((name) => name.includes("wasm")),
      [build],
    );
    await close();
  }
});

test("each view and skin tone changes the picture", async (t) => {
  const { page, student, problems } = await visit(t, { query: "?lesson=sandbox" });
  for (const name of ["Evert the left edge", "Aim through both rings"]) {
    await page.getByRole("button", { name }).click();
    await student.settle();
  }
  const shown = {};
  for (const view of ["see-through", "tension", "strain", "natural"]) {
    await page.selectOption("#view", view);
    await student.nextStep();
    shown[view] = await picture(page);
    assert.equal(await page.isVisible("#map-legend"), ["tension", "strain"].includes(view));
  }
  assert.ok(count(shown["see-through"], "thread") > 50 && count(shown.tension, "skin") === 0);
  assert.ok(count(shown.strain, "strained") > 500 && count(shown.natural, "strained") < 50);

  await page.click("#open-settings");
  await page.selectOption("[name=skin]", "6");
  await page.keyboard.press("Escape");
  await student.nextStep();
  assert.ok(count(await picture(page), "skin") < 0.1 * count(shown.natural, "skin"));

  await page.reload();
  await page.waitForSelector("main[data-playing='']");
  assert.equal(await page.inputValue("[name=skin]"), "6");
  assert.deepEqual(problems, []);
});

test("quality comes down on a slow renderer, and an idle page stops drawing", async (t) => {
  const { page } = await visit(t, { quality: "auto", aids: [clipDrawing, slowRenderer] });
  await page.waitForSelector("html[data-quality=low] main[data-idle=true]");
  const drawnOver = (frames) =>
    page.evaluate(async (frames) => {
      const before = Number(document.documentElement.dataset.frames);
      for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
      return Number(document.documentElement.dataset.frames) - before;
    }, frames);
  assert.equal(await drawnOver(60), 0);
  await page.getByRole("button", { name: "Evert the left edge" }).click();
  assert.ok((await drawnOver(10)) > 0);
});

test("a left-hander folds with a pen, and a drag that ends outside the pane lets go", async (t) => {
  const { page } = await visit(t, { query: "?hand=left" });
  const student = new Student(page, await pen(page));
  await student.settle("fold");
  const [field, section] = await Promise.all(["#field", "#section"].map((pane) => page.locator(pane).boundingBox()));
  const [start, , end] = await student.handle("field", "right-edge");
  assert.ok(section.x < field.x && start[0] > field.x + field.width / 2 && end[0] > start[0]);
  await student.drag(start, end, [end[0] + 40, 2]);
  await student.settle("aim");
  await student.aim();
  assert.match(await student.words("Will enter"), /^right undersurface/);
  assert.equal(await page.locator("[data-grip=right-edge]").count(), 0);

  const more = page.getByRole("button", { name: "Drive: more" });
  for (let presses = 0; presses < 5; presses++) await more.click();
  await student.settle();
  assert.match(await student.words("In"), /^right undersurface/);
});

test("dragging orbits the view and the wheel zooms it", async (t) => {
  const { page, student } = await visit(t);
  await student.settle();
  const apart = async () => {
    await student.nextStep();
    const [[left], [right]] = [await student.handle("field", "left-edge"), await student.handle("field", "right-edge")];
    return [right[0] - left[0], right[1] - left[1]];
  };
  const [width] = await apart();
  await page.mouse.move(80, 420);
  await page.mouse.wheel(0, -400);
  const [zoomed, level] = await apart();
  assert.ok(zoomed > 1.5 * width && Math.abs(level) < 1);
  await student.drag([80, 420], [220, 420]);
  assert.ok(Math.abs((await apart())[1]) > 20);
});

test("a wound of a bad size is refused by name, and the work is kept", async (t) => {
  const { page, student } = await visit(t, { query: "?lesson=sandbox" });
  await page.getByRole("button", { name: "Evert the left edge" }).click();
  await student.settle("aim");
  await page.getByText("Site and wound").click();
  await page.fill("[name=width]", "40");
  await page.keyboard.press("Enter");
  assert.match(await page.innerText("#sandbox-error"), /width.* from 2 to 15, not 40/i);
  await student.nextStep();
  assert.equal(await student.stage(), "aim");
  await page.fill("[name=width]", " 15 ");
  await page.keyboard.press("Enter");
  await student.settle("fold");
  assert.equal(await page.innerText("#sandbox-error"), "");
});
