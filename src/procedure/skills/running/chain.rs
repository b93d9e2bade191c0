//! The Aberdeen knot. Fingers hold the last loop open and draw a bight of the needle's end through it. The forceps pull
//! the bight, which tightens that loop, and the bight becomes the next one. Only the needle, passed through the last loop,
//! keeps the chain from running back.

use super::lock::Lock;
use crate::geometry::knot_determinant;
use crate::procedure::Bite;
use crate::procedure::hands::{Hands, JAW_REACH_MM, Stance, ramped_n};
use crate::procedure::sequence::Sequence;
use crate::procedure::skills::drive::Drive;
use crate::procedure::tying::Movements;
use crate::sim::instrument::Tool;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The thread in an open loop.
pub const LOOP_MM: f64 = 19.0;
/// The fingers lead a loop's two corners towards this point and its mirror image, from the knot.
const CORNER: DVec3 = DVec3::new(5.5, 0.0, 12.0);
const SPREADING_N: f64 = 0.03;
const HOOKING_N: f64 = 0.25;
/// A finger this far along the loop's standing leg keeps the thread behind it from slipping back. It pulls back over the
/// run, which gathers that. Pulled towards the tip, the wound would only stretch, and be slack once it was let go.
const KEEPING_MM: f64 = 0.8;
/// It pulls as hard as shut the run, within these limits.
const KEEPING_N: [f64; 2] = [0.7, 1.5];
/// A loop is closed with this, and with twice as much each time that it sticks, or takes this long, with more than this left in it.
const SNUG_N: f64 = 0.3;
const CLOSING_STEPS: u32 = 3 * STEPS_PER_SECOND / 2;
const OPEN_MM: f64 = 8.0;
/// That finger lets go once the next bight is being pulled this hard.
const HANDING_OVER_N: f64 = 2.0;
const FEEDING_N: f64 = 0.003;
/// The needle's end is kept towards the wound's tip, and each bight is pulled the other way. Pulled towards the last exit,
/// it would draw the loop out after it and not close it.
const FEEDING: DVec3 = DVec3::new(0.0, -0.9, 0.436);
pub const PULLING: DVec3 = DVec3::new(0.0, 0.94, 0.34);
/// The forceps take the bight's standing leg this far from the knot. Between throws they back out along their shaft,
/// which may lie through the bight, and wait here.
const TAKEN_MM: f64 = 4.0;
const WAITING: DVec3 = DVec3::new(-15.0, 4.0, 21.0);
const FORCEPS_SHAFT: DVec3 = DVec3::new(-0.6, 0.0, 0.8);
/// Thread this near a closed loop passes through it.
const KNOT_MM: f64 = 1.0;
const THROUGH_MM: f64 = 8.5;
/// The thread in a closed loop.
const COLLAR_MM: f64 = 2.0;
/// The first loop is looked for at this many places.
const STRAND_SAMPLES: u32 = 32;
const STILL_STEPS: u32 = 12;
const SLACK_N: f64 = 0.002;
/// A phase that takes longer than this has failed.
const LONGEST_STEPS: u32 = 10 * STEPS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ChainPhase {
    /// The fingers open the loop, for a bight or for the needle.
    Spread,
    /// A bight is brought to the loop, and led through.
    Offer,
    Pass,
    /// The bight is pulled until the loop behind it has closed.
    Close,
    /// The forceps take it, and pull as hard as the student asks.
    Take,
    Hold,
    /// The holder puts the needle's tip through the loop, the forceps take it and draw it on, and hand it back.
    Poke,
    TakeTip,
    TurnOut,
    DrawEnd,
    HandBack,
    /// The needle is through, and the loop is still open.
    Threaded,
    /// The needle's end is pulled, which closes the last loop.
    Seat,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    phases: Sequence<ChainPhase>,
    lock: Lock,
    pub throws: usize,
    /// The needle's passes that went through the loop, and the knot's determinant after the last.
    pub turns: usize,
    determinant: u64,
    pub tension_n: f64,
    force_n: f64,
    keeping_n: f64,
    /// The rest are in mm from the needle. The loop runs from its working leg to its standing leg, which is the root.
    span_mm: [f64; 2],
    bight_mm: f64,
    /// Whether the loop is the strand that crosses the wound, and if not, the loop that it has come through.
    is_first_loop: bool,
    collar_mm: Option<f64>,
    first_loop_mm: [f64; 2],
    last_exit_mm: f64,
    /// Inside the bite before the first loop.
    inner_mm: f64,
    /// The side of the wound that the standing leg is held to.
    root_side: f64,
    /// The length that is being watched, and how long it has stayed the same.
    watched_mm: f64,
    still_steps: u32,
}

