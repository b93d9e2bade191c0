// What the simulator reports each frame. These mirror the structures in src/view.

export type Side = "left" | "right";
export type Pane = "field" | "section";
export type Point = [x: number, y: number];
export type Stage =
  "fresh" | "fold" | "aim" | "drive" | "deliver" | "draw" | "wrap" | "tighten" | "chain" | "lock" | "cut";
export type Technique = "simple-buried" | "buried-mattress" | "set-back" | "subcuticular" | "interrupted";
export type Drill = "look" | "zoom" | "fold" | "aim" | "drive" | "back-out" | "undo";
export type ChainPhase =
  | "spread"
  | "offer"
  | "pass"
  | "close"
  | "hold"
  | "poke"
  | "take-tip"
  | "turn-out"
  | "draw-end"
  | "hand-back"
  | "threaded"
  | "seat";
export type Phase =
  "fish" | "swap" | "ease" | "part" | "present" | "wind" | "take-tail" | "draw-through" | "snug" | "tighten";
export type KnotKind = "one-throw" | "square" | "surgeons" | "granny" | "sliding";
export type Surface = "top" | "wall" | "under" | "fat-bed" | "fat-wall" | "floor" | "drape";
export type Grip =
  | "left-edge"
  | "right-edge"
  | "fold"
  | "angle"
  | "drive"
  | "deliver"
  | "draw"
  | "route"
  | "wrap"
  | "direction"
  | "pull"
  | "cut-ears"
  | "cut-tail"
  | "chain"
  | "lock"
  | "cut-flush"
  | "strand";
export type ButtonName =
  | "fold-left"
  | "fold-right"
  | "let-go"
  | "aim-at-ring"
  | "deliver"
  | "draw"
  | "route"
  | "wrap-over"
  | "wrap-under"
  | "cut-ears"
  | "cut-tail"
  | "chain"
  | "lock"
  | "cut-flush"
  | "cut-stitch"
  | "draw-out"
  | "demonstrate"
  | "take-over"
  | "fresh";
export type SliderName =
  "fold" | "entry" | "angle" | "swivel" | "lean" | "drive" | "turns" | "direction" | "pull" | "ears" | "place";
export type Layer = "tetrahedra" | "kdops" | "contacts" | "pairs";

export type Notice =
  | "demonstration-stuck"
  | "thread-pulled-out"
  | "thread-broke"
  | "bite-tore"
  | "too-long"
  | "physics-changed"
  | "other-tab"
  | "made-room"
  | "work-dropped"
  | "showing-ends-grade"
  | "went-wrong"
  | "not-saved"
  | "not-restored"
  | "no-tail"
  | "no-loop"
  | "not-a-number"
  | "busy"
  | "no-edge-held"
  | "needle-in-tissue"
  | "needle-not-held"
  | "not-aimed"
  | "tip-not-out"
  | "no-stitch"
  | "tail-too-short"
  | "long-end-too-short"
  | "tail-too-long"
  | "thread-snagged"
  | "already-knotted"
  | "no-knot"
  | "no-thread-there"
  | "no-thread-held"
  | "out-of-reach"
  | "wound-full"
  | "ends-not-held"
  | "ends-held";

export interface Crossing {
  predicted: boolean;
  entering: boolean;
  side: Side;
  surface: Surface;
  backMm: number;
  depthMm: number;
}

export interface Throw {
  wrap: "over" | "under";
  turns: number;
}

export interface Stitch {
  knot: { throws: Throw[]; kind: KnotKind; notation: string } | null;
  endSides: [longEnd: "near" | "far", tail: "near" | "far"];
  straddles: boolean;
  knotDepthMm: number | null;
}

export interface Handle {
  grip: Grip;
  pane: Pane;
  at: Point;
  path: Point[];
}

export interface Slider {
  value: number;
  least: number;
  most: number;
  step: number;
  nudge: number;
}

export type Offer = { primary: boolean } & (
  { control: ButtonName; slider: null } | { control: SliderName; slider: Slider }
);

export type Pass = "first" | "level" | "last" | "sinking";

export interface Run {
  bites: number;
  pass: Pass;
  phase: ChainPhase | null;
  asks: number | null;
  throws: [made: number, needed: number];
  turns: [made: number, needed: number];
}

export type Reel =
  | { kind: "preparing" | "resuming"; share: number }
  | { kind: "replaying"; atS: number; lengthS: number; seeking: boolean };

export interface Status {
  ticks: number;
  idle: boolean;
  view: "natural" | "see-through" | "tension" | "strain" | "inspect";
  fullScale: [tensionN: number, strain: number];
  revision: number;
  debriefs: number;
  stage: Stage;
  technique: Technique;
  aided: boolean;
  sectioned: boolean;
  wanted: boolean;
  untouched: boolean;
  shown: boolean;
  gaping: boolean;
  drill: Drill | null;
  toured: boolean;
  reel: Reel | null;
  paused: boolean;
  can: Record<"undo" | "showStep" | "replay" | "debrief" | "act", boolean>;
  aiming: "move-entry" | "turn-angle" | "on-target" | "strayed" | "lost" | null;
  draw: { until: "drawn"; mm: number } | { until: "tail-is-short" | "slack-is-in" } | null;
  run: Run | null;
  sidesBitten: number;
  nextSide: Side | null;
  straddling: boolean;
  needleInTissue: boolean;
  needleDropped: boolean;
  assisting: boolean;
  settled: boolean;
  demonstrating: boolean;
  notice: Notice | null;
  gauge: "forceps" | "needle" | "tenting" | "thread";
  forceN: number;
  givesWayN: number | null;
  kit: "sew" | "move" | "cut";
  phase: Phase | null;
  nextThrow: Throw;
  throwsMade: number;
  throwsNeeded: number;
  seatingN: number;
  beddingN: number | null;
  nearBreaking: boolean;
  leftovers: boolean;
  stitch: Stitch | null;
  stitches: number;
  gapMm: number | null;
  widestGapMm: number | null;
  endsMm: [needleEnd: number, tail: number] | null;
  crossings: Crossing[];
  handles: Handle[];
  rings: { pane: Pane; at: Point; entry: boolean; hit: boolean }[];
  offers: Offer[];
  section: {
    unitsPerPx: number;
    pxPerMm: number;
    threadMm: number;
    threadColour: number[];
    paths: Record<string, string>;
  };
  census: Record<Layer, number> | null;
}
