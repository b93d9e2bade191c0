//! What `npm run bench` times. The clock is the script's, and so are the other engines.

mod lessons;
mod session;
mod slab;
mod thread;
