//! The operation: the wound, the materials, and a student's actions on them.

mod action;
mod aim;
mod carrying;
mod crossings;
#[cfg(test)]
mod cutting_tests;
mod delivery;
mod demonstration;
mod ends;
mod fold;
mod guidance;
mod holder;
mod lips;
mod loading;
mod logbook;
pub mod materials;
mod operation;
pub mod recipe;
mod recording;
mod running;
mod scissors;
mod settings;
mod slack;
pub mod spacing;
mod stage;
mod task;
mod technique;
#[cfg(test)]
mod tests;
mod tidying;
pub mod tying;
pub mod wound;
pub(crate) mod wound_mesh;

pub use action::{Action, Refusal};
pub use aim::Aim;
pub use crossings::{Bite, Crossing, middle_y};
pub use demonstration::Demonstration;
pub use ends::{BridgeSide, sides_of_ends};
pub use fold::{Fold, MOST_STITCHES, TIP_MARGIN_MM};
pub use guidance::Draw;
pub use holder::{DRIVE_RANGE_MM, STANDOFF_MM};
pub use logbook::STEPS_PER_SAMPLE;
pub use operation::Operation;
pub use recording::{PHYSICS, Recording};
pub use running::{CHAIN_THROWS, ChainPhase, LOCKING_TURNS, Pass};
pub use settings::{Choice, Range, SettingError, Settings, narrowed};
pub use stage::Stage;
pub use technique::{Intent, Spot, Technique};
pub use tying::{Throw, Wrap};
pub use wound::{Site, Wound};
