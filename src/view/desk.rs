//! The course as one student has it: which lesson is open, what is stored, and any file that is being looked at.

use super::Session;
use super::debrief::Debrief;
use super::session::Notice;
use crate::lesson::{
    ATTEMPT, Attempt, Best, Header, LESSON, Lesson, Mode, Progress, Study, Typed, USUAL_LESSON, course,
};
use crate::procedure::{Choice, Range, SettingError, Settings, Site, Technique};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;

const PROGRESS_KEY: &str = "deepstitch.progress";
/// The key of a lesson from a file starts with this, so that it cannot take the place of one of the course's.
const OWN: &str = "file:";

/// Text that outlasts the page.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether it was kept.
    fn set(&mut self, key: &str, text: &str) -> bool;
}

pub struct Desk {
    pub session: Session,
    store: Box<dyn Store>,
    progress: Progress,
    key: String,
    /// An attempt from a file, and the student's own session, which waits for it to be closed.
    visitor: Option<(Attempt, Session)>,
    /// Counts that change when the page should read the overview, or a debrief, again.
    revision: u32,
    debriefs: u32,
    warned: bool,
}

/// The sandbox's form, as it was typed.
#[derive(Deserialize)]
pub struct Excision {
    pub site: String,
    pub length: String,
    pub width: String,
}

#[derive(Serialize)]
struct Entry<'a> {
    key: String,
    title: &'a str,
    summary: &'a str,
    modes: &'a [Typed<Mode>],
    best: BTreeMap<Mode, Best>,
}

fn attempt_key(key: &str, mode: Mode) -> String {
    format!("deepstitch.attempt.{key}.{}", mode.word())
}

/// Whatever cannot be read is copied aside, since a later release may be able to. Returns it as the error.
fn load<T>(store: &mut dyn Store, key: &str, read: fn(&[u8]) -> Result<T, SettingError>) -> Result<Option<T>, Notice> {
    let Some(text) = store.get(key) else { return Ok(None) };
    read(text.as_bytes()).map(Some).map_err(|_| {
        store.set(&format!("{key}.unread"), &text);
        Notice::NotRestored
    })
}

impl Desk {
    /// Opens the lesson and mode that are named. What is not named is as it was last time.
    pub fn new(mut store: Box<dyn Store>, lesson: Option<&str>, mode: Option<&str>) -> Result<Self, SettingError> {
        let loaded = load(&mut *store, PROGRESS_KEY, Progress::read);
        let (unread, progress) = (loaded.as_ref().err().copied(), loaded.ok().flatten().unwrap_or_default());
        let session = Session::bare(Study::new(course().swap_remove(0), Mode::default()))?;
        let mut desk = Self {
            session,
            store,
            progress,
            key: String::new(),
            visitor: None,
            revision: 0,
            debriefs: 0,
            warned: false,
        };
        let last = desk.progress.last.clone().filter(|(last, _)| desk.lesson(last).is_ok());
        let key = lesson.map(str::trim).or(last.as_ref().map(|(key, _)| key.as_str())).unwrap_or(USUAL_LESSON);
        let last_mode = last.as_ref().filter(|(last, _)| last == key).map(|&(_, mode)| mode);
        desk.choose(key, mode.map(Mode::parse).transpose()?.or(last_mode).unwrap_or_default())?;
        desk.session.notice = desk.session.notice.or(unread);
        Ok(desk)
    }

    fn lessons(&self) -> Vec<(String, Lesson)> {
        let own = self.progress.own_lessons.iter().map(|lesson| (format!("{OWN}{}", lesson.id), lesson.clone()));
        course().into_iter().map(|lesson| (lesson.id.clone(), lesson)).chain(own).collect()
    }

    fn lesson(&self, key: &str) -> Result<(String, Lesson), SettingError> {
        let lessons = self.lessons();
        let keys = Vec::from_iter(lessons.iter().map(|(key, _)| key.as_str())).join(", ");
        let found = lessons.into_iter().find(|(found, _)| found.eq_ignore_ascii_case(key));
        found.ok_or_else(|| SettingError(format!("lesson must be one of {keys}, not \"{key}\"")))
    }

    /// Goes to a lesson, and picks up the attempt that was in hand there.
    pub fn choose(&mut self, key: &str, mode: Mode) -> Result<(), SettingError> {
        let (key, mut lesson) = self.lesson(key)?;
        self.close_file();
        self.save();
        if key == self.key && lesson.sandbox {
            lesson = self.session.study.lesson.clone();
        }
        let mode = lesson.mode_for(mode);
        let stored = load(&mut *self.store, &attempt_key(&key, mode), Attempt::read);
        let mut session = match &stored {
            // One that has not been begun gives way to a lesson that has been revised.
            Ok(Some(attempt)) if attempt.lesson == lesson || lesson.sandbox || !attempt.actions.is_empty() => {
                Session::resuming(attempt)?
            }
            _ => self.session.again(Study::new(lesson, mode))?,
        };
        session.notice = stored.err();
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
        let (own, mode) = (&self.session.study.lesson, self.session.study.mode);
        let lesson = if own.sandbox { own.clone() } else { self.lesson(&self.key)?.1 };
        self.enter(self.session.again(Study::new(lesson, mode))?);
        Ok(())
    }

