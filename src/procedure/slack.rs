//! The one owner of slack thread: an assistant's fingers. Left to itself, slack falls in the holder's way and is wound
//! round the needle.
//!
//! Each step they start from nothing and follow the thread. A knot that is being tied takes them over.

use super::hands::Task;
use super::{Crossing, Operation};
use crate::sim::guide::Guide;
use crate::sim::instrument::Tool;
use crate::sim::piece::Piece;
use crate::sim::tissue::{Frame, Side, Surface};
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;

/// A shorter strand than this has no slack to speak of.
pub const SLACK_MM: f64 = 15.0;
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
const CUT_END_N: f64 = 0.25;
const CLEAR_OF_SKIN_MM: f64 = 6.0;
/// It is then drawn out this way, on the side where the long end was gathered. It goes high over that, or it could
/// thread the loop and knot itself. Only its own drag limits its speed.
const LAYING_OUT: DVec3 = DVec3::new(-0.35, -0.92, 0.15);
const LAYING_OUT_N: f64 = 1.5e-3;
/// For a soft braid, and the most for any thread. More would drag the whole stitch down.
const TUCKING_N: [f64; 2] = [0.15, 0.6];
/// Above level, at the start and the finish.
const TUCKING_RAD: [f64; 2] = [0.6, -1.3];
/// The ears of a buried stitch this near to the one in hand are kept down with this force.
const NEIGHBOURING_MM: f64 = 9.0;
const EAR_N: f64 = 0.03;
/// A run is followed back over the wound and away from the next bite, as seen from the right side.
const FOLLOWING: DVec3 = DVec3::new(-0.6, 0.6, 0.53);
const FOLLOWING_N: f64 = 0.5;
/// A subcuticular's last loop is held here, if its short bite is on the right. That has little grip, and would let it run in
/// or out. Over the wound, its limbs would cross, and the other lip would carry both into the needle's way as it was lifted.
const BESIDE_RUN: DVec3 = DVec3::new(7.0, 9.0, 2.0);
const BESIDE_RUN_N: f64 = 0.04;
/// The finger keeps this far ahead of the thread, which limits its speed.
const LEAD_MM: f64 = 1.5;
/// Or this share of its distance from the wound, if that is more.
const LEAD_SHARE: f64 = 0.025;
pub const TUCKING_STEPS: u32 = STEPS_PER_SECOND;

/// Far from the wound, where there is nothing to catch on, a finger goes faster.
pub fn lead_mm(near_mm: f64, from_wound_mm: f64) -> f64 {
    near_mm.max(LEAD_SHARE * from_wound_mm)
}

/// The fingers that are on the thread for one step.
#[derive(Default)]
pub struct Fingers(Vec<Guide>);

impl Fingers {
    /// Leads the point of the needle's thread that is `at_mm` from it.
    pub fn lead(&mut self, at_mm: f64, towards: DVec3, force_n: f64) {
        self.0.push(Guide { piece: None, at_mm, towards, force_n });
    }

    pub fn let_go(&mut self) {
        self.0.clear();
    }

    pub fn apply(self, world: &mut World) {
        world.guides = self.0;
    }

    pub(super) fn following(operation: &Operation) -> Self {
        let follower = Follower::of(operation);
        let (slack, is_biting) = (follower.slack_strand_mm(), operation.is_biting());
        let strand = match slack {
            Some([from, to]) => {
                Some(follower.guide(from.midpoint(to), (follower.away * 0.45 + DVec3::Z * 0.25) * to, LOOP_FORCE_N))
            }
            // During the first bite, the thread is kept low, under the holder.
            None => is_biting.then(|| {
                follower.guide(TRAILING_MM, DVec3::new(follower.own_side, -0.8, 0.05) * TRAILING_MM, LOOP_FORCE_N / 2.0)
            }),
        };
        let root = slack.filter(|_| operation.field().needle_in_tissue()).map(|[_, to]| follower.root(to));
        // Whatever of those pulls the track cannot hold is held at the tail, or they would draw the thread out.
        let unheld_n = slack.map_or(0.0, |[_, to]| {
            let pulls = strand.iter().map(|guide| guide.force_n / 2.0).chain(root.map(|guide| guide.force_n));
            pulls.sum::<f64>() - follower.world.track().grip_n(follower.world.swage_mm(0) + to - ROOT_MM)
        });
        Self(
            strand
                .into_iter()
                .chain(root)
                .chain(follower.tail(unheld_n))
                .chain(follower.last_loop())
                .chain(follower.tucks())
                .collect(),
        )
    }

