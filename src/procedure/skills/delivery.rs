//! Delivery: the holder takes the needle by its emerged end and turns it out along its own curve.
//!
//! The holder changes its hold while the tissue is holding the needle, and ends with it loaded for the next bite.

use super::drive::DRIVE_FORCE_N;
use super::loading::{LOADED_AT, STAND_BACK_MM, take_needle};
use crate::geometry::{Pose, rotation};
use crate::procedure::Field;
use crate::procedure::hands::{Hands, NeedleHold, Progress, Stance, Task, travel};
use crate::procedure::sequence::Clock;
use crate::sim::World;
use crate::sim::instrument::{Command, Tool};
use crate::sim::needle::POINT_MM;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

const DELIVER_MM_S: f64 = 16.0;
/// The jaws keep this much needle between themselves and the tissue.
const JAW_CLEARANCE_MM: f64 = 1.0;
/// The least emerged needle that the holder can take, and the least that it can take by the body.
pub const GRASPABLE_MM: f64 = 0.6;
pub const BODY_SHOWS_MM: f64 = POINT_MM + JAW_CLEARANCE_MM + 0.2;
/// Between holds, the jaws clear this much of the trailing thread, by this much.
const TRAILING_MM: f64 = 30.0;
const HOP_MM: f64 = 2.0;
/// Two holds are usual. A needle that needs more than this is stuck, and is handed back to the student.
const MOST_HOLDS: u32 = 3;
/// A tip that catches on its way out is backed this far clear, this many times at most.
const UNHOOKING_MM: f64 = 1.5;
const MOST_UNHOOKINGS: u32 = 4;
/// Jaws that are kept from the needle try this many other ways in.
const OTHER_WAYS: u32 = 2;

/// The tip's way is clear if it passes no nearer than this to tissue.
const TIP_CLEARANCE_MM: f64 = 0.6;
/// To clear it the needle is turned about a point this far inside its track. The turns are tried in this order: raised
/// towards the needle's centre, and swivelled towards the holder's side. On the other side, or raised far in its own plane,
/// it would go through the slack.
const PIVOT_MM: f64 = 1.5;
const STEERING_DEG: [[f64; 2]; 14] = [
    [15.0, 0.0],
    [15.0, 15.0],
    [30.0, 15.0],
    [15.0, 30.0],
    [0.0, 30.0],
    [30.0, 30.0],
    [15.0, 45.0],
    [0.0, 45.0],
    [30.0, 45.0],
    [45.0, 30.0],
    [45.0, 15.0],
    [60.0, 15.0],
    [-15.0, 30.0],
    [-15.0, 0.0],
];
/// A needle further than this from its plane is turned back to it.
const SWUNG_DEG: f64 = 55.0;
/// The tissue moves as the needle does, so the way is looked at again after this much.
const STRETCH_MM: f64 = 2.5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Delivery {
    holds: u32,
    /// The normal of the plane that the needle was driven in.
    plane: DVec3,
    /// Where the needle was when the holder let go of it.
    left_at: Option<Pose>,
    /// The track's control pairs once the tip was out. Any more are where it has caught since.
    pairs: Option<usize>,
    unhookings: u32,
    /// How many times tissue has kept the jaws from the needle.
    blocked: u32,
}

impl Delivery {
    pub fn begin(hands: &mut Hands, world: &World) -> Self {
        hands.plan(Tool::Holder, [Task::Regrip]);
        let pairs = Field(world).way_out().map(|index| index + 1);
        Self {
            holds: 0,
            plane: world.needle_pose().rotation * DVec3::Y,
            left_at: None,
            pairs,
            unhookings: 0,
            blocked: 0,
        }
    }

    /// How far from its tip the needle would be taken now.
    pub fn grip_mm(world: &World) -> f64 {
        let (emerged, loaded) = (Field(world).emerged_mm(), LOADED_AT * world.swage_mm(0));
        if emerged > 0.0 { (emerged - JAW_CLEARANCE_MM).max(emerged / 3.0).min(loaded) } else { loaded }
    }

