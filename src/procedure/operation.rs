//! One wound, its stitches and the instruments, changed only by actions and by time.

use super::delivery::Delivery;
use super::fold::{FORCEPS_HOME, FORCEPS_SHAFT, Fold};
use super::holder::{DRAW_FORCE_N, HOLDER_SHAFT, LOADED_AT};
use super::loading::{needle_home, packet_coil};
use super::logbook::Logbook;
use super::materials::{LAYERS, THREAD_LENGTH_MM};
use super::running::Running;
use super::scissors::{SCISSORS_HOME, SCISSORS_SHAFT};
use super::task::{GENTLE_N, Plan, Task};
use super::tying::Tying;
use super::{Action, Aim, BridgeSide, Intent, Recording, Refusal, SettingError, Settings, Throw};
use crate::geometry::Pose;
use crate::sim::World;
use crate::sim::instrument::{Command, Held, Instrument, Tool};
use crate::sim::needle::Needle;
use crate::sim::points::Points;
use crate::sim::thread::Thread;
use crate::sim::tissue::Tissue;
use crate::sim::track::Track;
use glam::DVec3;

/// A running simulation of one wound. A clone is a complete snapshot.
#[derive(Clone)]
pub struct Operation {
    pub(crate) world: World,
    pub(crate) settings: Settings,
    /// What the guidance leads towards. The physics never sees it.
    pub(crate) intent: Intent,
    pub(crate) log: Logbook,
    pub(crate) fold: Option<Fold>,
    pub(crate) aim: Option<Aim>,
    /// How far past the aim's entry point the tip is wanted.
    pub(crate) drive_mm: f64,
    /// What the thread of this bite is drawn with.
    pub(super) drawing_n: f64,
    pub(crate) tying: Option<Tying>,
    pub(crate) running: Option<Running>,
    /// What has been asked for on this stitch. What came of it is read from the thread.
    pub(crate) throws: Vec<Throw>,
    /// The side of the bridge that the tail is kept on.
    pub(crate) tail_side: BridgeSide,
    pub(super) carried_to: Option<DVec3>,
    /// Why assistance gave up on the last action, if it did.
    pub(crate) setback: Option<Refusal>,
    pub(super) litter_steps: u32,
    last_y: f64,
    /// By tool.
    pub(super) plans: [Plan; 3],
    /// The holder's jaws in the needle's frame, and how far from the tip that is.
    pub(super) jaws_on_needle: Pose,
    pub(crate) held_at_mm: f64,
    pub(super) delivery: Option<Delivery>,
    recording: Recording,
}

