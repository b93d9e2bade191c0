//! The shape of a wound as it is cut, and its frame: a lens through dermis and fat, which may be as thin as a slit.
//!
//! The wound's own coordinates, its chart, are x across it, y along it and z up, from its centre at the skin's surface.
//! Nothing else knows how those lie in the world.

use super::Side;
use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// The dermis is cut 10° from upright, and this bevel runs out over a length at each tip.
const BEVEL: f64 = 0.176;
const BEVEL_RUN_OUT_MM: f64 = 4.0;

/// The wound's directions at one place on its midline. Up is always the world's z, against gravity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub origin: DVec3,
    /// To the surgeon's right, and away from the surgeon.
    pub across: DVec3,
    pub along: DVec3,
}

impl Frame {
    /// A direction in the world, from its parts across, along and up.
    pub fn vector(&self, local: DVec3) -> DVec3 {
        self.across * local.x + self.along * local.y + DVec3::Z * local.z
    }

    /// The other way about.
    pub fn local(&self, vector: DVec3) -> DVec3 {
        DVec3::new(self.across.dot(vector), self.along.dot(vector), vector.z)
    }

    pub fn point(&self, local: DVec3) -> DVec3 {
        self.origin + self.vector(local)
    }

    /// How far it is turned from the world's axes, anticlockwise.
    pub fn bearing_deg(&self) -> f64 {
        libm::atan2(self.across.y, self.across.x).to_degrees()
    }
}

/// The stress in the dermis before it is cut.
#[derive(Clone, Copy, Debug)]
pub struct SkinTension {
    /// Along its lines, and across them.
    pub mpa: [f64; 2],
    /// From the wound's axis at its middle, anticlockwise.
    pub lines_deg: f64,
}

impl SkinTension {
    pub fn across_wound_mpa(&self) -> f64 {
        let sine = libm::sin(self.lines_deg.to_radians());
        self.mpa[1] + (self.mpa[0] - self.mpa[1]) * sine * sine
    }

    /// In the world, for a wound that has this frame at its middle.
    pub fn stress(&self, frame: &Frame) -> DMat3 {
        let (sin, cos) = libm::sincos(self.lines_deg.to_radians());
        let line = frame.along * cos - frame.across * sin;
        let along = |way: DVec3| DMat3::from_cols(way * way.x, way * way.y, way * way.z);
        along(line) * self.mpa[0] + along(line.cross(DVec3::Z)) * self.mpa[1]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wound {
    pub skin_mm: f64,
    pub fat_mm: f64,
    pub length_mm: f64,
    pub width_mm: f64,
    /// How far its midline turns from tip to tip, anticlockwise. Beyond them it runs straight on.
    pub curve_deg: f64,
    /// How far back its edges are freed from the fat.
    pub undermined_mm: f64,
    pub tension: Option<SkinTension>,
    pub bearing_deg: f64,
    /// Whether the skin is still whole.
    pub is_uncut: bool,
}

impl Wound {
    fn turn_per_mm(&self) -> f64 {
        self.curve_deg.to_radians() / self.length_mm
    }

    pub fn frame(&self, y: f64) -> Frame {
        let facing = |radians: f64| {
            let (sin, cos) = libm::sincos(self.bearing_deg.to_radians() + radians);
            (DVec3::new(cos, sin, 0.0), DVec3::Z.cross(DVec3::new(cos, sin, 0.0)))
        };
        let (across, along) = facing(0.0);
        if self.curve_deg == 0.0 {
            return Frame { origin: along * y, across, along };
        }
        let on_arc = y.clamp(-self.length_mm / 2.0, self.length_mm / 2.0);
        let (turned, along) = facing(self.turn_per_mm() * on_arc);
        Frame { origin: (turned - across) / self.turn_per_mm() + along * (y - on_arc), across: turned, along }
    }

    /// The frame that the surgeon stands square to.
    pub fn middle(&self) -> Frame {
        self.frame(0.0)
    }

    pub fn frame_at(&self, point: DVec3) -> Frame {
        self.frame(self.chart(point).y)
    }

    /// Where a point of the world is on the chart.
    pub fn chart(&self, point: DVec3) -> DVec3 {
        let local = self.middle().local(point);
        if self.curve_deg == 0.0 {
            return local;
        }
        let turn = self.turn_per_mm();
        let y = (libm::atan2(turn * local.y, 1.0 + turn * local.x) / turn)
            .clamp(-self.length_mm / 2.0, self.length_mm / 2.0);
        let frame = self.frame(y);
        frame.local(point - frame.origin) + DVec3::Y * y
    }

    /// The other way about.
    pub fn point(&self, chart: DVec3) -> DVec3 {
        self.frame(chart.y).point(chart.with_y(0.0))
    }

    pub fn half_width(&self, y: f64) -> f64 {
        let along = 2.0 * y / self.length_mm;
        self.width_mm / 2.0 * (1.0 - along * along).max(0.0)
    }

    /// How far the cut face is from the midline, `depth_mm` below the skin. The dermis is bevelled, wider below, so that its
    /// surface meets first. The fat is cut as a wedge, which comes to nothing at the floor.
    pub fn cut_face_x(&self, y: f64, depth_mm: f64) -> f64 {
        if self.is_uncut {
            return 0.0;
        }
        let (skin, fat) = (self.skin_mm, self.fat_mm);
        let run_out = ((self.length_mm / 2.0 - y.abs()) / BEVEL_RUN_OUT_MM).clamp(0.0, 1.0);
        let bevel = BEVEL * depth_mm.clamp(0.0, skin) * run_out;
        (self.half_width(y) + bevel) * ((skin + fat - depth_mm) / fat).clamp(0.0, 1.0)
    }

    /// The undeformed point that is `back_mm` behind one cut face and `depth_mm` below the skin.
    pub fn place(&self, side: Side, back_mm: f64, y: f64, depth_mm: f64) -> DVec3 {
        self.point(DVec3::new(side.sign() * (self.cut_face_x(y, depth_mm) + back_mm), y, -depth_mm))
    }

    /// How far a place on the chart is behind its own side's cut face.
    pub fn back_mm(&self, chart: DVec3) -> f64 {
        (chart.x.abs() - self.cut_face_x(chart.y, -chart.z)).max(0.0)
    }
}
