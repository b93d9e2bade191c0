//! Hands each action to its skill, and puts down whichever others it ends.

use super::Operation;
use crate::geometry::Pose;
use crate::procedure::advice::Guidance;
use crate::procedure::hands::Hands;
use crate::procedure::recipe::Recipe;
use crate::procedure::skills::carry::{self, Carry};
use crate::procedure::skills::delivery::Delivery;
use crate::procedure::skills::draw::Draw;
use crate::procedure::skills::drive::Drive;
use crate::procedure::skills::running::Run;
use crate::procedure::skills::{fold, loading, scissors};
use crate::procedure::{Action, DRIVE_RANGE_MM, Field, Fold, Refusal};
use crate::sim::instrument::Tool;

impl Operation {
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        self.allows(action)?;
        if matches!(action, Action::Take { .. } | Action::Cut { .. }) {
            self.log.exposure.note_stitches(&self.world);
        }
        self.begin(action)?;
        match action {
            Action::GraspEdge { .. } | Action::LetGo | Action::Aim(_) => self.ease_run(true),
            Action::Draw { .. } | Action::Throw(_) => self.ease_run(false),
            _ => {}
        }
        if matches!(action, Action::CutEars { .. } | Action::Cut { .. }) && self.field().bitten_on_both_sides() {
            self.levelling.make_due();
        }
        self.setback = None;
        self.log.met_at_n.take_if(|_| matches!(action, Action::CutTail { .. }));
        self.log.throws_and_cuts +=
            usize::from(matches!(action, Action::Throw(_) | Action::Chain | Action::Lock | Action::Cut { .. }));
        self.record(action);
        Ok(())
    }

    pub(in crate::procedure) fn record(&mut self, action: Action) {
        self.recording.actions.push((self.recording.steps, action));
    }

    /// Whether the instruments that an action needs are free for it.
    fn allows(&self, action: Action) -> Result<(), Refusal> {
        use Action::*;
        let sews = matches!(action, Aim(_) | Drive { .. } | Deliver | Draw { .. });
        let folds = matches!(action, GraspEdge { .. } | Fold { .. });
        let needs_forceps = folds || matches!(action, Take { .. } | Carry { .. } | RouteTail);
        let needs_wound = sews || needs_forceps || matches!(action, FreshSuture(_) | CutTail { .. });
        let ends_are_held = self.world.has_needle(Tool::Forceps) || self.tying().is_some();
        Err(match action {
            _ if !action.is_finite() => Refusal::NotANumber,
            _ if needs_wound && self.field().is_board() => Refusal::OnBoard,
            Pinch { .. } | Excise(_) if !self.world.wound().is_uncut => Refusal::NoLesion,
            Pinch { .. } | Excise(_) if self.pinching.is_busy() => Refusal::Busy,
            Pinch { .. } | Excise(_) => return Ok(()),
            _ if self.world.wound().is_uncut => Refusal::NoWound,
            FreshSuture(_) if self.field().needle_in_tissue() && !self.needle_stuck() => Refusal::NeedleInTissue,
            _ if self.hands.is_clearing_up() => Refusal::Busy,
            RouteTail | CutTail { .. } if !self.handling().has_tail => Refusal::NoTail,
            Throw(_) | CutEars { .. } if !self.has_two_ends() => Refusal::NoTail,
            Pull { .. } | LetGo | FreshSuture(_) => return Ok(()),
            _ if self.is_laying() || self.hands.is_routing() || self.delivery.is_some() && !folds => Refusal::Busy,
            _ if (sews || needs_forceps) && ends_are_held => Refusal::EndsHeld,
            Aim(_) | Drive { .. } | Draw { .. } if self.needle_dropped() => Refusal::NeedleNotHeld,
            Aim(_) if self.needle_is_in() => Refusal::NeedleInTissue,
            Deliver if !self.can_deliver() => Refusal::TipNotOut,
            // A needle that could not be turned out may still be drawn out, as far as a gentle pull allows.
            Draw { .. } if self.drive.is_some() && self.field().needle_in_tissue() => Refusal::NeedleInTissue,
            Carry { .. } if self.carried().is_none() => Refusal::NoThreadHeld,
            _ => return Ok(()),
        })
    }

    fn begin(&mut self, action: Action) -> Result<(), Refusal> {
        let stance = self.stance();
        let Self { world, hands, fold, drive, knot, run, .. } = self;
        match action {
            Action::GraspEdge { side, y_mm } => {
                let lengthwise_mm = run.as_ref().and_then(|run| run.route.held_past_mm(world));
                *fold = Some(Fold::grasp((side, y_mm, lengthwise_mm), fold.as_ref(), hands, world)?);
                drive.take_if(|_| !Field(world).needle_in_tissue());
                self.guidance = Guidance::for_new_edge(self);
            }
            Action::Fold { share } => fold.as_mut().ok_or(Refusal::NoEdgeHeld)?.wanted = share.clamp(0.0, 1.0),
            Action::LetGo => self.let_go(),
            Action::Aim(aim) => (*drive, self.draw) = (Some(Drive::aim(aim, hands, world, &stance)), Draw::GENTLY),
            Action::Drive { mm } => {
                drive.as_mut().ok_or(Refusal::NotAimed)?.mm = mm.clamp(*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end());
            }
            Action::Deliver => (*drive, self.delivery) = (None, Some(Delivery::begin(hands, world))),
            Action::Draw { to } => {
                self.draw.draw_to(to, hands, world, &stance);
                *drive = None;
            }
            Action::RouteTail => {
                knot.route_tail(fold.as_ref(), hands, world, &stance.frame)?;
                (*fold, self.carry) = (None, None);
            }
            Action::Throw(throw) => {
                knot.throw(throw, world, &stance.frame)?;
                self.log.note_throw(world, self.recording.steps);
                (*fold, *drive, *hands) = (None, None, Hands::idle());
            }
            Action::Pull { tension_n } => match run.as_mut().filter(|_| knot.tying.is_none()) {
                Some(run) => {
                    run.pull(tension_n, world, drive.is_some())?;
                    self.lay_edge_back();
                }
                None => knot.pull(tension_n)?,
            },
            Action::PullBoth => knot.lock()?,
            Action::CutEars { mm } => hands.plan(Tool::Scissors, scissors::cut_ends(mm, 2, world)?),
            Action::CutTail { mm } => {
                hands.plan(Tool::Scissors, scissors::cut_ends(mm, 1, world)?);
                (*run, knot.throws) = (Some(Run::new(world)), Vec::new());
            }
            Action::SpaceBites { mm } => run.as_mut().ok_or(Refusal::NoStitch)?.route.bite_mm = mm.max(1.0),
            Action::Chain | Action::Lock => {
                run.as_mut().ok_or(Refusal::NoLoop)?.throw(action == Action::Lock, world)?;
                self.lay_edge_back();
                self.drive = None;
                self.hands.plan(Tool::Holder, []);
            }
            Action::Cut { place } => hands.plan(Tool::Scissors, scissors::cut(&[place], world)?),
            Action::Take { place } => {
                carry::reach_for(place, hands, world)?;
                if drive.is_none() {
                    loading::stand_aside(hands, world);
                }
                (*fold, self.carry) = (None, None);
            }
            Action::Pinch { deg } => self.pinching.begin(deg, world),
            Action::Excise(plan) => {
                self.settings = self.settings.cut_to(plan);
                (*world, self.hold) = loading::set_out(&self.settings);
            }
            Action::Carry { to } => self.carry = Some(Carry::to(to)),
            Action::FreshSuture(packet) => {
                (self.settings.packet, *run, knot.tying) = (packet, None, None);
                (*drive, self.delivery, *hands) = (None, None, Hands::idle());
                self.hold = loading::open_packet(&self.settings, hands, world);
                self.let_go();
            }
        }
        Ok(())
    }

    /// The forceps give up whatever they hold. If that is the needle, the holder takes it back.
    pub(super) fn let_go(&mut self) {
        self.knot.let_go();
        let (held, _) = (self.fold.take(), self.carry.take());
        if self.world.has_needle(Tool::Forceps) {
            let frame = self.stance().frame;
            self.world.instrument_mut(Tool::Forceps).drop_gathered();
            loading::hand_back(&mut self.hands, &self.world, &frame);
        } else {
            fold::withdraw(held.as_ref(), &mut self.hands, &self.world);
        }
    }

    fn lay_edge_back(&mut self) {
        if self.fold.is_some() {
            self.let_go();
        }
    }

    pub(super) fn ease_run(&mut self, holder_rests: bool) {
        let rests = holder_rests && !self.is_biting();
        self.run.iter_mut().for_each(|run| run.ease(&mut self.world, rests));
    }

    /// Changes the advice, and nothing else.
    pub(crate) fn intend(&mut self, recipe: &Recipe) {
        if self.guidance.recipe != *recipe {
            self.guidance.recipe.clone_from(recipe);
            self.guidance.targets = self.advice().find_targets();
        }
    }

    /// Takes an action, and steps until assistance has finished with it.
    pub(crate) fn carry_out(&mut self, action: Action) -> Result<(), Refusal> {
        self.act(action)?;
        while self.busy() && !self.has_gone_wrong() {
            self.step();
        }
        Ok(())
    }

    /// Sends the needle straight to a pose, for scenes that need a set speed or force. It is not recorded.
    pub(crate) fn steer_needle(&mut self, pose: &Pose, speed_mm_s: f64, force_limit_n: f64) {
        self.drive = None;
        self.hands.plan(Tool::Holder, []);
        self.world.command(Tool::Holder, self.hold.carry(&self.world, pose, speed_mm_s, force_limit_n));
    }
}
