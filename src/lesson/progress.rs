//! What a student has achieved so far, and where they were.

use super::file::{Format, MEGABYTE};
use super::{Lesson, Mode};
use crate::procedure::SettingError;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const PROGRESS: Format =
    Format { name: "deepstitch-progress", noun: "a record of progress", version: 1, most_bytes: 5 * MEGABYTE };

/// A pass is better than any fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Best {
    pub passed: bool,
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    format: String,
    version: u32,
    /// The lesson that was open. This and `best` name a lesson by its key.
    pub last: Option<(String, Mode)>,
    pub best: BTreeMap<String, BTreeMap<Mode, Best>>,
    /// The lessons that have been opened from files.
    pub own_lessons: Vec<Lesson>,
}

impl Default for Progress {
    fn default() -> Self {
        let (format, version) = (PROGRESS.name.to_owned(), PROGRESS.version);
        Self { format, version, last: None, best: BTreeMap::new(), own_lessons: Vec::new() }
    }
}

impl Progress {
    pub fn read(bytes: &[u8]) -> Result<Self, SettingError> {
        let progress: Self = PROGRESS.read(bytes)?;
        progress.check().map(|()| progress)
    }

    pub fn check(&self) -> Result<(), SettingError> {
        PROGRESS.check(&self.format, self.version)?;
        self.own_lessons.iter().try_for_each(Lesson::check)
    }

    /// It takes the place of any other with its id.
    pub fn add_lesson(&mut self, lesson: Lesson) {
        self.own_lessons.retain(|own| !own.id.eq_ignore_ascii_case(&lesson.id));
        self.own_lessons.push(lesson);
    }

    /// Keeps the better of each pair of scores, and goes to where `other` was.
    pub fn merge(&mut self, other: Self) {
        for (key, modes) in other.best {
            modes.into_iter().for_each(|(mode, best)| self.record(&key, mode, best));
        }
        other.own_lessons.into_iter().for_each(|lesson| self.add_lesson(lesson));
        self.last = other.last;
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("progress is plain data")
    }

    pub fn record(&mut self, key: &str, mode: Mode, result: Best) {
        let best = self.best.entry(key.to_owned()).or_default().entry(mode).or_insert(result);
        *best = result.max(*best);
    }
}
