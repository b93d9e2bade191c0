// A student who knows only what the page shows, and works it with real pointer events.
import assert from "node:assert/strict";

export function mouse(page) {
  return {
    down: async ([x, y]) => {
      await page.mouse.move(x, y);
      await page.mouse.down();
    },
    move: ([x, y]) => page.mouse.move(x, y),
    up: () => page.mouse.up(),
  };
}

export async function pen(page) {
  const session = await page.context().newCDPSession(page);
  let at;
  const send = (type, [x, y] = at) => {
    at = [x, y];
    const buttons = type === "mouseReleased" ? 0 : 1;
    return session.send("Input.dispatchMouseEvent", { type, x, y, button: "left", buttons, pointerType: "pen" });
  };
  return {
    down: (at) => send("mousePressed", at),
    move: (at) => send("mouseMoved", at),
    up: () => send("mouseReleased"),
  };
}

export async function finger(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    down: (...points) => send("touchStart", ...points),
    move: (...points) => send("touchMove", ...points),
    up: () => send("touchEnd"),
  };
}

/** The page works on between frames, so it may be this far ahead of what it shows. */
const UNSHOWN_TICKS = 5;

const between = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Student {
  /** `look` is called with a name at each moment worth a picture. */
  constructor(page, pointer, look = async () => {}) {
    Object.assign(this, { page, pointer, look });
  }

  /** Waits for simulated time to pass, or for the page to have nothing more to show. */
  async waitSteps(count) {
    const goal = await this.page.evaluate(async (count) => {
      const start = Number(document.querySelector("main").dataset.ticks);
      // An idle page wakes within these.
      for (let frames = 0; frames < 3 && document.querySelector("main").dataset.idle === "true"; frames++) {
        await new Promise(requestAnimationFrame);
      }
      return start + count;
    }, count + UNSHOWN_TICKS);
    await this.page.waitForFunction((goal) => {
      const { ticks, idle } = document.querySelector("main").dataset;
      return Number(ticks) >= goal || idle === "true";
    }, goal);
  }

  /** Waits for the page to show the effect of the last event. */
  nextStep() {
    return this.waitSteps(3);
  }

  async settle(stage) {
    await this.nextStep();
    await this.page.waitForSelector(`main[data-settled=true]${stage ? `[data-stage=${stage}]` : ""}`);
  }

  stage() {
    return this.page.getAttribute("main", "data-stage");
  }

  /** The readings beside the section, as [name, value]. Any frame may replace them, so they are found and read at once. */
  readings() {
    return this.page.$eval("#readings", (list) =>
      [...list.querySelectorAll("dt")].map((dt) => [dt.textContent, dt.nextSibling.textContent]),
    );
  }

  async words(name) {
    return (await this.readings()).find(([found]) => found === name)[1];
  }

  async reading(name) {
    return parseFloat(await this.words(name));
  }

  /** Points along a mark, in the page's pixels. A handle's are its centre and then its arrow. */
  async trace(selector) {
    const found = await this.page.waitForFunction((selector) => {
      const mark = document.querySelector(selector);
      if (!mark) return null;
      const [circle, path] = ["circle", "path:not(.casing)"].map((tag) =>
        mark.matches(tag) ? mark : mark.querySelector(tag),
      );
      const points = circle ? [new DOMPoint(circle.cx.baseVal.value, circle.cy.baseVal.value)] : [];
      const [, line = ""] = (path?.getAttribute("d") ?? "").split("M");
      points.push(
        ...line
          .split("L")
          .filter(Boolean)
          .map((pair) => new DOMPoint(...pair.split(/[ ,]/).map(Number))),
      );
      return points.map((point) => point.matrixTransform(mark.getScreenCTM())).map(({ x, y }) => [x, y]);
    }, selector);
    return found.jsonValue();
  }

  handle(pane, grip) {
    return this.trace(`#${pane} [data-grip=${grip}]`);
  }

  async drag(...points) {
    await this.pointer.down(points[0]);
    for (const [i, point] of points.slice(1).entries()) {
      await this.pointer.move(between(points[i], point, 0.5));
      await this.pointer.move(point);
    }
    await this.pointer.up();
  }

  async fold(side) {
    await this.settle("fold");
    const arrow = await this.handle("field", `${side}-edge`);
    await this.drag(arrow[0], arrow.at(-1));
    await this.settle("aim");
    await this.look(`${side}-folded`);
  }

  /** Taps the entry ring, then drags the track across until it runs through the exit ring. */
  async aim() {
    await this.drag(...(await this.trace("#section [data-ring=entry]")));
    await this.settle("drive");
    for (let tries = 0; tries < 6 && (await this.page.getAttribute("main", "data-step")) === "reaim"; tries++) {
      const [[exit], track] = [await this.trace("#section [data-ring=exit]"), await this.trace("#drawing .track")];
      const nearest = track.reduce((best, point) => (distance(point, exit) < distance(best, exit) ? point : best));
      const [handle] = await this.handle("section", "angle");
      await this.drag(
        handle,
        handle.map((value, i) => value + 1.8 * (exit[i] - nearest[i])),
      );
      await this.settle("drive");
    }
    await this.look("aimed");
  }

  /** Drags the holder along its arrow. */
  async drive() {
    const arrow = await this.handle("section", "drive");
    await this.drag(...arrow);
    await this.settle();
  }

  async bite(side) {
    await this.fold(side);
    await this.aim();
    await this.during("drive", () => this.drive());
    await this.drag((await this.handle("section", "deliver"))[0]);
    await this.settle("draw");
    await this.look("delivered");
    await this.repeat("draw");
  }

  /** Drags a handle along its arrow until the stage moves on. */
  async repeat(stage, grip = stage) {
    await this.during(stage, async () => {
      const arrow = await this.handle("field", grip);
      await this.drag(arrow[0], between(arrow[0], arrow.at(-1), 0.8));
      await this.settle();
    });
  }

  async during(stage, act) {
    for (let tries = 0; (await this.stage()) === stage; tries++) {
      assert.ok(tries < 15, `stuck at the ${stage} stage: ${await this.readings()}`);
      await act();
      await this.look(stage);
    }
  }

  /** Circles the holder as the arrow shows, `turns` times. */
  async wrap(turns) {
    const [start, ...arrow] = await this.handle("field", "wrap");
    await this.drag(start, ...Array.from({ length: turns }, () => arrow.filter((_, i) => i % 3 === 0)).flat(), start);
    await this.settle("tighten");
    await this.look("thrown");
  }

  async tie() {
    for (const turns of [2, 1, 1]) {
      await this.settle("wrap");
      await this.wrap(turns);
      await this.repeat("tighten", "pull");
    }
  }

  async cutEars() {
    await this.settle("cut");
    await this.drag((await this.handle("field", "cut-ears"))[0]);
    await this.page.waitForSelector("#debrief[open]");
    await this.look("finished");
  }

  async stitch([first, second]) {
    await this.bite(first);
    await this.bite(second);
    await this.tie();
  }

  /** Drags the first of these handles that shows along a share of its arrow, or taps it. */
  async follow(grips, share = 0) {
    const arrow = await this.trace(grips.map((grip) => `main [data-grip=${grip}]`).join());
    await this.drag(arrow[0], ...(share ? [between(arrow[0], arrow.at(-1), share)] : []));
  }

  /** Does what the line at the top says, once. */
  async obey() {
    const { stage, step, mistake } = await this.page.$eval("main", (main) => ({ ...main.dataset }));
    if (mistake) await this.page.click("#next-controls .primary");
    else if (step === "back-out") await this.page.click("#undo");
    else if (step === "open-suture" || step === "draw-out") await this.page.click("#next-controls .primary");
    else if (step === "fold") await this.follow(["fold", "left-edge", "right-edge"], 1);
    else if (step === "aim" || step === "reaim") await this.aim();
    else if (step === "drive") await this.drive();
    else if (step === "deliver") await this.drag((await this.handle("section", "deliver"))[0]);
    else if (step === "draw" || step === "pull") await this.follow([step], step === "draw" ? 0.8 : 0.6);
    else
      await this.follow(
        { reroute: ["route"], throw: ["wrap"], cut: ["cut-ears", "cut-tail", "cut-flush"] }[step] ?? [step],
      );
    await this.settle();
    await this.look(stage);
  }
}

