//! Reads stitches, knots and the state of the wound from geometry. It changes nothing.

mod bridge;
mod knot;
mod stitch;
mod throw_order;

pub use knot::Knot;
#[cfg(test)]
pub use knot::KnotKind;
pub use stitch::{Edges, Stitch};
