//! Shares one thread between the simulation and the student. A step that outlasts its slice of time is left in hand, and
//! the page draws and answers before going on with it.
//!
//! The work is not fit to be read or changed in the middle of a step, so the app is only reached through here.

use super::controls::Control;
use super::gesture::Pointer;
use super::session::Turn;
use super::{App, Panes};

/// Whether the page can spare the time for more, before it must answer the student.
pub type HasTime<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy)]
pub enum Input {
    Pointer(Pointer),
    Control(Control, f64),
}

pub struct Scheduler {
    app: App,
    in_hand: Option<Turn>,
    /// What has come during the step in hand, oldest first.
    held: Vec<Input>,
}

impl Scheduler {
    pub fn new(app: App) -> Self {
        Self { app, in_hand: None, held: Vec::new() }
    }

    /// Any step in hand is finished first, however long that takes.
    pub fn app(&mut self) -> &mut App {
        self.go_on(&|| true);
        &mut self.app
    }

    pub fn between_steps(&mut self) -> Option<&mut App> {
        self.in_hand.is_none().then_some(&mut self.app)
    }

    pub fn panes(&self) -> &Panes {
        &self.app.session.panes
    }

    pub fn panes_mut(&mut self) -> &mut Panes {
        self.app.session.pace.stir();
        &mut self.app.session.panes
    }

    /// A drag that turns the view is followed at once. Anything else waits for the step's end.
    pub fn take(&mut self, input: Input) {
        let session = &mut self.app.session;
        let only_looks = matches!(input, Input::Pointer(event) if session.gestures.only_looks(event));
        session.pace.stir();
        match input {
            _ if self.in_hand.is_some() && !(only_looks && self.held.is_empty()) => self.held.push(input),
            Input::Pointer(event) => session.pointer(event),
            Input::Control(control, value) => session.control(control, value),
        }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.app.session.pass(seconds);
    }

    /// Whether there is anything to simulate before more time has passed.
    pub fn is_behind(&self) -> bool {
        self.in_hand.is_some() || self.app.session.pace.is_due() || self.app.session.is_waiting()
    }

    /// Simulates for as long as it `has_time`, and always a little. It stops at the end of a step that was in hand, so
    /// that the picture is never more than a step old.
    pub fn work(&mut self, has_time: HasTime) {
        if self.in_hand.is_some() {
            return self.go_on(has_time);
        }
        while self.is_behind() {
            let session = &mut self.app.session;
            self.in_hand = if session.pace.is_due() { Turn::of_tick(session) } else { Turn::of_hurrying(session) };
            match self.in_hand {
                Some(_) => self.go_on(has_time),
                None => self.app.keep_up(),
            }
            if self.in_hand.is_some() || !has_time() {
                return;
            }
        }
    }

    fn go_on(&mut self, has_time: HasTime) {
        let Some(mut turn) = self.in_hand.take() else { return };
        while turn.step.go_on(&mut self.app.session.operation.world, |_| ()) {
            if !has_time() {
                return self.in_hand = Some(turn);
            }
        }
        turn.end(&mut self.app.session);
        self.app.keep_up();
        std::mem::take(&mut self.held).into_iter().for_each(|input| self.take(input));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Mode;
    use crate::sim::STEP_S;
    use crate::view::Pane;
    use crate::view::student::PANES;
    use glam::DVec2;

    const NO_TIME: HasTime = &|| false;

    fn scheduler(mode: Mode) -> Scheduler {
        let mut scheduler = Scheduler::new(App::new(None, false).unwrap());
        scheduler.app().choose("simple-buried", mode).unwrap();
        scheduler.panes_mut().resize(PANES[0], PANES[1]);
        scheduler
    }

    fn in_mid_step(scheduler: &mut Scheduler) {
        scheduler.pass(STEP_S);
        scheduler.work(NO_TIME);
        assert!(scheduler.between_steps().is_none());
    }

    /// Returns how many calls that took.
    fn catch_up(scheduler: &mut Scheduler, has_time: HasTime) -> usize {
        std::iter::from_fn(|| scheduler.is_behind().then(|| scheduler.work(has_time))).count()
    }

    #[test]
    fn work_and_its_replay_are_the_same_however_finely_they_are_sliced() {
        let [pressed, easy] = [NO_TIME, &|| true].map(|has_time| {
            let (mut scheduler, mut calls) = (scheduler(Mode::Practise), 0);
            scheduler.take(Input::Control(Control::FoldLeft, 0.0));
            for _ in 0..30 {
                scheduler.pass(4.0 * STEP_S);
                calls += catch_up(&mut scheduler, has_time);
            }
            let worked = scheduler.app().session.operation.state_hash();
            for (control, value) in [(Control::Replay, 0.0), (Control::Scrub, f64::MAX)] {
                scheduler.take(Input::Control(control, value));
            }
            assert!(catch_up(&mut scheduler, has_time) > 0);
            let session = &scheduler.app().session;
            assert!(session.timeline.is_replaying());
            assert_eq!((session.operation.recording().steps, session.operation.state_hash()), (120, worked));
            (worked, calls)
        });
        assert_eq!((pressed.0, easy.1), (easy.0, 30));
        assert!(pressed.1 >= 7 * 120, "{}", pressed.1);
    }

    #[test]
    fn an_action_in_the_middle_of_a_step_is_taken_at_its_end() {
        let mut scheduler = scheduler(Mode::Practise);
        in_mid_step(&mut scheduler);
        scheduler.take(Input::Control(Control::FoldLeft, 0.0));
        assert!(scheduler.between_steps().is_none() && scheduler.app.session.operation.recording().actions.is_empty());
        in_mid_step(&mut scheduler);
        let operation = &mut scheduler.app().session.operation;
        assert_eq!((operation.recording().steps, operation.recording().actions[0].0), (1, 1));
        operation.run(20);
        assert_eq!(operation.recording().replay().unwrap().state_hash(), operation.state_hash());
    }

    #[test]
    fn the_view_turns_in_the_middle_of_a_step() {
        let mut scheduler = scheduler(Mode::Watch);
        scheduler.take(Input::Pointer(Pointer::Down { id: 1, pane: Pane::Field, at: DVec2::splat(30.0) }));
        in_mid_step(&mut scheduler);
        scheduler.take(Input::Pointer(Pointer::Move { id: 1, at: DVec2::splat(130.0) }));
        assert!(scheduler.panes().camera.has_orbited() && scheduler.between_steps().is_none());
    }
}
