//! Lessons that are set, and what hosts keep.

use super::tests::{Memory, entry, load, pass_time, status};
use super::{App, Store};
use crate::lesson::{Best, Mode, Outcome};
use crate::view::controls::Control;
use serde_json::{Value, json};

pub const SET: &str = r#"{"format":"deepstitch-lesson","version":1,"id":"week-3","title":"Mine","graded":["test"],
    "aids":["section"],"stitches":[{"technique":"set-back"}]}"#;

pub fn fold(app: &mut App) -> u64 {
    app.session.control(Control::FoldLeft, 0.0);
    app.session.wait(20);
    app.save();
    app.session.operation.state_hash()
}

pub fn resumed(app: &mut App) -> u64 {
    while !app.session.timeline.is_live() {
        app.session.hurry();
    }
    app.session.operation.state_hash()
}

pub fn score(app: &mut App, score: u32) -> bool {
    let mut outcome = Outcome::of_tour(&app.session.study);
    outcome.mark = Best { passed: score >= 70, score };
    app.record(outcome);
    app.take_outcomes()[0].graded
}

#[test]
fn a_set_lesson_gives_only_its_aids_and_grades_only_its_modes() {
    let mut app = load(&Memory::default(), Some(SET));
    app.session.control(Control::FoldLeft, 0.0);
    pass_time(&mut app, 2);
    let shown = status(&app);
    let aids = [&shown["sectioned"], &shown["aided"], &shown["can"]["showStep"], &shown["can"]["undo"]];
    assert_eq!(json!(aids), json!([true, false, false, false]));
    assert_eq!(json!(app.overview())["lessons"].as_array().unwrap().len(), 2);
    let graded = [("set:week-3", Mode::Practise), ("set:week-3", Mode::Test), ("introduction", Mode::Practise)];
    let graded = graded.map(|(key, mode)| {
        app.choose(key, mode).unwrap();
        score(&mut app, 90)
    });
    assert_eq!(graded, [false, true, false]);
}

/// The key, the best score in Practise and whether it is an earlier edition, for each of a teacher's lessons.
fn listed(app: &App) -> Vec<(String, Value, Value)> {
    let overview = json!(app.overview());
    let row = |entry: &Value| {
        (
            entry["key"].as_str().unwrap().to_owned(),
            entry["best"]["practise"]["score"].clone(),
            entry["earlier"].clone(),
        )
    };
    overview["lessons"].as_array().unwrap().iter().map(row).filter(|(key, ..)| key.contains(':')).collect()
}

#[test]
fn a_changed_lesson_starts_afresh_beside_the_old_one_and_a_reworded_one_carries_on() {
    let ways: [fn(&Memory, &str) -> App; 2] = [
        |memory, lesson| load(memory, Some(lesson)),
        |memory, lesson| {
            let mut app = load(memory, None);
            app.open_file(lesson).unwrap();
            app
        },
    ];
    let changes = [("set-back", "interrupted"), ("\"aids\"", "\"limits\":{\"gap_mm\":2},\"aids\"")];
    for (open, (from, to)) in ways.into_iter().flat_map(|open| changes.map(|change| (open, change))) {
        let memory = Memory::default();
        let mut first = open(&memory, SET);
        score(&mut first, 90);
        let hash = fold(&mut first);
        let mut reworded = open(&memory, &SET.replace("Mine", "Ours"));
        assert!(resumed(&mut reworded) == hash && reworded.attempt().unwrap().lesson.title == "Ours");
        assert_eq!(listed(&reworded), listed(&first));

        let mut changed = open(&memory, &SET.replace(from, to));
        assert!(changed.attempt().unwrap().actions.is_empty());
        fold(&mut changed);
        let mut editions = listed(&changed);
        editions.sort_by_key(|(key, ..)| *key == changed.key);
        let [(old, old_score, earlier), (_, new_score, _)] = &editions[..] else { panic!("{editions:?}") };
        assert_eq!(json!([old_score, earlier, new_score]), json!([90, true, null]));
        changed.choose(old, Mode::Practise).unwrap();
        assert_eq!(resumed(&mut changed), hash);
    }
}

#[test]
fn scores_and_work_that_the_first_version_kept_by_id_stay() {
    let stored = r#"{"format":"deepstitch-progress","version":1,"last":null,"own_lessons":[],
        "best":{"set:week-3":{"practise":{"passed":true,"score":91}},"layered-closure":{"test":{"passed":true,"score":77}}}}"#;
    let mut app = load(&Memory::default(), Some(SET));
    let (hash, attempt) = (fold(&mut app), app.own_attempt().unwrap());
    let changed = SET.replace("set-back", "interrupted");
    for lessons in [[SET, &changed], [&changed, SET]] {
        let mut memory = Memory::default();
        memory.set("deepstitch.progress", stored);
        memory.set("deepstitch.attempt.set:week-3.practise", &attempt);
        let [first, second] = lessons.map(|lesson| listed(&load(&memory, Some(lesson)))[0].1.clone());
        assert!(first == 91 && (second.is_null() || lessons[1] == SET), "{first}, {second}");
        assert_eq!(resumed(&mut load(&memory, Some(SET))), hash);
        assert_eq!(entry(&load(&memory, Some("sandbox")), "layered-closure")["best"]["test"]["score"], 77);
    }
}

#[test]
fn a_name_is_in_the_saved_file_and_in_nothing_that_a_host_is_given() {
    let mut app = load(&Memory::default(), None);
    fold(&mut app);
    let file = app.attempt_file(" Ann\u{7}\n Lee ").unwrap();
    assert!(file.contains(r#""student":"Ann Lee""#) && !app.attempt_file(" ").unwrap().contains("student"));
    let mut state: Value = serde_json::from_str(&app.state()).unwrap();
    state["attempt"] = serde_json::from_str(&file).unwrap();
    app.set_state(&state.to_string()).unwrap();
    app.review(&file).unwrap();
    assert!(app.attempt_file("Bo") == Some(file));
    let given = [app.state(), app.own_attempt().unwrap(), json!(app.overview()).to_string()];
    assert!(given.iter().all(|text| !text.contains("Ann")));
}

#[test]
fn a_state_carries_the_work_to_a_page_with_no_storage() {
    let mut first = load(&Memory::default(), Some(SET));
    score(&mut first, 75);
    let (hash, state) = (fold(&mut first), first.state());
    let mut second = App::new(None, false).unwrap();
    second.load(None, None).unwrap();
    for (bad, cause) in [(&state[..900], "cut short"), (&state.replacen("set:week-3", "gone", 1), "not \"gone@")] {
        assert!(second.set_state(bad).unwrap_err().to_string().contains(cause));
        assert_eq!(json!(second.overview())["key"], "simple-buried");
    }
    second.set_state(&state).unwrap();
    assert_eq!(second.state(), state, "even before it has been simulated again");
    assert_eq!((resumed(&mut second), second.session.notice), (hash, None));
    assert_eq!(json!(second.overview()), json!(first.overview()));

    first.session.control(Control::LetGo, 0.0);
    first.set_state(&state).unwrap();
    assert_eq!(resumed(&mut first), hash);
}
