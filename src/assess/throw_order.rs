//! The order and handedness of a knot's throws, from where along it the writhe is gained.

use super::knot::ReadThrow;
use crate::geometry::gauss_linking;
use crate::procedure::Wrap;
use glam::DVec3;
use std::ops::Range;

/// The writhe of one throw with n turns is about 2 n + this.
const WRITHE_BESIDE_TURNS: f64 = 1.0;
/// A throw's share of the knot's length follows its writhe only loosely, so it counts for this little.
const LENGTH_WEIGHT: f64 = 0.1;
/// Neighbours of one handedness look alike in either order. This slight misfit then puts the most turns first, as is usual.
const UNUSUAL_ORDER: f64 = 0.5;

/// The writhe gained over each of many equal shares of the knot, going outwards along both ends together.
pub fn writhe_profile(nodes: &[DVec3], long: &Range<usize>, tail: &Range<usize>) -> Vec<f64> {
    const SHARES: usize = 40;
    let mut links: Vec<(usize, usize)> = Vec::new();
    for (ends, outwards) in [(long, false), (tail, true)] {
        let length = |i: usize| nodes[i].distance(nodes[i + 1]);
        let (total, mut so_far) = ((ends.start..ends.end - 1).map(length).sum::<f64>(), 0.0);
        for i in ends.start..ends.end - 1 {
            let share = (so_far + length(i) / 2.0) / total;
            links.push((i, ((if outwards { share } else { 1.0 - share }) * SHARES as f64) as usize));
            so_far += length(i);
        }
    }
    let mut gained = [0.0; SHARES];
    for (k, &(i, first)) in links.iter().enumerate() {
        for &(j, second) in links[..k].iter().filter(|&&(j, _)| j + 1 < i) {
            gained[first.max(second)] += 2.0 * gauss_linking([nodes[i], nodes[i + 1]], [nodes[j], nodes[j + 1]]);
        }
    }
    gained.to_vec()
}

/// The order and handedness of throws with these turns that best explains the writhe `gained`.
pub fn best_fit(turns: &[u8], gained: &[f64]) -> Vec<ReadThrow> {
    orders(turns)
        .iter()
        .map(|order| fit(order, gained))
        .min_by(|a, b| a.misfit.total_cmp(&b.misfit))
        .unwrap_or_default()
        .throws
}

#[derive(Clone, Default)]
struct Fit {
    misfit: f64,
    throws: Vec<ReadThrow>,
}

/// Divides the shares among throws in this order, by dynamic programming.
fn fit(order: &[u8], gained: &[f64]) -> Fit {
    let size = |turns: u8| 2.0 * f64::from(turns) + WRITHE_BESIDE_TURNS;
    let size_per_share = order.iter().map(|&turns| size(turns)).sum::<f64>() / gained.len() as f64;
    let misfit = if order.iter().any(|&turns| turns > order[0]) { UNUSUAL_ORDER } else { 0.0 };
    // The best fit of the throws so far, by the share that they end at.
    let mut ending_at = vec![Fit { misfit, throws: Vec::new() }];
    for &turns in order {
        let best_to = |end: usize| {
            let starts = ending_at.iter().enumerate().take(end + 1).map(|(start, before)| {
                let writhe: f64 = gained[start..end].iter().sum();
                let [in_writhe, in_length] =
                    [writhe.abs(), (end - start) as f64 * size_per_share].map(|found| found - size(turns));
                (before.misfit + in_writhe * in_writhe + LENGTH_WEIGHT * in_length * in_length, before, writhe)
            });
            let (misfit, before, writhe) =
                starts.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every throw can start at 0");
            let throw = ReadThrow { turns, wrap: if writhe > 0.0 { Wrap::Over } else { Wrap::Under } };
            Fit { misfit, throws: [&before.throws[..], &[throw]].concat() }
        };
        ending_at = (0..=gained.len()).map(best_to).collect();
    }
    ending_at.pop().unwrap_or_default()
}

/// Every distinct order of a sorted list.
fn orders(turns: &[u8]) -> Vec<Vec<u8>> {
    let firsts = (0..turns.len()).filter(|&i| i == 0 || turns[i] != turns[i - 1]);
    let starting_with = |i: usize| {
        let rest = orders(&[&turns[..i], &turns[i + 1..]].concat());
        rest.into_iter().map(move |rest| [&turns[i..=i], &rest].concat())
    };
    if turns.is_empty() { vec![Vec::new()] } else { firsts.flat_map(starting_with).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run is a number of shares, and the writhe gained over them all.
    fn read(turns: &[u8], runs: &[(usize, f64)]) -> Vec<(u8, Wrap)> {
        let gained = runs.iter().flat_map(|&(shares, writhe)| vec![writhe / shares as f64; shares]);
        best_fit(turns, &Vec::from_iter(gained)).iter().map(|throw| (throw.turns, throw.wrap)).collect()
    }

    #[test]
    fn a_first_throw_that_is_drawn_out_long_is_still_read_as_one() {
        let runs = [(7, 0.0), (9, -5.2), (5, 0.0), (7, 2.5), (8, -3.3), (4, 3.1)];
        assert_eq!(read(&[1, 1, 1, 2], &runs), [(2, Wrap::Under), (1, Wrap::Over), (1, Wrap::Under), (1, Wrap::Over)]);
    }

    #[test]
    fn a_double_throw_is_found_wherever_it_is() {
        let runs = [(14, -3.0), (16, 4.8), (10, -3.0)];
        assert_eq!(read(&[1, 1, 2], &runs), [(1, Wrap::Under), (2, Wrap::Over), (1, Wrap::Under)]);
    }
}
