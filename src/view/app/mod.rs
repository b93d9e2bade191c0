//! The course as one student has it: which lesson is open, what is stored, and any file that is being looked at.

mod catalogue;
#[cfg(test)]
mod checkpoint_tests;
mod enrolment;
#[cfg(test)]
mod enrolment_tests;
#[cfg(test)]
mod format_tests;
mod host;
#[cfg(test)]
mod host_tests;
mod keeping;
#[cfg(test)]
mod keeping_tests;
mod menu;
mod sandbox;
mod storage;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use enrolment::{Launch, Standing};
pub use keeping::Kept;
pub use menu::Menu;
pub use storage::Store;

use super::debrief::Debrief;
use super::notice::Notice;
use super::session::Ledger;
use super::{Session, Status};
use crate::error::SettingError;
use crate::lesson::{
    ATTEMPT, Attempt, Lesson, Mode, Outcome, Progress, Scores, Slice, Source, Study, Topic, course, model,
};
use crate::procedure::{Choice, Technique};
use catalogue::{Catalogue, Listed};
use enrolment::Enrolment;
use keeping::{attempt_key, take_down};
use serde::Serialize;
use std::collections::BTreeSet;
use storage::{Owner, Storage};

pub struct App {
    pub session: Session,
    storage: Storage,
    kept: Kept,
    progress: Progress,
    /// Of the lesson that is open. It is empty until one is.
    key: String,
    /// A lesson that a teacher has set, which takes the course's place.
    assigned: Option<Lesson>,
    /// None unless a course platform launched the page.
    enrolment: Option<Enrolment>,
    /// Tries that were finished before it answered, each with the step of its last action.
    early_tries: Vec<(Outcome, Option<u32>)>,
    /// Whether the student has yet to be told that their work was dropped.
    lost_work: bool,
    /// Those that the page has not yet reported.
    outcomes: Vec<Outcome>,
    /// An attempt from a file, and the student's own session, which waits for it to be closed.
    visitor: Option<(Attempt, Session)>,
    /// Counts that change when the page should read the overview, or a debrief, again.
    revision: u32,
    debriefs: u32,
    /// The keys that the store has refused. The student is told once for each.
    unkept: BTreeSet<String>,
    /// Whether nothing was stored when the page was opened.
    first_visit: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Entry {
    key: String,
    title: String,
    summary: String,
    /// Whether a teacher has since changed it.
    earlier: bool,
    best: Scores,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview<'a> {
    lessons: Vec<Entry>,
    key: &'a str,
    next: Option<String>,
    lesson: &'a Lesson,
    mode: Mode,
    /// Whether an attempt at this lesson has been set aside, by another tab or by starting again.
    displaced: bool,
    visiting: bool,
    first_visit: bool,
    topic: Topic,
    thread_colour: [u8; 3],
    /// Whether its suture is for a buried stitch.
    buried: bool,
    /// A good stitch of each kind that the lesson has, for its briefing.
    models: Vec<(Technique, Option<Slice>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Status"))]
pub struct AppStatus<'a> {
    #[serde(flatten)]
    session: Status<'a>,
    revision: u32,
    debriefs: u32,
}

impl App {
    /// With no lesson open yet. Without a store, nothing outlasts the page. Nor does it in a course platform's package,
    /// until the student is enrolled.
    pub fn new(store: Option<Box<dyn Store>>, packaged: bool) -> Result<Self, SettingError> {
        let mut app = Self {
            session: Session::bare(Study::new(course().swap_remove(0), Mode::default()))?,
            storage: Storage::new(store, if packaged { Owner::Unknown } else { Owner::Browser }),
            kept: Kept::default(),
            progress: Progress::default(),
            key: String::new(),
            assigned: None,
            enrolment: None,
            early_tries: Vec::new(),
            lost_work: false,
            outcomes: Vec::new(),
            visitor: None,
            revision: 0,
            debriefs: 0,
            unkept: BTreeSet::new(),
            first_visit: false,
        };
        app.take_stored_progress();
        app.first_visit = app.progress.last.is_none();
        Ok(app)
    }

    fn catalogue(&self) -> Catalogue {
        Catalogue::of(&self.progress, self.assigned.as_ref())
    }

    /// Goes to a lesson, and picks up the attempt that was in hand there.
    pub fn choose(&mut self, key: &str, mode: Mode) -> Result<(), SettingError> {
        let Listed { key, mut lesson, .. } = self.catalogue().find(key)?;
        self.close_file();
        self.save();
        self.file_by_edition(&key, &lesson);
        if key == self.key && lesson.sandbox && self.session.study.lesson.sandbox {
            lesson = self.session.study.lesson.clone();
        }
        let mode = lesson.mode_for(mode);
        let stored = take_down(&mut self.storage, &attempt_key(&key, mode), Attempt::read);
        let mut session = match &stored {
            // Placed stitches are placed afresh if that loses nothing, since the physics may have changed.
            Ok(Some(attempt)) if attempt.start_step > 0 && !attempt.is_begun() => {
                self.session.again(Study::new(lesson, mode))?
            }
            Ok(Some(attempt)) if attempt.lesson.sets_task_of(&lesson) => self.session.resuming(attempt, lesson)?,
            // Work outlasts a release that changes one of the course's lessons.
            Ok(Some(attempt)) if lesson.sandbox && attempt.lesson.sandbox || attempt.is_begun() => {
                self.session.resuming(attempt, attempt.lesson.clone())?
            }
            _ => self.session.again(Study::new(lesson, mode))?,
        };
        session.notice = stored.err().or(self.session.notice.filter(|_| self.key.is_empty()));
        self.kept.replace(self.storage.get(&attempt_key(&key, mode)));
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
        self.start_afresh(if own.sandbox { own.clone() } else { self.catalogue().find(&self.key)?.lesson })
    }

    /// Opens a lesson or an attempt. A file that is refused changes nothing.
    pub fn open_file(&mut self, text: &str) -> Result<(), SettingError> {
        ATTEMPT.check_size(text.len())?;
        if !Lesson::is_in(text) {
            return self.review(text);
        }
        let key = self.progress.add_lesson(Source::File, Lesson::read(text)?);
        self.choose(&key, Mode::default())
    }

    /// Shows someone's attempt, and leaves the student's own work waiting.
    pub fn review(&mut self, text: &str) -> Result<(), SettingError> {
        let attempt = Attempt::read(text)?;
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
            None if self.session.ledger.outdated && !self.session.ledger.unsaved => self.kept_attempt(),
            None => Some(Attempt::of(&self.session.study, self.session.work()?)),
        }
    }

    /// The text to save as a file. Only the student's own work takes the name that they typed.
    pub fn attempt_file(&self, name: &str) -> Option<String> {
        let attempt = self.attempt().or_else(|| self.kept_attempt())?;
        Some(if self.visitor.is_some() { attempt } else { attempt.signed(name) }.to_json())
    }

    pub fn debrief(&mut self) -> Option<Debrief> {
        let attempt = self.attempt()?;
        let mut strained = None;
        if self.visitor.is_none() {
            let actions = self.session.work()?.recording().actions.len();
            if attempt.is_begun() && self.session.ledger.debriefed_at != Some(actions) {
                self.record(Outcome::of(&attempt));
            }
            self.session.ledger.debriefed_at = Some(actions);
            strained = self.session.ledger.strained_at.filter(|&(at, _)| at == actions).map(|(_, state)| state);
        }
        let is_own = self.visitor.is_none() && attempt.mode != Mode::Watch;
        Some(Debrief::of(&attempt, strained, if is_own { self.progress.tries(&self.key) } else { &[] }))
    }

    /// A try in which a step was shown is reported, and earns nothing.
    fn record(&mut self, mut outcome: Outcome) {
        let Study { lesson, mode, effort, .. } = &self.session.study;
        let ended_at = self.session.work().and_then(|work| work.recording().actions.last()).map(|&(at, _)| at);
        if *mode == Mode::Watch || lesson.sandbox {
            return;
        } else if effort.steps_shown == 0 {
            self.progress.record(&self.key, *mode, outcome.mark);
            if !outcome.shortfalls.iter().any(|shortfall| shortfall.is_unfinished()) {
                self.progress.note_try(&self.key, *mode, outcome.mark, ended_at.unwrap_or(0));
            }
            self.save_progress();
        }
        outcome.graded &= self.assigned.is_none() || self.is_at_assigned_lesson();
        if let Some(enrolment) = &mut self.enrolment {
            outcome.graded &= enrolment.credit;
            enrolment.note(&outcome, ended_at);
        } else if self.storage.awaits_owner() {
            self.early_tries.push((outcome.clone(), ended_at));
        }
        self.outcomes.push(outcome);
    }

    /// Call it after each tick or step, which are only taken while the page is in view.
    pub(super) fn keep_up(&mut self) {
        if self.session.timeline.is_live() && std::mem::take(&mut self.lost_work) {
            self.session.notice = Some(Notice::WorkDropped);
            self.session.pace.stir();
            self.storage.clear_news();
        }
        let Ledger { debrief_due, tour_ended, came_to_rest, .. } = &mut self.session.ledger;
        let [debrief_due, tour_ended, came_to_rest] = [debrief_due, tour_ended, came_to_rest].map(std::mem::take);
        self.debriefs += u32::from(debrief_due);
        if tour_ended {
            self.record(Outcome::of_tour(&self.session.study));
        }
        // Saving takes some milliseconds, which nobody sees between two actions.
        if came_to_rest || self.session.ledger.unsaved && self.session.is_between_actions() {
            self.save();
        }
    }

    #[cfg(test)]
    pub fn advance(&mut self, seconds: f64) {
        self.session.advance(seconds);
        self.keep_up();
    }

    /// The session's status, and the counts that say when to look further.
    pub fn status(&self) -> AppStatus<'_> {
        AppStatus { session: Status::of(&self.session), revision: self.revision, debriefs: self.debriefs }
    }

