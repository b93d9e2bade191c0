//! The knot board, the test under strain, and the pace of Watch, as a student meets them.

use super::Session;
use super::controls::Control;
use super::diagram::NamedKnot;
use super::prompt::Prompt;
use super::student::{PANES, Student};
use crate::assess::{Ending, Fault, KnotKind, Strained};
use crate::lesson::{Attempt, Mode};
use crate::procedure::tying::Tying;
use crate::procedure::{Action, Refusal, Step};
use crate::sim::instrument::Tool;
use crate::sim::tissue::Side;

fn board(mode: Mode) -> Session {
    Session::of_lesson("knot-tying", mode)
}

fn throw(session: &mut Session, wrap: Control) -> &NamedKnot {
    for (control, value) in [(wrap, 0.0), (Control::Pull, 3.0)] {
        session.control(control, value);
        session.settle();
    }
    session.readout.named_knot.as_ref().unwrap()
}

fn wait_for_test(session: &mut Session) -> Strained {
    for _ in 0..6000 {
        session.wait(1);
        if let Some((_, strained)) = session.ledger.strained_at {
            return strained;
        }
    }
    panic!("the test never ends at {:?}", session.next);
}

fn cut_and_test(session: &mut Session) -> Strained {
    session.control(Control::CutEars, 0.0);
    wait_for_test(session)
}

#[test]
fn a_student_who_follows_the_page_ties_a_square_knot_that_holds() {
    let mut student = Student::new(board(Mode::Practise), 1, 3.0);
    while student.session.planned.is_some() {
        student.obey();
    }
    let session = &mut student.session;
    let strained = wait_for_test(session);
    assert_eq!((strained.ending, strained.load_n), (Some(Ending::Held), strained.most_n));
    let attempt = Attempt::read(&Attempt::of(&session.study, session.work().unwrap()).to_json()).unwrap();
    assert!(session.ledger.debrief_due && attempt.passed() && attempt.result.adds_up(false), "{:?}", attempt.result);
    assert_eq!(attempt.result.knot.unwrap().notation.unwrap(), "1=1=1");
}

#[test]
fn the_square_knots_diagrams_are_up_to_date() {
    let mut session = board(Mode::Practise);
    let diagrams = [Control::WrapUnder, Control::WrapOver, Control::WrapUnder].map(|wrap| {
        let named = throw(&mut session, wrap);
        assert!(named.diagram.crossings >= 3 * named.knot.throws.len() - 1, "{:?}", named.diagram);
        named.diagram.clone()
    });
    crate::fixtures::assert_written("src/view/square_knots.json", serde_json::to_string(&diagrams[1..]).unwrap());
}

#[test]
fn a_granny_is_named_as_it_is_tied_and_slips_and_fails() {
    let mut session = board(Mode::Practise);
    let kinds = [(); 2].map(|()| throw(&mut session, Control::WrapUnder).knot.kind);
    assert_eq!(kinds, [KnotKind::OneThrow, KnotKind::Granny]);
    let strained = cut_and_test(&mut session);
    assert!(strained.ending == Some(Ending::Slipped) && strained.load_n < 3.0, "{strained:?}");
    let result = session.study.assess(session.work().unwrap());
    assert!(!result.gates_passed && result.faults().contains(&Fault::Granny), "{result:?}");
}

#[test]
fn a_sliding_knot_runs_unless_it_is_locked() {
    let [unlocked, locked] = [false, true].map(|locks| {
        let mut session = board(Mode::Practise);
        session.control(Control::WrapUnder, 0.0);
        session.settle();
        assert_eq!(throw(&mut session, Control::WrapSliding).knot.kind, KnotKind::Sliding);
        assert_eq!(session.next.step(), Step::PullBoth);
        for control in [Control::PullBoth, Control::WrapUnder, Control::WrapOver].into_iter().filter(|_| locks) {
            throw(&mut session, control);
        }
        (cut_and_test(&mut session), session.study.assess(session.work().unwrap()).faults())
    });
    assert!(unlocked.0.load_n < 1.0 && unlocked.1.contains(&Fault::SlidingKnot), "{unlocked:?}");
    assert_eq!((locked.0.ending, locked.1), (Some(Ending::Held), Vec::new()));
}

