//! The measurements of the stitch in view and of the whole wound. They are too dear to take every step.

use crate::assess::Stitch;
use crate::procedure::Operation;
use serde::Serialize;

/// A stitch this near the section is the one in view.
const IN_VIEW_MM: f64 = 2.5;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Readout {
    pub stitch: Option<Stitch>,
    /// Finished stitches on the wound.
    stitches: usize,
    gap_mm: Option<f64>,
    widest_gap_mm: Option<f64>,
    shut: bool,
}

impl Readout {
    /// With the section at `y`.
    pub fn of(operation: &Operation, y: f64) -> Self {
        let (stitch, stitches) = (Stitch::near(operation, y, IN_VIEW_MM), operation.stitch_places().len());
        let between_stitches = operation.fold.is_none() && operation.crossings().is_empty();
        let widest_gap_mm = (stitches > 0 && between_stitches).then(|| operation.widest_gap().1);
        let measured = operation.tying.is_some() || between_stitches && stitches > 0;
        Self {
            gap_mm: measured.then(|| operation.gap_at(stitch.as_ref().map_or(y, |stitch| stitch.y_mm), 1.5)),
            shut: widest_gap_mm.is_some_and(|gap| gap < crate::procedure::SHUT_MM),
            stitch,
            stitches,
            widest_gap_mm,
        }
    }
}
