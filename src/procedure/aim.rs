//! Where the needle is to enter, and at what angle.

use super::fold::Fold;
use super::technique::Route;
use super::{Crossing, DRIVE_RANGE_MM, Intent, Operation, Pass, STANDOFF_MM, Spot};
use crate::geometry::{Pose, rotation};
use crate::sim::needle::NeedleShape;
use crate::sim::points::Stencil;
use crate::sim::tissue::{Side, Surface};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The slopes, out of the skin's plane, that are tried for a bite along the wound. Tenting takes it a little deeper.
const RAISINGS: [f64; 4] = [0.0, 0.15, -0.15, 0.3];
const DIVING_MARGIN: f64 = 0.15;
/// The way in is looked at this often, and the fold that is asked for grows by this much while it is not clear.
const ACCESS_STEPS: u32 = 10;
const FURTHER_FOLD: f64 = 0.15;
const RUNNING_FOLD: f64 = 0.5;
/// A deep stitch holds the edge down.
const CROWDED_FOLD: f64 = 0.7;
/// So near the tip, any more would lift the whole end of the wound.
const SINKING_FOLD: f64 = 0.3;
const OFF_TARGET_MM: f64 = 0.3;
/// A tip that has been driven this far, and has not caught, has slid past.
const SKIDDED_MM: f64 = 2.5;

/// All six of the needle's freedoms, in the terms that a surgeon chooses them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub entry: DVec3,
    /// The way that the needle travels at the bottom of its circle.
    pub towards: Side,
    /// The tip's direction at entry, above level.
    pub heading_deg: f64,
    /// Turns the needle's plane about the vertical, from square to the wound.
    pub swivel_deg: f64,
    /// Leans the plane over, from upright.
    pub lean_deg: f64,
}

impl Aim {
    fn level(entry: DVec3, towards: Side) -> Self {
        Self { entry, towards, heading_deg: 0.0, swivel_deg: 0.0, lean_deg: 0.0 }
    }

    /// Straight into a surface with this outward normal. Into flat skin, the needle curves towards the wound.
    pub fn square_to(entry: DVec3, normal: DVec3) -> Self {
        Self::square_towards(entry, normal, Side::of(if normal.x.abs() > 0.3 { -normal.x } else { -entry.x }))
    }

    /// The same, with the needle loaded to curve this way.
    pub fn square_towards(entry: DVec3, normal: DVec3, towards: Side) -> Self {
        Self {
            heading_deg: libm::atan2(-normal.z, -normal.x * towards.sign()).to_degrees(),
            ..Self::level(entry, towards)
        }
    }

    /// In the plane nearest square to the wound that takes in `point` too. A fold is skewed near a tip or a stitch.
    fn in_plane_with(self, point: DVec3) -> Self {
        self.in_plane(DVec3::Y.reject_from(point - self.entry).normalize_or(DVec3::Y))
    }

    fn in_plane(self, normal: DVec3) -> Self {
        let (swivel, tilt) = (libm::atan2(-normal.x, normal.y), libm::asin(normal.z));
        Self { swivel_deg: swivel.to_degrees(), lean_deg: self.towards.sign() * tilt.to_degrees(), ..self }
    }

    /// In a plane parallel to that of `other`.
    pub fn parallel_to(self, other: &Self) -> Self {
        Self {
            swivel_deg: other.swivel_deg,
            lean_deg: other.lean_deg * other.towards.sign() * self.towards.sign(),
            ..self
        }
    }

    /// With the heading that makes the needle's circle pass through `point`, or as near as it can.
    pub fn through(self, point: DVec3, shape: &NeedleShape) -> Self {
        let (ahead, up) = self.plane();
        let (ahead, up) = (ahead.dot(point - self.entry), up.dot(point - self.entry));
        let half_turn = libm::asin((libm::hypot(ahead, up) / 2.0 / shape.arc_radius_mm).min(1.0));
        Self { heading_deg: (libm::atan2(up, ahead) - half_turn).to_degrees(), ..self }
    }

    /// The needle's plane: the level way of travel, and the way up.
    pub fn plane(&self) -> (DVec3, DVec3) {
        let ahead = rotation(DVec3::Z, self.swivel_deg.to_radians()) * DVec3::X * self.towards.sign();
        (ahead, rotation(ahead, self.lean_deg.to_radians()) * DVec3::Z)
    }

    /// The needle's pose when its tip is at the entry.
    pub fn pose(&self, shape: &NeedleShape) -> Pose {
        let ((ahead, up), (sin, cos)) = (self.plane(), libm::sincos(self.heading_deg.to_radians()));
        let (tip, inwards) = (ahead * cos + up * sin, up * cos - ahead * sin);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(tip, inwards.cross(tip), inwards)).normalize();
        Pose { position: self.entry + inwards * shape.arc_radius_mm, rotation }
    }
}

