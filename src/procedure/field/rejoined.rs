//! Cutting a run's last loop leaves two pieces of thread. They are one stitch for as long as its knot holds both.

use super::Field;
use crate::sim::piece::Piece;
use glam::DVec3;
use std::borrow::Cow;

/// An end is in a knot if this many of its nodes are within this many diameters of both the knot's own ends. Nodes are a
/// diameter apart there, so an ear that only lies across the knot has fewer.
const TIED_NODES: usize = 12;
const TOUCHING_DIAMETERS: f64 = 1.6;

impl<'a> Field<'a> {
    /// Every piece with its nodes, the needle's first. Two that a cut loop has left are given as one.
    pub fn threads(self) -> impl Iterator<Item = (Cow<'a, Piece>, Vec<DVec3>)> {
        let (world, awake) = (self.0, 1..self.0.pieces.len());
        let pairs = awake.clone().flat_map(|head| awake.clone().map(move |tail| [head, tail]));
        let tied = Vec::from_iter(pairs.filter(|pair| self.is_tied_in(pair.map(|index| &world.pieces[index]))));
        world.threads().enumerate().filter_map(move |(index, (piece, mut nodes))| {
            let Some(&[head, tail]) = tied.iter().find(|pair| pair.contains(&index)) else {
                return Some((Cow::Borrowed(piece), nodes));
            };
            nodes.extend(world.pieces[tail].thread.positions(&world.points));
            (index == head).then(|| (Cow::Owned(piece.rejoined(&world.pieces[tail])), nodes))
        })
    }

    /// Those that are off the needle.
    pub fn finished(self) -> impl Iterator<Item = Cow<'a, Piece>> {
        self.threads().skip(1).map(|(piece, _)| piece)
    }

    /// Whether the thread went from `tail` over the skin to `head`, and is in the knot between that one's ends.
    fn is_tied_in(self, [head, tail]: [&Piece; 2]) -> bool {
        if !head.thread.precedes(&tail.thread) {
            return false;
        }
        let [last, run] = [head, tail].map(|piece| self.bites_of(&piece.track, 0.0));
        let (Some(down), Some(up), Some(before)) = (last.first(), last.last(), run.last()) else { return false };
        let pressed = |Piece { thread, .. }: &Piece, from_mm: f64, to_mm: f64| {
            let nodes = thread.positions(&self.0.points).iter().enumerate();
            let is_pressed = |node: usize| thread.nodes[node].knotted && (from_mm..to_mm).contains(&thread.along(node));
            Vec::from_iter(nodes.filter(|&(node, _)| is_pressed(node)).map(|(_, &at)| at))
        };
        let ends = [pressed(head, 0.0, up.exit.along), pressed(head, down.entry.along, f64::MAX)];
        let reach_mm = TOUCHING_DIAMETERS * head.thread.material.diameter_mm;
        let touches_both = |at: &&DVec3| ends.iter().all(|end| end.iter().any(|other| other.distance(**at) < reach_mm));
        before.runs_over_to(down)
            && pressed(tail, 0.0, before.exit.along).iter().filter(touches_both).count() >= TIED_NODES
    }
}
