//! The tissue's surface, shaded smoothly within each kind of surface and sharply between them.

use super::scene::{Scene, Sphere, TissueVertex};
use super::subdivision::Subdivision;
use crate::geometry::{blend, tet_strain, triangle_normal};
use crate::procedure::Operation;
use crate::sim::points::PointId;
use crate::sim::tissue::{Face, Mesh, Node, Side, Surface, Wound};
use glam::{DMat3, DVec3, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

const PUNCTURE_MM: f32 = 0.42;

#[derive(Default)]
pub struct Skin {
    /// The mesh that the rest was made for.
    mesh: Arc<Mesh>,
    corners: Vec<(PointId, TissueVertex)>,
    /// For each face with tissue behind it: the inverse of that tetrahedron's undeformed edges.
    rest_inverses: Vec<Option<([PointId; 4], DMat3)>>,
    /// How many faces each corner's strain is the mean of.
    valences: Vec<f32>,
    subdivisions: Vec<Subdivision>,
    /// The simulation's own triangles.
    pub coarse: Vec<u32>,
    /// Changes whenever the triangles do.
    pub revision: u32,
}

fn corner(face: &Face, &Node { chart, rest, .. }: &Node, wound: &Wound) -> TissueVertex {
    // The drape and the skin's grain do not bend with a curved wound.
    let flat = wound.middle().local(rest);
    let outwards = match face.surface {
        Surface::Under => DVec3::NEG_Z,
        Surface::Wall | Surface::FatWall => DVec3::NEG_X * face.side.sign(),
        _ => DVec3::Z,
    };
    TissueVertex {
        surface: f32::from(face.surface as u8),
        material: DVec3::new(flat.y, flat.dot(outwards.cross(DVec3::Y)), -flat.z).as_vec3(),
        back_mm: libm::hypot(wound.back_mm(chart), (chart.y.abs() - wound.length_mm / 2.0).max(0.0)) as f32,
        ..TissueVertex::default()
    }
}

fn edges_of([a, b, c, d]: [DVec3; 4]) -> DMat3 {
    DMat3::from_cols(b - a, c - a, d - a)
}

impl Skin {
    pub fn smooth(&self) -> &[u32] {
        self.subdivisions.last().map_or(&self.coarse, |finest| &finest.indices)
    }

    fn fit(&mut self, mesh: &Arc<Mesh>, levels: usize) {
        *self = Self { mesh: mesh.clone(), revision: self.revision + 1, ..Self::default() };
        let mut index_of = BTreeMap::new();
        for face in &mesh.faces {
            for id in face.nodes {
                // Beyond the wound's tips, the skin is one surface.
                let key = (id, face.surface as u8, face.surface != Surface::Top && face.side == Side::Left);
                let index = *index_of.entry(key).or_insert_with(|| {
                    self.corners.push((id, corner(face, &mesh.nodes[id], &mesh.wound)));
                    self.valences.push(0.0);
                    self.corners.len() - 1
                });
                self.valences[index] += 1.0;
                self.coarse.push(index as u32);
            }
            let nodes = face.tet.map(|tet| mesh.tets[tet].nodes);
            self.rest_inverses.push(nodes.map(|nodes| (nodes, edges_of(mesh.rest(nodes)).inverse())));
        }
        let mut places = self.corners.iter().map(|&(id, _)| id).collect();
        for _ in 0..levels {
            self.subdivisions.push(Subdivision::of(self.smooth(), &mut places));
        }
    }

    pub fn add_to(&mut self, scene: &mut Scene, operation: &Operation, levels: usize) {
        let (mesh, points) = (&operation.world.tissue.mesh, &operation.world.points);
        if !Arc::ptr_eq(mesh, &self.mesh) || levels != self.subdivisions.len() {
            self.fit(mesh, levels);
        }
        let vertices = &mut scene.tissue;
        vertices
            .extend(self.corners.iter().map(|&(id, rest)| TissueVertex { position: points.now[id].as_vec3(), ..rest }));
        for (triangle, behind) in self.coarse.chunks_exact(3).zip(&self.rest_inverses) {
            // A build for size does not inline an array's `map`, which would double the time that this takes.
            let corner = |i: usize| vertices[triangle[i] as usize].position;
            let corners = [corner(0), corner(1), corner(2)];
            let strain = behind.map_or(0.0, |(nodes, inverse)| tet_strain(edges_of(points.gather(nodes)) * inverse));
            for (i, &index) in triangle.iter().enumerate() {
                // Max's weights, which are exact on a sphere however uneven the triangles.
                let (u, v) = (corners[(i + 1) % 3] - corners[i], corners[(i + 2) % 3] - corners[i]);
                let vertex = &mut vertices[index as usize];
                vertex.normal += u.cross(v) / (u.length_squared() * v.length_squared()).max(1e-12);
                vertex.strain += strain as f32 / self.valences[index as usize];
            }
        }
        vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Z));
        self.subdivisions.iter_mut().for_each(|level| level.refine(vertices));

        scene.punctures.extend(operation.log.holes.iter().map(|hole| {
            let corners = points.gather(mesh.faces[hole.face].nodes);
            Sphere {
                centre: blend(corners, hole.weights).as_vec3(),
                radius: PUNCTURE_MM,
                axis: triangle_normal(corners).normalize_or(DVec3::Z).as_vec3(),
                ..Sphere::default()
            }
        }));
    }
}
