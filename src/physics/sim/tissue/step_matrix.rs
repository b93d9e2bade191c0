//! The matrix of the tissue's implicit step, A = M / h² + a weighted Laplacian that bounds the springs' stiffness.
//!
//! A substep moves the tissue by A⁻¹ times its force (projective dynamics). A sets how fast equilibrium is reached and
//! never where it is, but the step is stable only while A bounds the true stiffness. Crushed tissue is a hundred times
//! stiffer than tissue at rest, and a matrix that heavy everywhere would make the skin move like tar. So each strained
//! spring is braced with extra weight while it needs it.
//!
//! Source: Bouaziz et al., "Projective Dynamics", 2014, in the quasi-Newton form of Liu et al., 2017. Bracing is ours.

use super::dissection::Dissection;
use super::factor::Factor;
use super::material::DENSITY;
use super::mesh::Mesh;
use super::springs::{Springs, Strained};
use crate::sim::points::PointId;
use crate::sim::stride::TICK_S;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// (tr ε)² ≤ 3 |∇u|², so this weight bounds a volume spring at rest.
const VOLUME_BOUND: f64 = 3.0;
/// An edge needs no brace until it is this much stiffer than at rest, since the volume springs' weights have that to spare.
const EDGE_BOUND: f64 = 5.0;
/// The bounds are never met by all springs at once, so this much excess is safe.
const TOLERATED_EXCESS: f64 = 1.4;
/// Bracing overshoots by this much, so that a growing load refactorises only now and then.
const HEADROOM: f64 = 2.0;
/// Bracing is renewed once it is this many times more than is needed.
const SURPLUS: f64 = 6.0;

/// Extra weights on springs, sorted by spring.
type Braces = Vec<(usize, f64)>;

#[derive(Clone, Serialize, Deserialize)]
pub struct StepMatrix {
    #[serde(skip)]
    pub factor: Factor,
    /// The springs' edges, then the seam's.
    #[serde(skip)]
    pub edges: Arc<[[PointId; 2]]>,
    #[serde(skip)]
    diagonal: Vec<f64>,
    #[serde(skip)]
    weights: Vec<f64>,
    /// The diagonal and the weights as they were made, which every clone shares.
    #[serde(skip)]
    unbraced: Arc<[Vec<f64>; 2]>,
    /// While it is packed, the entries of each that differ from those.
    changes: [Box<[(usize, f64)]>; 2],
    edge_braces: Braces,
    tet_braces: Braces,
}

/// What is never written out, since it is the same for every matrix on one mesh.
#[derive(Clone)]
pub struct Pattern {
    dissection: Arc<Dissection>,
    edges: Arc<[[PointId; 2]]>,
    unbraced: Arc<[Vec<f64>; 2]>,
}

impl StepMatrix {
    pub fn new(mesh: &Mesh, springs: &Springs) -> Self {
        let edges: Arc<[_]> = springs.edges.iter().map(|edge| edge.nodes).chain(mesh.seam.iter().copied()).collect();
        let mut matrix = Self {
            factor: Factor::new(Arc::new(Dissection::new(&mesh.nodes, &edges))),
            diagonal: vec![0.0; mesh.nodes.len()],
            weights: vec![0.0; edges.len()],
            edges,
            unbraced: Arc::default(),
            changes: Default::default(),
            edge_braces: Vec::new(),
            tet_braces: Vec::new(),
        };
        for (index, (tet, spring)) in mesh.tets.iter().zip(&springs.volumes).enumerate() {
            let inertia = DENSITY * spring.volume / 4.0 / (TICK_S * TICK_S);
            tet.nodes.iter().for_each(|&id| matrix.diagonal[id] += inertia);
            matrix.weigh_tet(springs, index, VOLUME_BOUND * spring.modulus);
        }
        springs
            .edges
            .iter()
            .enumerate()
            .for_each(|(index, edge)| matrix.weigh_edge(index, edge.stiffness + edge.prestress));
        matrix.factor.refresh(&matrix.diagonal, &matrix.weights);
        matrix.unbraced = Arc::new([matrix.diagonal.clone(), matrix.weights.clone()]);
        matrix
    }