impl Chain {
    /// The run took a pull of `closed_n` to shut.
    pub(super) fn new(root_side: f64, closed_n: f64) -> Self {
        Self {
            keeping_n: closed_n.clamp(KEEPING_N[0], KEEPING_N[1]),
            phases: Sequence::of([]),
            lock: Lock::default(),
            throws: 0,
            turns: 0,
            determinant: 1,
            tension_n: 0.0,
            force_n: 0.0,
            span_mm: [0.0; 2],
            bight_mm: 0.0,
            is_first_loop: true,
            collar_mm: None,
            first_loop_mm: [0.0; 2],
            last_exit_mm: 0.0,
            inner_mm: 0.0,
            root_side,
            watched_mm: 0.0,
            still_steps: 0,
        }
    }

    /// The bight that is held becomes the next loop.
    pub(super) fn open_loop(&mut self, locking: bool, world: &World) {
        use ChainPhase::*;
        if self.phases.current() == Some(Hold) {
            let collar_mm = (!self.is_first_loop).then(|| self.span_mm[1] - COLLAR_MM / 2.0);
            (self.span_mm, self.collar_mm, self.is_first_loop) = (self.bight_span(world), collar_mm, false);
            let [a, b] = self.corners_mm().map(|mm| world.wound().chart(world.thread_at(mm)));
            self.root_side = (b.x - a.x).signum();
        }
        let lock = [Spread, Poke, TakeTip, TurnOut, DrawEnd, HandBack, Threaded, Seat];
        self.phases = if locking { Sequence::of(lock) } else { Sequence::of([Spread, Offer, Pass, Close, Take, Hold]) };
        self.still_steps = 0;
    }

    pub fn phase(&self) -> ChainPhase {
        self.phases.current().expect("the last phase of each pass is never left")
    }

    /// Whether it is the needle that is to go through the loop.
    pub fn is_locking(&self) -> bool {
        self.phases.left().any(|phase| phase == ChainPhase::Seat)
    }

    pub fn is_moving(&self) -> bool {
        !matches!(self.phase(), ChainPhase::Hold | ChainPhase::Threaded | ChainPhase::Seat)
    }

    pub fn is_steady(&self) -> bool {
        self.phase() == ChainPhase::Threaded || !self.is_moving() && self.force_n == self.wanted_n() && self.is_still()
    }

    pub(super) fn pull(&mut self, tension_n: f64) {
        self.tension_n = tension_n;
        if self.phase() == ChainPhase::Threaded {
            self.move_on();
            self.force_n = SNUG_N;
        }
    }

    fn move_on(&mut self) {
        self.phases.move_on();
        self.still_steps = 0;
    }

    fn steps(&self) -> u32 {
        self.phases.clock().steps
    }

    /// Returns whether there is still time for the phase.
    pub(super) fn spend_step(&mut self) -> bool {
        self.phases.tick(false);
        !self.is_moving() || self.steps() <= LONGEST_STEPS
    }

    fn wanted_n(&self) -> f64 {
        self.tension_n.max(SNUG_N)
    }

    fn is_still(&self) -> bool {
        self.still_steps > STILL_STEPS
    }

    /// `mm` is any length that changes while thread is running through the knot.
    fn watch(&mut self, mm: f64) {
        let moved = (mm - self.watched_mm).abs() > 0.4;
        (self.watched_mm, self.still_steps) = if moved { (mm, 0) } else { (self.watched_mm, self.still_steps + 1) };
    }

    fn grow_force(&mut self) {
        self.force_n = ramped_n(self.force_n, self.wanted_n(), [super::RAMP[0], 1.1], self.is_still());
    }

    fn corners_mm(&self) -> [f64; 2] {
        let [working, root] = self.span_mm;
        [working + (root - working) / 3.0, root - (root - working) / 3.0]
    }

    /// Of the open loop.
    fn centre(&self, hands: &Movements) -> DVec3 {
        let [a, b] = self.corners_mm().map(|mm| hands.thread_at(mm));
        hands.site.lerp(a.midpoint(b), 0.65)
    }

