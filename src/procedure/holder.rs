//! The needle holder: aiming, driving, delivering and drawing.

use super::task::{GENTLE_N, Plan, Task};
use super::{Aim, Operation, Refusal};
use crate::geometry::Pose;
use crate::sim::instrument::{Command, Held, Tool};
use glam::{DQuat, DVec3};
use std::ops::RangeInclusive;

pub const HOLDER_SHAFT: DVec3 = DVec3::new(0.48, -0.64, 0.6);
/// A loaded needle is held at this share of its length from the tip.
pub const LOADED_AT: f64 = 0.7;
/// An aimed needle waits this far short of its entry point.
pub const STANDOFF_MM: f64 = 1.5;
pub const DRIVE_RANGE_MM: RangeInclusive<f64> = -4.0..=9.0;
const DRIVE_MM_S: f64 = 10.0;
const DRIVE_FORCE_N: f64 = 3.0;
const DELIVER_MM_S: f64 = 16.0;
/// The jaws keep this much needle between themselves and the tissue.
const JAW_CLEARANCE_MM: f64 = 1.0;
/// The least emerged needle that the holder can take.
const GRASPABLE_MM: f64 = 0.6;
/// Between holds, the jaws stand this far back from the needle.
const STAND_BACK_MM: f64 = 4.0;
/// They clear this much of the trailing thread, by this much.
const TRAILING_MM: f64 = 30.0;
const HOP_MM: f64 = 2.0;
/// A re-aim further than this goes up and over, clear of the fold.
const NEAR_MM: f64 = 3.0;
const OVERHEAD_MM: f64 = 9.0;
const DRAW_MM_S: f64 = 50.0;
const DRAW_FORCE_N: f64 = 1.0;
/// The space that the holder may be sent to.
const REACH_MM: [DVec3; 2] = [DVec3::new(-150.0, -150.0, 8.0), DVec3::splat(190.0)];
/// The space in which the needle may be aimed.
const FIELD_MM: [DVec3; 2] = [DVec3::new(-40.0, -40.0, -15.0), DVec3::new(40.0, 40.0, 25.0)];

impl Operation {
    /// The command that puts the held needle in `pose`.
    fn carry(&self, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) -> Command {
        let goal = pose.then(&self.jaws_on_needle);
        Command { goal, shaft: self.instrument(Tool::Holder).command.shaft, speed_mm_s, force_limit_n }
    }

    /// Sends the needle straight to a pose, for scenes that need a set speed or force.
    pub(crate) fn steer_needle(&mut self, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) {
        (self.aim, *self.plan(Tool::Holder)) = (None, Plan::default());
        self.command(Tool::Holder, self.carry(pose, speed_mm_s, force_limit_n));
    }

    pub(crate) fn needle_in_tissue(&self) -> bool {
        self.world.track.pairs.last().is_some_and(|pair| pair.along < self.needle().shape.length_mm)
    }

    /// How much of the needle has come out of the far side.
    pub(crate) fn emerged_mm(&self) -> f64 {
        let exit = self.world.track.pairs.last().filter(|pair| pair.intact.is_none() && pair.beyond.is_none());
        exit.filter(|_| self.needle_in_tissue()).map_or(0.0, |pair| pair.along)
    }

    pub(crate) fn can_deliver(&self) -> bool {
        self.emerged_mm() >= GRASPABLE_MM
    }

    pub(crate) fn delivering(&self) -> bool {
        self.plans[Tool::Holder as usize].tasks.iter().any(|task| matches!(task, Task::Regrip | Task::TurnThrough)) || self.turning_clear
    }

    fn needle_is_free(&self) -> Result<(), Refusal> {
        if self.needle_in_tissue() { Err(Refusal::NeedleInTissue) } else { Ok(()) }
    }

    pub(super) fn take_aim(&mut self, aim: Aim) -> Result<(), Refusal> {
        self.needle_is_free()?;
        let (aim, shape) = (Aim { entry: aim.entry.clamp(FIELD_MM[0], FIELD_MM[1]), ..aim }, self.needle().shape);
        let waiting = shape.driven(&aim.pose(&shape), -STANDOFF_MM);
        let shaft = shaft_beside(&waiting, -aim.plane().0);
        let last = Command { shaft, ..self.carry(&waiting, 40.0, GENTLE_N) };

        let (jaws, mut moves) = (self.jaws(Tool::Holder), Vec::new());
        if jaws.position.distance(last.goal.position) > NEAR_MM {
            let overhead = last.goal.shifted(DVec3::Z * OVERHEAD_MM);
            let on_the_way = jaws.position.distance(overhead.position) + OVERHEAD_MM < jaws.position.distance(last.goal.position) + NEAR_MM
                && jaws.position.z < overhead.position.z;
            if !on_the_way {
                let raised = Pose { position: jaws.position.with_z(jaws.position.z.max(overhead.position.z)), ..jaws };
                let turned = Pose { rotation: overhead.rotation, ..raised };
                moves.extend([raised, turned, overhead].map(|goal| Command { goal, speed_mm_s: 80.0, ..last }));
            }
        }
        *self.plan(Tool::Holder) = Plan::of(moves.into_iter().chain([last]).map(|command| Task::Move(Tool::Holder, command)));
        (self.aim, self.drive_mm) = (Some(aim), -STANDOFF_MM);
        Ok(())
    }

    pub(super) fn want_drive(&mut self, mm: f64) -> Result<(), Refusal> {
        self.aim.ok_or(Refusal::NotAimed)?;
        self.drive_mm = mm.clamp(*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end());
        Ok(())
    }

