//! Laboratory fittings: for the knot board, for straining a wound, and for the scenes that measure the thread.

use super::linear::{Sym3, System};
use super::points::{PointId, Points, Stencil};
use super::thread::{Place, Thread};
use glam::DVec3;
use serde::{Deserialize, Serialize};

const PIN_N_MM: f64 = 200.0;

/// A rigid cylinder with round ends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Post {
    pub ends: [DVec3; 2],
    pub radius: f64,
    pub friction: f64,
    pub velocity: DVec3,
}

/// Holds one point of the thread, and carries it along at `velocity`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pin {
    pub at_mm: f64,
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Pin {
    /// What the pin exerts on the thread.
    pub fn force(&self, thread: &Thread, points: &Points) -> DVec3 {
        (self.position - thread.point_at(self.at_mm).position(points)) * PIN_N_MM
    }
}

/// Holds the thread's start in place and in direction.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Clamp {
    pub position: DVec3,
    pub direction: DVec3,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fixtures {
    pub posts: Vec<Post>,
    pub pins: Vec<Pin>,
    /// The point of the thread that lies under a knot board's post.
    pub taped: Option<Place>,
    /// Constant forces on the tissue's nodes.
    pub skin_loads: Vec<(PointId, DVec3)>,
    pub clamp: Option<Clamp>,
    /// A constant force on the thread's last node.
    pub tail_load: DVec3,
}

impl Fixtures {
    pub fn speed_mm_s(&self) -> f64 {
        let velocities = self.pins.iter().map(|pin| pin.velocity).chain(self.posts.iter().map(|post| post.velocity));
        velocities.map(DVec3::length).fold(0.0, f64::max)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.pins.iter_mut().for_each(|pin| pin.position += pin.velocity * seconds);
        self.posts.iter_mut().for_each(|post| post.ends = post.ends.map(|end| end + post.velocity * seconds));
    }

    pub fn assemble(&self, thread: &Thread, points: &Points, system: &mut System) {
        // A pin lets go of thread that is cut off.
        for pin in self.pins.iter().filter(|pin| pin.at_mm <= thread.length() + thread.radius()) {
            system.add(&thread.point_at(pin.at_mm), pin.force(thread, points), Sym3::isotropic(PIN_N_MM));
        }
        if let Some(Clamp { position, direction }) = self.clamp {
            thread.seat(&Stencil::fixed(position), &Stencil::fixed(direction), points, system);
        }
        system.add_at(thread.ids().end - 1, self.tail_load, Sym3::default());
    }
}
