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

/**
 * Returns what starts it. It calls `work` in tasks of its own for as long as that returns true. A timer would not do, since
 * browsers hold a chain of them back by 4 ms each.
 */
function betweenFrames(work: () => boolean, fail: Audience["fail"]): () => void {
  const { port1, port2 } = new MessageChannel();
  let isGoing = false;
  port1.onmessage = () => {
    try {
      isGoing = work();
      if (isGoing) port2.postMessage(null);
    } catch (error) {
      fail(error);
    }
  };
  return () => {
    if (!isGoing) port2.postMessage(null);
    isGoing = true;
  };
}

/** A browser gives a hidden page no frames, so it neither simulates nor draws. */
export function runFrames(simulator: Simulator, { isHeld, show, fail }: Audience): void {
  let [last, drawn, idle] = [NaN, 0, false];
  // Since the last frame began: how long the script has run, and whether it has drawn the work in motion.
  let [scriptMs, isMoving] = [0, false];
  let sleep: number | undefined;
  const simulate = (work: () => string | undefined): void => {
    const [started, json] = [performance.now(), work()];
    if (json !== undefined) {
      const status = JSON.parse(json) as Status;
      show(status);
      [idle, isMoving] = [status.idle, !status.idle && !status.waiting];
      Object.assign(document.documentElement.dataset, { frames: ++drawn, quality: simulator.quality() });
    }
    scriptMs += performance.now() - started;
  };
  const catchUp = betweenFrames(() => {
    if (document.hidden || isHeld()) return false;
    simulate(() => simulator.catch_up());
    return simulator.is_behind();
  }, fail);
  const frame = (now: number): void => {
    try {
      if (isHeld()) {
        [last, isMoving, sleep] = [NaN, false, window.setTimeout(wake, IDLE_CLOCK_MS)];
        return;
      }
      const seconds = (now - last) / 1000 || 0;
      if (isMoving) simulator.measure(seconds, scriptMs / 1000);
      [last, scriptMs, isMoving] = [now, 0, false];
      followSize();
      simulate(() => simulator.frame(seconds));
      const isBehind = simulator.is_behind();
      if (isBehind) catchUp();
      // A frame that is shorter than a step shows nothing new, so only a longer one proves that all is still.
      if (idle && !isBehind && seconds > 1 / 60) sleep = window.setTimeout(wake, IDLE_CLOCK_MS);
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
