//! A student's mistakes, and the way back from them.

use super::coach::{Mistake, caught};
use super::controls::{Control, offers};
use super::gesture::Pointer;
use super::handles::{Grip, handles, wrap_centre};
use super::notice::Notice;
use super::prompt::Prompt;
use super::student::{PANES, Student};
use super::tests::press;
use super::{Aids, Pane, Session};
use crate::lesson::Mode;
use crate::procedure::{Action, Aim, Miss, Operation, Stage, Step, Wrap};
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};

fn at(operation: Operation) -> Session {
    let mut session = Session::of_lesson("simple-buried", Mode::Practise);
    session.operation = operation;
    session.wait(45);
    session
}

fn main_controls(session: &Session) -> Vec<Control> {
    offers(session).iter().filter(|offer| offer.primary).map(|offer| offer.control).collect()
}

/// It must be said with the one way back, and be gone once that is taken.
#[track_caller]
fn go_back_from(mistake: Mistake, session: &mut Session) {
    assert_eq!((Prompt::of(session), main_controls(session)), (Prompt::Mistake(mistake, true), vec![Control::GoBack]));
    session.control(Control::GoBack, 0.0);
    session.wait(20);
    assert_eq!((caught(session), session.notice), (None, None));
}

#[test]
fn a_circle_that_is_begun_the_wrong_way_and_taken_back_changes_nothing() {
    let mut session = at(Operation::ready_to_tie());
    let (before, throw) = (Prompt::of(&session), session.choices.throw);
    assert_eq!(throw.wrap, Wrap::Under);
    press(&mut session, Grip::Wrap);
    for hundredths in (0..=70).chain((20..70).rev()) {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(hundredths) / 100.0);
        session.pointer(Pointer::Move { id: 1, at: wrap_centre(&session) + DVec2::new(sin, -cos) * 40.0 });
    }
    session.pointer(Pointer::Up { id: 1 });
    assert!(Prompt::of(&session) == before && session.choices.throw == throw && session.operation.tying().is_none());
}

#[test]
fn on_a_phone_the_wrap_is_clear_of_the_buttons_above_it() {
    let mut session = at(Operation::ready_to_tie());
    session.panes.camera.size = DVec2::new(260.0, 160.0);
    let wrap = handles(&session).into_iter().find(|handle| handle.grip == Grip::Wrap).unwrap();
    assert!(wrap.path.iter().all(|at| at.y > 60.0 && at.x < 260.0), "{wrap:?}");
}

#[test]
fn each_wrong_first_throw_is_named_at_once() {
    let mut session = at(Operation::ready_to_tie());
    session.control(Control::WrapOver, 0.0);
    session.wait(30);
    go_back_from(Mistake::WrongWrap, &mut session);
    for (control, value, mistake) in
        [(Control::Turns, 1.0, Mistake::WrongTurns { wanted: 2 }), (Control::Direction, 0.0, Mistake::WrongWay)]
    {
        session.control(control, value);
        assert_eq!(Prompt::of(&session), Prompt::Mistake(Mistake::OddChoice, true));
        session.control(Control::WrapUnder, 0.0);
        go_back_from(mistake, &mut session);
    }
    session.control(Control::Route, 0.0);
    session.settle();
    go_back_from(Mistake::Straddling, &mut session);
}

#[test]
fn a_drag_that_breaks_the_thread_is_warned_of_first_and_does_not_wipe_the_news() {
    let mut session = at(Operation::ready_to_tie());
    session.control(Control::WrapUnder, 0.0);
    session.settle();
    let (arrow, mut was_warned) = (press(&mut session, Grip::Pull), false);
    for step in 0..360 {
        session.pointer(Pointer::Move { id: 1, at: arrow[0].lerp(arrow[1], f64::from(step) / 50.0) });
        session.wait(1);
        let is_whole = session.operation.world.failures.broken_threads == 0;
        was_warned |= is_whole && Prompt::of(&session) == Prompt::Mistake(Mistake::TooHard, true);
    }
    session.pointer(Pointer::Up { id: 1 });
    assert!(was_warned && session.notice == Some(Notice::ThreadBroke), "{:?}", session.notice);
    go_back_from(Mistake::Broke, &mut session);
    assert!(session.next.stage == Stage::Tighten && session.study.effort.undos == 1);

    session.control(Control::WrapOver, 0.0);
    go_back_from(Mistake::LockedOpen, &mut session);
    session.control(Control::WrapUnder, 0.0);
    go_back_from(Mistake::SameWrap, &mut session);
}

