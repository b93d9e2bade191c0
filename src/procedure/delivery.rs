//! Delivery: the holder takes the needle by its emerged end and turns it out along its own curve.
//!
//! The holder changes its hold while the tissue is holding the needle, and ends with it loaded for the next bite.

use super::holder::{DRAW_FORCE_N, DRIVE_FORCE_N, LOADED_AT};
use super::task::{JAW_REACH_MM, Plan, Task};
use super::{Operation, Refusal};
use crate::geometry::{Pose, rotation};
use crate::sim::instrument::{Command, Held, Tool};
use glam::{DQuat, DVec3};

const DELIVER_MM_S: f64 = 16.0;
/// The jaws keep this much needle between themselves and the tissue.
const JAW_CLEARANCE_MM: f64 = 1.0;
/// The least emerged needle that the holder can take.
const GRASPABLE_MM: f64 = 0.6;
/// Between holds, the jaws stand this far back from the needle.
const STAND_BACK_MM: f64 = 4.0;
/// They clear this much of the trailing thread, by this much.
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

#[derive(Clone, Copy)]
pub struct Delivery {
    holds: u32,
    /// The normal of the plane that the needle was driven in.
    plane: DVec3,
    /// Where the needle was when the holder let go of it, part of the way out.
    left_at: Option<Pose>,
    /// The track's control pairs at the start. Any more are where the tip has caught on its way out.
    pairs: usize,
    unhookings: u32,
    /// How many times tissue has kept the jaws from the needle.
    blocked: u32,
}

impl Operation {
    /// How much of the needle has come out of the far side.
    pub(crate) fn emerged_mm(&self) -> f64 {
        let exit = self.world.track().pairs.last().filter(|pair| pair.intact.is_none() && pair.beyond.is_none());
        exit.filter(|_| self.needle_in_tissue()).map_or(0.0, |pair| pair.along)
    }

    pub(crate) fn delivering(&self) -> bool {
        self.delivery.is_some()
    }

    /// Whether the holder has let go of the needle and failed to take it again.
    pub(crate) fn needle_dropped(&self) -> bool {
        !self.delivering() && self.world.instruments.iter().all(|hand| hand.held() != Some(Held::Needle))
    }

    /// Whether the needle is in the tissue with no circle to drive it on.
    pub(crate) fn needle_stuck(&self) -> bool {
        !self.delivering() && self.needle_in_tissue() && self.aim.is_none()
    }

    pub(crate) fn can_deliver(&self) -> bool {
        self.emerged_mm() >= GRASPABLE_MM || self.needle_dropped()
    }

    pub(super) fn deliver(&mut self) -> Result<(), Refusal> {
        if !self.can_deliver() {
            return Err(Refusal::TipNotOut);
        }
        let plane = self.needle().pose(&self.world.points).rotation * DVec3::Y;
        let pairs = if self.emerged_mm() > 0.0 { self.world.track().pairs.len() } else { usize::MAX };
        (self.aim, self.delivery) =
            (None, Some(Delivery { holds: 0, plane, left_at: None, pairs, unhookings: 0, blocked: 0 }));
        *self.plan(Tool::Holder) = Plan::of([Task::Regrip]);
        Ok(())
    }

