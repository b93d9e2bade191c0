//! Deepstitch simulates buried suturing: mass-spring tissue, a real thread and k-DOP collisions.
//!
//! ```
//! use deepstitch::{Demonstration, Operation, Settings};
//!
//! let mut operation = Operation::new(Settings::default())?;
//! let mut demonstration = Demonstration::default();
//! for _ in 0..60 {
//!     demonstration.act(&mut operation);
//!     operation.step();
//! }
//! assert!(!operation.lips_meet());
//! # Ok::<(), deepstitch::SettingError>(())
//! ```

// Much of the crate is reached only from the page. The wasm build finds what is really dead.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod assess;
#[cfg(feature = "bench")]
mod bench;
mod error;
#[cfg(test)]
mod fixtures;
mod gradebook;
mod lesson;
#[cfg(test)]
mod method_tests;
mod procedure;
#[cfg(feature = "web")]
mod render;
mod scenes;
mod view;
#[cfg(feature = "web")]
mod web;

use deepstitch_physics::{geometry, sim};
pub use error::SettingError;
pub use procedure::{Demonstration, Operation, Settings};
pub use scenes::{Report, SetLesson, check_lesson, describe_scenes, replay_attempt, replay_attempt_against, run_scene};
pub use view::demonstrate_lesson;
