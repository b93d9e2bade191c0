//! What comes next, as a value. Each language has words for every step.

use crate::procedure::Throw;
use crate::procedure::technique::PassName;
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Next {
    pub stage: Stage,
    /// The one to take. After it come those to go on with, in order, for anyone who leaves it undone.
    pub steps: Vec<Step>,
}

impl Next {
    pub fn step(&self) -> Step {
        self.steps[0]
    }

    pub fn backs_out(&self) -> bool {
        matches!(self.step(), Step::BackOut { .. })
    }
}

/// How far a stitch has got. A host page is told these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Fresh,
    Fold,
    Aim,
    Drive,
    Deliver,
    Draw,
    Wrap,
    Tighten,
    Chain,
    Lock,
    Cut,
    Plan,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Step {
    OpenSuture,
    DrawOut {
        #[serde(skip)]
        place: Place,
    },
    /// `side` is free for a first bite. The needle is to go in through the surface that the fold `shows`.
    Fold {
        side: Option<Side>,
        pass: PassName,
        shows: Surface,
        part_way: bool,
    },
    Aim {
        pass: PassName,
    },
    Reaim {
        pass: PassName,
        miss: Miss,
        slight: bool,
    },
    Drive {
        pass: PassName,
        inside: bool,
        tenting: bool,
    },
    /// The needle has gone through the wrong surface, or is `lost`: driven as far as it goes, with no tip to take.
    BackOut {
        lost: bool,
    },
    Deliver {
        dropped: bool,
    },
    Draw {
        until: Until,
    },
    /// Takes the tail to the other side of the bridge.
    Reroute,
    Throw {
        number: usize,
        of: usize,
        throw: Throw,
        buried: bool,
        /// Whether it is one of a sliding knot's two.
        sliding: bool,
        /// Whether it is a first throw that is single because a double one would jam.
        held: bool,
    },
    /// With no `to_n`, it is pulled until the lips meet.
    Pull {
        purpose: Purpose,
        to_n: Option<f64>,
    },
    /// Locks a sliding knot.
    PullBoth,
    Chain {
        number: usize,
        of: usize,
    },
    Lock {
        number: usize,
        of: usize,
    },
    Cut {
        ends: Ends,
    },
    /// The board's knot is finished, and is to be pulled until it gives way.
    Strain,
    Pinch {
        number: usize,
        of: usize,
    },
    Excise,
    /// These three take out one limb of a stitch on the skin.
    Lift,
    CutAtSkin,
    DrawAcross,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Miss {
    Entry,
    Angle,
    /// The needle's plane misses a target, or it points away from the exit, so that a small change will not help.
    Line,
    /// The aim is right, but the tip is held back from it or has slid past.
    Slipped,
}

/// How far thread should be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    TailIsShort,
    SlackIsIn,
    LoopIsLeft,
    NeedleIsFree,
    /// So many mm are out of the bite.
    #[serde(untagged)]
    Drawn(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// A first throw is pulled until the lips meet, and then bedded. Later ones are seated.
    Close,
    Bed,
    Seat,
    /// The long end of a sliding knot is pulled until the lips meet.
    Slide,
    /// A throw that is nearly breaking, and is still not down, has jammed.
    Jammed,
    CloseRun,
    Firm,
    SeatChain,
    Sink,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ends {
    Ears,
    Tail,
    /// The needle's end, level with the skin.
    Flush,
}
