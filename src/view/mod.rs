//! What the student sees and touches, with no browser or GPU: cameras, the section, handles and controls.

mod camera;
mod choices;
mod controls;
mod debrief;
mod desk;
#[cfg(test)]
mod desk_tests;
mod framing;
mod gesture;
mod handles;
mod picking;
mod playback;
#[cfg(test)]
mod pupil;
mod readout;
mod section;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod tutor;

pub use camera::Camera;
pub use desk::{Desk, Store};
use gesture::Pane;
pub use session::{Inspect, Session};
