//! M1: the tissue's springs. One lies along every edge of the mesh, and one keeps the volume of every tetrahedron.
//!
//!   edge:  ½ k (L - L₀)² + ½ w L²        volume:  ½ K (V - V₀)² / V₀
//!
//! The w give the dermis its stress S before it is cut: each tetrahedron adds -V ∇Na · S ∇Nb to its edge ab, and together
//! those are V S : E, for Green's strain E. They balance at every node but those on a cut, which therefore falls open.
//!
//! These linear parts run four at a time. The few springs that are past a knee are listed, and stiffened one by one.
//!
//! Source: Teschner et al., "A Versatile and Robust Model for Geometrically Complex Deformable Solids", 2004.

use super::isotropy::edge_weights;
use super::material::{self, CRUSH_KNEE, LayerMaterial, SQUEEZE_KNEE};
use super::mesh::{Layer, Mesh};
use crate::geometry::{PairIndex, TET_EDGES, Triple, four, tet_volume, tet_volume_gradients};
use crate::sim::points::PointId;
use glam::{DVec3, Vec4};
use serde::{Deserialize, Serialize};

/// A tetrahedron is listed once its faces' squared areas have grown by this factor, since that stiffens it too.
const SPREAD_KNEE: f64 = 1.6;

pub struct EdgeSpring {
    pub nodes: [PointId; 2],
    length: f64,
    pub stiffness: f64,
    pub prestress: f64,
    stiffening: f64,
    /// Those of the first layer to reach it, which is the dermis where two meet.
    stretch_knee: f64,
    steepness: f64,
}

pub struct VolumeSpring {
    nodes: [PointId; 4],
    pub volume: f64,
    pub modulus: f64,
    stiffening_mpa: f64,
    /// The gradients of the linear shape functions at rest.
    shape: [DVec3; 4],
    pub edges: [usize; 6],
}

impl VolumeSpring {
    /// The edge weights whose Laplacian is V₀ |∇u|² over this tetrahedron.
    pub fn laplacian(&self) -> [f64; 6] {
        TET_EDGES.map(|[a, b]| -self.volume * self.shape[a].dot(self.shape[b]))
    }
}

/// Springs past a knee, each with a bound on its stiffness: N/mm for an edge, MPa for a tetrahedron.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Strained {
    pub edges: Vec<(usize, f64)>,
    pub tets: Vec<(usize, f64)>,
}

/// Four springs side by side.
struct Lanes<const N: usize> {
    nodes: [[u32; 4]; N],
    /// For an edge, times its k.
    rest: Vec4,
    stiffness: Vec4,
    /// Outside these a spring is listed.
    limits: [Vec4; 2],
}

#[derive(Default)]
pub struct Springs {
    pub edges: Vec<EdgeSpring>,
    pub volumes: Vec<VolumeSpring>,
    edge_lanes: Vec<Lanes<2>>,
    volume_lanes: Vec<Lanes<4>>,
}

