//! Deepstitch's solver. It is a crate of its own so that the page can build it for speed, and the rest for size. Nothing
//! here is part of the public interface.

pub mod geometry;
pub mod sim;
