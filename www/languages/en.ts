// Every word of the page, in English. Each other language has the same shape, which the compiler checks.

import type {
  Cause,
  Material,
  ChainPhase,
  Check,
  Control,
  Drill,
  Fault,
  Finding,
  Grip,
  KnotKind,
  Notice,
  Part,
  PassName,
  Passage,
  Phase,
  Quantity,
  ReadThrow,
  Reason,
  Remark,
  Shortfall,
  Side,
  Stage,
  Step,
  Strained,
  Surface,
  Technique,
} from "../types";
import { degrees, fixed, mm, newtons } from "../units";
import { enTeaching } from "./en-teaching";

/** Words for each kind of step, from what is known of it. */
export type StepWords<Also = object> = { [One in Step as One["do"]]: string | ((step: One & Also) => string) };

export type CauseWords = {
  [One in Cause as One["code"]]: One extends { values: infer Values } ? (values: Values) => string : string;
};

/** A fault's name, what was found, and what to change. */
type FaultWords = [name: string, found: (finding: Finding, running: boolean) => string, advice: string];

const TECHNIQUES: Record<Technique, string> = {
  "simple-buried": "Simple buried",
  "buried-mattress": "Buried vertical mattress",
  "set-back": "Set-back dermal",
  subcuticular: "Running subcuticular",
  interrupted: "Simple interrupted",
  "vertical-mattress": "Vertical mattress",
  "horizontal-mattress": "Horizontal mattress",
  "simple-running": "Simple running",
};

const lower = (technique: Technique): string => TECHNIQUES[technique].toLowerCase();
const times = (turns: number): string => ["once", "twice"][turns - 1] ?? "three times";
const wrapped = ({ wrap, turns }: ReadThrow): string => `${wrap} ${times(turns)}`;
const counted = (count: number, one: string, many = `${one}s`): string => `${fixed(count)} ${count === 1 ? one : many}`;
const NEW_LOOP = "A new loop of the needle’s end is led through the last.";
const THROUGH = "The forceps take the needle by its body, and draw it through the loop.";

const faults: Record<Fault, FaultWords> = {
  "dragged-through": [
    "Outside thread dragged through",
    ({ value }) => `${mm(value, 1)} of thread that had lain on the skin was drawn under it, with whatever was on it.`,
    "Cut right at the skin, so that only buried thread passes through.",
  ],
  "pulled-away": [
    "Pulled away from the wound",
    ({ value }) =>
      `The stitch was drawn ${degrees(value)} from upright, away from the wound. That pulls the edges apart.`,
    "Draw it out over the wound.",
  ],
  retained: [
    "Thread left in the skin",
    ({ value }) => `${mm(value, 0)} of thread is under the skin, with no end to take it by.`,
    "Cut one side only, and keep hold of the knot.",
  ],
  "across-lines": [
    "Across the tension lines",
    ({ value }) => `The ellipse lies ${degrees(value)} from the lines, so it gapes more and takes more force to shut.`,
    "Lay the ellipse along the fold that rises highest.",
  ],
  "short-ellipse": [
    "Short ellipse",
    ({ value }) => `It is only ${fixed(value, 1)} times as long as it is wide, so its tips bunch up into dog-ears.`,
    "Make it three to four times as long as it is wide.",
  ],
  "narrow-margin": [
    "Margin too narrow",
    ({ value, limit }) =>
      `The cut clears the lesion by ${mm(value, 1)}. With under ${mm(limit, 0)}, some of it may be left.`,
    "Take 1 to 3 mm of sound skin on each side.",
  ],
  "upside-down": [
    "Upside down",
    ({ value, limit }) =>
      `The stitch went in ${mm(value)} deep and came out at ${mm(limit)}, so its knot lies above the crossing strand.`,
    "Start deep: enter the first bite through the undersurface.",
  ],
  straddle: [
    "Ends straddle the crossing strand",
    ({ value }) => `The knot is tied over the strand that crosses the wound, ${mm(value)} down, and cannot sink.`,
    "Keep both ends on the same side of the crossing strand before the first throw.",
  ],
  buttonhole: [
    "Buttonhole",
    ({ value }) => `The thread comes through the skin’s surface, ${mm(value)} from the edge.`,
    "Aim lower, and back the needle out if its tip shows through the skin.",
  ],
  "fat-only": [
    "Too little dermis",
    ({ value, limit }) => `One bite has only ${mm(value)} of dermis, and will cut through. It needs ${mm(limit)}.`,
    "Take the bite further back from the edge, and through the dermis.",
  ],
  dimple: [
    "Dimple",
    ({ value, limit }) => `The thread runs ${mm(value)} under the surface. Nearer than ${mm(limit)}, the skin puckers.`,
    "Keep the top of the bite a little deeper.",
  ],
  "step-off": [
    "Step-off",
    ({ value }) => `One edge stands ${mm(value)} above the other.`,
    "Cross both wound walls at the same depth, since the side with the deeper bite rises.",
  ],
  shear: [
    "Shear",
    ({ value }) => `The bites are ${mm(value)} apart along the wound, so the edges slide past each other.`,
    "Enter each side directly opposite the place where you left the other.",
  ],
  inversion: [
    "Inversion",
    ({ value }) => `The edges roll in, ${mm(-value)} below the skin round them.`,
    "Take a wider bite of the deep dermis than of the surface.",
  ],
  loose: [
    "Loose",
    ({ value }) => `The dermis is still ${mm(value)} apart.`,
    "Pull until the edges meet before you lock the knot.",
  ],
  gaping: [
    "Gaping",
    ({ value, limit }) => `The skin is ${mm(value)} open here. More than ${mm(limit, 1)} heals as a wide scar.`,
    "Add a stitch where it is widest, or space your stitches more evenly.",
  ],
  strangled: [
    "Strangled",
    ({ value, limit }) =>
      `The thread bears ${newtons(value)}, where ${newtons(limit)} is the most that this wound needs.`,
    "Stop pulling soon after the edges meet.",
  ],
  granny: [
    "Granny knot",
    (): string => "Two throws in a row have the same handedness, so the knot slips sooner than a square one.",
    "Reverse the wrap for each throw.",
  ],
  "sliding-knot": [
    "Sliding knot",
    (): string => "One end runs straight through the knot, which can slide along it.",
    "Swap the hands for each throw, so that the tail goes the other way. Lock a sliding knot by pulling both ends.",
  ],
  "few-throws": [
    "Too few throws",
    ({ value, limit }, running) =>
      running && value === 0
        ? "The thread ends in no knot, so the whole run unravels. A chain is no knot until it is locked."
        : `The knot has ${counted(value, "throw")}, and needs ${fixed(limit)}.`,
    "Finish the knot before you cut the thread.",
  ],
  "long-ears": [
    "Long ears",
    ({ value }) => `An end is ${mm(value)} long, or lies near the surface, and will work its way out.`,
    "Cut the ends about a millimetre from the knot.",
  ],
  skimming: [
    "Skimming",
    ({ value }) => `The needle went in at ${degrees(value)} to the skin. So shallow a bite rolls the edges in.`,
    "Enter square to the skin, and take more of the deep dermis than of the surface.",
  ],
  blunted: [
    "Blunted needle",
    ({ value }) => `The jaws closed ${mm(value, 1)} from the needle’s point, which blunts it.`,
    "Push the needle on until its body shows, and regrasp it 2 mm or more from the point.",
  ],
};

