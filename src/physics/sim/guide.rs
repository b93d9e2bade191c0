//! An assistant's finger: a light pull on one point of a thread, to keep slack out of the way or to
//! lay a throw.

use super::contact::saturating;
use super::linear::{Sym3, System};
use super::piece::{Piece, thread_at};
use super::points::Points;
use super::thread::Place;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The pull falls off within this distance of its goal.
const EASING_MM: f64 = 1.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Guide {
    /// Any place on the piece that it pulls, unless that is the needle's.
    pub piece: Option<Place>,
    pub at_mm: f64,
    pub towards: DVec3,
    pub force_n: f64,
}

impl Guide {
    pub fn assemble(&self, pieces: &[Piece], points: &Points, system: &mut System) {
        let Some(thread) = self.piece.map_or(Some(&pieces[0].thread), |place| thread_at(pieces, place)) else { return };
        let held = thread.point_at(self.at_mm);
        let lag = self.towards - held.position(points);
        let stiffness = saturating(self.force_n / EASING_MM, self.force_n, lag.length());
        system.add(&held, lag * stiffness, Sym3::isotropic(stiffness));
    }
}
