//! What a course platform keeps between launches, as SCORM's suspend data: ASCII, and a few hundred characters at most.

use super::file::{Format, Header};
use super::{Best, Mode};
use crate::procedure::SettingError;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const BOOKMARK: Format = Format { name: "deepstitch-bookmark", noun: "a bookmark", version: 1, most_bytes: 4096 };

#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    format: String,
    version: u32,
    /// A random number that the unfinished work is stored under in the browser, which other students may share.
    pub slot: u32,
    pub mode: Option<Mode>,
    pub best: BTreeMap<Mode, Best>,
}

impl Bookmark {
    pub fn new(slot: u32) -> Self {
        Self { format: BOOKMARK.name.to_owned(), version: BOOKMARK.version, slot, mode: None, best: BTreeMap::new() }
    }

    pub fn read(text: &str) -> Result<Self, SettingError> {
        BOOKMARK.read(text.as_bytes())
    }

    pub fn is_newer(text: &str) -> bool {
        Header::of(text.as_bytes())
            .is_ok_and(|Header { format, version }| format == BOOKMARK.name && version > BOOKMARK.version)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a bookmark is plain data")
    }
}
