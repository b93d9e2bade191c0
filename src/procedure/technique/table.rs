//! The techniques. A new one is an entry here, its words in `www/languages`, and its lesson.

use super::Spot::{Top, Under, Wall};
use super::pass::FLAT_HELD_DEG;
use super::{Along, Course, Handling, Lie, Pass, PassName, Pattern, Route, RunPattern, Sign, Technique};
use crate::procedure::{DRIVE_RANGE_MM, STANDOFF_MM};
use glam::DVec3;

const fn across(name: &'static str, route: Route, fold: f64) -> Pass {
    Pass {
        name: PassName(name),
        route,
        lie: Lie::Across,
        crosses: true,
        faces: false,
        higher_mm: 0.0,
        slope: 0.0,
        advance_mm: 0.0,
        length_mm: None,
        held_short_mm: 0.0,
        deepest_mm: None,
        fold,
        held_deg: 0.0,
        over_deep: None,
    }
}

const fn facing(name: &'static str, route: Route, fold: f64) -> Pass {
    Pass { faces: true, ..across(name, route, fold) }
}

/// The tip meets the cut face at a glance, and slides a little way down it before it catches. Tenting then takes it deeper,
/// and a bite that sagged would lift its lip as the thread was pulled straight.
const fn level(name: &'static str, route: Route, fold: f64) -> Pass {
    Pass { lie: Lie::Level, higher_mm: 0.06, slope: -0.3, ..facing(name, route, fold) }
}

/// A smaller bite holds too little tissue to take up the slack that a knot gives as it is seated.
const DEEP_TO_SHALLOW: Pass = across("deep-to-shallow", [Under(3.2), Wall(0.3)], 1.0);
const SHALLOW_TO_DEEP: Pass = facing("shallow-to-deep", [Wall(0.3), Under(3.2)], 1.0);

const SIMPLE_BURIED: Pattern = Pattern {
    name: "simple-buried",
    also: &[],
    bites: &[DEEP_TO_SHALLOW, SHALLOW_TO_DEEP],
    is_buried: true,
    bedding: 1.2,
    ear_mm: 1.25,
    run: None,
    thinnest_skin_mm: 0.0,
    eversion: [0.0, 0.6],
    leaves_crest: false,
    sign: Sign::Any,
};

/// Flask-shaped: the loop gathers more below than above. A bite that is narrower below rolls the edges in.
const SKIN_DOWN: Pass = Pass { held_deg: 41.0, ..across("skin-down", [Top(3.6), Under(4.4)], 0.85) };
const SKIN_UP: Pass = facing("skin-up", [Under(4.4), Top(3.6)], 0.75);
/// Deep stitches hold the lips together, so after a whole bite the needle would be trapped beneath the other lip. A small
/// one comes out above it. It goes through all but the thickest skin, or it would sink the wound's tips.
const FINE_DOWN: Pass =
    Pass { held_deg: -10.0, deepest_mm: Some(1.9), ..across("fine-down", [Top(2.3), Under(1.8)], 0.72) };
const FINE_UP: Pass = Pass { deepest_mm: FINE_DOWN.deepest_mm, ..facing("fine-up", [Under(1.8), Top(2.3)], 0.8) };
const THROUGH_SKIN: &[Pass; 2] =
    &[Pass { over_deep: Some(&FINE_DOWN), ..SKIN_DOWN }, Pass { over_deep: Some(&FINE_UP), ..SKIN_UP }];

/// Nothing goes over the top of a horizontal mattress. If it crossed any deeper, it would open the edges at the surface.
const MATTRESS_DOWN: Pass = Pass { held_deg: FLAT_HELD_DEG, ..across("limb-down", [Top(3.7), Wall(0.56)], 0.5) };
const MATTRESS_UP: Pass = facing("limb-up", [Wall(0.56), Top(3.7)], 0.6);

const INTERRUPTED: Pattern = Pattern {
    name: "interrupted",
    also: &["simple interrupted"],
    bites: THROUGH_SKIN,
    is_buried: false,
    bedding: 1.8,
    // Long enough to lift the stitch by when it is taken out.
    ear_mm: 5.0,
    eversion: [0.0, 0.5],
    sign: Sign::EndsOnSkin,
    ..SIMPLE_BURIED
};