#[test]
fn nothing_is_sewn_on_the_board() {
    let mut operation = board(Mode::Practise).operation;
    let packet = operation.settings.packet;
    for action in [Action::GraspEdge { side: Side::Left, y_mm: 0.0 }, Action::FreshSuture(packet), Action::RouteTail] {
        assert_eq!(operation.act(action), Err(Refusal::OnBoard));
    }
}

#[test]
fn watch_keeps_both_instruments_in_view_and_each_caption_up_for_two_seconds() {
    let (mut session, mut captions) = (board(Mode::Watch), Vec::<(Prompt, u32)>::new());
    while session.is_demonstrating() {
        session.wait(1);
        match (session.captions.shown(), captions.last_mut()) {
            (Some(shown), Some((last, ticks))) if shown == last => *ticks += 1,
            (shown, _) => captions.extend(shown.map(|shown| (shown.clone(), 1))),
        }
        for tool in [Tool::Holder, Tool::Forceps]
            .into_iter()
            .filter(|_| session.operation.tying().is_some_and(|tying| !Tying::is_laid(tying)))
        {
            let at = session.panes.camera.to_px(session.operation.world.jaws(tool).position);
            assert!(
                at.min_element() > 0.0 && at.cmplt(PANES[0]).all() || captions.last().unwrap().1 < 4,
                "{tool:?} at {at}"
            );
        }
    }
    captions.pop();
    assert!(captions.iter().all(|&(_, ticks)| ticks >= 119), "{captions:?}");
    let named = captions.into_iter().map(|(caption, _)| caption).filter(|caption| matches!(caption, Prompt::Named(..)));
    let kinds = [(KnotKind::OneThrow, 1), (KnotKind::Square, 2), (KnotKind::Square, 3)];
    assert_eq!(Vec::from_iter(named), kinds.map(|(kind, throws)| Prompt::Named(kind, throws)));
}

#[test]
fn watch_steps_on_and_back_to_the_same_states_and_slows_down() {
    let mut session = board(Mode::Watch);
    let step = |session: &mut Session, control| {
        session.control(control, 0.0);
        session.wait(1);
        while !session.timeline.paused {
            session.wait(1);
        }
        (session.captions.shown().cloned(), session.operation.state_hash())
    };
    let onwards = [(); 6].map(|()| step(&mut session, Control::StepOn));
    assert!(onwards.windows(2).all(|pair| pair[0].0 != pair[1].0), "{onwards:?}");
    let there_and_back = [Control::StepBack, Control::StepBack, Control::StepOn].map(|way| step(&mut session, way));
    assert_eq!(there_and_back, [4, 3, 4].map(|index| onwards[index].clone()));

    let before = session.operation.recording().steps;
    [Control::Slow, Control::Pause].into_iter().for_each(|control| session.control(control, 0.0));
    session.wait(20);
    assert_eq!(session.operation.recording().steps - before, 5);
}

#[test]
fn straining_a_wound_leaves_the_work_as_it_was() {
    let mut session = Session::of_lesson("simple-buried", Mode::Practise);
    assert!(!session.can_strain());
    session.operation = crate::procedure::Operation::stitched();
    session.take_stock();
    let before = Attempt::of(&session.study, &session.operation);
    session.control(Control::Strain, 0.0);
    let strained = wait_for_test(&mut session);
    assert_eq!((strained.ending, strained.load_n), (Some(Ending::Held), strained.most_n));
    assert_ne!(session.operation.state_hash(), session.work().unwrap().state_hash());
    session.control(Control::BackToWork, 0.0);
    assert!(session.hands_on() && Attempt::of(&session.study, &session.operation) == before);
}