    pub(super) fn plan_regrip(&mut self) {
        let (needle, points, thread) = (self.needle(), &self.world.points, self.world.thread());
        let (emerged, loaded, pose) = (self.emerged_mm(), LOADED_AT * needle.shape.length_mm, needle.pose(points));
        let along = if emerged > 0.0 { (emerged - JAW_CLEARANCE_MM).max(emerged / 3.0).min(loaded) } else { loaded };
        let leaving = pose.rotation * -needle.shape.local_slope(emerged);
        let usual = (along, self.shaft_beside(&pose, leaving.with_z(0.0).normalize_or_zero()));
        let blocked = self.delivery.map_or(0, |delivery| delivery.blocked) as usize;
        let other = blocked.checked_sub(1).and_then(|tried| self.open_ways(usual).nth(tried));
        let (along, shaft) = other.unwrap_or(usual);
        let shafts = [self.instrument(Tool::Holder).shaft, shaft];
        let places = [self.jaws(Tool::Holder).position, needle.point_at(along).position(points)];

        // From behind the bite, the holder backs out from under the thread that trails from the swage, and hops over it.
        let trailing = &thread.positions(points)[..=thread.locate(TRAILING_MM).0];
        let top = trailing.iter().fold(0.0, |top, node| node.z.max(top));
        let behind = self.held_at_mm > emerged;
        let height = if behind { top + HOP_MM } else { 0.0 }.max(places[0].z).max(places[1].z);
        let backed = places[0] + shafts[0] * if behind { covered_mm(places[0], shafts[0], trailing) } else { 0.0 };
        let stand_back = |place: DVec3, shaft| {
            Task::Move(Command { shaft, ..self.travel_to(Tool::Holder, place + shaft * STAND_BACK_MM) })
        };
        let off = [backed, backed.with_z(height.max(backed.z))].map(|place| stand_back(place, shafts[0]));
        let on = [places[1].with_z(height), places[1]].map(|place| stand_back(place, shafts[1]));
        let tasks = [
            Task::Open,
            off[0],
            off[1],
            on[0],
            on[1],
            Task::TakeNeedle { along },
            Task::TurnThrough { turned_mm: 0.0 },
        ];
        *self.plan(Tool::Holder) = Plan::of(tasks);
        self.delivery.iter_mut().for_each(|delivery| delivery.left_at = (delivery.holds > 0).then_some(pose));
    }

    /// Holds on the needle, and shafts to take them by, that no tissue stands in the way of. Near a tip of the wound, it
    /// blocks the usual side.
    fn open_ways(&self, (along, shaft): (f64, DVec3)) -> impl Iterator<Item = (f64, DVec3)> {
        let inwards = DVec3::X * self.fold.as_ref().map_or(0.0, |fold| -fold.side.sign());
        let shafts = [
            (shaft + DVec3::Z).normalize(),
            shaft * DVec3::new(1.0, -1.0, 1.0),
            (shaft + inwards + DVec3::Z).normalize(),
            shaft,
        ];
        let ways = [1.0, 0.7, 0.4].into_iter().flat_map(move |share| shafts.map(|shaft| (share * along, shaft)));
        ways.filter(|&(along, shaft)| {
            let (place, (u, v)) =
                (self.needle().point_at(along).position(&self.world.points), shaft.any_orthonormal_pair());
            let sides = [u, -u, v, -v].map(|way| place + way * TIP_CLEARANCE_MM);
            !sides.into_iter().any(|side| self.would_prick([side + shaft * 2.0 * STAND_BACK_MM, side + shaft]))
        })
    }

    /// Returns whether it is finished, having taken the needle or given up.
    pub(super) fn take_needle(&mut self, along: f64) -> bool {
        let place = self.needle().point_at(along).position(&self.world.points);
        let command =
            Command { speed_mm_s: 40.0, force_limit_n: DRAW_FORCE_N / 2.0, ..self.travel_to(Tool::Holder, place) };
        self.command(Tool::Holder, command);
        let (miss, blocked) =
            (self.jaws(Tool::Holder).position.distance(place), self.plan(Tool::Holder).out_of_patience());
        if miss < if blocked { JAW_REACH_MM } else { 0.1 } {
            self.close_on_needle(along);
        } else if blocked {
            let back = self.jaws(Tool::Holder).position + command.shaft * STAND_BACK_MM;
            self.delivery.iter_mut().for_each(|delivery| delivery.blocked += 1);
            let again = self.delivery.filter(|delivery| delivery.blocked <= OTHER_WAYS).map(|_| Task::Regrip);
            *self.plan(Tool::Holder) =
                Plan::of([Task::Move(self.travel_to(Tool::Holder, back))].into_iter().chain(again));
        } else {
            return false;
        }
        true
    }

    pub(super) fn close_on_needle(&mut self, along: f64) {
        self.world.grasp_needle(Tool::Holder);
        self.jaws_on_needle = self.needle().pose(&self.world.points).inverse().then(&self.jaws(Tool::Holder));
        self.held_at_mm = along;
    }