/** Makes the same stitch with Tab, Enter and the keys that move a slider. Its pointer is a keyboard. */
export class Typist extends Student {
  async reach(control) {
    const focused = () =>
      this.page.evaluate((name) => !!document.activeElement.closest(`[data-control=${name}]`), control);
    await this.page.waitForSelector(`#next-controls [data-control=${control}]`);
    for (let tabs = 0; !(await focused()); tabs++) {
      assert.ok(tabs < 60, `Tab does not reach ${control}`);
      await this.pointer.press("Tab");
    }
  }

  async press(control) {
    await this.reach(control);
    await this.pointer.press("Enter");
    await this.settle();
  }

  async slide(control, ...keys) {
    await this.reach(control);
    for (const key of keys) await this.pointer.press(key);
    await this.settle();
  }

  async bite(side) {
    await this.press(`fold-${side}`);
    await this.press("aim-at-ring");
    await this.look("aimed");
    await this.during("drive", () => this.slide("drive", "PageUp", "PageUp"));
    await this.press("deliver");
    await this.during("draw", () => this.press("draw"));
  }

  async tie() {
    for (let throws = 0; throws < 3; throws++) {
      await this.settle("wrap");
      await this.press(await this.page.getAttribute("#next-controls .primary", "data-control"));
      await this.look("thrown");
      await this.during("tighten", () => this.slide("pull", "PageUp"));
    }
  }

  async cutEars() {
    await this.reach("cut-ears");
    await this.pointer.press("Enter");
    await this.page.waitForSelector("#debrief[open]");
  }
}
