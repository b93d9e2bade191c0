//! The course as one student has it: which lesson is open, what is stored, and any file that is being looked at.

#[cfg(test)]
mod format_tests;
mod host;
#[cfg(test)]
mod host_tests;
mod keeping;
#[cfg(test)]
mod keeping_tests;
mod sandbox;
mod shelf;
#[cfg(test)]
mod tests;

pub use host::Launch;
pub use keeping::Kept;
pub use shelf::Store;

use super::Session;
use super::debrief::Debrief;
use crate::lesson::{
    ATTEMPT, Attempt, Best, Bookmark, Header, INTRODUCTION, LESSON, Lesson, Mode, Outcome, Progress, Study, course,
};
use crate::procedure::SettingError;
use keeping::{PROGRESS_KEY, attempt_key, take_down};
use serde::Serialize;
use serde_json::json;
use shelf::Shelf;
use std::collections::{BTreeMap, BTreeSet};

/// The key of a lesson from a file, or of one that is set, starts so. It cannot then replace one of the course's.
const OWN: &str = "file:";
const ASSIGNED: &str = "set:";

pub struct Desk {
    pub session: Session,
    shelf: Shelf,
    kept: Kept,
    progress: Progress,
    /// Of the lesson that is open. It is empty until one is.
    key: String,
    /// A lesson that a teacher has set, which takes the course's place.
    assigned: Option<Lesson>,
    /// What a course platform is to keep, if one launched the page.
    bookmark: Option<Bookmark>,
    /// Those that the page has not yet reported.
    outcomes: Vec<Outcome>,
    /// An attempt from a file, and the student's own session, which waits for it to be closed.
    visitor: Option<(Attempt, Session)>,
    /// Counts that change when the page should read the overview, or a debrief, again.
    revision: u32,
    debriefs: u32,
    /// The keys that the store has refused. The student is told once for each.
    unkept: BTreeSet<String>,
}

#[derive(Serialize)]
struct Entry<'a> {
    key: String,
    title: &'a str,
    summary: &'a str,
    best: BTreeMap<Mode, Best>,
}

fn find(lessons: Vec<(String, Lesson)>, key: &str) -> Result<(String, Lesson), SettingError> {
    let keys = Vec::from_iter(lessons.iter().map(|(key, _)| key.as_str())).join(", ");
    let found = lessons.into_iter().find(|(found, _)| found.eq_ignore_ascii_case(key));
    found.ok_or_else(|| SettingError(format!("lesson must be one of {keys}, not \"{key}\"")))
}

/// Each lesson that is on offer, with its key.
fn catalogue(progress: &Progress, assigned: Option<&Lesson>) -> Vec<(String, Lesson)> {
    let keyed = |prefix: &str, lesson: &Lesson| (format!("{prefix}{}", lesson.id), lesson.clone());
    let usual = course().into_iter().filter(|lesson| assigned.is_none() || lesson.id == INTRODUCTION);
    let own = progress.own_lessons.iter().map(|lesson| keyed(OWN, lesson));
    usual.map(|lesson| keyed("", &lesson)).chain(own).chain(assigned.map(|lesson| keyed(ASSIGNED, lesson))).collect()
}

impl Desk {
    /// With no lesson open yet. Without a store, nothing outlasts the page.
    pub fn new(store: Option<Box<dyn Store>>, launch: Option<&Launch>) -> Result<Self, SettingError> {
        let mut desk = Self {
            session: Session::bare(Study::new(course().swap_remove(0), Mode::default()))?,
            shelf: Shelf::new(store),
            kept: Kept::default(),
            progress: Progress::default(),
            key: String::new(),
            assigned: None,
            bookmark: None,
            outcomes: Vec::new(),
            visitor: None,
            revision: 0,
            debriefs: 0,
            unkept: BTreeSet::new(),
        };
        launch.into_iter().for_each(|launch| desk.take_bookmark(launch));
        match take_down(&mut desk.shelf, PROGRESS_KEY, Progress::read) {
            Ok(progress) => desk.progress = progress.unwrap_or_default(),
            Err(notice) => desk.session.notice = Some(notice),
        }
        Ok(desk)
    }

    fn lessons(&self) -> Vec<(String, Lesson)> {
        catalogue(&self.progress, self.assigned.as_ref())
    }

    fn lesson(&self, key: &str) -> Result<(String, Lesson), SettingError> {
        find(self.lessons(), key)
    }

    /// Goes to a lesson, and picks up the attempt that was in hand there.
    pub fn choose(&mut self, key: &str, mode: Mode) -> Result<(), SettingError> {
        let (key, mut lesson) = self.lesson(key)?;
        self.close_file();
        self.save();
        if key == self.key && lesson.sandbox && self.session.study.lesson.sandbox {
            lesson = self.session.study.lesson.clone();
        }
        let mode = lesson.mode_for(mode);
        let stored = take_down(&mut self.shelf, &attempt_key(&key, mode), Attempt::read);
        // Work outlasts a new release of the course, and any change to a teacher's lesson but that of the task itself.
        let is_of_course = ![OWN, ASSIGNED].iter().any(|own| key.starts_with(own));
        let mut session = match &stored {
            // Placed stitches are placed afresh if that loses nothing, since the physics may have changed.
            Ok(Some(attempt)) if attempt.start_step > 0 && !attempt.is_begun() => {
                self.session.again(Study::new(lesson, mode))?
            }
            Ok(Some(attempt)) if attempt.lesson.sets_task_of(&lesson) => self.session.resuming(attempt, lesson)?,
            Ok(Some(attempt)) if lesson.sandbox && attempt.lesson.sandbox || is_of_course && attempt.is_begun() => {
                self.session.resuming(attempt, attempt.lesson.clone())?
            }
            _ => self.session.again(Study::new(lesson, mode))?,
        };
        session.notice = stored.err().or(self.session.notice.filter(|_| self.key.is_empty()));
        self.kept.replace(self.shelf.get(&attempt_key(&key, mode)));
        self.key = key;
        self.enter(session);
        Ok(())
    }

