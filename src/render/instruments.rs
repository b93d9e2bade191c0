//! The needle, the holder, the forceps and the scissors, as tapered steel tubes.

use super::vertex::{Solid, SolidVertex};
use crate::geometry::rotation;
use crate::procedure::Operation;
use crate::sim::instrument::{Held, MOUTH_MM, SHAFT_MM, Tool};
use glam::{DVec3, Vec3};

const SIDES: u32 = 12;
const POLISHED: f32 = 1.0;
const SATIN: f32 = 0.62;
/// The holder's jaws meet at its joint, this far from their tips.
const JOINT_MM: f64 = 13.0;
/// Beyond the part that collides, the handles run on out of view.
const HANDLE_MM: f64 = 2.5 * SHAFT_MM;

pub fn add_to(steel: &mut Solid, operation: &Operation) {
    let (needle, points) = (operation.needle(), &operation.world.points);
    let (pose, shape) = (needle.pose(points), needle.shape);
    let stations = (0..=40).map(|i| shape.length_mm * f64::from(i) / 40.0);
    add_tube(
        steel,
        &stations.map(|along| (pose.point(shape.local(along)), shape.wire_radius(along))).collect::<Vec<_>>(),
        POLISHED,
    );

    for instrument in operation.world.instruments.iter().filter(|instrument| !instrument.away) {
        let tool = instrument.tool;
        let (jaws, shaft) = (instrument.jaws(points).position, instrument.shaft);
        let teeth: Vec<DVec3> = instrument.pinched().map(|tooth| tooth.position(points)).collect();
        let level = shaft.cross(DVec3::Z).normalize_or(DVec3::X);
        // From the jaws' middle to one of their tips.
        let gape = match instrument.held() {
            Some(Held::Tissue) => (teeth[0] + teeth[1] - teeth[2] - teeth[3]) / 4.0 * 1.15,
            Some(Held::Needle) => (pose.position - jaws).normalize() * 0.36,
            _ => level * if instrument.open { 1.1 } else { 0.25 },
        };
        let apart = gape.reject_from_normalized(shaft).normalize_or(level);
        for side in [-1.0, 1.0] {
            let ring = |mm: f64, spread: f64| {
                let radius = tool.radius(mm);
                let offset = gape * (1.0 - mm / JOINT_MM).max(0.0) + apart * (spread * radius);
                (jaws + shaft * mm + offset * side, radius * 0.62)
            };
            let blade = match tool {
                Tool::Holder => [
                    ring(-0.5, 0.0),
                    ring(MOUTH_MM, 0.15),
                    ring(JOINT_MM, 0.3),
                    ring(JOINT_MM + 5.0, 0.35),
                    ring(HANDLE_MM, 4.0),
                ],
                Tool::Forceps => {
                    [ring(-0.3, 0.0), ring(MOUTH_MM, 0.2), ring(JOINT_MM, 0.9), ring(30.0, 1.0), ring(HANDLE_MM, 0.6)]
                }
                Tool::Scissors => [
                    ring(-0.8, 0.0),
                    ring(MOUTH_MM, 0.1),
                    ring(JOINT_MM, 0.0),
                    ring(JOINT_MM + 6.0, -0.5),
                    ring(HANDLE_MM, -5.0),
                ],
            };
            add_tube(steel, &blade, SATIN);
        }
    }
}

/// A tube through rings of (centre, radius), closed at both ends.
fn add_tube(solid: &mut Solid, rings: &[(DVec3, f64)], finish: f32) {
    let (first, last) = (solid.vertices.len() as u32, rings.len() - 1);
    let axis_at = |i: usize| (rings[(i + 1).min(last)].0 - rings[i.saturating_sub(1)].0).normalize();
    let mut across = axis_at(0).any_orthonormal_vector();
    // Each ring is (index, how far it is tipped over the end), so that the caps are domes.
    let domed =
        [(0, -1.0), (0, -0.7)].into_iter().chain((0..=last).map(|i| (i, 0.0))).chain([(last, 0.7), (last, 1.0)]);
    for (i, tip) in domed {
        let ((centre, radius), axis) = (rings[i], axis_at(i));
        across = across.reject_from_normalized(axis).normalize();
        solid.vertices.extend((0..SIDES).map(|side| {
            let outwards = rotation(axis, std::f64::consts::TAU * f64::from(side) / f64::from(SIDES)) * across;
            let normal = outwards * f64::sqrt(1.0 - tip * tip) + axis * tip;
            SolidVertex {
                position: (centre + normal * radius).as_vec3(),
                normal: normal.as_vec3(),
                rest: Vec3::ZERO,
                finish,
                openness: 1.0,
            }
        }));
    }
    for ring in (first..solid.vertices.len() as u32 - SIDES).step_by(SIDES as usize) {
        for side in 0..SIDES {
            let (a, b) = (ring + side, ring + (side + 1) % SIDES);
            solid.indices.extend([a, b, b + SIDES, a, b + SIDES, a + SIDES]);
        }
    }
}
