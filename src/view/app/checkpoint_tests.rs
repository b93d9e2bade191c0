//! Going straight to a checkpoint must give what simulating would have.

use super::App;
use super::tests::{Memory, load, pass_time, start_a_bite};
use crate::fixtures::assert_written;
use crate::lesson::{Lesson, Mode, Study, course};
use crate::view::Session;
use crate::view::checkpoints::{Checkpoints, Made, Name};
use crate::view::controls::Control;
use std::collections::BTreeMap;

/// The page's part.
#[derive(Default)]
struct Cache {
    known: Checkpoints,
    made: Vec<Made>,
}

impl Cache {
    fn keep(&mut self, app: &mut App) {
        app.save();
        self.made.extend(app.make_checkpoint(&mut self.known));
    }

    /// Returns how many steps had to be simulated.
    fn catch_up(&mut self, session: &mut Session) -> u32 {
        while let Some(name) = self.known.wanted_by(session) {
            let made = self.made.iter().find(|made| made.name == name).unwrap();
            self.known.restore(name, &made.bytes, session);
        }
        let from = session.operation.recording().steps;
        while session.hurry() {}
        session.operation.recording().steps - from
    }
}

/// With the step and the state from before each of its actions.
fn bitten() -> (Memory, App, Cache, [(u32, u64); 3]) {
    let (memory, mut cache) = (Memory::default(), Cache::default());
    let mut app = load(&memory, Some("set-back"));
    let before = start_a_bite(&mut app.session);
    cache.keep(&mut app);
    pass_time(&mut app, 1);
    app.save();
    (memory, app, cache, before)
}

#[test]
fn reopened_work_is_simulated_from_its_checkpoint_and_can_be_undone_to_its_start() {
    let (memory, app, mut cache, before) = bitten();
    let mut session = load(&memory, None).session;
    assert_eq!(cache.catch_up(&mut session), 60);
    assert_eq!((session.operation.state_hash(), session.notice), (app.session.operation.state_hash(), None));
    for (_, hash) in before.into_iter().rev() {
        session.undo();
        cache.catch_up(&mut session);
        assert_eq!(session.operation.state_hash(), hash);
    }
    assert!(!session.can_undo());
}

#[test]
fn a_step_that_goes_wrong_after_reopening_loses_only_the_last_action() {
    let (memory, _, mut cache, before) = bitten();
    let mut session = load(&memory, None).session;
    cache.catch_up(&mut session);
    session.operation.world.gone_wrong = true;
    session.wait(1);
    cache.catch_up(&mut session);
    assert_eq!(session.operation.state_hash(), before[2].1);
    assert_eq!(session.notice, Some(crate::view::notice::Notice::WentWrong));
}

#[test]
fn a_damaged_checkpoint_and_one_of_other_work_are_passed_over() {
    let (memory, mut app, mut cache, _) = bitten();
    let (steps, hash) = (app.session.operation.recording().steps, app.session.operation.state_hash());
    let sound = cache.made[0].bytes.clone();
    let flipped = Vec::from_iter(sound.iter().enumerate().map(|(i, byte)| byte ^ u8::from(i == 5000)));
    for bytes in [flipped, sound[..9000].to_vec(), Vec::new()] {
        let (mut known, mut session) =
            (Checkpoints::new(vec![cache.made[0].name], vec![]), load(&memory, None).session);
        known.restore(known.wanted_by(&session).unwrap(), &bytes, &mut session);
        assert_eq!((known.wanted_by(&session), session.operation.recording().steps), (None, 0));
    }

    app.session.undo();
    app.session.control(Control::Drive, 2.0);
    app.session.settle();
    pass_time(&mut app, 2);
    app.save();
    let (other, mut session) = (&app.session.operation, load(&memory, None).session);
    assert!(other.recording().steps >= steps && other.state_hash() != hash);
    assert_eq!(cache.catch_up(&mut session), other.recording().steps);
    assert_eq!(session.operation.state_hash(), other.state_hash());
}

#[test]
fn a_page_that_stores_nothing_makes_none() {
    let mut app = App::new(None, false).unwrap();
    app.load(Some("set-back"), None).unwrap();
    app.session.control(Control::FoldLeft, 0.0);
    pass_time(&mut app, 1);
    app.save();
    assert!(app.make_checkpoint(&mut Checkpoints::default()).is_none());
}

fn lessons_with_placed_stitches() -> impl Iterator<Item = Lesson> {
    course().into_iter().filter(|lesson| lesson.prepared().count() > 0)
}

/// Their names hold the version of the physics.
#[test]
fn the_courses_placed_stitches_open_with_no_wait() {
    for lesson in lessons_with_placed_stitches() {
        let session = Session::of_lesson(&lesson.id, Mode::Practise);
        assert!(session.timeline.is_live(), "run the next test with DEEPSTITCH_UPDATE=1");
        assert_eq!(session.operation.field().stitch_places().len(), lesson.prepared().count());
    }
}

#[test]
fn a_runs_last_loop_is_cut_and_its_two_pieces_are_one_stitch() {
    let operation = Session::of_lesson("running-removal", Mode::Practise).operation;
    let (stitch, field) = (operation.only_stitch(), operation.field());
    assert!(stitch.technique.spans_wound() && stitch.run.unwrap().is_tied());
    assert_eq!(operation.world.finished_pieces().filter(|piece| field.holds(piece)).count(), 2);
}

/// A stale one would make honest attempts fail the gradebook's check.
#[test]
#[ignore = "long"]
fn the_courses_placed_stitches_come_with_the_site_as_they_would_be_simulated() {
    let mut names = BTreeMap::<String, String>::new();
    for lesson in lessons_with_placed_stitches() {
        let file = format!("{}.placed", lesson.id);
        let mut session = Session::new(Study::new(lesson, Mode::Practise)).unwrap();
        while session.hurry() {}
        let (series, placed) = session.timeline.placed().unwrap();
        let Made { name, bytes, .. } = Checkpoints::default().make(series, placed).unwrap();
        assert_eq!(Name::parse(&name.to_string()), Some(name));
        assert_written(&format!("www/placed/{file}"), &bytes);
        names.insert(file, name.to_string());
    }
    assert_written("www/placed/names.json", serde_json::to_string_pretty(&names).unwrap() + "\n");
}
