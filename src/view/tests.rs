//! The page's logic, with no page.

use super::controls::{Control, offers};
use super::gesture::Pointer;
use super::handles::{Grip, handles, shown_handles, wrap_centre};
use super::notice::Notice;
use super::{Aids, Pane, Session, Status};
use crate::lesson::Mode;
use crate::procedure::{Operation, Stage, Wrap};
use crate::scenes::audit::{Audit, Findings};
use glam::{DVec2, DVec3};

fn session() -> Session {
    let mut session = Session::of_lesson("sandbox", Mode::Practise);
    session.panes.resize(DVec2::new(800.0, 600.0), DVec2::new(450.0, 420.0));
    session
}

fn at(operation: Operation) -> Session {
    let mut session = session();
    session.operation = operation;
    session.wait(45);
    session
}

pub(super) fn press(session: &mut Session, grip: Grip) -> Vec<DVec2> {
    let handle = handles(session).into_iter().find(|handle| handle.grip == grip).unwrap();
    session.pointer(Pointer::Down { id: 1, pane: handle.pane, at: handle.at });
    handle.path
}

#[test]
fn the_frame_rate_does_not_change_the_simulation() {
    let hashes = [20.0, 30.0, 60.0, 144.0].map(|hertz| {
        let (mut session, mut frames) = (session(), 0.0);
        session.demonstrate();
        while session.operation.recording().steps < 360 {
            session.advance(1.0 / hertz);
            frames += 1.0;
        }
        assert!((frames / hertz - 6.0f64).abs() < 0.02, "360 steps are six seconds");
        session.operation.state_hash()
    });
    assert!(hashes.iter().all(|&hash| hash == hashes[0]));
}

#[test]
fn after_a_long_pause_time_does_not_try_to_catch_up() {
    let mut session = session();
    session.advance(3600.0);
    assert!(session.operation.recording().steps <= 4);
}

#[test]
fn a_pointer_that_jumps_across_the_screen_only_folds_the_edge() {
    let mut session = session();
    press(&mut session, Grip::LeftEdge);
    session.pointer(Pointer::Move { id: 1, at: DVec2::splat(-1e5) });
    session.pointer(Pointer::Cancel { id: 1 });
    for _ in 0..150 {
        session.wait(1);
        assert!(session.operation.least_volume_ratio() > 0.4);
    }
    assert_eq!(session.next.stage, Stage::Aim);
    assert!(session.gestures.is_idle());
}

#[test]
fn a_pointer_that_jumps_across_the_screen_into_tissue_forces_nothing_through_it() {
    let mut threaded = Operation::ready_to_drive();
    threaded.demonstrate_until(|now| now.stage() == Stage::Draw && !now.busy());
    for (operation, grip) in [(Operation::ready_to_drive(), Grip::Drive), (threaded, Grip::Draw)] {
        let (mut session, mut audit) = (at(operation), Audit::default());
        let (before, far_side) = (session.operation.recording().actions.len(), DVec2::new(30.0, 590.0));
        press(&mut session, grip);
        session.pointer(Pointer::Move { id: 1, at: far_side });
        session.wait(1);
        session.pointer(Pointer::Move { id: 1, at: session.panes.camera.to_px(DVec3::new(-8.0, 0.0, -6.0)) });
        session.wait(1);
        assert!(session.operation.recording().actions.len() > before);
        (0..120).for_each(|_| audit.step(&mut session.operation));
        assert!(audit.findings == Findings::default() && !session.operation.has_gone_wrong());
    }
}

#[test]
fn a_tap_on_skin_aims_there_and_a_drag_orbits() {
    let (mut session, at) = (session(), DVec2::new(650.0, 300.0));
    let eye = session.panes.camera.eye();
    session.pointer(Pointer::Down { id: 1, pane: Pane::Field, at });
    session.pointer(Pointer::Move { id: 1, at: at + DVec2::X * 50.0 });
    session.pointer(Pointer::Up { id: 1 });
    assert!(session.operation.aim().is_none() && session.panes.camera.eye().distance(eye) > 10.0);

    session.pointer(Pointer::Down { id: 1, pane: Pane::Field, at });
    session.pointer(Pointer::Up { id: 1 });
    let aim = session.operation.aim().unwrap();
    assert!(
        session.panes.camera.to_px(aim.entry).distance(at) < 0.5
            && aim.entry.z.abs() < 1e-3
            && (aim.heading_deg + 90.0).abs() < 1e-3
    );
}