/** Where the needle enters and leaves. */
const passes: Record<PassName, string> = {
  "deep-to-shallow": "Deep to shallow: in through the undersurface, and out through the wound wall.",
  "shallow-to-deep": "Shallow to deep: in through the wound wall at the same depth, and out through the undersurface.",
  anchor:
    "The anchor is a buried stitch. Deep to shallow: in through the undersurface, and out through the wound wall.",
  "mattress-out":
    "In through the undersurface, well back. The needle climbs high in the dermis and comes down to the wound wall.",
  "mattress-back":
    "In through the wound wall at the same depth, up through the dermis, and out through the undersurface.",
  "set-back-out": "In through the undersurface, far back, and out through it again short of the edge.",
  "set-back-back": "In through the undersurface near the edge, and out through it further back.",
  "skin-down":
    "In square to the skin, and out below the dermis, further back. A bite that is wider below everts the edges.",
  "skin-up": "In below the dermis, opposite the last exit, and out through the skin.",
  "far-down": "Far: in square to the skin, well back from the edge, and out under the dermis.",
  "far-up": "Far again: in from below, as far back as before, and out through the skin.",
  "near-down":
    "The needle is reversed. Near: in close to the edge, in line with the far hole, and out half-way down the wound wall.",
  "near-up": "Near again: in through the wound wall at the same depth, and out through the skin close to the edge.",
  "limb-down": "In square to the skin, and out through the wound wall, half-way down.",
  "limb-up": "In through the wound wall at the same depth, and out through the skin as far from the edge.",
  "back-down": "The needle is reversed. In through the skin 3 to 6 mm further along, and out through the wound wall.",
  "back-up": "In through the wound wall, and out through the skin beside the first hole, where the knot will lie.",
  first: "In low on the wound wall, just past the anchor, and out half-way up it.",
  level: "In and out through the wound wall, parallel to the skin, starting opposite the last exit.",
  last: "One short bite, close to the tip. The strand that crosses to it will be the knot's loop.",
  sinking: "In low on the wound wall past the knot, and out through the skin beyond the tip. This pass sinks the knot.",
};
const lift = (side: Side): string => `Lift the ${side} edge as far as its arrow.`;
/** For the passes whose edge is not simply rolled back. */
const folds: Partial<Record<PassName, (side: Side) => string>> = {
  anchor: () =>
    "Begin with the anchor, at the far end. Drag either edge up and back, until its undersurface faces you.",
  first: lift,
  level: lift,
  last: lift,
  "near-down": (side) => `Stay on the ${side} side for the way back. Lift its edge a little, as far as the arrow.`,
  "back-down": (side) => `Stay on the ${side} side, and move along. Lift its edge as far as the arrow.`,
  sinking: (side) => `The knot is locked. To sink it, lift the ${side} edge as far as its arrow.`,
};
const BRIDGE = "Both ends must lie on one side of the crossing strand, or the knot cannot sink.";
const TIGHTEN = "Pulling both ends apart tightens the throw.";
const SLIDING = "A flat throw would slip here, so the knot starts as a sliding one.";
const LOCKING = "Pulling both ends jams the sliding knot, and flat throws then lock it.";

function strained({ onBoard, loadN, mostN, ending }: Strained): string {
  const load = (force: number): string =>
    `${newtons(force, 1)} ${onBoard ? "in the loop" : "a stitch, on each side of the wound"}`;
  const rising = onBoard ? "The post is spread inside the loop" : "The skin is drawn apart, as when the patient moves";
  if (ending === null) return `${rising}. The load rises to ${load(mostN)}.`;
  const what = {
    slipped: "The knot slipped at",
    broke: "The thread broke at",
    tore: "A bite tore out at",
    held: "It held",
  };
  return `${what[ending]} ${load(loadN)}. The graded work is untouched.`;
}

const captions: StepWords = {
  "open-suture": "The next stitch takes a fresh suture.",
  "draw-out": "The cut stitch is drawn out by its knot.",
  fold: ({ side, shows }) =>
    shows === "under"
      ? `The forceps evert the ${side ? "opposite " : ""}edge to show the undersurface of the dermis.`
      : `The forceps lift the ${side ? `${side} ` : ""}edge${shows === "wall" ? " to show its wound wall" : ""}.`,
  aim: ({ pass }) => passes[pass],
  reaim: ({ pass }) => passes[pass],
  drive: ({ pass }) => passes[pass],
  "back-out": "The needle has missed its way, so it is backed out.",
  deliver: "The holder regrasps the needle by its body, and turns it out along its own curve.",
  draw: "The thread is drawn after the needle.",
  reroute: BRIDGE,
  throw: ({ buried, sliding, number }) => {
    if (sliding) return SLIDING;
    if (number > 1) return "Each throw reverses the wrap and swaps the hands, so that the knot lies square.";
    return buried ? BRIDGE : "The forceps keep the long end, and the holder will fetch the short one: the tail.";
  },
  "pull-both": LOCKING,
  strain: "The knot is tied.",
  pinch: "The skin is pinched each way in turn. A fold rises highest along the tension lines.",
  excise: "The ellipse is laid along the highest fold, and cut. You then stand in line with it.",
  lift: "The forceps lift the stitch by one end.",
  "cut-at-skin": "The far side is cut right at the skin, so that no thread from outside goes through.",
  "draw-across": "It is drawn out over the wound, which keeps the edges together.",
  pull: ({ purpose }) => {
    if (purpose === "close") return "The first throw is rocked down, each end in turn, until the edges meet.";
    if (purpose === "bed") return "The edges have met. A little more pull allows for what the knot gives back.";
    if (purpose === "slide") return "The long end alone is pulled, and the knot slides along it until the edges meet.";
    if (purpose === "sink") return "Pulling draws the knot down under the skin.";
    return ["close-run", "firm"].includes(purpose) ? "The thread is pulled until the edges meet." : TIGHTEN;
  },
  chain: "The last loop is left open for an Aberdeen knot.",
  lock: "A chain would run back, so the needle is passed through its last loop.",
  cut: ({ ends }) =>
    ({
      ears: "The thread is cut, and the holder takes the needle back.",
      tail: "Only the tail is cut. The long end sews on.",
      flush: "The thread is cut level with the skin, and slips under it.",
    })[ends],
};

