//! M2: the thread's springs. Every four consecutive nodes make a tetrahedron with edge springs (i, i + 1), bending
//! springs (i, i + 2), and the torsion and altitude springs of [`super::curl`].
//!
//! The rest shape of all but the first follows from the thread's set: the coil from its packet, and whatever kinks it has
//! been bent into since. A purely elastic thread would untie its own knots.
//!
//! Source: Selle et al., "A Mass Spring Model for Hair Simulation", 2008. The set is plasticity with kinematic
//! hardening (Simo and Hughes, "Computational Inelasticity", 1998).

use super::Thread;
use super::curl::Curl;
use crate::sim::collision::TAUT_N;
use crate::sim::linear::{Sym3, System};
use crate::sim::newton::Progress;
use crate::sim::points::{Points, Stencil};
use glam::DVec3;

/// Thread in a track yields this many times later. Otherwise kinking and unkinking it doubles the drawing force.
const SUPPORTED_YIELD: f64 = 10.0;
/// The share of its stiffness that yielding thread keeps.
const HARDENING: f64 = 0.1;
/// Thread that is held straighter than this, per mm, creeps out of its set: by 1/e in this many newton seconds. That is
/// why a surgeon stretches a suture. Otherwise all that had been drawn through a bite would coil up like a ribbon.
const STRAIGHT_PER_MM: f64 = 0.03;
const STRAIGHTENING_N_S: f64 = 0.03;
/// In N s/mm². More than air gives: it stands for a wet field, and stops slack thread ringing.
const DRAG: f64 = 1e-8;
/// Holds the thread's start in the needle's swage, or in a clamp.
const SEAT_N_MM: f64 = 1000.0;

/// The bend at one node: b = e₁ / l₁ - e₀ / l₀.
struct Bend {
    weights: [f64; 3],
    /// The length of thread that the node stands for.
    length: f64,
    actual: DVec3,
    /// The moment is EI / length times this.
    strain: DVec3,
    /// 1 while elastic, less while yielding.
    softening: f64,
}

impl Thread {
    /// Makes the present shape the one that the thread springs back to.
    pub fn keep_shape(&mut self, points: &Points) {
        for i in 1..self.nodes.len() - 1 {
            let bend = self.bend(i, self.positions(points));
            self.nodes[i].set = bend.actual / (bend.length * (1.0 - HARDENING));
        }
    }

    /// How sharply a node has been bent for good, per mm.
    pub fn kink(&self, node: usize) -> f64 {
        self.nodes[node].set.length()
    }

    /// The bend that a node springs back to.
    pub(super) fn rest_bend(&self, i: usize) -> DVec3 {
        self.nodes[i].set * ((self.along(i + 1) - self.along(i - 1)) / 2.0 * (1.0 - HARDENING))
    }

    fn yield_curvature(&self, node: usize) -> f64 {
        self.material.yield_per_mm * if self.nodes[node].supported { SUPPORTED_YIELD } else { 1.0 }
    }

    /// With set s, yield bend y and hardening H, the strain is H b + (1 - H) (b - s), with b - s clamped to length y.
    #[inline]
    fn bend(&self, i: usize, x: &[DVec3]) -> Bend {
        let (behind, ahead) = (self.segment_length(i - 1), self.segment_length(i));
        let (from, to, length) = (1.0 / behind, 1.0 / ahead, (behind + ahead) / 2.0);
        let actual = (x[i + 1] - x[i]) * to - (x[i] - x[i - 1]) * from;
        let (set, limit) = (self.nodes[i].set * length, self.yield_curvature(i) * length);
        let elastic = actual - set;
        let kept = if elastic.length_squared() > limit * limit { limit / elastic.length() } else { 1.0 };
        Bend {
            weights: [from, -from - to, to],
            length,
            actual,
            strain: actual * HARDENING + elastic * ((1.0 - HARDENING) * kept),
            softening: HARDENING + (1.0 - HARDENING) * kept,
        }
    }

    /// `coasting` is where each node would move to with no force on it.
    pub fn assemble(&mut self, points: &Points, coasting: &[DVec3], gravity: DVec3, system: &mut System) {
        let x = self.positions(points);
        self.add_inertia(points, coasting, gravity, system);
        self.add_edge_springs(x, system);
        (1..self.nodes.len() - 1).for_each(|i| self.add_bending_spring(i, x, system));
        for i in 0..self.nodes.len().saturating_sub(3) {
            let rest = self.nodes[i].curl.unwrap_or_else(|| Curl::at_rest(self, i, x));
            self.nodes[i].curl = Some(rest);
            rest.add_springs(self, i, x, system);
        }
    }