impl Springs {
    /// `materials` is indexed by layer.
    pub fn new(mesh: &Mesh, materials: [LayerMaterial; 2]) -> Self {
        let (mut edges, mut volumes, mut edge_of) = (Vec::new(), Vec::new(), PairIndex::default());
        let stress = mesh.wound.tension.map(|tension| tension.stress(&mesh.wound.middle()));
        for (tet, weights) in mesh.tets.iter().zip(edge_weights(mesh)) {
            let (corners, layer) = (mesh.rest(tet.nodes), materials[tet.layer as usize]);
            let volume = tet_volume(corners);
            let shape = tet_volume_gradients(corners).map(|gradient| gradient / volume);
            let own_edges = std::array::from_fn(|edge| {
                let [a, b] = TET_EDGES[edge];
                let nodes = [tet.nodes[a].min(tet.nodes[b]), tet.nodes[a].max(tet.nodes[b])];
                let length = corners[a].distance(corners[b]);
                let (index, is_new) = edge_of.number(nodes[0], nodes[1]);
                if is_new {
                    let LayerMaterial { stretch_knee, steepness, .. } = layer;
                    let [stiffness, prestress, stiffening] = [0.0; 3];
                    edges.push(EdgeSpring { nodes, length, stiffness, prestress, stiffening, stretch_knee, steepness });
                }
                if let Some(stress) = stress.filter(|_| tet.layer == Layer::Dermis) {
                    edges[index].prestress -= volume * shape[a].dot(stress * shape[b]);
                }
                let share = weights[edge] * volume / (length * length);
                edges[index].stiffness += LayerMaterial::edge_modulus(layer.young_mpa) * share;
                edges[index].stiffening += LayerMaterial::edge_modulus(layer.stiffening_mpa) * share;
                index
            });
            volumes.push(VolumeSpring {
                nodes: tet.nodes,
                volume,
                modulus: layer.volume_modulus(),
                stiffening_mpa: layer.stiffening_mpa,
                shape,
                edges: own_edges,
            });
        }
        let edge_lanes = into_lanes(&edges, |edge| {
            let limits = [SQUEEZE_KNEE, edge.stretch_knee].map(|knee| (1.0 + knee) * edge.length);
            let rest = f64::from(edge.stiffness as f32 * edge.length as f32);
            (edge.nodes, [rest, edge.stiffness + edge.prestress, limits[0], limits[1]])
        });
        // The kernel works in six times the volume.
        let volume_lanes = into_lanes(&volumes, |tet| {
            let rest = 6.0 * tet.volume;
            let spread: f64 = tet.shape[1..].iter().map(|slope| (*slope * rest).length_squared()).sum();
            (tet.nodes, [rest, tet.modulus / (6.0 * rest), CRUSH_KNEE * rest, SPREAD_KNEE * spread])
        });
        Self { edges, volumes, edge_lanes, volume_lanes }
    }

    pub fn add_forces(&self, positions: &[Vec4], forces: &mut [Vec4], strained: &mut Strained) {
        strained.edges.clear();
        strained.tets.clear();
        self.add_edge_forces(positions, forces, &mut strained.edges);
        self.add_volume_forces(positions, forces, &mut strained.tets);
        for (index, bound) in &mut strained.edges {
            *bound = self.edges[*index].stiffen(positions, forces);
        }
        for (index, bound) in &mut strained.tets {
            *bound = self.volumes[*index].stiffen(positions, forces);
        }
    }

    fn add_edge_forces(&self, positions: &[Vec4], forces: &mut [Vec4], strained: &mut Vec<(usize, f64)>) {
        let forces = &mut forces[..positions.len()];
        for (group, lanes) in self.edge_lanes.iter().enumerate() {
            let [from, to] = &lanes.nodes;
            let spans = four(|lane| positions[to[lane] as usize] - positions[from[lane] as usize]);
            let span = Triple::from_points(spans);
            let length = span.dot(&span).sqrt();
            let pull = lanes.stiffness - lanes.rest / length;
            for (lane, pull) in pull.to_array().into_iter().enumerate() {
                let force = spans[lane] * pull;
                forces[from[lane] as usize] += force;
                forces[to[lane] as usize] -= force;
            }
            list(strained, group, (length.cmplt(lanes.limits[0]) | length.cmpgt(lanes.limits[1])).bitmask());
        }
    }

