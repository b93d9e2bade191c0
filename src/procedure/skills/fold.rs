//! The forceps on a cut edge. A buried bite is out of a curved needle's reach until the edge is rolled back.

use crate::geometry::{Pose, rotation};
use crate::procedure::hands::{Hands, Progress, Task, travel};
use crate::procedure::sequence::Clock;
use crate::procedure::{BridgeSide, Field, Refusal};
use crate::sim::collision::Approach;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::points::Stencil;
use crate::sim::tissue::{Frame, Side, Surface, Wound};
use crate::sim::{STEP_S, STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub const FORCEPS_HOME: DVec3 = DVec3::new(-13.0, 9.0, 12.0);
pub const FORCEPS_SHAFT: DVec3 = DVec3::new(-0.36, 0.48, 0.8);
/// The forceps hold the edge so many skins along the wound from the bite, within these limits in mm. Any nearer is in the
/// needle's way, and further off, the edge gives way before the tip.
const BESIDE: (f64, [f64; 2]) = (0.91, [1.1, 2.0]);
/// A stitch nearer than this holds the edge down.
const TETHERING_MM: f64 = 9.0;
/// The forceps change to the near side of a bite for this much more room.
const ROOMIER_MM: f64 = 1.0;
/// The nearest to a tip that the forceps go for a first bite, and for a second, which must be able to face it.
const FROM_TIP_MM: [f64; 2] = [3.0, 2.0];
/// No first bite is taken nearer than this to a tip, where there is no edge to lift.
pub const TIP_MARGIN_MM: f64 = 5.0;
pub const MOST_STITCHES: usize = 12;
/// The jaws' middle is this far behind the cut edge, and they hold this far either way.
const JAW_MM: f64 = 0.5;
/// The whole fold: how far back and up the jaws go, and how far they roll.
const FOLD_BACK_MM: f64 = 9.5;
const FOLD_UP_MM: f64 = 7.0;
const FOLD_ROLL_DEG: f64 = 175.0;
const FOLD_SHARE_PER_S: f64 = 1.0;
const UNFOLD_SHARE_PER_S: f64 = 1.1;
/// The most that they pull with, and that per mm of thick skin. Any more would wrench a neighbouring stitch open, and drag
/// its knot up between the lips.
const FOLD_FORCE_N: f64 = 3.0;
const FOLD_N_PER_MM: f64 = 1.25;
/// What an edge is pressed level with.
const LAYING_N: f64 = 0.5;
/// An edge that has not given for this long is as far back as the stitches beside it allow.
const TETHERED_STEPS: u32 = STEPS_PER_SECOND / 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Fold {
    pub side: Side,
    /// Where along the wound the bite is to be.
    pub bite_y: f64,
    /// How far the edge has been rolled, and how far it is wanted.
    pub share: f64,
    pub wanted: f64,
    frame: Frame,
    shaft: DVec3,
    /// The edge under the jaws.
    edge: Stencil,
    held_y: f64,
    /// The jaws' pose when they closed.
    start: Option<Pose>,
    stalled_steps: u32,
}

/// An edge that is being laid back, from this share of a fold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Unfolding {
    side: Side,
    frame: Frame,
    start: Pose,
    share: f64,
}

impl Fold {
    /// Sends the forceps to an edge, in place of any that they `held`. A bite that goes `lengthwise_mm` along the wound is
    /// held at its end: held part-way, the edge would bend there, and the needle would cut the corner.
    pub fn grasp(
        (side, y_mm, lengthwise_mm): (Side, f64, Option<f64>),
        held: Option<&Self>,
        hands: &mut Hands,
        world: &World,
    ) -> Result<Self, Refusal> {
        let (wound, is_first) = (world.wound(), Field(world).bites().is_empty());
        if is_first && Field(world).stitch_places().len() >= MOST_STITCHES {
            return Err(Refusal::WoundFull);
        }
        let reach = wound.length_mm / 2.0 - FROM_TIP_MM[usize::from(!is_first)];
        let bite_y = y_mm.clamp(-reach, reach);
        let beside = lengthwise_mm.map_or_else(|| roomier_side(world, bite_y), |_| BridgeSide::Near);
        let held_y = lengthwise_mm.map_or(bite_y + beside.sign() * beside_mm(wound), |mm| (bite_y - mm).max(-reach));
        let (rest, frame) = (wound.place(side, JAW_MM, held_y, wound.skin_mm / 2.0), wound.frame(held_y));
        let shaft = frame.vector(FORCEPS_SHAFT * DVec3::new(-side.sign(), beside.sign(), 1.0));

        let (release, from) = release(held, hands, world);
        let over = |position| Task::Move(Command { shaft, ..travel(world, Tool::Forceps, position) });
        let tasks = [over(from + DVec3::Z * 2.0), over(rest + DVec3::Z * 7.0), Task::PinchEdge];
        hands.plan(Tool::Forceps, release.into_iter().chain(tasks));
        let edge = world.tissue.mesh.material_point(rest);
        Ok(Self { side, bite_y, share: 0.0, wanted: 0.0, frame, shaft, edge, held_y, start: None, stalled_steps: 0 })
    }