    /// Keeps only what bracing and proxies have changed.
    pub fn pack(&mut self) {
        let changes = |now: &mut Vec<f64>, unbraced: &[f64]| {
            let entries = std::mem::take(now).into_iter().enumerate();
            entries.filter(|&(index, value)| value != unbraced[index]).collect()
        };
        self.changes = [changes(&mut self.diagonal, &self.unbraced[0]), changes(&mut self.weights, &self.unbraced[1])];
    }

    pub fn pattern(&self) -> Pattern {
        let Self { factor, edges, unbraced, .. } = self;
        Pattern { dissection: factor.dissection.clone(), edges: edges.clone(), unbraced: unbraced.clone() }
    }

    /// The factor comes out as it was, to the bit.
    pub fn unpack(&mut self, Pattern { dissection, edges, unbraced }: Pattern) {
        (self.factor, self.edges, self.unbraced) = (Factor::new(dissection), edges, unbraced);
        let mut entries = (*self.unbraced).clone();
        for (entries, changes) in entries.iter_mut().zip(std::mem::take(&mut self.changes)) {
            changes.iter().for_each(|&(index, value)| entries[index] = value);
        }
        [self.diagonal, self.weights] = entries;
        self.factor.refresh(&self.diagonal, &self.weights);
    }

    /// Keeps the matrix a bound on the `strained` springs. Returns whether the factor changed.
    pub fn brace(&mut self, springs: &Springs, strained: &Strained) -> bool {
        let edge_base = |index: usize| EDGE_BOUND * springs.edges[index].stiffness;
        let tet_base = |index: usize| VOLUME_BOUND * springs.volumes[index].modulus;
        if suits(&self.edge_braces, &strained.edges, edge_base) && suits(&self.tet_braces, &strained.tets, tet_base) {
            return false;
        }
        let (edges, tets) = (braces_for(&strained.edges, edge_base), braces_for(&strained.tets, tet_base));
        for (index, weight) in std::mem::replace(&mut self.edge_braces, edges.clone()) {
            self.weigh_edge(index, -weight);
        }
        for (index, weight) in std::mem::replace(&mut self.tet_braces, tets.clone()) {
            self.weigh_tet(springs, index, -weight);
        }
        edges.into_iter().for_each(|(index, weight)| self.weigh_edge(index, weight));
        tets.into_iter().for_each(|(index, weight)| self.weigh_tet(springs, index, weight));
        self.factor.refresh(&self.diagonal, &self.weights);
        true
    }

    /// Adds to the weights of some edges.
    pub fn weigh(&mut self, weights: impl Iterator<Item = (usize, f64)>) {
        weights.for_each(|(edge, weight)| self.weigh_edge(edge, weight));
        self.factor.refresh(&self.diagonal, &self.weights);
    }

    fn weigh_edge(&mut self, index: usize, weight: f64) {
        self.weights[index] += weight;
        for id in self.edges[index] {
            self.diagonal[id] += weight;
            self.factor.invalidate(id);
        }
    }

    fn weigh_tet(&mut self, springs: &Springs, index: usize, modulus: f64) {
        let tet = &springs.volumes[index];
        for (edge, share) in tet.edges.into_iter().zip(tet.laplacian()) {
            self.weigh_edge(edge, share * modulus);
        }
    }
}

fn braces_for(needs: &[(usize, f64)], base: impl Fn(usize) -> f64) -> Braces {
    let needy = needs.iter().filter(|&&(index, need)| need > base(index));
    needy.map(|&(index, need)| (index, HEADROOM * need - base(index))).collect()
}

fn suits(braces: &Braces, needs: &[(usize, f64)], base: impl Fn(usize) -> f64) -> bool {
    let look_up = |list: &[(usize, f64)], index| list.binary_search_by_key(&index, |e| e.0).map_or(0.0, |i| list[i].1);
    needs.iter().all(|&(index, need)| need <= TOLERATED_EXCESS * (base(index) + look_up(braces, index)))
        && braces.iter().all(|&(index, weight)| weight <= SURPLUS * look_up(needs, index).max(base(index)))
}
