//! The smooth curve through a thread's nodes: a uniform cubic B-spline, and its spans as Bézier curves.
//!
//! Source: Farin, "Curves and Surfaces for CAGD", 2002.

use glam::DVec3;

/// Weights of four consecutive nodes at `t` (0 to 1) along the span between the middle two.
pub fn spline_weights(t: f64) -> [f64; 4] {
    let u = 1.0 - t;
    let inner = |t: f64| (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    [u * u * u / 6.0, inner(t), inner(u), t * t * t / 6.0]
}

/// The derivatives of [`spline_weights`].
pub fn spline_slopes(t: f64) -> [f64; 4] {
    let u = 1.0 - t;
    [-u * u / 2.0, 1.5 * t * t - 2.0 * t, 2.0 * u - 1.5 * u * u, t * t / 2.0]
}

#[derive(Clone, Copy, Debug)]
pub struct CubicBezier([DVec3; 4]);

impl CubicBezier {
    /// One curve for each segment of `nodes`. They join smoothly, and begin and end on the end nodes.
    ///
    /// The inner handles trisect the segment. A joint divides the line between its two handles in the ratio of the
    /// segments' lengths, so equal segments give exactly the B-spline that the control points slide on.
    pub fn through(nodes: &[DVec3]) -> impl Iterator<Item = Self> {
        let joint = |i: usize| {
            if i == 0 || i + 1 == nodes.len() {
                return nodes[i];
            }
            let (behind, ahead) = (nodes[i - 1] - nodes[i], nodes[i + 1] - nodes[i]);
            let share = behind.length() / (behind.length() + ahead.length());
            nodes[i] + behind.lerp(ahead, share) / 3.0
        };
        nodes.windows(2).enumerate().map(move |(i, ends)| {
            Self([joint(i), ends[0].lerp(ends[1], 1.0 / 3.0), ends[0].lerp(ends[1], 2.0 / 3.0), joint(i + 1)])
        })
    }

    /// A polyline along those curves, with twice as many points as there are nodes.
    pub fn smoothed(nodes: &[DVec3]) -> impl Iterator<Item = DVec3> {
        Self::through(nodes).flat_map(|curve| [curve.point(0.0), curve.point(0.5)]).chain(nodes.last().copied())
    }

    pub fn point(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], u) = (self.0, 1.0 - t);
        a * (u * u * u) + b * (3.0 * u * u * t) + c * (3.0 * u * t * t) + d * (t * t * t)
    }

    pub fn tangent(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], u) = (self.0, 1.0 - t);
        ((b - a) * (u * u) + (c - b) * (2.0 * u * t) + (d - c) * (t * t)).normalize_or_zero()
    }

    /// Values of `t` up to 1, whose points are no more than `spacing` apart.
    pub fn stations(&self, spacing: f64) -> impl Iterator<Item = f64> + use<> {
        let top_speed = self.0.windows(2).map(|pair| 3.0 * pair[0].distance(pair[1])).fold(0.0, f64::max);
        // The limit only matters if a segment has been wildly overstretched.
        let count = (top_speed / spacing).ceil().clamp(1.0, 256.0);
        (1..=count as u32).map(move |i| f64::from(i) / count)
    }
}

/// M4: how far apart spheres may be and still read as one smooth strand.
///
/// Spheres of radius r that are s apart leave dips of s² / 8r between them, which this keeps to a sixth of a pixel.
pub fn bead_spacing(radius: f64, pixel: f64) -> f64 {
    (8.0 * radius * pixel / 6.0).sqrt().min(1.2 * radius)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_drawn_curve_is_the_one_that_control_points_slide_on() {
        let nodes = [DVec3::ZERO, DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::ONE];
        let middle = CubicBezier::through(&nodes).nth(1).unwrap();
        for t in [0.0, 0.3, 1.0] {
            let on_spline: DVec3 = spline_weights(t).iter().zip(nodes).map(|(w, node)| node * *w).sum();
            let slope: DVec3 = spline_slopes(t).iter().zip(nodes).map(|(w, node)| node * *w).sum();
            assert!(middle.point(t).distance(on_spline) < 1e-12);
            assert!(middle.tangent(t).distance(slope.normalize()) < 1e-12);
        }
    }

    #[test]
    fn spheres_overlap_all_along_and_round_off_corners() {
        let nodes = [DVec3::ZERO, DVec3::X * 1.5, DVec3::new(1.5, 0.2, 0.0), DVec3::new(1.5, 0.2, 0.8)];
        let spacing = bead_spacing(0.1, 0.0185);
        let dip = 0.1 - (0.01 - spacing * spacing / 4.0).sqrt();
        assert!((dip / 0.0185 - 1.0 / 6.0).abs() < 0.01, "{dip}");
        let on = |curve: CubicBezier| curve.stations(spacing).map(move |t| (curve.point(t), curve.tangent(t)));
        let beads = Vec::from_iter(CubicBezier::through(&nodes).flat_map(on));
        assert!(beads.windows(2).all(|pair| pair[0].0.distance(pair[1].0) <= 0.05 + 1e-12));
        assert!(
            beads.windows(2).all(|pair| pair[0].1.dot(pair[1].1) > 0.5),
            "a right angle must be spread over several"
        );
        assert_eq!(beads.last().unwrap().0, nodes[3]);
    }

    #[test]
    fn curves_join_smoothly_across_unequal_segments() {
        let nodes = [DVec3::ZERO, DVec3::X * 0.2, DVec3::new(1.5, 0.7, 0.0), DVec3::new(1.6, 1.0, 0.2)];
        let curves: Vec<_> = CubicBezier::through(&nodes).collect();
        for pair in curves.windows(2) {
            assert!(pair[0].point(1.0).distance(pair[1].point(0.0)) < 1e-12);
            assert!(pair[0].tangent(1.0).distance(pair[1].tangent(0.0)) < 1e-12);
        }
    }
}
