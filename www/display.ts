// Shows the simulator's status: guidance, gauge, section and readings.

import { create, find, html, setText, whenChanged } from "./dom";
import { instruction } from "./guidance";
import { knotDiagrams } from "./knot";
import { marksIn } from "./marks";
import { readings } from "./readings";
import { firstTerms } from "./terms";
import type { Overview, Status } from "./types";
import { clock, fixed, newtons } from "./units";
import { say } from "./words";

/** The gauge goes as the square root of force, so that a puncture and a hard pull both show. */
const GAUGE_FULL_N = 12;
const gaugeShare = (force: number): string => `${String(100 * Math.min(Math.sqrt(force / GAUGE_FULL_N), 1))}%`;

type Show = (status: Status, overview: Overview) => void;

function guidance(): Show {
  const steps = (Object.keys(say.steps) as (keyof typeof say.steps)[]).map((stage) => ({ stage, item: create("li") }));
  html("#steps").append(...steps.map(({ item }) => item));
  const [line, notice, main] = [html("#instruction"), html("#notice"), html("main")];
  const explain = firstTerms();
  const tools = document.querySelectorAll<HTMLElement>("#tools [data-kit]");
  return (status, { lesson }) => {
    const { stage, settled, stitches, aided, sectioned, ticks, toured, shown, playing, can } = status;
    for (const step of steps) {
      setText(step.item, say.steps[step.stage]);
      step.item.ariaCurrent = step.stage === stage ? "step" : null;
      step.item.hidden = !status.stages.includes(step.stage);
    }
    setText(line, instruction(status.prompt));
    explain([lesson.id, aided ? instruction(status.prompt) : ""]);
    setText(notice, status.notice ? say.notices[status.notice] : "");
    for (const tool of tools) tool.ariaPressed = String(tool.dataset.kit === status.kit);
    const state = {
      stage,
      settled,
      stitches,
      aided,
      sectioned,
      ticks,
      toured,
      shown,
      idle: status.idle,
      acting: can.act,
    };
    const [step, mistake] = [status.step?.do ?? "", status.prompt.say === "mistake" ? status.prompt.of[0].made : ""];
    // The way back is at the top of the panel.
    if (mistake && mistake !== main.dataset.mistake) html("#panel").scrollTop = 0;
    for (const [name, value] of Object.entries({ ...state, step, mistake, playing: playing?.kind ?? "" })) {
      if (main.dataset[name] !== String(value)) main.dataset[name] = String(value);
    }
  };
}

/** The buttons that move through time, and the bar that shows where in it the picture is. */
function transport(): Show {
  const button = (selector: string): HTMLButtonElement => find(selector, HTMLButtonElement);
  const buttons = ["#undo", "#show-step", "#replay", "#open-debrief", "#strain", "#step-on", "#step-back"].map(button);
  const [slow, strain] = [button("#slow"), button("#strain")];
  const [bar, pause, time] = [html("#transport"), button("#pause"), html("#time")];
  const [scrubber, progress] = [find("#scrubber", HTMLInputElement), find("#waiting progress", HTMLProgressElement)];
  return (status, { visiting }) => {
    const { can, playing, paused, waiting } = status;
    const allowed = [can.undo, can.showStep, can.replay, can.debrief || visiting, can.strain, can.stepOn, can.stepBack];
    buttons.forEach((each, index) => each.toggleAttribute("disabled", !allowed[index]));
    bar.hidden = playing ? ["preparing", "resuming"].includes(playing.kind) : can.act;
    slow.ariaPressed = String(status.slow);
    setText(strain, say.controls.strain ?? "");
    setText(pause, paused ? say.page.play : say.page.pause);
    if (playing?.kind === "replaying") {
      const text = `${clock(playing.atS)} / ${clock(playing.lengthS)}`;
      Object.assign(scrubber, { max: playing.lengthS, valueAsNumber: playing.atS, ariaValueText: text });
      bar.ariaBusy = String(waiting);
      setText(time, text);
    } else if (playing && "share" in playing) progress.value = playing.share;
  };
}

function gauge(): (status: Status) => void {
  const [name, force, fill, limit] = [html("#gauge-name"), html("#force"), html("#gauge-fill"), html("#gauge-limit")];
  return (status) => {
    setText(name, say.gauge[status.gauge]);
    setText(force, newtons(status.forceN));
    fill.style.width = gaugeShare(status.forceN);
    limit.hidden = status.givesWayN === null;
    limit.style.left = gaugeShare(status.givesWayN ?? 0);
  };
}

function section(): (status: Status) => void {
  const [pane, drawing] = [html("#section"), find("#drawing", SVGElement)];
  return ({ section: { paths, pxPerMm, unitsPerPx, threadMm, threadColour, tailColour } }) => {
    pane.style.setProperty("--tail", `rgb(${tailColour.join()})`);
    pane.style.setProperty("--thread", `rgb(${threadColour.join()})`);
    pane.style.setProperty("--thread-mm", String(threadMm));
    pane.style.setProperty("--mm", `calc(${pxPerMm.toFixed(1)}px * var(--scale))`);
    drawing.style.setProperty("--units", String(unitsPerPx || 1));
    for (const path of drawing.querySelectorAll<SVGElement>("[data-path]")) {
      const data = paths[path.dataset.path as keyof typeof paths];
      if (path.getAttribute("d") !== data) path.setAttribute("d", data);
    }
  };
}

/** The legend of a colour map, or the counts of the Inspect view. */
function legends(): (status: Status) => void {
  const [legend, layers] = [html("#map-legend"), html("#layers")];
  const showMap = whenChanged(([name, ...stops]: string[]) => {
    legend.replaceChildren(create("b", name ?? ""), create("i"), ...stops.map((stop) => create("span", stop)));
  });
  return ({ view, fullScale: [tensionN, strain], census }) => {
    [legend.hidden, layers.hidden] = [view !== "tension" && view !== "strain", !census];
    if (view === "tension") showMap([say.page.tension, ...[0, 0.25, 1].map((share) => newtons(share * tensionN, 0))]);
    if (view === "strain") showMap([say.page.strain, ...[0, 50, 100].map((share) => `${fixed(share * strain)}%`)]);
    for (const [layer, count] of Object.entries(census ?? {})) {
      setText(html(`#layers [name=${layer}] ~ b`), count.toLocaleString(say.tag));
    }
  };
}

export function display(): Show {
  const parts: Show[] = [
    guidance(),
    transport(),
    gauge(),
    section(),
    knotDiagrams(),
    readings(),
    legends(),
    marksIn("field"),
    marksIn("section"),
  ];
  return (status, overview) => {
    for (const show of parts) show(status, overview);
  };
}
