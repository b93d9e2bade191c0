//! The linear system of one Newton iteration: thread, needle, instruments and the tissue nodes that they touch.

mod block;
mod elimination;
mod ordering;
mod sym3;
mod system;

pub use sym3::Sym3;
pub use system::System;