    /// How far the jaws have moved at a share of the fold. They lift first, and then go back.
    pub fn offset(side: Side, frame: &Frame, share: f64) -> DVec3 {
        let lift = libm::sin(share * 1.75) / libm::sin(1.75);
        frame.vector(DVec3::new(side.sign() * FOLD_BACK_MM * share * share.sqrt(), 0.0, FOLD_UP_MM * lift))
    }

    pub fn is_moving(&self) -> bool {
        self.share != self.wanted && !self.is_tethered()
    }

    pub fn is_tethered(&self) -> bool {
        self.stalled_steps > TETHERED_STEPS
    }

    /// Where the jaws closed, or will, and how far the whole fold takes them.
    pub fn chord(&self, world: &World) -> (DVec3, DVec3) {
        let origin = self.start.map_or_else(|| self.edge.position(&world.points), |start| start.position);
        (origin, Self::offset(self.side, &self.frame, 1.0))
    }

    fn unfolding(&self) -> Option<Unfolding> {
        Some(Unfolding { side: self.side, frame: self.frame, start: self.start?, share: self.share })
    }

    pub fn pinch(&mut self, world: &mut World, clock: Clock) -> Progress {
        let (edge, jaws) = (self.edge.position(&world.points), world.jaws(Tool::Forceps));
        world.command(
            Tool::Forceps,
            Command { speed_mm_s: 40.0, shaft: self.shaft, ..travel(world, Tool::Forceps, edge) },
        );
        if jaws.position.distance(edge) > 0.05 && !clock.is_overdue() {
            return Progress::Going;
        }
        let Some(pinched) = self.between_jaws(jaws.position, world) else { return Progress::GaveUp(None) };
        self.start = Some(jaws);
        world.instruments[Tool::Forceps as usize].grasp(Held::Tissue, pinched.into_iter(), &world.points);
        Progress::Done
    }

    /// The points of the skin and of its underside that the two jaws close on, if both are within reach.
    fn between_jaws(&self, jaws: DVec3, world: &World) -> Option<Vec<Stencil>> {
        let (mesh, reach) = (&*world.tissue.mesh, 2.0 * JAW_MM + world.wound().skin_mm);
        if mesh.wound.undermined_mm == 0.0 {
            // The lower jaw is pushed in between the dermis and the fat.
            let teeth =
                [0.0, mesh.wound.skin_mm].map(|depth_mm| [0.0, 2.0 * JAW_MM].map(|back_mm| (back_mm, depth_mm)));
            let tooth = |&(back_mm, depth_mm)| mesh.wound.place(self.side, back_mm, self.held_y, depth_mm);
            let is_near = jaws.distance(self.edge.position(&world.points)) < reach;
            return is_near.then(|| mesh.material_points(&Vec::from_iter(teeth.as_flattened().iter().map(tooth))));
        }
        let nearest = |surface: Surface, tooth: DVec3| {
            let faces = (0..mesh.faces.len())
                .filter(|&face| (mesh.faces[face].surface, mesh.faces[face].side) == (surface, self.side));
            let approaches = faces.filter_map(|face| Approach::to(face, tooth, reach, mesh, &world.points));
            let nearest = approaches.min_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()))?;
            Some(Stencil::on_face(mesh.faces[nearest.face].nodes, nearest.barycentric))
        };
        let teeth = [-JAW_MM, JAW_MM].map(|across| jaws + self.frame.across * across);
        [Surface::Top, Surface::Under].into_iter().flat_map(|surface| teeth.map(|at| nearest(surface, at))).collect()
    }

    /// Leads the forceps along the fold's path, however abruptly the wanted share has changed.
    pub fn lead(&mut self, world: &mut World, is_aimed: bool) {
        // If a tethered edge gave any more, it would leave the needle's aim behind.
        let is_kept = self.wanted > self.share && is_aimed && self.is_tethered();
        let Some(path) = self.unfolding().filter(|_| !is_kept) else { return };
        let held_back = self.wanted > self.share && world.is_stalled(Tool::Forceps);
        self.stalled_steps = if held_back { self.stalled_steps + 1 } else { 0 };
        let (force_limit_n, forceps) = (fold_force_n(world), world.instrument_mut(Tool::Forceps));
        if forceps.arrived() || self.wanted < self.share {
            self.share += (self.wanted - self.share).clamp(-FOLD_SHARE_PER_S * STEP_S, FOLD_SHARE_PER_S * STEP_S);
        }
        let goal = path.pose(self.share);
        forceps.command = Command { goal, speed_mm_s: 30.0, force_limit_n, ..forceps.command };
    }
}

