//! The stored formats: a sample of each must open in every later release, and no damage to one may do worse than be refused.

use super::enrolment_tests::launch;
use super::tests::{Memory, load, status};
use super::{App, Store};
use crate::error::SettingError;
use crate::gradebook::Gradebook;
use crate::lesson::{Attempt, Bookmark, Lesson, Progress, State};
use serde_json::{Value, json};

/// Reads a file, and writes it out again.
type Reader = fn(&str) -> Result<Value, SettingError>;

/// Never change these files. A new version of a format gets a new one.
const SAMPLES: [(&str, Reader); 11] = [
    (include_str!("../../../tests/data/lesson-1.json"), LESSON),
    (include_str!("../../../tests/data/lesson-2.json"), LESSON),
    (include_str!("../../../tests/data/attempt-1.json"), ATTEMPT),
    (include_str!("../../../tests/data/attempt-2.json"), ATTEMPT),
    (include_str!("../../../tests/data/attempt-3.json"), ATTEMPT),
    (include_str!("../../../tests/data/progress-1.json"), PROGRESS),
    (include_str!("../../../tests/data/progress-2.json"), PROGRESS),
    (include_str!("../../../tests/data/state-1.json"), |text| Ok(json!(State::read(text)?))),
    (include_str!("../../../tests/data/bookmark-1.json"), BOOKMARK),
    (include_str!("../../../tests/data/bookmark-2.json"), BOOKMARK),
    (include_str!("../../../tests/data/lesson-2-excision.json"), LESSON),
];
/// One attempt, as each later version of the physics stored it.
const BY_PHYSICS: [&str; 10] = [
    include_str!("../../../tests/data/attempt-3-physics-4.json"),
    include_str!("../../../tests/data/attempt-3-physics-5.json"),
    include_str!("../../../tests/data/attempt-3-physics-6.json"),
    include_str!("../../../tests/data/attempt-3-physics-7.json"),
    include_str!("../../../tests/data/attempt-3-physics-8.json"),
    include_str!("../../../tests/data/attempt-3-physics-9.json"),
    include_str!("../../../tests/data/attempt-3-physics-10.json"),
    include_str!("../../../tests/data/attempt-3-physics-11.json"),
    include_str!("../../../tests/data/attempt-3-physics-12.json"),
    include_str!("../../../tests/data/attempt-3-physics-13.json"),
];
const LESSON: Reader = |text| Ok(json!(Lesson::read(text)?));
const ATTEMPT: Reader = |text| Ok(json!(Attempt::read(text)?));
const PROGRESS: Reader = |text| Ok(json!(Progress::read(text)?));
const BOOKMARK: Reader = |text| Ok(json!(Bookmark::read(text)?));

/// A later release may add fields.
pub fn holds_all_of(opened: &Value, stored: &Value) -> bool {
    match stored {
        Value::Object(fields) => fields.iter().all(|(name, value)| holds_all_of(&opened[name], value)),
        Value::Array(items) => items.iter().enumerate().all(|(index, item)| holds_all_of(&opened[index], item)),
        Value::Number(number) => opened.as_f64() == number.as_f64(),
        _ => opened == stored,
    }
}

#[test]
fn the_sample_of_each_format_opens_whole() {
    for (text, read) in SAMPLES.into_iter().chain(BY_PHYSICS.map(|text| (text, ATTEMPT))) {
        let stored: Value = serde_json::from_str(text).unwrap();
        assert!(holds_all_of(&read(text).unwrap(), &stored), "{}", stored["format"]);
    }
}

#[test]
fn an_attempt_on_the_board_opens_whole() {
    let text = include_str!("../../../tests/data/attempt-3-board.json");
    assert!(holds_all_of(&ATTEMPT(text).unwrap(), &serde_json::from_str(text).unwrap()));
    let mut app = load(&Memory::default(), None);
    app.open_file(text).unwrap();
    assert_eq!(json!(app.debrief())["result"]["knot"]["notation"], "1=1=1");
}

