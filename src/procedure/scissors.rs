//! The scissors, and clearing up after them: offcuts are taken away and the needle goes back to the holder.

use super::fold::FORCEPS_HOME;
use super::holder::{HOLDER_SHAFT, LOADED_AT};
use super::materials::{PACKET_COIL_MM, Packet, THREAD_LENGTH_MM};
use super::task::{GENTLE_N, Plan, Task};
use super::tying::Standing;
use super::{Aim, Operation, Refusal};
use crate::geometry::Pose;
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::{Command, Held, Instrument, Tool};
use crate::sim::needle::NeedleShape;
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;

pub const SCISSORS_HOME: DVec3 = DVec3::new(16.0, 6.0, 42.0);
pub const SCISSORS_SHAFT: DVec3 = DVec3::new(0.0, -0.28, 0.96);
/// Blades that tissue keeps from their mark still cut this far from it.
const BLADE_REACH_MM: f64 = 1.5;
/// A buried knot is drawn down by its ends, this far from it. Left between the lips, it would wedge them apart.
const TUCKING_MM: f64 = 0.8;
/// What the hands keep on the ends while they are cut.
const STEADYING_N: f64 = 0.005;
/// Thread that is in neither needle, jaws nor tissue is picked off the field after this long.
const LITTER_STEPS: u32 = 2 * STEPS_PER_SECOND;

/// A little over three eighths of a circle.
const USUAL_ARC_DEG: f64 = 136.0;

/// Where a loaded needle waits.
pub fn needle_home(shape: &NeedleShape) -> Pose {
    let entry = DVec3::new(9.0, -3.0, 11.0);
    // A needle that curves further is tilted back by as much, or its thread would lead down through the skin.
    let extra_deg = ((shape.length_mm / shape.arc_radius_mm).to_degrees() - USUAL_ARC_DEG).max(0.0);
    Aim { entry, towards: Side::Left, heading_deg: extra_deg - 52.0, swivel_deg: 0.0, lean_deg: 0.0 }.pose(shape)
}

/// A helix that leaves the swage along the needle, and winds towards the student.
pub fn packet_coil(shape: &NeedleShape, needle: &Pose) -> impl Fn(f64) -> DVec3 + use<> {
    let start = needle.point(shape.local(shape.length_mm));
    let leaving = needle.rotation * shape.local_slope(shape.length_mm);
    let (ahead, level) = leaving.with_z(0.0).normalize_and_length();
    let across = DVec3::NEG_Y.reject_from_normalized(ahead).normalize();
    move |mm| {
        let (sin, cos) = libm::sincos(mm * level / PACKET_COIL_MM);
        start + (ahead * sin + across * (1.0 - cos)) * PACKET_COIL_MM + DVec3::Z * (leaving.z * mm)
    }
}

