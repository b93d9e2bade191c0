//! The forceps on a cut edge. A buried bite is out of a curved needle's reach until the edge is rolled back.

use super::task::{Plan, Task};
use super::{BridgeSide, Operation, Refusal};
use crate::geometry::{Pose, rotation};
use crate::sim::collision::Approach;
use crate::sim::instrument::{Command, Held, Tool};
use crate::sim::points::Stencil;
use crate::sim::tissue::{Side, Surface};
use crate::sim::{STEP_S, STEPS_PER_SECOND};
use glam::DVec3;

pub const FORCEPS_HOME: DVec3 = DVec3::new(-13.0, 9.0, 12.0);
pub const FORCEPS_SHAFT: DVec3 = DVec3::new(-0.36, 0.48, 0.8);
/// The forceps hold the edge this far along the wound from the bite, out of the needle's way.
const BESIDE_MM: f64 = 2.0;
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
const FOLD_FORCE_N: f64 = 4.5;
/// What an edge is pressed level with.
const LAYING_N: f64 = 0.5;
/// An edge that has not given for this long is as far back as the stitches beside it allow.
const TETHERED_STEPS: u32 = STEPS_PER_SECOND / 3;
/// With this much thread drawn, the needle is well clear of the edge.
const CLEAR_MM: f64 = 15.0;

#[derive(Clone)]
pub struct Fold {
    pub side: Side,
    /// Where along the wound the bite is to be.
    pub bite_y: f64,
    /// The side of it that the forceps hold.
    pub beside: BridgeSide,
    /// How far the edge has been rolled, and how far it is wanted.
    pub share: f64,
    pub wanted: f64,
    /// How much more than the usual fold the bite has been found to need.
    pub(super) further: f64,
    /// The edge under the jaws.
    edge: Stencil,
    /// Where the bite should enter and leave, and a point behind their middle.
    pub(super) targets: [Stencil; 3],
    /// The jaws' pose when they closed.
    start: Option<Pose>,
    stalled_steps: u32,
}

/// An edge that is being laid back, from this share of a fold.
#[derive(Clone, Copy, Debug)]
pub struct Unfolding {
    side: Side,
    start: Pose,
    share: f64,
}

impl Fold {
    /// How far the jaws have moved at a share of the fold. They lift first, and then go back.
    pub fn offset(side: Side, share: f64) -> DVec3 {
        let lift = libm::sin(share * 1.75) / libm::sin(1.75);
        DVec3::new(side.sign() * FOLD_BACK_MM * share * share.sqrt(), 0.0, FOLD_UP_MM * lift)
    }

    /// The jaws' pose at a share of a fold that began at `start`.
    fn pose(side: Side, start: &Pose, share: f64) -> Pose {
        let roll = rotation(DVec3::Y, side.sign() * FOLD_ROLL_DEG.to_radians() * share);
        Pose { position: start.position + Self::offset(side, share), rotation: roll * start.rotation }
    }

    pub fn is_moving(&self) -> bool {
        self.share != self.wanted && !self.is_tethered()
    }

    pub fn is_tethered(&self) -> bool {
        self.stalled_steps > TETHERED_STEPS
    }

    /// Where the jaws closed, or will.
    pub fn origin(&self, operation: &Operation) -> DVec3 {
        self.start.map_or_else(|| self.edge.position(&operation.world.points), |start| start.position)
    }
}

