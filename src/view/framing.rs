//! What each view takes in at each stage. The student's own orbit and zoom are applied on top.

use super::camera::Framing;
use super::handles::STEERING_MM;
use super::{Pane, Session};
use crate::procedure::{Aim, STANDOFF_MM, Stage};
use glam::DVec3;

pub const OVERVIEW: Framing = Framing { centre: DVec3::new(0.0, 0.0, 2.0), radius_mm: 21.0 };
/// While a throw is tightened, the surgeon's view takes in this much beyond the wound's edge.
const ROUND_KNOT_MM: f64 = 6.0;
/// Room round a bite for its handles and their names.
const BITE_MARGIN_MM: f64 = 2.6;

impl Session {
    /// The aim in whose plane the section is cut: the needle's, or until it has one, that through both rings.
    pub(super) fn aim_shown(&self) -> Option<Aim> {
        self.operation.aim.or_else(|| self.operation.ideal_aim().filter(|_| self.stage == Stage::Aim && self.aided()))
    }

    /// A view holds still under a finger.
    pub(super) fn ease_views(&mut self) {
        if let Some(aim) = self.aim_shown().filter(|_| self.operation.chain().is_none()) {
            let (ahead, up) = aim.plane();
            (self.section.right, self.section.up) = (ahead * aim.towards.sign(), up);
        } else if !self.operation.needle_in_tissue() {
            (self.section.right, self.section.up) = (DVec3::X, DVec3::Z);
        }
        let [field, section] = self.wanted_framings();
        let [field_held, section_held] = [Pane::Field, Pane::Section].map(|pane| self.is_touched(pane));
        if !field_held {
            self.camera.framing.follow(field, self.look.reduced_motion);
        }
        if !section_held {
            self.section.framing.follow(section, self.look.reduced_motion);
        }
        let normal = self.section.up.cross(self.section.right);
        self.section.framing.centre += (section.centre - self.section.framing.centre).project_onto_normalized(normal);
    }

    pub(super) fn views_settled(&self) -> bool {
        let [field, section] = self.wanted_framings();
        let settled = |pane, view: &Framing, goal| self.is_touched(pane) || view.near(goal, self.look.reduced_motion);
        settled(Pane::Field, &self.camera.framing, field) && settled(Pane::Section, &self.section.framing, section)
    }

    fn is_touched(&self, pane: Pane) -> bool {
        self.touches.iter().any(|touch| touch.pane == pane)
    }

    /// For the surgeon's view, then the section.
    fn wanted_framings(&self) -> [Framing; 2] {
        let (operation, axes) = (&self.operation, [self.section.right, self.section.up]);
        let places: Vec<DVec3> = operation
            .crossings()
            .iter()
            .rev()
            .take(if operation.running.is_some() { 2 } else { 4 })
            .map(|crossing| crossing.position)
            .collect();
        let y = if places.is_empty() {
            self.section_y()
        } else {
            places.iter().map(|place| place.y).sum::<f64>() / places.len() as f64
        };
        let (stitch, half_width) = (DVec3::Y * y, operation.settings.wound_width_mm / 2.0);
        let lips = [stitch, stitch - DVec3::X * half_width, stitch + DVec3::X * half_width - DVec3::Z * 3.0];
        let across = Framing::around(&[&lips, &places[..]].concat(), axes, 5.0);
        let on_knot = Framing { centre: stitch - DVec3::Z * 0.5, radius_mm: 2.5 + half_width };
        let close_on = |section: Framing| {
            [Framing { centre: section.centre * DVec3::new(0.65, 1.0, 0.5), radius_mm: 16.0 }, section]
        };

        match (self.aim_shown(), self.stage) {
            (_, Stage::Chain | Stage::Lock) => [Framing { centre: stitch + DVec3::Z * 3.0, radius_mm: 17.0 }, across],
            (Some(aim), _) => close_on(self.around_bite(&aim)),
            (None, Stage::Deliver) => {
                let needle = operation.needle();
                close_on(Framing {
                    centre: needle.pose(&operation.world.points).position,
                    radius_mm: needle.shape.arc_radius_mm + 3.0,
                })
            }
            (None, Stage::Draw) => [Framing { centre: stitch + DVec3::Z * 6.0, radius_mm: 27.0 }, across],
            (None, Stage::Tighten | Stage::Cut) if operation.running.is_none() && !self.assisting() => {
                [Framing { centre: stitch - DVec3::Z, radius_mm: ROUND_KNOT_MM + half_width }, on_knot]
            }
            (None, Stage::Wrap | Stage::Tighten | Stage::Cut) => [Framing { centre: stitch, radius_mm: 15.0 }, on_knot],
            (None, _) => [
                Framing { radius_mm: OVERVIEW.radius_mm.max(0.55 * operation.settings.wound_length_mm), ..OVERVIEW },
                if self.readout.stitch.is_some() && operation.fold.is_none() { on_knot } else { across },
            ],
        }
    }

    /// Takes in the needle's circle, from the holder round to the end of the predicted track.
    fn around_bite(&self, aim: &Aim) -> Framing {
        let (shape, (ahead, up)) = (self.operation.needle().shape, aim.plane());
        let (pose, holder) = (aim.pose(&shape), self.operation.held_at_mm + STANDOFF_MM);
        let arc: Vec<DVec3> =
            (0..=12).map(|i| pose.point(shape.local(holder - (holder + STEERING_MM) * f64::from(i) / 12.0))).collect();
        Framing::around(&arc, [ahead, up], BITE_MARGIN_MM)
    }
}
