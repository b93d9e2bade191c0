//! Reads a knot from the thread's geometry alone. It never sees how the knot was tied.
//!
//! The curve is closed and its determinant taken. Each throw multiplies that: by 3 if single, 5 if double, 7 if triple.
//! The writhe then gives the throws their order and handedness.

use super::Fault;
use super::measure::Finding;
use super::throw_order::{best_fit, writhe_profile};
use crate::geometry::{closest_between_segments, knot_determinant};
use crate::procedure::Wrap;
use glam::DVec3;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

/// Strands nearer than this many diameters are in the knot.
const TOUCHING: f64 = 1.6;
/// A knot slides if one end does less than this share of the other's turning in it.
const SLIDING_SHARE: f64 = 0.4;
const CLEAR_MM: f64 = 8.0;
const STANDING_OUT_MM: f64 = 3.2;
const MOST_THROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum KnotKind {
    OneThrow,
    Square,
    Surgeons,
    Granny,
    Sliding,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadThrow {
    pub turns: u8,
    pub wrap: Wrap,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Knot {
    /// From the tissue outwards.
    pub throws: Vec<ReadThrow>,
    pub kind: KnotKind,
    /// Such as `2=1=1`: `=` where the handedness alternates, and `x` where it repeats.
    pub notation: String,
    #[serde(skip)]
    pub centre: DVec3,
    /// The nodes of each end that are in it: the long end's, then the tail's.
    #[serde(skip)]
    pub nodes: [Range<usize>; 2],
    /// How badly that order of throws explains its writhe.
    #[serde(skip)]
    pub(super) misfit: f64,
}

impl Knot {
    /// The knot that joins the two ends of a thread, whose nodes `looped` lie between them, round the tissue.
    pub fn read(nodes: &[DVec3], looped: Range<usize>, diameter: f64) -> Option<Self> {
        let [long, tail] = extent(nodes, &looped, diameter)?;
        let mean = |points: &mut dyn Iterator<Item = usize>| {
            let (sum, count) = points.fold((DVec3::ZERO, 0.0), |(sum, count), i| (sum + nodes[i], count + 1.0));
            sum / count
        };
        let centre = mean(&mut long.clone().chain(tail.clone()));
        let (whole, outwards) = match with_free_ends(nodes, long.start..tail.end, centre) {
            Some(whole) => (whole, DVec3::Z),
            None => {
                let outermost =
                    long.clone().take(long.len() / 3 + 1).chain(tail.clone().rev().take(tail.len() / 3 + 1));
                let from_loop = (centre - mean(&mut (long.end - 1..=tail.start))).normalize_or(DVec3::Z);
                // One throw is its own last. Each one more shows better which way they are stacked.
                let outwards = mean(&mut { outermost }) - centre + from_loop * (0.3 * diameter);
                // A little more of each ear takes it clear of the knot.
                (long.start.saturating_sub(3)..nodes.len().min(tail.end + 3), outwards.normalize_or(DVec3::Z))
            }
        };
        let turns = turns_in(agreed_determinant(&nodes[whole], outwards))?;
        let (misfit, throws) = best_fit(&turns, &writhe_profile(nodes, &long, &tail));

        let (a, b) = (turning(&nodes[long.clone()]), turning(&nodes[tail.clone()]));
        let kind = match throws.as_slice() {
            [_] => KnotKind::OneThrow,
            _ if a.min(b) < SLIDING_SHARE * a.max(b) => KnotKind::Sliding,
            _ if throws.windows(2).any(|pair| pair[0].wrap == pair[1].wrap) => KnotKind::Granny,
            _ if throws[0].turns > 1 => KnotKind::Surgeons,
            _ => KnotKind::Square,
        };
        let mut notation = throws[0].turns.to_string();
        for pair in throws.windows(2) {
            let joint = if pair[0].wrap == pair[1].wrap { 'x' } else { '=' };
            write!(notation, "{joint}{}", pair[1].turns).expect("a string takes any text");
        }
        Some(Self { throws, kind, notation, centre, nodes: [long, tail], misfit })
    }

    /// What is wrong with a knot, or with having none, in a thread that `needs` so many throws.
    pub(super) fn findings(knot: Option<&Self>, needs: usize, place: DVec3) -> Vec<Finding> {
        let (throws, kind) = (knot.map_or(0, |knot| knot.throws.len()), knot.map(|knot| knot.kind));
        let faults = [
            (throws < needs).then_some(Fault::FewThrows),
            (kind == Some(KnotKind::Granny)).then_some(Fault::Granny),
            (kind == Some(KnotKind::Sliding)).then_some(Fault::SlidingKnot),
        ];
        faults
            .into_iter()
            .flatten()
            .map(|fault| Finding { fault, value: throws as f64, limit: needs as f64, place })
            .collect()
    }
}

/// The nodes over which the two ends touch each other.
fn extent(nodes: &[DVec3], looped: &Range<usize>, diameter: f64) -> Option<[Range<usize>; 2]> {
    let link = |i: usize| [nodes[i], nodes[i + 1]];
    let pairs = (0..looped.start).flat_map(|a| (looped.end..nodes.len() - 1).map(move |b| (a, b)));
    let touching = pairs.filter(|&(a, b)| closest_between_segments(link(a), link(b)).1.length() < TOUCHING * diameter);
    let widen = |range: Range<usize>, other: Range<usize>| range.start.min(other.start)..range.end.max(other.end);
    touching.map(|(a, b)| [a..a + 2, b..b + 2]).reduce(|[a, b], [c, d]| [widen(a, c), widen(b, d)])
}

/// The knot and its ends as far as they are well clear of it, if both are that long or stand out as ears on the skin do.
/// Such ends are joined overhead, as a surgeon would lift them. Nearer in, a throw that is pulled square to its loop, or a
/// knot that has toppled, could be read as a turn more or less.
fn with_free_ends(nodes: &[DVec3], knot: Range<usize>, centre: DVec3) -> Option<Range<usize>> {
    let clear = |&i: &usize| nodes[i].distance(centre) > CLEAR_MM;
    // What an ear hangs below the knot does not count, since it would be lifted past the loop.
    let ear = |i: usize| ((nodes[i] - centre).max(DVec3::MIN.with_z(0.0)).length() > STANDING_OUT_MM).then_some(i);
    let first = (0..knot.start).rev().find(clear).or(ear(0))?;
    Some(first..(knot.end..nodes.len()).find(clear).or(ear(nodes.len() - 1))? + 1)
}

/// One way of closing the curve may pass back through the knot, so several are tried.
pub fn agreed_determinant(curve: &[DVec3], outwards: DVec3) -> u64 {
    let ((right, up), mut votes) = (outwards.any_orthonormal_pair(), BTreeMap::new());
    for (x, y) in [-0.6, 0.03, 0.6].into_iter().flat_map(|x| [-0.6, 0.02, 0.6].map(|y| (x, y))) {
        *votes.entry(knot_determinant(curve, (outwards + right * x + up * y).normalize())).or_insert(0) += 1;
    }
    votes.into_iter().max_by_key(|&(_, count)| count).map_or(1, |(determinant, _)| determinant)
}

/// The turns of each throw, in no order. None if it is no knot. A throw that has picked up an extra crossing is no
/// twist of any number of turns, and counts as a double one.
fn turns_in(mut determinant: u64) -> Option<Vec<u8>> {
    let mut turns = Vec::new();
    for (factor, count) in [(3, 1), (5, 2), (7, 3)] {
        while determinant > 1 && determinant.is_multiple_of(factor) {
            determinant /= factor;
            turns.push(count);
        }
    }
    turns.extend((determinant > 1).then_some(2));
    (1..=MOST_THROWS).contains(&turns.len()).then_some(turns)
}

/// How far a run of thread turns, in all.
pub fn turning(nodes: &[DVec3]) -> f64 {
    nodes.windows(3).map(|at| (at[1] - at[0]).normalize().distance((at[2] - at[1]).normalize())).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From a demonstration. Its determinant is 13 x 3 x 3.
    #[test]
    fn a_tangled_first_throw_counts_as_one_throw() {
        let stored = include_str!("../../tests/data/tangled-knot.json");
        let ([from, to], nodes): ([usize; 2], Vec<DVec3>) = serde_json::from_str(stored).unwrap();
        assert_eq!(Knot::read(&nodes, from..to, 0.19).unwrap().notation, "2=1=1");
    }

    /// The last knot of a demonstrated run, which has four throws, and lies on its side with a short ear.
    #[test]
    fn a_toppled_knot_loses_no_throw() {
        let stored = include_str!("../../tests/data/toppled-knot.json");
        let ([from, to], nodes): ([usize; 2], Vec<DVec3>) = serde_json::from_str(stored).unwrap();
        assert_eq!(Knot::read(&nodes, from..to, 0.19).unwrap().throws.len(), 4);
    }
}
