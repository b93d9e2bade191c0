//! A model stitch, made by watching the operation and taking the actions that a student would.

use super::fold::BESIDE_MM;
use super::holder::DRIVE_MM_S;
use super::stage::{FIRST_DRAW_MM, TAIL_MM};
use super::{Action, DRIVE_RANGE_MM, Operation, Stage};
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::Side;
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use glam::DVec3;

/// It lets the tissue settle, and the student look, for this long before a new action.
const PAUSE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// It drives until this much of the needle shows.
const EMERGED_MM: f64 = 2.5;
/// The tension grows by this factor a second, plus this many newtons.
const PULL_GROWTH: (f64, f64) = (0.35, 0.25);
/// Once the lips meet it pulls this much harder, to bed them together.
const SNUG_N: f64 = 0.6;

/// Drives an [`Operation`] through a simple buried stitch, until the lips meet.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    /// Steps for which nothing has been moving to a goal.
    still: u32,
    /// The tension at which the lips first met.
    met_at_n: Option<f64>,
}

impl Demonstration {
    /// Takes the next action, if it is time for one. Call it before each step. Returns false once it has finished.
    pub fn act(&mut self, operation: &mut Operation) -> bool {
        let stage = operation.stage();
        let folding = operation.fold.as_ref().is_some_and(|fold| fold.share != fold.wanted);
        self.still = if operation.busy() || folding { 0 } else { self.still + 1 };
        if self.still <= PAUSE_STEPS {
            return true;
        }
        let Some(tension_n) = operation.ends.map(|ends| ends.tension_n) else {
            return next_action(operation, stage).is_some_and(|action| operation.act(action).is_ok());
        };
        if stage == Stage::Closed {
            self.met_at_n.get_or_insert(tension_n);
        }
        let enough = self.met_at_n.map_or(MAX_FORCE_N, |met| MAX_FORCE_N.min(met + SNUG_N));
        let more = tension_n + (PULL_GROWTH.0 * tension_n + PULL_GROWTH.1) * STEP_S;
        tension_n < enough && operation.act(Action::Pull { tension_n: more }).is_ok()
    }
}

fn next_action(operation: &Operation, stage: Stage) -> Option<Action> {
    Some(match stage {
        Stage::Fold | Stage::Aim | Stage::Cross | Stage::Draw => return operation.suggestion(stage),
        Stage::Drive | Stage::Deliver
            if operation.aim.is_some()
                && operation.emerged_mm() < EMERGED_MM
                && operation.drive_mm < *DRIVE_RANGE_MM.end() =>
        {
            Action::Drive { mm: operation.drive_mm + DRIVE_MM_S * STEP_S }
        }
        Stage::Drive | Stage::Deliver => Action::Deliver,
        Stage::Pull | Stage::Closed => return None,
    })
}

impl Operation {
    /// The forceps' hold for the next bite: opposite the last, or mid-wound on the left.
    pub(crate) fn next_hold(&self) -> (Side, f64) {
        (
            self.next_side().or(self.fold.as_ref().map(|fold| fold.side)).unwrap_or(Side::Left),
            self.stitch_y() + BESIDE_MM,
        )
    }

    /// Where to carry the needle to draw `mm` more thread: up, and a little away from the forceps.
    pub(crate) fn draw_goal(&self, mm: f64) -> DVec3 {
        let drawn = self.free_ends_mm().map_or(0.0, |[drawn, _]| drawn);
        let exit = self.crossings().last().map_or(self.jaws(Tool::Holder).position, |exit| exit.position);
        exit + DVec3::new(0.2 * self.travel().sign(), -0.2, 1.0).normalize() * (drawn + mm + 4.0)
    }

    fn suggestion(&self, stage: Stage) -> Option<Action> {
        let (side, y_mm) = self.next_hold();
        let [drawn, tail] = self.free_ends_mm().unwrap_or_default();
        Some(match stage {
            Stage::Fold if self.fold.as_ref().is_some_and(|fold| fold.side == side) => Action::Fold { share: 1.0 },
            Stage::Fold => Action::GraspEdge { side, y_mm },
            Stage::Aim => Action::Aim(self.ideal_aim()?),
            Stage::Draw if !self.bitten_on_both_sides() => {
                Action::Draw { to: self.draw_goal(FIRST_DRAW_MM + 6.0 - drawn) }
            }
            Stage::Draw => Action::Draw { to: self.draw_goal(tail - TAIL_MM[1]) },
            _ => Action::CrossEnds,
        })
    }
}
