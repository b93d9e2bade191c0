//! M5: the k-DOP trees find exactly what testing everything against everything finds, and each kind of contact acts.

use crate::geometry::{Pose, closest_between_segments, random_point, rotation};
use crate::procedure::{Action, Operation, Settings, WoundKind};
use crate::sim::World;
use crate::sim::collision::{Approach, Body, Collisions, TISSUE_ONSET_MM};
use crate::sim::instrument::Tool;
use crate::sim::thread::Place;
use crate::sim::tissue::{Face, Side};
use glam::DVec3;
use std::collections::{BTreeMap, BTreeSet};

const HOLDER: Body = Body::Instrument(Tool::Holder);
const FORCEPS: Body = Body::Instrument(Tool::Forceps);
const SCISSORS: Body = Body::Instrument(Tool::Scissors);
/// Just inside the distance at which strands begin to press.
const NEAR_MM: f64 = 0.028;

/// Throws everything into a heap in the wound, with the lips pushed together and the edges down on the fat.
fn scramble(world: &mut World, random: &mut fastrand::Rng) {
    let (mesh, sway) = (world.tissue.mesh.clone(), random_point(random, 1.0));
    for (id, node) in mesh.nodes.iter().enumerate().filter(|(_, node)| !node.pinned) {
        let near = (1.0 - node.rest.y * node.rest.y / 300.0).max(0.0) * (1.0 - node.rest.x.abs() / 45.0);
        let shift =
            DVec3::new(-2.6 * node.rest.x.signum(), 0.0, if node.rest.z > -2.3 { -0.33 } else { 0.0 }) + sway * 3.0;
        world.points.now[id] = node.rest + shift * near + random_point(random, 0.06);
    }
    let (mut at, mut heading) = (random_point(random, 2.0), DVec3::X);
    for i in 0..world.thread().nodes.len() {
        world.points.now[world.pieces[0].thread.first + i] = at;
        heading = (heading + random_point(random, 0.45) - at * 0.04).normalize();
        at += heading * world.thread().segment_length(0);
    }
    let needle = world.needle.as_ref().unwrap();
    let turn = rotation(random_point(random, 1.0).normalize(), 6.0 * random.f64());
    let pose = Pose { position: random_point(random, 1.5) - turn * needle.shape.local(6.0), rotation: turn };
    (0..3).for_each(|i| world.points.now[needle.first + i] = pose.point(needle.shape.local(6.5 * i as f64)));
    for instrument in &mut world.instruments {
        instrument.away = false;
        (world.points.now[instrument.point], instrument.shaft) =
            (random_point(random, 2.0), random_point(random, 1.0).normalize());
    }
}

/// Runs the step's own search and move on the same trees each time, so that refitting is tested too.
fn for_random_heaps(mut check: impl FnMut(&World)) {
    let (mut world, mut random) = (Operation::fresh().world, fastrand::Rng::with_seed(4));
    for _ in 0..14 {
        scramble(&mut world, &mut random);
        let World { collisions, points, tissue, pieces, needle, instruments, .. } = &mut world;
        collisions.buried = vec![Vec::new()];
        let changed = collisions.beads.restring(pieces, needle.as_ref(), instruments, &[], &[], tissue.mesh.skin_mm);
        collisions.begin_substep(changed, &tissue.mesh, points);
        let (first, drift) = (pieces[0].thread.first, random_point(&mut random, 0.4));
        collisions.safe_share(1.0, |id| if id < first { DVec3::ZERO } else { drift }, &tissue.mesh, points);
        points.now[first..].iter_mut().for_each(|node| *node += drift);
        collisions.after_prediction(&tissue.mesh, points);
        check(&world);
    }
}

#[test]
fn thread_against_thread_needle_and_instruments_matches_brute_force() {
    let mut seen = BTreeMap::new();
    for_random_heaps(|world| {
        let Collisions { beads, strands, .. } = &world.collisions;
        let mut expected = BTreeSet::new();
        for (a, chain) in
            (0..world.thread().nodes.len() - 1).flat_map(|a| beads.chains.iter().map(move |chain| (a, chain)))
        {
            for b in chain.beads.start..chain.beads.end - 1 {
                let (first, second) = (&beads.beads[a], &beads.beads[b]);
                let joined = match second.key.0 {
                    Body::Thread => b <= a + 2,
                    _ => Place::of_mark(first.key.1) < chain.attached.end,
                };
                let ([_, t], between) = closest_between_segments(beads.link(a), beads.link(b));
                let radii = first.radius + second.radius * (1.0 - t) + beads.beads[b + 1].radius * t;
                if !joined && between.length() - radii < NEAR_MM {
                    expected.insert([a, b]);
                    *seen.entry(second.key.0).or_insert(0) += 1;
                }
            }
        }
        let found = strands.contacts.iter().filter(|contact| contact.gap() < NEAR_MM);
        assert_eq!(found.map(|contact| contact.links).collect::<BTreeSet<_>>(), expected);
    });
    assert!([Body::Thread, Body::Needle, HOLDER, FORCEPS, SCISSORS].iter().all(|body| seen[body] > 20), "{seen:?}");
}

