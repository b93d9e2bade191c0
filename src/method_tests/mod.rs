//! The parts of the method, tested on the materials and instruments that the page uses.

mod collision;
mod thread;
mod tissue;
mod track;
