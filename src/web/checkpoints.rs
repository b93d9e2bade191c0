//! Checkpoints, which the page's script fetches and stores since that cannot be waited for here.

use super::Simulator;
use crate::view::checkpoints::{self, Name};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Checkpoints(checkpoints::Checkpoints);

#[wasm_bindgen(getter_with_clone)]
pub struct Checkpoint {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Those that make room for it.
    pub dropped: Vec<String>,
}

#[wasm_bindgen]
impl Checkpoints {
    /// Those that are `stored` come oldest first.
    #[wasm_bindgen(constructor)]
    pub fn new(shipped: Vec<String>, stored: Vec<String>) -> Self {
        let parsed = |names: Vec<String>| names.iter().filter_map(|name| Name::parse(name)).collect();
        Self(checkpoints::Checkpoints::new(parsed(shipped), parsed(stored)))
    }

    pub fn wanted(&self, simulator: &mut Simulator) -> Option<String> {
        self.0.wanted_by(&simulator.scheduler.app().session).map(|name| name.to_string())
    }

    /// The bytes are empty if they could not be had.
    pub fn restore(&mut self, name: &str, bytes: &[u8], simulator: &mut Simulator) {
        Name::parse(name).into_iter().for_each(|name| self.0.restore(name, bytes, &mut simulator.app().session));
    }

    /// One that is due to be stored, if any is.
    pub fn make(&mut self, simulator: &mut Simulator) -> Option<Checkpoint> {
        let checkpoints::Made { name, bytes, dropped } = simulator.scheduler.app().make_checkpoint(&mut self.0)?;
        Some(Checkpoint { name: name.to_string(), bytes, dropped: dropped.iter().map(Name::to_string).collect() })
    }
}
