//! Ports: the tissue nodes that something is touching. They join the thread's Newton system as unknowns.
//!
//! With G the part of A⁻¹ on the ports and S = G⁻¹, the rest of the tissue pushes back on them with -(F + S (p - p*)).
//! F is the last substep's force and p* is where it would take them. This is exact, so thread and tissue are solved
//! together; passing forces between two separate solvers blows up as the wound closes.
//!
//! Source: Wang et al., "Optimized Processing of Localized Collisions in Projective Dynamics", 2021. Here the ports
//! come and go.

use super::coupling::Coupling;
use super::factor::{Factor, Influence};
use super::springs::{narrow, widen};
use crate::sim::linear::{Sym3, System};
use crate::sim::points::{PointId, Points};
use glam::{DVec3, Vec4};
use serde::{Deserialize, Serialize};

/// Couplings weaker than this share of the diagonal are left out of the matrix, but never out of the forces.
const WEAK_COUPLING: f64 = 0.03;
/// Past this many ports, as when a flap is pressed flat on the fat, more is left out to keep the solve affordable.
const USUAL_PORTS: f64 = 70.0;
/// A port is closed after this many substeps without a use.
const IDLE_SUBSTEPS: u32 = 12;
/// S is made afresh once it has been changed this many times more than twice for each port.
const SPARE_CHANGES: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Port {
    id: PointId,
    #[serde(skip)]
    influence: Influence,
    force: DVec3,
    /// p*
    unforced: DVec3,
    idle: u32,
}

