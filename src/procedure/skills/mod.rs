//! What the assistant's hands can do. Each skill owns its state, is handed what it may move, and never sees a recipe, so
//! the actions alone decide what happens.

pub mod carry;
pub mod delivery;
pub mod draw;
pub mod drive;
pub mod fold;
pub mod knot;
pub mod level;
pub mod loading;
pub mod pinch;
pub mod running;
pub mod scissors;
pub mod steady;
pub mod tying;