impl Operation {
    pub(super) fn cut(&mut self, places: &[Place]) -> Result<(), Refusal> {
        let at: Option<Vec<DVec3>> = places.iter().map(|&place| self.position_of(place)).collect();
        let travel = |to: DVec3| Task::Move(self.travel_to(Tool::Scissors, to));
        let mut tasks = vec![Task::Slacken];
        for (&place, at) in places.iter().zip(at.ok_or(Refusal::NoThreadThere)?) {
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
        if self.jaws(Tool::Scissors).position.distance(at) < if blocked { BLADE_REACH_MM } else { 0.15 } {
            self.world.cut(place);
            self.world.instruments[Tool::Scissors as usize].open = false;
        } else if blocked {
            self.setback = Some(Refusal::OutOfReach);
        } else {
            return false;
        }
        true
    }

    pub(super) fn tidy(&mut self) {
        let cutting = !self.plans[Tool::Scissors as usize].tasks.is_empty();
        self.world.instruments[Tool::Scissors as usize].away = !cutting;
        let needle_is_free = self.world.track().pairs.is_empty();
        if needle_is_free && self.tying.is_none() {
            (self.throws, self.tail_side) = (Vec::new(), super::BridgeSide::Near);
        }
        if needle_is_free && self.running.is_some() {
            self.ease_run(true);
            self.running = None;
        }
        let sewing_on = self.tying.is_none() && (needle_is_free || self.running.is_some());
        if sewing_on && !self.busy() && self.instrument(Tool::Forceps).held() == Some(Held::Needle) {
            self.let_go();
        }
        let held = |hand: &Instrument| matches!(hand.held(), Some(Held::Thread(_)));
        let lying = !cutting && self.carried().is_none() && !self.world.instruments.iter().any(held);
        let littered = lying && self.world.pieces[1..].iter().any(|piece| piece.track.pairs.is_empty());
        self.litter_steps = if littered { self.litter_steps + 1 } else { 0 };
        if self.litter_steps > LITTER_STEPS {
            self.discard_offcuts();
        }
    }

    pub(super) fn discard_offcuts(&mut self) {
        while let Some(offcut) = self.world.pieces[1..].iter().find(|piece| piece.track.pairs.is_empty()) {
            self.world.discard(offcut.thread.place(0.0));
        }
    }

    /// The holder gives up the tail, and takes the needle back from the forceps.
    pub(super) fn plan_reload(&mut self) {
        let (needle, holder) = (self.needle(), self.jaws(Tool::Holder).position);
        let along = LOADED_AT * needle.shape.length_mm;
        let meeting = DVec3::new(0.0, self.stitch_y() - 8.0, 40.0);
        let up = |tool, from: DVec3| Task::Move(self.travel_to(tool, from + DVec3::Z * 8.0));
        let beside = Command { shaft: HOLDER_SHAFT, ..self.travel_to(Tool::Holder, meeting + HOLDER_SHAFT * 16.0) };
        let bring = Command { shaft: DVec3::new(-0.6, 0.0, 0.8), ..self.travel_to(Tool::Forceps, meeting) };
        let holder = [up(Tool::Holder, holder), Task::DropOffcut, Task::Move(beside), Task::Reload { along }];
        let forceps = [up(Tool::Forceps, self.jaws(Tool::Forceps).position), Task::Move(bring)];
        (*self.plan(Tool::Holder), *self.plan(Tool::Forceps)) = (Plan::of(holder), Plan::of(forceps));
    }

    pub(super) fn drop_offcut(&mut self) {
        if let Some(Held::Thread(place)) = self.instrument(Tool::Holder).held()
            && self.world.pieces.iter().any(|piece| piece.thread.has(place) && piece.track.pairs.is_empty())
        {
            self.world.discard(place);
        }
        self.world.instruments[Tool::Holder as usize].release();
    }

    /// Returns whether it is finished.
    pub(super) fn reload(&mut self, along: f64) -> bool {
        if !self.plans[Tool::Forceps as usize].tasks.is_empty() {
            self.plan(Tool::Holder).restart_clock();
            return false;
        }
        if !self.take_needle(along) {
            return false;
        }
        self.world.instruments[Tool::Forceps as usize].release();
        *self.plan(Tool::Forceps) = Plan::of([Task::Move(self.forceps_to(FORCEPS_HOME))]);
        if !self.needle_dropped() && self.world.track().pairs.is_empty() {
            let home = self.carry(&needle_home(&self.needle().shape).shifted(DVec3::Z * 4.0), 60.0, GENTLE_N);
            self.plan(Tool::Holder).tasks.push_back(Task::Move(home));
        }
        true
    }

    /// The holder leaves the field, and comes back with a new needle and thread.
    pub(super) fn open_packet(&mut self, packet: Packet) {
        (self.settings.packet, self.running) = (packet, None);
        (self.tying, self.aim, self.delivery, self.plans) = (None, None, None, Default::default());
        let (shape, length) = (packet.needle.shape(), THREAD_LENGTH_MM);
        let (pose, along) = (needle_home(&shape).shifted(DVec3::Z * 12.0), LOADED_AT * shape.length_mm);
        self.world.exchange_suture((shape, &pose), self.settings.thread(), length, packet_coil(&shape, &pose));
        self.world.pieces[0].track.puncture_force_n = self.settings.needle_puncture_n();
        let jaws = Pose::at(pose.point(shape.local(along)));
        self.world.instruments[Tool::Holder as usize].enter_at(jaws, HOLDER_SHAFT, &mut self.world.points);
        self.close_on_needle(along);
        self.let_go();
        *self.plan(Tool::Holder) = Plan::of([Task::Move(self.carry(&needle_home(&shape), 40.0, GENTLE_N))]);
    }
}
