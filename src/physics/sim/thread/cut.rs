//! Cutting a thread in two, and taking its nodes in and out of the world's points.

use super::{Detail, MARKS_PER_SUTURE, Thread};
use crate::geometry::Pose;
use crate::sim::points::Points;
use glam::DVec3;

impl Thread {
    /// Takes out the one shortest segment nearest `mm`, and returns the thread beyond it. Each part keeps a segment, so
    /// a thread of under three is left whole.
    pub fn cut(&mut self, mm: f64, points: &mut Points) -> Option<Self> {
        let margin = 1.5 * self.mm_per_mark;
        if self.length() < 2.0 * margin {
            return None;
        }
        let at_mm = mm.clamp(margin, self.length() - margin);
        self.split_at(Detail { at_mm, reach_mm: 0.0, longest_mm: 0.0 }, points);
        let kept = self.locate(at_mm).0 + 1;
        let nodes = self.nodes.split_off(kept);
        Some(Self { first: self.first + kept, nodes, ..*self })
    }

    /// Whether `other` lay further from the needle on the same suture.
    pub fn precedes(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|thread| thread.nodes[0].mark);
        own < others && own / MARKS_PER_SUTURE == others / MARKS_PER_SUTURE
    }

    /// Removes the nodes from `points`, and returns where they were.
    pub fn lift_out(&self, points: &mut Points) -> Vec<DVec3> {
        points.before.drain(self.ids());
        points.now.drain(self.ids()).collect()
    }

    /// Appends the nodes to `points`, at rest, after the whole thread has been carried by `motion`.
    pub fn put_back(&mut self, positions: &[DVec3], motion: &Pose, points: &mut Points) {
        self.first = points.now.len();
        for (node, &position) in self.nodes.iter_mut().zip(positions) {
            node.set = motion.rotation * node.set;
            points.add(motion.point(position));
        }
    }
}
