//! A stitch on the skin comes out limb by limb. A limb is its way under the skin, from one hole to the next.

use super::{Crossing, Field};
use crate::sim::World;
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;

/// A free end is taken this far from its tip, and none is that is shorter than this.
const HELD_MM: f64 = 2.0;
const GRASPABLE_MM: f64 = 1.0;
/// The blades go this far outside a hole. A cut within the second distance of one is at the skin.
const OUTSIDE_MM: [f64; 2] = [0.25, 0.9];
/// A careless cut leaves this much outside.
const BESIDE_KNOT_MM: f64 = 2.6;
const LIFT_MM: f64 = 6.0;
/// It is drawn out low, at this slope, and this much further than it is long.
const DRAWING_SLOPE: f64 = 0.6;
const CLEAR_MM: f64 = 14.0;

/// The next limb of one piece of thread, seen from the end that it is drawn by.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub hold: Place,
    pub is_held: bool,
    /// The hole that it is drawn out of.
    pub mouth: Crossing,
    /// A far hole that still has thread beyond it: the place at the skin, and one that is well clear of it.
    pub cuts: Option<[Place; 2]>,
    /// From the hold to the piece's other end.
    length_mm: f64,
}

/// Where a piece passes through the skin's surface, from its head.
pub fn mouths(piece: &Piece, world: &World) -> Vec<Crossing> {
    Field(world).crossings_of(&piece.track).into_iter().rev().filter(|at| at.surface == Surface::Top).collect()
}

impl Limb {
    /// That of the piece which is `held`, or else of one that has been cut, or else of the stitch nearest `y`.
    pub fn next(world: &World, held: Option<Place>, y: f64) -> Option<Self> {
        let ranked = Field(world).finished().filter_map(|piece| {
            let limb = Self::of(&piece, held, world)?;
            Some((limb, (!limb.is_held, Field(world).is_a_stitch(&piece) && limb.cuts.is_some())))
        });
        let miss = |limb: &Self| (limb.mouth.y_mm - y).abs();
        ranked.min_by(|a, b| a.1.cmp(&b.1).then(miss(&a.0).total_cmp(&miss(&b.0)))).map(|(limb, _)| limb)
    }

    pub fn of(piece: &Piece, held: Option<Place>, world: &World) -> Option<Self> {
        let (thread, mut mouths) = (&piece.thread, mouths(piece, world));
        let (first, last) = (*mouths.first()?, *mouths.last()?);
        let free_mm =
            [first.along * f64::from(!first.entering), (thread.length() - last.along) * f64::from(last.entering)];
        let held_mm = held.filter(|&place| thread.has(place)).map(|place| thread.mm_at(place));
        let held_mm = held_mm.filter(|&mm| mm < free_mm[0] || mm > thread.length() - free_mm[1]);
        let by_tail = held_mm.map_or(free_mm[1] > free_mm[0], |mm| mm >= free_mm[0]);
        let free_mm = Some(free_mm[usize::from(by_tail)]).filter(|&mm| mm >= GRASPABLE_MM)?;
        // Lengths are from the end that is held.
        let from_end = |mm: f64| if by_tail { thread.length() - mm } else { mm };
        if by_tail {
            mouths.reverse();
        }
        let hold_mm = held_mm.map_or(HELD_MM.min(free_mm / 2.0), from_end);
        // The furthest is cut first, so that the forceps keep the rest. A knot would tether any limb that was drawn sooner.
        let mut far_mm = mouths.iter().skip(1).step_by(2).rev().map(|at| from_end(at.along));
        let uncut_mm = far_mm.find(|&mm| thread.length() - mm > OUTSIDE_MM[1]);
        Some(Self {
            hold: thread.place(from_end(hold_mm)),
            is_held: held_mm.is_some(),
            mouth: mouths[0],
            cuts: uncut_mm
                .map(|mm| [OUTSIDE_MM[0], BESIDE_KNOT_MM].map(|outside| thread.place(from_end(mm + outside)))),
            length_mm: thread.length() - hold_mm,
        })
    }

    /// Where the forceps lift it to, so that the blades can get under its knot.
    pub fn lifted(&self) -> DVec3 {
        self.mouth.position + DVec3::Z * LIFT_MM
    }

    /// Level, from its hole away from the wound.
    pub fn outwards(&self, world: &World) -> DVec3 {
        world.wound().frame(self.mouth.y_mm).across * self.mouth.side.sign()
    }

    /// Where it has been drawn to at a `share` of the way out: over the wound, or if that is negative, away from it.
    pub fn drawn(&self, share: f64, world: &World) -> DVec3 {
        let way = (DVec3::Z * DRAWING_SLOPE - self.outwards(world) * share.signum()).normalize();
        self.lifted().lerp(self.mouth.position + way * (self.length_mm + CLEAR_MM), share.abs())
    }
}
