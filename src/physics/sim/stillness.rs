//! Whether a piece of thread has kept its shape. It may be carried about meanwhile, as the skin round it is worked on.

use super::STEPS_PER_SECOND;
use super::points::Points;
use super::thread::Thread;
use serde::{Deserialize, Serialize};

/// The shape is the distances between this many points, spread along the piece.
const LANDMARKS: usize = 9;
const DRIFT_MM: f64 = 0.04;
/// For how long it must be kept: at first, to show that the knot is not slipping, and after that.
const STEPS_KEPT: [u32; 2] = [STEPS_PER_SECOND, STEPS_PER_SECOND / 10];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stillness {
    shape: Vec<f64>,
    steps: u32,
    proven: bool,
}

impl Stillness {
    pub fn disturb(&mut self) {
        self.steps = 0;
    }

    /// Call once a step. Returns whether the shape has been kept for long enough.
    pub fn watch(&mut self, thread: &Thread, points: &Points) -> bool {
        let landmark = |i: usize| thread.point_at(thread.length() * i as f64 / (LANDMARKS - 1) as f64).position(points);
        let at: [_; LANDMARKS] = std::array::from_fn(landmark);
        let shape: Vec<f64> = (0..LANDMARKS).flat_map(|b| (0..b).map(move |a| at[a].distance(at[b]))).collect();
        if self.steps == 0 || shape.iter().zip(&self.shape).any(|(now, was)| (now - was).abs() > DRIFT_MM) {
            (self.shape, self.steps) = (shape, 0);
        }
        self.steps += 1;
        let kept = self.steps > STEPS_KEPT[usize::from(self.proven)];
        self.proven |= kept;
        kept
    }
}
