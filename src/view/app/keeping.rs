//! Keeping the attempt in hand and the progress, in a store that other tabs write to as well.

use super::App;
use super::storage::{ATTEMPTS, Storage};
use crate::error::SettingError;
use crate::lesson::{Attempt, Lesson, Mode, Progress, Source, Study, stem_of};
use crate::procedure::Choice;
use crate::procedure::checkpoint::digest;
use crate::view::checkpoints::{Checkpoints, Made};
use crate::view::notice::Notice;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const PROGRESS_KEY: &str = "progress";
const DISPLACED: &str = ".displaced";

/// The attempt in hand, as this page last read or wrote it. It can still be had after a panic.
pub type Kept = Rc<RefCell<Option<String>>>;

pub fn attempt_key(key: &str, mode: Mode) -> String {
    format!("{ATTEMPTS}{key}.{}", mode.word())
}

/// Whatever cannot be read is copied aside, since a later release may be able to.
pub fn take_down<T>(
    storage: &mut Storage,
    key: &str,
    read: fn(&str) -> Result<T, SettingError>,
) -> Result<Option<T>, Notice> {
    let Some(text) = storage.get(key) else { return Ok(None) };
    read(&text).map(Some).map_err(|_| {
        storage.copy_aside(key, &format!("{key}.unread"));
        Notice::NotRestored
    })
}

impl App {
    fn own_key(&self) -> String {
        let own = self.visitor.as_ref().map_or(&self.session, |(_, own)| own);
        attempt_key(&self.key, own.study.mode)
    }

    fn displaced_key(&self) -> String {
        self.own_key() + DISPLACED
    }

    pub fn kept(&self) -> Kept {
        self.kept.clone()
    }

    /// Stores the attempt in hand. Another tab's is left alone if there is nothing new here, and otherwise moved aside.
    /// So is work from other physics, when it is first added to.
    pub fn save(&mut self) {
        let own = self.visitor.is_none() && self.session.study.mode != Mode::Watch && !self.key.is_empty();
        let (is_new, key) = (std::mem::take(&mut self.session.ledger.unsaved), self.own_key());
        if is_new && std::mem::take(&mut self.session.ledger.outdated) && !self.has_displaced_work() {
            self.revision += 1;
            self.storage.copy_aside(&key, &self.displaced_key());
        }
        let foreign = self.storage.get(&key).filter(|stored| Some(stored) != self.kept.borrow().as_ref());
        let Some(attempt) = (own && (is_new || foreign.is_none())).then(|| self.attempt()).flatten() else { return };
        let adds_nothing = |other: Attempt| attempt.actions.starts_with(&other.actions);
        if foreign.is_some_and(|text| !Attempt::read(&text).is_ok_and(adds_nothing)) {
            (self.session.notice, self.revision) = (Some(Notice::OtherTab), self.revision + 1);
            self.storage.copy_aside(&key, &self.displaced_key());
        }
        let text = attempt.to_json();
        self.kept.replace(Some(text.clone()));
        self.keep_if(attempt.is_begun(), &key, text);
        self.session.ledger.checkpoint_due = true;
    }

    /// A checkpoint of placed stitches that have none, or else of work that has just been stored.
    pub fn make_checkpoint(&mut self, checkpoints: &mut Checkpoints) -> Option<Made> {
        let (key, session) = (self.storage.lasting_key(&self.own_key())?, &mut self.session);
        let is_new = |&(series, _): &(u64, _)| checkpoints.names().all(|name| name.series != series);
        if let Some((series, placed)) = session.timeline.placed().filter(is_new) {
            return checkpoints.make(series, placed);
        }
        let is_due = std::mem::take(&mut session.ledger.checkpoint_due) && session.is_begun();
        checkpoints.make(digest(0, key.as_bytes()), session.work().filter(|_| is_due)?)
    }

    pub(super) fn kept_attempt(&self) -> Option<Attempt> {
        Attempt::read(self.kept.borrow().as_ref()?).ok()
    }

    /// Starts on a fresh wound. The student can switch back to the attempt that was in hand.
    pub(super) fn start_afresh(&mut self, lesson: Lesson) -> Result<(), SettingError> {
        let session = self.session.again(Study::new(lesson, self.session.study.mode))?;
        self.save();
        let (aside, key) = (self.kept_attempt().filter(Attempt::is_begun), self.displaced_key());
        self.enter(session);
        if let Some(attempt) = aside {
            self.keep(&key, attempt.to_json());
            if self.storage.is_unstored(&key) {
                self.storage.guard(&self.own_key());
            }
        }
        Ok(())
    }