impl Operation {
    pub(super) fn grasp_edge(&mut self, side: Side, y_mm: f64) -> Result<(), Refusal> {
        if self.bites().is_empty() && self.stitch_places().len() >= MOST_STITCHES {
            return Err(Refusal::WoundFull);
        }
        let (wound, mesh) = (self.settings.wound(), &self.world.tissue.mesh);
        let reach = wound.length_mm / 2.0 - FROM_TIP_MM[usize::from(!self.bites().is_empty())];
        let bite_y = y_mm.clamp(-reach, reach);
        let beside = if self.running.is_some() { BridgeSide::Near } else { self.roomier_side(bite_y) };
        let held_y = match self.run_pass() {
            // Held part-way along a running bite, the edge would bend there, and the needle would cut the corner.
            Some(pass) => (bite_y - self.run_spots(pass).1).max(-reach),
            None => bite_y + beside.sign() * BESIDE_MM,
        };
        let rest = wound.place(side, JAW_MM, held_y, wound.site.skin_mm() / 2.0);
        let (edge, targets) = (mesh.material_point(rest), self.targets_for(side, bite_y));
        let (release, from) = self.release_tasks();
        self.aim = self.aim.filter(|_| self.needle_in_tissue());
        self.fold = Some(Fold {
            side,
            bite_y,
            beside,
            share: 0.0,
            wanted: 0.0,
            further: 0.0,
            edge,
            targets,
            start: None,
            stalled_steps: 0,
        });

        let over = |position: DVec3| Task::Move(self.forceps_to(position));
        let tasks = [over(from + DVec3::Z * 2.0), over(rest + DVec3::Z * 7.0), Task::PinchEdge];
        *self.plan(Tool::Forceps) = Plan::of(release.into_iter().chain(tasks));
        Ok(())
    }

    /// The forceps hold beyond the bite, unless that would put them between it and a stitch or the wound's tip.
    fn roomier_side(&self, y: f64) -> BridgeSide {
        let tips = [-0.5, 0.5].map(|share| share * self.settings.wound_length_mm);
        let tethers = [&self.stitch_places()[..], &tips].concat();
        let room = |side: BridgeSide| {
            tethers.iter().map(|place| (place - y) * side.sign()).filter(|&mm| mm > 0.0).fold(TETHERING_MM, f64::min)
        };
        if room(BridgeSide::Near) > room(BridgeSide::Far) + ROOMIER_MM { BridgeSide::Near } else { BridgeSide::Far }
    }

    /// How the forceps give up what they hold, and where they are then. A folded edge is laid back first: dropped, it can
    /// land on top of its neighbour and stay there.
    fn release_tasks(&self) -> (Vec<Task>, DVec3) {
        let folded = self
            .fold
            .as_ref()
            .and_then(|fold| Some(Unfolding { side: fold.side, start: fold.start?, share: fold.share }));
        let under_way = match self.plans[Tool::Forceps as usize].tasks.front() {
            Some(&Task::LayBack(unfolding)) => Some(unfolding),
            _ => None,
        };
        match folded.or(under_way).filter(|_| !self.needle_in_tissue()) {
            Some(unfolding) => (vec![Task::LayBack(unfolding), Task::Open], unfolding.start.position),
            None => (vec![Task::Open], self.jaws(Tool::Forceps).position),
        }
    }

    /// Leads the forceps back along the fold's path. Returns whether they are at its start.
    pub(super) fn lay_back(&mut self, Unfolding { side, start, share }: Unfolding) -> bool {
        let share = (share - UNFOLD_SHARE_PER_S * STEP_S * f64::from(self.plan(Tool::Forceps).steps_spent)).max(0.0);
        let (goal, command) = (Fold::pose(side, &start, share), self.instrument(Tool::Forceps).command);
        self.command(
            Tool::Forceps,
            Command { goal, force_limit_n: if share > 0.0 { FOLD_FORCE_N } else { LAYING_N }, ..command },
        );
        share == 0.0 && (self.instrument(Tool::Forceps).arrived() || self.plan(Tool::Forceps).out_of_patience())
    }

    pub(super) fn forceps_to(&self, position: DVec3) -> Command {
        let lean = self.fold.as_ref().map_or(DVec3::ONE, |fold| DVec3::new(-fold.side.sign(), fold.beside.sign(), 1.0));
        Command { shaft: FORCEPS_SHAFT * lean, ..self.travel_to(Tool::Forceps, position) }
    }

    /// Returns whether it is finished.
    pub(super) fn pinch_edge(&mut self) -> bool {
        let Some(edge) = self.fold.as_ref().map(|fold| fold.edge.position(&self.world.points)) else { return true };
        self.command(Tool::Forceps, Command { speed_mm_s: 40.0, ..self.forceps_to(edge) });
        let jaws = self.jaws(Tool::Forceps);
        if jaws.position.distance(edge) > 0.05 && !self.plan(Tool::Forceps).overdue() {
            return false;
        }
        let pinched = self.fold.as_ref().map_or(Vec::new(), |fold| self.between_jaws(jaws.position, fold.side));
        if pinched.is_empty() {
            self.let_go();
        } else if let Some(fold) = &mut self.fold {
            fold.start = Some(jaws);
            self.world.instruments[Tool::Forceps as usize].grasp(Held::Tissue, pinched.into_iter(), &self.world.points);
        }
        true
    }

