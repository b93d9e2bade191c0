//! One wound, one suture and two instruments, changed only by actions and by time.

use super::delivery::Delivery;
use super::ends::Ends;
use super::fold::{FORCEPS_HOME, FORCEPS_SHAFT, Fold};
use super::holder::{HOLDER_SHAFT, LOADED_AT};
use super::materials::{LAYERS, P3_NEEDLE, PACKET_COIL_MM, POLYGLACTIN_4_0, THREAD_LENGTH_MM};
use super::task::{GENTLE_N, Plan};
use super::{Action, Aim, Recording, Refusal, SettingError, Settings};
use crate::geometry::Pose;
use crate::sim::World;
use crate::sim::instrument::{Command, Instrument, Tool};
use crate::sim::needle::Needle;
use crate::sim::points::Points;
use crate::sim::thread::{Thread, ThreadMaterial};
use crate::sim::tissue::{Side, Tissue};
use crate::sim::track::{Suture, Track};
use glam::DVec3;

/// Where the needle waits at the start.
const NEEDLE_HOME: Aim =
    Aim { entry: DVec3::new(9.0, -3.0, 11.0), towards: Side::Left, heading_deg: -52.0, swivel_deg: 0.0, lean_deg: 0.0 };

/// A running simulation of one wound. A clone is a complete snapshot.
#[derive(Clone)]
pub struct Operation {
    pub(crate) world: World,
    pub(crate) settings: Settings,
    pub(crate) fold: Option<Fold>,
    pub(crate) aim: Option<Aim>,
    /// How far past the aim's entry point the tip is wanted.
    pub(crate) drive_mm: f64,
    pub(crate) ends: Option<Ends>,
    /// By tool.
    pub(super) plans: [Plan; 2],
    /// The holder's jaws in the needle's frame, and how far from the tip that is.
    pub(super) jaws_on_needle: Pose,
    pub(crate) held_at_mm: f64,
    pub(super) delivery: Option<Delivery>,
    actions: Vec<(u32, Action)>,
    steps: u32,
}