    /// The way to the next hold.
    pub fn regrip(&mut self, world: &World, stance: &Stance) -> Vec<Task> {
        let (shape, pose, thread) = (world.needle().shape, world.needle_pose(), world.thread());
        let (emerged, along) = (Field(world).emerged_mm(), Self::grip_mm(world));
        let leaving = pose.rotation * -shape.local_slope(emerged);
        let usual = (along, stance.shaft_beside(&pose, leaving.with_z(0.0).normalize_or_zero()));
        let other = self.blocked.checked_sub(1).and_then(|tried| open_ways(usual, world, stance).nth(tried as usize));
        let (along, shaft) = other.unwrap_or(usual);
        let shafts = [world.instrument(Tool::Holder).shaft, shaft];
        let places = [world.jaws(Tool::Holder).position, world.needle_at(along)];

        // From behind the bite, the holder backs out from under the thread that trails from the swage, and hops over it.
        let trailing = &thread.positions(&world.points)[..=thread.locate(TRAILING_MM).0];
        let top = trailing.iter().fold(0.0, |top, node| node.z.max(top));
        let behind = stance.hold.from_tip_mm > emerged;
        let height = if behind { top + HOP_MM } else { 0.0 }.max(places[0].z).max(places[1].z);
        let backed = places[0] + shafts[0] * if behind { covered_mm(places[0], shafts[0], trailing) } else { 0.0 };
        let stand_back = |place: DVec3, shaft| {
            Task::Move(Command { shaft, ..travel(world, Tool::Holder, place + shaft * STAND_BACK_MM) })
        };
        let off = [backed, backed.with_z(height.max(backed.z))].map(|place| stand_back(place, shafts[0]));
        let on = [places[1].with_z(height), places[1]].map(|place| stand_back(place, shafts[1]));
        self.left_at = Some(pose);
        vec![Task::Open, off[0], off[1], on[0], on[1], Task::TakeNeedle(along), Task::TurnThrough(0.0)]
    }

    pub fn take(&mut self, along: f64, hold: &mut NeedleHold, world: &mut World, clock: Clock) -> Progress {
        let mut progress = take_needle(along, hold, world, clock);
        if let Progress::Then(standing_back) = &mut progress {
            self.blocked += 1;
            standing_back.extend((self.blocked <= OTHER_WAYS).then_some(Task::Regrip));
        }
        progress
    }

    /// Turns the needle on by one stretch, having asked for `turned_mm` with this hold so far.
    pub fn turn_through(&mut self, turned_mm: f64, world: &World, stance: &Stance) -> Vec<Task> {
        let turn_to = |pose| Task::Move(stance.hold.carry(world, &pose, DELIVER_MM_S, DRIVE_FORCE_N));
        if let Some(pose) = self.recovery(world) {
            return vec![turn_to(pose), Task::TurnThrough(turned_mm)];
        }
        let (shape, emerged) = (world.needle().shape, Field(world).emerged_mm());
        let loaded = stance.hold.from_tip_mm >= LOADED_AT * shape.length_mm;
        let wanted = if loaded { shape.length_mm + 3.0 } else { LOADED_AT * shape.length_mm + 1.6 * JAW_CLEARANCE_MM };
        let left_mm = if emerged > 0.0 { wanted - emerged } else { 0.0 };
        let is_last = left_mm < 1.5 * STRETCH_MM || turned_mm > wanted;
        let (start, turn_mm) = (self.steered_clear(left_mm, world, stance), if is_last { left_mm } else { STRETCH_MM });
        self.holds += u32::from(is_last);
        let regrip = (!loaded && self.holds < MOST_HOLDS).then_some(Task::Regrip);
        let next = if is_last { regrip } else { Some(Task::TurnThrough(turned_mm + turn_mm)) };
        [start, shape.driven(&start, turn_mm)].map(turn_to).into_iter().chain(next).collect()
    }

    /// Where the needle must go back to before it goes on. Between holds it springs back from any steering, and its tip
    /// may catch in the other lip or sink under it.
    fn recovery(&mut self, world: &World) -> Option<Pose> {
        let caught = self.pairs.and_then(|count| world.track().pairs.get(count));
        // Jaws that lean on the edge can dip the tip into the skin beyond it. They have no room to back it out, and lift it.
        if let Some(left_at) = self.left_at.take_if(|_| self.holds == 0).filter(|_| caught.is_some()) {
            return Some(left_at);
        }
        let Some(caught) = caught.filter(|_| self.unhookings < MOST_UNHOOKINGS) else { return self.left_at.take() };
        let backed = |pose| world.needle().shape.driven(&pose, -(caught.along.max(0.0) + UNHOOKING_MM));
        (self.unhookings, self.left_at) = (self.unhookings + 1, self.left_at.map(backed));
        Some(backed(world.needle_pose()))
    }

