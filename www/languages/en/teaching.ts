// What the course teaches, in English. docs/teaching.md gives the sources.

import type { Fault, Ground, Mistake, Topic } from "../../types";

export type MistakeWords = {
  [One in Exclude<Mistake, { made: "faulty" | "flawed" }> as One["made"]]: string | ((mistake: One) => string);
};

export interface Question {
  ask: string;
  answers: string[];
  /** The index of the right one, and why it is. */
  right: number;
  why: string;
}

export interface Briefing {
  use: string;
  avoid: string;
  path: string;
  questions: Question[];
}

/** A name, a pattern that finds it in an instruction, and what it means. */
export type Term = [name: string, pattern: string, meaning: string];

export const USUAL_FAULTS: Record<Topic, Fault[]> = {
  controls: [],
  knot: ["granny", "sliding-knot", "few-throws"],
  interrupted: ["skimming", "blunted", "strangled"],
  "simple-running": ["gaping", "skimming", "few-throws"],
  "vertical-mattress": ["strangled", "step-off", "shear"],
  "horizontal-mattress": ["strangled", "step-off", "loose"],
  laceration: ["inversion", "shear", "gaping"],
  removal: ["dragged-through", "pulled-away", "retained"],
  excision: ["across-lines", "short-ellipse", "narrow-margin"],
  "simple-buried": ["upside-down", "straddle", "step-off"],
  "buried-mattress": ["dimple", "buttonhole", "step-off"],
  "set-back": ["fat-only", "dimple", "strangled"],
  subcuticular: ["step-off", "shear", "buttonhole"],
  "whole-wound": ["gaping", "step-off", "loose"],
  layers: ["loose", "step-off", "gaping"],
  "finding-faults": ["upside-down", "straddle", "step-off", "granny"],
};

