//! The part of a bite that a free end has been drawn out of. The channel is still there, and an end that slides back
//! follows it.

use super::{ControlPair, Suture, Track};
use crate::sim::points::Points;
use serde::{Deserialize, Serialize};

/// An end must be this far past a pair to take it up again, so that it does not come and go.
const REENTRY_MM: f64 = 0.05;
/// It must also be this near the pair's face, or it has gone another way.
const CHANNEL_MM: f64 = 0.5;

/// The pairs beyond one end, with the nearest last. Each keeps how far along the thread it was from the next one in. The
/// distance between their faces would not do, because thread can be bunched in a crushed bite.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Vacated(Vec<(ControlPair, f64)>);

impl Vacated {
    /// `pairs` go inwards, and the last of them stays on the thread.
    pub fn leave<'a>(&mut self, pairs: impl Iterator<Item = &'a ControlPair> + Clone) {
        self.0.extend(pairs.clone().zip(pairs.skip(1)).map(|(pair, inner)| (pair.clone(), pair.along - inner.along)));
    }

    /// The nearest pair, if the end has come back to it. `outermost` is the last that it has, unless it has left the bite.
    fn regain(&mut self, outermost: Option<&ControlPair>, suture: &Suture, points: &Points) -> Option<ControlPair> {
        let Some(outermost) = outermost else {
            self.0.clear();
            return None;
        };
        let on_thread = REENTRY_MM..suture.length() - REENTRY_MM;
        let (left, spacing) = self.0.pop_if(|(left, spacing)| {
            let along = outermost.along + *spacing;
            on_thread.contains(&along)
                && suture.position_at(along, points).distance(left.face_point(points)) < CHANNEL_MM
        })?;
        let mut pair = ControlPair::new(left.face, left.barycentric, outermost.along + spacing);
        (pair.surface_face, pair.beyond) = (left.surface_face, left.beyond);
        Some(pair.seated(suture, points))
    }
}

impl Track {
    /// Takes up the pairs that an end has slid back to. Returns whether there were any.
    pub(super) fn reenter(&mut self, suture: &Suture, points: &Points) -> bool {
        let Self { pairs, past_head, past_tail, .. } = self;
        let count = pairs.len();
        while let Some(pair) = past_tail.regain(pairs.first().filter(|first| !first.is_entry()), suture, points) {
            pairs.insert(0, pair);
        }
        while let Some(pair) = past_head.regain(pairs.last().filter(|last| last.beyond.is_some()), suture, points) {
            pairs.push(pair);
        }
        pairs.len() != count
    }
}
