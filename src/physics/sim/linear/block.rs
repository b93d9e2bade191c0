//! The 3 x 3 blocks of the Newton system's factor, laid out for vectors of two.

use super::Sym3;
use glam::DVec3;
use wide::f64x2;

/// A pivot that is more negative than this is not down to rounding.
const ROUNDING_N_MM: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
pub struct Block {
    /// The first two rows, by column.
    top: [f64x2; 3],
    bottom: DVec3,
}

impl Block {
    #[inline]
    pub fn of(stiffness: &Sym3) -> Self {
        let [a, b, bottom] = stiffness.rows();
        Self { top: [0, 1, 2].map(|column| f64x2::new([a[column], b[column]])), bottom }
    }

    #[inline]
    pub fn rows(&self) -> [DVec3; 3] {
        let [x, y, z] = &self.top;
        let row = |r: usize| DVec3::new(x.as_array_ref()[r], y.as_array_ref()[r], z.as_array_ref()[r]);
        [row(0), row(1), self.bottom]
    }

    #[inline]
    pub fn accumulate(&mut self, stiffness: &Sym3) {
        let other = Self::of(stiffness);
        (0..3).for_each(|column| self.top[column] += other.top[column]);
        self.bottom += other.bottom;
    }

    #[inline(always)]
    fn top_times(&self, v: [f64x2; 3]) -> f64x2 {
        self.top[0] * v[0] + self.top[1] * v[1] + self.top[2] * v[2]
    }

    #[inline]
    pub fn times(&self, v: DVec3) -> DVec3 {
        let [x, y] = self.top_times(splat(v)).to_array();
        DVec3::new(x, y, self.bottom.dot(v))
    }

    #[inline]
    pub fn transposed_times(&self, v: DVec3) -> DVec3 {
        let [a, b, c] = self.rows();
        a * v.x + b * v.y + c * v.z
    }

    /// self -= a bᵀ
    #[inline(always)]
    pub fn subtract_product(&mut self, a: &Self, b: &Self) {
        let rows = b.rows();
        (0..3).for_each(|column| self.top[column] -= a.top_times(splat(rows[column])));
        self.bottom -= b.times(a.bottom);
    }
}

#[inline(always)]
fn splat(v: DVec3) -> [f64x2; 3] {
    [f64x2::splat(v.x), f64x2::splat(v.y), f64x2::splat(v.z)]
}

/// The Cholesky factor of a diagonal block.
#[derive(Clone, Copy, Default)]
pub struct Pivot {
    inverse_diagonal: DVec3,
    /// l₁₀, l₂₀, l₂₁
    below: DVec3,
}

impl Pivot {
    #[inline]
    pub fn of(block: &Block, definite: &mut bool) -> Self {
        let block = block.rows();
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
    pub fn forward(&self, v: DVec3) -> DVec3 {
        let (d, l) = (self.inverse_diagonal, self.below);
        let x = v.x * d.x;
        let y = (v.y - l.x * x) * d.y;
        DVec3::new(x, y, (v.z - l.y * x - l.z * y) * d.z)
    }

    #[inline]
    pub fn backward(&self, v: DVec3) -> DVec3 {
        let (d, l) = (self.inverse_diagonal, self.below);
        let z = v.z * d.z;
        let y = (v.y - l.z * z) * d.y;
        DVec3::new((v.x - l.x * y - l.y * z) * d.x, y, z)
    }

    /// [`Self::forward`] on each row.
    #[inline]
    pub fn divide(&self, block: &mut Block) {
        let (d, l, v) = (splat(self.inverse_diagonal), splat(self.below), block.top);
        let x = v[0] * d[0];
        let y = (v[1] - l[0] * x) * d[1];
        *block = Block { top: [x, y, (v[2] - l[1] * x - l[2] * y) * d[2]], bottom: self.forward(block.bottom) };
    }
}
