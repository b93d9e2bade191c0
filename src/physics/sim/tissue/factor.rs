//! The Cholesky factor L of the tissue's step matrix, one dense panel to a front.
//!
//! The matrix is scalar, so x, y and z ride through it in one vector. Each front keeps what it hands to its parent, so
//! a local change refactorises only the fronts between that place and the root.
//!
//! Source: the multifrontal method of Duff and Reid, 1983.

use super::dissection::{Dissection, Front};
use crate::geometry::{Triple, four, transposed};
use crate::sim::points::PointId;
use glam::{Vec4, Vec4Swizzles};
use std::sync::Arc;

#[derive(Clone, Default)]
struct Panel {
    /// One row for each pivot, then for each border node. The diagonal and all above it are zero.
    rows: Vec<Vec4>,
    inverse_diagonal: Vec<f32>,
    /// The Schur complement on the border: a packed lower triangle.
    remainder: Vec<f32>,
}

/// L⁻¹ eₐ for one node. It is zero off the fronts between that node and the root.
#[derive(Clone, Default)]
pub struct Influence {
    /// Root first, so that two nodes' columns share a prefix.
    quads: Vec<u32>,
    values: Vec<Vec4>,
}

impl Influence {
    /// The entry of A⁻¹ between two nodes.
    pub fn compliance(&self, other: &Self) -> f64 {
        // Two paths from the root never meet again once they have parted, so the fork is found by halving.
        let (mut shared, mut most) = (0, self.quads.len().min(other.quads.len()));
        while shared < most {
            let middle = shared.midpoint(most);
            if self.quads[middle] == other.quads[middle] { shared = middle + 1 } else { most = middle }
        }
        f64::from(dot(&self.values[..shared], &other.values))
    }

    /// The node's move, if the backward sweep were run on `swept`.
    pub fn read(&self, swept: &[[Vec4; 4]]) -> Vec4 {
        self.quads.iter().zip(&self.values).fold(Vec4::ZERO, |sum, (&at, &value)| sum + mix(value, &swept[at as usize]))
    }

    /// Changes `swept` as if `force` had been on the node before the forward sweep.
    pub fn load(&self, swept: &mut [[Vec4; 4]], force: Vec4) {
        self.quads.iter().zip(&self.values).for_each(|(&at, &value)| spread(&mut swept[at as usize], value, force));
    }
}

#[derive(Clone, Default)]
pub struct Factor {
    pub dissection: Arc<Dissection>,
    panels: Vec<Arc<Panel>>,
    stale: Vec<bool>,
}

impl Factor {
    pub fn new(dissection: Arc<Dissection>) -> Self {
        let count = dissection.fronts.len();
        Self { dissection, panels: vec![Arc::default(); count], stale: vec![true; count] }
    }

    /// Notes that this node's row of the matrix has changed.
    pub fn invalidate(&mut self, id: PointId) {
        let mut front = self.dissection.places[id].map(|(front, _)| front);
        while let Some(index) = front.filter(|&index| !self.stale[index]) {
            self.stale[index] = true;
            front = self.dissection.fronts[index].parent;
        }
    }

    /// The matrix has `diagonal` by node, and minus `weights` by edge.
    pub fn refresh(&mut self, diagonal: &[f64], weights: &[f64]) {
        for (index, front) in self.dissection.fronts.iter().enumerate() {
            if std::mem::take(&mut self.stale[index]) {
                let mut dense = vec![0.0; packed(front.pivots.len() + front.border.len(), 0)];
                front.pivots.iter().enumerate().for_each(|(i, &id)| dense[packed(i, i)] = diagonal[id] as f32);
                front.edges.iter().for_each(|&(edge, row, column)| dense[packed(row, column)] = -weights[edge] as f32);
                for &child in &front.children {
                    let rows = &self.dissection.fronts[child].rows_in_parent;
                    for (i, &row) in rows.iter().enumerate() {
                        let (from, to) = (&self.panels[child].remainder[packed(i, 0)..], &mut dense[packed(row, 0)..]);
                        rows[..=i].iter().zip(from).for_each(|(&column, value)| to[column] += value);
                    }
                }
                self.panels[index] = Arc::new(Panel::eliminate(front, &dense));
            }
        }
    }

