// The words beside the work: controls, instructions, captions and notices.

import type { PassName, Side } from "../../types";
import { degrees, fixed, mm, newtons } from "../../units";
import type { StepWords, guidance as english } from "../en/guidance";
import { SIDES, TECHNIQUES, times, wrapped } from "./names";

const ENDS = { near: "近侧", far: "远侧" };
const BIGHT = "把针端的线折成线襻，引过线圈。";
const THROUGH = "镊子夹住针体，把针拉过线圈。";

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
  last: "靠近伤口尖端再缝一小针。横跨到这一针的那段线将作为打结用的线圈。",
  sinking: "越过线结从切面深处进针，在伤口尖端以外从皮肤表面出针。这一针用来把线结埋下去。",
};
const lift = (side: Side): string => `把${SIDES[side]}皮缘提到箭头末端。`;
const folds: Partial<Record<PassName, (side: Side) => string>> = {
  anchor: () => "先在远端缝锚定针。把任一侧皮缘向上、向外拖动，直到真皮底面朝向你。",
  first: lift,
  level: lift,
  last: lift,
  "near-down": (side) => `回程仍从${SIDES[side]}开始。${lift(side)}`,
  "back-down": (side) => `仍在${SIDES[side]}，沿伤口移开一段。${lift(side)}`,
  sinking: (side) => `线结已锁住。为了把它埋下去，${lift(side)}`,
};
const BRIDGE = "两端必须位于横跨线（跨过伤口的那段线）的同一侧，否则线结沉不下去。";
const TIGHTEN = "向两边拉开两端，把结收紧。";

const SLIDING = "张力这么大时，平结会回松，所以先打成滑结。";
const LOCKING = "同时拉两端，滑结就会卡住，再用平结把它锁牢。";

const strained: typeof english.strained = ({ onBoard, loadN, mostN, ending }) => {
  const load = (force: number): string => `${onBoard ? "线圈受力" : "伤口每侧每针"} ${newtons(force, 1)}`;
  const rising = onBoard ? "线圈里的横杆正在撑开" : "皮肤正被反复拉向两侧，如同病人活动时那样";
  if (ending === null) return `${rising}。负荷逐渐增至${load(mostN)}。`;
  const what = { slipped: "线结滑脱", broke: "缝线断裂", tore: "缝线割穿组织", held: "仍然牢固" };
  return `${load(loadN)} 时，${what[ending]}。已评分的操作不受影响。`;
};

