//! A quick first look at how near a point is to a face. Many beads share a few faces, so each face's planes are worked
//! out once, and a point is then tested against all four together.

use crate::geometry::larger;
use crate::sim::points::Points;
use crate::sim::tissue::Mesh;
use glam::{DVec3, Mat4, Vec4, Vec4Swizzles};

/// Covers the rounding to f32, out to half a metre from the wound.
pub const ROUNDING_MM: f32 = 1e-3;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Screen {
    /// By face.
    slots: Vec<u32>,
    /// Each matrix takes a point to its distances outside the face's three edges, and above the face.
    planes: Vec<(usize, Mat4)>,
}

pub struct Estimate {
    /// The face is at least this far, give or take the rounding.
    pub least_squared: f32,
    /// Whether the point may lie squarely over it.
    pub over: bool,
}

impl Screen {
    /// Call whenever the tissue has moved.
    pub fn forget(&mut self, mesh: &Mesh) {
        self.slots.resize(mesh.faces.len(), UNSEEN);
        self.planes.drain(..).for_each(|(face, _)| self.slots[face] = UNSEEN);
    }

    #[inline(always)]
    pub fn estimate(&mut self, face: usize, point: Vec4, mesh: &Mesh, points: &Points) -> Estimate {
        if self.slots[face] == UNSEEN {
            self.slots[face] = self.planes.len() as u32;
            self.planes.push((face, planes(points.gather(mesh.faces[face].nodes))));
        }
        let distances = self.planes[self.slots[face] as usize].1 * point;
        let outside = distances.xxxx().max(distances.yyyy()).max(distances.zzzz()).max(Vec4::ZERO).x;
        Estimate { least_squared: outside * outside + distances.w * distances.w, over: outside < ROUNDING_MM }
    }
}

#[inline(never)]
fn planes([a, b, c]: [DVec3; 3]) -> Mat4 {
    let area = (b - a).cross(c - a);
    let plane = |normal: DVec3, through: DVec3| {
        let normal = normal.normalize_or_zero();
        normal.extend(-normal.dot(through)).as_vec4()
    };
    let edge = |from: DVec3, to: DVec3| plane((to - from).cross(area), from);
    Mat4::from_cols(edge(a, b), edge(b, c), edge(c, a), plane(area, a)).transpose()
}

/// Adds up the furthest that any node has moved between one look and the next. No node's path is longer.
#[derive(Clone, Default)]
pub struct Drift {
    seen_at: Vec<DVec3>,
    total_mm: f64,
}

impl Drift {
    pub fn follow(&mut self, nodes: &[DVec3]) -> f64 {
        self.seen_at.resize(nodes.len(), DVec3::ZERO);
        let mut furthest = 0.0;
        for (now, seen) in nodes.iter().zip(&mut self.seen_at) {
            furthest = larger(furthest, now.distance_squared(std::mem::replace(seen, *now)));
        }
        self.total_mm += furthest.sqrt();
        self.total_mm
    }
}
