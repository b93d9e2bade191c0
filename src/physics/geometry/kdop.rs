//! A discrete oriented polytope with k = 14: the three axes and the four diagonals of a cube.
//!
//! Source: Klosowski et al., "Efficient Collision Detection Using Bounding Volume Hierarchies of k-DOPs", 1998.

use glam::{DVec3, Vec3, Vec4};

const DIAGONAL: f32 = 0.577_350_26;
/// Covers the rounding of f64 positions to f32, out to half a metre from the wound.
const ROUNDING_MM: f32 = 2e-4;

/// The extent along seven directions, in two vectors. The axes' fourth lane is unused.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kdop {
    low: [Vec4; 2],
    high: [Vec4; 2],
}

impl Kdop {
    const DIAGONALS: [Vec4; 3] = [
        Vec4::new(DIAGONAL, DIAGONAL, DIAGONAL, -DIAGONAL),
        Vec4::new(DIAGONAL, DIAGONAL, -DIAGONAL, DIAGONAL),
        Vec4::new(DIAGONAL, -DIAGONAL, DIAGONAL, DIAGONAL),
    ];

    #[inline]
    pub fn around_sphere(centre: DVec3, radius: f64) -> Self {
        let (p, [x, y, z]) = (centre.as_vec3(), Self::DIAGONALS);
        let extent = [p.extend(0.0), x * p.x + y * p.y + z * p.z];
        let radius = Vec4::splat(radius as f32 + ROUNDING_MM);
        Self { low: [extent[0] - radius, extent[1] - radius], high: [extent[0] + radius, extent[1] + radius] }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: [self.low[0].min(other.low[0]), self.low[1].min(other.low[1])],
            high: [self.high[0].max(other.high[0]), self.high[1].max(other.high[1])],
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let meets = |i: usize| self.low[i].cmple(other.high[i]) & other.low[i].cmple(self.high[i]);
        (meets(0) & meets(1)).all()
    }

    pub fn centre(&self) -> DVec3 {
        self.low[0].midpoint(self.high[0]).truncate().as_dvec3()
    }

    /// The polytope's edges, for drawing: each pair of faces' common line, clipped by all the other faces.
    pub fn edges(&self) -> Vec<[Vec3; 2]> {
        let [x, y, z] = Self::DIAGONALS;
        let axes = (0..3).map(|i| (Vec3::AXES[i], self.low[0][i], self.high[0][i]));
        let diagonals = (0..4).map(|i| (Vec3::new(x[i], y[i], z[i]), self.low[1][i], self.high[1][i]));
        let faces: Vec<_> = axes.chain(diagonals).flat_map(|(n, low, high)| [(n, high), (-n, -low)]).collect();
        let edge = |(a, a_at): (Vec3, f32), (b, b_at): (Vec3, f32)| {
            let along = Some(a.cross(b)).filter(|along| along.length_squared() > 1e-6)?;
            let origin = (b * a_at - a * b_at).cross(along) / along.length_squared();
            let (mut from, mut to) = (f32::MIN, f32::MAX);
            for &(normal, at) in &faces {
                let (rate, room) = (normal.dot(along), at - normal.dot(origin));
                if rate > 1e-5 {
                    to = to.min(room / rate);
                } else if rate < -1e-5 {
                    from = from.max(room / rate);
                } else if room < -1e-3 {
                    return None;
                }
            }
            (from < to).then(|| [origin + along * from, origin + along * to])
        };
        (0..faces.len())
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .filter_map(|(a, b)| edge(faces[a], faces[b]))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonals_separate_what_a_box_would_not() {
        let sphere = |centre| Kdop::around_sphere(centre, 1.0);
        assert!(!sphere(DVec3::ZERO).overlaps(&sphere(DVec3::splat(1.5))));
        assert!(sphere(DVec3::ZERO).overlaps(&sphere(DVec3::splat(1.1))));
    }

    #[test]
    fn a_sphere_is_bounded_by_a_truncated_octahedron() {
        assert_eq!(Kdop::around_sphere(DVec3::ONE, 1.0).edges().len(), 36);
    }
}
