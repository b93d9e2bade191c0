//! A running stitch: an anchor whose long end is left on the needle, and bites as far as the other tip. One in the dermis
//! ends in a buried stitch, an Aberdeen knot round that, and a pass out through the skin. One on the skin is tied to its
//! last loop.

mod chain;
mod lock;
mod route;

pub use chain::{Chain, ChainPhase};
pub use route::Route;

use super::draw;
use super::drive::Drive;
use super::tying::Movements;
use crate::procedure::hands::{Hands, Stance, ramped_n};
use crate::procedure::technique::{OVER_AND_OVER, SUBCUTICULAR};
use crate::procedure::{Field, Fingers, Refusal};
use crate::sim::World;
use crate::sim::collision::TISSUE_ONSET_MM;
use crate::sim::instrument::{MAX_FORCE_N, Tool};
use crate::sim::tissue::Surface;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// So much slack can catch on a knot or between the lips, and cannot close the wound, so it is drawn this hard.
const FREEING_N: f64 = 1.5;
/// No knot takes more thread than this.
const KNOT_THREAD_MM: f64 = 30.0;
/// The draw eases once this much is left between the knot and its sinking pass, so that the knot hangs under the dermis.
/// Pulled hard against its hole, it would drag the lip out of level.
const HANGING_MM: f64 = 5.0;
/// A chain that has been seated takes no more thread than this.
const CHAIN_THREAD_MM: f64 = 20.0;
/// The least that the needle's end must have to make another loop.
const SHORTEST_END_MM: f64 = 32.0;
/// The factors by which the holder's force rises and falls in a step.
const RAMP: [f64; 2] = [1.05, 1.05 * 1.05];
/// Until the holder has sunk the knot, a finger keeps it from rolling upwards: at these places, each with this force.
const PRESSED_MM: [f64; 4] = [3.0, 6.0, 9.0, 12.0];
const PRESSING_N: f64 = 0.1;
/// Deep stitches press the lips together below, and leave them ajar above. The skin is drawn shut to this, unless that
/// takes more than this pull, which would pucker it.
const AJAR_MM: f64 = 0.27;
const PUCKERING_N: f64 = 1.7;
/// The lips are looked at this often.
const LOOKING_STEPS: u32 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub route: Route,
    pub chain: Option<Chain>,
    /// How many bites there were when the slack was last all drawn through, and when the lips last met.
    taut_at: usize,
    closed_at: usize,
    /// The pull that they met at.
    pub closed_n: f64,
    /// What the student is pulling the needle's end with, and what the hand has got to.
    pulling_n: Option<[f64; 2]>,
}

impl Run {
    /// From the stitch in hand, which becomes its anchor.
    pub fn new(world: &World) -> Self {
        let anchor = Field(world).bites();
        let is_on_skin = anchor.last().is_some_and(|last| last.exit.surface == Surface::Top);
        let (pattern, bites) = (if is_on_skin { OVER_AND_OVER } else { SUBCUTICULAR }, anchor.len());
        let route = Route { pattern, bite_mm: pattern.bite_mm, anchor_bites: bites, tied_at: None };
        Self { route, chain: None, taut_at: bites, closed_at: bites, closed_n: 0.0, pulling_n: None }
    }

    /// These three are of the last bite.
    pub fn has_slack(&self, world: &World) -> bool {
        self.taut_at < Field(world).bites().len()
    }

    pub fn is_open(&self, world: &World) -> bool {
        self.closed_at < Field(world).bites().len() && self.route.has_crossed(world)
    }

    /// Whether a strand has caught on something, so that even the hardest pull has left it standing between the lips.
    pub fn has_caught_strand(&self, world: &World) -> bool {
        let is_spent = self.closed_n >= draw::hardest_n(world) && !self.is_open(world);
        is_spent && self.route.at_tip(world).len() < 2 && !self.route.is_tied() && self.route.has_loose_strand(world)
    }

    pub fn is_sunk(&self, world: &World) -> bool {
        self.route.tied_at.is_some_and(|tied| Field(world).bites().len() > tied)
    }

    /// The tension that is being asked for on the thread or its knot.
    pub fn tension_n(&self) -> Option<f64> {
        self.chain.as_ref().map(|chain| chain.tension_n).or(self.pulling_n.map(|[wanted, _]| wanted))
    }

