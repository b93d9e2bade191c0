//! What is done to the stitches on the skin as they are taken out. Thread that has lain outside is not clean.

use super::Field;
use super::limb::Limb;
use crate::sim::World;
use crate::sim::instrument::{Held, Tool};
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The forceps are drawing a limb out once they are this far from its hole, and pulling this hard.
const DRAWING_MM: f64 = 8.0;
const DRAWING_N: f64 = 0.02;

/// Thread on the skin is followed at points this far apart.
const POINTS_MM: f64 = 0.25;

/// A stretch of thread that lay on the skin: the points that have not yet been under it, and how much has been drawn in.
#[derive(Clone, Serialize, Deserialize)]
struct Outside {
    ends: [Place; 2],
    points: Vec<Place>,
    dragged_mm: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Exposure {
    /// The two ends of each stitch on the skin, as it was when a stitch was first disturbed.
    stitches: Vec<[Place; 2]>,
    outside: Vec<Outside>,
    /// The worst of each, with its place: thread from outside that has gone in, and a pull from upright, away from the wound.
    pub dragged_mm: (f64, DVec3),
    pub outward_deg: (f64, DVec3),
}

fn spans([from, to]: [Place; 2], place: Place) -> bool {
    (from..=to).contains(&place)
}

impl Exposure {
    /// Whether a piece is, or was part of, one of those stitches.
    pub fn covers(&self, piece: &Piece) -> bool {
        self.stitches.iter().any(|&ends| spans(ends, piece.thread.place(0.0)))
    }

    /// Call before any thread is cut or taken.
    pub fn note_stitches(&mut self, world: &World) {
        for piece in world.finished_pieces() {
            let (thread, crossings) = (&piece.thread, Field(world).crossings_of(&piece.track));
            if self.covers(piece) || crossings.first().is_none_or(|first| first.surface != Surface::Top) {
                continue;
            }
            self.stitches.push([0.0, thread.length()].map(|mm| thread.place(mm)));
            let holes = crossings.iter().rev().filter(|at| at.surface == Surface::Top).map(|at| at.along);
            let bounds = Vec::from_iter([0.0].into_iter().chain(holes).chain([thread.length()]));
            self.outside.extend(bounds.as_chunks().0.iter().map(|&[from, to]| {
                let points = (0..((to - from) / POINTS_MM) as u32).map(|i| from + (f64::from(i) + 0.5) * POINTS_MM);
                let ends = [from, to].map(|mm| thread.place(mm));
                Outside { ends, points: points.map(|mm| thread.place(mm)).collect(), dragged_mm: 0.0 }
            }));
        }
    }

    /// Call once a step.
    pub fn follow(&mut self, world: &World) {
        if self.outside.is_empty() {
            return;
        }
        for piece @ Piece { thread, track, .. } in &world.pieces[1..] {
            let (bites, held) = (track.buried(&world.tissue.mesh), world.instrument(Tool::Forceps).held());
            let is_under = |place: &mut Place| {
                thread.has(*place) && bites.iter().any(|bite| (bite.from..bite.to).contains(&thread.mm_at(*place)))
            };
            let is_held = matches!(held, Some(Held::Thread(place)) if thread.has(place));
            for Outside { ends, points, dragged_mm } in &mut self.outside {
                // A wound that has not healed falls open once it is cut free. If that draws in a stretch which the student has
                // not yet come to, it is not their doing.
                let is_cut = !ends.iter().all(|&end| thread.has(end));
                let is_drawn = is_held && (is_cut || !world.is_at_rest(Tool::Forceps));
                for place in points.extract_if(.., is_under).filter(|_| is_drawn) {
                    *dragged_mm += POINTS_MM;
                    if *dragged_mm > self.dragged_mm.0 {
                        self.dragged_mm = (*dragged_mm, thread.point_at(thread.mm_at(place)).position(&world.points));
                    }
                }
            }
            let drawn = outward_pull(piece, world).filter(|&(deg, _)| deg > self.outward_deg.0 && self.covers(piece));
            self.outward_deg = drawn.unwrap_or(self.outward_deg);
        }
    }
}

fn outward_pull(piece: &Piece, world: &World) -> Option<(f64, DVec3)> {
    let forceps = world.instrument(Tool::Forceps);
    let Some(Held::Thread(place)) = forceps.held().filter(|_| forceps.force_range[1] > DRAWING_N) else { return None };
    let limb = Limb::of(piece, Some(place), world).filter(|limb| limb.is_held)?;
    let (way, mm) = (world.jaws(Tool::Forceps).position - limb.mouth.position).normalize_and_length();
    (mm > DRAWING_MM).then(|| (libm::asin(way.dot(limb.outwards(world))).to_degrees(), limb.mouth.position))
}
