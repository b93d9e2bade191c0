//! Reads stitches, knots and the state of the wound from geometry. It changes nothing.

mod bridge;
mod fault;
mod knot;
mod measure;
mod recognition;
mod run;
mod score;
mod stitch;
mod surface;
mod throw_order;
mod verdict;
mod wound;

pub use fault::{Fault, Limits};
pub use knot::Knot;
#[cfg(test)]
pub use knot::KnotKind;
pub use score::{Assessment, Brief, Shortfall};
pub use stitch::{Edges, Stitch};
pub use surface::{Station, WoundSurface};
pub use verdict::Verdict;
pub use wound::WoundVerdict;
