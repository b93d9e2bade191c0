//! The thread: a chain of nodes at real mass, with short segments where it bends or touches and long ones elsewhere.

mod curl;
mod cut;
mod predict;
mod remesh;
mod springs;

pub use predict::{follow_curves, follow_track, keep_on_drape};
pub use remesh::Detail;

use super::points::{PointId, Points, Stencil};
use super::stiff_edge::StiffEdge;
use crate::geometry::{spline_slopes, spline_weights};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The longest segment near the work, in shortest ones. The shortest is about one diameter.
const COARSE: u32 = 8;
/// More marks than any one suture has.
const MARKS_PER_SUTURE: u32 = 1 << 13;

/// A point of the thread's material, in marks. It names the same point however the thread is remeshed or cut.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Place(pub f64);

impl Place {
    pub fn of_mark(mark: u32) -> Self {
        Self(f64::from(mark))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ThreadMaterial {
    pub diameter_mm: f64,
    pub tonnes_per_mm: f64,
    /// EA
    pub stretching_n: f64,
    /// EI
    pub bending_n_mm2: f64,
    /// C of the torsion and altitude springs.
    pub torsion_n_mm2: f64,
    pub altitude_n_mm2: f64,
    /// Bent more tightly than this, it takes a set.
    pub yield_per_mm: f64,
    pub friction_on_itself: f64,
    pub friction_on_tissue: f64,
    /// The tension that breaks it in a knot.
    pub knot_pull_n: f64,
    /// How many square throws make a secure knot.
    pub secure_throws: usize,
    pub braided: bool,
    pub colour: [u8; 3],
}

impl ThreadMaterial {
    /// How many times more firmly than a soft 4-0 braid it must be handled to go where it is led.
    pub fn firmness(&self) -> f64 {
        libm::pow(self.bending_n_mm2 / 0.02, 0.7).max(1.0)
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ThreadNode {
    /// Its place in the material, in shortest segments. No two nodes share one, and it never changes.
    pub mark: u32,
    /// The curvature vector that the thread has been bent into for good, per mm.
    set: DVec3,
    /// The rest shape of the tetrahedron that starts here. It is worked out from the set whenever that has yielded.
    curl: Option<curl::Curl>,
    /// Whether it lies in or beside a track, where it is harder to kink.
    pub supported: bool,
    /// Whether it is pressed on other thread, where it is weaker.
    pub knotted: bool,
    /// From this node to the next.
    edge: StiffEdge,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Thread {
    pub material: ThreadMaterial,
    /// The nodes are consecutive points of the world, from this one on.
    pub first: PointId,
    pub nodes: Vec<ThreadNode>,
    mm_per_mark: f64,
}

/// A place on the smooth curve of the needle or thread.
pub struct CurvePoint {
    pub stencil: Stencil,
    /// The change of position per mm of material, towards the tail.
    pub slope: DVec3,
}

impl Thread {
    /// Lays a straight-made thread along `path`, which takes mm from the start.
    pub fn lay(material: ThreadMaterial, length_mm: f64, path: impl Fn(f64) -> DVec3, points: &mut Points) -> Self {
        Self::lay_every(1, material, length_mm, path, points)
    }

    /// Lays one that keeps the shape of `path`, which must be a gentle curve.
    pub fn unpacked(
        material: ThreadMaterial,
        length_mm: f64,
        path: impl Fn(f64) -> DVec3,
        points: &mut Points,
    ) -> Self {
        let mut thread = Self::lay_every(COARSE, material, length_mm, path, points);
        thread.keep_shape(points);
        thread
    }

    fn lay_every(
        stride: u32,
        material: ThreadMaterial,
        length_mm: f64,
        path: impl Fn(f64) -> DVec3,
        points: &mut Points,
    ) -> Self {
        let marks = COARSE * (length_mm / material.diameter_mm / f64::from(COARSE)).round().max(1.0) as u32;
        let (first, mm_per_mark) = (points.now.len(), length_mm / f64::from(marks));
        let node = |mark| {
            points.add(path(f64::from(mark) * mm_per_mark));
            ThreadNode { mark, ..Default::default() }
        };
        Self { material, first, nodes: (0..=marks).step_by(stride as usize).map(node).collect(), mm_per_mark }
    }

    pub fn positions<'a>(&self, points: &'a Points) -> &'a [DVec3] {
        &points.now[self.ids()]
    }

    pub fn ids(&self) -> std::ops::Range<PointId> {
        self.first..self.first + self.nodes.len()
    }

    /// Gives a new thread marks of its own, as the `number`th suture opened after the first.
    pub fn numbered(mut self, number: u32) -> Self {
        self.nodes.iter_mut().for_each(|node| node.mark += number * MARKS_PER_SUTURE);
        self
    }

    pub fn place(&self, mm: f64) -> Place {
        let (start, end) = (self.nodes[0].mark, self.nodes[self.nodes.len() - 1].mark);
        Place((f64::from(start) + mm / self.mm_per_mark).clamp(f64::from(start), f64::from(end)))
    }

    pub fn mm_at(&self, place: Place) -> f64 {
        (place.0 - f64::from(self.nodes[0].mark)) * self.mm_per_mark
    }

    pub fn has(&self, place: Place) -> bool {
        (Place::of_mark(self.nodes[0].mark)..=Place::of_mark(self.nodes[self.nodes.len() - 1].mark)).contains(&place)
    }

    pub fn radius(&self) -> f64 {
        self.material.diameter_mm / 2.0
    }

    pub fn length(&self) -> f64 {
        self.along(self.nodes.len() - 1)
    }

    /// Near the work. Far from it, slack has longer ones.
    pub fn longest_segment(&self) -> f64 {
        f64::from(COARSE) * self.mm_per_mark
    }

    /// How much longer it is than at rest.
    pub fn length_error_pct(&self, points: &Points) -> f64 {
        let stretched: f64 = self.positions(points).windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        100.0 * (stretched / self.length() - 1.0)
    }

    /// Millimetres of material from the start to a node.
    #[inline]
    pub fn along(&self, node: usize) -> f64 {
        f64::from(self.nodes[node].mark - self.nodes[0].mark) * self.mm_per_mark
    }

    #[inline]
    pub fn segment_length(&self, segment: usize) -> f64 {
        f64::from(self.nodes[segment + 1].mark - self.nodes[segment].mark) * self.mm_per_mark
    }

    /// In the segment after `node`, or before the last node.
    pub fn tension(&self, node: usize) -> f64 {
        self.nodes[node.min(self.nodes.len() - 2)].edge.tension
    }

    /// The segment at `mm`, and how far along it. Past either end, the end segment is extended.
    pub fn locate(&self, mm: f64) -> (usize, f64) {
        let mark = (f64::from(self.nodes[0].mark) + mm / self.mm_per_mark) as u32;
        let segment = self.nodes.partition_point(|node| node.mark <= mark).clamp(1, self.nodes.len() - 1) - 1;
        (segment, (mm - self.along(segment)) / self.segment_length(segment))
    }

    /// A point of the polyline, for holding the thread by.
    pub fn point_at(&self, mm: f64) -> Stencil {
        let (segment, t) = self.locate(mm);
        Stencil::run(self.first + segment, [1.0 - t, t])
    }

    /// A point of the spline. Sliding on the polyline instead would jolt at every node.
    pub fn curve_at(&self, mm: f64, points: &Points) -> CurvePoint {
        let (segment, t) = self.locate(mm);
        let (start, last) = (self.first + segment, self.nodes.len() - 2);
        // At each end the missing node is the mirror image of its neighbour's neighbour.
        let stencil = |[a, b, c, d]: [f64; 4]| match (segment == 0, segment == last) {
            (false, false) => Stencil::run(start - 1, [a, b, c, d]),
            (true, false) => Stencil::run(start, [b + 2.0 * a, c - a, d]),
            (false, true) => Stencil::run(start - 1, [a, b - d, c + 2.0 * d]),
            (true, true) => Stencil::run(start, [b + 2.0 * a - d, c - a + 2.0 * d]),
        };
        let slope = stencil(spline_slopes(t)).position(points) / self.segment_length(segment);
        CurvePoint { stencil: stencil(spline_weights(t)), slope }
    }
}
