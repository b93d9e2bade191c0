//! The part of a bite that a free end has been drawn out of. The channel is still there, and an end that slides back
//! follows it.

use super::{ControlPair, Suture, Track};
use crate::sim::points::Points;

/// An end must be this far past a face to take up its pair again, so that it does not come and go.
const REENTRY_MM: f64 = 0.05;

/// The pairs beyond each end, with the nearest last. A needle cuts its own way, and has none.
#[derive(Clone, Default)]
pub struct Vacated {
    pub head: Vec<ControlPair>,
    pub tail: Vec<ControlPair>,
}

impl Vacated {
    /// At a cut, each piece's pairs lie beyond the other's new end. Returns those of the piece `beyond` it.
    pub fn cut(&mut self, before: &[ControlPair], beyond: &[ControlPair]) -> Self {
        let mut other = self.clone();
        other.head.extend(before.iter().rev().filter(|pair| pair.intact.is_none()).cloned());
        self.tail.extend_from_slice(beyond);
        other
    }
}

impl Track {
    /// Takes up the pairs that an end has slid back to. Returns whether there were any.
    pub(super) fn reenter(&mut self, suture: &Suture, points: &Points) -> bool {
        let count = self.pairs.len();
        let regained = |vacated: &mut Vec<ControlPair>, outermost: &ControlPair, end: f64| {
            let apart = |pair: &ControlPair| pair.face_point(points).distance(outermost.face_point(points));
            let overhang = end - outermost.along;
            let left = vacated.pop_if(|pair| overhang.abs() > apart(pair) + REENTRY_MM)?;
            let along = outermost.along + apart(&left).copysign(overhang);
            let mut pair = ControlPair::new(left.face, left.barycentric, along);
            (pair.surface_face, pair.beyond) = (left.surface_face, left.beyond);
            Some(pair.seated(suture, points))
        };
        loop {
            let Some(first) = self.pairs.first().filter(|first| !first.is_entry()) else {
                break self.vacated.tail.clear();
            };
            let Some(pair) = regained(&mut self.vacated.tail, first, suture.length()) else { break };
            self.pairs.insert(0, pair);
        }
        loop {
            let Some(last) = self.pairs.last().filter(|last| last.beyond.is_some()) else {
                break self.vacated.head.clear();
            };
            let Some(pair) = regained(&mut self.vacated.head, last, 0.0) else { break };
            self.pairs.push(pair);
        }
        self.pairs.len() != count
    }
}