#[test]
fn the_samples_of_progress_and_state_show_their_scores() {
    let score_in = |app: &App, title: &str| {
        let entries = json!(app.overview())["lessons"].as_array().unwrap().clone();
        entries.iter().find(|entry| entry["title"] == title).unwrap()["best"]["test"]["score"].clone()
    };
    for (text, _) in &SAMPLES[5..=6] {
        let mut memory = Memory::default();
        memory.set("deepstitch.progress", text);
        assert_eq!([(); 2].map(|()| score_in(&load(&memory, None), "Mine")), [91; 2]);
    }
    let mut app = load(&Memory::default(), None);
    app.set_state(SAMPLES[7].0).unwrap();
    let [stored, given]: [Value; 2] = [SAMPLES[7].0, &app.state()].map(|text| serde_json::from_str(text).unwrap());
    assert!(holds_all_of(&given["attempt"], &stored["attempt"]) && score_in(&app, "Mine") == 91);
}

/// Replaces or removes one value, at any depth.
fn damage(value: &mut Value, random: &mut fastrand::Rng) {
    let odd = json!([
        null,
        true,
        -1,
        0,
        1,
        0.5,
        13,
        4e9,
        4_294_967_295_u32,
        1e308,
        -1e308,
        "",
        " ",
        "<b>é\u{0}",
        "test",
        [],
        [[]],
        {}
    ]);
    let deeper = random.u8(..12) > 0;
    match value {
        Value::Object(fields) if deeper && !fields.is_empty() => {
            let name = fields.keys().nth(random.usize(..fields.len())).cloned().unwrap();
            if random.u8(..12) > 0 { damage(&mut fields[&name], random) } else { drop(fields.remove(&name)) }
        }
        Value::Array(items) if deeper && !items.is_empty() => {
            let index = random.usize(..items.len());
            match random.u8(..12) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => damage(&mut items[index], random),
            }
        }
        _ => *value = random.choice(odd.as_array().unwrap()).unwrap().clone(),
    }
}

fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut value: Value = serde_json::from_str(text).unwrap();
    (0..random.u8(1..3)).for_each(|_| damage(&mut value, random));
    let mut bytes = value.to_string().into_bytes();
    let at = random.usize(..bytes.len());
    match random.u8(..12) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        _ => {}
    }
    bytes
}

/// Gives each damaged file to the page in the way that it would come, and uses whatever is accepted.
fn fuzz(seeds: std::ops::Range<u64>) {
    let (mut app, mut outcomes) = (load(&Memory::default(), None), [[0; 2]; SAMPLES.len()]);
    for seed in seeds {
        let kind = seed as usize % SAMPLES.len();
        let (text, read) = SAMPLES[kind];
        let bytes = damaged(text, &mut fastrand::Rng::with_seed(seed));
        let text = String::from_utf8_lossy(&bytes);
        let result = read(&text);
        outcomes[kind][usize::from(result.is_ok())] += 1;
        if let Err(refusal) = result {
            assert!((10..1000).contains(&refusal.to_string().len()), "seed {seed}: {refusal}");
            continue;
        }
        let mut memory = Memory::default();
        match kind {
            0..=1 | 10 => app.open_file(&text).unwrap(),
            2..=4 => {
                app.open_file(&text).unwrap();
                let mut book = Gradebook::default();
                book.add("a.json", None, Ok(&text));
                assert!(json!(book.sheet(&app.session.study.lesson)).is_object());
            }
            5..=6 => {
                memory.set("deepstitch.progress", &text);
                app = load(&memory, None);
            }
            7 => _ = app.set_state(&text),
            _ => app = launch(&memory, &text, 1),
        }
        use_briefly(&mut app);
    }
    assert!(outcomes.as_flattened().iter().all(|&count| count > 0), "refused and accepted: {outcomes:?}");
}

fn use_briefly(app: &mut App) {
    app.advance(1.0 / 60.0);
    assert!(status(app).is_object() && json!(app.overview()).is_object());
    serde_json::to_string(&app.debrief()).unwrap();
}

#[test]
fn a_damaged_file_is_refused_or_else_works() {
    fuzz(0..600);
}

#[test]
#[ignore = "a soak"]
fn soak_a_damaged_file_is_refused_or_else_works() {
    fuzz(600..10_000);
}

#[test]
fn a_file_that_is_too_large_or_too_deeply_nested_is_refused_for_that() {
    for (text, read) in SAMPLES {
        let refusal = |text: &str| read(text).unwrap_err().to_string();
        assert!(refusal(&"[".repeat(25_000_001)).contains("too large"));
        let nested = text.replacen('{', &format!("{{\"best\": {}{},", "[".repeat(1500), "]".repeat(1500)), 1);
        assert!(refusal(&nested).contains("nested"), "{}", refusal(&nested));
    }
}
