//! What can be seen in the field: the needle, the thread and the stitches, as they lie in the wound.

mod crossings;
mod lips;
mod rejoined;
mod surface;

pub use crossings::{Bite, Crossing, Hole, middle_y};
pub use surface::{Station, WoundSurface};

use super::Refusal;
use super::materials::SUTURE_MM;
use crate::geometry::knot_determinant;
use crate::sim::World;
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::{Frame, Surface};
use crate::sim::track::{Buried, ControlPair};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// A thread whose ends are within this share of its length has curled up.
const CURLED: f64 = 0.35;
/// Jaws press the tissue back this far along a track.
const PRESSING_MM: f64 = 1.0;
const DRAWN_OUT_MM: f64 = 22.0;

/// A side of the strand that bridges the wound, as the student sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum BridgeSide {
    #[default]
    Near,
    Far,
}

impl BridgeSide {
    pub fn of(y: f64) -> Self {
        if y < 0.0 { Self::Near } else { Self::Far }
    }

    pub fn sign(self) -> f64 {
        if self == Self::Near { -1.0 } else { 1.0 }
    }

    pub fn opposite(self) -> Self {
        Self::of(-self.sign())
    }
}

/// For ends that are not yet tied: the way that each has gone round `bridge`, from straight below it. The nodes run
/// from the needle to the tail, and those in `looped` lie between the two ends.
pub fn sides_of_ends(nodes: &[DVec3], bridge: DVec3, looped: Range<usize>, frame: &Frame) -> [BridgeSide; 2] {
    let unwrap = |total: f64, &node: &DVec3| {
        total + (libm::atan2(frame.along.dot(node - bridge), bridge.z - node.z) - total + PI).rem_euclid(TAU) - PI
    };
    let rounds =
        [nodes[..=looped.start].iter().rev().fold(0.0, unwrap), nodes[looped.end - 1..].iter().fold(0.0, unwrap)];
    rounds.map(BridgeSide::of)
}

#[derive(Clone, Copy)]
pub struct Field<'a>(pub &'a World);