    /// Replaces forces, by slot, with L⁻¹ times them.
    pub fn sweep_forward(&self, swept: &mut [[Vec4; 4]]) {
        for (front, panel) in self.dissection.fronts.iter().zip(&self.panels) {
            let (width, count) = (front.width(), front.pivots.len());
            let (own, later) = swept[front.first_slot / 4..].split_at_mut(width);
            let mut rows = panel.rows.chunks_exact(width.max(1));
            for (i, row) in rows.by_ref().take(count).enumerate() {
                own[i / 4][i % 4] =
                    (own[i / 4][i % 4] - mix_row(&row[..i.div_ceil(4)], own)) * panel.inverse_diagonal[i];
            }
            let (later, first_later) = (later.as_flattened_mut(), front.first_slot + 4 * width);
            let (fours, odd) = front.border.as_chunks();
            for (rows, slots) in panel.rows[count * width..].chunks_exact(4 * width.max(1)).zip(fours) {
                let (sums, slots): (_, &[u32; 4]) = (mix_four_rows(rows, own), slots);
                (0..4).for_each(|i| later[slots[i] as usize - first_later] -= sums[i]);
            }
            for (row, &slot) in rows.skip(4 * fours.len()).zip(odd) {
                later[slot as usize - first_later] -= mix_row(row, own);
            }
        }
    }

    /// Finishes the solve, leaving each slot's move.
    pub fn sweep_back(&self, swept: &mut [[Vec4; 4]]) {
        for (front, panel) in self.dissection.fronts.iter().zip(&self.panels).rev() {
            let mut end = front.width();
            while end > 0 {
                end = match end {
                    1 => panel.solve_quads::<1>(front, end, swept),
                    2 | 4 => panel.solve_quads::<2>(front, end, swept),
                    _ => panel.solve_quads::<3>(front, end, swept),
                };
            }
        }
    }

    pub fn influence(&self, id: PointId) -> Influence {
        let (first_front, slot) = self.dissection.places[id].expect("pinned nodes are never ports");
        let mut column = vec![Vec4::ZERO; self.dissection.slots / 4];
        column[slot / 4][slot % 4] = 1.0;
        let mut quads = Vec::new();
        for index in std::iter::successors(Some(first_front), |&index| self.dissection.fronts[index].parent) {
            let (front, panel) = (&self.dissection.fronts[index], &self.panels[index]);
            let own = front.first_slot / 4..front.first_slot / 4 + front.width();
            let slots = (front.first_slot..).take(front.pivots.len()).chain(front.border.iter().map(|&s| s as usize));
            for (i, (row, slot)) in panel.rows.chunks_exact(front.width().max(1)).zip(slots).enumerate() {
                let left = column[slot / 4][slot % 4] - dot(&row[..i.div_ceil(4).min(row.len())], &column[own.clone()]);
                column[slot / 4][slot % 4] = left * panel.inverse_diagonal.get(i).unwrap_or(&1.0);
            }
            quads.extend(own.rev().map(|quad| quad as u32));
        }
        quads.reverse();
        Influence { values: quads.iter().map(|&quad| column[quad as usize]).collect(), quads }
    }
}

