//! Reads stitches, knots and the state of the wound from geometry. It never changes the work.

mod appraisal;
mod board;
mod bridge;
mod fault;
mod knot;
mod measure;
mod recognition;
mod run;
mod score;
mod stitch;
mod strain;
mod throw_order;
mod verdict;
mod wound;

pub use appraisal::{Appraisal, dog_ear};
pub use board::{KnotVerdict, PostLoop};
pub use fault::{Fault, Limits};
pub use knot::{Knot, KnotKind, turning};
pub use measure::Quantity;
pub use score::{Assessment, Brief, Shortfall};
pub use stitch::{Edges, Stitch};
pub use strain::{Ending, Strain, Strained};
pub use verdict::Verdict;
pub use wound::{MOST_SPACING_MM, WoundVerdict};
