//! Lessons, attempts at them and progress through them, with their stored formats.

mod attempt;
mod course;
mod file;
mod format;
mod geometry;
mod history;
mod mistakes;
mod progress;
mod study;
#[cfg(test)]
mod tests;

pub use attempt::{ATTEMPT, Attempt, Forces, MOST_STEPS, hash_of};
pub use course::{USUAL_LESSON, course, model};
pub use file::{Header, Typed};
pub use format::{Drill, LESSON, Lesson, Mode, Planned};
pub use geometry::{Geometry, Slice};
pub use history::History;
pub use progress::{Best, Progress};
pub use study::{Effort, Study};
