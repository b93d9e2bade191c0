//! M6 to M10, on the needle and thread that the page uses.

use crate::geometry::{segment_through_triangle, tet_barycentric};
use crate::procedure::{Action, Aim, Operation, Stage};
use crate::sim::instrument::Tool;
use crate::sim::thread::Thread;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use std::collections::BTreeSet;

fn threaded() -> Operation {
    let mut operation = Operation::fresh();
    operation.demonstrate_until(|operation| operation.stage() == Stage::Draw);
    operation
}

fn suture(operation: &Operation) -> crate::sim::track::Suture<'_> {
    operation.world.pieces[0].suture(operation.world.needle.as_ref())
}

fn holder_force(operation: &Operation) -> f64 {
    operation.world.instrument(Tool::Holder).force_range[0]
}

#[test]
fn the_side_of_the_needle_does_not_enter() {
    let mut operation = Operation::fresh();
    let belly_down = Aim {
        entry: DVec3::new(-14.0, 0.0, 8.0),
        towards: Side::Left,
        heading_deg: 60.0,
        swivel_deg: 0.0,
        lean_deg: 0.0,
        held_deg: 0.0,
    };
    operation.perform(Action::Aim(belly_down));
    let pressed = operation.world.needle().pose(&operation.world.points).shifted(DVec3::NEG_Z * 15.0);
    operation.steer_needle(&pressed, 10.0, 2.0 * operation.settings.puncture_force_n);
    operation.run(120);
    assert!(holder_force(&operation) > 1.9 * operation.settings.puncture_force_n);
    assert!(operation.world.track().pairs.is_empty());
}

#[test]
fn the_needle_enters_skin_at_any_place_and_angle() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..6 {
        let mut operation = Operation::fresh();
        let side = Side::of(random.f64() - 0.5);
        let entry = DVec3::new(side.sign() * (11.0 + 6.0 * random.f64()), 20.0 * random.f64() - 10.0, 0.0);
        let (heading_deg, swivel_deg) = (-55.0 - 35.0 * random.f64(), 120.0 * random.f64() - 60.0);
        operation.perform(Action::Aim(Aim {
            entry,
            towards: side.opposite(),
            heading_deg,
            swivel_deg,
            lean_deg: 0.0,
            held_deg: 0.0,
        }));
        operation.drive_to(7.0);
        let crossing = operation.field().crossings()[0];
        let aimed_back_mm = operation.world.wound().back_mm(entry);
        assert_eq!(crossing.surface, Surface::Top);
        assert!(
            (crossing.back_mm - aimed_back_mm).abs() < 0.3 && (crossing.y_mm - entry.y).abs() < 0.3,
            "{crossing:?}"
        );
    }
}

#[test]
fn the_needle_meets_drag_both_ways_and_backs_out_leaving_nothing() {
    let mut operation = Operation::ready_to_drive();
    for _ in 0..3 {
        operation.drive_to(6.0);
        assert!(operation.field().emerged_mm() > 1.0 && holder_force(&operation) > 0.05);
        operation.act(Action::Drive { mm: -2.0 }).unwrap();
        operation.run(12);
        assert!(holder_force(&operation) > 0.05);
        operation.run(75);
        assert!(operation.world.track().pairs.is_empty() && holder_force(&operation) < 0.005);
    }
}

/// M8: the pairs lead from tetrahedron to tetrahedron with no gap, and no face that the needle passes through lacks one.
#[test]
fn every_pierced_face_has_a_pair_inside_as_well_as_on_the_surface() {
    let mut operation = Operation::fresh();
    // Between two rows of the mesh. Along a row, the needle would only graze the faces.
    operation.act(Action::GraspEdge { side: Side::Left, y_mm: 0.9 }).unwrap();
    operation.demonstrate_until(|operation| operation.field().emerged_mm() > 2.0);
    let (mesh, pairs, points) = (&operation.world.tissue.mesh, &operation.world.track().pairs, &operation.world.points);
    assert_eq!(pairs.iter().filter(|pair| pair.surface_face.is_some()).count(), 2);
    for pair in pairs.windows(2) {
        let between = mesh.tets[pair[0].beyond.unwrap()].nodes;
        assert!(pair.iter().flat_map(|pair| pair.face).all(|id| between.contains(&id)));
    }
    let paired: BTreeSet<_> = pairs.iter().map(|pair| BTreeSet::from(pair.face)).collect();
    let arc: Vec<_> = (0..=40).map(|i| suture(&operation).position_at(0.2 * f64::from(i), points)).collect();
    let mut pierced = BTreeSet::new();
    for face in mesh.tets.iter().flat_map(|tet| (0..4).map(|opposite| tet.face(opposite))) {
        let mut hits =
            arc.windows(2).filter_map(|ends| segment_through_triangle([ends[0], ends[1]], points.gather(face)));
        // The springs give a little, so a face that is only grazed may go either way.
        if hits.any(|(_, weights)| weights.min_element() > 0.05) {
            pierced.insert(BTreeSet::from(face));
        }
    }
    assert!(pierced.len() > 4 && pierced.is_subset(&paired));
}

