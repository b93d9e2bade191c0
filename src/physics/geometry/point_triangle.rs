//! The point of a triangle that is closest to a given point.
//!
//! Source: Ericson, "Real-Time Collision Detection", 2005, section 5.1.5.

use glam::DVec3;

/// The point with the given barycentric weights.
#[inline]
pub fn blend([a, b, c]: [DVec3; 3], weights: DVec3) -> DVec3 {
    a * weights.x + b * weights.y + c * weights.z
}

#[inline]
pub fn triangle_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// Barycentric weights of the closest point. All three are positive only if `point` projects inside.
pub fn closest_on_triangle(point: DVec3, corners: [DVec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let normal = (b - a).cross(c - a);
    let areas = DVec3::new(normal.dot(b.cross(c)), normal.dot(c.cross(a)), normal.dot(a.cross(b)));
    if areas.min_element() > 0.0 {
        return areas / areas.element_sum();
    }
    // The closest point is on an edge that `point` lies outside.
    let (mut best, mut best_distance) = (DVec3::X, f64::MAX);
    for (opposite, from, to) in [(0, b, c), (1, c, a), (2, a, b)] {
        if areas[opposite] <= 0.0 {
            let edge = to - from;
            let t = (-from.dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let distance = (from + edge * t).length_squared();
            if distance < best_distance {
                (best, best_distance) =
                    (DVec3::AXES[(opposite + 1) % 3] * (1.0 - t) + DVec3::AXES[(opposite + 2) % 3] * t, distance);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::random_point;

    #[test]
    fn no_point_of_the_triangle_is_closer() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [point, corners @ ..] = [(); 4].map(|()| random_point(&mut random, 1.0));
            let found = closest_on_triangle(point, corners);
            assert!(found.min_element() >= 0.0 && (found.element_sum() - 1.0).abs() < 1e-12);
            for _ in 0..50 {
                let other = random_point(&mut random, 1.0).abs();
                let other = blend(corners, other / other.element_sum());
                assert!(point.distance(blend(corners, found)) <= point.distance(other) + 1e-12);
            }
        }
    }
}
