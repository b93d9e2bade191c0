//! What each hand has yet to do. A skill plans tasks for a hand, and a new plan takes the place of the old.

use super::Refusal;
use super::sequence::{Clock, Sequence};
use super::skills::fold::Unfolding;
use super::skills::level::HighEdge;
use super::technique::Handling;
use crate::geometry::Pose;
use crate::sim::World;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::{Frame, Side};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_1_SQRT_2;

/// Too little to pierce dermis, so an instrument on its way somewhere only nudges what it meets.
pub const GENTLE_N: f64 = 0.1;
/// Jaws that tissue keeps from their mark may close this far from it.
pub const JAW_REACH_MM: f64 = 1.0;
/// A hand goes at this speed near the wound. A long way takes no more than this time, if a hand can go so fast.
pub const BRISK_MM_S: f64 = 100.0;
const LONGEST_TRAVEL_S: f64 = 2.0;
/// In the wound's frame, as is every direction that a skill names.
pub const HOLDER_SHAFT: DVec3 = DVec3::new(0.48, -0.64, 0.6);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    Move(Command),
    Open,
    /// Closes the forceps on the edge that they were sent to.
    PinchEdge,
    LayBack(Unfolding),
    /// The forceps close on an edge that stands above its neighbour, and work it until it settles.
    TakeEdge(HighEdge),
    Settle(HighEdge),
    PressLevel(HighEdge),
    /// Brings the needle to its aim, if it is not there yet, in so many tries.
    Approach(u32),
    /// The holder takes the next hold that delivery needs.
    Regrip,
    /// The holder closes on the needle, so many mm from its tip.
    TakeNeedle(f64),
    /// Turns the needle on, stretch by stretch, having asked for so many mm with this hold.
    TurnThrough(f64),
    /// Brings the forceps to a point of the thread, and closes them.
    TakeThread(Place),
    /// Waits while a finger leads the tail's end to a place.
    LeadTail(DVec3),
    /// Waits while the other hands draw their knot off the wound.
    DrawAside,
    Slacken,
    /// Waits while fingers draw the two ends of a knot down into the wound.
    Tuck([Place; 2]),
    Snip(Place),
    /// The holder opens, and an offcut that it held is taken away.
    DropOffcut,
    /// Waits while a finger lays what is left of the thread out to one side, ready for the next stitch.
    LayOut,
    /// The holder takes the needle from the forceps.
    Reload,
}

/// What came of one step's work on a task.
pub enum Progress {
    Going,
    Done,
    /// These take the place of the hand's plan.
    Then(Vec<Task>),
    GaveUp(Option<Refusal>),
}

impl Progress {
    pub fn done_if(is_done: bool) -> Self {
        if is_done { Self::Done } else { Self::Going }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hands([Sequence<Task>; 3]);

impl Hands {
    pub fn idle() -> Self {
        Self(Tool::ALL.map(|_| Sequence::of([])))
    }

    pub fn plan(&mut self, tool: Tool, tasks: impl IntoIterator<Item = Task>) {
        self.0[tool as usize] = Sequence::of(tasks);
    }

    pub fn of(&self, tool: Tool) -> &Sequence<Task> {
        &self.0[tool as usize]
    }

    pub fn of_mut(&mut self, tool: Tool) -> &mut Sequence<Task> {
        &mut self.0[tool as usize]
    }

    pub fn is_busy(&self, tool: Tool) -> bool {
        self.of(tool).current().is_some()
    }

    pub fn any_is_busy(&self) -> bool {
        Tool::ALL.into_iter().any(|tool| self.is_busy(tool))
    }

    pub fn is_reloading(&self) -> bool {
        self.of(Tool::Holder).left().any(|task| matches!(task, Task::Reload))
    }

    pub fn is_routing(&self) -> bool {
        self.of(Tool::Forceps).left().any(|task| matches!(task, Task::LeadTail(_)))
    }

    /// Whether the scissors are at work, or the needle is being handed back.
    pub fn is_clearing_up(&self) -> bool {
        self.is_reloading() || self.is_busy(Tool::Scissors)
    }

    /// The strand that the forceps hold, or are on their way to.
    pub fn carried(&self, world: &World) -> Option<Place> {
        let place_of = |task| if let Task::TakeThread(place) = task { Some(place) } else { None };
        let held =
            if let Some(Held::Thread(place)) = world.instrument(Tool::Forceps).held() { Some(place) } else { None };
        self.of(Tool::Forceps).left().find_map(place_of).or(held)
    }
}

/// Where the holder has the needle.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NeedleHold {
    /// In the needle's frame.
    pub jaws: Pose,
    pub from_tip_mm: f64,
}

impl NeedleHold {
    /// Closes the holder's jaws where they are.
    pub fn close(world: &mut World, from_tip_mm: f64) -> Self {
        world.grasp_needle(Tool::Holder);
        Self { jaws: world.needle_pose().inverse().then(&world.jaws(Tool::Holder)), from_tip_mm }
    }

