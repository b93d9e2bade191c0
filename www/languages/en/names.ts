// Names that the other files share.

import type { ReadThrow, Technique } from "../../types";
import { fixed } from "../../units";

export const TECHNIQUES: Record<Technique, string> = {
  "simple-buried": "Simple buried",
  "buried-mattress": "Buried vertical mattress",
  "set-back": "Set-back dermal",
  subcuticular: "Running subcuticular",
  interrupted: "Simple interrupted",
  "vertical-mattress": "Vertical mattress",
  "horizontal-mattress": "Horizontal mattress",
  "simple-running": "Simple running",
};

export const lower = (technique: Technique): string => TECHNIQUES[technique].toLowerCase();
export const times = (turns: number): string => ["once", "twice"][turns - 1] ?? "three times";
export const wrapped = ({ wrap, turns }: ReadThrow): string => `${wrap} ${times(turns)}`;
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${fixed(count)} ${count === 1 ? one : many}`;
