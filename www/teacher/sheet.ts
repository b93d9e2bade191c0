// A class's marks, as src/gradebook/sheet.rs reports them, and in the teacher's words.

import type { Result } from "../embed/protocol";
import type { Fault, Shortfall } from "../records";
import { explained, say } from "../words";

export type Check = "waiting" | "confirmed" | "refuted" | "other-physics" | "too-costly" | "failed";
export type Reason =
  | "unread"
  | "duplicate"
  | "copy"
  | "refuted"
  | "unconfirmed"
  | "not-best"
  | "other-lesson"
  | "changed-lesson"
  | "ungraded-mode"
  | "shown"
  | "edited";

export interface Line {
  file: number;
  name: string;
  student: string;
  result: Result | null;
  check: Check | null;
  accepted: boolean;
  counts: boolean;
  reason: Reason | null;
  detail: string | null;
  sameActionsAs: string | null;
}

export interface Sheet {
  rows: Line[];
  aside: Line[];
  faults: [Fault, students: number][];
}

export function mistakesOf({ faults, shortfalls }: Result): string {
  const names = faults.map((fault) => say.faults[fault as Fault][0]);
  return [...names, ...shortfalls.map((shortfall) => say.shortfalls[shortfall as Shortfall])].join(" · ");
}

/** How far a row's score has been checked, or why a file is set aside. */
export function statusOf({ reason, detail, check, accepted, sameActionsAs }: Line): string {
  const { reasons, checks } = say.gradebook;
  const checked = check ? checks[check] : "";
  if (reason === "unconfirmed") return `${reasons.unconfirmed()} ${checked}`;
  if (reason) return reasons[reason](reason === "unread" ? explained(detail ?? "") : (detail ?? ""));
  const remarks = [accepted && say.gradebook.accepted, sameActionsAs && say.gradebook.sameActions(sameActionsAs)];
  return [checked, ...remarks].filter(Boolean).join(" ");
}
