//! The faults, and the limits that they are judged by.

use crate::error::SettingError;
use crate::procedure::{Choice, Range};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    Gaping,
    Strangled,
    Granny,
    SlidingKnot,
    FewThrows,
    LongEars,
    Skimming,
    Blunted,
    DraggedThrough,
    PulledAway,
    Retained,
    AcrossLines,
    ShortEllipse,
    NarrowMargin,
}

impl Choice for Fault {
    const SETTING: &str = "fault";
    /// Those that can be made on purpose.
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
        Self::Gaping,
        Self::Strangled,
        Self::Granny,
        Self::SlidingKnot,
        Self::FewThrows,
        Self::LongEars,
        Self::Skimming,
        Self::Blunted,
        Self::DraggedThrough,
        Self::PulledAway,
    ];
}

impl Fault {
    /// Whether it fails the work: the thread is exposed, cuts out or is left behind, the knot slips, the wound is open or
    /// starved, or the lesion is not cleared.
    pub fn fails(self) -> bool {
        use Fault::*;
        let is_of_a_stitch = matches!(self, Dimple | StepOff | Shear | Inversion | LongEars | Skimming | Blunted);
        !is_of_a_stitch && !matches!(self, DraggedThrough | PulledAway | AcrossLines | ShortEllipse)
    }

    pub fn is_of_removal(self) -> bool {
        matches!(self, Self::DraggedThrough | Self::PulledAway | Self::Retained)
    }
}

/// A lesson may change any of these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The most that the dermis may be apart.
    pub gap_mm: f64,
    /// The most that the skin's surface may be open, seen from above.
    pub surface_gap_mm: f64,
    /// The most that one edge may stand above the other.
    pub step_mm: f64,
    /// The most that two bites may be apart along the wound.
    pub shear_mm: f64,
    /// How far the edges may lie below their surroundings and still count as flat.
    pub inversion_mm: f64,
    /// The least track that a bite must have in dermis.
    pub dermis_mm: f64,
    /// The nearest that a buried track may come to the surface.
    pub dimple_mm: f64,
    /// The most tension, as a multiple of that at first contact.
    pub tension_ratio: f64,
    /// The least skin over a buried knot's ears.
    pub cover_mm: f64,
    /// The longest that an ear may be.
    pub ear_mm: f64,
    /// The least angle between the needle and the skin, as it enters through the surface.
    pub entry_deg: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            gap_mm: 0.3,
            surface_gap_mm: 1.0,
            step_mm: 0.3,
            shear_mm: 1.0,
            inversion_mm: 0.2,
            dermis_mm: 1.0,
            dimple_mm: 0.3,
            tension_ratio: 1.3,
            cover_mm: 0.5,
            ear_mm: 4.0,
            entry_deg: 60.0,
        }
    }
}

impl Limits {
    /// Each limit as it stands, in place of its range's default.
    pub fn ranges(&self) -> [Range; 11] {
        [
            Range::new("limits.gap_mm", self.gap_mm, 0.15, 5.0),
            Range::new("limits.surface_gap_mm", self.surface_gap_mm, 0.2, 15.0),
            Range::new("limits.step_mm", self.step_mm, 0.05, 5.0),
            Range::new("limits.shear_mm", self.shear_mm, 0.1, 10.0),
            Range::new("limits.inversion_mm", self.inversion_mm, 0.0, 5.0),
            Range::new("limits.dermis_mm", self.dermis_mm, 0.0, 5.0),
            Range::new("limits.dimple_mm", self.dimple_mm, 0.0, 1.0),
            Range::new("limits.tension_ratio", self.tension_ratio, 1.0, 10.0),
            Range::new("limits.cover_mm", self.cover_mm, 0.0, 2.0),
            Range::new("limits.ear_mm", self.ear_mm, 1.0, 20.0),
            Range::new("limits.entry_deg", self.entry_deg, 0.0, 75.0),
        ]
    }

    pub fn check(&self) -> Result<(), SettingError> {
        self.ranges().iter().try_for_each(|range| range.check(range.default).map(drop))
    }
}
