//! The operation: the wound, the materials, and a student's actions on them.

mod action;
mod aim;
mod crossings;
#[cfg(test)]
mod cutting_tests;
mod delivery;
mod demonstration;
mod ends;
mod fold;
mod holder;
mod lips;
pub mod materials;
mod operation;
pub mod recipe;
mod recording;
mod scissors;
mod settings;
mod slack;
mod stage;
mod task;
#[cfg(test)]
mod tests;
pub mod tying;
pub mod wound;

pub use action::{Action, Refusal};
pub use aim::Aim;
pub use crossings::{Bite, Crossing, middle_y};
pub use demonstration::Demonstration;
pub use ends::BridgeSide;
pub use fold::{Fold, TIP_MARGIN_MM};
pub use holder::{DRIVE_RANGE_MM, STANDOFF_MM};
pub use lips::SHUT_MM;
pub use operation::Operation;
pub use recording::Recording;
pub use settings::{Choice, Range, SettingError, Settings};
pub use stage::Stage;
pub use tying::{Throw, Wrap};
