//! The score, out of 100. Past the gates, closure counts 60, the knot 25 and handling 15.

use super::measure::{Finding, Measure, Quantity};
use super::{Appraisal, Fault, KnotVerdict, Limits, Stitch, Verdict, WoundVerdict};
use crate::procedure::{Action, Limb, Operation, STEPS_PER_SAMPLE, Technique};
use crate::sim::needle::POINT_MM;
use serde::{Deserialize, Serialize};

const CLOSURE: f64 = 60.0;
const KNOT: f64 = 25.0;
const HANDLING: f64 = 15.0;
/// Work that fails a gate keeps this share of its marks, which is under any sensible pass mark.
const FAILED_SHARE: f64 = 0.4;
/// Each fault costs this share of its part, and each measure that is out of range up to as much again.
const FAULT_COST: f64 = 0.27;
/// The knot has fewer marks to lose, so its faults cost more of them.
const KNOT_FAULT_WEIGHT: f64 = 2.5;
/// A blunted needle costs this share of the handling, and nothing else.
const BLUNTING_COST: f64 = 0.6;
/// A needle that follows its own curve presses on its track with less than this.
const SIDEWAYS_N: f64 = 0.6;

/// Each count is of those beyond one for each bite that was kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handling {
    pub extra_punctures: usize,
    pub extra_grasps: usize,
    pub sideways_n: f64,
}

/// Why work fails whatever its marks, apart from its faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Shortfall {
    TooFewStitches,
    WrongTechnique,
    StitchesLeft,
}

impl Shortfall {
    pub fn is_unfinished(self) -> bool {
        self != Self::WrongTechnique
    }
}

/// What was asked for, and how it is to be judged.
#[derive(Default)]
pub struct Brief {
    /// A technique for each stitch.
    pub wanted: Vec<Technique>,
    /// Whether the wound must be shut from tip to tip.
    pub close_wound: bool,
    /// Whether the task is to take out the stitches on the skin. The rest are then not judged, but must be left in.
    pub removal: bool,
    pub limits: Limits,
    /// The step that handling counts from.
    pub since: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assessment {
    /// From the student's end of the wound.
    pub stitches: Vec<Verdict>,
    /// None if no stitch is finished, and in an attempt of version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wound: Option<WoundVerdict>,
    /// In place of both of those, on the knot board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub knot: Option<KnotVerdict>,
    /// In place of all three, when stitches are taken out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removal: Option<Appraisal>,
    /// Of an excision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Appraisal>,
    pub handling: Handling,
    pub shortfalls: Vec<Shortfall>,
    /// Closure, knot and handling. The first two are the worst of any stitch or the wound. They add up to the score.
    pub marks: [f64; 3],
    pub gates_passed: bool,
    pub score: u32,
}

impl Assessment {
    /// Of the finished stitches.
    pub fn of(operation: &Operation, brief: &Brief) -> Self {
        if brief.removal {
            return Self::of_removal(operation, brief);
        }
        let Brief { wanted, close_wound, limits, since, .. } = brief;
        let finished: Vec<Stitch> = Stitch::all(operation).into_iter().filter(|stitch| !stitch.in_hand).collect();
        let mut stitches = Vec::from_iter(finished.iter().map(|stitch| Verdict::of(stitch, operation, limits)));
        for &grip in operation.log.grips.iter().filter(|grip| grip.step >= *since && grip.from_point_mm < POINT_MM) {
            let miss =
                |stitch: &Stitch| stitch.crossings_y().map(|y| (y - grip.place.y).abs()).fold(f64::MAX, f64::min);
            let nearest = finished.iter().zip(&mut stitches).min_by(|a, b| miss(a.0).total_cmp(&miss(b.0)));
            nearest.into_iter().for_each(|(_, verdict)| verdict.add_blunting(grip));
        }
        let handling = Handling::of(operation, &finished, *since);
        let wound = (!finished.is_empty()).then(|| WoundVerdict::of(&finished, *close_wound, operation, limits));
        let count = |technique| stitches.iter().filter(|stitch| stitch.recognised == technique).count();
        let field = operation.field();
        let knot = (field.is_board() && !field.is_threaded()).then(|| KnotVerdict::of(&operation.world));
        let shortfalls = Vec::from_iter(match () {
            () if knot.is_some() => None,
            () if stitches.len() < wanted.len().max(1) => Some(Shortfall::TooFewStitches),
            () if wanted.iter().any(|&one| count(one) < wanted.iter().filter(|&&other| other == one).count()) => {
                Some(Shortfall::WrongTechnique)
            }
            () => None,
        });
        let plan = Appraisal::of_plan(operation).filter(|_| !finished.is_empty());
        Self { stitches, wound, knot, plan, shortfalls, ..Self::blank(handling) }.marked()
    }

