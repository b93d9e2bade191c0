//! Everything that a student can do. Pointer, buttons, demonstration and replay all come down to these.

use super::materials::Packet;
use super::{Aim, Plan, Throw};
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Amounts are goals. The instruments take time to reach them, and may be stopped by what they meet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    /// The forceps take one cut edge, beside a bite that is to be `y_mm` along the wound.
    GraspEdge {
        side: Side,
        y_mm: f64,
    },
    /// From 0, lying flat, to 1, rolled right back.
    Fold {
        share: f64,
    },
    /// The forceps let go of whatever they hold. If that is the needle, the holder takes it back.
    LetGo,
    /// Brings the needle's tip to just short of an entry point.
    Aim(Aim),
    /// Turns the needle round its own circle until the tip is `mm` past the entry point. Less backs it out.
    Drive {
        mm: f64,
    },
    /// Takes the needle by its emerged end, turns it clear of the tissue, and reloads it.
    Deliver,
    /// Carries the needle to a place, drawing the thread after it.
    Draw {
        to: DVec3,
    },
    /// Passes the tail under the bridge, to its other side.
    RouteTail,
    /// Lays one throw, and brings it down without tightening it.
    Throw(Throw),
    /// On each end of the throw that has been laid, or on a running stitch.
    Pull {
        tension_n: f64,
    },
    /// Pulls the tail of a sliding knot as hard as its long end.
    PullBoth,
    /// Cuts both ends, `mm` from the knot.
    CutEars {
        mm: f64,
    },
    /// Cuts the tail alone, which makes the stitch the anchor of a running one.
    CutTail {
        mm: f64,
    },
    /// Sets how long the bites of a running stitch are to be, which is where the forceps hold their edge.
    SpaceBites {
        mm: f64,
    },
    /// Draws a bight through the last loop of a running stitch: one throw of an Aberdeen knot.
    Chain,
    /// Passes the needle through that loop.
    Lock,
    Cut {
        place: Place,
    },
    /// The forceps take any strand.
    Take {
        place: Place,
    },
    Carry {
        to: DVec3,
    },
    FreshSuture(Packet),
    /// Raises a fold of whole skin, with its crest at this angle from straight ahead.
    Pinch {
        deg: f64,
    },
    Excise(Plan),
}

impl Action {
    pub(super) fn is_finite(&self) -> bool {
        match *self {
            Self::GraspEdge { y_mm: amount, .. }
            | Self::Fold { share: amount }
            | Self::Drive { mm: amount }
            | Self::Pinch { deg: amount }
            | Self::CutEars { mm: amount }
            | Self::CutTail { mm: amount }
            | Self::SpaceBites { mm: amount }
            | Self::Throw(Throw { pull_deg: amount, .. })
            | Self::Cut { place: Place(amount) }
            | Self::Take { place: Place(amount) }
            | Self::Pull { tension_n: amount } => amount.is_finite(),
            Self::Aim(aim) => {
                aim.entry.is_finite() && (aim.heading_deg + aim.swivel_deg + aim.lean_deg + aim.held_deg).is_finite()
            }
            Self::Excise(plan) => plan.is_finite(),
            Self::Draw { to } | Self::Carry { to } => to.is_finite(),
            Self::LetGo
            | Self::PullBoth
            | Self::Deliver
            | Self::RouteTail
            | Self::Chain
            | Self::Lock
            | Self::FreshSuture(_) => true,
        }
    }
}

/// Why an action cannot be done now, or could not be finished. A refused action changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    NotANumber,
    Busy,
    NoEdgeHeld,
    NeedleInTissue,
    NeedleNotHeld,
    NotAimed,
    TipNotOut,
    NoStitch,
    TailTooShort,
    TailTooLong,
    LongEndTooShort,
    ThreadSnagged,
    AlreadyKnotted,
    NoKnot,
    NotSliding,
    OnBoard,
    NoTail,
    NoLoop,
    NoThreadThere,
    NoThreadHeld,
    OutOfReach,
    WoundFull,
    EndsNotHeld,
    EndsHeld,
    NoWound,
    NoLesion,
}