#[test]
fn two_fingers_zoom() {
    let mut session = session();
    let distance = |session: &Session| session.panes.camera.eye().distance(session.panes.camera.framing.centre);
    let before = distance(&session);
    for (id, x) in [(1, 100.0), (2, 200.0)] {
        session.pointer(Pointer::Down { id, pane: Pane::Field, at: DVec2::new(x, 500.0) });
    }
    session.pointer(Pointer::Move { id: 2, at: DVec2::new(300.0, 500.0) });
    [1, 2].into_iter().for_each(|id| session.pointer(Pointer::Up { id }));
    assert!((distance(&session) / before - 0.5).abs() < 1e-9 && session.operation.aim().is_none());
}

fn use_control(session: &mut Session, control: Control, value: f64) {
    assert!(offers(session).iter().any(|offer| offer.control == control), "{control:?} is not on offer");
    session.control(control, value);
    session.settle();
}

#[test]
fn the_buttons_and_sliders_alone_make_the_stitch_and_take_it_out() {
    let mut session = session();
    for tries in 0.. {
        if session.readout.stitches > 0 {
            break;
        }
        assert!(tries < 60, "stuck at {:?}: {:?}", session.next, session.notice);
        let control = offers(&session)
            .into_iter()
            .find(|offer| offer.primary && offer.control != Control::Angle)
            .unwrap()
            .control;
        let value = if control == Control::Pull { session.operation.tension_n().unwrap() + 2.0 } else { 8.0 };
        use_control(&mut session, control, value);
    }
    let stitch = session.readout.stitch.as_ref().unwrap();
    assert_eq!(stitch.knot.as_ref().unwrap().notation, "2=1=1");
    assert!(session.operation.gap_mm() < 0.3 && stitch.cover_mm > 0.0, "{} mm", session.operation.gap_mm());

    use_control(&mut session, Control::CutStitch, 0.0);
    for _ in 0..2 {
        if session.operation.field().cut_stitch().is_some() {
            use_control(&mut session, Control::DrawOut, 0.0);
            session.settle();
        }
    }
    assert!(session.operation.field().cut_stitch().is_none() && session.operation.gap_mm() > 4.5);
}

#[test]
fn circling_the_holder_chooses_the_wrap_and_its_turns() {
    for (turns, wrap, count) in
        [(1.0, Wrap::Over, 1), (-0.9, Wrap::Under, 1), (2.1, Wrap::Over, 2), (-1.8, Wrap::Under, 2)]
    {
        let mut session = at(Operation::ready_to_tie());
        press(&mut session, Grip::Wrap);
        for i in 0..=40 {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * turns * f64::from(i) / 40.0);
            session.pointer(Pointer::Move { id: 1, at: wrap_centre(&session) + DVec2::new(sin, -cos) * 55.0 });
        }
        session.pointer(Pointer::Up { id: 1 });
        assert_eq!((session.operation.knot.throws[0].wrap, session.operation.knot.throws[0].turns), (wrap, count));
    }
}

#[test]
fn a_cancelled_wrap_lays_no_throw() {
    let mut session = at(Operation::ready_to_tie());
    press(&mut session, Grip::Wrap);
    session.pointer(Pointer::Cancel { id: 1 });
    assert!(session.operation.knot.throws.is_empty() && session.operation.tying().is_none());
}

#[test]
fn the_scissors_cut_the_strand_that_is_tapped() {
    let mut session = at(Operation::ready_to_tie());
    let thread = session.operation.world.thread();
    let (length, tapped) =
        (thread.length(), session.operation.world.position_of(thread.place(thread.length() - 12.0)).unwrap());
    session.control(Control::Scissors, 0.0);
    session.pointer(Pointer::Down { id: 1, pane: Pane::Field, at: session.panes.camera.to_px(tapped) });
    session.pointer(Pointer::Up { id: 1 });
    session.settle();
    assert!((length - session.operation.world.thread().length() - 12.0).abs() < 0.5);
}

