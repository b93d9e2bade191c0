//! Where a student's work is put away: in the browser if it allows, and otherwise for as long as the page is open.

use std::collections::{BTreeMap, BTreeSet};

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
    /// Entries that are not written over, since the store had no room for a copy.
    guarded: BTreeSet<String>,
    /// A new slot. It stores nothing until it is claimed, so a launch that only looks displaces nobody's work.
    unclaimed: Option<String>,
}

fn slot_prefix(slot: &str) -> String {
    format!("deepstitch.slot.{slot}.")
}

impl Shelf {
    pub fn new(store: Option<Box<dyn Store>>) -> Self {
        let (unstored, guarded, unclaimed) = Default::default();
        Self { store, prefix: "deepstitch.".to_owned(), unstored, guarded, unclaimed }
    }

    /// Keeps one student's launch apart from the rest of the browser's work.
    pub fn move_to_slot(&mut self, slot: u32) {
        let (slot, listed) = (slot.to_string(), self.listed_slots());
        (self.prefix, self.unclaimed) = (slot_prefix(&slot), Some(slot.clone()));
        if listed.contains(&slot) {
            self.claim_slot();
        }
    }

    /// The latest first.
    fn listed_slots(&self) -> Vec<String> {
        let listed = self.store.as_ref().and_then(|store| store.get(SLOTS_KEY)).unwrap_or_default();
        listed.split_whitespace().map(str::to_owned).collect()
    }

    pub fn claim_slot(&mut self) {
        let Some(slot) = self.unclaimed.take() else { return };
        let mut slots = self.listed_slots();
        slots.retain(|other| *other != slot);
        slots.insert(0, slot);
        if let Some(store) = &mut self.store {
            slots.drain(MOST_SLOTS.min(slots.len())..).for_each(|old| store.remove_under(&slot_prefix(&old)));
            store.set(SLOTS_KEY, &slots.join(" "));
        }
        std::mem::take(&mut self.unstored).into_iter().for_each(|(name, text)| _ = self.set(&name, text));
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.unstored.get(name).cloned().or_else(|| self.store.as_ref()?.get(&format!("{}{name}", self.prefix)))
    }

    /// Returns false if it should have outlasted the page, and will not.
    pub fn set(&mut self, name: &str, text: String) -> bool {
        let store = self.store.as_mut().filter(|_| self.unclaimed.is_none());
        let key = format!("{}{name}", self.prefix);
        let stored = store.map(|store| !self.guarded.contains(name) && store.set(&key, &text));
        if stored == Some(true) {
            self.unstored.remove(name);
        } else {
            self.unstored.insert(name.to_owned(), text);
        }
        stored != Some(false)
    }

    /// Copies an entry that is about to be replaced.
    pub fn copy_aside(&mut self, name: &str, copy: &str) {
        if self.get(name).is_some_and(|text| !self.set(copy, text)) {
            self.guarded.insert(name.to_owned());
        }
    }
}
