// What is said of each step: its caption in Watch, and its instruction in Practise.

import type { PassName, Side } from "../../types";
import { fixed, newtons } from "../../units";
import type { StepWords } from "../en/steps";
import { SIDES, wrapped } from "./names";

const passes: Record<PassName, string> = {
  "deep-to-shallow": "由深到浅：从真皮底面进针，从切面出针。",
  "shallow-to-deep": "由浅到深：从切面的同一深度进针，从真皮底面出针。",
  anchor: "锚定针是一针埋没缝合。由深到浅：从真皮底面进针，从切面出针。",
  "mattress-out": "在离切缘较远处从真皮底面进针。缝针升到真皮浅层，再向下从切面穿出。",
  "mattress-back": "从切面的同一深度进针，向上穿过真皮，再从底面出针。",
  "set-back-out": "在远离切缘处从真皮底面进针，不到切缘就从底面出针。",
  "set-back-back": "在靠近切缘处从真皮底面进针，在更远处从底面出针。",
  "skin-down": "垂直于皮面进针，从真皮下方更靠外处出针。针道下宽上窄，皮缘才会外翻。",
  "skin-up": "在上一出针点的正对面从真皮下方进针，从皮肤表面出针。",
  "fine-down": "深层缝线已承担张力，少带组织即可：在靠近切缘处垂直于皮面进针。",
  "fine-up": "在上一出针点正对面的同一深度进针，在同样靠近切缘处穿出皮肤。",
  "far-down": "远：在离切缘较远处垂直进针，从真皮下方出针。",
  "far-up": "再远：从下方同样远处进针，从皮肤表面出针。",
  "near-down": "调转缝针。近：与远侧针孔对齐，在靠近切缘处进针，从切面中部出针。",
  "near-up": "再近：从切面的同一深度进针，在靠近切缘处穿出皮肤。",
  "limb-down": "垂直于皮面进针，从切面中部出针。",
  "limb-up": "从切面的同一深度进针，在离切缘同样远处穿出皮肤。",
  "back-down": "调转缝针。沿伤口移开 3 至 6 mm 从皮面进针，从切面出针。",
  "back-up": "从切面进针，在第一个针孔旁穿出皮肤，线结就打在这里。",
  first: "紧靠锚定结从切面深处进针，从切面中部出针。",
  level: "在上一出针点的正对面进针，与皮面平行，进出都经过切面。",
  last: "连续缝合的最后一针向下走：在上一出针点的正对面进针，从切面深处出针。",
  "closing-up": "用一针小的埋没缝合收尾。由深到浅：从真皮底面进针，从切面出针。",
  "closing-down": "由浅到深：在同一深度进针，从真皮底面出针，线结将留在那里。",
  sinking: "在线结旁从切面深处进针，在伤口尖端以外从皮肤表面出针。这一针用来把线结埋下去。",
};
const lift = (side: Side): string => `把${SIDES[side]}皮缘提到箭头末端。`;
const folds: Partial<Record<PassName, (side: Side) => string>> = {
  anchor: () => "先在远端缝锚定针。把任一侧皮缘向上、向外拖动，直到真皮底面朝向你。",
  first: lift,
  level: lift,
  last: lift,
  "closing-up": (side) => `像开始时那样，用一针埋没缝合收尾。把${SIDES[side]}皮缘向上、向外拖动。`,
  "near-down": (side) => `回程仍从${SIDES[side]}开始。${lift(side)}`,
  "back-down": (side) => `仍在${SIDES[side]}，沿伤口移开一段。${lift(side)}`,
  sinking: (side) => `线结已锁住。为了把它埋下去，${lift(side)}`,
};
const BRIDGE = "两端必须位于横跨线（跨过伤口的那段线）的同一侧，否则线结沉不下去。";
export const TIGHTEN = "向两边拉开两端，把结收紧。";

const SLIDING = "张力这么大时，平结会回松，所以先打成滑结。";
const HELD = "张力较大时绕两圈可能卡住，所以只绕一圈，并压住它，直到下一个结收紧。";
const LOCKING = "同时拉两端，滑结就会卡住，再用平结把它锁牢。";

