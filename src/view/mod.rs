//! What the student sees and touches, with no browser or GPU.
//!
//! A [`Session`] holds the parts that have state: the operation, its timeline, the panes and the gestures. What is shown
//! is worked out afresh from it: the aids, the handles, the offers, the prompt and the status.

mod aids;
mod anatomy;
mod app;
mod camera;
mod captions;
pub mod checkpoints;
mod choices;
mod coach;
#[cfg(test)]
mod coach_tests;
mod controls;
mod debrief;
mod demonstrator;
mod detour;
mod diagram;
mod entry;
mod framing;
mod gesture;
mod handles;
#[cfg(test)]
mod knot_tests;
mod look;
mod notice;
mod pace;
#[cfg(test)]
mod page_types;
mod panes;
mod picking;
mod prompt;
mod quality;
mod readout;
mod retrace;
mod scheduler;
mod section;
mod session;
mod status;
#[cfg(test)]
mod student;
#[cfg(test)]
mod tests;
mod timeline;
mod tour;
mod watch;

pub use aids::Aids;
pub use app::{App, Kept, Store};
pub use camera::Camera;
pub use look::{FULL_STRAIN, FULL_TENSION_N, Inspect, Look, TAIL_COLOUR};
use panes::{Pane, Panes};
pub use quality::{Governor, Quality};
pub use scheduler::{Input, Scheduler};
pub use session::Session;
pub use status::Status;
pub use watch::{Demonstrated, demonstrate_lesson};
