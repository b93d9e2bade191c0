//! The verdict on the wound as a whole: how well its surface is shut, wherever the work should have shut it.

use super::measure::{Finding, Measure, Quantity};
use super::{Fault, Limits, Stitch};
use crate::procedure::{Operation, Station, WoundSurface};
use serde::{Deserialize, Serialize};

/// A stitch answers for the wound this far either way, which takes in the mesh's nearest row.
const AT_STITCH_MM: f64 = 0.6;
/// Stitches up to this far apart answer for the wound between them.
const NEIGHBOURS_MM: f64 = 8.0;
/// In a whole closure, no stitch should be further than this from the next, or from a tip.
pub const MOST_SPACING_MM: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WoundVerdict {
    /// Whether it is graded from tip to tip. Otherwise what lies outside `graded` is left for later.
    pub whole: bool,
    /// The start and end of each stretch that is graded, in mm along the wound.
    pub graded: Vec<[f64; 2]>,
    /// From tip to tip: a place along the wound, and the gap at the surface there.
    pub gaps: Vec<[f64; 2]>,
    pub measures: Vec<Measure>,
    pub findings: Vec<Finding>,
}

impl WoundVerdict {
    /// `stitches` are in order along the wound. A running one is always graded from tip to tip.
    pub fn of(stitches: &[Stitch], whole: bool, operation: &Operation, limits: &Limits) -> Self {
        let runs = stitches.iter().any(|stitch| stitch.run.is_some());
        let (whole, tip) = (whole || runs, operation.settings.wound_length_mm / 2.0);
        let mut places = Vec::from_iter(stitches.iter().flat_map(Stitch::crossings_y));
        places.extend(whole.then_some([-tip, tip]).into_iter().flatten());
        places.sort_by(f64::total_cmp);
        let graded = if whole { vec![[-tip, tip]] } else { stretches_round(&places) };

        let surface = operation.field().surface();
        // A set-back's crest is left for a top layer to close, so without one it need be shut only below.
        let as_judged = |station: Station| {
            let miss = |stitch: &&Stitch| (stitch.y_mm - station.y_mm).abs();
            let nearest = stitches.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
            let is_crest = !runs && nearest.is_some_and(|stitch| stitch.technique.leaves_crest);
            let below_mm =
                if is_crest { operation.field().gap_at(station.y_mm, AT_STITCH_MM).max(0.0) } else { f64::MAX };
            Station { gap_mm: station.gap_mm.min(below_mm), ..station }
        };
        let stations = graded.iter().flat_map(|&[from, to]| surface.within(from..=to).0);
        let judged = WoundSurface(stations.map(as_judged).collect());
        let (widest, stepped) = (judged.widest(), judged.most_stepped());
        let gap = Measure::up_to(Quantity::SurfaceGap, widest.gap_mm, limits.surface_gap_mm);
        let step = Measure::up_to(Quantity::Step, stepped.step_mm.abs(), limits.step_mm);
        let area = Measure::up_to(Quantity::OpenArea, surface.open_mm2(), None);
        let furthest = places.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::max);
        let spacing = furthest.map(|mm| Measure::up_to(Quantity::Spacing, mm, whole.then_some(MOST_SPACING_MM)));

        let findings = [gap.finding(Fault::Gaping, widest.middle), step.finding(Fault::StepOff, stepped.middle)];
        let rounded = |mm: f64| (mm * 100.0).round() / 100.0;
        Self {
            whole,
            graded,
            gaps: surface.0.iter().map(|station| [station.y_mm, station.gap_mm].map(rounded)).collect(),
            measures: [gap, step, area].into_iter().chain(spacing).collect(),
            findings: findings.into_iter().flatten().collect(),
        }
    }
}

fn stretches_round(places: &[f64]) -> Vec<[f64; 2]> {
    let rows = places.chunk_by(|a, b| b - a <= NEIGHBOURS_MM);
    rows.map(|row| [row[0] - AT_STITCH_MM, row[row.len() - 1] + AT_STITCH_MM]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_answer_for_the_wound_between_them_and_distant_stitches_do_not() {
        assert_eq!(stretches_round(&[-12.0, -4.0, 0.0, 9.0]), [[-12.6, 0.6], [8.4, 9.6]]);
    }

    #[test]
    fn one_good_stitch_passes_at_its_place_and_gapes_as_a_whole_closure() {
        let operation = Operation::stitched();
        let [local, whole] = [false, true]
            .map(|whole| WoundVerdict::of(&Stitch::all(&operation), whole, &operation, &Limits::default()));
        assert!(local.findings.is_empty() && local.measures[0].value < 0.3, "{local:?}");
        let Finding { fault, value, place, .. } = whole.findings[0];
        assert!(fault == Fault::Gaping && value > 1.5 && (4.0..13.0).contains(&place.y.abs()), "{whole:?}");
        assert!(whole.measures.iter().any(|measure| measure.quantity == Quantity::Spacing && measure.excess() > 7.0));
    }
}
