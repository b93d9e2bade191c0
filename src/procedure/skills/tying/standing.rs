//! Where the two ends of the needle's thread become free: at the tissue, at a post, or at the top of their knot.

use crate::procedure::Field;
use crate::procedure::board::UNDER_POST_MM;
use crate::sim::World;
use crate::sim::collision::Body;
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Ends that touch further than this from the stitch are only lying across each other.
const KNOT_REACH_MM: f64 = 8.0;
/// A knot is beyond its holes if it is this much further than they are from their middle.
const ASTRAY_MM: f64 = 0.5;
/// A sliding knot that runs shuts the wound with more than the first share of the pull, and one that grips with under the second.
const CLOSING_SHARES: [f64; 2] = [0.5, 0.35];

pub struct Stray {
    /// Where its tail leaves it, in mm from the needle.
    pub tail_mm: f64,
    /// Midway between its two holes.
    pub belongs_at: DVec3,
    /// How surely it has strayed, up to 1.
    pub share: f64,
}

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

    /// A sliding knot that is being pulled with `pull_n`, if its loop cannot draw it down.
    pub fn stray_knot(pull_n: f64, world: &World) -> Option<Stray> {
        let crossings = Field(world).crossings();
        let (first, last) = crossings.first().zip(crossings.last())?;
        let mouths = Self::at_mouths(world)?;
        let (knot, site) = (mouths.beyond_knot(2.0 * KNOT_REACH_MM, world), mouths.site(world));
        let [knot_mm, hole_mm] = [knot, mouths].map(|standing| standing.places(world)[1].distance(site));
        let share = if last.surface == Surface::Top {
            // On the skin, it has got beyond its holes, or has both on one side of the wound.
            f64::from(first.side == last.side || knot_mm > hole_mm + ASTRAY_MM)
        } else {
            // A buried one takes its hole with it, up over the lip, so it is known by how little of the pull shuts the wound.
            let [running, gripping] = CLOSING_SHARES;
            ((running - Field(world).closing_force_n() / pull_n) / (running - gripping)).min(1.0)
        };
        (knot.knotted && share > 0.0).then_some(Stray { tail_mm: knot.at_mm[1], belongs_at: site, share })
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

    /// The thread between each hole and the knot: the long end's, then the tail's.
    pub fn limbs_mm(world: &World) -> Option<[f64; 2]> {
        let ([long, tail], mouths) = (Self::under_knot_mm(world)?, Self::at_mouths(world)?);
        Some([mouths.at_mm[0] - long, tail - mouths.at_mm[1]])
    }

    /// Where each of those enters the knot, in mm from the needle.
    pub fn under_knot_mm(world: &World) -> Option<[f64; 2]> {
        Self::at_mouths(world)?.touches(KNOT_REACH_MM, world).reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])])
    }

    fn beyond_knot(self, reach_mm: f64, world: &World) -> Self {
        self.touches(reach_mm, world).fold(self, |Self { at_mm, .. }, [long, tail]| Self {
            at_mm: [at_mm[0].min(long), at_mm[1].max(tail)],
            knotted: true,
            ..self
        })
    }

    /// Each place where the free ends press on each other, in mm from the needle along both.
    fn touches(self, reach_mm: f64, world: &World) -> impl Iterator<Item = [f64; 2]> {
        let (beads, swage, site) = (&world.collisions.beads, world.swage_mm(0), self.site(world));
        let mm =
            move |bead: usize| beads.beads[bead].along.filter(|&(piece, _)| piece == 0).map(|(_, along)| along - swage);
        world.collisions.strands.contacts.iter().filter_map(move |contact| {
            let is_pressed =
                contact.other_body() == Body::Thread && contact.gap() < contact.diameter && contact.memory.force > 0.0;
            is_pressed.then_some(())?;
            let [long, tail] = [mm(contact.links[0])?, mm(contact.links[1] + 1)?];
            let is_free = long < self.at_mm[0] && tail > self.at_mm[1] && tail <= self.end_mm + 1e-6;
            (is_free && contact.place(beads).distance(site) < reach_mm).then_some([long, tail])
        })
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

    /// The place on each limb of such a loop that is `mm` from the knot. The second limb runs back to it.
    pub fn limbs_of_loop(&self, mm: f64, world: &World) -> Option<[Place; 2]> {
        let ([_, hole_mm], thread) = (Field(world).last_loop_mm()?, world.thread());
        let (near_mm, knot) = ((self.at_mm[1] + mm).min(self.end_mm), self.places(world)[1]);
        let reach_mm = world.thread_at(near_mm).distance(knot);
        let mut back = (0..).map(|i| self.end_mm + f64::from(i) * thread.radius()).take_while(|&mm| mm < hole_mm);
        let far_mm = back.find(|&mm| world.thread_at(mm).distance(knot) <= reach_mm);
        Some([near_mm, far_mm.unwrap_or(self.end_mm)].map(|mm| thread.place(mm)))
    }
}
