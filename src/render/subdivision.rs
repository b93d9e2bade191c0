//! Rounds the tissue's surface for drawing. It still passes through every node of the simulation.

use super::scene::TissueVertex;
use crate::geometry::PairIndex;
use glam::Vec3;

/// Splits each triangle into four.
pub struct Subdivision {
    /// Each new vertex's parents, and its edge. The two vertices on a crease share an edge, so that no seam opens.
    midpoints: Vec<([u32; 2], usize)>,
    bulges: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Subdivision {
    /// `places` numbers the vertices alike where they coincide. It gains the new ones.
    pub fn of(triangles: &[u32], places: &mut Vec<usize>) -> Self {
        let first_new_place = places.iter().max().map_or(0, |last| last + 1);
        let (first_new, mut midpoints) = (places.len(), Vec::new());
        let (mut vertices, mut edges) = (PairIndex::default(), PairIndex::default());
        let mut middle = |a: u32, b: u32| {
            let (vertex, is_new) = vertices.number(a as usize, b as usize);
            if is_new {
                let (edge, _) = edges.number(places[a as usize], places[b as usize]);
                midpoints.push(([a, b], edge));
                places.push(first_new_place + edge);
            }
            (first_new + vertex) as u32
        };
        let quarters = triangles.chunks_exact(3).flat_map(|corners| {
            let [a, b, c] = [corners[0], corners[1], corners[2]];
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca]
        });
        let indices = quarters.collect();
        Self { midpoints, bulges: vec![Vec3::ZERO; edges.count], indices }
    }

    /// The cubic that leaves each end of an edge d square to that end's normal has its middle at
    /// (a + b) / 2 + ((d · n_b) n_b − (d · n_a) n_a) / 8. On a crease, each surface adds its own bulge.
    pub fn refine(&mut self, vertices: &mut Vec<TissueVertex>) {
        self.bulges.fill(Vec3::ZERO);
        for &([a, b], edge) in &self.midpoints {
            let (a, b) = (&vertices[a as usize], &vertices[b as usize]);
            let span = b.position - a.position;
            self.bulges[edge] += (b.normal * span.dot(b.normal) - a.normal * span.dot(a.normal)) / 8.0;
        }
        for &([a, b], edge) in &self.midpoints {
            let (a, b) = (vertices[a as usize], vertices[b as usize]);
            vertices.push(TissueVertex {
                position: a.position.midpoint(b.position) + self.bulges[edge],
                strain: (a.strain + b.strain) / 2.0,
                normal: (a.normal + b.normal).normalize_or(a.normal),
                surface: a.surface,
                material: a.material.midpoint(b.material),
                back_mm: (a.back_mm + b.back_mm) / 2.0,
            });
        }
    }
}
