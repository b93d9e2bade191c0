//! Assistance: the small steps by which an action is carried out.

use super::Operation;
use super::fold::Unfolding;
use crate::geometry::Pose;
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::{Command, MAX_SPEED_MM_S, Tool};
use crate::sim::thread::Place;
use glam::DVec3;
use std::collections::VecDeque;

/// Too little to pierce dermis, so an instrument on its way somewhere only nudges what it meets.
pub const GENTLE_N: f64 = 0.1;
/// Jaws that tissue keeps from their mark may close this far from it.
pub const JAW_REACH_MM: f64 = 1.0;
/// A hand that has been stopped for this long gives up on getting there.
const PATIENCE_STEPS: u32 = STEPS_PER_SECOND / 2;
/// No step takes longer than this, even if the hand is still creeping.
const LONGEST_STEPS: u32 = 4 * STEPS_PER_SECOND;
pub const TUCKING_STEPS: u32 = STEPS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub enum Task {
    Move(Command),
    Open,
    /// Closes the forceps on the edge that they were sent to.
    PinchEdge,
    LayBack(Unfolding),
    /// Brings the needle to its aim, if it is not there yet.
    Approach {
        tries: u32,
    },
    /// The holder takes the next hold that delivery needs.
    Regrip,
    /// Brings the holder's jaws to a point of the needle, and closes them.
    TakeNeedle {
        along: f64,
    },
    /// Turns the needle on, stretch by stretch, as far as this hold allows.
    TurnThrough {
        turned_mm: f64,
    },
    /// Brings the forceps to a point of the thread, and closes them.
    TakeThread(Place),
    /// Waits while a finger leads the tail's end to a place.
    LeadTail {
        to: DVec3,
    },
    Slacken,
    /// Waits while fingers draw the two ends of a knot down into the wound.
    Tuck([Place; 2]),
    Snip(Place),
    /// The holder opens, and an offcut that it held is taken away.
    DropOffcut,
    /// The holder takes the needle from the forceps.
    Reload {
        along: f64,
    },
}

/// One hand's steps, in order.
#[derive(Clone, Default)]
pub struct Plan {
    pub tasks: VecDeque<Task>,
    pub steps_spent: u32,
    steps_stalled: u32,
}

impl Plan {
    pub fn of(tasks: impl IntoIterator<Item = Task>) -> Self {
        Self { tasks: tasks.into_iter().collect(), ..Self::default() }
    }

    pub fn restart_clock(&mut self) {
        (self.steps_spent, self.steps_stalled) = (0, 0);
    }

    pub fn overdue(&self) -> bool {
        self.steps_spent > LONGEST_STEPS
    }

    pub fn out_of_patience(&self) -> bool {
        self.steps_stalled > PATIENCE_STEPS || self.overdue()
    }
}

/// A pulling hand's next force. It rises or falls by these factors a step, and rises only once the hand has been `stopped`.
pub fn ramped_n(force_n: f64, wanted_n: f64, [rise, fall]: [f64; 2], stopped: bool) -> f64 {
    wanted_n.clamp(force_n / fall, if stopped { force_n * rise } else { force_n })
}

impl Operation {
    /// A quick, gentle move to `position` that keeps the wrist as it is.
    pub(super) fn travel_to(&self, tool: Tool, position: DVec3) -> Command {
        let instrument = self.instrument(tool);
        let goal = Pose { position, ..instrument.jaws(&self.world.points) };
        Command { goal, shaft: instrument.command.shaft, speed_mm_s: 0.8 * MAX_SPEED_MM_S, force_limit_n: GENTLE_N }
    }

    pub(super) fn command(&mut self, tool: Tool, command: Command) {
        self.world.instruments[tool as usize].command = command;
    }

    pub(super) fn plan(&mut self, hand: Tool) -> &mut Plan {
        &mut self.plans[hand as usize]
    }

    pub(super) fn has_tasks(&self, hand: Tool) -> bool {
        !self.plans[hand as usize].tasks.is_empty()
    }

    /// Does one step's worth of a hand's plan.
    pub(super) fn work(&mut self, hand: Tool) {
        let Some(task) = self.plan(hand).tasks.pop_front() else { return };
        let done = match task {
            Task::Move(command) => {
                self.command(hand, command);
                self.instrument(hand).arrived() || self.plan(hand).out_of_patience()
            }
            Task::Open => {
                self.world.instruments[hand as usize].release();
                true
            }
            Task::PinchEdge => self.pinch_edge(),
            Task::LayBack(unfolding) => self.lay_back(unfolding),
            Task::Approach { tries } => return self.plan_approach(tries),
            Task::Regrip => return self.plan_regrip(),
            Task::TakeNeedle { along } => self.take_needle(along),
            Task::TurnThrough { turned_mm } => return self.plan_turn_through(turned_mm),
            Task::TakeThread(place) => self.take_thread(place),
            Task::LeadTail { to } => self.tail_end().distance(to) < 1.0 || self.plan(hand).overdue(),
            Task::Slacken => self.slacken(),
            Task::Tuck(_) => self.plan(hand).steps_spent > TUCKING_STEPS,
            Task::Snip(place) => self.snip(place),
            Task::DropOffcut => {
                self.drop_offcut();
                true
            }
            Task::Reload { along } => self.reload(along),
        };
        let stalled = self.instrument(hand).stalled(&self.world.points);
        let plan = self.plan(hand);
        if done {
            plan.restart_clock();
        } else {
            plan.steps_spent += 1;
            plan.steps_stalled = if stalled { plan.steps_stalled + 1 } else { 0 };
            plan.tasks.push_front(task);
        }
    }
}
