//! Going back: because the student asks, or because a step went wrong.

use super::Session;
use super::playback::Playback;
use super::session::Notice;
use crate::lesson::Aid;

impl Session {
    pub(crate) fn can_undo(&self) -> bool {
        let allowed = self.hands_on() && self.study.has(Aid::Undo);
        allowed && self.history.can_undo(self.operation.recording(), self.study.start_step)
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            let rest = self.history.undo(&mut self.operation);
            let next = self.operation.recording().actions.len();
            self.playback = rest.map(|recording| Playback::Resuming { recording, next, hash: None });
            self.study.effort.undos += 1;
            (self.debriefed_at, self.unsaved) = (usize::MAX, true);
            self.rejoin();
        }
    }

    /// Takes back the step of the work in which the simulation went wrong, so that nothing shows, stores or grades it.
    pub(super) fn roll_back_if_wrong(&mut self) -> bool {
        if !self.operation.has_gone_wrong() {
            return false;
        }
        let sound_until = self.operation.recording().steps - 1;
        let start = || self.prepared.as_deref().unwrap_or(&self.untouched).clone();
        if let Some(Playback::Replaying(replay)) = &mut self.playback {
            (replay.recording.steps, replay.hash) = (sound_until, None);
            self.study.start_step = self.study.start_step.min(sound_until);
            self.scrub(f64::MAX);
        } else {
            self.operation = self.history.take_last().unwrap_or_else(start);
            self.study.start_step = self.study.start_step.min(self.operation.recording().steps);
            self.outdated |= matches!(self.playback, Some(Playback::Resuming { hash: Some(_), .. }));
            (self.playback, self.debriefed_at, self.unsaved) = (None, usize::MAX, !self.outdated);
            self.rejoin();
        }
        self.notice = Some(Notice::WentWrong);
        true
    }
}
