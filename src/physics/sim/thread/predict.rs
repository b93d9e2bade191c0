//! The first guess at a substep's motion, which decides how many iterations it takes.

use super::Thread;
use super::remesh::{LYING_MM, WORK_MM};
use crate::sim::points::Points;
use glam::DVec3;

/// The sliding distance is fitted over this many nodes either side.
const FIT_REACH: usize = 3;
/// Keeps the fit near zero where the thread is straight, per mm².
const FIT_FLOOR: f64 = 0.05;
/// Thread is running if it slides further than this in a substep.
const RUNNING_MM: f64 = 0.08;
/// A node follows the track wholly while sliding leaves under the first share of its move unexplained, and not at all
/// past the second.
const UNEXPLAINED: [f64; 2] = [0.3, 0.6];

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

/// Thread that runs fast through a track goes round a bend within one substep, too far for the guess above. Each node
/// that is running is sent to where the thread ahead of it is now, and on by as much as that path has itself moved.
///
///   x⁺(σ) = x(σ - s) + w,    w = x(σ) - x⁻(σ - s)
///
/// `slides` are places in mm, ascending, each with its s. `coasting` is the last move, which has been scaled by `growth`.
pub fn follow_track(
    thread: &Thread,
    slides: impl Iterator<Item = (f64, f64)>,
    points: &Points,
    (coasting, growth): (&[DVec3], f64),
    moves: &mut [DVec3],
) {
    let (x, mut slides) = (thread.positions(points), slides.peekable());
    let at = |mm: f64, values: &[DVec3]| {
        let (segment, t) = thread.locate(mm);
        values[segment].lerp(values[segment + 1], t)
    };
    let Some(mut nearest) = slides.next() else { return };
    for i in 0..x.len() {
        let mm = thread.along(i);
        while let Some(next) = slides.next_if(|next| next.0 - mm < mm - nearest.0) {
            nearest = next;
        }
        let slid = nearest.1;
        if slid.abs() > RUNNING_MM && (0.0..thread.length()).contains(&(mm - slid * growth.max(1.0))) {
            let drift = (x[i] - at(mm - slid, x)) * growth + at(mm - slid, coasting);
            let unexplained = drift.length() / coasting[i].length().max(1e-9);
            let share = ((UNEXPLAINED[1] - unexplained) / (UNEXPLAINED[1] - UNEXPLAINED[0])).clamp(0.0, 1.0);
            moves[i] = moves[i].lerp(at(mm - slid * growth, x) - x[i] + drift, share);
        }
    }
}

/// A long segment that was predicted to leave the drape would lose its contact, fall, and bounce for ever.
pub fn keep_on_drape(thread: &Thread, points: &Points, moves: &mut [DVec3]) {
    let is_lying = |at: DVec3| at.z < thread.radius() + LYING_MM && at.length_squared() > WORK_MM * WORK_MM;
    let lying = moves.iter_mut().zip(thread.positions(points)).filter(|(_, at)| is_lying(**at));
    lying.for_each(|(step, _)| step.z = step.z.min(0.0));
}
