//! Knots tied in the wound, and what comes of them.

use super::coil::CLEARANCE_MM;
use super::{Phase, Throw, Tying, Wrap};
use crate::assess::KnotKind;
use crate::procedure::{Action, Aim, Operation, Refusal, Settings};
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;

fn with_throw(wrap: Wrap, turns: u8) -> Operation {
    let mut operation = Operation::ready_to_tie();
    operation.perform(Action::Throw(Throw { wrap, turns, ..operation.advice().usual_throw() }));
    operation
}

#[test]
fn a_throw_is_read_back_with_its_turns_and_handedness() {
    for (wrap, turns) in [(Wrap::Over, 1), (Wrap::Under, 1), (Wrap::Over, 2), (Wrap::Under, 2)] {
        let mut operation = with_throw(wrap, turns);
        operation.pull(2.0);
        let knot = operation.only_stitch().knot.unwrap();
        assert_eq!((knot.kind, knot.throws[0].wrap, knot.throws[0].turns), (KnotKind::OneThrow, wrap, turns));
    }
}

#[test]
fn the_default_stitch_shuts_with_a_surgeons_force() {
    let operation = Operation::stitched();
    assert!(operation.lips_meet() && operation.log.peak_pull_n <= 4.0, "{} N", operation.log.peak_pull_n);
}

#[test]
fn the_fingers_let_go_before_a_throw_is_tightened() {
    let mut operation = with_throw(Wrap::Under, 2);
    operation.pull(4.0);
    operation.act(Action::Throw(operation.advice().usual_throw())).unwrap();
    let mut guided = 0;
    while operation.tying().unwrap().phase() != Phase::Tighten {
        operation.run(1);
        guided += operation.world.guides.len();
    }
    assert!(guided > 0);
    operation.act(Action::Pull { tension_n: 3.0 }).unwrap();
    for _ in 0..90 {
        operation.run(1);
        let gathered_mm = operation.world.gathered_mm().unwrap();
        assert!(operation.world.guides.iter().all(|guide| guide.at_mm < gathered_mm), "only slack is still led");
    }
}

#[test]
fn the_tail_is_kept_out_of_the_coil_while_that_is_wound() {
    for wrap in [Wrap::Over, Wrap::Under] {
        let mut operation = Operation::ready_to_tie();
        operation.act(Action::Throw(Throw { wrap, ..operation.advice().usual_throw() })).unwrap();
        let mut furthest_mm = f64::MIN;
        while let Some(tying) = operation.tying().filter(|tying| tying.phase() <= Phase::Wind) {
            let (world, Tying { standing, coil, .. }) = (&operation.world, tying);
            let tail = (2..standing.free_mm()[1] as u32).map(|mm| world.thread_at(standing.at_mm[1] + f64::from(mm)));
            let wound = tail.filter(|_| tying.phase() == Phase::Wind);
            furthest_mm = wound.map(|at| coil.intrusion_mm(standing.site(world), at)).fold(furthest_mm, f64::max);
            operation.run(1);
        }
        assert!((0.0..CLEARANCE_MM).contains(&furthest_mm), "{wrap:?}: {furthest_mm} mm");
    }
}

#[test]
fn a_throw_that_is_let_go_before_the_tail_is_through_is_not_counted() {
    let mut operation = Operation::ready_to_tie();
    let first = operation.advice().usual_throw();
    operation.act(Action::Throw(first)).unwrap();
    operation.run(30);
    operation.act(Action::LetGo).unwrap();
    assert_eq!((operation.knot.throws.len(), operation.advice().usual_throw()), (0, first));
}

#[test]
#[ignore = "long"]
fn a_single_first_throw_slips_back_more_than_a_double() {
    // Each wrap with the pull that lays it flat.
    for (wrap, pull_deg) in [(Wrap::Over, 90.0), (Wrap::Under, 270.0)] {
        let [single, double] = [1, 2].map(|turns| {
            let mut operation = Operation::ready_to_tie();
            operation.perform(Action::Throw(Throw { wrap, turns, pull_deg }));
            operation.pull(8.0);
            assert!(operation.gap_mm() < 0.3, "{} mm", operation.gap_mm());
            operation.perform(Action::LetGo);
            operation.run(120);
            operation.gap_mm()
        });
        assert!(single > 4.0 && double < single - 0.5, "{wrap:?}: {single} mm against {double} mm");
    }
}

