//! How far apart the wound's lips are, and how hard they are being drawn together.

use super::Operation;
use crate::geometry::tet_barycentric;
use crate::sim::collision::{Approach, TISSUE_ONSET_MM};
use crate::sim::points::PointId;
use crate::sim::tissue::{Layer, Side, Surface};
use glam::DVec3;

/// The lips are measured this far either way from the stitch.
const SPAN_MM: f64 = 3.0;
/// Half the skin's thickness: no point inside it is further from its surface.
const DEEPEST_MM: f64 = super::wound::SKIN_MM / 2.0;

impl Operation {
    /// The least distance between the two sides' dermis at the stitch. It is negative if they overlap.
    pub fn gap_mm(&self) -> f64 {
        let (mesh, points, y) = (&*self.world.tissue.mesh, &self.world.points, self.stitch_y());
        let near = |rest: DVec3, span: f64| {
            (rest.y - y).abs() <= span && rest.x.abs() < self.settings.wound_width_mm / 2.0 + 2.0 * span
        };
        let gap_from = |side: Side| {
            let of_other_lip = |layer, id: PointId| {
                layer == Some(Layer::Dermis)
                    && Side::of(mesh.nodes[id].rest.x) != side
                    && near(mesh.nodes[id].rest, SPAN_MM + 2.0)
            };
            let faces: Vec<usize> = (0..mesh.faces.len())
                .filter(|&i| of_other_lip(mesh.faces[i].surface.layer(), mesh.faces[i].nodes[0]))
                .collect();
            let distance = |position: DVec3| {
                let nearer = |least: f64, &face: &usize| {
                    Approach::to(face, position, least, mesh, points).map_or(least, |to| to.distance.abs())
                };
                let distance = faces.iter().fold(f64::MAX.sqrt(), nearer);
                let mut tets = mesh.tets.iter().filter(|tet| of_other_lip(Some(tet.layer), tet.nodes[0]));
                let inside = distance < DEEPEST_MM
                    && tets.any(|tet| tet_barycentric(position, points.gather(tet.nodes)).min_element() > 0.0);
                if inside { -distance } else { distance }
            };
            let probes = self.world.collisions.on_surface.probes.iter();
            let lip = probes.filter(|probe| {
                probe.face.surface == Surface::Wall && probe.face.side == side && near(probe.rest, SPAN_MM)
            });
            lip.map(|probe| distance(probe.position(points))).fold(f64::INFINITY, f64::min)
        };
        gap_from(Side::Left).min(gap_from(Side::Right))
    }

    /// Whether the lips are near enough to press on each other.
    pub fn lips_meet(&self) -> bool {
        self.gap_mm() <= TISSUE_ONSET_MM
    }

    /// The force across the wound that draws each side towards the other, averaged over the two.
    pub(crate) fn closing_force_n(&self) -> f64 {
        let nodes = &self.world.tissue.mesh.nodes;
        self.world.tissue.loads().map(|(id, force)| -Side::of(nodes[id].rest.x).sign() * force.x).sum::<f64>() / 2.0
    }
}