impl Panel {
    /// The backward sweep over the N quads of pivots before `end`, which share one pass over the border. Returns the first.
    #[inline(always)]
    fn solve_quads<const N: usize>(&self, front: &Front, end: usize, swept: &mut [[Vec4; 4]]) -> usize {
        let (width, count, first) = (front.width(), front.pivots.len(), end - N);
        let (mut sums, solved) = ([Triple::ZERO; N], swept.as_flattened());
        for (row, &slot) in self.rows[count * width..].chunks_exact(width).zip(&front.border) {
            let (moved, weights) = (Triple::splat(&solved[slot as usize]), &row[first..][..N]);
            (0..N).for_each(|i| sums[i] += moved * weights[i]);
        }
        for (quad, mut sum) in (first..end).zip(sums).rev() {
            let at = front.first_slot / 4 + quad;
            let later_pivots = &swept.as_flattened()[4 * at + 4..(front.first_slot + count).max(4 * at + 4)];
            for (row, moved) in self.rows.chunks_exact(width).skip(4 * quad + 4).zip(later_pivots) {
                sum += Triple::splat(moved) * row[quad];
            }
            let (mut taken, own) = (sum.points(), &mut swept[at]);
            for lane in [3, 2, 1, 0] {
                let i = 4 * quad + lane;
                if i < count {
                    own[lane] = (own[lane] - taken[lane]) * self.inverse_diagonal[i];
                    spread(&mut taken, self.rows[i * width + quad], own[lane]);
                }
            }
        }
        first
    }

    fn eliminate(front: &Front, dense: &[f32]) -> Self {
        let (count, width) = (front.pivots.len(), front.width());
        let size = count + front.border.len();
        let (mut rows, mut inverse_diagonal) = (vec![Vec4::ZERO; size * width], vec![0.0; count]);
        let mut column = vec![0.0; size];
        for j in 0..count {
            let pivot_row = &rows[j * width..][..j.div_ceil(4)];
            // Under very heavy bracing, rounding could otherwise cancel a pivot to nothing.
            let pivot = (dense[packed(j, j)] - dot(pivot_row, pivot_row)).max(1e-5 * dense[packed(j, j)]);
            inverse_diagonal[j] = 1.0 / pivot.sqrt();
            (j + 1..size).for_each(|i| column[i] = dense[packed(i, j)] - dot(pivot_row, &rows[i * width..]));
            (j + 1..size).for_each(|i| rows[i * width + j / 4][j % 4] = column[i] * inverse_diagonal[j]);
        }
        let mut remainder = Vec::with_capacity(packed(front.border.len(), 0));
        for i in count..size {
            let row = &rows[i * width..][..width];
            remainder.extend((count..=i).map(|j| dense[packed(i, j)] - dot(row, &rows[j * width..])));
        }
        Self { rows, inverse_diagonal, remainder }
    }
}

#[inline]
fn packed(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The lanes are summed in one written order, which `Vec4::dot` does not promise across platforms.
#[inline]
fn dot(a: &[Vec4], b: &[Vec4]) -> f32 {
    let sum = a.iter().zip(b).fold(Vec4::ZERO, |sum, (a, b)| sum + *a * *b);
    (sum.x + sum.y) + (sum.z + sum.w)
}

#[inline(always)]
fn mix(weights: Vec4, values: &[Vec4; 4]) -> Vec4 {
    (weights.xxxx() * values[0] + weights.yyyy() * values[1])
        + (weights.zzzz() * values[2] + weights.wwww() * values[3])
}

#[inline(always)]
fn mix_row(row: &[Vec4], values: &[[Vec4; 4]]) -> Vec4 {
    row.iter().zip(values).fold(Vec4::ZERO, |sum, (&weights, values)| sum + mix(weights, values))
}

/// [`mix_row`] of four rows at once, a row to a lane.
#[inline(always)]
fn mix_four_rows(rows: &[Vec4], values: &[[Vec4; 4]]) -> [Vec4; 4] {
    let [a, b, c, d] = four(|i| &rows[i * values.len()..][..values.len()]);
    let mut sum = Triple::ZERO;
    for (quad, values) in values.iter().enumerate() {
        let columns = transposed([a[quad], b[quad], c[quad], d[quad]]);
        let term = |i: usize| Triple::splat(&values[i]) * columns[i];
        sum += (term(0) + term(1)) + (term(2) + term(3));
    }
    sum.points()
}

#[inline(always)]
fn spread(into: &mut [Vec4; 4], weights: Vec4, value: Vec4) {
    into[0] += weights.xxxx() * value;
    into[1] += weights.yyyy() * value;
    into[2] += weights.zzzz() * value;
    into[3] += weights.wwww() * value;
}
