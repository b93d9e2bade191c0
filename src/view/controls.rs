//! Buttons and sliders. Every drag has one that does the same, so the stitch can be made by keyboard too.

use super::Session;
use crate::procedure::{Action, Aim, DRIVE_RANGE_MM, Stage};
use crate::sim::instrument::MAX_FORCE_N;
use crate::sim::tissue::Side;
use glam::DVec2;
use serde::{Deserialize, Serialize};

const DRAW_STEP_MM: f64 = 10.0;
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
    Angle,
    Swivel,
    Lean,
    Drive,
    Deliver,
    Draw,
    Cross,
    Pull,
    Demonstrate,
    ZoomIn,
    ZoomOut,
    OrbitLeft,
    OrbitRight,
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
}

impl Session {
    pub(super) fn offers(&self) -> Vec<Offer> {
        let (operation, stage) = (&self.operation, self.stage);
        let mut offers = Vec::new();
        let mut button = |control, offered: bool, primary| {
            offers.extend(offered.then_some(Offer { control, primary, slider: None }))
        };
        let (free, sewing) = (!operation.needle_in_tissue() && !operation.delivering(), operation.ends.is_none());
        let due = |side| stage == Stage::Fold && operation.is_due(side) || operation.needle_dropped();
        let stitched = operation.bitten_on_both_sides();
        button(Control::FoldLeft, due(Side::Left), true);
        button(Control::FoldRight, due(Side::Right), true);
        button(Control::AimAtRing, stage == Stage::Aim, true);
        button(Control::Deliver, operation.can_deliver() && !operation.delivering(), stage == Stage::Deliver);
        let threaded = free && sewing && operation.aim.is_none() && operation.next_side().is_some();
        button(
            Control::Draw,
            stage == Stage::Draw || threaded && matches!(stage, Stage::Fold | Stage::Cross),
            stage == Stage::Draw,
        );
        button(Control::Cross, free && sewing && stitched && operation.aim.is_none(), stage == Stage::Cross);

        let mut slider = |control, value: Option<f64>, [least, most, step]: [f64; 3], primary| {
            offers.extend(value.map(|value| Offer {
                control,
                primary,
                slider: Some(Slider { value, least, most, step }),
            }));
        };
        let aim = operation.aim.filter(|_| free);
        let drive = [*DRIVE_RANGE_MM.start(), *DRIVE_RANGE_MM.end(), 0.25];
        let folding = matches!(stage, Stage::Fold | Stage::Aim);
        slider(
            Control::Fold,
            operation
                .fold
                .as_ref()
                .filter(|fold| folding && operation.is_due(fold.side))
                .map(|fold| 100.0 * fold.wanted),
            [0.0, 100.0, 5.0],
            true,
        );
        slider(Control::Angle, aim.map(|aim| aim.heading_deg), [-120.0, 120.0, 1.0], true);
        slider(Control::Drive, operation.aim.map(|_| operation.drive_mm), drive, true);
        slider(Control::Swivel, aim.map(|aim| aim.swivel_deg), [-180.0, 180.0, 5.0], false);
        slider(Control::Lean, aim.map(|aim| aim.lean_deg), [-90.0, 90.0, 5.0], false);
        slider(
            Control::Pull,
            operation.ends.filter(|_| stage != Stage::Cross).map(|ends| ends.tension_n),
            [0.0, MAX_FORCE_N, 0.1],
            true,
        );
        let holding = !sewing || operation.fold.is_some() && operation.aim.is_none() && !operation.delivering();
        offers.extend(holding.then_some(Offer { control: Control::LetGo, primary: false, slider: None }));
        offers
    }

    /// `value` matters only to a slider.
    pub fn control(&mut self, control: Control, value: f64) {
        let aim = self.operation.aim;
        let action = match control {
            Control::FoldLeft | Control::FoldRight => {
                let side = if control == Control::FoldLeft { Side::Left } else { Side::Right };
                if self.operation.fold.as_ref().is_none_or(|fold| fold.side != side) {
                    self.act(Action::GraspEdge { side, y_mm: self.operation.next_hold().1 });
                }
                Some(Action::Fold { share: 1.0 })
            }
            Control::Fold => Some(Action::Fold { share: value / 100.0 }),
            Control::LetGo => Some(Action::LetGo),
            Control::AimAtRing => self.operation.ideal_aim().map(Action::Aim),
            Control::Angle => aim.map(|aim| Action::Aim(Aim { heading_deg: value, ..aim })),
            Control::Swivel => aim.map(|aim| Action::Aim(Aim { swivel_deg: value, ..aim })),
            Control::Lean => aim.map(|aim| Action::Aim(Aim { lean_deg: value, ..aim })),
            Control::Drive => Some(Action::Drive { mm: value }),
            Control::Deliver => Some(Action::Deliver),
            Control::Draw => Some(Action::Draw { to: self.operation.draw_goal(DRAW_STEP_MM) }),
            Control::Cross => Some(Action::CrossEnds),
            Control::Pull => Some(Action::Pull { tension_n: value }),
            Control::Demonstrate => return self.toggle_demonstration(),
            Control::ZoomIn => return self.camera.zoom(ZOOM_STEP),
            Control::ZoomOut => return self.camera.zoom(1.0 / ZOOM_STEP),
            Control::OrbitLeft => return self.camera.orbit(DVec2::X * ORBIT_STEP_PX),
            Control::OrbitRight => return self.camera.orbit(DVec2::NEG_X * ORBIT_STEP_PX),
            Control::HomeView => return self.camera.look_from_home(),
        };
        action.into_iter().for_each(|action| self.act(action));
    }
}
