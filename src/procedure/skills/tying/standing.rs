//! Where the two ends of the needle's thread become free: at the tissue, at a post, or at the top of their knot.

use crate::procedure::Field;
use crate::procedure::board::UNDER_POST_MM;
use crate::sim::World;
use crate::sim::collision::Body;
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Ends that touch further than this from the stitch are only lying across each other.
const KNOT_REACH_MM: f64 = 8.0;
/// A knot is beyond its holes if it is this much further than they are from their middle.
const ASTRAY_MM: f64 = 0.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Standing {
    /// In mm from the needle. The long end is free before the first, and the tail after the second.
    pub at_mm: [f64; 2],
    /// Where the tail ends. The last loop of a run on the skin is its tail, and ends at its middle.
    pub end_mm: f64,
    /// Whether the ends are already in a knot.
    pub knotted: bool,
}

impl Standing {
    pub fn of(world: &World) -> Option<Self> {
        Self::at_mouths(world).map(|standing| standing.beyond_knot(KNOT_REACH_MM, world))
    }

    /// Of a knot on the skin that its loop cannot draw down: where its tail leaves it, and the middle of its two holes.
    /// That is one that has got beyond those holes, or any whose holes are on one side of the wound.
    pub fn stray_knot(world: &World) -> Option<(f64, DVec3)> {
        let crossings = Field(world).crossings();
        let (first, last) = crossings.first().zip(crossings.last()).filter(|(_, last)| last.surface == Surface::Top)?;
        let mouths = Self::at_mouths(world)?;
        let (knot, site) = (mouths.beyond_knot(2.0 * KNOT_REACH_MM, world), mouths.site(world));
        let [knot_mm, hole_mm] = [knot, mouths].map(|standing| standing.places(world)[1].distance(site));
        (knot.knotted && (first.side == last.side || knot_mm > hole_mm + ASTRAY_MM)).then_some((knot.at_mm[1], site))
    }

    /// Until a throw `has_been_made`, ends that touch are only lying across each other.
    pub fn for_throw(has_been_made: bool, world: &World) -> Option<Self> {
        if has_been_made { Self::of(world) } else { Self::at_mouths(world) }
    }

    fn at_mouths(world: &World) -> Option<Self> {
        let (pairs, swage) = (&world.track().pairs, world.swage_mm(0));
        let taped = world.fixtures.taped.filter(|&taped| world.thread().has(taped));
        let under_post =
            taped.iter().flat_map(|&taped| [-1.0, 1.0].map(|way| world.thread().mm_at(taped) + way * UNDER_POST_MM));
        let end_mm = Field(world).tail_end_mm();
        let held = pairs.iter().map(|pair| pair.along - swage).filter(|&mm| mm <= end_mm).chain(under_post);
        let mouths = held.fold([f64::INFINITY, f64::NEG_INFINITY], |[first, last], mm| [first.min(mm), last.max(mm)]);
        (mouths[0] > 0.0 && mouths[0] < mouths[1]).then_some(Self { at_mm: mouths, end_mm, knotted: false })
    }

    fn beyond_knot(mut self, reach_mm: f64, world: &World) -> Self {
        let (beads, swage) = (&world.collisions.beads.beads, world.swage_mm(0));
        let mm = |bead: usize| beads[bead].along.filter(|&(piece, _)| piece == 0).map(|(_, along)| along - swage);
        let touching = world.collisions.strands.contacts.iter().filter(|contact| contact.gap() < contact.diameter);
        let (mouths, site) = (self.at_mm, self.site(world));
        let middle = mouths[0].midpoint(mouths[1]);
        for contact in touching.filter(|contact| contact.other_body() == Body::Thread) {
            if let [Some(long), Some(tail)] = [mm(contact.links[0]), mm(contact.links[1] + 1)]
                && (long..tail).contains(&middle)
                && (long < mouths[0] && tail > mouths[1] && tail <= self.end_mm + 1e-6)
                && contact.memory.force > 0.0
                && contact.place(&world.collisions.beads).distance(site) < reach_mm
            {
                (self.at_mm, self.knotted) = ([self.at_mm[0].min(long), self.at_mm[1].max(tail)], true);
            }
        }
        self
    }

    pub fn places(&self, world: &World) -> [DVec3; 2] {
        self.at_mm.map(|mm| world.thread_at(mm))
    }

    /// Where the next throw will come to rest.
    pub fn site(&self, world: &World) -> DVec3 {
        let [long, tail] = self.places(world);
        long.midpoint(tail)
    }

    /// The long end's length, then the tail's.
    pub fn free_mm(&self) -> [f64; 2] {
        [self.at_mm[0], self.end_mm - self.at_mm[1]]
    }

    pub fn has_loop_for_tail(&self, world: &World) -> bool {
        self.end_mm < world.thread().length()
    }
}
