//! Ports: the tissue nodes that something is touching. They join the thread's Newton system as unknowns.
//!
//! With G the part of A⁻¹ on the ports and S = G⁻¹, the rest of the tissue pushes back on them with -(F + S (p - p*)).
//! F is the last substep's force and p* is where it would take them. This is exact, so thread and tissue are solved
//! together; passing forces between two separate solvers blows up as the wound closes.
//!
//! Source: Wang et al., "Optimized Processing of Localized Collisions in Projective Dynamics", 2021. Here the ports
//! come and go.

use super::factor::{Factor, Influence};
use super::springs::{narrow, widen};
use crate::geometry::four;
use crate::sim::linear::{Sym3, System};
use crate::sim::points::{PointId, Points};
use glam::{DVec3, Vec4};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul};

/// Couplings weaker than this share of the diagonal are left out of the matrix, but never out of the forces.
const WEAK_COUPLING: f64 = 0.03;
/// Past this many ports, as when a flap is pressed flat on the fat, more is left out to keep the solve affordable.
const USUAL_PORTS: f64 = 70.0;
/// A port is closed after this many substeps without a use.
const IDLE_SUBSTEPS: u32 = 12;

#[derive(Clone, Serialize, Deserialize)]
struct Port {
    id: PointId,
    #[serde(skip)]
    influence: Influence,
    force: DVec3,
    /// p*
    unforced: DVec3,
    idle: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ports {
    ports: Vec<Port>,
    #[serde(skip)]
    index_of: Vec<Option<u32>>,
    /// S, by rows.
    stiffness: Vec<Vec<f64>>,
}

impl Ports {
    pub fn new(node_count: usize) -> Self {
        Self { ports: Vec::new(), index_of: vec![None; node_count], stiffness: Vec::new() }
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

    /// Borders S with one more port. Returns S g, how the new port follows each of the others.
    fn append(&mut self, port: Port) -> Vec<f64> {
        let compliances: Vec<f64> =
            self.ports.iter().map(|other| other.influence.compliance(&port.influence)).collect();
        let shares = self.times(&compliances);
        // G is summed in f32, so what is left of the port's own compliance can be lost in rounding.
        let alone = port.influence.compliance(&port.influence);
        let taken: f64 = shares.iter().zip(&compliances).map(|(share, compliance)| share * compliance).sum();
        let own = 1.0 / (alone - taken).max(1e-5 * alone);
        for (row, share) in self.stiffness.iter_mut().zip(&shares) {
            row.iter_mut().zip(&shares).for_each(|(entry, other)| *entry += own * share * other);
            row.push(-own * share);
        }
        self.stiffness.push(shares.iter().map(|share| -own * share).chain([own]).collect());
        self.index_of[port.id] = Some(self.ports.len() as u32);
        self.ports.push(port);
        shares
    }

    pub fn close_idle(&mut self) {
        for index in (0..self.ports.len()).rev() {
            self.ports[index].idle += 1;
            if self.ports[index].idle > IDLE_SUBSTEPS {
                let mut gone = self.stiffness.swap_remove(index);
                let own = gone.swap_remove(index);
                for row in &mut self.stiffness {
                    let share = row.swap_remove(index) / own;
                    row.iter_mut().zip(&gone).for_each(|(entry, other)| *entry -= share * other);
                }
                self.index_of[self.ports.swap_remove(index).id] = None;
                if let Some(moved) = self.ports.get(index) {
                    self.index_of[moved.id] = Some(index as u32);
                }
            }
        }
    }

    pub fn follow_new_factor(&mut self, factor: &Factor) {
        self.stiffness.clear();
        for port in std::mem::take(&mut self.ports) {
            self.append(Port { influence: factor.influence(port.id), ..port });
        }
    }

    pub fn unpack(&mut self, factor: &Factor, node_count: usize) {
        self.index_of = vec![None; node_count];
        for (index, port) in (0..).zip(&mut self.ports) {
            port.influence = factor.influence(port.id);
            self.index_of[port.id] = Some(index);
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
        self.times(&offsets)
    }

    /// S times a vector. Four rows go at once, so that no sum waits for its own last term.
    fn times<T: Copy + Default + Add<Output = T> + Mul<f64, Output = T>>(&self, vector: &[T]) -> Vec<T> {
        let mut product = Vec::with_capacity(vector.len() + 3);
        for rows in self.stiffness.chunks(4) {
            let rows = four(|i| &rows[i.min(rows.len() - 1)][..vector.len()]);
            let mut sums = [T::default(); 4];
            for (column, &value) in vector.iter().enumerate() {
                sums = four(|i| sums[i] + value * rows[i][column]);
            }
            product.extend(sums);
        }
        product.truncate(vector.len());
        product
    }

    /// Whether the coupling of two ports is too weak for the matrix.
    fn weakness(&self) -> impl Fn(usize, usize) -> bool {
        let weak = WEAK_COUPLING * (self.ports.len() as f64 / USUAL_PORTS).max(1.0);
        let thresholds = Vec::from_iter(self.stiffness.iter().enumerate().map(|(a, row)| (weak * row[a]).sqrt()));
        move |a, b| self.stiffness[a][b].abs() <= thresholds[a] * thresholds[b]
    }

    pub fn assemble(&self, points: &Points, system: &mut System) {
        let is_weak = self.weakness();
        for (a, (port, extra)) in self.ports.iter().zip(self.extra_forces(points)).enumerate() {
            let row = &self.stiffness[a];
            system.add_at(port.id, -(port.force + extra), Sym3::isotropic(row[a]));
            for b in (0..a).filter(|&b| !is_weak(a, b)) {
                system.join(port.id, self.ports[b].id, Sym3::isotropic(row[b]));
            }
        }
    }

    /// Adds each weak coupling's size to both its diagonals. The matrix then bounds S, so it is positive definite.
    pub fn make_definite(&self, system: &mut System) {
        let is_weak = self.weakness();
        for (a, (port, row)) in self.ports.iter().zip(&self.stiffness).enumerate() {
            let weak = (0..row.len()).filter(|&b| b != a && is_weak(a, b));
            system.add_at(port.id, DVec3::ZERO, Sym3::isotropic(weak.map(|b| row[b].abs()).sum()));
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