    ///   f = m / h² (h v - Δx) - c Δx / h + m g
    fn add_inertia(&self, points: &Points, coasting: &[DVec3], gravity: DVec3, system: &mut System) {
        for (i, &coast) in coasting[..self.nodes.len()].iter().enumerate() {
            let length = (self.along((i + 1).min(self.nodes.len() - 1)) - self.along(i.saturating_sub(1))) / 2.0;
            let (mass, moved) = (self.material.tonnes_per_mm * length, points.moved(self.first + i));
            let (inertia, drag) = (mass / (points.substep_s * points.substep_s), DRAG * length / points.substep_s);
            let force = (coast - moved) * inertia - moved * drag + gravity * mass;
            system.add_at(self.first + i, force, Sym3::isotropic(inertia + drag));
        }
    }

    fn add_edge_springs(&mut self, x: &[DVec3], system: &mut System) {
        for i in 0..self.nodes.len() - 1 {
            let rest = self.segment_length(i);
            let (force, stiffness) =
                self.nodes[i].edge.linearise(x[i + 1] - x[i], rest, self.material.stretching_n / rest);
            system.add_run(self.first + i, [-1.0, 1.0], force, stiffness);
        }
    }

    /// At fixed edge lengths, ½ EI |b|² / l is linear in the squared distance from node i - 1 to node i + 1. It is used
    /// in place of a Hookean spring between them, which would have no stiffness at all on a straight thread.
    #[inline]
    fn add_bending_spring(&self, i: usize, x: &[DVec3], system: &mut System) {
        let bend = self.bend(i, x);
        let stiffness = self.material.bending_n_mm2 / bend.length;
        system.add_run(
            self.first + i - 1,
            bend.weights,
            bend.strain * -stiffness,
            Sym3::isotropic(stiffness * bend.softening),
        );
    }

    /// Seats the first node at `place`, with the first segment leaving along the unit vector `direction`.
    pub fn seat(&self, place: &Stencil, direction: &Stencil, points: &Points, system: &mut System) {
        let length = self.segment_length(0);
        let gap = Stencil::point(self.first).plus(place, -1.0);
        let bend = Stencil::run(self.first, [-1.0 / length, 1.0 / length]).plus(direction, -1.0);
        for (stencil, stiffness) in [(gap, SEAT_N_MM), (bend, self.material.bending_n_mm2 / (length / 2.0))] {
            system.add(&stencil, stencil.position(points) * -stiffness, Sym3::isotropic(stiffness));
        }
    }

    pub fn update(&mut self, system: &System, progress: &mut Progress) {
        for i in 0..self.nodes.len() - 1 {
            let (rest, step) = (self.segment_length(i), system.step(self.first + i + 1) - system.step(self.first + i));
            self.nodes[i].edge.update(step, self.material.stretching_n / rest);
            progress.note_turn(step / rest);
        }
    }

    /// Turns each node's set with its tangent, drags it after any bend that has yielded, and lets it creep.
    pub fn take_set(&mut self, points: &Points) {
        let (x, before) = (&points.now[self.ids()], &points.before[self.ids()]);
        for i in 1..self.nodes.len() - 1 {
            let bend = self.bend(i, x);
            let tangent_of = |x: &[DVec3]| {
                ((x[i] - x[i - 1]) * bend.weights[0] + (x[i + 1] - x[i]) * bend.weights[2]).normalize_or_zero()
            };
            let (tangent, was, set) = (tangent_of(x), tangent_of(before), self.nodes[i].set);
            let carried = set - (tangent + was) * (set.dot(tangent) / (1.0 + tangent.dot(was)).max(0.1));
            let curvature = bend.actual / bend.length;
            let yielded = curvature - (curvature - carried).clamp_length_max(self.yield_curvature(i));
            let elastic = curvature.distance_squared(carried) <= self.yield_curvature(i) * self.yield_curvature(i);
            self.nodes[i].set = if elastic { carried } else { yielded }.reject_from_normalized(tangent);
            let is_straightened = self.tension(i) > TAUT_N
                && curvature.length_squared() < STRAIGHT_PER_MM * STRAIGHT_PER_MM
                && set.length_squared() > STRAIGHT_PER_MM * STRAIGHT_PER_MM / 4.0;
            if is_straightened {
                let kept = 1.0 / (1.0 + self.tension(i) * points.substep_s / STRAIGHTENING_N_S);
                self.nodes[i].set *= kept;
            }
            if !elastic || is_straightened {
                self.nodes[i.saturating_sub(2)..i].iter_mut().for_each(|node| node.curl = None);
            }
        }
    }
}
