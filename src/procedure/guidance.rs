//! What is suggested next: where to bite, where to draw the thread, which throw to make and how hard to pull.

use super::running::ONWARDS;
use super::{Operation, Technique, Throw};
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use serde::Serialize;

/// A later throw is seated by this share of the tension that breaks it. Half of that will do.
const SEATING_SHARE: f64 = 0.33;
/// A first throw is pulled this much harder still than its technique asks.
const BEDDING_N: f64 = 0.4;
/// Lips that a neighbour has shut meet at no pull, but it takes this much to run a double throw down.
const LEAST_MET_N: f64 = 1.2;
/// No pull is asked for past this share of what breaks the thread.
const SAFE_SHARE: f64 = 0.9;
/// Stitches are suggested this far apart, and no nearer than this to the wound's tips.
const SPACING_MM: f64 = 6.0;
/// The first draw is twice the needle's length, and this. Less would arch over the second bite, and the needle would come
/// out through it.
const FIRST_DRAW_MM: f64 = 2.0;
/// Rougher thread locks when it is drawn round two bites at once, so the first draw leaves only the tail.
const MOST_FRICTION_FOR_TWO_BITES: f64 = 0.4;
/// A longer tail than this wastes thread, and a longer strand between the bites gets in the way of a throw.
const LONGEST_TAIL_MM: f64 = 45.0;
const LONGEST_BRIDGE_MM: f64 = 28.0;

/// How far thread should be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "until", rename_all = "kebab-case")]
pub enum Draw {
    /// This much is out of the bite.
    Drawn {
        mm: f64,
    },
    TailIsShort,
    SlackIsIn,
}

impl Operation {
    pub(crate) fn throws_needed(&self) -> usize {
        self.world.thread().material.secure_throws
    }

    pub(crate) fn seating_n(&self) -> f64 {
        SEATING_SHARE * self.world.thread().material.knot_pull_n
    }

    /// What to pull a first throw to, if the lips met at `met_n`. A knot gives a little back as it is seated.
    pub(super) fn bedding_from(&self, met_n: f64) -> f64 {
        (self.intent.technique.bedding() * met_n.max(LEAST_MET_N) + BEDDING_N).min(self.hardest_pull_n())
    }

    pub(crate) fn bedding_n(&self) -> Option<f64> {
        self.log.met_at_n.map(|met_n| self.bedding_from(met_n))
    }

    pub(super) fn hardest_pull_n(&self) -> f64 {
        (SAFE_SHARE * self.world.thread().material.knot_pull_n).min(MAX_FORCE_N)
    }

    /// The middle of the wound, then outwards from it at the usual spacing, and then the longest stretch left.
    pub(crate) fn next_place_y(&self) -> f64 {
        if self.intent.technique == Technique::Subcuticular {
            return self.anchor_y();
        }
        let (placed, reach) = (self.stitch_places(), self.settings.wound_length_mm / 2.0 - SPACING_MM);
        let room = |y: f64| placed.iter().map(|other| (other - y).abs()).fold(SPACING_MM - 1.0, f64::min);
        let rungs = (0..).map(|i| SPACING_MM * f64::from(i)).take_while(|&y| y <= reach);
        let halves = rungs.clone().map(|y| y + SPACING_MM / 2.0).filter(|&y| y <= reach);
        let places = rungs.chain(halves).flat_map(|y| [y, -y]);
        places.reduce(|best, y| if room(y) > room(best) { y } else { best }).unwrap_or(0.0)
    }

    /// The next throw of a surgeon's knot.
    pub(crate) fn suggested_throw(&self) -> Throw {
        let first_side = self.bites().first().map_or(Side::Left, |bite| bite.entry.side);
        self.throws.last().map_or(self.intent.technique.first_throw(first_side), |last| last.squared())
    }

    /// Where the next bite is due: opposite the last, or else on the `first` side, at `y_mm`.
    pub(crate) fn next_bite(&self, first: Side, y_mm: Option<f64>) -> (Side, f64) {
        let side = self.next_side().or(self.fold.as_ref().map(|fold| fold.side)).unwrap_or(first);
        let begun = self.facing_y().or(self.fold.as_ref().map(|fold| fold.bite_y));
        (side, begun.or(y_mm).unwrap_or_else(|| self.next_place_y()))
    }

    /// What is left to draw of a stitch that is not running, before its next bite or its first throw.
    pub(crate) fn draw_due(&self) -> Option<Draw> {
        let [drawn, tail] = self.free_ends_mm().filter(|_| self.running.is_none() && !self.bites().is_empty())?;
        let (both_sides, rough) = (self.bitten_on_both_sides(), self.settings.friction > MOST_FRICTION_FOR_TWO_BITES);
        let mm = 2.0 * self.needle().shape.length_mm + FIRST_DRAW_MM;
        match () {
            () if both_sides && !self.throws.is_empty() => None,
            () if (both_sides || rough) && tail > LONGEST_TAIL_MM => Some(Draw::TailIsShort),
            () if both_sides => (self.bridge_slack_mm() > LONGEST_BRIDGE_MM).then_some(Draw::SlackIsIn),
            () => (drawn < mm).then_some(Draw::Drawn { mm }),
        }
    }

    /// Where to carry the needle to draw `mm` more thread: up, and a little away from the forceps. From the underside it
    /// goes lower and across the wound, or the thread would be wound round the edge and jam on itself.
    pub(crate) fn draw_goal(&self, mm: f64) -> DVec3 {
        let drawn = self.free_ends_mm().map_or(0.0, |[drawn, _]| drawn);
        let behind_jaws_mm = self.needle().shape.length_mm - self.held_at_mm;
        let (exit, way) = match self.crossings().last() {
            Some(exit) if self.running.is_some() && !matches!(exit.surface, Surface::Top | Surface::Under) => {
                (exit.position, ONWARDS)
            }
            Some(exit) if exit.surface == Surface::Under => {
                (exit.position, DVec3::new(-0.5 * exit.side.sign(), -0.7, 1.0))
            }
            Some(exit) => (exit.position, DVec3::new(0.2 * exit.side.sign(), -0.2, 1.0)),
            None => (self.jaws(Tool::Holder).position, DVec3::Z),
        };
        exit + way.normalize() * (drawn + mm + behind_jaws_mm - 1.4)
    }

    /// The way that the thread is drawn from its last exit.
    pub(crate) fn draw_way(&self) -> DVec3 {
        self.draw_goal(1.0) - self.draw_goal(0.0)
    }
}
