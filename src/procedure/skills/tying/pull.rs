//! How hard each hand pulls on a throw.
//!
//! A throw lies flat while both pull alike. Its own friction then takes most of the pull, so a first one is rocked down:
//! each end is eased in turn, and the other runs. If the hands have not swapped, the throw cannot lie flat. The long end
//! takes the pull, and the throws capsize into half hitches that slide along it, until a pull on both ends jams them.

use crate::procedure::hands::ramped_n;
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::MAX_FORCE_N;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// The tension that is kept on each end of a throw while the next is laid. A throw holds only so much in its loop by
/// itself, and would slip back under more, so a share of the rest is kept on it too.
const KEEPING_N: f64 = 0.2;
const SELF_HELD_N: f64 = 0.6;
const KEEPING_SHARE: f64 = 0.7;
/// A throw is brought down with no more than this, and only then tightened. One that follows another must overcome the
/// fingers, or the last would slip back in the slack that they leave.
const SNUG_N: [f64; 2] = [0.15, 3.0 * KEEPING_N];
/// The factors by which a hand's force rises and falls in a step.
const RAMP: [f64; 2] = [1.06, 1.06 * 1.06];
/// One rock, there and back. It goes on for two after the pull has stopped rising.
const ROCK_STEPS: u32 = 2 * STEPS_PER_SECOND / 3;
/// The end that is pulled towards a bridge is always eased by this much.
const LEANING_N: f64 = 0.6;
/// The tail of a sliding throw is only kept straight: with this share of the pull, and at least this force.
const SLIDING_TAIL: (f64, f64) = (0.02, 0.05);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Manner {
    Rocked,
    Flat,
    Sliding,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pull {
    /// What the student has asked for, and what the hands have got to.
    pub tension_n: f64,
    pub force_n: f64,
    pub hardest_n: f64,
    /// What is kept on the ends of the last throw, if there is one.
    pub keeping_n: f64,
    snug_n: f64,
    manner: Manner,
    /// What the tail has got to, while it is being brought up to the long end's pull.
    locking_n: Option<f64>,
    steps: u32,
    rocks_until: u32,
}

impl Pull {
    /// `loop_n` is the tension under the last throw, if that is being held.
    pub fn new(manner: Manner, force_n: f64, loop_n: Option<f64>) -> Self {
        let keeping_n = loop_n.map_or(0.0, |loop_n| (KEEPING_SHARE * (loop_n - SELF_HELD_N)).max(KEEPING_N));
        let snug_n = if loop_n.is_some() { SNUG_N[1].max(1.5 * keeping_n + 0.3) } else { SNUG_N[0] };
        Self {
            tension_n: 0.0,
            force_n,
            hardest_n: 0.0,
            keeping_n,
            snug_n,
            manner,
            locking_n: None,
            steps: 0,
            rocks_until: 0,
        }
    }

    pub fn is_sliding(&self) -> bool {
        self.manner == Manner::Sliding
    }

    pub fn lock(&mut self) {
        (self.locking_n, self.manner) = (Some(self.forces_n(0.0)[0]), Manner::Flat);
    }

    pub fn is_snug(&self) -> bool {
        self.force_n == self.snug_n
    }

    pub fn is_steady(&self) -> bool {
        self.force_n == self.wanted_n() && self.steps >= self.rocks_until && self.locking_n.is_none()
    }

    fn wanted_n(&self) -> f64 {
        self.tension_n.clamp(self.snug_n, MAX_FORCE_N)
    }

    /// These three take it one step towards a goal. It rises only once the hands have been `stopped`.
    pub fn ease(&mut self, to_n: f64) {
        self.force_n = (self.force_n / RAMP[1]).max(to_n);
    }

    pub fn snug(&mut self, stopped: bool) {
        self.force_n = ramped_n(self.force_n, self.snug_n, RAMP, stopped);
    }

    pub fn tighten(&mut self, stopped: bool) {
        if self.manner == Manner::Rocked && self.force_n < self.wanted_n() {
            self.rocks_until = self.steps + 2 * ROCK_STEPS;
        }
        self.steps += 1;
        self.force_n = ramped_n(self.force_n, self.wanted_n(), RAMP, stopped);
        self.hardest_n = self.hardest_n.max(self.force_n);
        let locking_n = self.locking_n.map(|tail_n| ramped_n(tail_n, self.force_n, RAMP, stopped));
        self.locking_n = locking_n.filter(|&tail_n| tail_n < self.force_n);
    }

    /// On the tail, then on the long end. The end that is pulled towards the bridge does the easing, since a buried throw
    /// that is dragged on to the bridge jams there, and leaves a step. `bridgewards` is 1 if that is the long end, and -1 if it is the tail.
    pub fn forces_n(&self, bridgewards: f64) -> [f64; 2] {
        let force_n = self.force_n;
        if self.is_sliding() {
            return [(SLIDING_TAIL.0 * force_n).max(SLIDING_TAIL.1.min(force_n)), force_n];
        }
        let rocks = f64::from(self.steps) / f64::from(ROCK_STEPS);
        let swing = if self.steps < self.rocks_until { libm::sin(TAU * rocks) } else { 0.0 };
        let room_n = (force_n - SNUG_N[1]).max(0.0);
        let rocked_n = |end: f64| room_n * (1.0 + end * bridgewards) / 2.0 * (-end * swing).max(0.0);
        let leant_n = |end: f64| room_n.min(LEANING_N) * (end * bridgewards).max(0.0);
        let [tail, long] = [-1.0, 1.0].map(|end| force_n - rocked_n(end).max(leant_n(end)));
        [self.locking_n.unwrap_or(tail), long]
    }
}
