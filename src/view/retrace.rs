//! Where a demonstration stood as each of its last captions came up, so that it can be stepped back.

use super::demonstrator::Demonstrator;
use crate::procedure::{Operation, Snapshot};
use std::collections::VecDeque;

/// More than two throws. A replay reaches the rest.
const MOST_MARKS: usize = 24;

struct Mark {
    snapshot: Snapshot,
    demonstrator: Demonstrator,
}

#[derive(Default)]
pub struct Retrace {
    marks: VecDeque<Mark>,
    /// Whether it is to pause at the next caption.
    pub is_stepping: bool,
}

impl Retrace {
    pub fn can_go_back(&self) -> bool {
        self.marks.len() > 1
    }

    pub fn mark(&mut self, operation: &Operation, demonstrator: &Demonstrator) {
        self.marks.retain(|mark| mark.snapshot.steps < operation.recording().steps);
        self.marks.push_back(Mark { snapshot: operation.clone().into(), demonstrator: demonstrator.clone() });
        if self.marks.len() > MOST_MARKS {
            self.marks.pop_front();
        }
    }

    /// To the caption before the one that is up `now`.
    pub fn go_back(&mut self, now: &Operation) -> Option<(Operation, Demonstrator)> {
        self.can_go_back().then(|| self.marks.pop_back())?;
        let Mark { snapshot, demonstrator } = self.marks.back()?;
        Some((snapshot.restore(&now.recording().actions), demonstrator.clone()))
    }
}