    fn of_removal(operation: &Operation, brief: &Brief) -> Self {
        let buried = brief.wanted.iter().filter(|technique| technique.is_buried).count();
        let shortfall = match () {
            () if Limb::next(&operation.world, None, 0.0).is_some() => Some(Shortfall::StitchesLeft),
            () => (operation.field().stitch_places().len() < buried).then_some(Shortfall::TooFewStitches),
        };
        let (removal, handling) = (Some(Appraisal::of_removal(operation)), Handling::of(operation, &[], brief.since));
        Self { removal, shortfalls: Vec::from_iter(shortfall), ..Self::blank(handling) }.marked()
    }

    fn blank(handling: Handling) -> Self {
        let (stitches, wound, knot, removal, plan, shortfalls, marks) = Default::default();
        Self { stitches, wound, knot, removal, plan, handling, shortfalls, marks, gates_passed: false, score: 0 }
    }

    /// Whether there is more of the task to do.
    pub fn is_short(&self) -> bool {
        self.shortfalls.iter().any(|shortfall| shortfall.is_unfinished())
    }

    fn marked(self) -> Self {
        let (handling, mut result) = (self.handling, self);
        result.gates_passed = result.shortfalls.is_empty() && !result.faults().into_iter().any(Fault::fails);
        let worst = |part| result.judged().map(|judged| share(judged, part)).reduce(f64::min).unwrap_or(0.0).max(0.0);
        let blunting = if result.faults().contains(&Fault::Blunted) { BLUNTING_COST } else { 0.0 };
        let handled = if result.judged().next().is_none() { 0.0 } else { (handling.share() - blunting).max(0.0) };
        let kept = if result.gates_passed { 1.0 } else { FAILED_SHARE };
        let marks = [CLOSURE * worst(Part::Closure), KNOT * worst(Part::Knot), HANDLING * handled];
        result.marks = marks.map(|mark| (kept * mark).round());
        Self { score: result.marks.iter().sum::<f64>() as u32, ..result }
    }

    /// What was measured and found in each stitch, and in the wound.
    fn judged(&self) -> impl Iterator<Item = (&[Measure], &[Finding])> {
        let stitches = self.stitches.iter().map(|stitch| (&stitch.measures[..], &stitch.findings[..]));
        let wound = self.wound.iter().map(|wound| (&wound.measures[..], &wound.findings[..]));
        let others = self.removal.iter().chain(&self.plan).map(|other| (&other.measures[..], &other.findings[..]));
        stitches.chain(wound).chain(others).chain(self.knot.iter().map(|knot| (&knot.measures[..], &knot.findings[..])))
    }

    pub fn recognised(&self) -> Vec<Technique> {
        self.stitches.iter().map(|stitch| stitch.recognised).collect()
    }

    /// Whether its figures bear each other out, as those of an edited file may not. With `before_failing`, the marks are
    /// unrounded and have yet to lose the share that failing costs.
    pub fn adds_up(&self, before_failing: bool) -> bool {
        let kept = if self.gates_passed { 1.0 } else { FAILED_SHARE };
        let marks = self.marks.map(|mark| if before_failing { kept * mark } else { mark });
        let within = marks.iter().zip([CLOSURE, KNOT, HANDLING]).all(|(mark, most)| (0.0..=kept * most).contains(mark));
        let faults = self.faults();
        // Version 1 did not fail a strangled stitch.
        let fails = faults.iter().any(|&fault| fault.fails() && !(before_failing && fault == Fault::Strangled));
        let unpaid =
            !faults.is_empty() && self.score == 100 || self.gates_passed && (fails || !self.shortfalls.is_empty());
        within && !unpaid && (marks.iter().sum::<f64>() - f64::from(self.score)).abs() < 0.51
    }

