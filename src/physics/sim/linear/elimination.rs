//! M3, impulse transfer: a sparse Cholesky solve on 3 x 3 blocks.
//!
//! Times the substep h, row i of K dx = r reads: the impulse h rᵢ gives point i its change of velocity, less what its
//! springs hand to its neighbours. Along the thread, the forward sweep passes each node's impulse on to the next, with
//! the mass behind it, and the backward sweep returns it as velocity. A pull on any node thus reaches both ends within
//! one substep, which is what keeps the length. A separate length correction would jam knots that ought to slip.
//!
//! Source: claim 2 of the patent, solved as in Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996.

use super::Sym3;
use super::block::{Block, Pivot};
use super::ordering::Ordering;
use super::system::{BAND, Link};
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Elimination {
    /// The rounding of later solves depends on it.
    ordering: Ordering,
    #[serde(skip)]
    diagonal: Vec<Block>,
    #[serde(skip)]
    blocks: Vec<Block>,
    #[serde(skip)]
    pivots: Vec<Pivot>,
    #[serde(skip)]
    impulses: Vec<DVec3>,
}

impl Elimination {
    /// Replaces the forces in `vector` by the steps that they cause. If the matrix is not positive definite, it leaves
    /// them and returns false.
    pub fn solve(&mut self, chain: usize, band: &[[Sym3; BAND + 1]], links: &[Link], vector: &mut [DVec3]) -> bool {
        let same_unknowns = self.ordering.unknown_at.len() == band.len() && self.ordering.chain == chain;
        if !same_unknowns || self.load(band, links).is_none() {
            self.ordering.analyse(band.len(), chain, links);
            self.load(band, links).expect("a fresh ordering has room for every block");
        }
        self.impulses.clear();
        self.impulses.extend(self.ordering.unknown_at.iter().map(|&unknown| vector[unknown as usize]));
        if !self.transfer_impulses_forward() {
            return false;
        }
        self.transfer_impulses_back();
        if !self.impulses.iter().sum::<DVec3>().is_finite() {
            return false;
        }
        for (&unknown, &step) in self.ordering.unknown_at.iter().zip(&self.impulses) {
            vector[unknown as usize] = step;
        }
        true
    }

    /// Fails if the ordering has no room for a block.
    fn load(&mut self, band: &[[Sym3; BAND + 1]], links: &[Link]) -> Option<()> {
        let ordering = &self.ordering;
        self.blocks.clear();
        self.blocks.resize(ordering.rows.len(), Block::default());
        for Link { unknowns: [a, b], stiffness } in links.iter().rev() {
            self.blocks[ordering.slot(*a as usize, *b as usize)?].accumulate(stiffness);
        }
        for (a, row) in band[..ordering.chain].iter().enumerate() {
            for b in a + 1..ordering.chain.min(a + BAND + 1) {
                self.blocks[ordering.slot(a, b)?].accumulate(&row[b - a]);
            }
        }
        self.diagonal.clear();
        self.diagonal.extend(ordering.unknown_at.iter().map(|&unknown| Block::of(&band[unknown as usize][0])));
        Some(())
    }

    fn transfer_impulses_forward(&mut self) -> bool {
        let Ordering { starts, rows, .. } = &self.ordering;
        let mut definite = true;
        self.pivots.clear();
        for k in 0..self.diagonal.len() {
            let pivot = Pivot::of(&self.diagonal[k], &mut definite);
            self.pivots.push(pivot);
            let impulse = pivot.forward(self.impulses[k]);
            self.impulses[k] = impulse;

            let (done, later) = self.blocks.split_at_mut(starts[k + 1]);
            let (column, column_rows) = (&mut done[starts[k]..], &rows[starts[k]..starts[k + 1]]);
            column.iter_mut().for_each(|block| pivot.divide(block));
            for (i, (block, &row)) in column.iter().zip(column_rows).enumerate() {
                let (row, block) = (row as usize, *block);
                self.impulses[row] -= block.times(impulse);
                self.diagonal[row].subtract_product(&block, &block);
                // The rows below this one all appear in the column that it names. Where it has no others, none is looked up.
                let (below, targets) = (&column[i + 1..], starts[row] - starts[k + 1]..starts[row + 1] - starts[k + 1]);
                if targets.len() == below.len() {
                    later[targets]
                        .iter_mut()
                        .zip(below)
                        .for_each(|(target, below)| target.subtract_product(below, &block));
                } else {
                    let index = self.ordering.column(row);
                    for (below, &below_row) in below.iter().zip(&column_rows[i + 1..]) {
                        later[index.slot(below_row) - starts[k + 1]].subtract_product(below, &block);
                    }
                }
            }
        }
        definite
    }

    fn transfer_impulses_back(&mut self) {
        let Ordering { starts, rows, .. } = &self.ordering;
        for (k, pivot) in self.pivots.iter().enumerate().rev() {
            let span = starts[k]..starts[k + 1];
            let mut impulse = self.impulses[k];
            for (block, &row) in self.blocks[span.clone()].iter().zip(&rows[span]) {
                impulse -= block.transposed_times(self.impulses[row as usize]);
            }
            self.impulses[k] = pivot.backward(impulse);
        }
    }
}
