//! The ways that a session starts: on a fresh wound, on stored work, or on a file.

use super::{Captions, Choices, Coach, Gestures, Ledger, Pace, Panes, Readout, Retrace, Session, Timeline};
use crate::error::SettingError;
use crate::lesson::{Aid, Attempt, Lesson, Mode, Study};
use crate::procedure::{Operation, TIP_MARGIN_MM};
use std::rc::Rc;

impl Session {
    pub fn new(study: Study) -> Result<Self, SettingError> {
        Self::bare(study)?.preparing()
    }

    /// On the lesson's open wound, with none of its stitches placed.
    pub(in crate::view) fn bare(study: Study) -> Result<Self, SettingError> {
        Ok(Self::on(Rc::new(Operation::new(study.lesson.settings())?), study))
    }

    /// The same, sharing this one's wound if it has the same.
    fn beside(&self, study: Study) -> Result<Self, SettingError> {
        let untouched = self.timeline.untouched();
        if untouched.settings == study.lesson.settings() {
            Ok(Self::on(untouched.clone(), study))
        } else {
            Self::bare(study)
        }
    }

    fn on(untouched: Rc<Operation>, study: Study) -> Self {
        let mut session = Self {
            operation: (*untouched).clone(),
            panes: Panes::new(&untouched.world.wound().middle()),
            pace: Pace::default(),
            gestures: Gestures::default(),
            choices: Choices::new(&untouched, study.has(Aid::Guidance)),
            notice: None,
            coach: Coach::default(),
            detour: Default::default(),
            ledger: Ledger { debriefed_at: Some(0), ..Ledger::default() },
            captions: Captions::default(),
            retrace: Retrace::default(),
            demonstrator: None,
            next: untouched.advice().next(),
            planned: None,
            readout: Readout::default(),
            was_threaded: false,
            study,
            timeline: Timeline::new(untouched),
        };
        session.take_stock();
        session
    }

    fn preparing(mut self) -> Result<Self, SettingError> {
        let lesson = &self.study.lesson;
        self.timeline
            .prepare(lesson.prepared().map(|planned| lesson.recipe_as_placed(planned)).collect::<Result<_, _>>()?);
        if self.timeline.is_live() {
            self.begin();
        }
        Ok(self)
    }

    pub(super) fn begin(&mut self) {
        let recording = self.operation.recording();
        self.timeline.begin(&self.operation);
        self.study.start_step = recording.steps;
        (self.ledger.debriefed_at, self.ledger.unsaved) = (Some(recording.actions.len()), true);
        // The section would otherwise rest on the last stitch that was placed, which may be the one to find.
        let lesson = &self.study.lesson;
        let sound = lesson.prepared().find(|stitch| stitch.fault.is_none()).and_then(|stitch| stitch.at_mm);
        let is_hidden = lesson.has_planted_fault() && self.study.mode != Mode::Watch;
        self.choices.place_y = is_hidden.then(|| sound.unwrap_or(TIP_MARGIN_MM - lesson.wound.length_mm / 2.0));
        self.rejoin();
        if self.study.mode == Mode::Watch {
            self.demonstrate();
        }
    }

    /// A new session, which is spared making the wound and placing the lesson's stitches if this one has them.
    pub(crate) fn again(&self, study: Study) -> Result<Self, SettingError> {
        let prepared = self.timeline.prepared().filter(|_| study.lesson == self.study.lesson);
        let mut session = self.beside(study)?;
        let Some(prepared) = prepared else { return session.preparing() };
        session.operation.clone_from(prepared);
        session.begin();
        Ok(session)
    }

    /// Picks up the student's own attempt where it was left.
    pub(in crate::view) fn resuming(&self, attempt: &Attempt, lesson: Lesson) -> Result<Self, SettingError> {
        let mut session = self.beside(Study { lesson, ..attempt.study() })?;
        session.timeline.resume(attempt.recording(), Some(attempt.state_hash.clone()));
        session.ledger.has_stored_result = attempt.is_begun() && !attempt.result.is_short();
        Ok(session)
    }

    /// Shows an attempt from its start, paused.
    pub(in crate::view) fn reviewing(&self, attempt: &Attempt) -> Result<Self, SettingError> {
        let mut session = self.beside(attempt.study())?;
        session.timeline.review(attempt.recording(), attempt.state_hash.clone(), attempt.start_step);
        Ok(session)
    }

    /// Takes over the panes of the session that it replaces.
    pub(in crate::view) fn succeed(&mut self, Self { panes, pace, .. }: &Self) {
        self.panes.resize(panes.camera.size, panes.section.size);
        (self.panes.look, self.pace.ticks) = (panes.look, pace.ticks);
        self.pace.stir();
    }
}
