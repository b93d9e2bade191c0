//! Where the needle is to enter, and at what angle.

use super::Operation;
use super::wound::SKIN_MM;
use crate::geometry::{Pose, rotation};
use crate::sim::needle::NeedleShape;
use crate::sim::tissue::{Side, Surface};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A simple buried bite passes through the underside this far back from the cut edge. A smaller one holds too
/// little tissue to take up the slack that a knot gives as it is seated.
const BITE_BACK_MM: f64 = 3.2;
/// It passes through the cut face at this share of the skin's thickness.
const BITE_DEPTH: f64 = 0.3;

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
        let towards = Side::of(if normal.x.abs() > 0.3 { -normal.x } else { -entry.x });
        Self {
            heading_deg: libm::atan2(-normal.z, -normal.x * towards.sign()).to_degrees(),
            ..Self::level(entry, towards)
        }
    }

    /// In the plane nearest square to the wound that takes in `point` too. A fold is skewed near a tip or a stitch.
    fn in_plane_with(self, point: DVec3) -> Self {
        let normal = DVec3::Y.reject_from(point - self.entry).normalize_or(DVec3::Y);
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
    /// Where the next bite of a simple buried stitch should enter and leave, as the tissue lies now.
    ///
    /// The first goes from deep to shallow and the second from shallow to deep, so that both ends finish deep.
    pub(crate) fn bite_targets(&self) -> Option<[DVec3; 2]> {
        let [under, wall] = self.fold.as_ref()?.targets.map(|target| target.position(&self.world.points));
        Some(if self.bites().is_empty() { [under, wall] } else { [wall, under] })
    }

    /// The undeformed places of those two points, underside first. A second bite mirrors the first one's depth.
    pub(super) fn bite_places(&self, side: Side, y: f64) -> [DVec3; 2] {
        let wound = self.settings.wound();
        let first_exit = self.bites().first().map(|bite| bite.exit).filter(|exit| exit.surface == Surface::Wall);
        let depth = first_exit.map_or(BITE_DEPTH * SKIN_MM, |exit| exit.depth_mm);
        [wound.place(side, BITE_BACK_MM, y, SKIN_MM), wound.place(side, 0.0, y, depth)]
    }

    /// The way that the needle travels: out from the wound on the first bite, and the same way on the second.
    pub(crate) fn travel(&self) -> Side {
        let held = self.fold.as_ref().map_or(Side::Left, |fold| fold.side);
        if self.bites().is_empty() { held } else { held.opposite() }
    }

    /// The aim whose circle passes through both targets.
    pub(crate) fn ideal_aim(&self) -> Option<Aim> {
        let [entry, exit] = self.bite_targets()?;
        Some(Aim::level(entry, self.travel()).in_plane_with(exit).through(exit, &self.needle().shape))
    }
}
