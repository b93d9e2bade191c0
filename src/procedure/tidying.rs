//! Clearing up between stitches: offcuts are taken away, and the needle goes back to the holder.

use super::{BridgeSide, Operation};
use crate::sim::STEPS_PER_SECOND;
use crate::sim::instrument::{Held, Instrument, Tool};

/// Thread that is in neither needle, jaws nor tissue is picked off the field after this long.
const LITTER_STEPS: u32 = 2 * STEPS_PER_SECOND;

impl Operation {
    pub(super) fn tidy(&mut self) {
        self.world.instruments[Tool::Scissors as usize].away = !self.has_tasks(Tool::Scissors);
        self.forget_finished_stitch();
        self.hand_needle_back();
        self.clear_litter();
    }

    fn forget_finished_stitch(&mut self) {
        let needle_is_free = self.world.track().pairs.is_empty();
        if needle_is_free && self.tying.is_none() {
            (self.throws, self.tail_side) = (Vec::new(), BridgeSide::Near);
        }
        if needle_is_free && self.running.is_some() {
            self.ease_run(true);
            self.running = None;
        }
    }

    fn hand_needle_back(&mut self) {
        let sewing_on = self.tying.is_none() && (self.world.track().pairs.is_empty() || self.running.is_some());
        if sewing_on && !self.busy() && self.instrument(Tool::Forceps).held() == Some(Held::Needle) {
            self.let_go();
        }
    }

    fn clear_litter(&mut self) {
        let held = |hand: &Instrument| matches!(hand.held(), Some(Held::Thread(_)));
        let in_use =
            self.has_tasks(Tool::Scissors) || self.carried().is_some() || self.world.instruments.iter().any(held);
        let littered = !in_use && self.world.pieces[1..].iter().any(|piece| piece.track.pairs.is_empty());
        self.litter_steps = if littered { self.litter_steps + 1 } else { 0 };
        if self.litter_steps > LITTER_STEPS {
            self.discard_offcuts();
        }
    }

    pub(super) fn discard_offcuts(&mut self) {
        while let Some(offcut) = self.world.pieces[1..].iter().find(|piece| piece.track.pairs.is_empty()) {
            self.world.discard(offcut.thread.place(0.0));
        }
    }
}