impl Operation {
    /// Changes the guidance, and nothing else.
    pub(crate) fn intend(&mut self, intent: Intent) {
        if std::mem::replace(&mut self.intent, intent) != intent {
            let targets = self.fold.as_ref().map(|fold| self.targets_for(fold.side, fold.bite_y));
            self.fold.iter_mut().zip(targets).for_each(|(fold, targets)| fold.targets = targets);
        }
    }

    /// Where the next bite should enter and leave, as the tissue lies now.
    pub(crate) fn bite_targets(&self) -> Option<[DVec3; 2]> {
        let [entry, exit, _] = self.fold.as_ref()?.targets.map(|target| target.position(&self.world.points));
        Some([entry, exit])
    }

    fn route(&self) -> Route {
        let radius_mm = self.needle().shape.wire_mm / 2.0;
        let of_loop = || self.intent.route(self.bites().last().map(|bite| &bite.exit), self.settings.site, radius_mm);
        self.run_pass().map_or_else(of_loop, |pass| self.run_spots(pass).0)
    }

    /// Where along the wound a bite should be to face the last one.
    pub(super) fn facing_y(&self) -> Option<f64> {
        self.bites().last().map(|bite| {
            if self.running.is_some() {
                self.run_y() - self.intent.shear_mm
            } else {
                bite.exit.y_mm + self.intent.shear_mm
            }
        })
    }

    /// The tissue where a bite on this side should enter and leave, and 1 mm behind their middle. A first bite is at `y`.
    pub(super) fn targets_for(&self, side: Side, y: f64) -> [Stencil; 3] {
        let (wound, y) = (self.settings.wound(), self.facing_y().unwrap_or(y));
        let [entry, exit] = match self.run_pass() {
            Some(pass) => self.run_route(pass, side),
            None => self.route().map(|spot| spot.place(&wound, side, y)),
        };
        [entry, exit, entry.midpoint(exit) + DVec3::X * side.sign()]
            .map(|rest| self.world.tissue.mesh.material_point(rest))
    }

    /// How far the forceps should roll the edge for the next bite.
    pub(crate) fn fold_wanted(&self) -> f64 {
        let usual = match self.running {
            Some(_) if self.is_sinking() => SINKING_FOLD,
            Some(_) if self.run_is_crowded() && self.run_pass() == Some(Pass::Level) => CROWDED_FOLD,
            Some(_) => RUNNING_FOLD,
            None => self.intent.technique.fold(),
        };
        (usual + self.fold.as_ref().map_or(0.0, |fold| fold.further)).min(1.0)
    }

    /// Asks for more of a fold if a running bite has no clear way in. Beside a stitch, the other lip rises with this one.
    pub(super) fn check_access(&mut self) {
        let is_due =
            self.running.is_some() && self.aim.is_none() && self.recording().steps.is_multiple_of(ACCESS_STEPS);
        let is_still = |fold: &Fold| !fold.is_moving() && fold.share < 1.0 && self.is_folded(fold);
        if is_due && !self.is_sinking() && self.fold.as_ref().is_some_and(is_still) && self.clear_aim().is_none() {
            self.fold.iter_mut().for_each(|fold| fold.further += FURTHER_FOLD);
        }
    }

    /// The way that the needle travels. On a folded edge, it goes out from the wound if it goes from deep to shallow.
    fn travel(&self) -> Side {
        let (held, [entry, exit]) = (self.fold.as_ref().map_or(Side::Left, |fold| fold.side), self.route());
        if self.running.is_some() || entry.round_edge() < exit.round_edge() { held } else { held.opposite() }
    }

    /// A point of the held edge's outline where the bite is to be, and the normal there. `mm` runs from the underside, which
    /// is negative, up the cut face and on along the skin.
    pub(crate) fn round_edge(&self, mm: f64) -> Option<(DVec3, DVec3)> {
        let (fold, wound, skin_mm) = (self.fold.as_ref()?, self.settings.wound(), self.settings.site.skin_mm());
        let (back_mm, depth_mm) = ((-mm).max(mm - skin_mm).max(0.0), (skin_mm - mm).clamp(0.0, skin_mm));
        let inside = if back_mm == 0.0 { (0.3, depth_mm) } else { (back_mm, depth_mm.midpoint(skin_mm / 2.0)) };
        let [at, within] = [(back_mm, depth_mm), inside].map(|(back_mm, depth_mm)| {
            let rest = wound.place(fold.side, back_mm, fold.bite_y, depth_mm);
            self.world.tissue.mesh.material_point(rest).position(&self.world.points)
        });
        Some((at, (at - within).normalize()))
    }