const briefings: Record<Topic, Briefing> = {
  controls: {
    use: "To get used to the forceps, the needle and the two views. Nothing that you do here is marked.",
    avoid: "This trains your planning and your eye, and not your hands. Practise on a pad with real instruments too.",
    path: "A stitch holds in the dermis, the tough layer under the thin epidermis. The fat below it holds almost nothing.",
    questions: [
      {
        ask: "Which layer holds a stitch?",
        answers: ["The epidermis", "The dermis", "The fat"],
        right: 1,
        why: "The dermis is dense with collagen. The epidermis is too thin to bear a load, and thread cuts through fat.",
      },
      {
        ask: "How should a curved needle be driven?",
        answers: ["Round its own curve, by turning the wrist", "In a straight line, by pushing"],
        right: 0,
        why: "The body then follows the point down one track. Pushed straight, it tears the tissue or bends.",
      },
    ],
  },
  knot: {
    use: "The instrument tie finishes almost every skin stitch. It needs only a short tail, so it wastes little thread.",
    avoid: "A flat first throw slips open on a wound under tension. There, slide a knot down and then lock it.",
    path: "Wrap the long end round the holder, take the tail, and draw it through. Reverse the wrap and swap the hands each time.",
    questions: [
      {
        ask: "You wrap the second throw the same way as the first, and swap your hands. What have you tied?",
        answers: ["A square knot", "A surgeon’s knot", "A granny"],
        right: 2,
        why: "Two throws of one handedness make a granny, which slips sooner. In a square knot each mirrors the last.",
      },
      {
        ask: "Why does nylon take one more throw than polyglactin?",
        answers: ["It is smoother and springier", "It is weaker", "It is thinner"],
        right: 0,
        why: "A knot holds by friction. A monofilament has less than a braid, and its stiffness works to open each throw.",
      },
    ],
  },
  interrupted: {
    use: "The plain stitch for the skin’s surface. Each is tied alone, so one can come out and leave the rest.",
    avoid: "Alone, it leaves dead space under a deep wound. Under tension or left in too long, it marks the skin.",
    path: "In square to the skin, through the whole dermis, and out as far from the other edge. The bite is wider below, like a flask. Every knot is left on the same side, off the wound.",
    questions: [
      {
        ask: "Why does the needle enter square to the skin?",
        answers: [
          "It takes less force",
          "It takes in the deep dermis, which everts the edges",
          "It keeps the thread short",
        ],
        right: 1,
        why: "A bite that is wider below lifts the edges as it is tied. A shallow, skimming one rolls them in.",
      },
      {
        ask: "The needle has come through. Where do you regrasp it?",
        answers: ["By its point, as soon as that shows", "By its thread", "By its body, once that shows"],
        right: 2,
        why: "The jaws flatten a point, and each puncture then takes more force. Push it on until there is body to take.",
      },
    ],
  },
  "simple-running": {
    use: "A quick closure for a long wound under little tension. It spreads the load evenly along the edges.",
    avoid: "It hangs on two knots, and one break undoes it all. It cannot be partly opened if the wound gets infected.",
    path: "Tie a simple stitch and cut only its tail. Sew over and over, 3 to 5 mm at a time. Leave the last loop loose, and tie to it.",
    questions: [
      {
        ask: "What does the last knot tie the long end to?",
        answers: ["The anchor’s tail", "The last loop", "A second thread"],
        right: 1,
        why: "The last strand over the wound is left slack. Taken by its middle, it does the work of a tail.",
      },
      {
        ask: "Why does an assistant follow the thread?",
        answers: ["So that the loops behind stay tight", "So that the needle stays sharp"],
        right: 0,
        why: "Lifting the next edge draws thread back through the last bites. A light, steady pull keeps them shut.",
      },
    ],
  },
  "vertical-mattress": {
    use: "It everts edges that tend to roll in, and shuts the depth and the surface with one stitch.",
    avoid:
      "It marks the skin more than a simple stitch, so it is seldom used on the face. Tied hard, it starves the edge.",
    path: "Far to far, deep under the dermis. Reverse the needle, and come back near to near, in line and shallow. Tie on the first side.",
    questions: [
      {
        ask: "Which pass everts the edges?",
        answers: ["The far, deep one", "The near, shallow one"],
        right: 1,
        why: "The deep pass gathers the wound. The shallow one then tips up the last millimetre of each edge, and lines the two up.",
      },
      {
        ask: "Where does its knot lie?",
        answers: ["Over the wound", "Under the dermis", "Beside the wound, on the first side"],
        right: 2,
        why: "Both ends leave the skin on the side where the stitch began. No thread crosses over the top of the wound.",
      },
    ],
  },
  "horizontal-mattress": {
    use: "It spreads the tension over two limbs, so it holds in frail skin and shuts a longer stretch than a simple stitch.",
    avoid:
      "Its loop can cut off the blood supply to the edge. Pulled hard, it also puckers the wound and opens its crest.",
    path: "Across through both wound walls, 3 to 6 mm along on the skin, and back again. Tie along the wound, on the first side.",
    questions: [
      {
        ask: "Why does it suit frail skin?",
        answers: ["It shares the load between two limbs", "It is buried", "It needs fewer throws"],
        right: 0,
        why: "The thread on the skin lies along the wound, and bears on a strip of it, so it is less likely to cut through.",
      },
      {
        ask: "What is its chief risk?",
        answers: ["A knot that works its way out", "Strangling the edge", "A buttonhole"],
        right: 1,
        why: "The loop encloses a block of each edge. Pull only until the edges meet.",
      },
    ],
  },
  laceration: {
    use: "No skin is lost in a laceration. It gapes because skin is under tension, and gapes most if it crosses the tension lines.",
    avoid: "A real one is first cleaned and explored. A bite, or a dirty or old wound, may be better left open.",
    path: "Its edges are still joined to the fat, so lift them only a little. The needle goes through the dermis, and crosses in the fat.",
    questions: [
      {
        ask: "Which cut gapes more?",
        answers: ["One along the tension lines", "One across them"],
        right: 1,
        why: "The skin pulls hardest along its lines. A cut across them lets that pull draw the edges apart.",
      },
      {
        ask: "Why start in the middle of a curved cut?",
        answers: ["It keeps the two edges in step", "It takes the least force"],
        right: 0,
        why: "The outer edge of a curve tends to run ahead of the inner. Halving shares any difference out evenly.",
      },
    ],
  },
  removal: {
    use: "Stitches on the skin come out after 3 to 5 days on the face, and 10 to 14 on the trunk or an arm.",
    avoid: "If the wound opens as the first comes out, leave the rest. Buried stitches stay, and are absorbed.",
    path: "Lift the knot, cut one side right at the skin, and draw the stitch out over the wound.",
    questions: [
      {
        ask: "Why cut right at the skin?",
        answers: ["It hurts less", "No outside thread is then drawn through", "The knot comes undone"],
        right: 1,
        why: "Thread that has lain on the skin carries bacteria. Cut at the skin, only the part that was already buried passes through.",
      },
      {
        ask: "Which way do you draw it?",
        answers: ["Over the wound", "Away from the wound"],
        right: 0,
        why: "A young wound is weak. A pull away from it draws its edges apart, and a pull over it presses them together.",
      },
    ],
  },
  excision: {
    use: "An ellipse takes a lesion out whole, and closes to a flat line.",
    avoid:
      "A lesion that may be malignant needs a wider margin, chosen for its kind. These margins are for a benign one.",
    path: "Lay it along the tension lines, three to four times as long as it is wide. Free the edges, and close the deep layer first.",
    questions: [
      {
        ask: "How do you find the tension lines?",
        answers: ["They always run from head to foot", "Pinch: the easiest fold lies along them"],
        right: 1,
        why: "There is least tension across the lines, so skin gathers most readily from either side of them.",
      },
      {
        ask: "What does too short an ellipse leave?",
        answers: ["Dog-ears at its tips", "A step-off", "A sliding knot"],
        right: 0,
        why: "Blunt tips must turn through a wide angle to close. The spare skin there has nowhere to go but up.",
      },
    ],
  },
  "simple-buried": {
    use: "It takes the tension off the surface and closes dead space. It is absorbed, so it supports the wound for weeks.",
    avoid:
      "Buried thread is a foreign body. Keep it out of a contaminated wound, and use little of it in very thin skin.",
    path: "Deep to shallow on the first side, and shallow to deep on the second. Both ends then leave below, where the knot will lie.",
    questions: [
      {
        ask: "Why does the first bite start deep?",
        answers: [
          "So that the knot lies under the dermis",
          "So that the needle stays sharp",
          "So that the bite is larger",
        ],
        right: 0,
        why: "The knot forms where the two ends leave. A knot near the surface can be felt, and may work its way out.",
      },
      {
        ask: "The right bite crosses the wound wall deeper than the left. What happens?",
        answers: ["The right edge sinks", "The right edge rises", "Nothing, once it is tied"],
        right: 1,
        why: "The thread draws its two holes level. More skin lies above the deeper one, so that edge stands higher.",
      },
    ],
  },
  "buried-mattress": {
    use: "A buried stitch that everts the edges more than a simple one, for a wound under tension in thick skin.",
    avoid: "Thin skin has no room for the climb. The thread then dimples the surface, or comes through it.",
    path: "In through the undersurface well back, up high in the dermis, and down to the wound wall. The two bites make a heart.",
    questions: [
      {
        ask: "Where is this stitch nearest the surface?",
        answers: ["At the wound wall", "At the knot", "A few millimetres back from the edge"],
        right: 2,
        why: "Tightening draws those two high points down and together, which tips the edges between them upwards.",
      },
      {
        ask: "A flat first throw keeps slipping open. What do you do?",
        answers: ["Slide a knot down, and then lock it", "Lay the second throw anyway", "Take a finer thread"],
        right: 0,
        why: "Two half hitches slide along the long end and keep the pull. A throw over an open one locks the slack in.",
      },
    ],
  },
  "set-back": {
    use: "It everts the most and holds a broad bite, with the thread kept away from the cut edge. It suits a wound under tension.",
    avoid:
      "It needs edges that have been freed from the fat. Its ridge may stay open at the crest, and then needs a top layer.",
    path: "In and out through the undersurface, set back from the edge. It never crosses the wound wall.",
    questions: [
      {
        ask: "Which surface does a set-back stitch cross?",
        answers: ["The skin’s surface", "The undersurface of the dermis only", "The wound wall"],
        right: 1,
        why: "It gathers the dermis from below and behind the edges, so they rise in a ridge with no thread between them.",
      },
      {
        ask: "The edges have met. How much harder should you pull?",
        answers: ["As hard as the thread allows", "Until the skin blanches", "Only enough to allow for the knot"],
        right: 2,
        why: "The stitch need only hold the edges together. Any more squeezes the blood out of the tissue that must heal.",
      },
    ],
  },
  subcuticular: {
    use: "It lines up the surface of a clean, straight wound with no thread on the skin, so it leaves no stitch marks.",
    avoid: "It bears little tension, and hangs on two knots. It does not suit ragged edges, or very thin skin.",
    path: "From a buried anchor, level bites go along the dermis from side to side. Each starts opposite the last exit. A small buried stitch ends the run, so that its knot lies deep.",
    questions: [
      {
        ask: "Where does each bite enter?",
        answers: ["Opposite the last exit, and as deep", "Half a bite further on", "A little deeper each time"],
        right: 0,
        why: "The thread then crosses the wound squarely. An offset slides the edges, and a change of depth makes a step.",
      },
      {
        ask: "The wound is under tension. What does it need first?",
        answers: ["Shorter bites", "Deep stitches", "A harder pull at the end"],
        right: 1,
        why: "Friction in each bite uses up the pull, and one break undoes the whole run. Deep stitches should carry the load.",
      },
    ],
  },
  "whole-wound": {
    use: "Halving spreads the stitches evenly, and keeps the two edges from sliding along each other.",
    avoid: "If the middle is too tight to meet, work inwards from the tips. Each stitch then eases the next.",
    path: "Start in the middle, and put each stitch in the middle of the longest opening, until the line is shut from tip to tip.",
    questions: [
      {
        ask: "Which stitch takes the most force to shut?",
        answers: ["The last", "They are all alike", "The first, in the middle"],
        right: 2,
        why: "The wound is widest there, and nothing shares the load yet. Each later stitch closes a narrower gap.",
      },
      {
        ask: "The line is shut. Would more stitches make it better?",
        answers: ["No: each is more foreign body", "Yes: more is always safer"],
        right: 0,
        why: "Use as few as shut the wound. Each one squeezes tissue, and each buried knot may work its way out.",
      },
    ],
  },
  layers: {
    use: "For a wound that is deep or under tension. Deep stitches take the load, and the top layer only lines up the surface.",
    avoid: "A contaminated wound is better with no buried thread, and may be better left open.",
    path: "Buried stitches shut the dermis first. A subcuticular stitch then runs over them, higher in the dermis.",
    questions: [
      {
        ask: "Which layer should carry the tension?",
        answers: ["The top layer", "The deep stitches", "Both alike"],
        right: 1,
        why: "A wound has only about a fifth of skin’s strength at three weeks. Deep stitches can stay and hold it that long.",
      },
      {
        ask: "Why close dead space?",
        answers: ["To save thread", "To evert the edges", "Blood and fluid collect in it"],
        right: 2,
        why: "A cavity under the skin fills, holds the layers apart, and gives bacteria somewhere to grow.",
      },
    ],
  },
  "finding-faults": {
    use: "A bad stitch is easiest to put right at once. Learn to see one in section, where nothing is hidden.",
    avoid: "Leave a sound stitch alone. Each one that is placed again makes more holes.",
    path: "In a good buried stitch the knot lies below the crossing strand, the bites match, and the edges are level.",
    questions: [
      {
        ask: "A buried knot lies above its crossing strand. What went wrong?",
        answers: ["The first bite started shallow", "The knot is a granny", "It was tied too loosely"],
        right: 0,
        why: "The knot forms where the ends leave the tissue. To bury it, the thread must enter deep and leave deep.",
      },
      {
        ask: "A stitch is tied, and its edges are still apart. What do you do?",
        answers: ["Pull the ears harder", "Cut it out and place it again", "Add another throw"],
        right: 1,
        why: "A square knot does not slide, so its loop cannot be shortened. Pulling or adding throws only tightens the knot.",
      },
    ],
  },
};

