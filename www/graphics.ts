// Gives the simulator something to draw with, and another if the browser takes that away.

import type { Simulator } from "deepstitch-wasm";
import { find } from "./dom";
import type { Parameters } from "./parameters";
import { wasm } from "./wasm";

/** The browser's graphics process takes a moment to come back. */
const RETRIES_MS = [100, 1000, 3000, 10_000];

export interface Screen {
  backend: () => string;
  /** False while lost graphics are being replaced. */
  isReady: () => boolean;
}

/** Whether WebGL2 was asked for, or is all that there is. */
export async function needsWebgl(wanted: Parameters["backend"]): Promise<boolean> {
  if (wanted) return wanted === "webgl2";
  const { gpu } = navigator as Partial<Navigator>;
  return !(await gpu?.requestAdapter().catch(() => null));
}

export async function openScreen(
  simulator: Simulator,
  wanted: Parameters["backend"],
  fail: (cause: unknown) => void,
): Promise<Screen> {
  let [canvas, backend, replacing] = [find("canvas", HTMLCanvasElement), "", false];
  const open = async (): Promise<void> => {
    const graphics = await wasm.Graphics.open(canvas, wanted && wanted === "webgpu");
    backend = graphics.backend();
    simulator.draw_with(graphics);
  };
  const replace = async (): Promise<void> => {
    let failure: unknown;
    for (const wait of RETRIES_MS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      // A canvas keeps its first context for good, even a lost one.
      const [old, focused] = [canvas, document.activeElement === canvas];
      old.replaceWith((canvas = old.cloneNode() as HTMLCanvasElement));
      if (focused) canvas.focus({ preventScroll: true });
      try {
        await open();
        replacing = false;
        return;
      } catch (error) {
        failure = error;
      }
    }
    fail(failure);
  };
  const isLost = (): boolean =>
    simulator.has_lost_device() || (backend === "webgl2" && !!canvas.getContext("webgl2")?.isContextLost());
  await open();
  return {
    backend: () => backend,
    isReady: () => {
      if (!replacing && isLost()) {
        replacing = true;
        simulator.save();
        void replace();
      }
      return !replacing;
    },
  };
}
