// The running simulator: it starts, pauses and reports, for the student and for whatever page holds it.

import type { Simulator } from "deepstitch-wasm";
import { followCheckpoints } from "./checkpoints";
import { controls } from "./controls";
import { course } from "./course";
import { showPoster, uncover } from "./cover";
import { display } from "./display";
import { closeDialogs, html, whenChanged } from "./dom";
import type { Host, Player } from "./embed/host";
import type { Place, Progress } from "./embed/protocol";
import type { Platform } from "./embed/scorm";
import type { Engine } from "./engine";
import { type Backend, openScreen } from "./graphics";
import { listen } from "./input";
import { runFrames } from "./loop";
import type { Overview, Status, Outcome } from "./types";
import { say } from "./words";

interface Surroundings {
  graphics: { backend: Backend; forced: boolean };
  /** Whether the page stands alone, at an address that asks for no lesson or mode. */
  isBare: boolean;
  host: Host;
  platform: Platform | undefined;
  prefer: Player["prefer"];
  fail: (explanation: string, cause: unknown) => void;
}

const placeOf = ({ lesson, mode }: Overview): Place => ({ lesson: lesson.id, mode });

function reporter(
  simulator: Simulator,
  { host, platform }: Surroundings,
): (status: Status, overview: Overview) => void {
  const sendProgress = whenChanged((progress: Progress) => {
    host.send({ type: "progress", ...progress });
  });
  let revision = -1;
  return ({ stage, stitches, playing, revision: now }, overview) => {
    if (revision !== now) platform?.update();
    for (const result of JSON.parse(simulator.take_outcomes()) as Outcome[]) host.send({ type: "result", ...result });
    revision = now;
    const stitchesWanted = overview.lesson.stitches.length;
    if (!playing) sendProgress({ ...placeOf(overview), step: stage, stitches, stitchesWanted });
  };
}

async function run(engine: Engine, surroundings: Surroundings, isPaused: () => boolean): Promise<void> {
  const { graphics, fail } = surroundings;
  const screen = await openScreen(engine, graphics, (cause) => {
    fail(say.failures.contextLost, cause);
  });
  const { simulator } = engine;
  const [showStatus, followCourse, report] = [
    display(),
    course(simulator, surroundings.isBare),
    reporter(simulator, surroundings),
  ];
  const showOffers = controls((control, value) => {
    simulator.control(control, value);
  });
  const showBackend = whenChanged((name: string) => (document.documentElement.dataset.backend = name));
  const stop = (cause: unknown): void => {
    fail(say.failures.stopped, cause);
  };
  const useCheckpoints = followCheckpoints(simulator, engine.stores, stop);
  listen(simulator);
  runFrames(simulator, {
    isHeld: () => isPaused() || !screen.isReady(),
    show(status) {
      const overview = followCourse(status);
      showStatus(status, overview);
      showOffers(status);
      report(status, overview);
      showBackend(screen.backend);
      uncover();
      useCheckpoints();
    },
    fail: stop,
  });
}

/** It begins paused, and takes no graphics until it is first let run. */
export function createPlayer(engine: Engine, surroundings: Surroundings): Player {
  let [paused, started] = [true, false];
  const pause = (wanted: boolean): void => {
    paused = wanted;
    if (paused) {
      engine.simulator.save();
      showPoster(engine.overview().lesson, started ? "paused" : "poster");
    } else if (!started) {
      started = true;
      run(engine, surroundings, () => paused).catch((error: unknown) => {
        surroundings.fail(error instanceof URIError ? say.failures.download : say.failures.graphics, error);
      });
    } else if (document.documentElement.dataset.backend) uncover();
  };
  html("#start").addEventListener("click", () => {
    pause(false);
  });
  const change = (act: (simulator: Simulator) => void): void => {
    act(engine.simulator);
    closeDialogs();
    pause(paused);
  };
  return {
    place: () => placeOf(engine.overview()),
    load(lesson, mode) {
      change((simulator) => {
        simulator.load(lesson, mode);
      });
    },
    reset() {
      change((simulator) => {
        simulator.restart();
      });
    },
    pause,
    prefer(settings) {
      surroundings.prefer(settings);
      pause(paused);
    },
    state: () => engine.simulator.state(),
    setState(state) {
      change((simulator) => {
        simulator.set_state(state);
      });
    },
    attempt: () => engine.simulator.own_attempt(),
    review(attempt) {
      change((simulator) => {
        simulator.review(attempt);
      });
    },
  };
}
