//! The order in which unknowns are eliminated, and the blocks that this fills in.

use super::system::{BAND, Link};
use serde::{Deserialize, Serialize};

/// Column `k` eliminates `unknown_at[k]`, and has a block in each of `rows[starts[k]..starts[k + 1]]`, ascending.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ordering {
    pub chain: usize,
    pub unknown_at: Vec<u32>,
    pub column_of: Vec<u32>,
    pub starts: Vec<usize>,
    pub rows: Vec<u32>,
    #[serde(skip)]
    graph: BitGraph,
    /// By column, then by run of 64 rows. There are so many of those to a column.
    index: Vec<Run>,
    runs: usize,
}

/// Which of 64 rows have a block in a column, and where the first of those is stored.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Run {
    rows: u64,
    first_slot: usize,
}

/// Finds a column's blocks by counting bits, with no search.
pub struct Column<'a>(&'a [Run]);

impl Column<'_> {
    #[inline]
    fn has(&self, row: u32) -> bool {
        self.0[row as usize / 64].rows >> (row % 64) & 1 == 1
    }

    #[inline]
    pub fn slot(&self, row: u32) -> usize {
        let run = &self.0[row as usize / 64];
        run.first_slot + (run.rows & ((1 << (row % 64)) - 1)).count_ones() as usize
    }
}

impl Ordering {
    /// Free stretches of thread go first, in order along it. What is in contact follows, fewest neighbours first.
    pub fn analyse(&mut self, count: usize, chain: usize, links: &[Link]) {
        self.chain = chain;
        self.graph.reset(count);
        for a in 0..chain {
            (a + 1..chain.min(a + BAND + 1)).for_each(|b| self.graph.connect(a, b));
        }
        let mut linked = vec![false; count];
        for link in links {
            let [a, b] = link.unknowns.map(|unknown| unknown as usize);
            self.graph.connect(a, b);
            (linked[a], linked[b]) = (true, true);
        }
        self.unknown_at.clear();
        self.rows.clear();
        self.starts.clear();
        self.starts.push(0);
        (0..count).filter(|&a| !linked[a]).for_each(|a| self.eliminate(a));

        // Degree in the high half and unknown in the low, so that a plain minimum picks the next.
        let priority = |graph: &BitGraph, a: u32| graph.degree(a as usize) << 16 | a;
        let mut waiting: Vec<u32> =
            (0..count as u32).filter(|&a| linked[a as usize]).map(|a| priority(&self.graph, a)).collect();
        let mut place = vec![0; count];
        waiting.iter().enumerate().for_each(|(i, entry)| place[(entry & 0xffff) as usize] = i);
        while let Some(next) = waiting.iter().copied().min() {
            let (a, first_row) = ((next & 0xffff) as usize, self.rows.len());
            waiting.swap_remove(place[a]);
            if let Some(moved) = waiting.get(place[a]) {
                place[(moved & 0xffff) as usize] = place[a];
            }
            self.eliminate(a);
            for &b in &self.rows[first_row..] {
                waiting[place[b as usize]] = priority(&self.graph, b);
            }
        }
        self.number_by_column();
    }

    fn eliminate(&mut self, a: usize) {
        let first_row = self.rows.len();
        self.graph.neighbours(a, &mut self.rows);
        for &b in &self.rows[first_row..] {
            self.graph.absorb(b as usize, a);
        }
        self.unknown_at.push(a as u32);
        self.starts.push(self.rows.len());
    }

    fn number_by_column(&mut self) {
        self.column_of.resize(self.unknown_at.len(), 0);
        for (column, &unknown) in self.unknown_at.iter().enumerate() {
            self.column_of[unknown as usize] = column as u32;
        }
        self.index.clear();
        self.runs = self.graph.words;
        self.index.resize(self.unknown_at.len() * self.runs, Run::default());
        for (runs, span) in self.index.chunks_exact_mut(self.runs).zip(self.starts.windows(2)) {
            for row in self.rows[span[0]..span[1]].iter().map(|&unknown| self.column_of[unknown as usize]) {
                runs[row as usize / 64].rows |= 1 << (row % 64);
            }
            let mut slot = span[0];
            for (word, run) in runs.iter_mut().enumerate() {
                run.first_slot = slot;
                for row in set_bits(word, run.rows) {
                    self.rows[slot] = row;
                    slot += 1;
                }
            }
        }
    }

    #[inline]
    pub fn column(&self, column: usize) -> Column<'_> {
        Column(&self.index[column * self.runs..][..self.runs])
    }

    /// Where the block between two unknowns is stored, if it is.
    #[inline]
    pub fn slot(&self, a: usize, b: usize) -> Option<usize> {
        let (a, b) = (self.column_of[a], self.column_of[b]);
        let (column, row) = (self.column(a.min(b) as usize), a.max(b));
        column.has(row).then(|| column.slot(row))
    }
}

/// The numbers whose bits are set in one word of a bit set, ascending.
#[inline]
fn set_bits(word: usize, mut bits: u64) -> impl Iterator<Item = u32> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        word as u32 * 64 + lowest
    })
}

#[derive(Clone, Default)]
struct BitGraph {
    words: usize,
    bits: Vec<u64>,
}

impl BitGraph {
    fn reset(&mut self, count: usize) {
        self.words = count.div_ceil(64);
        self.bits.clear();
        self.bits.resize(count * self.words, 0);
    }

    fn row(&self, a: usize) -> &[u64] {
        &self.bits[a * self.words..][..self.words]
    }

    fn connect(&mut self, a: usize, b: usize) {
        self.bits[a * self.words + b / 64] |= 1 << (b % 64);
        self.bits[b * self.words + a / 64] |= 1 << (a % 64);
    }

    fn degree(&self, a: usize) -> u32 {
        self.row(a).iter().map(|word| word.count_ones()).sum()
    }

    fn neighbours(&self, a: usize, into: &mut Vec<u32>) {
        self.row(a).iter().enumerate().for_each(|(word, &bits)| into.extend(set_bits(word, bits)));
    }

    /// Gives `a` the neighbours of `gone`, in place of `gone` itself.
    fn absorb(&mut self, a: usize, gone: usize) {
        let row = |a: usize| a * self.words..(a + 1) * self.words;
        if let Ok([own, taken]) = self.bits.get_disjoint_mut([row(a), row(gone)]) {
            own.iter_mut().zip(taken).for_each(|(own, taken)| *own |= *taken);
        }
        for b in [a, gone] {
            self.bits[a * self.words + b / 64] &= !(1 << (b % 64));
        }
    }
}
