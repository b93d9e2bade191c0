//! Where the bites of a running stitch go.

use crate::procedure::skills::fold::beside_mm;
use crate::procedure::technique::{Along, Course, Pass, RunPattern};
use crate::procedure::{Bite, Field, middle_y};
use crate::sim::World;
use crate::sim::tissue::{Surface, Wound};
use serde::{Deserialize, Serialize};

/// A deep stitch within this distance crowds a bite.
const CROWDING_MM: f64 = 8.0;
/// No bite advances less than this, and none is taken with less than half of it left to go.
const SHORTEST_MM: f64 = 3.0;

impl RunPattern {
    pub fn is_on_skin(&self) -> bool {
        matches!(self.course, Course::Across(_))
    }

    #[cfg(test)]
    pub fn passes(&self) -> Vec<&'static Pass> {
        match self.course {
            Course::Along(along) => vec![&along.first, &along.second, &along.level, &along.last, &along.sinking],
            Course::Across(passes) => passes.iter().collect(),
        }
    }

    pub fn anchor_y(&self, wound: &Wound) -> f64 {
        wound.length_mm / 2.0 - self.anchor_from_tip_mm
    }

    fn left_to_run_mm(&self, from_y: f64, wound: &Wound) -> f64 {
        from_y + wound.length_mm / 2.0 - self.knot_from_tip_mm
    }

    /// Where the way that its bites share starts, and how long that is.
    pub fn stretch(&self, wound: &Wound) -> (f64, f64) {
        let past_anchor_mm = if let Course::Along(along) = self.course { along.past_anchor_mm } else { 0.0 };
        let start_y = self.anchor_y(wound) - past_anchor_mm;
        (start_y, self.left_to_run_mm(start_y, wound))
    }

    fn ends_with(&self, bite: &Bite, wound: &Wound) -> bool {
        self.left_to_run_mm(bite.exit.y_mm, wound) < SHORTEST_MM / 2.0
    }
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

    /// Whether the last strand crosses near the tip, ready to be an Aberdeen knot's loop.
    pub fn has_reached_tip(&self, world: &World) -> bool {
        !self.pattern.is_on_skin()
            && matches!(&self.bites(world)[..], [.., before, _] if self.pattern.ends_with(before, world.wound()))
    }

    /// Whether a pull would draw the lips together at the last bite. On the skin, that takes one on each side.
    pub fn has_crossed(&self, world: &World) -> bool {
        !self.pattern.is_on_skin() || self.bites(world).len().is_multiple_of(2)
    }

    /// On the skin: how many bites of the last crossing there are, once it is begun.
    pub fn closing_bites(&self, world: &World) -> Option<usize> {
        let bites = self.bites(world);
        let crossing = bites.chunks(2).last().filter(|_| self.pattern.is_on_skin())?;
        self.pattern.ends_with(&crossing[0], world.wound()).then_some(crossing.len())
    }

    /// Whether its last strand over the skin is to be left slack for now.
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

    fn shared_mm(&self, from_y: f64, wound: &Wound) -> f64 {
        let left_mm = self.pattern.left_to_run_mm(from_y, wound);
        (left_mm / (left_mm / self.bite_mm).round().max(1.0)).max(SHORTEST_MM)
    }

    /// Where along the wound the next bite enters.
    pub fn y(&self, world: &World) -> f64 {
        let (last, anchor_y) =
            (self.bites(world).last().copied(), || middle_y(&Field(world).bites()).unwrap_or_default());
        match (&self.pattern.course, last) {
            (Course::Along(along), Some(last)) if self.is_tied() => last.entry.y_mm - along.past_knot_mm,
            (Course::Along(along), None) => anchor_y() - along.past_anchor_mm,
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

    /// How far past the next bite's entry the forceps hold the edge, which is always where it is still open.
    pub fn held_past_mm(&self, world: &World) -> f64 {
        if self.pattern.is_on_skin() { beside_mm(world.wound()) } else { self.pass(world).1 }
    }

    fn pass_along(&self, along: &'static Along, world: &World) -> (&'static Pass, f64) {
        let y = self.y(world);
        let is_crowded = Field(world).stitch_places().iter().any(|other| (other - y).abs() < CROWDING_MM);
        let [first, level] = if is_crowded { along.crowded.each_ref() } else { [&along.first, &along.level] };
        let pass = match self.bites(world).last() {
            _ if self.is_tied() => &along.sinking,
            Some(last) if self.pattern.ends_with(last, world.wound()) => &along.last,
            Some(_) if self.bites(world).len() == 1 && !is_crowded => &along.second,
            Some(_) => level,
            None => first,
        };
        (pass, pass.length_mm.unwrap_or(self.shared_mm(y, world.wound())))
    }
}
