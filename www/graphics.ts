// Gives the simulator something to draw with, and another if the browser refuses that or takes it away.

import { find } from "./dom";
import type { Engine } from "./engine";
import type { Parameters } from "./parameters";
import { wasm } from "./wasm";

export type Backend = NonNullable<Parameters["backend"]>;

/** The browser's graphics process takes a moment to come back. */
const RETRIES_MS = [100, 1000, 3000, 10_000];
/** Graphics that report an error are replaced, but not for ever. */
const MOST_ERRORS = 3;

export interface Screen {
  backend: Backend;
  /** False while lost graphics are being replaced. */
  isReady: () => boolean;
}

export async function bestBackend(): Promise<Backend> {
  const { gpu } = navigator as Partial<Navigator>;
  return (await gpu?.requestAdapter().catch(() => null)) ? "webgpu" : "webgl2";
}

/** Unless `backend` is `forced`, WebGL2 takes the place of a WebGPU that refuses the device or the first picture. */
export async function openScreen(
  engine: Engine,
  { backend, forced }: { backend: Backend; forced: boolean },
  fail: (cause: unknown) => void,
): Promise<Screen> {
  let [canvas, replacing, errors] = [find("canvas", HTMLCanvasElement), false, 0];
  const open = async (): Promise<void> => {
    const graphics = await wasm.Graphics.open(canvas, backend === "webgpu");
    await engine.simulator.draw_with(graphics);
  };
  // A canvas keeps its first context for good, even a lost one.
  const reopen = (): Promise<void> => {
    const [old, focused] = [canvas, document.activeElement === canvas];
    old.replaceWith((canvas = old.cloneNode() as HTMLCanvasElement));
    if (focused) canvas.focus({ preventScroll: true });
    return open();
  };
  const replace = async (): Promise<void> => {
    let failure: unknown = engine.simulator.drawing_error();
    for (const wait of failure && ++errors > MOST_ERRORS ? [] : RETRIES_MS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      try {
        await reopen();
        replacing = false;
        return;
      } catch (error) {
        failure = error;
      }
    }
    fail(failure);
  };
  const isLost = (): boolean =>
    engine.simulator.has_lost_device() ||
    engine.simulator.drawing_error() !== undefined ||
    (backend === "webgl2" && !!canvas.getContext("webgl2")?.isContextLost());
  const fallBack = (): Promise<void> => {
    backend = "webgl2";
    return reopen();
  };
  await (forced || backend === "webgl2" ? open() : engine.withWebglIfNeeded(open, fallBack));
  return {
    backend,
    isReady: () => {
      if (!replacing && isLost()) {
        replacing = true;
        engine.simulator.save();
        void replace();
      }
      return !replacing;
    },
  };
}
