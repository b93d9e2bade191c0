// Prints what was measured, as Markdown tables.
import { STAGE_NAMES } from "./stages.mjs";
import { USUAL_LESSON } from "./steps.mjs";

const STATISTICS = { mean_ms: "the costliest phase's mean step", p99_ms: "99th percentile", most_ms: "worst step" };
const ONE_STITCH_J = { mean_ms: 0.5, p99_ms: 1.25, most_ms: 3 };
const OTHER_LESSONS_J = { mean_ms: 1, p99_ms: 2.5 };

const inJ = (ms, j_ms) => `${(ms / j_ms).toFixed(2)} J`;
const rounded = (value) => String(Number(value.toPrecision(2)));

function table(title, head, rows) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  console.log([`\n${title}\n`, ...[head, widths.map((width) => "-".repeat(width)), ...rows].map(line)].join("\n"));
}

const largest = (phases, key) => phases.toSorted((a, b) => b[key] / b.j_ms - a[key] / a.j_ms)[0];
const listed = (phases, prefix = "") =>
  Object.entries(phases).map(([name, phase]) => ({ ...phase, name: prefix + name }));

function targets({ lesson, jolt_slab_ms, slab_ms, phases, lessons, frames, growth, memory, browser }) {
  const rows = [];
  const row = (name, value, unit, limit, digits = 2) =>
    rows.push([name, `${value.toFixed(digits)} ${unit}`, `${limit} ${unit}`, value <= limit ? "Yes" : "No"]);
  const steps = (name, all, limits) =>
    Object.entries(limits).forEach(([key, limit]) => {
      const phase = largest(all, key);
      row(`${name}: ${STATISTICS[key]} (${phase.name})`, phase[key] / phase.j_ms, "J", limit);
    });
  row("Our tissue on the slab", slab_ms / jolt_slab_ms, "J", 0.25);
  steps(lesson, listed(phases), lesson === USUAL_LESSON ? ONE_STITCH_J : OTHER_LESSONS_J);
  const others = Object.entries(lessons ?? {}).flatMap(([id, { phases }]) => listed(phases, `${id}, `));
  if (lessons) steps("Every lesson", others, OTHER_LESSONS_J);
  if (frames) {
    row("A scene at rest", frames.rest.mean_ms / frames.rest.j_ms, "J", 0.05, 3);
    row("Preparing a frame for the GPU", frames.prepare.mean_ms / frames.prepare.j_ms, "J", 0.15);
    row("Slowest undo", frames.undo.most_ms, "ms", 200, 0);
  }
  if (growth) {
    row("Ten times the tissue nodes", growth.tissue.ratio, "times", 12, 1);
    row("Ten times the thread", growth.thread.ratio, "times", 15, 1);
    row("An eighth stitch, against the first", growth.eighth.ratio, "times", 1.3);
  }
  if (browser) {
    row("Download on WebGPU, gzipped", browser.download_kb, "kB", 600, 0);
    row("From loaded to the first frame", browser.start_ms / jolt_slab_ms, "J", 60, 0);
    const { placed, reopened, simulated } = browser.waiting;
    row("Opening a lesson with three placed stitches", placed.ms / jolt_slab_ms, "J", 300, 0);
    row("Reopening work on them", reopened.ms / jolt_slab_ms, "J", 300, 0);
    row("The same stitches, with no checkpoint", simulated.ms / jolt_slab_ms, "J", 300, 0);
    row("The longest task meanwhile", simulated.longest_ms / jolt_slab_ms, "J", 7, 1);
  }
  if (memory) {
    row(`Memory with ${memory.stitches} stitches and their undo history`, memory.closure_mb, "MB", 64, 0);
    row("Its growth from the 10th reset to the 100th", memory.resets_mb[1] - memory.resets_mb[0], "MB", 0, 1);
  }
  table(`J is ${jolt_slab_ms.toFixed(2)} ms.`, ["Measure", "Result", "At most", "Met"], rows);
}

function usualLesson({ lesson, phases, stages, browser }) {
  const rows = listed(phases).map(({ name, mean_ms, p99_ms, most_ms, j_ms }) => [
    name,
    mean_ms.toFixed(2),
    ...[mean_ms, p99_ms, most_ms].map((ms) => inJ(ms, j_ms)),
    ...(browser ? [inJ(browser.phases[name].mean_ms, browser.phases[name].j_ms)] : []),
    ...Object.values(stages?.[name] ?? {}).map((share) => `${(100 * share).toFixed(0)}%`),
  ]);
  const extra = [...(browser ? ["Chromium"] : []), ...(stages ? STAGE_NAMES : [])];
  table(`The lesson ${lesson}`, ["Phase", "Mean, ms", "Mean", "99th", "Worst", ...extra], rows);
}

function eachLesson(lessons) {
  const rows = Object.entries(lessons).map(([id, { phases, stitches }]) => {
    const [{ name, mean_ms, p99_ms, j_ms }, worst] = ["mean_ms", "most_ms"].map((key) => largest(listed(phases), key));
    return [id, String(stitches), name, inJ(mean_ms, j_ms), inJ(p99_ms, j_ms), inJ(worst.most_ms, worst.j_ms)];
  });
  table("Each lesson", ["Lesson", "Stitches", "Costliest phase", "Mean", "99th", "Worst step of all"], rows);
}

function besidePeers({ slab, thread, knot, j_ms }) {
  const outcome = ({ failure, force_n, stretch_pct, mean_ms }) =>
    failure ? `${failure} at ${rounded(force_n)} N` : `holds, ${stretch_pct.toFixed(1)}% longer, ${inJ(mean_ms, j_ms)}`;
  const row = (name, results, cell) => [name, ...Object.values(results).map(cell)];
  const pulls = (name, results) => [
    row(`${name} at its real mass`, results, ({ real }) => outcome(real)),
    row("The same, made heavier", results, ({ heavier }) =>
      heavier ? `${heavier.massScale.toLocaleString("en")} times: ${outcome(heavier)}` : "",
    ),
  ];
  const pressed = ({ mean_ms, indentation_mm, error_pct }) =>
    `${inJ(mean_ms, j_ms)}; sinks ${indentation_mm.toFixed(2)} mm, within ${error_pct.toFixed(1)}%`;
  const rows = [row("Slab of 200 kPa", slab, pressed), ...pulls("Thread", thread), ...pulls("Knot", knot)];
  table("Beside other engines", ["Work", ...Object.keys(slab)], rows);
}

export function report(result) {
  const { indentation_mm, jolt_indentation_mm, memory_mb, lessons, frames, browser, peers, hash } = result;
  targets(result);
  usualLesson(result);
  if (lessons) eachLesson(lessons);
  if (peers) besidePeers(peers);
  console.log(
    `\nThe layered slab sinks ${indentation_mm.toFixed(2)} mm, and ${jolt_indentation_mm.toFixed(2)} mm in Jolt.`,
  );
  console.log(`One stitch and its undo history take ${memory_mb.toFixed(0)} MB.`);
  if (frames) {
    const { status, settling } = frames;
    console.log(`The section and the page's other state take ${inJ(status.mean_ms, status.j_ms)} a frame.`);
    console.log(`Coming to rest takes ${settling.count} frames of ${inJ(settling.mean_ms, settling.j_ms)}.`);
  }
  if (browser) console.log(`Chromium ends in ${browser.hash === hash ? "the same" : "a different"} state as Node.`);
  for (const [backend, rate] of Object.entries(browser?.software_fps ?? {})) {
    console.log(`The lowest quality on software ${backend}, at 960 x 600, draws ${rate.toFixed(1)} frames a second.`);
  }
}
