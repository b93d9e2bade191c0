//! The scissors.

use super::task::{Plan, Task};
use super::tying::Standing;
use super::{Operation, Refusal};
use crate::sim::instrument::{Command, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;

pub const SCISSORS_HOME: DVec3 = DVec3::new(16.0, 6.0, 42.0);
pub const SCISSORS_SHAFT: DVec3 = DVec3::new(0.0, -0.28, 0.96);
/// Blades that tissue keeps from their mark still cut this far from it.
const BLADE_REACH_MM: f64 = 1.5;
/// A buried knot is drawn down by its ends, this far from it. Left between the lips, it would wedge them apart.
const TUCKING_MM: f64 = 0.8;
/// What the hands keep on the ends while they are cut.
const STEADYING_N: f64 = 0.005;

impl Operation {
    pub(super) fn cut(&mut self, places: &[Place]) -> Result<(), Refusal> {
        let at: Vec<DVec3> = places.iter().map(|&place| self.reach_for(place)).collect::<Result<_, _>>()?;
        let travel = |to: DVec3| Task::Move(self.travel_to(Tool::Scissors, to));
        let mut tasks = vec![Task::Slacken];
        for (&place, at) in places.iter().zip(at) {
            let over = travel(at.with_z(at.z.max(0.0)) + SCISSORS_SHAFT * 5.0);
            tasks.extend([Task::Open, over, Task::Snip(place), over]);
        }
        tasks.push(travel(SCISSORS_HOME));
        *self.plan(Tool::Scissors) = Plan::of(tasks);
        Ok(())
    }

    /// Cuts the tail, and if `count` is two the long end, `mm` from the knot.
    pub(super) fn cut_ends(&mut self, mm: f64, count: usize) -> Result<(), Refusal> {
        let [long, tail] = Standing::of(&self.world).filter(|standing| standing.knotted).ok_or(Refusal::NoKnot)?.at_mm;
        let (thread, mm) = (self.world.thread(), mm.max(0.0));
        let ends_at = |mm: f64| [thread.place(tail + mm), thread.place(long - mm)];
        let (ears, tucked) = (ends_at(mm), ends_at(TUCKING_MM));
        self.cut(&ears[..count])?;
        if self.crossings().last().is_some_and(|exit| exit.surface != Surface::Top) {
            self.plan(Tool::Scissors).tasks.insert(1, Task::Tuck(tucked));
        }
        Ok(())
    }

    /// Eases the pull on a knot, and leaves the hands where they are. Returns whether it is finished.
    pub(super) fn slacken(&mut self) -> bool {
        if self.tying.take_if(|tying| tying.is_slack()).is_some() {
            for hand in [Tool::Holder, Tool::Forceps] {
                self.command(hand, Command { force_limit_n: STEADYING_N, ..self.instrument(hand).command });
            }
        }
        self.tying.iter_mut().for_each(|tying| tying.tension_n = 0.0);
        self.tying.is_none()
    }

    /// Returns whether it is finished, having cut or given up.
    pub(super) fn snip(&mut self, place: Place) -> bool {
        let Some(at) = self.position_of(place) else { return true };
        self.command(Tool::Scissors, Command { speed_mm_s: 25.0, ..self.travel_to(Tool::Scissors, at) });
        let blocked = self.plan(Tool::Scissors).out_of_patience();
        let near = self.jaws(Tool::Scissors).position.distance(at) < if blocked { BLADE_REACH_MM } else { 0.15 };
        if near && self.reach_for(place).is_ok() {
            self.world.cut(place);
            self.world.instruments[Tool::Scissors as usize].open = false;
        } else if near || blocked {
            self.setback = Some(Refusal::OutOfReach);
        } else {
            return false;
        }
        true
    }
}
