//! Buttons and sliders. Every drag has one that does the same, so the stitch can be made by keyboard too.

use super::Session;
use super::choices::Kit;
use crate::procedure::{Action, Aim, DRIVE_RANGE_MM, Stage, TIP_MARGIN_MM, Technique, Throw, Wrap};
use crate::sim::instrument::MAX_FORCE_N;
use crate::sim::tissue::Side;
use glam::DVec2;
use serde::{Deserialize, Serialize};

const DRAW_STEP_MM: f64 = 10.0;
pub const DIRECTION_STEP_DEG: f64 = 15.0;
const ZOOM_STEP: f64 = 1.3;
const ORBIT_STEP_PX: f64 = 45.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    Deliver,
    Draw,
    Route,
    WrapOver,
    WrapUnder,
    Turns,
    Direction,
    Pull,
    CutEars,
    CutTail,
    Chain,
    Lock,
    CutFlush,
    Ears,
    Place,
    CutStitch,
    DrawOut,
    Fresh,
    MoveThread,
    Scissors,
    Demonstrate,
    TakeOver,
    ShowStep,
    Undo,
    Pause,
    Replay,
    Scrub,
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
pub struct Offer {
    pub control: Control,
    /// Whether it is the natural next step.
    primary: bool,
    slider: Option<Slider>,
}

#[derive(Serialize)]
struct Slider {
    value: f64,
    least: f64,
    most: f64,
    step: f64,
    /// What its two buttons change it by.
    nudge: f64,
}

#[derive(Default)]
struct Offers(Vec<Offer>);

impl Offers {
    fn button(&mut self, control: Control, offered: bool, primary: bool) {
        self.0.extend(offered.then_some(Offer { control, primary, slider: None }));
    }

    fn slider(&mut self, control: Control, value: Option<f64>, [least, most, step]: [f64; 3], primary: bool) {
        let steps_per_nudge = match control {
            Control::Drive | Control::Pull => 4.0,
            Control::Fold | Control::Angle | Control::Entry | Control::Place => 2.0,
            _ => 1.0,
        };
        let slider = |value| Some(Slider { value, least, most, step, nudge: step * steps_per_nudge });
        self.0.extend(value.map(|value| Offer { control, primary, slider: slider(value) }));
    }
}

impl Session {
    pub(super) fn offers(&self) -> Vec<Offer> {
        let (operation, mut offers) = (&self.operation, Offers::default());
        if !self.hands_on() {
            self.offer_place(&mut offers);
            return offers.0;
        } else if self.is_tutored() {
            offers.button(Control::TakeOver, true, false);
            return offers.0;
        } else if operation.clearing_up() || operation.chain().is_some_and(|chain| chain.is_moving()) {
            return Vec::new();
        }
        if operation.running.is_some() {
            self.offer_running(&mut offers)
        } else {
            self.offer_tying(&mut offers)
        }
        self.offer_sewing(&mut offers);
        self.offer_between_stitches(&mut offers);
        let holding_edge = operation.fold.is_some() && operation.aim.is_none() && !operation.delivering();
        offers.button(
            Control::LetGo,
            holding_edge || operation.tying.is_some() || operation.carried().is_some(),
            false,
        );
        offers.button(Control::Demonstrate, self.may_demonstrate(), false);
        offers.0.iter_mut().for_each(|offer| offer.primary &= self.aided());
        offers.0
    }

    fn offer_sewing(&self, offers: &mut Offers) {
        let (operation, stage) = (&self.operation, self.stage);
        let free = !operation.needle_in_tissue() && !operation.delivering();
        let may_fold = stage == Stage::Fold
            || operation.running.is_some() && matches!(stage, Stage::Tighten | Stage::Chain | Stage::Lock);
        let due = |side| may_fold && operation.is_due(side) || operation.needle_dropped();
        offers.button(Control::FoldLeft, due(self.look.side(Side::Left)), stage == Stage::Fold);
        offers.button(Control::FoldRight, due(self.look.side(Side::Right)), stage == Stage::Fold);
        offers.button(Control::AimAtRing, stage == Stage::Aim && self.aided(), true);
        offers.button(Control::Deliver, operation.can_deliver() && !operation.delivering(), stage == Stage::Deliver);
        let threaded = free
            && operation.throws.is_empty()
            && operation.chain().is_none()
            && operation.aim.is_none()
            && operation.next_side().is_some();
        let may_draw = stage == Stage::Draw || threaded && matches!(stage, Stage::Fold | Stage::Wrap);
        offers.button(Control::Draw, may_draw, stage == Stage::Draw);

        let folding = matches!(stage, Stage::Fold | Stage::Aim);
        let fold = operation.fold.as_ref().filter(|fold| folding && operation.is_due(fold.side));
        offers.slider(Control::Fold, fold.map(|fold| 100.0 * fold.wanted), [0.0, 100.0, 5.0], true);
        let (aim, drive) = (operation.aim.filter(|_| free), [*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end(), 0.25]);
        offers.slider(Control::Angle, aim.map(|aim| aim.heading_deg), [-120.0, 120.0, 1.0], true);
        offers.slider(Control::Drive, operation.aim.map(|_| operation.drive_mm), drive, true);
        let entry = (free && operation.fold.as_ref().is_some_and(|fold| operation.is_due(fold.side)))
            .then_some(self.choices.entry_mm);
        offers.slider(Control::Entry, entry, [-7.0, 10.0, 0.1], false);
        offers.slider(Control::Swivel, aim.map(|aim| aim.swivel_deg), [-180.0, 180.0, 5.0], false);
        offers.slider(Control::Lean, aim.map(|aim| aim.lean_deg), [-90.0, 90.0, 5.0], false);
    }

