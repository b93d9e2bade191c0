//! M4: the thread as small spheres along Bézier curves through its nodes, close enough to read as one strand.

use super::frame::Frame;
use super::scene::{Finish, Sphere};
use crate::geometry::{CubicBezier, bead_spacing};
use crate::procedure::Field;
use crate::sim::World;
use crate::view::{FULL_TENSION_N, TAIL_COLOUR};
use glam::DVec3;

const TRACK_COLOUR: [u8; 4] = [0, 150, 136, 255];
const TRACK_DOT_MM: f32 = 0.09;
/// Thread this far out of sight is kept, for its shadow.
const MARGIN_MM: f32 = 5.0;

pub fn add_thread(spheres: &mut Vec<Sphere>, world: &World, frame: &Frame, two_colours: bool) {
    for (index, (piece, nodes)) in world.threads().enumerate() {
        let (thread, tail_mm) = (&piece.thread, Field(world).tail_from_mm(piece, world.swage_mm(index)));
        let finish = if thread.material.braided { Finish::Braid } else { Finish::Monofilament };
        for (segment, curve) in CubicBezier::through(&nodes).enumerate() {
            let margin_mm = MARGIN_MM + thread.segment_length(segment) as f32;
            let Some([pixel, least]) = frame.scale_at(nodes[segment].as_vec3(), margin_mm) else { continue };
            let is_tail = two_colours && tail_mm.is_some_and(|mm| thread.along(segment) >= mm);
            let [red, green, blue] = if is_tail { TAIL_COLOUR } else { thread.material.colour };
            let radius = thread.radius().max(f64::from(least));
            let start_mm = -thread.mm_at(crate::sim::thread::Place(0.0)) + thread.along(segment);
            spheres.extend(curve.stations(bead_spacing(radius, f64::from(pixel))).map(|t| Sphere {
                centre: curve.point(t).as_vec3(),
                radius: radius as f32,
                axis: curve.tangent(t).as_vec3(),
                along: ((start_mm + t * thread.segment_length(segment)) / thread.radius()) as f32,
                colour: [red, green, blue, 255],
                finish: f32::from(finish as u8),
                load: (thread.tension(segment).max(0.0) / FULL_TENSION_N).sqrt() as f32,
            }));
        }
    }
}

pub fn add_predicted_track(spheres: &mut Vec<Sphere>, track: &[DVec3]) {
    spheres.extend(track.iter().step_by(2).map(|&dot| Sphere::marker(dot, TRACK_DOT_MM, TRACK_COLOUR)));
}
