//! How far a stitch has got, read from the state alone. It guides; it forbids nothing.

use super::DRIVE_RANGE_MM;
use super::Operation;
use super::crossings::middle_y;
use super::fold::Fold;
use crate::sim::tissue::Side;
use serde::Serialize;

/// An edge is ready at this share of the fold that its technique asks for.
const FOLDED: f64 = 0.85;
/// A shorter thread than this will not make another stitch.
const SHORTEST_THREAD_MM: f64 = 100.0;
/// A first throw is bedded by this share of the pull that is suggested.
const BEDDED: f64 = 0.8;
/// The tip is easy to take once this much shows.
const SHOWING_MM: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

    /// Where along the wound the finished stitches are.
    pub(crate) fn stitch_places(&self) -> Vec<f64> {
        let pieces = self.world.pieces[1..].iter().chain(self.world.sleepers.iter().map(|sleeper| &sleeper.piece));
        pieces
            .filter(|piece| self.is_a_stitch(piece))
            .filter_map(|piece| middle_y(&self.bites_of(&piece.track, 0.0)))
            .collect()
    }

    pub(crate) fn is_between_stitches(&self) -> bool {
        self.fold.is_none() && self.aim.is_none() && self.crossings().is_empty()
    }

    /// Whether it is the edge that is due, and is far enough back for the bite.
    pub(super) fn is_folded(&self, fold: &Fold) -> bool {
        (fold.share >= FOLDED * self.fold_wanted() || fold.is_tethered()) && self.is_due(fold.side)
    }

    pub(crate) fn stage(&self) -> Stage {
        if let Some(chain) = self.chain() {
            return chain.stage(self.run_asks_n().unwrap_or_default());
        } else if self.clearing_up() {
            return Stage::Cut;
        }
        if let Some(tying) = &self.tying {
            let seated = if self.throws.len() == 1 {
                self.bedding_n().map_or_else(|| self.lips_meet(), |bedding| tying.tension_n >= BEDDED * bedding)
            } else {
                tying.tension_n >= self.seating_n() / 2.0
            };
            return match () {
                () if !tying.is_laid() => Stage::Wrap,
                () if !seated => Stage::Tighten,
                () if self.throws.len() < self.throws_needed() => Stage::Wrap,
                () => Stage::Cut,
            };
        }
        if self.delivering() || self.needle_dropped() {
            return Stage::Deliver;
        }
        if self.needle_in_tissue() {
            return match () {
                () if self.needle_stuck() => Stage::Draw,
                () if self.emerged_mm() >= SHOWING_MM => Stage::Deliver,
                () if self.drive_mm >= *DRIVE_RANGE_MM.end() && self.can_deliver() => Stage::Deliver,
                () => Stage::Drive,
            };
        }
        if let Some(stage) = self.run_stage() {
            return stage;
        }
        let folded = self.fold.as_ref().is_some_and(|fold| self.is_folded(fold));
        match () {
            () if self.aim.is_some() => Stage::Drive,
            () if self.throws.len() >= self.throws_needed() => Stage::Cut,
            () if self.draw_due().is_some() => Stage::Draw,
            () if self.bitten_on_both_sides() && self.running.is_none() => Stage::Wrap,
            () if self.bites().is_empty() && self.world.thread().length() < SHORTEST_THREAD_MM => Stage::Fresh,
            () if folded => Stage::Aim,
            () => Stage::Fold,
        }
    }
}