#[test]
fn drawing_the_tail_right_through_is_pointed_out() {
    let mut session = session();
    session.operation.demonstrate_until(|operation| operation.stage() == Stage::Draw);
    session.wait(60);
    let path = press(&mut session, Grip::Draw);
    session.pointer(Pointer::Move { id: 1, at: path[0].lerp(path[1], 20.0) });
    session.wait(300);
    assert_eq!(session.notice, Some(Notice::ThreadPulledOut));
    assert!(session.operation.world.track().pairs.is_empty());
}

#[test]
fn one_finger_keeps_folding_while_another_aims_and_drives() {
    let mut session = session();
    let arrow = press(&mut session, Grip::LeftEdge);
    session.pointer(Pointer::Move { id: 1, at: arrow[1] });
    session.settle();
    let ring = Aids(&session).rings().iter().find(|ring| ring.pane == Pane::Section && ring.entry).unwrap().at;
    session.pointer(Pointer::Down { id: 2, pane: Pane::Section, at: ring });
    session.pointer(Pointer::Up { id: 2 });
    session.settle();
    let drive = shown_handles(&session).into_iter().find(|handle| handle.grip == Grip::Drive).unwrap();
    let folded = session.operation.fold.as_ref().unwrap().share;
    session.pointer(Pointer::Down { id: 2, pane: drive.pane, at: drive.at });
    for (i, &at) in drive.path.iter().enumerate() {
        session.pointer(Pointer::Move { id: 2, at });
        session.pointer(Pointer::Move { id: 1, at: arrow[1].lerp(arrow[0], 0.005 * i as f64) });
        session.wait(4);
    }
    session.settle();
    assert!(
        session.operation.field().needle_in_tissue() && session.operation.fold.as_ref().unwrap().share < folded - 0.02
    );
    session.undo();
    session.undo();
    assert!(session.operation.drive.is_none_or(|drive| drive.mm < 0.0), "two drags at once are no more than two steps");
}

#[test]
fn a_left_hander_gets_the_mirror_image_and_the_same_simulation() {
    let [right, left] = [false, true].map(|left_handed| {
        let mut session = session();
        session.panes.look.left_handed = left_handed;
        let grip = if left_handed { Grip::RightEdge } else { Grip::LeftEdge };
        let handle = shown_handles(&session).into_iter().find(|handle| handle.grip == grip).unwrap();
        session.pointer(Pointer::Down { id: 1, pane: handle.pane, at: handle.at.round() });
        session.pointer(Pointer::Move { id: 1, at: handle.path[1].round() });
        session.pointer(Pointer::Up { id: 1 });
        session.settle();
        session.control(Control::AimAtRing, 0.0);
        session.settle();
        let side = serde_json::json!(Status::of(&session))["crossings"][0]["side"].clone();
        (session.operation.state_hash(), Aids(&session).rings()[0].at.x, side)
    });
    assert!(right.0 == left.0 && (right.1 + left.1 - 450.0).abs() < 1e-9);
    assert_eq!([right.2, left.2], ["left", "right"]);
}

#[test]
fn with_reduced_motion_the_view_cuts_and_never_glides() {
    let moves = [false, true].map(|reduced_motion| {
        let mut session = session();
        session.panes.look.reduced_motion = reduced_motion;
        session.control(Control::FoldLeft, 0.0);
        let moved = |_: &u32| {
            let eye = session.panes.camera.eye();
            session.wait(1);
            session.panes.camera.eye() != eye
        };
        (0..240).filter(moved).count()
    });
    assert!(moves[0] > 30 && (1..=3).contains(&moves[1]), "{moves:?}");
}

#[test]
fn a_session_that_is_left_alone_becomes_idle_and_an_action_wakes_it() {
    let mut session = session();
    session.wait(700);
    assert!(session.pace.is_idle());
    session.control(Control::FoldLeft, 0.0);
    session.wait(1);
    assert!(!session.pace.is_idle());
}

#[test]
fn a_needle_that_is_backed_out_leaves_its_puncture_marked() {
    let mut session = session();
    for (control, value) in
        [(Control::FoldLeft, 0.0), (Control::AimAtRing, 0.0), (Control::Drive, 3.0), (Control::Drive, -2.0)]
    {
        use_control(&mut session, control, value);
    }
    assert!(!session.operation.field().needle_in_tissue());
    assert_eq!(session.operation.log.holes.len(), 1);
}
