// The frame loop. It runs at the screen's rate while anything moves, and otherwise only keeps the clock.

import type { Simulator } from "deepstitch-wasm";
import { html, pageScale } from "./dom";
import type { Status } from "./types";

const IDLE_CLOCK_MS = 250;
const WAKING_EVENTS = ["pointerdown", "pointermove", "pointerup", "click", "input", "change", "keydown", "wheel"];

/** Tells the simulator of the panes' sizes when they have changed, as when the page moves to another screen. */
function sizer(simulator: Simulator, wake: () => void): () => void {
  const [field, section] = [html("#field"), html("#section")];
  let [known, resized, ratio] = ["", true, 0];
  const observer = new ResizeObserver(() => {
    resized = true;
    wake();
  });
  for (const pane of [field, section]) observer.observe(pane);
  return () => {
    if (!resized && ratio === devicePixelRatio) return;
    [resized, ratio] = [false, devicePixelRatio];
    const scale = pageScale();
    const size = (pane: HTMLElement): [number, number] => [pane.clientWidth / scale, pane.clientHeight / scale];
    const sizes = [...size(field), ratio * scale, ...size(section)] as const;
    if (sizes.join() === known) return;
    known = sizes.join();
    simulator.resize(...sizes);
    document.documentElement.style.setProperty("--scale", String(scale));
  };
}

export interface Audience {
  /** No time passes while this is true. */
  isHeld: () => boolean;
  show: (status: Status) => void;
  fail: (cause: unknown) => void;
}

const isWaiting = ({ playing }: Status): boolean =>
  playing?.kind === "replaying" ? playing.seeking : !!playing && "share" in playing;

/** Returns what starts it. It works in short tasks between frames, so that slow drawing does not hold it up. */
function catcher(simulator: Simulator, { isHeld, fail }: Omit<Audience, "show">): () => void {
  let isGoing = false;
  const work = (): void => {
    try {
      isGoing = !isHeld() && !document.hidden && simulator.catch_up();
      if (isGoing) setTimeout(work);
    } catch (error) {
      fail(error);
    }
  };
  return () => {
    if (!isGoing) setTimeout(work);
    isGoing = true;
  };
}

/** A browser gives a hidden page no frames, so it neither simulates nor draws. */
export function runFrames(simulator: Simulator, { isHeld, show, fail }: Audience): void {
  let [last, scriptMs, drawn, idle, waiting] = [NaN, NaN, 0, false, false];
  const catchUp = catcher(simulator, { isHeld, fail });
  let sleep: number | undefined;
  const frame = (now: number): void => {
    try {
      if (isHeld()) {
        [last, scriptMs, sleep] = [NaN, NaN, window.setTimeout(wake, IDLE_CLOCK_MS)];
        return;
      }
      const [started, seconds] = [performance.now(), (now - last) / 1000 || 0];
      if (scriptMs >= 0) simulator.measure(seconds, scriptMs / 1000);
      followSize();
      const json = simulator.frame(seconds);
      if (json !== undefined) {
        const status = JSON.parse(json) as Status;
        show(status);
        [idle, waiting] = [status.idle, isWaiting(status)];
        if (waiting) catchUp();
        Object.assign(document.documentElement.dataset, { frames: ++drawn, quality: simulator.quality() });
      }
      [last, scriptMs] = [now, json === undefined || idle || waiting ? NaN : performance.now() - started];
      // A frame that is shorter than a step shows nothing new, so only a longer one proves that all is still.
      if (idle && seconds > 1 / 60) sleep = window.setTimeout(wake, IDLE_CLOCK_MS);
      else requestAnimationFrame(frame);
    } catch (error) {
      fail(error);
    }
  };
  const wake = (): void => {
    if (sleep === undefined) return;
    clearTimeout(sleep);
    sleep = undefined;
    requestAnimationFrame(frame);
  };
  const followSize = sizer(simulator, wake);
  for (const name of [...WAKING_EVENTS, "resize", "message"])
    window.addEventListener(name, wake, { capture: true, passive: true });
  requestAnimationFrame(frame);
}
