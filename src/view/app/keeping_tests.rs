//! Faults round the simulation lose no work: other tabs, a full store, a reload, and a step that goes wrong.

use super::host_tests::{fold, resumed, score};
use super::tests::{Memory, entry, load, pass_time};
use super::{App, Store};
use crate::procedure::{Action, Operation};
use crate::view::controls::Control;
use crate::view::notice::Notice;
use glam::DVec3;
use serde_json::{Value, json};

fn raise_needle(app: &mut App) -> u64 {
    app.session.act(Action::Draw { to: DVec3::Z * 30.0 });
    app.session.wait(20);
    app.save();
    app.session.operation.state_hash()
}

#[test]
fn a_tab_that_is_only_open_does_not_save_over_the_work_in_another() {
    let memory = Memory::default();
    let [mut working, mut idle] = [(); 2].map(|()| load(&memory, None));
    pass_time(&mut idle, 1);
    let hash = fold(&mut working);
    idle.save();
    assert_eq!((resumed(&mut load(&memory, None)), working.session.notice), (hash, None));
}

#[test]
fn work_in_two_tabs_is_all_kept() {
    let memory = Memory::default();
    let [mut first, mut second] = [(); 2].map(|()| load(&memory, None));
    let hashes = [fold(&mut first), raise_needle(&mut second)];
    assert_eq!(second.session.notice, Some(Notice::OtherTab));
    score(&mut first, 90);
    score(&mut second, 40);

    let mut later = load(&memory, None);
    assert_eq!(entry(&later, "simple-buried")["best"]["practise"]["score"], 90);
    for hash in [hashes[1], hashes[0], hashes[1]] {
        assert!(resumed(&mut later) == hash && json!(later.overview())["displaced"] == true);
        later.swap_work().unwrap();
    }
}

#[test]
fn work_that_is_started_again_can_be_switched_back_to() {
    let mut app = load(&Memory::default(), None);
    let hash = fold(&mut app);
    (0..2).for_each(|_| app.restart().unwrap());
    assert!(app.attempt().unwrap().actions.is_empty());
    app.swap_work().unwrap();
    assert_eq!(resumed(&mut app), hash);
}

#[test]
fn work_from_other_physics_stands_as_it_was_stored_until_it_is_added_to() {
    let memory = Memory::default();
    let hash = format!("{:016x}", fold(&mut load(&memory, None)));
    memory.0.borrow_mut().values_mut().for_each(|text| *text = text.replace(&hash, "other"));
    let mut app = load(&memory, None);
    resumed(&mut app);
    pass_time(&mut app, 4);
    assert!(app.own_attempt().unwrap().contains("other") && app.attempt().unwrap().state_hash == "other");
    let hash = raise_needle(&mut app);
    assert_eq!(resumed(&mut load(&memory, None)), hash);
}

#[test]
fn work_from_other_physics_that_was_left_in_mid_knot_keeps_all_its_actions() {
    let mut stored: Value = serde_json::from_str(include_str!("../../../tests/data/attempt-1.json")).unwrap();
    let actions = stored["actions"].as_array_mut().unwrap();
    actions.truncate(actions.iter().position(|action| action[1]["do"] == "throw").unwrap() + 1);
    let actions = actions.clone();
    stored["steps"] = (actions[actions.len() - 1][0].as_u64().unwrap() + 100).into();
    stored["result"]["shortfalls"] = json!(["too-few-stitches"]);
    let mut memory = Memory::default();
    memory.set("deepstitch.attempt.simple-buried.practise", &stored.to_string());

    let mut app = load(&memory, None);
    resumed(&mut app);
    assert_eq!(app.session.notice, Some(Notice::PhysicsChanged));
    raise_needle(&mut app);
    assert_eq!(json!(app.attempt())["actions"].as_array().unwrap()[..actions.len()], actions);
    let aside = memory.get("deepstitch.attempt.simple-buried.practise.displaced");
    assert_eq!(aside, Some(stored.to_string()));
}

/// It has room to replace an entry, but not to add one.
struct NearlyFull(Memory);

impl Store for NearlyFull {
    fn get(&self, key: &str) -> Option<String> {
        self.0.get(key)
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.get(key).is_some() && self.0.set(key, text)
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.keys()
    }
}

