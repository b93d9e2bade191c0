//! Buttons and sliders. Every drag has one that does the same, so the stitch can be made by keyboard too.

use super::choices::Choices;
use super::{Session, coach, entry};
use crate::procedure::{
    Action, Aim, DRIVE_RANGE_MM, Ends, Limb, Operation, Plan, Range, Stage, Step, TIP_MARGIN_MM, Throw, Wrap,
};
use crate::sim::instrument::MAX_FORCE_N;
use crate::sim::tissue::{Side, Surface};
use serde::{Deserialize, Serialize};

const DRAW_STEP_MM: f64 = 10.0;
pub const DIRECTION_STEP_DEG: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    FoldLeft,
    FoldRight,
    Fold,
    LetGo,
    AimAtRing,
    Entry,
    Angle,
    Swivel,
    Lean,
    Drive,
    BackOut,
    Deliver,
    Draw,
    Route,
    WrapOver,
    WrapUnder,
    Turns,
    Direction,
    Pull,
    WrapSliding,
    PullBoth,
    CutEars,
    CutTail,
    Chain,
    Lock,
    CutFlush,
    Ears,
    Place,
    Pinch,
    Axis,
    Length,
    Margin,
    Undermine,
    SuggestPlan,
    Excise,
    Lift,
    CutAtSkin,
    CutAtKnot,
    DrawTowards,
    DrawAway,
    CutStitch,
    DrawOut,
    Fresh,
    MoveThread,
    Scissors,
    Demonstrate,
    TakeOver,
    ShowStep,
    Undo,
    GoBack,
    Pause,
    Replay,
    BackToWork,
    Scrub,
    Slow,
    StepBack,
    StepOn,
    Strain,
    ZoomIn,
    ZoomOut,
    OrbitLeft,
    OrbitRight,
    TiltUp,
    TiltDown,
    HomeView,
}

/// A control on offer now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub control: Control,
    /// Whether it is the natural next step.
    pub primary: bool,
    slider: Option<Slider>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Slider {
    value: f64,
    least: f64,
    most: f64,
    step: f64,
    /// What its two buttons change it by.
    nudge: f64,
    /// The surface that the Entry slider has aimed at, and how far back or down it.
    on: Option<(Surface, f64)>,
}

#[cfg(test)]
impl Offer {
    pub fn range(&self) -> Option<[f64; 2]> {
        self.slider.as_ref().map(|slider| [slider.least, slider.most])
    }
}

impl Control {
    /// Those that take a step, or lead on from it.
    pub fn for_step(step: Step) -> &'static [Self] {
        match step {
            Step::OpenSuture => &[Self::Fresh],
            Step::DrawOut { .. } => &[Self::DrawOut, Self::FoldLeft, Self::FoldRight, Self::Fold],
            Step::Fold { .. } => &[Self::FoldLeft, Self::FoldRight, Self::Fold],
            Step::Aim { .. } => &[Self::AimAtRing, Self::Fold],
            Step::Reaim { slight: false, .. } => &[Self::AimAtRing, Self::Angle],
            Step::Reaim { .. } | Step::Drive { .. } => &[Self::AimAtRing, Self::Angle, Self::Drive],
            Step::BackOut { .. } => &[Self::BackOut],
            Step::Deliver { .. } => &[Self::Deliver, Self::Drive],
            Step::Draw { .. } => &[Self::Draw],
            Step::Reroute => &[Self::Route],
            Step::Throw { number: 2, sliding: true, .. } => &[Self::WrapSliding],
            Step::Throw { throw: Throw { wrap: Wrap::Over, .. }, .. } => &[Self::WrapOver],
            Step::Throw { .. } => &[Self::WrapUnder],
            Step::Pull { .. } => &[Self::Pull],
            Step::PullBoth => &[Self::PullBoth],
            Step::Strain => &[Self::Strain],
            Step::Pinch { .. } => &[Self::Pinch],
            Step::Excise => &[Self::Axis, Self::Length, Self::Margin, Self::Undermine, Self::Excise],
            Step::Lift => &[Self::Lift],
            Step::CutAtSkin => &[Self::CutAtSkin],
            Step::DrawAcross => &[Self::DrawTowards],
            Step::Chain { .. } => &[Self::Chain],
            Step::Lock { .. } => &[Self::Lock],
            Step::Cut { ends: Ends::Ears } => &[Self::CutEars],
            Step::Cut { ends: Ends::Tail } => &[Self::CutTail],
            Step::Cut { ends: Ends::Flush } => &[Self::CutFlush],
        }
    }
}

