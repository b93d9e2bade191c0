//! What the command does with files: simulates an attempt again, and checks a lesson.

use super::Report;
use crate::assess::Assessment;
use crate::lesson::{ATTEMPT, Attempt, LESSON, Lesson, hash_of};
use crate::procedure::SettingError;
use serde_json::{Value, json};
use std::io::Read;

/// Scores this near each other agree, since a change in the physics moves every measure a little.
const AGREEING_MARKS: u32 = 3;

/// Reads one byte more than is allowed, which is enough to refuse the file by.
fn bytes_of(file: impl Read, most_bytes: usize) -> Result<Vec<u8>, SettingError> {
    let mut bytes = Vec::new();
    file.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(|cause| SettingError(cause.to_string()))?;
    Ok(bytes)
}

fn outline(result: &Assessment) -> Value {
    let recognised = Vec::from_iter(result.stitches.iter().map(|stitch| stitch.recognised));
    json!({ "recognised": recognised, "faults": result.faults(), "gates_passed": result.gates_passed })
}

/// Simulates an attempt's actions again, and compares the result with the one that the file holds.
pub fn replay_attempt(file: impl Read) -> Result<Report, SettingError> {
    let attempt = Attempt::read(&bytes_of(file, ATTEMPT.most_bytes)?)?;
    let operation = attempt.recording().replay()?;
    super::check_sound(&operation.world)?;
    let results = [attempt.result.clone(), attempt.study().assess(&operation)];
    let [mut recorded, mut replayed] = results.each_ref().map(outline);
    let passes = results.each_ref().map(|result| attempt.lesson.is_passed_by(result));
    let agrees =
        recorded == replayed && passes[0] == passes[1] && results[0].score.abs_diff(results[1].score) <= AGREEING_MARKS;
    for (index, outline) in [&mut recorded, &mut replayed].into_iter().enumerate() {
        (outline["score"], outline["passed"]) = (results[index].score.into(), passes[index].into());
    }
    let measurements = [
        ("agrees", agrees.into()),
        ("identical", (results[0] == results[1] && hash_of(&operation) == attempt.state_hash).into()),
        ("lesson", attempt.lesson.id.into()),
        ("mode", json!(attempt.mode)),
        ("recorded", recorded),
        ("replayed", replayed),
    ];
    Ok(Report::new(operation.world, measurements))
}

pub fn read_lesson(file: impl Read) -> Result<Lesson, SettingError> {
    Lesson::read(&bytes_of(file, LESSON.most_bytes)?)
}

/// Checks a lesson, and gives it back as one JSON object with every default filled in.
pub fn check_lesson(file: impl Read) -> Result<String, SettingError> {
    Ok(json!({ "valid": true, "lesson": read_lesson(file)? }).to_string())
}
