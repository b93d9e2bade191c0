//! Time that is not the student's own: placing a lesson's stitches, catching up with stored work, replay, a test
//! under strain, and going back.

use super::checkpoints::{Name, series_of_placing};
use crate::assess::{Strain, Strained};
use crate::lesson::{History, hash_of};
use crate::procedure::recipe::Recipe;
use crate::procedure::{Demonstration, Operation, Recording};
use crate::sim::{STEP_S, STEPS_PER_SECOND, StepInHand};
use serde::Serialize;
use std::rc::Rc;

/// For saying how far it has got with a stitch that it is placing.
const USUAL_STITCH_STEPS: u32 = 70 * STEPS_PER_SECOND;
const SETTLING_STEPS: u32 = 2 * STEPS_PER_SECOND;

/// Fetching a checkpoint takes about as long as simulating so many steps.
const WORTH_SKIPPING_STEPS: u32 = 20;

/// Each method that takes `start` is given the step at which the student's own work begins.
pub struct Timeline {
    pub history: History,
    pub paused: bool,
    /// The wound before anything was done to it.
    untouched: Rc<Operation>,
    /// The wound with the lesson's placed stitches in it, if they have been simulated here.
    prepared: Option<Box<Operation>>,
    /// The series of the checkpoint that has them.
    placing: Option<u64>,
    playback: Option<Playback>,
}

enum Playback {
    /// Places the stitches that are left, last first, of so many in all.
    Preparing { demonstration: Box<Demonstration>, left: Vec<Recipe>, count: u32, settled_steps: u32 },
    /// Simulates to the end, where the student carries on.
    Resuming(Tape),
    /// `goal` is the step that the scrubber is at. An attempt from a file has no `present` work to go back to.
    Replaying { tape: Tape, goal: u32, present: Option<Box<Operation>> },
    /// A copy is strained, while the `present` work waits.
    Straining { strain: Box<Strain>, present: Box<Operation> },
}

/// A recording that is being simulated again, and the hash that it should come to.
struct Tape {
    recording: Recording,
    digests: Vec<u64>,
    hash: Option<String>,
}

/// What playback has got to.
pub enum Cue {
    /// Once the world has taken this, call [`Timeline::end_step`].
    Step(StepInHand),
    End(Played),
}

/// What has come of playback.
pub enum Played {
    Step,
    Prepared,
    /// Each says whether the work has come out otherwise than it was stored.
    Resumed(bool),
    Replayed(bool),
    Strained(Strained),
}

/// What the page shows of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Playing {
    Preparing { share: f64 },
    Resuming { share: f64 },
    Replaying { at_s: f64, length_s: f64 },
    Straining(Strained),
}

impl Tape {
    fn new(recording: Recording, hash: Option<String>) -> Self {
        Self { digests: recording.digests(), recording, hash }
    }

    /// Begins one step, and snapshots the student's own.
    fn play(&mut self, operation: &mut Operation, history: &mut History, start: u32) -> Option<StepInHand> {
        let goes_on = self.recording.act_on(operation, |operation, action| {
            let is_own = operation.recording().steps >= start;
            if is_own { history.act(operation, action) } else { operation.act(action) }.is_ok()
        });
        goes_on.then(|| operation.begin_step()).flatten()
    }

    /// Whether it has ended on another hash. It says so once.
    fn differs(&mut self, operation: &Operation) -> bool {
        self.hash.take().is_some_and(|hash| hash != hash_of(operation))
    }
}

impl Timeline {
    pub fn new(untouched: Rc<Operation>) -> Self {
        Self { history: History::default(), paused: false, untouched, prepared: None, placing: None, playback: None }
    }

    pub fn untouched(&self) -> &Rc<Operation> {
        &self.untouched
    }

    pub fn prepared(&self) -> Option<&Operation> {
        self.prepared.as_deref()
    }

    /// The lesson's placed stitches if they were placed here, with the series of their checkpoint.
    pub fn placed(&self) -> Option<(u64, &Operation)> {
        self.placing.zip(self.prepared())
    }

    /// Whether going straight to a checkpoint would spare some waiting, at step `now`.
    pub fn is_spared_by(&self, name: Name, now: u32) -> bool {
        let (tape, goal) = match &self.playback {
            Some(Playback::Preparing { .. }) => return self.placing == Some(name.series),
            Some(Playback::Resuming(tape)) => (tape, tape.recording.steps),
            Some(Playback::Replaying { tape, goal, .. }) => (tape, *goal),
            Some(Playback::Straining { .. }) | None => return false,
        };
        (now + WORTH_SKIPPING_STEPS..=goal).contains(&name.steps) && name.lies_on(&tape.recording, &tape.digests)
    }

