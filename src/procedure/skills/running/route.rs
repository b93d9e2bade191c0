//! Where the bites of a running stitch go.

use crate::procedure::skills::fold::beside_mm;
use crate::procedure::slack::SLACK_MM;
use crate::procedure::technique::{Along, Course, Lie, Pass, RunPattern};
use crate::procedure::{Bite, Crossing, Field, middle_y};
use crate::sim::World;
use crate::sim::tissue::{Side, Surface, Wound};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A deep stitch within this distance crowds a bite.
const CROWDING_MM: f64 = 8.0;
/// No bite advances less than this, and none is taken with less than half of it left to go.
const SHORTEST_MM: f64 = 3.0;
/// A longer strand between two bites in the dermis is not yet drawn in.
const LOOSE_MM: f64 = 2.0;

impl RunPattern {
    pub fn is_on_skin(&self) -> bool {
        matches!(self.course, Course::Across(_))
    }

    #[cfg(test)]
    pub fn passes(&self) -> Vec<&'static Pass> {
        match self.course {
            Course::Along(along) => {
                let [up, down] = &along.closing;
                vec![&along.first, &along.second, &along.level, &along.last, up, down, &along.sinking]
            }
            Course::Across(passes) => passes.iter().collect(),
        }
    }

    pub fn anchor_y(&self, wound: &Wound) -> f64 {
        wound.length_mm / 2.0 - self.anchor_from_tip_mm
    }

    fn left_to_run_mm(&self, from_y: f64, wound: &Wound) -> f64 {
        let past_run_mm = if let Course::Along(along) = self.course { along.past_run_mm } else { 0.0 };
        from_y + wound.length_mm / 2.0 - self.knot_from_tip_mm - past_run_mm
    }

    /// Where the way that its bites share starts, and how long that is.
    pub fn stretch(&self, wound: &Wound) -> (f64, f64) {
        let past_anchor_mm = if let Course::Along(along) = self.course { along.past_anchor_mm } else { 0.0 };
        let start_y = self.anchor_y(wound) - past_anchor_mm;
        (start_y, self.left_to_run_mm(start_y, wound))
    }

    fn ends_at(&self, y: f64, wound: &Wound) -> bool {
        self.left_to_run_mm(y, wound) < SHORTEST_MM / 2.0
    }
}

fn is_crowded(y: f64, world: &World) -> bool {
    Field(world).stitch_places().iter().any(|other| (other - y).abs() < CROWDING_MM)
}

/// How far a run has got along its pattern.
#[derive(Clone, Serialize, Deserialize)]
pub struct Route {
    pub pattern: &'static RunPattern,
    pub bite_mm: f64,
    pub(super) anchor_bites: usize,
    /// How many bites there were when its Aberdeen knot was begun.
    pub(super) tied_at: Option<usize>,
}

impl Route {
    /// The bites since the anchor.
    pub fn bites(&self, world: &World) -> Vec<Bite> {
        Field(world).bites().get(self.anchor_bites..).unwrap_or_default().to_vec()
    }

    /// Whether the knot has been begun, so that the next bite is the one that sinks it.
    pub fn is_tied(&self) -> bool {
        self.tied_at.is_some()
    }

    /// In the dermis: the bite that took the run to the tip, if one has, and any since.
    pub(super) fn at_tip(&self, world: &World) -> Vec<Bite> {
        let is_short = |bite: &Bite| self.pattern.is_on_skin() || !self.pattern.ends_at(bite.exit.y_mm, world.wound());
        self.bites(world).into_iter().skip_while(is_short).collect()
    }

    pub fn has_reached_tip(&self, world: &World) -> bool {
        !self.at_tip(world).is_empty()
    }

    /// The bites on either side of an Aberdeen knot's first loop. The knot closes round the second, which stands for the
    /// whole closing stitch if there is one.
    pub fn beside_loop(&self, world: &World) -> Option<[Bite; 2]> {
        match self.at_tip(world)[..] {
            [before, first, .., last] => Some([before, Bite { exit: last.exit, ..first }]),
            _ => self.bites(world).last_chunk().copied(),
        }
    }

    /// The loop that is left before a closing stitch in the dermis, until its knot is begun: in mm from the needle, and the
    /// side that it goes into.
    pub fn closing_loop(&self, world: &World) -> Option<([f64; 2], Side)> {
        let &[run, first] = self.at_tip(world).first_chunk().filter(|_| !self.is_tied())?;
        Some(([first.entry, run.exit].map(|at| at.along - world.swage_mm(0)), first.entry.side))
    }

    /// Whether that loop has been dragged out by the draw after it, which happens if the needle has come up through it.
    pub fn loop_is_snared(&self, world: &World) -> bool {
        let is_long = |([from, to], _): ([f64; 2], Side)| to - from > 2.0 * self.pattern.left_slack_mm[0];
        self.closing_loop(world).is_some_and(is_long) && self.has_crossed(world)
    }

    /// Where the thread is kept taut. On the skin, that is the last exit whose strand is not yet nearly down. In the dermis,
    /// it is the last before the closing stitch.
    pub fn followed_exit(&self, is_sewing: bool, world: &World) -> Option<Crossing> {
        if !self.pattern.is_on_skin() {
            let bites = self.at_tip(world);
            return bites.first().filter(|_| (is_sewing || bites.len() > 1) && !self.is_tied()).map(|bite| bite.exit);
        }
        let bites = self.bites(world);
        let is_behind = |&index: &usize| {
            let next = bites.get(index + 1).map(|next| next.entry.along);
            bites[index].exit.along - next.unwrap_or(world.swage_mm(0)) > SLACK_MM && (next.is_some() || is_sewing)
        };
        (1..bites.len()).step_by(2).rev().take(2).rfind(is_behind).map(|index| bites[index].exit)
    }

