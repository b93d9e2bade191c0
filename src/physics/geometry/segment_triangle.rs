//! Where a segment passes through a triangle.
//!
//! Source: Ericson, "Real-Time Collision Detection", 2005, section 5.3.4.

use glam::DVec3;

/// How far along the segment (0 up to 1) it crosses, and the crossing's barycentric weights.
pub fn segment_through_triangle([from, to]: [DVec3; 2], corners: [DVec3; 3]) -> Option<(f64, DVec3)> {
    let ([a, b, c], along) = (corners.map(|corner| corner - from), to - from);
    // Each weight is the volume between the segment and the opposite edge, so neighbours leave no crack.
    let volumes = DVec3::new(along.dot(b.cross(c)), along.dot(c.cross(a)), along.dot(a.cross(b)));
    let total = volumes.element_sum();
    let (t, weights) = (a.dot(b.cross(c)) / total, volumes / total);
    (total != 0.0 && weights.min_element() >= 0.0 && (0.0..1.0).contains(&t)).then_some((t, weights))
}
