//! A model stitch, made by watching the operation and taking the actions that a student would.

use super::holder::DRIVE_MM_S;
use super::recipe::{Recipe, double_throw};
use super::stage::FIRST_DRAW_MM;
use super::{Action, BridgeSide, DRIVE_RANGE_MM, Operation, Stage, Throw};
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::{Side, Surface};
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use glam::DVec3;

/// It lets the tissue settle, and the student look, for this long before a new action.
const PAUSE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// It drives until this much of the needle shows.
const EMERGED_MM: f64 = 2.5;
/// The tension grows by this factor a second, plus this many newtons.
const PULL_GROWTH: (f64, f64) = (0.35, 0.25);
/// Once the lips meet it pulls harder by this factor, plus this many newtons, to bed them together.
const BEDDING: (f64, f64) = (1.6, 0.4);
/// It never pulls harder than this share of what breaks the thread.
const SAFE_SHARE: f64 = 0.9;
/// It gives up if this many actions in a row do not move the stitch on.
const MOST_REPEATS: u32 = 6;
/// It tries again this many times, in all, when assistance gives up.
const MOST_SETBACKS: u32 = 2;
/// Whatever happens, it stops after four times as long as a stitch takes.
const LONGEST_STEPS: u32 = 300 * STEPS_PER_SECOND;

/// Drives an [`Operation`] through one simple buried stitch, from wherever it has got to, until the ears are cut.
#[derive(Clone, Debug, Default)]
pub struct Demonstration {
    recipe: Recipe,
    /// Steps for which nothing has been moving to a goal.
    still: u32,
    /// The tension at which the lips first met.
    met_at_n: Option<f64>,
    repeats: (Option<Stage>, u32),
    setbacks: u32,
    steps: u32,
    ears_cut: bool,
}

impl Demonstration {
    pub(crate) fn of(recipe: Recipe) -> Self {
        Self { recipe, ..Self::default() }
    }

    /// Whether it got to the end, as opposed to being stuck.
    pub(crate) fn succeeded(&self) -> bool {
        self.ears_cut
    }

    /// Takes the next action, if it is time for one. Call it before each step. Returns false once it has finished.
    pub fn act(&mut self, operation: &mut Operation) -> bool {
        let stage = operation.stage();
        let folding = operation.fold.as_ref().is_some_and(|fold| fold.is_moving());
        self.still = if operation.busy() || folding { 0 } else { self.still + 1 };
        self.steps += 1;
        if self.steps > LONGEST_STEPS {
            return false;
        } else if self.still <= PAUSE_STEPS {
            return true;
        } else if self.ears_cut {
            return false;
        }
        if let Some(tying) = &operation.tying {
            if stage != Stage::Tighten {
                self.met_at_n.get_or_insert(tying.tension_n);
            }
            let most = (SAFE_SHARE * operation.world.thread().material.knot_pull_n).min(MAX_FORCE_N);
            let enough = match (operation.throws.len(), self.met_at_n) {
                (1, met) => met.map_or(most, |met| most.min(met * BEDDING.0 + BEDDING.1)),
                _ => operation.seating_n(),
            };
            let growth = (PULL_GROWTH.0 * tying.tension_n + PULL_GROWTH.1) * STEP_S;
            let more = if operation.throws.len() == 1 { tying.tension_n + growth } else { enough };
            if tying.tension_n < enough {
                return operation.act(Action::Pull { tension_n: more }).is_ok();
            } else if !tying.is_tight(&operation.world) && self.still < 12 * STEPS_PER_SECOND {
                return true;
            }
        }
        let Some(action) = self.next_action(operation, stage) else { return false };
        self.setbacks += u32::from(operation.setback.is_some());
        let repeated = self.repeats.0 == Some(stage) && !matches!(action, Action::Drive { .. } | Action::Throw(_));
        self.repeats = (Some(stage), if repeated { self.repeats.1 + 1 } else { 0 });
        let taken = self.repeats.1 < MOST_REPEATS && self.setbacks <= MOST_SETBACKS && operation.act(action).is_ok();
        self.ears_cut = taken && matches!(action, Action::CutEars { .. });
        taken
    }

