//! The measurements of one finished stitch, each against its range, and the faults that they show.

use super::measure::{Finding, Measure, Quantity};
use super::recognition::Passage;
use super::run::{Finish, Run, sinking_bites};
use super::{Edges, Fault, Knot, Limits, Stitch};
use crate::procedure::materials::bite_scale;
use crate::procedure::{Bite, CHAIN_THROWS, Crossing, Grip, Operation, Technique};
use crate::sim::needle::POINT_MM;
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The two bites may differ by this much in depth and reach together, on abdominal skin.
const ASYMMETRY_MM: f64 = 1.0;
/// The end of a running stitch counts as sunk unless it stands this far above the edges.
const PROUD_MM: f64 = 0.2;
/// The advances of a run on the skin may differ by this much, and the tensions in its loops by this much.
const UNEVEN_MM: f64 = 2.0;
const UNEVEN_N: f64 = 1.0;
const WHOLE_SKIN: f64 = 0.9;
const USUAL_REACH_MM: f64 = 3.2;
/// Two bites on one side are one within the other if they are this near along the wound.
const NESTED_MM: f64 = 2.0;
/// The least load that the tension at first contact is taken to be. Lips that others have shut meet at none.
const LEAST_CONTACT_N: f64 = 0.9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    pub at_mm: f64,
    pub recognised: Technique,
    /// Such as `2=1=1`. None if the ends are in no knot.
    pub knot: Option<String>,
    pub measures: Vec<Measure>,
    pub findings: Vec<Finding>,
}

impl Verdict {
    pub fn of(stitch: &Stitch, operation: &Operation, limits: &Limits) -> Self {
        let mut verdict = Self {
            at_mm: stitch.y_mm,
            recognised: stitch.technique,
            knot: stitch.knot.as_ref().map(|knot| knot.notation.clone()),
            measures: Vec::new(),
            findings: Vec::new(),
        };
        verdict.judge_closure(stitch, operation, limits);
        verdict.judge_bites(stitch, operation, limits);
        verdict.judge_knot(stitch, operation, limits);
        verdict.judge_run_on_skin(stitch);
        verdict.findings.iter_mut().for_each(|finding| finding.place = operation.world.wound().chart(finding.place));
        verdict.findings.sort_by_key(|finding| (!finding.fault.fails(), finding.fault));
        verdict.findings.dedup_by_key(|finding| finding.fault);
        verdict
    }

    /// Charges it with a grasp on the needle's point, unless it has been with one.
    pub fn add_blunting(&mut self, Grip { from_point_mm: value, place, .. }: Grip) {
        let is_first = !self.faults().any(|fault| fault == Fault::Blunted);
        self.find(Fault::Blunted, is_first, [value, POINT_MM], place);
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.findings.iter().map(|finding| finding.fault)
    }

    fn find(&mut self, fault: Fault, found: bool, [value, limit]: [f64; 2], place: DVec3) {
        self.findings.extend(found.then_some(Finding { fault, value, limit, place }));
    }

    /// A running stitch is measured wherever it crosses the wound, and each measure is the worst of those.
    fn judge_closure(&mut self, stitch: &Stitch, operation: &Operation, limits: &Limits) {
        let kinds = match stitch.chain() {
            Some(chain) => [if chain.is_round_stitch { Bridge::Looped } else { Bridge::Knotted }, Bridge::Running],
            None => [Bridge::Looped; 2],
        };
        let later = stitch.later_bridges().into_iter().rev().enumerate().map(|(i, bites)| (bites, kinds[i.min(1)]));
        let bridges = [(stitch.opposed, Bridge::Looped)].into_iter().chain(later);
        let taken = bridges.map(|(bites, kind)| measures_across(bites, kind, stitch.technique, operation, limits));
        let worst = taken.reduce(|worst, next| {
            std::array::from_fn(|i| if next[i].0.excess() > worst[i].0.excess() { next[i] } else { worst[i] })
        });
        // A running thread crosses the wound once for each bite, where a loop crosses it twice. A large bite spreads its load.
        let reach_mm = stitch.opposed.iter().map(|bite| bite.entry.back_mm.max(bite.exit.back_mm)).sum::<f64>() / 2.0;
        let share =
            if stitch.chain().is_some() { 2.0 } else { (reach_mm / USUAL_REACH_MM).max(1.0) } * limits.tension_ratio;
        let most = stitch.first_contact_n.map(|met| share * met.max(LEAST_CONTACT_N));
        let tension = Measure::up_to(Quantity::Tension, stitch.tension_n, most);
        for (measure, place) in worst.into_iter().flatten().chain([(tension, stitch.passages[0].apex)]) {
            self.measures.push(measure);
            let inverted =
                Finding { fault: Fault::Inversion, value: measure.value, limit: -limits.inversion_mm, place };
            self.findings.extend(match measure.quantity {
                Quantity::Gap => measure.finding(Fault::Loose, place),
                Quantity::Step => measure.finding(Fault::StepOff, place),
                Quantity::Eversion => Some(inverted).filter(|found| found.value < found.limit),
                Quantity::Shear => measure.finding(Fault::Shear, place),
                Quantity::Tension => measure.finding(Fault::Strangled, place),
                _ => None,
            });
        }
        if let Some(run) = &stitch.run {
            let middle = run.bridges.get(run.bridges.len() / 2).map(|[_, bite]| bite.entry.y_mm);
            self.at_mm = self
                .findings
                .first()
                .map(|finding| operation.world.wound().chart(finding.place).y)
                .or(middle)
                .unwrap_or(self.at_mm);
        }
    }

