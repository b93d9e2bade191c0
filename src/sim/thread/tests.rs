//! M2 and M3, and friction between strands.

use super::ThreadMaterial;
use crate::geometry::{closest_between_segments, rotation, tet_volume};
use crate::procedure::Operation;
use crate::procedure::materials::POLYGLACTIN_4_0;
use crate::sim::fixture::{Clamp, Pin};
use crate::sim::{STEP_S, World};
use glam::DVec3;

const WITHOUT_TORSION: ThreadMaterial = ThreadMaterial { torsion_n_mm2: 0.0, ..POLYGLACTIN_4_0 };
const WITHOUT_ALTITUDE: ThreadMaterial = ThreadMaterial { altitude_n_mm2: 0.0, ..POLYGLACTIN_4_0 };

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

fn tail(world: &World) -> DVec3 {
    *world.points.now.last().unwrap()
}

/// A curl as tight as a knot leaves, clamped at its start.
fn tight_curl(material: ThreadMaterial) -> World {
    let helix = |mm: f64| rotation(DVec3::Z, mm * 3.6) * DVec3::X * 0.22 + DVec3::Z * (mm * 0.62);
    let mut world = World::of_thread(material, 1.5, helix);
    world.thread.keep_shape(&world.points);
    let [start, next] = world.points.gather([0, 1]);
    (world.gravity, world.fixtures.clamp) =
        (DVec3::ZERO, Some(Clamp { position: start, direction: (next - start).normalize() }));
    run(&mut world, 10);
    world
}

/// How much a measure of the curl's tetrahedra changes when it is squashed along its axis.
fn give_of_curl(material: ThreadMaterial, measure: fn([DVec3; 4]) -> f64) -> f64 {
    let mut world = tight_curl(material);
    let measures =
        |world: &World| world.points.now.windows(4).map(|tet| measure(tet.try_into().unwrap())).collect::<Vec<_>>();
    let before = measures(&world);
    world.fixtures.tail_load = DVec3::NEG_Z * 0.005;
    run(&mut world, 20);
    measures(&world).iter().zip(before).map(|(now, was)| (now - was).abs()).sum()
}

#[test]
fn torsion_springs_hold_the_twist_of_a_curl() {
    let chord = |[a, _, _, d]: [DVec3; 4]| a.distance(d);
    let (with, without) = (give_of_curl(POLYGLACTIN_4_0, chord), give_of_curl(WITHOUT_TORSION, chord));
    assert!(with < 0.85 * without, "{with} against {without}");
}

#[test]
fn altitude_springs_keep_a_curl_from_being_flattened() {
    let (with, without) = (give_of_curl(POLYGLACTIN_4_0, tet_volume), give_of_curl(WITHOUT_ALTITUDE, tet_volume));
    assert!(with < 0.85 * without, "{with} against {without}");
}

#[test]
fn the_thread_keeps_the_coil_from_its_packet() {
    let mut world = Operation::fresh().world;
    world.gravity = DVec3::ZERO;
    let before = tail(&world);
    run(&mut world, 120);
    assert!(before.distance(world.thread.positions(&world.points)[0]) < 50.0);
    assert!(tail(&world).distance(before) < 2.0, "{} for {before}", tail(&world));
}

#[test]
fn a_coil_returns_after_being_pulled_open() {
    let mut world = World::of_thread(POLYGLACTIN_4_0, 40.0, |mm| rotation(DVec3::Z, mm / 10.0) * DVec3::X * 10.0);
    world.thread.keep_shape(&world.points);
    (world.gravity, world.fixtures.clamp) =
        (DVec3::ZERO, Some(Clamp { position: DVec3::X * 10.0, direction: DVec3::Y }));
    let coiled = tail(&world);
    world.fixtures.tail_load = DVec3::Y * 3e-4;
    run(&mut world, 60);
    assert!(tail(&world).y > 25.0);
    world.fixtures.tail_load = DVec3::ZERO;
    run(&mut world, 240);
    assert!(tail(&world).distance(coiled) < 1.0, "{} for {coiled}", tail(&world));
}

