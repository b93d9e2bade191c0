//! Pure geometry: closest points, bounding volumes, curves and rigid motions.

mod bezier;
mod extremes;
mod kdop;
mod kdop_tree;
mod knot;
mod pair_index;
mod point_triangle;
mod pose;
mod segment_segment;
mod segment_triangle;
mod tetrahedron;
mod triple;

pub use bezier::{CubicBezier, bead_spacing, spline_slopes, spline_weights};
pub use extremes::{bounds, larger, smaller};
pub use kdop::Kdop;
pub use kdop_tree::{KdopTree, spatial_order};
pub use knot::{gauss_linking, knot_determinant, linking};
pub use pair_index::PairIndex;
pub use point_triangle::{blend, closest_on_triangle, triangle_normal};
pub use pose::{Pose, rotation};
pub use segment_segment::closest_between_segments;
pub use segment_triangle::segment_through_triangle;
pub use tetrahedron::{TET_EDGES, TET_FACES, tet_barycentric, tet_strain, tet_volume, tet_volume_gradients};
pub use triple::{Triple, four, transposed};

#[cfg(any(test, feature = "testing"))]
pub fn random_point(random: &mut fastrand::Rng, half_width: f64) -> glam::DVec3 {
    (glam::DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0) * half_width
}