    /// Friction alone does not keep a run tight while an edge is lifted for a bite across the wound. So a finger follows it,
    /// and keeps the thread taut where it came out.
    pub(super) fn follow_run(&mut self, operation: &Operation) {
        let (world, is_sewing) = (&operation.world, operation.fold.is_some() || operation.is_biting());
        let is_tied = operation.knot.throws.len() > 1 || operation.tying().is_some_and(|tying| tying.is_laid());
        let run = operation.run.as_ref().filter(|_| !is_tied);
        let Some(exit) = run.and_then(|run| run.route.followed_exit(is_sewing, world)) else { return };
        let way = world.wound().frame(exit.y_mm).vector(FOLLOWING * DVec3::new(exit.side.sign(), 1.0, 1.0));
        self.lead(exit.along - world.swage_mm(0) - LEAD_MM, exit.position + way * 3.0 * LEAD_MM, FOLLOWING_N);
    }

    /// Lifting an edge parts the lips over the next stitch. An ear that sprang up between them would wedge them open, so
    /// a finger keeps each down until they are shut again.
    pub(super) fn keep_ears_down(&mut self, operation: &Operation) {
        if operation.is_between_stitches() || operation.knot.throws.len() > 1 {
            return;
        }
        let (world, field, y) = (&operation.world, operation.field(), operation.stitch_y());
        let is_buried_neighbour = |piece: &&Piece| {
            let bites = field.bites_of(&piece.track, 0.0);
            let mouths = bites.first().zip(bites.last()).map(|(first, last)| [first.entry, last.exit]);
            let is_near_and_under =
                |mouth: &Crossing| mouth.surface == Surface::Under && (mouth.y_mm - y).abs() < NEIGHBOURING_MM;
            mouths.is_some_and(|mouths| mouths.iter().all(is_near_and_under)) && field.is_a_stitch(piece)
        };
        self.0.extend(world.pieces[1..].iter().filter(is_buried_neighbour).flat_map(|Piece { thread, .. }| {
            [0.0, thread.length()].map(|at_mm| Guide {
                piece: Some(thread.place(at_mm)),
                at_mm,
                towards: thread.point_at(at_mm).position(&world.points) - DVec3::Z * LEAD_MM,
                force_n: EAR_N,
            })
        }));
    }
}

/// Works out where each length of slack belongs. Its goals are in the frame of the stitch.
#[derive(Clone, Copy)]
struct Follower<'a> {
    operation: &'a Operation,
    world: &'a World,
    frame: Frame,
    firmness: f64,
    /// From the holder. The strand from the last bite is held there until it has been drawn down.
    away: DVec3,
    /// Thread that lies on the skin keeps to its own side, or the needle could come up round it.
    own_side: f64,
    closing_loop: Option<([f64; 2], Side)>,
}

impl<'a> Follower<'a> {
    fn of(operation: &'a Operation) -> Self {
        let (world, stance, crossings) = (&operation.world, operation.stance(), operation.field().crossings());
        let route = operation.run.as_ref().map(|run| &run.route);
        let closing_loop = route.and_then(|route| route.closing_loop(world));
        let is_bridging =
            closing_loop.is_some() && (operation.is_biting() || route.is_some_and(|route| route.has_crossed(world)));
        let away = match crossings.last().filter(|_| stance.handling.stands_over_edge) {
            // The needle's end must come up on the loop's side of that stitch's bridge.
            _ if is_bridging => DVec3::NEG_Y,
            Some(last) => DVec3::NEG_X * stance.edge.unwrap_or(last.side).sign(),
            None => DVec3::NEG_Y * stance.frame.along.dot(world.instrument(Tool::Holder).command.shaft).signum(),
        };
        let on_skin = crossings.first().filter(|entry| entry.surface == Surface::Top);
        let (own_side, firmness) = (on_skin.map_or(0.0, |entry| entry.side.sign()), world.thread().material.firmness());
        Self { operation, world, frame: stance.frame, firmness, away, own_side, closing_loop }
    }

    /// `force_n` is for a soft braid.
    fn guide(&self, at_mm: f64, goal: DVec3, force_n: f64) -> Guide {
        let at = self.world.thread_at(at_mm);
        let towards = at.move_towards(self.frame.point(goal), lead_mm(LEAD_MM, at.distance(self.frame.origin)));
        Guide { piece: None, at_mm, towards, force_n: force_n * self.firmness }
    }

    /// Whether the ends are in neither a knot nor the forceps.
    fn ends_are_loose(&self) -> bool {
        self.operation.knot.throws.is_empty() && self.operation.carried().is_none()
    }

