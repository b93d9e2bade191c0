// What the simulator reports on request: the course, and a debrief. These mirror src/view/desk and src/view/debrief.rs.

import type { Mode } from "./embed/protocol";
import type { Point, Technique } from "./status";

export type { Mode };
export type Site = "abdomen" | "back" | "face" | "forearm";
export type Place = [x: number, y: number, z: number];

export interface Entry {
  key: string;
  title: string;
  summary: string;
  /** Whether a teacher has since changed it. */
  earlier: boolean;
  best: Partial<Record<Mode, { passed: boolean; score: number }>>;
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  site: Site;
  wound: { length_mm: number; width_mm: number };
  suture: Record<string, string>;
  stitches: { technique: Technique; placed?: boolean; fault?: Fault | null }[];
  close_wound: boolean;
  modes: Mode[];
  aids: string[];
  sandbox: boolean;
}

export interface Overview {
  lessons: Entry[];
  key: string;
  next: string | null;
  lesson: Lesson;
  mode: Mode;
  /** Whether an attempt at this lesson has been set aside, by another tab or by starting again. */
  displaced: boolean;
  visiting: boolean;
}

export type Quantity =
  | "gap"
  | "step"
  | "eversion"
  | "asymmetry"
  | "shear"
  | "knot-depth"
  | "tension"
  | "surface-gap"
  | "open-area"
  | "spacing";
export type Fault =
  | "upside-down"
  | "straddle"
  | "buttonhole"
  | "fat-only"
  | "dimple"
  | "step-off"
  | "shear"
  | "inversion"
  | "loose"
  | "gaping"
  | "strangled"
  | "granny"
  | "sliding-knot"
  | "few-throws"
  | "long-ears";
export type Shortfall = "too-few-stitches" | "wrong-technique";

export interface Measure {
  quantity: Quantity;
  value: number;
  least: number | null;
  most: number | null;
}

export interface Finding {
  fault: Fault;
  value: number;
  limit: number;
  place: Place;
}

export interface Verdict {
  at_mm: number;
  recognised: Technique;
  knot: string | null;
  measures: Measure[];
  findings: Finding[];
}

export interface WoundVerdict {
  whole: boolean;
  graded: [from: number, to: number][];
  gaps: [at: number, gap: number][];
  measures: Measure[];
  findings: Finding[];
}

export interface Slice {
  at_mm: number;
  dermis: Point[][];
  fat: Point[][];
  skin: Point[][];
  threads: Point[][];
}

export interface Geometry {
  sections: Slice[];
  edges: Place[][];
  threads: Place[][];
  thread_mm: number;
}

export interface Debrief {
  title: string;
  mode: Mode;
  site: Site;
  pass_mark: number;
  passed: boolean;
  effort: { seconds: number; undos: number; steps_shown: number };
  result: {
    stitches: Verdict[];
    wound?: WoundVerdict;
    handling: { extra_punctures: number; extra_grasps: number; sideways_n: number };
    shortfalls: Shortfall[];
    marks: [closure: number, knot: number, handling: number];
    gates_passed: boolean;
    score: number;
  };
  geometry: Geometry;
  forces: { every_s: number; newtons: number[] };
  models: [Technique, Slice | null][];
}
