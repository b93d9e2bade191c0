//! Keeping the attempt in hand and the progress, in a store that other tabs write to as well.

use super::Desk;
use super::shelf::Shelf;
use crate::lesson::{Attempt, Lesson, Mode, Progress, Study};
use crate::procedure::{Choice, SettingError};
use crate::view::session::Notice;
use std::cell::RefCell;
use std::rc::Rc;

pub const PROGRESS_KEY: &str = "progress";

/// The attempt in hand, as this page last read or wrote it. It can still be had after a panic.
pub type Kept = Rc<RefCell<Option<String>>>;

pub fn attempt_key(key: &str, mode: Mode) -> String {
    format!("attempt.{key}.{}", mode.word())
}

/// Whatever cannot be read is copied aside, since a later release may be able to.
pub fn take_down<T>(
    shelf: &mut Shelf,
    key: &str,
    read: fn(&[u8]) -> Result<T, SettingError>,
) -> Result<Option<T>, Notice> {
    let Some(text) = shelf.get(key) else { return Ok(None) };
    read(text.as_bytes()).map(Some).map_err(|_| {
        shelf.copy_aside(key, &format!("{key}.unread"));
        Notice::NotRestored
    })
}

impl Desk {
    fn own_key(&self) -> String {
        let own = self.visitor.as_ref().map_or(&self.session, |(_, own)| own);
        attempt_key(&self.key, own.study.mode)
    }

    fn displaced_key(&self) -> String {
        format!("{}.displaced", self.own_key())
    }

    pub fn kept(&self) -> Kept {
        self.kept.clone()
    }

    /// Stores the attempt in hand. Another tab's is left alone if there is nothing new here, and otherwise moved aside.
    /// So is work from other physics, when it is first added to.
    pub fn save(&mut self) {
        let own = self.visitor.is_none() && self.session.study.mode != Mode::Watch && !self.key.is_empty();
        let (is_new, key) = (std::mem::take(&mut self.session.unsaved), self.own_key());
        if is_new && std::mem::take(&mut self.session.outdated) && !self.has_displaced_work() {
            self.revision += 1;
            self.shelf.copy_aside(&key, &self.displaced_key());
        }
        let foreign = self.shelf.get(&key).filter(|stored| Some(stored) != self.kept.borrow().as_ref());
        let Some(attempt) = (own && (is_new || foreign.is_none())).then(|| self.attempt()).flatten() else { return };
        let adds_nothing = |other: Attempt| attempt.actions.starts_with(&other.actions);
        if foreign.is_some_and(|text| !Attempt::read(text.as_bytes()).is_ok_and(adds_nothing)) {
            (self.session.notice, self.revision) = (Some(Notice::OtherTab), self.revision + 1);
            self.shelf.copy_aside(&key, &self.displaced_key());
        }
        if attempt.is_begun() {
            self.shelf.claim_slot();
        }
        let text = attempt.to_json();
        self.kept.replace(Some(text.clone()));
        self.keep(&key, text);
    }

    pub(super) fn kept_attempt(&self) -> Option<Attempt> {
        Attempt::read(self.kept.borrow().as_ref()?.as_bytes()).ok()
    }

    /// Starts on a fresh wound. The student can switch back to the attempt that was in hand.
    pub(super) fn start_afresh(&mut self, lesson: Lesson) -> Result<(), SettingError> {
        let session = self.session.again(Study::new(lesson, self.session.study.mode))?;
        self.save();
        if let Some(attempt) = self.kept_attempt().filter(Attempt::is_begun) {
            self.shelf.set(&self.displaced_key(), attempt.to_json());
        }
        self.enter(session);
        Ok(())
    }

    pub(super) fn has_displaced_work(&self) -> bool {
        self.shelf.get(&self.displaced_key()).is_some()
    }

    /// Exchanges the attempt in hand with the one that was moved aside.
    pub fn swap_work(&mut self) -> Result<(), SettingError> {
        self.close_file();
        self.save();
        let Some(displaced) = self.shelf.get(&self.displaced_key()) else { return Ok(()) };
        self.shelf.copy_aside(&self.own_key(), &self.displaced_key());
        self.keep(&self.own_key(), displaced);
        self.reopen(&self.key.clone(), self.session.study.mode)
    }

    /// Goes to the stored attempt, and does not first save the one in hand over it.
    pub(super) fn reopen(&mut self, key: &str, mode: Mode) -> Result<(), SettingError> {
        (self.key, self.session.notice) = (String::new(), None);
        self.choose(key, mode)
    }

    pub(super) fn save_progress(&mut self) {
        if let Ok(Some(mut stored)) = take_down(&mut self.shelf, PROGRESS_KEY, Progress::read) {
            stored.merge(std::mem::take(&mut self.progress));
            self.progress = stored;
        }
        self.keep(PROGRESS_KEY, self.progress.to_json());
        self.revision += 1;
    }

    pub(super) fn keep(&mut self, key: &str, text: String) {
        if !self.shelf.set(key, text) && self.unkept.insert(key.to_owned()) {
            self.session.notice = Some(Notice::NotSaved);
        }
    }
}
