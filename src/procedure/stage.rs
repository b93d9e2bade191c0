//! How far a stitch has got, read from the state alone. It guides; it forbids nothing.

use super::crossings::middle_y;
use super::{Operation, Technique};
use crate::sim::instrument::MAX_FORCE_N;
use crate::sim::tissue::Side;
use serde::Serialize;

/// An edge is ready at this share of the fold that its technique asks for.
const FOLDED: f64 = 0.85;
/// Thread to draw after the first bite, so that the needle can reach the second.
pub const FIRST_DRAW_MM: f64 = 28.0;
/// The longest tail that is worth tying with.
const LONGEST_TAIL_MM: f64 = 45.0;
/// A shorter thread than this will not make another stitch.
const SHORTEST_THREAD_MM: f64 = 100.0;
/// A later throw is seated by this share of the tension that breaks it. Half of that will do.
const SEATING_SHARE: f64 = 0.33;
/// A first throw is pulled this much harder still than its technique asks, and this share of all that will do.
const BEDDING_N: f64 = 0.4;
const BEDDED: f64 = 0.8;
/// No pull is asked for past this share of what breaks the thread.
const SAFE_SHARE: f64 = 0.9;
/// Stitches are suggested this far apart, and no nearer than this to the wound's tips.
const SPACING_MM: f64 = 6.0;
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

    pub(crate) fn throws_needed(&self) -> usize {
        self.world.thread().material.secure_throws
    }

    pub(crate) fn seating_n(&self) -> f64 {
        SEATING_SHARE * self.world.thread().material.knot_pull_n
    }

    /// What to pull a first throw to, if the lips met at `met_n`. A knot gives a little back as it is seated.
    pub(super) fn bedding_from(&self, met_n: f64) -> f64 {
        (self.intent.technique.bedding() * met_n + BEDDING_N).min(self.hardest_pull_n())
    }

    pub(crate) fn bedding_n(&self) -> Option<f64> {
        self.log.met_at_n.map(|met_n| self.bedding_from(met_n))
    }

    pub(super) fn hardest_pull_n(&self) -> f64 {
        (SAFE_SHARE * self.world.thread().material.knot_pull_n).min(MAX_FORCE_N)
    }

    /// Where along the wound the finished stitches are.
    pub(crate) fn stitch_places(&self) -> Vec<f64> {
        let pieces = self.world.pieces[1..].iter().chain(self.world.sleepers.iter().map(|sleeper| &sleeper.piece));
        pieces
            .filter(|piece| self.is_a_stitch(piece))
            .filter_map(|piece| middle_y(&self.bites_of(&piece.track, 0.0)))
            .collect()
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
                () => Stage::Drive,
            };
        }
        if let Some(stage) = self.run_stage() {
            return stage;
        }
        let (bites, running) = (self.bites(), self.running.is_some());
        let both_sides = self.bitten_on_both_sides() && !running;
        let [drawn, tail] = self.free_ends_mm().unwrap_or_default();
        let folded = self.fold.as_ref().is_some_and(|fold| {
            (fold.share >= FOLDED * self.fold_wanted() || fold.is_tethered()) && self.is_due(fold.side)
        });
        match () {
            () if self.aim.is_some() => Stage::Drive,
            () if self.throws.len() >= self.throws_needed() => Stage::Cut,
            () if both_sides && tail > LONGEST_TAIL_MM && self.throws.is_empty() => Stage::Draw,
            () if both_sides => Stage::Wrap,
            () if bites.is_empty() && self.world.thread().length() < SHORTEST_THREAD_MM => Stage::Fresh,
            () if !bites.is_empty() && !running && drawn < FIRST_DRAW_MM => Stage::Draw,
            () if folded => Stage::Aim,
            () => Stage::Fold,
        }
    }
}