#[test]
fn a_whole_arrow_sinks_a_knot_gently_and_a_hard_pull_is_warned_of() {
    let mut session = Session::of_lesson("subcuticular", Mode::Practise);
    session.operation = Operation::ready_to_sink();
    session.wait(45);
    let arrow = press(&mut session, Grip::Pull);
    session.pointer(Pointer::Move { id: 1, at: arrow[1] });
    session.pointer(Pointer::Up { id: 1 });
    session.wait(10);
    assert!(session.next.stage == Stage::Cut && session.operation.tension_n().unwrap() < 0.5);
    session.control(Control::Pull, 2.5);
    session.wait(2);
    assert_eq!(Prompt::of(&session), Prompt::Mistake(Mistake::TooHard, true));
}

#[test]
fn drawing_the_tail_right_through_is_warned_of_first() {
    let mut session = at(Operation::ready_to_tie());
    session.act(Action::Draw { to: session.operation.advice().draw_goal(60.0) });
    session.wait(2);
    assert_eq!(Prompt::of(&session), Prompt::Mistake(Mistake::ShortTail, true));
    session.settle();
    go_back_from(Mistake::PulledOut, &mut session);
    assert_eq!(session.next.stage, Stage::Wrap);
}

#[test]
fn a_needle_through_the_skin_is_backed_out_by_the_main_button_and_is_still_a_mistake_once_it_is_taken() {
    let mut session = Session::of_lesson("simple-buried", Mode::Practise);
    session.control(Control::FoldLeft, 0.0);
    session.settle();
    let aim = session.operation.advice().ideal_aim().unwrap();
    session.act(Action::Aim(Aim { heading_deg: aim.heading_deg - 45.0, ..aim }));
    session.settle();
    assert!(!main_controls(&session).contains(&Control::Drive));
    session.control(Control::Drive, 8.0);
    session.settle();
    assert_eq!((session.next.step(), main_controls(&session)), (Step::BackOut { lost: false }, vec![Control::BackOut]));
    session.control(Control::Deliver, 0.0);
    session.settle();
    go_back_from(Mistake::StrayBite, &mut session);
    assert_eq!(session.next.stage, Stage::Aim);
}

#[test]
fn a_grasp_on_the_point_is_pointed_out_and_a_tap_on_the_side_that_is_done_shows_no_ring() {
    let mut session = at(Operation::ready_to_drive());
    let sharp_n = session.operation.world.track().puncture_force_n;
    while !session.operation.can_deliver() {
        session.act(session.operation.advice().drive_on().unwrap());
        session.wait(1);
    }
    session.control(Control::Deliver, 0.0);
    session.settle();
    assert_eq!(Prompt::of(&session), Prompt::Mistake(Mistake::Blunted, true));
    assert!(session.operation.world.track().puncture_force_n > 1.4 * sharp_n);

    session.act(Action::Draw { to: session.operation.advice().draw_goal(30.0) });
    session.settle();
    session.act(Action::GraspEdge { side: Side::Left, y_mm: 0.0 });
    session.act(Action::Aim(Aim::square_to(
        DVec3::new(-9.0, 3.0, 0.0),
        DVec3::Z,
        None,
        session.operation.world.wound(),
    )));
    session.wait(30);
    assert!(Aids(&session).rings().is_empty() && main_controls(&session) == [Control::FoldRight]);
    assert!(handles(&session).iter().any(|handle| (handle.grip, handle.pane) == (Grip::RightEdge, Pane::Field)));
}

