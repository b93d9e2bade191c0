//! What the student can ask of a session: an action, a control, a pointer's event, or a move through time.

use super::{Demonstrator, Notice, Session};
use crate::lesson::{Aid, Drill};
use crate::procedure::{Action, Stage};
use crate::sim::STEP_S;
use crate::sim::tissue::Side;
use crate::view::choices::Kit;
use crate::view::coach::{self, Mistake};
use crate::view::controls::{Control, actions_for};
use crate::view::gesture::Pointer;
use glam::DVec2;

const ZOOM_STEP: f64 = 1.3;
const ORBIT_STEP_PX: f64 = 45.0;

impl Session {
    /// The student's own action, which takes over from a step that is being shown.
    pub fn act(&mut self, action: Action) {
        if self.hands_on() {
            self.take_over();
            self.detour.note(action, &self.operation);
            let refusal = self.timeline.history.act(&mut self.operation, action).err().map(Notice::Refused);
            // The drag that did some damage goes on for a while after it.
            let drags = matches!(action, Action::Pull { .. } | Action::Draw { .. } | Action::Carry { .. });
            self.notice = self.notice.filter(|notice| notice.is_mishap() && (drags || refusal.is_some())).or(refusal);
            self.was_threaded &= !matches!(action, Action::FreshSuture(_));
            (self.pace.idle_steps, self.ledger.unsaved) = (0, true);
        }
    }

    pub(in crate::view) fn take_over(&mut self) {
        if self.hands_on() {
            self.demonstrator = None;
        }
    }

    pub fn pointer(&mut self, event: Pointer) {
        let mut gestures = std::mem::take(&mut self.gestures);
        gestures.follow(event, self);
        self.gestures = gestures;
    }

    /// `value` matters only to a slider.
    pub fn control(&mut self, control: Control, value: f64) {
        let Self { panes, choices, .. } = self;
        match control {
            Control::Turns => choices.throw.turns = value as u8,
            Control::Direction => choices.throw.pull_deg = panes.look.bearing_deg(value),
            Control::Ears => choices.ear_mm = value,
            Control::Place => choices.place_y = Some(value),
            Control::Entry => choices.entry_mm = value,
            Control::Axis => choices.plan.direction_deg = panes.look.side(Side::Right).sign() * value,
            Control::Length => choices.plan.length_mm = value,
            Control::Margin => choices.plan.margin_mm = value,
            Control::Undermine => choices.plan.undermined_mm = value,
            Control::SuggestPlan => choices.plan = self.operation.advice().usual_plan().unwrap_or(choices.plan),
            Control::MoveThread => choices.toggle(Kit::Move),
            Control::Scissors => choices.toggle(Kit::Cut),
            Control::ZoomIn => panes.camera.zoom(ZOOM_STEP),
            Control::ZoomOut => panes.camera.zoom(1.0 / ZOOM_STEP),
            Control::OrbitLeft => panes.orbit(DVec2::X * ORBIT_STEP_PX),
            Control::OrbitRight => panes.orbit(DVec2::NEG_X * ORBIT_STEP_PX),
            Control::TiltUp => panes.orbit(DVec2::Y * ORBIT_STEP_PX),
            Control::TiltDown => panes.orbit(DVec2::NEG_Y * ORBIT_STEP_PX),
            Control::HomeView => panes.camera.look_from_home(),
            Control::Demonstrate if self.may_demonstrate() => self.demonstrate(),
            Control::Demonstrate => {}
            Control::TakeOver => self.take_over(),
            Control::ShowStep => self.show_step(),
            Control::Undo => self.undo(),
            Control::GoBack => self.go_back_before_mistakes(),
            Control::Pause => self.toggle_pause(),
            Control::Replay => self.replay(),
            Control::BackToWork => self.go_back_to_work(),
            Control::Scrub => self.scrub(value),
            Control::Slow => self.pace.is_slow ^= true,
            Control::StepOn if self.can_step_on() => (self.retrace.is_stepping, self.timeline.paused) = (true, false),
            Control::StepBack => self.step_back(),
            Control::Strain => self.strain(),
            _ => {}
        }
        actions_for(control, value, self).into_iter().flatten().for_each(|action| self.act(action));
    }

    /// Shows the stitch that the lesson wants, or `only` the step that is due at a stage.
    fn show(&mut self, only: Option<Stage>) {
        self.demonstrator = self.study.next_recipe(&self.operation).map(|mut recipe| {
            recipe.y_mm = self.choices.place_y.filter(|_| self.study.lesson.sandbox).or(recipe.y_mm);
            Demonstrator::new(recipe, only, &self.operation)
        });
        self.study.effort.steps_shown += u32::from(self.is_demonstrating() && self.hands_on());
        self.ledger.unsaved = true;
    }

    pub(crate) fn demonstrate(&mut self) {
        self.show(None);
    }

