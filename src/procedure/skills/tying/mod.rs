//! The instrument tie. The forceps take the needle, the long end is wound round the holder, the holder takes the tail
//! and draws it through, and the hands part.
//!
//! Fingers lay the coil, bring the tail to the jaws, and keep the last throw from falling slack. They are pulls on
//! the real thread, which collides and rubs as it always does. None is left on a flat throw as it is tightened.

mod aside;
mod coil;
mod movements;
mod pinch;
mod pull;
mod standing;
#[cfg(test)]
mod tests;

pub use movements::Movements;
pub use standing::Standing;

use crate::procedure::sequence::Sequence;
use crate::procedure::{Fingers, Refusal};
use crate::sim::instrument::Tool;
use crate::sim::tissue::Frame;
use crate::sim::{STEP_S, STEPS_PER_SECOND, World};
use aside::Aside;
use coil::Coil;
use glam::DVec3;
use movements::{FISHING_FROM_MM, SWING_N, heading};
use pinch::Pinch;
use pull::{Manner, Pull};
use serde::{Deserialize, Serialize};

/// The free tail that a throw needs, before the first and after it.
pub const SHORTEST_TAIL_MM: [f64; 2] = [13.0, 10.5];
/// Any longer, and it cannot be kept out of the coil.
pub const LONGEST_TAIL_MM: f64 = 75.0;
/// A long end is held this far from the knot, if that leaves enough to be worth gathering. The needle is put beside it.
const WORKING_MM: f64 = 90.0;
const LEAST_GATHERED_MM: f64 = 30.0;
const BESIDE_MM: f64 = 1.0;
/// The hands have not swapped if the tail is pulled within this angle of the way that it last was.
const UNSWAPPED_DEG: f64 = 60.0;
/// Enough to keep the long end straight, and too little to unwind the coil.
const FEEDING_N: f64 = 0.005;
const FISHING_MM_S: f64 = 45.0;
const WINDING_RAD_S: f64 = 7.0;
/// The long end is held this far above level while it is wound.
const FEEDING_RAD: f64 = 0.5;
/// A sliding knot is pushed with this share of the pull.
const PUSHING_SHARE: f64 = 0.5;
const SNUGGING_MM_S: f64 = 45.0;
const TIGHTENING_MM_S: f64 = 12.0;
/// A tail that has not come round in this time is caught between lips that another stitch has shut.
const CAUGHT_STEPS: u32 = 4 * STEPS_PER_SECOND;
/// A phase that takes longer than this has failed.
const LONGEST_STEPS: u32 = 8 * STEPS_PER_SECOND;

/// The way that the long end goes round the holder. Over makes a right-handed throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Over,
    Under,
}

