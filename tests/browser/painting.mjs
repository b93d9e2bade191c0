// A software renderer spends most of a test shading pixels that nobody reads. Between pictures, every draw call is still
// made and validated, but clipped to one pixel.

/** Runs in each frame, before the page's own script. */
export function clipDrawing() {
  const { scissor } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.scissor = function (...box) {
    scissor.apply(this, window.painting ? box : [0, 0, 1, 1]);
  };
  const encoder = window.GPUCommandEncoder?.prototype ?? {};
  const { beginRenderPass } = encoder;
  encoder.beginRenderPass = function (descriptor) {
    const pass = beginRenderPass.call(this, descriptor);
    if (!window.painting) pass.setScissorRect(0, 0, 1, 1);
    return pass;
  };
}

/** Runs there too. Each frame takes as many steps as it may, so fewer frames are drawn. */
export function hurryClock() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (then) => request((now) => then(4 * now));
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
