// Starts the simulator, or says why it cannot.

import type { Rescue, Simulator } from "deepstitch-wasm";
import { offerRescue, showFailure, showProgress, showWarning } from "./cover";
import { closeDialogs, messageOf } from "./dom";
import { IS_FRAMED, connectHost } from "./embed/host";
import { Platform, type ScormVersion } from "./embed/scorm";
import { needsWebgl } from "./graphics";
import { followLook } from "./look";
import { readParameters } from "./parameters";
import { createPlayer } from "./player";
import { applyPreferences, readPreferences } from "./preferences";
import { loadWasm, wasm } from "./wasm";
import { explained, say } from "./words";

declare global {
  /** A SCORM package's settings, from a script within it. */
  var deepstitchPackage: { scorm: ScormVersion; lesson: object } | undefined;
}

const [parameters, ignored] = readParameters(location);
const [preferences, host, packaged] = [
  readPreferences(parameters),
  connectHost(parameters.host),
  globalThis.deepstitchPackage,
];

let rescue: Rescue | undefined;

function warn(topic: string, message: string): void {
  showWarning(topic, message);
  if (message) host.send({ type: "error", message, fatal: false });
}

function fail(explanation: string, cause: unknown): void {
  const attempt = rescue?.attempt();
  closeDialogs();
  showFailure(explanation, explained(messageOf(cause)));
  if (attempt !== undefined) offerRescue(attempt);
  host.fail(`${explanation} (${messageOf(cause)})`);
}

function openLesson(simulator: Simulator): void {
  const mode = parameters.demo ? "watch" : parameters.mode;
  if (packaged) {
    simulator.load(JSON.stringify(packaged.lesson), mode);
    return;
  }
  try {
    simulator.load(parameters.lesson, mode);
  } catch (error) {
    warn("lesson", say.failures.lesson(explained(messageOf(error))));
    simulator.load(undefined, mode);
  }
}

function start(platform: Platform | undefined): void {
  const [slot] = crypto.getRandomValues(new Uint32Array(1));
  const simulator = new wasm.Simulator(
    parameters.store ?? true,
    platform ? { bookmark: platform.suspendData, slot } : null,
  );
  rescue = simulator.rescue();
  openLesson(simulator);
  followLook(simulator, preferences);
  const player = createPlayer(simulator, { backend: parameters.backend, host, platform, fail });
  player.pause(IS_FRAMED && !parameters.autostart);
  host.serve(player);
}

applyPreferences(preferences);
for (const [name, given, allowed] of ignored) warn(name, say.failures.ignored(name, given, allowed));
// A link that differs only after its # does not load the page again.
window.addEventListener("hashchange", () => {
  location.reload();
});
const platform =
  packaged &&
  new Platform(packaged.scorm, (saved) => {
    showWarning("platform", saved ? "" : say.failures.platform);
  });
needsWebgl(parameters.backend)
  .then((webgl) => loadWasm(webgl, showProgress))
  .then(
    () => {
      try {
        start(platform);
      } catch (error) {
        fail(say.failures.stopped, error);
      }
    },
    (error: unknown) => {
      fail(error instanceof URIError ? say.failures.download : say.failures.wasm, error);
    },
  );