impl Wrap {
    pub fn reversed(self) -> Self {
        if self == Self::Over { Self::Under } else { Self::Over }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Throw {
    pub wrap: Wrap,
    /// One to three.
    pub turns: u8,
    /// Where the tail is pulled to, anticlockwise from across the wound. The long end goes the other way.
    pub pull_deg: f64,
}

impl Throw {
    /// The single throw that lies square on this one.
    pub fn squared(self) -> Self {
        Self { wrap: self.wrap.reversed(), turns: 1, pull_deg: (self.pull_deg + 180.0).rem_euclid(360.0) }
    }

    /// The single throw that makes a sliding knot of this one.
    pub fn hitched(self) -> Self {
        Self { pull_deg: self.pull_deg, ..self.squared() }
    }

    pub fn slides_on(self, last: Self) -> bool {
        ((self.pull_deg - last.pull_deg + 180.0).rem_euclid(360.0) - 180.0).abs() <= UNSWAPPED_DEG
    }

    pub fn tail_way(&self, frame: &Frame) -> DVec3 {
        frame.vector(heading(self.pull_deg.to_radians(), 0.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A tail that has slid out of sight, or is caught, is brought out.
    Fish,
    /// The forceps' hand takes a long end part-way along, and the holder brings the needle back to it.
    Gather,
    /// The forceps take the needle from the holder.
    Swap,
    /// The pull on the last throw is eased off, and the fingers take it over.
    Ease,
    /// Both ends go to the side that the holder will point to, and the holder to the other.
    Part,
    /// The long end is laid beside the holder.
    Present,
    Wind,
    TakeTail,
    DrawThrough,
    /// The hands part, gently, until the throw is down.
    Snug,
    /// The hands pull as hard as the student asks.
    Tighten,
    /// Before a knot on the skin is cut, one hand draws it off the wound.
    Aside,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tying {
    phases: Sequence<Phase>,
    pull_deg: f64,
    /// The way that the tail is pulled.
    pub tail_way: DVec3,
    pub pull: Pull,
    /// The way that the tail was pulled for the last throw, if that is still being held.
    last_way: Option<DVec3>,
    /// From the bridge towards the side that the ends are on. It is zero where there is no bridge.
    clear_way: DVec3,
    pinch: Option<Pinch>,
    standing: Standing,
    coil: Coil,
    fished_mm: f64,
    is_caught: bool,
    aside: Option<Aside>,
    failures: u32,
}

impl Tying {
    /// `previous` has the ends of the `last` throw, if the hands are still holding them.
    pub fn begin(
        throw: Throw,
        (last, previous): (Option<Throw>, Option<&Self>),
        clear_way: DVec3,
        world: &World,
    ) -> Result<Self, Refusal> {
        use Phase::*;
        let throw = Throw { turns: throw.turns.clamp(1, 3), ..throw };
        let standing = Standing::for_throw(last.is_some(), world).ok_or(Refusal::NoStitch)?;
        let frame = world.wound().frame_at(standing.site(world));
        let (coil, [long, tail]) = (Coil::new(&throw, &standing, world, &frame), standing.free_mm());
        if tail < SHORTEST_TAIL_MM[usize::from(standing.knotted)] {
            return Err(Refusal::TailTooShort);
        } else if tail > LONGEST_TAIL_MM {
            return Err(Refusal::TailTooLong);
        } else if long < coil.thread_needed_mm() {
            return Err(Refusal::LongEndTooShort);
        }
        let opening = if previous.is_some() { &[Ease][..] } else { &[Fish, Gather, Swap] };
        let manner =
            last.map_or(Manner::Rocked, |last| if throw.slides_on(last) { Manner::Sliding } else { Manner::Flat });
        let loop_n = previous.map(|_| world.pieces[0].loop_tension_n(world.swage_mm(0), None));
        let is_lone_single =
            last.is_some_and(|last| last.turns == 1) && previous.is_some_and(|first| !first.standing.knotted);
        let pinch = loop_n.filter(|_| is_lone_single).and_then(|loop_n| Pinch::under_throw(loop_n, world));
        Ok(Self {
            phases: Sequence::of([opening, &[Part, Present, Wind, TakeTail, DrawThrough, Snug, Tighten]].concat()),
            pull_deg: throw.pull_deg,
            tail_way: throw.tail_way(&frame),
            pull: Pull::new(manner, previous.map_or(SWING_N, |previous| previous.pull.force_n), loop_n),
            pinch,
            last_way: previous.map(|previous| previous.tail_way),
            clear_way,
            standing,
            coil,
            fished_mm: FISHING_FROM_MM,
            is_caught: false,
            aside: None,
            failures: world.failures.in_hand,
        })
    }

    pub fn phase(&self) -> Phase {
        self.phases.current().unwrap_or(Phase::Tighten)
    }

    pub fn is_laid(&self) -> bool {
        self.phase() >= Phase::Tighten
    }

    /// From when the last throw is eased until this one is down.
    pub fn has_slack_loops(&self) -> bool {
        self.phase() >= Phase::Ease && !self.is_laid()
    }

    /// Whether the tail has been drawn through the coil, so that the throw stays if it is let go.
    pub fn is_through(&self) -> bool {
        self.phase() >= Phase::Snug
    }

    /// Whether the hands are pulling as hard as was asked, and have stopped.
    pub fn is_tight(&self, world: &World) -> bool {
        self.is_laid() && self.pull.is_steady() && Movements::both_stopped(world)
    }

    pub fn is_slack(&self) -> bool {
        self.is_laid() && self.pull.is_snug()
    }

    /// Eases the pull, and draws a knot that lies over the wound to one side. Returns whether that is finished.
    pub fn draw_aside(&mut self, world: &World) -> bool {
        if !self.is_laid() {
            return true;
        }
        let is_finished = !Aside::is_needed(world) || self.aside.is_some_and(|aside| aside.has_failed());
        let begun = || self.is_slack().then(|| Aside::begin(self.pull.force_n, self.pull.hardest_n, world));
        self.aside = self.aside.or_else(begun).filter(|_| !is_finished);
        self.phases = Sequence::of([if is_finished { Phase::Tighten } else { Phase::Aside }]);
        self.pull.tension_n = 0.0;
        is_finished
    }

    /// False once the thread has broken, or torn out.
    pub fn has_both_ends(&self, world: &World) -> bool {
        world.failures.in_hand == self.failures
    }

    /// Commands the hands and the fingers for one step. Fails if the throw cannot be finished.
    pub fn lead(&mut self, world: &mut World, fingers: &mut Fingers) -> Result<(), Refusal> {
        let hands = &mut Movements::new(self.standing.site(world), f64::from(self.steps()) * STEP_S, world, fingers);
        if let Some(way) = self.last_way.filter(|_| !self.is_laid()) {
            hands.hold_knot(&self.standing, way, self.pull.keeping_n);
            self.pinch.inspect(|pinch| pinch.lead(way, hands));
        }
        hands.keep_gathered(self.tail_way);
        let is_done = match self.phase() {
            Phase::Fish => self.fish(hands),
            Phase::Gather => self.gather(hands),
            Phase::Swap => self.swap(hands),
            Phase::Ease => self.ease(hands),
            Phase::Part => self.part(hands),
            Phase::Present => self.present(hands),
            Phase::Wind => self.wind(hands),
            Phase::TakeTail => self.take_tail(hands),
            Phase::DrawThrough => self.draw_through(hands),
            Phase::Snug => self.snug(hands),
            Phase::Tighten | Phase::Aside => {
                self.tighten(hands);
                return Ok(());
            }
        };
        if is_done {
            self.phases.move_on()
        } else {
            self.phases.tick(false)
        }
        if self.phase() == Phase::Part && self.steps() > CAUGHT_STEPS && !self.is_caught && !self.standing.knotted {
            (self.is_caught, self.fished_mm) = (true, FISHING_FROM_MM);
            self.phases = Sequence::of([Phase::Fish].into_iter().chain(self.phases.left()));
        }
        if self.steps() > LONGEST_STEPS { Err(Refusal::ThreadSnagged) } else { Ok(()) }
    }

    fn steps(&self) -> u32 {
        self.phases.clock().steps
    }

    fn fish(&mut self, hands: &mut Movements) -> bool {
        if self.steps() == 0 && !self.is_caught && !hands.tail_is_hidden(&self.standing) {
            return true;
        }
        let keeping_up = hands.fish_tail(&self.standing, self.fished_mm, self.is_caught);
        self.fished_mm += FISHING_MM_S * STEP_S * if keeping_up { 1.0 } else { 0.2 };
        self.fished_mm > self.standing.free_mm()[1]
    }

    fn gather(&self, hands: &mut Movements) -> bool {
        hands.steady_tail(&self.standing);
        let spare_mm = self.standing.free_mm()[0] - WORKING_MM;
        if spare_mm < LEAST_GATHERED_MM || hands.world.has_needle(Tool::Forceps) {
            return true;
        }
        let outwards = hands.outwards(hands.jaws(Tool::Forceps));
        if hands.world.gathered_mm().is_none() {
            hands.world.instrument_mut(Tool::Forceps).release();
            hands.world.instrument_mut(Tool::Forceps).reaching_for = Some(hands.world.thread().place(spare_mm));
            if hands.travel(Tool::Forceps, hands.thread_at(spare_mm), outwards) {
                hands.world.gather_thread(Tool::Forceps, spare_mm);
            }
            return false;
        }
        hands.brace(Tool::Forceps);
        let to_swage = hands.world.needle_at(hands.world.swage_mm(0) - 1.0) - hands.jaws(Tool::Holder);
        let shaft = hands.world.instrument(Tool::Holder).command.shaft;
        let beside = hands.jaws(Tool::Forceps) - to_swage + DVec3::Z * BESIDE_MM;
        // Stiff thread between the two can keep it a little way off.
        let is_near =
            hands.world.is_stalled(Tool::Holder) && hands.jaws(Tool::Holder).distance(beside) < 2.0 * BESIDE_MM;
        hands.travel(Tool::Holder, beside, shaft) || is_near
    }

    fn swap(&self, hands: &mut Movements) -> bool {
        hands.steady_tail(&self.standing);
        if hands.world.has_needle(Tool::Forceps) {
            return true;
        }
        let place = hands.world.needle_at(hands.world.swage_mm(0) - 1.0);
        let (outwards, near) = (hands.outwards(place), hands.jaws(Tool::Forceps).distance(place) < 8.0);
        let taken = hands.world.gathered_mm().is_some() || {
            hands.world.instrument_mut(Tool::Forceps).release();
            hands.travel(Tool::Forceps, if near { place } else { place + outwards * 6.0 }, outwards) && near
        };
        if taken {
            hands.world.grasp_needle(Tool::Forceps);
            hands.world.instrument_mut(Tool::Holder).release();
        }
        taken
    }

    fn ease(&mut self, hands: &mut Movements) -> bool {
        self.pull.ease(SWING_N);
        hands.pull_apart(
            &self.standing,
            self.last_way.unwrap_or(self.tail_way),
            TIGHTENING_MM_S,
            [self.pull.force_n; 2],
        );
        self.pull.force_n == SWING_N
    }

    fn feeding_way(&self, frame: &Frame) -> DVec3 {
        frame.vector(heading((self.pull_deg + 180.0).to_radians(), FEEDING_RAD))
    }

    fn part(&mut self, hands: &mut Movements) -> bool {
        hands.world.instrument_mut(Tool::Holder).release();
        let aside = self.coil.aside(&hands.frame);
        let long_ready = hands.swing_over(Tool::Forceps, self.feeding_way(&hands.frame), -aside);
        let tail_ready = hands.swing_tail(&self.standing, -self.tail_way, &self.coil);
        let holder_ready = hands.circle_to(Tool::Holder, self.coil.staging(hands.site), self.coil.shaft(), aside);
        self.coil.measure_leg(&self.standing, hands.world);
        long_ready && tail_ready && holder_ready
    }

    /// What goes on for as long as there is a coil. Returns how far the thread is from the coil's shape.
    fn keep_coil(&self, hands: &mut Movements) -> f64 {
        hands.tug(Tool::Forceps, self.feeding_way(&hands.frame), 60.0, hands.firm(FEEDING_N));
        self.coil
            .fingers(hands.site)
            .map(|(mm, to)| hands.finger(mm, to, hands.firm(coil::FINGER_N)))
            .fold(0.0, f64::max)
    }

    /// Returns whether the tail is clear of the coil's place.
    fn keep_tail_waiting(&self, hands: &mut Movements) -> bool {
        hands.fold_tail(&self.standing, self.coil.tail_waiting(hands.site), &self.coil);
        hands.press_tail(&self.standing, &self.coil) < coil::CLEARANCE_MM
    }

    fn present(&self, hands: &mut Movements) -> bool {
        let is_clear = self.keep_tail_waiting(hands);
        let laid = self.keep_coil(hands) < 0.8 && is_clear || self.steps() > STEPS_PER_SECOND;
        laid && hands.travel(Tool::Holder, self.coil.tip(hands.site), self.coil.shaft())
    }

    fn wind(&mut self, hands: &mut Movements) -> bool {
        self.keep_tail_waiting(hands);
        hands.travel(Tool::Holder, self.coil.tip(hands.site), self.coil.shaft());
        self.keep_coil(hands);
        self.coil.wind(WINDING_RAD_S * STEP_S)
    }

    fn take_tail(&self, hands: &mut Movements) -> bool {
        self.keep_coil(hands);
        let tip = self.coil.tip(hands.site);
        let place = hands.fold_tail(&self.standing, tip, &self.coil);
        let (tail, jaws) = (hands.thread_at(hands.world.thread().mm_at(place)), hands.jaws(Tool::Holder));
        hands.world.instrument_mut(Tool::Holder).reaching_for = Some(place);
        hands.travel(Tool::Holder, tip.move_towards(tail, 1.0), self.coil.shaft());
        let taken = jaws.distance(tail) < 0.25;
        if taken {
            hands.world.grasp_thread(Tool::Holder, place);
        }
        taken
    }

    fn draw_through(&mut self, hands: &mut Movements) -> bool {
        self.keep_coil(hands);
        let clear = hands.withdraw(Tool::Holder, self.coil.tip(hands.site), self.coil.shaft());
        self.pull.force_n = 2.0 * hands.firm(FEEDING_N);
        clear
    }

    fn forces_n(&self) -> [f64; 2] {
        self.pull.forces_n(self.tail_way.dot(self.clear_way))
    }

    fn snug(&mut self, hands: &mut Movements) -> bool {
        self.pull_evenly(SNUGGING_MM_S, hands);
        self.pull.snug(Movements::both_stalled(hands.world));
        self.pull.is_snug() && Movements::both_stopped(hands.world)
    }

    fn pull_evenly(&self, speed_mm_s: f64, hands: &mut Movements) {
        hands.pull_apart(&self.standing, self.tail_way, speed_mm_s, self.forces_n());
        hands.even_loop(&self.standing);
    }

    fn tighten(&mut self, hands: &mut Movements) {
        if let Some(aside) = &mut self.aside {
            return aside.lead(self.tail_way, hands);
        }
        self.pull.tighten(Movements::both_stalled(hands.world));
        self.pull_evenly(TIGHTENING_MM_S, hands);
        // Half hitches that grip the long end would be pulled off the skin with it, as a noose. So they are pushed down.
        let force_n = self.pull.force_n;
        if let Some(knot) = self.pull.is_sliding().then(|| Standing::stray_knot(force_n, hands.world)).flatten() {
            let at_mm = knot.tail_mm - 2.0 * hands.world.thread().material.diameter_mm;
            hands.finger(at_mm, knot.belongs_at, knot.share * PUSHING_SHARE * force_n);
        }
    }
}
