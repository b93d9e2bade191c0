//! Numbers the edges of a mesh as they are met.

#[derive(Default)]
pub struct PairIndex {
    /// By the lower of two ends: the higher, and the pair's number.
    above: Vec<Vec<(usize, usize)>>,
    pub count: usize,
}

impl PairIndex {
    /// The number of an unordered pair, and whether it is new.
    pub fn number(&mut self, a: usize, b: usize) -> (usize, bool) {
        let (low, high) = (a.min(b), a.max(b));
        if self.above.len() <= low {
            self.above.resize(low + 1, Vec::new());
        }
        let known = self.above[low].iter().find(|&&(other, _)| other == high).map(|&(_, number)| (number, false));
        known.unwrap_or_else(|| {
            self.above[low].push((high, self.count));
            self.count += 1;
            (self.count - 1, true)
        })
    }
}
