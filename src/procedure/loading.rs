//! Loading the holder: with the needle that the forceps have, or with one from a fresh packet.

use super::fold::FORCEPS_HOME;
use super::holder::{HOLDER_SHAFT, LOADED_AT};
use super::materials::{PACKET_COIL_MM, Packet, THREAD_LENGTH_MM};
use super::task::{GENTLE_N, Plan, Task};
use super::{Aim, Operation};
use crate::geometry::Pose;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::needle::NeedleShape;
use crate::sim::tissue::Side;
use crate::sim::track::Track;
use glam::DVec3;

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
        if self.has_tasks(Tool::Forceps) {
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
        let (track, coil) = (Track::new(self.settings.needle_puncture_n()), packet_coil(&shape, &pose));
        self.world.exchange_suture((shape, &pose), track, self.settings.thread(), length, coil);
        let jaws = Pose::at(pose.point(shape.local(along)));
        self.world.instruments[Tool::Holder as usize].enter_at(jaws, HOLDER_SHAFT, &mut self.world.points);
        self.close_on_needle(along);
        self.let_go();
        *self.plan(Tool::Holder) = Plan::of([Task::Move(self.carry(&needle_home(&shape), 40.0, GENTLE_N))]);
    }
}
