//! Advice on a knot: which throw comes next, and how hard to pull it.

use super::{Advice, Purpose};
use crate::procedure::load::{closing_n, double_throw_holds_n};
use crate::procedure::skills::draw;
use crate::procedure::skills::running::{Chain, Run};
use crate::procedure::{Site, Throw, board};
use crate::sim::instrument::MAX_FORCE_N;
use crate::sim::tissue::Side;

/// A later throw is seated by this share of the tension that breaks it.
const SEATING_SHARE: f64 = 0.33;
/// Thread that is stronger than this is seated only as much harder as it is thicker.
const USUAL_STRENGTH_N: f64 = 9.32;
/// A sliding knot is locked with this much more than bedded it. Any more would run it further down.
const LOCKING: f64 = 1.15;
/// A first throw is pulled this much harder still than its technique asks.
const BEDDING_N: f64 = 0.4;
/// Lips that a neighbour has shut meet at no pull, but it takes this much to run a double throw down.
const LEAST_MET_N: f64 = 1.8;
/// Such lips have nothing to give back, so no technique beds its throw harder than this on them.
const EASY_BEDDING: f64 = 1.2;
/// Nor does any where that would take more than this share of what breaks the thread.
const BEDDING_SHARE: f64 = 0.49;
/// Lips meet at less pull when it rises slowly, so a student is asked for the next multiple of this.
const ASKED_STEP_N: f64 = 0.5;
/// A first throw's loop is tight at this many times the tension that closed the wound, and never under this.
const TIGHTEST_LOOP: f64 = 2.0;
const LEAST_TIGHT_N: f64 = 1.2;
/// A sliding knot keeps more of its tension than a flat throw does.
const TIGHTEST_SLID_LOOP: f64 = 1.7;
/// No pull is asked for past this share of what breaks the thread.
pub const SAFE_SHARE: f64 = 0.9;
/// A run is pulled this many times harder than closed it before its closing stitch, since tying gives a little back.
const FIRMING: f64 = 2.0;
/// Over deep stitches the lips meet at hardly any pull, and it takes this much to straighten the last bite.
const LEAST_FIRM_N: f64 = 1.7;
/// An Aberdeen knot's throws are seated by this share of what breaks the thread. The first also shuts the closing stitch,
/// and any slack that it left there would loosen the whole run. A looser chain snags.
const CHAIN_SHARE: f64 = 0.36;
/// A looser lock is too bulky to sink.
const LOCK_SHARE: f64 = 0.48;
/// The pull that sinks it. A harder one drags it against its hole, and that lip out of level.
const SINKING_N: f64 = 0.35;
/// A sliding knot gives back about a tenth of its pull as it is locked.
const SLIDING_BEDDING: f64 = 1.12;
/// A run's lips meet only once its last knot is dragging all its bites. Any more pull than that puckers the wound's tip.
const LAST_KNOT_BEDDING: f64 = 1.0;

