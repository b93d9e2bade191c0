//! Launches from a course platform: no grade is lost, and students who share a browser keep their own work.

use super::enrolment::Launch;
use super::host_tests::{SET, fold, resumed, score};
use super::tests::Memory;
use super::{App, Store};
use crate::assess::Fault;
use crate::lesson::{Best, Mode, Outcome};
use crate::procedure::Action;
use crate::view::notice::Notice;
use glam::DVec3;
use serde_json::{Value, json};

const BOOKMARK_1: &str = include_str!("../../../tests/data/bookmark-1.json");

fn said(bookmark: &str, slot: u32) -> Launch {
    Launch { bookmark: bookmark.to_owned(), slot, credit: true, grade: None }
}

fn packaged(store: impl Store + 'static, launch: Option<&Launch>, lesson: &str) -> App {
    let mut app = App::new(Some(Box::new(store)), true).unwrap();
    launch.into_iter().for_each(|launch| app.enrol(launch).unwrap());
    app.load(Some(lesson), Some(Mode::Test)).unwrap();
    app
}

pub fn launch(memory: &Memory, bookmark: &str, slot: u32) -> App {
    packaged(memory.clone(), Some(&said(bookmark, slot)), SET)
}

fn bookmark(app: &mut App) -> String {
    app.standing().unwrap().bookmark.unwrap()
}

fn grade(app: &mut App) -> Option<(u32, bool)> {
    app.standing().unwrap().grade.map(|Best { score, passed }| (score, passed))
}

fn listed_scores(app: &App) -> Value {
    let overview = json!(app.overview());
    overview["lessons"].as_array().unwrap()[1..].iter().map(|entry| entry["best"]["test"]["score"].clone()).collect()
}