    /// The needle's pose, turned in its track by as little as keeps the tip out of tissue for the next `mm`. A stitch
    /// beside the bite lifts the opposite lip into the needle's circle.
    fn steered_clear(&self, mm: f64, world: &World, Stance { frame, .. }: &Stance) -> Pose {
        let (shape, pose, field) = (world.needle().shape, world.needle_pose(), Field(world));
        let pivot_mm = field.emerged_mm() + PIVOT_MM;
        let (pivot, along) = (shape.local(pivot_mm), shape.local_slope(pivot_mm));
        let turned = |rotation: DQuat| pose.then(&Pose { position: pivot - rotation * pivot, rotation });
        let shaft = world.instrument(Tool::Holder).command.shaft;
        let sense = (frame.along.dot(shaft) * frame.across.dot(pose.rotation * -along)).signum();
        let steered = |[raise, swivel]: [f64; 2]| {
            turned(
                rotation(pose.rotation.inverse() * DVec3::Z, sense * swivel.to_radians())
                    * rotation(DVec3::NEG_Y, raise.to_radians()),
            )
        };
        let beside = [frame.across, -frame.across, DVec3::Z, DVec3::NEG_Z].map(|way| way * TIP_CLEARANCE_MM);
        // Far from the pivot, the turn itself carries the tip a long way.
        let can_reach = |turn: &[f64; 2]| {
            let tips = [0.0, 0.5, 1.0].map(|share| steered(turn.map(|deg| deg * share)).point(shape.local(0.0)));
            let pricks = |offset| tips.windows(2).any(|ends| field.would_prick([ends[0] + offset, ends[1] + offset]));
            !beside.into_iter().any(pricks)
        };
        let clear_mm = |pose: &Pose| {
            let ahead = beside.iter().flat_map(|&offset| field.predict(&pose.shifted(offset), mm));
            ahead.filter(|crossing| crossing.entering).map(|crossing| crossing.along).fold(mm, f64::min)
        };
        // Fat grips so little that the needle can swing round between holds.
        let plane = pose.rotation.inverse() * self.plane;
        let swung_deg = libm::atan2(DVec3::Y.cross(plane).dot(along), plane.y).to_degrees();
        if swung_deg.abs() > SWUNG_DEG {
            return turned(rotation(along, swung_deg.to_radians()));
        }
        let mut best = (pose, clear_mm(&pose));
        let mut turns = STEERING_DEG.into_iter().filter(can_reach);
        while best.1 < mm
            && let Some(pose) = turns.next().map(steered)
        {
            let clear = clear_mm(&pose);
            if clear > best.1 {
                best = (pose, clear);
            }
        }
        best.0
    }
}

/// Holds on the needle, and shafts to take them by, that no tissue stands in the way of. Near a tip of the wound, it
/// blocks the usual side.
fn open_ways((along, shaft): (f64, DVec3), world: &World, stance: &Stance) -> impl Iterator<Item = (f64, DVec3)> {
    let inwards = stance.frame.across * stance.edge.map_or(0.0, |edge| -edge.sign());
    let mirrored = shaft.reflect(stance.frame.along);
    let shafts = [(shaft + DVec3::Z).normalize(), mirrored, (shaft + inwards + DVec3::Z).normalize(), shaft];
    let ways = [1.0, 0.7, 0.4].into_iter().flat_map(move |share| {
        shafts.map(|shaft| ((share * along).max(along.min(BODY_SHOWS_MM - JAW_CLEARANCE_MM)), shaft))
    });
    ways.filter(|&(along, shaft)| {
        let (u, v) = shaft.any_orthonormal_pair();
        let sides = [u, -u, v, -v].map(|way| world.needle_at(along) + way * TIP_CLEARANCE_MM);
        !sides.into_iter().any(|side| Field(world).would_prick([side + shaft * 2.0 * STAND_BACK_MM, side + shaft]))
    })
}

/// How far up a `shaft` from its `jaws` there is thread lying over it.
fn covered_mm(jaws: DVec3, shaft: DVec3, thread: &[DVec3]) -> f64 {
    let (level, share) = shaft.with_z(0.0).normalize_and_length();
    let over = |&node: &DVec3| {
        let mm = (node - jaws).dot(level) / share;
        let offset = node - (jaws + shaft * mm);
        (offset.z > 0.0 && offset.truncate().length() < HOP_MM).then_some(mm)
    };
    thread.iter().filter_map(over).fold(0.0, f64::max)
}
