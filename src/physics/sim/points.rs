//! Every simulated point in one numbering, and weighted sums of them.
//!
//! Each force in the model acts on a weighted sum of a few points, so one [`Stencil`] says both where a force acts
//! and how it is shared out.

use super::stride::TICK_S;
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub type PointId = usize;

/// Tissue nodes come first, then the instruments and the needle, then the pieces of thread, whose count changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Points {
    pub now: Vec<DVec3>,
    /// At the start of the substep.
    pub before: Vec<DVec3>,
    /// h, the time between the two.
    pub substep_s: f64,
}

impl Default for Points {
    fn default() -> Self {
        Self { now: Vec::new(), before: Vec::new(), substep_s: TICK_S }
    }
}

impl Points {
    pub fn add(&mut self, position: DVec3) -> PointId {
        self.now.push(position);
        self.before.push(position);
        self.now.len() - 1
    }

    pub fn truncate(&mut self, count: usize) {
        self.now.truncate(count);
        self.before.truncate(count);
    }

    pub fn remove_first(&mut self, count: usize) {
        (self.now, self.before) = (self.now.split_off(count), self.before.split_off(count));
    }

    #[inline]
    pub fn moved(&self, id: PointId) -> DVec3 {
        self.now[id] - self.before[id]
    }

    pub fn speed_mm_s(&self, id: PointId) -> f64 {
        self.moved(id).length() / self.substep_s
    }

    /// A loop, since a build for size does not inline an array's `map`.
    #[inline]
    pub fn gather<const N: usize>(&self, ids: [PointId; N]) -> [DVec3; N] {
        let mut places = [DVec3::ZERO; N];
        places.iter_mut().zip(ids).for_each(|(place, id)| *place = self.now[id]);
        places
    }
}

/// Four nodes of the thread's spline and the three corners of a face.
const MAX_TERMS: usize = 7;

/// A place given as Σ wᵢ xᵢ plus a fixed offset.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stencil {
    offset: DVec3,
    len: usize,
    ids: [u32; MAX_TERMS],
    weights: [f64; MAX_TERMS],
}

impl Stencil {
    pub fn fixed(position: DVec3) -> Self {
        Self::default().shifted(position)
    }

    pub fn shifted(self, by: DVec3) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    pub fn point(id: PointId) -> Self {
        Self::run(id, [1.0])
    }

    /// Consecutive points from `first`.
    #[inline]
    pub fn run<const N: usize>(first: PointId, weights: [f64; N]) -> Self {
        Self::new(std::array::from_fn(|i| first + i), weights)
    }

    pub fn on_face(corners: [PointId; 3], barycentric: DVec3) -> Self {
        Self::new(corners, barycentric.to_array())
    }

    #[inline]
    pub fn new<const N: usize>(ids: [PointId; N], weights: [f64; N]) -> Self {
        let mut stencil = Self { len: N, ..Self::default() };
        for i in 0..N {
            (stencil.ids[i], stencil.weights[i]) = (ids[i] as u32, weights[i]);
        }
        stencil
    }

    #[inline]
    pub fn add(&mut self, id: PointId, weight: f64) {
        if let Some(slot) = self.ids[..self.len].iter().position(|&known| known == id as u32) {
            self.weights[slot] += weight;
        } else if weight != 0.0 {
            (self.ids[self.len], self.weights[self.len]) = (id as u32, weight);
            self.len += 1;
        }
    }

    #[inline]
    pub fn plus(mut self, other: &Self, scale: f64) -> Self {
        other.terms().for_each(|(id, weight)| self.add(id, weight * scale));
        self.shifted(other.offset * scale)
    }

    #[inline]
    pub fn terms(&self) -> impl Iterator<Item = (PointId, f64)> + Clone {
        self.ids[..self.len].iter().zip(&self.weights).map(|(&id, &weight)| (id as PointId, weight))
    }

    /// The weighted sum of a displacement, to which the offset does not apply.
    #[inline]
    pub fn of(&self, value: impl Fn(PointId) -> DVec3) -> DVec3 {
        self.terms().fold(DVec3::ZERO, |sum, (id, weight)| sum + value(id) * weight)
    }

    #[inline]
    pub fn position(&self, points: &Points) -> DVec3 {
        self.of(|id| points.now[id]) + self.offset
    }
}
