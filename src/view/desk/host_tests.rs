//! Lessons that are set, and what hosts and platforms keep.

use super::tests::{Memory, load, pass_time, status};
use super::{Desk, Launch};
use crate::lesson::{Best, Mode, Outcome};
use crate::view::controls::Control;
use crate::view::session::Notice;
use serde_json::json;

const SET: &str = r#"{"format":"deepstitch-lesson","version":1,"id":"week-3","title":"Mine","graded":["test"],
    "aids":["section"],"stitches":[{"technique":"set-back"}]}"#;
const BOOKMARK_1: &str =
    r#"{"format":"deepstitch-bookmark","version":1,"slot":7,"mode":"test","best":{"test":{"passed":true,"score":88}}}"#;

pub fn launch(memory: &Memory, bookmark: &str, slot: u32) -> Desk {
    let launch = Launch { bookmark: bookmark.to_owned(), slot };
    let mut desk = Desk::new(Some(Box::new(memory.clone())), Some(&launch)).unwrap();
    desk.load(Some(SET), None).unwrap();
    desk
}

pub fn fold(desk: &mut Desk) -> u64 {
    desk.session.control(Control::FoldLeft, 0.0);
    desk.session.wait(20);
    desk.save();
    desk.session.operation.state_hash()
}

pub fn resumed(desk: &mut Desk) -> u64 {
    while desk.session.playback.is_some() {
        desk.session.hurry();
    }
    desk.session.operation.state_hash()
}

pub fn score(desk: &mut Desk, score: u32) -> bool {
    let mut outcome = Outcome::of_tour(&desk.session.study);
    outcome.mark = Best { passed: score >= 70, score };
    desk.record(outcome);
    desk.take_outcomes()[0].graded
}

#[test]
fn a_set_lesson_gives_only_its_aids_and_grades_only_its_modes() {
    let mut desk = load(&Memory::default(), Some(SET));
    desk.session.control(Control::FoldLeft, 0.0);
    pass_time(&mut desk, 2);
    let shown = status(&desk);
    let aids = [&shown["sectioned"], &shown["aided"], &shown["can"]["showStep"], &shown["can"]["undo"]];
    assert_eq!(json!(aids), json!([true, false, false, false]));
    assert_eq!(desk.overview()["lessons"].as_array().unwrap().len(), 2);
    let graded = [("set:week-3", Mode::Practise), ("set:week-3", Mode::Test), ("introduction", Mode::Practise)];
    let graded = graded.map(|(key, mode)| {
        desk.choose(key, mode).unwrap();
        score(&mut desk, 90)
    });
    assert_eq!(graded, [false, true, false]);
}

#[test]
fn a_changed_task_starts_afresh_and_a_reworded_one_resumes() {
    let memory = Memory::default();
    let hash = fold(&mut load(&memory, Some(SET)));
    let mut reworded = load(&memory, Some(&SET.replace("Mine", "Ours")));
    assert!(resumed(&mut reworded) == hash && reworded.attempt().unwrap().lesson.title == "Ours");
    let changed = load(&memory, Some(&SET.replace("set-back", "interrupted"))).attempt().unwrap();
    assert!(changed.actions.is_empty());
}

#[test]
fn a_state_carries_the_work_to_a_page_with_no_storage() {
    let mut first = load(&Memory::default(), Some(SET));
    score(&mut first, 75);
    let (hash, state) = (fold(&mut first), first.state());
    let mut second = Desk::new(None, None).unwrap();
    second.load(None, None).unwrap();
    for (bad, cause) in [(&state[..900], "cut short"), (&state.replacen("set:week-3", "gone", 1), "not \"gone\"")] {
        assert!(second.set_state(bad).unwrap_err().to_string().contains(cause));
        assert_eq!(second.overview()["key"], "simple-buried");
    }
    second.set_state(&state).unwrap();
    assert_eq!(second.state(), state, "even before it has been simulated again");
    assert_eq!((resumed(&mut second), second.session.notice), (hash, None));
    assert_eq!(second.overview(), first.overview());

    first.session.control(Control::LetGo, 0.0);
    first.set_state(&state).unwrap();
    assert_eq!(resumed(&mut first), hash);
}

#[test]
fn a_bookmark_stays_small_and_keeps_the_best_of_a_hundred_tries() {
    let mut desk = launch(&Memory::default(), BOOKMARK_1, 1);
    assert_eq!(desk.bookmark().unwrap(), BOOKMARK_1);
    (0..100).for_each(|tries| _ = score(&mut desk, 37 * tries % 97));
    assert_eq!(desk.bookmark().unwrap(), BOOKMARK_1.replace("88", "96"));

    let newer = launch(&Memory::default(), &BOOKMARK_1.replace(":1,", ":2,"), 1);
    assert_eq!((newer.bookmark(), newer.session.notice), (None, Some(Notice::NotRestored)));
}

#[test]
fn students_who_share_a_browser_do_not_share_their_work() {
    let memory = Memory::default();
    let mut first = launch(&memory, "", 1);
    let (hash, bookmark) = (fold(&mut first), first.bookmark().unwrap());
    assert!(launch(&memory, "", 2).attempt().unwrap().actions.is_empty());
    assert_eq!(resumed(&mut launch(&memory, &bookmark, 3)), hash);
    (10..20).for_each(|slot| launch(&memory, "", slot).save());
    assert_eq!(resumed(&mut launch(&memory, &bookmark, 3)), hash, "launches that only look displace nothing");
    (20..30).for_each(|slot| _ = fold(&mut launch(&memory, "", slot)));
    assert_eq!(memory.0.borrow().keys().filter(|key| key.ends_with("progress")).count(), 8);
}
