//! The tissue's surface, shaded smoothly within each kind of surface and sharply between them.

use super::vertex::{Solid, SolidVertex};
use crate::procedure::Operation;
use crate::sim::points::PointId;
use crate::sim::tissue::{Mesh, Side, Surface};
use glam::{DVec3, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Skin {
    /// The mesh that the rest was made for.
    mesh: Arc<Mesh>,
    corners: Vec<(PointId, Surface, Side)>,
    indices: Vec<u32>,
}

impl Skin {
    fn fit(&mut self, mesh: &Arc<Mesh>) {
        let (mut corners, mut index_of) = (Vec::new(), BTreeMap::new());
        let mut index = |id: PointId, surface: Surface, side: Side| {
            // Beyond the wound's tips, the skin is one surface.
            let key = (id, surface as u8, surface != Surface::Top && side == Side::Left);
            *index_of.entry(key).or_insert_with(|| {
                corners.push((id, surface, side));
                corners.len() as u32 - 1
            })
        };
        self.indices =
            mesh.faces.iter().flat_map(|face| face.nodes.map(|id| index(id, face.surface, face.side))).collect();
        (self.corners, self.mesh) = (corners, mesh.clone());
    }

    pub fn add_to(&mut self, solid: &mut Solid, operation: &Operation) {
        let (mesh, points, wound) = (&operation.world.tissue.mesh, &operation.world.points, operation.settings.wound());
        if !Arc::ptr_eq(mesh, &self.mesh) {
            self.fit(mesh);
        }
        solid.indices.extend(&self.indices);
        solid.vertices.extend(self.corners.iter().map(|&(id, surface, _)| {
            let (position, rest) = (points.now[id], mesh.nodes[id].rest);
            let openness = openness(surface, position, rest.x.abs() - wound.half_width(rest.y));
            SolidVertex {
                position: position.as_vec3(),
                normal: Vec3::ZERO,
                rest: rest.as_vec3(),
                finish: f32::from(surface as u8),
                openness,
            }
        }));
        for triangle in self.indices.chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|i| solid.vertices[triangle[i] as usize].position);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            triangle.iter().for_each(|&corner| solid.vertices[corner as usize].normal += normal);
        }
    }
}

/// Light falls off down the wound, and back into the pocket under each edge.
fn openness(surface: Surface, position: DVec3, back_mm: f64) -> f32 {
    let sunk = (-position.z).max(0.0);
    let shade = match surface {
        Surface::Top | Surface::Drape => 0.0,
        Surface::Under => 0.25 * sunk + 0.02 * back_mm,
        Surface::FatBed => 0.06 * sunk + 0.09 * back_mm,
        Surface::Wall | Surface::FatWall | Surface::Floor => 0.11 * sunk,
    };
    libm::exp(-shade) as f32
}