    /// The command that puts the needle in `pose`.
    pub fn carry(&self, world: &World, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) -> Command {
        Command { goal: pose.then(&self.jaws), speed_mm_s, force_limit_n, ..world.instrument(Tool::Holder).command }
    }
}

/// How things stand for the bite in hand. It is all that a skill is told of the others.
#[derive(Clone, Copy)]
pub struct Stance {
    pub handling: &'static Handling,
    /// At the stitch.
    pub frame: Frame,
    /// The side that the forceps hold.
    pub edge: Option<Side>,
    pub hold: NeedleHold,
}

impl Stance {
    /// The holder stands out of the needle's plane, and leans away from the tissue along `lean`.
    pub fn shaft_beside(&self, needle: &Pose, lean: DVec3) -> DVec3 {
        let (normal, edge) = (needle.rotation * DVec3::Y, self.edge.filter(|_| self.handling.stands_over_edge));
        let side = self.frame.vector(edge.map_or(HOLDER_SHAFT, |edge| DVec3::new(edge.sign(), 0.0, 2.0)));
        let rise = self.handling.across_rise.filter(|_| normal.dot(self.frame.along).abs() > FRAC_1_SQRT_2);
        (normal * 0.75f64.copysign(normal.dot(side)) + lean * 0.45 + DVec3::Z * rise.unwrap_or(0.55)).normalize()
    }
}

/// A quick, gentle move to `position` that keeps the wrist as it is.
pub fn travel(world: &World, tool: Tool, position: DVec3) -> Command {
    let (goal, shaft) = (Pose { position, ..world.jaws(tool) }, world.instrument(tool).command.shaft);
    Command { goal, shaft, speed_mm_s: pace_mm_s(0.8 * BRISK_MM_S, world, tool, position), force_limit_n: GENTLE_N }
}

/// The speed of a move that would go at `usual_mm_s` if it were short.
pub fn pace_mm_s(usual_mm_s: f64, world: &World, tool: Tool, to: DVec3) -> f64 {
    usual_mm_s.max(world.jaws(tool).position.distance(to) / LONGEST_TRAVEL_S)
}

/// Brings the jaws to a `mark`, and says whether they may close: within `mm` of it, or as near as tissue lets them
/// reach. None while they are still on their way.
pub fn close_in(tool: Tool, mark: Command, mm: f64, world: &mut World, clock: Clock) -> Option<bool> {
    world.command(tool, mark);
    let (left_mm, is_blocked) = (world.jaws(tool).position.distance(mark.goal.position), clock.is_out_of_patience());
    if is_blocked { Some(left_mm < JAW_REACH_MM) } else { (left_mm < mm).then_some(true) }
}

/// A pulling hand's next force. It rises or falls by these factors a step, and rises only once the hand has been `stopped`.
pub fn ramped_n(force_n: f64, wanted_n: f64, [rise, fall]: [f64; 2], stopped: bool) -> f64 {
    wanted_n.clamp(force_n / fall, if stopped { force_n * rise } else { force_n })
}
