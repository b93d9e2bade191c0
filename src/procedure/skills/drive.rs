//! The holder brings the needle to its aim, and turns it round its own circle.

use super::delivery::BODY_SHOWS_MM;
use crate::geometry::{Pose, rotation};
use crate::procedure::hands::{GENTLE_N, Hands, NeedleHold, Stance, Task, pace_mm_s, travel};
use crate::procedure::{Aim, Crossing, Field};
use crate::sim::instrument::{Command, Tool};
use crate::sim::tissue::Side;
use crate::sim::{STEP_S, World};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

/// An aimed needle waits this far short of its entry point.
pub const STANDOFF_MM: f64 = 1.5;
pub const DRIVE_RANGE_MM: RangeInclusive<f64> = -4.0..=15.0;
/// Jaws that have come this near the tissue take a fresh hold, this far from the swage, to push the needle on.
const CRAMPED_MM: f64 = 0.8;
const FROM_SWAGE_MM: f64 = 1.5;
/// Any faster, and the tip is well on its way before the punctured tissue has sprung back.
pub const DRIVE_MM_S: f64 = 4.0;
const BACK_OUT_MM_S: f64 = 10.0;
pub const DRIVE_FORCE_N: f64 = 4.0;
/// A tip that has come out is stopped this far short of the other lip.
const SHORT_MM: f64 = 0.75;
/// A re-aim further than this goes up and over, clear of the fold.
const NEAR_MM: f64 = 3.0;
const MOST_APPROACHES: u32 = 3;
const OVERHEAD_MM: f64 = 9.0;
/// Before the wrist turns, the needle comes down this far to slacken its thread.
const SLACKENING_MM: f64 = 9.0;
const TURNING_CLEARANCE_MM: f64 = 1.0;
/// The thread this far from the swage turns with the needle, and should keep this far from the holder's axis.
const THREAD_ROOT_MM: f64 = 1.0;
const ROOT_CLEARANCE_MM: f64 = 3.0;
/// The space in which the needle may be aimed.
const FIELD_MM: [DVec3; 2] = [DVec3::new(-40.0, -40.0, -15.0), DVec3::new(40.0, 40.0, 25.0)];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Drive {
    #[serde(with = "crate::procedure::checkpoint::as_json")]
    pub aim: Aim,
    /// How far past the aim's entry point the tip is wanted.
    pub mm: f64,
    /// How far it has been led. Until the wrist is on the circle, a short cut to `mm` would change the angle of entry.
    led_mm: f64,
}

impl Drive {
    pub fn aim(aim: Aim, hands: &mut Hands, world: &World, stance: &Stance) -> Self {
        let (entry, held_deg) = (aim.entry.clamp(FIELD_MM[0], FIELD_MM[1]), aim.held_deg.clamp(-45.0, 45.0));
        let drive = Self { aim: Aim { entry, held_deg, ..aim }, mm: -STANDOFF_MM, led_mm: -STANDOFF_MM };
        // A tip that has caught would be dragged across the surface, so it is backed off first.
        let backed = world.needle().shape.driven(&world.needle_pose(), -STANDOFF_MM);
        let freeing = Task::Move(stance.hold.carry(world, &backed, BACK_OUT_MM_S, GENTLE_N));
        let freeing = Field(world).needle_in_tissue().then_some(freeing);
        hands.plan(Tool::Holder, freeing.into_iter().chain(drive.approach(MOST_APPROACHES, world, stance)));
        drive
    }

    /// The needle's pose when its tip is `mm` past the entry.
    pub fn pose_at(&self, mm: f64, world: &World) -> Pose {
        self.aim.pose_at(mm, &world.needle().shape)
    }

    /// Whether it has not been asked to go on from where an aim leaves it.
    pub fn is_waiting(&self) -> bool {
        self.mm <= -STANDOFF_MM
    }

    pub fn is_on_its_way(&self) -> bool {
        self.aim.held_deg != 0.0 && self.led_mm < self.mm
    }