pub const TECHNIQUES: &[Technique] = &[
    Technique(&SIMPLE_BURIED),
    Technique(&Pattern {
        name: "buried-mattress",
        also: &["buried vertical mattress"],
        // Rolled further, the cut face lies nearly along the second bite, and the tip skids down it.
        bites: &[
            across("mattress-out", [Under(4.45), Wall(0.58)], 0.8),
            facing("mattress-back", [Wall(0.58), Under(4.45)], 0.8),
        ],
        thinnest_skin_mm: 2.0,
        eversion: [0.15, 0.9],
        sign: Sign::Rises(0.125),
        ..SIMPLE_BURIED
    }),
    Technique(&Pattern {
        name: "set-back",
        also: &["set-back dermal"],
        bites: &[
            across("set-back-out", [Under(4.6), Under(1.0)], 1.0),
            facing("set-back-back", [Under(1.0), Under(4.6)], 1.0),
        ],
        // A large bite is springy, and keeps more of the pull.
        bedding: 1.0,
        thinnest_skin_mm: 1.0,
        eversion: [0.4, 1.6],
        leaves_crest: true,
        sign: Sign::UndersideOnly,
        ..SIMPLE_BURIED
    }),
    Technique(&INTERRUPTED),
    Technique(&Pattern {
        name: "vertical-mattress",
        also: &["Donati"],
        bites: &[
            Pass { name: PassName("far-down"), route: [Top(4.2), Under(5.0)], ..SKIN_DOWN },
            Pass { name: PassName("far-up"), ..SKIN_UP },
            // The lip rolls away from the tip, so a smaller bite would only scratch its corner. The lips flare above a deeper one.
            Pass {
                crosses: false,
                held_deg: FLAT_HELD_DEG,
                deepest_mm: Some(1.1),
                ..across("near-down", [Top(1.35), Wall(0.39)], 0.3)
            },
            facing("near-up", [Wall(0.39), Top(1.35)], 0.5),
        ],
        bedding: 1.1,
        eversion: [0.2, 1.2],
        sign: Sign::Returns(0.0),
        ..INTERRUPTED
    }),
    Technique(&Pattern {
        name: "horizontal-mattress",
        also: &[],
        bites: &[
            MATTRESS_DOWN,
            MATTRESS_UP,
            Pass { name: PassName("back-down"), crosses: false, advance_mm: 6.0, ..MATTRESS_DOWN },
            Pass { name: PassName("back-up"), ..MATTRESS_UP },
        ],
        // Any tighter, and the strand that lies on the far side presses its lip down.
        bedding: 1.1,
        eversion: [0.1, 1.4],
        sign: Sign::Returns(2.5),
        ..INTERRUPTED
    }),
    Technique(&Pattern {
        name: "simple-running",
        also: &["simple continuous", "over and over"],
        run: Some(OVER_AND_OVER),
        sign: Sign::OverAndOver,
        ..INTERRUPTED
    }),
    Technique(&Pattern {
        name: "subcuticular",
        also: &["running subcuticular"],
        bites: &[Pass { name: PassName("anchor"), ..DEEP_TO_SHALLOW }, SHALLOW_TO_DEEP],
        // The run pulls on the long end alone, which draws some of the tail into the knot.
        ear_mm: 2.5,
        run: Some(SUBCUTICULAR),
        thinnest_skin_mm: 1.0,
        eversion: [0.0, 0.5],
        sign: Sign::Lengthwise,
        ..SIMPLE_BURIED
    }),
];

/// How a bite is worked while the thread has its tail.
pub const LOOPING: &Handling = &Handling {
    lean: None,
    stands_over_edge: false,
    across_rise: None,
    coming_back_mm: 0.0,
    backing_out_mm: -STANDOFF_MM,
    draw_n: None,
    draw_way: None,
    to_knot_side: -0.7,
    has_tail: true,
    crossings: 6,
};

/// Near the middle of the dermis. Any shallower, and the thread rolls the edges in.
const MID_DERMIS: super::Spot = Wall(0.5);
const HALF_CLIMBED: super::Spot = Wall(0.65);
/// It starts beside a knot that is under the dermis, and the run climbs over two bites. A lip that took all the climb would
/// be drawn down by it, so this one is let sag.
const FIRST: Pass = Pass { faces: false, slope: 0.15, ..level("first", [Wall(0.91), HALF_CLIMBED], 0.5) };
/// The run's last bite goes down towards its knot, which is under the dermis.
const LAST_ROUTE: Route = [MID_DERMIS, Wall(0.88)];
/// So near the tip, it needs less than a whole buried bite.
const CLOSING_ROUTE: Route = [Under(2.5), Wall(0.35)];

