//! The measurements of the stitch in view and of the whole wound. They are too dear to take every step.

use super::anatomy::Anatomy;
use super::diagram::NamedKnot;
use crate::assess::Stitch;
use crate::procedure::{Operation, Station};
use serde::Serialize;

/// A stitch this near the section is the one in view.
const IN_VIEW_MM: f64 = 2.5;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Readout {
    pub stitch: Option<Stitch>,
    pub named_knot: Option<NamedKnot>,
    /// Finished stitches on the wound.
    pub stitches: usize,
    /// Whether the stitch in view is a running one.
    #[serde(skip)]
    pub has_run: bool,
    /// The direction of each fold that has been raised in whole skin, and its height.
    folds: Vec<[f64; 2]>,
    /// Those of a running stitch that is in hand, since its anchor.
    run_bites: Option<usize>,
    #[serde(skip)]
    pub at_mm: f64,
    /// At the surface, as the student sees it.
    gap_mm: Option<f64>,
    widest_gap_mm: Option<f64>,
    /// Of the whole wound, between stitches.
    #[serde(skip)]
    pub widest: Option<Station>,
    #[serde(skip)]
    pub anatomy: Anatomy,
}

impl Readout {
    /// With the section at `y`. While the hands are at work on the board's knot, its `last` reading stands.
    pub fn of(operation: &Operation, y: f64, last: Self) -> Self {
        if operation.field().is_board() {
            let named_knot = if operation.is_assisting() { last.named_knot } else { NamedKnot::of(&operation.world) };
            return Self { named_knot, stitches: operation.field().stitch_places().len(), at_mm: y, ..Self::default() };
        }
        if operation.world.wound().is_uncut {
            return Self { folds: operation.pinching.folds.clone(), at_mm: y, ..Self::default() };
        }
        let (stitch, stitches) = (Stitch::near(operation, y, IN_VIEW_MM), operation.field().stitch_places().len());
        let (between_stitches, surface) = (operation.is_between_stitches(), operation.field().surface());
        let widest = (stitches > 0 && between_stitches).then(|| surface.widest());
        let measured = operation.tension_n().is_some() || between_stitches && stitches > 0;
        let run_bites = operation.run.as_ref().map(|run| run.route.bites(&operation.world));
        let last_crossing = run_bites.iter().flatten().last().map(|bite| bite.entry.y_mm);
        let at_stitch = stitch.as_ref().filter(|stitch| stitch.run.is_none()).map(|stitch| stitch.y_mm);
        Self {
            gap_mm: measured.then(|| surface.nearest(last_crossing.or(at_stitch).unwrap_or(y)).gap_mm),
            at_mm: y,
            has_run: stitch.as_ref().is_some_and(|stitch| stitch.run.is_some()),
            folds: Vec::new(),
            run_bites: run_bites.map(|bites| bites.len()),
            stitch,
            named_knot: None,
            stitches,
            widest_gap_mm: widest.map(|station| station.gap_mm),
            widest,
            anatomy: Anatomy::at(y, operation, last.anatomy),
        }
    }
}
