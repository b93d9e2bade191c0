//! M3, impulse transfer: a sparse Cholesky solve on 3 x 3 blocks.
//!
//! Times the substep h, row i of K dx = r reads: the impulse h rᵢ gives point i its change of velocity, less what its
//! springs hand to its neighbours. Along the thread, the forward sweep passes each node's impulse on to the next, with
//! the mass behind it, and the backward sweep returns it as velocity. A pull on any node thus reaches both ends within
//! one substep, which is what keeps the length. A separate length correction would jam knots that ought to slip.

use super::Sym3;
use super::ordering::Ordering;
use super::system::{BAND, Link};
use glam::DVec3;

/// A pivot that is more negative than this is not down to rounding.
const ROUNDING_N_MM: f64 = 1e-9;

/// Rows of a 3 x 3 matrix.
type Block = [DVec3; 3];

#[inline]
fn times(block: &Block, v: DVec3) -> DVec3 {
    DVec3::new(block[0].dot(v), block[1].dot(v), block[2].dot(v))
}

#[inline]
fn transposed_times(block: &Block, v: DVec3) -> DVec3 {
    block[0] * v.x + block[1] * v.y + block[2] * v.z
}

#[inline]
fn accumulate(block: &mut Block, stiffness: &Sym3) {
    let rows = stiffness.rows();
    (0..3).for_each(|r| block[r] += rows[r]);
}

/// target -= a bᵀ, given the columns of b.
#[inline]
fn subtract_product(target: &mut Block, a: &Block, b_columns: &Block) {
    (0..3).for_each(|r| target[r] -= transposed_times(b_columns, a[r]));
}

/// The Cholesky factor of a diagonal block.
#[derive(Clone, Copy, Default)]
struct Pivot {
    inverse_diagonal: DVec3,
    /// l₁₀, l₂₀, l₂₁
    below: DVec3,
}

impl Pivot {
    #[inline]
    fn of(block: &Block, definite: &mut bool) -> Self {
        // Rounding can cancel a pivot to nothing. A stiff one in its place leaves that direction still for now.
        let mut inverse_root = |pivot: f64| {
            *definite &= pivot > -ROUNDING_N_MM;
            if pivot > 1e-14 { 1.0 / pivot.sqrt() } else { 1.0 }
        };
        let x = inverse_root(block[0].x);
        let (l10, l20) = (block[1].x * x, block[2].x * x);
        let y = inverse_root(block[1].y - l10 * l10);
        let l21 = (block[2].y - l20 * l10) * y;
        let z = inverse_root(block[2].z - l20 * l20 - l21 * l21);
        Self { inverse_diagonal: DVec3::new(x, y, z), below: DVec3::new(l10, l20, l21) }
    }

    #[inline]
    fn forward(&self, v: DVec3) -> DVec3 {
        let (d, l) = (self.inverse_diagonal, self.below);
        let x = v.x * d.x;
        let y = (v.y - l.x * x) * d.y;
        DVec3::new(x, y, (v.z - l.y * x - l.z * y) * d.z)
    }

    #[inline]
    fn backward(&self, v: DVec3) -> DVec3 {
        let (d, l) = (self.inverse_diagonal, self.below);
        let z = v.z * d.z;
        let y = (v.y - l.z * z) * d.y;
        DVec3::new((v.x - l.x * y - l.y * z) * d.x, y, z)
    }
}

#[derive(Clone, Default)]
pub struct Elimination {
    ordering: Ordering,
    diagonal: Vec<Block>,
    blocks: Vec<Block>,
    pivots: Vec<Pivot>,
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
            accumulate(&mut self.blocks[ordering.slot(*a as usize, *b as usize)?], stiffness);
        }
        for (a, row) in band[..ordering.chain].iter().enumerate() {
            for b in a + 1..ordering.chain.min(a + BAND + 1) {
                accumulate(&mut self.blocks[ordering.slot(a, b)?], &row[b - a]);
            }
        }
        self.diagonal.clear();
        self.diagonal.extend(ordering.unknown_at.iter().map(|&unknown| band[unknown as usize][0].rows()));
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
            for block in column.iter_mut() {
                *block = [pivot.forward(block[0]), pivot.forward(block[1]), pivot.forward(block[2])];
            }
            for (i, (block, &row)) in column.iter().zip(column_rows).enumerate() {
                let (row, [a, b, c]) = (row as usize, *block);
                let columns = [DVec3::new(a.x, b.x, c.x), DVec3::new(a.y, b.y, c.y), DVec3::new(a.z, b.z, c.z)];
                self.impulses[row] -= times(block, impulse);
                subtract_product(&mut self.diagonal[row], block, &columns);
                // The rows below this one all appear, in the same order, in the column that it names.
                let targets = &mut later[starts[row] - starts[k + 1]..];
                let mut targets = targets.iter_mut().zip(&rows[starts[row]..starts[row + 1]]);
                for (below, below_row) in column[i + 1..].iter().zip(&column_rows[i + 1..]) {
                    if let Some((target, _)) = targets.find(|(_, target_row)| *target_row == below_row) {
                        subtract_product(target, below, &columns);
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
                impulse -= transposed_times(block, self.impulses[row as usize]);
            }
            self.impulses[k] = pivot.backward(impulse);
        }
    }
}
