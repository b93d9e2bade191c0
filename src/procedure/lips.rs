//! How far apart the wound's lips are, and how hard they are being drawn together.

use super::Operation;
use crate::geometry::tet_barycentric;
use crate::sim::collision::{Approach, TISSUE_ONSET_MM};
use crate::sim::points::PointId;
use crate::sim::tissue::{Layer, Side, Surface};
use glam::DVec3;

/// The lips are measured this far either way from the stitch. Further off, a tip or a neighbour may have shut them.
const SPAN_MM: f64 = 1.2;
/// Tissue this far behind the cut edge cannot be the nearest.
const BACK_MM: f64 = 6.0;

impl Operation {
    /// The least distance between the two sides' dermis at the stitch. It is negative if they overlap.
    pub fn gap_mm(&self) -> f64 {
        self.gap_at(self.stitch_y(), SPAN_MM)
    }

    /// The same, within `span_mm` of `y` along the wound.
    pub(crate) fn gap_at(&self, y: f64, span_mm: f64) -> f64 {
        let (mesh, points) = (&*self.world.tissue.mesh, &self.world.points);
        let near = |rest: DVec3, span: f64| {
            (rest.y - y).abs() <= span && rest.x.abs() < self.settings.wound_width_mm / 2.0 + BACK_MM
        };
        let gap_from = |side: Side| {
            let of_other_lip = |layer, id: PointId| {
                layer == Some(Layer::Dermis)
                    && Side::of(mesh.nodes[id].rest.x) != side
                    && near(mesh.nodes[id].rest, span_mm + 2.0)
            };
            let faces: Vec<usize> = (0..mesh.faces.len())
                .filter(|&i| of_other_lip(mesh.faces[i].surface.layer(), mesh.faces[i].nodes[0]))
                .collect();
            let inside = |position: DVec3| {
                let mut tets = mesh.tets.iter().filter(|tet| of_other_lip(Some(tet.layer), tet.nodes[0]));
                tets.any(|tet| tet_barycentric(position, points.gather(tet.nodes)).min_element() > 0.0)
            };
            let narrow = |least: f64, position: DVec3| {
                let nearer = |nearest: f64, &face: &usize| {
                    let approach = Approach::to(face, position, nearest.abs(), mesh, points);
                    approach.map_or(nearest, |to| to.distance)
                };
                // No point inside the skin is further from its surface than half its thickness.
                let nearest = faces.iter().fold(least.max(self.settings.site.skin_mm() / 2.0), nearer);
                least.min(if nearest < 0.0 && inside(position) { nearest } else { nearest.abs() })
            };
            let probes = self.world.collisions.on_surface.probes.iter();
            let lip = probes.filter(|probe| {
                probe.face.surface == Surface::Wall && probe.face.side == side && near(probe.rest, span_mm)
            });
            lip.map(|probe| probe.position(points)).fold(f64::MAX.sqrt(), narrow)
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