    fn judge_run_on_skin(&mut self, stitch: &Stitch) {
        let Some(Run { bridges, finish: Finish::Loop(knot, tensions) }) = &stitch.run else { return };
        let spread = |all: &[f64]| all.iter().flat_map(|a| all.iter().map(move |b| a - b)).fold(0.0, f64::max);
        let places = Vec::from_iter([stitch.y_mm].into_iter().chain(stitch.crossings_y().take(bridges.len())));
        let advances = Vec::from_iter(places.windows(2).map(|pair| pair[0] - pair[1]));
        self.measures.push(Measure::up_to(Quantity::UnevenSpacing, spread(&advances), UNEVEN_MM));
        self.measures.push(Measure::up_to(Quantity::UnevenTension, spread(tensions), UNEVEN_N));
        let place = knot.as_ref().map_or(bridges[bridges.len() - 1][1].exit.position, |knot| knot.centre);
        self.findings.extend(Knot::findings(knot.as_ref(), stitch.throws_needed, place));
    }

    fn judge_bites(&mut self, stitch: &Stitch, operation: &Operation, limits: &Limits) {
        // The pass that sinks a running stitch's knot is meant to leave through the skin.
        let bites = Vec::from_iter(stitch.passages.iter().skip(2).map(|passage| passage.bite));
        let sinking = stitch.chain().map_or(0, |_| sinking_bites(&bites));
        let passages = &stitch.passages[..stitch.passages.len() - sinking];
        // A bite that lies within another on its own side, as a mattress's near one does, bears no load and is meant to be small.
        let is_within = |inner: &Passage, outer: &Passage| {
            let (inner_at, outer_at) = (inner.bite.entry, outer.bite.entry);
            inner_at.side == outer_at.side
                && (inner_at.y_mm - outer_at.y_mm).abs() < NESTED_MM
                && !stitch.technique.is_buried
        };
        let holding_mm = |inner| {
            passages
                .iter()
                .filter(|outer| is_within(inner, outer))
                .map(|outer| outer.in_dermis_mm)
                .fold(inner.in_dermis_mm, f64::max)
        };
        let held = passages.iter().map(|passage| (holding_mm(passage), passage));
        let (held_mm, thinnest) = held.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a stitch has bites");
        // A bite that goes straight through thin skin holds all that there is.
        let dermis = [held_mm, limits.dermis_mm.min(WHOLE_SKIN * operation.settings.site.skin_mm())];
        self.find(Fault::FatOnly, dermis[0] < dermis[1], dermis, thinnest.apex);
        if let Some((value, entry)) = stitch.shallowest_entry() {
            let least = (entry.surface == Surface::Top).then_some(limits.entry_deg);
            self.measures.push(Measure { quantity: Quantity::EntryAngle, value, least, most: None });
            self.find(
                Fault::Skimming,
                least.is_some_and(|least| value < least),
                [value, limits.entry_deg],
                entry.position,
            );
        }
        if !stitch.technique.is_buried {
            return;
        }
        let mut crossings = passages.iter().flat_map(|passage| [passage.bite.entry, passage.bite.exit]);
        if let Some(hole) = crossings.find(|crossing| crossing.surface == Surface::Top) {
            self.find(Fault::Buttonhole, true, [hole.back_mm, 0.0], hole.position);
        } else {
            // Thin skin has no room for the whole limit.
            let highest = passages.iter().min_by(|a, b| a.apex_mm.total_cmp(&b.apex_mm)).expect("a stitch has bites");
            let room = operation.settings.site.skin_mm() / 6.0;
            let depth = [highest.apex_mm, limits.dimple_mm.min(room)];
            self.find(Fault::Dimple, depth[0] < depth[1], depth, highest.apex);
        }
        // The ends must leave deeper than the bridge, or further back.
        let [first, last] = stitch.opposed;
        let remoteness = |crossings: [Crossing; 2]| crossings.iter().map(|at| at.depth_mm + at.back_mm).sum::<f64>();
        let upside_down = remoteness([first.entry, last.exit]) < remoteness([first.exit, last.entry]);
        let knot = stitch.knot.as_ref().map_or(first.entry.position, |knot| knot.centre);
        self.find(Fault::UpsideDown, upside_down, [first.entry.depth_mm, first.exit.depth_mm], knot);
    }

