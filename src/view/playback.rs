//! Time that is not the student's own: placing a lesson's stitches, catching up with stored work, and replay.

use super::Session;
use super::session::Notice;
use crate::lesson::{History, hash_of};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Demonstration, Operation, Recording};
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use serde::Serialize;

/// When hurrying, it takes this many steps between frames.
const HURRIED_STEPS: u32 = 20;
/// For saying how far it has got with a stitch that it is placing.
const USUAL_STITCH_STEPS: u32 = 70 * STEPS_PER_SECOND;
const SETTLING_STEPS: u32 = 2 * STEPS_PER_SECOND;

pub enum Playback {
    /// Places the stitches that are left, last first.
    Preparing {
        demonstration: Box<Demonstration>,
        left: Vec<Recipe>,
        settled_steps: u32,
    },
    /// Simulates to the end, where the student carries on. `next` is the index of the action that is due.
    Resuming {
        recording: Recording,
        next: usize,
        hash: Option<String>,
    },
    Replaying(Replay),
}

pub struct Replay {
    pub recording: Recording,
    pub next: usize,
    /// The step that the scrubber is at.
    pub goal: u32,
    /// The work to go back to afterwards. An attempt that was opened from a file has none.
    pub present: Option<Box<Operation>>,
    pub hash: Option<String>,
}

/// What the page shows of it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Reel {
    Preparing { share: f64 },
    Resuming { share: f64 },
    Replaying { at_s: f64, length_s: f64, seeking: bool },
}

impl Session {
    pub(super) fn is_replaying(&self) -> bool {
        matches!(self.playback, Some(Playback::Replaying(_)))
    }

    /// The student's work, whatever is being shown. None while it is still being simulated.
    pub(super) fn work(&self) -> Option<&Operation> {
        match &self.playback {
            None => Some(&self.operation),
            Some(Playback::Replaying(replay)) => replay.present.as_deref(),
            Some(_) => None,
        }
    }

    /// A replay shows the section, so in a test it waits until the section may be seen.
    pub(super) fn can_replay(&self) -> bool {
        let begun = self.history.can_undo(self.operation.recording(), self.study.start_step);
        self.playback.is_none() && begun && (self.hands_on() || self.tutor.is_none()) && self.shows_section()
    }

    pub(super) fn toggle_replay(&mut self) {
        if let Some(Playback::Replaying(Replay { present, .. })) = &mut self.playback {
            if let Some(present) = present.take() {
                (self.operation, self.playback, self.paused) = (*present, None, false);
                self.rejoin();
            }
        } else if self.can_replay() {
            let (recording, present) = (self.operation.recording().clone(), Some(Box::new(self.operation.clone())));
            let replay = Replay { next: recording.actions.len(), recording, goal: 0, present, hash: None };
            (self.playback, self.paused) = (Some(Playback::Replaying(replay)), false);
            self.scrub(0.0);
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        if matches!(&self.playback, Some(Playback::Replaying(replay)) if replay.goal >= replay.recording.steps) {
            self.scrub(0.0);
        }
        self.paused = !self.paused && !self.hands_on();
    }

    /// Goes to a time after the start of the student's work, by way of the last snapshot before it.
    pub(super) fn scrub(&mut self, seconds: f64) {
        let Some(Playback::Replaying(replay)) = &mut self.playback else { return };
        replay.goal =
            self.study.start_step.saturating_add((seconds / STEP_S).round() as u32).min(replay.recording.steps);
        let now = self.operation.recording().steps;
        let nearer = self.history.latest_in(if now > replay.goal { 0 } else { now + 1 }..=replay.goal);
        let afresh = || (now > replay.goal).then(|| (*self.untouched).clone());
        if let Some(operation) = nearer.or_else(afresh) {
            replay.next = operation.recording().actions.len();
            self.operation = operation;
            self.rejoin();
        }
    }

    /// Simulates one frame's worth of whatever is being waited for. Returns whether there was anything.
    pub(crate) fn hurry(&mut self) -> bool {
        (0..HURRIED_STEPS).take_while(|_| self.hurry_one() | self.roll_back_if_wrong()).count() > 0
    }

    fn hurry_one(&mut self) -> bool {
        let (operation, history) = (&mut self.operation, &mut self.history);
        match &mut self.playback {
            Some(Playback::Preparing { demonstration, left, settled_steps }) => {
                if *settled_steps > 0 || !demonstration.act(operation) {
                    *settled_steps += u32::from(left.is_empty());
                    left.pop().into_iter().for_each(|recipe| **demonstration = Demonstration::of(recipe));
                }
                operation.step();
                if *settled_steps > SETTLING_STEPS {
                    self.begin();
                }
            }
            Some(Playback::Resuming { recording, next, hash }) => {
                if !play_on(recording, next, operation, history, self.study.start_step) {
                    let changed = *next > 0 && hash.as_ref().is_some_and(|hash| *hash != hash_of(operation));
                    (self.playback, self.debriefed_at) = (None, usize::MAX);
                    self.rejoin();
                    (self.notice, self.outdated) = (changed.then_some(Notice::PhysicsChanged), changed);
                }
            }
            Some(Playback::Replaying(replay)) if operation.recording().steps < replay.goal => {
                return self.replay_step();
            }
            _ => return false,
        }
        true
    }

    fn replay_step(&mut self) -> bool {
        let Some(Playback::Replaying(Replay { recording, next, hash, .. })) = &mut self.playback else { return false };
        let stepped = play_on(recording, next, &mut self.operation, &mut self.history, self.study.start_step);
        if !stepped && hash.take().is_some_and(|hash| hash != hash_of(&self.operation)) {
            self.notice = Some(Notice::PhysicsChanged);
        }
        stepped
    }

    /// One step of a replay at its own speed. Returns whether it took one.
    pub(super) fn play(&mut self) -> bool {
        let now = self.operation.recording().steps;
        let Some(Playback::Replaying(replay)) = &mut self.playback else { return false };
        if self.paused || now < replay.goal {
            return false;
        }
        replay.goal = (now + 1).min(replay.recording.steps);
        self.paused = !self.replay_step() | self.roll_back_if_wrong();
        !self.paused
    }

    pub(super) fn reel(&self) -> Option<Reel> {
        let (now, start) = (self.operation.recording().steps, self.study.start_step);
        let share = |of: u32| (f64::from(now) / f64::from(of.max(1))).min(1.0);
        Some(match self.playback.as_ref()? {
            Playback::Preparing { .. } => {
                Reel::Preparing { share: share(USUAL_STITCH_STEPS * self.study.lesson.prepared().count() as u32) }
            }
            Playback::Resuming { recording, .. } => Reel::Resuming { share: share(recording.steps) },
            Playback::Replaying(Replay { recording, goal, .. }) => Reel::Replaying {
                at_s: f64::from(goal - start) * STEP_S,
                length_s: f64::from(recording.steps - start) * STEP_S,
                seeking: now < *goal,
            },
        })
    }
}

/// The student's own steps, which begin at `start`, are snapshotted on the way.
fn play_on(
    recording: &Recording,
    next: &mut usize,
    operation: &mut Operation,
    history: &mut History,
    start: u32,
) -> bool {
    recording.play_on(operation, next, |operation, action| {
        let is_own = operation.recording().steps >= start;
        if is_own { history.act(operation, action) } else { operation.act(action) }.is_ok()
    })
}
