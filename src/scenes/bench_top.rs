//! The thread on its own, against what mechanics predicts for it.

use super::given::Setting;
use super::{Report, Scene, steps};
use crate::geometry::rotation;
use crate::procedure::materials::POLYGLACTIN_4_0;
use crate::sim::World;
use crate::sim::fixture::{Clamp, Pin, Post};
use crate::sim::thread::ThreadMaterial;
use glam::DVec3;
use std::f64::consts::TAU;

pub const HANG: Scene = Scene {
    name: "hang",
    settings: &[Setting::number("load_n", 5.0, 0.01, 9.0)],
    run: |given| Ok(hang(given.number("load_n"))),
};

pub const CANTILEVER: Scene = Scene {
    name: "cantilever",
    settings: &[
        Setting::number("length_mm", 10.0, 3.0, 60.0),
        Setting::number("tip_force_n", 3e-5, 1e-8, 1e-2),
        Setting::number("bending_n_mm2", POLYGLACTIN_4_0.bending_n_mm2, 0.005, 0.5),
        Setting::number("roll_deg", 0.0, -360.0, 360.0),
    ],
    run: |given| {
        Ok(cantilever(
            given.number("length_mm"),
            given.number("tip_force_n"),
            given.number("bending_n_mm2"),
            given.number("roll_deg"),
        ))
    },
};

pub const CAPSTAN: Scene = Scene {
    name: "capstan",
    settings: &[Setting::number("friction", 0.2, 0.0, 0.5), Setting::number("turns", 0.5, 0.1, 1.5)],
    run: |given| Ok(capstan(given.number("friction"), given.number("turns"))),
};

/// Raises the load on the tail over half a second.
fn load_tail(world: &mut World, load: DVec3) {
    for step in 1..=steps(0.5) {
        let share = f64::from(step) / f64::from(steps(0.5));
        world.fixtures.tail_load = load * share * share;
        world.step();
    }
}

fn pin_start(world: &mut World) {
    let position = world.thread().positions(&world.points)[0];
    world.fixtures.pins.push(Pin { at_mm: 0.0, position, velocity: DVec3::ZERO });
}

fn pin_force_n(world: &World) -> f64 {
    world.fixtures.pins[0].force(world.thread(), &world.points).length()
}

fn hang(load_n: f64) -> Report {
    let mut world = World::of_thread(POLYGLACTIN_4_0, 150.0, |mm| DVec3::NEG_Z * mm);
    pin_start(&mut world);
    load_tail(&mut world, DVec3::NEG_Z * load_n);
    (0..steps(1.0)).for_each(|_| world.step());
    let (error, force) = (world.thread().length_error_pct(&world.points), pin_force_n(&world));
    Report::new(world, [("length_error_pct", error.into()), ("anchor_force_n", force.into())])
}

fn cantilever(length_mm: f64, tip_force_n: f64, bending_n_mm2: f64, roll_deg: f64) -> Report {
    let mut world =
        World::of_thread(ThreadMaterial { bending_n_mm2, ..POLYGLACTIN_4_0 }, length_mm, |mm| DVec3::X * mm);
    (world.gravity, world.fixtures.clamp) = (DVec3::ZERO, Some(Clamp { position: DVec3::ZERO, direction: DVec3::X }));
    let down = rotation(DVec3::X, roll_deg.to_radians()) * DVec3::NEG_Z;
    load_tail(&mut world, down * tip_force_n);
    // The longest, limpest thread settles with a time constant of two seconds.
    (0..steps(12.0)).for_each(|_| world.step());
    let drop = world.thread().point_at(length_mm).position(&world.points).dot(down);
    Report::new(world, [("tip_drop_mm", drop.into())])
}

fn capstan(friction: f64, turns: f64) -> Report {
    const POST_RADIUS_MM: f64 = 2.0;
    /// The thread climbs the post by this much per mm, so that it clears itself after a turn.
    const CLIMB: f64 = 0.06;
    const LEAD_MM: f64 = 10.0;
    const SPEED_MM_S: f64 = 20.0;
    let (radius, level) = (POST_RADIUS_MM + 0.6 * POLYGLACTIN_4_0.diameter_mm, (1.0 - CLIMB * CLIMB).sqrt());
    let wrapped = turns * TAU * radius / level;
    let path = |mm: f64| {
        let on_post = (mm - LEAD_MM).clamp(0.0, wrapped);
        let flat = DVec3::new(radius, (mm - LEAD_MM - on_post) * level, 0.0);
        rotation(DVec3::Z, on_post * level / radius) * flat + DVec3::Z * (mm * CLIMB)
    };
    let length = LEAD_MM + wrapped + 40.0;
    let mut world = World::of_thread(POLYGLACTIN_4_0, length, path);
    world.fixtures.posts.push(Post {
        ends: [DVec3::Z * -20.0, DVec3::Z * 20.0],
        radius: POST_RADIUS_MM,
        friction,
        velocity: DVec3::ZERO,
    });
    pin_start(&mut world);
    // Eased where need be, so that the tight side stays well within the thread's strength.
    let back_tension_n = (4.0 / libm::exp(friction * turns * TAU)).min(0.5);
    load_tail(&mut world, (path(length) - path(length - 1.0)) * back_tension_n);

    world.fixtures.pins[0].velocity = (path(0.0) - path(1.0)) * SPEED_MM_S;
    (0..steps(0.5)).for_each(|_| world.step());
    let pulls = (0..steps(0.5)).map(|_| {
        world.step();
        pin_force_n(&world)
    });
    let ratio = pulls.sum::<f64>() / f64::from(steps(0.5)) / back_tension_n;
    Report::new(world, [("tension_ratio", ratio.into())])
}