/// Of an Aberdeen knot.
pub const CHAIN_THROWS: usize = 3;
pub const LOCKING_TURNS: usize = 2;

pub const RUNS: [&RunPattern; 2] = [OVER_AND_OVER, SUBCUTICULAR];

/// What a stitch whose ends are on the skin goes on as, once its tail alone is cut.
pub const OVER_AND_OVER: &RunPattern = &RunPattern {
    name: "over-and-over",
    anchor_from_tip_mm: 4.5,
    knot_from_tip_mm: 4.5,
    bite_mm: 4.6,
    left_slack_mm: [56.0, 14.0],
    course: Course::Across(THROUGH_SKIN),
    handling: Handling { coming_back_mm: 18.0, draw_n: Some(0.35), has_tail: false, crossings: 4, ..*LOOPING },
};

/// What any other does.
pub const SUBCUTICULAR: &RunPattern = &RunPattern {
    name: "subcuticular",
    anchor_from_tip_mm: 4.0,
    knot_from_tip_mm: 4.0,
    bite_mm: 4.25,
    left_slack_mm: [26.0, 6.0],
    course: Course::Along(&Along {
        // Any nearer, and the lips are too close for the needle.
        past_anchor_mm: 2.5,
        // Any nearer, and the needle comes up through the loop.
        past_run_mm: 1.5,
        before_closing_mm: 1.2,
        // A run that bears the whole load draws its anchor's knot along, and that would jam in a nearer hole.
        first: Pass { advance_mm: 0.5, ..FIRST },
        second: level("level", [HALF_CLIMBED, MID_DERMIS], 0.5),
        level: level("level", [MID_DERMIS; 2], 0.5),
        last: level("last", LAST_ROUTE, 0.5),
        crowded: [
            // The lip bends sharply at the jaws, and a tip that came out before them would go into it again.
            Pass { route: [Wall(0.92), HALF_CLIMBED], fold: 0.7, slope: 0.45, held_short_mm: 0.5, ..FIRST },
            // An edge that is folded further tents less, and a bite that arched would draw its lip down.
            Pass { higher_mm: 0.0, slope: -0.22, ..level("level", [MID_DERMIS; 2], 0.7) },
            Pass { higher_mm: 0.0, slope: 0.0, ..level("last", LAST_ROUTE, 0.7) },
        ],
        // An Aberdeen knot is a noose. Round a level bite, it would pucker that lip and wedge the skin open. Round a buried
        // stitch, it draws both lips together and hangs beneath them.
        closing: [
            Pass { length_mm: Some(0.0), ..across("closing-up", CLOSING_ROUTE, 0.9) },
            Pass { length_mm: Some(0.0), ..facing("closing-down", [CLOSING_ROUTE[1], CLOSING_ROUTE[0]], 0.9) },
        ],
        // The closing stitch holds the lips together, and with less of a fold the tip would catch the other.
        // Any longer or deeper, and it would scratch the fat. Any further back, and it would run into that stitch's limb.
        sinking: Pass { lie: Lie::Upright, length_mm: Some(5.8), ..across("sinking", [Wall(0.72), Top(1.5)], 0.8) },
    }),
    handling: Handling {
        lean: Some(DVec3::Y),
        stands_over_edge: true,
        // Any lower, and it would reach the closing stitch's needle through the loop, and drag that out.
        across_rise: Some(1.5),
        coming_back_mm: 18.0,
        // The edge is about to be folded further, and must not meet the waiting tip.
        backing_out_mm: *DRIVE_RANGE_MM.start(),
        // Enough to draw the slack through a bite, and too little to close the wound.
        draw_n: Some(0.35),
        // Along the wound, so that it bends least where it leaves the bite, and low, or it lifts the skin.
        draw_way: Some(DVec3::new(0.0, -0.985, 0.172)),
        // The loop that it is tied to comes from the run.
        to_knot_side: 0.3,
        has_tail: false,
        crossings: 2,
    },
};