    /// Takes note that the operation has gone straight to such a checkpoint.
    pub fn skip_to(&mut self, operation: &Operation, start: u32) -> Played {
        if matches!(self.playback, Some(Playback::Preparing { .. })) {
            return Played::Prepared;
        }
        self.history.skip_to(operation.recording(), start);
        Played::Step
    }

    pub fn is_live(&self) -> bool {
        self.playback.is_none()
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.playback, Some(Playback::Replaying { .. }))
    }

    /// The student's work, whatever is `shown`. None while it is still being simulated.
    pub fn work<'a>(&'a self, shown: &'a Operation) -> Option<&'a Operation> {
        match &self.playback {
            Some(Playback::Replaying { present, .. }) => present.as_deref(),
            Some(Playback::Straining { present, .. }) => Some(present),
            playback => playback.is_none().then_some(shown),
        }
    }

    pub fn prepare(&mut self, mut left: Vec<Recipe>) {
        self.placing = Some(series_of_placing(&self.untouched, &left));
        left.reverse();
        let (count, first) = (left.len() as u32, left.pop().map(|first| Box::new(Demonstration::of(first))));
        self.playback = first.map(|demonstration| Playback::Preparing { demonstration, left, count, settled_steps: 0 });
    }

    /// The student's own work begins here.
    pub fn begin(&mut self, operation: &Operation) {
        (self.prepared, self.playback) = ((operation.recording().steps > 0).then(|| Box::new(operation.clone())), None);
    }

    pub fn resume(&mut self, recording: Recording, hash: Option<String>) {
        self.playback = Some(Playback::Resuming(Tape::new(recording, hash)));
    }

    /// Shows a recording from `goal`, paused.
    pub fn review(&mut self, recording: Recording, hash: String, goal: u32) {
        let tape = Tape::new(recording, Some(hash));
        (self.playback, self.paused) = (Some(Playback::Replaying { tape, goal, present: None }), true);
    }

    /// Sets the work aside, to be played from its start.
    pub fn replay(&mut self, work: &Operation) {
        let (tape, present) = (Tape::new(work.recording().clone(), None), Some(Box::new(work.clone())));
        (self.playback, self.paused) = (Some(Playback::Replaying { tape, goal: 0, present }), false);
    }

    /// Sets the work aside, and leaves a copy in its place to be strained.
    pub fn strain(&mut self, operation: &mut Operation) {
        let (present, strain) = (Box::new(operation.clone()), Box::new(Strain::begin(operation)));
        (self.playback, self.paused) = (Some(Playback::Straining { strain, present }), false);
    }

    pub fn strain_in_hand(&self) -> Option<&Strain> {
        if let Some(Playback::Straining { strain, .. }) = &self.playback { Some(strain) } else { None }
    }

    /// Ends a replay or a test of the student's own work, and gives that back.
    pub fn end_replay(&mut self) -> Option<Operation> {
        let present = match self.playback.take() {
            Some(Playback::Replaying { present: Some(present), .. } | Playback::Straining { present, .. }) => present,
            other => {
                self.playback = other;
                return None;
            }
        };
        (self.playback, self.paused) = (None, false);
        Some(*present)
    }

    pub fn has_replayed_all(&self) -> bool {
        matches!(&self.playback, Some(Playback::Replaying { tape, goal, .. }) if *goal >= tape.recording.steps)
    }

    /// Sends a replay to a step. Returns any snapshot that is a nearer way there than going on from `now`.
    pub fn scrub(&mut self, to: u32, now: u32) -> Option<Operation> {
        let Some(Playback::Replaying { tape, goal, .. }) = &mut self.playback else { return None };
        *goal = to.min(tape.recording.steps);
        let nearer = self.history.latest_in(if now > *goal { 0 } else { now + 1 }..=*goal);
        let goes_back = now > *goal;
        nearer.or_else(|| goes_back.then(|| self.prepared().unwrap_or(&self.untouched).clone()))
    }

    /// Whether something is being waited for, at step `now`.
    pub fn is_waiting(&self, now: u32) -> bool {
        match &self.playback {
            Some(Playback::Preparing { .. } | Playback::Resuming(_)) => true,
            Some(Playback::Replaying { tape, goal, .. }) => now < tape.recording.steps.min(*goal),
            Some(Playback::Straining { .. }) | None => false,
        }
    }

    /// Goes on with that, if there is anything.
    pub fn hurry(&mut self, operation: &mut Operation, start: u32) -> Option<Cue> {
        let is_waiting = self.is_waiting(operation.recording().steps);
        match self.playback.as_mut().filter(|_| is_waiting)? {
            Playback::Preparing { settled_steps, .. } if *settled_steps > SETTLING_STEPS => {
                Some(Cue::End(Played::Prepared))
            }
            Playback::Preparing { demonstration, left, settled_steps, .. } => {
                if *settled_steps > 0 || !demonstration.act(operation) {
                    *settled_steps += u32::from(left.is_empty());
                    left.pop().into_iter().for_each(|recipe| **demonstration = Demonstration::of(recipe));
                }
                operation.begin_step().map(Cue::Step)
            }
            Playback::Resuming(tape) => Some(match tape.play(operation, &mut self.history, start) {
                Some(step) => Cue::Step(step),
                None => {
                    let differs = tape.differs(operation) && !operation.recording().actions.is_empty();
                    self.playback = None;
                    Cue::End(Played::Resumed(differs))
                }
            }),
            Playback::Replaying { tape, .. } => tape.play(operation, &mut self.history, start).map(Cue::Step),
            Playback::Straining { .. } => None,
        }
    }

    /// Goes on with a replay or a test at its own speed, unless it is paused or still seeking. It stops at the end.
    pub fn play(&mut self, operation: &mut Operation, start: u32) -> Option<Cue> {
        let now = operation.recording().steps;
        match self.playback.as_mut().filter(|_| !self.paused)? {
            Playback::Straining { strain, .. } if !strain.is_over() => {
                strain.load(&mut operation.world);
                Some(Cue::Step(StepInHand::begin(&mut operation.world)))
            }
            Playback::Replaying { tape, goal, .. } if now >= *goal => {
                *goal = (now + 1).min(tape.recording.steps);
                let step = tape.play(operation, &mut self.history, start);
                self.paused = step.is_none();
                Some(step.map_or_else(|| Cue::End(Played::Replayed(tape.differs(operation))), Cue::Step))
            }
            _ => None,
        }
    }

    pub fn end_step(&mut self, operation: &mut Operation) -> Played {
        let Some(Playback::Straining { strain, .. }) = &mut self.playback else {
            operation.end_step();
            return Played::Step;
        };
        strain.follow_stitches(operation);
        if strain.is_over() { Played::Strained(strain.state) } else { Played::Step }
    }

    /// Takes the last step of the work back.
    pub fn undo(&mut self, operation: &mut Operation) {
        let rest = self.history.undo(operation, self.prepared.as_deref().or(Some(&self.untouched)));
        self.playback = rest.map(|recording| Playback::Resuming(Tape::new(recording, None)));
    }

    /// Ends a replay at a step, past which it cannot be trusted.
    pub fn cut_short(&mut self, steps: u32) {
        if let Some(Playback::Replaying { tape, .. }) = &mut self.playback {
            (tape.recording.steps, tape.hash, self.paused) = (steps, None, true);
        }
    }

    /// Goes back to before the last step of the work. Returns whether stored work was being simulated.
    pub fn roll_back(&mut self, operation: &mut Operation) -> bool {
        let was_stored = matches!(self.playback.take(), Some(Playback::Resuming(Tape { hash: Some(_), .. })));
        if self.history.is_empty() {
            operation.clone_from(self.prepared().unwrap_or(&self.untouched));
        } else {
            self.undo(operation);
        }
        was_stored
    }

    pub fn playing(&self, now: u32, start: u32) -> Option<Playing> {
        let share = |of: u32| (f64::from(now) / f64::from(of.max(1))).min(1.0);
        let seconds = |step: u32| f64::from(step - start) * STEP_S;
        Some(match self.playback.as_ref()? {
            Playback::Preparing { count, .. } => Playing::Preparing { share: share(USUAL_STITCH_STEPS * count) },
            Playback::Resuming(tape) => Playing::Resuming { share: share(tape.recording.steps) },
            Playback::Straining { strain, .. } => Playing::Straining(strain.state),
            &Playback::Replaying { ref tape, goal, .. } => {
                Playing::Replaying { at_s: seconds(goal), length_s: seconds(tape.recording.steps) }
            }
        })
    }
}