    /// Whether a pull would draw the lips together at the last bite. On the skin, and in a closing stitch, that takes one
    /// on each side.
    pub fn has_crossed(&self, world: &World) -> bool {
        let is_odd = || !self.bites(world).len().is_multiple_of(2);
        !(self.pattern.is_on_skin() && is_odd() || self.closing_bites(world) == Some(1))
    }

    /// How many bites of the stitch that closes the run there are, from its first until an Aberdeen knot is begun.
    pub fn closing_bites(&self, world: &World) -> Option<usize> {
        if !self.pattern.is_on_skin() {
            return self.at_tip(world).len().checked_sub(1).filter(|&bites| bites > 0 && !self.is_tied());
        }
        let bites = self.bites(world);
        let crossing = bites.chunks(2).last()?;
        self.pattern.ends_at(crossing[0].exit.y_mm, world.wound()).then_some(crossing.len())
    }

    /// Whether the strand before its last crossing is to be left slack for now.
    pub fn leaves_loop(&self, world: &World) -> bool {
        !self.has_crossed(world) || self.closing_bites(world).is_some()
    }

    /// Where along the wound a pull can shut the lips. The anchor shuts the first crossing in the dermis, and friction
    /// keeps a pull from reaching any loop on the skin but the last two.
    pub fn closable_y(&self, world: &World) -> Vec<f64> {
        let bites = self.bites(world).into_iter();
        if self.pattern.is_on_skin() {
            bites.rev().step_by(2).take(2).map(|bite| bite.entry.y_mm).collect()
        } else {
            bites.skip(1).filter(|bite| bite.exit.surface != Surface::Top).map(|bite| bite.entry.y_mm).collect()
        }
    }

    /// The stretch of wound that a pull in the dermis shuts, if there is a deep stitch near: beside the bite before the
    /// last, short of the crossing between them. Anywhere else, the next bites will bring it closer.
    pub(super) fn over_deep_stitch(&self, world: &World) -> Option<RangeInclusive<f64>> {
        let &[before, _] = self.bites(world).last_chunk().filter(|_| !self.pattern.is_on_skin())?;
        is_crowded(before.exit.y_mm, world).then_some(before.exit.y_mm + SHORTEST_MM / 2.0..=before.entry.y_mm)
    }

    /// Whether a strand still stands between the lips. Deep stitches can shut them round it, and friction then holds it.
    pub(super) fn has_loose_strand(&self, world: &World) -> bool {
        let is_loose = |pair: &[Bite]| pair[0].exit.along - pair[1].entry.along > LOOSE_MM;
        !self.pattern.is_on_skin() && self.bites(world).windows(2).any(is_loose)
    }

    fn shared_mm(&self, from_y: f64, wound: &Wound) -> f64 {
        let left_mm = self.pattern.left_to_run_mm(from_y, wound);
        (left_mm / (left_mm / self.bite_mm).round().max(1.0)).max(SHORTEST_MM)
    }

    /// Where along the wound the next bite enters.
    pub fn y(&self, world: &World) -> f64 {
        let (last, anchor_y) =
            (self.bites(world).last().copied(), || middle_y(&Field(world).bites()).unwrap_or_default());
        match (&self.pattern.course, last) {
            (Course::Along(along), Some(last)) if self.is_tied() => last.entry.y_mm + along.before_closing_mm,
            (Course::Along(along), Some(last)) if self.at_tip(world).len() == 1 => last.exit.y_mm - along.past_run_mm,
            (Course::Along(along), None) => {
                let y = anchor_y() - along.past_anchor_mm;
                y - if is_crowded(y, world) { along.crowded[0].advance_mm } else { along.first.advance_mm }
            }
            (Course::Across(_), _) if self.has_crossed(world) && self.closing_bites(world).is_none() => {
                let y = last.map_or_else(anchor_y, |last| last.exit.y_mm);
                y - self.shared_mm(y, world.wound())
            }
            (_, last) => last.map_or_else(anchor_y, |last| last.exit.y_mm),
        }
    }

    /// The next bite, and how far along the wound it goes.
    pub fn pass(&self, world: &World) -> (&'static Pass, f64) {
        match self.pattern.course {
            Course::Along(along) => self.pass_along(along, world),
            Course::Across(passes) => (&passes[self.bites(world).len() % 2], 0.0),
        }
    }

    /// How far past the next bite's entry the forceps hold the edge, which is where it is still open. For a closing stitch
    /// in the dermis that is too near the tip, and they hold as for any buried stitch.
    pub fn held_past_mm(&self, world: &World) -> Option<f64> {
        match self.pass(world) {
            _ if self.pattern.is_on_skin() => Some(beside_mm(world.wound())),
            (pass, length_mm) => (pass.lie != Lie::Across).then_some(length_mm - pass.held_short_mm),
        }
    }

    fn pass_along(&self, along: &'static Along, world: &World) -> (&'static Pass, f64) {
        let (y, wound) = (self.y(world), world.wound());
        let is_crowded = is_crowded(y, world);
        let [first, level, last] =
            if is_crowded { along.crowded.each_ref() } else { [&along.first, &along.level, &along.last] };
        let pass = match (self.bites(world).len(), self.at_tip(world).len()) {
            _ if self.is_tied() => &along.sinking,
            (_, 1) => &along.closing[0],
            (_, 2..) => &along.closing[1],
            (0, _) => first,
            _ if self.pattern.ends_at(y - self.shared_mm(y, wound), wound) => last,
            (1, _) if !is_crowded => &along.second,
            _ => level,
        };
        (pass, pass.length_mm.unwrap_or(self.shared_mm(y, wound)))
    }
}