#[test]
fn thread_breaks_in_the_knot_at_its_knot_pull_strength() {
    let mut operation = with_throw(Wrap::Under, 2);
    let strength = operation.world.thread().material.knot_pull_n;
    operation.pull(0.93 * strength);
    assert_eq!(operation.world.failures.broken_threads, 0);
    operation.act(Action::Pull { tension_n: 1.1 * strength }).unwrap();
    while operation.world.pieces.len() == 1 {
        assert!(operation.recording().steps < 6000, "it did not break");
        operation.run(1);
    }

    // It parts where it enters the throw, against the other strand.
    let ([own, rest], points) = ([0, 1].map(|index| &operation.world.pieces[index].thread), &operation.world.points);
    let strands =
        [&own.positions(points)[..own.locate(own.length() - 5.0).0], &rest.positions(points)[rest.locate(5.0).0..]];
    let nearest_mm =
        strands.concat().iter().map(|node| node.distance(operation.field().tail_end())).fold(f64::MAX, f64::min);
    assert!(nearest_mm < 3.0 * rest.material.diameter_mm, "{nearest_mm}");
    operation.run(60);
    assert!(operation.tying().is_none() && operation.world.failures.broken_threads == 1);
}

#[test]
fn an_overloaded_bite_in_fat_cuts_through() {
    let mut operation = Operation::new(Settings { wound_width_mm: 15.0, ..Settings::default() }).unwrap();
    operation.perform(Action::GraspEdge { side: Side::Left, y_mm: 0.0 });
    operation.act(Action::Fold { share: 1.0 }).unwrap();
    operation.run(120);
    let entry = DVec3::new(-11.5, 0.0, -2.6);
    operation.perform(Action::Aim(Aim {
        entry,
        towards: Side::Right,
        heading_deg: -50.0,
        swivel_deg: 0.0,
        lean_deg: 0.0,
        held_deg: 0.0,
    }));
    operation.drive_to(9.0);
    operation.run(60);
    operation.perform(Action::Deliver);
    operation.perform(Action::Draw { to: operation.advice().draw_goal(20.0) });
    let surfaces: Vec<_> = operation.field().crossings().iter().map(|crossing| crossing.surface).collect();
    assert_eq!(surfaces, [Surface::FatBed, Surface::FatWall]);

    // The tail is held up while the needle is lifted, so that the bite hangs in a loop of thread.
    let thread = operation.world.thread();
    let at_mm = operation.world.track().pairs[0].along - operation.world.needle().shape.length_mm + 10.0;
    let position = thread.point_at(at_mm).position(&operation.world.points);
    operation.world.fixtures.pins.push(crate::sim::fixture::Pin { at_mm, position, velocity: DVec3::Z * 10.0 });
    let mut peak: f64 = 0.0;
    let pose = operation.world.needle().pose(&operation.world.points).shifted(DVec3::Z * 60.0);
    operation.steer_needle(&pose, 10.0, 3.0);
    for _ in 0..240 {
        operation.run(1);
        if operation.world.failures.torn_bites == 0 {
            peak = peak.max(operation.world.track().pairs.iter().map(|pair| pair.spring_force).sum::<DVec3>().length());
        }
    }
    assert!(operation.world.failures.torn_bites == 1 && operation.world.track().pairs.is_empty());
    assert!((1.0..2.0).contains(&peak), "it let go at {peak} N");
}

#[test]
fn a_throw_that_cannot_be_made_is_refused_with_its_cause() {
    let refusal = |drawn_mm: f64| {
        let mut operation = Operation::ready_to_tie();
        operation.perform(Action::Draw { to: operation.advice().draw_goal(drawn_mm) });
        operation.act(Action::Throw(operation.advice().usual_throw()))
    };
    assert_eq!((refusal(0.0), refusal(20.0)), (Ok(()), Err(Refusal::TailTooShort)));

    let mut undrawn = Operation::ready_to_drive();
    undrawn.demonstrate_until(|operation| !operation.field().bites().is_empty() && !operation.busy());
    assert_eq!(undrawn.act(Action::Throw(undrawn.advice().usual_throw())), Err(Refusal::TailTooLong));
}

#[test]
fn either_end_can_be_taken_and_moved() {
    for from_needle in [true, false] {
        let mut operation = Operation::ready_to_tie();
        let ([long, _], thread) = (operation.field().free_ends_mm().unwrap(), operation.world.thread());
        let place = thread.place(if from_needle { long - 25.0 } else { thread.length() - 3.0 });
        let to = DVec3::new(9.0, -6.0, 12.0);
        operation.perform(Action::Take { place });
        operation.act(Action::Carry { to }).unwrap();
        operation.run(90);
        assert!(operation.world.position_of(place).unwrap().distance(to) < 0.5, "{:?}", operation.setback);
    }
}
