// Words for the simulator's errors, by their codes.

import type { Cause, Fault, Noun, Site, Technique } from "../../types";
import { fixed, worded } from "../../units";
import type { CauseWords } from "../en";
import { debrief } from "./debrief";
import { SITES, TECHNIQUES } from "./names";

const NOUNS: Record<Noun, string> = {
  attempt: "操作记录",
  lesson: "课程",
  bookmark: "书签",
  state: "保存的状态",
  progress: "进度记录",
  whole: "整数",
  number: "数字",
  boolean: " true 或 false",
  text: "带引号的文字",
  list: "方括号中的列表",
  group: "花括号中的一组字段",
  length: "长度",
  width: "宽度",
  curve: "弯曲角度",
  lines: "张力线的角度",
  lesion: "病变的宽度",
};
const technique = (name: string): string => TECHNIQUES[name as Technique];
export const cause = (one: Cause): string => worded(causes[one.code], "values" in one ? one.values : undefined);

const causes: CauseWords = {
  worded: (text) => text,
  "out-of-range": ([name, least, most, given]) => `${name} 必须是 ${least} 到 ${most} 之间的数，不能是 ${given}`,
  "wound-out-of-range": ([noun, least, most, given]) =>
    `${NOUNS[noun]}必须是 ${least} 到 ${most} 之间的数，不能是 ${given}`,
  "not-a-choice": ([name, choices, given]) => `${name} 必须是 ${choices} 之一，不能是 "${given}"`,
  empty: "文件是空的",
  "not-text": "文件不是 UTF-8 文本",
  "not-json": "文件不是 JSON：它应以花括号开头",
  "cut-short": "文件不完整：有括号或引号没有闭合",
  syntax: ([line, near]) =>
    `文件已损坏：请检查第 ${fixed(line)} 行是否缺少或多出逗号、冒号、括号或引号，位置靠近：${near}`,
  damaged: (inner) => `文件已损坏：${cause(inner)}`,
  "too-deep": (most) => `文件的嵌套超过了 ${fixed(most)} 层`,
  "too-large": ([noun, most]) => `文件过大：${NOUNS[noun]}最大为 ${most} MB`,
  "no-format": ([noun, name]) => `文件不是${NOUNS[noun]}：缺少 "format": "${name}"`,
  "other-format": ([noun, found, name]) => `文件不是${NOUNS[noun]}：其格式为 "${found}"，而不是 "${name}"`,
  "no-version": (newest) => `文件需要 "version"，例如 ${fixed(newest)}`,
  newer: ([found, newest]) => `文件来自更新的 Deepstitch：其版本为 ${fixed(found)}，本版本最高可读 ${fixed(newest)}`,
  "in-field": ([field, inner]) => `${field}：${cause(inner)}`,
  "in-stitch": ([number, inner]) => `第 ${fixed(number)} 针：${cause(inner)}`,
  "unknown-field": ([name, fields]) => `没有名为 "${name}" 的字段；可用的字段有 ${fields}`,
  missing: (name) => `缺少 ${name}`,
  "given-twice": (name) => `${name} 出现了两次，请只保留一个`,
  "unknown-value": (value) => `无法识别 "${value}"`,
  "wrong-kind": ([name, noun]) => `${name ?? "其中一个值"} 必须是${NOUNS[noun]}`,
  "bad-id": (most) => `id 必须是 1 到 ${fixed(most)} 个字母、数字、连字符或下划线`,
  "bad-title": (most) => `title 必须是 1 到 ${fixed(most)} 个字符`,
  "long-summary": (most) => `summary 最多 ${fixed(most)} 个字符`,
  "control-characters": "title 和 summary 不能含有控制字符",
  "no-modes": (modes) => `modes 至少要包含 ${modes} 之一`,
  "watch-graded": "graded 可以包含 practise 和 test，不能包含 watch",
  "guidance-without-section": "步骤提示的目标环位于剖面中，因此 aids 包含 guidance 时也必须包含 section",
  "tour-without-aids": "tour 需要全部辅助",
  "stitch-count": ([most, count]) => `stitches 必须列出 1 到 ${fixed(most)} 针，不能是 ${fixed(count)} 针`,
  "many-placed": (most) => `最多可预先缝好 ${fixed(most)} 针`,
  "nothing-to-do": "每一针都已缝好且没有错误，学生无事可做",
  "not-for-board": "knot_board 只能有一针未预先缝好的间断缝合，且不能有 close_wound、tour 或 sandbox",
  "no-room": ([room, length, count]) => `${length} mm 长的伤口最多容纳 ${fixed(room)} 针，不能是 ${fixed(count)} 针`,
  "too-few-to-shut": ([needed, length, count]) =>
    `闭合 ${length} mm 长的伤口至少需要 ${fixed(needed)} 针，不能是 ${fixed(count)} 针`,
  "thick-needle": ([needle, site, fitting]) =>
    `${needle} 缝针太粗，无法在${SITES[site as Site]}的皮肤里做埋没缝合；请用 ${fitting}`,
  "weak-thread": ([size, pull, finest]) =>
    `这个伤口需要约 ${pull} N 的拉力，${size} 缝线会断；请用 ${finest} 或更粗的线，或把伤口改窄`,
  "too-tight": ([pull, most]) => `这个伤口需要约 ${pull} N 的拉力，而器械最多只有 ${most} N；请把伤口改窄`,
  "run-overloaded": ([force, most]) =>
    `闭合这个伤口需要约 ${force} N，而连续缝线最多只能提供 ${most} N；请先做深层缝合，或把伤口改窄`,
  "surface-fault": (fault) => `“${debrief.faults[fault as Fault][0]}”是经皮缝合的错误，不会出现在埋没缝合中`,
  "unseen-fault": (fault) => `“${debrief.faults[fault as Fault][0]}”不会在伤口里留下可供学生查找的痕迹`,
  "thin-skin": ([site, asked, allowed]) =>
    `${SITES[site as Site]}的皮肤太薄，不能做${technique(asked)}；可用的缝法有${allowed.map(technique).join("、")}`,
  "fault-not-placed": '带有错误的一针必须设置 "placed": true',
  "buried-fault": (fault) => `“${debrief.faults[fault as Fault][0]}”是埋没缝合的错误，不会出现在间断缝合中`,
  "run-not-last": (name) => `${technique(name)}覆盖整个伤口，必须排在最后`,
  "run-has-place": (name) => `${technique(name)}贯穿整个伤口，不能设置 at_mm`,
  "no-place": "预先缝好的一针需要 at_mm",
  "not-for-removal": "removal 要求每一针都已缝好且没有错误，至少有一针在皮面，且不能有 close_wound 或 sandbox",
  "not-for-lesion": "有病变时由学生设计切口，因此不能有裂伤、弯曲、tour、knot_board、at_mm 或预先缝好的针",
  "not-undermined": ([asked, allowed]) =>
    `裂伤未经游离，没有可供${technique(asked)}进针的真皮底面；可用的缝法有${allowed.map(technique).join("、")}`,
  crowded: (closest) => `它与另一针相距不足 ${closest} mm`,
  "in-lesson": (inner) => `操作记录中的课程无效：${cause(inner)}`,
  "too-long": "操作记录过长：最多可模拟一小时",
  "out-of-order": "操作记录已损坏：动作顺序错乱",
  "section-missing": "操作记录已损坏：并非每一针都有剖面",
};
