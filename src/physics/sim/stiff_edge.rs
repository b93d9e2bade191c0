//! A spring too stiff for plain Newton: an edge of the thread, or of the needle's frame.
//!
//!   f = k (|e| - l),    K = k t tᵀ + (T / l) (I - t tᵀ)
//!
//! While an edge turns, k (|e| - l) is mostly error. So the sideways stiffness uses T, the tension that the last linear
//! solve predicted.
//!
//! Source: the geometric stiffness of Tournier et al., "Stable Constrained Dynamics", 2015.

use super::linear::Sym3;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// T falls by no more than this factor in one iteration, which stops it cycling between two values.
const SLOWEST_FALL: f64 = 0.8;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct StiffEdge {
    pub tension: f64,
    direction: DVec3,
    force: f64,
}

impl StiffEdge {
    /// The force on the span's head, and its stiffness.
    #[inline]
    pub fn linearise(&mut self, span: DVec3, rest: f64, stiffness: f64) -> (DVec3, Sym3) {
        let length = span.length();
        (self.direction, self.force) = (span / length, stiffness * (length - rest));
        (self.direction * -self.force, Sym3::axial(self.direction, stiffness, self.tension / rest))
    }

    #[inline]
    pub fn update(&mut self, span_step: DVec3, stiffness: f64) {
        self.tension = (self.force + stiffness * self.direction.dot(span_step)).max(SLOWEST_FALL * self.tension);
        if self.tension < 1e-12 {
            self.tension = 0.0;
        }
    }
}
