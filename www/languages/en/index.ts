// Every word of the page, in English. Each other language has the same shape, which the compiler checks.

import type { Cause, Material, Part } from "../../types";
import { fixed } from "../../units";
import { TECHNIQUES } from "./names";
import { debrief } from "./debrief";
import { guidance } from "./guidance";
import { teacher } from "./teacher";
import { enTeaching } from "./teaching";

export type CauseWords = {
  [One in Cause as One["code"]]: One extends { values: infer Values } ? (values: Values) => string : string;
};

export const en = {
  tag: "en",
  /** What Windows writes the names in a zip in, where this language is spoken. Blank is the format's own. */
  codePage: "",
  ...guidance,
  ...debrief,
  ...teacher,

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
    ...teacher.page,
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

  /** The course's titles and summaries, by their English. */
  titles: {} as Record<string, string>,
  /** Words an error from its code. The simulator supplies the English. */
  cause: undefined as ((cause: Cause) => string) | undefined,
};

export type Words = typeof en;
