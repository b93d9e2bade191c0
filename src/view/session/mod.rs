//! One student at one operation. This file has what can be asked of it, and the passing of time.

mod commands;
mod opening;

use super::captions::{Captions, Pacing};
use super::choices::Choices;
use super::coach::Coach;
use super::demonstrator::{Demonstrator, Shown};
use super::detour::Detour;
use super::framing::Shot;
use super::gesture::Gestures;
use super::look::View;
use super::notice::Notice;
use super::pace::{IDLE_STEPS, Pace, SLOW_MOTION};
use super::prompt::Prompt;
use super::readout::Readout;
use super::retrace::Retrace;
use super::timeline::{Cue, Played, Playing, Timeline};
use super::{Inspect, Panes, tour};
use crate::assess::Strained;
use crate::lesson::{Aid, Drill, MOST_STEPS, Mode, Planned, Study};
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::{Action, Next, Operation, Plan, Refusal, Stage, Step};
use crate::sim::{Failures, STEPS_PER_SECOND, StepInHand};

const TICKS_PER_READOUT: u32 = 12;

pub struct Session {
    pub operation: Operation,
    pub panes: Panes,
    pub pace: Pace,
    pub(super) study: Study,
    pub(super) timeline: Timeline,
    pub(super) gestures: Gestures,
    pub(super) choices: Choices,
    pub(super) notice: Option<Notice>,
    pub(super) coach: Coach,
    pub(super) detour: Detour,
    pub(super) ledger: Ledger,
    pub(super) captions: Captions,
    pub(super) retrace: Retrace,
    demonstrator: Option<Demonstrator>,

    // Read from the operation, and kept since they are dear.
    pub(super) next: Next,
    /// The stitch that the lesson wants next.
    pub(super) planned: Option<Planned>,
    pub(super) readout: Readout,
    was_threaded: bool,
}

/// A step that a session has begun. Once the world has taken it, it goes back to [`Session::end`].
pub struct Turn {
    pub step: StepInHand,
    purpose: Purpose,
}

enum Purpose {
    /// Towards something that is being waited for.
    Hurried,
    /// Of a replay or a test, at its own speed.
    Played,
    Own(Before),
}

/// How things stood before a step of the student's own.
struct Before {
    failures: Failures,
    setback: Option<Refusal>,
    was_cutting: bool,
}

/// How the work stands with what has been stored and debriefed.
#[derive(Default)]
pub struct Ledger {
    /// How many actions there were when the work was last debriefed, and whether it is due to be now.
    pub debriefed_at: Option<usize>,
    pub debrief_due: bool,
    /// The same for a test under strain, with what came of it.
    pub strained_at: Option<(usize, Strained)>,
    strain_due: bool,
    /// Whether the last undo was one that the tour asked for.
    pub undo_drilled: bool,
    pub tour_ended: bool,
    pub unsaved: bool,
    pub came_to_rest: bool,
    pub checkpoint_due: bool,
    /// Whether stored work came out differently when it was simulated again. It stands as stored until it is added to.
    pub outdated: bool,
    /// Whether that work was finished, so that it has a debrief whatever its actions now do.
    pub has_stored_result: bool,
}

impl Session {
    /// Whether targets, predictions and suggestions are shown.
    pub(super) fn aided(&self) -> bool {
        self.study.has(Aid::Guidance) || self.timeline.is_replaying()
    }

    /// Whether the section is shown while a stitch is being placed.
    pub(super) fn has_live_section(&self) -> bool {
        self.study.has(Aid::Section) || self.timeline.is_replaying()
    }

    pub(super) fn shows_section(&self) -> bool {
        self.has_live_section() || self.readout.stitches > 0 && self.operation.is_between_stitches()
    }

    /// A view that shows buried thread waits, as the section does, until a test allows it.
    pub fn view(&self) -> View {
        if self.shows_section() { self.panes.look.view } else { View::Natural }
    }

    pub fn inspect(&self) -> Option<Inspect> {
        (self.view() == View::Inspect).then_some(self.panes.look.layers)
    }

    pub fn has_two_colours(&self) -> bool {
        self.study.lesson.two_colours
    }

