//! M4: the thread as small spheres along Bézier curves through its nodes, close enough to read as one strand.

use super::vertex::Sphere;
use crate::sim::World;
use glam::DVec3;

const TRACK_COLOUR: [u8; 4] = [0, 150, 136, 255];
const TRACK_DOT_MM: f64 = 0.09;

pub fn add_thread(spheres: &mut Vec<Sphere>, world: &World) {
    for (piece, nodes) in world.threads() {
        let (radius, [red, green, blue]) = (piece.thread.radius(), piece.thread.material.colour);
        let beads = crate::geometry::beads_along(&nodes, radius);
        spheres.extend(beads.map(|(centre, tangent)| Sphere::new(centre, radius, tangent, [red, green, blue, 255])));
    }
}

pub fn add_predicted_track(spheres: &mut Vec<Sphere>, track: &[DVec3]) {
    spheres.extend(track.iter().step_by(2).map(|&dot| Sphere::new(dot, TRACK_DOT_MM, DVec3::ZERO, TRACK_COLOUR)));
}