/// Everything that can be done now.
pub fn offers(session: &Session) -> Vec<Offer> {
    let operation = &session.operation;
    let is_wanted = !session.has_nothing_due() || session.readout.stitches == 0;
    let mistake = coach::caught(session);
    let leading = match mistake {
        Some(_) => &[Control::GoBack],
        None if session.aided() && is_wanted => Control::for_step(session.step_as_shown()),
        None => &[],
    };
    let mut offers = Offers { session, operation, stage: session.next.stage, leading, list: Vec::new() };
    offers.button(Control::GoBack, mistake.is_some_and(|caught| coach::can_go_back(caught, session)));
    if !session.hands_on() {
        offers.place();
    } else if session.is_demonstrating() {
        offers.button(Control::TakeOver, true);
    } else if session.next.stage == Stage::Plan {
        offers.planning();
    } else if session.next.stage == Stage::Remove {
        offers.removing();
    } else if !operation.hands.is_clearing_up() && !operation.chain().is_some_and(|chain| chain.is_moving()) {
        offers.tying();
        offers.running();
        offers.sewing();
        offers.between_stitches();
    }
    offers.button(Control::Strain, session.can_strain());
    offers.list
}

struct Offers<'a> {
    session: &'a Session,
    operation: &'a Operation,
    stage: Stage,
    leading: &'static [Control],
    list: Vec<Offer>,
}