impl Operation {
    /// An open wound, with a loaded needle holder and forceps waiting above it.
    pub fn new(settings: Settings) -> Result<Self, SettingError> {
        settings.check()?;
        let mut points = Points::default();
        let tissue = Tissue::new(settings.wound().mesh(), LAYERS, &mut points);
        let (pose, held_at_mm) = (NEEDLE_HOME.pose(&P3_NEEDLE), LOADED_AT * P3_NEEDLE.length_mm);
        let mut wait = |tool, position, shaft| {
            Instrument::new(
                tool,
                Command { goal: Pose::at(position), shaft, speed_mm_s: 0.0, force_limit_n: GENTLE_N },
                &mut points,
            )
        };
        let holder = wait(Tool::Holder, pose.point(P3_NEEDLE.local(held_at_mm)), HOLDER_SHAFT);
        let instruments = vec![holder, wait(Tool::Forceps, FORCEPS_HOME, FORCEPS_SHAFT)];
        let needle = Needle::new(P3_NEEDLE, &pose, &mut points);
        let material = ThreadMaterial { friction_on_tissue: settings.friction, ..POLYGLACTIN_4_0 };
        let mut thread = Thread::lay(material, THREAD_LENGTH_MM, packet_coil(&pose), &mut points);
        thread.keep_shape(&points);

        let mut operation = Self {
            world: World::new(points, tissue, instruments, Some(needle), thread, Track::new(settings.puncture_force_n)),
            settings,
            fold: None,
            aim: None,
            drive_mm: 0.0,
            ends: None,
            plans: Default::default(),
            jaws_on_needle: pose,
            held_at_mm,
            delivery: None,
            actions: Vec::new(),
            steps: 0,
        };
        operation.close_on_needle(held_at_mm);
        Ok(operation)
    }

    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let moves_holder = !matches!(action, Action::GraspEdge { .. } | Action::Fold { .. } | Action::LetGo);
        if !action.is_finite() {
            return Err(Refusal::NotANumber);
        } else if self.delivering() && moves_holder {
            return Err(Refusal::Busy);
        } else if self.ends.is_some() && !matches!(action, Action::Pull { .. } | Action::LetGo) {
            return Err(Refusal::EndsHeld);
        } else if moves_holder && action != Action::Deliver && self.needle_dropped() {
            return Err(Refusal::NeedleNotHeld);
        }
        match action {
            Action::GraspEdge { side, y_mm } => self.grasp_edge(side, y_mm),
            Action::Fold { share } => self.want_fold(share)?,
            Action::LetGo => self.let_go(),
            Action::Aim(aim) => self.take_aim(aim)?,
            Action::Drive { mm } => self.want_drive(mm)?,
            Action::Deliver => self.deliver()?,
            Action::Draw { to } => self.draw(to)?,
            Action::CrossEnds => self.cross_ends()?,
            Action::Pull { tension_n } => self.want_pull(tension_n)?,
        }
        self.actions.push((self.steps, action));
        Ok(())
    }

    /// Takes an action, and steps until assistance has finished with it.
    pub(crate) fn perform(&mut self, action: Action) {
        if self.act(action).is_ok() {
            while self.busy() {
                self.step();
            }
        }
    }

    /// Advances by a sixtieth of a second.
    pub fn step(&mut self) {
        Tool::ALL.into_iter().for_each(|hand| self.work(hand));
        self.delivery = self.delivery.filter(|_| !self.plans[Tool::Holder as usize].tasks.is_empty());
        self.free_edge_for_drawing();
        self.lead_fold();
        self.lead_drive();
        self.lead_pull();
        self.follow_slack();
        self.world.step();
        self.steps += 1;
    }

    /// Equal on every platform after the same actions at the same steps. It changes whenever the physics does.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    pub(crate) fn recording(&self) -> Recording {
        Recording { settings: self.settings, actions: self.actions.clone(), steps: self.steps }
    }

    /// Whether assistance is still carrying out an action.
    pub(crate) fn busy(&self) -> bool {
        self.plans.iter().any(|plan| !plan.tasks.is_empty())
    }

    /// Whether each hand has got where it was sent, or been stopped.
    pub(crate) fn at_goals(&self) -> bool {
        let done = |instrument: &Instrument| instrument.arrived() || instrument.stalled(&self.world.points);
        !self.busy()
            && self.fold.as_ref().is_none_or(|fold| fold.share == fold.wanted)
            && self.world.instruments.iter().all(done)
    }

    pub(crate) fn needle(&self) -> &Needle {
        self.world.needle.as_ref().expect("an operation always has a needle")
    }

    pub(crate) fn suture(&self) -> Suture<'_> {
        Suture { needle: self.needle(), thread: &self.world.thread }
    }

    pub(crate) fn instrument(&self, tool: Tool) -> &Instrument {
        &self.world.instruments[tool as usize]
    }

    pub(crate) fn jaws(&self, tool: Tool) -> Pose {
        self.instrument(tool).jaws(&self.world.points)
    }

    /// Where along the wound the stitch is, or is about to be.
    pub(crate) fn stitch_y(&self) -> f64 {
        let bites = self.bites();
        let mean = bites.iter().map(|bite| bite.entry.y_mm + bite.exit.y_mm).sum::<f64>() / (2 * bites.len()) as f64;
        if bites.is_empty() { self.fold.as_ref().map_or(0.0, |fold| fold.bite_y) } else { mean }
    }
}

/// A helix that leaves the swage along the needle, and winds down towards the student.
fn packet_coil(needle: &Pose) -> impl Fn(f64) -> DVec3 {
    let start = needle.point(P3_NEEDLE.local(P3_NEEDLE.length_mm));
    let leaving = needle.rotation * P3_NEEDLE.local_slope(P3_NEEDLE.length_mm);
    let (ahead, level) = leaving.with_z(0.0).normalize_and_length();
    move |mm| {
        let (sin, cos) = libm::sincos(mm * level / PACKET_COIL_MM);
        start + (ahead * sin + DVec3::NEG_Y * (1.0 - cos)) * PACKET_COIL_MM + DVec3::Z * (leaving.z * mm)
    }
}
