//! The physics, in millimetres, newtons, seconds and tonnes. It knows no clock, browser or GPU.
//!
//! Start at [`World`] and [`StepInHand`]. The labels M1 to M10 are the parts of the method in `docs/method.md`.

pub mod collision;
mod contact;
mod detail;
pub mod fixture;
pub mod guide;
pub mod instrument;
mod linear;
pub mod needle;
mod newton;
pub mod piece;
pub mod points;
mod severing;
mod sleep;
mod step;
mod stiff_edge;
mod stillness;
mod stride;
mod substep;
pub mod thread;
pub mod tissue;
pub mod track;
mod world;

pub use severing::Failures;
pub use step::StepInHand;
pub use world::{Asleep, Groundwork, World};

pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP_S: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// The most that a step takes.
pub const SUBSTEPS: u32 = 4;
const GRAVITY: glam::DVec3 = glam::DVec3::new(0.0, 0.0, -9810.0);