    /// From the bite in hand back to the one before it, in mm from the needle, if that strand has slack.
    fn slack_strand_mm(&self) -> Option<[f64; 2]> {
        let (bites, swage) = (self.operation.field().bites(), self.world.swage_mm(0));
        let strand = match bites.as_slice() {
            _ if self.operation.is_biting() => {
                [0.0, bites.iter().rev().map(|bite| bite.exit.along - swage).find(|&mm| mm > SLACK_MM)?]
            }
            [.., before, last] if self.ends_are_loose() => [last.entry.along - swage, before.exit.along - swage],
            _ => return None,
        };
        (strand[1] - strand[0] > SLACK_MM).then_some(strand)
    }

    /// The root of that strand is held away too, or the needle could come out through the loop.
    fn root(&self, exit_mm: f64) -> Guide {
        let exit = self.frame.local(self.world.thread_at(exit_mm) - self.frame.origin);
        self.guide(exit_mm - ROOT_MM, exit + (self.away * 2.0 + DVec3::Z * 0.5) * ROOT_MM, ROOT_FORCE_N / self.firmness)
    }

    /// The tail is kept stretched out along the wound, so that it makes no loops.
    fn tail(&self, unheld_n: f64) -> Option<Guide> {
        let (Self { operation, world, firmness, .. }, length) = (*self, self.world.thread().length());
        let sewing = operation.drive.is_some() || operation.field().is_threaded();
        if let Some(Task::LeadTail(to)) = operation.hands.of(Tool::Forceps).current() {
            return Some(self.guide(length, self.frame.local(to - self.frame.origin), ROUTING_FORCE_N));
        } else if !sewing && operation.hands.is_reloading() {
            // A cut end leaves the wound the way that it went in. Led by its tip, it could thread the stitch's loop.
            let buried = operation.field().tail_end().z < CLEAR_OF_SKIN_MM;
            let out_mm = operation.field().tail_end().distance(self.frame.origin);
            return Some(if buried && out_mm < 2.0 * TRAILING_MM {
                self.guide(length - TRAILING_MM / 2.0, DVec3::Z * 40.0, CUT_END_N / firmness)
            } else {
                let way = if out_mm < length / 2.0 { LAYING_OUT.with_z(1.5) } else { LAYING_OUT };
                let towards = self.frame.point(way * 2.0 * length);
                Guide { piece: None, at_mm: length, towards, force_n: LAYING_OUT_N * firmness }
            });
        }
        (sewing && operation.handling().has_tail && !operation.hands.is_routing() && self.ends_are_loose()).then(|| {
            let goal = DVec3::new(self.own_side, operation.knot.tail_side.sign(), TAIL_SLOPE) * length;
            let grip_n = world.track().grip_n(world.swage_mm(0));
            let pull_n = (grip_n / 2.0 / firmness).clamp(TAIL_FORCE_N[0], TAIL_FORCE_N[1]);
            self.guide(length, goal, pull_n.max(unheld_n / firmness))
        })
    }

    /// A loop that has been left for the knot is kept out of the next bite's way, low on its own side.
    fn last_loop(&self) -> Option<Guide> {
        if let Some(([from, to], side)) = self.closing_loop {
            let goal = BESIDE_RUN.with_x(BESIDE_RUN.x * side.sign());
            return (to - from < 2.0 * TRAILING_MM).then(|| self.guide(from.midpoint(to), goal, BESIDE_RUN_N));
        }
        let [from, to] = self.operation.field().last_loop_mm().filter(|_| self.ends_are_loose())?;
        let is_left = to - from > SLACK_MM && self.slack_strand_mm() != Some([from, to]);
        let goal = DVec3::new(self.own_side, 0.5, 2.0 * TAIL_SLOPE) * (to - from);
        is_left.then(|| self.guide(from.midpoint(to), goal, LOOP_FORCE_N))
    }

    /// Both ends go over the top of a knot, away from the bridge, and only then down. Otherwise one may go down through
    /// the stitch's own loop.
    fn tucks(&self) -> Vec<Guide> {
        let scissors = self.operation.hands.of(Tool::Scissors);
        let Some(Task::Tuck(ends)) = scissors.current() else { return Vec::new() };
        let swept = f64::from(scissors.clock().steps) / f64::from(TUCKING_STEPS);
        let (up, along) = libm::sincos(TUCKING_RAD[0] + (TUCKING_RAD[1] - TUCKING_RAD[0]) * (1.3 * swept).min(1.0));
        let under_edge = DVec3::new(0.0, self.operation.knot.tail_side.sign() * along, up) * 8.0;
        let force_n = TUCKING_N[0].min(TUCKING_N[1] / self.firmness);
        ends.map(|end| self.guide(self.world.thread().mm_at(end), under_edge, force_n)).into()
    }
}