    /// The way that it is pulled.
    pub fn pull_way(&self, world: &World, stance: &Stance) -> DVec3 {
        self.chain.as_ref().map_or_else(|| draw::way(world, stance), |_| stance.frame.vector(chain::PULLING))
    }

    /// What slack is drawn with.
    pub fn draw_n(&self) -> f64 {
        self.route.pattern.handling.draw_n.unwrap_or(draw::DRAW_FORCE_N)
    }

    pub fn can_pull(&self, world: &World, is_aimed: bool) -> bool {
        !self.route.bites(world).is_empty() && !is_aimed && !Field(world).needle_in_tissue()
    }

    pub fn pull(&mut self, tension_n: f64, world: &World, is_aimed: bool) -> Result<(), Refusal> {
        let (tension_n, can_pull) = (tension_n.clamp(0.0, MAX_FORCE_N), self.can_pull(world, is_aimed));
        let force_n = self.pulling_n.map_or(self.draw_n(), |[_, force]| force);
        match &mut self.chain {
            Some(chain) => chain.pull(tension_n),
            None if can_pull => self.pulling_n = Some([tension_n, force_n]),
            None => return Err(Refusal::EndsNotHeld),
        }
        Ok(())
    }

    /// The holder stops pulling, and the fingers let go of any loop. A holder with nothing else to do `rests`.
    pub fn ease(&mut self, world: &mut World, rests: bool) {
        if self.chain.take().is_some_and(|chain| chain.phase() == ChainPhase::Hold) {
            world.instrument_mut(Tool::Forceps).release();
        }
        self.pulling_n = None;
        if rests {
            world.instrument_mut(Tool::Holder).command.force_limit_n = 0.01;
        }
    }

    pub fn is_steady(&self) -> bool {
        self.pulling_n.is_none_or(|[wanted, force]| force == wanted.max(0.01))
            && self.chain.as_ref().is_none_or(Chain::is_steady)
    }

    /// Whether there is a loop to pass a bight through, or if `locking`, the needle.
    pub fn has_loop(&self, locking: bool, world: &World) -> bool {
        match self.chain.as_ref().map(Chain::phase) {
            Some(phase) => phase == ChainPhase::Hold || phase == ChainPhase::Threaded && locking,
            None => !self.route.is_tied() && !self.route.pattern.is_on_skin() && self.route.bites(world).len() > 1,
        }
    }

    /// Begins one throw of the chain, or if `locking`, one pass of the needle through its loop.
    pub fn throw(&mut self, locking: bool, world: &World) -> Result<(), Refusal> {
        let [before, last] = self.route.beside_loop(world).ok_or(Refusal::NoLoop)?;
        Field(world).check_needle_is_out()?;
        if !self.has_loop(locking, world) {
            return Err(Refusal::NoLoop);
        } else if self.chain.is_none() && last.exit.along - world.swage_mm(0) < SHORTEST_END_MM + chain::LOOP_MM {
            return Err(Refusal::LongEndTooShort);
        }
        self.chain.get_or_insert_with(|| Chain::new(before.exit.side.sign(), self.closed_n)).open_loop(locking, world);
        (self.pulling_n, self.route.tied_at) = (None, Some(Field(world).bites().len()));
        Ok(())
    }

    /// Leads the knot for one step, if it is being tied. The needle is passed through it by a `drive` of its own.
    pub fn lead_chain(
        &mut self,
        (drive, hands): (&mut Option<Drive>, &mut Hands),
        (world, fingers): (&mut World, &mut Fingers),
        stance: &Stance,
    ) -> Result<(), Refusal> {
        let (Some(mut chain), Some(bites)) = (self.chain.take(), self.route.beside_loop(world)) else { return Ok(()) };
        let mut movements = Movements::new(chain.follow_loop(bites, world), 0.0, world, fingers);
        if !chain.lead(&mut movements) {
            chain.lock(&mut movements, drive, hands, stance);
        }
        if !chain.spend_step() {
            // An unlocked chain runs back once it is let go, so the knot is still to be tied.
            self.route.tied_at.take_if(|_| chain.turns == 0);
            return Err(Refusal::ThreadSnagged);
        }
        self.chain = Some(chain);
        Ok(())
    }

