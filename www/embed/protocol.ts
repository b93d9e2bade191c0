// The messages between the page and the page that frames it. Their shapes are public, and only ever gain fields.

export const ENVELOPE = { protocol: "deepstitch", version: 1 } as const;

export type Mode = "watch" | "practise" | "test";

/** The URL parameters that can be changed while the page runs. */
export const SETTINGS = ["lang", "hand", "theme", "skin", "quality"] as const;
type Setting = (typeof SETTINGS)[number];

export interface Place {
  /** The lesson's id. */
  lesson: string;
  mode: Mode;
}

export interface Progress extends Place {
  /** The step that is due, such as "fold" or "tighten". */
  step: string;
  stitches: number;
  stitchesWanted: number;
}

export interface Result extends Place {
  title: string;
  /** From 0 to 100. */
  score: number;
  passed: boolean;
  passMark: number;
  /** Whether it counts towards a grade. A try in which any step was shown does not. */
  graded: boolean;
  recognised: string[];
  faults: string[];
  shortfalls: string[];
  seconds: number;
  undos: number;
  stepsShown: number;
}

/** What the page says of its own accord. */
export interface Events {
  ready: Place;
  progress: Progress;
  result: Result;
  /** `id` is there if it answers a command that had one. After a fatal error, the page does nothing more. */
  error: { message: string; fatal: boolean; id?: string | number };
  /** The height that suits the frame's width, in CSS pixels. */
  height: { height: number };
}

export type Command =
  | { type: "hello" | "reset" | "get-state" | "get-attempt" }
  | { type: "load"; lesson?: string | object; mode?: Mode }
  | { type: "pause"; paused?: boolean }
  | ({ type: "prefer" } & Partial<Record<Setting, string | null>>)
  | { type: "set-state"; state: string }
  | { type: "review"; attempt: string };

/** The answer to a command that succeeded. */
export interface Done {
  id?: string | number;
  command: Command["type"];
  state?: string;
  attempt?: string | null;
}

type Bodies = Events & { done: Done };
export type Body = { [Type in keyof Bodies]: { type: Type } & Bodies[Type] }[keyof Bodies];
export type Message = typeof ENVELOPE & Body;

export function isOurs(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null && "protocol" in data && data.protocol === ENVELOPE.protocol;
}