#[test]
fn a_needle_that_is_turned_out_of_line_is_lined_up_by_a_tap_on_either_ring() {
    for pane in [Pane::Section, Pane::Field] {
        let mut session = at(Operation::ready_to_drive());
        session.control(Control::Swivel, 40.0);
        session.settle();
        assert!(matches!(session.next.step(), Step::Reaim { miss: Miss::Line, .. }), "{:?}", session.next);
        let ring = Aids(&session).rings().into_iter().find(|ring| ring.entry && ring.pane == pane).unwrap();
        session.pointer(Pointer::Down { id: 1, pane, at: ring.at + 5.0 });
        session.pointer(Pointer::Up { id: 1 });
        session.settle();
        assert!(matches!(session.next.step(), Step::Drive { .. }), "{:?}", session.next);
    }
}

#[test]
fn a_needle_that_comes_to_rest_against_the_tissue_does_not_pierce_it_and_is_aimed_again() {
    let mut session = at(Operation::ready_to_drive());
    let (aim, shape) = (session.operation.aim().unwrap(), session.operation.world.needle().shape);
    session.act(Action::Aim(Aim { entry: aim.pose_at(3.0, &shape).point(shape.local(0.0)), ..aim }));
    session.settle();
    assert!(session.operation.field().needle_only_touches() && matches!(session.next.step(), Step::Reaim { .. }));
    // The ring moves as the dent springs back.
    for _ in 0..2 {
        session.control(Control::AimAtRing, 0.0);
        session.settle();
    }
    assert!(matches!(session.next.step(), Step::Drive { inside: false, .. }), "{:?}", session.next);
    assert_eq!(session.operation.log.punctures, [0; 0]);
}

#[test]
fn a_small_change_of_fold_has_an_arrow_that_shows_and_that_makes_it() {
    let mut session = Session::of_lesson("interrupted", Mode::Practise);
    session.control(Control::FoldLeft, 0.0);
    let wanted = session.operation.advice().fold_wanted();
    session.act(Action::Fold { share: 0.84 * wanted });
    session.settle();
    let arrow = press(&mut session, Grip::Fold);
    assert!(arrow[0].distance(arrow[1]) > 45.0, "{arrow:?}");
    session.pointer(Pointer::Move { id: 1, at: arrow[1] });
    assert!((session.operation.fold.as_ref().unwrap().wanted - wanted).abs() < 1e-6);
}

#[test]
fn a_first_throw_that_is_let_go_while_the_wound_is_open_is_taken_up_again() {
    let mut session = at(Operation::ready_to_tie());
    for control in [Control::WrapUnder, Control::LetGo] {
        session.control(control, 0.0);
        session.settle();
    }
    go_back_from(Mistake::LetGoOpen, &mut session);
    assert_eq!(session.next.stage, Stage::Tighten);
}

#[test]
fn the_tails_handle_keeps_clear_of_the_wraps_and_the_buttons() {
    let mut session = at(Operation::ready_to_tie());
    for (size, deg) in
        [PANES[0], DVec2::new(360.0, 260.0)].into_iter().flat_map(|size| (0..24).map(move |i| (size, 15 * i)))
    {
        (session.panes.camera.size, session.choices.throw.pull_deg) = (size, f64::from(deg));
        let place = |grip| handles(&session).into_iter().find(|handle| handle.grip == grip).unwrap().at;
        assert!(place(Grip::Wrap).distance(place(Grip::Direction)) > 44.0, "{deg} in {size}");
        assert!((60.0..size.y - 60.0).contains(&place(Grip::Direction).y), "{deg} in {size}");
    }
}

#[test]
fn one_quick_drag_enters_the_skin_as_squarely_as_a_slow_one() {
    let mut session = Session::of_lesson("horizontal-mattress", Mode::Practise);
    for (control, value) in [(Control::FoldLeft, 0.0), (Control::AimAtRing, 0.0), (Control::Drive, 7.0)] {
        session.control(control, value);
        session.settle();
    }
    let Operation { world, log, .. } = &session.operation;
    let deg = log.entry_deg(&world.track().pairs[0], &world.tissue.mesh);
    assert!(deg > Some(session.study.lesson.limits.entry_deg), "{deg:?}");
}

