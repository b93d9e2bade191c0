//! Four points side by side, so that no lane of a vector is idle.

use glam::{Mat4, Vec4};
use std::ops::{Add, AddAssign, Mul};

/// The x, y and z of four vectors.
#[derive(Clone, Copy)]
pub struct Triple(Vec4, Vec4, Vec4);

#[inline(always)]
pub fn four<T>(of: impl Fn(usize) -> T) -> [T; 4] {
    [of(0), of(1), of(2), of(3)]
}

#[inline(always)]
pub fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let rows = Mat4::from_cols(a, b, c, d).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis, rows.w_axis]
}

impl Triple {
    pub const ZERO: Self = Self(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);

    #[inline(always)]
    pub fn from_points(points: [Vec4; 4]) -> Self {
        let [x, y, z, _] = transposed(points);
        Self(x, y, z)
    }

    /// One point in every lane. Read from memory, that takes no shuffle.
    #[inline(always)]
    pub fn splat(point: &Vec4) -> Self {
        Self(Vec4::splat(point.x), Vec4::splat(point.y), Vec4::splat(point.z))
    }

    #[inline(always)]
    pub fn points(self) -> [Vec4; 4] {
        transposed([self.0, self.1, self.2, Vec4::ZERO])
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> Vec4 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    #[inline(always)]
    pub fn cross(&self, b: &Self) -> Self {
        Self(self.1 * b.2 - self.2 * b.1, self.2 * b.0 - self.0 * b.2, self.0 * b.1 - self.1 * b.0)
    }
}

impl Add for Triple {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl AddAssign for Triple {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Scales each of the four by its own lane.
impl Mul<Vec4> for Triple {
    type Output = Self;
    #[inline(always)]
    fn mul(self, by: Vec4) -> Self {
        Self(self.0 * by, self.1 * by, self.2 * by)
    }
}
