//! Loading the holder: at the start, from a fresh packet, or with the needle that the forceps have.

use super::draw::DRAW_FORCE_N;
use super::fold::{FORCEPS_HOME, FORCEPS_SHAFT, forceps_home};
use super::scissors::{SCISSORS_HOME, SCISSORS_SHAFT};
use crate::geometry::Pose;
use crate::procedure::hands::{GENTLE_N, HOLDER_SHAFT, Hands, NeedleHold, Progress, Task, close_in, travel};
use crate::procedure::materials::{LAYERS, PACKET_COIL_MM, SUTURE_MM};
use crate::procedure::sequence::Clock;
use crate::procedure::{Aim, Field, Settings, wound_mesh};
use crate::sim::World;
use crate::sim::instrument::{Command, Held, Instrument, Tool};
use crate::sim::needle::{Needle, NeedleShape};
use crate::sim::points::Points;
use crate::sim::thread::Thread;
use crate::sim::tissue::{Frame, Side, Tissue};
use crate::sim::track::Track;
use glam::DVec3;

/// A loaded needle is held at this share of its length from the tip.
pub const LOADED_AT: f64 = 0.7;
/// Between holds, the jaws stand this far back from the needle.
pub const STAND_BACK_MM: f64 = 4.0;
/// Where an idle holder waits while thread is picked up.
const ASIDE: DVec3 = DVec3::new(30.0, -22.0, 30.0);
/// Thread whose ends are this share of its length apart has no loop in it.
const LAID_OUT: f64 = 0.85;
/// The packet's coil climbs this many times less steeply than the thread leaves the swage.
const FLATTENING: f64 = 3.0;
/// A little over three eighths of a circle.
const USUAL_ARC_DEG: f64 = 136.0;

/// Where a loaded needle waits.
fn needle_home(shape: &NeedleShape, frame: &Frame) -> Pose {
    // A needle that curves further is tilted back by as much, or its thread would lead down through the skin.
    let extra_deg = ((shape.length_mm / shape.arc_radius_mm).to_degrees() - USUAL_ARC_DEG).max(0.0);
    let square = Aim::level(frame.point(DVec3::new(9.0, -3.0, 11.0)), Side::Left, frame);
    Aim { heading_deg: extra_deg - 52.0, ..square }.pose(shape)
}

/// A helix that leaves the swage along the needle, and winds towards the student.
fn packet_coil(settings: &Settings, needle: &Pose, frame: &Frame) -> impl Fn(f64) -> DVec3 + use<> {
    let shape = settings.packet.needle.shape();
    let start = needle.point(shape.local(shape.length_mm));
    let leaving = needle.rotation * shape.local_slope(shape.length_mm);
    let (ahead, level) = leaving.with_z(0.0).normalize_and_length();
    let across = frame.vector(DVec3::NEG_Y).reject_from_normalized(ahead).normalize();
    move |mm| {
        let (sin, cos) = libm::sincos(mm * level / PACKET_COIL_MM);
        start + (ahead * sin + across * (1.0 - cos)) * PACKET_COIL_MM + DVec3::Z * (leaving.z * mm / FLATTENING)
    }
}

/// At rest, in the order of [`Tool`], from where each one's jaws are and the way that its shaft lies.
pub fn instruments_at(poses: &[(DVec3, DVec3)], points: &mut Points) -> Vec<Instrument> {
    let at_rest = |(tool, &(jaws, shaft)): (Tool, &(DVec3, DVec3))| {
        Instrument::new(tool, Command { goal: Pose::at(jaws), shaft, speed_mm_s: 0.0, force_limit_n: GENTLE_N }, points)
    };
    Tool::ALL.into_iter().zip(poses).map(at_rest).collect()
}

/// An open wound, with a loaded needle holder and forceps waiting above it.
pub fn set_out(settings: &Settings) -> (World, NeedleHold) {
    let (mut points, shape, frame) = (Points::default(), settings.packet.needle.shape(), settings.wound().middle());
    let tissue = Tissue::new(wound_mesh::mesh(settings.wound()), LAYERS, &mut points);
    let (pose, along) = (needle_home(&shape, &frame), LOADED_AT * shape.length_mm);
    let places = [pose.point(shape.local(along)), frame.point(FORCEPS_HOME), frame.point(SCISSORS_HOME)];
    let shafts = [HOLDER_SHAFT, FORCEPS_SHAFT, SCISSORS_SHAFT].map(|shaft| frame.vector(shaft));
    let instruments = instruments_at(&Vec::from_iter(places.into_iter().zip(shafts)), &mut points);
    let needle = Some(Needle::new(shape, &pose, &mut points));
    let thread = Thread::unpacked(settings.thread(), SUTURE_MM, packet_coil(settings, &pose, &frame), &mut points);
    let track = Track::new(settings.needle_puncture_n());
    let mut world = World::new(points, tissue, instruments, needle, thread, track);
    world.instrument_mut(Tool::Scissors).away = true;
    let hold = NeedleHold::close(&mut world, along);
    (world, hold)
}

