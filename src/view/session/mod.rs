//! One student at one operation. This file has what can be asked of it, and what it keeps up to answer that.

mod commands;
mod ledger;
mod opening;
mod turn;

pub use ledger::Ledger;
pub use turn::Turn;

use super::captions::Captions;
use super::choices::Choices;
use super::coach::Coach;
use super::demonstrator::Demonstrator;
use super::detour::Detour;
use super::framing::Shot;
use super::gesture::Gestures;
use super::look::View;
use super::notice::Notice;
use super::pace::{Pace, SLOW_MOTION};
use super::readout::Readout;
use super::retrace::Retrace;
use super::timeline::{Played, Playing, Timeline};
use super::{Inspect, Panes};
use crate::lesson::{Aid, Drill, Mode, Planned, Study};
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::{Action, Next, Operation, Plan, Stage, Step};
use crate::sim::STEPS_PER_SECOND;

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

    /// How far the held edge is folded and how far it should be, if the student is being asked to change that.
    pub(super) fn asked_fold(&self) -> Option<[f64; 2]> {
        let is_asked = self.aided() && matches!(self.next.step(), Step::Fold { .. });
        let shares = [self.operation.fold.as_ref()?.wanted, self.operation.advice().fold_wanted()];
        (is_asked && shares[0] != shares[1]).then_some(shares)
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

    /// Ticks fall due as time passes. It does not read the operation, so a step may be in hand.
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
            Turn::of_tick(self).into_iter().for_each(|turn| turn.finish(self));
        }
    }

    /// Takes one step towards whatever is being waited for. Returns whether there was anything.
    pub(crate) fn hurry(&mut self) -> bool {
        let was_waiting = self.is_waiting();
        Turn::of_hurrying(self).into_iter().for_each(|turn| turn.finish(self));
        was_waiting
    }

    /// One step of the student's own time, with nothing shown. Returns whether it simulated anything.
    pub(super) fn step(&mut self) -> bool {
        Turn::of_student(self, false).map(|turn| turn.finish(self)).is_some()
    }

    /// Goes straight to a later state of what is being waited for.
    pub(super) fn skip_to(&mut self, later: Operation) {
        self.operation = later;
        let played = self.timeline.skip_to(&self.operation, self.study.start_step);
        self.follow(Some(played));
        self.take_stock();
        self.pace.stir();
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

    /// Whether the last thing done was to cut the last stitch that the lesson wants.
    fn is_finished(&self) -> bool {
        let cut = |&(at, action): &(u32, Action)| {
            at >= self.study.start_step && matches!(action, Action::CutEars { .. } | Action::Cut { .. })
        };
        let is_out = self.study.lesson.removal && self.is_begun() && self.next.stage != Stage::Remove;
        self.planned.is_none()
            && (is_out || !self.study.lesson.removal && self.operation.recording().actions.last().is_some_and(cut))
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
            let technique = self.operation.advice().recipe.technique;
            let removal = self.study.lesson.removal.then_some(Removal::Clean);
            let recipe = self.planned.map_or(Recipe::of(technique), |planned| self.study.lesson.recipe(&planned));
            self.operation.intend(&Recipe { removal, y_mm: None, refold: self.detour.refold(), ..recipe });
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
