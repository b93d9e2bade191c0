//! A sleeping stitch, as other thread meets it: a rigid chain that the tissue carries about.
//!
//! It joins the beads only while some thread could reach it, which is decided at every search.

use super::surface::SLACK_MM;
use crate::geometry::{Kdop, Pose, bounds};
use crate::sim::thread::Thread;
use glam::{BVec3, DVec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Obstacle {
    /// By mark, where they were when it fell asleep.
    nodes: Arc<[(u32, DVec3)]>,
    /// Of a box round them.
    corners: [DVec3; 8],
    motion: Pose,
    pub(super) radius: f64,
    pub(super) friction: f64,
    pub(super) within_reach: bool,
}

impl Obstacle {
    pub fn of(thread: &Thread, positions: &[DVec3]) -> Self {
        let (low, high) = bounds(positions.iter().copied());
        Self {
            nodes: thread.nodes.iter().map(|node| node.mark).zip(positions.iter().copied()).collect(),
            corners: std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), high, low)),
            motion: Pose::at(DVec3::ZERO),
            radius: thread.radius(),
            friction: thread.material.friction_on_itself,
            within_reach: false,
        }
    }

    /// `motion` is all that it has moved since it fell asleep.
    pub fn follow(&mut self, motion: Pose) {
        self.motion = motion;
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (u32, DVec3)> {
        self.nodes.iter().map(|&(mark, at)| (mark, self.motion.point(at)))
    }

    /// These hold until the next search, since tissue that moves by more than its slack brings one about.
    pub(super) fn bounds(&self) -> Kdop {
        let around = |corner: DVec3| Kdop::around_sphere(self.motion.point(corner), self.radius + 2.0 * SLACK_MM);
        self.corners[1..].iter().fold(around(self.corners[0]), |bounds, &corner| bounds.union(&around(corner)))
    }
}
