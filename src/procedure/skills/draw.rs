//! The holder carries the needle away, and the thread is drawn after it.

use crate::geometry::Pose;
use crate::procedure::Field;
use crate::procedure::hands::{Hands, Stance, Task, pace_mm_s};
use crate::sim::World;
use crate::sim::instrument::{Command, Tool};
use crate::sim::tissue::Surface;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

const DRAW_MM_S: f64 = 50.0;
pub const DRAW_FORCE_N: f64 = 1.0;
/// Thread is drawn with no more than this share of what breaks it.
const MOST_SHARE: f64 = 0.43;
/// The space that the holder may be sent to.
const REACH_MM: [DVec3; 2] = [DVec3::new(-500.0, -500.0, 8.0), DVec3::splat(500.0)];
/// Once the second bite is threaded and this much is drawn, a held edge would only snag the loop that is coming down.
const CLEAR_MM: f64 = 15.0;

/// What the thread of one bite is drawn with.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Draw {
    force_n: f64,
}

impl Draw {
    pub const GENTLY: Self = Self { force_n: DRAW_FORCE_N };

    pub fn draw_to(&mut self, to: DVec3, hands: &mut Hands, world: &World, stance: &Stance) {
        // Friction grows round each bend of the track. If it has stopped one draw, the rest pull harder.
        if self.is_stuck(hands, world) {
            self.force_n = (2.0 * self.force_n).min(hardest_n(world));
        }
        let (position, shape) = (to.clamp(REACH_MM[0], REACH_MM[1]), world.needle().shape);
        // The wrist turns the swage to face the wound, so that the thread leaves it straight.
        let swage = world.needle_pose().rotation * shape.local_slope(shape.length_mm);
        let turn = DQuat::from_rotation_arc(swage, (stance.frame.origin - position).normalize());
        let command = Command {
            goal: Pose { position, rotation: (turn * world.jaws(Tool::Holder).rotation).normalize() },
            speed_mm_s: pace_mm_s(DRAW_MM_S, world, Tool::Holder, position),
            force_limit_n: stance.handling.draw_n.unwrap_or(self.force_n),
            ..world.instrument(Tool::Holder).command
        };
        hands.plan(Tool::Holder, [Task::Move(command)]);
    }

    /// Whether friction has stopped even the hardest draw.
    pub fn is_jammed(&self, hands: &Hands, world: &World) -> bool {
        self.force_n >= hardest_n(world) && self.is_stuck(hands, world)
    }

    /// Whether a draw has come to a stop short of its goal.
    pub fn is_stuck(&self, hands: &Hands, world: &World) -> bool {
        let gave_up =
            world.instrument(Tool::Holder).command.force_limit_n == self.force_n && !hands.is_busy(Tool::Holder);
        gave_up && world.is_stalled(Tool::Holder) && !Field(world).needle_in_tissue()
    }
}

pub fn hardest_n(world: &World) -> f64 {
    MOST_SHARE * world.thread().material.knot_pull_n
}

/// Whether a held edge is now in the way. It also doubles the thread back, which can jam it.
pub fn needs_edge_free(world: &World, stance: &Stance, is_delivering: bool) -> bool {
    let is_clear = Field(world).free_ends_mm().is_some_and(|[drawn, _]| drawn > CLEAR_MM);
    let is_jammed = stance.handling.draw_n.is_none() && !is_delivering && world.is_stalled(Tool::Holder);
    (is_clear || is_jammed) && Field(world).bitten_on_both_sides()
}

/// Where to carry the needle to draw `mm` more thread: up, and a little away from the forceps. From the underside it
/// goes lower and across the wound, or the thread would be wound round the edge and jam on itself.
pub fn goal(mm: f64, world: &World, stance: &Stance) -> DVec3 {
    let drawn = Field(world).free_ends_mm().map_or(0.0, |[drawn, _]| drawn);
    let behind_jaws_mm = world.swage_mm(0) - stance.hold.from_tip_mm;
    let (exit, way) = Field(world).crossings().last().map_or((world.jaws(Tool::Holder).position, DVec3::Z), |exit| {
        let up = DVec3::new(0.2 * exit.side.sign(), -0.2, 1.0);
        match exit.surface {
            Surface::Under => (exit.position, DVec3::new(-0.5 * exit.side.sign(), stance.handling.to_knot_side, 1.0)),
            Surface::Top => (exit.position, up),
            _ => (exit.position, stance.handling.draw_way.unwrap_or(up)),
        }
    });
    exit + stance.frame.vector(way.normalize()) * (drawn + mm + behind_jaws_mm - 1.4)
}

/// The way that the thread is drawn from its last exit.
pub fn way(world: &World, stance: &Stance) -> DVec3 {
    (goal(1.0, world, stance) - goal(0.0, world, stance)).normalize()
}
