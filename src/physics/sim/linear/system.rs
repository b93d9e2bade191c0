//! Collects forces r and stiffnesses K, and solves K dx = r.

use super::Sym3;
use super::elimination::Elimination;
use crate::sim::points::{PointId, Stencil};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The thread's springs reach from node i to node i + 3.
pub const BAND: usize = 3;
const FIXED: u32 = u32::MAX;

/// An off-diagonal block outside the band.
#[derive(Clone)]
pub struct Link {
    pub unknowns: [u32; 2],
    pub stiffness: Sym3,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct System {
    /// By point. Points that are not unknowns stay where they are.
    #[serde(skip)]
    unknown_of: Vec<u32>,
    #[serde(skip)]
    points: Vec<PointId>,
    /// How many of the unknowns form the banded chain. The rest are tissue ports.
    #[serde(skip)]
    chain: usize,
    /// `band[a][k]` joins unknowns `a` and `a + k`.
    #[serde(skip)]
    band: Vec<[Sym3; BAND + 1]>,
    #[serde(skip)]
    links: Vec<Link>,
    #[serde(skip)]
    forces: Vec<DVec3>,
    #[serde(skip)]
    steps: Vec<DVec3>,
    elimination: Elimination,
}

impl System {
    /// Starts an empty system whose unknowns are the `chain`, which ends at the last point, and the `ports`.
    pub fn reset(&mut self, chain: Range<PointId>, ports: impl Iterator<Item = PointId>) {
        for &id in &self.points {
            self.unknown_of[id] = FIXED;
        }
        self.unknown_of.resize(chain.end, FIXED);
        self.chain = chain.len();
        self.points.clear();
        self.points.extend(chain.chain(ports));
        for (unknown, &id) in self.points.iter().enumerate() {
            self.unknown_of[id] = unknown as u32;
        }
        self.links.clear();
        self.band.clear();
        self.band.resize(self.points.len(), Default::default());
        self.forces.clear();
        self.forces.resize(self.points.len(), DVec3::ZERO);
    }

    /// A force on the weighted sum Σ wᵢ xᵢ: point i takes wᵢ `force`, and block (i, j) takes wᵢ wⱼ `stiffness`.
    #[inline]
    pub fn add(&mut self, stencil: &Stencil, force: DVec3, stiffness: Sym3) {
        for (i, (id, weight)) in stencil.terms().enumerate() {
            if self.unknown_of[id] != FIXED {
                self.add_at(id, force * weight, stiffness * (weight * weight));
                for (other, other_weight) in stencil.terms().take(i) {
                    self.join(id, other, stiffness * (weight * other_weight));
                }
            }
        }
    }

    /// As [`Self::add`], for consecutive points of the chain.
    #[inline]
    pub fn add_run<const N: usize>(&mut self, first: PointId, weights: [f64; N], force: DVec3, stiffness: Sym3) {
        let first = self.unknown_of[first] as usize;
        let (band, forces) = (&mut self.band[first..first + N], &mut self.forces[first..first + N]);
        for i in 0..N {
            forces[i] += force * weights[i];
            for j in i..N {
                band[i][j - i] += stiffness * (weights[i] * weights[j]);
            }
        }
    }

    #[inline]
    pub fn add_at(&mut self, id: PointId, force: DVec3, stiffness: Sym3) {
        let unknown = self.unknown_of[id] as usize;
        self.forces[unknown] += force;
        self.band[unknown][0] += stiffness;
    }

    /// Adds to the off-diagonal block of two different points.
    #[inline]
    pub fn join(&mut self, a: PointId, b: PointId, stiffness: Sym3) {
        let (a, b) = (self.unknown_of[a], self.unknown_of[b]);
        let (low, high) = (a.min(b) as usize, a.max(b) as usize);
        if high < self.chain && high - low <= BAND {
            self.band[low][high - low] += stiffness;
        } else if high != FIXED as usize {
            self.links.push(Link { unknowns: [a, b], stiffness });
        }
    }

    /// If K is not positive definite, or the result is not finite, this returns false. K may be added to and solved again.
    #[must_use]
    pub fn solve(&mut self) -> bool {
        self.steps.clone_from(&self.forces);
        self.elimination.solve(self.chain, &self.band, &self.links, &mut self.steps)
    }

    /// dxᵀ K dx, for the solved move.
    pub fn work(&self) -> f64 {
        self.forces.iter().zip(&self.steps).map(|(force, step)| force.dot(*step)).sum()
    }

    /// The solved move of a point.
    #[inline]
    pub fn step(&self, id: PointId) -> DVec3 {
        self.steps.get(self.unknown_of[id] as usize).copied().unwrap_or(DVec3::ZERO)
    }

    pub fn steps(&self) -> impl Iterator<Item = (PointId, DVec3)> {
        self.points.iter().copied().zip(self.steps.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// M3, as the claim has it: neighbours trade an impulse, pair by pair, down the thread and back, until none is left.
    #[test]
    fn the_solve_equals_passing_an_impulse_along_the_thread() {
        let (masses, struck, spring) = ([1.0, 2.0, 0.5, 3.0, 1.5, 1.0, 0.7], 2, 40.0);
        let (mut speeds, mut passed) = ([0.0; 7], [0.0; 6]);
        speeds[struck] = 1.0 / masses[struck];
        for i in (0..6).chain((0..6).rev()).cycle().take(6000) {
            let give = 1.0 / masses[i] + 1.0 / masses[i + 1] + 1.0 / spring;
            let impulse = (speeds[i] - speeds[i + 1] - passed[i] / spring) / give;
            passed[i] += impulse;
            speeds[i] -= impulse / masses[i];
            speeds[i + 1] += impulse / masses[i + 1];
        }

        let mut system = System::default();
        system.reset(0..7, std::iter::empty());
        (0..7).for_each(|i| system.add_at(i, DVec3::X * f64::from(i == struck), Sym3::isotropic(masses[i])));
        (0..6).for_each(|i| system.add_run(i, [-1.0, 1.0], DVec3::ZERO, Sym3::axial(DVec3::X, spring, 0.0)));
        assert!(system.solve());
        assert!(system.steps().all(|(i, step)| step.abs_diff_eq(DVec3::X * speeds[i], 1e-9)), "{speeds:?}");
    }

    #[test]
    fn a_matrix_that_is_not_definite_is_refused_and_can_be_mended() {
        let mut system = System::default();
        system.reset(0..2, std::iter::empty());
        (0..2).for_each(|id| system.add_at(id, DVec3::X, Sym3::isotropic(1.0)));
        system.join(0, 1, Sym3::isotropic(2.0));
        assert!(!system.solve());
        (0..2).for_each(|id| system.add_at(id, DVec3::ZERO, Sym3::isotropic(7.0)));
        assert!(system.solve());
        assert!(system.steps().all(|(_, step)| step.abs_diff_eq(DVec3::X * 0.1, 1e-12)));
    }
}