const captions: StepWords = {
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
  throw: ({ buried, sliding, number }) => {
    if (sliding) return SLIDING;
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
  chain: "留下最后一个线圈，用来打阿伯丁结。",
  lock: "连环套会自行退开，所以要把缝针穿过最后一个线圈。",
  cut: ({ ends }) =>
    ({
      ears: "剪断缝线，持针器重新夹好缝针。",
      tail: "只剪线尾，长端继续缝合。",
      flush: "紧贴皮肤剪断后，线头缩回皮下。",
    })[ends],
};

const instructions: StepWords<{ another: boolean; halving: boolean }> = {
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
  throw: ({ number, of, throw: next, sliding }) => {
    const how = `第 ${fixed(number)} 个结，共 ${fixed(of)} 个。绕着手柄画圈或点按它，${wrapped(next)}。`;
    if (sliding) return how + (number === 1 ? SLIDING : "两手不交换，线结才能滑动。");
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

export const guidance: typeof english = {
  steps: {
    plan: "设计",
    fold: "翻缘",
    aim: "瞄准",
    drive: "进针",
    deliver: "出针",
    draw: "拉线",
    wrap: "绕线",
    tighten: "收紧",
    chain: "套圈",
    lock: "锁结",
    cut: "剪线",
    remove: "拆线",
  },

  grips: {
    "left-edge": "翻起",
    "right-edge": "翻起",
    fold: "翻起",
    angle: "角度",
    drive: "进针",
    deliver: "夹住针体",
    draw: "拉线",
    route: "线尾换边",
    direction: "线尾方向",
    pull: "拉紧",
    "pull-both": "同时拉两端",
    "cut-ears": "剪线头",
    "cut-tail": "剪线尾",
    chain: "套过线圈",
    lock: "穿过缝针",
    "cut-flush": "贴皮剪断",
    pinch: "捏起",
    tip: "尖端",
    margin: "切缘",
    lift: "提起",
    "cut-at-skin": "贴皮剪线",
    "draw-out": "抽出",
  },
  marks: { cut: "在此剪断", take: "夹取", entry: "入", exit: "出", wrap: wrapped },

  controls: {
    "fold-left": "翻起左侧皮缘",
    "fold-right": "翻起右侧皮缘",
    "let-go": "松开镊子",
    "aim-at-ring": "对准两个圆环",
    "back-out": "退针",
    "go-back": "撤销这个错误",
    deliver: "夹住针体",
    draw: "拉线",
    route: "把线尾从横跨线下穿过",
    "wrap-over": "正绕",
    "wrap-under": "反绕",
    "wrap-sliding": "绕成滑结",
    "pull-both": "同时拉两端",
    strain: "受力测试",
    "cut-ears": "剪线头",
    "cut-tail": "只剪线尾",
    chain: "套过一个线圈",
    lock: "把缝针穿过线圈",
    "cut-flush": "紧贴皮肤剪断",
    "cut-stitch": "剪断这一针",
    "draw-out": "抽出剪断的缝线",
    demonstrate: "演示",
    "take-over": "由我接手",
    fresh: "换一根新针线",
    fold: "翻起",
    entry: "进针点",
    angle: "角度",
    swivel: "偏转",
    lean: "倾斜",
    drive: "进针",
    turns: "绕线",
    direction: "线尾方向",
    pull: "拉紧",
    ears: "线头长度",
    place: "沿伤口的位置",
    pinch: "捏起皮肤",
    axis: "方向",
    length: "长度",
    margin: "切缘",
    undermine: "游离范围",
    "suggest-plan": "给出建议方案",
    excise: "切除",
    lift: "提起缝线",
    "cut-at-knot": "在线结旁剪断",
    "cut-at-skin": "紧贴皮肤剪线",
    "draw-away": "背向伤口抽出",
    "draw-towards": "朝伤口方向抽出",
  },
  times,
  compass: ["向右", "远离自己", "向左", "朝向自己"],
  less: (slider) => `${slider}：减小`,
  more: (slider) => `${slider}：增大`,

  gauge: { tenting: "顶起", forceps: "镊子", thread: "缝线", needle: "缝针", load: "负荷" },

  strained,
  board: {
    untied: "每个结拉紧后都会画在这里。",
    named: (kind, notation) => `这个结：${kind}，${notation}`,
    square: "标准方结",
    report: (notation) => (notation ? `线结 ${notation}` : "没有线结"),
    verdicts: {
      "one-throw": () => "这是一个单结。单靠它几乎挂不住。",
      square: (throws) => `由 ${fixed(throws)} 个单结组成的方结：每个都是前一个的镜像。`,
      surgeons: (throws) => `由 ${fixed(throws)} 个结组成的外科结：第一个结绕两圈的方结。`,
      granny: () => "假结：连续两个结的绕向相同。",
      sliding: () => "滑结：一端笔直地穿过线结。",
    },
    loose: ["过松", ({ value }) => `线圈离横杆还有 ${mm(value)}。`, "每个结都拉到底，再打下一个。"],
  },

  readings: {
    fold: (deg) => `${degrees(deg)} 方向的皮褶`,
    ellipse: "梭形",
    shape: (length, width) => `${fixed(length)} × ${mm(width, 1)}，长宽比 ${fixed(length / width, 1)}`,
    bites: "针数",
    gap: "间隙",
    drawn: "已拉出",
    tail: "线尾",
    stitches: "已缝针数",
    widestGap: "最大间隙",
    ends: "两端",
    knot: "线结",
    knotDepth: "线结深度",
    entered: "进针",
    left: "出针",
    willEnter: "将进针于",
    willLeave: "将出针于",
    straddling: (longEnd, tail) => `分居横跨线两侧：长端在${ENDS[longEnd]}，线尾在${ENDS[tail]}`,
    together: (side) => `都在横跨线的${ENDS[side]}`,
    kinds: { "one-throw": "单结", square: "方结", surgeons: "外科结", granny: "假结", sliding: "滑结" },
    throws: (kind, notation, throws) => `${kind}，${notation}：${throws.map(wrapped).join("、")}`,
    place: ({ side, surface, backMm, depthMm }) => {
      if (surface === "top") return `${SIDES[side]}皮肤表面，距切缘 ${mm(backMm, 1)}`;
      if (surface === "under") return `${SIDES[side]}真皮底面，距切缘 ${mm(backMm, 1)}`;
      return surface === "wall" ? `${SIDES[side]}切面，深 ${mm(depthMm, 1)}` : `${SIDES[side]}脂肪`;
    },
    on: (surface, far) =>
      surface === "wall"
        ? `切面，深 ${mm(far, 1)}`
        : `${surface === "top" ? "皮面" : "真皮底面"}，距切缘 ${mm(far, 1)}`,
    notAimed: "滑动以沿皮缘选择进针点",
    spoken: (name, value) => `${name}：${value}。`,
  },

  notices: {
    "no-wound": "还没有伤口。请先设计梭形并切除。",
    "no-lesion": "没有需要切除的病变。",
    "demonstration-stuck": "演示无法从这里继续。请撤销一步，或重新开始。",
    "too-long": "一次操作最多模拟一小时。如需保留，请先保存，再重新开始。",
    "physics-changed": "这份操作是在物理模型不同的版本中完成的，因此在这里的结果并不完全相同。原来的操作记录仍然保留。",
    "other-tab": "你在另一个标签页也练习过本课。那份操作记录保留在“课程列表”里。",
    "made-room": "此浏览器的存储空间已满，因此删除了最久未使用者的操作记录。其成绩仍然保留。",
    "work-dropped": "此浏览器的存储空间曾经用尽，你之前的操作记录已为另一名学生让出空间。你的成绩仍然保留。",
    "showing-ends-grade": "看过演示步骤后，本次只算练习，不计成绩。如仍要观看，请再按一次。",
    "went-wrong": "模拟出错，已撤回上一步。这不影响你的成绩。",
    "not-saved": "此浏览器不允许保存，刷新后你的操作会丢失。请把操作记录存为文件。",
    "not-restored": "无法读取已保存的内容，已将其另行保留。它可能来自更新的版本。",
    "thread-pulled-out": "线尾已被完全拉出，这一针没有留下。请撤销，或重新缝第一侧。",
    "thread-broke": "缝线断了：拉力超过了它在线结处能承受的限度。请撤销，或抽出残线后重缝。",
    "bite-tore": "缝线割穿了组织。脂肪几乎挂不住线，请缝在真皮里。",
    "not-a-number": "输入的不是数字。",
    busy: "请等器械完成动作。",
    "no-edge-held": "请先夹住一侧皮缘。",
    "needle-in-tissue": "缝针还在组织里。请继续进针，或把它退出来。",
    "needle-not-held": "持针器没有夹着缝针。请先夹住它。",
    "not-aimed": "请先瞄准。",
    "tip-not-out": "针尖露出太少，夹不住。请再进一点。",
    "no-stitch": "请先缝一针。",
    "tail-too-short": "线尾太短，无法打结。请用“移动缝线”把它拉回到 15 mm 以上。",
    "tail-too-long": "线尾太长，会被绕进去。请先再拉过一些线。",
    "long-end-too-short": "长端太短，无法绕线。请再拉过一些线，或少绕几圈。",
    "thread-snagged": "缝线挂住了，这个结没有打成。请用“移动缝线”解开，或再试一次。",
    "already-knotted": "两端已经打了结。",
    "no-knot": "还没有线结，无线头可剪。",
    "not-sliding": "这不是滑结。",
    "on-board": "打结板上没有伤口。请撤销或重新开始。",
    "no-tail": "线尾已剪断。请继续缝合，到伤口另一端再收尾。",
    "no-loop": "没有敞开的线圈。连续缝合两针之后才能打阿伯丁结。",
    "no-thread-there": "那里没有缝线。",
    "no-thread-held": "请先夹住一段缝线。",
    "out-of-reach": "够不到那段缝线。请在更靠近切缘处再试。",
    "wound-full": "一个伤口最多缝 12 针。请先拆掉一针。",
    "ends-not-held": "请先打一个单结。",
    "ends-held": "器械正夹着线的两端。请先松开镊子。",
  },

  phases: {
    fish: "把线尾从皮缘下引出。",
    gather: "在距切口 9 厘米处拿住长线，其余的线拢到一旁。",
    swap: "镊子接过缝针，腾出持针器。",
    ease: "放松拉力，手指防止上一个结松开。",
    part: "持针器移到线尾将被拉向的一侧。",
    present: "把长端摆在持针器旁。",
    wind: "长端绕在持针器上。",
    "take-tail": "持针器夹住线尾。",
    "draw-through": "把线尾从线圈中拉过。",
    snug: "两手分开，线结滑向伤口。",
    tighten: TIGHTEN,
  },

  chainPhases: {
    spread: "手指撑开最后一个线圈。",
    offer: BIGHT,
    pass: BIGHT,
    close: "拉动线襻，收紧它后面的线圈。线襻成为下一个线圈。",
    take: "镊子夹住线襻。",
    hold: "镊子把这一套拉紧。",
    poke: "持针器把缝针送入最后一个线圈。",
    "take-tip": THROUGH,
    "turn-out": THROUGH,
    "draw-end": THROUGH,
    "hand-back": "缝针交回持针器。",
    threaded: "缝针已穿过线圈，连环套不会再退开。",
    seat: "拉动针端，收紧最后一个线圈，把结锁住。",
  },

  drills: {
    look: "在远离伤口的皮肤上拖动，可以环视。箭头按钮的作用相同。",
    zoom: "用滚轮、双指或 + 和 − 按钮缩放。房子按钮回到初始视角。",
    fold: "沿箭头拖动一个“翻起”手柄。镊子会把伤口的皮缘向外翻起。",
    aim: "剖面图显示沿缝针平面切开的皮肤。请点按其中的“入”环。",
    drive: "虚线是缝针将要走的针道。沿箭头拖动“进针”，直到针尖刺入。",
    "back-out": "现在反向拖动“进针”，直到缝针退出。拉线之前，一切都可以重来。",
    undo: "请按“撤销”。无论做到哪里，任何一步都能撤回。",
  },

  remarks: {
    "plan-excision": "找出张力线，围绕病变设计梭形切口并切除。",
    remove: "拆除皮面上的缝线。",
    removed: "皮面的缝线已全部拆除。这里不模拟愈合，所以现在只有埋没缝线在维持伤口。",
    placed: "每一针都已缝好。",
    preparing: "正在缝好供你检查的几针。",
    resuming: "正在重新模拟你的操作，直到上次停下的地方。",
    watched: "演示到此结束。可以回放，或选择“练习”。",
    toured: "操作方法就是这些。每种拖动都有对应的按钮或滑块。请进入第一课。",
    cutting: "点按任意一段缝线，就在该处剪断。",
    moving: "拖动任意一段缝线或缝针。再按一次“移动缝线”回到缝合。",
    finished: "全部缝完了。请打开讲评，或拆掉一针重缝。",
    gaping: "手柄所在处伤口仍然张开。请在那里加缝一针，或打开讲评。",
    "tie-knot": "请在横杆上打一个三重方结，再剪线头。",
    "knot-tied": "结已打好。接下来做受力测试，然后讲评。",
    "find-fault": "移动“沿伤口的位置”，查看每一针的剖面。把缝错的拆掉，重新缝好。",
  },
  task: (counts, whole) =>
    `${whole ? "请把伤口全长闭合：" : "请"}完成 ${counts.map(([kind, count]) => `${fixed(count)} 处${TECHNIQUES[kind]}`).join("，再完成 ")}。`,
  unsectioned: "打结完成前不显示剖面。",
  instructions,
  captions,
  goBack: "请按“撤销这个错误”。",
  startAgain: "本课不能撤销，请重新开始。",
  faultyStitch: (fault) => `这一针有一项导致不通过的错误：${fault}。`,
};