const terms: Term[] = [
  ["Evert", "\\bever[ts]", "To turn a wound’s edge up and outwards"],
  ["Dermis", "\\bdermis", "The tough layer of the skin, which holds a stitch"],
  ["Undersurface", "undersurface", "The deep side of the dermis, where it has been freed from the fat"],
  ["Wound wall", "wound wall", "The face of the dermis that the cut has laid open"],
  ["Section", "\\bsection", "The second picture: the skin as if it were sliced across"],
  ["Bite", "\\bbite", "The needle’s passage through one side of the wound"],
  ["Tenting", "tenting", "Tissue being pushed ahead of the point, before it gives way"],
  ["Body", "its body", "The part of the needle behind its sharp point"],
  ["Tail", "\\btail", "The short end of the thread, behind the first bite"],
  ["Long end", "long end", "The end of the thread that has the needle"],
  ["Crossing strand", "crossing strand", "The thread that spans the wound between the two bites"],
  ["Throw", "\\bthrow", "One layer of a knot: a wrap, with the tail drawn through it"],
  ["Snug down", "\\bsnug", "To pull a throw tight against the one before"],
  ["Ears", "\\bears", "The two cut ends that are left on a knot"],
  ["Anchor", "\\banchor", "The tied stitch that a running one starts from"],
  ["Aberdeen knot", "Aberdeen", "A chain of loops, locked by the needle’s end, that finishes a running stitch"],
  ["Dead space", "dead space", "A cavity that is left under the closed skin"],
  ["Tension lines", "tension lines", "The directions in which the skin is most tightly stretched"],
  ["Margin", "\\bmargin", "The sound skin that is taken with a lesion"],
  ["Undermine", "\\bundermin", "To free a wound’s edge from the fat, so that it slides"],
  ["Dog-ear", "dog-ear", "A cone of spare skin that stands up at a wound’s tip"],
];

