//! A running stitch: an anchor whose long end is left on the needle, bites along the wound, a buried Aberdeen knot, and a last
//! pass out through the skin that sinks the knot.

mod chain;
mod knotting;
mod lock;
mod route;

pub use chain::{Chain, ChainPhase};
pub use route::Pass;

use super::task::ramped_n;
use super::tying::Hands;
use super::{Bite, Operation, Refusal, Stage};
use crate::sim::collision::TISSUE_ONSET_MM;
use crate::sim::instrument::{Command, MAX_FORCE_N, Tool};
use crate::sim::thread::Place;
use crate::sim::tissue::Surface;
use glam::DVec3;

/// The pull that sinks the knot. A harder one lifts the edge instead.
const SINKING_N: f64 = 1.0;
/// An Aberdeen knot is seated by this share of what breaks the thread. A looser one is too bulky to sink.
const CHAIN_SHARE: f64 = 0.6;
const FIRMING: f64 = 2.5;
/// This share of either pull will do. With less, the wound opens at the knot.
const NEARLY: f64 = 0.97;
/// No pull is asked for on a run past this share of what breaks the thread.
const MOST_SHARE: f64 = 0.43;
pub const CHAIN_THROWS: usize = 3;
pub const LOCKING_TURNS: usize = 2;
/// Enough to draw the slack through a bite, and too little to close the wound.
pub const SLACK_DRAW_N: f64 = 0.35;
const FREEING_N: f64 = 1.5;
/// The thread is pulled along the wound, so that it bends least where it leaves the bite, and low, or it lifts the skin.
pub const ONWARDS: DVec3 = DVec3::new(0.0, -0.985, 0.172);
/// The blades press the skin down this far round the thread, or they would leave a stub.
const FLUSH_MM: f64 = 0.4;
/// No knot takes more thread than this.
const KNOT_THREAD_MM: f64 = 30.0;
/// The factors by which the holder's force rises and falls in a step.
const RAMP: [f64; 2] = [1.05, 1.05 * 1.05];

#[derive(Clone, Default)]
pub struct Running {
    anchor_bites: usize,
    /// How many bites there were when the slack was last all drawn through, and when the lips last met.
    taut_at: usize,
    closed_at: usize,
    closed_n: f64,
    /// What the student is pulling the needle's end with, and what the hand has got to.
    pulling_n: Option<[f64; 2]>,
    pub chain: Option<Chain>,
    /// How many bites there were when the chain was begun.
    tied_at: Option<usize>,
}

impl Operation {
    /// Cuts the tail `mm` from the knot, and keeps the long end to sew on with.
    pub(super) fn cut_tail(&mut self, mm: f64) -> Result<(), Refusal> {
        self.cut_ends(mm, 1)?;
        let bites = self.bites().len();
        self.running = Some(Running { anchor_bites: bites, taut_at: bites, closed_at: bites, ..Running::default() });
        self.throws.clear();
        Ok(())
    }

    /// The bites since the anchor.
    pub(crate) fn run_bites(&self) -> Vec<Bite> {
        let bites = self.bites();
        self.running.as_ref().and_then(|run| bites.get(run.anchor_bites..)).unwrap_or_default().to_vec()
    }

    /// Whether the knot has been tied, so that the next bite is the one that sinks it.
    pub(crate) fn is_sinking(&self) -> bool {
        self.running.as_ref().is_some_and(|run| run.tied_at.is_some())
    }

    pub(crate) fn chain(&self) -> Option<&Chain> {
        self.running.as_ref()?.chain.as_ref()
    }

    /// What the thread should be pulled to before its knot is begun. Tying gives a little back, so it is well past what
    /// closed the wound.
    pub(crate) fn firming_n(&self) -> f64 {
        let closed_n = self.running.as_ref().map_or(0.0, |run| run.closed_n);
        (FIRMING * closed_n).min(self.most_running_n())
    }

    pub(super) fn most_running_n(&self) -> f64 {
        MOST_SHARE * self.world.thread().material.knot_pull_n
    }

    /// The tension that the step in hand calls for, unless it is whatever makes the lips meet.
    pub(crate) fn run_asks_n(&self) -> Option<f64> {
        let run = self.running.as_ref()?;
        match &run.chain {
            Some(_) => Some(CHAIN_SHARE * self.world.thread().material.knot_pull_n),
            None if self.is_sinking() => Some(SINKING_N),
            None => (run.closed_at == self.bites().len() && self.run_has_reached_tip()).then(|| self.firming_n()),
        }
    }

    /// The tension that is being asked for on the running thread or its knot.
    pub(crate) fn run_tension_n(&self) -> Option<f64> {
        let run = self.running.as_ref()?;
        run.chain.as_ref().map(|chain| chain.tension_n).or(run.pulling_n.map(|[wanted, _]| wanted))
    }

    /// The way that it is pulled.
    pub(crate) fn run_pull_way(&self) -> DVec3 {
        match self.chain() {
            Some(_) => chain::PULLING,
            None => self.draw_way().normalize(),
        }
    }

    pub(crate) fn can_pull_run(&self) -> bool {
        !self.run_bites().is_empty() && self.aim.is_none() && !self.needle_in_tissue()
    }

