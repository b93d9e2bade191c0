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
/// The whole knot's writhe has the errors of all its throws, so it counts for less than one of theirs.
const TOTAL_WEIGHT: f64 = 0.5;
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

/// The order and handedness of throws with these turns that best explains the writhe `gained`, after its misfit. The total
/// counts too: it stays true when one end has been pulled out of step with the other, which blurs where each throw begins.
pub fn best_fit(turns: &[u8], gained: &[f64]) -> (f64, Vec<ReadThrow>) {
    let so_far = gained.iter().scan(0.0, |sum, writhe| Some(std::mem::replace(sum, *sum + writhe)));
    let total: f64 = gained.iter().sum();
    let so_far = Vec::from_iter(so_far.chain([total]));
    let mut best = (f64::INFINITY, Vec::new());
    for order in orders(turns) {
        let unusual = if order.iter().any(|&turns| turns > order[0]) { UNUSUAL_ORDER } else { 0.0 };
        for overs in 0..1 << order.len() {
            let wrap = |nth: usize| if overs >> nth & 1 == 1 { Wrap::Over } else { Wrap::Under };
            let throws =
                Vec::from_iter(order.iter().enumerate().map(|(nth, &turns)| ReadThrow { turns, wrap: wrap(nth) }));
            let in_total = throws.iter().map(writhe_of).sum::<f64>() - total;
            let least = unusual + TOTAL_WEIGHT * in_total * in_total;
            let misfit = if least < best.0 { least + misfit(&throws, &so_far) } else { least };
            if misfit < best.0 {
                best = (misfit, throws);
            }
        }
    }
    best
}

fn writhe_of(throw: &ReadThrow) -> f64 {
    (2.0 * f64::from(throw.turns) + WRITHE_BESIDE_TURNS) * if throw.wrap == Wrap::Over { 1.0 } else { -1.0 }
}

/// Divides the shares among these throws, by dynamic programming. `so_far` is the writhe before each share, and after all.
fn misfit(throws: &[ReadThrow], so_far: &[f64]) -> f64 {
    let size_per_share = throws.iter().map(|throw| writhe_of(throw).abs()).sum::<f64>() / (so_far.len() - 1) as f64;
    // The least misfit of the throws so far, by the share that they end at.
    let mut ending_at = vec![0.0];
    for writhe in throws.iter().map(writhe_of) {
        let best_to = |end: usize| {
            let starts = ending_at.iter().enumerate().take(end + 1).map(|(start, before)| {
                let in_writhe = so_far[end] - so_far[start] - writhe;
                let in_length = (end - start) as f64 * size_per_share - writhe.abs();
                before + in_writhe * in_writhe + LENGTH_WEIGHT * in_length * in_length
            });
            starts.fold(f64::INFINITY, f64::min)
        };
        ending_at = (0..so_far.len()).map(best_to).collect();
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
        best_fit(turns, &Vec::from_iter(gained)).1.iter().map(|throw| (throw.turns, throw.wrap)).collect()
    }

    #[test]
    fn a_first_throw_that_is_drawn_out_long_is_still_read_as_one() {
        let runs = [(7, 0.0), (9, -5.2), (5, 0.0), (7, 2.5), (8, -3.3), (4, 3.1)];
        assert_eq!(read(&[1, 1, 1, 2], &runs), [(2, Wrap::Under), (1, Wrap::Over), (1, Wrap::Under), (1, Wrap::Over)]);
    }

    /// The anchor of a demonstrated subcuticular stitch, in tenths. The run has pulled on one end alone.
    #[test]
    fn a_square_knot_whose_ends_are_out_of_step_is_no_granny() {
        let tenths = [
            0, 0, 0, -1, -2, -3, -1, -2, -1, -2, -2, 0, -1, 0, 0, 0, 3, -4, 3, -7, -7, 0, -4, 0, -3, -3, 0, -3, 0, -2,
            0, 0, 3, -2, 3, -1, -1, -5, -1, -6,
        ];
        let runs = tenths.map(|tenths| (1, f64::from(tenths) / 10.0));
        assert_eq!(read(&[1, 1, 2], &runs), [(2, Wrap::Under), (1, Wrap::Over), (1, Wrap::Under)]);
    }

    #[test]
    fn a_double_throw_is_found_wherever_it_is() {
        let runs = [(14, -3.0), (16, 4.8), (10, -3.0)];
        assert_eq!(read(&[1, 1, 2], &runs), [(1, Wrap::Under), (2, Wrap::Over), (1, Wrap::Under)]);
    }
}
