//! Reads lessons and attempts with no simulator, as the teacher's page does. What is read is returned as JSON.

use crate::lesson::{ATTEMPT, Attempt, LESSON, Lesson, Mode, Outcome, course};
use crate::procedure::Choice;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn course_lessons() -> String {
    json!(course()).to_string()
}

/// `renamed` gives it an id that follows from its contents.
#[wasm_bindgen]
pub fn read_lesson(bytes: &[u8], renamed: bool) -> Result<String, JsError> {
    let mut lesson = Lesson::read(bytes)?;
    if renamed {
        lesson.name_by_contents();
    }
    let graded = Mode::ALL.iter().any(|&mode| lesson.is_graded_in(mode));
    Ok(json!({ "brief": lesson.brief(), "whole": lesson, "graded": graded }).to_string())
}

#[wasm_bindgen]
pub fn read_outcome(bytes: &[u8]) -> Result<String, JsError> {
    Ok(json!(Outcome::of(&Attempt::read(bytes)?)).to_string())
}

/// These two refuse a file by its size, before it is read.
#[wasm_bindgen]
pub fn check_attempt_size(bytes: f64) -> Result<(), JsError> {
    Ok(ATTEMPT.check_size(bytes as usize)?)
}

#[wasm_bindgen]
pub fn check_lesson_size(bytes: f64) -> Result<(), JsError> {
    Ok(LESSON.check_size(bytes as usize)?)
}
