//! Once a stitch is cut, the forceps settle any edge that has been left riding on its neighbour.
//!
//! They work it up and down, ever more lightly, until friction holds it on neither side of where the thread would have it.
//! If it is still high, they press it down and let go. It keeps only what friction holds, so a step that comes of uneven
//! bites comes back.

use super::fold::{self, FORCEPS_SHAFT};
use crate::geometry::Pose;
use crate::procedure::hands::{Hands, Progress, Task, close_in, travel};
use crate::procedure::sequence::Clock;
use crate::procedure::{Field, Station, WoundSurface};
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::points::Stencil;
use crate::sim::tissue::Side;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A step is worth settling if it is this high, where the lips are no further apart than this.
const STEP_MM: f64 = 0.24;
const SHUT_MM: f64 = 0.6;
/// The edge is settled this far either way. No more than this many places are, after one stitch.
const SETTLED_MM: f64 = 3.5;
const MOST_PLACES: usize = 5;
/// The stitches this near take part, so they are kept awake.
const WAKING_MM: f64 = 7.0;
const HOVERING_MM: f64 = 4.0;
/// The first stroke's force per mm of skin, and the furthest that a stroke goes.
const FIRST_N_PER_MM: f64 = 0.11;
const STROKE_MM: f64 = 1.5;
const STROKE_STEPS: u32 = STEPS_PER_SECOND / 6;
const STROKES: u32 = 9;
/// An edge is pressed this far below its neighbour, since it springs back. The force grows to this, over this long.
const PAST_LEVEL_MM: f64 = 0.2;
const PRESSING_N_PER_MM: f64 = 0.27;
const PRESSING_STEPS: u32 = STEPS_PER_SECOND * 3 / 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Levelling {
    /// Where along the wound it has been since the last cut. None once it has finished.
    been_y: Option<Vec<f64>>,
}

/// The higher lip at one row of the mesh, and where its middle lay before the forceps came.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HighEdge {
    side: Side,
    y_mm: f64,
    at: DVec3,
}

impl Levelling {
    pub fn make_due(&mut self) {
        self.been_y = Some(Vec::new());
    }

    /// Sends the forceps to the next step, or home. Call it when the hands have nothing else to do.
    pub fn lead(&mut self, hands: &mut Hands, world: &World) {
        let Some(mut been_y) = self.been_y.take() else { return };
        let is_due = |station: &Station| {
            let is_new = been_y.iter().all(|y| (y - station.y_mm).abs() > SETTLED_MM);
            is_new && been_y.len() < MOST_PLACES && station.step_mm.abs() > STEP_MM && station.gap_mm < SHUT_MM
        };
        let steps = WoundSurface(Field(world).surface().0.into_iter().filter(is_due).collect());
        if !steps.0.is_empty() {
            let Station { y_mm, step_mm, .. } = steps.most_stepped();
            let side = Side::of(step_mm);
            let edge = HighEdge { side, y_mm, at: middle_of_lip(side, y_mm, world) };
            let shaft = world.wound().frame(y_mm).vector(FORCEPS_SHAFT * DVec3::new(-side.sign(), 1.0, 1.0));
            let over = Task::Move(Command { shaft, ..travel(world, Tool::Forceps, edge.at + shaft * HOVERING_MM) });
            let work = [Task::TakeEdge(edge), Task::Settle(edge), Task::PressLevel(edge), Task::Open];
            hands.plan(Tool::Forceps, [over].into_iter().chain(work).chain([over]));
            been_y.push(y_mm);
            self.been_y = Some(been_y);
        } else if !been_y.is_empty() {
            hands.plan(Tool::Forceps, [Task::Move(fold::forceps_home(world))]);
        }
    }
}

fn middle_of_lip(side: Side, y_mm: f64, world: &World) -> DVec3 {
    let lip = world.tissue.mesh.lip(side, y_mm, 0.0);
    lip.iter().map(|&id| world.points.now[id]).sum::<DVec3>() / lip.len() as f64
}

impl HighEdge {
    pub fn take(self, world: &mut World, clock: Clock) -> Progress {
        let mark = travel(world, Tool::Forceps, middle_of_lip(self.side, self.y_mm, world));
        match close_in(Tool::Forceps, Command { speed_mm_s: 40.0, ..mark }, 0.05, world, clock) {
            None => return Progress::Going,
            Some(false) => return Progress::GaveUp(None),
            Some(true) => {}
        }
        let lip = world.tissue.mesh.lip(self.side, self.y_mm, 0.0).into_iter().map(Stencil::point);
        world.instruments[Tool::Forceps as usize].grasp(Held::Tissue, lip, &world.points);
        Progress::Done
    }

    pub fn settle(self, world: &mut World, clock: Clock) -> Progress {
        let stroke = clock.steps / STROKE_STEPS;
        let way = if stroke.is_multiple_of(2) { DVec3::NEG_Z } else { DVec3::Z };
        self.push(way, FIRST_N_PER_MM * (1.0 - f64::from(stroke) / f64::from(STROKES)), world);
        Progress::done_if(stroke == STROKES)
    }

    pub fn press(self, world: &mut World, clock: Clock) -> Progress {
        let high_mm = Field(world).surface().nearest(self.y_mm).step_mm * self.side.sign();
        self.push(DVec3::NEG_Z, PRESSING_N_PER_MM * f64::from(clock.steps) / f64::from(PRESSING_STEPS), world);
        let is_level = high_mm < if clock.steps == 0 { STEP_MM } else { -PAST_LEVEL_MM };
        Progress::done_if(is_level || clock.steps == PRESSING_STEPS)
    }

    fn push(self, way: DVec3, n_per_mm: f64, world: &mut World) {
        let force_limit_n = n_per_mm * world.wound().skin_mm;
        world.keep_awake_near(self.at, WAKING_MM);
        let goal = Pose { position: self.at + way * STROKE_MM, ..world.jaws(Tool::Forceps) };
        let forceps = world.instrument_mut(Tool::Forceps);
        forceps.command = Command { goal, speed_mm_s: 30.0, force_limit_n, ..forceps.command };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::recipe::Recipe;
    use crate::procedure::{Action, Choice, Operation, Stage, Technique};

    #[test]
    fn an_edge_that_friction_holds_out_of_level_is_settled_once_the_stitch_is_cut() {
        let step_mm = |now: &Operation| now.field().surface().within(-1.5..=1.5).most_stepped().step_mm.abs();
        let mut operation = Operation::fresh();
        let recipe = Recipe::of(Technique::parse("interrupted").unwrap());
        operation.follow_until(recipe, |now| now.stage() == Stage::Cut && now.at_goals());
        operation.perform(Action::Pull { tension_n: 0.0 });
        let pushed = |side: Side| {
            let lip = operation.world.tissue.mesh.lip(side, 0.0, 1.5).into_iter();
            lip.map(move |id| (id, DVec3::NEG_Z * 0.05 * side.sign()))
        };
        for (loads, steps) in [(pushed(Side::Left).chain(pushed(Side::Right)).collect(), 15), (Vec::new(), 60)] {
            operation.world.fixtures.skin_loads = loads;
            operation.run(steps);
        }
        let mut left = operation.clone();
        left.act(Action::CutEars { mm: 5.0 }).unwrap();
        left.levelling = Levelling::default();
        left.run(600);
        operation.perform(Action::CutEars { mm: 5.0 });
        assert!(step_mm(&left) > 0.3 && step_mm(&operation) < 0.1, "{} and {}", step_mm(&left), step_mm(&operation));
    }
}