impl Operation {
    /// An open wound, with a loaded needle holder and forceps waiting above it.
    pub fn new(settings: Settings) -> Result<Self, SettingError> {
        settings.check()?;
        let mut points = Points::default();
        let tissue = Tissue::new(super::wound_mesh::mesh(settings.wound()), LAYERS, &mut points);
        let shape = settings.packet.needle.shape();
        let (pose, held_at_mm) = (needle_home(&shape), LOADED_AT * shape.length_mm);
        let waiting = [
            (pose.point(shape.local(held_at_mm)), HOLDER_SHAFT),
            (FORCEPS_HOME, FORCEPS_SHAFT),
            (SCISSORS_HOME, SCISSORS_SHAFT),
        ];
        let instruments = Tool::ALL.into_iter().zip(waiting).map(|(tool, (position, shaft))| {
            let command = Command { goal: Pose::at(position), shaft, speed_mm_s: 0.0, force_limit_n: GENTLE_N };
            Instrument::new(tool, command, &mut points)
        });
        let instruments = instruments.collect();
        let needle = Needle::new(shape, &pose, &mut points);
        let mut thread = Thread::lay(settings.thread(), THREAD_LENGTH_MM, packet_coil(&shape, &pose), &mut points);
        thread.keep_shape(&points);

        let mut operation = Self {
            world: World::new(
                points,
                tissue,
                instruments,
                Some(needle),
                thread,
                Track::new(settings.needle_puncture_n()),
            ),
            settings,
            intent: Intent::default(),
            log: Logbook::default(),
            running: None,
            fold: None,
            aim: None,
            drive_mm: 0.0,
            drawing_n: DRAW_FORCE_N,
            tying: None,
            throws: Vec::new(),
            tail_side: BridgeSide::Near,
            carried_to: None,
            setback: None,
            litter_steps: 0,
            last_y: 0.0,
            plans: Default::default(),
            jaws_on_needle: pose,
            held_at_mm,
            delivery: None,
            recording: Recording { settings, actions: Vec::new(), steps: 0 },
        };
        operation.close_on_needle(held_at_mm);
        operation.tidy();
        Ok(operation)
    }

    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.allows(action)?;
        match action {
            Action::GraspEdge { side, y_mm } => self.grasp_edge(side, y_mm)?,
            Action::Fold { share } => self.want_fold(share)?,
            Action::LetGo => self.let_go(),
            Action::Aim(aim) => self.take_aim(aim)?,
            Action::Drive { mm } => self.want_drive(mm)?,
            Action::Deliver => self.deliver()?,
            Action::Draw { to } => self.draw(to)?,
            Action::RouteTail => self.route_tail()?,
            Action::Throw(throw) => self.throw(throw)?,
            Action::Pull { tension_n } => self.want_pull(tension_n)?,
            Action::CutEars { mm } => self.cut_ends(mm, 2)?,
            Action::CutTail { mm } => self.cut_tail(mm)?,
            Action::Chain => self.want_chain(false)?,
            Action::Lock => self.want_chain(true)?,
            Action::Cut { place } => self.cut(&[place])?,
            Action::Take { place } => self.take(place)?,
            Action::Carry { to } => self.want_carry(to)?,
            Action::FreshSuture(packet) => self.open_packet(packet),
        }
        if matches!(action, Action::GraspEdge { .. } | Action::LetGo | Action::Aim(_) | Action::Draw { .. }) {
            self.ease_run(!matches!(action, Action::Draw { .. }));
        }
        self.setback = None;
        self.record(action);
        Ok(())
    }

    pub(super) fn record(&mut self, action: Action) {
        self.recording.actions.push((self.recording.steps, action));
    }

    /// Whether the instruments that an action needs are free for it.
    fn allows(&self, action: Action) -> Result<(), Refusal> {
        use Action::*;
        let sews = matches!(action, Aim(_) | Drive { .. } | Deliver | Draw { .. });
        let needs_forceps = matches!(action, GraspEdge { .. } | Fold { .. } | Take { .. } | Carry { .. } | RouteTail);
        let forceps_have_needle = self.instrument(Tool::Forceps).held() == Some(Held::Needle);
        Err(match action {
            _ if !action.is_finite() => Refusal::NotANumber,
            FreshSuture(_) if self.needle_in_tissue() && !self.needle_stuck() => Refusal::NeedleInTissue,
            _ if self.clearing_up() => Refusal::Busy,
            Throw(_) | RouteTail | CutEars { .. } | CutTail { .. } if self.running.is_some() => Refusal::NoTail,
            Pull { .. } | LetGo | FreshSuture(_) => return Ok(()),
            _ if self.laying()
                || self.routing()
                || self.delivering() && !matches!(action, GraspEdge { .. } | Fold { .. }) =>
            {
                Refusal::Busy
            }
            _ if (sews || needs_forceps) && (forceps_have_needle || self.tying.is_some()) => Refusal::EndsHeld,
            Aim(_) | Drive { .. } | Draw { .. } if self.needle_dropped() => Refusal::NeedleNotHeld,
            _ => return Ok(()),
        })
    }

    /// Takes an action, and steps until assistance has finished with it.
    pub(crate) fn carry_out(&mut self, action: Action) -> Result<(), Refusal> {
        self.act(action)?;
        while self.busy() && !self.has_gone_wrong() {
            self.step();
        }
        Ok(())
    }

    /// Advances by a sixtieth of a second.
    pub fn step(&mut self) {
        self.step_watched(|_| {});
    }

    pub(crate) fn step_watched(&mut self, watch: impl FnMut(&World)) {
        if self.has_gone_wrong() {
            return;
        }
        Tool::ALL.into_iter().for_each(|hand| self.work(hand));
        self.delivery = self.delivery.filter(|_| self.has_tasks(Tool::Holder));
        self.free_edge_for_drawing();
        self.lead_fold();
        self.check_access();
        self.lead_drive();
        self.lead_carry();
        self.follow_slack();
        self.lead_tying();
        self.lead_run();
        self.keep_ears_down();
        self.tidy();
        self.world.step_watched(watch);
        if !self.has_gone_wrong() {
            self.keep_log();
            self.last_y = self.stitch_y();
        }
        self.recording.steps += 1;
    }

    /// Whether a step has failed. It then takes no more.
    pub(crate) fn has_gone_wrong(&self) -> bool {
        self.world.gone_wrong
    }

    /// Equal on every platform after the same actions at the same steps. It changes whenever the physics does.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    /// Makes it small enough to keep many of. Its actions are taken out, since they begin those of any later state.
    pub(crate) fn pack(&mut self) -> Vec<(u32, Action)> {
        self.world.pack();
        std::mem::take(&mut self.recording.actions)
    }

    pub(crate) fn unpack(&mut self, actions: &[(u32, Action)]) {
        self.world.unpack();
        self.recording.actions = actions.to_vec();
    }

    pub(crate) fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether assistance is still carrying out an action.
    pub(crate) fn busy(&self) -> bool {
        self.plans.iter().any(|plan| !plan.tasks.is_empty()) || self.laying()
    }

    /// Whether a throw is on its way.
    pub(crate) fn laying(&self) -> bool {
        self.tying.as_ref().is_some_and(|tying| !tying.is_laid()) || self.chain().is_some_and(|chain| chain.is_moving())
    }

    /// Whether the scissors are at work, or the needle is being handed back.
    pub(crate) fn clearing_up(&self) -> bool {
        self.reloading() || self.has_tasks(Tool::Scissors)
    }

    pub(super) fn reloading(&self) -> bool {
        self.plans[Tool::Holder as usize].tasks.iter().any(|task| matches!(task, Task::Reload { .. }))
    }

    /// Whether each hand has got where it was sent, or been stopped.
    pub(crate) fn at_goals(&self) -> bool {
        let done = |instrument: &Instrument| instrument.arrived() || instrument.stalled(&self.world.points);
        !self.busy()
            && self.fold.as_ref().is_none_or(|fold| !fold.is_moving())
            && self.tying.as_ref().is_none_or(|tying| tying.is_tight(&self.world))
            && self.run_is_steady()
            && self.world.instruments.iter().all(done)
    }

    pub(crate) fn needle(&self) -> &Needle {
        self.world.needle.as_ref().expect("an operation always has a needle")
    }

    pub(crate) fn instrument(&self, tool: Tool) -> &Instrument {
        &self.world.instruments[tool as usize]
    }

    pub(crate) fn jaws(&self, tool: Tool) -> Pose {
        self.instrument(tool).jaws(&self.world.points)
    }

    /// Where along the wound the stitch is, is about to be, or was last placed.
    pub(crate) fn stitch_y(&self) -> f64 {
        if self.running.is_some() {
            return self.run_y();
        }
        super::crossings::middle_y(&self.bites()).or(self.fold.as_ref().map(|fold| fold.bite_y)).unwrap_or(self.last_y)
    }
}