#[test]
fn a_stitch_that_is_begun_against_another_is_pointed_out() {
    let mut session = Session::of_lesson("layered-closure", Mode::Practise);
    session.operation = Operation::stitched();
    session.wait(45);
    session.act(Action::GraspEdge { side: Side::Left, y_mm: -1.5 });
    go_back_from(Mistake::Crowded, &mut session);
}

#[test]
fn a_bite_that_keeps_coming_to_nothing_is_begun_again_with_another_fold() {
    let mut session = Session::of_lesson("interrupted", Mode::Practise);
    let usual = session.operation.advice().fold_wanted();
    let bite = [(Control::AimAtRing, 0.0), (Control::Drive, 4.0), (Control::BackOut, 0.0)];
    for (control, value) in [(Control::FoldLeft, 0.0)].into_iter().chain(bite.repeat(3)) {
        assert_eq!(caught(&session), None);
        session.control(control, value);
        session.settle();
    }
    go_back_from(Mistake::Fruitless, &mut session);
    assert!(session.operation.fold.is_none() && session.operation.advice().fold_wanted() > usual + 0.1);
}

#[test]
fn undoing_a_stray_bite_is_a_try_as_backing_out_is() {
    let mut session = Session::of_lesson("simple-buried", Mode::Practise);
    session.control(Control::FoldLeft, 0.0);
    session.settle();
    let aim = session.operation.advice().ideal_aim().unwrap();
    session.act(Action::Aim(Aim { heading_deg: aim.heading_deg - 45.0, ..aim }));
    for _ in 0..3 {
        session.settle();
        assert_eq!(caught(&session), None);
        session.control(Control::Drive, 8.0);
        session.settle();
        assert!(session.next.backs_out());
        session.control(Control::Undo, 0.0);
    }
    session.settle();
    go_back_from(Mistake::Fruitless, &mut session);
    assert!(session.operation.fold.is_none());
}

#[test]
fn the_least_pull_that_the_page_accepts_shuts_the_wound() {
    let mut student = Student::new(at(Operation::ready_to_tie()), 0, 0.0);
    student.pull_share = 0.2;
    assert!(student.finish() && student.session.study.effort.undos == 0);
}

#[test]
#[ignore = "long"]
fn gentle_and_hasty_pulls_pass_in_each_kind_of_knot() {
    for (lesson, share) in [("set-back", 0.2), ("set-back", 0.8), ("interrupted", 0.2), ("vertical-mattress", 2.0)] {
        let mut student = Student::new(Session::of_lesson(lesson, Mode::Practise), 0, 0.0);
        student.pull_share = share;
        assert!(student.finish() && student.session.study.effort.undos == 0, "{lesson} at {share}");
    }
}

fn recovers(lesson: &str, seed: u64) -> bool {
    let mut student = Student::new(Session::of_lesson(lesson, Mode::Practise), seed, 0.0);
    student.mistakes_left = 3;
    student.finish()
}

#[test]
fn a_student_who_makes_any_mistakes_passes_by_following_the_page() {
    assert!(recovers("simple-buried", 1));
}

/// The seeds take the lessons in turn.
fn assert_all_recover(lessons: &[&str], usual_seeds: &str) {
    let seeds = std::env::var("DEEPSTITCH_SEEDS").unwrap_or(usual_seeds.into());
    let [first, count] = seeds.split_once(',').map(|(a, b)| [a, b].map(|text| text.parse::<u64>().unwrap())).unwrap();
    let failed =
        Vec::from_iter((first..first + count).filter(|&seed| !recovers(lessons[seed as usize % lessons.len()], seed)));
    assert!(failed.is_empty(), "seeds {failed:?}");
}

#[test]
#[ignore = "a soak"]
fn soak_students_who_make_any_mistakes_pass_by_following_the_page() {
    assert_all_recover(&["simple-buried", "interrupted", "simple-buried", "set-back"], "2,40");
}

#[test]
#[ignore = "a soak"]
fn soak_mistakes_in_the_other_lessons_are_put_right_by_following_the_page() {
    let lessons = "knot-tying removal buried-mattress vertical-mattress horizontal-mattress laceration simple-running excision subcuticular";
    assert_all_recover(&Vec::from_iter(lessons.split(' ')), "0,18");
}
