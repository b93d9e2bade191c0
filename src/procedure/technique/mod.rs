//! A technique is data: its bites, its knot, its cut, and any run after them. The entries are in [`table`].

mod pass;
mod table;

pub use pass::{Lie, Pass, PassName, Route, Spot};
pub use table::{CHAIN_THROWS, LOCKING_TURNS, LOOPING, OVER_AND_OVER, SUBCUTICULAR};

use super::{Choice, Site, Throw, WoundKind, Wrap};
use crate::error::{Cause, SettingError, require};
use crate::sim::tissue::{Side, Wound};
use glam::DVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// From straight across: on the skin, and buried. Any more aslant, and a buried knot is locked between the lips.
const SLIDING_DEG: [f64; 2] = [60.0, 30.0];

/// The thread that a stitch and its instrument tie take, and what a run takes besides for each mm of the wound.
const TYING_THREAD_MM: f64 = 130.0;
const RUNNING_THREAD_PER_MM: f64 = 4.0;

/// One entry of the table. It guides the student and names a finished stitch, and binds nothing.
pub struct Pattern {
    /// In files and settings, and other names that people give it.
    pub name: &'static str,
    also: &'static [&'static str],
    /// In order, up to the knot.
    pub bites: &'static [Pass],
    /// A buried knot is pulled along the wound and tucked under it. One on the skin is pulled in line with its two holes.
    pub is_buried: bool,
    /// How many times harder than it took to bring the lips together the first throw is pulled.
    pub bedding: f64,
    /// How long its ends are cut.
    pub ear_mm: f64,
    /// What the long end goes on to sew. With none, it is cut with the tail.
    pub run: Option<&'static RunPattern>,
    /// A lesson may not ask for it in thinner skin.
    thinnest_skin_mm: f64,
    /// How high it should raise the edges, in skin thicknesses.
    pub eversion: [f64; 2],
    /// Whether its crest is left for a top layer to close.
    pub leaves_crest: bool,
    /// What a finished one is known by. A stitch that shows several signs is named for the last of them in the table.
    pub sign: Sign,
}

#[derive(Clone, Copy)]
pub enum Sign {
    Any,
    /// Its bites climb this share of the skin's thickness above their shallower ends.
    Rises(f64),
    UndersideOnly,
    EndsOnSkin,
    /// It comes back from the second side through the skin, at least this far along the wound from where it left.
    Returns(f64),
    /// It goes back over the skin to the first side, and through again.
    OverAndOver,
    /// More than one bite goes along the wound.
    Lengthwise,
}

/// What follows an anchor, as far as the other tip.
pub struct RunPattern {
    name: &'static str,
    /// The anchor is this far from the far tip, and the thread last crosses the wound this far from the near one.
    pub anchor_from_tip_mm: f64,
    pub knot_from_tip_mm: f64,
    /// The bites share the way to the knot, at about this length each.
    pub bite_mm: f64,
    /// What is left slack for the last knot: all the way round its loop, and between the two bites after that.
    pub left_slack_mm: [f64; 2],
    pub course: Course,
    pub handling: Handling,
}

