//! The operation: a student's actions, the skills that carry them out, and advice on what to do next.
//!
//! An [`Operation`] holds the world and the skills in hand. Each of the `skills` owns its state, and is handed what it may
//! move. [`Field`] answers questions about the wound, and [`Advice`] reads a [`Technique`] to say what comes next.

mod action;
mod advice;
mod aim;
pub mod board;
pub mod checkpoint;
#[cfg(test)]
mod cutting_tests;
mod demonstration;
mod excision;
mod exposure;
mod field;
mod hands;
mod limb;
pub(crate) mod load;
mod logbook;
pub mod materials;
mod operation;
pub mod recipe;
mod recording;
mod sequence;
mod settings;
mod skills;
mod slack;
mod snapshot;
pub mod spacing;
mod technique;
#[cfg(test)]
mod tests;
pub(crate) mod wound_mesh;

pub use action::{Action, Refusal};
#[cfg(test)]
pub use advice::Purpose;
pub use advice::{Advice, Ends, Miss, Next, SAFE_SHARE, Stage, Step, Until};
pub use aim::Aim;
pub use demonstration::Demonstration;
pub use excision::{Plan, as_line_deg, line_at};
pub use field::{Bite, BridgeSide, Crossing, Field, Station, WoundSurface, middle_y, sides_of_ends};
pub use limb::Limb;
pub use logbook::{Grip, STEPS_PER_SAMPLE};
pub use materials::Site;
pub use operation::Operation;
pub use recording::{PHYSICS, Recording};
pub use settings::{Choice, Range, Settings, WoundKind, narrowed};
pub use skills::delivery::{BODY_SHOWS_MM, Delivery};
pub use skills::drive::{DRIVE_RANGE_MM, STANDOFF_MM};
pub use skills::fold::{Fold, MOST_STITCHES, TIP_MARGIN_MM};
pub use skills::loading::instruments_at;
pub use skills::running::ChainPhase;
pub use skills::tying::{self, Throw, Wrap};
pub use slack::Fingers;
pub use snapshot::Snapshot;
pub use technique::{CHAIN_THROWS, Lie, RunPattern, Sign, Spot, Technique};
