//! The verdicts on work that is not a stitch: planning an excision, and taking stitches out.

use super::measure::{Finding, Measure, Quantity};
use super::{Edges, Fault};
use crate::procedure::{Limb, Operation, as_line_deg};
use glam::DVec3;
use serde::{Deserialize, Serialize};

const OFF_LINES_DEG: f64 = 30.0;
const RATIO: [f64; 2] = [3.0, 4.5];
/// For a lesion that is thought to be benign.
const MARGIN_MM: [f64; 2] = [1.0, 3.0];
/// The skin at a tip may stand this high.
const DOG_EAR_MM: f64 = 1.0;
/// Lifting a knot slides a little of the thread in and out.
const DRAGGED_MM: f64 = 1.5;
const OUTWARD_DEG: f64 = 20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Appraisal {
    pub measures: Vec<Measure>,
    pub findings: Vec<Finding>,
}

/// The higher of the wound's two tips: how far it stands above the skin round it, and where.
pub fn dog_ear(operation: &Operation) -> (f64, DVec3) {
    let wound = operation.world.wound();
    let [near, far] = [-1.0, 1.0].map(|way| Edges::at(way * (wound.length_mm / 2.0 - 0.5), operation));
    let higher = if near.eversion_mm > far.eversion_mm { near } else { far };
    (higher.eversion_mm, wound.chart(higher.middle))
}

impl Appraisal {
    /// None unless a lesion has been cut out.
    pub fn of_plan(operation: &Operation) -> Option<Self> {
        let (plan, wound) = (operation.settings.plan?, operation.world.wound());
        let within = |quantity, value, [least, most]: [f64; 2]| Measure {
            quantity,
            value,
            least: Some(least),
            most: Some(most),
        };
        let below = |measure: Measure, fault, place| {
            measure.least.filter(|&least| measure.value < least).map(|limit| Finding {
                fault,
                value: measure.value,
                limit,
                place,
            })
        };
        let (ear_mm, tip) = dog_ear(operation);
        let off_lines = Measure::up_to(Quantity::OffLines, as_line_deg(wound.tension?.lines_deg).abs(), OFF_LINES_DEG);
        let ratio = within(Quantity::Ratio, wound.length_mm / wound.width_mm, RATIO);
        let margin = within(Quantity::Margin, plan.margin_mm, MARGIN_MM);
        // Edges are freed about as far back as each must travel, and the bite needs.
        let undermined = Measure {
            least: Some(wound.width_mm / 2.0),
            ..Measure::up_to(Quantity::Undermining, plan.undermined_mm, None)
        };
        let ear = Measure::up_to(Quantity::DogEar, ear_mm, DOG_EAR_MM);
        let findings = [
            below(margin, Fault::NarrowMargin, DVec3::ZERO),
            off_lines.finding(Fault::AcrossLines, DVec3::ZERO),
            below(ratio, Fault::ShortEllipse, tip),
        ];
        Some(Self {
            measures: vec![off_lines, ratio, margin, undermined, ear],
            findings: findings.into_iter().flatten().collect(),
        })
    }

    pub fn of_removal(operation: &Operation) -> Self {
        let (world, exposure) = (&operation.world, &operation.log.exposure);
        let is_lost = |piece: &&_| exposure.covers(piece) && Limb::of(piece, None, world).is_none();
        let lost = world.finished_pieces().filter(|piece| operation.field().holds(piece)).find(is_lost);
        let left = lost.map_or((0.0, DVec3::ZERO), |piece| {
            (piece.thread.length(), piece.track.pairs[0].face_point(&world.points))
        });
        let taken = [
            (Quantity::Retained, left, 0.0, Fault::Retained),
            (Quantity::Dragged, exposure.dragged_mm, DRAGGED_MM, Fault::DraggedThrough),
            (Quantity::OutwardPull, exposure.outward_deg, OUTWARD_DEG, Fault::PulledAway),
        ];
        let taken = taken.map(|(quantity, (value, place), most, fault)| {
            let measure = Measure::up_to(quantity, value, most);
            (measure, measure.finding(fault, world.wound().chart(place)))
        });
        Self {
            measures: taken.map(|(measure, _)| measure).into(),
            findings: taken.iter().filter_map(|(_, found)| *found).collect(),
        }
    }
}
