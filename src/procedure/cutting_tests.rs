//! Finished stitches: sleeping, waking, cutting out, and the suture that is left.

use super::materials::{Material, NeedleKind, Packet, Size};
use super::recipe::Recipe;
use super::{Action, Choice, Ends, Operation, Settings, Stage, Step, Technique};
use crate::sim::instrument::{Held, Tool};
use crate::sim::tissue::Side;
use glam::DVec3;

fn everything(operation: &Operation) -> Vec<DVec3> {
    let (piece, _) = operation.world.threads().find(|(piece, _)| !piece.track.pairs.is_empty()).unwrap();
    let places = (0..=30).map(|i| piece.thread.place(piece.thread.length() * f64::from(i) / 30.0));
    let tissue = operation.world.points.now[..operation.world.tissue.node_count()].iter().copied();
    tissue.chain(places.map(|place| operation.world.position_of(place).unwrap())).collect()
}

fn furthest_apart(a: &Operation, b: &Operation) -> f64 {
    everything(a).iter().zip(everything(b)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
}

#[test]
fn a_stitch_holds_just_as_well_awake_as_asleep() {
    let (mut asleep, mut awake) = (Operation::stitched(), Operation::stitched());
    assert_eq!((asleep.world.sleepers.len(), asleep.world.pieces.len()), (1, 1));
    awake.world.may_sleep = false;
    awake.world.wake_at(asleep.only_stitch().bridge);
    awake.run(600);
    asleep.run(600);
    assert_eq!(asleep.world.sleepers.len(), 1);
    assert!(awake.world.sleepers.is_empty() && awake.gap_mm() < 0.3);
    assert!(furthest_apart(&asleep, &awake) < 0.1, "{} mm", furthest_apart(&asleep, &awake));
}

#[test]
fn a_stitch_that_fell_asleep_in_a_fold_does_not_keep_its_shape() {
    let mut asleep = Operation::stitched();
    asleep.perform(Action::GraspEdge { side: Side::Right, y_mm: -3.0 });
    asleep.perform(Action::Fold { share: 1.0 });
    asleep.run(180);
    assert_eq!(asleep.world.sleepers.len(), 1);
    asleep.perform(Action::LetGo);
    asleep.run(240);
    assert_eq!(asleep.world.sleepers.len(), 1);
    let mut awake = asleep.clone();
    awake.world.keep_awake();
    awake.run(120);
    let stations = asleep.field().surface().0.into_iter().zip(awake.field().surface().0);
    let errors = stations.map(|(a, b)| (a.gap_mm - b.gap_mm).abs().max((a.step_mm - b.step_mm).abs()));
    let error_mm = errors.fold(0.0, f64::max);
    assert!(error_mm < 0.12, "{error_mm}");
}

#[test]
fn a_cut_stitch_is_the_first_thing_to_see_to_until_an_edge_is_folded() {
    let mut operation = Operation::stitched();
    operation.intend(&Recipe::of(Technique::parse("subcuticular").unwrap()));
    operation.act(Action::Cut { place: operation.only_stitch().bridge }).unwrap();
    while operation.busy() {
        assert_ne!(operation.advice().next().step(), Step::Cut { ends: Ends::Tail });
        operation.run(1);
    }
    assert!(matches!(operation.advice().next().step(), Step::DrawOut { .. }));
    operation.perform(Action::FreshSuture(operation.settings.packet));
    operation.perform(Action::GraspEdge { side: Side::Right, y_mm: 9.0 });
    operation.act(Action::Fold { share: 1.0 }).unwrap();
    operation.run(150);
    assert!(matches!(operation.advice().next().steps[..], [Step::Aim { .. }, Step::DrawOut { .. }]));
}

#[test]
fn a_sleeping_stitch_wakes_when_it_is_touched() {
    let mut operation = Operation::stitched();
    let knot = operation.only_stitch().knot.unwrap().centre;
    let forceps = &mut operation.world.instruments[Tool::Forceps as usize];
    (forceps.command.goal.position, forceps.command.force_limit_n, forceps.open) = (knot, 0.5, false);
    assert!((0..90).any(|_| {
        operation.run(1);
        operation.world.sleepers.is_empty()
    }));
    assert!(operation.world.pieces.len() == 2 && operation.world.jaws(Tool::Forceps).position.distance(knot) < 4.0);
}

#[test]
fn a_sleeping_stitch_wakes_when_it_is_overloaded() {
    let mut operation = Operation::stitched();
    operation.perform(Action::GraspEdge { side: Side::Left, y_mm: 1.5 });
    assert_eq!(operation.world.sleepers.len(), 1);
    // Harder than any fold, and straight away from the wound.
    operation.fold = None;
    let pull = &mut operation.world.instruments[Tool::Forceps as usize].command;
    (pull.goal.position.x, pull.speed_mm_s, pull.force_limit_n) = (-30.0, 15.0, 8.0);
    assert!((0..120).any(|_| {
        operation.run(1);
        operation.world.sleepers.is_empty()
    }));
}

#[test]
fn cutting_a_stitch_and_drawing_it_out_reopens_the_wound() {
    let mut operation = Operation::stitched();
    assert!(operation.gap_mm() < 0.3);
    crate::scenes::take_out(operation.only_stitch().bridge, &mut operation).unwrap();
    operation.run(240);
    assert_eq!(operation.world.threads().count(), 1);
    assert!(operation.field().gap_at(0.0, 1.0) > 4.7, "{} mm", operation.field().gap_at(0.0, 1.0));
}

#[test]
fn the_thread_of_every_needle_starts_above_the_skin() {
    for &needle in NeedleKind::ALL {
        let world = Operation::new(Settings { packet: Packet { needle, ..Packet::default() }, ..Settings::default() })
            .unwrap()
            .world;
        assert!(world.thread().positions(&world.points).iter().all(|node| node.z > 0.2), "{needle:?}");
    }
}

#[test]
fn the_needle_keeps_what_is_left_and_a_fresh_suture_is_one_action() {
    let mut operation = Operation::stitched();
    assert_eq!((operation.world.instrument(Tool::Holder).held(), operation.stage()), (Some(Held::Needle), Stage::Fold));
    assert!((390.0..400.0).contains(&operation.world.thread().length()));
    let packet = Packet { material: Material::Nylon, size: Size::ThreeO, needle: NeedleKind::Ps2, ..Packet::default() };
    operation.perform(Action::FreshSuture(packet));
    let thread = operation.world.thread();
    assert!((thread.length() - 450.0).abs() < 1e-9 && thread.material.diameter_mm == 0.24);
    assert_eq!((operation.world.needle().shape.length_mm, operation.field().stitch_places().len()), (19.0, 1));
}

#[test]
fn what_is_left_is_laid_clear_of_the_wound_and_serves_until_it_is_short() {
    let mut operation = Operation::stitched();
    let (thread, field) = (operation.world.thread(), operation.field());
    assert!(!field.is_tangled() && field.tail_end().y < -0.7 * thread.length(), "{}", field.tail_end());
    let mut curled = operation.clone();
    let ids = curled.world.thread().ids();
    curled.world.points.now[ids.end - 1] = curled.world.points.now[ids.start + 20];
    assert_eq!(curled.stage(), Stage::Fresh);
    for (left_mm, stage) in [(140.0, Stage::Fold), (120.0, Stage::Fresh)] {
        assert!(operation.world.cut(operation.world.thread().place(left_mm)));
        assert_eq!(operation.stage(), stage);
    }
}

#[test]
fn thread_inside_a_bite_can_be_neither_cut_nor_taken() {
    let mut operation = Operation::ready_to_tie();
    let bite = operation.field().bites()[0];
    let place =
        operation.world.thread().place(bite.entry.along.midpoint(bite.exit.along) - operation.world.swage_mm(0));
    for action in [Action::Cut { place }, Action::Take { place }] {
        assert_eq!(operation.act(action), Err(super::Refusal::OutOfReach));
    }
}
