//! Where the stitches of a whole closure go along the wound.

/// Each tip of the wound is this long, and shuts without a stitch.
pub const UNSEWN_MM: f64 = 3.0;

fn pitch_mm(count: usize, length_mm: f64) -> f64 {
    (length_mm - 2.0 * UNSEWN_MM) / count as f64
}

/// `count` places spread evenly, working towards the student, so that the ends of each stitch lie in open wound.
pub fn evenly(count: usize, length_mm: f64) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| pitch_mm(count, length_mm) * ((count - 1) as f64 / 2.0 - index as f64))
}

/// The place that halves the longest stretch left open, as nearly as lets `count` stitches end up evenly spread.
pub fn halving_y(placed: &[f64], count: usize, length_mm: f64) -> f64 {
    let pitch = pitch_mm(count, length_mm);
    // Each tip stands for a stitch one pitch beyond the outermost.
    let end = pitch * (count + 1) as f64 / 2.0;
    let mut bounds = [placed, &[-end, end]].concat();
    bounds.sort_by(f64::total_cmp);
    let stretches = bounds.windows(2).map(|pair| (pair[0], pair[1]));
    let (from, to) = stretches.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0))).unwrap_or_default();
    let parts = ((to - from) / pitch).round().max(2.0);
    // Of two places that are as near to half-way, the wound is wider at the inner one.
    let [near, far] = [(parts / 2.0).floor(), (parts / 2.0).ceil()].map(|part| from + (to - from) * part / parts);
    if near.abs() < far.abs() { near } else { far }
}

/// The same for one of `deep` stitches that are spread as a layer of their own, leaving places between them for the rest.
pub fn deep_y(placed: &[f64], deep: usize, count: usize, length_mm: f64) -> f64 {
    let wanted = halving_y(placed, deep, length_mm);
    let is_free = |y: &f64| placed.iter().all(|other| (other - y).abs() > pitch_mm(count, length_mm) / 2.0);
    let miss = |y: &f64| (y - wanted).abs();
    evenly(count, length_mm).filter(is_free).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn halved(mut placed: Vec<f64>, count: usize, length_mm: f64) -> Vec<f64> {
        (placed.len()..count).for_each(|_| placed.push(halving_y(&placed, count, length_mm)));
        placed
    }

    #[test]
    fn halving_starts_in_the_middle_and_ends_evenly_spread() {
        assert_eq!(halved(Vec::new(), 5, 36.0), [0.0, 6.0, -6.0, 12.0, -12.0]);
        for (count, length_mm) in (1..=8).flat_map(|count| [20.0, 36.0, 47.0].map(|mm| (count, mm))) {
            let mut places = halved(Vec::new(), count, length_mm);
            places.sort_by(|a, b| b.total_cmp(a));
            assert!(evenly(count, length_mm).zip(&places).all(|(even, y)| (even - y).abs() < 1e-9), "{places:?}");
        }
    }

    #[test]
    fn deep_stitches_are_spread_along_the_wound_with_those_on_the_skin_between_them() {
        for (deep, wanted) in [(2, &[-4.0, 4.0][..]), (3, &[-8.0, 0.0, 8.0])] {
            let mut places = Vec::new();
            (0..deep).for_each(|_| places.push(deep_y(&places, deep, 5, 26.0)));
            places.sort_by(f64::total_cmp);
            assert_eq!(places, wanted);
            places = halved(places, 5, 26.0);
            places.sort_by(f64::total_cmp);
            assert_eq!(places, [-8.0, -4.0, 0.0, 4.0, 8.0]);
        }
    }

    #[test]
    fn halving_follows_a_student_who_starts_elsewhere() {
        for first in [-11.0, -8.5, 2.0, 4.0] {
            let mut places = halved(vec![first], 5, 36.0);
            places.sort_by(f64::total_cmp);
            assert!(places.windows(2).all(|pair| (4.0..8.0).contains(&(pair[1] - pair[0]))), "{places:?}");
        }
    }
}