    /// Turns the needle on by one stretch, having asked for `turned_mm` with this hold so far.
    pub(super) fn plan_turn_through(&mut self, turned_mm: f64) {
        if let Some(pose) = self.recovery() {
            let back = Task::Move(self.carry(&pose, DELIVER_MM_S, DRIVE_FORCE_N));
            return *self.plan(Tool::Holder) = Plan::of([back, Task::TurnThrough { turned_mm }]);
        }
        let shape = self.needle().shape;
        let loaded = self.held_at_mm >= LOADED_AT * shape.length_mm;
        let wanted = if loaded { shape.length_mm + 3.0 } else { LOADED_AT * shape.length_mm + 1.6 * JAW_CLEARANCE_MM };
        let left_mm = if self.emerged_mm() > 0.0 { wanted - self.emerged_mm() } else { 0.0 };
        let is_last = left_mm < 1.5 * STRETCH_MM || turned_mm > wanted;
        let (start, turn_mm) = (self.steered_clear(left_mm), if is_last { left_mm } else { STRETCH_MM });
        let turns = [start, shape.driven(&start, turn_mm)];
        let turns = turns.map(|pose| Task::Move(self.carry(&pose, DELIVER_MM_S, DRIVE_FORCE_N)));
        let holds = self.delivery.map_or(0, |delivery| delivery.holds) + u32::from(is_last);
        let next = if is_last {
            (!loaded && holds < MOST_HOLDS).then_some(Task::Regrip)
        } else {
            Some(Task::TurnThrough { turned_mm: turned_mm + turn_mm })
        };
        *self.plan(Tool::Holder) = Plan::of(turns.into_iter().chain(next));
        self.delivery = self.delivery.map(|delivery| Delivery { holds, ..delivery });
    }

    /// Where the needle must go back to before it goes on. Between holds it springs back from any steering, and its tip
    /// may catch in the other lip or sink under it.
    fn recovery(&mut self) -> Option<Pose> {
        let (shape, pose) = (self.needle().shape, self.needle().pose(&self.world.points));
        let delivery = self.delivery.as_mut()?;
        let caught = self.world.track().pairs.get(delivery.pairs).filter(|_| delivery.unhookings < MOST_UNHOOKINGS);
        let Some(back_mm) = caught.map(|pair| pair.along.max(0.0) + UNHOOKING_MM) else {
            return delivery.left_at.take();
        };
        delivery.unhookings += 1;
        delivery.left_at = delivery.left_at.map(|pose| shape.driven(&pose, -back_mm));
        Some(shape.driven(&pose, -back_mm))
    }

    /// The needle's pose, turned in its track by as little as keeps the tip out of tissue for the next `mm`. A stitch
    /// beside the bite lifts the opposite lip into the needle's circle.
    fn steered_clear(&self, mm: f64) -> Pose {
        let (shape, pose) = (self.needle().shape, self.needle().pose(&self.world.points));
        let pivot_mm = self.emerged_mm() + PIVOT_MM;
        let (pivot, along) = (shape.local(pivot_mm), shape.local_slope(pivot_mm));
        let turned = |rotation: DQuat| pose.then(&Pose { position: pivot - rotation * pivot, rotation });
        let sense = (self.instrument(Tool::Holder).command.shaft.y * (pose.rotation * -along).x).signum();
        let steered = |[raise, swivel]: [f64; 2]| {
            turned(
                rotation(pose.rotation.inverse() * DVec3::Z, sense * swivel.to_radians())
                    * rotation(DVec3::NEG_Y, raise.to_radians()),
            )
        };
        let beside = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|way| way * TIP_CLEARANCE_MM);
        // Far from the pivot, the turn itself carries the tip a long way.
        let can_reach = |turn: &[f64; 2]| {
            let tips = [0.0, 0.5, 1.0].map(|share| steered(turn.map(|deg| deg * share)).point(shape.local(0.0)));
            let pricks = |offset| tips.windows(2).any(|ends| self.would_prick([ends[0] + offset, ends[1] + offset]));
            !beside.into_iter().any(pricks)
        };
        let clear_mm = |pose: &Pose| {
            let ahead = beside.iter().flat_map(|&offset| self.predict(&pose.shifted(offset), mm));
            ahead.filter(|crossing| crossing.entering).map(|crossing| crossing.along).fold(mm, f64::min)
        };
        // Fat grips so little that the needle can swing round between holds.
        let plane = pose.rotation.inverse() * self.delivery.map_or(DVec3::ZERO, |delivery| delivery.plane);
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
