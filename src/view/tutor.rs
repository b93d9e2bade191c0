//! Teaching: the whole lesson demonstrated, one step of it shown, and the tour of the controls.

use super::Session;
use super::session::Notice;
use crate::lesson::{Aid, Drill, Mode};
use crate::procedure::{Action, Demonstration, Operation, Stage};
use std::mem::discriminant;

/// A stitch that sticks is undone and tried again this much further along, this many times at most.
const RETRY_MM: f64 = 0.2;
const MOST_RETRIES: u32 = 2;

pub struct Tutor {
    demonstration: Demonstration,
    /// The step that is being shown, and the last action that it took. None demonstrates to the end.
    step: Option<(Stage, Option<Action>)>,
    /// How many actions there were when it began.
    begun_at: usize,
    retries: u32,
}

/// Whether `action` is still part of a step that began at the stage `begun`.
fn continues(begun: Stage, last: Action, action: Action, operation: &Operation) -> bool {
    let opens_a_step = matches!(action, Action::GraspEdge { .. } | Action::Throw(_) | Action::Chain | Action::Lock);
    let tidying = matches!(action, Action::Take { .. } | Action::Carry { .. } | Action::LetGo);
    let after_pull = matches!(last, Action::Pull { .. }) && operation.stage() == begun;
    after_pull
        || !opens_a_step && (tidying || operation.stage() == begun || discriminant(&last) == discriminant(&action))
}

impl Session {
    fn tutor_for(&self, step: Option<(Stage, Option<Action>)>, retries: u32) -> Option<Tutor> {
        let mut recipe = self.study.next_recipe(&self.operation)?;
        recipe.y_mm = self.choices.place_y.filter(|_| self.study.lesson.sandbox).or(recipe.y_mm);
        recipe.y_mm = recipe.y_mm.map(|y| y - RETRY_MM.copysign(y) * f64::from(retries));
        let begun_at = self.operation.recording().actions.len();
        Some(Tutor { demonstration: Demonstration::of(recipe), step, begun_at, retries })
    }

    pub(crate) fn demonstrate(&mut self) {
        self.tutor = self.tutor_for(None, 0);
        self.study.effort.steps_shown += u32::from(self.tutor.is_some() && self.hands_on());
    }

    /// A sandbox is not graded, so there the student may hand a whole stitch over.
    pub(super) fn may_demonstrate(&self) -> bool {
        self.study.lesson.sandbox && self.can_show_step()
    }

    pub(crate) fn is_tutored(&self) -> bool {
        self.tutor.is_some()
    }

    pub(super) fn can_show_step(&self) -> bool {
        let lesson = &self.study.lesson;
        let wanted = self.planned.is_some() || lesson.stitches.iter().any(|stitch| stitch.fault.is_some());
        self.study.has(Aid::ShowStep) && self.hands_on() && self.tutor.is_none() && wanted
    }

    /// Whether the try can still earn a score, which it cannot once a step has been shown.
    pub(super) fn is_own_work(&self) -> bool {
        self.study.effort.steps_shown == 0
    }

    /// Carries on from wherever the stitch has got to, for one step. Work that could earn a score is asked about first.
    pub(super) fn show_step(&mut self) {
        let begun = self.history.can_undo(self.operation.recording(), self.study.start_step);
        let at_stake = begun && self.is_own_work() && !self.study.lesson.sandbox;
        if self.can_show_step() && at_stake && self.notice != Some(Notice::ShowingEndsGrade) {
            self.notice = Some(Notice::ShowingEndsGrade);
        } else if self.can_show_step() {
            (self.tutor, self.notice) = (self.tutor_for(Some((self.stage, None)), 0), None);
            self.study.effort.steps_shown += u32::from(self.tutor.is_some());
            self.unsaved = true;
        }
    }

    /// Lets the tutor act. Call it before each step.
    pub(super) fn lead(&mut self) {
        let Some(Tutor { demonstration, step, begun_at, retries }) = &mut self.tutor else { return };
        let mut step_is_over = false;
        let going = demonstration.act_through(&mut self.operation, &mut |operation, action| {
            if let Some((begun, last)) = step {
                step_is_over = last.is_some_and(|last| !continues(*begun, last, action, operation));
                *last = Some(action);
            }
            self.unsaved = true;
            !step_is_over && self.history.act(operation, action).is_ok()
        });
        if !going {
            let (succeeded, whole) = (demonstration.succeeded(), step.is_none());
            if !succeeded && self.study.mode == Mode::Watch && *retries < MOST_RETRIES {
                let (begun_at, retries) = (*begun_at, *retries + 1);
                return self.try_again(begun_at, retries);
            }
            self.notice = (!succeeded && !step_is_over).then_some(Notice::DemonstrationStuck);
            self.tutor = None;
            self.take_stock();
            if succeeded && whole && self.planned.is_some() && !self.study.lesson.sandbox {
                self.demonstrate();
            }
        }
    }

    fn try_again(&mut self, begun_at: usize, retries: u32) {
        while self.operation.recording().actions.len() > begun_at
            && let Some(earlier) = self.history.take_last()
        {
            self.operation = earlier;
        }
        self.study.effort.undos += 1;
        self.rejoin();
        self.tutor = self.tutor_for(None, retries);
    }

    /// What the tour asks the student to try now.
    pub(super) fn drill(&self) -> Option<Drill> {
        self.study.lesson.tour.get(self.study.effort.drills).map(|drill| drill.0).filter(|_| self.hands_on())
    }

    pub(super) fn has_toured(&self) -> bool {
        !self.study.lesson.tour.is_empty() && self.study.effort.drills >= self.study.lesson.tour.len()
    }

    pub(super) fn follow_tour(&mut self) {
        let operation = &self.operation;
        let done = self.drill().is_some_and(|drill| match drill {
            Drill::Look => self.camera.has_orbited(),
            Drill::Zoom => self.camera.has_zoomed(),
            Drill::Fold => self.stage != Stage::Fold,
            Drill::Aim => operation.aim.is_some() || !operation.crossings().is_empty(),
            Drill::Drive => !operation.crossings().is_empty(),
            Drill::BackOut => !operation.needle_in_tissue(),
            Drill::Undo => self.study.effort.undos > 0,
        });
        self.study.effort.drills += usize::from(done);
        self.unsaved |= done;
    }
}
