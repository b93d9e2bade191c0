//! The law of one contact, shared by every kind of collision: a cubic spring, with anchored Coulomb friction.
//!
//!   F(p) = (p / d₁)³ for depth p,    |friction| ≤ μ F
//!
//! Loads run from micronewtons to newtons, so the law is not linearised at the present depth, which may be far off.
//! It is linearised at the p* that solves F(p*) + c p* = λ + c p, where λ is the force that the last solve predicted.
//!
//! Source: the anchored spring is Cundall and Strack's (1979), and p* is an augmented Lagrangian's projection (Alart
//! and Curnier, 1991). The cubic law is ours.

use super::linear::{Sym3, System};
use super::newton::Progress;
use super::points::{Points, Stencil};
use crate::geometry::larger;
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct ContactLaw {
    /// d₁
    pub depth_at_one_newton_mm: f64,
    pub friction: f64,
    /// The sideways stiffness while it sticks.
    pub stick_n_mm: f64,
    /// Sideways stiffness per newton that only damps the iteration, for surfaces that curve away from each other.
    pub rolling_per_mm: f64,
}

/// What a contact carries between iterations and substeps.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Memory {
    /// λ
    pub force: f64,
    /// λ relaxed over iterations, which sets the friction limit.
    gripping_force: f64,
    /// How far the stuck surfaces are already sheared. Without it a loaded knot creeps.
    shear: DVec3,
    /// What `shear` becomes if this iteration is the last.
    next_shear: DVec3,
}

impl Memory {
    /// c, in N/mm. It must grow with the force.
    #[inline]
    fn blend(&self) -> f64 {
        0.01 + 10.0 * larger(self.force, 0.0)
    }

    /// Whether the contact acts at this depth. One that does not is forgotten.
    #[inline]
    pub fn holds_at(&mut self, depth: f64) -> bool {
        let holds = self.force + self.blend() * depth > 0.0;
        if !holds {
            *self = Self::default();
        }
        holds
    }

    /// Drags the friction anchor along by however much the contact slipped.
    pub fn commit(&mut self) {
        self.shear = self.next_shear;
    }

    /// The sideways force while it sticks.
    pub fn friction(&self, stick_n_mm: f64) -> DVec3 {
        self.shear * -stick_n_mm
    }

    pub fn turned(self, turn: glam::DQuat) -> Self {
        Self { shear: turn * self.shear, next_shear: turn * self.next_shear, ..self }
    }

    /// Takes over the load of a contact that has slid on to this one.
    pub fn absorb(&mut self, other: Self) {
        if self.force < other.force {
            self.shear = other.shear;
        }
        self.force = self.force.max(0.0) + other.force;
        self.gripping_force += other.gripping_force;
    }
}

/// A contact that acts in this iteration. Its stencil is one body's point less the other's.
#[derive(Clone)]
pub struct Pressing {
    pub stencil: Stencil,
    normal: DVec3,
    law: ContactLaw,
    force: f64,
    stiffness: f64,
}

impl Pressing {
    pub fn new(stencil: Stencil, normal: DVec3, depth: f64, law: ContactLaw, memory: &Memory) -> Self {
        let d1 = law.depth_at_one_newton_mm;
        let (target, slope) = (memory.force + memory.blend() * depth, memory.blend() * d1);
        // Cardano's root of y³ + slope y = target, where y = p* / d₁, in a form that does not cancel.
        let root = libm::cbrt(target / 2.0 + (target * target / 4.0 + slope * slope * slope / 27.0).sqrt());
        let mate = slope / (3.0 * root);
        let y = target / (root * root + root * mate + mate * mate);
        let stiffness = 3.0 * y * y / d1;
        Self { stencil, normal, law, force: y * y * y + stiffness * (depth - y * d1), stiffness }
    }

    fn shear(&self, memory: &Memory, points: &Points) -> DVec3 {
        (memory.shear + self.stencil.of(|id| points.moved(id))).reject_from_normalized(self.normal)
    }

    pub fn assemble(&self, memory: &mut Memory, points: &Points, system: &mut System) {
        let pressing = larger(memory.force, 0.0);
        memory.gripping_force += 0.5 * (pressing - memory.gripping_force);
        let shear = self.shear(memory, points);
        let secant = saturating(self.law.stick_n_mm, self.law.friction * memory.gripping_force, shear.length());
        let stiffness = Sym3::axial(self.normal, self.stiffness, secant + self.law.rolling_per_mm * pressing);
        system.add(&self.stencil, self.normal * self.force - shear * secant, stiffness);
    }

    pub fn update(&self, memory: &mut Memory, points: &Points, system: &System, progress: &mut Progress) {
        let step = self.stencil.of(|id| system.step(id));
        let force = self.force - self.stiffness * self.normal.dot(step);
        progress.note_coupling(step, force, (force - memory.force).abs());
        memory.force = force;
        let shear = self.shear(memory, points) + step.reject_from_normalized(self.normal);
        memory.next_shear = shear.clamp_length_max(self.law.friction * larger(force, 0.0) / self.law.stick_n_mm);
    }
}

/// Force over stretch for a spring that gives way at `limit`.
#[inline]
pub fn saturating(stiffness: f64, limit: f64, stretch: f64) -> f64 {
    if limit <= 0.0 { 0.0 } else { limit / larger(stretch, limit / stiffness) }
}
