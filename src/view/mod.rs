//! What the student sees and touches, with no browser or GPU: cameras, the section, handles and controls.

mod camera;
mod choices;
mod controls;
mod framing;
mod gesture;
mod handles;
mod picking;
mod readout;
mod section;
mod session;
mod status;
#[cfg(test)]
mod tests;

pub use camera::Camera;
use gesture::Pane;
pub use session::{Inspect, Session};
