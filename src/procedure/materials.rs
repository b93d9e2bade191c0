//! The skin, the needles and the threads.

use super::settings::Choice;
use crate::sim::needle::NeedleShape;
use crate::sim::thread::ThreadMaterial;
use crate::sim::tissue::{LayerMaterial, Wound};
use serde::{Deserialize, Serialize};

/// Dermis, then fat. The dermis's modulus is fitted to published closing forces, on this mesh.
pub const LAYERS: [LayerMaterial; 2] = [
    LayerMaterial { young_mpa: 0.2, stiffening_mpa: 0.2, stretch_knee: 0.15, steepness: 10.0 },
    LayerMaterial { young_mpa: 0.003, stiffening_mpa: 0.02, stretch_knee: 0.3, steepness: 3.0 },
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

    /// What it takes to pierce, against the abdomen. Thinner skin tents until it bears the same stress, which takes less force.
    pub(super) fn frailty(self) -> f64 {
        (self.skin_mm() / Self::Abdomen.skin_mm()).min(1.0)
    }
}

/// The size of a bite, against one on the abdomen. The needle's curve keeps it from following the skin's in full.
pub fn bite_scale(wound: &Wound) -> f64 {
    libm::pow(wound.skin_mm / Site::Abdomen.skin_mm(), 0.35)
}

/// What a P-3 needle takes to pierce human skin.
pub const PUNCTURE_FORCE_N: f64 = 0.55;

/// The dermis's stress before it is cut, along its tension lines and across them.
pub const SKIN_TENSION_MPA: [f64; 2] = [0.026, 0.011];

pub const SUTURE_MM: f64 = 450.0;
/// The radius of the coil that the thread keeps from its packet.
pub const PACKET_COIL_MM: f64 = 90.0;

const UNDYED: [u8; 3] = [246, 236, 200];

pub const POLYGLACTIN_4_0: ThreadMaterial = ThreadMaterial {
    diameter_mm: 0.19,
    // 1.3 g/cm³
    tonnes_per_mm: 3.7e-11,
    stretching_n: 1000.0,
    bending_n_mm2: 0.02,
    torsion_n_mm2: 0.007,
    altitude_n_mm2: 0.06,
    yield_per_mm: 0.4,
    friction_on_itself: 0.2,
    friction_on_tissue: 0.2,
    knot_pull_n: 9.32,
    secure_throws: 3,
    braided: true,
    colour: [104, 58, 190],
};

/// For the knot board: a soft braid, thick enough to follow by eye, which no hand can break.
pub const CORD: ThreadMaterial = ThreadMaterial {
    diameter_mm: 0.6,
    tonnes_per_mm: 3e-10,
    stretching_n: 3000.0,
    bending_n_mm2: 0.06,
    torsion_n_mm2: 0.02,
    altitude_n_mm2: 0.18,
    friction_on_itself: 0.22,
    knot_pull_n: 60.0,
    colour: [110, 70, 225],
    ..POLYGLACTIN_4_0
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Material {
    #[default]
    Polyglactin,
    Poliglecaprone,
    Polydioxanone,
    Nylon,
    Polypropylene,
}

impl Choice for Material {
    const SETTING: &str = "material";
    const ALL: &[Self] =
        &[Self::Polyglactin, Self::Poliglecaprone, Self::Polydioxanone, Self::Nylon, Self::Polypropylene];

    fn also(self) -> &'static [&'static str] {
        match self {
            Self::Polyglactin => &["polyglactin 910", "Vicryl", "coated Vicryl", "Vicryl Plus", "薇乔"],
            Self::Poliglecaprone => &["poliglecaprone 25", "polyglecaprone", "Monocryl", "Monocryl Plus", "单乔"],
            Self::Polydioxanone => &["PDO", "PDS", "PDS II", "PDS Plus", "普迪思"],
            Self::Nylon => &["polyamide", "Ethilon", "Dermalon", "Monosof", "尼龙"],
            Self::Polypropylene => &["Prolene", "Surgipro", "普理灵", "聚丙烯"],
        }
    }
}

