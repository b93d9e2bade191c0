//! Halves and rejoins segments, so that the thread is fine only where that matters.

use super::{Thread, ThreadNode};
use crate::sim::points::Points;
use glam::DVec3;

/// A segment is halved when the thread turns by more than this at either end, in radians.
const SHARP_TURN: f64 = 0.35;
/// Two are rejoined only where it turns by less than this.
const GENTLE_TURN: f64 = 0.1;
/// Keeps a segment from being rejoined and halved by turns.
const HYSTERESIS_MM: f64 = 0.3;
/// The work is within this distance of the origin. Beyond it, segments may grow by this share of the way, up to a limit.
pub(super) const WORK_MM: f64 = 45.0;
const GROWTH: f64 = 0.4;
const LONGEST_MM: f64 = 13.0;
pub(super) const LYING_MM: f64 = 0.1;

/// Asks for segments no longer than `longest_mm` within `reach_mm` of a place. They may grow steadily beyond.
pub struct Detail {
    pub at_mm: f64,
    pub reach_mm: f64,
    pub longest_mm: f64,
}

#[derive(Clone, Copy)]
struct Vertex {
    node: ThreadNode,
    now: DVec3,
    before: DVec3,
    longest_mm: f64,
}

impl Thread {
    /// The points of any later thread move up or down to make room.
    pub fn remesh(&mut self, details: impl Iterator<Item = Detail>, points: &mut Points) {
        self.refine(details, true, points);
    }

    /// Halves segments for one detail, and rejoins none.
    pub(super) fn split_at(&mut self, detail: Detail, points: &mut Points) {
        self.refine([Detail { reach_mm: self.longest_segment(), ..detail }].into_iter(), false, points);
    }

    fn refine(&mut self, details: impl Iterator<Item = Detail>, rejoin: bool, points: &mut Points) {
        let (x, count) = (self.positions(points), self.nodes.len());
        let longest = self.longest_allowed(details, x);
        let direction = |segment: usize| (x[segment + 1] - x[segment]) / self.segment_length(segment);
        let turns: Vec<f64> = (0..count)
            .map(|i| if i == 0 || i + 1 == count { 0.0 } else { direction(i).distance(direction(i - 1)) })
            .collect();
        let vertex = |i: usize| Vertex {
            node: self.nodes[i],
            now: x[i],
            before: points.before[self.first + i],
            longest_mm: longest[i],
        };

        let mut vertices = vec![vertex(0)];
        let mut i = 0;
        while i + 1 < count {
            if rejoin && self.can_rejoin(i, &longest, &turns) {
                i += 1;
            } else {
                self.subdivide(vertex(i), vertex(i + 1), turns[i].max(turns[i + 1]) > SHARP_TURN, &mut vertices);
            }
            i += 1;
            vertices.push(vertex(i));
        }
        if vertices.iter().map(|vertex| vertex.node.mark).eq(self.nodes.iter().map(|node| node.mark)) {
            return;
        }
        let ids = self.ids();
        let old = std::mem::replace(&mut self.nodes, vertices.iter().map(|vertex| vertex.node).collect());
        self.forget_changed_curls(&old);
        points.now.splice(ids.clone(), vertices.iter().map(|vertex| vertex.now));
        points.before.splice(ids, vertices.iter().map(|vertex| vertex.before));
    }

    fn forget_changed_curls(&mut self, old: &[ThreadNode]) {
        let corners =
            |nodes: &[ThreadNode], i: usize| [0, 1, 2, 3].map(|corner| nodes.get(i + corner).map(|node| node.mark));
        for i in 0..self.nodes.len() {
            if corners(old, old.partition_point(|node| node.mark < self.nodes[i].mark)) != corners(&self.nodes, i) {
                self.nodes[i].curl = None;
            }
        }
    }

    /// By node. It is negative well inside a detail's reach.
    fn longest_allowed(&self, details: impl Iterator<Item = Detail>, x: &[DVec3]) -> Vec<f64> {
        let near_mm = self.longest_segment() + 2.0 * HYSTERESIS_MM;
        let at_distance = |at: &DVec3| (near_mm + GROWTH * (at.length() - WORK_MM).max(0.0)).min(LONGEST_MM);
        let mut longest: Vec<f64> = x.iter().map(at_distance).collect();
        for Detail { at_mm, reach_mm, longest_mm } in details {
            let (segment, _) = self.locate(at_mm);
            for i in [segment, segment + 1] {
                longest[i] = longest[i].min(longest_mm - reach_mm + (self.along(i) - at_mm).abs());
            }
        }
        for i in 1..longest.len() {
            longest[i] = longest[i].min(longest[i - 1] + self.segment_length(i - 1));
        }
        for i in (1..longest.len()).rev() {
            longest[i - 1] = longest[i - 1].min(longest[i] + self.segment_length(i - 1));
        }
        longest
    }

    /// Whether segments `i` and `i + 1` are the halves of one that may be whole again.
    fn can_rejoin(&self, i: usize, longest: &[f64], turns: &[f64]) -> bool {
        let marks = |segment: usize| Some(self.nodes.get(segment + 1)?.mark - self.nodes[segment].mark);
        let half = self.nodes[i + 1].mark - self.nodes[i].mark;
        let no_finer = |neighbour: Option<u32>| neighbour.is_none_or(|marks| marks >= half);
        marks(i + 1) == Some(half)
            && self.nodes[i].mark.is_multiple_of(2 * half)
            && no_finer(i.checked_sub(1).and_then(marks))
            && no_finer(marks(i + 2))
            && (i..=i + 2).all(|k| turns[k] < GENTLE_TURN && longest[k] > 2.0 * self.segment_length(i) + HYSTERESIS_MM)
    }

    /// Appends the nodes that belong between two. They lie on the segment, so nothing moves.
    fn subdivide(&self, from: Vertex, to: Vertex, sharp: bool, vertices: &mut Vec<Vertex>) {
        let marks = to.node.mark - from.node.mark;
        let (length, longest) = (f64::from(marks) * self.mm_per_mark, from.longest_mm.min(to.longest_mm));
        if marks > 1 && (sharp || length > longest) {
            let middle = Vertex {
                node: ThreadNode {
                    mark: from.node.mark + marks / 2,
                    set: from.node.set.midpoint(to.node.set),
                    ..from.node
                },
                now: from.now.midpoint(to.now),
                before: from.before.midpoint(to.before),
                longest_mm: longest + length / 2.0,
            };
            self.subdivide(from, middle, false, vertices);
            vertices.push(middle);
            self.subdivide(middle, to, false, vertices);
        }
    }
}
