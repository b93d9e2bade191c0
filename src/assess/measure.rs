//! A measurement against its range, and a fault with the measurement that showed it.

use super::Fault;
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    Gap,
    Step,
    Eversion,
    Asymmetry,
    Shear,
    KnotDepth,
    Tension,
    SurfaceGap,
    OpenArea,
    Spacing,
    Slack,
    EntryAngle,
    /// Along a run: the longest advance less the shortest, and the same for the tension in its loops.
    UnevenSpacing,
    UnevenTension,
    /// Of an excision: its angle to the tension lines, and its length over its width.
    OffLines,
    Ratio,
    Margin,
    Undermining,
    DogEar,
    /// Of a removal.
    Retained,
    Dragged,
    OutwardPull,
}

/// In millimetres, square millimetres for an area, newtons for tension, or degrees. A bound that is None is open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    pub quantity: Quantity,
    pub value: f64,
    pub least: Option<f64>,
    pub most: Option<f64>,
}

impl Measure {
    pub fn up_to(quantity: Quantity, value: f64, most: impl Into<Option<f64>>) -> Self {
        Self { quantity, value, least: None, most: most.into() }
    }

    /// How far outside its range it is. It is negative inside.
    pub fn excess(&self) -> f64 {
        let (below, above) = (self.least.map(|least| least - self.value), self.most.map(|most| self.value - most));
        below.into_iter().chain(above).fold(f64::MIN, f64::max)
    }

    /// The fault that it shows if it is above its range.
    pub fn finding(&self, fault: Fault, place: DVec3) -> Option<Finding> {
        self.most.filter(|&most| self.value > most).map(|limit| Finding { fault, value: self.value, limit, place })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub fault: Fault,
    /// What was measured, and its limit. An ear that is found for lying too shallow gives its length, which may be within it.
    pub value: f64,
    pub limit: f64,
    /// On the wound's chart.
    #[cfg_attr(test, ts(as = "[f64; 3]"))]
    pub place: DVec3,
}
