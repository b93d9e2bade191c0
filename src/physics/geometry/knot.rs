//! Two measures of a knotted curve: its determinant, which no motion can change without a strand passing through
//! another, and its writhe, whose sign is its handedness.
//!
//! Source: the determinant is Alexander's polynomial (1928) at -1, and the writhe is Gauss's linking integral.

use glam::{DVec2, DVec3};

/// One segment's share of the Gauss integral with another: the signed solid angle between them, over 4π.
pub fn gauss_linking([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> f64 {
    // Van Oosterom and Strackee's solid angle of a triangle, halved.
    let half_angle = |p: DVec3, q: DVec3, r: DVec3| {
        let [pl, ql, rl] = [p.length(), q.length(), r.length()];
        libm::atan2(p.dot(q.cross(r)), pl * ql * rl + p.dot(q) * rl + q.dot(r) * pl + r.dot(p) * ql)
    };
    (half_angle(c - a, d - a, d - b) + half_angle(c - a, d - b, c - b)) / -std::f64::consts::TAU
}

/// The Gauss integral of two curves. For two rings it is their linking number.
pub fn linking(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.windows(2).flat_map(|a| b.windows(2).map(|b| gauss_linking([a[0], a[1]], [b[0], b[1]]))).sum()
}

/// The knot determinant of an open curve, closed by taking both ends to infinity along `outwards`.
///
/// It is 1 for no knot, 3 for one throw, 5 for a double throw, and the product of those for several.
pub fn knot_determinant(curve: &[DVec3], outwards: DVec3) -> u64 {
    let far = [curve[curve.len() - 1], curve[0]].map(|end| end + outwards * 1e4);
    let ring: Vec<DVec3> = curve.iter().chain(&far).chain(&curve[..1]).copied().collect();
    // Seen from a direction that nothing is likely to be lined up with.
    let towards_eye = (outwards.any_orthonormal_vector() + DVec3::new(0.131, 0.217, 0.173)).normalize();
    let (right, up) = towards_eye.any_orthonormal_pair();
    let flat: Vec<DVec2> = ring.iter().map(|point| DVec2::new(point.dot(right), point.dot(up))).collect();

    // Each is how far round the ring it passes under, and over.
    let mut crossings = Vec::new();
    for (i, j) in (0..ring.len() - 1).flat_map(|j| (0..j.saturating_sub(1)).map(move |i| (i, j))) {
        let (first, second, between) = (flat[i + 1] - flat[i], flat[j + 1] - flat[j], flat[j] - flat[i]);
        let (s, t) =
            (between.perp_dot(second) / first.perp_dot(second), between.perp_dot(first) / first.perp_dot(second));
        if (0.0..1.0).contains(&s) && (0.0..1.0).contains(&t) && (i, j) != (0, ring.len() - 2) {
            let nearer = (ring[i].lerp(ring[i + 1], s) - ring[j].lerp(ring[j + 1], t)).dot(towards_eye) > 0.0;
            let (on_first, on_second) = (i as f64 + s, j as f64 + t);
            crossings.push(if nearer { [on_second, on_first] } else { [on_first, on_second] });
        }
    }
    crossings.sort_by(|a, b| a[0].total_cmp(&b[0]));

    // The colouring matrix: at each crossing, twice the arc that passes over, less the two that end there.
    let count = crossings.len();
    let mut rows = vec![vec![0.0; count]; count];
    for (k, (row, [_, over])) in rows.iter_mut().zip(&crossings).enumerate() {
        row[crossings.partition_point(|[under, _]| under < over) % count] += 2.0;
        row[k] -= 1.0;
        row[(k + 1) % count] -= 1.0;
    }
    rows.pop();
    absolute_determinant(rows).round() as u64
}

/// Of the leading square of `rows`.
fn absolute_determinant(mut rows: Vec<Vec<f64>>) -> f64 {
    let mut product = 1.0;
    for column in 0..rows.len() {
        let largest = (0..rows.len()).max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()));
        let pivot = rows.swap_remove(largest.unwrap_or(0));
        product *= pivot[column].abs();
        for row in rows.iter_mut().filter(|row| row[column] != 0.0) {
            let share = row[column] / pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= share * above);
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{random_point, rotation};
    use std::f64::consts::TAU;

    /// The right-handed (2, q) torus knot, opened at its outermost point.
    fn torus_knot(q: f64) -> Vec<DVec3> {
        let point = |t: f64| rotation(DVec3::Z, 2.0 * t) * DVec3::new(3.0 + libm::cos(q * t), 0.0, -libm::sin(q * t));
        (1..200).map(|i| point(TAU * f64::from(i) / 200.0)).collect()
    }

    #[test]
    fn torus_knots_have_their_determinants_from_any_side() {
        let mut random = fastrand::Rng::with_seed(1);
        for q in [1, 3, 5, 7] {
            for _ in 0..5 {
                let turn = rotation(random_point(&mut random, 1.0).normalize(), 6.0 * random.f64());
                let curve: Vec<DVec3> = torus_knot(q as f64).into_iter().map(|point| turn * point).collect();
                assert_eq!(knot_determinant(&curve, turn * DVec3::X), q);
            }
        }
        assert_eq!(knot_determinant(&[DVec3::ZERO, DVec3::Y, DVec3::ONE], DVec3::X), 1);
    }

    #[test]
    fn a_strand_wound_right_handed_round_another_links_it_positively() {
        let helix: Vec<DVec3> = (0..=120)
            .map(|i| f64::from(i) / 40.0)
            .map(|t| rotation(DVec3::Z, TAU * t) * DVec3::new(1.0, 0.0, t))
            .collect();
        let axis = [DVec3::Z * -1e3, DVec3::Z * 1e3];
        let linking: f64 = helix.windows(2).map(|ends| gauss_linking([ends[0], ends[1]], axis)).sum();
        assert!((linking - 3.0).abs() < 1e-3, "{linking}");
    }
}