    fn keep_root(&self, hands: &mut Movements) {
        let [working, root] = self.span_mm;
        let goal = hands.site + hands.frame.vector(PULLING * 12.0);
        hands.finger(root - KEEPING_MM.min((root - working) / 2.0), goal, self.keeping_n);
    }

    /// Holds the loop open. Returns whether it is.
    fn spread(&self, hands: &mut Movements) -> bool {
        let length = self.span_mm[1] - self.span_mm[0];
        let short = length < LOOP_MM - 3.0 && self.phase() == ChainPhase::Spread;
        for (mm, side) in self.corners_mm().into_iter().zip([-self.root_side, self.root_side]) {
            let force = if short { HOOKING_N * f64::from(1 + self.steps() / 60) } else { hands.firm(SPREADING_N) };
            hands.finger(mm, hands.site + hands.frame.vector(CORNER.with_x(CORNER.x * side)), force);
        }
        self.keep_root(hands);
        if length > LOOP_MM + 2.0 && !self.is_first_loop {
            hands.finger(self.end_mm(), hands.site + hands.frame.vector(FEEDING * 10.0), 3.0 * hands.firm(SPREADING_N));
        }
        let [a, b] = self.corners_mm().map(|mm| hands.thread_at(mm));
        let (width, lean) = (hands.frame.across.dot(a - b), hands.frame.along.dot(a.midpoint(b) - hands.site));
        // Lips that have shut round its legs can keep it from standing quite upright.
        let leeway_mm = if self.steps() > STEPS_PER_SECOND { 2.5 } else { 1.0 };
        !short && width.abs() > 2.5 && lean.abs() < leeway_mm
    }

    /// The needle's end is kept just straight, or pulled if a loop has more thread than it needs. A pull on the bight
    /// would drag it in beside the other leg, so it is then held against that.
    fn feed(&self, hands: &mut Movements, loop_mm: f64) {
        let force = if loop_mm > LOOP_MM + 2.0 { (self.force_n / 2.0).max(0.2) } else { hands.firm(FEEDING_N) };
        hands.draw_out(Tool::Holder, hands.frame.vector(FEEDING), self.end_mm(), 45.0, force);
    }

    /// Any slack in it would be drawn into the next loop.
    fn is_end_straight(&self, hands: &Movements) -> bool {
        let way = (hands.jaws(Tool::Holder) - hands.site).normalize();
        !self.is_first_loop || hands.world.is_stalled(Tool::Holder) && way.dot(hands.frame.vector(FEEDING)) > 0.9
    }

    /// Where the needle's end leaves the knot, or the last bite.
    fn end_mm(&self) -> f64 {
        if self.throws == 0 { self.last_exit_mm } else { self.span_mm[0] - 1.0 }
    }

    /// Finds the loop again, as thread runs into it or out. Returns where the knot is.
    pub(super) fn follow_loop(&mut self, [before, last]: [Bite; 2], world: &World) -> DVec3 {
        let [last_exit, entry, exit] = [last.exit, last.entry, before.exit].map(|at| at.along - world.swage_mm(0));
        self.last_exit_mm = last_exit;
        self.inner_mm = before.entry.along.midpoint(before.exit.along) - world.swage_mm(0);
        self.first_loop_mm = [entry, exit];
        if self.is_first_loop {
            // As much of it as lies between its holes is under a lip.
            let hidden_mm = last.entry.position.distance(before.exit.position).min((exit - entry) / 2.0);
            self.span_mm = [entry + hidden_mm, exit];
        } else if !matches!(self.phase(), ChainPhase::Close | ChainPhase::Take | ChainPhase::Hold | ChainPhase::Seat) {
            let collar = self.collar_mm.map_or_else(|| self.first_loop(world), |mm| vec![world.thread_at(mm)]);
            let middle = self.span_mm[0].midpoint(self.span_mm[1]);
            let last_mm = self.collar_mm.map_or(last_exit, |mm| last_exit.min(mm - COLLAR_MM / 2.0));
            self.span_mm = span_about(middle, &collar, last_mm, world);
        }
        if self.is_first_loop { before.exit.position } else { world.thread_at(self.span_mm[1]) }
    }