impl Offers<'_> {
    fn button(&mut self, control: Control, offered: bool) {
        self.list.extend(offered.then(|| Offer { control, primary: self.leading.contains(&control), slider: None }));
    }

    fn slider(&mut self, control: Control, value: Option<f64>, [least, most, step]: [f64; 3]) {
        let steps_per_nudge = match control {
            Control::Drive | Control::Pull => 4.0,
            Control::Fold | Control::Angle | Control::Entry | Control::Place => 2.0,
            _ => 1.0,
        };
        let slider = value.map(|value| Slider { value, least, most, step, nudge: step * steps_per_nudge, on: None });
        self.list.extend(slider.is_some().then(|| Offer { control, primary: self.leading.contains(&control), slider }));
    }

    fn sewing(&mut self) {
        let Self { session, operation, stage, .. } = *self;
        let (advice, free) = (operation.advice(), !operation.needle_is_in() && operation.delivery.is_none());
        // A run may go on to its next bite without being tightened or locked.
        let may_fold = session.next.steps.iter().any(|step| matches!(step, Step::Fold { .. }))
            || matches!(stage, Stage::Chain | Stage::Lock);
        for (control, side) in [(Control::FoldLeft, Side::Left), (Control::FoldRight, Side::Right)] {
            self.button(
                control,
                may_fold && advice.is_due(session.panes.look.side(side)) || operation.needle_dropped(),
            );
        }
        let is_off_target = stage == Stage::Aim || matches!(session.next.step(), Step::Reaim { .. });
        self.button(Control::AimAtRing, is_off_target && session.aided());
        self.button(Control::BackOut, session.aided() && session.next.backs_out());
        self.button(Control::Deliver, operation.can_deliver() && operation.delivery.is_none());
        let threaded =
            free && operation.knot.throws.is_empty() && operation.chain().is_none() && advice.next_side().is_some();
        self.button(Control::Draw, stage == Stage::Draw || threaded && matches!(stage, Stage::Fold | Stage::Wrap));

        let (fold, aim) =
            (operation.fold.as_ref().filter(|fold| advice.is_due(fold.side)), operation.aim().filter(|_| free));
        let folding = fold.filter(|_| matches!(stage, Stage::Fold | Stage::Aim));
        self.slider(Control::Fold, folding.map(|fold| 100.0 * fold.wanted), [0.0, 100.0, 5.0]);
        self.slider(Control::Angle, aim.map(|aim| aim.heading_deg), [-120.0, 120.0, 1.0]);
        let reach = [*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end(), 0.25];
        self.slider(Control::Drive, operation.drive.map(|drive| drive.mm), reach);
        if fold.is_some() && free {
            let (mm, on) = entry::aimed_round_edge(session);
            self.slider(Control::Entry, Some(mm), [-7.0, 10.0, 0.1]);
            self.list.last_mut().and_then(|offer| offer.slider.as_mut()).into_iter().for_each(|slider| slider.on = on);
        }
        self.slider(Control::Swivel, aim.map(|aim| aim.swivel_deg), [-180.0, 180.0, 5.0]);
        self.slider(Control::Lean, aim.map(|aim| aim.lean_deg), [-90.0, 90.0, 5.0]);
    }

    fn tying(&mut self) {
        let Self { session: Session { choices, panes, .. }, operation, stage, .. } = *self;
        let has_two_ends = operation.advice().is_ready_to_tie();
        let on_wound = !operation.field().is_board();
        if !has_two_ends || operation.is_assisting() || operation.drive.is_some() {
            return;
        }
        self.button(Control::CutEars, !operation.knot.throws.is_empty());
        let has_tail = on_wound && operation.handling().has_tail;
        self.button(Control::CutTail, stage == Stage::Cut && has_tail);
        self.button(Control::WrapOver, true);
        self.button(Control::WrapUnder, true);
        self.button(Control::WrapSliding, operation.knot.throws.len() == 1);
        self.button(Control::PullBoth, operation.tying().is_some_and(|tying| tying.pull.is_sliding()));
        self.slider(Control::Pull, operation.tension_n(), [0.0, MAX_FORCE_N, 0.1]);
        self.slider(Control::Ears, (stage == Stage::Cut).then_some(choices.ear_mm), [0.5, 6.0, 0.25]);
        self.slider(Control::Turns, Some(f64::from(choices.throw.turns)), [1.0, 3.0, 1.0]);
        let compass = [0.0, 360.0 - DIRECTION_STEP_DEG, DIRECTION_STEP_DEG];
        self.slider(Control::Direction, Some(panes.look.bearing_deg(choices.throw.pull_deg)), compass);
        self.button(Control::Route, operation.knot.throws.is_empty() && has_tail);
    }

    fn running(&mut self) {
        let Operation { run: Some(run), world, .. } = self.operation else { return };
        if run.can_pull(world, self.operation.is_biting()) && self.operation.tying().is_none() {
            self.button(Control::Chain, run.has_loop(false, world));
            self.button(Control::Lock, run.has_loop(true, world) && run.chain.is_some());
            self.button(Control::CutFlush, run.route.is_tied() && run.chain.is_none());
            self.slider(Control::Pull, Some(run.tension_n().unwrap_or(0.0)), [0.0, MAX_FORCE_N, 0.1]);
        }
    }

    fn planning(&mut self) {
        let Session { choices: Choices { plan, .. }, panes, .. } = self.session;
        let by = |range: Range, step| [range.least, range.most, step];
        self.button(Control::Pinch, true);
        self.slider(Control::Axis, Some(panes.look.side(Side::Right).sign() * plan.direction_deg), [-90.0, 90.0, 5.0]);
        self.slider(Control::Length, Some(plan.length_mm), by(Plan::LENGTH, 1.0));
        self.slider(Control::Margin, Some(plan.margin_mm), by(Plan::MARGIN, 0.5));
        self.slider(Control::Undermine, Some(plan.undermined_mm), by(Plan::UNDERMINED, 1.5));
        self.button(Control::SuggestPlan, self.session.aided() && self.session.next.step() == Step::Excise);
        self.button(Control::Excise, true);
    }

    /// The wrong ways are on offer beside the right ones.
    fn removing(&mut self) {
        let limb = self.operation.limb(self.session.choices.place_y).filter(|_| !self.operation.busy());
        let Some(limb) = limb else { return };
        self.button(Control::Lift, !limb.is_held || self.operation.carry.is_none());
        self.button(Control::CutAtKnot, limb.cuts.is_some());
        self.button(Control::CutAtSkin, limb.cuts.is_some());
        self.button(Control::DrawAway, limb.is_held);
        self.button(Control::DrawTowards, limb.is_held);
    }

    fn place(&mut self) {
        let Self { session, operation, .. } = *self;
        let reach = (operation.world.wound().length_mm / 2.0 - TIP_MARGIN_MM).floor();
        let is_still = !session.is_demonstrating()
            && (!session.timeline.is_replaying() && session.work().is_some() || session.timeline.paused);
        let y =
            (operation.is_between_stitches() && is_still && !operation.field().is_board()).then(|| session.section_y());
        self.slider(Control::Place, y, [-reach, reach, 0.5]);
    }

    fn between_stitches(&mut self) {
        let Self { session, operation, stage, .. } = *self;
        let finished = session.readout.stitch.as_ref().is_some_and(|stitch| !stitch.in_hand);
        self.button(Control::Fresh, stage == Stage::Fresh);
        self.button(Control::CutStitch, operation.is_between_stitches() && finished);
        self.button(Control::DrawOut, matches!(session.next.step(), Step::DrawOut { .. }) && !operation.busy());
        self.place();
        if session.study.lesson.sandbox {
            self.removing();
        }
        let holds_edge = operation.fold.is_some() && !operation.is_biting();
        self.button(Control::LetGo, holds_edge || operation.tying().is_some() || operation.carried().is_some());
        self.button(Control::Demonstrate, session.may_demonstrate());
    }
}

