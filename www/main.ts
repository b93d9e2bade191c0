// Starts the simulator, or says why it cannot, and runs the frame loop.

import loadWasm, { Opening, Simulator } from "deepstitch-wasm";
import { controls } from "./controls";
import { course } from "./course";
import { display } from "./display";
import { find, html } from "./dom";
import { listen } from "./input";
import type { Status } from "./status";
import { FAILURES } from "./words";

/** Past this, more pixels cost time and show nothing. */
const HIGHEST_PIXEL_RATIO = 2;

function fail(explanation: string, cause?: unknown): void {
  html("#cover-title").textContent = FAILURES.title;
  html("#cover-text").textContent = explanation;
  html("#cover-cause").textContent = cause instanceof Error ? cause.message : "";
  document.documentElement.dataset.state = "failed";
}

function run(simulator: Simulator): void {
  const [field, section] = [html("#field"), html("#section")];
  const [showStatus, followCourse] = [display(), course(simulator)];
  const showOffers = controls((control, value) => {
    simulator.control(control, value);
  });
  let last: number | undefined;
  const frame = (now: number): void => {
    try {
      const ratio = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO);
      simulator.resize(field.clientWidth, field.clientHeight, ratio, section.clientWidth, section.clientHeight);
      const json = simulator.frame((now - (last ?? now)) / 1000);
      last = now;
      if (json !== undefined) {
        const status = JSON.parse(json) as Status;
        showStatus(status, followCourse(status));
        showOffers(status.offers);
        if (document.documentElement.dataset.state === "loading") {
          Object.assign(document.documentElement.dataset, { state: "ready", backend: simulator.backend() });
        }
      }
      requestAnimationFrame(frame);
    } catch (error) {
      fail(FAILURES.stopped, error);
    }
  };
  listen(simulator);
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const backend = query.get("backend");
  let explanation = FAILURES.backend;
  try {
    if (backend !== null && backend !== "webgpu" && backend !== "webgl2") throw new Error(`It is "${backend}".`);
    explanation = FAILURES.wasm;
    await loadWasm({ module_or_path: "deepstitch_bg.wasm" });
    explanation = FAILURES.address;
    const opening = new Opening(query.get("lesson"), query.get("demo") === "1" ? "watch" : query.get("mode"));
    explanation = FAILURES.graphics;
    const canvas = find("canvas", HTMLCanvasElement);
    const simulator = await Simulator.start(opening, canvas, backend === null ? undefined : backend === "webgpu");
    canvas.addEventListener("webglcontextlost", () => {
      simulator.save();
      fail(FAILURES.stopped, new Error("The browser took away its graphics."));
    });
    run(simulator);
  } catch (error) {
    fail(explanation, error);
  }
}

void start();