    /// A sandbox is not graded, so there the student may hand a whole stitch over.
    pub(in crate::view) fn may_demonstrate(&self) -> bool {
        self.study.lesson.sandbox && self.can_show_step()
    }

    pub(in crate::view) fn can_show_step(&self) -> bool {
        let wanted =
            self.planned.is_some() || self.study.lesson.has_planted_fault() || self.next.stage == Stage::Remove;
        self.study.has(Aid::ShowStep) && self.hands_on() && !self.is_demonstrating() && wanted
    }

    /// Carries on from wherever the stitch has got to, for one step. Work that could earn a score is asked about first.
    fn show_step(&mut self) {
        let at_stake = self.is_begun() && self.study.effort.steps_shown == 0 && !self.study.lesson.sandbox;
        if self.can_show_step() {
            self.notice = Some(Notice::ShowingEndsGrade).filter(|&asking| at_stake && self.notice != Some(asking));
            if self.notice.is_none() {
                self.show(Some(self.next.stage));
            }
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.hands_on() && self.study.has(Aid::Undo) && self.is_begun()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.study.effort.undos += 1;
            self.ledger.undo_drilled = self.drill() == Some(Drill::Undo);
            let was_astray = self.next.backs_out();
            self.take_back();
            if was_astray {
                self.detour.note_undo(&self.operation);
            }
        }
    }

    fn take_back(&mut self) {
        self.timeline.undo(&mut self.operation);
        (self.ledger.debriefed_at, self.ledger.strained_at, self.ledger.unsaved) = (None, None, true);
        self.rejoin();
    }

    /// It counts as one undo, however far it goes.
    fn go_back_before_mistakes(&mut self) {
        let actions = self.operation.recording().actions.len();
        let is_fruitless = matches!(coach::caught(self), Some((Mistake::Fruitless, _)));
        self.choices.go_back_to_suggested();
        while let Some((_, Some(index))) = coach::caught(self).filter(|_| self.can_undo())
            && self.operation.recording().actions[index].0 >= self.study.start_step
        {
            self.timeline.history.forget_from(index + 1);
            self.take_back();
        }
        if is_fruitless {
            self.detour.begin(&self.operation);
            self.take_stock();
        }
        self.study.effort.undos += u32::from(self.operation.recording().actions.len() < actions);
    }

    /// A replay shows the section, so in a test it waits until the section may be seen.
    pub(in crate::view) fn can_replay(&self) -> bool {
        let is_free = self.timeline.is_live() && (self.hands_on() || !self.is_demonstrating());
        (is_free || self.timeline.strain_in_hand().is_some()) && self.is_begun() && self.shows_section()
    }

    pub(in crate::view) fn can_strain(&self) -> bool {
        let is_still = self.operation.is_between_stitches() && !self.operation.busy() && !self.is_demonstrating();
        let has_stitches = self.has_result() && !self.study.lesson.removal;
        self.timeline.strain_in_hand().is_some() || self.timeline.is_live() && is_still && has_stitches
    }

    /// Begins again, if the work is already being strained.
    pub(super) fn strain(&mut self) {
        if self.can_strain() {
            self.go_back_to_work();
            self.timeline.strain(&mut self.operation);
            self.rejoin();
        }
    }

    pub(in crate::view) fn can_step_on(&self) -> bool {
        self.is_demonstrating() && !self.hands_on()
    }

    pub(in crate::view) fn can_step_back(&self) -> bool {
        self.timeline.is_live() && self.retrace.can_go_back()
    }

    fn step_back(&mut self) {
        if let Some(Some((earlier, demonstrator))) = self.can_step_back().then(|| self.retrace.go_back(&self.operation))
        {
            self.timeline.history.forget_from(earlier.recording().actions.len());
            self.operation = earlier;
            self.rejoin();
            (self.demonstrator, self.timeline.paused) = (Some(demonstrator), true);
        }
    }

    pub(super) fn go_back_to_work(&mut self) {
        if let Some(work) = self.timeline.end_replay() {
            self.operation = work;
            self.rejoin();
        }
    }

    /// From the start, if the work is already being replayed.
    fn replay(&mut self) {
        if self.can_replay() {
            self.go_back_to_work();
            self.timeline.replay(&self.operation);
        }
        if self.timeline.is_replaying() {
            self.scrub(0.0);
            self.timeline.paused = false;
        }
    }

    fn toggle_pause(&mut self) {
        if self.timeline.has_replayed_all() {
            self.scrub(0.0);
        }
        self.timeline.paused = !self.timeline.paused && !self.hands_on();
    }

    /// Goes to a time after the start of the student's work, by way of the last snapshot before it.
    pub(super) fn scrub(&mut self, seconds: f64) {
        let to = self.study.start_step.saturating_add((seconds / STEP_S).round() as u32);
        if let Some(nearer) = self.timeline.scrub(to, self.operation.recording().steps) {
            self.operation = nearer;
            self.rejoin();
        }
    }
}
