// Starts the simulator, or says why it cannot.

import loadWasm, { Opening, Simulator } from "deepstitch-wasm";
import { controls } from "./controls";
import { course } from "./course";
import { display } from "./display";
import { find, html, setText } from "./dom";
import { listen } from "./input";
import { runFrames } from "./loop";
import { type Preferences, applyPreferences, listenToPreferences, readPreferences, skinColour } from "./preferences";
import { explained, say } from "./words";

/** The build fills this in. A server that compresses the file gives no length to go by. */
declare const WASM_BYTES: number;

function fail(explanation: string, cause?: unknown): void {
  html("#cover-title").textContent = say.failures.title;
  html("#cover-text").textContent = explanation;
  html("#cover-cause").textContent = cause instanceof Error ? explained(cause.message) : "";
  document.documentElement.dataset.state = "failed";
}

async function download(): Promise<Response> {
  const [response, bar] = [await fetch("deepstitch_bg.wasm"), find("#cover progress", HTMLProgressElement)];
  if (!response.ok) throw new Error(`${String(response.status)} ${response.statusText}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      bar.value += chunk.length / WASM_BYTES;
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

function followLook(simulator: Simulator, preferences: Preferences): void {
  const [view, layers] = [find("#view", HTMLSelectElement), html("#layers")];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const send = (): void => {
    const boxes = [...layers.querySelectorAll("input")].map(({ name, checked }) => [name, checked] as const);
    const look = {
      view: view.value,
      layers: Object.fromEntries(boxes),
      skin: skinColour(preferences),
      leftHanded: preferences.hand === "left",
      reducedMotion: calm.matches,
    };
    simulator.set_look(look, preferences.quality === "auto" ? null : preferences.quality);
  };
  for (const source of [view, layers, calm]) source.addEventListener("change", send);
  listenToPreferences(preferences, send);
  send();
}

function run(simulator: Simulator): void {
  const [showStatus, followCourse, { dataset }] = [display(), course(simulator), document.documentElement];
  const showOffers = controls((control, value) => {
    simulator.control(control, value);
  });
  listen(simulator);
  runFrames(
    simulator,
    (status) => {
      showStatus(status, followCourse(status));
      showOffers(status);
      if (dataset.state === "loading") Object.assign(dataset, { state: "ready", backend: simulator.backend() });
    },
    (cause) => {
      fail(say.failures.stopped, cause);
    },
  );
}

async function start(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const [[preferences, ignored], backend] = [readPreferences(query), query.get("backend")];
  applyPreferences(preferences);
  setText(html("#warning"), ignored.map((parameter) => say.failures.ignored(...parameter)).join(" "));
  if (backend !== null && backend !== "webgpu" && backend !== "webgl2") {
    fail(say.failures.backend(backend));
    return;
  }
  let explanation = say.failures.wasm;
  try {
    await loadWasm({ module_or_path: download() });
    explanation = say.failures.address;
    const opening = new Opening(query.get("lesson"), query.get("demo") === "1" ? "watch" : query.get("mode"));
    explanation = say.failures.graphics;
    const canvas = find("canvas", HTMLCanvasElement);
    const simulator = await Simulator.start(opening, canvas, backend === null ? undefined : backend === "webgpu");
    canvas.addEventListener("webglcontextlost", () => {
      simulator.save();
      fail(say.failures.stopped, new Error(say.failures.contextLost));
    });
    followLook(simulator, preferences);
    run(simulator);
  } catch (error) {
    fail(explanation, error);
  }
}

void start();
