// The words of a debrief.

import { degrees, fixed, mm, newtons } from "../../units";
import type { debrief as english } from "../en/debrief";
import { TECHNIQUES } from "./names";

export const debrief: typeof english = {
  ahead: {
    next: (advice) => `下一步：${advice}`,
    fault: (name, advice) => `接下来重点练这一项：${name}。${advice}`,
    focus: {
      aiming: "先瞄准再进针，练到每一侧只穿刺一次。",
      unshown: "不看演示步骤，再缝一次。",
      test: "在没有目标环的测验模式中做本课。",
      "moving-on": "没有需要改正的地方，请学习其他课程。",
    },
    tries: "你的历次成绩与及格线",
    strength: (material) => `${material}：今后几周线结能承受的力`,
    axes: ["周", "这一针静止时的负荷"],
    absorbed: (weeks, left, load, [from, to]) =>
      `${fixed(weeks)} 周时它约能承受 ${newtons(left, 1)}，而静止时的负荷为 ${newtons(load, 1)}。活动会增加负荷。${fixed(from)} 至 ${fixed(to)} 天后完全吸收。`,
    stays: (strength, load) =>
      `它不会被吸收，一直能承受约 ${newtons(strength, 1)}，而静止时的负荷为 ${newtons(load, 1)}。`,
    removed: ([from, to]) => `这个部位的皮面缝线在 ${fixed(from)} 至 ${fixed(to)} 天后拆除。`,
    notRemoved: "无需拆线。",
  },

  quantities: {
    gap: "真皮间隙",
    step: "皮缘高度差",
    eversion: "外翻",
    asymmetry: "两侧针道的差异",
    shear: "沿伤口的错位",
    "knot-depth": "线结深度",
    tension: "缝线张力",
    "surface-gap": "皮面最大间隙",
    "open-area": "未闭合的面积",
    slack: "线圈与横杆的间隙",
    spacing: "最长的无缝线段",
    "entry-angle": "进针角度",
    "uneven-spacing": "最大与最小针距之差",
    "uneven-tension": "最紧与最松线圈的张力差",
    "off-lines": "与张力线的夹角",
    ratio: "长宽比",
    margin: "切缘",
    undermining: "游离范围",
    "dog-ear": "两端隆起的高度",
    retained: "残留的缝线",
    dragged: "拖入的外露线段",
    "outward-pull": "背向伤口的抽线角度",
  },

  faults: {
    "dragged-through": [
      "外露线段拖入组织",
      ({ value }) => `有 ${mm(value, 1)} 原本露在皮面的线被拖入皮下，线上的污染物也随之带入。`,
      "紧贴皮肤剪线，只让埋在皮下的线段通过。",
    ],
    "pulled-away": [
      "背向伤口抽线",
      ({ value }) => `抽线方向偏离垂直 ${degrees(value)}，背向伤口，会把皮缘拉开。`,
      "朝伤口方向抽线。",
    ],
    retained: [
      "缝线残留",
      ({ value }) => `有 ${mm(value, 0)} 缝线留在皮下，已无线头可夹。`,
      "只剪一侧，并夹住线结不放。",
    ],
    "across-lines": [
      "与张力线交叉",
      ({ value }) => `梭形切口与张力线成 ${degrees(value)}，因此张得更开，闭合也更费力。`,
      "让切口沿隆起最高的皮褶走行。",
    ],
    "short-ellipse": [
      "梭形过短",
      ({ value }) => `长度只有宽度的 ${fixed(value, 1)} 倍，两端会堆起形成猫耳。`,
      "长度应为宽度的三到四倍。",
    ],
    "narrow-margin": [
      "切缘过窄",
      ({ value, limit }) => `切口距病变只有 ${mm(value, 1)}。不足 ${mm(limit, 0)} 可能切不干净。`,
      "两侧各带 1 到 3 mm 正常皮肤。",
    ],
    "upside-down": [
      "上下颠倒",
      ({ value, limit }) => `这一针从 ${mm(value)} 深处进入，从 ${mm(limit)} 深处穿出，因此线结位于横跨线之上。`,
      "从深处开始：第一侧从真皮底面进针。",
    ],
    straddle: [
      "两端骑跨横跨线",
      ({ value }) => `线结打在横跨伤口的那段线上方，深 ${mm(value)}，沉不下去。`,
      "打第一个结之前，让两端位于横跨线的同一侧。",
    ],
    buttonhole: [
      "穿破表皮",
      ({ value }) => `缝线在距切缘 ${mm(value)} 处穿出了皮肤表面。`,
      "瞄得更深一些；针尖透出皮肤时要退针。",
    ],
    "fat-only": [
      "真皮缝得太少",
      ({ value, limit }) => `一侧只缝到 ${mm(value)} 真皮，会被割穿，至少需要 ${mm(limit)}。`,
      "离切缘更远一些进针，并穿过真皮。",
    ],
    dimple: [
      "皮肤凹陷",
      ({ value, limit }) => `缝线在皮面下 ${mm(value)} 处走行。浅于 ${mm(limit)} 时，皮肤会皱缩。`,
      "让针道的最高点再深一点。",
    ],
    "step-off": [
      "皮缘高低不平",
      ({ value }) => `一侧皮缘比另一侧高 ${mm(value)}。`,
      "在两侧切面的同一深度穿过，因为缝得深的一侧会抬高。",
    ],
    shear: [
      "错位",
      ({ value }) => `两侧针道沿伤口相差 ${mm(value)}，皮缘因此相互错开。`,
      "在一侧出针点的正对面进入另一侧。",
    ],
    inversion: ["内翻", ({ value }) => `皮缘向内卷，比周围皮肤低 ${mm(-value)}。`, "真皮深层要比浅层缝得更宽。"],
    loose: ["过松", ({ value }) => `两侧真皮仍相距 ${mm(value)}。`, "先拉到皮缘对合，再锁住线结。"],
    gaping: [
      "伤口裂开",
      ({ value, limit }) => `此处皮面仍张开 ${mm(value)}。超过 ${mm(limit, 1)} 就会留下较宽的瘢痕。`,
      "在最宽处加缝一针，或把各针排得更均匀。",
    ],
    strangled: [
      "过紧",
      ({ value, limit }) => `缝线承受 ${newtons(value)}，而这个伤口最多只需要 ${newtons(limit)}。`,
      "皮缘对合后就不要再多拉。",
    ],
    granny: ["假结", () => "连续两个结的绕向相同，线结比方结更容易滑脱。", "每打一个结都要反向绕线。"],
    "sliding-knot": [
      "滑结",
      () => "一端笔直地穿过线结，线结可以沿它滑动。",
      "每打一个结都要交换两手，让线尾去往另一边。滑结要同时拉两端才能锁住。",
    ],
    "few-throws": [
      "结数不足",
      ({ value, limit }, running) =>
        running && value === 0
          ? "缝线末端没有结，整条缝线都会松开。连环套锁住之后才算线结。"
          : `只打了 ${fixed(value)} 个结，需要 ${fixed(limit)} 个。`,
      "把结打完再剪线。",
    ],
    "long-ears": [
      "线头过长",
      ({ value }) => `一个线头长 ${mm(value)}，或太靠近皮面，日后会穿出皮肤。`,
      "在距线结约一毫米处剪线。",
    ],
    skimming: [
      "进针过斜",
      ({ value }) => `缝针与皮面成 ${degrees(value)} 进入。这么浅的针道会使皮缘内翻。`,
      "垂直于皮面进针，真皮深层要比浅层缝得更宽。",
    ],
    blunted: [
      "针尖夹钝",
      ({ value }) => `钳口夹在距针尖 ${mm(value, 1)} 处，把针尖夹钝了。`,
      "继续进针直到针体露出，夹在距针尖 2 mm 以外处。",
    ],
  },

  shortfalls: {
    "stitches-left": "皮面上还有缝线没有拆除。",
    "too-few-stitches": "完成的针数少于本课的要求。",
    "wrong-technique": "有一针不是本课要求的缝法。",
  },

  debrief: {
    plan: "切口设计",
    removal: "拆线",
    removalMarks: (technique, care) => ["得分", `方法 ${fixed(technique)}/85 · 操作 ${fixed(care)}/15`],
    noFaults: "没有错误。",
    yours: "你的缝合",
    demonstrations: "演示的一针",
    demonstrated: () => "这是演示的缝合，不计入你的成绩。",
    practice: (shown) => `练习：看过 ${fixed(shown)} 个演示步骤，因此不计成绩。`,
    above: "俯视图",
    wound: "整个伤口",
    gapAlong: "俯视图及沿伤口的间隙",
    tipToTip: "按伤口全长评分。",
    restIsLeft: "只在每一针处及相距不超过 8 mm 的两针之间评分，其余部分留待以后缝合。",
    forces: "持针器受力",
    fault: (name) => `${name}。`,
    model: (technique, elsewhere) => `正确的${TECHNIQUES[technique]}${elsewhere ? "（腹部）" : ""}`,
    stitch: (technique, number) => `${number === null ? "识别为" : `第 ${fixed(number)} 针：`}${TECHNIQUES[technique]}`,
    at: (place, running) => `${running ? "剖面位于" : "位于"} ${mm(place, 1)}`,
    knot: (notation) => (notation ? `线结 ${notation}` : "没有线结"),
    between: (least, most) => `${least} 至 ${most}`,
    atMost: (most) => `不超过 ${most}`,
    atLeast: (least) => `不少于 ${least}`,
    unlimited: "不限",
    within: "在范围内",
    outside: "超出范围",
    passed: "已通过",
    failed: (why) => `未通过。${why}`,
    passMark: (mark) => `及格线为 ${fixed(mark)} 分。`,
    gate: "凡使缝线外露、滑脱、皮缘缺血、伤口未闭合，或留下本应取出之物的错误，都判为不通过。",
    marks: (closure, knot, care) => [
      "得分",
      `对合 ${fixed(closure)}/60 · 线结 ${fixed(knot)}/25 · 手法 ${fixed(care)}/15`,
    ],
    failedShare: "不通过时各项只计 40%",
    adjusted: (marks, failed) => `${failed ? "不通过扣分" : "取整"} ${fixed(marks)}`,
    handling: (punctures, grasps, sideways) => [
      "手法",
      `多刺 ${fixed(punctures)} 次，多夹 ${fixed(grasps)} 次，缝针侧向受力 ${newtons(sideways)}`,
    ],
    effort: (mode, time, undone, shown) => [
      "用时与辅助",
      `${mode}模式 · ${time} · 撤销 ${fixed(undone)} 次 · 演示 ${fixed(shown)} 步`,
    ],
  },
};