    /// The ellipse that is drawn round a lesion. A demonstration draws its own once it has pinched the skin.
    pub fn sketch(&self) -> Plan {
        let is_shown = (self.is_demonstrating() || !self.hands_on()) && self.next.step() == Step::Excise;
        self.operation.advice().usual_plan().filter(|_| is_shown).unwrap_or(self.choices.plan)
    }

    /// Whether there is work to debrief.
    pub(super) fn has_result(&self) -> bool {
        if self.study.lesson.removal {
            return self.is_begun() && (self.study.has(Aid::Guidance) || self.next.stage != Stage::Remove);
        }
        self.readout.stitches > 0 && (self.study.has(Aid::Guidance) || self.is_begun() && self.planned.is_none())
    }

    /// Whether the instruments are the student's to move.
    pub(super) fn hands_on(&self) -> bool {
        self.study.mode != Mode::Watch && self.timeline.is_live()
    }

    pub(crate) fn is_demonstrating(&self) -> bool {
        self.demonstrator.is_some()
    }

    /// Whether the student has done anything.
    pub(super) fn is_begun(&self) -> bool {
        self.timeline.history.can_undo(self.operation.recording(), self.study.start_step)
    }

    pub(super) fn work(&self) -> Option<&Operation> {
        self.timeline.work(&self.operation)
    }

    pub(super) fn playing(&self) -> Option<Playing> {
        self.timeline.playing(self.operation.recording().steps, self.study.start_step)
    }

    /// The next step, on the side where the student sees it.
    pub(super) fn step_as_shown(&self) -> Step {
        let mut step = self.next.step();
        if let Step::Fold { side: Some(side), .. } = &mut step {
            *side = self.panes.look.side(*side);
        }
        step
    }

    /// Where along the wound the student is looking.
    pub(super) fn section_y(&self) -> f64 {
        let limb = (self.next.stage == Stage::Remove).then(|| self.operation.limb(self.choices.place_y)).flatten();
        limb.map(|limb| limb.mouth.y_mm).or(self.choices.place_y).unwrap_or_else(|| self.operation.stitch_y())
    }

    /// Where along the wound the next bite would be.
    pub(super) fn next_bite_y(&self) -> f64 {
        let planned = self.planned.map_or(self.gaping_y(), |planned| planned.at_mm);
        self.operation.advice().next_y(self.choices.place_y.or(planned))
    }

    /// Where a wound that should now be shut still gapes. The student may add a stitch there.
    pub(super) fn gaping_y(&self) -> Option<f64> {
        let (lesson, widest) = (&self.study.lesson, self.readout.widest?);
        let is_due = lesson.close_wound && self.planned.is_none();
        (is_due && widest.gap_mm > lesson.limits.surface_gap_mm).then_some(widest.y_mm)
    }

    /// What the tour asks the student to try now.
    pub(super) fn drill(&self) -> Option<Drill> {
        self.study.lesson.tour.get(self.study.effort.drills).map(|drill| drill.0).filter(|_| self.hands_on())
    }

    pub(super) fn is_between_actions(&self) -> bool {
        self.pace.idle_steps > STEPS_PER_SECOND / 2 && self.gestures.is_idle() && self.timeline.is_live()
    }

    pub(super) fn is_resting(&self) -> bool {
        self.pace.is_resting(&self.operation.world)
    }

    /// Whether everything has caught up with what was asked.
    pub(super) fn is_settled(&self) -> bool {
        let is_there = self.operation.at_goals() || self.is_resting();
        let is_straining = self.timeline.strain_in_hand().is_some_and(|strain| !strain.is_over());
        is_there && !is_straining && !self.is_demonstrating() && Shot::of(self).is_reached(&self.panes)
    }

    fn is_debriefed(&self) -> bool {
        self.ledger.debriefed_at == Some(self.operation.recording().actions.len())
    }

    /// Whether it has something to simulate as fast as it can.
    pub(super) fn is_waiting(&self) -> bool {
        self.timeline.is_waiting(self.operation.recording().steps)
    }

    /// Ticks fall due as time passes. This alone may be called while a step is in hand.
    pub(super) fn pass(&mut self, seconds: f64) {
        self.pace.pass(seconds * if self.pace.is_slow && !self.hands_on() { SLOW_MOTION } else { 1.0 });
        self.captions.pass(seconds.clamp(0.0, 1.0));
        if self.timeline.is_live() && !self.is_debriefed() && !self.is_finished() && !self.study.has_toured() {
            self.study.effort.seconds += seconds.clamp(0.0, 1.0);
        }
    }

