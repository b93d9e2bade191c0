//! Volumes and barycentric coordinates of a tetrahedron.

use glam::{DMat3, DVec3, DVec4};

pub const TET_EDGES: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
/// Face `i` is opposite corner `i`, and faces outwards when the volume is positive.
pub const TET_FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

pub fn tet_volume([a, b, c, d]: [DVec3; 4]) -> f64 {
    (b - a).cross(c - a).dot(d - a) / 6.0
}

/// The volume's gradient with respect to each corner.
pub fn tet_volume_gradients([a, b, c, d]: [DVec3; 4]) -> [DVec3; 4] {
    let (u, v, w) = (b - a, c - a, d - a);
    let [b, c, d] = [v.cross(w) / 6.0, w.cross(u) / 6.0, u.cross(v) / 6.0];
    [-(b + c + d), b, c, d]
}

pub fn tet_barycentric(point: DVec3, corners: [DVec3; 4]) -> DVec4 {
    let slopes = tet_volume_gradients(corners).map(|gradient| gradient.dot(point - corners[0]));
    DVec4::X + DVec4::from_array(slopes) / tet_volume(corners)
}

/// The size of the Green strain, ‖FᵀF − I‖ / 2, for a deformation gradient F. A rotation has none.
pub fn tet_strain(gradient: DMat3) -> f64 {
    let doubled = gradient.transpose() * gradient - DMat3::IDENTITY;
    doubled.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strain_counts_stretch_and_not_rotation() {
        let turn = DMat3::from_quat(crate::geometry::rotation(DVec3::ONE.normalize(), 2.0));
        assert!(tet_strain(turn) < 1e-12);
        assert!((tet_strain(turn * DMat3::from_diagonal(DVec3::new(1.1, 1.0, 1.0))) - 0.105).abs() < 1e-12);
    }
}