    /// The points of the skin and of its underside that the two jaws close on, if both are within reach.
    fn between_jaws(&self, jaws: DVec3, side: Side) -> Vec<Stencil> {
        let (mesh, points) = (&*self.world.tissue.mesh, &self.world.points);
        let nearest = |surface: Surface, tooth: DVec3| {
            let faces = (0..mesh.faces.len())
                .filter(|&face| (mesh.faces[face].surface, mesh.faces[face].side) == (surface, side));
            let approaches = faces.filter_map(|face| {
                Approach::to(face, tooth, 2.0 * JAW_MM + self.settings.site.skin_mm(), mesh, points)
            });
            let nearest = approaches.min_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()))?;
            Some(Stencil::on_face(mesh.faces[nearest.face].nodes, nearest.barycentric))
        };
        let teeth = [-JAW_MM, JAW_MM].map(|across| jaws + DVec3::X * across);
        let pinched =
            [Surface::Top, Surface::Under].into_iter().flat_map(|surface| teeth.map(|tooth| nearest(surface, tooth)));
        pinched.collect::<Option<_>>().unwrap_or_default()
    }

    pub(super) fn want_fold(&mut self, share: f64) -> Result<(), Refusal> {
        self.fold.as_mut().ok_or(Refusal::NoEdgeHeld)?.wanted = share.clamp(0.0, 1.0);
        Ok(())
    }

    /// Leads the forceps along the fold's path, however abruptly the wanted share has changed.
    pub(super) fn lead_fold(&mut self) {
        let forceps = &mut self.world.instruments[Tool::Forceps as usize];
        let Some(Fold { side, share, wanted, start: Some(start), stalled_steps, .. }) = &mut self.fold else { return };
        if wanted > share && self.aim.is_some() && *stalled_steps > TETHERED_STEPS {
            // If the edge gave any more, it would leave the needle's aim behind.
            return;
        }
        let held_back = wanted > share && forceps.stalled(&self.world.points);
        *stalled_steps = if held_back { *stalled_steps + 1 } else { 0 };
        if forceps.arrived() || wanted < share {
            *share += (*wanted - *share).clamp(-FOLD_SHARE_PER_S * STEP_S, FOLD_SHARE_PER_S * STEP_S);
        }
        let goal = Fold::pose(*side, start, *share);
        forceps.command = Command { goal, speed_mm_s: 30.0, force_limit_n: FOLD_FORCE_N, ..forceps.command };
    }

    /// Once the second bite is threaded and the needle is clear, a held edge would only snag the loop being drawn down.
    /// It also doubles the thread back, which can jam it.
    pub(super) fn free_edge_for_drawing(&mut self) {
        let drawing = self.has_tasks(Tool::Holder) && self.aim.is_none() && self.fold.is_some();
        let is_clear = || self.free_ends_mm().is_some_and(|[drawn, _]| drawn > CLEAR_MM);
        let is_jammed = || {
            self.running.is_none() && !self.delivering() && self.instrument(Tool::Holder).stalled(&self.world.points)
        };
        if drawing && (is_clear() || is_jammed()) && self.bitten_on_both_sides() {
            self.let_go();
        }
    }

    pub(super) fn let_go(&mut self) {
        if self.tying.as_ref().is_some_and(|tying| !tying.is_through()) {
            self.throws.pop();
        }
        let (release, from) = self.release_tasks();
        (self.fold, self.tying, self.carried_to) = (None, None, None);
        if self.instrument(Tool::Forceps).held() == Some(Held::Needle) {
            return self.plan_reload();
        }
        let lifted = from + self.instrument(Tool::Forceps).shaft * 5.0;
        let away = [lifted, FORCEPS_HOME].map(|to| Task::Move(self.forceps_to(to)));
        *self.plan(Tool::Forceps) = Plan::of(release.into_iter().chain(away));
    }
}