    pub(super) fn pull_run(&mut self, tension_n: f64) -> Result<(), Refusal> {
        let can_pull = self.can_pull_run();
        let run = self.running.as_mut().filter(|run| can_pull || run.chain.is_some()).ok_or(Refusal::EndsNotHeld)?;
        let tension_n = tension_n.clamp(0.0, MAX_FORCE_N);
        match &mut run.chain {
            Some(chain) => chain.pull(tension_n),
            None => run.pulling_n = Some([tension_n, run.pulling_n.map_or(SLACK_DRAW_N, |[_, force]| force)]),
        }
        Ok(())
    }

    /// The holder stops pulling, and the fingers let go of any loop.
    pub(super) fn ease_run(&mut self, holder_rests: bool) {
        let Some(run) = &mut self.running else { return };
        (run.chain, run.pulling_n) = (None, None);
        if holder_rests && self.aim.is_none() && !self.delivering() {
            self.command(Tool::Holder, Command { force_limit_n: 0.01, ..self.instrument(Tool::Holder).command });
        }
    }

    pub(super) fn run_is_steady(&self) -> bool {
        let reached = |run: &Running| run.pulling_n.is_none_or(|[wanted, force]| force == wanted.max(0.01));
        self.running.as_ref().is_none_or(|run| reached(run) && run.chain.as_ref().is_none_or(Chain::is_steady))
    }

    /// Whether the lips meet wherever the thread crosses the wound. The first crossing is the anchor's to close.
    fn run_is_closed(&self) -> bool {
        let bites = self.run_bites();
        let mut crossings = bites.iter().skip(1).filter(|bite| bite.exit.surface != Surface::Top);
        crossings.all(|bite| self.gap_at(bite.entry.y_mm, 1.0) <= TISSUE_ONSET_MM + 0.1)
    }

    pub(super) fn lead_run(&mut self) {
        if self.chain().is_some() {
            return self.lead_chain();
        }
        self.press_knot();
        let (Some(run), Some(exit)) = (&self.running, self.bites().last().map(|bite| bite.exit)) else { return };
        let (wanted, holder) = (run.pulling_n, self.instrument(Tool::Holder));
        let (command, stalled) = (holder.command, holder.stalled(&self.world.points));
        let free = self.aim.is_none() && !self.delivering() && !self.needle_in_tissue();
        if free && stalled && command.force_limit_n >= SLACK_DRAW_N && self.bridge_slack_mm() < KNOT_THREAD_MM {
            self.note_taut(command.force_limit_n);
        }
        if free && command.force_limit_n == SLACK_DRAW_N && self.bridge_slack_mm() > KNOT_THREAD_MM {
            // So much slack can catch on a knot or between the lips, and cannot close the wound, so it is drawn harder.
            self.command(Tool::Holder, Command { force_limit_n: FREEING_N, ..command });
        }
        let pulling_n =
            wanted.filter(|_| free).map(|[wanted, force]| [wanted, ramped_n(force, wanted.max(0.01), RAMP, stalled)]);
        self.running.iter_mut().for_each(|run| run.pulling_n = pulling_n);
        if let Some([_, force]) = pulling_n {
            let way = self.run_pull_way();
            self.plan(Tool::Holder).tasks.clear();
            Hands::at(exit.position, &mut self.world).tug(Tool::Holder, way, 40.0, force);
        }
    }

    /// The slack has all been drawn through, and the holder is pulling with `force_n`.
    fn note_taut(&mut self, force_n: f64) {
        let (bites, due) = (self.bites().len(), self.recording().steps.is_multiple_of(6));
        let was_open = self.running.as_ref().is_some_and(|run| run.closed_at != bites);
        let closed = due && was_open && (force_n >= self.most_running_n() || self.run_is_closed());
        let Some(run) = &mut self.running else { return };
        run.taut_at = bites;
        if closed {
            (run.closed_at, run.closed_n) = (bites, force_n);
        }
    }

    /// The thread between the last two bites, with any knot that is in it.
    pub(crate) fn bridge_slack_mm(&self) -> f64 {
        let [.., before, last] = self.bites()[..] else { return 0.0 };
        before.exit.along - last.entry.along
    }

    /// The stage of a running stitch, unless it is that of any other bite.
    pub(super) fn run_stage(&self) -> Option<Stage> {
        let (run, bites) = (self.running.as_ref()?, self.bites().len());
        let sunk = run.tied_at.is_some_and(|tied| bites > tied);
        let next_edge_held = self.fold.as_ref().is_some_and(|fold| self.is_due(fold.side));
        match () {
            () if self.aim.is_some() || next_edge_held => None,
            () if run.taut_at < bites => Some(Stage::Draw),
            () if sunk && self.run_tension_n().unwrap_or(0.0) < NEARLY * SINKING_N => Some(Stage::Tighten),
            () if sunk => Some(Stage::Cut),
            () if run.tied_at.is_some() => None,
            () if run.closed_at < bites => Some(Stage::Tighten),
            () if !self.run_has_reached_tip() => None,
            () if self.run_tension_n().unwrap_or(0.0) < NEARLY * self.firming_n() => Some(Stage::Tighten),
            () => Some(Stage::Chain),
        }
    }

    /// Where to cut the needle's thread, as it last came out, so that the end lies under the skin.
    pub(crate) fn flush_place(&self) -> Option<Place> {
        let exit = self.bites().last()?.exit;
        Some(self.world.thread().place(exit.along - self.world.swage_mm(0) + FLUSH_MM))
    }
}
