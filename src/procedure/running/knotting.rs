//! Starts each pass of an Aberdeen knot, and leads it step by step.

use super::chain::{Chain, ChainPhase, LOOP_MM};
use crate::procedure::tying::Hands;
use crate::procedure::{Operation, Refusal};
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::Tool;
use glam::DVec3;

/// The least that the needle's end must have to make another loop.
const SHORTEST_END_MM: f64 = 32.0;
const LONGEST_STEPS: u32 = 10 * STEPS_PER_SECOND;
/// While the knot is being sunk, a finger presses on it at these places along its thread, each with this force.
const PRESSED_MM: [f64; 4] = [3.0, 6.0, 9.0, 12.0];
const PRESSING_N: f64 = 0.3;

impl Operation {
    /// Whether there is a loop to pass a bight through, or if `locking`, the needle.
    pub(crate) fn has_loop(&self, locking: bool) -> bool {
        match self.chain() {
            Some(chain) => chain.phase == ChainPhase::Hold || chain.phase == ChainPhase::Threaded && locking,
            None => !self.is_sinking() && self.run_bites().len() > 1,
        }
    }

    /// Begins one throw of the chain, or if `locking`, one pass of the needle through its loop.
    pub(in crate::procedure) fn want_chain(&mut self, locking: bool) -> Result<(), Refusal> {
        let bites = self.run_bites();
        let [.., before, last] = bites[..] else { return Err(Refusal::NoLoop) };
        let (bite_count, swage) = (self.bites().len(), self.world.swage_mm(0));
        let mut chain = match self.chain().cloned() {
            _ if self.needle_in_tissue() => return Err(Refusal::NeedleInTissue),
            _ if !self.has_loop(locking) => return Err(Refusal::NoLoop),
            Some(chain) => chain,
            _ if last.exit.along - swage < SHORTEST_END_MM + LOOP_MM => return Err(Refusal::LongEndTooShort),
            _ => Chain::new(before.exit.side.sign()),
        };
        chain.open_loop(locking, &self.world);
        if self.fold.is_some() {
            self.let_go();
        }
        (self.aim, *self.plan(Tool::Holder)) = (None, Default::default());
        let Some(run) = &mut self.running else { return Err(Refusal::NoLoop) };
        (run.chain, run.pulling_n, run.tied_at) = (Some(chain), None, Some(bite_count));
        Ok(())
    }

    /// The knot is tied above the last strand. It is rolled underneath before the last pass, which would
    /// otherwise draw it over the top.
    pub(super) fn press_knot(&mut self) {
        let tied_at = self.running.as_ref().and_then(|run| run.tied_at);
        let Some(last) = tied_at.and_then(|count| self.bites().get(count - 1).copied()) else { return };
        let root_mm = last.exit.along - self.world.swage_mm(0);
        let mut hands = Hands::at(last.exit.position, &mut self.world);
        for mm in PRESSED_MM.map(|mm| root_mm - mm) {
            hands.finger(mm, hands.thread_at(mm) - DVec3::Z * 5.0, PRESSING_N);
        }
    }

    pub(super) fn lead_chain(&mut self) {
        let Some(mut chain) = self.running.as_mut().and_then(|run| run.chain.take()) else { return };
        let [.., before, last] = self.run_bites()[..] else { return };
        let swage = self.world.swage_mm(0);
        chain.follow_loop(
            [last.exit.along, last.entry.along, before.exit.along].map(|along| along - swage),
            &self.world,
        );
        let root = self.world.thread().point_at(chain.span_mm[1]).position(&self.world.points);
        let site = if chain.is_first_loop { before.exit.position.midpoint(last.entry.position) } else { root };
        let mut hands = Hands::new(site, 0.0, &mut self.world);
        match chain.phase {
            ChainPhase::Spread | ChainPhase::Offer | ChainPhase::Pass | ChainPhase::Close => {
                chain.lead_throw(&mut hands)
            }
            ChainPhase::Hold => chain.hold(&mut hands),
            ChainPhase::Seat => chain.seat(&mut hands),
            _ => self.lead_lock(&mut chain, site),
        }
        chain.steps += 1;
        if chain.is_moving() && chain.steps > LONGEST_STEPS {
            (self.setback, self.aim) = (Some(Refusal::ThreadSnagged), None);
            // An unlocked chain runs back once it is let go, so the knot is still to be tied.
            self.running.iter_mut().for_each(|run| run.tied_at = run.tied_at.filter(|_| chain.turns > 0));
            return self.let_go();
        }
        let Some(run) = &mut self.running else { return };
        run.chain = Some(chain);
    }
}
