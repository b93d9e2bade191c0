//! The course, its modes and what it stores, with no page.

use super::format_tests::holds_all_of;
use super::sandbox::Excision;
use super::{App, Store};
use crate::assess::Fault;
use crate::lesson::Mode;
use crate::procedure::{Action, Aim, Choice, Stage, Technique};
use crate::view::controls::Control;
use crate::view::notice::Notice;
use crate::view::student::{PANES, Student};
use crate::view::{Aids, Session};
use glam::DVec3;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const STORED_ATTEMPT: &str = include_str!("../../../tests/data/attempt-1.json");

#[derive(Clone, Default)]
pub struct Memory(pub Rc<RefCell<BTreeMap<String, String>>>);

impl Store for Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.0.borrow_mut().insert(key.to_owned(), text.to_owned());
        true
    }

    fn remove(&mut self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

pub fn load(memory: &Memory, lesson: Option<&str>) -> App {
    let mut app = App::new(Some(Box::new(memory.clone())), false).unwrap();
    app.load(lesson, None).unwrap();
    app.session.panes.resize(PANES[0], PANES[1]);
    app.session.skip_placing();
    app
}

/// One of the course's lessons, as it is listed.
pub fn entry(app: &App, id: &str) -> Value {
    json!(app.overview())["lessons"].as_array().unwrap().iter().find(|entry| entry["key"] == id).unwrap().clone()
}

pub fn status(app: &App) -> Value {
    serde_json::to_value(app.status()).unwrap()
}

pub fn pass_time(app: &mut App, seconds: u32) {
    (0..60 * seconds).for_each(|_| app.advance(1.0 / 60.0));
}

fn show_step(session: &mut Session) {
    assert!(session.can_show_step(), "at {:?}", session.next.stage);
    session.control(Control::ShowStep, 0.0);
    session.settle();
    assert_eq!(session.notice, None);
}

/// Folds, aims and drives. Returns the step and the state from before each.
pub fn start_a_bite(session: &mut Session) -> [(u32, u64); 3] {
    [(Control::FoldLeft, 0.0), (Control::AimAtRing, 0.0), (Control::Drive, 3.0)].map(|(control, value)| {
        let before = (session.operation.recording().steps, session.operation.state_hash());
        session.control(control, value);
        session.settle();
        before
    })
}

#[test]
fn work_survives_a_reload_and_can_then_be_undone_step_by_step() {
    let memory = Memory::default();
    let mut app = load(&memory, Some("set-back"));
    let before = start_a_bite(&mut app.session);
    pass_time(&mut app, 12);
    let (steps, hash) = (app.session.operation.recording().steps, app.session.operation.state_hash());
    pass_time(&mut app, 60);
    assert_eq!(app.session.operation.recording().steps, steps, "simulated time stands still at rest");

    let mut session = load(&memory, None).session;
    while !session.timeline.is_live() {
        session.hurry();
    }
    assert_eq!(
        (session.study.lesson.id.as_str(), session.operation.state_hash(), session.notice),
        ("set-back", hash, None)
    );
    for (_, hash) in before.into_iter().rev() {
        session.undo();
        assert_eq!(session.operation.state_hash(), hash);
    }
    assert!(!session.can_undo() && session.study.effort.undos == 3);
}

#[test]
fn undo_reaches_steps_whose_snapshots_were_dropped() {
    let mut session = Session::of_lesson("sandbox", Mode::Practise);
    let actions = [Action::Draw { to: DVec3::new(9.0, 0.0, 20.0) }, Action::LetGo].into_iter().cycle().take(70);
    let hashes = Vec::from_iter(actions.map(|action| {
        session.wait(2);
        let hash = session.operation.state_hash();
        session.act(action);
        hash
    }));
    for hash in hashes.into_iter().rev() {
        session.undo();
        while !session.timeline.is_live() {
            session.hurry();
        }
        assert_eq!(session.operation.state_hash(), hash);
    }
}

#[test]
fn the_scrubber_shows_what_happened_and_leaves_the_work_alone() {
    let mut session = Session::of_lesson("simple-buried", Mode::Practise);
    start_a_bite(&mut session);
    let (mut recording, present) = (session.operation.recording().clone(), session.operation.state_hash());
    session.control(Control::Replay, 0.0);
    session.control(Control::Pause, 0.0);
    for seconds in [4.5, 1.25] {
        session.control(Control::Scrub, seconds);
        session.wait(30);
        session.control(Control::LetGo, 0.0);
        recording.steps = (seconds * 60.0) as u32;
        recording.actions.retain(|&(at, _)| at < recording.steps);
        assert_eq!(session.operation.state_hash(), recording.replay().unwrap().state_hash());
    }
    session.control(Control::Replay, 0.0);
    session.wait(10);
    assert!(session.timeline.is_replaying() && session.operation.recording().steps < 20, "it plays again");
    session.control(Control::BackToWork, 0.0);
    assert!(session.hands_on() && session.operation.state_hash() == present);
}

#[test]
#[ignore = "long"]
fn being_shown_each_step_makes_a_good_stitch_even_from_a_needle_in_the_wrong_place_and_earns_nothing() {
    let memory = Memory::default();
    let mut app = load(&memory, None);
    app.session.act(Action::Aim(Aim::square_to(
        DVec3::new(9.0, 3.0, 0.0),
        DVec3::Z,
        None,
        app.session.operation.world.wound(),
    )));
    app.session.settle();
    app.session.act(Action::Drive { mm: 3.5 });
    app.session.settle();
    assert!(!app.session.operation.field().crossings().is_empty());
    app.session.control(Control::ShowStep, 0.0);
    assert!(app.session.notice == Some(Notice::ShowingEndsGrade) && status(&app)["shown"] == false);
    let mut stages = Vec::new();
    while app.session.planned.is_some() {
        stages.push(app.session.next.stage);
        show_step(&mut app.session);
        assert!(stages.len() < 25, "{stages:?}");
    }
    let bite = [Stage::Fold, Stage::Aim, Stage::Drive, Stage::Deliver, Stage::Draw];
    assert!(stages.windows(5).any(|five| five == bite), "it shows one step at a time: {stages:?}");
    pass_time(&mut app, 4);
    assert_eq!(status(&app)["debriefs"], 1);
    let debrief = json!(app.debrief());
    assert!(
        debrief["passed"] == true && debrief["result"]["handling"]["extra_punctures"] == 1,
        "{}",
        debrief["result"]
    );
    assert_eq!(debrief["effort"]["steps_shown"], stages.len());
    app.debrief();
    let [outcome] = &app.take_outcomes()[..] else { panic!("one try gives one result, however often it is read") };
    assert!(!outcome.graded && outcome.mark.score == debrief["result"]["score"]);
    assert_eq!(json!(load(&memory, Some("sandbox")).overview())["lessons"][3]["best"], json!({}));
    app.restart().unwrap();
    assert_eq!(status(&app)["shown"], false);
}

#[test]
fn a_stitch_that_the_sandbox_demonstrates_is_shown_work() {
    let mut app = load(&Memory::default(), Some("sandbox"));
    app.session.control(Control::Demonstrate, 0.0);
    assert_eq!(app.attempt().unwrap().effort.steps_shown, 1);
}

#[test]
fn a_test_has_no_aids_and_no_section() {
    let mut app = load(&Memory::default(), None);
    app.choose("simple-buried", Mode::Test).unwrap();
    for (control, value) in
        [(Control::FoldLeft, 0.0), (Control::Fold, 100.0), (Control::AimAtRing, 0.0), (Control::ShowStep, 0.0)]
    {
        app.session.control(control, value);
        app.session.settle();
    }
    assert!(app.session.next.stage == Stage::Aim && app.session.operation.aim().is_none());
    app.session.control(Control::Entry, -3.0);
    app.session.settle();
    app.session.choices.entry_mm = 0.0;
    let offers = status(&app)["offers"].as_array().unwrap().clone();
    let entry = &offers.iter().find(|offer| offer["control"] == "entry").unwrap()["slider"];
    assert!((entry["value"].as_f64().unwrap() + 3.0).abs() < 0.3 && entry["on"][0] == "under", "{entry}");
    let shown = status(&app);
    assert!(app.session.operation.aim().is_some() && Aids(&app.session).predicted_track().is_empty());
    assert_eq!(
        json!([shown["rings"], shown["crossings"], shown["section"]["paths"]["dermis"], shown["can"]["replay"]]),
        json!([[], [], "", false])
    );
    assert!(shown["handles"].as_array().unwrap().iter().all(|handle| handle["pane"] == "field"));
    assert!(shown["offers"].as_array().unwrap().iter().all(|offer| offer["primary"] == false));
}

#[test]
fn the_introduction_is_passed_by_trying_each_control() {
    let mut app = load(&Memory::default(), Some("introduction"));
    let tries = [
        (Control::OrbitLeft, 0.0),
        (Control::ZoomIn, 0.0),
        (Control::FoldRight, 0.0),
        (Control::AimAtRing, 0.0),
        (Control::Drive, 3.0),
        (Control::Drive, -2.0),
        (Control::Undo, 0.0),
    ];
    for (done, (control, value)) in tries.into_iter().enumerate() {
        assert_eq!(app.session.study.effort.drills, done);
        app.session.control(control, value);
        pass_time(&mut app, if done < 2 { 1 } else { 3 });
    }
    assert_eq!(json!(app.overview())["lessons"][0]["best"]["practise"]["passed"], true);
}

#[test]
fn the_introduction_keeps_its_place_through_a_stray_tap_and_an_undo() {
    let mut app = load(&Memory::default(), Some("introduction"));
    let asks_after = |app: &mut App, control, drill: &str| {
        app.session.control(control, 0.0);
        pass_time(app, 3);
        assert_eq!(status(app)["prompt"], json!({ "say": "drill", "of": drill }), "{control:?}");
    };
    asks_after(&mut app, Control::OrbitLeft, "zoom");
    let stray = Aim::square_to(DVec3::new(9.0, 3.0, 0.0), DVec3::Z, None, app.session.operation.world.wound());
    app.session.act(Action::Aim(stray));
    for (control, drill) in [
        (Control::ZoomIn, "fold"),
        (Control::FoldLeft, "aim"),
        (Control::AimAtRing, "drive"),
        (Control::Undo, "aim"),
        (Control::Undo, "fold"),
    ] {
        asks_after(&mut app, control, drill);
    }
    assert_eq!(app.session.study.effort.drills, 4);
}

#[test]
fn a_bad_file_is_refused_by_its_cause_and_the_work_is_kept() {
    let mut app = load(&Memory::default(), None);
    app.session.control(Control::FoldLeft, 0.0);
    app.session.wait(30);
    let before = app.attempt();
    let changed = |change: fn(&mut Value)| {
        let mut attempt: Value = serde_json::from_str(STORED_ATTEMPT).unwrap();
        change(&mut attempt);
        attempt.to_string()
    };
    for (text, cause) in [
        (String::new(), "empty"),
        (String::from_utf8_lossy(b"\x89PNG\r\n\x1a\n").into(), "not UTF-8 text"),
        ("name,score\n".into(), "not JSON"),
        ("{\"name\": 1}".into(), "not an attempt"),
        (STORED_ATTEMPT[..9000].into(), "cut short"),
        (" ".repeat(20_000_001), "up to 20 MB"),
        (changed(|file| file["steps"] = "many".into()), "damaged: one of its values must be a whole number"),
        (changed(|file| file["version"] = 9.into()), "newer Deepstitch"),
        (changed(|file| file["lesson"]["version"] = 9.into()), "newer Deepstitch"),
        (changed(|file| file["steps"] = 4_000_000_000u32.into()), "too long"),
        (changed(|file| file["actions"][0][0] = 900.into()), "out of order"),
        (changed(|file| file["actions"][0][1]["do"] = "staple".into()), "\"staple\" is not known"),
        (changed(|file| file["geometry"]["sections"] = json!([])), "a section for each stitch"),
        (changed(|file| file["lesson"]["wound"]["width_mm"] = 99.into()), "wound.width_mm must be"),
    ] {
        let message = app.open_file(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
        assert!(app.attempt() == before);
    }
}

#[test]
fn an_attempt_of_the_first_version_opens_whole_whatever_its_actions_now_do() {
    let mut file: Value = serde_json::from_str(STORED_ATTEMPT).unwrap();
    (file["actions"], file["steps"]) = (json!([]), 10.into());
    let mut app = load(&Memory::default(), Some("interrupted"));
    app.session.control(Control::FoldLeft, 0.0);
    let own = app.attempt();
    app.open_file(STORED_ATTEMPT).unwrap();
    assert!(holds_all_of(&json!(app.attempt()), &serde_json::from_str(STORED_ATTEMPT).unwrap()));

    app.open_file(&file.to_string()).unwrap();
    let debrief = json!(app.debrief());
    assert!(["result", "geometry", "forces"].iter().all(|part| holds_all_of(&debrief[part], &file[part])));
    app.session.control(Control::Pause, 0.0);
    app.session.wait(20);
    assert_eq!(app.session.notice, Some(Notice::PhysicsChanged));
    app.close_file();
    assert!(app.attempt() == own && entry(&app, "simple-buried")["best"] == json!({}));
}

#[test]
fn progress_of_the_first_version_opens_and_a_newer_one_is_set_aside() {
    let stored = r#"{"format":"deepstitch-progress","version":1,"last":["file:mine","test"],
        "best":{"file:mine":{"test":{"passed":true,"score":91}}},
        "own_lessons":[{"format":"deepstitch-lesson","version":1,"id":"mine","title":"Mine","stitches":[{"technique":"set-back"}]}]}"#;
    let mut memory = Memory::default();
    memory.set("deepstitch.progress", stored);
    let overview = json!(load(&memory, None).overview());
    assert_eq!(
        json!([
            overview["lesson"]["title"],
            overview["mode"],
            overview["lessons"][crate::lesson::course().len()]["best"]["test"]["score"]
        ]),
        json!(["Mine", "test", 91])
    );

    let newer = stored.replacen("\"version\":1", "\"version\":7", 1);
    memory.set("deepstitch.progress", &newer);
    assert_eq!(load(&memory, None).session.notice, Some(Notice::NotRestored));
    assert_eq!(memory.get("deepstitch.progress.unread"), Some(newer));
}

#[test]
fn a_teachers_lesson_cannot_take_the_place_of_one_of_the_courses() {
    let memory = Memory::default();
    let lesson = r#"{"format":"deepstitch-lesson","version":1,"id":"simple-buried","title":"Mine","site":"back","stitches":[{"technique":"interrupted"}]}"#;
    load(&memory, None).open_file(lesson).unwrap();
    let app = load(&memory, None);
    assert_eq!(app.session.operation.advice().recipe.technique, Technique::parse("interrupted").unwrap());
    assert_eq!(
        json!([entry(&app, "simple-buried")["title"], json!(app.overview())["lesson"]["title"]]),
        json!(["Simple buried", "Mine"])
    );
}

#[test]
fn the_sandbox_offers_only_what_a_site_allows() {
    let mut app = load(&Memory::default(), Some("sandbox"));
    let forearm =
        Excision { site: "forearm".into(), length: "24".into(), width: " 0,3 cm".into(), ..Excision::default() };
    app.practise(Technique::parse("buried-mattress").unwrap()).unwrap();
    assert!(app.excise(&forearm).unwrap_err().to_string().contains("too thin for buried-mattress"));
    app.practise(Technique::parse("interrupted").unwrap()).unwrap();
    app.excise(&forearm).unwrap();
    assert_eq!(
        (app.session.operation.settings.site.skin_mm(), app.session.operation.settings.wound_width_mm),
        (0.9, 3.0)
    );
}

fn passes_unsteadily(lesson: &str, seed: u64) -> bool {
    Student::new(Session::of_lesson(lesson, Mode::Practise), seed, 4.0).finish()
}

#[test]
#[ignore = "a soak"]
fn soak_an_unsteady_pointer_passes_nine_times_in_ten() {
    let failed = Vec::from_iter((1..=20).filter(|&seed| !passes_unsteadily("simple-buried", seed)));
    assert!(failed.len() <= 2, "seeds {failed:?} failed");
}

#[test]
#[ignore = "a soak"]
fn soak_an_unsteady_pointer_closes_the_wound_nine_times_in_ten() {
    let closes = |seed: &u64| {
        let mut student = Student::new(Session::of_lesson("close-the-wound", Mode::Practise), *seed, 4.0);
        student.finish() && student.session.study.effort.undos <= 5
    };
    let failed = Vec::from_iter((1..=10).filter(|seed| !closes(seed)));
    assert!(failed.len() <= 1, "seeds {failed:?} failed");
}

#[test]
#[ignore = "a soak"]
fn soak_the_instructions_lead_through_each_other_technique() {
    let lessons = ["interrupted", "buried-mattress", "set-back", "subcuticular", "layered-closure"];
    let failed = Vec::from_iter(lessons.into_iter().filter(|lesson| !passes_unsteadily(lesson, 1)));
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
#[ignore = "a soak"]
fn soak_the_faulty_closure_fails_until_its_bad_stitch_is_replaced() {
    let mut session = Session::of_lesson("find-the-fault", Mode::Practise);
    session.settle();
    let found = session.study.assess(&session.operation);
    assert!(found.faults().contains(&Fault::UpsideDown) && !found.gates_passed && !session.can_undo(), "{found:?}");
    assert_eq!(found.stitches.iter().filter(|stitch| stitch.findings.is_empty()).count(), 2, "{found:?}");
    for (control, value) in [(Control::Place, found.stitches[0].at_mm), (Control::CutStitch, 0.0)] {
        session.control(control, value);
        session.settle();
    }
    for _ in 0..2 {
        session.control(Control::DrawOut, 0.0);
        session.settle();
        session.wait(120);
    }
    assert!(Student::new(session, 1, 0.0).finish());
}
