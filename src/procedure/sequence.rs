//! The one way that assistance is put in order: parts that are done one after another, each against a clock.

use crate::sim::STEPS_PER_SECOND;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A hand that has been stopped for this long gives up on getting there.
const PATIENCE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// No task takes longer than this, even if the hand is still creeping.
const LONGEST_STEPS: u32 = 4 * STEPS_PER_SECOND;

/// How long the present part has taken.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Clock {
    pub steps: u32,
    stalled_steps: u32,
}

impl Clock {
    pub fn is_overdue(self) -> bool {
        self.steps > LONGEST_STEPS
    }

    pub fn is_out_of_patience(self) -> bool {
        self.stalled_steps > PATIENCE_STEPS || self.is_overdue()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sequence<T> {
    parts: VecDeque<T>,
    clock: Clock,
}

impl<T: Copy> Sequence<T> {
    pub fn of(parts: impl IntoIterator<Item = T>) -> Self {
        Self { parts: parts.into_iter().collect(), clock: Clock::default() }
    }

    pub fn current(&self) -> Option<T> {
        self.parts.front().copied()
    }

    /// The present part, and those still to come.
    pub fn left(&self) -> impl Iterator<Item = T> {
        self.parts.iter().copied()
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Spends a step on the present part.
    pub fn tick(&mut self, stalled: bool) {
        let Clock { steps, stalled_steps } = self.clock;
        self.clock = Clock { steps: steps + 1, stalled_steps: if stalled { stalled_steps + 1 } else { 0 } };
    }

    pub fn restart_clock(&mut self) {
        self.clock = Clock::default();
    }

    pub fn move_on(&mut self) {
        self.parts.pop_front();
        self.restart_clock();
    }
}
