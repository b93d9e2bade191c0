//! M1: soft tissue as a tetrahedral mass-spring body, stepped implicitly at its real mass.
//!
//! One substep is one solve with the step matrix. Everything that touches the tissue is solved between that solve's
//! forward and backward sweeps, through the [`Ports`].

mod coupling;
mod dissection;
mod factor;
mod isotropy;
mod material;
mod mesh;
mod ports;
mod proxy;
mod springs;
mod step_matrix;
mod wound;

pub use material::LayerMaterial;
pub use mesh::{Beyond, Face, Layer, Mesh, Node, Side, Surface, Tet, cell_tets, corner_opposite};
pub use proxy::Proxy;
pub use wound::{Frame, SkinTension, Wound};

use super::linear::System;
use super::points::{PointId, Points, Stencil};
use crate::geometry::tet_volume;
use glam::{DVec3, Vec4};
use ports::Ports;
use serde::{Deserialize, Serialize};
use springs::{Springs, Strained, narrow, widen};
use std::sync::Arc;
use step_matrix::{Pattern, StepMatrix};

/// The share of its velocity that a node keeps over one substep: exp(-48 h).
const VELOCITY_KEPT: f32 = 0.818_730_8;
/// The tissue keeps no velocity in a substep when that would crush a tetrahedron to this share of its volume. One solve
/// cannot bring it back from so deep in the barrier.
const COASTING_FLOOR: f64 = 0.1;
/// A solve that moves a node further than this could invert a tetrahedron that was not yet strained.
const JOLT_MM: f32 = 0.1;
const MAX_HALVINGS: usize = 10;
/// A cut in tense skin has fallen open after so many substeps.
const FALLING_SUBSTEPS: u32 = 240;

/// The furthest that a substep took any node along an axis: from where it was predicted, and from where it was.
#[derive(Clone, Copy)]
pub struct Shift {
    pub corrected_mm: f64,
    pub moved_mm: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tissue {
    #[serde(skip)]
    pub mesh: Arc<Mesh>,
    #[serde(skip)]
    pub springs: Arc<Springs>,
    /// One for each sleeping stitch.
    pub proxies: Vec<Proxy>,
    matrix: StepMatrix,
    ports: Ports,
    now: Vec<Vec4>,
    before: Vec<Vec4>,
    #[serde(skip)]
    forces: Vec<Vec4>,
    strained: Strained,
    jolted: bool,
    /// The solve's working vector, by slot.
    #[serde(skip)]
    swept: Vec<[Vec4; 4]>,
}

/// What is made once for a wound, and never changes.
#[derive(Clone)]
pub struct Groundwork {
    mesh: Arc<Mesh>,
    springs: Arc<Springs>,
    pattern: Pattern,
}

impl Tissue {
    /// The tissue's nodes become the first of `points`. `materials` is indexed by layer.
    pub fn new(mesh: Mesh, materials: [LayerMaterial; 2], points: &mut Points) -> Self {
        let springs = Springs::new(&mesh, materials);
        let matrix = StepMatrix::new(&mesh, &springs);
        let now: Vec<Vec4> = mesh.nodes.iter().map(|node| narrow(node.rest)).collect();
        points.now = now.iter().map(|&position| widen(position)).collect();
        points.before = points.now.clone();
        let mut tissue = Self {
            ports: Ports::new(now.len()),
            forces: vec![Vec4::ZERO; now.len()],
            swept: vec![[Vec4::ZERO; 4]; matrix.factor.dissection.slots / 4],
            strained: Strained::default(),
            jolted: false,
            before: now.clone(),
            now,
            matrix,
            proxies: Vec::new(),
            springs: Arc::new(springs),
            mesh: Arc::new(mesh),
        };
        for _ in 0..tissue.mesh.wound.tension.map_or(0, |_| FALLING_SUBSTEPS) {
            tissue.begin_substep(points, &[], 1.0);
            tissue.finish_substep(points);
            tissue.stop_short_of_inversion(points);
        }
        tissue
    }

    /// No tissue at all, for a thread on its own.
    pub fn absent(points: &mut Points) -> Self {
        Self::new(Mesh::default(), [LayerMaterial::default(); 2], points)
    }

