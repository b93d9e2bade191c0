//! The shape of a lens-shaped excision: dermis over fat, cut to the floor, with its edges freed from the fat.
//!
//! x runs across the wound, y along it and z up, from its centre at the skin's surface.

use super::Choice;
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The dermis is cut 10° from upright, and this bevel runs out over a length at each tip.
const BEVEL: f64 = 0.176;
const BEVEL_RUN_OUT_MM: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    #[default]
    Abdomen,
    Back,
    Face,
    /// Frail skin.
    Forearm,
}

impl Choice for Site {
    const SETTING: &str = "site";
    const ALL: &[Self] = &[Self::Abdomen, Self::Back, Self::Face, Self::Forearm];
}

impl Site {
    pub(super) fn skin_and_fat_mm(self) -> [f64; 2] {
        match self {
            Self::Abdomen => [2.2, 12.0],
            Self::Back => [3.6, 8.0],
            Self::Face => [1.4, 4.0],
            Self::Forearm => [0.9, 3.0],
        }
    }

    pub fn skin_mm(self) -> f64 {
        self.skin_and_fat_mm()[0]
    }

    /// The size of a bite here, against one on the abdomen. The needle's curve keeps it from following the skin's in full.
    pub fn bite_scale(self) -> f64 {
        libm::pow(self.skin_mm() / Self::Abdomen.skin_mm(), 0.35)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub site: Site,
    pub length_mm: f64,
    pub width_mm: f64,
}

impl Wound {
    pub fn half_width(&self, y: f64) -> f64 {
        let along = 2.0 * y / self.length_mm;
        self.width_mm / 2.0 * (1.0 - along * along).max(0.0)
    }

    /// How far the cut face is from the midline, `depth_mm` below the skin. The dermis is bevelled, wider below, so that its
    /// surface meets first. The fat is cut as a wedge, which comes to nothing at the floor.
    pub fn cut_face_x(&self, y: f64, depth_mm: f64) -> f64 {
        let [skin, fat] = self.site.skin_and_fat_mm();
        let run_out = ((self.length_mm / 2.0 - y.abs()) / BEVEL_RUN_OUT_MM).clamp(0.0, 1.0);
        let bevel = BEVEL * depth_mm.clamp(0.0, skin) * run_out;
        (self.half_width(y) + bevel) * ((skin + fat - depth_mm) / fat).clamp(0.0, 1.0)
    }

    /// The undeformed point that is `back_mm` behind one cut face and `depth_mm` below the skin.
    pub fn place(&self, side: Side, back_mm: f64, y: f64, depth_mm: f64) -> DVec3 {
        DVec3::new(side.sign() * (self.cut_face_x(y, depth_mm) + back_mm), y, -depth_mm)
    }

    /// How far an undeformed point is behind its own side's cut face.
    pub fn back_mm(&self, rest: DVec3) -> f64 {
        (rest.x.abs() - self.cut_face_x(rest.y, -rest.z)).max(0.0)
    }
}
