//! Says why a file could not be read, in a teacher's words and not the parser's.

use crate::procedure::SettingError;
use serde_path_to_error::Segment;

/// This much of the text is quoted on each side of a mistake.
const QUOTED_BYTES: usize = 20;

/// A decoder puts this sign in place of bytes that are not text.
pub fn check_decoded(text: &str) -> Result<(), SettingError> {
    let refusal = || SettingError("the file is not UTF-8 text".into());
    (!text.contains(char::REPLACEMENT_CHARACTER)).then_some(()).ok_or_else(refusal)
}

pub fn syntax_mistake(text: &str, cause: &serde_json::Error) -> SettingError {
    let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let near =
        line.char_indices().filter(|(at, sign)| at.abs_diff(cause.column()) <= QUOTED_BYTES && !sign.is_control());
    SettingError(match text.trim_start().chars().next() {
        None => "the file is empty".into(),
        Some('{') if cause.is_eof() => "the file is cut short: a bracket or a quotation mark is never closed".into(),
        Some('{') => format!(
            "the file is damaged: look for a missing or stray comma, colon, bracket or quotation mark on line {}, near: {}",
            cause.line(),
            String::from_iter(near.map(|(_, sign)| sign)).trim()
        ),
        Some(_) => "the file is not JSON, which starts with a curly bracket".into(),
    })
}

/// What serde expected, by the name that it gives it.
fn kind(expected: &str) -> &'static str {
    match expected {
        "u8" | "u32" | "usize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in quotation marks",
        _ if ["sequence", "tuple", "array"].iter().any(|list| expected.contains(list)) => "a list in square brackets",
        _ => "a group of fields in curly brackets",
    }
}

/// serde has no codes for its errors, so they are told apart by their words.
pub fn field_mistake<'a>(error: &serde_json::Error, path: impl IntoIterator<Item = &'a Segment>) -> String {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").filter(|_| error.line() > 0).map_or(&*whole, |(cause, _)| cause);
    let mut places = Vec::new();
    for segment in path {
        match segment {
            Segment::Map { key } => places.push(key.clone()),
            Segment::Seq { index } if places == ["stitches"] => places[0] = format!("stitch {}", index + 1),
            _ => (),
        }
    }
    let mut named = cause.split('`').skip(1).step_by(2);
    let (name, others) = (named.next().unwrap_or_default(), Vec::from_iter(named).join(", "));
    let said = match cause.split(['`', ':']).next().unwrap_or_default().trim() {
        "unknown field" => format!("there is no field \"{name}\"; the fields are {others}"),
        "missing field" => format!("{name} is missing"),
        "duplicate field" => format!("{name} is given twice, so keep the one that you mean"),
        "unknown variant" => format!("\"{name}\" is not known"),
        start if start.starts_with("invalid ") => {
            let expected = cause.rsplit("expected ").next().unwrap_or_default();
            format!("{} must be {}", places.pop().unwrap_or("one of its values".into()), kind(expected))
        }
        _ => cause.to_owned(),
    };
    places.pop_if(|last| *last == name || said.starts_with(last.as_str()));
    places.push(said);
    places.join(": ")
}