impl Material {
    /// Weeks in the body, and the published share of its strength that is left then. Thread that stays has none.
    pub fn strength_left(self) -> &'static [[f64; 2]] {
        match self {
            Self::Polyglactin => &[[2.0, 0.75], [3.0, 0.5], [4.0, 0.25]],
            Self::Poliglecaprone => &[[1.0, 0.55], [2.0, 0.25], [3.0, 0.0]],
            Self::Polydioxanone => &[[2.0, 0.74], [4.0, 0.5], [6.0, 0.25]],
            Self::Nylon | Self::Polypropylene => &[],
        }
    }

    pub fn gone_in_days(self) -> Option<[u32; 2]> {
        match self {
            Self::Polyglactin => Some([56, 70]),
            Self::Poliglecaprone => Some([91, 119]),
            Self::Polydioxanone => Some([180, 210]),
            Self::Nylon | Self::Polypropylene => None,
        }
    }
}

/// USP sizes, the finest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Size {
    #[serde(rename = "6-0")]
    SixO,
    #[serde(rename = "5-0")]
    FiveO,
    #[default]
    #[serde(rename = "4-0")]
    FourO,
    #[serde(rename = "3-0")]
    ThreeO,
    #[serde(rename = "2-0")]
    TwoO,
}

impl Choice for Size {
    const SETTING: &str = "size";
    const ALL: &[Self] = &[Self::SixO, Self::FiveO, Self::FourO, Self::ThreeO, Self::TwoO];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum NeedleKind {
    #[default]
    #[serde(rename = "P-3")]
    P3,
    #[serde(rename = "PS-2")]
    Ps2,
    #[serde(rename = "SH")]
    Sh,
}

impl Choice for NeedleKind {
    const SETTING: &str = "needle";
    const ALL: &[Self] = &[Self::P3, Self::Ps2, Self::Sh];
}

impl NeedleKind {
    pub fn shape(self) -> NeedleShape {
        let [length_mm, arc_radius_mm, wire_mm] = match self {
            Self::P3 => [13.0, 5.5, 0.4],
            Self::Ps2 => [19.0, 8.1, 0.5],
            Self::Sh => [26.0, 8.3, 0.6],
        };
        NeedleShape { length_mm, arc_radius_mm, wire_mm }
    }

    /// What it takes to pierce skin, against a P-3. The SH has a taper point, which does not cut.
    pub fn bluntness(self) -> f64 {
        match self {
            Self::P3 => 1.0,
            Self::Ps2 => 0.95 / PUNCTURE_FORCE_N,
            Self::Sh => 1.4 / PUNCTURE_FORCE_N,
        }
    }
}

/// What is in one packet: a needle and its thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    pub material: Material,
    pub size: Size,
    pub needle: NeedleKind,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undyed: bool,
}

impl Packet {
    /// Mass and stretching go as the diameter squared, and bending as its fourth power.
    pub fn thread(&self) -> ThreadMaterial {
        let usual = POLYGLACTIN_4_0;
        let (diameter_mm, knot_pull_n) = match self.size {
            Size::SixO => (0.095, 2.45),
            Size::FiveO => (0.14, 6.67),
            Size::FourO => (usual.diameter_mm, usual.knot_pull_n),
            Size::ThreeO => (0.24, 17.4),
            Size::TwoO => (0.33, 26.3),
        };
        let (bending_at_4_0, friction_on_itself, braided, colour) = match self.material {
            Material::Polyglactin => (usual.bending_n_mm2, usual.friction_on_itself, true, usual.colour),
            Material::Poliglecaprone => (0.04, 0.18, false, UNDYED),
            Material::Polydioxanone => (0.07, 0.18, false, [120, 50, 170]),
            Material::Nylon => (0.12, 0.15, false, [28, 30, 40]),
            Material::Polypropylene => (0.1, 0.16, false, [20, 80, 215]),
        };
        let area = (diameter_mm / usual.diameter_mm) * (diameter_mm / usual.diameter_mm);
        let stiffness = bending_at_4_0 / usual.bending_n_mm2 * area * area;
        ThreadMaterial {
            diameter_mm,
            tonnes_per_mm: usual.tonnes_per_mm * area,
            stretching_n: usual.stretching_n * area,
            bending_n_mm2: usual.bending_n_mm2 * stiffness,
            torsion_n_mm2: usual.torsion_n_mm2 * stiffness,
            altitude_n_mm2: usual.altitude_n_mm2 * stiffness,
            friction_on_itself,
            knot_pull_n,
            secure_throws: if braided { 3 } else { 4 },
            braided,
            colour: if self.undyed && self.material.gone_in_days().is_some() { UNDYED } else { colour },
            ..usual
        }
    }
}
