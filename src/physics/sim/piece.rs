//! One length of thread and the track that it lies in. A suture is one piece until it is cut or breaks.

use super::needle::Needle;
use super::points::Points;
use super::stillness::Stillness;
use super::thread::{Place, Thread};
use super::tissue::Mesh;
use super::track::{Suture, Track};
use serde::{Deserialize, Serialize};

/// Straight thread bears this many times what knotted thread does.
const STRAIGHT_STRENGTH: f64 = 1.7;
/// An overload must last this many steps, so that one unconverged step breaks nothing.
const OVERLOAD_STEPS: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub thread: Thread,
    pub track: Track,
    pub stillness: Stillness,
    overloaded_steps: u32,
}

impl Piece {
    pub fn new(thread: Thread, track: Track) -> Self {
        Self { thread, track, stillness: Stillness::default(), overloaded_steps: 0 }
    }

    pub fn suture<'a>(&'a self, needle: Option<&'a Needle>) -> Suture<'a> {
        Suture { needle, thread: &self.thread }
    }

    /// Returns the part beyond `place`. `swage_mm` is the length of this piece's needle, if it has one.
    pub fn cut(&mut self, place: Place, swage_mm: f64, mesh: &Mesh, points: &mut Points) -> Option<Self> {
        let beyond = self.thread.cut(self.thread.mm_at(place), points)?;
        let track = self.track.cut(swage_mm + self.thread.mm_at(beyond.place(0.0)), mesh);
        self.stillness = Stillness::default();
        Some(Self::new(beyond, track))
    }

    /// A copy for measuring, which goes on `beyond` a cut. One segment stands for what was cut out, and its nodes are not
    /// among the world's points.
    pub fn rejoined(&self, beyond: &Self) -> Self {
        let (mut thread, mut track) = (self.thread.clone(), Track::new(self.track.puncture_force_n));
        thread.nodes.extend(&beyond.thread.nodes);
        track.pairs.clone_from(&beyond.track.pairs);
        track.pairs.iter_mut().for_each(|pair| pair.shift(thread.mm_at(beyond.thread.place(0.0))));
        track.pairs.extend_from_slice(&self.track.pairs);
        Self::new(thread, track)
    }

    /// The mean tension where it runs through tissue, from the pair `first` on if that is given.
    pub fn loop_tension_n(&self, swage_mm: f64, first: Option<usize>) -> f64 {
        self.tension_in_n(swage_mm, first.unwrap_or(0)..self.track.pairs.len())
    }

    /// The same over some of its track's pairs.
    pub fn tension_in_n(&self, swage_mm: f64, pairs: std::ops::Range<usize>) -> f64 {
        let tensions = self.track.pairs[pairs]
            .iter()
            .map(|pair| (self.thread.tension(self.thread.locate(pair.along - swage_mm).0).max(0.0), pair.share_mm));
        let (sum, length) = tensions.fold((0.0, 1e-9), |(sum, length), (n, mm)| (sum + n * mm, length + mm));
        sum / length
    }

    /// Where it is breaking, if it is. Call once a step.
    pub fn breaking_place(&mut self) -> Option<Place> {
        let thread = &self.thread;
        let load =
            |node: usize| thread.tension(node) / if thread.nodes[node].knotted { 1.0 } else { STRAIGHT_STRENGTH };
        let worst = (0..thread.nodes.len()).max_by(|&a, &b| load(a).total_cmp(&load(b)))?;
        self.overloaded_steps = if load(worst) > thread.material.knot_pull_n { self.overloaded_steps + 1 } else { 0 };
        (self.overloaded_steps >= OVERLOAD_STEPS).then(|| {
            self.overloaded_steps = 0;
            // A taut stretch is loaded alike all along, and parts where it is bent most.
            let alike = (0..thread.nodes.len()).filter(|&node| load(node) > 0.98 * load(worst));
            thread
                .place(thread.along(alike.max_by(|&a, &b| thread.kink(a).total_cmp(&thread.kink(b))).unwrap_or(worst)))
        })
    }
}

/// The piece that has this place on it.
pub fn thread_at(pieces: &[Piece], place: Place) -> Option<&Thread> {
    pieces.iter().map(|piece| &piece.thread).find(|thread| thread.has(place))
}