    /// Each fault once, the gravest first.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::from_iter(self.judged().flat_map(|(_, findings)| findings).map(|found| found.fault));
        faults.sort_by_key(|&fault| (!fault.fails(), fault));
        faults.dedup();
        faults
    }
}

impl Verdict {
    /// The most that any work can score with this stitch in it, if no fault fails it.
    pub fn most_score(&self) -> f64 {
        let kept = |part| share((&self.measures, &self.findings), part).max(0.0);
        CLOSURE * kept(Part::Closure) + KNOT * kept(Part::Knot) + HANDLING
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Closure,
    Knot,
}

/// What is left of one part's marks. A measure costs most at half a millimetre, or half a newton, beyond its range.
fn share((measures, findings): (&[Measure], &[Finding]), part: Part) -> f64 {
    use Fault::*;
    let counts = |of_the_knot: bool| of_the_knot == (part == Part::Knot);
    let is_of_the_knot = |fault| matches!(fault, UpsideDown | Straddle | Granny | SlidingKnot | FewThrows | LongEars);
    let faults =
        findings.iter().filter(|found| found.fault != Blunted && counts(is_of_the_knot(found.fault))).count() as f64;
    let own = measures.iter().filter(|measure| counts(measure.quantity == Quantity::KnotDepth));
    let misses: f64 = own.map(|measure| 2.0 * measure.excess().clamp(0.0, 0.5)).sum();
    1.0 - FAULT_COST * (faults * if part == Part::Knot { KNOT_FAULT_WEIGHT } else { 1.0 } + misses)
}

impl Handling {
    fn of(operation: &Operation, finished: &[Stitch], since: u32) -> Self {
        let (log, actions) = (&operation.log, &operation.recording().actions);
        let grasps = actions.iter().filter(|(_, action)| matches!(action, Action::GraspEdge { .. })).map(|&(at, _)| at);
        let own = finished.iter().filter(|stitch| !log.was_tied_before(stitch.bridge, since, &operation.world));
        let bites: usize = own.map(Stitch::bites_taken).sum();
        let extra =
            |steps: &mut dyn Iterator<Item = u32>| steps.filter(|&at| at >= since).count().saturating_sub(bites);
        let samples = log.samples.iter().skip((since / STEPS_PER_SAMPLE) as usize);
        Self {
            extra_punctures: extra(&mut log.punctures.iter().copied()),
            extra_grasps: extra(&mut { grasps }),
            sideways_n: samples.map(|sample| f64::from(sample.sideways_n)).fold(0.0, f64::max),
        }
    }

    fn share(&self) -> f64 {
        let sideways = (self.sideways_n / SIDEWAYS_N - 1.0).clamp(0.0, 1.0);
        (1.0 - 0.15 * self.extra_punctures as f64 - 0.07 * self.extra_grasps as f64 - 0.35 * sideways).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tissue::Side;

    #[test]
    fn a_placed_stitch_excuses_none_of_the_students_own_grasps() {
        let mut operation = Operation::stitched();
        let since = operation.recording().steps;
        operation.act(Action::GraspEdge { side: Side::Left, y_mm: 8.0 }).unwrap();
        let extra = |since| Assessment::of(&operation, &Brief { since, ..Brief::default() }).handling.extra_grasps;
        assert_eq!([extra(0), extra(since)], [1, 1]);
    }

    #[test]
    fn the_marks_add_up_to_the_score_whether_or_not_the_work_passes() {
        for close_wound in [false, true] {
            let result = Assessment::of(&Operation::stitched(), &Brief { close_wound, ..Brief::default() });
            assert_eq!((result.gates_passed, result.score <= 40), (!close_wound, close_wound), "{result:?}");
            assert_eq!(result.marks.iter().sum::<f64>(), f64::from(result.score));
        }
    }
}
