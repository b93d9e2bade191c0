//! What one Newton iteration changed, and whether that is little enough to stop.

use crate::geometry::larger;
use glam::DVec3;

pub const MAX_ITERATIONS: usize = 8;
const SETTLED_TURN: f64 = 0.06;
const SETTLED_SLIDE_MM: f64 = 0.02;
const SETTLED_FORCE_SHARE: f64 = 0.2;
/// Thread that runs further than this through tissue in a substep is solved that much more roughly.
const RUNNING_MM: f64 = 0.2;
/// Changes are judged against the largest force, or this if all are smaller.
const LEAST_FORCE_N: f64 = 0.01;
/// A contact this light cannot disturb anything by sliding.
const NEGLIGIBLE_FORCE_N: f64 = 5e-3;

#[derive(Default)]
pub struct Progress {
    turn_squared: f64,
    slide_squared: f64,
    force_change: f64,
    largest_force: f64,
    interrupted: bool,
}

impl Progress {
    /// `turn` is the change of an edge, over its length.
    #[inline]
    pub fn note_turn(&mut self, turn: DVec3) {
        self.turn_squared = larger(self.turn_squared, turn.length_squared());
    }

    #[inline]
    pub fn note_coupling(&mut self, slide: DVec3, force: f64, force_change: f64) {
        if force > NEGLIGIBLE_FORCE_N {
            self.slide_squared = larger(self.slide_squared, slide.length_squared());
        }
        self.largest_force = larger(self.largest_force, force);
        self.force_change = larger(self.force_change, force_change);
    }

    /// The move fell short, or ran into something new.
    pub fn interrupt(&mut self) {
        self.interrupted = true;
    }

    /// The largest change, as a share of what counts as settled.
    pub fn error(&self) -> f64 {
        let force = self.force_change / (SETTLED_FORCE_SHARE * self.largest_force.max(LEAST_FORCE_N));
        (self.turn_squared.sqrt() / SETTLED_TURN).max(self.slide_squared.sqrt() / SETTLED_SLIDE_MM).max(force)
    }

    /// `ran_mm` is how far the thread ran through tissue in the last substep.
    pub fn is_settled(&self, ran_mm: f64) -> bool {
        !self.interrupted && self.error() < (ran_mm / RUNNING_MM).max(1.0)
    }
}
