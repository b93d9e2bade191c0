//! Where the suture passes through the tissue's surface, and where the needle would if driven on.

use super::Field;
use crate::geometry::{Kdop, Pose, blend, segment_through_triangle, triangle_normal};
use crate::sim::tissue::{Face, Mesh, Side, Surface};
use crate::sim::track::{ControlPair, Track};
use glam::DVec3;
use serde::{Deserialize, Serialize};

const PREDICTION_STEP_MM: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub surface: Surface,
    pub side: Side,
    pub entering: bool,
    /// Behind the cut edge, below the skin and along the wound, in the undeformed tissue.
    pub back_mm: f64,
    pub depth_mm: f64,
    pub y_mm: f64,
    pub position: DVec3,
    /// From the needle's tip: behind it for the suture, ahead of it for a prediction.
    pub along: f64,
    /// Which of the track's pairs it is, unless it is a prediction.
    pub pair: usize,
}

/// A pierced place on one of the surface's faces.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Hole {
    pub face: usize,
    pub weights: DVec3,
}

impl Hole {
    pub fn of(pair: &ControlPair, mesh: &Mesh) -> Option<Self> {
        let face = pair.surface_face.filter(|_| pair.intact.is_none())?;
        let weight = |id| (0..3).filter(|&i| pair.face[i] == id).map(|i| pair.barycentric[i]).sum();
        Some(Self { face, weights: DVec3::from_array(mesh.faces[face].nodes.map(weight)) })
    }
}

/// One passage through tissue, from surface to surface.
#[derive(Clone, Copy, Debug)]
pub struct Bite {
    pub entry: Crossing,
    pub exit: Crossing,
}

impl Bite {
    /// Whether the thread goes from this bite over the skin to the other side, and into the `next` there.
    pub fn runs_over_to(&self, next: &Self) -> bool {
        [self.exit, next.entry].iter().all(|at| at.surface == Surface::Top) && self.exit.side != next.entry.side
    }
}

/// Where along the wound some bites are.
pub fn middle_y(bites: &[Bite]) -> Option<f64> {
    let sum: f64 = bites.iter().map(|bite| bite.entry.y_mm + bite.exit.y_mm).sum();
    (!bites.is_empty()).then(|| sum / (2 * bites.len()) as f64)
}

impl Field<'_> {
    pub fn crossing(self, face: usize, barycentric: DVec3, entering: bool, along: f64) -> Crossing {
        let mesh = &self.0.tissue.mesh;
        let Face { nodes, surface, side, .. } = mesh.faces[face];
        let chart = blend(mesh.chart(nodes), barycentric);
        let back_mm = mesh.wound.back_mm(chart);
        let position = blend(self.0.points.gather(nodes), barycentric);
        Crossing { surface, side, entering, back_mm, depth_mm: -chart.z, y_mm: chart.y, position, along, pair: 0 }
    }

    /// Of the needle and its thread, in the order that they were made.
    pub fn crossings(self) -> Vec<Crossing> {
        self.crossings_of(self.0.track())
    }

    pub fn crossings_of(self, track: &Track) -> Vec<Crossing> {
        let crossing = |(index, pair): (usize, &ControlPair)| {
            let Hole { face, weights } = Hole::of(pair, &self.0.tissue.mesh)?;
            Some(Crossing { pair: index, ..self.crossing(face, weights, pair.beyond.is_some(), pair.along) })
        };
        track.pairs.iter().enumerate().filter_map(crossing).collect()
    }

    /// The bites that the needle has finished and the thread runs through.
    pub fn bites(self) -> Vec<Bite> {
        self.bites_of(self.0.track(), self.0.swage_mm(0))
    }

    /// A passage through fat alone counts only on a side that has none through dermis.
    pub fn bites_of(self, track: &Track, swage_mm: f64) -> Vec<Bite> {
        let dermal = |crossing: &Crossing| crossing.surface.is_dermal();
        let crossings = self.crossings_of(track);
        let passages = crossings.windows(2).map(|pair| Bite { entry: pair[0], exit: pair[1] });
        let threaded = |bite: &Bite| bite.entry.entering && bite.exit.along > swage_mm;
        let (passages, holds) = (passages.filter(threaded), |bite: &Bite| dermal(&bite.entry) || dermal(&bite.exit));
        let alone = |bite: &Bite| !passages.clone().any(|other| holds(&other) && other.exit.side == bite.exit.side);
        passages.clone().filter(|bite| holds(bite) || alone(bite)).collect()
    }

    /// The crossings that a needle in `pose` would make over `mm`, if the tissue kept still.
    pub fn predict(self, pose: &Pose, mm: f64) -> Vec<Crossing> {
        let (shape, mut crossings) = (self.0.needle().shape, Vec::new());
        for start in (0..(mm / PREDICTION_STEP_MM).ceil() as u32).map(|step| f64::from(step) * PREDICTION_STEP_MM) {
            let ends = [start, start + PREDICTION_STEP_MM].map(|ahead| pose.point(shape.local(-ahead)));
            self.cast(ends, |face, barycentric, entering, share| {
                crossings.push(self.crossing(face, barycentric, entering, start + share * PREDICTION_STEP_MM));
            });
        }
        crossings.sort_by(|a, b| a.along.total_cmp(&b.along));
        // A crossing on an edge belongs to both its faces.
        crossings.dedup_by(|a, b| a.entering == b.entering && a.along - b.along < 1e-6);
        crossings
    }

    /// Whether a straight move would take the tip into tissue.
    pub fn would_prick(self, ends: [DVec3; 2]) -> bool {
        let mut pricks = false;
        self.cast(ends, |_, _, entering, _| pricks |= entering);
        pricks
    }

    /// Gives `meet` each face that a segment crosses: where on it, whether inwards, and at what share of the segment.
    fn cast(self, ends: [DVec3; 2], mut meet: impl FnMut(usize, DVec3, bool, f64)) {
        let (world, volume) = (self.0, Kdop::around_sphere(ends[0], ends[0].distance(ends[1])));
        for sheet in 0..Face::SHEETS {
            world.collisions.on_surface.trees.query(&world.tissue.mesh, sheet, &volume, |face, _| {
                let corners = world.points.gather(world.tissue.mesh.faces[face].nodes);
                if let Some((share, barycentric)) = segment_through_triangle(ends, corners) {
                    meet(face, barycentric, triangle_normal(corners).dot(ends[1] - ends[0]) < 0.0, share);
                }
            });
        }
    }
}