    /// The bight, as far as it has come through the loop that is closing on it.
    fn bight_span(&self, world: &World) -> [f64; 2] {
        let [working, root] = self.span_mm;
        let mut collar = vec![world.thread_at((root - COLLAR_MM / 2.0).max(working.midpoint(root)))];
        if self.collar_mm.is_none() && !(self.is_first_loop && self.phase() == ChainPhase::Close) {
            collar.extend(self.first_loop(world));
        }
        span_about(self.bight_mm, &collar, self.last_exit_mm.min(root - COLLAR_MM), world)
    }

    /// Points along it. It reaches from one hole to another however tight it is, and the next loop may lie anywhere between.
    fn first_loop(&self, world: &World) -> Vec<DVec3> {
        let [from, to] = self.first_loop_mm;
        let at = |sample: u32| world.thread_at(from + (to - from) * f64::from(sample) / f64::from(STRAND_SAMPLES));
        (0..=STRAND_SAMPLES).map(at).collect()
    }

    fn pull_bight(&mut self, hands: &mut Movements) -> [f64; 2] {
        let [working, standing] = self.bight_span(hands.world);
        let pulling = hands.frame.vector(PULLING);
        let goal = hands.site + pulling * 40.0;
        let furthest = |a: &f64, b: &f64| hands.thread_at(*a).dot(pulling).total_cmp(&hands.thread_at(*b).dot(pulling));
        self.bight_mm =
            [working.midpoint(standing), self.bight_mm].into_iter().max_by(furthest).unwrap_or(self.bight_mm);
        // The pull is on the standing leg alone, hand over hand until the forceps have it. The other leg stays slack.
        let past_knot = |mm: &f64| (hands.thread_at(*mm) - hands.site).dot(pulling) > 2.5 && *mm < standing;
        let held_mm = (0..).map(|i| self.bight_mm + 0.25 * f64::from(i)).take_while(past_knot).last();
        if self.phase() == ChainPhase::Hold {
            hands.haul(Tool::Forceps, pulling, 30.0, self.force_n);
        } else {
            hands.finger(held_mm.unwrap_or(self.bight_mm), goal, self.force_n);
        }
        hands.finger(self.bight_mm, goal, hands.firm(SPREADING_N));
        // Until the bight is well through a loop that is still open, taking thread back would draw it out again.
        let through = (hands.thread_at(self.bight_mm) - hands.site).dot(pulling) > THROUGH_MM;
        self.feed(hands, if through || self.phase() != ChainPhase::Close { standing - working } else { 0.0 });

        self.watch(standing);
        [working, standing]
    }

    fn take(&mut self, hands: &mut Movements) {
        self.keep_root(hands);
        let [_, standing] = self.pull_bight(hands);
        let (mm, shaft) = (standing - TAKEN_MM, hands.frame.vector(FORCEPS_SHAFT));
        hands.travel(Tool::Forceps, hands.thread_at(mm), shaft);
        if hands.jaws(Tool::Forceps).distance(hands.thread_at(mm))
            < if self.phases.clock().is_overdue() { JAW_REACH_MM } else { 0.2 }
        {
            hands.world.grasp_thread(Tool::Forceps, hands.world.thread().place(mm));
            (self.throws, self.force_n) = (self.throws + 1, 2.0 * SNUG_N);
            self.move_on();
        }
    }

    fn hold(&mut self, hands: &mut Movements) {
        if self.force_n < HANDING_OVER_N {
            self.keep_root(hands);
        }
        self.pull_bight(hands);
        self.grow_force();
    }

    fn seat(&mut self, hands: &mut Movements) {
        // Pulled towards the tip, the knot would slide along the run like a noose, and let the wound open.
        hands.draw_out(Tool::Holder, hands.frame.vector(PULLING), self.end_mm(), 30.0, self.force_n);
        self.watch(hands.jaws(Tool::Holder).distance(hands.site));
        self.grow_force();
    }

    /// One step of any phase in which the needle is not being passed. Returns whether it was one.
    pub(super) fn lead(&mut self, hands: &mut Movements) -> bool {
        use ChainPhase::*;
        match self.phase() {
            Spread | Offer | Pass | Close => self.lead_throw(hands),
            Take => self.take(hands),
            Hold => self.hold(hands),
            Seat => self.seat(hands),
            _ => return false,
        }
        true
    }

