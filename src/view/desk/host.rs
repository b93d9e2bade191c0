//! What the page's address, a host page or a course platform asks of the desk.

use super::{ASSIGNED, Desk, attempt_key, catalogue, find};
use crate::lesson::{Bookmark, Lesson, Mode, Outcome, State, USUAL_LESSON};
use crate::procedure::SettingError;
use crate::view::session::Notice;
use serde::Deserialize;

/// What a course platform kept from the last launch, and a random number for a first one.
#[derive(Deserialize)]
pub struct Launch {
    pub bookmark: String,
    pub slot: u32,
}

impl Desk {
    /// `lesson` is a key, or the text of a lesson to set. What is not given is as it was last time.
    pub fn load(&mut self, lesson: Option<&str>, mode: Option<Mode>) -> Result<(), SettingError> {
        let key = match lesson.map(|text| text.trim_start_matches('\u{feff}').trim()) {
            Some(text) if text.starts_with('{') => self.assign(Lesson::read(text.as_bytes())?),
            Some(key) => {
                let (key, _) = find(catalogue(&self.progress, None), key)?;
                self.assigned = None;
                key
            }
            None => {
                let last = self.progress.last.clone().map(|(key, _)| key);
                last.filter(|key| self.lesson(key).is_ok()).unwrap_or(USUAL_LESSON.to_owned())
            }
        };
        let last_mode = self.progress.last.as_ref().filter(|(last, _)| *last == key).map(|&(_, mode)| mode);
        self.choose(&key, mode.or(last_mode).unwrap_or_default())
    }

    /// Returns its key.
    fn assign(&mut self, lesson: Lesson) -> String {
        let key = format!("{ASSIGNED}{}", lesson.id);
        if let Some(Bookmark { mode, best, .. }) = &self.bookmark {
            best.iter().for_each(|(&mode, &best)| self.progress.record(&key, mode, best));
            self.progress.last = mode.map(|mode| (key.clone(), mode));
        }
        self.assigned = Some(lesson);
        key
    }

    pub(super) fn take_bookmark(&mut self, launch: &Launch) {
        let read = Bookmark::read(&launch.bookmark);
        self.session.notice = (read.is_err() && !launch.bookmark.is_empty()).then_some(Notice::NotRestored);
        let bookmark = read.unwrap_or_else(|_| Bookmark::new(launch.slot));
        self.shelf.move_to_slot(bookmark.slot);
        // One from a later release is left for that release.
        self.bookmark = Some(bookmark).filter(|_| !Bookmark::is_newer(&launch.bookmark));
    }

    pub fn bookmark(&self) -> Option<String> {
        let (mut bookmark, key) = (self.bookmark.clone()?, format!("{ASSIGNED}{}", self.assigned.as_ref()?.id));
        bookmark.best = self.progress.best.get(&key).cloned().unwrap_or_default();
        bookmark.mode = self.progress.last.as_ref().filter(|(last, _)| *last == key).map(|&(_, mode)| mode);
        Some(bookmark.to_json())
    }

    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    /// The student's own attempt, even while it is being simulated again or a file is open. Watch has none.
    pub fn own_attempt(&mut self) -> Option<String> {
        self.save();
        self.kept.borrow().clone()
    }

    pub fn state(&mut self) -> String {
        self.save();
        State::new(self.progress.clone(), self.assigned.clone(), self.kept_attempt()).to_json()
    }

    /// A state that is refused changes nothing.
    pub fn set_state(&mut self, text: &str) -> Result<(), SettingError> {
        let State { progress, assigned, attempt, .. } = State::read(text.as_bytes())?;
        let (key, mode) = progress.last.clone().unwrap_or((USUAL_LESSON.to_owned(), Mode::default()));
        let (key, _) = find(catalogue(&progress, assigned.as_ref()), &key)?;
        self.close_file();
        self.save();
        self.progress.merge(progress);
        if let Some(attempt) = attempt {
            self.keep(&attempt_key(&key, mode), attempt.to_json());
        }
        self.assigned = assigned;
        self.reopen(&key, mode)
    }
}
