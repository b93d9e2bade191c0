//! One step of an operation: each hand works at its task, each skill leads what it holds, and the world moves.

use super::Operation;
use crate::procedure::advice::Guidance;
use crate::procedure::hands::{Progress, Task};
use crate::procedure::logbook::Doing;
use crate::procedure::skills::knot::Knotting;
use crate::procedure::skills::tying::{Movements, Tying};
use crate::procedure::skills::{carry, draw, loading, scissors};
use crate::procedure::slack::TUCKING_STEPS;
use crate::procedure::{Field, Fingers, Refusal};
use crate::sim::instrument::Tool;
use crate::sim::{StepInHand, World};

impl Operation {
    /// Advances by a sixtieth of a second.
    pub fn step(&mut self) {
        self.step_watched(|_| {});
    }

    pub(crate) fn step_watched(&mut self, watch: impl FnMut(&World)) {
        if let Some(mut step) = self.begin_step() {
            step.finish(&mut self.world, watch);
            self.end_step();
        }
    }

    /// Sets the hands' goals, and leaves the world's step to the caller. Work that has gone wrong takes no more.
    pub(crate) fn begin_step(&mut self) -> Option<StepInHand> {
        if self.has_gone_wrong() {
            return None;
        }
        Tool::ALL.into_iter().for_each(|hand| self.work(hand));
        self.delivery.take_if(|_| !self.hands.is_busy(Tool::Holder));
        self.lead_fold();
        Guidance::seek_way_in(self);
        self.lead_drive();
        self.lead_carry();
        self.pinching.lead(&mut self.world);

        let mut fingers = Fingers::following(self);
        let tied = self.knot.lead(&mut self.world, &mut fingers);
        self.let_go_if(tied);
        self.lead_run(&mut fingers);
        fingers.keep_ears_down(self);
        fingers.follow_run(self);
        fingers.apply(&mut self.world);

        self.tidy();
        self.world.is_delicate = self.tying().is_some_and(Tying::has_slack_loops);
        Some(StepInHand::begin(&mut self.world))
    }

    pub(crate) fn end_step(&mut self) {
        if !self.has_gone_wrong() {
            self.keep_log();
        }
        self.recording.steps += 1;
    }

    fn work(&mut self, hand: Tool) {
        let Some(task) = self.hands.of(hand).current() else { return };
        match self.work_at(task, hand) {
            Progress::Going => self.hands.of_mut(hand).tick(self.world.is_stalled(hand)),
            Progress::Done => self.hands.of_mut(hand).move_on(),
            Progress::Then(tasks) => self.hands.plan(hand, tasks),
            Progress::GaveUp(cause) => {
                self.setback = cause.or(self.setback);
                if hand == Tool::Forceps { self.let_go() } else { self.hands.of_mut(hand).move_on() }
            }
        }
    }

    fn work_at(&mut self, task: Task, hand: Tool) -> Progress {
        let (stance, clock) = (self.stance(), self.hands.of(hand).clock());
        let Self { world, hands, hold, .. } = self;
        match (task, &mut self.fold, self.drive, &mut self.delivery) {
            (Task::Move(command), ..) => {
                world.command(hand, command);
                Progress::done_if(world.instrument(hand).arrived() || clock.is_out_of_patience())
            }
            (Task::Open, ..) => {
                world.instrument_mut(hand).release();
                Progress::Done
            }
            (Task::PinchEdge, Some(fold), ..) => fold.pinch(world, clock),
            (Task::LayBack(unfolding), ..) => unfolding.lay_back(world, clock),
            (Task::TakeEdge(edge), ..) => edge.take(world, clock),
            (Task::Settle(edge), ..) => edge.settle(world, clock),
            (Task::PressLevel(edge), ..) => edge.press(world, clock),
            (Task::Approach(tries), _, Some(drive), _) if !Field(world).needle_in_tissue() => {
                Progress::Then(drive.approach(tries, world, &stance))
            }
            (Task::Regrip, .., Some(delivery)) => Progress::Then(delivery.regrip(world, &stance)),
            (Task::TakeNeedle(along), .., Some(delivery)) => delivery.take(along, hold, world, clock),
            (Task::TakeNeedle(along), ..) => loading::take_needle(along, hold, world, clock),
            (Task::TurnThrough(mm), .., Some(delivery)) => Progress::Then(delivery.turn_through(mm, world, &stance)),
            (Task::TakeThread(place), ..) => carry::take(place, world, clock),
            (Task::LeadTail(to), ..) => {
                Progress::done_if(Field(world).tail_end().distance(to) < 1.0 || clock.is_overdue())
            }
            (Task::DrawAside, ..) => Progress::done_if(self.knot.draw_aside(world)),
            (Task::Slacken, ..) => Progress::done_if(self.knot.slacken(world)),
            (Task::Tuck(_), ..) => Progress::done_if(clock.steps > TUCKING_STEPS),
            (Task::Snip(place), ..) => scissors::snip(place, world, clock),
            (Task::DropOffcut, ..) => loading::drop_offcut(world),
            (Task::LayOut, ..) => Progress::done_if(loading::is_laid_out(world) || clock.is_overdue()),
            (Task::Reload, ..) => loading::reload(hold, hands, world),
            // The skill that planned it has been put down.
            (Task::PinchEdge | Task::Approach(_) | Task::Regrip | Task::TurnThrough(_), ..) => Progress::Done,
        }
    }