impl Unfolding {
    /// The jaws' pose at a share of the fold.
    fn pose(&self, share: f64) -> Pose {
        let Self { side, frame, start, .. } = self;
        let roll = rotation(frame.along, side.sign() * FOLD_ROLL_DEG.to_radians() * share);
        Pose { position: start.position + Fold::offset(*side, frame, share), rotation: roll * start.rotation }
    }

    /// Leads the forceps back along the fold's path.
    pub fn lay_back(&self, world: &mut World, clock: Clock) -> Progress {
        let share = (self.share - UNFOLD_SHARE_PER_S * STEP_S * f64::from(clock.steps)).max(0.0);
        let force_limit_n = if share > 0.0 { fold_force_n(world) } else { LAYING_N };
        let forceps = world.instrument_mut(Tool::Forceps);
        forceps.command = Command { goal: self.pose(share), force_limit_n, ..forceps.command };
        Progress::done_if(share == 0.0 && (forceps.arrived() || clock.is_out_of_patience()))
    }
}

pub fn beside_mm(wound: &Wound) -> f64 {
    (BESIDE.0 * wound.skin_mm).clamp(BESIDE.1[0], BESIDE.1[1])
}

fn fold_force_n(world: &World) -> f64 {
    FOLD_FORCE_N.max(FOLD_N_PER_MM * world.wound().skin_mm)
}

/// The forceps hold beyond the bite, unless that would put them between it and a stitch or the wound's tip.
fn roomier_side(world: &World, y: f64) -> BridgeSide {
    let tips = [-0.5, 0.5].map(|share| share * world.wound().length_mm);
    let tethers = [&Field(world).stitch_places()[..], &tips].concat();
    let room = |side: BridgeSide| {
        tethers.iter().map(|place| (place - y) * side.sign()).filter(|&mm| mm > 0.0).fold(TETHERING_MM, f64::min)
    };
    if room(BridgeSide::Near) > room(BridgeSide::Far) + ROOMIER_MM { BridgeSide::Near } else { BridgeSide::Far }
}

/// How the forceps give up what they hold, and where they are then. A folded edge is laid back first: dropped, it can
/// land on top of its neighbour and stay there.
fn release(held: Option<&Fold>, hands: &Hands, world: &World) -> (Vec<Task>, DVec3) {
    let under_way = if let Some(Task::LayBack(path)) = hands.of(Tool::Forceps).current() { Some(path) } else { None };
    match held.and_then(Fold::unfolding).or(under_way).filter(|_| !Field(world).needle_in_tissue()) {
        Some(unfolding) => (vec![Task::LayBack(unfolding), Task::Open], unfolding.start.position),
        None => (vec![Task::Open], world.jaws(Tool::Forceps).position),
    }
}

/// The forceps give up whatever they hold, and go home.
pub fn withdraw(held: Option<&Fold>, hands: &mut Hands, world: &World) {
    let ((release, from), home) = (release(held, hands, world), forceps_home(world));
    let lifted = Pose { position: from + world.instrument(Tool::Forceps).shaft * 5.0, ..home.goal };
    hands.plan(Tool::Forceps, release.into_iter().chain([Command { goal: lifted, ..home }, home].map(Task::Move)));
}

pub fn forceps_home(world: &World) -> Command {
    let frame = world.wound().middle();
    Command { shaft: frame.vector(FORCEPS_SHAFT), ..travel(world, Tool::Forceps, frame.point(FORCEPS_HOME)) }
}
