// A software renderer spends most of a test on pictures that nobody reads. Between pictures, every draw call is still
// made and validated, but of no vertices.

/** Runs in each frame, before the page's own script. */
export function clipDrawing() {
  const counts = [
    [WebGL2RenderingContext, { drawArrays: 2, drawArraysInstanced: 2, drawElements: 1, drawElementsInstanced: 1 }],
    [window.GPURenderPassEncoder, { draw: 0, drawIndexed: 0 }],
  ];
  for (const [{ prototype } = { prototype: {} }, calls] of counts) {
    for (const [name, count] of Object.entries(calls)) {
      const draw = prototype[name];
      prototype[name] = function (...given) {
        draw.apply(this, window.painting ? given : given.with(count, 0));
      };
    }
  }
}

/**
 * Runs there too. Each frame owes as many steps as it may, so fewer frames are drawn. While nobody is looking, only
 * one in eight waits for the screen, since showing a frame costs a software renderer more than its steps do.
 */
export function hurryClock() {
  const request = requestAnimationFrame;
  let frames = 0;
  window.requestAnimationFrame = (then) => {
    const wait = window.painting || ++frames % 8 === 0 ? request : (call) => setTimeout(call, 20);
    return wait(() => then(4 * performance.now()));
  };
}

/** In place of that, the frames' clock of a machine that is slow to draw, whatever this one's speed. */
export function slowRenderer() {
  const request = requestAnimationFrame;
  const frameMs = { high: 8000, medium: 4000, low: 1000 };
  let now = 0;
  window.requestAnimationFrame = (then) =>
    request(() => then((now += frameMs[document.documentElement.dataset.quality] ?? 0)));
}

/** Calls `look` once the page has drawn whole frames. */
export async function painted(page, look) {
  const drawn = await page.evaluate(() => {
    window.painting = true;
    // This wakes an idle page.
    document.querySelector("#view").dispatchEvent(new Event("change", { bubbles: true }));
    return Number(document.documentElement.dataset.frames);
  });
  await page.waitForFunction((drawn) => document.documentElement.dataset.frames > drawn + 1, drawn);
  const seen = await look();
  await page.evaluate(() => (window.painting = false));
  return seen;
}