#[test]
fn a_hard_bend_leaves_a_kink_and_a_gentle_one_does_not() {
    let kink_after = |force_n: f64| {
        let mut world = World::of_thread(POLYGLACTIN_4_0, 3.0, |mm| DVec3::X * mm);
        (world.gravity, world.fixtures.clamp) =
            (DVec3::ZERO, Some(Clamp { position: DVec3::ZERO, direction: DVec3::X }));
        for load in [force_n / 2.0, force_n, 0.0] {
            world.fixtures.tail_load = DVec3::Z * load;
            run(&mut world, 15);
        }
        tail(&world).z
    };
    assert!(kink_after(0.002) < 0.01 && kink_after(0.02) > 0.5);
}

/// M3: one step after a pull begins on the middle of a free thread, both far ends are moving with it.
#[test]
fn an_impulse_on_one_point_reaches_both_ends_at_once() {
    let mut world = World::of_thread(POLYGLACTIN_4_0, 150.0, |mm| DVec3::X * mm);
    world.gravity = DVec3::ZERO;
    world.fixtures.pins.push(Pin { at_mm: 60.0, position: DVec3::X * 60.0, velocity: DVec3::X * 60.0 });
    world.step();
    let moved = [world.points.now[0].x, tail(&world).x - 150.0];
    assert!(moved.iter().all(|moved| (moved / (60.0 * STEP_S) - 1.0).abs() < 1e-3), "{moved:?}");
    assert!(world.thread.length_error_pct(&world.points).abs() < 1e-4);
}

/// Draws one end of an overhand knot against a pinned other end, and returns the least distance between its strands and
/// the work done.
fn tighten_overhand(friction_on_itself: f64) -> (f64, f64) {
    // An open trefoil, with a straight lead at each end.
    let trefoil = |t: f64| {
        DVec3::new(
            libm::sin(t) + 2.0 * libm::sin(2.0 * t),
            libm::cos(t) - 2.0 * libm::cos(2.0 * t),
            -libm::sin(3.0 * t),
        ) * 0.7
    };
    let mut path: Vec<DVec3> = (0..=2000).map(|i| trefoil(3.6 + 5.37 * f64::from(i) / 2000.0)).collect();
    let outwards = DVec3::X * (path[0].x - path[2000].x).signum();
    path.insert(0, path[0] + outwards * 5.0);
    path.push(path[2001] - outwards * 5.0);
    let mut lengths = vec![0.0];
    path.windows(2).for_each(|ends| lengths.push(lengths[lengths.len() - 1] + ends[0].distance(ends[1])));
    let at = |mm: f64| {
        let i = lengths.partition_point(|&length| length <= mm).min(path.len() - 1);
        path[i - 1].lerp(path[i], (mm - lengths[i - 1]) / (lengths[i] - lengths[i - 1]))
    };
    let mut world =
        World::of_thread(ThreadMaterial { friction_on_itself, ..POLYGLACTIN_4_0 }, lengths[path.len() - 1], at);
    let pin = |at_mm, velocity| Pin { at_mm, position: at(at_mm), velocity };
    world.fixtures.pins = vec![pin(0.0, outwards * 20.0), pin(world.thread.length(), DVec3::ZERO)];

    let (mut closest, mut work) = (f64::MAX, 0.0);
    for step in 0.. {
        world.step();
        let tension = world.fixtures.pins[0].force(&world.thread, &world.points).length();
        let (x, thread) = (&world.points.now, &world.thread);
        for (a, b) in (0..x.len() - 1)
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .filter(|&(a, b)| thread.along(b) - thread.along(a + 1) > 0.5)
        {
            closest = closest.min(closest_between_segments([x[a], x[a + 1]], [x[b], x[b + 1]]).1.length());
        }
        if tension > 1.0 && step > 5 {
            break;
        }
        work += tension * 20.0 * STEP_S;
    }
    let shortened = world.thread.length() - tail(&world).distance(world.points.now[0]);
    assert!(shortened > 1.0, "the knot came undone");
    (closest / POLYGLACTIN_4_0.diameter_mm, work)
}

#[test]
fn a_knot_tightens_without_passing_through_itself_and_against_friction() {
    let ((closest, work), (_, slippery_work)) = (tighten_overhand(0.25), tighten_overhand(0.0));
    assert!(closest > 0.8, "strands came within {closest} diameters");
    assert!(work > 1.15 * slippery_work, "{work} against {slippery_work}");
}
