//! What is done to the stitches on the skin as they are taken out. Thread that has lain outside is not clean.

use super::Field;
use super::limb::Limb;
use crate::sim::World;
use crate::sim::instrument::{Held, Tool};
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;

/// The forceps are drawing a limb out once they are this far from its hole, and pulling this hard.
const DRAWING_MM: f64 = 8.0;
const DRAWING_N: f64 = 0.02;

/// A stretch of thread that lay on the skin, and the part of it that has since been under it.
#[derive(Clone)]
struct Outside {
    ends: [Place; 2],
    entered: Option<[Place; 2]>,
}

#[derive(Clone, Default)]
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
            for (index, at) in crossings.iter().enumerate().filter(|(_, at)| at.surface == Surface::Top) {
                let next = if at.entering { index.checked_sub(1) } else { Some(index + 1) };
                let end_mm = if at.entering { thread.length() } else { 0.0 };
                let other_mm = next.and_then(|index| crossings.get(index)).map_or(end_mm, |other| other.along);
                let ends = [at.along.min(other_mm), at.along.max(other_mm)].map(|mm| thread.place(mm));
                self.outside.push(Outside { ends, entered: None });
            }
        }
    }

    /// Call once a step.
    pub fn follow(&mut self, world: &World) {
        if self.outside.is_empty() {
            return;
        }
        for piece @ Piece { thread, track, .. } in &world.pieces[1..] {
            for pair in &track.pairs {
                let place = thread.place(pair.along);
                for outside in self.outside.iter_mut().filter(|outside| spans(outside.ends, place)) {
                    let [from, to] = outside.entered.get_or_insert([place; 2]);
                    (from.0, to.0) = (from.0.min(place.0), to.0.max(place.0));
                    let mm = thread.mm_at(*to) - thread.mm_at(*from);
                    if mm > self.dragged_mm.0 {
                        self.dragged_mm = (mm, pair.face_point(&world.points));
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