    fn offer_tying(&self, offers: &mut Offers) {
        let (operation, stage, throw) = (&self.operation, self.stage, self.choices.throw);
        if self.assisting() || operation.aim.is_some() || !operation.bitten_on_both_sides() {
            return;
        }
        let pull = operation.tying.as_ref().map(|tying| tying.tension_n);
        let anchors = operation.intent.technique == Technique::Subcuticular;
        offers.button(Control::CutEars, !operation.throws.is_empty(), stage == Stage::Cut && !anchors);
        offers.button(Control::CutTail, stage == Stage::Cut, anchors);
        offers.button(Control::WrapOver, true, stage == Stage::Wrap && throw.wrap == Wrap::Over);
        offers.button(Control::WrapUnder, true, stage == Stage::Wrap && throw.wrap == Wrap::Under);
        offers.slider(Control::Pull, pull, [0.0, MAX_FORCE_N, 0.1], stage == Stage::Tighten);
        offers.slider(Control::Ears, (stage == Stage::Cut).then_some(self.choices.ear_mm), [0.5, 6.0, 0.25], false);
        offers.slider(Control::Turns, Some(f64::from(throw.turns)), [1.0, 3.0, 1.0], false);
        offers.slider(
            Control::Direction,
            Some(self.look.bearing_deg(throw.pull_deg)),
            [0.0, 360.0 - DIRECTION_STEP_DEG, DIRECTION_STEP_DEG],
            false,
        );
        offers.button(Control::Route, operation.throws.is_empty(), false);
    }

    fn offer_running(&self, offers: &mut Offers) {
        let (operation, stage) = (&self.operation, self.stage);
        if !operation.can_pull_run() || operation.delivering() {
            return;
        }
        let looped = |locking| operation.has_loop(locking);
        offers.button(Control::Chain, looped(false), stage == Stage::Chain);
        offers.button(Control::Lock, looped(true) && operation.chain().is_some(), stage == Stage::Lock);
        offers.button(Control::CutFlush, operation.is_sinking() && operation.chain().is_none(), stage == Stage::Cut);
        let pull = Some(operation.run_tension_n().unwrap_or(0.0));
        offers.slider(Control::Pull, pull, [0.0, MAX_FORCE_N, 0.1], stage == Stage::Tighten);
    }

    fn offer_place(&self, offers: &mut Offers) {
        let reach = (self.operation.settings.wound_length_mm / 2.0 - TIP_MARGIN_MM).floor();
        let movable =
            self.operation.is_between_stitches() && self.tutor.is_none() && (self.playback.is_none() || self.paused);
        offers.slider(Control::Place, movable.then(|| self.section_y()), [-reach, reach, 0.5], false);
    }

    fn offer_between_stitches(&self, offers: &mut Offers) {
        let (operation, between) = (&self.operation, self.operation.is_between_stitches());
        let finished = self.readout.stitch.as_ref().is_some_and(|stitch| !stitch.in_hand);
        offers.button(Control::Fresh, self.stage == Stage::Fresh, self.planned.is_some());
        offers.button(Control::CutStitch, between && finished, false);
        offers.button(Control::DrawOut, between && !operation.cut_stitches().is_empty() && !operation.busy(), true);
        self.offer_place(offers);
    }

    /// A running stitch has all of its slack to draw after each bite.
    pub(super) fn draw_step_mm(&self, usual_mm: f64) -> f64 {
        if self.operation.running.is_some() { self.operation.bridge_slack_mm() + 15.0 } else { usual_mm }
    }