    /// Once the needle has reached its aim, keeps it on that circle.
    pub(super) fn lead_drive(&mut self) {
        if let Some(aim) = self.aim.filter(|_| self.plans[Tool::Holder as usize].tasks.is_empty()) {
            let (shape, force) = (self.needle().shape, if self.drive_mm == -STANDOFF_MM && !self.needle_in_tissue() { GENTLE_N } else { DRIVE_FORCE_N });
            self.command(Tool::Holder, self.carry(&shape.driven(&aim.pose(&shape), self.drive_mm), DRIVE_MM_S, force));
        }
    }

    pub(super) fn deliver(&mut self) -> Result<(), Refusal> {
        if !self.can_deliver() {
            return Err(Refusal::TipNotOut);
        }
        self.aim = None;
        *self.plan(Tool::Holder) = Plan::of([Task::Regrip]);
        Ok(())
    }

    /// The needle is never dropped in the air: each change of hold is made while the tissue is holding it.
    pub(super) fn plan_regrip(&mut self) -> bool {
        let (emerged, pose) = (self.emerged_mm(), self.needle().pose(&self.world.points));
        let leaving = pose.rotation * -self.needle().shape.local_slope(emerged);
        let shafts = [self.instrument(Tool::Holder).shaft, shaft_beside(&pose, leaving.with_z(0.0).normalize_or_zero())];
        let along = (emerged - JAW_CLEARANCE_MM).max(emerged / 3.0).min(LOADED_AT * self.needle().shape.length_mm);
        let places = [self.jaws(Tool::Holder).position, self.needle().point_at(along).position(&self.world.points)];
        // From behind the bite, the holder hops over the thread that trails from the swage.
        let thread = &self.world.thread;
        let trailing = thread.positions(&self.world.points)[..=thread.locate(TRAILING_MM).0].iter().fold(0.0, |top, node| node.z.max(top));
        let height = if self.held_at_mm > emerged { trailing + HOP_MM } else { 0.0 }.max(places[0].z).max(places[1].z);
        let stand_off = |place: DVec3, shaft| Task::Move(Tool::Holder, Command { shaft, ..self.travel_to(Tool::Holder, place + shaft * STAND_BACK_MM) });
        let off = [places[0], places[0].with_z(height)].map(|place| stand_off(place, shafts[0]));
        let on = [places[1].with_z(height), places[1]].map(|place| stand_off(place, shafts[1]));
        *self.plan(Tool::Holder) = Plan::of([Task::Open(Tool::Holder), off[0], off[1], on[0], on[1], Task::TakeNeedle { along }, Task::TurnThrough]);
        true
    }

    pub(super) fn take_needle(&mut self, along: f64) -> bool {
        let place = self.needle().point_at(along).position(&self.world.points);
        self.command(Tool::Holder, Command { speed_mm_s: 40.0, force_limit_n: DRAW_FORCE_N, ..self.travel_to(Tool::Holder, place) });
        let reached = self.jaws(Tool::Holder).position.distance(place) < 0.1;
        if reached {
            self.close_on_needle(along);
        }
        reached
    }

    pub(super) fn close_on_needle(&mut self, along: f64) {
        let first = self.needle().first;
        let particles = (first..first + 3).map(crate::sim::points::Stencil::point);
        self.world.instruments[Tool::Holder as usize].grasp(Held::Needle, particles, &self.world.points);
        self.jaws_on_needle = self.needle().pose(&self.world.points).inverse().then(&self.jaws(Tool::Holder));
        self.held_at_mm = along;
    }

    pub(super) fn plan_turn_through(&mut self) -> bool {
        let shape = self.needle().shape;
        let loaded = self.held_at_mm >= LOADED_AT * shape.length_mm;
        let wanted = if loaded { shape.length_mm + 3.0 } else { LOADED_AT * shape.length_mm + 1.6 * JAW_CLEARANCE_MM };
        let turned = shape.driven(&self.needle().pose(&self.world.points), wanted - self.emerged_mm());
        let turn = Task::Move(Tool::Holder, self.carry(&turned, DELIVER_MM_S, DRAW_FORCE_N));
        *self.plan(Tool::Holder) = Plan::of([turn].into_iter().chain((!loaded).then_some(Task::Regrip)));
        self.turning_clear = loaded;
        true
    }

    pub(super) fn draw(&mut self, to: DVec3) -> Result<(), Refusal> {
        self.needle_is_free()?;
        let (to, pose, shape) = (to.clamp(REACH_MM[0], REACH_MM[1]), self.needle().pose(&self.world.points), self.needle().shape);
        // The wrist turns the swage to face the wound, so that the thread leaves it straight.
        let swage = pose.rotation * shape.local_slope(shape.length_mm);
        let turn = DQuat::from_rotation_arc(swage, (DVec3::Y * self.stitch_y() - to).normalize());
        let rotation = (turn * self.jaws(Tool::Holder).rotation).normalize();
        let command = Command { goal: Pose { position: to, rotation }, shaft: self.instrument(Tool::Holder).command.shaft, speed_mm_s: DRAW_MM_S, force_limit_n: DRAW_FORCE_N };
        self.aim = None;
        *self.plan(Tool::Holder) = Plan::of([Task::Move(Tool::Holder, command)]);
        Ok(())
    }
}

/// The holder stands out of the needle's plane on the student's side, and leans away from the tissue along `lean`.
fn shaft_beside(needle: &Pose, lean: DVec3) -> DVec3 {
    let normal = needle.rotation * DVec3::Y;
    (normal * 0.75f64.copysign(normal.dot(HOLDER_SHAFT)) + lean * 0.45 + DVec3::Z * 0.55).normalize()
}
