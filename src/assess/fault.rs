//! The faults, and the limits that they are judged by.

use crate::procedure::{Choice, Range, SettingError};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    UpsideDown,
    Straddle,
    Buttonhole,
    FatOnly,
    Dimple,
    StepOff,
    Shear,
    Inversion,
    Loose,
    Strangled,
    Granny,
    SlidingKnot,
    FewThrows,
    LongEars,
}

impl Choice for Fault {
    const SETTING: &str = "fault";
    const ALL: &[Self] = &[
        Self::UpsideDown,
        Self::Straddle,
        Self::Buttonhole,
        Self::FatOnly,
        Self::Dimple,
        Self::StepOff,
        Self::Shear,
        Self::Inversion,
        Self::Loose,
        Self::Strangled,
        Self::Granny,
        Self::SlidingKnot,
        Self::FewThrows,
        Self::LongEars,
    ];
}

impl Fault {
    /// Whether it fails the stitch outright: the thread is exposed or cuts out, the knot slips, or the wound is open.
    pub fn fails(self) -> bool {
        !matches!(self, Self::Dimple | Self::StepOff | Self::Shear | Self::Inversion | Self::Strangled | Self::LongEars)
    }
}

/// A lesson may change any of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub gap_mm: f64,
    pub step_mm: f64,
    pub shear_mm: f64,
    /// How far the edges may lie below their surroundings and still count as flat.
    pub inversion_mm: f64,
    /// The least track that a bite must have in dermis.
    pub dermis_mm: f64,
    /// The nearest that a buried track may come to the surface.
    pub dimple_mm: f64,
    /// The most tension, as a multiple of that at first contact.
    pub tension_ratio: f64,
    /// The least skin over a buried knot's ears, and the longest that they may be.
    pub cover_mm: f64,
    pub ear_mm: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            gap_mm: 0.3,
            step_mm: 0.3,
            shear_mm: 1.0,
            inversion_mm: 0.2,
            dermis_mm: 1.0,
            dimple_mm: 0.3,
            tension_ratio: 1.3,
            cover_mm: 0.5,
            ear_mm: 4.0,
        }
    }
}

impl Limits {
    pub fn check(&self) -> Result<(), SettingError> {
        let Self { gap_mm, step_mm, shear_mm, inversion_mm, dermis_mm, dimple_mm, tension_ratio, cover_mm, ear_mm } =
            *self;
        let ranges = [
            ("limits.gap_mm", gap_mm, 0.15, 5.0),
            ("limits.step_mm", step_mm, 0.05, 5.0),
            ("limits.shear_mm", shear_mm, 0.1, 10.0),
            ("limits.inversion_mm", inversion_mm, 0.0, 5.0),
            ("limits.dermis_mm", dermis_mm, 0.0, 5.0),
            ("limits.dimple_mm", dimple_mm, 0.0, 1.0),
            ("limits.tension_ratio", tension_ratio, 1.0, 10.0),
            ("limits.cover_mm", cover_mm, 0.0, 2.0),
            ("limits.ear_mm", ear_mm, 1.0, 20.0),
        ];
        ranges
            .into_iter()
            .try_for_each(|(name, value, least, most)| Range::new(name, value, least, most).check(value).map(drop))
    }
}