const instructions: StepWords<{ another: boolean; halving: boolean }> = {
  "open-suture": "The thread in hand will not do for the next stitch, so open a fresh suture.",
  "draw-out": "A cut stitch is still in the wound. Draw it out with the button, or with “Move thread”.",
  fold: ({ side, pass, partWay, another: begun, halving }) => {
    const [special, another] = [folds[pass], begun && !halving];
    if (special) return special(side ?? "left");
    if (side) return `Now the ${side} side. Drag its edge along the arrow, at the handle.`;
    const where = `${begun ? "Halve the longest opening" : "Start in the middle"}, or choose with “Place along the wound”. `;
    return (
      (halving ? where : "") +
      `${another ? "For the next stitch, drag" : "Drag"} either edge up and back to evert it, ${partWay ? "as far as its arrow" : "until its undersurface faces you"}.`
    );
  },
  aim: ({ pass }) => `In the section, tap the “In” ring. ${passes[pass]}`,
  reaim: ({ miss }) =>
    ({
      entry: "The needle is not at the “In” ring. Tap the ring, or press beside it and slide on to it.",
      angle: "Drag “Angle” until the dotted track runs through the “Out” ring, and the ring gets a tick.",
      line: "The needle is out of line with the rings. Tap the “In” ring to line it up again.",
      slipped: "The tip has not caught where it was aimed. Tap the “In” ring to aim again.",
    })[miss],
  drive: ({ inside, tenting }) => {
    if (tenting) return "The tissue is tenting. Keep driving until it gives way.";
    return inside
      ? "Push the needle on until its body shows, about 3 mm of it. Drag the other way to back out."
      : "On target. Drag “Drive” round the needle’s curve.";
  },
  "back-out": ({ lost }) =>
    lost
      ? "The needle goes no further, and its point has not come out. Back it out, and aim again."
      : "The needle has gone through the wrong surface, which would leave a faulty stitch. Back it out, and aim again.",
  deliver: ({ dropped }) =>
    dropped
      ? "The holder could not reach the needle. Evert the edge to expose it and tap it again, or Undo."
      : "The needle is through. Tap it to regrasp it by its body, behind the point.",
  draw: ({ until }) =>
    typeof until === "number"
      ? `Drag along the arrow to draw about ${fixed(5 * Math.ceil(until / 5))} mm of thread through the bite.`
      : {
          "tail-is-short":
            "Keep dragging along the arrow, until only a short tail is left. Do not pull it right through.",
          "slack-is-in": "Drag along the arrow to draw all the slack through.",
          "loop-is-left": "Drag along the arrow, and leave a loop over the wound. Do not draw it down yet.",
          "needle-is-free": "The needle would not turn out. Drag along the arrow to ease it free, or Undo.",
        }[until],
  reroute: "The ends are on either side of the crossing strand, so the knot could not sink. Tap “Reroute the tail”.",
  throw: ({ number, of, throw: next, sliding }) => {
    const how = `Throw ${fixed(number)} of ${fixed(of)}. Circle or tap the “Wrap” handle to wrap ${wrapped(next)}.`;
    if (sliding) return `${how} ${number === 1 ? SLIDING : "The hands do not swap, so that the knot can slide."}`;
    if (number > 1) return `${how} Reversing the wrap and the hands makes it square.`;
    return next.turns > 1 ? `${how} A double throw holds while you lay the next.` : how;
  },
  "pull-both": `Tap “Pull both ends”. ${LOCKING}`,
  strain: "Test the knot under strain.",
  pinch: ({ number, of }) =>
    `Find the tension lines. Tap “Pinch”, ${fixed(number)} of ${fixed(of)}, and watch how high the fold rises.`,
  excise: "Drag “Tip” along the longest dashed line. Make the ellipse 3 to 4 times its width, with a 1 to 3 mm margin.",
  lift: "Tap “Lift” to take the stitch by one end, and raise it.",
  "cut-at-skin": "Tap “Cut at the skin”. A cut beside the knot would drag dirty thread through the wound.",
  "draw-across": "Drag along the arrow, to draw the stitch out over the wound.",
  pull: ({ purpose, toN }) => {
    const force = toN ?? 0;
    return {
      close: "Drag either end away from the stitch to pull both. Go on until the edges meet.",
      bed: `The edges have met. Pull on to about ${newtons(force, 0)}, since the knot will give a little back.`,
      seat: `Drag either end to snug this throw down, at about ${newtons(force, 0)}.`,
      slide: "Drag “Pull” until the edges meet. Only the long end is pulled, and the knot slides along it.",
      jammed:
        "Any harder and the thread may break. A throw jams if it is wrapped or pulled the wrong way. Undo, and try again.",
      "close-run": "Drag “Pull” until the edges meet.",
      firm: `Drag “Pull” to about ${newtons(force, 1)}, to firm the whole run.`,
      "seat-chain": `Drag “Pull” to about ${newtons(force, 1)}, to snug the knot down.`,
      sink: `Drag “Pull” to about ${newtons(force, 1)}, to sink the knot.`,
    }[purpose];
  },
  chain: ({ number, of }) => `Tie an Aberdeen knot. Tap “Loop through” for throw ${fixed(number)} of ${fixed(of)}.`,
  lock: ({ number, of }) =>
    `Lock the chain, or it will unravel. Tap “Needle through” for turn ${fixed(number)} of ${fixed(of)}.`,
  cut: ({ ends }) =>
    ({
      ears: "The knot is tied. Cut the ears.",
      tail: "The anchor is tied. Cut the tail only, and keep the long end to sew with.",
      flush: "Tap “Cut flush”. The end will slip back under the skin.",
    })[ends],
};