    /// A skill says that it has finished, or why it has given up.
    fn let_go_if(&mut self, is_finished: Result<bool, Refusal>) {
        self.setback = is_finished.err().or(self.setback);
        if is_finished != Ok(false) {
            self.let_go();
        }
    }

    fn lead_fold(&mut self) {
        let is_drawing = self.hands.is_busy(Tool::Holder) && self.drive.is_none() && self.fold.is_some();
        self.let_go_if(Ok(is_drawing && draw::needs_edge_free(&self.world, &self.stance(), self.delivery.is_some())));
        self.fold.iter_mut().for_each(|fold| fold.lead(&mut self.world, self.drive.is_some()));
        self.steadying.lead(self.fold.as_ref(), self.run.as_ref().map(|run| &run.route), &mut self.world);
    }

    fn lead_drive(&mut self) {
        let is_held = !self.hands.is_busy(Tool::Holder) && self.world.has_needle(Tool::Holder);
        let Some(drive) = self.drive.as_mut().filter(|_| is_held) else { return };
        self.fold.iter().for_each(|fold| drive.stop_short(fold.side, &self.world));
        match drive.fresh_hold(&self.world, &self.hold) {
            Some(tasks) => self.hands.plan(Tool::Holder, tasks),
            None => drive.lead(&mut self.world, &self.hold),
        }
    }

    fn lead_carry(&mut self) {
        if let Some((carry, held)) = self.carry.zip(self.carried()).filter(|_| !self.hands.is_busy(Tool::Forceps)) {
            let is_finished = carry.lead(held, &mut self.world);
            self.let_go_if(is_finished);
            if is_finished == Ok(true) {
                carry::discard_offcuts(&mut self.world);
            }
        }
    }

    fn lead_run(&mut self, fingers: &mut Fingers) {
        let (stance, is_free) = (self.stance(), !self.is_biting() && !self.field().needle_in_tissue());
        let Self { world, hands, drive, run: Some(run), .. } = self else { return };
        if run.chain.is_some() {
            let tied = run.lead_chain((drive, hands), (world, fingers), &stance);
            drive.take_if(|_| tied.is_err());
            self.let_go_if(tied.map(|()| false));
        } else if let Some(last) = Field(world).bites().last() {
            let mut movements = Movements::beside(last.exit.position, world, fingers);
            run.lead(hands, &mut movements, &stance, is_free, self.recording.steps);
        }
    }

    /// Between stitches, the last is forgotten, the needle goes back to the holder, offcuts are taken away and the edges
    /// are levelled.
    fn tidy(&mut self) {
        self.world.instrument_mut(Tool::Scissors).away = !self.hands.is_busy(Tool::Scissors);
        let is_free = !self.field().is_threaded();
        if is_free {
            self.ease_run(true);
            self.run = None;
        }
        if is_free && self.tying().is_none() {
            self.knot = Knotting::default();
        }
        let sews_on = self.tying().is_none() && (is_free || !self.handling().has_tail);
        self.let_go_if(Ok(sews_on && !self.busy() && self.world.has_needle(Tool::Forceps)));
        self.litter.clear(&self.hands, &mut self.world);
        if is_free && !self.busy() && self.fold.is_none() && self.drive.is_none() && self.carried().is_none() {
            self.levelling.lead(&mut self.hands, &self.world);
        }
    }

    fn keep_log(&mut self) {
        self.last_y = self.stitch_y();
        let doing = Doing {
            step: self.recording.steps,
            is_driving: self.drive.is_some(),
            is_delivering: self.delivery.is_some(),
            is_pulling: self.tying().is_some_and(Tying::is_through) || self.chain().is_some(),
            tying_at: self.tying().map(|_| self.last_y),
        };
        self.log.keep(&self.world, doing);
    }
}
