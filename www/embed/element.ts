// <deep-stitch> frames the page, and turns its messages into events and promises.

import {
  type Command,
  type Done,
  ENVELOPE,
  type Events,
  type Message,
  type Mode,
  SETTINGS,
  isOurs,
} from "./protocol.js";

export type { Mode, Place, Progress, Result } from "./protocol.js";

type DeepStitchEvents = { [Type in keyof Events as `deepstitch:${Type}`]: CustomEvent<Events[Type]> };

declare global {
  interface HTMLElementTagNameMap {
    "deep-stitch": DeepStitch;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Merging is how events get their types.
  interface GlobalEventHandlersEventMap extends DeepStitchEvents {}
}

/** These and the settings are each passed on as the URL parameter of that name. Changing one of these reloads the page. */
const AT_LOADING = ["lesson", "mode", "demo", "autostart", "store", "backend"];
/** Loaded as a classic script, it finds the page beside itself. */
const SCRIPT = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";
const FIRST_HEIGHT = "600px";

interface Request {
  command: Command;
  resolve: (done: Done) => void;
  reject: (error: Error) => void;
}

export class DeepStitch extends HTMLElement {
  static observedAttributes = ["src", "label", "height", ...AT_LOADING, ...SETTINGS];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #requests = new Map<number, Request>();
  #frame: HTMLIFrameElement | undefined;
  #address = "";
  /** Where to post to, once the page has said that it is ready. */
  #target: string | undefined;
  #failure: string | undefined;
  #height = FIRST_HEIGHT;
  #lastId = 0;

  /** Opens one of the course's lessons by its id, or a lesson of your own as an object or its file's text. */
  async load(lesson: string | object, mode?: Mode): Promise<void> {
    await this.#ask({ type: "load", lesson, mode });
  }

  /** Starts the lesson again. Scores are kept. */
  async reset(): Promise<void> {
    await this.#ask({ type: "reset" });
  }

  /** `pause(false)` carries on, or starts from the poster. */
  async pause(paused = true): Promise<void> {
    await this.#ask({ type: "pause", paused });
  }

  /** The scores and the work in hand, as text to store and give to `setState`. */
  async getState(): Promise<string> {
    return (await this.#ask({ type: "get-state" })).state ?? "";
  }

  async setState(state: string): Promise<void> {
    await this.#ask({ type: "set-state", state });
  }

  /** The text of an attempt's file. Watch mode has none. */
  async getAttempt(): Promise<string | null> {
    return (await this.#ask({ type: "get-attempt" })).attempt ?? null;
  }

  /** Shows an attempt's debrief and replay. */
  async review(attempt: string): Promise<void> {
    await this.#ask({ type: "review", attempt });
  }

  /** @internal */
  connectedCallback(): void {
    window.addEventListener("message", this.#hear);
    this.#update();
  }

  /** @internal */
  disconnectedCallback(): void {
    window.removeEventListener("message", this.#hear);
    this.#close();
  }

  /** @internal */
  attributeChangedCallback(name: string, was: string | null, value: string | null): void {
    if (!this.#frame || value === was) return;
    this.#update();
    if (!SETTINGS.some((setting) => setting === name)) return;
    const frame = this.#frame;
    this.#ask({ type: "prefer", [name]: value }).catch((error: unknown) => {
      const isRefusal = error instanceof Error && this.#frame === frame && this.#failure === undefined;
      if (isRefusal) this.#announce({ ...ENVELOPE, type: "error", message: error.message, fatal: false });
    });
  }

  #addressWith(attributes: readonly string[]): string {
    const src = this.getAttribute("src") ?? (SCRIPT && new URL("index.html", SCRIPT).href);
    if (!src) throw new Error("<deep-stitch> needs a src: the address of Deepstitch's index.html");
    const [address, parameters] = [new URL(src, document.baseURI), new URLSearchParams()];
    for (const name of attributes) {
      const value = this.getAttribute(name);
      if (value !== null) parameters.set(name, value || (["demo", "autostart"].includes(name) ? "1" : ""));
    }
    if (origin.startsWith("http")) parameters.set("host", origin);
    address.hash = [address.hash.slice(1), parameters.toString()].filter(Boolean).join("&");
    return address.href;
  }

  #update(): void {
    const address = this.#addressWith(AT_LOADING);
    if (!this.#frame || address !== this.#address) {
      if (this.#frame) this.#close();
      this.#address = address;
      this.#frame = Object.assign(document.createElement("iframe"), {
        src: this.#addressWith([...AT_LOADING, ...SETTINGS]),
      });
      Object.assign(this.#frame.style, { display: "block", width: "100%", border: "0" });
      this.#root.append(this.#frame);
      this.style.display ||= "block";
    }
    this.#frame.title = this.getAttribute("label") ?? "Deepstitch";
    this.#fit();
  }

  #fit(): void {
    const height = this.getAttribute("height") ?? this.#height;
    if (this.#frame) this.#frame.style.height = Number(height) ? `${height}px` : height;
  }

  #close(): void {
    this.#frame?.remove();
    this.#rejectAll("the page was closed before it answered");
    [this.#frame, this.#target, this.#failure] = [undefined, undefined, undefined];
  }

  #rejectAll(message: string): void {
    for (const { reject } of this.#requests.values()) reject(new Error(message));
    this.#requests.clear();
  }

  #ask(command: Command): Promise<Done> {
    return new Promise((resolve, reject) => {
      if (this.#failure !== undefined) throw new Error(this.#failure);
      this.#requests.set(++this.#lastId, { command, resolve, reject });
      this.#post(this.#lastId, command);
    });
  }

  #post(id: number, command: Command): void {
    if (this.#target) this.#frame?.contentWindow?.postMessage({ ...ENVELOPE, ...command, id }, this.#target);
  }

  readonly #hear = ({ source, origin: from, data }: MessageEvent<unknown>): void => {
    if (!this.#frame || source !== this.#frame.contentWindow || !isOurs(data)) return;
    // A page that is sandboxed, or opened from disk, has no origin to check.
    if (from !== "null" && from !== new URL(this.#address).origin) return;
    const message = data as unknown as Message;
    if (message.type === "ready") {
      this.#target = from.startsWith("http") ? from : "*";
      for (const [id, { command }] of this.#requests) this.#post(id, command);
    } else if (message.type === "height") {
      this.#height = `${String(message.height)}px`;
      this.#fit();
    } else if ("id" in message && message.id !== undefined) {
      const request = this.#requests.get(Number(message.id));
      this.#requests.delete(Number(message.id));
      if (message.type === "done") request?.resolve(message);
      else request?.reject(new Error(message.message));
      return;
    } else if (message.type === "error" && message.fatal) {
      this.#rejectAll((this.#failure = message.message));
    }
    this.#announce(message);
  };

  #announce(detail: Message): void {
    this.dispatchEvent(new CustomEvent(`deepstitch:${detail.type}`, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("deep-stitch")) customElements.define("deep-stitch", DeepStitch);
