//! The score, out of 100. Past the gates, closure counts 60, the knot 25 and handling 15.

use super::verdict::{Quantity, Verdict};
use super::{Fault, Limits, Stitch};
use crate::procedure::{Action, Operation, STEPS_PER_SAMPLE, Technique};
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
/// A needle that follows its own curve presses on its track with less than this.
const SIDEWAYS_N: f64 = 0.6;

/// Each count is of those beyond one for each bite that was kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    pub extra_punctures: usize,
    pub extra_grasps: usize,
    pub sideways_n: f64,
}

/// Why work fails whatever its marks, apart from its faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortfall {
    TooFewStitches,
    WrongTechnique,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// From the student's end of the wound.
    pub stitches: Vec<Verdict>,
    pub handling: Handling,
    pub shortfalls: Vec<Shortfall>,
    /// Closure, knot and handling. The first two are those of the worst stitch.
    pub marks: [f64; 3],
    pub gates_passed: bool,
    pub score: u32,
}

impl Assessment {
    /// Of the finished stitches. `wanted` has a technique for each stitch that was asked for, and handling counts from
    /// the step `since`.
    pub fn of(operation: &Operation, wanted: &[Technique], limits: &Limits, since: u32) -> Self {
        let finished: Vec<Stitch> = Stitch::all(operation).into_iter().filter(|stitch| !stitch.in_hand).collect();
        let stitches: Vec<Verdict> = finished.iter().map(|stitch| Verdict::of(stitch, operation, limits)).collect();
        let handling = Handling::of(operation, &finished, since);
        let count = |technique| stitches.iter().filter(|stitch| stitch.recognised == technique).count();
        let shortfalls = Vec::from_iter(match () {
            () if stitches.len() < wanted.len().max(1) => Some(Shortfall::TooFewStitches),
            () if wanted.iter().any(|&one| count(one) < wanted.iter().filter(|&&other| other == one).count()) => {
                Some(Shortfall::WrongTechnique)
            }
            () => None,
        });
        let worst = |share: fn(&Verdict) -> f64| stitches.iter().map(share).reduce(f64::min).unwrap_or(0.0).max(0.0);
        let handled = if stitches.is_empty() { 0.0 } else { handling.share() };
        let marks = [CLOSURE * worst(closure_share), KNOT * worst(knot_share), HANDLING * handled];
        let gates_passed = shortfalls.is_empty() && !stitches.iter().flat_map(Verdict::faults).any(Fault::fails);
        let score = marks.iter().sum::<f64>() * if gates_passed { 1.0 } else { FAILED_SHARE };
        Self { stitches, handling, shortfalls, marks, gates_passed, score: score.round() as u32 }
    }

    /// Each fault once, the gravest first.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults: Vec<Fault> = self.stitches.iter().flat_map(Verdict::faults).collect();
        faults.sort_by_key(|&fault| (!fault.fails(), fault));
        faults.dedup();
        faults
    }
}

fn is_of_the_knot(fault: Fault) -> bool {
    use Fault::*;
    matches!(fault, UpsideDown | Straddle | Granny | SlidingKnot | FewThrows | LongEars)
}

/// From 0 at the edge of its range to 1 at half a millimetre, or half a newton, beyond.
fn miss(verdict: &Verdict, of_the_knot: bool) -> f64 {
    let measures = verdict.measures.iter().filter(|measure| (measure.quantity == Quantity::KnotDepth) == of_the_knot);
    measures.map(|measure| (2.0 * measure.excess()).min(1.0)).sum()
}

fn closure_share(verdict: &Verdict) -> f64 {
    let faults = verdict.faults().filter(|&fault| !is_of_the_knot(fault)).count();
    1.0 - FAULT_COST * (faults as f64 + miss(verdict, false))
}

fn knot_share(verdict: &Verdict) -> f64 {
    let faults = verdict.faults().filter(|&fault| is_of_the_knot(fault)).count();
    1.0 - FAULT_COST * (KNOT_FAULT_WEIGHT * faults as f64 + miss(verdict, true))
}

impl Handling {
    fn of(operation: &Operation, finished: &[Stitch], since: u32) -> Self {
        let (log, actions) = (&operation.log, &operation.recording().actions);
        let grasps = actions.iter().filter(|(_, action)| matches!(action, Action::GraspEdge { .. })).map(|&(at, _)| at);
        let own = finished.iter().filter(|stitch| !operation.was_tied_before(stitch.bridge, since));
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
        let extra = |since| Assessment::of(&operation, &[], &Limits::default(), since).handling.extra_grasps;
        assert_eq!([extra(0), extra(since)], [1, 1]);
    }
}