#[test]
fn a_bookmark_of_the_first_version_gives_its_grade_and_keeps_the_best_of_a_hundred_tries() {
    let mut app = launch(&Memory::default(), BOOKMARK_1, 1);
    assert_eq!((grade(&mut app), listed_scores(&app)), (Some((88, true)), json!([88])));
    (0..100).for_each(|tries| _ = score(&mut app, 37 * tries % 97));
    let kept = bookmark(&mut app);
    assert!(kept.contains(r#""version":2,"slot":7"#), "{kept}");
    assert_eq!(grade(&mut launch(&Memory::default(), &kept, 1)), Some((96, true)));

    let mut newer = launch(&Memory::default(), &BOOKMARK_1.replace(":1,", ":9,"), 1);
    assert_eq!((newer.standing().unwrap().bookmark, newer.session.notice), (None, Some(Notice::NotRestored)));
}

#[test]
fn a_tab_with_a_worse_try_reports_the_other_tabs_pass() {
    let memory = Memory::default();
    let [mut first, mut second] = [(); 2].map(|()| launch(&memory, "", 1));
    score(&mut first, 95);
    assert_eq!(grade(&mut second), Some((95, true)));
    score(&mut second, 38);
    assert_eq!([grade(&mut first), grade(&mut second)], [Some((95, true)); 2]);
}

#[test]
fn a_changed_package_keeps_the_grade_and_each_editions_scores() {
    let (mut kept, edition) =
        (String::new(), |mark: u32| SET.replace("\"aids\"", &format!("\"pass_mark\":{mark},\"aids\"")));
    for mark in 41..=100 {
        let mut app = packaged(Memory::default(), Some(&said(&kept, 1)), &edition(mark));
        assert_eq!(listed_scores(&app), json!([null]));
        for mode in [Mode::Test, Mode::Practise] {
            app.choose("set:week-3", mode).unwrap();
            score(&mut app, 141 - mark);
        }
        kept = bookmark(&mut app);
        assert!(kept.len() <= 4096 && grade(&mut app) == Some((100, true)), "{kept}");
    }
    assert_eq!(listed_scores(&packaged(Memory::default(), Some(&said(&kept, 1)), &edition(90))), json!([51]));
}

#[test]
fn what_is_done_before_the_platform_answers_is_kept_beside_what_it_had() {
    let memory = Memory::default();
    let mut earlier = launch(&memory, "", 1);
    let (first, kept) = (fold(&mut earlier), bookmark(&mut earlier));
    let mut idle = packaged(memory.clone(), None, SET);
    idle.enrol(&said(&kept, 2)).unwrap();
    assert_eq!(resumed(&mut idle), first);

    let mut late = packaged(memory.clone(), None, SET);
    late.session.act(Action::Draw { to: DVec3::Z * 30.0 });
    late.session.wait(20);
    let mut outcome = Outcome::of_tour(&late.session.study);
    (outcome.mark.score, outcome.faults) = (80, vec![Fault::StepOff]);
    late.record(outcome);
    assert!(late.standing().is_none());
    late.enrol(&said(&kept, 3)).unwrap();
    assert_eq!((late.standing().unwrap().mistakes, grade(&mut late)), (vec![json!("step-off")], Some((80, true))));
    let mut next = launch(&memory, &kept, 4);
    assert_eq!(resumed(&mut next), late.session.operation.state_hash());
    next.swap_work().unwrap();
    assert_eq!(resumed(&mut next), first);
}

#[test]
fn a_launch_for_no_credit_shows_the_work_and_earns_nothing_then_or_later() {
    let memory = Memory::default();
    let mut earlier = launch(&memory, "", 1);
    let (hash, kept) = (fold(&mut earlier), bookmark(&mut earlier));
    let mut review = packaged(memory.clone(), Some(&Launch { credit: false, ..said(&kept, 2) }), SET);
    assert_eq!((resumed(&mut review), score(&mut review, 90)), (hash, false));
    assert_eq!(grade(&mut launch(&memory, &kept, 3)), None);
}

#[test]
fn a_trys_faults_are_sent_once() {
    let (memory, mut kept) = (Memory::default(), String::new());
    let sent = [(); 2].map(|()| {
        let mut app = launch(&memory, &kept, 1);
        if kept.is_empty() {
            fold(&mut app)
        } else {
            resumed(&mut app)
        };
        let mut outcome = Outcome::of_tour(&app.session.study);
        outcome.faults = vec![Fault::Granny, Fault::StepOff];
        app.record(outcome);
        let standing = app.standing().unwrap();
        kept = standing.bookmark.unwrap();
        standing.mistakes
    });
    assert_eq!(json!(sent), json!([["granny", "step-off"], []]));
}

#[test]
fn students_who_share_a_browser_do_not_share_their_work_or_lose_it() {
    let memory = Memory::default();
    let mut first = launch(&memory, "", 1);
    let (hash, kept) = (fold(&mut first), bookmark(&mut first));
    for slot in 2..12 {
        let mut other = launch(&memory, "", slot);
        assert!(other.attempt().unwrap().actions.is_empty());
        fold(&mut other);
    }
    assert_eq!(resumed(&mut launch(&memory, &kept, 99)), hash);
}

/// It holds no more than this many bytes.
struct Limited(Memory, usize);

fn size(memory: &Memory) -> usize {
    memory.0.borrow().iter().map(|(key, text)| key.len() + text.len()).sum()
}

impl Store for Limited {
    fn get(&self, key: &str) -> Option<String> {
        self.0.get(key)
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        let freed = self.get(key).map_or(0, |old| key.len() + old.len());
        size(&self.0) - freed + key.len() + text.len() <= self.1 && self.0.set(key, text)
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.keys()
    }
}

#[test]
fn a_full_browser_drops_the_oldest_work_only_if_that_helps_and_tells_both_students() {
    let memory = Memory::default();
    let [(_, oldest), (hash, newer)] = [1, 2].map(|slot| {
        let mut app = launch(&memory, "", slot);
        score(&mut app, 80);
        (fold(&mut app), bookmark(&mut app))
    });
    let (before, limit) = (memory.0.borrow().clone(), size(&memory) + 1500);
    let mut third = packaged(Limited(memory.clone(), limit), Some(&said("", 3)), SET);
    third.keep("attempt.huge", "x".repeat(limit));
    assert!(before.iter().all(|(key, text)| key.ends_with("slots") || memory.get(key).as_ref() == Some(text)));
    assert!(memory.keys().iter().all(|key| !key.ends_with("dropped")));

    let own = fold(&mut third);
    assert_eq!(third.session.notice, Some(Notice::MadeRoom));
    let notices = [0, 1, 1].map(|frames| {
        let mut app = launch(&memory, &oldest, 9);
        (0..frames).for_each(|_| app.advance(1.0 / 60.0));
        app.session.notice
    });
    assert_eq!(notices, [None, Some(Notice::WorkDropped), None]);
    assert_eq!(listed_scores(&launch(&memory, "", 1)), json!([80]));
    assert_eq!([resumed(&mut launch(&memory, &newer, 9)), resumed(&mut launch(&memory, "", 3))], [hash, own]);
}