/// A node that became a port, or the index of a port that was closed.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Change {
    Opened(PointId),
    Closed(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ports {
    ports: Vec<Port>,
    #[serde(skip)]
    index_of: Vec<Option<u32>>,
    #[serde(skip)]
    coupling: Coupling,
    /// All that has been done to S since it was empty. This gives it again to the bit, and is far smaller.
    changes: Vec<Change>,
}

impl Ports {
    pub fn new(node_count: usize) -> Self {
        Self { ports: Vec::new(), index_of: vec![None; node_count], coupling: Coupling::default(), changes: Vec::new() }
    }

    pub fn ids(&self) -> impl Iterator<Item = PointId> {
        self.ports.iter().map(|port| port.id)
    }

    pub fn forces(&self) -> impl Iterator<Item = (PointId, DVec3)> {
        self.ports.iter().map(|port| (port.id, port.force))
    }

    /// Keeps a node a port. A new one is moved to where the other ports' present forces put it.
    pub fn open(&mut self, id: PointId, factor: &Factor, swept: &[[Vec4; 4]], points: &mut Points) {
        if let Some(index) = self.index_of[id] {
            self.ports[index as usize].idle = 0;
            return;
        }
        let influence = factor.influence(id);
        let unforced = points.now[id] + widen(influence.read(swept));
        let shares = self.append(Port { id, influence, force: DVec3::ZERO, unforced, idle: 0 });
        let carried = self.ports.iter().zip(shares).map(|(port, share)| (points.now[port.id] - port.unforced) * share);
        points.now[id] = unforced + carried.sum::<DVec3>();
    }

    /// Adds to the force that a port starts the next substep with. A node that is no port is left alone.
    pub fn preload(&mut self, id: PointId, force: DVec3) {
        self.index_of[id].into_iter().for_each(|index| self.ports[index as usize].force += force);
    }

    /// Returns how the new port follows each of the others.
    fn append(&mut self, port: Port) -> Vec<f64> {
        let compliances = Vec::from_iter(self.ports.iter().map(|other| other.influence.compliance(&port.influence)));
        let shares = self.coupling.border(&compliances, port.influence.compliance(&port.influence));
        self.changes.push(Change::Opened(port.id));
        self.index_of[port.id] = Some(self.ports.len() as u32);
        self.ports.push(port);
        shares
    }

    fn close(&mut self, index: usize) {
        self.coupling.swap_remove(index);
        self.changes.push(Change::Closed(index));
        self.index_of[self.ports.swap_remove(index).id] = None;
        if let Some(moved) = self.ports.get(index) {
            self.index_of[moved.id] = Some(index as u32);
        }
    }

    pub fn close_idle(&mut self) {
        for index in (0..self.ports.len()).rev() {
            self.ports[index].idle += 1;
            if self.ports[index].idle > IDLE_SUBSTEPS {
                self.close(index);
            }
        }
    }

    /// Whether S should be made afresh, since its changes would take long to go through again.
    pub fn is_worn(&self) -> bool {
        self.changes.len() > 2 * self.ports.len() + SPARE_CHANGES
    }

    pub fn follow_new_factor(&mut self, factor: &Factor) {
        (self.coupling, self.changes) = Default::default();
        for port in std::mem::take(&mut self.ports) {
            self.append(Port { influence: factor.influence(port.id), ..port });
        }
    }

    pub fn unpack(&mut self, factor: &Factor, node_count: usize) {
        let packed = std::mem::replace(self, Self::new(node_count));
        for change in packed.changes {
            match change {
                Change::Opened(id) => _ = self.append(Port { id, influence: factor.influence(id), ..Port::default() }),
                Change::Closed(index) => self.close(index),
            }
        }
        for (port, packed) in self.ports.iter_mut().zip(packed.ports) {
            *port = Port { influence: std::mem::take(&mut port.influence), ..packed };
        }
    }

    /// Moves each port from its predicted position to p*.
    pub fn begin(&mut self, swept: &[[Vec4; 4]], points: &mut Points) {
        for port in &mut self.ports {
            points.now[port.id] += widen(port.influence.read(swept));
            port.unforced = points.now[port.id];
        }
    }

    /// S (p - p*)
    fn extra_forces(&self, points: &Points) -> Vec<DVec3> {
        let offsets: Vec<DVec3> = self.ports.iter().map(|port| points.now[port.id] - port.unforced).collect();
        self.coupling.times_points(&offsets)
    }

    /// Whether the coupling of two ports is too weak for the matrix, from their indices and its value.
    fn weakness(&self) -> impl Fn(usize, usize, f64) -> bool {
        let weak = WEAK_COUPLING * (self.ports.len() as f64 / USUAL_PORTS).max(1.0);
        let roots = Vec::from_iter(self.coupling.rows().iter().enumerate().map(|(a, row)| (weak * row[a]).sqrt()));
        move |a, b, entry| entry.abs() <= roots[a] * roots[b]
    }

    pub fn assemble(&self, points: &Points, system: &mut System) {
        let (is_weak, rows) = (self.weakness(), self.coupling.rows());
        for (a, (port, extra)) in self.ports.iter().zip(self.extra_forces(points)).enumerate() {
            system.add_at(port.id, -(port.force + extra), Sym3::isotropic(rows[a][a]));
            for (b, &entry) in rows[a][..a].iter().enumerate().filter(|&(b, &entry)| !is_weak(a, b, entry)) {
                system.join(port.id, self.ports[b].id, Sym3::isotropic(entry));
            }
        }
    }

    /// dxᵀ W dx for the solved move, where W is the couplings that were left out.
    pub fn work_left_out(&self, system: &System) -> f64 {
        let (is_weak, steps) = (self.weakness(), Vec::from_iter(self.ids().map(|id| system.step(id))));
        let below_diagonal = self.coupling.rows().iter().enumerate().map(|(a, row)| {
            let left_out = (0..a).filter(|&b| is_weak(a, b, row[b]));
            steps[a].dot(left_out.map(|b| steps[b] * row[b]).sum())
        });
        2.0 * below_diagonal.sum::<f64>()
    }

    /// Adds each weak coupling's size to both its diagonals. The matrix then bounds S, so it is positive definite.
    pub fn make_definite(&self, system: &mut System) {
        let is_weak = self.weakness();
        for (a, port) in self.ports.iter().enumerate() {
            let sizes = (0..self.ports.len()).filter(|&b| b != a).map(|b| (b, self.coupling.between(a, b).abs()));
            let left_out = sizes.filter(|&(b, size)| is_weak(a, b, size)).map(|(_, size)| size);
            system.add_at(port.id, DVec3::ZERO, Sym3::isotropic(left_out.sum()));
        }
    }

    /// Loads the tissue with the forces that land the ports where the Newton solve left them.
    pub fn finish(&mut self, points: &Points, swept: &mut [[Vec4; 4]]) {
        for (extra, port) in self.extra_forces(points).into_iter().zip(&mut self.ports) {
            port.force += extra;
            port.influence.load(swept, narrow(extra));
        }
    }
}