    /// Leads the needle's end for one step. The holder `is_free` unless it is taking a bite.
    pub fn lead(&mut self, hands: &mut Hands, movements: &mut Movements, stance: &Stance, is_free: bool, step: u32) {
        self.press_knot(movements);
        let world = &mut *movements.world;
        let (force_n, stalled) = (world.instrument(Tool::Holder).command.force_limit_n, world.is_stalled(Tool::Holder));
        // A loop over the skin does not count. Friction can keep it from a gentle draw, and the pull then takes it in.
        let is_on_skin = self.route.pattern.is_on_skin();
        let slack_mm =
            if is_on_skin { Field(world).bridge_slack_mm() } else { Field(world).slack_over_mm(KNOT_THREAD_MM) };
        if is_free && stalled && force_n >= self.draw_n() && slack_mm < KNOT_THREAD_MM {
            self.taut_at = Field(world).bites().len();
            let is_running = self.route.at_tip(world).len() < 2;
            let is_due = step.is_multiple_of(LOOKING_STEPS) && self.closed_at != self.taut_at && is_running;
            if is_due && (force_n >= draw::hardest_n(world) || self.lips_meet(force_n, world)) {
                (self.closed_at, self.closed_n) = (self.taut_at, force_n);
            }
        }
        let is_drawing = is_free && self.pulling_n.is_none() && [self.draw_n(), FREEING_N].contains(&force_n);
        let is_freeing = match self.beyond_knot_mm(world) {
            Some(mm) => mm > HANGING_MM,
            None => force_n == FREEING_N || slack_mm > KNOT_THREAD_MM && !is_on_skin,
        };
        if is_drawing {
            world.instrument_mut(Tool::Holder).command.force_limit_n =
                if is_freeing { FREEING_N } else { self.draw_n() };
        }
        let ramped = |[wanted, force]: [f64; 2]| [wanted, ramped_n(force, wanted.max(0.01), RAMP, stalled)];
        self.pulling_n = self.pulling_n.filter(|_| is_free).map(ramped);
        if let Some([_, force]) = self.pulling_n {
            hands.plan(Tool::Holder, []);
            movements.tug(Tool::Holder, draw::way(movements.world, stance), 40.0, force);
        }
    }

    /// The thread between the sinking pass and the knot, once there are both.
    fn beyond_knot_mm(&self, world: &World) -> Option<f64> {
        let (tied_at, bites, thread) = (self.route.tied_at?, Field(world).bites(), world.thread());
        let [closing, sinking] = bites.get(tied_at - 1..)?.first_chunk()?;
        let [from, to] = [sinking.entry, closing.exit].map(|at| at.along - world.swage_mm(0));
        // Slack that lies across itself further out is no part of the knot.
        let mut nodes = thread.locate(from.max(to - CHAIN_THREAD_MM)).0..thread.locate(to).0;
        let knotted = nodes.find(|&node| thread.nodes[node].knotted)?;
        Some(thread.along(knotted) - from)
    }

    fn lips_meet(&self, force_n: f64, world: &World) -> bool {
        let meet = |y| Field(world).gap_at(y, 1.0) <= TISSUE_ONSET_MM + 0.1;
        let is_ajar = |stretch| Field(world).surface().within(stretch).widest().gap_mm > AJAR_MM;
        let is_fine = force_n >= PUCKERING_N || !self.route.over_deep_stitch(world).is_some_and(is_ajar);
        is_fine && !self.route.has_loose_strand(world) && self.route.closable_y(world).into_iter().all(meet)
    }

    /// The knot is tied between the lips. It is rolled under them before the last pass, which would otherwise draw it up.
    fn press_knot(&self, movements: &mut Movements) {
        let bites = Field(movements.world).bites();
        let Some(last) = self.route.tied_at.and_then(|count| bites.get(count - 1)) else { return };
        for mm in PRESSED_MM.map(|mm| last.exit.along - movements.world.swage_mm(0) - mm) {
            movements.finger(mm, movements.thread_at(mm) - DVec3::Z * 5.0, PRESSING_N);
        }
    }
}
