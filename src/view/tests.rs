//! The page's logic, with no page.

use super::controls::Control;
use super::gesture::Pointer;
use super::handles::Grip;
use super::session::Notice;
use super::{Pane, Session};
use crate::procedure::{Settings, Stage};
use glam::DVec2;

fn session() -> Session {
    let mut session = Session::new(Settings::default()).unwrap();
    session.resize(DVec2::new(800.0, 600.0), DVec2::new(450.0, 420.0));
    session
}

fn wait(session: &mut Session, steps: u32) {
    for _ in 0..steps {
        session.advance(1.0 / 60.0);
    }
}

fn press(session: &mut Session, grip: Grip) -> Vec<DVec2> {
    let handle = session.handles().into_iter().find(|handle| handle.grip == grip).unwrap();
    session.pointer(Pointer::Down { id: 1, pane: handle.pane, at: handle.at });
    handle.path
}

#[test]
fn the_frame_rate_does_not_change_the_simulation() {
    let hashes = [20.0, 30.0, 60.0, 144.0].map(|hertz| {
        let mut session = session();
        session.control(Control::Demonstrate, 0.0);
        let mut frames = 0.0;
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
        wait(&mut session, 1);
        assert!(session.operation.least_volume_ratio() > 0.4);
    }
    assert_eq!(session.stage, Stage::Aim);
    assert!(session.touches.is_empty());
}

#[test]
fn a_tap_on_skin_aims_there_and_a_drag_orbits() {
    let (mut session, at) = (session(), DVec2::new(650.0, 300.0));
    let eye = session.camera.eye();
    session.pointer(Pointer::Down { id: 1, pane: Pane::Field, at });
    session.pointer(Pointer::Move { id: 1, at: at + DVec2::X * 50.0 });
    session.pointer(Pointer::Up { id: 1 });
    assert!(session.operation.aim.is_none() && session.camera.eye().distance(eye) > 10.0);

    session.pointer(Pointer::Down { id: 1, pane: Pane::Field, at });
    session.pointer(Pointer::Up { id: 1 });
    let aim = session.operation.aim.unwrap();
    assert!(
        session.camera.to_px(aim.entry).distance(at) < 0.5
            && aim.entry.z.abs() < 1e-3
            && (aim.heading_deg + 90.0).abs() < 1e-3
    );
}

#[test]
fn two_fingers_zoom() {
    let mut session = session();
    let distance = |session: &Session| session.camera.eye().distance(session.camera.framing.centre);
    let before = distance(&session);
    for (id, x) in [(1, 100.0), (2, 200.0)] {
        session.pointer(Pointer::Down { id, pane: Pane::Field, at: DVec2::new(x, 500.0) });
    }
    session.pointer(Pointer::Move { id: 2, at: DVec2::new(300.0, 500.0) });
    [1, 2].into_iter().for_each(|id| session.pointer(Pointer::Up { id }));
    assert!((distance(&session) / before - 0.5).abs() < 1e-9 && session.operation.aim.is_none());
}

#[test]
fn the_buttons_and_sliders_alone_make_the_stitch() {
    let mut session = session();
    for _ in 0..40 {
        let (control, value) = match session.stage {
            Stage::Fold if session.operation.next_side().is_none() => (Control::FoldLeft, 0.0),
            Stage::Fold => (Control::FoldRight, 0.0),
            Stage::Aim => (Control::AimAtRing, 0.0),
            Stage::Drive => (Control::Drive, 6.0),
            Stage::Deliver => (Control::Deliver, 0.0),
            Stage::Draw => (Control::Draw, 0.0),
            Stage::Cross => (Control::Cross, 0.0),
            Stage::Pull => (Control::Pull, session.operation.ends.unwrap().tension_n + 0.5),
            Stage::Closed => return assert!(session.operation.ends.unwrap().tension_n < 3.0),
        };
        assert!(session.offers().iter().any(|offer| offer.control == control), "{control:?} is not on offer");
        session.control(control, value);
        wait(&mut session, 30);
        for _ in 0..900 {
            if !session.operation.at_goals() {
                wait(&mut session, 1);
            }
        }
    }
    panic!("stuck at {:?}", session.stage);
}

#[test]
fn drawing_the_tail_right_through_is_pointed_out() {
    let mut session = session();
    session.operation.demonstrate_until(|operation| operation.stage() == Stage::Draw);
    wait(&mut session, 60);
    let path = press(&mut session, Grip::Draw);
    session.pointer(Pointer::Move { id: 1, at: path[0].lerp(path[1], 20.0) });
    wait(&mut session, 300);
    assert_eq!(session.notice, Some(Notice::ThreadPulledOut));
    assert!(session.operation.world.track.pairs.is_empty());
}
