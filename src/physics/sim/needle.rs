//! The curved needle: a rigid arc carried by three particles, at its tip, middle and swage.
//!
//! The arc is flat, so each of its points is a fixed weighted sum of the three. It thus enters the Newton system in
//! the same way as the thread does.

use super::linear::{Sym3, System};
use super::points::{PointId, Points, Stencil};
use super::stiff_edge::StiffEdge;
use super::thread::CurvePoint;
use crate::geometry::{Pose, rotation};
use glam::{DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

const STEEL_TONNES_PER_MM3: f64 = 7.9e-9;
const FRAME_N_MM: f64 = 1000.0;
const FRAME_EDGES: [[usize; 2]; 3] = [[0, 1], [1, 2], [0, 2]];
/// The point tapers over this length. The rest is the body.
pub const POINT_MM: f64 = 2.0;
const TIP_RADIUS_MM: f64 = 0.02;

/// In its own frame the arc's centre is the origin, and the tip is straight below it, pointing along x.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct NeedleShape {
    pub length_mm: f64,
    pub arc_radius_mm: f64,
    pub wire_mm: f64,
}

impl NeedleShape {
    /// The point of the arc's circle that is `along` mm behind the tip, or ahead of it if negative.
    pub fn local(&self, along: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(along / self.arc_radius_mm);
        DVec3::new(-sin, 0.0, -cos) * self.arc_radius_mm
    }

    /// The direction there, away from the tip.
    pub fn local_slope(&self, along: f64) -> DVec3 {
        DVec3::Y.cross(self.local(along)) / self.arc_radius_mm
    }

    /// The pose after driving the needle `mm` round its own circle.
    pub fn driven(&self, pose: &Pose, mm: f64) -> Pose {
        pose.then(&Pose { position: DVec3::ZERO, rotation: rotation(DVec3::NEG_Y, mm / self.arc_radius_mm) })
    }

    pub fn wire_radius(&self, along: f64) -> f64 {
        let blunt = 1.0 - (along / POINT_MM).min(1.0);
        TIP_RADIUS_MM + (self.wire_mm / 2.0 - TIP_RADIUS_MM) * (1.0 - blunt * blunt)
    }

    fn particles(&self) -> [DVec3; 3] {
        [0.0, 0.5, 1.0].map(|share| self.local(share * self.length_mm))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Needle {
    pub shape: NeedleShape,
    pub first: PointId,
    local_particles: [DVec3; 3],
    /// Turns (x, 1, z) of the needle's frame into the particles' weights.
    weights_of: DMat3,
    frame: [StiffEdge; 3],
}

impl Needle {
    pub fn new(shape: NeedleShape, pose: &Pose, points: &mut Points) -> Self {
        let local_particles = shape.particles();
        let [first, ..] = local_particles.map(|local| points.add(pose.point(local)));
        let [a, b, c] = local_particles.map(|local| local.with_y(1.0));
        Self {
            shape,
            first,
            local_particles,
            weights_of: DMat3::from_cols(a, b, c).inverse(),
            frame: Default::default(),
        }
    }

    pub fn point_at(&self, along: f64) -> Stencil {
        Stencil::run(self.first, (self.weights_of * self.shape.local(along).with_y(1.0)).to_array())
    }

    pub fn slope_at(&self, along: f64) -> Stencil {
        Stencil::run(self.first, (self.weights_of * self.shape.local_slope(along)).to_array())
    }

    pub fn curve_at(&self, along: f64, points: &Points) -> CurvePoint {
        CurvePoint { stencil: self.point_at(along), slope: self.slope_at(along).position(points) }
    }

    pub fn tip(&self, points: &Points) -> DVec3 {
        points.now[self.first]
    }

    /// How far from the tip it comes nearest to `position`.
    pub fn along_at(&self, position: DVec3, points: &Points) -> f64 {
        let middle = self.shape.length_mm / 2.0;
        let local = self.shape.driven(&self.pose(points), -middle).inverse().point(position);
        middle + libm::atan2(-local.x, -local.z) * self.shape.arc_radius_mm
    }

    pub fn pose(&self, points: &Points) -> Pose {
        let image = |local: DVec3| Stencil::run(self.first, (self.weights_of * local).to_array()).position(points);
        let x = image(DVec3::X).normalize();
        let z = image(DVec3::Z).reject_from_normalized(x).normalize();
        Pose { position: image(DVec3::Y), rotation: DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize() }
    }

    pub fn assemble(&mut self, points: &Points, coasting: &[DVec3], gravity: DVec3, system: &mut System) {
        let NeedleShape { length_mm, wire_mm, .. } = self.shape;
        let mass = STEEL_TONNES_PER_MM3 * std::f64::consts::FRAC_PI_4 * wire_mm * wire_mm * length_mm / 3.0;
        let inertia = mass / (points.substep_s * points.substep_s);
        for (id, &coast) in (self.first..self.first + 3).zip(coasting) {
            system.add_at(id, (coast - points.moved(id)) * inertia + gravity * mass, Sym3::isotropic(inertia));
        }
        for (edge, [a, b]) in self.frame.iter_mut().zip(FRAME_EDGES) {
            let span = Stencil::new([self.first + a, self.first + b], [-1.0, 1.0]);
            let rest = self.local_particles[a].distance(self.local_particles[b]);
            let (force, stiffness) = edge.linearise(span.position(points), rest, FRAME_N_MM);
            system.add(&span, force, stiffness);
        }
    }

    pub fn update(&mut self, system: &System) {
        for (edge, [a, b]) in self.frame.iter_mut().zip(FRAME_EDGES) {
            edge.update(system.step(self.first + b) - system.step(self.first + a), FRAME_N_MM);
        }
    }
}
