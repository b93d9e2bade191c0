//! A lesion in whole skin, and the ellipse that is planned round it.

use super::Range;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A benign lesion is cleared by this much, and the ellipse is this many times as long as it is wide.
const USUAL_MARGIN_MM: f64 = 1.5;
const USUAL_RATIO: f64 = 3.7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Anticlockwise from straight ahead of the student, who then moves round to stand in line with it.
    pub direction_deg: f64,
    pub length_mm: f64,
    /// Of sound skin, on each side of the lesion.
    pub margin_mm: f64,
    pub undermined_mm: f64,
}

/// The same direction, from -90° to 90°.
pub fn as_line_deg(deg: f64) -> f64 {
    (deg + 90.0).rem_euclid(180.0) - 90.0
}

/// Level, on the wound's chart.
pub fn line_at(deg: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(deg.to_radians());
    DVec3::new(-sin, cos, 0.0)
}

impl Plan {
    pub const LENGTH: Range = Range::new("length_mm", 20.0, 20.0, 50.0);
    pub const MARGIN: Range = Range::new("margin_mm", 3.0, 0.0, 4.0);
    /// With any less, a buried bite has no underside to enter by.
    pub const UNDERMINED: Range = Range::new("undermined_mm", 6.5, 5.0, 8.0);
    /// What is drawn before any thought has gone into it.
    pub const SKETCH: Self = Self {
        direction_deg: 0.0,
        length_mm: Self::LENGTH.default,
        margin_mm: Self::MARGIN.default,
        undermined_mm: Self::UNDERMINED.default,
    };

    pub fn usual(lesion_mm: f64, direction_deg: f64) -> Self {
        let narrow = Self { direction_deg, margin_mm: USUAL_MARGIN_MM, ..Self::SKETCH };
        Self { length_mm: (USUAL_RATIO * narrow.width_mm(lesion_mm)).round(), ..narrow }.within_reach()
    }

    pub fn within_reach(self) -> Self {
        let within = |value: f64, range: Range| value.clamp(range.least, range.most);
        Self {
            direction_deg: as_line_deg(self.direction_deg),
            length_mm: within(self.length_mm, Self::LENGTH),
            margin_mm: within(self.margin_mm, Self::MARGIN),
            undermined_mm: within(self.undermined_mm, Self::UNDERMINED),
        }
    }

    pub fn width_mm(&self, lesion_mm: f64) -> f64 {
        lesion_mm + 2.0 * self.margin_mm
    }

    /// A point of its outline on the chart, at a `share` of the way from its middle to its far tip, on the side of this `sign`.
    pub fn outline(&self, lesion_mm: f64, share: f64, sign: f64) -> DVec3 {
        let (along, half_width) = (line_at(self.direction_deg), self.width_mm(lesion_mm) / 2.0 * (1.0 - share * share));
        along * (share * self.length_mm / 2.0) + along.cross(DVec3::Z) * (sign * half_width)
    }

    pub(super) fn is_finite(&self) -> bool {
        (self.direction_deg + self.length_mm + self.margin_mm + self.undermined_mm).is_finite()
    }
}
