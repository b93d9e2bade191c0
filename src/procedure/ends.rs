//! Both ends of the thread: crossing them, and pulling them to draw the wound shut.
//!
//! Two ends pulled straight out of a buried stitch lift or shear the lips. Hooked round each other and pulled along the
//! wound, as for a first throw, they turn the pull into tension round the loop.

use super::task::{Plan, Task};
use super::{Operation, Refusal};
use crate::sim::instrument::{Command, Held, MAX_FORCE_N, Tool};
use glam::DVec3;
use std::f64::consts::{PI, TAU};

/// Enough to straighten an end, and too little to draw it through its track.
const TAUT_N: f64 = 0.04;
/// The forceps take the tail this far from the tissue, or near its end if it is shorter.
const TAIL_HOLD_MM: f64 = 24.0;
const SHORTEST_END_MM: f64 = 15.0;
/// How far the tail is carried round the long end, from its own side of the wound.
const TWIST: f64 = 1.5 * PI;
const TWIST_STEP: f64 = PI / 6.0;
/// Above level: while circling, and while pulling.
const CIRCLING_RAD: f64 = 0.8;
const PULLING_RAD: f64 = 0.1;
const PULL_MM_S: f64 = 15.0;

#[derive(Clone, Copy)]
pub struct Ends {
    /// By tool: the way that it pulls from the stitch.
    pub directions: [DVec3; 2],
    pub tension_n: f64,
}

fn direction(azimuth: f64, elevation: f64) -> DVec3 {
    let ((north, east), (up, level)) = (libm::sincos(azimuth), libm::sincos(elevation));
    DVec3::new(east * level, north * level, up)
}

impl Operation {
    /// The lengths of thread outside the tissue: from the needle to the last exit, and from the first entry to the end.
    pub(crate) fn free_ends_mm(&self) -> Option<[f64; 2]> {
        let (pairs, needle) = (&self.world.track.pairs, self.needle().shape.length_mm);
        Some([pairs.last()?.along - needle, needle + self.world.thread.length() - pairs.first()?.along])
    }

    pub(super) fn cross_ends(&mut self) -> Result<(), Refusal> {
        let (Some(first), Some([long, tail])) = (self.bites().first().copied(), self.free_ends_mm()) else {
            return Err(Refusal::NoStitch);
        };
        if long < SHORTEST_END_MM || tail < SHORTEST_END_MM {
            return Err(if tail < SHORTEST_END_MM { Refusal::TailTooShort } else { Refusal::LongEndTooShort });
        }
        let at_mm = self.world.thread.length() - (tail - TAIL_HOLD_MM).max(2.0);
        let hold = self.world.thread.point_at(at_mm).position(&self.world.points);

        // The tail carries on round the way that it already lies from its own side.
        let own_side = if first.entry.side.sign() < 0.0 { PI } else { 0.0 };
        let lying = (libm::atan2(hold.y - self.stitch_y(), hold.x) - own_side + PI).rem_euclid(TAU) - PI;
        let (sense, start) = (lying.signum(), (lying.abs() / TWIST_STEP).round() as u32);
        let finish = own_side + sense * TWIST;
        let swing = |tool, azimuth, elevation| Task::Swing { tool, direction: direction(azimuth, elevation) };
        let circle = (start..=(TWIST / TWIST_STEP).round() as u32)
            .map(|step| swing(Tool::Forceps, own_side + sense * f64::from(step) * TWIST_STEP, CIRCLING_RAD));

        let clear = self.jaws(Tool::Forceps).position + DVec3::Z * 3.0;
        let outwards = direction(own_side + lying, 1.0);
        let fetch = [clear, hold + outwards * 8.0]
            .map(|to| Task::Move(Command { shaft: outwards, ..self.travel_to(Tool::Forceps, to) }));
        let before = [Task::Open, swing(Tool::Holder, 0.0, PI / 2.0), fetch[0], fetch[1], Task::TakeThread { at_mm }];
        let after = [
            swing(Tool::Holder, finish + PI, CIRCLING_RAD),
            swing(Tool::Forceps, finish, PULLING_RAD),
            swing(Tool::Holder, finish + PI, PULLING_RAD),
        ];
        self.plans = [Plan::default(), Plan::of(before.into_iter().chain(circle).chain(after))];
        (self.fold, self.aim) = (None, None);
        self.ends = Some(Ends {
            directions: [direction(finish + PI, PULLING_RAD), direction(finish, PULLING_RAD)],
            tension_n: 0.0,
        });
        Ok(())
    }

    pub(super) fn take_thread(&mut self, at_mm: f64) -> bool {
        let hold = self.world.thread.point_at(at_mm);
        let place = hold.position(&self.world.points);
        self.command(Tool::Forceps, self.travel_to(Tool::Forceps, place));
        if self.jaws(Tool::Forceps).position.distance(place) < 0.3 {
            self.world.instruments[Tool::Forceps as usize].grasp(
                Held::Thread { at_mm },
                [hold].into_iter(),
                &self.world.points,
            );
        } else if self.plan(Tool::Forceps).overdue() {
            self.let_go();
        } else {
            return false;
        }
        true
    }

    /// Leads a hand outwards along a ray from the stitch. The thread, not the goal, stops it.
    fn tug(&mut self, tool: Tool, direction: DVec3, speed_mm_s: f64, force_limit_n: f64) {
        let stitch = DVec3::Y * self.stitch_y();
        let goal = stitch + direction * (self.jaws(tool).position.distance(stitch) + 2.0);
        let shaft = (direction + DVec3::Z * 0.5).normalize();
        self.command(tool, Command { shaft, speed_mm_s, force_limit_n, ..self.travel_to(tool, goal) });
    }

    pub(super) fn swing(&mut self, tool: Tool, direction: DVec3) -> bool {
        self.tug(tool, direction, if tool == Tool::Holder { 90.0 } else { 50.0 }, TAUT_N);
        let pointing = (self.jaws(tool).position - DVec3::Y * self.stitch_y()).normalize();
        pointing.distance(direction) < 0.08 && self.instrument(tool).stalled(&self.world.points)
    }

    pub(super) fn want_pull(&mut self, tension_n: f64) -> Result<(), Refusal> {
        self.ends.as_mut().ok_or(Refusal::EndsNotHeld)?.tension_n = tension_n.clamp(0.0, MAX_FORCE_N);
        Ok(())
    }

    pub(super) fn lead_pull(&mut self) {
        if let Some(Ends { directions, tension_n }) = self.ends.filter(|_| !self.busy()) {
            Tool::ALL
                .into_iter()
                .for_each(|tool| self.tug(tool, directions[tool as usize], PULL_MM_S, tension_n.max(TAUT_N)));
        }
    }
}
