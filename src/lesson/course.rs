//! The lessons that come with the page, and a good stitch of each kind to compare a student's with.

use super::Lesson;
use super::geometry::Slice;
use crate::procedure::{Choice, Technique};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The one that the page opens on.
pub const USUAL_LESSON: &str = "simple-buried";
pub const INTRODUCTION: &str = "introduction";

const LESSONS: &[&str] = &[
    include_str!("../../www/lessons/introduction.json"),
    include_str!("../../www/lessons/knot-tying.json"),
    include_str!("../../www/lessons/interrupted.json"),
    include_str!("../../www/lessons/laceration.json"),
    include_str!("../../www/lessons/simple-running.json"),
    include_str!("../../www/lessons/vertical-mattress.json"),
    include_str!("../../www/lessons/horizontal-mattress.json"),
    include_str!("../../www/lessons/removal.json"),
    include_str!("../../www/lessons/running-removal.json"),
    include_str!("../../www/lessons/simple-buried.json"),
    include_str!("../../www/lessons/buried-mattress.json"),
    include_str!("../../www/lessons/set-back.json"),
    include_str!("../../www/lessons/close-the-wound.json"),
    include_str!("../../www/lessons/subcuticular.json"),
    include_str!("../../www/lessons/layered-closure.json"),
    include_str!("../../www/lessons/find-the-fault.json"),
    include_str!("../../www/lessons/excision.json"),
    include_str!("../../www/lessons/sandbox.json"),
];

pub fn course() -> Vec<Lesson> {
    static COURSE: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        LESSONS.iter().map(|text| Lesson::read(text).expect("the course's lessons are tested")).collect()
    });
    COURSE.to_vec()
}

/// A section through the `stitch` scene's result. A test keeps the stored ones true.
pub fn model(technique: Technique) -> Option<Slice> {
    let mut models: BTreeMap<String, Slice> = serde_json::from_str(include_str!("models.json")).ok()?;
    models.remove(&technique.word())
}
