//! An assistant who follows the thread. Left to itself, slack falls in the holder's way and is wound round the needle.

use super::task::{TUCKING_STEPS, Task};
use super::{Crossing, Operation};
use crate::sim::guide::Guide;
use crate::sim::instrument::Tool;
use crate::sim::piece::Piece;
use crate::sim::tissue::Surface;
use glam::DVec3;

/// A shorter strand than this has no slack to speak of.
const SLACK_MM: f64 = 15.0;
const TRAILING_MM: f64 = 25.0;
const ROOT_MM: f64 = 5.0;
/// Too little to kink the thread or move tissue.
const LOOP_FORCE_N: f64 = 1.2e-3;
const ROOT_FORCE_N: f64 = 5e-3;
/// The least and the most. Between them it is half of what the track grips with, or it would draw the slack back.
const TAIL_FORCE_N: [f64; 2] = [3e-4, 2e-3];
/// The tail is led low along the wound, under the needle's path.
const TAIL_SLOPE: f64 = 0.1;
const ROUTING_FORCE_N: f64 = 4e-3;
/// Enough to draw a cut end out from between closed lips.
const FREEING_N: f64 = 0.25;
const CLEAR_OF_SKIN_MM: f64 = 6.0;
/// Where it is then led, from the stitch.
const CUT_END_REST: DVec3 = DVec3::new(0.0, -60.0, 40.0);
const TUCKING_N: f64 = 0.15;
/// Above level, at the start and the finish.
const TUCKING_RAD: [f64; 2] = [0.6, -1.3];
/// The ears of a buried stitch this near to the one in hand are kept down with this force.
const NEIGHBOURING_MM: f64 = 9.0;
const EAR_N: f64 = 0.03;
/// The finger keeps this far ahead of the thread, which limits its speed.
const LEAD_MM: f64 = 1.5;

impl Operation {
    pub(crate) fn tail_end(&self) -> DVec3 {
        self.world.points.now[self.world.thread().ids().end - 1]
    }

    /// From the bite in hand back to the one before it, in mm from the needle, if that strand has slack.
    fn slack_strand_mm(&self) -> Option<[f64; 2]> {
        let (bites, swage) = (self.bites(), self.needle().shape.length_mm);
        let strand = match bites.as_slice() {
            _ if self.aim.is_some() || self.delivering() => {
                [0.0, bites.iter().rev().map(|bite| bite.exit.along - swage).find(|&mm| mm > SLACK_MM)?]
            }
            [.., before, last] if self.throws.is_empty() && self.carried().is_none() => {
                [last.entry.along - swage, before.exit.along - swage]
            }
            _ => return None,
        };
        (strand[1] - strand[0] > SLACK_MM).then_some(strand)
    }

