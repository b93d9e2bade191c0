//! The needle holder: aiming, driving, delivering and drawing.

use super::running::SLACK_DRAW_N;
use super::task::{GENTLE_N, Plan, Task};
use super::{Aim, Operation, Refusal};
use crate::geometry::{Pose, rotation};
use crate::sim::instrument::{Command, Tool};
use glam::{DQuat, DVec3};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

pub const HOLDER_SHAFT: DVec3 = DVec3::new(0.48, -0.64, 0.6);
/// A loaded needle is held at this share of its length from the tip.
pub const LOADED_AT: f64 = 0.7;
/// An aimed needle waits this far short of its entry point.
pub const STANDOFF_MM: f64 = 1.5;
pub const DRIVE_RANGE_MM: RangeInclusive<f64> = -4.0..=9.0;
/// Any faster, and the tip is well on its way before the punctured tissue has sprung back.
pub const DRIVE_MM_S: f64 = 4.0;
const BACK_OUT_MM_S: f64 = 10.0;
pub const DRIVE_FORCE_N: f64 = 3.0;
/// A re-aim further than this goes up and over, clear of the fold.
const NEAR_MM: f64 = 3.0;
const MOST_APPROACHES: u32 = 3;
const OVERHEAD_MM: f64 = 9.0;
/// Before the wrist turns, the needle comes down this far to slacken its thread. On a run it also comes back twice as far.
const SLACKENING_MM: f64 = 9.0;
const TURNING_CLEARANCE_MM: f64 = 1.0;
/// The thread this far from the swage turns with the needle, and should keep this far from the holder's axis.
const THREAD_ROOT_MM: f64 = 1.0;
const ROOT_CLEARANCE_MM: f64 = 3.0;
const DRAW_MM_S: f64 = 50.0;
pub const DRAW_FORCE_N: f64 = 1.0;
/// The space that the holder may be sent to.
const REACH_MM: [DVec3; 2] = [DVec3::new(-150.0, -150.0, 8.0), DVec3::splat(190.0)];
/// The space in which the needle may be aimed.
const FIELD_MM: [DVec3; 2] = [DVec3::new(-40.0, -40.0, -15.0), DVec3::new(40.0, 40.0, 25.0)];

impl Operation {
    /// The command that puts the held needle in `pose`.
    pub(super) fn carry(&self, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) -> Command {
        let goal = pose.then(&self.jaws_on_needle);
        Command { goal, shaft: self.instrument(Tool::Holder).command.shaft, speed_mm_s, force_limit_n }
    }

    /// Sends the needle straight to a pose, for scenes that need a set speed or force.
    pub(crate) fn steer_needle(&mut self, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) {
        (self.aim, *self.plan(Tool::Holder)) = (None, Plan::default());
        self.command(Tool::Holder, self.carry(pose, speed_mm_s, force_limit_n));
    }

    pub(crate) fn needle_in_tissue(&self) -> bool {
        self.world.track().pairs.last().is_some_and(|pair| pair.along < self.needle().shape.length_mm)
    }

    fn needle_is_free(&self) -> Result<(), Refusal> {
        if self.needle_in_tissue() { Err(Refusal::NeedleInTissue) } else { Ok(()) }
    }

    pub(super) fn take_aim(&mut self, aim: Aim) -> Result<(), Refusal> {
        self.needle_is_free()?;
        self.aim = Some(Aim { entry: aim.entry.clamp(FIELD_MM[0], FIELD_MM[1]), ..aim });
        (self.drive_mm, self.drawing_n) = (-STANDOFF_MM, DRAW_FORCE_N);
        self.plan_approach(MOST_APPROACHES);
        Ok(())
    }

    /// Plans the way to the aim. From afar it then looks again, `tries` times in all, since stiff thread can hold it back.
    pub(super) fn plan_approach(&mut self, tries: u32) {
        let Some(aim) = self.aim.filter(|_| !self.needle_in_tissue()) else { return };
        let shape = self.needle().shape;
        let waiting = shape.driven(&aim.pose(&shape), -STANDOFF_MM);
        let shaft = self.shaft_beside(&waiting, if self.running.is_some() { DVec3::Y } else { -aim.plane().0 });
        let last = Command { shaft, ..self.carry(&waiting, 40.0, GENTLE_N) };

        let (jaws, mut moves) = (self.jaws(Tool::Holder), Vec::new());
        let is_far = jaws.position.distance(last.goal.position) > NEAR_MM;
        if is_far {
            let overhead = last.goal.shifted(DVec3::Z * OVERHEAD_MM);
            let on_the_way = jaws.position.distance(overhead.position) + OVERHEAD_MM
                < jaws.position.distance(last.goal.position) + NEAR_MM
                && jaws.position.z < overhead.position.z;
            if !on_the_way {
                let height = (jaws.position.z - SLACKENING_MM).max(overhead.position.z).max(self.turning_height());
                let nearer = jaws
                    .position
                    .move_towards(overhead.position, if self.running.is_some() { 2.0 * SLACKENING_MM } else { 0.0 });
                let raised = Pose { position: nearer.with_z(height), ..jaws };
                let turns = self.wrist_turns(&overhead, shaft).map(|rotation| Pose { rotation, ..raised });
                let poses = [raised].into_iter().chain(turns).chain([overhead]);
                moves.extend(poses.map(|goal| Command { goal, speed_mm_s: 80.0, ..last }));
            }
        }
        let again = (is_far && tries > 1).then_some(Task::Approach { tries: tries - 1 });
        *self.plan(Tool::Holder) = Plan::of(moves.into_iter().chain([last]).map(Task::Move).chain(again));
    }