export const captions: StepWords = {
  "open-suture": "下一针要换一根新针线。",
  "draw-out": "夹住线结，抽出剪断的缝线。",
  fold: ({ side, shows }) =>
    shows === "under"
      ? `镊子向外翻起${side ? "对侧" : ""}皮缘，显露真皮底面。`
      : `镊子提起${side ? SIDES[side] : ""}皮缘${shows === "wall" ? "，显露切面" : ""}。`,
  aim: ({ pass }) => passes[pass],
  reaim: ({ pass }) => passes[pass],
  drive: ({ pass }) => passes[pass],
  "back-out": "缝针走偏了，因此把它退出。",
  deliver: "持针器夹住针体，顺着针的弧度把它转出。",
  draw: "缝线随针拉过。",
  reroute: BRIDGE,
  throw: ({ buried, sliding, held, number }) => {
    if (sliding) return SLIDING;
    if (held) return HELD;
    if (number > 1) return "每打一个结都反向绕线、交换两手，线结才是方结。";
    return buried ? BRIDGE : "镊子始终夹着长端，持针器去取短的一端，即线尾。";
  },
  "pull-both": LOCKING,
  strain: "结已打好。",
  pinch: "依次沿各个方向捏起皮肤。顺着张力线的皮褶隆起最高。",
  excise: "沿最高的皮褶画好梭形并切除。随后你站到与切口成一线的位置。",
  lift: "镊子夹住一端，提起缝线。",
  "cut-at-skin": "紧贴皮肤剪断另一侧，露在外面的线就不会穿过组织。",
  "draw-across": "朝伤口方向抽出缝线，皮缘就不会被拉开。",
  pull: ({ purpose }) => {
    if (purpose === "close") return "两端交替用力，把第一个结摇下去，直到两侧皮缘对合。";
    if (purpose === "bed") return "皮缘已对合。再多拉一点，以抵消线结的回松。";
    if (purpose === "slide") return "只拉长端，线结沿它滑下，直到两侧皮缘对合。";
    if (purpose === "sink") return "拉线使线结沉入皮下。";
    return ["close-run", "firm"].includes(purpose) ? "拉线，直到两侧皮缘对合。" : TIGHTEN;
  },
  chain: "撑开先前留下的线圈，用来打阿伯丁结。",
  lock: "连环套会自行退开，所以要把缝针穿过最后一个线圈。",
  cut: ({ ends }) =>
    ({
      ears: "剪断缝线，持针器重新夹好缝针。",
      tail: "只剪线尾，长端继续缝合。",
      flush: "紧贴皮肤剪断后，线头缩回皮下。",
    })[ends],
};

