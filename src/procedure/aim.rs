//! Where the needle is to enter, and at what angle.

use crate::geometry::{Pose, rotation};
use crate::sim::needle::NeedleShape;
use crate::sim::tissue::{Frame, Side, Wound};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// All six of the needle's freedoms, in the terms that a surgeon chooses them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub entry: DVec3,
    /// The way that the needle travels at the bottom of its circle.
    pub towards: Side,
    /// The tip's direction at entry, above level.
    pub heading_deg: f64,
    /// Turns the needle's plane about the vertical. At the wound's own bearing it is square to the wound.
    pub swivel_deg: f64,
    /// Leans the plane over, from upright.
    pub lean_deg: f64,
    /// The wrist stays as it is while the tip tents the surface, for this much of the needle's turn. The tissue then
    /// springs back along the needle, which lies that much further out than its heading. If it is negative, the
    /// wrist starts behind, and catches up as the tip goes in.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub held_deg: f64,
}

fn is_zero(deg: &f64) -> bool {
    *deg == 0.0
}

impl Aim {
    /// Square to the wound.
    pub fn level(entry: DVec3, towards: Side, frame: &Frame) -> Self {
        Self { entry, towards, heading_deg: 0.0, swivel_deg: frame.bearing_deg(), lean_deg: 0.0, held_deg: 0.0 }
    }

    /// Straight into a surface with this outward normal. Unless it is loaded to curve `towards` one side, a needle that
    /// goes into flat skin curves towards the wound.
    pub fn square_to(entry: DVec3, normal: DVec3, towards: Option<Side>, wound: &Wound) -> Self {
        let frame = wound.frame_at(entry);
        let across = frame.across.dot(normal);
        let towards = towards.unwrap_or(Side::of(if across.abs() > 0.3 { -across } else { -wound.chart(entry).x }));
        let heading_deg = libm::atan2(-normal.z, -across * towards.sign()).to_degrees();
        Self { heading_deg, ..Self::level(entry, towards, &frame) }
    }

    /// Level, in the plane with this normal.
    pub fn in_plane(entry: DVec3, towards: Side, normal: DVec3) -> Self {
        let (swivel_deg, tilt_deg) = (libm::atan2(-normal.x, normal.y).to_degrees(), libm::asin(normal.z).to_degrees());
        Self { entry, towards, heading_deg: 0.0, swivel_deg, lean_deg: towards.sign() * tilt_deg, held_deg: 0.0 }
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
        Self { heading_deg: (libm::atan2(up, ahead) - half_turn).to_degrees() + self.held_deg, ..self }
    }

    /// The needle's plane: the level way of travel, and the way up.
    pub fn plane(&self) -> (DVec3, DVec3) {
        let ahead = rotation(DVec3::Z, self.swivel_deg.to_radians()) * DVec3::X * self.towards.sign();
        (ahead, rotation(ahead, self.lean_deg.to_radians()) * DVec3::Z)
    }

    /// From how far past the entry the needle keeps to its circle.
    pub fn held_mm(&self, shape: &NeedleShape) -> f64 {
        if self.held_deg == 0.0 { f64::NEG_INFINITY } else { self.held_deg.abs().to_radians() * shape.arc_radius_mm }
    }

    /// The needle's pose when its tip is `mm` past the entry.
    pub fn pose_at(&self, mm: f64, shape: &NeedleShape) -> Pose {
        let wrist_mm = if self.held_deg < 0.0 { 2.0 * mm.max(0.0) - self.held_mm(shape) } else { self.held_mm(shape) };
        let [on_circle, wrist] = [mm, wrist_mm].map(|mm| shape.driven(&self.pose(shape), mm));
        if mm >= self.held_mm(shape) {
            return on_circle;
        }
        wrist.shifted(on_circle.point(shape.local(0.0)) - wrist.point(shape.local(0.0)))
    }

    /// The pose that puts the needle on its circle, with its tip at the entry.
    pub fn pose(&self, shape: &NeedleShape) -> Pose {
        let ((ahead, up), (sin, cos)) = (self.plane(), libm::sincos((self.heading_deg - self.held_deg).to_radians()));
        let (tip, inwards) = (ahead * cos + up * sin, up * cos - ahead * sin);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(tip, inwards.cross(tip), inwards)).normalize();
        Pose { position: self.entry + inwards * shape.arc_radius_mm, rotation }
    }
}