export const en = {
  tag: "en",
  /** What Windows writes the names in a zip in, where this language is spoken. Blank is the format's own. */
  codePage: "",

  /** What index.html asks for by name. */
  page: {
    lesson: "Lesson",
    mode: "Mode",
    watch: "Watch",
    practise: "Practise",
    test: "Test",
    menu: "Menu",
    undo: "Undo",
    replay: "Replay",
    debrief: "Debrief",
    restart: "Start again",
    tryAgain: "Try again",
    briefing: "Briefing",
    toWork: "Go to the work",
    usualFaults: "The usual mistakes",
    chooseSuture: "Choose a suture, and see whether it suits",
    layer: "Layer",
    buried: "Buried",
    onSurface: "On the surface",
    glossary: "A surgeon’s words",
    solver: "Offer the solver’s displays",
    teaching: "Teaching",
    briefingFirst: "A briefing before the work",
    questionsLast: "Questions after it",
    settings: "Settings",
    steps: "Steps",
    showStep: "Show me this step",
    endsGrade: "No grade",
    practiceTry: "A step was shown, so this try is practice and earns no grade.",
    freshTry: "Start a fresh try",
    ownTurn: "Now practise it",
    studentName: "Your name",
    teachersPage: "For teachers",
    nextLesson: "Next lesson",
    field: "The wound, as the surgeon sees it. The arrow keys turn the view, and plus and minus zoom it.",
    camera: "Camera",
    orbitLeft: "Turn the view left",
    orbitRight: "Turn the view right",
    tiltUp: "Look from higher up",
    tiltDown: "Look from lower down",
    zoomOut: "Zoom out",
    zoomIn: "Zoom in",
    homeView: "Back to the first view",
    tools: "Tools",
    moveThread: "Move thread",
    scissors: "Scissors",
    view: "View",
    natural: "Natural",
    seeThrough: "See-through",
    tension: "Thread tension",
    strain: "Tissue strain",
    inspect: "Inspect",
    tetrahedra: "Tetrahedra",
    kdops: "k-DOPs",
    contacts: "Contacts",
    pairs: "Control-point pairs",
    playback: "Playback",
    time: "Time",
    play: "Play",
    pause: "Pause",
    stepBack: "A step back",
    stepOn: "A step forwards",
    slow: "Slow",
    crossings: "The knot’s crossings",
    longEnd: "Long end",
    tail: "Tail",
    endReplay: "Back to my work",
    sectionPicture: "A section through the skin, in the needle’s plane",
    section: "Section in the needle’s plane",
    noSection: "The section is shown once the stitch is tied.",
    dermis: "Dermis",
    fat: "Fat",
    thread: "Thread",
    predicted: "Predicted",
    controls: "Controls",
    moreControls: "More controls",
    technique: "Technique",
    ...TECHNIQUES,
    suture: "Suture",
    ...({
      polyglactin: "Polyglactin (braid)",
      poliglecaprone: "Poliglecaprone",
      polydioxanone: "Polydioxanone",
      nylon: "Nylon",
      polypropylene: "Polypropylene",
    } satisfies Record<Material, string>),
    size: "Size",
    needle: "Needle",
    openPacket: "Open a fresh suture",
    siteAndWound: "Site and wound",
    site: "Site",
    abdomen: "Abdomen",
    back: "Back",
    face: "Face",
    forearm: "Frail forearm",
    length: "Length, 20–50 mm",
    width: "Width, 2–15 mm",
    surfaceThread: "Thread on the skin",
    sameThread: "The same",
    woundKind: "Kind",
    ellipse: "Ellipse",
    laceration: "Laceration",
    curve: "Curve, up to 60°",
    lines: "Tension lines, degrees from the wound (optional)",
    lesion: "Lesion, 2–6 mm (optional: the student plans the cut)",
    removal: "Every stitch is already in, and those on the skin are to come out",
    excise: "Start again with this wound",
    unreviewed: "For learning the geometry of a stitch. No clinician has reviewed it.",
    lessons: "Lessons",
    close: "Close",
    openFile: "Open an attempt or a lesson",
    swapWork: "Switch to the attempt that was set aside",
    saveAttempt: "Save this attempt",
    report: "Report",
    ownRanges: "The ranges are this simulator’s own. No clinician has reviewed them.",
    language: "Language",
    hand: "Needle holder in the",
    rightHand: "Right hand",
    leftHand: "Left hand",
    theme: "Theme",
    automatic: "Automatic",
    light: "Light",
    dark: "Dark",
    skin: "Skin tone",
    skin1: "Very light",
    skin2: "Light",
    skin3: "Medium",
    skin4: "Olive",
    skin5: "Brown",
    skin6: "Dark brown",
    quality: "Picture quality",
    low: "Low",
    medium: "Medium",
    high: "High",
    loading: "Loading Deepstitch…",
    start: "Start",
    resume: "Carry on",
    forTeachers: "Deepstitch for teachers",
    chooseHeading: "1. Choose the lesson",
    lessonToEdit: "Lesson",
    forgetLesson: "Delete",
    openLesson: "Open a file or a SCORM zip",
    pasteLink: "Or paste a link",
    openLink: "Open the link",
    notKept: "This browser will not keep your lessons. Download the lesson file, so that you can open it again.",
    mixed: "Mixed",
    oneByOne: "One by one: places, mixed kinds and planted faults",
    otherFields: "Id, tour and sandbox",
    lessonId: "Id. Clear it to make a separate lesson, whose scores start afresh",
    tour: "Tour: controls to try, in place of the usual instructions",
    isSandbox: "Sandbox: the student may change anything, and gets no score",
    title: "Title",
    summary: "Summary",
    stitchCount: "Stitches",
    modesOffered: "Modes",
    aids: "Aids in Practise",
    guidance: "Instructions and targets",
    liveSection: "Live section",
    gradedModes: "Counts for the grade",
    passMark: "Pass mark, 41–100",
    wholeWound: "The wound",
    closeWound: "Must be shut from tip to tip",
    knotBoard: "None: tie one knot round a post",
    undyed: "An absorbable thread is undyed",
    twoColours: "The thread’s ends have two colours",
    limits: "Limits of the faults",
    tryHeading: "2. Try it",
    tryText: "Play it as a student would.",
    tryIt: "Try this lesson",
    shareHeading: "3. Put it in your course",
    scormText: "For grades, upload a package to Moodle, Canvas or Open edX. Choose 1.2 unless you are told otherwise.",
    scorm12: "Download SCORM 1.2",
    scorm2004: "Download SCORM 2004",
    noGrade: "None of the lesson’s modes counts for the grade, so a package would never report one.",
    linkText: "A link or an iframe reports no grades. Students can save an attempt and hand it in.",
    link: "Link",
    copyLink: "Copy the link",
    snippet: "Iframe snippet",
    copySnippet: "Copy the iframe",
    onlyLocal:
      "These two work only on this computer. For students, make them from a copy of Deepstitch on a web server.",
    saveOffline: "Download an offline page",
    saveLesson: "Download the lesson file",
    attemptsHeading: "4. Mark the class",
    attemptsText: "Open or drop the files that students hand in, or a zip of them. They stay on this computer.",
    openAttempts: "Open attempts",
    markedLesson: "Mark against",
    acceptAll: "Accept all that are unconfirmed",
    saveCsv: "Download CSV",
    student: "Student",
    checked: "Check",
    actions: "Actions",
    commonFaults: "The faults that the class makes most",
    setAside: "Set aside",
    reason: "Reason",
    file: "File",
    score: "Score",
    faults: "Faults",
    help: "Mode and time",
    forPractice:
      "A confirmed score was earned by the file’s actions. That does not show who took them, or with what help, so it suits coursework and not examinations. No clinician has reviewed the marking.",
  },

  failures: {
    title: "Deepstitch cannot run",
    wasm: "The simulator could not be loaded. It needs Chrome 111, Firefox 119, Safari 16.4 or later, and a site whose security policy allows WebAssembly.",
    graphics:
      "This browser offers neither WebGPU nor WebGL2, so the wound cannot be drawn. Turn on hardware acceleration in its settings, or try another browser.",
    download: "The simulator’s files could not be downloaded. Check the connection, and reload the page.",
    contextLost: "The browser took away its graphics, and has not given them back. Reload the page to carry on.",
    lesson: (cause: string): string => `The address’s lesson was ignored: ${cause}.`,
    ignored: (name: string, given: string, allowed: string): string =>
      `The address’s ${name} was ignored: it must be one of ${allowed}, not "${given}".`,
    stopped: "The simulator has stopped. Reload the page to carry on.",
  },

  platform: {
    looking:
      "Your work could not be saved to the course, which has not answered. Nothing is being saved until it does. If this stays, save your attempt as a file.",
    "no-credit":
      "The course has opened this lesson for review or without credit. Nothing that you do now will be saved or change your grade.",
    unsaved:
      "Your score could not be saved to the course. It will be tried again. If this stays, save the attempt as a file, then open the lesson again from the course.",
  },

  course: {
    earlier: (title: string): string => `${title} (another version)`,
    best: (mode: string, passed: boolean, score: number): string =>
      `${mode}: ${passed ? "passed" : "not passed"}, ${fixed(score)}`,
    unfinished: (mode: string): string => `${mode}: unfinished`,
    welcomeTitle: "Welcome to Deepstitch",
    welcome:
      "Learn to close a wound in simulated skin, with a thread and a knot that behave as real ones do. Take the lessons in order. You can watch each one, practise it with guidance, and then test yourself.",
    allPassed: "You have passed every lesson. Take any again in Test, or try the sandbox.",
    errands: {
      start: (title: string): string => `Start: ${title}`,
      "carry-on": (title: string, mode: string): string => `Carry on: ${title}, in ${mode}`,
      "try-again": (title: string, mode: string): string => `Try again: ${title}, in ${mode}`,
    },
    visiting: (title: string): string => `Attempt: ${title}`,
    notOpened: (file: string, cause: string): string =>
      `${file} was not opened, because ${cause}. Your own work is unchanged.`,
  },

  teacher: {
    limits: {
      gap_mm: "Widest gap in the dermis, mm",
      surface_gap_mm: "Widest gap at the surface, mm",
      step_mm: "Highest step, mm",
      shear_mm: "Most offset between bites, mm",
      inversion_mm: "Most inversion, mm",
      dermis_mm: "Least dermis in a bite, mm",
      dimple_mm: "Least depth of a track, mm",
      tension_ratio: "Most tension, against first contact",
      cover_mm: "Least skin over the ears, mm",
      ear_mm: "Longest ear, mm",
      entry_deg: "Least angle of entry, degrees",
    },
    demonstrating: "The lesson is being demonstrated here, which takes about half a minute for each stitch.",
    demonstrated: (passed: boolean, score: number, faults: string[]): string =>
      `The demonstration ${passed ? "passes" : "does not pass"}, with a score of ${fixed(score)} and ${faults.length > 0 ? `these faults: ${faults.join(", ").toLowerCase()}` : "no fault"}.${passed ? "" : " Try a narrower wound, or a finer thread or needle."}`,
    demonstrationStuck: "The demonstration could not finish. Try a narrower wound, or a finer thread or needle.",
    notDemonstrated: "The lesson could not be demonstrated in the background. Press “Try this lesson”, and watch it.",
    ranged: (name: string, least: number, most: number): string => `${name} (${String(least)}–${String(most)})`,
    stitchColumns: { technique: "Kind", at_mm: "Place, mm from the middle", placed: "Already in", fault: "Fault" },
    noFault: "None",
    draft: "Not handed out yet",
    ownLessons: "Your lessons",
    startFrom: "Start from one of the course’s",
    reallyForget: (title: string): string =>
      `Delete “${title}” from this browser? What you handed out will still work.`,
    reallyLeave: "The lesson in the form has a mistake, so it cannot be kept. Leave it anyway?",
    theLink: "The link",
    noLesson: "there is no Deepstitch lesson in it",
    notReady: (cause: string): string => `The lesson is not ready: ${cause}.`,
    packing: "Making the package…",
    saved: (file: string): string => `Saved as ${file}. Upload it as it is, without unzipping it.`,
    savedOffline: (file: string): string => `Saved as ${file}. Students open it in a browser, with no network.`,
    notPacked: (cause: string): string =>
      `The package could not be made (${cause}). This page must be opened from a web server.`,
    copied: "Copied.",
    notCopied: "The browser would not copy it. It is selected, so copy it yourself.",
    largeZip: (most: number): string => `a zip may be up to ${fixed(most)} MB`,
    damagedZip: "the zip is damaged, cut short or locked with a password",
    mark: (score: number, passed: boolean): string => `${fixed(score)}, ${passed ? "passed" : "not passed"}`,
    help: (mode: string, time: string, undone: number): string => `${mode} · ${time} · ${fixed(undone)} undone`,
  },

  gradebook: {
    reading: "Reading the files…",
    tally: (students: number, passed: number, undecided: number, aside: number): string =>
      `${counted(students, "student")}, ${fixed(passed)} passed${undecided ? `, ${fixed(undecided)} for you to accept` : ""}.${aside ? ` ${counted(aside, "file")} set aside.` : ""}`,
    checking: (done: number, of: number): string =>
      `Simulating each attempt again: ${fixed(done)} of ${fixed(of)} confirmed`,
    attempted: (lesson: string, attempts: number): string =>
      attempts ? `${lesson} (${counted(attempts, "attempt")})` : lesson,
    courseLessons: "The course’s lessons",
    foundLessons: "Only in students’ files, which may have been edited",
    checks: {
      waiting: "Not checked yet.",
      confirmed: "Confirmed.",
      refuted: "Its actions do not earn its score.",
      "other-physics": "Unconfirmed: it was made with other physics.",
      "too-costly": "Unconfirmed: it is far longer than real work, so it was not simulated.",
      failed: "Unconfirmed: it could not be simulated here.",
    } satisfies Record<Check, string>,
    reasons: {
      unread: (cause) => `Not opened: ${cause}.`,
      duplicate: (file) => `A duplicate of ${file}.`,
      copy: (file) => `A duplicate of ${file}, which is another student’s.`,
      refuted: () => "Edited: its actions do not earn its score.",
      unconfirmed: () => "It would be this student’s best.",
      "not-best": () => "Not this student’s best.",
      "other-lesson": () => "It is at another lesson.",
      "changed-lesson": () => "Not the lesson that was set: it has the same id, but its task, help or marking differs.",
      "ungraded-mode": () => "Its mode is not graded.",
      shown: () => "Not graded: steps were shown, so it is practice.",
      edited: () => "Edited: its score and its other figures do not agree.",
    } satisfies Record<Reason, (detail: string) => string>,
    accept: "Accept",
    withdraw: "Withdraw",
    accepted: "You accepted it.",
    sameActions: (student: string): string => `Its actions are exactly those of ${student}.`,
    stated: (mark: string): string => `Not counted yet: ${mark}`,
    madeBy: (students: number, of: number): string => `${fixed(students)} of ${counted(of, "student")}`,
    columns: [
      "Student",
      "Score",
      "Passed",
      "Check",
      "Score in the file",
      "Mode",
      "Faults",
      "Seconds",
      "Undone",
      "Lesson",
      "File",
    ],
    yes: "Yes",
    no: "No",
  },

  steps: {
    plan: "Plan",
    fold: "Evert",
    aim: "Aim",
    drive: "Drive",
    deliver: "Deliver",
    draw: "Draw",
    wrap: "Wrap",
    tighten: "Tighten",
    chain: "Chain",
    lock: "Lock",
    cut: "Cut",
    remove: "Take out",
  } satisfies Record<Exclude<Stage, "fresh">, string>,

  grips: {
    "left-edge": "Evert",
    "right-edge": "Evert",
    fold: "Evert",
    angle: "Angle",
    drive: "Drive",
    deliver: "Regrasp the needle",
    draw: "Draw",
    route: "Reroute the tail",
    direction: "Tail goes here",
    pull: "Pull",
    "pull-both": "Pull both ends",
    "cut-ears": "Cut the ears",
    "cut-tail": "Cut the tail",
    chain: "Loop through",
    lock: "Needle through",
    "cut-flush": "Cut flush",
    pinch: "Pinch",
    tip: "Tip",
    margin: "Margin",
    lift: "Lift",
    "cut-at-skin": "Cut at the skin",
    "draw-out": "Draw out",
  } satisfies Record<Exclude<Grip, "wrap" | "strand">, string>,
  marks: {
    cut: "Cut here",
    take: "Take",
    entry: "In",
    exit: "Out",
    wrap: (next: ReadThrow): string => `Wrap ${wrapped(next)}`,
  },

  controls: {
    "fold-left": "Evert the left edge",
    "fold-right": "Evert the right edge",
    "let-go": "Open the forceps",
    "aim-at-ring": "Aim through both rings",
    "back-out": "Back the needle out",
    "go-back": "Undo the mistake",
    deliver: "Regrasp the needle",
    draw: "Draw thread",
    route: "Pass the tail under the crossing strand",
    "wrap-over": "Wrap over",
    "wrap-under": "Wrap under",
    "wrap-sliding": "Wrap for a sliding knot",
    "pull-both": "Pull both ends",
    strain: "Test under strain",
    "cut-ears": "Cut the ears",
    "cut-tail": "Cut the tail only",
    chain: "Draw a loop through",
    lock: "Pass the needle through",
    "cut-flush": "Cut flush with the skin",
    "cut-stitch": "Cut this stitch",
    "draw-out": "Draw the cut stitch out",
    demonstrate: "Demonstrate",
    "take-over": "Take over",
    fresh: "Open a fresh suture",
    fold: "Evert",
    entry: "Entry point",
    angle: "Angle",
    swivel: "Swivel",
    lean: "Lean",
    drive: "Drive",
    turns: "Wrap",
    direction: "Tail goes",
    pull: "Pull",
    ears: "Ears",
    place: "Place along the wound",
    pinch: "Pinch the skin",
    axis: "Direction",
    length: "Length",
    margin: "Margin",
    undermine: "Undermine",
    "suggest-plan": "Suggest a plan",
    excise: "Cut the ellipse out",
    lift: "Lift the stitch",
    "cut-at-knot": "Cut beside the knot",
    "cut-at-skin": "Cut at the skin",
    "draw-away": "Draw it away from the wound",
    "draw-towards": "Draw it over the wound",
  } as Partial<Record<Control, string>>,
  times,
  compass: ["right", "away from you", "left", "towards you"],
  less: (slider: string): string => `${slider}: less`,
  more: (slider: string): string => `${slider}: more`,

  gauge: { tenting: "Tenting", forceps: "Forceps", thread: "Thread", needle: "Needle", load: "Load" },

  strained,
  board: {
    untied: "Each throw is drawn here once it is tight.",
    named: (kind: string, notation: string): string => `This knot: ${kind.toLowerCase()}, ${notation}`,
    square: "A square knot",
    report: (notation: string | null): string => (notation ? `The knot, ${notation}` : "No knot"),
    verdicts: {
      "one-throw": () => "That is one throw. Alone, it holds almost nothing.",
      square: (throws) => `A square knot of ${fixed(throws)} throws: each is the mirror image of the last.`,
      surgeons: (throws) => `A surgeon’s knot of ${fixed(throws)} throws: a square knot whose first is double.`,
      granny: () => "A granny: two throws in a row are wrapped the same way.",
      sliding: () => "A sliding knot: one end runs straight through it.",
    } satisfies Record<KnotKind, (throws: number) => string> as Record<KnotKind, (throws: number) => string>,
    loose: [
      "Loose",
      ({ value }) => `The loop stands ${mm(value)} off the post.`,
      "Pull each throw right down before you lay the next.",
    ] as FaultWords,
  },

  readings: {
    bites: "Bites",
    fold: (deg: number): string => `Fold at ${degrees(deg)}`,
    ellipse: "Ellipse",
    shape: (length: number, width: number): string =>
      `${fixed(length)} × ${mm(width, 1)}, ${fixed(length / width, 1)} to 1`,
    gap: "Gap",
    drawn: "Drawn",
    tail: "Tail",
    stitches: "Stitches",
    widestGap: "Widest gap",
    ends: "Ends",
    knot: "Knot",
    knotDepth: "Knot depth",
    entered: "In",
    left: "Out",
    willEnter: "Will enter",
    willLeave: "Will leave",
    straddling: (longEnd: "near" | "far", tail: "near" | "far"): string =>
      `Either side of the crossing strand: long end ${longEnd}, tail ${tail}`,
    together: (side: "near" | "far"): string => `Both on the ${side} side of the crossing strand`,
    kinds: {
      "one-throw": "One throw",
      square: "Square",
      surgeons: "Surgeon’s",
      granny: "Granny",
      sliding: "Sliding",
    } satisfies Record<KnotKind, string>,
    throws: (kind: string, notation: string, throws: ReadThrow[]): string =>
      `${kind}, ${notation}: ${throws.map(wrapped).join(", ")}`,
    place: ({ side, surface, backMm, depthMm }: Passage): string => {
      if (surface === "top") return `${side} skin surface, ${mm(backMm, 1)} back`;
      if (surface === "under") return `${side} undersurface, ${mm(backMm, 1)} back`;
      return surface === "wall" ? `${side} wound wall, ${mm(depthMm, 1)} deep` : `${side} fat`;
    },
    on: (surface: Surface, far: number): string =>
      surface === "wall"
        ? `wound wall, ${mm(far, 1)} deep`
        : `${surface === "top" ? "skin" : "undersurface"}, ${mm(far, 1)} back`,
    notAimed: "slide it to aim round the edge",
    spoken: (name: string, value: string): string => `${name}: ${value}. `,
  },

  notices: {
    "demonstration-stuck": "The demonstration cannot carry on from here. Undo a step, or start again.",
    "too-long": "An attempt may simulate up to an hour. Save this one if you want it, and start again.",
    "physics-changed":
      "This work was done in a version with other physics, so it has not come out exactly as it did. The stored attempt is kept.",
    "other-tab": "You have also worked on this lesson in another tab. That attempt is kept in the list of lessons.",
    "made-room":
      "This browser’s storage was full, so the attempts of whoever used it longest ago were removed. Their scores are kept.",
    "work-dropped":
      "This browser’s storage was full, so your earlier attempts were removed for another student’s. Your scores are kept.",
    "showing-ends-grade":
      "If a step is shown, this try becomes practice and earns no grade. Press “Show me this step” again to see it.",
    "went-wrong": "The simulation went wrong, so the last step was taken back. It does not count against you.",
    "not-saved": "This browser will not store your work, so it will not survive a reload. Save the attempt as a file.",
    "not-restored": "Your stored work could not be read, and has been set aside. It may be from a newer version.",
    "thread-pulled-out":
      "The tail has come right through, so there is no stitch left. Undo, or take the first bite again.",
    "thread-broke":
      "The thread broke: the pull was more than it bears in a knot. Undo, or draw out what is left and place the stitch again.",
    "bite-tore": "The thread has cut out of a bite. Fat holds very little, so take the bite in dermis.",
    "not-a-number": "That was not a number.",
    busy: "Wait until the instruments have finished.",
    "no-edge-held": "Take hold of an edge first.",
    "needle-in-tissue": "The needle is in the tissue. Drive it through, or back it out.",
    "needle-not-held": "The holder has not got the needle. Take it first.",
    "not-aimed": "Aim the needle first.",
    "tip-not-out": "The needle has not come out far enough to take. Drive a little further.",
    "no-stitch": "Take a bite first.",
    "tail-too-short": "The tail is too short to tie with. Use “Move thread” to pull it back out to 15 mm or more.",
    "tail-too-long": "The tail is too long to keep out of the wrap. Draw more thread through first.",
    "long-end-too-short": "The long end is too short to wrap. Draw more thread through, or wrap fewer times.",
    "thread-snagged": "The thread snagged, so that throw was not made. Free it with “Move thread”, or try again.",
    "already-knotted": "The ends are already in a knot.",
    "no-knot": "There is no knot to cut the ears of.",
    "not-sliding": "The knot is not a sliding one.",
    "on-board": "There is no wound on the knot board. Undo, or start again.",
    "no-tail": "The tail has been cut. Sew on, and finish this thread at the other tip.",
    "no-loop": "There is no open loop. An Aberdeen knot needs two bites of a running stitch.",
    "no-thread-there": "There is no thread there.",
    "no-thread-held": "Take hold of a strand first.",
    "out-of-reach": "That strand is out of reach. Try it nearer the wound’s edge.",
    "wound-full": "A wound takes up to 12 stitches. Cut one out first.",
    "ends-not-held": "Lay a throw first.",
    "no-wound": "There is no wound yet. Plan the ellipse, and cut it out.",
    "no-lesion": "There is no lesion to plan round.",
    "ends-held": "The instruments are holding the ends. Open the forceps first.",
  } satisfies Record<Notice, string>,

  phases: {
    fish: "The tail is brought out from under the edge.",
    swap: "The forceps take the needle, which frees the holder.",
    ease: "The pull is eased, and fingers keep the last throw from falling slack.",
    part: "The holder goes to the side that the tail will be pulled to.",
    present: "The long end is laid beside the holder.",
    wind: "The long end is wound round the holder.",
    "take-tail": "The holder takes the tail.",
    "draw-through": "The tail is drawn through the wraps.",
    snug: "The hands part, and the throw runs down.",
    tighten: TIGHTEN,
  } satisfies Record<Phase, string>,

  chainPhases: {
    spread: "Fingers hold the last loop open.",
    offer: NEW_LOOP,
    pass: NEW_LOOP,
    close: "Pulling the new loop closes the one behind it.",
    take: "The forceps take the new loop.",
    hold: "The forceps pull the throw tight.",
    poke: "The holder puts the needle through the last loop.",
    "take-tip": THROUGH,
    "turn-out": THROUGH,
    "draw-end": THROUGH,
    "hand-back": "The needle goes back to the holder.",
    threaded: "The needle is through the loop, so the chain can no longer run back.",
    seat: "Pulling the needle’s end closes the last loop, and locks the knot.",
  } satisfies Record<ChainPhase, string>,

  drills: {
    look: "Drag the skin well away from the wound to look round it. The arrow buttons do the same.",
    zoom: "Zoom with the wheel, two fingers, or the + and − buttons. The house brings the first view back.",
    fold: "Drag one “Evert” handle along its arrow. The forceps roll the edge of the wound back.",
    aim: "The section shows the skin as if it were cut in the needle’s plane. Tap the “In” ring there.",
    drive: "The dotted track is where the needle will go. Drag “Drive” along its arrow until the tip goes in.",
    "back-out": "Now drag “Drive” the other way, until the needle is out. Nothing is final until you draw the thread.",
    undo: "Press “Undo”. It takes back any step, however far you have gone.",
  } satisfies Record<Drill, string>,

  remarks: {
    placed: "Every stitch is in place.",
    preparing: "The stitches that you are to inspect are being placed.",
    resuming: "Your work is being simulated again, up to where you left it.",
    watched: "That is the whole demonstration. Replay it, or choose Practise.",
    toured: "Those are the controls. Every drag also has a button or a slider. Go on to the first lesson.",
    cutting: "Tap any strand to cut it there.",
    moving: "Drag any strand, or the needle. Press “Move thread” again to go back to sewing.",
    finished: "That is every stitch. Open the debrief, or cut a stitch out and place it again.",
    gaping: "The wound still gapes at the handles. Add a stitch there, or open the debrief.",
    "tie-knot": "Tie a square knot of three throws round the post, and cut its ears.",
    "knot-tied": "The knot is tied. It is tested under strain, and then debriefed.",
    "plan-excision": "Find the tension lines, plan an ellipse round the lesion, and cut it out.",
    remove: "Take out the stitches that are on the skin.",
    removed: "Every stitch on the skin is out. Healing is not simulated, so only a buried stitch holds the wound now.",
    "find-fault":
      "Move “Place along the wound” to see each stitch in section. Cut out any that is wrong, and place it again.",
  } satisfies Record<Remark, string>,
  task: (counts: [Technique, number][], whole: boolean): string => {
    const each = counts.map(([kind, count]) => counted(count, `${lower(kind)} stitch`, `${lower(kind)} stitches`));
    return `${whole ? "Shut the wound from tip to tip with" : "Place"} ${each.join(", then ")}.`;
  },
  unsectioned: " There is no section until a stitch is tied.",
  instructions,
  captions,
  goBack: " Press “Undo the mistake”.",
  startAgain: " This lesson has no undo, so start again.",
  faultyStitch: (fault: string): string => `That stitch has a fault that fails the work: ${fault.toLowerCase()}.`,

  teaching: enTeaching,
  parts: { epidermis: "Epidermis", dermis: "Dermis", fat: "Fat", "dead-space": "Dead space" } satisfies Record<
    Part,
    string
  >,
  briefing: {
    use: "What it is for",
    avoid: "When not to use it",
    path: "How it goes",
    either: (sizes: string[]): string => sizes.join(" or "),
    suits: (what: string, suits: boolean): string => `${what}: ${suits ? "suits" : "does not suit"}. `,
    questions: "Check what you have learnt",
    answered: (right: boolean, answer: string): string => (right ? "Right. " : `No. The answer is “${answer}”. `),
  },
  ahead: {
    next: (advice: string): string => `Next: ${advice}`,
    fault: (name: string, advice: string): string => `The one thing to practise next: ${name.toLowerCase()}. ${advice}`,
    focus: {
      aiming: "practise aiming before you drive, so that each bite makes one puncture.",
      unshown: "make the same stitch with no step shown.",
      test: "take this lesson in Test, with no targets.",
      "moving-on": "there is nothing to mend, so go on to another lesson.",
    },
    tries: "Your tries, against the pass mark",
    strength: (material: string): string => `${material}: what its knot bears over the coming weeks`,
    axes: ["weeks", "This stitch’s load at rest"],
    absorbed: (weeks: number, left: number, load: number, [from, to]: [number, number]): string =>
      `At ${counted(weeks, "week")} it bears about ${newtons(left, 1)}, against a load of ${newtons(load, 1)} at rest. Movement adds to that load. It is gone in ${fixed(from)} to ${fixed(to)} days. `,
    stays: (strength: number, load: number): string =>
      `It is not absorbed, and goes on bearing about ${newtons(strength, 1)}, against a load of ${newtons(load, 1)} at rest. `,
    removed: ([from, to]: [number, number]): string =>
      `Stitches on the surface come out after ${fixed(from)} to ${fixed(to)} days at this site.`,
    notRemoved: "Nothing needs to be taken out.",
  },

  quantities: {
    gap: "Gap in the dermis",
    step: "Step between the edges",
    eversion: "Eversion",
    asymmetry: "Difference between the bites",
    shear: "Offset along the wound",
    "knot-depth": "Knot depth",
    tension: "Tension in the thread",
    "surface-gap": "Widest gap at the surface",
    "open-area": "Area still open",
    slack: "Slack round the post",
    spacing: "Longest stretch with no stitch",
    "entry-angle": "Angle of entry",
    "uneven-spacing": "Longest advance less the shortest",
    "uneven-tension": "Tightest loop less the slackest",
    "off-lines": "Angle to the tension lines",
    ratio: "Length over width",
    margin: "Margin",
    undermining: "Undermining",
    "dog-ear": "Height of the tips",
    retained: "Thread left in the skin",
    dragged: "Outside thread drawn in",
    "outward-pull": "Pull away from the wound",
  } satisfies Record<Quantity, string>,

  faults,

  shortfalls: {
    "too-few-stitches": "The lesson asks for more stitches than are finished.",
    "wrong-technique": "A stitch is not of the kind that the lesson asks for.",
    "stitches-left": "There is still thread on the skin to take out.",
  } satisfies Record<Shortfall, string>,

  debrief: {
    noFaults: "No faults.",
    yours: "Your stitch",
    demonstrations: "The demonstration’s stitch",
    demonstrated: (stitches: number): string =>
      `This is the demonstration’s ${stitches > 1 ? "work" : "stitch"}, and earns you no grade.`,
    practice: (shown: number): string =>
      `Practice: ${counted(shown, "step was", "steps were")} shown, so it earns no grade.`,
    above: "From above",
    wound: "The whole wound",
    plan: "The plan",
    removal: "Taking the stitches out",
    removalMarks: (technique: number, care: number): string[] => [
      "Marks",
      `Technique ${fixed(technique)} of 85 · Handling ${fixed(care)} of 15`,
    ],
    gapAlong: "From above, and the gap along it",
    tipToTip: "It is graded from tip to tip.",
    restIsLeft: "It is graded at each stitch, and between stitches up to 8 mm apart. The rest is left for later.",
    forces: "Force on the needle holder",
    fault: (name: string): string => `${name}. `,
    model: (technique: Technique, elsewhere: boolean): string =>
      `A good ${lower(technique)} stitch${elsewhere ? ", on the abdomen" : ""}`,
    stitch: (technique: Technique, number: number | null): string =>
      `${number === null ? "Recognised as" : `Stitch ${fixed(number)}:`} ${lower(technique)}`,
    at: (place: number, running: boolean): string => `${running ? "cut" : "placed"} at ${mm(place, 1)}`,
    knot: (notation: string | null): string => (notation ? `knot ${notation}` : "no knot"),
    between: (least: string, most: string): string => `${least} to ${most}`,
    atMost: (most: string): string => `up to ${most}`,
    atLeast: (least: string): string => `${least} or more`,
    unlimited: "no limit",
    within: "In range",
    outside: "Out of range",
    passed: "Passed",
    failed: (why: string): string => `Not passed. ${why}`,
    passMark: (mark: number): string => `The pass mark is ${fixed(mark)}.`,
    gate: "A fault that exposes the thread, lets it slip, starves the edge, leaves the wound open or leaves behind what should come out fails the work.",
    marks: (closure: number, knot: number, care: number): string[] => [
      "Marks",
      `Closure ${fixed(closure)} of 60 · Knot ${fixed(knot)} of 25 · Handling ${fixed(care)} of 15`,
    ],
    failedShare: "work that fails keeps 40% of each",
    adjusted: (marks: number, failed: boolean): string => `${failed ? "Failing work" : "Rounding"} ${fixed(marks)}`,
    handling: (punctures: number, grasps: number, sideways: number): string[] => [
      "Handling",
      `${counted(punctures, "extra puncture")}, ${counted(grasps, "extra grasp")}, ${newtons(sideways)} sideways on the needle`,
    ],
    effort: (mode: string, time: string, undone: number, shown: number): string[] => [
      "Time and help",
      `${mode} mode · ${time} · ${fixed(undone)} undone · ${fixed(shown)} shown`,
    ],
  },

  /** The course's titles and summaries, by their English. */
  titles: {} as Record<string, string>,
  /** Words an error from its code. The simulator supplies the English. */
  cause: undefined as ((cause: Cause) => string) | undefined,
};

export type Words = typeof en;
