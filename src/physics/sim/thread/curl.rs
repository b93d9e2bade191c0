//! M2: the torsion and altitude springs, which hold the shape of a curled thread.
//!
//! Four consecutive nodes make a tetrahedron. Edge and bending springs fix five of its six edges, and leave it free to
//! hinge about the middle segment. The torsion spring, from node i to node i + 3, resists that. A distance cannot tell a
//! curl from its mirror image, and is weakest as the tetrahedron goes flat, so the altitude spring keeps its height too.
//!
//! Source: Selle et al., 2008, with the edge-to-edge altitude spring alone.

use super::Thread;
use crate::geometry::closest_between_segments;
use crate::sim::contact::saturating;
use crate::sim::linear::{Sym3, System};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A tetrahedron whose diagonals cross at less than this sine is straight, and has no height to keep.
const STRAIGHT: f64 = 1e-3;

/// The shape of one tetrahedron.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Curl {
    chord: f64,
    /// From the diagonal (i + 1, i + 3) to the diagonal (i, i + 2). Its sign is the curl's handedness.
    altitude: f64,
    /// The sine of the angle between those diagonals.
    opening: f64,
}

impl Curl {
    /// Also returns the direction of the altitude.
    #[inline]
    fn of([a, b, c, d]: [DVec3; 4]) -> (Self, DVec3) {
        let (normal, area) = (c - a).cross(d - b).normalize_and_length();
        let opening = area / ((c - a).length_squared() * (d - b).length_squared()).sqrt();
        (Self { chord: a.distance(d), altitude: normal.dot(a - b), opening }, normal)
    }

    /// The tetrahedron that starts at node `i`, as the set of its two middle nodes would shape it.
    pub fn at_rest(thread: &Thread, i: usize, x: &[DVec3]) -> Self {
        let [before, middle, after] = [i, i + 1, i + 2].map(|segment| thread.segment_length(segment));
        let along = (x[i + 2] - x[i + 1]).normalize();
        // A bend b between two unit vectors has 1 - |b|² / 2 for their cosine.
        let turned = |bend: DVec3| {
            let cos = (1.0 - bend.length_squared() / 2.0).max(-1.0);
            along * cos + bend.reject_from_normalized(along).normalize_or_zero() * (1.0 - cos * cos).sqrt()
        };
        let end = along * middle;
        Self::of([
            -turned(-thread.rest_bend(i + 1)) * before,
            DVec3::ZERO,
            end,
            end + turned(thread.rest_bend(i + 2)) * after,
        ])
        .0
    }

    /// Both springs have the stiffness C / l³, and give way at the force that makes the thread yield.
    #[inline]
    pub fn add_springs(self, thread: &Thread, i: usize, x: &[DVec3], system: &mut System) {
        let corners = [x[i], x[i + 1], x[i + 2], x[i + 3]];
        let ((now, normal), length) = (Self::of(corners), (thread.along(i + 3) - thread.along(i)) / 3.0);
        let secant = |modulus: f64, stretch: f64| {
            saturating(
                modulus / (length * length * length),
                modulus * thread.material.yield_per_mm / length,
                stretch.abs(),
            )
        };

        let (direction, stiffness) =
            ((corners[3] - corners[0]) / now.chord, secant(thread.material.torsion_n_mm2, now.chord - self.chord));
        let tension = stiffness * (now.chord - self.chord);
        let block = Sym3::axial(direction, stiffness, tension.max(0.0) / now.chord);
        system.add_run(thread.first + i, [-1.0, 0.0, 0.0, 1.0], direction * -tension, block);

        if self.opening.min(now.opening) > STRAIGHT {
            // The altitude loses its direction as the curl is pulled straight, so the spring fades with it.
            let (fade, excess) = ((now.opening / self.opening).min(1.0), now.altitude - self.altitude);
            let stiffness = secant(thread.material.altitude_n_mm2, excess) * fade * fade;
            let ([s, t], _) = closest_between_segments([corners[0], corners[2]], [corners[1], corners[3]]);
            system.add_run(
                thread.first + i,
                [1.0 - s, t - 1.0, s, -t],
                normal * (-stiffness * excess),
                Sym3::axial(normal, stiffness, 0.0),
            );
        }
    }
}