impl Advice<'_> {
    /// Whether the wound needs more than a flat double throw can give it.
    fn is_under_tension(self) -> bool {
        let closing_n = closing_n(self.world.wound(), self.operation.stitch_y(), &self.field.stitch_places());
        closing_n > double_throw_holds_n(&self.world.thread().material)
    }

    pub(super) fn needs_sliding(self) -> bool {
        match self.recipe.throws[..] {
            [] => self.recipe.technique.can_slide() && self.is_under_tension(),
            [first, second, ..] => second.slides_on(first),
            [_] => false,
        }
    }

    /// A mattress under tension cannot be slid shut, and a double throw may jam before it is. So it begins with a single
    /// throw, which the fingers hold.
    pub fn needs_holding(self) -> bool {
        !self.recipe.technique.can_slide() && self.is_under_tension()
    }

    /// Of a surgeon's knot, or under tension, of a sliding knot that is to be locked.
    pub fn first_throw(self) -> Throw {
        let first_side = self.field.bites().first().map_or(Side::Left, |bite| bite.entry.side);
        match () {
            () if self.field.is_board() => board::FIRST_THROW,
            () if self.needs_sliding() => self.recipe.technique.sliding_throw(first_side),
            () if self.needs_holding() => Throw { turns: 1, ..self.recipe.technique.first_throw(first_side) },
            () => self.recipe.technique.first_throw(first_side),
        }
    }

    /// The next throw of that knot.
    pub fn usual_throw(self) -> Throw {
        match self.operation.knot.throws[..] {
            [] => self.first_throw(),
            [first] if first.turns == 1 && self.needs_sliding() => first.hitched(),
            [.., last] => last.squared(),
        }
    }

    pub(super) fn strength_n(self) -> f64 {
        self.world.thread().material.knot_pull_n
    }

    pub fn seating_n(self) -> f64 {
        let usual_n = SEATING_SHARE * self.strength_n().min((USUAL_STRENGTH_N * self.strength_n()).sqrt());
        match self.operation.log.met_at_n.filter(|_| self.has_slid()) {
            _ if self.field.is_board() => board::SEATING_N,
            Some(met_n) => usual_n.min(LOCKING * self.bedding_n(met_n)),
            None => usual_n,
        }
    }

    pub fn hardest_pull_n(self) -> f64 {
        (SAFE_SHARE * self.strength_n()).min(MAX_FORCE_N)
    }

    /// What to pull a first throw to, if the lips met at `met_n`. A knot gives a little back as it is seated.
    pub fn bedding_n(self, met_n: f64) -> f64 {
        let bedding = match () {
            () if self.has_slid() => SLIDING_BEDDING,
            () if self.operation.run.is_some() => LAST_KNOT_BEDDING,
            () => self.recipe.technique.bedding,
        };
        // What it gives back is a length, which in thicker skin is more of the tension.
        let bedding = bedding * (self.world.wound().skin_mm / Site::Abdomen.skin_mm()).max(1.0).sqrt();
        let least_n = if self.has_slid() { 0.0 } else { LEAST_MET_N };
        let bedded_n = |bedding: f64| (bedding * met_n).max(bedding.min(EASY_BEDDING) * least_n) + BEDDING_N;
        let most_n = (BEDDING_SHARE * self.strength_n()).max(bedded_n(bedding.min(EASY_BEDDING)));
        bedded_n(bedding).min(most_n).min(self.hardest_pull_n())
    }

    /// Whether more pull would strangle the bite. Lips that catch on their way meet late, and the pull then misleads.
    pub fn loop_is_tight(self) -> bool {
        let flat = TIGHTEST_LOOP.max(1.8 * self.recipe.technique.bedding);
        let (piece, most) = (&self.world.pieces[0], if self.has_slid() { TIGHTEST_SLID_LOOP } else { flat });
        let tension_n = piece.loop_tension_n(self.world.swage_mm(0), None);
        let met_n = self.operation.log.first_contact_n(piece);
        tension_n > LEAST_TIGHT_N && met_n.is_some_and(|met_n| tension_n > most * met_n)
    }

    /// What to pull the throw in hand to, unless that is whatever makes the lips meet.
    pub fn enough_n(self) -> Option<f64> {
        self.operation.tying()?;

        match () {
            () if self.leaves_loose() => Some(0.0),
            () if self.is_closing() => self.shutting_n(),
            () => Some(self.seating_n()),
        }
    }

    /// The most that has been asked for on the knot in hand. A sliding knot is locked under the pull that shut the wound.
    pub fn most_asked_n(self) -> Option<f64> {
        let slid_n = self.shutting_n().filter(|_| self.has_slid()).unwrap_or(0.0);
        self.enough_n().map(|enough_n| enough_n.max(slid_n)).or_else(|| self.sinking_n())
    }

    /// The pull on an Aberdeen knot, once the pass that sinks it has been taken.
    pub fn sinking_n(self) -> Option<f64> {
        self.operation.run.as_ref().is_some_and(|run| run.is_sunk(self.world)).then_some(SINKING_N)
    }

    fn shutting_n(self) -> Option<f64> {
        let steps = (self.bedding_n(self.operation.log.met_at_n?) / ASKED_STEP_N).ceil();
        Some((steps * ASKED_STEP_N).min(self.hardest_pull_n()))
    }

    pub(super) fn is_sliding(self) -> bool {
        self.operation.tying().is_some_and(|tying| tying.pull.is_sliding())
    }

    /// Whether the throw in hand is the second of a sliding knot, locked or not.
    fn has_slid(self) -> bool {
        matches!(self.operation.knot.throws[..], [first, second] if first.turns == 1 && second.slides_on(first))
    }

    /// Whether the throw in hand is the one to shut the wound: the first, unless a sliding one follows it.
    pub fn is_closing(self) -> bool {
        let is_first = self.operation.knot.throws.len() == 1 && !self.leaves_loose();
        !self.field.is_board() && (is_first || self.has_slid() && self.is_sliding())
    }

    /// Whether the next throw is meant to be a sliding one.
    pub fn slides_next(self) -> bool {
        let made = &self.operation.knot.throws;
        let next = if self.recipe.throws.is_empty() {
            Some(self.usual_throw())
        } else {
            self.recipe.throws.get(made.len()).copied()
        };
        made.last().zip(next).is_some_and(|(&last, next)| next.slides_on(last))
    }

    /// Whether the throw in hand is to be left loose, for a sliding knot that will shut the wound.
    pub fn leaves_loose(self) -> bool {
        matches!(self.operation.knot.throws[..], [Throw { turns: 1, .. }]) && self.slides_next()
    }

    /// Why a run is pulled now, and how hard, unless that is whatever makes the lips meet.
    pub fn run_pull(self, run: &Run) -> (Purpose, Option<f64>) {
        let share = |chain: &Chain| if chain.is_locking() { LOCK_SHARE } else { CHAIN_SHARE };
        let chain_n = run.chain.as_ref().map(|chain| self.strength_n() * share(chain));
        match () {
            () if chain_n.is_some() => (Purpose::SeatChain, chain_n),
            () if run.route.is_tied() => (Purpose::Sink, Some(SINKING_N)),
            () if run.is_open(self.world) || !run.route.has_reached_tip(self.world) => (Purpose::CloseRun, None),
            () => (Purpose::Firm, Some((FIRMING * run.closed_n).max(LEAST_FIRM_N).min(draw::hardest_n(self.world)))),
        }
    }
}