/** What happened, and what it leads to. */
const mistakes: MistakeWords = {
  broke: "The thread broke, because it was pulled too hard. The stitch cannot be finished.",
  tore: "The thread cut out of a bite, which had too little dermis for that pull. It now holds only one side.",
  "pulled-out": "The tail was drawn right through, so there is no stitch left to tie.",
  crowded:
    "That is right beside another stitch. The needle would have no room, and the edge between them would be starved.",
  "stray-bite": "That bite took the wrong path. Tied like this, the stitch will be faulty, or of another kind.",
  blunted: "You grasped the needle by its point, which blunts it. Each puncture now takes more force.",
  stuck: "The needle is stuck in the tissue. Pulling harder would bend it, or tear the edge.",
  fruitless: "This bite keeps coming to nothing, and each try harms the skin. Begin it again, with a different lift.",
  snared: "The slack has caught on the needle holder or on other thread, so drawing will not take it in.",
  "ran-back": "The chain has snagged and run back. Take the last bite again, to leave a fresh loop.",
  "short-tail": "Stop: the tail is too short. It will pull through, or run out before the knot is tied.",
  straddling: "The tail now goes round the crossing strand, so the knot cannot lie where it should.",
  "wrong-wrap": "The first throw is wrapped the wrong way for its pull. It will jam, and leave the stitch loose.",
  "wrong-turns": ({ wanted }) =>
    wanted > 1
      ? "The first throw has one turn, and will slip open while you lay the next. It needs two."
      : "This wound is too tight for a flat first throw, which will slip open. It needs a sliding knot.",
  "wrong-way": "The first throw is pulled the wrong way. It will jam before the edges meet.",
  "same-wrap": "Two throws in a row are wrapped the same way. That makes a granny, which slips.",
  "same-hands": "The hands did not swap for that throw. That makes a sliding knot, which runs.",
  "lost-turn": "A turn slipped off the holder, so the throw is not what you wrapped, and will not hold.",
  "let-go-open": "You let go before the edges had met. Another throw would lock the slack in.",
  "locked-open": "The edges had not met, and this throw locks the slack in. The stitch will be loose.",
  "too-hard": "Stop: that is harder than the knot needs. More can strangle the edges or break the thread.",
  "kept-long-end": "Only the tail was cut, as if to sew on. This stitch needs both ends cut.",
  "cut-long-end": "Both ends were cut, so no thread is left on the anchor to run with.",
  "odd-choice": "A setting under “More controls” has been changed, and would spoil the next step.",
};

