// What the simulator reports each frame. These mirror the structures in src/view.

export type Side = "left" | "right";
export type Pane = "field" | "section";
export type Point = [x: number, y: number];
export type Stage = "fold" | "aim" | "drive" | "deliver" | "draw" | "cross" | "pull" | "closed";
export type Surface = "top" | "wall" | "under" | "fat-bed" | "fat-wall" | "floor" | "drape";
export type Grip = "left-edge" | "right-edge" | "fold" | "angle" | "drive" | "deliver" | "draw" | "cross" | "pull";
export type ButtonName = "fold-left" | "fold-right" | "let-go" | "aim-at-ring" | "deliver" | "draw" | "cross";
export type SliderName = "fold" | "angle" | "swivel" | "lean" | "drive" | "pull";
export type Layer = "tetrahedra" | "kdops" | "contacts" | "pairs";

export type Notice =
  | "demonstration-stuck"
  | "thread-pulled-out"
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
}

export type Offer = { primary: boolean } & (
  { control: ButtonName; slider: null } | { control: SliderName; slider: Slider }
);

export interface Status {
  stage: Stage;
  sidesBitten: number;
  nextSide: Side | null;
  needleInTissue: boolean;
  needleDropped: boolean;
  assisting: boolean;
  settled: boolean;
  demonstrating: boolean;
  notice: Notice | null;
  forceN: number;
  givesWayN: number | null;
  gapMm: number | null;
  endsMm: [needleEnd: number, tail: number] | null;
  crossings: Crossing[];
  handles: Handle[];
  rings: { pane: Pane; at: Point; entry: boolean }[];
  offers: Offer[];
  section: { unitsPerPx: number; pxPerMm: number; paths: Record<string, string> };
  census: Record<Layer, number> | null;
}