#[test]
fn thread_needle_instruments_and_tissue_against_tissue_match_brute_force() {
    let mut seen = BTreeMap::new();
    for_random_heaps(|world| {
        let (Collisions { beads, on_surface, .. }, mesh, points) =
            (&world.collisions, &world.tissue.mesh, &world.points);
        let mut compare =
            |key: (Body, u32), position: DVec3, [onset, deepest]: [f64; 2], faces: Vec<usize>, sheet: usize| {
                let approaches =
                    faces.iter().filter_map(|&face| Approach::to(face, position, onset.max(deepest), mesh, points));
                let nearest = approaches.min_by(|a, b| a.rank().total_cmp(&b.rank()));
                // A bead that starts buried deeper than any move allows is beyond the search's reach.
                let Some(expected) = nearest.filter(|approach| approach.touches([onset, onset])) else { return };
                let found = on_surface
                    .contacts
                    .iter()
                    .find(|contact| contact.key == key && mesh.faces[contact.face].sheet == sheet);
                let distance = found.map(|contact| contact.normal.dot(contact.stencil.position(points)));
                assert!(
                    distance.is_some_and(|found| (found - expected.distance).abs() < 2e-3),
                    "{key:?}: {distance:?} for {}",
                    expected.distance
                );
                *seen.entry(key.0).or_insert(0) += 1;
            };
        for sheet in 0..Face::SHEETS {
            for (bead, &position) in beads.beads.iter().zip(&beads.positions) {
                compare(bead.key, position, [bead.radius + 0.05, 0.7], mesh.sheets[sheet].clone().collect(), sheet);
            }
            for (index, probe) in (0..).zip(&*on_surface.probes) {
                let faces = mesh.sheets[sheet].clone().filter(|&face| probe.can_meet(face, mesh)).collect();
                compare((Body::Tissue, index), probe.position(points), [TISSUE_ONSET_MM, 0.25], faces, sheet);
            }
        }
    });
    assert!(
        [Body::Thread, Body::Needle, HOLDER, FORCEPS, SCISSORS, Body::Tissue].iter().all(|body| seen[body] > 5),
        "{seen:?}"
    );
}

#[test]
fn a_point_is_never_inside_both_the_dermis_of_a_laceration_and_its_fat() {
    let settings = Settings { wound_kind: WoundKind::Laceration, ..Settings::default() };
    let mut operation = Operation::new(settings).unwrap();
    operation.perform(Action::GraspEdge { side: Side::Left, y_mm: 0.0 });
    operation.perform(Action::Fold { share: 1.0 });
    let (World { tissue, points, .. }, random) = (&operation.world, &mut fastrand::Rng::with_seed(1));
    let sheets_round = |at: DVec3| {
        let nearest = tissue.mesh.sheets.clone().map(|sheet| {
            let near = sheet.filter_map(|face| Approach::to(face, at, 0.7, &tissue.mesh, points));
            near.min_by(|a, b| a.rank().total_cmp(&b.rank()))
        });
        nearest.iter().flatten().filter(|nearest| nearest.touches([0.0, 0.7])).count()
    };
    let junction = tissue.mesh.wound.place(Side::Left, 0.0, 0.0, tissue.mesh.skin_mm);
    let junction = tissue.mesh.material_point(junction).position(points);
    assert_eq!((0..200).map(|_| sheets_round(junction + random_point(random, 0.6))).max(), Some(1));
}

#[test]
fn thread_comes_to_rest_on_the_skin() {
    let mut operation = Operation::fresh();
    operation.run(420);
    let world = &operation.world;
    let lowest = world.thread().positions(&world.points).iter().map(|node| node.z).fold(f64::MAX, f64::min);
    assert!((lowest - world.thread().radius()).abs() < 0.06, "{lowest}");
    assert!((world.thread().first..world.points.now.len()).all(|id| world.points.moved(id).length() < 1e-3));
}

#[test]
fn the_needle_and_the_forceps_push_thread_aside() {
    for body in [Body::Needle, FORCEPS] {
        let mut operation = Operation::fresh();
        // A taut stretch of thread along the wound, in the way of both.
        let across = DVec3::new(-6.0, 0.0, 13.0);
        for (at_mm, y) in [(60.0, -22.0), (104.0, 22.0)] {
            let position = operation.world.thread().point_at(at_mm).position(&operation.world.points);
            operation.world.fixtures.pins.push(crate::sim::fixture::Pin {
                at_mm,
                position,
                velocity: (across.with_y(y) - position) / 2.0,
            });
        }
        operation.run(120);
        operation.world.fixtures.pins.iter_mut().for_each(|pin| pin.velocity = DVec3::ZERO);
        let tool = if body == FORCEPS { Tool::Forceps } else { Tool::Holder };
        let command = &mut operation.world.instruments[tool as usize].command;
        let goal = if body == FORCEPS { DVec3::new(6.0, 9.0, 7.0) } else { command.goal.position - DVec3::X * 28.0 };
        (command.goal.position, command.speed_mm_s) = (goal, 30.0);
        operation.run(90);
        let touching =
            operation.world.collisions.strands.contacts.iter().filter(|contact| contact.other_body() == body);
        assert!(touching.map(|contact| contact.memory.force).sum::<f64>() > 0.05, "{body:?}");
        assert!(operation.world.instrument(tool).stalled(&operation.world.points));
    }
}

#[test]
fn the_forceps_cannot_be_pushed_through_skin() {
    let mut operation = Operation::fresh();
    let command = &mut operation.world.instruments[Tool::Forceps as usize].command;
    (command.goal.position.z, command.speed_mm_s, command.force_limit_n) = (-30.0, 100.0, 0.5);
    operation.run(60);
    assert!(operation.world.jaws(Tool::Forceps).position.z > -6.0 && operation.least_volume_ratio() > 0.0);
    operation.perform(Action::LetGo);
    assert!(operation.world.jaws(Tool::Forceps).position.z > 5.0);
}
