//! Where a student's work is put away: in the browser if it allows, and otherwise for as long as the page is open.

use std::collections::BTreeMap;

const SLOTS_KEY: &str = "deepstitch.slots";
/// A course platform's pages share a few megabytes of storage, so only the latest launches keep their work.
const MOST_SLOTS: usize = 8;

/// Text that outlasts the page.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether it was kept.
    fn set(&mut self, key: &str, text: &str) -> bool;
    fn remove_under(&mut self, prefix: &str);
}

pub struct Shelf {
    /// None if nothing is meant to outlast the page.
    store: Option<Box<dyn Store>>,
    prefix: String,
    /// What the store has not taken.
    unstored: BTreeMap<String, String>,
}

fn slot_prefix(slot: &str) -> String {
    format!("deepstitch.slot.{slot}.")
}

impl Shelf {
    pub fn new(store: Option<Box<dyn Store>>) -> Self {
        Self { store, prefix: "deepstitch.".to_owned(), unstored: BTreeMap::new() }
    }

    /// Keeps one student's launch apart from the rest of the browser's work.
    pub fn move_to_slot(&mut self, slot: u32) {
        let slot = slot.to_string();
        self.prefix = slot_prefix(&slot);
        let Some(store) = &mut self.store else { return };
        let listed = store.get(SLOTS_KEY).unwrap_or_default();
        let mut slots = Vec::from_iter(listed.split_whitespace().filter(|&other| other != slot));
        slots.insert(0, &slot);
        slots.drain(MOST_SLOTS.min(slots.len())..).for_each(|old| store.remove_under(&slot_prefix(old)));
        store.set(SLOTS_KEY, &slots.join(" "));
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.unstored.get(name).cloned().or_else(|| self.store.as_ref()?.get(&format!("{}{name}", self.prefix)))
    }

    /// Returns false if it should have outlasted the page, and will not.
    pub fn set(&mut self, name: &str, text: String) -> bool {
        let stored = self.store.as_mut().map(|store| store.set(&format!("{}{name}", self.prefix), &text));
        if stored == Some(true) {
            self.unstored.remove(name);
        } else {
            self.unstored.insert(name.to_owned(), text);
        }
        stored != Some(false)
    }
}
