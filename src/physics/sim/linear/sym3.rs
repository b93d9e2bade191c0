//! A symmetric 3 x 3 stiffness.

use glam::DVec3;
use std::ops::{Add, AddAssign, Mul};

#[derive(Clone, Copy, Debug, Default)]
pub struct Sym3 {
    diagonal: DVec3,
    /// yz, zx, xy
    off: DVec3,
}

impl Sym3 {
    #[inline]
    pub fn isotropic(stiffness: f64) -> Self {
        Self { diagonal: DVec3::splat(stiffness), off: DVec3::ZERO }
    }

    /// One stiffness `along` the unit vector `axis`, and another `across` it.
    #[inline]
    pub fn axial(axis: DVec3, along: f64, across: f64) -> Self {
        let scaled = axis * (along - across);
        Self {
            diagonal: scaled * axis + across,
            off: DVec3::new(scaled.y * axis.z, scaled.z * axis.x, scaled.x * axis.y),
        }
    }

    #[inline]
    pub fn rows(&self) -> [DVec3; 3] {
        let (d, o) = (self.diagonal, self.off);
        [DVec3::new(d.x, o.z, o.y), DVec3::new(o.z, d.y, o.x), DVec3::new(o.y, o.x, d.z)]
    }
}

impl Add for Sym3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, off: self.off + other.off }
    }
}

impl AddAssign for Sym3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Sym3 {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f64) -> Self {
        Self { diagonal: self.diagonal * scale, off: self.off * scale }
    }
}