const grounds: Record<Ground, (sizes: string) => string> = {
  absorbed: () => "It is absorbed, so it supports the wound and then leaves nothing behind.",
  "stays-buried": () => "It is never absorbed. Buried, it stays for good, and may work its way out.",
  "slides-out": () => "A smooth monofilament causes little reaction, and slides out easily when it is removed.",
  "braid-on-skin": () => "A braid drags through the skin, and can harbour bacteria where it crosses the surface.",
  "absorbed-on-skin": () =>
    "It would hold, but is absorbed too slowly to spare its removal. Nylon or polypropylene is usual.",
  "right-size": () => "It is strong enough here, and no thicker than it need be.",
  "too-fine": (sizes) => `It is finer than this skin’s tension calls for, and may break. ${sizes} is usual.`,
  "too-thick": (sizes) => `It leaves larger holes and bulkier knots than this skin needs. ${sizes} is usual.`,
  cuts: () => "Its reverse cutting point slices tough dermis, and its curve fits this skin.",
  tapered: () => "A taper point is for soft tissue such as bowel. It must be forced through skin.",
  "needle-too-large": () => "Its curve is too wide for the small bites that thin facial skin takes.",
  "needle-too-small": () => "It is short for skin this thick, and little of it shows to be regrasped.",
};

export const enTeaching = { briefings, terms, mistakes, grounds };
export type Teaching = typeof enTeaching;
