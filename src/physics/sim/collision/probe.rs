//! The points by which the tissue feels itself: the wound's nodes, and the middles of the cut faces' edges.
//!
//! Nodes alone would let two crumpled lips cross edge to edge.

use super::on_surface::TISSUE_ONSET_MM;
use crate::geometry::triangle_normal;
use crate::sim::points::{PointId, Points, Stencil};
use crate::sim::tissue::{Face, Mesh, Surface};
use glam::DVec3;
use std::collections::BTreeMap;

/// Faces of the same side within this distance at rest are a probe's own flesh, unless it stands in front of them and
/// its own face looks another way.
const OWN_FLESH_MM: f64 = 4.0;
/// The cosine within which two faces look the same way. Across so shallow a crease, a contact would only jam itself.
const SAME_WAY: f64 = 0.7;
const AT_TIP_MM: f64 = 1.6;

/// Midway between two nodes, which may be the same one.
#[derive(Clone, Copy)]
pub struct Probe {
    pub nodes: [PointId; 2],
    pub rest: DVec3,
    pub chart: DVec3,
    /// One face that it lies on: the cut face, if it is on that.
    pub face: Face,
}

impl Probe {
    pub fn all(mesh: &Mesh) -> Vec<Self> {
        let mut probes = BTreeMap::new();
        for face in mesh.faces.iter().filter(|face| face.surface != Surface::Top) {
            let ([a, b, c], wall) = (face.nodes, face.surface == Surface::Wall);
            let pairs = [[a, a], [b, b], [c, c], [a, b], [b, c], [c, a]].into_iter().take(if wall { 6 } else { 3 });
            for nodes in pairs.map(|[a, b]| [a.min(b), a.max(b)]).filter(|&[a, _]| !mesh.nodes[a].pinned) {
                if wall || !probes.contains_key(&nodes) {
                    let [rest, chart] = [mesh.rest(nodes), mesh.chart(nodes)].map(|[from, to]| from.midpoint(to));
                    probes.insert(nodes, Self { nodes, rest, chart, face: *face });
                }
            }
        }
        probes.into_values().collect()
    }

    #[inline]
    pub fn position(&self, points: &Points) -> DVec3 {
        points.now[self.nodes[0]].midpoint(points.now[self.nodes[1]])
    }

    pub fn stencil(&self) -> Stencil {
        Stencil::run(self.nodes[0], [0.5]).plus(&Stencil::point(self.nodes[1]), 0.5)
    }

    /// Whether it may touch a face, as opposed to being joined to it by flesh.
    pub fn can_meet(&self, face: usize, mesh: &Mesh) -> bool {
        let face = &mesh.faces[face];
        let corners = mesh.chart(face.nodes);
        let faces_probe = || {
            let normal = triangle_normal(corners);
            normal.dot(self.chart - corners[0]) >= TISSUE_ONSET_MM
                && normal.dot(triangle_normal(mesh.chart(self.face.nodes))) < SAME_WAY
        };
        // Beyond the wound's tips, the midline belongs to both sides.
        let own_flesh = || {
            (face.side == self.face.side || self.chart.x == 0.0)
                && corners.iter().any(|corner| corner.distance_squared(self.chart) < OWN_FLESH_MM * OWN_FLESH_MM)
                && !faces_probe()
        };
        // So close to a tip the lips cannot pass over each other, and a cut face would only hook on the other's corner.
        let round_tip = || {
            let is_tip = |corner: &DVec3| corner.x == 0.0 && (corner.y - self.chart.y).abs() < AT_TIP_MM;
            self.face.surface == Surface::Wall
                && matches!(face.surface, Surface::Top | Surface::Under)
                && corners.iter().any(is_tip)
        };
        !self.nodes.iter().any(|id| face.nodes.contains(id)) && !own_flesh() && !round_tip()
    }
}