    pub fn node_count(&self) -> usize {
        self.now.len()
    }

    /// Makes it ready to be written out.
    pub fn pack(&mut self) {
        self.matrix.pack();
    }

    pub fn groundwork(&self) -> Groundwork {
        Groundwork { mesh: self.mesh.clone(), springs: self.springs.clone(), pattern: self.matrix.pattern() }
    }

    /// Also puts the nodes back at the start of `points`.
    pub fn unpack(&mut self, Groundwork { mesh, springs, pattern }: Groundwork, points: &mut Points) {
        (self.mesh, self.springs) = (mesh, springs);
        self.matrix.unpack(pattern);
        self.ports.unpack(&self.matrix.factor, self.now.len());
        self.forces.resize(self.now.len(), Vec4::ZERO);
        self.swept.resize(self.matrix.factor.dissection.slots / 4, [Vec4::ZERO; 4]);
        points.now.splice(..0, self.now.iter().copied().map(widen));
        points.before.splice(..0, self.before.iter().copied().map(widen));
    }

    /// Predicts the nodes' positions, finds the forces there, and sweeps them forward. `loads` are constant forces.
    /// `growth` is this substep's length over the last one's.
    pub fn begin_substep(&mut self, points: &mut Points, loads: &[(PointId, DVec3)], growth: f64) {
        let kept = VELOCITY_KEPT * growth.min(1.0) as f32;
        let count = self.node_count();
        points.before[..count].copy_from_slice(&points.now[..count]);
        for (now, before) in self.now.iter_mut().zip(&mut self.before) {
            (*now, *before) = (*now + (*now - *before) * kept, *now);
        }
        self.ports.close_idle();
        self.find_forces(loads);
        if self.most_crushed(&self.now) < COASTING_FLOOR {
            self.now.copy_from_slice(&self.before);
            self.find_forces(loads);
        }
        points.now.iter_mut().zip(&self.now).for_each(|(point, &now)| *point = widen(now));
        self.proxies.iter_mut().for_each(|proxy| proxy.add_forces(&self.now, &mut self.forces));
        if self.matrix.brace(&self.springs, &self.strained) || self.ports.is_worn() {
            self.ports.follow_new_factor(&self.matrix.factor);
        }
        let slots = self.swept.as_flattened_mut();
        for front in &self.matrix.factor.dissection.fronts {
            front.pivots.iter().zip(&mut slots[front.first_slot..]).for_each(|(&id, slot)| *slot = self.forces[id]);
        }
        self.matrix.factor.sweep_forward(&mut self.swept);
        self.ports.begin(&self.swept, points);
    }

    fn find_forces(&mut self, loads: &[(PointId, DVec3)]) {
        self.forces.fill(Vec4::ZERO);
        self.ports.forces().chain(loads.iter().copied()).for_each(|(id, force)| self.forces[id] += narrow(force));
        self.springs.add_forces(&self.now, &mut self.forces, &mut self.strained);
    }

    /// Makes the stencil's tissue nodes unknowns of the Newton system, so that they feel its force.
    pub fn touch(&mut self, stencil: &Stencil, points: &mut Points) {
        for (id, _) in stencil.terms().filter(|&(id, _)| self.mesh.nodes.get(id).is_some_and(|node| !node.pinned)) {
            self.ports.open(id, &self.matrix.factor, &self.swept, points);
        }
    }

    /// Takes `loads`, sorted by node, off the ports and into a proxy.
    pub fn add_proxy(&mut self, loads: &[(PointId, DVec3)]) {
        let proxy = Proxy::new(loads, &self.matrix.edges, self.springs.edges.len(), &self.now);
        self.exchange_loads(&proxy, 1.0);
        self.proxies.push(proxy);
    }

    /// Hands a proxy's loads back to the ports.
    pub fn remove_proxy(&mut self, index: usize, points: &mut Points) -> Proxy {
        let proxy = self.proxies.remove(index);
        for id in proxy.nodes() {
            // Between substeps there is no solve under way to place a new port by.
            let position = points.now[id];
            self.ports.open(id, &self.matrix.factor, &self.swept, points);
            points.now[id] = position;
        }
        self.exchange_loads(&proxy, -1.0);
        proxy
    }