    pub(super) fn has_displaced_work(&self) -> bool {
        self.storage.get(&self.displaced_key()).is_some()
    }

    /// Exchanges the attempt in hand with the one that was moved aside.
    pub fn swap_work(&mut self) -> Result<(), SettingError> {
        self.close_file();
        self.save();
        let Some(displaced) = self.storage.get(&self.displaced_key()) else { return Ok(()) };
        self.storage.copy_aside(&self.own_key(), &self.displaced_key());
        self.keep(&self.own_key(), displaced);
        self.reopen(&self.key.clone(), self.session.study.mode)
    }

    /// Goes to the stored attempt, and does not first save the one in hand over it.
    pub(super) fn reopen(&mut self, key: &str, mode: Mode) -> Result<(), SettingError> {
        (self.key, self.session.notice) = (String::new(), None);
        self.choose(key, mode)
    }

    /// Adds what other tabs, and earlier visits, have stored.
    pub(super) fn take_stored_progress(&mut self) {
        let Some(text) = self.storage.get_stored(PROGRESS_KEY) else { return };
        let Ok(stored) = Progress::read(&text) else {
            self.storage.copy_aside(PROGRESS_KEY, &format!("{PROGRESS_KEY}.unread"));
            self.session.notice = self.session.notice.or(self.key.is_empty().then_some(Notice::NotRestored));
            return;
        };
        let last = self.progress.last.clone().or(stored.last.clone());
        let own = std::mem::take(&mut self.progress);
        [stored, own].into_iter().for_each(|progress| self.progress.merge(progress));
        self.progress.last = last;
    }

    pub(super) fn save_progress(&mut self) {
        self.take_stored_progress();
        self.keep_if(!self.progress.best.is_empty(), PROGRESS_KEY, self.progress.to_json());
        self.revision += 1;
    }

    pub(super) fn keep(&mut self, key: &str, text: String) {
        self.keep_if(true, key, text);
    }

    /// In a full store, only what is `precious` is worth another student's unfinished work.
    fn keep_if(&mut self, precious: bool, key: &str, text: String) {
        if self.storage.set(key, text) {
            return;
        }
        if precious && self.storage.make_room_for(key) {
            self.session.notice = Some(Notice::MadeRoom);
        } else if self.unkept.insert(key.to_owned()) {
            self.session.notice = Some(Notice::NotSaved);
        }
    }

    /// Stores the work among `entries`, and moves aside what it takes the place of.
    pub(super) fn keep_begun_attempts(&mut self, entries: BTreeMap<String, String>) {
        for (key, text) in entries.into_iter().rev().filter(|(_, text)| is_begun(text)) {
            if !key.ends_with(DISPLACED) && self.storage.get(&key).is_some_and(|stored| is_begun(&stored)) {
                self.storage.copy_aside(&key, &format!("{key}{DISPLACED}"));
            }
            self.keep(&key, text);
        }
    }

    pub(super) fn has_work_in(&self, key: &str) -> bool {
        let is_begun_in = |&mode: &Mode| self.storage.get(&attempt_key(key, mode)).is_some_and(|text| is_begun(&text));
        self.progress.best.contains_key(key) || Mode::ALL.iter().any(is_begun_in)
    }

    /// Version 1 kept the work in a teacher's lesson under its id alone. Each such attempt moves to its own edition.
    pub(super) fn file_by_edition(&mut self, key: &str, lesson: &Lesson) {
        let Some(source) = [Source::File, Source::Set].into_iter().find(|source| source.key(lesson) == key) else {
            return;
        };
        for (mode, suffix) in Mode::ALL.iter().flat_map(|&mode| [(mode, ""), (mode, DISPLACED)]) {
            let old = attempt_key(stem_of(key), mode) + suffix;
            let Some((text, Ok(attempt))) = self.storage.get(&old).map(|text| (text.clone(), Attempt::read(&text)))
            else {
                continue;
            };
            let is_other = !attempt.is_of(lesson) && !lesson.sandbox;
            let own = if is_other { self.progress.add_earlier_lesson(source, attempt.lesson) } else { key.to_owned() };
            let new = attempt_key(&own, mode) + suffix;
            if self.storage.get(&new).is_none() && self.storage.set(&new, text) {
                self.storage.remove(&old);
            }
        }
    }
}

fn is_begun(text: &str) -> bool {
    Attempt::read(text).is_ok_and(|attempt| attempt.is_begun())
}