    /// It reads every stored attempt, so it is for when the list of lessons is opened.
    pub fn menu(&mut self) -> Menu {
        self.save();
        Menu::of(&self.progress, &self.storage, self.assigned.as_ref(), &self.key)
    }

    /// The course's lessons, and the one that is open.
    pub fn overview(&self) -> Overview<'_> {
        let (catalogue, Study { lesson, mode, .. }) = (self.catalogue(), &self.session.study);
        let is_shown = |listed: &&Listed| !listed.earlier || listed.key == self.key || self.has_work_in(&listed.key);
        let entries = catalogue.0.iter().filter(is_shown).map(|Listed { key, lesson, earlier }| Entry {
            key: key.clone(),
            title: lesson.title.clone(),
            summary: lesson.summary.clone(),
            earlier: *earlier,
            best: self.progress.scores(key),
        });
        let is_asked = |technique: &Technique| lesson.stitches.iter().any(|stitch| stitch.technique.0 == *technique);
        Overview {
            lessons: entries.collect(),
            key: &self.key,
            next: catalogue.after(&self.key).map(str::to_owned),
            lesson,
            mode: *mode,
            displaced: self.has_displaced_work(),
            visiting: self.visitor.is_some(),
            first_visit: self.first_visit,
            topic: Topic::of(lesson),
            buried: lesson.is_sewn_buried(),
            thread_colour: lesson.packet().thread().colour,
            models: Vec::from_iter(Technique::ALL.iter().copied().filter(is_asked).map(|one| (one, model(one)))),
        }
    }
}
