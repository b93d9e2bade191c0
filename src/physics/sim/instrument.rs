//! The needle holder, the forceps and the scissors, and the hands that move them.
//!
//! A hand travels towards its goal at a limited speed and pulls the jaws after it with a limited force. The jaws are a
//! point of the Newton system, so tissue and thread can stop them. No goal can therefore force an impossible pose.

use super::contact::saturating;
use super::linear::{Sym3, System};
use super::needle::Needle;
use super::piece::{Piece, thread_at};
use super::points::{PointId, Points, Stencil};
use super::thread::Place;
use crate::geometry::Pose;
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub const MAX_FORCE_N: f64 = 12.0;
pub const MAX_SPEED_MM_S: f64 = 200.0;
/// What the wrist turns with, and the radius of the needle that this is for. It drives a larger one as hard at the tip.
const TORQUE_N_MM: f64 = 15.0;
const USUAL_ARC_MM: f64 = 5.5;
const MAX_TURN_RAD_S: f64 = 3.5;
const HAND_N_MM: f64 = 20.0;
/// How far the jaws may be dragged from a hand that is giving way before it comes with them.
const LEASH_MM: f64 = 0.6;
/// The length that collides and is drawn.
pub const SHAFT_MM: f64 = 45.0;
/// Forceps and scissors pass either side of whatever is within this distance of their tips.
pub const MOUTH_MM: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tool {
    Holder,
    Forceps,
    Scissors,
}

impl Tool {
    pub const ALL: [Self; 3] = [Self::Holder, Self::Forceps, Self::Scissors];

    /// The shaft's radius at `mm` from the tips.
    pub fn radius(self, mm: f64) -> f64 {
        match self {
            Self::Holder => 0.55 + 0.075 * mm.min(14.0),
            Self::Forceps => 0.45 + 0.045 * mm.min(30.0),
            Self::Scissors => 0.3 + 0.06 * mm.min(20.0),
        }
    }
}

/// Where a hand is told to go, and how.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Command {
    /// The jaws' position, and the wrist's turn of whatever they hold.
    pub goal: Pose,
    /// The unit vector from the jaws towards the handle.
    pub shaft: DVec3,
    pub speed_mm_s: f64,
    pub force_limit_n: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Held {
    Needle,
    Tissue,
    Thread(Place),
}

/// A spring from a place fixed in the jaws to a point of what they hold.
#[derive(Clone, Serialize, Deserialize)]
struct Pinch {
    target: Stencil,
    in_jaws: DVec3,
}