/// How much one press or drag draws, after any sweep. Where the force is set, and the thread stops it, that is all the slack. With
/// guidance it stops at a good tail.
pub fn draw_step_mm(usual_mm: f64, session: &Session) -> f64 {
    let (operation, due_mm) = (&session.operation, session.operation.advice().to_draw_mm());
    let guided_mm = due_mm.filter(|_| session.aided()).map_or(usual_mm, |mm| mm.clamp(DRAW_STEP_MM, usual_mm));
    operation.handling().draw_n.and(due_mm).unwrap_or(guided_mm)
}

/// What a control has the instruments do, in order.
pub fn actions_for(control: Control, value: f64, session: &Session) -> [Option<Action>; 2] {
    let Session { operation, choices, .. } = session;
    let (advice, aim, field) = (operation.advice(), operation.aim(), operation.field());
    let limb = || operation.limb(choices.place_y);
    let action = match control {
        Control::Lift => {
            let take = |limb: Limb| (!limb.is_held).then_some(Action::Take { place: limb.hold });
            return [limb().and_then(take), limb().map(|limb| Action::Carry { to: limb.lifted() })];
        }
        Control::CutAtSkin | Control::CutAtKnot => limb()
            .and_then(|limb| limb.cuts)
            .map(|cuts| Action::Cut { place: cuts[usize::from(control == Control::CutAtKnot)] }),
        Control::DrawTowards | Control::DrawAway => {
            let share = if control == Control::DrawAway { -1.0 } else { 1.0 };
            limb().map(|limb| Action::Carry { to: limb.drawn(share, &operation.world) })
        }
        Control::Pinch => Some(Action::Pinch { deg: operation.pinching.next_deg() }),
        Control::Excise => Some(Action::Excise(choices.plan)),
        Control::FoldLeft | Control::FoldRight => {
            let side = session.panes.look.side(if control == Control::FoldLeft { Side::Left } else { Side::Right });
            let is_held = operation.fold.as_ref().is_some_and(|fold| fold.side == side);
            let share = if is_held { advice.fold_wanted() } else { advice.next_bite().pass.fold };
            let grasp = (!is_held).then(|| Action::GraspEdge { side, y_mm: session.next_bite_y() });
            return [grasp, session.aided().then_some(Action::Fold { share })];
        }
        Control::DrawOut => {
            let carry = |place| Action::Carry { to: field.clear_above(place) };
            return [field.cut_stitch().map(|place| Action::Take { place }), field.cut_stitch().map(carry)];
        }
        Control::Fold => Some(Action::Fold { share: value / 100.0 }),
        Control::LetGo => Some(Action::LetGo),
        Control::AimAtRing => advice.ideal_aim().filter(|_| session.aided()).map(Action::Aim),
        Control::Entry => entry::round_edge(value, operation).map(|entry| Action::Aim(entry::aim_at(entry, session))),
        Control::Angle => aim.map(|aim| Action::Aim(Aim { heading_deg: value, ..aim })),
        Control::Swivel => aim.map(|aim| Action::Aim(Aim { swivel_deg: value, ..aim })),
        Control::Lean => aim.map(|aim| Action::Aim(Aim { lean_deg: value, ..aim })),
        Control::Drive => Some(Action::Drive { mm: value }),
        // Tissue that was pushed ahead of the tip follows it back.
        Control::BackOut => Some(Action::Drive { mm: *DRIVE_RANGE_MM.start() }),
        Control::Deliver => Some(Action::Deliver),
        Control::Draw => {
            Some(Action::Draw { to: advice.draw_goal(advice.sweep_mm() + draw_step_mm(DRAW_STEP_MM, session)) })
        }
        Control::Route => Some(Action::RouteTail),
        Control::WrapOver => Some(Action::Throw(Throw { wrap: Wrap::Over, ..choices.throw })),
        Control::WrapUnder => Some(Action::Throw(Throw { wrap: Wrap::Under, ..choices.throw })),
        Control::WrapSliding => operation.knot.throws.last().map(|last| Action::Throw(last.hitched())),
        Control::Pull => Some(Action::Pull { tension_n: value }),
        Control::PullBoth => Some(Action::PullBoth),
        Control::CutEars => Some(Action::CutEars { mm: choices.ear_mm }),
        Control::CutTail => Some(Action::CutTail { mm: choices.ear_mm }),
        Control::Chain => Some(Action::Chain),
        Control::Lock => Some(Action::Lock),
        Control::CutFlush => advice.flush_place().map(|place| Action::Cut { place }),
        Control::CutStitch => session.readout.stitch.as_ref().map(|stitch| Action::Cut { place: stitch.bridge }),
        Control::Fresh => advice.action(Step::OpenSuture),
        _ => None,
    };
    [action, None]
}
