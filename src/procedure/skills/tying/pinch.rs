//! A mattress's single first throw holds too little by itself, so two more fingers bear most of its load until the next is
//! down. They are on the loop. Those on the ends are undone by the next throw, which pulls those the other way.

use super::{Movements, Standing};
use crate::procedure::Field;
use crate::sim::World;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// They bear this share of the tension, this far from the throw.
const SHARE: f64 = 0.6;
const UNDER_MM: f64 = 0.3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pinch {
    /// On the long end's limb and the tail's, in mm from the needle.
    at_mm: [f64; 2],
    force_n: f64,
}

impl Pinch {
    /// None for a stitch of two bites, which has the sliding knot for such work.
    pub fn under_throw(loop_n: f64, world: &World) -> Option<Self> {
        let [long, tail] = Standing::under_knot_mm(world).filter(|_| Field(world).bites().len() > 2)?;
        Some(Self { at_mm: [long + UNDER_MM, tail - UNDER_MM], force_n: SHARE * loop_n })
    }

    /// `tail_way` is how the tail was pulled.
    pub fn lead(&self, tail_way: DVec3, hands: &mut Movements) {
        for (at_mm, way) in self.at_mm.into_iter().zip([-tail_way, tail_way]) {
            hands.finger(at_mm, hands.thread_at(at_mm) + way * 2.0, self.force_n);
        }
    }
}