    fn exchange_loads(&mut self, proxy: &Proxy, sign: f64) {
        proxy.loads().for_each(|(id, load)| self.ports.preload(id, load * -sign));
        self.matrix.weigh(proxy.struts.iter().map(|strut| (strut.edge, strut.stiffness * sign)));
        self.ports.follow_new_factor(&self.matrix.factor);
    }

    pub fn ports(&self) -> impl Iterator<Item = PointId> {
        self.ports.ids()
    }

    /// The forces on the tissue from whatever is touching it.
    pub fn loads(&self) -> impl Iterator<Item = (PointId, DVec3)> {
        self.ports.forces()
    }

    pub fn assemble(&self, points: &Points, system: &mut System) {
        self.ports.assemble(points, system);
    }

    /// Whether the solved move is over twice too long, for want of the couplings that [`Self::assemble`] left out. Each
    /// iteration would then leave more to correct than it found.
    pub fn overshoots(&self, system: &System) -> bool {
        self.ports.work_left_out(system) > system.work()
    }

    /// Makes up for those couplings, at the price of shorter steps.
    pub fn make_definite(&self, system: &mut System) {
        self.ports.make_definite(system);
    }

    pub fn finish_substep(&mut self, points: &mut Points) -> Shift {
        let mut travel = Vec4::ZERO;
        self.ports.finish(points, &mut self.swept);
        self.matrix.factor.sweep_back(&mut self.swept);
        let (slots, mut furthest) = (self.swept.as_flattened(), Vec4::ZERO);
        for front in &self.matrix.factor.dissection.fronts {
            for (&id, &moved) in front.pivots.iter().zip(&slots[front.first_slot..]) {
                self.now[id] += moved;
                points.now[id] = widen(self.now[id]);
                furthest = furthest.max(moved.abs());
                travel = travel.max((self.now[id] - self.before[id]).abs());
            }
        }
        self.jolted = furthest.max_element() > JOLT_MM;
        Shift { corrected_mm: furthest.max_element().into(), moved_mm: travel.max_element().into() }
    }

    /// A sudden load can carry one solve through the barrier against crushing, or so deep into it that the next cannot
    /// come back. Every point then goes only part of its way, and the next substep is braced for the rest. Returns whether
    /// every node is finite, and no tetrahedron is inside out.
    pub fn stop_short_of_inversion(&mut self, points: &mut Points) -> bool {
        let floor = COASTING_FLOOR.min(self.most_crushed(&self.before) / 2.0);
        for _ in 0..MAX_HALVINGS {
            if self.is_crushed_no_further_than(floor, points) {
                return true;
            }
            points.now.iter_mut().zip(&points.before).for_each(|(now, &before)| *now = before.midpoint(*now));
            for (now, point) in self.now.iter_mut().zip(&mut points.now) {
                *now = narrow(*point);
                *point = widen(*now);
            }
        }
        self.is_crushed_no_further_than(0.0, points)
    }

    fn is_crushed_no_further_than(&self, ratio: f64, points: &Points) -> bool {
        let least_ratio = if self.jolted { self.least_volume_ratio(points) } else { self.most_crushed(&self.now) };
        self.now.iter().sum::<Vec4>().is_finite() && least_ratio > ratio
    }

    /// The least share of its volume that a strained tetrahedron has left.
    fn most_crushed(&self, positions: &[Vec4]) -> f64 {
        let volume = |tet: usize| tet_volume(self.mesh.tets[tet].nodes.map(|id| widen(positions[id])));
        self.strained.tets.iter().map(|&(tet, _)| volume(tet) / self.springs.volumes[tet].volume).fold(1.0, f64::min)
    }

    /// The least share of its volume that any tetrahedron has left. Zero or less means that one is inverted.
    pub fn least_volume_ratio(&self, points: &Points) -> f64 {
        let ratio =
            |(tet, spring): (&Tet, &springs::VolumeSpring)| tet_volume(points.gather(tet.nodes)) / spring.volume;
        self.mesh.tets.iter().zip(&self.springs.volumes).map(ratio).fold(f64::INFINITY, f64::min)
    }
}
