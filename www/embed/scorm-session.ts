// One session with a platform's SCORM API. It keeps what is written until the platform has taken it.

import type { Call, Dialect, Pairs } from "./scorm-dialects";

type Api = Partial<Record<string, (...parameters: string[]) => unknown>>;

/** A platform need not take these, and one that refuses them has still saved the grade. */
const OPTIONAL = /^cmi\.interactions\./;
/** For the elements that may not be blank: another value, which claims nothing. */
const NEUTRAL: Partial<Record<string, string>> = { lesson_status: "incomplete", type: "choice", result: "neutral" };

/** From a window up through its parents. */
function ancestry(start: Window | null): Window[] {
  return start ? [start, ...ancestry(start.parent === start ? null : start.parent)] : [];
}

function findApi(name: string): Api | undefined {
  const own = ancestry(window);
  for (const candidate of [...own, ...own.flatMap((each) => ancestry(each.opener as Window | null))]) {
    try {
      const api = Reflect.get(candidate, name) as Api | null | undefined;
      if (api) return api;
    } catch {
      // A window on another origin cannot be read, but one above it may be.
    }
  }
  return undefined;
}

export class Session {
  readonly #dialect: Dialect;
  readonly #api: Api | undefined;
  /** What the platform has yet to take, in the order that it must be written. */
  readonly #unwritten = new Map<string, string>();
  /** What it is known to hold. */
  readonly #held = new Map<string, string>();

  private constructor(dialect: Dialect) {
    [this.#dialect, this.#api] = [dialect, findApi(dialect.api)];
  }

  /** Undefined if there is no API to be found, or it is not ready. */
  static open(dialect: Dialect): Session | undefined {
    const session = new Session(dialect);
    return session.#call("initialize", "") === "true" ? session : undefined;
  }

  get isBehind(): boolean {
    return this.#unwritten.size > 0;
  }

  read(element: string): string {
    const value = this.#call("get", element);
    if (value && value !== "not attempted") this.#held.set(element, value);
    return value;
  }

  write(pairs: Pairs): void {
    for (const [element, value] of pairs) {
      this.#unwritten.delete(element);
      this.#unwritten.set(element, value);
    }
  }

  /** Returns whether the platform now holds all that was written. */
  commit(): boolean {
    // One element that a platform refuses must not keep the score from it.
    const refused = [...this.#unwritten].filter((pair) => this.#call("set", ...pair) !== "true");
    if (this.#call("commit", "") !== "true") {
      if (this.#dialect.sendsChangesOnly) this.#makeChangesAgain();
      return false;
    }
    for (const pair of this.#unwritten) if (!refused.some(([element]) => element === pair[0])) this.#held.set(...pair);
    this.#unwritten.clear();
    this.write(refused.filter(([element]) => !OPTIONAL.test(element)));
    return !this.isBehind;
  }

  finish(): void {
    this.#call("finish", "");
  }

  /** Commits the values from before, which are safe if they do arrive. The new ones are then changes once more. */
  #makeChangesAgain(): void {
    const before = (element: string): string =>
      this.#held.get(element) ?? NEUTRAL[element.slice(element.lastIndexOf(".") + 1)] ?? "";
    const { time } = this.#dialect.elements;
    const changes = [...this.#unwritten].filter(([element, value]) => element !== time && value !== before(element));
    if (changes.length === 0) return;
    for (const [element] of changes) this.#call("set", element, before(element));
    this.#call("commit", "");
    for (const pair of changes) this.#call("set", ...pair);
  }

  /** Answers are strings, and some platforms give booleans or throw. */
  #call(name: Call, ...parameters: string[]): string {
    try {
      const answer = this.#api?.[this.#dialect.calls[name]]?.(...parameters);
      return ["string", "boolean", "number"].includes(typeof answer) ? String(answer) : "";
    } catch {
      return "";
    }
  }
}
