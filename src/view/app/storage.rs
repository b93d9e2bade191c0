//! Where a student's work is put away: in the browser if it allows, and otherwise for as long as the page is open.

use std::collections::{BTreeMap, BTreeSet};

/// Lists the slots, the latest first.
const SLOTS_KEY: &str = "deepstitch.slots";
/// Left in a slot whose work was dropped, until its student has been told.
const DROPPED: &str = "dropped";
pub const ATTEMPTS: &str = "attempt.";

/// Text that outlasts the page.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether it was kept.
    fn set(&mut self, key: &str, text: &str) -> bool;
    fn remove(&mut self, key: &str);
    fn keys(&self) -> Vec<String>;
}

/// Whose part of the store is in use. Students may share a browser, so a course platform gives each a slot.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Browser,
    /// The platform has yet to say.
    Unknown,
    Slot(u32),
    /// A launch that earns nothing reads the student's work, and adds none to it.
    Onlooker(u32),
}

pub struct Storage {
    /// None if nothing is meant to outlast the page.
    store: Option<Box<dyn Store>>,
    owner: Owner,
    /// What the store has not taken.
    unstored: BTreeMap<String, String>,
    /// Entries that are not written over, since the store had no room for a copy.
    guarded: BTreeSet<String>,
}

fn slot_prefix(slot: impl std::fmt::Display) -> String {
    format!("deepstitch.slot.{slot}.")
}

fn listed_slots(store: &dyn Store) -> Vec<String> {
    store.get(SLOTS_KEY).unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

impl Storage {
    pub fn new(store: Option<Box<dyn Store>>, owner: Owner) -> Self {
        Self { store, owner, unstored: BTreeMap::new(), guarded: BTreeSet::new() }
    }

    fn key(&self, name: &str) -> Option<String> {
        match self.owner {
            Owner::Browser => Some(format!("deepstitch.{name}")),
            Owner::Unknown => None,
            Owner::Slot(slot) | Owner::Onlooker(slot) => Some(slot_prefix(slot) + name),
        }
    }

    /// None if nothing that is put under this name would outlast the page.
    pub fn lasting_key(&self, name: &str) -> Option<String> {
        self.key(name).filter(|_| self.is_writable() && self.store.is_some())
    }

    pub fn awaits_owner(&self) -> bool {
        self.owner == Owner::Unknown
    }

    fn is_writable(&self) -> bool {
        matches!(self.owner, Owner::Browser | Owner::Slot(_))
    }

    /// Returns what was put away before the owner was known.
    pub fn hand_to(&mut self, owner: Owner) -> BTreeMap<String, String> {
        self.owner = owner;
        if let (Owner::Slot(slot), Some(store)) = (owner, &mut self.store) {
            let others = listed_slots(&**store).into_iter().filter(|other| *other != slot.to_string());
            store.set(SLOTS_KEY, &Vec::from_iter([slot.to_string()].into_iter().chain(others)).join(" "));
        }
        std::mem::take(&mut self.unstored)
    }

    /// Whether this student's work was dropped to make room, and they have yet to be told.
    pub fn has_news_of_dropping(&self) -> bool {
        self.get(DROPPED).is_some()
    }

    pub fn clear_news(&mut self) {
        self.remove(DROPPED);
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.unstored.get(name).cloned().or_else(|| self.get_stored(name))
    }

    /// What other tabs would read.
    pub fn get_stored(&self, name: &str) -> Option<String> {
        self.store.as_ref()?.get(&self.key(name)?)
    }

    /// Returns false if it should have outlasted the page, and will not.
    pub fn set(&mut self, name: &str, text: String) -> bool {
        let key = self.key(name).filter(|_| self.is_writable());
        let stored =
            self.store.as_mut().zip(key).map(|(store, key)| !self.guarded.contains(name) && store.set(&key, &text));
        if stored == Some(true) {
            self.unstored.remove(name);
        } else {
            self.unstored.insert(name.to_owned(), text);
        }
        stored != Some(false)
    }

    pub fn remove(&mut self, name: &str) {
        self.unstored.remove(name);
        let key = self.key(name).filter(|_| self.is_writable());
        self.store.as_mut().zip(key).into_iter().for_each(|(store, key)| store.remove(&key));
    }

    /// Copies an entry that is about to be replaced.
    pub fn copy_aside(&mut self, name: &str, copy: &str) {
        if self.get(name).is_some_and(|text| !self.set(copy, text)) {
            self.guard(name);
        }
    }

    pub fn is_unstored(&self, name: &str) -> bool {
        self.unstored.contains_key(name)
    }

    /// Leaves what the store has under this name as it is, from now on.
    pub fn guard(&mut self, name: &str) {
        self.guarded.insert(name.to_owned());
    }

    /// Stores an entry that was refused, by dropping the attempts of the slots that were used longest ago. Their scores
    /// stay. Returns whether that was enough, and drops nothing if it was not.
    pub fn make_room_for(&mut self, name: &str) -> bool {
        let refused = self.unstored.get(name).filter(|_| !self.guarded.contains(name));
        let (Owner::Slot(own), Some(store), Some(text)) = (self.owner, &mut self.store, refused) else { return false };
        let (keys, mut dropped, mut notes) = (store.keys(), Vec::new(), Vec::new());
        for slot in listed_slots(&**store).into_iter().rev().filter(|slot| *slot != own.to_string()) {
            let (prefix, before) = (slot_prefix(slot), dropped.len());
            for key in keys.iter().filter(|key| key.starts_with(&format!("{prefix}{ATTEMPTS}"))) {
                dropped.extend(store.get(key).map(|work| (key, work)));
                store.remove(key);
            }
            if dropped.len() > before {
                notes.push(prefix + DROPPED);
                if store.set(&notes[notes.len() - 1], "") && store.set(&(slot_prefix(own) + name), text) {
                    self.unstored.remove(name);
                    return true;
                }
            }
        }
        notes.iter().for_each(|note| store.remove(note));
        dropped.into_iter().for_each(|(key, work)| _ = store.set(key, &work));
        false
    }
}
