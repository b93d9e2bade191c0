//! An assistant's hooks. Whatever pulls on the thread with more than a light finger is shown, where and as it pulls.

use super::loft::{ROUND, Section, loft};
use super::scene::Steel;
use crate::sim::World;
use glam::{DVec3, Vec2};

/// A pull up to this only keeps slack out of the way.
const LIGHT_N: f64 = 0.25;
const FINISH: [u8; 4] = [190, 194, 200, 255];
/// In mm: from the thread towards the handle, aside from that line, and the radius. The first four are the bend.
const STATIONS: [[f64; 3]; 8] = [
    [0.5, -0.32, 0.04],
    [0.0, -0.32, 0.1],
    [-0.32, 0.0, 0.12],
    [0.0, 0.32, 0.13],
    [2.0, 0.2, 0.15],
    [18.0, 0.0, 0.35],
    [30.0, 0.0, 1.1],
    [110.0, 0.0, 1.4],
];

/// Where each hook has the thread, and the way to its handle. One that presses down is held from above.
fn hooks(world: &World) -> impl Iterator<Item = (DVec3, DVec3)> {
    world.guides.iter().filter(|guide| guide.force_n > LIGHT_N && guide.piece.is_none()).map(|guide| {
        let at = world.thread_at(guide.at_mm);
        let pull = (guide.towards - at).normalize_or(DVec3::Z);
        (at, (pull * pull.z.signum() + DVec3::Z * 0.5).normalize())
    })
}

pub fn add_hooks(steel: &mut Steel, world: &World) {
    for (at, shaft) in hooks(world) {
        let flat = shaft.cross(DVec3::Z).normalize_or(DVec3::X);
        let sections = STATIONS.map(|[along, aside, radius]| Section {
            centre: (at + shaft * along + flat.cross(shaft) * aside).as_vec3(),
            size: Vec2::splat(radius as f32),
            finish: FINISH,
        });
        loft(steel, &sections, flat.as_vec3(), &ROUND);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::{Fingers, Operation};

    #[test]
    fn a_firm_pull_is_shown_on_the_thread_and_a_light_one_is_not() {
        let (mut world, mut fingers) = (Operation::fresh().world, Fingers::default());
        for (at_mm, way, force_n) in [(10.0, DVec3::X, 0.02), (20.0, DVec3::Y, 1.2), (30.0, DVec3::NEG_Z, 0.6)] {
            fingers.lead(at_mm, world.thread_at(at_mm) + way, force_n);
        }
        fingers.apply(&mut world);
        let [(pulled, pulling), (pressed, pressing)] = Vec::from_iter(hooks(&world))[..] else { panic!() };
        assert_eq!([pulled, pressed], [20.0, 30.0].map(|mm| world.thread_at(mm)));
        assert!(pulling.y > 0.8 && pressing.z > 0.99, "{pulling} and {pressing}");
    }
}
