// Reports to a course platform through SCORM 1.2 or 2004.

export type ScormVersion = "1.2" | "2004";

interface Mark {
  score: number;
  passed: boolean;
}

type Api = Partial<Record<string, (...parameters: string[]) => unknown>>;
type Pairs = [element: string, value: string][];
type Call = "initialize" | "get" | "set" | "commit" | "finish";

interface Dialect {
  api: string;
  calls: Record<Call, string>;
  elements: Record<"mode" | "credit" | "score" | "success" | "completion" | "exit" | "time", string>;
  /** The score comes first, since Open edX publishes the grade when the status is written. */
  mark: (mark: Mark) => Pairs;
  time: (centiseconds: number) => string;
}

const range = (prefix: string, score: number): Pairs => [
  [`${prefix}.min`, "0"],
  [`${prefix}.max`, "100"],
  [`${prefix}.raw`, String(score)],
];
const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, "0");

const DIALECTS: Record<ScormVersion, Dialect> = {
  "1.2": {
    api: "API",
    calls: {
      initialize: "LMSInitialize",
      get: "LMSGetValue",
      set: "LMSSetValue",
      commit: "LMSCommit",
      finish: "LMSFinish",
    },
    elements: {
      mode: "cmi.core.lesson_mode",
      credit: "cmi.core.credit",
      score: "cmi.core.score.raw",
      success: "cmi.core.lesson_status",
      completion: "cmi.core.lesson_status",
      exit: "cmi.core.exit",
      time: "cmi.core.session_time",
    },
    mark: ({ score, passed }) => [
      ...range("cmi.core.score", score),
      ["cmi.core.lesson_status", passed ? "passed" : "failed"],
    ],
    time: (all) =>
      `${[all / 360_000, (all / 6000) % 60, (all / 100) % 60].map(twoDigits).join(":")}.${twoDigits(all % 100)}`,
  },
  "2004": {
    api: "API_1484_11",
    calls: { initialize: "Initialize", get: "GetValue", set: "SetValue", commit: "Commit", finish: "Terminate" },
    elements: {
      mode: "cmi.mode",
      credit: "cmi.credit",
      score: "cmi.score.raw",
      success: "cmi.success_status",
      completion: "cmi.completion_status",
      exit: "cmi.exit",
      time: "cmi.session_time",
    },
    mark: ({ score, passed }) => [
      ...range("cmi.score", score),
      ["cmi.score.scaled", (score / 100).toFixed(2)],
      ["cmi.success_status", passed ? "passed" : "failed"],
      ["cmi.completion_status", "completed"],
    ],
    time: (all) => `PT${(all / 100).toFixed(2)}S`,
  },
};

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

export class Platform {
  readonly #dialect: Dialect;
  readonly #api: Api | undefined;
  readonly #saved: (saved: boolean) => void;
  readonly #startedMs = performance.now();
  /** What the platform has yet to take, in the order that it must be written. */
  #unwritten = new Map<string, string>();
  #open: boolean;
  readonly #forCredit: boolean;
  #best: Mark | undefined;
  /** As it was at the launch. */
  readonly suspendData: string;

  /** `saved` is told after each try at saving whether it worked. */
  constructor(version: ScormVersion, saved: (saved: boolean) => void) {
    [this.#dialect, this.#api, this.#saved] = [DIALECTS[version], findApi(DIALECTS[version].api), saved];
    this.#open = this.#call("initialize", "") === "true";
    const { mode, credit, score, success, completion } = this.#dialect.elements;
    const get = (element: string): string => (this.#open ? this.#call("get", element) : "");
    this.#forCredit = !["review", "browse"].includes(get(mode)) && get(credit) !== "no-credit";
    this.suspendData = get("cmi.suspend_data");
    const [raw, passed] = [parseFloat(get(score)), get(success) === "passed"];
    if (raw > 0 || passed) this.#best = { score: raw || 0, passed };
    // Moodle turns "not attempted" into "completed" on finishing.
    if (!["passed", "failed", "completed"].includes(get(completion))) this.#unwritten.set(completion, "incomplete");
    this.#save();
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#open) this.#save();
    });
    window.addEventListener("pagehide", () => {
      if (!this.#open) return;
      this.#save();
      this.#call("finish", "");
      this.#open = false;
    });
    // A session that has finished cannot be begun again, so a page that is brought back starts afresh.
    window.addEventListener("pageshow", ({ persisted }) => {
      if (persisted) location.reload();
    });
  }

  /** Saves at once, since a frame can be closed with no warning. The grade only ever rises. */
  record(bookmark: string | undefined, mark?: Mark): void {
    if (bookmark !== undefined) this.#unwritten.set("cmi.suspend_data", bookmark);
    if (mark) {
      const { score, passed } = this.#best ?? mark;
      this.#best = { score: Math.max(score, mark.score), passed: passed || mark.passed };
      for (const [element, value] of this.#dialect.mark(this.#best)) {
        this.#unwritten.delete(element);
        this.#unwritten.set(element, value);
      }
    }
    this.#save();
  }

  #save(): void {
    if (!this.#forCredit) return;
    const { elements, time } = this.#dialect;
    const session: Pairs = [
      [elements.exit, "suspend"],
      [elements.time, time(Math.round((performance.now() - this.#startedMs) / 10))],
    ];
    // One element that a platform refuses must not keep the score from it.
    const answers = this.#open ? [...session, ...this.#unwritten].map((pair) => this.#call("set", ...pair)) : [];
    const saved = this.#open && this.#call("commit", "") === "true" && answers.every((answer) => answer === "true");
    if (saved) this.#unwritten.clear();
    this.#saved(saved);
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
