// Work that has been simulated once is not waited for again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { visitsAt } from "./visit.mjs";

const visit = visitsAt(860, 560);

/** Reloads, and returns how far the bar got before the student could work. Simulating would fill it. */
async function furthestShare(page) {
  await page.reload();
  await page.waitForSelector("main[data-playing='']");
  return page.evaluate(() => Math.max(0, ...window.shares.filter((share) => share < 0.9)));
}

test("placed stitches come with the site, and work on them is reopened from its own checkpoint", async (t) => {
  const { page, student, problems } = await visit(t, { query: "?lesson=removal&mode=practise&store=0" });
  await page.addInitScript(() => {
    const { set } = Object.getOwnPropertyDescriptor(HTMLProgressElement.prototype, "value");
    window.shares = [];
    Object.defineProperty(HTMLProgressElement.prototype, "value", {
      set(share) {
        if (!this.closest("#cover")) window.shares.push(share);
        set.call(this, share);
      },
    });
  });
  await page.goto(page.url().replace("&store=0", ""));
  assert.ok((await furthestShare(page)) < 0.5);
  assert.ok(await page.evaluate(() => window.shares.length > 0));

  await student.settle("remove");
  await student.follow(["lift"]);
  await page.waitForSelector("main[data-idle=true][data-step=cut-at-skin]");
  await page.route("**/*.placed?*", (route) => route.fulfill({ body: "damaged" }));
  assert.ok((await furthestShare(page)) < 0.5);
  await page.waitForSelector("main[data-settled=true][data-step=cut-at-skin]");
  assert.equal(await page.innerText("#notice"), "");

  await page.unrouteAll();
  await page.click("#undo");
  await page.waitForSelector("main[data-playing=''][data-step=lift]");
  assert.ok(await page.evaluate(() => window.shares.every((share) => share < 0.5 || share > 0.9)));
  assert.deepEqual(problems, []);
});

test("with store=0 no database is made, and a damaged file is simulated instead", async (t) => {
  const { page, problems } = await visit(t, { query: "?lesson=removal&mode=practise&store=0" });
  await page.route("**/*.placed?*", (route) => route.fulfill({ body: "damaged" }));
  await page.reload();
  await page.waitForFunction(() => document.querySelector("main[data-playing=preparing] progress")?.value > 0.03);
  assert.deepEqual([await page.evaluate(() => indexedDB.databases()), problems], [[], []]);
});
