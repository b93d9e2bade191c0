// What SCORM 1.2 and 2004 each call things.

export type ScormVersion = "1.2" | "2004";
export type Call = "initialize" | "get" | "set" | "commit" | "finish";
export type Pairs = [element: string, value: string][];

export interface Mark {
  score: number;
  passed: boolean;
}

export interface Dialect {
  api: string;
  calls: Record<Call, string>;
  elements: Record<"student" | "mode" | "credit" | "score" | "success" | "completion" | "exit" | "time", string>;
  /**
   * The score comes first, since Open edX publishes the grade when the status is written. A fail has no status, since
   * Moodle would open every later launch for review, and a pass could then not be saved.
   */
  mark: (mark: Mark) => Pairs;
  /** The word for an interaction that went wrong. */
  wrong: string;
  time: (centiseconds: number) => string;
  /** Whether Moodle sends only what has changed since its last commit, even if that one failed. */
  sendsChangesOnly: boolean;
}

const range = (prefix: string, score: number): Pairs => [
  [`${prefix}.min`, "0"],
  [`${prefix}.max`, "100"],
  [`${prefix}.raw`, String(score)],
];
const when = (holds: boolean, ...pairs: Pairs): Pairs => (holds ? pairs : []);
const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, "0");

export const DIALECTS: Record<ScormVersion, Dialect> = {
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
      student: "cmi.core.student_id",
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
      ...when(passed, ["cmi.core.lesson_status", "passed"]),
    ],
    wrong: "wrong",
    time: (all) =>
      `${[all / 360_000, (all / 6000) % 60, (all / 100) % 60].map(twoDigits).join(":")}.${twoDigits(all % 100)}`,
    sendsChangesOnly: true,
  },
  "2004": {
    api: "API_1484_11",
    calls: { initialize: "Initialize", get: "GetValue", set: "SetValue", commit: "Commit", finish: "Terminate" },
    elements: {
      student: "cmi.learner_id",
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
      ...when(passed, ["cmi.success_status", "passed"], ["cmi.completion_status", "completed"]),
    ],
    wrong: "incorrect",
    time: (all) => `PT${(all / 100).toFixed(2)}S`,
    sendsChangesOnly: false,
  },
};
