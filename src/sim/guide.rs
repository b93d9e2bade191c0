//! An assistant's finger: a light pull on one point of the needle's thread, to keep slack out of the way or to
//! lay a throw.

use super::contact::saturating;
use super::linear::{Sym3, System};
use super::points::Points;
use super::thread::Thread;
use glam::DVec3;

/// The pull falls off within this distance of its goal.
const EASING_MM: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct Guide {
    pub at_mm: f64,
    pub towards: DVec3,
    pub force_n: f64,
}

impl Guide {
    pub fn assemble(&self, thread: &Thread, points: &Points, system: &mut System) {
        let held = thread.point_at(self.at_mm);
        let lag = self.towards - held.position(points);
        let stiffness = saturating(self.force_n / EASING_MM, self.force_n, lag.length());
        system.add(&held, lag * stiffness, Sym3::isotropic(stiffness));
    }
}
