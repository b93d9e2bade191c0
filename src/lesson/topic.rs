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

impl Topic {
    pub fn of(lesson: &Lesson) -> Self {
        let last = lesson.stitches[lesson.stitches.len() - 1].technique.0;
        match () {
            () if !lesson.tour.is_empty() => Self::Controls,
            () if lesson.knot_board => Self::Knot,
            () if lesson.has_planted_fault() => Self::FindingFaults,
            () if lesson.removal => Self::Removal,
            () if lesson.wound.lesion_mm.is_some() => Self::Excision,
            () if lesson.wound.kind.0 == WoundKind::Laceration && last.is_plain_on_skin() => Self::Laceration,
            () if last.spans_wound() && lesson.stitches.len() > 1 => Self::Layers,
            () if lesson.close_wound && !last.spans_wound() => Self::WholeWound,
            () => Self::Stitch(last),
        }
    }
}
