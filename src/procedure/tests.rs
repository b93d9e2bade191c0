//! Bites, closing the wound, and the limits on what a student's actions can do.

use super::recipe::Recipe;
use super::{
    Action, Aim, Choice, Demonstration, Operation, Recording, Refusal, Settings, Stage, Step, Technique, Throw,
};
use crate::assess::{Assessment, Brief};
use crate::geometry::random_point;
use crate::sim::STEP_S;
use crate::sim::instrument::{MAX_SPEED_MM_S, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;

fn closes_and_bears_five_newtons(wound_length_mm: f64, wound_width_mm: f64) {
    let mut operation = Operation::new(Settings { wound_length_mm, wound_width_mm, ..Settings::default() }).unwrap();
    operation.demonstrate_until(Operation::is_ready_to_tie);
    operation.perform(Action::Throw(Throw { turns: 1, ..super::Technique::default().first_throw(Side::Left) }));
    // The largest wound takes a little more than that to close.
    operation.act(Action::Pull { tension_n: if wound_width_mm > 10.0 { 8.0 } else { 5.0 } }).unwrap();
    for _ in 0..420 {
        operation.run(1);
        assert!(operation.least_volume_ratio() > 0.0, "a tetrahedron inverted");
        assert!(operation.gap_mm() > -0.15, "the lips overlap by {} mm", -operation.gap_mm());
    }
    // The long end is eased by 0.6 N, to keep the throw off the bridge.
    let [tail_n, long_n] = [0, 1].map(|hand| operation.world.instruments[hand].force_range[0]);
    assert!(tail_n > 4.9 && long_n > 4.3, "{tail_n} and {long_n} N");
    assert!(operation.gap_mm() < 0.3);
}

#[test]
fn the_usual_wound_closes_and_bears_five_newtons() {
    closes_and_bears_five_newtons(36.0, 5.0);
}

#[test]
#[ignore = "long"]
fn the_smallest_wound_closes_and_bears_five_newtons() {
    closes_and_bears_five_newtons(20.0, 2.0);
}

#[test]
#[ignore = "long"]
fn the_largest_wound_closes_and_bears_five_newtons() {
    closes_and_bears_five_newtons(50.0, 15.0);
}

#[test]
fn a_demonstration_stops_at_its_third_setback_even_if_each_is_over_before_it_acts() {
    let (mut operation, mut demonstration) = (Operation::fresh(), Demonstration::default());
    let goes_on = [(); 3].map(|()| {
        operation.setback = Some(Refusal::Busy);
        demonstration.act(&mut operation);
        operation.setback = None;
        demonstration.act(&mut operation)
    });
    assert_eq!(goes_on, [true, true, false]);
}

#[test]
fn either_side_may_come_first_anywhere_along_the_wound() {
    let mut operation = Operation::fresh();
    operation.act(Action::GraspEdge { side: Side::Right, y_mm: -7.0 }).unwrap();
    operation.demonstrate_until(|operation| operation.stage() == Stage::Wrap);
    let crossings = operation.field().crossings();
    let route: Vec<_> = crossings.iter().map(|crossing| (crossing.side, crossing.surface)).collect();
    assert_eq!(
        route,
        [
            (Side::Right, Surface::Under),
            (Side::Right, Surface::Wall),
            (Side::Left, Surface::Wall),
            (Side::Left, Surface::Under)
        ]
    );
    assert!(crossings.iter().all(|crossing| (crossing.y_mm + 7.0).abs() < 1.0));
}

#[test]
fn the_needle_goes_where_it_was_predicted_to() {
    let mut operation = Operation::ready_to_drive();
    let predicted = operation.field().predict(&operation.world.needle().pose(&operation.world.points), 8.0);
    operation.drive_to(6.0);
    let made = operation.field().crossings();
    assert_eq!((predicted.len(), made.len()), (2, 2));
    for (predicted, made) in predicted.iter().zip(made) {
        assert_eq!(predicted.surface, made.surface);
        assert!((predicted.back_mm - made.back_mm).abs() < 0.3 && (predicted.depth_mm - made.depth_mm).abs() < 0.5);
    }
}

#[test]
fn an_aim_deep_inside_the_tissue_cannot_put_the_needle_there() {
    let mut operation = Operation::fresh();
    let aim = Aim {
        entry: DVec3::new(15.0, 0.0, -10.0),
        towards: Side::Left,
        heading_deg: 40.0,
        swivel_deg: 0.0,
        lean_deg: 0.0,
        held_deg: 0.0,
    };
    operation.act(Action::Aim(aim)).unwrap();
    let mut was = operation.world.jaws(Tool::Holder).position;
    for _ in 0..240 {
        operation.run(1);
        let now = operation.world.jaws(Tool::Holder).position;
        assert!(now.distance(std::mem::replace(&mut was, now)) < 1.2 * MAX_SPEED_MM_S * STEP_S);
    }
    assert!(operation.world.instrument(Tool::Holder).stalled(&operation.world.points));
    assert!(operation.world.track().pairs.is_empty() && operation.least_volume_ratio() > 0.5);
    assert!(operation.world.needle().tip(&operation.world.points).z > -2.0);
}

#[test]
fn a_refused_action_changes_nothing() {
    let (mut asked, mut left_alone) = (Operation::fresh(), Operation::fresh());
    for (action, refusal) in [
        (Action::Fold { share: 1.0 }, Refusal::NoEdgeHeld),
        (Action::Drive { mm: 2.0 }, Refusal::NotAimed),
        (Action::Deliver, Refusal::TipNotOut),
        (Action::Throw(asked.advice().usual_throw()), Refusal::NoStitch),
        (Action::RouteTail, Refusal::NoStitch),
        (Action::CutEars { mm: 1.0 }, Refusal::NoKnot),
        (Action::Cut { place: Place(-5.0) }, Refusal::NoThreadThere),
        (Action::Carry { to: DVec3::ZERO }, Refusal::NoThreadHeld),
        (Action::Pull { tension_n: 1.0 }, Refusal::EndsNotHeld),
        (Action::Draw { to: DVec3::NAN }, Refusal::NotANumber),
    ] {
        assert_eq!(asked.act(action), Err(refusal));
    }
    asked.run(10);
    left_alone.run(10);
    assert_eq!(asked.state_hash(), left_alone.state_hash());
}

#[test]
fn a_snapshot_and_a_replay_both_reach_the_same_state() {
    let mut operation = Operation::ready_to_drive();
    let mut snapshot = operation.clone();
    let before = operation.state_hash();
    operation.drive_to(3.0);
    snapshot.drive_to(3.0);
    assert_ne!(operation.state_hash(), before);
    assert_eq!(snapshot.state_hash(), operation.state_hash());
    let actions = serde_json::from_str(&serde_json::to_string(&operation.recording().actions).unwrap()).unwrap();
    let recording = Recording { actions, ..operation.recording().clone() };
    assert_eq!(recording.replay().unwrap().state_hash(), operation.state_hash());
}

#[test]
fn packing_a_snapshot_changes_nothing_that_follows() {
    let mut tying = Operation::ready_to_tie();
    tying.perform(Action::Throw(tying.advice().usual_throw()));
    tying.pull(2.0);
    for mut whole in
        [Operation::fresh(), Operation::ready_to_drive(), Operation::ready_to_tie(), tying, Operation::stitched()]
    {
        let mut packed = super::Snapshot::from(whole.clone()).restore(&whole.recording().actions);
        whole.run(10);
        packed.run(10);
        assert_eq!(packed.state_hash(), whole.state_hash(), "at step {}", whole.recording().steps);
    }
}

#[test]
fn a_wound_that_lies_at_an_angle_is_stitched_as_well() {
    let mut turned = Operation::new(Settings { bearing_deg: 55.0, ..Settings::default() }).unwrap();
    // No lesson can set a bearing, so no checkpoint holds one.
    assert!(Demonstration::make(Recipe::default(), &mut turned));
    turned.run(180);
    let result = Assessment::of(&turned, &Brief::default());
    assert!(result.faults().is_empty() && result.score >= 95 && turned.gap_mm() < 0.3, "{result:?}");
}

#[test]
fn a_bite_through_the_skin_needs_no_fold() {
    let (mut operation, mut demonstration) =
        (Operation::fresh(), Demonstration::of(Recipe::of(Technique::parse("interrupted").unwrap())));
    while operation.field().crossings().is_empty() {
        assert!(demonstration.act(&mut operation));
        operation.run(1);
    }
    operation.fold = None;
    assert!(matches!(operation.advice().next().step(), Step::Drive { .. }));
    operation.intend(&Recipe::default());
    assert!(matches!(operation.advice().next().step(), Step::BackOut { .. }));
}

#[test]
#[ignore = "long"]
fn careless_actions_never_invert_the_tissue_or_bury_an_instrument() {
    let mut start = Operation::ready_to_drive();
    start.drive_to(6.0);
    for seed in 0..4 {
        let (mut operation, mut random) = (start.clone(), fastrand::Rng::with_seed(seed));
        for _ in 0..14 {
            let (side, place) = (Side::of(random.f64() - 0.5), random_point(&mut random, 12.0));
            let action = match random.u8(..8) {
                0 => Action::GraspEdge { side, y_mm: place.y },
                1 => Action::Fold { share: 2.0 * random.f64() },
                2 => Action::LetGo,
                3 => Action::Aim(Aim::square_to(
                    place.with_z(0.0),
                    random_point(&mut random, 1.0),
                    None,
                    operation.world.wound(),
                )),
                4 | 5 => Action::Drive { mm: 30.0 * random.f64() - 12.0 },
                6 => Action::Deliver,
                _ => Action::Draw { to: place * 4.0 },
            };
            for _ in 0..if operation.act(action).is_ok() { random.u32(5..90) } else { 0 } {
                operation.run(1);
                let world = &operation.world;
                let deepest = world
                    .collisions
                    .on_surface
                    .contacts
                    .iter()
                    .map(|contact| contact.depth(&world.points))
                    .fold(0.0, f64::max);
                assert!(operation.least_volume_ratio() > 0.0 && deepest < 0.4, "seed {seed}, {action:?}");
                assert!(world.points.now.iter().all(|point| point.is_finite()));
            }
        }
        operation.run(900);
        assert!(!operation.busy(), "seed {seed}: assistance must always finish or give up");
    }
}

#[test]
fn the_version_of_the_physics_goes_up_when_a_stitch_comes_out_differently() {
    let pinned = (13, "b36358fcf731399d");
    let hash = format!("{:016x}", Operation::stitched().state_hash());
    assert_eq!(
        (super::PHYSICS, hash.as_str()),
        pinned,
        "if an attempt's actions now give another result, raise PHYSICS"
    );
}
