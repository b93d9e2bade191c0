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

/// The shortest substep. Each is one, two or four of these.
pub const TICK_S: f64 = STEP_S / SUBSTEPS as f64;
/// What a long substep may do to any node of the tissue.
const TOLERATED: Shift = Shift { corrected_mm: 0.02, moved_mm: 0.05 };
/// A substep is doubled after so many in a row that would have had under this share of the tolerance at that length.
const EASY: (u32, f64) = (3, 0.7);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Stride {
    doublings: u32,
    easy_substeps: u32,
}

impl Stride {
    /// The length of a substep that begins `done` ticks into a step, and is to last no longer than `most_s`.
    pub fn ticks(self, done: u32, most_s: f64) -> u32 {
        let fits = |ticks: &u32| done.is_multiple_of(*ticks) && f64::from(*ticks) * TICK_S <= most_s;
        (1..=self.doublings).rev().map(|doublings| 1 << doublings).find(fits).unwrap_or(1)
    }

    /// Takes a substep's errors. That of Newton's first iteration is a share of what counts as settled.
    pub fn follow(&mut self, ticks: u32, newton_error: f64, tissue: Shift) {
        let tissue_error = (tissue.corrected_mm / TOLERATED.corrected_mm).max(tissue.moved_mm / TOLERATED.moved_mm);
        let error_at = |doublings: u32| newton_error.max(tissue_error) * f64::from(1 << doublings) / f64::from(ticks);
        while self.doublings > 0 && error_at(self.doublings) > 1.0 {
            self.doublings -= 1;
        }
        let is_easy = self.doublings < SUBSTEPS.ilog2() && error_at(self.doublings + 1) < EASY.1;
        self.easy_substeps = if is_easy { self.easy_substeps + 1 } else { 0 };
        if self.easy_substeps >= EASY.0 {
            *self = Self { doublings: self.doublings + 1, easy_substeps: 0 };
        }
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
    fn substeps_lengthen_by_degrees_fill_each_step_and_are_cut_back_at_once() {
        let mut stride = Stride::default();
        let calm = Vec::from_iter((0..4).map(|_| step(&mut stride, 0.0, STEP_S)));
        assert_eq!(calm, [vec![1, 1, 1, 1], vec![2, 2], vec![4], vec![4]]);
        assert_eq!(step(&mut stride, 0.0, 2.5 * TICK_S), [2, 2]);
        assert_eq!(step(&mut stride, 0.9, STEP_S), [4]);
        assert_eq!(step(&mut stride, 0.9, STEP_S), [1, 1, 1, 1]);
    }

    #[test]
    fn tissue_that_is_on_the_move_keeps_them_short() {
        let mut stride = Stride::default();
        (0..20).for_each(|_| stride.follow(1, 0.0, Shift { moved_mm: 0.03, ..STILL }));
        assert_eq!(stride.ticks(0, STEP_S), 1);
    }
}
