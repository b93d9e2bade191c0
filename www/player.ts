// The running simulator: it starts, pauses and reports, for the student and for whatever page holds it.

import type { Simulator } from "deepstitch-wasm";
import { controls } from "./controls";
import { course } from "./course";
import { showPoster, uncover } from "./cover";
import { display } from "./display";
import { closeDialogs, html, whenChanged } from "./dom";
import type { Host, Player } from "./embed/host";
import type { Place, Progress, Result } from "./embed/protocol";
import type { Platform } from "./embed/scorm";
import { openScreen } from "./graphics";
import { listen } from "./input";
import { runFrames } from "./loop";
import type { Parameters } from "./parameters";
import type { Overview } from "./records";
import type { Status } from "./status";
import { say } from "./words";

interface Surroundings {
  backend: Parameters["backend"];
  host: Host;
  platform: Platform | undefined;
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
  const keepBookmark = whenChanged((bookmark: string | undefined) => platform?.record(bookmark));
  let revision = -1;
  return ({ stage, stitches, reel, revision: now }, overview) => {
    for (const result of JSON.parse(simulator.take_outcomes()) as Result[]) {
      platform?.record(simulator.bookmark(), result.graded ? result : undefined);
      host.send({ type: "result", ...result });
    }
    if (revision !== now) keepBookmark(simulator.bookmark());
    revision = now;
    const stitchesWanted = overview.lesson.stitches.length;
    if (!reel) sendProgress({ ...placeOf(overview), step: stage, stitches, stitchesWanted });
  };
}

async function run(simulator: Simulator, surroundings: Surroundings, isPaused: () => boolean): Promise<void> {
  const { backend, fail } = surroundings;
  const screen = await openScreen(simulator, backend, (cause) => {
    fail(say.failures.contextLost, cause);
  });
  const [showStatus, followCourse, report] = [display(), course(simulator), reporter(simulator, surroundings)];
  const showOffers = controls((control, value) => {
    simulator.control(control, value);
  });
  const showBackend = whenChanged((name: string) => (document.documentElement.dataset.backend = name));
  listen(simulator);
  runFrames(simulator, {
    isHeld: () => isPaused() || !screen.isReady(),
    show(status) {
      const overview = followCourse(status);
      showStatus(status, overview);
      showOffers(status);
      report(status, overview);
      showBackend(screen.backend());
      uncover();
    },
    fail(cause) {
      fail(say.failures.stopped, cause);
    },
  });
}

/** It begins paused, and takes no graphics until it is first let run. */
export function createPlayer(simulator: Simulator, surroundings: Surroundings): Player {
  const overview = (): Overview => JSON.parse(simulator.overview()) as Overview;
  let [paused, started] = [true, false];
  const pause = (wanted: boolean): void => {
    paused = wanted;
    if (paused) {
      simulator.save();
      showPoster(overview().lesson, started ? "paused" : "poster");
    } else if (!started) {
      started = true;
      run(simulator, surroundings, () => paused).catch((error: unknown) => {
        surroundings.fail(say.failures.graphics, error);
      });
    } else if (document.documentElement.dataset.backend) uncover();
  };
  html("#start").addEventListener("click", () => {
    pause(false);
  });
  const changing =
    <Given extends unknown[]>(change: (...given: Given) => void) =>
    (...given: Given): void => {
      change(...given);
      closeDialogs();
      pause(paused);
    };
  return {
    place: () => placeOf(overview()),
    load: changing(simulator.load.bind(simulator)),
    reset: changing(simulator.restart.bind(simulator)),
    pause,
    state: () => simulator.state(),
    setState: changing(simulator.set_state.bind(simulator)),
    attempt: () => simulator.own_attempt(),
    review: changing(simulator.review.bind(simulator)),
  };
}