    pub(super) fn follow_slack(&mut self) {
        let (stitch, thread) = (DVec3::Y * self.stitch_y(), self.world.thread());
        let guide = |at_mm: f64, goal: DVec3, force_n: f64| Guide {
            piece: None,
            at_mm,
            towards: thread.point_at(at_mm).position(&self.world.points).move_towards(stitch + goal, LEAD_MM),
            force_n: force_n * thread.material.firmness(),
        };
        // The strand from the last bite is held on the far side from the holder, until it has been drawn down.
        let away = match self.crossings().last() {
            Some(last) if self.running.is_some() => {
                let bitten = self.fold.as_ref().map_or(last.side, |fold| fold.side);
                DVec3::NEG_X * bitten.sign()
            }
            _ => DVec3::NEG_Y * self.instrument(Tool::Holder).command.shaft.y.signum(),
        };
        // Thread that lies on the skin keeps to its own side, or the needle could come up round it.
        let own_side = self
            .crossings()
            .first()
            .filter(|entry| entry.surface == Surface::Top)
            .map_or(0.0, |entry| entry.side.sign());
        let slack = self.slack_strand_mm();
        let strand = match slack {
            Some([from, to]) => Some(guide(from.midpoint(to), (away * 0.45 + DVec3::Z * 0.25) * to, LOOP_FORCE_N)),
            // During the first bite, the thread is kept low, under the holder.
            None => (self.aim.is_some() || self.delivering())
                .then(|| guide(TRAILING_MM, DVec3::new(own_side, -0.8, 0.05) * TRAILING_MM, LOOP_FORCE_N / 2.0)),
        };
        // So is its root, or the needle could come out through the loop.
        let root = slack.filter(|_| self.needle_in_tissue()).map(|[_, to]| {
            let exit = thread.point_at(to).position(&self.world.points) - stitch;
            guide(
                to - ROOT_MM,
                exit + (away * 2.0 + DVec3::Z * 0.5) * ROOT_MM,
                ROOT_FORCE_N / thread.material.firmness(),
            )
        });
        // Whatever of those pulls the track cannot hold is held at the tail, or they would draw the thread out.
        let unheld_n = slack.map_or(0.0, |[_, to]| {
            let pulls = strand.iter().map(|guide| guide.force_n / 2.0).chain(root.map(|guide| guide.force_n));
            pulls.sum::<f64>() - self.world.track().grip_n(self.world.swage_mm(0) + to - ROOT_MM)
        });
        // The tail is kept stretched out along the wound, so that it makes no loops.
        let sewing = self.aim.is_some() || !self.world.track().pairs.is_empty();
        let tail = match self.plans[Tool::Forceps as usize].tasks.front() {
            Some(&Task::LeadTail { to }) => Some(guide(thread.length(), to - stitch, ROUTING_FORCE_N)),
            _ if !sewing && self.reloading() => {
                // A cut end leaves the wound the way that it went in. Led by its tip, it could thread the stitch's loop.
                let buried = self.tail_end().z < CLEAR_OF_SKIN_MM;
                let (from_end, goal) = if buried { (TRAILING_MM / 2.0, DVec3::Z * 40.0) } else { (0.0, CUT_END_REST) };
                Some(guide(thread.length() - from_end, goal, FREEING_N / thread.material.firmness()))
            }
            _ if self.routing() || self.running.is_some() => None,
            _ => (sewing && self.throws.is_empty() && self.carried().is_none()).then(|| {
                let goal = DVec3::new(own_side, self.tail_side.sign(), TAIL_SLOPE) * thread.length();
                let (firmness, grip_n) =
                    (thread.material.firmness(), self.world.track().grip_n(self.world.swage_mm(0)));
                let pull_n = (grip_n / 2.0 / firmness).clamp(TAIL_FORCE_N[0], TAIL_FORCE_N[1]);
                guide(thread.length(), goal, pull_n.max(unheld_n / firmness))
            }),
        };
        let scissors = &self.plans[Tool::Scissors as usize];
        let tucked = match scissors.tasks.front() {
            Some(Task::Tuck(ends)) => ends.as_slice(),
            _ => &[],
        };
        // Both ends go over the top of the knot, away from the bridge, and only then down. Otherwise one may go down
        // through the stitch's own loop.
        let swept = f64::from(scissors.steps_spent) / f64::from(TUCKING_STEPS);
        let (up, along) = libm::sincos(TUCKING_RAD[0] + (TUCKING_RAD[1] - TUCKING_RAD[0]) * (1.3 * swept).min(1.0));
        let under_edge = DVec3::new(0.0, self.tail_side.sign() * along, up) * 8.0;
        let tucks = tucked
            .iter()
            .map(|&end| guide(thread.mm_at(end), under_edge, TUCKING_N / thread.material.firmness().sqrt()));
        self.world.guides = strand.into_iter().chain(root).chain(tail).chain(tucks).collect();
    }

    /// Lifting an edge parts the lips over the next stitch. An ear that sprang up between them would wedge them open, so
    /// a finger keeps each down until they are shut again.
    pub(super) fn keep_ears_down(&mut self) {
        if self.is_between_stitches() || self.throws.len() > 1 && self.running.is_none() {
            return;
        }
        let (points, y) = (&self.world.points, self.stitch_y());
        let is_buried_neighbour = |piece: &&Piece| {
            let bites = self.bites_of(&piece.track, 0.0);
            let mouths = bites.first().zip(bites.last()).map(|(first, last)| [first.entry, last.exit]);
            let is_near_and_under =
                |mouth: &Crossing| mouth.surface == Surface::Under && (mouth.y_mm - y).abs() < NEIGHBOURING_MM;
            mouths.is_some_and(|mouths| mouths.iter().all(is_near_and_under)) && self.is_a_stitch(piece)
        };
        let fingers = self.world.pieces[1..].iter().filter(is_buried_neighbour).flat_map(|Piece { thread, .. }| {
            [0.0, thread.length()].map(|at_mm| Guide {
                piece: Some(thread.place(at_mm)),
                at_mm,
                towards: thread.point_at(at_mm).position(points) - DVec3::Z * LEAD_MM,
                force_n: EAR_N,
            })
        });
        let fingers = Vec::from_iter(fingers);
        self.world.guides.extend(fingers);
    }
}