#[test]
fn work_that_cannot_be_copied_aside_is_not_written_over() {
    let memory = Memory::default();
    let mut second = App::new(Some(Box::new(NearlyFull(memory.clone()))), false).unwrap();
    second.load(None, None).unwrap();
    let first = fold(&mut load(&memory, None));
    raise_needle(&mut second);
    assert_eq!((second.session.notice, resumed(&mut load(&memory, None))), (Some(Notice::NotSaved), first));
}

#[test]
fn starting_again_with_no_room_to_set_the_work_aside_says_so_and_leaves_it_stored() {
    let memory = Memory::default();
    let hash = fold(&mut load(&memory, None));
    let mut app = App::new(Some(Box::new(NearlyFull(memory.clone()))), false).unwrap();
    app.load(None, None).unwrap();
    resumed(&mut app);
    app.restart().unwrap();
    pass_time(&mut app, 1);
    assert_eq!((app.session.notice, resumed(&mut load(&memory, None))), (Some(Notice::NotSaved), hash));
}

struct Full(Memory);

impl Store for Full {
    fn get(&self, key: &str) -> Option<String> {
        self.0.get(key)
    }

    fn set(&mut self, _: &str, _: &str) -> bool {
        false
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.keys()
    }
}

#[test]
fn a_full_store_keeps_what_it_had_and_the_page_keeps_the_rest() {
    let memory = Memory::default();
    let stored = fold(&mut load(&memory, None));
    let mut app = App::new(Some(Box::new(Full(memory.clone()))), false).unwrap();
    app.load(None, None).unwrap();
    assert_eq!(resumed(&mut app), stored);
    let hash = raise_needle(&mut app);
    assert_eq!(app.session.notice, Some(Notice::NotSaved));
    app.load(Some("sandbox"), None).unwrap();
    app.load(Some("simple-buried"), None).unwrap();
    assert_eq!([resumed(&mut app), resumed(&mut load(&memory, None))], [hash, stored]);
}

#[test]
fn an_hour_in_a_hidden_tab_is_no_part_of_the_attempt() {
    let mut app = load(&Memory::default(), None);
    fold(&mut app);
    let before = app.attempt().unwrap();
    app.advance(3600.0);
    let after = app.attempt().unwrap();
    assert!(after.steps <= before.steps + 4 && after.effort.seconds <= before.effort.seconds + 1.0);
}

#[test]
fn a_reload_in_mid_throw_carries_on_from_there() {
    let memory = Memory::default();
    let mut app = load(&memory, None);
    app.session.operation = Operation::ready_to_tie();
    app.session.act(Action::Throw(app.session.operation.advice().usual_throw()));
    app.session.wait(200);
    app.save();
    let mut reloaded = load(&memory, None);
    assert!(resumed(&mut reloaded) == app.session.operation.state_hash() && reloaded.session.operation.is_assisting());
    reloaded.session.settle();
    assert_eq!(reloaded.session.operation.only_stitch().knot.unwrap().notation, "2");
}

#[test]
fn a_step_that_goes_wrong_is_taken_back_and_told_of_and_never_stored() {
    let spoilers: [fn(&mut Operation); 2] = [
        |operation| operation.world.gravity = DVec3::NAN,
        |operation| {
            let tissue = &mut operation.world.tissue;
            let inner = tissue.mesh.nodes.iter().position(|node| !node.pinned).unwrap();
            tissue.begin_substep(&mut operation.world.points, &[(inner, DVec3::NEG_Z * 1e4)], 1.0);
            tissue.finish_substep(&mut operation.world.points);
        },
    ];
    for spoil in spoilers {
        let memory = Memory::default();
        let mut app = load(&memory, None);
        let sound = raise_needle(&mut app);
        app.session.control(Control::FoldLeft, 0.0);
        app.session.wait(10);
        spoil(&mut app.session.operation);
        app.session.wait(1);
        assert_eq!((app.session.notice, app.session.operation.state_hash()), (Some(Notice::WentWrong), sound));
        app.save();
        let attempt = app.attempt().unwrap();
        assert_eq!((attempt.actions.len(), attempt.effort.undos, resumed(&mut load(&memory, None))), (1, 0, sound));
    }
}
