//! Which checkpoints the page can fetch, and which are worth keeping. Losing one costs only time.

use super::Session;
use crate::procedure::checkpoint::{self, digest};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Operation, Recording};
use std::fmt;

/// So many of the latest are kept, for undo to go back by. Of the rest, so many series keep their last.
const RECENT: usize = 24;
const MOST_SERIES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Name {
    /// Which work it is of: one student's in one lesson, or the placing of some stitches.
    pub series: u64,
    /// The digest of the actions that led to it.
    pub actions: u64,
    pub steps: u32,
}

impl Name {
    pub fn of(series: u64, recording: &Recording) -> Self {
        Self { series, actions: recording.digests()[recording.actions.len()], steps: recording.steps }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('-').map(|part| u64::from_str_radix(part, 16).ok());
        Some(Self { series: parts.next()??, actions: parts.next()??, steps: parts.next()??.try_into().ok()? })
    }

    /// Whether a recording with these `digests` passes through it.
    pub fn lies_on(&self, recording: &Recording, digests: &[u64]) -> bool {
        digests[recording.actions.partition_point(|&(at, _)| at < self.steps)] == self.actions
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:x}-{:x}-{:x}", self.series, self.actions, self.steps)
    }
}

pub fn series_of_placing(untouched: &Operation, recipes: &[Recipe]) -> u64 {
    digest(untouched.recording().digests()[0], &postcard::to_allocvec(recipes).expect("a recipe is plain data"))
}

/// One for the page to store, and those for it to delete.
pub struct Made {
    pub name: Name,
    pub bytes: Vec<u8>,
    pub dropped: Vec<Name>,
}

#[derive(Default)]
pub struct Checkpoints {
    /// Those that come with the site.
    shipped: Vec<Name>,
    /// The oldest first.
    stored: Vec<Name>,
}

impl Checkpoints {
    pub fn new(shipped: Vec<Name>, stored: Vec<Name>) -> Self {
        Self { shipped, stored }
    }

    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.shipped.iter().chain(&self.stored).copied()
    }

    /// The one that would spare a session the most waiting.
    pub fn wanted_by(&self, session: &Session) -> Option<Name> {
        let now = session.operation.recording().steps;
        self.names().filter(|&name| session.timeline.is_spared_by(name, now)).max_by_key(|name| name.steps)
    }

    /// Takes a session to a checkpoint, if it still wants that. One that cannot be read is not asked for again.
    pub fn restore(&mut self, name: Name, bytes: &[u8], session: &mut Session) {
        if session.timeline.is_spared_by(name, session.operation.recording().steps) {
            let later = checkpoint::read(bytes, &session.operation);
            match later.filter(|later| Name::of(name.series, later.recording()) == name) {
                Some(later) => session.skip_to(later),
                None => self.forget(name),
            }
        }
    }

    fn forget(&mut self, name: Name) {
        [&mut self.shipped, &mut self.stored].into_iter().for_each(|names| names.retain(|&other| other != name));
    }

    /// None if there is one already, or if an action was taken in this very step, which its name could not tell.
    pub fn make(&mut self, series: u64, operation: &Operation) -> Option<Made> {
        let recording = operation.recording();
        recording.actions.last().filter(|&&(at, _)| at < recording.steps)?;
        let name = Some(Name::of(series, recording)).filter(|&name| self.names().all(|other| other != name))?;
        Some(Made { name, bytes: checkpoint::write(operation), dropped: self.add(name) })
    }

    /// Returns those that make room for it.
    fn add(&mut self, name: Name) -> Vec<Name> {
        self.stored.push(name);
        let (mut series, mut dropped) = (Vec::new(), Vec::new());
        for (age, name) in self.stored.iter().rev().enumerate() {
            if !series.contains(&name.series) && series.len() < MOST_SERIES {
                series.push(name.series);
            } else if age >= RECENT {
                dropped.push(*name);
            }
        }
        self.stored.retain(|name| !dropped.contains(name));
        dropped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_work_in_one_lesson_leaves_the_last_of_the_others_and_the_store_is_bounded() {
        let mut checkpoints = Checkpoints::default();
        let mut work = |series, count| {
            (0..count).for_each(|steps| drop(checkpoints.add(Name { series, actions: 7, steps })));
            checkpoints.stored.clone()
        };
        work(1, 5);
        let stored = work(2, 200);
        assert_eq!((stored.len(), stored[0]), (RECENT + 1, Name { series: 1, actions: 7, steps: 4 }));
        assert!((3..100).all(|series| work(series, 9).len() <= RECENT + MOST_SERIES));
        assert_eq!(Name::parse(&stored[0].to_string()), Some(stored[0]));
    }
}