    /// One step of a phase in which the fingers hold the loop open for the needle.
    pub(super) fn lock(
        &mut self,
        movements: &mut Movements,
        drive: &mut Option<Drive>,
        hands: &mut Hands,
        stance: &Stance,
    ) {
        self.spread(movements);
        let (phase, end_mm) = (self.phase(), self.end_mm());
        if phase != ChainPhase::DrawEnd {
            // The slack is kept on the side that the needle comes from, clear of the holder.
            let aside = movements.frame.vector(DVec3::new(-0.35, -0.3, 0.15) * end_mm);
            movements.finger(end_mm / 2.0, movements.site + aside, movements.firm(SLACK_N));
        }
        if self.lock.lead((phase, self.steps(), self.centre(movements)), movements, (drive, hands), stance) {
            self.move_on();
            if phase == ChainPhase::HandBack {
                self.count_turn(movements);
            }
        }
    }

    /// A chain is no knot at all until the needle has been through it, and each pass that is through makes another.
    fn count_turn(&mut self, Movements { world, frame, .. }: &Movements) {
        let nodes = &world.thread().positions(&world.points)[..=world.thread().locate(self.inner_mm).0];
        let below = nodes[nodes.len() - 1] - DVec3::Z * 40.0;
        let was = self.determinant;
        self.determinant = knot_determinant(&[nodes, &[below]].concat(), frame.across);
        self.turns = if self.determinant == 1 { 0 } else { self.turns + usize::from(self.determinant != was) };
        self.tension_n = 0.0;
    }

    fn lead_throw(&mut self, hands: &mut Movements) {
        let centre = self.centre(hands);
        if self.phase() != ChainPhase::Close {
            self.feed(hands, 0.0);
        }
        hands.world.instrument_mut(Tool::Forceps).release();
        hands.travel(Tool::Forceps, hands.site + hands.frame.vector(WAITING), hands.frame.vector(FORCEPS_SHAFT));
        let leading_n = hands.firm(0.05);
        match self.phase() {
            ChainPhase::Spread if self.spread(hands) && self.steps() > 20 && self.is_end_straight(hands) => {
                let end_mm = self.end_mm();
                self.bight_mm = end_mm - hands.thread_at(end_mm).distance(centre) - 7.5;
                self.move_on();
            }
            ChainPhase::Offer => {
                self.spread(hands);
                if hands.finger(self.bight_mm, centre - hands.frame.along * 2.5, leading_n) < 0.5 {
                    self.move_on();
                }
            }
            ChainPhase::Pass => {
                self.spread(hands);
                if hands.finger(self.bight_mm, centre + hands.frame.along * 8.0, leading_n)
                    < if self.steps() < STEPS_PER_SECOND { 3.5 } else { 5.5 }
                {
                    self.force_n = SNUG_N;
                    self.move_on();
                }
            }
            ChainPhase::Close => {
                self.keep_root(hands);
                let [_, standing] = self.pull_bight(hands);
                // Left for the forceps to close, it would nip the needle's end before the spare thread was taken back.
                let is_open = self.span_mm[1] - standing > OPEN_MM && 2.0 * self.force_n < HANDING_OVER_N;
                let is_slow = (self.steps() + 1).is_multiple_of(CLOSING_STEPS);
                match self.is_still() {
                    still if is_open && (still || is_slow) => {
                        (self.force_n, self.still_steps) = (2.0 * self.force_n, 0)
                    }
                    true => self.move_on(),
                    false => {}
                }
            }
            _ => {}
        }
    }
}

/// The stretch of thread round `mm` that ends each way where it passes the `collar`. It goes no further than `last_mm`.
fn span_about(mm: f64, collar: &[DVec3], last_mm: f64, world: &World) -> [f64; 2] {
    let (thread, nodes) = (world.thread(), world.thread().positions(&world.points));
    let middle = thread.locate(mm).0;
    let distance = |node: usize| collar.iter().map(|at| at.distance(nodes[node])).fold(f64::MAX, f64::min);
    let reach = |way: &mut dyn Iterator<Item = usize>| {
        let mut nearest = middle;
        for node in way.take_while(|&node| (mm - 2.0 * LOOP_MM..last_mm).contains(&thread.along(node))) {
            if distance(node) < distance(nearest) {
                nearest = node;
            } else if distance(nearest) < KNOT_MM {
                break;
            }
        }
        thread.along(nearest)
    };
    [reach(&mut (0..=middle).rev()), reach(&mut (middle + 1..nodes.len()))]
}