/// The holder leaves the field, and comes back with a new needle and thread.
pub fn open_packet(settings: &Settings, hands: &mut Hands, world: &mut World) -> NeedleHold {
    let (shape, frame) = (settings.packet.needle.shape(), world.wound().middle());
    let (home, along) = (needle_home(&shape, &frame), LOADED_AT * shape.length_mm);
    let (pose, track) = (home.shifted(DVec3::Z * 12.0), Track::new(settings.needle_puncture_n()));
    let coil = packet_coil(settings, &pose, &frame);
    world.exchange_suture((shape, &pose), track, settings.thread(), SUTURE_MM, coil);
    let jaws = Pose::at(pose.point(shape.local(along)));
    world.instruments[Tool::Holder as usize].enter_at(jaws, frame.vector(HOLDER_SHAFT), &mut world.points);
    let hold = NeedleHold::close(world, along);
    hands.plan(Tool::Holder, [Task::Move(hold.carry(world, &home, 40.0, GENTLE_N))]);
    hold
}

/// The holder gives up the tail, and takes the needle back from the forceps, above the stitch whose frame this is.
pub fn hand_back(hands: &mut Hands, world: &World, frame: &Frame) {
    let (meeting, shaft) = (frame.point(DVec3::new(0.0, -8.0, 40.0)), frame.vector(HOLDER_SHAFT));
    let up = |tool| Task::Move(travel(world, tool, world.jaws(tool).position + DVec3::Z * 8.0));
    let beside = Command { shaft, ..travel(world, Tool::Holder, meeting + shaft * 16.0) };
    let bring = Command { shaft: frame.vector(DVec3::new(-0.6, 0.0, 0.8)), ..travel(world, Tool::Forceps, meeting) };
    hands.plan(Tool::Holder, [up(Tool::Holder), Task::DropOffcut, Task::Move(beside), Task::LayOut, Task::Reload]);
    hands.plan(Tool::Forceps, [up(Tool::Forceps), Task::Move(bring)]);
}

/// A holder that has no stitch in hand makes room for the forceps.
pub fn stand_aside(hands: &mut Hands, world: &World) {
    if !Field(world).is_threaded() && !hands.is_busy(Tool::Holder) {
        hands.plan(Tool::Holder, [Task::Move(travel(world, Tool::Holder, world.wound().middle().point(ASIDE)))]);
    }
}

pub fn is_laid_out(world: &World) -> bool {
    let reach_mm = Field(world).tail_end().distance(world.thread_at(0.0));
    Field(world).is_threaded() || reach_mm > LAID_OUT * world.thread().length()
}

pub fn drop_offcut(world: &mut World) -> Progress {
    if let Some(Held::Thread(place)) = world.instrument(Tool::Holder).held()
        && world.pieces.iter().any(|piece| piece.thread.has(place) && !Field(world).holds(piece))
    {
        world.discard(place);
    }
    world.instrument_mut(Tool::Holder).release();
    Progress::Done
}

/// Closes the holder on the needle, `along` from its tip. Jaws that are kept from it then stand back.
pub fn take_needle(along: f64, hold: &mut NeedleHold, world: &mut World, clock: Clock) -> Progress {
    let mark = travel(world, Tool::Holder, world.needle_at(along));
    let mark = Command { speed_mm_s: 40.0, force_limit_n: DRAW_FORCE_N / 2.0, ..mark };
    match close_in(Tool::Holder, mark, 0.1, world, clock) {
        None => Progress::Going,
        Some(true) => {
            *hold = NeedleHold::close(world, along);
            Progress::Done
        }
        Some(false) => {
            let back = world.jaws(Tool::Holder).position + mark.shaft * STAND_BACK_MM;
            Progress::Then(vec![Task::Move(travel(world, Tool::Holder, back))])
        }
    }
}

pub fn reload(hold: &mut NeedleHold, hands: &mut Hands, world: &mut World) -> Progress {
    if hands.is_busy(Tool::Forceps) {
        hands.of_mut(Tool::Holder).restart_clock();
        return Progress::Going;
    }
    let progress = take_needle(LOADED_AT * world.swage_mm(0), hold, world, hands.of(Tool::Holder).clock());
    if !matches!(progress, Progress::Going) {
        world.instrument_mut(Tool::Forceps).release();
        hands.plan(Tool::Forceps, [Task::Move(forceps_home(world))]);
    }
    if matches!(progress, Progress::Done) && !Field(world).is_threaded() {
        let home = needle_home(&world.needle().shape, &world.wound().middle()).shifted(DVec3::Z * 4.0);
        return Progress::Then(vec![Task::Move(hold.carry(world, &home, 60.0, GENTLE_N))]);
    }
    progress
}
