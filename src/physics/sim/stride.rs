//! How long the next substep may be. Slow work needs fewer of them.
//!
//! Each substep begins by repeating the last one's motion, and is then corrected. That correction measures its local
//! error. So a substep is doubled while the corrections are small, and cut back as soon as one is not.
//!
//! Source: Milne's estimate for predictor and corrector, as in Hairer and Wanner, "Solving Ordinary Differential
//! Equations II", 1996. Here the error is taken to grow as h, since contacts and friction are not smooth.

use super::tissue::Shift;
use super::{STEP_S, SUBSTEPS};
use serde::{Deserialize, Serialize};

/// The shortest substep. A long one is two of these. Four would make a drawn thread judder.
pub const TICK_S: f64 = STEP_S / SUBSTEPS as f64;
/// What a long substep may do to any node of the tissue.
const TOLERATED: Shift = Shift { corrected_mm: 0.02, moved_mm: 0.05 };
/// Substeps are doubled after so many in a row that would have had under this share of the tolerance at that length.
const EASY: (u32, f64) = (3, 0.7);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Stride {
    easy_substeps: u32,
}

impl Stride {
    fn is_long(self) -> bool {
        self.easy_substeps >= EASY.0
    }

    /// The length of a substep that begins `done` ticks into a step, and is to last no longer than `most_s`.
    pub fn ticks(self, done: u32, most_s: f64) -> u32 {
        if self.is_long() && done.is_multiple_of(2) && 2.0 * TICK_S <= most_s { 2 } else { 1 }
    }

    /// Takes a substep's errors. That of Newton's first iteration is a share of what counts as settled.
    pub fn follow(&mut self, ticks: u32, newton_error: f64, tissue: Shift) {
        let tissue_error = (tissue.corrected_mm / TOLERATED.corrected_mm).max(tissue.moved_mm / TOLERATED.moved_mm);
        let error_if_long = newton_error.max(tissue_error) * 2.0 / f64::from(ticks);
        let is_easy = error_if_long < if self.is_long() { 1.0 } else { EASY.1 };
        self.easy_substeps = if is_easy { (self.easy_substeps + 1).min(EASY.0) } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STILL: Shift = Shift { corrected_mm: 0.0, moved_mm: 0.0 };

    /// The substeps of one step, each of which has this error for every tick of its length.
    fn step(stride: &mut Stride, error: f64, most_s: f64) -> Vec<u32> {
        let mut substeps = Vec::new();
        while substeps.iter().sum::<u32>() < SUBSTEPS {
            let ticks = stride.ticks(substeps.iter().sum(), most_s);
            stride.follow(ticks, error * f64::from(ticks), STILL);
            substeps.push(ticks);
        }
        substeps
    }

    #[test]
    fn substeps_lengthen_once_the_work_is_calm_and_are_cut_back_at_once() {
        let mut stride = Stride::default();
        assert_eq!([0.0, 0.0].map(|error| step(&mut stride, error, STEP_S)), [vec![1, 1, 1, 1], vec![2, 2]]);
        assert_eq!(step(&mut stride, 0.0, 1.5 * TICK_S), [1, 1, 1, 1]);
        assert_eq!(step(&mut stride, 0.9, STEP_S), [2, 1, 1]);
    }

    #[test]
    fn tissue_that_is_on_the_move_keeps_them_short() {
        let mut stride = Stride::default();
        (0..20).for_each(|_| stride.follow(1, 0.0, Shift { moved_mm: 0.03, ..STILL }));
        assert_eq!(stride.ticks(0, STEP_S), 1);
    }
}