impl Pinch {
    fn on_thread(place: Place, pieces: &[Piece]) -> Option<Self> {
        let thread = thread_at(pieces, place)?;
        Some(Self { target: thread.point_at(thread.mm_at(place)), in_jaws: DVec3::ZERO })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Instrument {
    pub tool: Tool,
    pub point: PointId,
    pub command: Command,
    pub shaft: DVec3,
    pub open: bool,
    /// Whether it is off the field, where nothing meets it.
    pub away: bool,
    /// The thread that its open jaws are closing round.
    pub reaching_for: Option<Place>,
    /// The least and greatest force over the last step's substeps.
    pub force_range: [f64; 2],
    hand: Pose,
    held: Option<Held>,
    pinches: Vec<Pinch>,
    /// Where the hand has gathered a long thread, besides whatever the jaws hold. It has the thread at the jaws.
    gathered: Option<(Place, Pinch)>,
    torque_limit: f64,
}

impl Instrument {
    pub fn new(tool: Tool, command: Command, points: &mut Points) -> Self {
        let (point, hand, shaft) = (points.add(command.goal.position), command.goal, command.shaft);
        let (open, away, reaching_for, force_range, held, pinches) = Default::default();
        Self {
            tool,
            point,
            command,
            shaft,
            open,
            away,
            reaching_for,
            force_range,
            hand,
            held,
            pinches,
            gathered: None,
            torque_limit: TORQUE_N_MM,
        }
    }

    /// Brings it back on to the field, at rest and empty.
    pub fn enter_at(&mut self, hand: Pose, shaft: DVec3, points: &mut Points) {
        self.release();
        (self.hand, self.shaft, self.command) = (hand, shaft, Command { goal: hand, shaft, ..self.command });
        (points.now[self.point], points.before[self.point]) = (hand.position, hand.position);
    }

    pub fn held(&self) -> Option<Held> {
        self.held
    }

    pub fn jaws(&self, points: &Points) -> Pose {
        Pose { position: points.now[self.point], rotation: self.hand.rotation }
    }

    pub fn arrived(&self) -> bool {
        self.hand == self.command.goal && self.shaft.distance_squared(self.command.shaft) < 1e-12
    }

    /// What the hand is exerting.
    pub fn force(&self, points: &Points) -> DVec3 {
        let lag = self.hand.position - points.now[self.point];
        lag * saturating(HAND_N_MM, self.force_limit(), lag.length())
    }

    pub fn feel(&mut self, first_substep: bool, points: &Points) {
        let force = self.force(points).length();
        let [least, most] = if first_substep { [force; 2] } else { self.force_range };
        self.force_range = [least.min(force), most.max(force)];
    }

    fn force_limit(&self) -> f64 {
        self.command.force_limit_n.clamp(1e-3, MAX_FORCE_N)
    }

    /// Whether the hand is at its force limit.
    pub fn stalled(&self, points: &Points) -> bool {
        self.hand.position.distance(points.now[self.point]) * HAND_N_MM > self.force_limit()
    }

    /// Closes the jaws on `targets`, as they lie.
    pub fn grasp(&mut self, held: Held, targets: impl Iterator<Item = Stencil>, points: &Points) {
        let into_jaws = self.jaws(points).inverse();
        self.pinches =
            targets.map(|target| Pinch { target, in_jaws: into_jaws.point(target.position(points)) }).collect();
        (self.held, self.open, self.reaching_for) = (Some(held), false, None);
        self.torque_limit = TORQUE_N_MM;
    }

    pub fn grasp_needle(&mut self, needle: &Needle, points: &Points) {
        self.grasp(Held::Needle, (needle.first..needle.first + 3).map(Stencil::point), points);
        self.torque_limit *= needle.shape.arc_radius_mm / USUAL_ARC_MM;
    }

    /// The thread in its jaws has slid, so that they are at `place` from the next step.
    pub fn let_run(&mut self, place: Place) {
        self.held = Some(Held::Thread(place));
    }

    pub fn gather(&mut self, place: Place, pieces: &[Piece]) {
        self.gathered = Pinch::on_thread(place, pieces).map(|pinch| (place, pinch));
    }

    pub fn drop_gathered(&mut self) {
        self.gathered = None;
    }

    pub fn gathered(&self) -> Option<Place> {
        self.gathered.as_ref().map(|&(place, _)| place)
    }

    pub fn release(&mut self) {
        self.pinches.clear();
        (self.held, self.open, self.reaching_for, self.gathered) = (None, true, None, None);
    }

    /// Lets go if the thread in its jaws is no longer there.
    pub fn follow_remesh(&mut self, pieces: &[Piece]) {
        self.gathered().into_iter().for_each(|place| self.gather(place, pieces));
        let Some(Held::Thread(place)) = self.held else { return };
        match Pinch::on_thread(place, pieces) {
            Some(pinch) => self.pinches = vec![pinch],
            None => self.release(),
        }
    }

    pub fn pinched(&self) -> impl Iterator<Item = &Stencil> {
        self.pinches.iter().map(|pinch| &pinch.target)
    }

    fn pinch_stiffness(&self) -> f64 {
        if self.held == Some(Held::Tissue) { 2.0 } else { 20.0 }
    }

    /// Each pinch's arm from the jaws, and its target less its place in the jaws.
    fn pinch_gaps(&self) -> impl Iterator<Item = (DVec3, Stencil)> {
        self.pinches.iter().chain(self.gathered.iter().map(|(_, pinch)| pinch)).map(|pinch| {
            let arm = self.hand.rotation * pinch.in_jaws;
            (arm, pinch.target.plus(&Stencil::point(self.point).shifted(arm), -1.0))
        })
    }

    /// How fast the hand is about to go, if nothing has stopped it.
    pub fn coming_speed_mm_s(&self, points: &Points) -> f64 {
        let left_mm = self.hand.position.distance(self.command.goal.position);
        if self.stalled(points) { 0.0 } else { self.command.speed_mm_s.min(left_mm / super::STEP_S) }
    }

    pub fn move_hand(&mut self, points: &Points) {
        let (jaws, turn) = (points.now[self.point], MAX_TURN_RAD_S * points.substep_s);
        let travel = self.command.speed_mm_s.min(MAX_SPEED_MM_S) * points.substep_s;
        let next = self.hand.towards(&self.command.goal, travel, turn);
        let gives_way = (next.position - self.hand.position).dot(self.hand.position - jaws) < 0.0;
        let pushes_harder =
            self.stalled(points) && !gives_way && next.position.distance(jaws) > self.hand.position.distance(jaws);
        let torque =
            self.pinch_gaps().map(|(arm, gap)| gap.position(points).cross(arm)).sum::<DVec3>() * self.pinch_stiffness();
        let (axis, angle) = self.hand.turn_to(&next);
        let twists_harder = angle > 1e-9 && torque.dot(axis) > self.torque_limit;
        if !pushes_harder && !twists_harder {
            self.hand = next;
        } else if angle < 1e-9 {
            // A hand that is not turning may still move across the pull. One that is must keep to its arc.
            self.hand.position += (next.position - self.hand.position).reject_from(self.hand.position - jaws);
        }
        self.shaft = self.shaft.move_towards(self.command.shaft, turn / 2.0).normalize();
        let (lag, leash) = (self.hand.position - jaws, LEASH_MM + self.force_limit() / HAND_N_MM);
        if lag.length() > leash {
            self.hand.position = jaws + lag.clamp_length_max(leash);
        }
    }

    /// Whether this `step` of the jaws would leave the hand seeming stalled, though it met with under half its force. Its
    /// spring is softest when it is furthest ahead, so one iteration can fall that short.
    pub fn is_left_behind(&self, step: DVec3, points: &Points) -> bool {
        let (lag, limit) = (self.hand.position - points.now[self.point], self.force_limit());
        let left_mm = lag.distance(step);
        left_mm * HAND_N_MM > limit && saturating(HAND_N_MM, limit, lag.length()) * left_mm < limit / 2.0
    }

    pub fn assemble(&self, points: &Points, system: &mut System) {
        let lag = self.hand.position - points.now[self.point];
        let stiffness = saturating(HAND_N_MM, self.force_limit(), lag.length());
        system.add_at(self.point, lag * stiffness, Sym3::isotropic(stiffness));
        let stiffness = self.pinch_stiffness();
        for (_, gap) in self.pinch_gaps() {
            system.add(&gap, gap.position(points) * -stiffness, Sym3::isotropic(stiffness));
        }
    }
}