    /// As a drag of the background would.
    pub fn orbit(&mut self, by_px: DVec2) {
        self.camera.orbit(self.look.px(by_px, DVec2::ZERO));
    }

    /// `value` matters only to a slider.
    pub fn control(&mut self, control: Control, value: f64) {
        let aim = self.operation.aim;
        let action = match control {
            Control::FoldLeft | Control::FoldRight => {
                let side = self.look.side(if control == Control::FoldLeft { Side::Left } else { Side::Right });
                if self.operation.fold.as_ref().is_none_or(|fold| fold.side != side) {
                    self.act(Action::GraspEdge { side, y_mm: self.next_bite_y() });
                }
                self.aided().then(|| Action::Fold { share: self.operation.fold_wanted() })
            }
            Control::Fold => Some(Action::Fold { share: value / 100.0 }),
            Control::LetGo => Some(Action::LetGo),
            Control::AimAtRing => self.operation.ideal_aim().filter(|_| self.aided()).map(Action::Aim),
            Control::Entry => {
                self.choices.entry_mm = value;
                return self
                    .operation
                    .round_edge(value)
                    .into_iter()
                    .for_each(|(at, normal)| self.aim_at_surface(at, normal));
            }
            Control::Angle => aim.map(|aim| Action::Aim(Aim { heading_deg: value, ..aim })),
            Control::Swivel => aim.map(|aim| Action::Aim(Aim { swivel_deg: value, ..aim })),
            Control::Lean => aim.map(|aim| Action::Aim(Aim { lean_deg: value, ..aim })),
            Control::Drive => Some(Action::Drive { mm: value }),
            Control::Deliver => Some(Action::Deliver),
            Control::Draw => Some(Action::Draw { to: self.operation.draw_goal(self.draw_step_mm(DRAW_STEP_MM)) }),
            Control::Route => Some(Action::RouteTail),
            Control::WrapOver => Some(Action::Throw(Throw { wrap: Wrap::Over, ..self.choices.throw })),
            Control::WrapUnder => Some(Action::Throw(Throw { wrap: Wrap::Under, ..self.choices.throw })),
            Control::Turns => return self.choices.throw.turns = value as u8,
            Control::Direction => return self.choices.throw.pull_deg = self.look.bearing_deg(value),
            Control::Ears => return self.choices.ear_mm = value,
            Control::Place => return self.choices.place_y = Some(value),
            Control::MoveThread => return self.choices.toggle(Kit::Move),
            Control::Scissors => return self.choices.toggle(Kit::Cut),
            Control::CutEars => Some(Action::CutEars { mm: self.choices.ear_mm }),
            Control::CutTail => Some(Action::CutTail { mm: self.choices.ear_mm }),
            Control::Chain => Some(Action::Chain),
            Control::Lock => Some(Action::Lock),
            Control::CutFlush => self.operation.flush_place().map(|place| Action::Cut { place }),
            Control::CutStitch => self.readout.stitch.as_ref().map(|stitch| Action::Cut { place: stitch.bridge }),
            Control::DrawOut => self.operation.cut_stitches().first().map(|&place| {
                self.act(Action::Take { place });
                Action::Carry { to: self.operation.clear_above(place) }
            }),
            Control::Fresh => Some(Action::FreshSuture(self.operation.settings.packet)),
            Control::Pull => Some(Action::Pull { tension_n: value }),
            Control::Demonstrate if self.may_demonstrate() => return self.demonstrate(),
            Control::Demonstrate => None,
            Control::TakeOver => return self.tutor = self.tutor.take().filter(|_| !self.hands_on()),
            Control::ShowStep => return self.show_step(),
            Control::Undo => return self.undo(),
            Control::Pause => return self.toggle_pause(),
            Control::Replay => return self.toggle_replay(),
            Control::Scrub => return self.scrub(value),
            Control::ZoomIn => return self.camera.zoom(ZOOM_STEP),
            Control::ZoomOut => return self.camera.zoom(1.0 / ZOOM_STEP),
            Control::OrbitLeft => return self.orbit(DVec2::X * ORBIT_STEP_PX),
            Control::OrbitRight => return self.orbit(DVec2::NEG_X * ORBIT_STEP_PX),
            Control::TiltUp => return self.orbit(DVec2::Y * ORBIT_STEP_PX),
            Control::TiltDown => return self.orbit(DVec2::NEG_Y * ORBIT_STEP_PX),
            Control::HomeView => return self.camera.look_from_home(),
        };
        action.into_iter().for_each(|action| self.act(action));
    }
}