    /// The least height of the jaws at which the tip clears the tissue below, however the wrist turns. Folding an edge
    /// beside a stitch lifts the opposite one too.
    fn turning_height(&self) -> f64 {
        let (jaws, points) = (self.jaws(Tool::Holder).position, &self.world.points);
        let reach = jaws.distance(self.needle().tip(points));
        let above = |node: &DVec3| {
            let rise_squared = reach * reach - (jaws - *node).truncate().length_squared();
            (rise_squared > 0.0).then(|| node.z + rise_squared.sqrt() + TURNING_CLEARANCE_MM)
        };
        points.now[..self.world.tissue.node_count()].iter().filter_map(above).fold(0.0, f64::max)
    }

    /// Stages by which the wrist turns to `goal`. It goes the long way round if the short way would sweep the swage
    /// across the holder's own `shaft`, where the thread would jam.
    fn wrist_turns(&self, goal: &Pose, shaft: DVec3) -> [DQuat; 3] {
        let (shape, jaws) = (self.needle().shape, self.jaws(Tool::Holder));
        let (axis, short) = jaws.turn_to(goal);
        let turned = |radians: f64| (rotation(axis, radians) * jaws.rotation).normalize();
        let root = shape.local(shape.length_mm) + shape.local_slope(shape.length_mm) * THREAD_ROOT_MM;
        let root = self.jaws_on_needle.inverse().point(root);
        let clearance = |radians: f64| {
            let sweep = (1..12).map(|i| turned(radians * f64::from(i) / 12.0) * root);
            sweep.map(|at| at.distance(shaft * at.dot(shaft).max(0.0))).fold(ROOT_CLEARANCE_MM, f64::min)
        };
        let radians = if clearance(short - TAU) > clearance(short) + 0.5 { short - TAU } else { short };
        [turned(radians / 3.0), turned(radians * 2.0 / 3.0), goal.rotation]
    }

    pub(super) fn want_drive(&mut self, mm: f64) -> Result<(), Refusal> {
        self.aim.ok_or(Refusal::NotAimed)?;
        self.drive_mm = mm.clamp(*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end());
        Ok(())
    }

    /// Once the needle has reached its aim, keeps it on that circle.
    pub(super) fn lead_drive(&mut self) {
        if let Some(aim) = self.aim.filter(|_| !self.has_tasks(Tool::Holder)) {
            let shape = self.needle().shape;
            let goal = shape.driven(&aim.pose(&shape), self.drive_mm);
            let pose = self.needle().pose(&self.world.points);
            let onwards = pose.turn_to(&goal).0.dot(pose.rotation * DVec3::NEG_Y) > 0.0;
            let force =
                if self.drive_mm == -STANDOFF_MM && !self.needle_in_tissue() { GENTLE_N } else { DRIVE_FORCE_N };
            self.command(Tool::Holder, self.carry(&goal, if onwards { DRIVE_MM_S } else { BACK_OUT_MM_S }, force));
        }
    }

    pub(super) fn draw(&mut self, to: DVec3) -> Result<(), Refusal> {
        // A needle that could not be turned out may still be drawn out, as far as a gentle pull allows.
        if self.aim.is_some() {
            self.needle_is_free()?;
        }
        // Friction grows round each bend of the track. If it has stopped one draw, the rest pull harder.
        if self.draw_is_stuck() {
            self.drawing_n = (2.0 * self.drawing_n).min(self.most_running_n());
        }
        let (to, pose, shape) =
            (to.clamp(REACH_MM[0], REACH_MM[1]), self.needle().pose(&self.world.points), self.needle().shape);
        // The wrist turns the swage to face the wound, so that the thread leaves it straight.
        let swage = pose.rotation * shape.local_slope(shape.length_mm);
        let turn = DQuat::from_rotation_arc(swage, (DVec3::Y * self.stitch_y() - to).normalize());
        let rotation = (turn * self.jaws(Tool::Holder).rotation).normalize();
        let command = Command {
            goal: Pose { position: to, rotation },
            shaft: self.instrument(Tool::Holder).command.shaft,
            speed_mm_s: DRAW_MM_S,
            force_limit_n: if self.running.is_some() { SLACK_DRAW_N } else { self.drawing_n },
        };
        self.aim = None;
        *self.plan(Tool::Holder) = Plan::of([Task::Move(command)]);
        Ok(())
    }

    /// Whether a draw has come to a stop short of its goal.
    pub(super) fn draw_is_stuck(&self) -> bool {
        let holder = self.instrument(Tool::Holder);
        let gave_up = holder.command.force_limit_n == self.drawing_n && !self.has_tasks(Tool::Holder);
        gave_up && holder.stalled(&self.world.points) && !self.needle_in_tissue()
    }

    /// The holder stands out of the needle's plane, and leans away from the tissue along `lean`. It is on the student's
    /// side, or for a bite along the wound, above the edge.
    pub(super) fn shaft_beside(&self, needle: &Pose, lean: DVec3) -> DVec3 {
        let normal = needle.rotation * DVec3::Y;
        let edge = self.fold.as_ref().filter(|_| self.running.is_some());
        let side = edge.map_or(HOLDER_SHAFT, |fold| DVec3::new(fold.side.sign(), 0.0, 2.0));
        (normal * 0.75f64.copysign(normal.dot(side)) + lean * 0.45 + DVec3::Z * 0.55).normalize()
    }
}
