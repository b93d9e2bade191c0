//! The first guess at a substep's motion, which decides how many iterations it takes.

use super::Thread;
use crate::sim::points::Points;
use glam::DVec3;

/// The sliding distance is fitted over this many nodes either side.
const FIT_REACH: usize = 3;
/// Keeps the fit near zero where the thread is straight, per mm².
const FIT_FLOOR: f64 = 0.05;

/// Bends each node's repeat of its last move so that thread sliding round a curve keeps to the curve.
///
/// Sliding a distance s turns the tangent by s κ, which gives s. The next move then differs from the last by s² κ.
pub fn follow_curves(thread: &Thread, points: &Points, moves: &mut [DVec3]) {
    let (x, count) = (thread.positions(points), thread.nodes.len());
    let mut fits = vec![(DVec3::ZERO, 0.0, 0.0); count];
    for i in 1..count - 1 {
        let (behind, ahead) = (thread.segment_length(i - 1), thread.segment_length(i));
        let per_mm = 2.0 / (behind + ahead);
        let curvature_of = |v: &[DVec3]| ((v[i + 1] - v[i]) / ahead - (v[i] - v[i - 1]) / behind) * per_mm;
        let midway = curvature_of(x) - curvature_of(moves) / 2.0;
        let turn = (moves[i + 1] - moves[i - 1]) * (per_mm / 2.0);
        fits[i] = (curvature_of(x), turn.dot(midway), midway.length_squared());
    }
    for i in 1..count - 1 {
        let near = &fits[i.saturating_sub(FIT_REACH)..count.min(i + FIT_REACH + 1)];
        let (turn, weight) = near.iter().fold((0.0, FIT_FLOOR), |sum, fit| (sum.0 + fit.1, sum.1 + fit.2));
        let slid = (turn / weight).abs().min(1.2 * thread.segment_length(i));
        moves[i] += fits[i].0 * (slid * slid);
    }
}
