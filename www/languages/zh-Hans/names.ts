// Names that the other files share.

import type { ReadThrow, Side, Site, Technique } from "../../types";

export const TECHNIQUES: Record<Technique, string> = {
  "simple-buried": "单纯埋没缝合",
  "buried-mattress": "埋没垂直褥式缝合",
  "set-back": "后置式真皮缝合",
  subcuticular: "连续皮内缝合",
  interrupted: "单纯间断缝合",
  "vertical-mattress": "垂直褥式缝合",
  "horizontal-mattress": "水平褥式缝合",
  "simple-running": "单纯连续缝合",
};
export const SITES: Record<Site, string> = {
  abdomen: "腹部",
  back: "背部",
  face: "面部",
  forearm: "前臂（脆弱皮肤）",
};
export const SIDES: Record<Side, string> = { left: "左侧", right: "右侧" };
export const times = (turns: number): string => ["一圈", "两圈"][turns - 1] ?? "三圈";
export const wrapped = ({ wrap, turns }: ReadThrow): string => `${wrap === "over" ? "正绕" : "反绕"}${times(turns)}`;
