//! How far a simple buried stitch has got, read from the state alone. It guides; it forbids nothing.

use super::Operation;
use crate::sim::tissue::Side;
use serde::Serialize;

/// An edge rolled this far shows its underside.
const FOLDED: f64 = 0.85;
/// Thread to draw after the first bite, so that the needle can reach the second.
pub const FIRST_DRAW_MM: f64 = 28.0;
/// The tail to leave after the second bite: at most, and ideally.
pub const TAIL_MM: [f64; 2] = [45.0, 32.0];
/// The tip is easy to take once this much shows.
const SHOWING_MM: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Fold,
    Aim,
    Drive,
    Deliver,
    Draw,
    Cross,
    Pull,
    Closed,
}

impl Operation {
    /// The side that the next bite is due on, once there has been one.
    pub(crate) fn next_side(&self) -> Option<Side> {
        self.bites().last().map(|bite| bite.exit.side.opposite())
    }

    pub(crate) fn is_due(&self, side: Side) -> bool {
        self.next_side().is_none_or(|next| next == side)
    }

    pub(crate) fn bitten_on_both_sides(&self) -> bool {
        self.bites().windows(2).any(|pair| pair[0].exit.side != pair[1].exit.side)
    }

    pub(crate) fn stage(&self) -> Stage {
        if self.ends.is_some() {
            return if self.busy() {
                Stage::Cross
            } else if self.lips_meet() {
                Stage::Closed
            } else {
                Stage::Pull
            };
        }
        if self.delivering() || self.needle_dropped() {
            return Stage::Deliver;
        }
        if self.needle_in_tissue() {
            return match () {
                () if self.needle_stuck() => Stage::Draw,
                () if self.emerged_mm() >= SHOWING_MM => Stage::Deliver,
                () => Stage::Drive,
            };
        }
        let bites = self.bites();
        let both_sides = self.bitten_on_both_sides();
        let [drawn, tail] = self.free_ends_mm().unwrap_or_default();
        let folded = self.fold.as_ref().is_some_and(|fold| fold.share >= FOLDED && self.is_due(fold.side));
        match () {
            () if self.aim.is_some() => Stage::Drive,
            () if both_sides && tail > TAIL_MM[0] => Stage::Draw,
            () if both_sides => Stage::Cross,
            () if !bites.is_empty() && drawn < FIRST_DRAW_MM => Stage::Draw,
            () if folded => Stage::Aim,
            () => Stage::Fold,
        }
    }
}