    /// Lets time pass with no page to answer, in which it gets a little way with anything that it is waiting for.
    #[cfg(any(test, feature = "bench"))]
    pub fn advance(&mut self, seconds: f64) {
        self.pass(seconds);
        (0..20).for_each(|_| _ = self.hurry());
        while self.pace.is_due() {
            self.begin_tick().into_iter().for_each(|turn| self.take_whole(turn));
        }
    }

    /// Takes one step towards whatever is being waited for. Returns whether there was anything.
    pub(crate) fn hurry(&mut self) -> bool {
        let was_waiting = self.is_waiting();
        self.begin_hurrying().into_iter().for_each(|turn| self.take_whole(turn));
        was_waiting
    }

    /// One step of the student's own time, with nothing shown. Returns whether it simulated anything.
    pub(super) fn step(&mut self) -> bool {
        let Some((mut step, before)) = self.begin_own_step() else { return false };
        while step.go_on(&mut self.operation.world, |_| ()) {}
        self.end_own_step(before);
        true
    }

    fn take_whole(&mut self, mut turn: Turn) {
        while turn.step.go_on(&mut self.operation.world, |_| ()) {}
        self.end(turn);
    }

    /// Goes straight to a later state of what is being waited for.
    pub(super) fn skip_to(&mut self, later: Operation) {
        self.operation = later;
        let played = self.timeline.skip_to(&self.operation, self.study.start_step);
        self.follow(Some(played));
        self.take_stock();
        self.pace.stir();
    }

    /// Returns None if the tick has no step in it, and so is over.
    pub(super) fn begin_tick(&mut self) -> Option<Turn> {
        self.pace.tick();
        let played = match self.timeline.play(&mut self.operation, self.study.start_step) {
            Some(Cue::Step(step)) => return Some(Turn { step, purpose: Purpose::Played }),
            Some(Cue::End(played)) => Some(played),
            None => None,
        };
        if self.timeline.is_live()
            && !self.captions.holds
            && let Some((step, before)) = self.begin_own_step()
        {
            return Some(Turn { step, purpose: Purpose::Own(before) });
        }
        let has_changed = self.follow(played);
        self.end_tick(has_changed);
        None
    }

    /// The same, for whatever is being waited for.
    pub(super) fn begin_hurrying(&mut self) -> Option<Turn> {
        let played = match self.timeline.hurry(&mut self.operation, self.study.start_step) {
            Some(Cue::Step(step)) => return Some(Turn { step, purpose: Purpose::Hurried }),
            Some(Cue::End(played)) => Some(played),
            None => None,
        };
        if self.follow(played) {
            self.pace.stir();
        }
        None
    }

    pub(super) fn end(&mut self, Turn { purpose, .. }: Turn) {
        if let Purpose::Own(before) = purpose {
            self.end_own_step(before);
            return self.end_tick(true);
        }
        let played = self.timeline.end_step(&mut self.operation);
        let has_changed = self.follow(Some(played));
        match purpose {
            Purpose::Hurried => self.read_step(self.operation.recording().steps, !self.is_waiting()),
            _ => self.end_tick(has_changed),
        }
    }

    /// What is dear to read is read on every so many of a `count`, unless it is wanted `at_once`.
    fn read_step(&mut self, count: u32, at_once: bool) {
        if at_once || count.is_multiple_of(TICKS_PER_READOUT) {
            self.take_stock()
        } else {
            self.read_advice()
        }
        self.pace.stir();
    }

    fn end_tick(&mut self, stepped: bool) {
        let moved_view = self.readout.at_mm != self.section_y();
        if stepped {
            self.read_step(self.pace.ticks, false);
        } else if moved_view && self.pace.ticks.is_multiple_of(TICKS_PER_READOUT) {
            self.take_stock();
        }
        if std::mem::take(&mut self.ledger.strain_due) {
            self.strain();
        }
        self.follow_tour();
        self.follow_captions();
        let shot = Shot::of(self);
        shot.ease(&mut self.panes);
        if self.captions.holds || !shot.is_reached(&self.panes) {
            self.pace.stir();
        }
    }