/// M7, M8: pulled sideways, the thread stays in its track and brings the tissue with it.
#[test]
fn thread_and_tissue_restrain_each_other() {
    let mut operation = threaded();
    operation.perform(Action::Draw { to: operation.advice().draw_goal(15.0) });
    operation.perform(Action::LetGo);
    operation.run(60);
    let middle = |operation: &Operation| operation.world.track().pairs[operation.world.track().pairs.len() / 2].clone();
    let before = middle(&operation).face_point(&operation.world.points);
    for _ in 0..90 {
        operation.world.fixtures.tail_load =
            operation.world.fixtures.tail_load.move_towards(DVec3::new(0.0, -0.25, 0.5), 0.01);
        operation.step();
    }
    let (pair, points) = (middle(&operation), &operation.world.points);
    let on_thread = suture(&operation).position_at(pair.along, points);
    assert!(pair.face_point(points).distance(before) > 1.0 && on_thread.distance(pair.face_point(points)) < 0.1);
    let mut tets = operation.world.tissue.mesh.tets.iter();
    assert!(tets.any(|tet| tet_barycentric(on_thread, points.gather(tet.nodes)).min_element() >= 0.0));
}

/// M9
#[test]
fn a_pair_shares_its_force_by_position_on_both_sides() {
    let operation = threaded();
    let (thread, needle_mm) = (operation.world.thread(), operation.world.needle().shape.length_mm);
    for pair in &operation.world.track().pairs {
        let share = |id| pair.shares().filter(|&(other, _)| other == id).map(|(_, weight)| weight).sum::<f64>();
        assert_eq!(pair.face.map(share), (-pair.barycentric).to_array());
        let (segment, t) = thread.locate(pair.along - needle_mm);
        let [behind, ahead] = [segment, segment + 1].map(|node| share(thread.first + node));
        assert_eq!(ahead > behind, t > 0.5, "the nearer end takes more");
        assert!(behind + ahead > 0.83 && pair.shares().map(|(_, weight)| weight).sum::<f64>().abs() < 1e-12);
    }
}

/// M10
#[test]
fn control_points_slide_from_segment_to_segment_as_the_thread_is_drawn() {
    let mut operation = threaded();
    let before = operation.world.track().pairs.clone();
    operation.perform(Action::Draw { to: operation.advice().draw_goal(20.0) });
    assert_eq!(operation.world.track().pairs.len(), before.len());
    for (pair, was) in operation.world.track().pairs.iter().zip(before) {
        assert!(pair.along - was.along > 15.0 && (pair.face, pair.barycentric) == (was.face, was.barycentric));
        let points = &operation.world.points;
        assert!(suture(&operation).position_at(pair.along, points).distance(pair.face_point(points)) < 0.05);
    }
}

#[test]
fn thread_sticks_in_its_track_until_it_is_pulled_hard_enough() {
    let slip_under = |load_n: f64| {
        let mut operation = threaded();
        operation.perform(Action::Draw { to: operation.advice().draw_goal(40.0) });
        operation.perform(Action::Draw { to: operation.advice().draw_goal(-20.0) });
        let before = operation.world.track().pairs[0].along;
        for _ in 0..90 {
            operation.world.fixtures.tail_load =
                operation.world.fixtures.tail_load.move_towards(DVec3::NEG_Y * load_n, 0.002);
            operation.step();
        }
        before - operation.world.track().pairs[0].along
    };
    assert!(slip_under(0.015).abs() < 0.1);
    assert!(slip_under(0.15) > 5.0);
}

#[test]
fn an_end_that_is_drawn_into_its_bite_and_slides_back_follows_the_same_track() {
    let mut operation = Operation::ready_to_drive();
    operation.drive_to(6.0);
    let (shape, pose) = (operation.world.needle().shape, operation.world.needle().pose(&operation.world.points));
    let (mesh, material) = (&operation.world.tissue.mesh, operation.world.thread().material);
    let faces = |track: &crate::sim::track::Track| {
        Vec::from_iter(track.pairs.iter().map(|pair| (pair.face, pair.surface_face)))
    };
    let pierced = faces(operation.world.track());
    let [entry, exit] = [0, pierced.len() - 1].map(|index| operation.world.track().pairs[index].along);
    // A piece of thread takes the needle's place, and slides along its circle until each end in turn is half-way in.
    let (length_mm, middle_mm) = (entry + 1.0, entry.midpoint(exit));
    for furthest_mm in [middle_mm, middle_mm - length_mm] {
        let (mut track, mut points) = (operation.world.track().clone(), operation.world.points.clone());
        for step in 0..=200 {
            let start_mm = furthest_mm * f64::from(step.min(200 - step)) / 100.0;
            let thread = Thread::lay(material, length_mm, |mm| pose.point(shape.local(start_mm + mm)), &mut points);
            let suture = crate::sim::track::Suture { needle: None, thread: &thread };
            track.commit(&suture, &points);
            track.follow_tip(&suture, None, mesh, &points);
            assert!(step != 100 || (1..pierced.len() - 1).contains(&track.pairs.len()));
        }
        assert_eq!(faces(&track), pierced);
    }
}
