//! Shows the student a whole stitch, or one step of it, with actions that can be undone.

use super::coach::has_lost_a_turn;
use crate::assess::Stitch;
use crate::lesson::History;
use crate::procedure::recipe::Recipe;
use crate::procedure::{Action, Demonstration, Operation, Stage};
use std::mem::discriminant;

/// A stitch that sticks is tried again from the other side and this much further along, this many times at most.
const RETRY_MM: f64 = 0.2;
const MOST_RETRIES: u32 = 2;

#[derive(Clone)]
pub struct Demonstrator {
    recipe: Recipe,
    demonstration: Demonstration,
    /// The stage of the one step that is being shown, and its last action. None demonstrates to the end.
    step: Option<(Stage, Option<Action>)>,
    /// How many actions there were when it began.
    begun_at: usize,
    retries: u32,
}

#[derive(PartialEq)]
pub enum Shown {
    Stitch,
    Step,
    Stuck,
}

/// Whether `action` is still part of a step that began at the stage `begun`.
fn continues(begun: Stage, last: Action, action: Action, operation: &Operation) -> bool {
    let opens_a_step =
        matches!(action, Action::GraspEdge { .. } | Action::Throw(_) | Action::PullBoth | Action::Chain | Action::Lock);
    let tidying = matches!(action, Action::Take { .. } | Action::Carry { .. } | Action::LetGo);
    let is_at_stage = operation.advice().next().stage == begun;
    if matches!(begun, Stage::Plan | Stage::Remove) {
        return matches!((last, action), (Action::Take { .. }, Action::Carry { .. }));
    }
    matches!(last, Action::Pull { .. }) && is_at_stage && action != Action::PullBoth
        || !opens_a_step && (tidying || is_at_stage || discriminant(&last) == discriminant(&action))
}

impl Demonstrator {
    pub fn new(recipe: Recipe, only: Option<Stage>, operation: &Operation) -> Self {
        let (demonstration, begun_at) = (Demonstration::of(recipe.clone()), operation.recording().actions.len());
        Self { recipe, demonstration, step: only.map(|stage| (stage, None)), begun_at, retries: 0 }
    }

    /// Lets it act. Call it before each step, until it says what it has shown.
    pub fn lead(&mut self, operation: &mut Operation, history: &mut History) -> Option<Shown> {
        let mut step_is_over = false;
        let going = self.demonstration.act_through(operation, &mut |operation, action| {
            if let Some((begun, last)) = &mut self.step {
                step_is_over = last.replace(action).is_some_and(|last| !continues(*begun, last, action, operation));
            }
            // Shown step by step, that is left for the coach to point out.
            let builds_on = matches!(action, Action::Throw(_) | Action::PullBoth) && self.step.is_none();
            let is_spoilt =
                builds_on && has_lost_a_turn(operation, Stitch::near(operation, operation.stitch_y(), 2.0).as_ref());
            !step_is_over && !is_spoilt && history.act(operation, action).is_ok()
        });
        (!going).then_some(match (self.demonstration.succeeded(), self.step) {
            (true, None) => Shown::Stitch,
            (false, _) if !step_is_over => Shown::Stuck,
            _ => Shown::Step,
        })
    }

    /// Takes back all that it has done, to try a little to one side. None if it has tried often enough.
    pub fn again(self, operation: &mut Operation, history: &mut History) -> Option<Self> {
        let retries =
            Some(self.retries + 1).filter(|&retries| retries <= MOST_RETRIES && self.recipe.removal.is_none())?;
        while operation.recording().actions.len() > self.begun_at
            && let Some(earlier) = history.take_last()
        {
            *operation = earlier;
        }
        let y = operation.advice().next_y(self.recipe.y_mm);
        let y_mm = (!self.recipe.technique.spans_wound()).then(|| y - RETRY_MM.copysign(y) * f64::from(retries));
        let first_side = if retries % 2 == 1 { self.recipe.first_side.opposite() } else { self.recipe.first_side };
        Some(Self {
            demonstration: Demonstration::of(Recipe { y_mm, first_side, ..self.recipe.clone() }),
            retries,
            ..self
        })
    }
}