    fn add_volume_forces(&self, positions: &[Vec4], forces: &mut [Vec4], strained: &mut Vec<(usize, f64)>) {
        let forces = &mut forces[..positions.len()];
        for (group, lanes) in self.volume_lanes.iter().enumerate() {
            let origins = four(|lane| positions[lanes.nodes[0][lane] as usize]);
            let side = |corner: usize| {
                Triple::from_points(four(|lane| positions[lanes.nodes[corner][lane] as usize] - origins[lane]))
            };
            let (u, v, w) = (side(1), side(2), side(3));
            let (a, b, c) = (v.cross(&w), w.cross(&u), u.cross(&v));
            let volume = u.dot(&a);
            let spread = a.dot(&a) + b.dot(&b) + c.dot(&c);
            let pressure = lanes.stiffness * (lanes.rest - volume);
            let (a, b, c) = ((a * pressure).points(), (b * pressure).points(), (c * pressure).points());
            for lane in 0..4 {
                forces[lanes.nodes[0][lane] as usize] -= a[lane] + b[lane] + c[lane];
                forces[lanes.nodes[1][lane] as usize] += a[lane];
                forces[lanes.nodes[2][lane] as usize] += b[lane];
                forces[lanes.nodes[3][lane] as usize] += c[lane];
            }
            list(strained, group, (volume.cmplt(lanes.limits[0]) | spread.cmpgt(lanes.limits[1])).bitmask());
        }
    }
}

impl EdgeSpring {
    fn stiffen(&self, positions: &[Vec4], forces: &mut [Vec4]) -> f64 {
        let span = widen(positions[self.nodes[1]] - positions[self.nodes[0]]);
        let length = span.length();
        let (extra_strain, slope) =
            material::edge_stiffening(length / self.length - 1.0, self.stretch_knee, self.steepness);
        let force = narrow(span * (self.stiffening * self.length * extra_strain / length));
        forces[self.nodes[0]] += force;
        forces[self.nodes[1]] -= force;
        self.stiffness + self.stiffening * slope
    }
}

impl VolumeSpring {
    /// With deformation gradient F and pressure p(J), the stiffness is at most |p′| |cof F|² + |p| |F|.
    fn stiffen(&self, positions: &[Vec4], forces: &mut [Vec4]) -> f64 {
        let corners = self.nodes.map(|id| widen(positions[id]));
        let ratio = tet_volume(corners) / self.volume;
        let (push, slope) = material::crush_pressure(ratio);
        let pressure = self.stiffening_mpa * push;
        for (id, gradient) in self.nodes.into_iter().zip(tet_volume_gradients(corners)) {
            forces[id] += narrow(gradient * pressure);
        }
        let column = |axis: usize| (1..4).map(|i| (corners[i] - corners[0]) * self.shape[i][axis]).sum::<DVec3>();
        let (x, y, z) = (column(0), column(1), column(2));
        let squares = |columns: [DVec3; 3]| columns.iter().map(|column| column.length_squared()).sum::<f64>();
        (self.modulus + self.stiffening_mpa * slope) * squares([y.cross(z), z.cross(x), x.cross(y)])
            + (pressure + self.modulus * (1.0 - ratio)).abs() * squares([x, y, z]).sqrt()
    }
}

#[inline]
pub fn widen(v: Vec4) -> DVec3 {
    v.truncate().as_dvec3()
}

#[inline]
pub fn narrow(v: DVec3) -> Vec4 {
    v.as_vec3().extend(0.0)
}

#[inline(always)]
fn list(strained: &mut Vec<(usize, f64)>, group: usize, mut lanes: u32) {
    while lanes != 0 {
        strained.push((4 * group + lanes.trailing_zeros() as usize, 0.0));
        lanes &= lanes - 1;
    }
}

/// `describe` gives a spring's nodes, then its rest value, stiffness and two limits. Spare lanes have no stiffness.
fn into_lanes<T, const N: usize>(springs: &[T], describe: impl Fn(&T) -> ([PointId; N], [f64; 4])) -> Vec<Lanes<N>> {
    let lanes = |group: &[T]| {
        let spare = (describe(&group[0]).0, [0.0, 0.0, f64::NEG_INFINITY, f64::INFINITY]);
        let described = four(|lane| group.get(lane).map_or(spare, &describe));
        let [rest, stiffness, low, high] = four(|field| Vec4::from_array(described.map(|(_, v)| v[field] as f32)));
        let nodes = std::array::from_fn(|corner| described.map(|(nodes, _)| nodes[corner] as u32));
        Lanes { nodes, rest, stiffness, limits: [low, high] }
    };
    springs.chunks(4).map(lanes).collect()
}
