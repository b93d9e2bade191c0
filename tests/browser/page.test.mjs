// Start-up, the picture on both back ends, and the page's own controls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./browser.mjs";
import { count, difference, picture, threadWholeness } from "./picture.mjs";
import { Student, mouse } from "./student.mjs";

const SMALL = { viewport: { width: 860, height: 560 } };

async function visit(t, options) {
  const site = await open({ ...SMALL, ...options });
  t.after(site.close);
  return { ...site, student: new Student(site.page, mouse(site.page)) };
}

test("WebGPU and WebGL2 draw the same picture", async (t) => {
  const pictures = [];
  for (const backend of ["webgpu", "webgl2"]) {
    const { page, student, problems, close } = await visit(t, { query: `?backend=${backend}` });
    assert.equal(await page.getAttribute("html", "data-backend"), backend);
    await student.waitSteps(150);
    const shown = await picture(page);
    for (const thing of ["skin", "fat", "steel", "thread"])
      assert.ok(count(shown, thing) > 150, `${backend}: no ${thing}`);
    assert.ok(threadWholeness(shown) > 0.9, `${backend}: the thread is in pieces`);
    assert.deepEqual(problems, []);
    pictures.push(shown);
    await close();
  }
  const { mean, plain } = difference(...pictures);
  assert.ok(mean < 1 && plain < 0.003, `mean ${mean}, plainly different ${plain}`);
});

test("with neither back end, the page says so", async (t) => {
  const { page } = await visit(t, { graphics: "none" });
  assert.equal(await page.getAttribute("html", "data-state"), "failed");
  assert.match(await page.innerText("#cover"), /neither WebGPU nor WebGL2/);
});

test("an unknown back end is named, as text", async (t) => {
  const { page } = await visit(t, { query: "?backend=<b>vulkan" });
  assert.match(await page.innerText("#cover"), /must be "webgpu" or "webgl2".*"<b>vulkan"/s);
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
  await page.getByRole("button", { name: "Fold the left edge" }).click();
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