    fn enter(&mut self, mut session: Session) {
        session.succeed(&self.session);
        (self.progress.last, self.session) = (Some((self.key.clone(), session.study.mode)), session);
        self.save_progress();
    }

    /// Starts the lesson again. Returns to the student's own work first, if a file is open.
    pub fn restart(&mut self) -> Result<(), SettingError> {
        self.close_file();
        let own = &self.session.study.lesson;
        self.start_afresh(if own.sandbox { own.clone() } else { self.lesson(&self.key)?.1 })
    }

    /// Opens a lesson or an attempt. A file that is refused changes nothing.
    pub fn open_file(&mut self, bytes: &[u8]) -> Result<(), SettingError> {
        ATTEMPT.check_size(bytes.len())?;
        if Header::of(bytes)?.format == LESSON.name {
            let lesson = Lesson::read(bytes)?;
            let key = format!("{OWN}{}", lesson.id);
            self.progress.add_lesson(lesson);
            return self.choose(&key, Mode::default());
        }
        self.review(bytes)
    }

    /// Shows someone's attempt, and leaves the student's own work waiting.
    pub fn review(&mut self, bytes: &[u8]) -> Result<(), SettingError> {
        let attempt = Attempt::read(bytes)?;
        let mut session = self.session.reviewing(&attempt)?;
        self.close_file();
        self.save();
        session.succeed(&self.session);
        self.visitor = Some((attempt, std::mem::replace(&mut self.session, session)));
        (self.revision, self.debriefs) = (self.revision + 1, self.debriefs + 1);
        Ok(())
    }

    pub fn close_file(&mut self) {
        if let Some((_, mut own)) = self.visitor.take() {
            own.succeed(&self.session);
            (self.session, self.revision) = (own, self.revision + 1);
        }
    }

    /// The file that is open, or else the student's work as it stands.
    pub fn attempt(&self) -> Option<Attempt> {
        match &self.visitor {
            Some((attempt, _)) => Some(attempt.clone()),
            None if self.session.outdated && !self.session.unsaved => self.kept_attempt(),
            None => Some(Attempt::of(&self.session.study, self.session.work()?)),
        }
    }

    pub fn debrief(&mut self) -> Option<Debrief> {
        let attempt = self.attempt()?;
        if self.visitor.is_none() {
            let actions = self.session.work()?.recording().actions.len();
            if attempt.is_begun() && self.session.debriefed_at != actions {
                self.record(Outcome::of(&attempt));
            }
            self.session.debriefed_at = actions;
        }
        Some(Debrief::of(&attempt))
    }

    fn record(&mut self, mut outcome: Outcome) {
        let Study { lesson, mode, .. } = &self.session.study;
        if *mode != Mode::Watch && !lesson.sandbox {
            self.progress.record(&self.key, *mode, outcome.mark);
            self.save_progress();
            outcome.graded &= self.assigned.is_none() || self.key.starts_with(ASSIGNED);
            self.outcomes.push(outcome);
        }
    }

    /// Returns whether there is anything new to show.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let (toured, was_idle) = (self.session.has_toured(), self.session.is_idle());
        let was_resting = self.session.is_resting();
        let changed = self.session.advance(seconds) && !(was_idle && self.session.is_idle());
        self.debriefs += u32::from(std::mem::take(&mut self.session.debrief_due));
        if !toured && self.session.has_toured() {
            self.record(Outcome::of_tour(&self.session.study));
        }
        // Saving takes some milliseconds, which nobody sees between two actions.
        if self.session.unsaved && self.session.is_between_actions() || !was_resting && self.session.is_resting() {
            self.save();
        }
        changed
    }

    /// The session's status, and the counts that say when to look further.
    pub fn status(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Whole<S> {
            #[serde(flatten)]
            session: S,
            revision: u32,
            debriefs: u32,
        }
        Whole { session: self.session.status(), revision: self.revision, debriefs: self.debriefs }
    }

    /// The course's lessons, and the one that is open.
    pub fn overview(&self) -> serde_json::Value {
        let (lessons, Study { lesson, mode, .. }) = (self.lessons(), &self.session.study);
        let entries = lessons.iter().map(|(key, Lesson { title, summary, .. })| Entry {
            key: key.clone(),
            title,
            summary,
            best: self.progress.best.get(key).cloned().unwrap_or_default(),
        });
        let next = lessons.iter().skip_while(|(key, _)| *key != self.key).nth(1).map(|(key, _)| key);
        json!({
            "lessons": Vec::from_iter(entries),
            "key": self.key,
            "next": next,
            "lesson": lesson,
            "mode": mode,
            "displaced": self.has_displaced_work(),
            "visiting": self.visitor.is_some(),
        })
    }
}