pub enum Course {
    /// Bites from side to side along the wound, a buried stitch that closes them, an Aberdeen knot, and a pass that sinks it.
    Along(&'static Along),
    /// These two bites again and again. The last strand over the skin is left as a loop, and tied to.
    Across(&'static [Pass; 2]),
}

pub struct Along {
    /// The first bite starts this far past the anchor. The closing stitch is this far past the last.
    pub past_anchor_mm: f64,
    pub past_run_mm: f64,
    /// The sinking pass starts at the knot, this far short of that stitch.
    pub before_closing_mm: f64,
    pub first: Pass,
    pub second: Pass,
    pub level: Pass,
    pub last: Pass,
    /// In place of the first, the level ones and the last, where a deep stitch holds the lips close and the edge down.
    pub crowded: [Pass; 3],
    pub closing: [Pass; 2],
    pub sinking: Pass,
}

/// How the assistant works a bite. Directions are in the wound's frame.
pub struct Handling {
    /// The way that the holder leans as it aims. With none, it leans back from the needle's travel.
    pub lean: Option<DVec3>,
    /// Whether the holder stands above the held edge, and not on the student's side. Slack is kept on the other.
    pub stands_over_edge: bool,
    /// How steeply the holder stands beside a bite across the wound, if not as it does beside any other.
    pub across_rise: Option<f64>,
    /// How far the needle comes back towards its aim, to slacken its thread, before the wrist turns.
    pub coming_back_mm: f64,
    /// How far a needle that has strayed is backed out, from its entry.
    pub backing_out_mm: f64,
    /// A set force, which the thread is meant to stop. With none, a draw that stops has jammed, and the next is harder.
    pub draw_n: Option<f64>,
    /// The way that thread is drawn from a cut face. With none, it is drawn up.
    pub draw_way: Option<DVec3>,
    /// How far it leans along the wound when it is drawn from the underside, to the side of the bridge where the knot will be.
    pub to_knot_side: f64,
    pub has_tail: bool,
    /// How many of the last crossings belong to the work in hand.
    pub crossings: usize,
}

#[derive(Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "keyof typeof TECHNIQUES"))]
pub struct Technique(&'static Pattern);

impl Technique {
    /// The first throw of a surgeon's knot, wrapped the way that runs down most easily when the first bite is on this
    /// side. A buried knot's tail is pulled towards the student.
    pub fn first_throw(self, first_side: Side) -> Throw {
        let (wrap, across_deg) = if first_side == Side::Left { (Wrap::Under, 0.0) } else { (Wrap::Over, 180.0) };
        Throw { wrap, turns: 2, pull_deg: if self.is_buried || self.span_mm() > 0.0 { 270.0 } else { across_deg } }
    }

    /// The first throw of a sliding knot. Its long end is pulled over the wound, away from its own bite, where the knot
    /// would otherwise run to and stick, and a little towards the student, clear of any bridge.
    pub fn sliding_throw(self, first_side: Side) -> Throw {
        let aslant_deg = SLIDING_DEG[usize::from(self.is_buried)];
        let pull_deg = if first_side == Side::Left { aslant_deg } else { 180.0 - aslant_deg };
        Throw { turns: 1, pull_deg, ..self.first_throw(first_side) }
    }

    /// A mattress's four bites hold it by their own friction, and would keep a sliding knot from drawing it shut.
    pub fn can_slide(self) -> bool {
        self.bites.len() == 2
    }

    pub fn suits_skin(self, skin_mm: f64) -> bool {
        skin_mm >= self.thinnest_skin_mm
    }

    /// How far along the wound it reaches at most, from its first bite to its last.
    pub fn span_mm(self) -> f64 {
        self.bites.iter().map(|pass| pass.advance_mm).sum()
    }

    /// The shortest thread that it can be made and tied with.
    pub fn least_thread_mm(self, wound: &Wound) -> f64 {
        TYING_THREAD_MM + if self.spans_wound() { RUNNING_THREAD_PER_MM * wound.length_mm } else { 0.0 }
    }

    /// Whether it takes the whole wound, and so has no place on it.
    pub fn spans_wound(self) -> bool {
        self.run.is_some()
    }

    /// Whether it shares the dermis with a `run` that goes over it.
    pub fn lies_beneath(self, run: Self) -> bool {
        self.is_buried && !self.spans_wound() && run.is_buried && run.spans_wound()
    }

    /// Whether it is two bites and a knot on the skin.
    pub fn is_plain_on_skin(self) -> bool {
        !self.is_buried && self.bites.len() == 2 && !self.spans_wound()
    }

    /// The first that a kind of wound allows.
    pub fn usual_for(kind: WoundKind) -> Self {
        Self::ALL.iter().copied().find(|technique| technique.suits_kind(kind)).unwrap_or_default()
    }

    /// A buried bite enters through the underside of an edge that has been freed.
    fn suits_kind(self, kind: WoundKind) -> bool {
        !self.is_buried || kind != WoundKind::Laceration
    }

    pub fn check_suits(self, site: Site, kind: WoundKind) -> Result<(), SettingError> {
        let on_skin = Self::ALL.iter().filter(|one| one.suits_kind(kind)).map(|one| one.word()).collect();
        require(self.suits_kind(kind), Cause::NotUndermined(self.word(), on_skin))?;
        let suits = |technique: &&Self| technique.suits_skin(site.skin_mm());
        let suiting = Self::ALL.iter().filter(suits).map(|technique| technique.word()).collect();
        require(suits(&&self), Cause::ThinSkin(site.word(), self.word(), suiting))
    }
}

impl Choice for Technique {
    const SETTING: &str = "technique";
    const ALL: &[Self] = table::TECHNIQUES;

    fn also(self) -> &'static [&'static str] {
        self.also
    }
}

impl Default for Technique {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl std::ops::Deref for Technique {
    type Target = Pattern;

    fn deref(&self) -> &Pattern {
        self.0
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Serialize for RunPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static RunPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(deserializer)?;
        table::RUNS.into_iter().find(|run| run.name == name).ok_or_else(|| serde::de::Error::unknown_variant(name, &[]))
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Technique {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::parse(&name).map_err(|_| serde::de::Error::unknown_variant(&name, &[]))
    }
}