impl Field<'_> {
    pub fn surface(self) -> WoundSurface {
        WoundSurface::of(self.0)
    }

    pub fn needle_in_tissue(self) -> bool {
        self.0.track().pairs.last().is_some_and(|pair| pair.along < self.0.swage_mm(0))
    }

    /// Whether its tip has caught on a surface, and has gone through none.
    pub fn needle_only_touches(self) -> bool {
        self.0.track().pairs.last().is_some_and(|tip| tip.intact.is_some())
            && self.0.track().pairs.iter().nth_back(1).is_none_or(|pair| pair.along >= self.0.swage_mm(0))
    }

    pub fn check_needle_is_out(self) -> Result<(), Refusal> {
        if self.needle_in_tissue() { Err(Refusal::NeedleInTissue) } else { Ok(()) }
    }

    /// The pair at which the needle's tip has come out, if it has. A tip that only leans on the other lip is still out.
    pub fn way_out(self) -> Option<usize> {
        let (pairs, faces) = (&self.0.track().pairs, &self.0.tissue.mesh.faces);
        let side = |pair: &ControlPair| pair.surface_face.map(|face| faces[face].side);
        let leans =
            matches!(&pairs[..], [.., exit, tip] if tip.intact.is_some() && side(tip) != side(exit) && tip.is_entry());
        let index = pairs.len().checked_sub(1 + usize::from(leans))?;
        let ControlPair { intact, beyond, along, .. } = pairs[index];
        (intact.is_none() && beyond.is_none() && along < self.0.swage_mm(0)).then_some(index)
    }

    /// How much of the needle has come out of the far side.
    pub fn emerged_mm(self) -> f64 {
        self.way_out().map_or(0.0, |index| self.0.track().pairs[index].along)
    }

    /// What the surface that the tip is tenting can bear.
    pub fn tenting_n(self) -> Option<f64> {
        self.0.track().pairs.last()?.intact
    }

    pub fn is_board(self) -> bool {
        self.0.fixtures.taped.is_some()
    }

    /// Whether a piece is in the tissue, or round the post.
    pub fn holds(self, piece: &Piece) -> bool {
        !piece.track.pairs.is_empty() || self.0.fixtures.taped.is_some_and(|taped| piece.thread.has(taped))
    }

    /// Whether the needle or its thread is.
    pub fn is_threaded(self) -> bool {
        self.holds(&self.0.pieces[0])
    }

    pub fn has_ends_to_tie(self) -> bool {
        self.is_board() && self.is_threaded() || self.bitten_on_both_sides()
    }

    /// Where a piece becomes its tail, out of sight: under the post, or just inside its first bite.
    pub fn tail_from_mm(self, piece: &Piece, swage_mm: f64) -> Option<f64> {
        let taped = self.0.fixtures.taped.map(|taped| piece.thread.mm_at(taped));
        taped.or(piece.track.pairs.first().map(|entry| entry.along - swage_mm - PRESSING_MM))
    }

    /// The lengths of thread outside the tissue: from the needle to the last exit, and from the first entry to the end.
    pub fn free_ends_mm(self) -> Option<[f64; 2]> {
        let (pairs, needle) = (&self.0.track().pairs, self.0.swage_mm(0));
        Some([pairs.last()?.along - needle, needle + self.0.thread().length() - pairs.first()?.along])
    }

    /// The last strand of a run that goes over the skin, in mm from the needle, if it has one.
    pub fn last_loop_mm(self) -> Option<[f64; 2]> {
        let bites = self.bites();
        let pair = bites.windows(2).rfind(|pair| pair[0].runs_over_to(&pair[1]))?;
        Some([pair[1].entry, pair[0].exit].map(|at| at.along - self.0.swage_mm(0)))
    }

    /// Where the end that the long one is tied to stops: at the middle of that loop, or else with the thread.
    pub fn tail_end_mm(self) -> f64 {
        self.last_loop_mm().map_or(self.0.thread().length(), |[from, to]| from.midpoint(to))
    }

    pub fn tail_end(self) -> DVec3 {
        self.0.points.now[self.0.thread().ids().end - 1]
    }

    pub fn bitten_on_both_sides(self) -> bool {
        self.bites().windows(2).any(|pair| pair[0].exit.side != pair[1].exit.side)
    }

    /// The thread between the last two bites, with any knot that is in it.
    pub fn bridge_slack_mm(self) -> f64 {
        let [.., before, last] = self.bites()[..] else { return 0.0 };
        before.exit.along - last.entry.along
    }

    /// The thread in all the strands between bites that are longer than `mm`.
    pub fn slack_over_mm(self, mm: f64) -> f64 {
        self.bites().windows(2).map(|pair| pair[0].exit.along - pair[1].entry.along).filter(|&strand| strand > mm).sum()
    }

    /// Whether the needle's thread has a knot in it, or has been used and has curled back up. Either would jam in a bite.
    pub fn is_tangled(self) -> bool {
        let (thread, span_mm) = (self.0.thread(), self.tail_end().distance(self.0.thread_at(0.0)));
        let is_curled = thread.length() < SUTURE_MM - 1.0 && span_mm < CURLED * thread.length();
        is_curled || knot_determinant(thread.positions(&self.0.points), DVec3::Z) > 1
    }

    /// The side that the tail has gone round, if the untied ends of a buried stitch are on either side of its bridge.
    pub fn straddling_tail(self) -> Option<BridgeSide> {
        let [first, second] = self.bites()[..] else { return None };
        let (thread, frame) = (self.0.thread(), self.0.wound().frame(first.exit.y_mm));
        let buried = [first.entry, second.exit].iter().all(|end| end.surface == Surface::Under);
        let past = |crossing: Crossing| thread.locate(crossing.along - self.0.swage_mm(0)).0 + 1;
        let (bridge, looped) =
            (first.exit.position.midpoint(second.entry.position), past(second.exit)..past(first.entry));
        let [long, tail] = sides_of_ends(thread.positions(&self.0.points), bridge, looped, &frame);
        (buried && long != tail).then_some(tail)
    }

    /// Where a place on the thread is, unless it is inside tissue, where no jaws can close on it.
    pub fn reach_for(self, place: Place) -> Result<DVec3, Refusal> {
        let at = self.0.position_of(place).ok_or(Refusal::NoThreadThere)?;
        if self.is_buried(place, PRESSING_MM) { Err(Refusal::OutOfReach) } else { Ok(at) }
    }

    /// Whether a place is further than `mm` inside a bite.
    pub fn is_buried(self, place: Place, mm: f64) -> bool {
        self.0.threads().enumerate().any(|(index, (piece, _))| {
            let along = || self.0.swage_mm(index) + piece.thread.mm_at(place);
            let within = |bite: &Buried| (bite.from + mm..bite.to - mm).contains(&along());
            piece.thread.has(place) && piece.track.buried(&self.0.tissue.mesh).iter().any(within)
        })
    }

    /// Whether a piece joins the two sides, and is tied.
    pub fn is_a_stitch(self, piece: &Piece) -> bool {
        let bites = self.bites_of(&piece.track, 0.0);
        bites.iter().any(|bite| bite.exit.side != bites[0].exit.side)
            && piece.thread.nodes.iter().any(|node| node.knotted)
    }

    /// Where along the wound the finished stitches are. A board's one is finished once it is off the needle.
    pub fn stitch_places(self) -> Vec<f64> {
        if self.is_board() {
            return Vec::from_iter((!self.is_threaded()).then_some(0.0));
        }
        let stitches = self.finished().filter(|piece| self.is_a_stitch(piece));
        stitches.filter_map(|piece| middle_y(&self.bites_of(&piece.track, 0.0))).collect()
    }

    /// Whether a finished stitch lies wholly under the skin.
    pub fn has_deep_stitch(self) -> bool {
        let is_buried = |bite: &Bite| bite.entry.surface != Surface::Top && bite.exit.surface != Surface::Top;
        self.finished().any(|piece| self.is_a_stitch(&piece) && self.bites_of(&piece.track, 0.0).iter().all(is_buried))
    }

    /// Where to take a piece that is still in the tissue, but is neither a stitch nor on the needle: by the longer of its
    /// free ends, where the knot is.
    pub fn cut_stitch(self) -> Option<Place> {
        let is_loose = |piece: &&Piece| !piece.track.pairs.is_empty() && !self.is_a_stitch(piece);
        let Piece { thread, track, .. } = self.0.pieces[1..].iter().find(is_loose)?;
        let (before, after) = (track.pairs.last()?.along, thread.length() - track.pairs[0].along);
        Some(thread.place(if before > after { before / 2.0 } else { thread.length() - after / 2.0 }))
    }

    /// Where to carry a cut stitch to draw it out.
    pub fn clear_above(self, place: Place) -> DVec3 {
        self.0.position_of(place).unwrap_or_default().with_z(DRAWN_OUT_MM)
    }
}
