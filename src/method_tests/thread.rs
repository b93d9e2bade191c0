//! M2 and M3.

use crate::geometry::{rotation, tet_volume};
use crate::procedure::Operation;
use crate::procedure::materials::POLYGLACTIN_4_0;
use crate::sim::fixture::{Clamp, Pin};
use crate::sim::thread::ThreadMaterial;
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
    world.pieces[0].thread.keep_shape(&world.points);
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
    assert!(before.distance(world.thread().positions(&world.points)[0]) < world.thread().length() / 2.0);
    assert!(tail(&world).distance(before) < 2.0, "{} for {before}", tail(&world));
}

/// How far a coil's end is from where it was, once it has been pulled open and let go.
fn coil_error_mm(material: ThreadMaterial) -> f64 {
    let mut world = World::of_thread(material, 40.0, |mm| rotation(DVec3::Z, mm / 10.0) * DVec3::X * 10.0);
    world.pieces[0].thread.keep_shape(&world.points);
    (world.gravity, world.fixtures.clamp) =
        (DVec3::ZERO, Some(Clamp { position: DVec3::X * 10.0, direction: DVec3::Y }));
    let coiled = tail(&world);
    world.fixtures.tail_load = DVec3::Y * 3e-4;
    run(&mut world, 60);
    assert!(tail(&world).y > 25.0);
    world.fixtures.tail_load = DVec3::ZERO;
    run(&mut world, 240);
    tail(&world).distance(coiled)
}

/// The bending springs' set does this alone. The other two hold only a tight curl.
#[test]
fn a_wide_coil_returns_after_being_pulled_open_even_with_no_torsion_or_altitude_springs() {
    let errors = [POLYGLACTIN_4_0, ThreadMaterial { altitude_n_mm2: 0.0, ..WITHOUT_TORSION }].map(coil_error_mm);
    assert!(errors.iter().all(|&error| error < 1.0), "{errors:?}");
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
    assert!(world.thread().length_error_pct(&world.points).abs() < 1e-4);
}