export const instructions: StepWords<{ another: boolean; halving: boolean }> = {
  "open-suture": "手上的线不适合再缝下一针，请换一根新针线。",
  "draw-out": "剪断的缝线还留在伤口里。请用按钮或“移动缝线”把它抽出。",
  fold: ({ side, pass, partWay, another: begun, halving }) => {
    const [special, another] = [folds[pass], begun && !halving];
    if (special) return special(side ?? "left");
    if (side) return `现在缝${SIDES[side]}。从手柄处沿箭头拖动皮缘。`;
    const where = `${begun ? "在最长的开口处对半下针" : "先缝正中"}，也可以用“沿伤口的位置”自己选。`;
    return (
      (halving ? where : "") +
      `${another ? "缝下一针：" : ""}把任一侧皮缘向上、向外拖动，直到${partWay ? "箭头末端" : "真皮底面朝向你"}。`
    );
  },
  aim: ({ pass }) => `在剖面图中点按“入”环。${passes[pass]}`,
  reaim: ({ miss }) =>
    ({
      entry: "针尖不在“入”环上。请点按圆环，或在旁边按下后滑到环上。",
      angle: "拖动“角度”，直到虚线针道穿过“出”环，环旁出现对勾。",
      line: "缝针没有对准两个圆环。请点按“入”环重新对正。",
      slipped: "针尖没有在瞄准处刺入。请点按“入”环重新瞄准。",
    })[miss],
  drive: ({ inside, tenting }) => {
    if (tenting) return "组织正被针尖顶起。继续进针，直到刺破。";
    return inside ? "继续进针，直到针体露出约 3 mm。反向拖动可以退针。" : "已对准。顺着针的弧度拖动“进针”。";
  },
  "back-out": ({ lost }) =>
    lost ? "缝针已无法再进，针尖仍未穿出。请退针，再重新瞄准。" : "缝针穿错了面，这一针会有错误。请退针，再重新瞄准。",
  deliver: ({ dropped }) =>
    dropped
      ? "持针器够不到缝针。请翻起皮缘显露它后再点按，或撤销。"
      : "缝针已穿出。点按它，用持针器夹住针尖后面的针体。",
  draw: ({ until }) =>
    typeof until === "number"
      ? `沿箭头拖动，拉过约 ${fixed(5 * Math.ceil(until / 5))} mm 缝线。`
      : {
          "tail-is-short": "继续沿箭头拖动，直到只剩一小段线尾。不要把它完全拉出。",
          "slack-is-in": "沿箭头拖动，把松弛的线全部拉过。",
          "loop-is-left": "沿箭头拖动，在伤口上方留一个线圈，先不要拉紧。",
          "needle-is-free": "缝针转不出来。请沿箭头拖动让它松脱，或撤销。",
        }[until],
  reroute: "两端位于横跨线的两侧，线结沉不下去。请点按“线尾换边”。",
  throw: ({ number, of, throw: next, sliding, held }) => {
    const how = `第 ${fixed(number)} 个结，共 ${fixed(of)} 个。绕着手柄画圈或点按它，${wrapped(next)}。`;
    if (sliding) return how + (number === 1 ? SLIDING : "两手不交换，线结才能滑动。");
    if (held) return how + HELD;
    if (number > 1) return `${how}绕线反向、两手交换，才是方结。`;
    return next.turns > 1 ? `${how}绕两圈，打下一个结时才不会松。` : how;
  },
  "pull-both": `点按“同时拉两端”。${LOCKING}`,
  strain: "请做受力测试。",
  pinch: ({ number, of }) => `寻找张力线。点按“捏起”（第 ${fixed(number)} 次，共 ${fixed(of)} 次），看皮褶能隆起多高。`,
  excise: "拖动“尖端”，让梭形沿最长的虚线走行，长度为宽度的 3 到 4 倍。留 1 到 3 mm 切缘，然后切除。",
  lift: "点按“提起”，夹住缝线的一端并提起。",
  "cut-at-skin": "点按“贴皮剪线”。在线结旁剪，会把不干净的线拖过伤口。",
  "draw-across": "沿箭头拖动，朝伤口方向抽出缝线。",
  pull: ({ purpose, toN }) => {
    const force = toN ?? 0;
    return {
      close: "把任一端向外拖动，两端会同时拉紧。一直拉到两侧皮缘对合。",
      bed: `皮缘已对合。线结会略微回松，请继续拉到约 ${newtons(force, 1)}。`,
      seat: `拖动任一端，用约 ${newtons(force, 0)} 的力把这个结压实。`,
      slide: "拖动“拉紧”，直到两侧皮缘对合。此时只拉长端，线结沿它滑下。",
      jammed: "再用力缝线可能会断。绕线或拉线的方向不对，结就会卡住。请撤销后重试。",
      "close-run": "拖动“拉紧”，直到两侧皮缘对合。",
      firm: `把“拉紧”拖到约 ${newtons(force, 1)}，收紧整条缝线。`,
      "seat-chain": `把“拉紧”拖到约 ${newtons(force, 1)}，压实线结。`,
      sink: `把“拉紧”拖到约 ${newtons(force, 1)}，使线结下沉。`,
    }[purpose];
  },
  chain: ({ number, of }) => `打阿伯丁结。点按“套过线圈”，完成第 ${fixed(number)} 套，共 ${fixed(of)} 套。`,
  lock: ({ number, of }) =>
    `锁住连环套，否则它会散开。点按“穿过缝针”，完成第 ${fixed(number)} 次，共 ${fixed(of)} 次。`,
  cut: ({ ends }) =>
    ({
      ears: "结已打好。请剪线头。",
      tail: "锚定结已打好。只剪线尾，留下长端继续缝合。",
      flush: "点按“贴皮剪断”。线头会缩回皮下。",
    })[ends],
};