    /// Takes up what playback has done. Returns whether that has changed anything.
    fn follow(&mut self, played: Option<Played>) -> bool {
        match played {
            _ if self.roll_back_if_wrong() => {}
            None => return false,
            Some(Played::Step) => {}
            Some(Played::Prepared) => self.begin(),
            Some(Played::Resumed(differs)) => {
                let went_wrong = self.notice.filter(|&notice| notice == Notice::WentWrong);
                self.rejoin();
                (self.ledger.debriefed_at, self.ledger.outdated) = (None, self.ledger.outdated || differs);
                self.notice = differs.then_some(Notice::PhysicsChanged).or(went_wrong);
                self.ledger.checkpoint_due = true;
            }
            Some(Played::Strained(state)) => {
                self.ledger.strained_at = Some((self.operation.recording().actions.len(), state));
                self.ledger.debrief_due |= state.on_board && !self.is_debriefed();
                self.choices.place_y = state.at_mm.or(self.choices.place_y);
            }
            Some(Played::Replayed(differs)) => {
                self.notice = differs.then_some(Notice::PhysicsChanged).or(self.notice);
                return false;
            }
        }
        true
    }

    fn begin_own_step(&mut self) -> Option<(StepInHand, Before)> {
        if self.timeline.paused || !self.is_demonstrating() && self.is_resting() {
            return None;
        } else if self.operation.recording().steps >= MOST_STEPS {
            self.notice = Some(Notice::TooLong);
            return None;
        }
        self.lead_demonstration();
        let Operation { world, setback, hands, .. } = &self.operation;
        let before = Before { failures: world.failures, setback: *setback, was_cutting: hands.is_clearing_up() };
        Some((self.operation.begin_step()?, before))
    }

    fn end_own_step(&mut self, Before { failures, setback, was_cutting }: Before) {
        self.operation.end_step();
        if self.roll_back_if_wrong() {
            return;
        }
        let (operation, is_threaded) = (&self.operation, !self.operation.field().bites().is_empty());
        let unthreaded = std::mem::replace(&mut self.was_threaded, is_threaded) && !is_threaded;
        let mishap = match operation.world.failures {
            now if now.broken_threads > failures.broken_threads => Some(Notice::ThreadBroke),
            now if now.torn_bites > failures.torn_bites => Some(Notice::BiteTore),
            _ => {
                (unthreaded && !was_cutting && !operation.field().needle_in_tissue()).then_some(Notice::ThreadPulledOut)
            }
        };
        if mishap.is_some() && !self.notice.is_some_and(Notice::is_mishap) {
            (self.notice, self.coach.mishap_at) = (mishap, operation.recording().actions.len().checked_sub(1));
        } else if operation.setback != setback && !self.notice.is_some_and(Notice::is_mishap) {
            self.notice = operation.setback.map(Notice::Refused);
        }
        self.pace.idle_steps = if operation.busy() || self.is_demonstrating() { 0 } else { self.pace.idle_steps + 1 };
        if self.pace.idle_steps == IDLE_STEPS[0] {
            self.take_stock();
            let (is_finished, ledger) = (self.is_finished() && !self.is_debriefed(), &mut self.ledger);
            *if self.study.lesson.knot_board { &mut ledger.strain_due } else { &mut ledger.debrief_due } |= is_finished;
        }
        self.ledger.came_to_rest = self.is_resting();
    }

    fn lead_demonstration(&mut self) {
        let (operation, history) = (&mut self.operation, &mut self.timeline.history);
        let Some(demonstrator) = &mut self.demonstrator else { return };
        self.ledger.unsaved = true;
        let Some(shown) = demonstrator.lead(operation, history) else { return };
        let stuck = self.demonstrator.take().filter(|_| shown == Shown::Stuck && self.study.mode == Mode::Watch);
        if let Some(again) = stuck.and_then(|stuck| stuck.again(operation, history)) {
            self.rejoin();
            self.retrace = Retrace::default();
            (self.demonstrator, self.study.effort.undos) = (Some(again), self.study.effort.undos + 1);
            return;
        }
        self.notice = (shown == Shown::Stuck).then_some(Notice::DemonstrationStuck);
        self.take_stock();
        if shown == Shown::Stitch && self.planned.is_some() && !self.study.lesson.sandbox {
            self.demonstrate();
        }
    }