    pub fn is_at_end(&self) -> bool {
        self.mm >= *DRIVE_RANGE_MM.end()
    }

    /// The way to the aim. From afar it then looks again, `tries` times in all, since stiff thread can hold it back.
    pub fn approach(&self, tries: u32, world: &World, stance: &Stance) -> Vec<Task> {
        let (waiting, jaws) = (self.pose_at(-STANDOFF_MM, world), world.jaws(Tool::Holder));
        let lean = stance.handling.lean.map_or(-self.aim.plane().0, |lean| stance.frame.vector(lean));
        let shaft = stance.shaft_beside(&waiting, lean);
        let last = Command { shaft, ..stance.hold.carry(world, &waiting, 40.0, GENTLE_N) };

        let (overhead, left_mm) =
            (last.goal.shifted(DVec3::Z * OVERHEAD_MM), jaws.position.distance(last.goal.position));
        let on_the_way = jaws.position.distance(overhead.position) + OVERHEAD_MM < left_mm + NEAR_MM
            && jaws.position.z < overhead.position.z;
        let mut moves = Vec::new();
        if left_mm > NEAR_MM && !on_the_way {
            let height = (jaws.position.z - SLACKENING_MM).max(overhead.position.z).max(turning_height(world));
            let nearer = jaws.position.move_towards(overhead.position, stance.handling.coming_back_mm);
            let raised = Pose { position: nearer.with_z(height), ..jaws };
            let turns = wrist_turns(&overhead, shaft, &stance.hold, world).map(|rotation| Pose { rotation, ..raised });
            let poses = [raised].into_iter().chain(turns).chain([overhead]);
            let speed_mm_s = pace_mm_s(80.0, world, Tool::Holder, overhead.position);
            moves.extend(poses.map(|goal| Command { goal, speed_mm_s, ..last }));
        }
        let again = (left_mm > NEAR_MM && tries > 1).then(|| Task::Approach(tries - 1));
        moves.into_iter().chain([last]).map(Task::Move).chain(again).collect()
    }

    /// The way to a hold further back, if the needle is wanted further on than the present one can push it.
    pub fn fresh_hold(&self, world: &World, hold: &NeedleHold) -> Option<[Task; 3]> {
        let along = world.swage_mm(0) - FROM_SWAGE_MM;
        let entry = world.track().pairs.iter().find(|pair| pair.along < hold.from_tip_mm + CRAMPED_MM)?;
        let is_cramped =
            hold.from_tip_mm < along && hold.from_tip_mm - entry.along < CRAMPED_MM && self.mm > entry.along;
        let beside = world.needle_at(along) + world.instrument(Tool::Holder).shaft;
        is_cramped.then(|| [Task::Open, Task::Move(travel(world, Tool::Holder, beside)), Task::TakeNeedle(along)])
    }

    /// Keeps the needle where it is, if it has gone as far as it may.
    pub fn stop_short(&mut self, edge: Side, world: &World) {
        if has_no_room(edge, world) {
            let (pose, shape) = (world.needle_pose(), world.needle().shape);
            self.mm = self.mm.min(self.aim.pose(&shape).turn_to(&pose).1 * shape.arc_radius_mm);
        }
    }

    /// Keeps a needle that has reached its aim on that circle.
    pub fn lead(&mut self, world: &mut World, hold: &NeedleHold) {
        let is_on_circle = self.led_mm >= self.aim.held_mm(&world.needle().shape);
        self.led_mm = if is_on_circle { self.mm } else { self.mm.min(self.led_mm + DRIVE_MM_S * STEP_S) };
        let (goal, pose) = (self.pose_at(self.led_mm, world), world.needle_pose());
        let (tip, is_held) = (|pose: &Pose| pose.point(world.needle().shape.local(0.0)), self.aim.held_deg != 0.0);
        let onwards = if is_held {
            (tip(&goal) - tip(&pose)).dot(pose.rotation * DVec3::X) > 0.0
        } else {
            pose.turn_to(&goal).0.dot(pose.rotation * DVec3::NEG_Y) > 0.0
        };
        // A needle that is only to wait must not force its way through whatever lies there.
        let is_clear = !Field(world).needle_in_tissue() || onwards && Field(world).needle_only_touches();
        let force = if self.mm == -STANDOFF_MM && is_clear { GENTLE_N } else { DRIVE_FORCE_N };
        world.command(Tool::Holder, hold.carry(world, &goal, if onwards { DRIVE_MM_S } else { BACK_OUT_MM_S }, force));
    }
}

