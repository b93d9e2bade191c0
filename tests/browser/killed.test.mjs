// A browser that is killed gives a page no last event, so only what was already stored can be had.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../../scripts/serve.mjs";
import { LONG, launch } from "./browser.mjs";
import { Student } from "./student.mjs";
import { sample } from "./tries.mjs";

const KEY = "deepstitch.attempt.simple-buried.practise";

test("after a browser is killed in mid-knot, the knot is carried on from there", LONG, async (t) => {
  const [profile, { server, url }] = [mkdtempSync(join(tmpdir(), "deepstitch-")), await serve(0)];
  const start = () => launch({ graphics: "webgl2", profile, viewport: { width: 720, height: 450 } });
  let browser = await start();
  t.after(async () => {
    await browser.close();
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  // Both bites are a sample's. The student then lays the first throw.
  const whole = sample("attempt-3-physics-13");
  const tying = whole.actions.findIndex(([, action]) => action.do === "throw");
  const bitten = {
    ...whole,
    student: undefined,
    actions: whole.actions.slice(0, tying),
    steps: whole.actions[tying][0],
  };
  await browser.page.goto(`${url}icon.svg`);
  await browser.page.evaluate((entry) => localStorage.setItem(...entry), [KEY, JSON.stringify(bitten)]);
  await browser.page.goto(`${url}?quality=low`);
  await browser.page.click("main[data-playing=''][data-stage=wrap] #next-controls button.primary");
  await new Student(browser.page).settle("tighten");

  // The browser writes its storage to disk some seconds after the page does. This mark goes in the same write or a later one.
  await browser.page.waitForFunction((key) => localStorage.getItem(key).includes('"throw"'), KEY);
  await browser.page.evaluate(() => localStorage.setItem("flushed", "yes"));
  const folder = join(profile, "Default", "Local Storage", "leveldb");
  const isOnDisk = () =>
    readdirSync(folder).some((name) => name.endsWith(".log") && readFileSync(join(folder, name)).includes("flushed"));
  while (!isOnDisk()) await sleep(200);
  await browser.kill();

  browser = await start();
  const { page, problems } = browser;
  await page.goto(`${url}?quality=low`);
  await page.waitForSelector("main[data-playing=''][data-stage=tighten]");
  assert.deepEqual([await page.innerText("#notice"), problems], ["", []]);
  await page.click("#undo");
  await new Student(page).settle("wrap");
});