    fn judge_knot(&mut self, stitch: &Stitch, operation: &Operation, limits: &Limits) {
        let (knot, skin_mm) = (stitch.knot.as_ref(), operation.settings.site.skin_mm());
        let place = knot.map_or(stitch.opposed[0].entry.position, |knot| knot.centre);
        self.findings.extend(Knot::findings(knot, stitch.throws_needed, place));
        if !stitch.technique.is_buried {
            return;
        }
        let depth =
            |value| Measure { quantity: Quantity::KnotDepth, value, least: Some(2.0 / 3.0 * skin_mm), most: None };
        self.measures.extend(stitch.knot_depth_mm.map(depth));
        // A knot that is upside down or straddles is high for that reason, and not for its ears.
        if !self.faults().any(|fault| fault == Fault::UpsideDown) {
            self.find(Fault::Straddle, stitch.straddles, [stitch.knot_depth_mm.unwrap_or_default(), 0.0], place);
            if let Some(ears) = stitch.ears {
                let shallow = ears.cover_mm < limits.cover_mm.min(skin_mm / 4.0) && !stitch.straddles;
                let long = ears.longest_mm > limits.ear_mm;
                self.find(Fault::LongEars, shallow || long, [ears.longest_mm, limits.ear_mm], ears.highest);
            }
        }
        if let Some(run) = stitch.chain() {
            let throws = [run.throws, CHAIN_THROWS].map(|count| count as f64);
            self.find(Fault::FewThrows, throws[0] < throws[1], throws, run.knot);
            let proud_mm = run.highest.z - Edges::over(run.highest, operation).middle.z;
            self.find(
                Fault::LongEars,
                proud_mm > PROUD_MM,
                [run.highest.distance(run.knot), limits.ear_mm],
                run.highest,
            );
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bridge {
    Looped,
    /// Its bites are not mirror images, so only their depths are compared.
    Running,
    /// The last of a run that has no closing stitch. The knot lies between the lips there, so the gap is taken beside it.
    Knotted,
}

/// Each with its place.
fn measures_across(
    [first, second]: [Bite; 2],
    kind: Bridge,
    technique: Technique,
    operation: &Operation,
    limits: &Limits,
) -> [(Measure, DVec3); 5] {
    let (wound, y) = (operation.world.wound(), first.exit.y_mm.midpoint(second.entry.y_mm));
    let (edges, bridge) = (Edges::at(y, operation), first.exit.position.midpoint(second.entry.position));
    let difference = |a: Crossing, b: Crossing| (a.depth_mm - b.depth_mm).abs() + (a.back_mm - b.back_mm).abs();
    let asymmetry = difference(first.exit, second.entry).max(if kind != Bridge::Looped {
        0.0
    } else {
        difference(first.entry, second.exit)
    });
    let (up_to, [least, most]) = (Measure::up_to, technique.eversion.map(|share| share * wound.skin_mm));
    let gap_mm = operation.field().gap_at(y, if kind == Bridge::Knotted { 3.0 } else { 1.0 }).max(0.0);
    let eversion = up_to(Quantity::Eversion, edges.eversion_mm, most);
    [
        (up_to(Quantity::Gap, gap_mm, limits.gap_mm), bridge),
        (up_to(Quantity::Step, edges.step_mm.abs(), limits.step_mm), edges.middle),
        (Measure { least: Some(least - limits.inversion_mm), ..eversion }, edges.middle),
        (up_to(Quantity::Asymmetry, asymmetry, ASYMMETRY_MM * bite_scale(wound)), bridge),
        (up_to(Quantity::Shear, (first.exit.y_mm - second.entry.y_mm).abs(), limits.shear_mm), bridge),
    ]
}
