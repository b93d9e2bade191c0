//! What a lesson is about, which chooses its briefing and its questions. A teacher's lesson has one too.

use super::Lesson;
use crate::procedure::{Technique, WoundKind};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Controls,
    Knot,
    FindingFaults,
    Layers,
    WholeWound,
    Laceration,
    Excision,
    Removal,
    #[serde(untagged)]
    Stitch(Technique),
}

impl Lesson {
    pub fn topic(&self) -> Topic {
        let last = self.stitches[self.stitches.len() - 1].technique.0;
        match () {
            () if !self.tour.is_empty() => Topic::Controls,
            () if self.knot_board => Topic::Knot,
            () if self.has_planted_fault() => Topic::FindingFaults,
            () if self.removal => Topic::Removal,
            () if self.wound.lesion_mm.is_some() => Topic::Excision,
            () if self.wound.kind.0 == WoundKind::Laceration && last.is_plain_on_skin() => Topic::Laceration,
            () if last.spans_wound() && self.stitches.len() > 1 => Topic::Layers,
            () if self.close_wound && !last.spans_wound() => Topic::WholeWound,
            () => Topic::Stitch(last),
        }
    }
}
