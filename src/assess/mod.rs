//! Reads stitches, knots and the state of the wound from geometry. It changes nothing.

mod bridge;
mod fault;
mod knot;
mod recognition;
mod run;
mod score;
mod stitch;
mod throw_order;
mod verdict;

pub use fault::{Fault, Limits};
pub use knot::Knot;
#[cfg(test)]
pub use knot::KnotKind;
pub use score::{Assessment, Shortfall};
pub use stitch::{Edges, Stitch};
pub use verdict::Verdict;
