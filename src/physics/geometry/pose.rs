//! Rigid poses, and the screw motion between two of them.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A turn of `radians` about the unit vector `axis`, identical on every platform.
pub fn rotation(axis: DVec3, radians: f64) -> DQuat {
    let (sin, cos) = libm::sincos(radians / 2.0);
    DQuat::from_xyzw(axis.x * sin, axis.y * sin, axis.z * sin, cos)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    pub fn at(position: DVec3) -> Self {
        Self { position, rotation: DQuat::IDENTITY }
    }

    pub fn point(&self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    /// The pose of `local`, which is given in this frame.
    pub fn then(&self, local: &Self) -> Self {
        Self { position: self.point(local.position), rotation: (self.rotation * local.rotation).normalize() }
    }

    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    pub fn shifted(&self, by: DVec3) -> Self {
        Self { position: self.position + by, ..*self }
    }

    /// The axis and angle of the shortest turn to `goal`.
    pub fn turn_to(&self, goal: &Self) -> (DVec3, f64) {
        let turn = goal.rotation * self.rotation.conjugate();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        (turn.xyz().normalize_or(DVec3::Z), 2.0 * libm::atan2(turn.xyz().length(), turn.w))
    }

    /// Moves along the screw to `goal`, by at most `mm` and `radians`.
    ///
    /// Two poses of a needle on one circle are joined by a turn about that circle's axis, so it stays on the circle.
    pub fn towards(&self, goal: &Self, mm: f64, radians: f64) -> Self {
        let (axis, angle) = self.turn_to(goal);
        let chord = goal.position - self.position;
        let rise = axis * axis.dot(chord);
        // The chord of a share f of an arc is the whole chord turned by (f - 1) a / 2, times sin(f a / 2) / sin(a / 2).
        let shrink =
            |share: f64| if angle < 1e-6 { share } else { libm::sin(share * angle / 2.0) / libm::sin(angle / 2.0) };
        let path = (rise + (chord - rise) * (shrink(1e-3) * 1e3)).length();
        if path <= mm && angle <= radians {
            return *goal;
        }
        let share = (mm / path).min(radians / angle);
        let across = rotation(axis, (share - 1.0) * angle / 2.0) * (chord - rise) * shrink(share);
        Self {
            position: self.position + rise * share + across,
            rotation: (rotation(axis, share * angle) * self.rotation).normalize(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pose_on_a_circle_stays_on_it_at_the_given_speed() {
        let on_circle = |angle| {
            let rotation = rotation(DVec3::Y, angle);
            Pose { position: DVec3::ONE + rotation * DVec3::X * 5.0, rotation }
        };
        let moved = on_circle(0.3).towards(&on_circle(2.5), 0.5, 1.0);
        assert!(moved.position.distance(on_circle(0.4).position) < 1e-6);
        assert!(moved.turn_to(&on_circle(0.4)).1 < 1e-6);
    }
}
