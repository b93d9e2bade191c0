// Finished tries, without the minutes that a stitch takes. Work from other physics keeps its stored result, so a sample's
// result is put on its first action alone.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { ask } from "./host.mjs";

export const sample = (name) => JSON.parse(readFileSync(`tests/data/${name}.json`, "utf8"));

const shortened = (attempt, at) => ({ ...attempt, actions: [[at, attempt.actions[0][1]]], steps: at + 5 });
/** These score 31, with a stitch that is upside down, and 100. */
export const [FAIL, PASS] = [shortened(sample("attempt-1"), 1), shortened(sample("attempt-3"), 2)];

export async function finish(page, frame, attempt) {
  const state = JSON.parse((await ask(page, { type: "get-state" })).state);
  await ask(page, { type: "set-state", state: { ...state, attempt } });
  await frame.waitForSelector("#notice:has-text('other physics')");
  const reported = page.evaluate(
    () => new Promise((then) => addEventListener("message", ({ data }) => data.type === "result" && then(data))),
  );
  await page.evaluate(() => {});
  await frame.focus("canvas");
  await frame.$eval("#open-debrief", (button) => button.click());
  return reported;
}

/** The two packages of a lesson, or of the usual one, by their versions. `name` keeps one test file's from another's. */
export function packages(name, lesson) {
  const folder = `target/journeys/${name}`;
  mkdirSync(folder, { recursive: true });
  if (lesson) writeFileSync(`${folder}/lesson.json`, JSON.stringify(lesson));
  execFileSync("node", ["scripts/scorm.mjs", "--out", folder, ...(lesson ? [`${folder}/lesson.json`] : [])], {
    stdio: "pipe",
  });
  return { 1.2: `${folder}/deepstitch-scorm12.zip`, 2004: `${folder}/deepstitch-scorm2004.zip` };
}
