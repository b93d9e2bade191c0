//! The ways that a session starts: on a fresh wound, on stored work, or on a file.

use super::Session;
use super::playback::{Playback, Replay};
use crate::assess::Shortfall;
use crate::lesson::{Attempt, Lesson, Mode, Study};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Demonstration, SettingError};

impl Session {
    pub(super) fn prepare(&mut self) -> Result<(), SettingError> {
        let mut left: Vec<Recipe> =
            self.study.lesson.prepared().map(|stitch| stitch.recipe_as_placed()).collect::<Result<_, _>>()?;
        left.reverse();
        let start = |first| Box::new(Demonstration::of(first));
        self.playback =
            left.pop().map(|first| Playback::Preparing { demonstration: start(first), left, settled_steps: 0 });
        if self.playback.is_none() {
            self.begin();
        }
        Ok(())
    }

    /// A new session, which is spared making the wound and placing the lesson's stitches if this one has them.
    pub(crate) fn again(&self, study: Study) -> Result<Self, SettingError> {
        let prepared = self.prepared.as_ref().filter(|_| study.lesson == self.study.lesson);
        let mut session = self.beside(study)?;
        match prepared {
            Some(prepared) => {
                session.operation.clone_from(prepared);
                session.begin();
            }
            None => session.prepare()?,
        }
        Ok(session)
    }

    /// A bare session, which shares this one's wound if it has the same.
    fn beside(&self, study: Study) -> Result<Self, SettingError> {
        let same = self.untouched.settings == study.lesson.settings();
        if same { Ok(Self::on(self.untouched.clone(), study)) } else { Self::bare(study) }
    }

    pub(super) fn begin(&mut self) {
        self.prepared = (self.operation.recording().steps > 0).then(|| Box::new(self.operation.clone()));
        (self.study.start_step, self.playback) = (self.operation.recording().steps, None);
        (self.debriefed_at, self.unsaved) = (self.operation.recording().actions.len(), true);
        self.rejoin();
        if self.study.mode == Mode::Watch {
            self.demonstrate();
        }
    }

    /// Picks up the student's own attempt where it was left.
    pub(super) fn resuming(&self, attempt: &Attempt, lesson: Lesson) -> Result<Self, SettingError> {
        let (recording, hash) = (attempt.recording(), Some(attempt.state_hash.clone()));
        let mut session = self.beside(Study { lesson, ..attempt.study() })?;
        session.playback = Some(Playback::Resuming { recording, next: 0, hash });
        session.has_stored_result =
            attempt.is_begun() && !attempt.result.shortfalls.contains(&Shortfall::TooFewStitches);
        Ok(session)
    }

    /// Shows an attempt from its start, paused.
    pub(super) fn reviewing(&self, attempt: &Attempt) -> Result<Self, SettingError> {
        let (recording, hash) = (attempt.recording(), Some(attempt.state_hash.clone()));
        let mut session = self.beside(attempt.study())?;
        let replay = Replay { recording, next: 0, goal: attempt.start_step, present: None, hash };
        (session.playback, session.paused) = (Some(Playback::Replaying(replay)), true);
        Ok(session)
    }
}
