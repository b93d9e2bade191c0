//! M8 to M10: a pair of control points, one fixed on a pierced face and one sliding on the needle or thread.
//!
//! Source: claims 4 to 6 of the patent. Friction's slope is the primal-dual one of Chan, Golub and Mulet, 1999.

use super::Suture;
use crate::geometry::blend;
use crate::sim::linear::{Sym3, System};
use crate::sim::newton::Progress;
use crate::sim::points::{PointId, Points, Stencil};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The spring's stiffness, per mm of track that the pair stands for.
const SPRING_N_MM2: f64 = 50.0;
/// The lengthwise stiffness while the pair sticks.
pub const STICK_N_MM: f64 = 20.0;
/// Sliding round a bend turns the spring's force. Left out of the matrix, that makes the iteration cycle.
const SLIDE_DAMPING_PER_MM: f64 = 0.7;
/// One slide moves no further than this, so that it cannot jump across a tight bend.
const LONGEST_SLIDE_MM: f64 = 0.25;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ControlPair {
    pub face: [PointId; 3],
    pub barycentric: DVec3,
    /// Which face of the surface this is, if it is one.
    pub surface_face: Option<usize>,
    /// The tetrahedron that the tip went on into. None is the open air.
    pub beyond: Option<usize>,
    /// M6: while the tip only tents the face, the force that the face can bear.
    pub intact: Option<f64>,
    /// The sliding point, in mm from the needle's tip. The thread carries on where the needle ends.
    pub along: f64,
    /// Where friction is holding it.
    pub anchor: f64,
    /// How far it slid in the last substep, and where that left it.
    pub slid_mm: f64,
    slid_to: f64,
    /// The length of track that it stands for.
    pub share_mm: f64,
    /// The spring's force on the suture, as the last solve predicted it.
    pub spring_force: DVec3,
    pub friction_limit: f64,
    /// Friction over its limit, from -1 to 1. It is positive when the suture is being backed out.
    friction_share: f64,
    friction_slope: f64,
    /// M9: the sliding point less the face's point. Its weights share the spring's force among the nodes of both.
    stencil: Stencil,
    tangent: DVec3,
}

impl ControlPair {
    pub fn new(face: [PointId; 3], barycentric: DVec3, along: f64) -> Self {
        Self { face, barycentric, along, anchor: along, slid_to: along, ..Self::default() }
    }

    /// Slid to its place on the suture, and at rest there.
    pub fn seated(mut self, suture: &Suture, points: &Points) -> Self {
        self.slide(suture, points);
        (self.anchor, self.slid_to) = (self.along, self.along);
        self
    }

    /// For a suture whose start has moved.
    pub fn shift(&mut self, mm: f64) {
        [&mut self.along, &mut self.anchor, &mut self.slid_to].into_iter().for_each(|place| *place += mm);
    }

    /// Whether a bite begins here.
    pub fn is_entry(&self) -> bool {
        self.surface_face.is_some() && self.beyond.is_some()
    }

    pub fn face_point(&self, points: &Points) -> DVec3 {
        blend(points.gather(self.face), self.barycentric)
    }

    /// M10: projects the face's point on to the extension of the curve at the sliding point. The overshoot, over the
    /// segment's length, carries the sliding point on, into the next segment if need be.
    pub fn slide(&mut self, suture: &Suture, points: &Points) {
        let target = self.face_point(points);
        let mut curve = suture.curve_at(self.along, points);
        for _ in 0..12 {
            let overshoot = (target - curve.stencil.position(points)).dot(curve.slope) / curve.slope.length_squared();
            if overshoot.abs() < 1e-6 {
                break;
            }
            self.along += overshoot.clamp(-LONGEST_SLIDE_MM, LONGEST_SLIDE_MM);
            curve = suture.curve_at(self.along, points);
        }
        self.stencil = curve.stencil.plus(&Stencil::on_face(self.face, self.barycentric), -1.0);
        self.tangent = curve.slope.normalize();
    }

    /// The share of the spring's force that each node takes.
    #[cfg(feature = "testing")]
    pub fn shares(&self) -> impl Iterator<Item = (PointId, f64)> {
        self.stencil.terms()
    }

    fn stiffness(&self) -> f64 {
        SPRING_N_MM2 * self.share_mm
    }

    /// The whole force on the suture: the spring across the track and friction along it.
    pub fn force(&self) -> DVec3 {
        self.spring_force - self.tangent * (self.friction_limit * self.friction_share)
    }

    /// With slip u from the anchor and limit R, friction is R w, where w = u / ε while |u| ≤ ε = R / k and ±1 beyond.
    /// In slip its slope is (1 - w_last w) / |u|: next to nothing while sliding goes on, but firm if it has reversed.
    pub fn assemble(&mut self, points: &Points, system: &mut System) {
        let (slip, elastic) = (self.anchor - self.along, (self.friction_limit / STICK_N_MM).max(1e-12));
        (self.friction_share, self.friction_slope) = if slip.abs() <= elastic {
            (slip / elastic, 1.0 / elastic)
        } else {
            (slip.signum(), (1.0 - 0.99 * self.friction_share * slip.signum()) / slip.abs())
        };
        let (spring, friction) =
            (self.stencil.position(points) * -self.stiffness(), self.friction_limit * self.friction_share);
        let sliding = self.friction_limit * self.friction_slope + SLIDE_DAMPING_PER_MM * self.spring_force.length();
        let block = Sym3::axial(self.tangent, sliding, self.stiffness());
        system.add(&self.stencil, spring - self.tangent * friction, block);
    }

    pub fn update(&mut self, points: &Points, system: &System, progress: &mut Progress) {
        let step = self.stencil.of(|id| system.step(id));
        let force = (self.stencil.position(points) + step.reject_from_normalized(self.tangent)) * -self.stiffness();
        progress.note_coupling(step, force.length() + self.friction_limit, force.distance(self.spring_force));
        self.spring_force = force;
        let change = self.friction_slope * self.tangent.dot(step);
        self.friction_share = (self.friction_share + change).clamp(-1.0, 1.0);
        // The force at which a face gives way is worth an extra iteration.
        if self.intact.is_some() && change.abs() > 0.02 {
            progress.interrupt();
        }
    }

    /// Drags the anchor along by however much the pair slipped. An intact face that the tip slips through is pierced.
    pub fn commit(&mut self) {
        (self.slid_mm, self.slid_to) = (self.along - self.slid_to, self.along);
        let elastic = self.friction_limit / STICK_N_MM;
        if self.intact.is_some() && self.along - self.anchor > elastic {
            (self.intact, self.friction_limit, self.anchor) = (None, 0.0, self.along);
        }
        self.anchor = self.anchor.clamp(self.along - elastic, self.along + elastic);
    }
}