    /// Whether the last thing done was to cut the last stitch that the lesson wants.
    fn is_finished(&self) -> bool {
        let cut = |&(at, action): &(u32, Action)| {
            at >= self.study.start_step && matches!(action, Action::CutEars { .. } | Action::Cut { .. })
        };
        let is_out = self.study.lesson.removal && self.is_begun() && self.next.stage != Stage::Remove;
        self.planned.is_none()
            && (is_out || !self.study.lesson.removal && self.operation.recording().actions.last().is_some_and(cut))
    }

    fn follow_captions(&mut self) {
        let watched = self.demonstrator.as_ref().filter(|_| self.study.mode == Mode::Watch);
        let pacing = match watched {
            _ if self.timeline.paused || self.retrace.is_stepping => Pacing::AtOnce,
            Some(_) if self.study.lesson.knot_board => Pacing::Waiting,
            Some(_) => Pacing::WaitingForNew,
            None => Pacing::Skipping,
        };
        if self.captions.follow(Prompt::of(self), pacing) {
            watched.into_iter().for_each(|demonstrator| self.retrace.mark(&self.operation, demonstrator));
            self.timeline.paused |= std::mem::take(&mut self.retrace.is_stepping);
            self.pace.stir();
        }
        self.retrace.is_stepping &= watched.is_some();
    }

    fn follow_tour(&mut self) {
        let done = self.drill().is_some_and(|drill| tour::is_done(drill, self));
        self.study.effort.drills += usize::from(done);
        self.ledger.unsaved |= done;
        self.ledger.tour_ended |= done && self.study.has_toured();
    }

    fn read_advice(&mut self) {
        self.next = self.operation.advice().next();
        self.choices.follow(&self.operation);
    }

    /// Whether it is between stitches, and the lesson asks for no more.
    pub fn has_nothing_due(&self) -> bool {
        self.planned.is_none()
            && matches!(self.step_as_shown(), Step::Fold { side: None, .. } | Step::OpenSuture)
            && self.operation.is_between_stitches()
    }

    /// Reads afresh what is too dear to read every step.
    pub(super) fn take_stock(&mut self) {
        self.planned = self.study.next_stitch(&self.operation);
        // A stitch that is being shown or placed has its own recipe, which may be a faulty one.
        if !self.is_demonstrating() && !matches!(self.playing(), Some(Playing::Preparing { .. })) {
            let technique =
                self.planned.map_or(self.operation.advice().recipe.technique, |planned| planned.technique.0);
            let removal = self.study.lesson.removal.then_some(Removal::Clean);
            let material = self.planned.and_then(|planned| self.study.lesson.recipe(&planned).material);
            self.operation.intend(&Recipe { removal, material, refold: self.detour.refold(), ..Recipe::of(technique) });
        }
        self.read_advice();
        self.readout = Readout::of(&self.operation, self.section_y(), std::mem::take(&mut self.readout));
        self.coach.inspect(self.readout.stitch.as_ref(), &self.operation, &self.study);
    }

    /// After the operation has been put back to an earlier state.
    fn rejoin(&mut self) {
        (self.demonstrator, self.notice, self.pace.idle_steps, self.was_threaded) = (None, None, 0, false);
        (self.gestures, self.readout, self.coach) = Default::default();
        self.detour.follow_back(&self.operation);
        self.take_stock();
    }

    /// Takes back the step of the work in which the simulation went wrong, so that nothing shows, stores or grades it.
    fn roll_back_if_wrong(&mut self) -> bool {
        if !self.operation.has_gone_wrong() {
            return false;
        } else if self.timeline.strain_in_hand().is_some() {
            self.go_back_to_work();
        } else if self.timeline.is_replaying() {
            let sound_until = self.operation.recording().steps - 1;
            self.timeline.cut_short(sound_until);
            self.study.start_step = self.study.start_step.min(sound_until);
            self.scrub(f64::MAX);
        } else {
            self.ledger.outdated |= self.timeline.roll_back(&mut self.operation);
            if self.timeline.is_live() {
                self.study.start_step = self.study.start_step.min(self.operation.recording().steps);
            }
            (self.ledger.debriefed_at, self.ledger.unsaved) = (None, !self.ledger.outdated);
            self.rejoin();
        }
        self.notice = Some(Notice::WentWrong);
        true
    }
}