/// Once its body shows, the needle is driven no further if that would take its tip into the lip opposite the held `edge`.
pub fn has_no_room(edge: Side, world: &World) -> bool {
    let (field, is_other_lip) = (Field(world), |at: &Crossing| at.entering && at.side != edge);
    field.emerged_mm() >= BODY_SHOWS_MM
        && (field.tenting_n().is_some() || field.predict(&world.needle_pose(), SHORT_MM).iter().any(is_other_lip))
}

/// The least height of the jaws at which the tip clears the tissue below, however the wrist turns. Folding an edge
/// beside a stitch lifts the opposite one too.
fn turning_height(world: &World) -> f64 {
    let jaws = world.jaws(Tool::Holder).position;
    let reach = jaws.distance(world.needle().tip(&world.points));
    let above = |node: &DVec3| {
        let rise_squared = reach * reach - (jaws - *node).truncate().length_squared();
        (rise_squared > 0.0).then(|| node.z + rise_squared.sqrt() + TURNING_CLEARANCE_MM)
    };
    world.points.now[..world.tissue.node_count()].iter().filter_map(above).fold(0.0, f64::max)
}

/// Stages by which the wrist turns to `goal`. It goes the long way round if the short way would sweep the swage
/// across the holder's own `shaft`, where the thread would jam.
fn wrist_turns(goal: &Pose, shaft: DVec3, hold: &NeedleHold, world: &World) -> [DQuat; 3] {
    let (shape, jaws) = (world.needle().shape, world.jaws(Tool::Holder));
    let (axis, short) = jaws.turn_to(goal);
    let turned = |radians: f64| (rotation(axis, radians) * jaws.rotation).normalize();
    let root = shape.local(shape.length_mm) + shape.local_slope(shape.length_mm) * THREAD_ROOT_MM;
    let root = hold.jaws.inverse().point(root);
    let clearance = |radians: f64| {
        let sweep = (1..12).map(|i| turned(radians * f64::from(i) / 12.0) * root);
        sweep.map(|at| at.distance(shaft * at.dot(shaft).max(0.0))).fold(ROOT_CLEARANCE_MM, f64::min)
    };
    let radians = if clearance(short - TAU) > clearance(short) + 0.5 { short - TAU } else { short };
    [turned(radians / 3.0), turned(radians * 2.0 / 3.0), goal.rotation]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::recipe::Recipe;
    use crate::procedure::{Action, Choice, Operation, Stage, Technique};

    #[test]
    fn a_needle_that_is_driven_too_far_beside_a_stitch_does_not_pierce_the_other_lip() {
        let mut operation = Operation::stitched();
        let recipe = Recipe { y_mm: Some(4.5), ..Recipe::of(Technique::parse("vertical-mattress").unwrap()) };
        operation.follow_until(recipe, |now| now.stage() == Stage::Drive && !now.busy());
        operation.drive_to(*DRIVE_RANGE_MM.end());
        operation.run(180);
        assert_eq!(Vec::from_iter(operation.field().crossings().iter().map(|at| at.side)), [Side::Left; 2]);
        assert!(!operation.drive.unwrap().is_at_end());
        assert_eq!(operation.stage(), Stage::Deliver);
        operation.drive_to(*DRIVE_RANGE_MM.end());
        operation.perform(Action::Deliver);
        assert_eq!(Vec::from_iter(operation.field().crossings().iter().map(|at| at.side)), [Side::Left; 2]);
        assert!(!operation.field().needle_in_tissue());
    }
}
