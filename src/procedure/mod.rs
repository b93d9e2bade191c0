//! The operation: the wound, the materials, and a student's actions on them.

mod action;
mod aim;
mod crossings;
mod delivery;
mod demonstration;
mod ends;
mod fold;
mod holder;
mod lips;
pub mod materials;
mod operation;
mod recording;
mod settings;
mod slack;
mod stage;
mod task;
#[cfg(test)]
pub mod tests;
pub mod wound;

pub use action::{Action, Refusal};
pub use aim::Aim;
pub use crossings::Crossing;
pub use demonstration::Demonstration;
pub use fold::Fold;
pub use holder::{DRIVE_RANGE_MM, STANDOFF_MM};
pub use operation::Operation;
pub use recording::Recording;
pub use settings::{Range, SettingError, Settings};
pub use stage::Stage;