    /// Starts the sandbox again on another wound. Bad settings leave the present one alone.
    pub fn excise(&mut self, typed: &Excision) -> Result<(), SettingError> {
        let mut lesson = self.sandbox()?;
        let number = |name, range, text| Range { name, ..range }.parse(text);
        lesson.wound.length_mm = number("The length", Settings::WOUND_LENGTH, &typed.length)?;
        lesson.wound.width_mm = number("The width", Settings::WOUND_WIDTH, &typed.width)?;
        lesson.site = Typed(Site::parse(&typed.site)?);
        lesson.stitches.iter().try_for_each(|stitch| stitch.technique.0.check_suits(lesson.site.0))?;
        lesson.check()?;
        self.enter(Session::new(Study::new(lesson, self.session.study.mode))?);
        Ok(())
    }

    /// Changes what the sandbox's guidance leads towards.
    pub fn practise(&mut self, technique: Technique) -> Result<(), SettingError> {
        let mut lesson = self.sandbox()?;
        technique.check_suits(lesson.site.0)?;
        lesson.stitches.truncate(1);
        lesson.stitches[0] = crate::lesson::Planned { technique: Typed(technique), ..Default::default() };
        (self.session.study.lesson, self.session.unsaved) = (lesson, true);
        self.session.take_stock();
        self.revision += 1;
        if self.session.study.mode == Mode::Watch { self.restart() } else { Ok(()) }
    }

    fn sandbox(&self) -> Result<Lesson, SettingError> {
        let lesson = Some(&self.session.study.lesson).filter(|lesson| lesson.sandbox && self.visitor.is_none());
        lesson.cloned().ok_or_else(|| SettingError("only a sandbox can be changed".into()))
    }

    /// Opens a lesson or an attempt. A file that is refused changes nothing.
    pub fn open_file(&mut self, bytes: &[u8]) -> Result<(), SettingError> {
        ATTEMPT.check_size(bytes.len())?;
        if Header::of(bytes)?.format == LESSON.name {
            let lesson = Lesson::read(bytes)?;
            let key = format!("{OWN}{}", lesson.id);
            self.progress.own_lessons.retain(|own| !own.id.eq_ignore_ascii_case(&lesson.id));
            self.progress.own_lessons.push(lesson.clone());
            self.choose(&key, Mode::default())?;
            return if self.session.study.lesson == lesson { Ok(()) } else { self.restart() };
        }
        let attempt = Attempt::read(bytes)?;
        let mut session = Session::reviewing(&attempt)?;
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
        let own = || Some(Attempt::of(&self.session.study, self.session.work()?));
        self.visitor.as_ref().map(|(attempt, _)| attempt.clone()).or_else(own)
    }

    pub fn debrief(&mut self) -> Option<Debrief> {
        let attempt = self.attempt()?;
        if self.visitor.is_none() {
            let own_work = attempt.actions.last().is_some_and(|&(at, _)| at >= attempt.start_step);
            if own_work && !attempt.lesson.sandbox {
                self.record(Best { passed: attempt.passed(), score: attempt.result.score });
            }
            self.session.debriefed_at = attempt.actions.len();
        }
        Some(Debrief::of(&attempt))
    }

    fn record(&mut self, result: Best) {
        let (before, mode) = (self.progress.best.clone(), self.session.study.mode);
        if mode != Mode::Watch {
            self.progress.record(&self.key, mode, result);
        }
        if self.progress.best != before {
            self.save_progress();
        }
    }

    /// Returns whether there is anything new to show.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let (toured, was_idle) = (self.session.has_toured(), self.session.is_idle());
        let changed = self.session.advance(seconds) && !(was_idle && self.session.is_idle());
        self.debriefs += u32::from(std::mem::take(&mut self.session.debrief_due));
        if !toured && self.session.has_toured() {
            self.record(Best { passed: true, score: 100 });
        }
        // Saving takes some milliseconds, which nobody sees while nothing moves.
        if self.session.unsaved && self.session.is_resting() {
            self.save();
        }
        changed
    }

    /// Stores the attempt in hand.
    pub fn save(&mut self) {
        let mode = self.session.study.mode;
        let own = self.visitor.is_none() && mode != Mode::Watch && !self.key.is_empty();
        if let Some(attempt) = own.then(|| self.attempt()).flatten() {
            self.keep(&attempt_key(&self.key, mode), &attempt.to_json());
        }
        self.session.unsaved = false;
    }

    fn save_progress(&mut self) {
        self.keep(PROGRESS_KEY, &self.progress.to_json());
        self.revision += 1;
    }

    fn keep(&mut self, key: &str, text: &str) {
        if !self.store.set(key, text) && !std::mem::replace(&mut self.warned, true) {
            self.session.notice = Some(Notice::NotSaved);
        }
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
        let entries = lessons.iter().map(|(key, Lesson { title, summary, modes, .. })| Entry {
            key: key.clone(),
            title,
            summary,
            modes,
            best: self.progress.best.get(key).cloned().unwrap_or_default(),
        });
        let next = lessons.iter().skip_while(|(key, _)| *key != self.key).nth(1).map(|(key, _)| key);
        json!({
            "lessons": Vec::from_iter(entries),
            "key": self.key,
            "next": next,
            "lesson": lesson,
            "mode": mode,
            "visiting": self.visitor.is_some(),
        })
    }
}