    fn next_action(&self, operation: &Operation, stage: Stage) -> Option<Action> {
        let (side, y_mm) = operation.next_bite(self.recipe.first_side, self.recipe.y_mm);
        let [drawn, tail] = operation.free_ends_mm().unwrap_or_default();
        let can_drive = operation.aim.is_some() && operation.drive_mm < *DRIVE_RANGE_MM.end();
        Some(match stage {
            Stage::Fresh => Action::FreshSuture(operation.settings.packet),
            Stage::Fold if operation.fold.as_ref().is_some_and(|fold| fold.side == side) => Action::Fold { share: 1.0 },
            Stage::Fold => Action::GraspEdge { side, y_mm },
            Stage::Aim => Action::Aim(operation.ideal_aim()?),
            Stage::Drive | Stage::Deliver if can_drive && operation.emerged_mm() < EMERGED_MM => {
                Action::Drive { mm: operation.drive_mm + DRIVE_MM_S * STEP_S }
            }
            Stage::Drive | Stage::Deliver => Action::Deliver,
            Stage::Draw if !operation.bitten_on_both_sides() => {
                Action::Draw { to: operation.draw_goal(FIRST_DRAW_MM + 7.5 - drawn) }
            }
            Stage::Draw | Stage::Wrap if operation.throws.is_empty() && tail > self.recipe.tail_mm + 2.0 => {
                Action::Draw { to: operation.draw_goal(tail - self.recipe.tail_mm) }
            }
            Stage::Draw | Stage::Wrap if self.recipe.straddle && operation.tail_side == BridgeSide::Near => {
                Action::RouteTail
            }
            _ => self.next_throw(operation).map_or(Action::CutEars { mm: self.recipe.ear_mm }, Action::Throw),
        })
    }

    fn next_throw(&self, operation: &Operation) -> Option<Throw> {
        match self.recipe.throws.as_slice() {
            [] => (operation.throws.len() < operation.throws_needed()).then(|| operation.suggested_throw()),
            throws => throws.get(operation.throws.len()).copied(),
        }
    }
}

impl Operation {
    /// The next throw of a surgeon's knot.
    pub(crate) fn suggested_throw(&self) -> Throw {
        let first_side = self.bites().first().map_or(Side::Left, |bite| bite.entry.side);
        self.throws.last().map_or(double_throw(first_side), |last| last.squared())
    }

    /// Where the next bite is due: opposite the last, or else on the `first` side, at `y_mm`.
    pub(crate) fn next_bite(&self, first: Side, y_mm: Option<f64>) -> (Side, f64) {
        let side = self.next_side().or(self.fold.as_ref().map(|fold| fold.side)).unwrap_or(first);
        let begun = self.fold.is_some() || self.next_side().is_some();
        (side, if begun { self.stitch_y() } else { y_mm.unwrap_or_else(|| self.next_place_y()) })
    }

    /// Where to carry the needle to draw `mm` more thread: up, and a little away from the forceps. From the underside it
    /// goes lower and across the wound, or the thread would be wound round the edge and jam on itself.
    pub(crate) fn draw_goal(&self, mm: f64) -> DVec3 {
        let drawn = self.free_ends_mm().map_or(0.0, |[drawn, _]| drawn);
        let behind_jaws_mm = self.needle().shape.length_mm - self.held_at_mm;
        let (exit, way) = match self.crossings().last() {
            Some(exit) if exit.surface == Surface::Under => {
                (exit.position, DVec3::new(-0.5 * exit.side.sign(), -0.7, 1.0))
            }
            Some(exit) => (exit.position, DVec3::new(0.2 * exit.side.sign(), -0.2, 1.0)),
            None => (self.jaws(Tool::Holder).position, DVec3::Z),
        };
        exit + way.normalize() * (drawn + mm + behind_jaws_mm - 1.4)
    }
}
