//! The closest points of two segments.
//!
//! Source: Ericson, "Real-Time Collision Detection", 2005, section 5.1.9.

use glam::DVec3;

/// How far along each segment (0 to 1) the closest points lie, and the vector from the second's to the first's.
#[inline]
pub fn closest_between_segments(first: [DVec3; 2], second: [DVec3; 2]) -> ([f64; 2], DVec3) {
    let (u, v, offset) = (first[1] - first[0], second[1] - second[0], first[0] - second[0]);
    let (uu, vv, uv) = (u.length_squared(), v.length_squared(), u.dot(v));
    let on_first = |t: f64| ((uv * t - u.dot(offset)) / uu).clamp(0.0, 1.0);
    let determinant = uu * vv - uv * uv;
    let parallel = determinant <= 1e-12 * uu * vv;
    let s = if parallel { 0.5 } else { ((uv * v.dot(offset) - vv * u.dot(offset)) / determinant).clamp(0.0, 1.0) };
    let unclamped = (uv * s + v.dot(offset)) / vv;
    let t = unclamped.clamp(0.0, 1.0);
    let s = if t == unclamped { s } else { on_first(t) };
    ([s, t], offset + u * s - v * t)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::random_point;

    #[test]
    fn no_pair_of_points_is_closer() {
        let mut random = fastrand::Rng::with_seed(2);
        for case in 0..500 {
            let [a, b, c, d] = [(); 4].map(|()| random_point(&mut random, 1.0));
            let d = if case % 5 == 0 { c + (b - a) * 0.7 } else { d };
            let ([s, t], between) = closest_between_segments([a, b], [c, d]);
            assert!(between.distance(a.lerp(b, s) - c.lerp(d, t)) < 1e-12);
            for _ in 0..50 {
                assert!(between.length() <= a.lerp(b, random.f64()).distance(c.lerp(d, random.f64())) + 1e-12);
            }
        }
    }
}