    /// How far the aimed needle's circle is from each target.
    pub(crate) fn aim_errors_mm(&self) -> Option<[f64; 2]> {
        let (aim, [entry, exit], shape) = (self.aim?, self.bite_targets()?, self.needle().shape);
        let local = aim.pose(&shape).inverse().point(exit);
        let ahead = (exit - aim.entry).dot(aim.pose(&shape).rotation * DVec3::X) > 0.0;
        let off_circle = libm::hypot(local.with_y(0.0).length() - shape.arc_radius_mm, local.y);
        Some([entry.distance(aim.entry), if ahead { off_circle } else { exit.distance(aim.entry) }])
    }

    /// Whether the needle is waiting plainly off its targets, or has slid past them.
    pub(super) fn needs_aiming(&self) -> bool {
        let (Some(aim), Some(errors)) = (self.aim, self.aim_errors_mm()) else { return false };
        let held_back = self.needle().tip(&self.world.points).distance(aim.entry) - STANDOFF_MM;
        let off_target = self.drive_mm <= -STANDOFF_MM && errors[0].max(errors[1]).max(held_back) > OFF_TARGET_MM;
        !self.needle_in_tissue() && (off_target || self.drive_mm > SKIDDED_MM)
    }

    /// Whether the needle that is being driven has crossed any surface but the two that the bite should.
    pub(crate) fn has_strayed(&self) -> bool {
        let (Some(fold), Some(_)) = (&self.fold, self.aim) else {
            return self.aim.is_some() && self.needle_in_tissue();
        };
        let wanted = self.route().map(Spot::surface);
        let made = self.crossings().into_iter().filter(|crossing| crossing.along < self.needle().shape.length_mm);
        // The pass that sinks a knot may dip under the dermis on its way to the skin.
        let dips =
            |crossing: &Crossing| self.is_sinking() && (crossing.side, crossing.surface) == (fold.side, Surface::Under);
        let dermal = made.filter(|crossing| crossing.surface.is_dermal() && !dips(crossing));
        dermal.zip(wanted).any(|(crossing, surface)| (crossing.side, crossing.surface) != (fold.side, surface))
    }

    /// Whether the needle has gone as far as the holder can drive it, with no tip to take.
    pub(crate) fn tip_is_lost(&self) -> bool {
        self.drive_mm >= *DRIVE_RANGE_MM.end() && self.needle_in_tissue() && self.at_goals() && !self.can_deliver()
    }

    /// The aim whose circle passes through both targets.
    pub(crate) fn ideal_aim(&self) -> Option<Aim> {
        let [entry, exit] = self.bite_targets()?;
        let square = || Aim::level(entry, self.travel()).in_plane_with(exit).through(exit, &self.needle().shape);
        match self.running {
            Some(_) if self.is_sinking() => self.lengthwise_aim(DVec3::Z),
            Some(_) => self.clear_aim().or_else(|| self.raised_aim(RAISINGS[0])),
            None => Some(square()),
        }
    }

    /// Along the wound, in the plane that holds both targets and the direction `across`.
    fn lengthwise_aim(&self, across: DVec3) -> Option<Aim> {
        let [entry, exit] = self.bite_targets()?;
        let normal = across.cross(exit - entry).normalize_or(DVec3::X);
        Some(Aim::level(entry, Side::Right).in_plane(normal * normal.x.signum()).through(exit, &self.needle().shape))
    }

    /// In a plane that rises out of the cut face at this slope to the skin.
    fn raised_aim(&self, slope: f64) -> Option<Aim> {
        let fold = self.fold.as_ref()?;
        let [entry, exit, behind] = fold.targets.map(|target| target.position(&self.world.points));
        let outwards = (entry.midpoint(exit) - behind).normalize();
        let upwards = (entry - exit).cross(outwards).normalize() * fold.side.sign();
        self.lengthwise_aim(outwards + upwards * slope)
    }

    /// One that is raised enough to clear the other lip, and not so much that it dives through the underside.
    fn clear_aim(&self) -> Option<Aim> {
        let (side, shape, [entry, exit]) = (self.fold.as_ref()?.side, self.needle().shape, self.bite_targets()?);
        let crossings =
            |aim: Aim| self.predict(&shape.driven(&aim.pose(&shape), -STANDOFF_MM), entry.distance(exit) + 4.5);
        RAISINGS.into_iter().find_map(|slope| {
            let (aim, steeper) = (self.raised_aim(slope)?, self.raised_aim(slope + DIVING_MARGIN)?);
            let on_wall = |crossing: &Crossing| (crossing.side, crossing.surface) == (side, Surface::Wall);
            let dives = crossings(steeper).iter().any(|crossing| crossing.surface == Surface::Under);
            (!dives && crossings(aim).iter().all(on_wall)).then_some(aim)
        })
    }
}
