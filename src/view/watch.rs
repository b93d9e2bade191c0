//! Watch mode with no page, for the command.

use super::Session;
use crate::lesson::{Attempt, Lesson, Mode, Study, course};
use crate::procedure::SettingError;
use crate::scenes::{Report, read_lesson};
use serde_json::json;
use std::io::Read;

/// Demonstrates the lesson in a file from start to finish, and grades the result.
pub fn demonstrate_lesson(file: impl Read) -> Result<Report, SettingError> {
    watch(read_lesson(file)?)
}

/// The same, for one of the course's lessons.
pub fn demonstrate_course_lesson(id: &str) -> Result<Report, SettingError> {
    let unknown = || {
        let ids = Vec::from_iter(course().into_iter().map(|lesson| lesson.id)).join(", ");
        SettingError(format!("there is no file or lesson \"{id}\"; the course's lessons are {ids}"))
    };
    watch(course().into_iter().find(|lesson| lesson.id.eq_ignore_ascii_case(id.trim())).ok_or_else(unknown)?)
}

fn watch(lesson: Lesson) -> Result<Report, SettingError> {
    let mut session = Session::new(Study { mode: Mode::Watch, ..Study::new(lesson, Mode::Watch) })?;
    while session.hurry() {}
    let prepared = session.operation.stitch_places().len() == session.study.lesson.prepared().count();
    while session.step() {}
    let finished = prepared && session.notice.is_none();
    let attempt = Attempt::of(&session.study, &session.operation);
    let measurements = [
        ("finished", finished.into()),
        ("passed", attempt.passed().into()),
        ("score", attempt.result.score.into()),
        ("faults", json!(attempt.result.faults())),
        ("recognised", json!(Vec::from_iter(attempt.result.stitches.iter().map(|stitch| stitch.recognised)))),
    ];
    Ok(Report::of_wound(session.operation, measurements).with_attempt(attempt))
}
