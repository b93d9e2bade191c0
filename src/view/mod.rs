//! What the student sees and touches, with no browser or GPU: cameras, the section, handles and controls.

mod aiming;
mod camera;
mod choices;
mod controls;
mod debrief;
mod desk;
mod framing;
mod gesture;
mod handles;
mod look;
mod opening;
mod picking;
mod playback;
#[cfg(test)]
mod pupil;
mod quality;
mod readout;
mod section;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod tutor;
mod undo;
mod watch;

pub use desk::{Desk, Kept, Store};
use gesture::Pane;
pub use look::{FULL_STRAIN, FULL_TENSION_N, Inspect, Look};
pub use quality::{Governor, Quality};
pub use session::Session;
pub use watch::demonstrate_lesson;
