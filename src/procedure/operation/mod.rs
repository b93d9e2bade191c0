//! One wound, its stitches and the instruments, changed only by actions and by time.

mod acting;
mod stepping;

use super::advice::Guidance;
use super::checkpoint::as_json;
use super::hands::{Hands, NeedleHold, Stance};
use super::logbook::Logbook;
use super::materials::CORD;
use super::skills::carry::{Carry, Litter};
use super::skills::delivery::{Delivery, GRASPABLE_MM};
use super::skills::draw::Draw;
use super::skills::drive::Drive;
use super::skills::knot::Knotting;
use super::skills::level::Levelling;
use super::skills::loading;
use super::skills::pinch::Pinching;
use super::skills::running::{Chain, Run};
use super::skills::steady::Steadying;
use super::technique::{Handling, LOOPING};
use super::tying::Tying;
use super::{Advice, Aim, Field, Fold, Limb, Recording, Refusal, Settings, board, middle_y};
use crate::error::SettingError;
use crate::sim::World;
use crate::sim::collision::TISSUE_ONSET_MM;
use crate::sim::instrument::Tool;
use crate::sim::thread::Place;
use serde::{Deserialize, Serialize};

/// The lips are measured this far either way from the stitch. Further off, a tip or a neighbour may have shut them.
const SPAN_MM: f64 = 1.2;

/// A running simulation of one wound. A clone is a complete snapshot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Operation {
    pub(crate) world: World,
    #[serde(with = "as_json")]
    pub(crate) settings: Settings,
    pub(crate) hands: Hands,
    pub(crate) hold: NeedleHold,

    // The skills in hand.
    pub(crate) fold: Option<Fold>,
    pub(crate) drive: Option<Drive>,
    pub(crate) delivery: Option<Delivery>,
    pub(crate) draw: Draw,
    pub(crate) knot: Knotting,
    pub(crate) run: Option<Run>,
    pub(crate) carry: Option<Carry>,
    pub(crate) pinching: Pinching,
    pub(super) levelling: Levelling,
    steadying: Steadying,

    litter: Litter,

    /// Why assistance gave up on the last action, if it did.
    pub(crate) setback: Option<Refusal>,
    /// No skill is shown this, so it changes nothing that happens.
    pub(crate) guidance: Guidance,
    pub(crate) log: Logbook,
    last_y: f64,
    #[serde(with = "as_json")]
    pub(super) recording: Recording,
}

impl Operation {
    /// An open wound, with a loaded needle holder and forceps waiting above it.
    pub fn new(settings: Settings) -> Result<Self, SettingError> {
        settings.check()?;
        let (world, hold) = if settings.on_board { board::set_out(CORD) } else { loading::set_out(&settings) };
        Ok(Self {
            world,
            settings,
            hands: Hands::idle(),
            hold,
            fold: None,
            drive: None,
            delivery: None,
            draw: Draw::GENTLY,
            knot: Knotting::default(),
            run: None,
            carry: None,
            pinching: Pinching::default(),
            steadying: Steadying::default(),
            levelling: Levelling::default(),
            litter: Litter::default(),
            setback: None,
            guidance: Guidance::default(),
            log: Logbook::default(),
            last_y: 0.0,
            recording: Recording { settings, actions: Vec::new(), steps: 0 },
        })
    }

    /// Equal on every platform after the same actions at the same steps. It changes whenever the physics does.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    /// The least distance between the two sides' dermis at the stitch, or at whichever of its limbs is more open. It is
    /// negative if they overlap.
    pub fn gap_mm(&self) -> f64 {
        let bites = if self.run.is_some() { Vec::new() } else { self.field().bites() };
        let mut limbs = Vec::from_iter(bites.chunks_exact(2).filter_map(middle_y));
        limbs.dedup_by(|a, b| (*a - *b).abs() < SPAN_MM);
        let gap_at = |y| self.field().gap_at(y, SPAN_MM);
        limbs.into_iter().map(gap_at).reduce(f64::max).unwrap_or_else(|| gap_at(self.stitch_y()))
    }

    /// Whether the lips are near enough to press on each other.
    pub fn lips_meet(&self) -> bool {
        self.gap_mm() <= TISSUE_ONSET_MM
    }

    pub(crate) fn field(&self) -> Field<'_> {
        Field(&self.world)
    }

    pub(crate) fn advice(&self) -> Advice<'_> {
        Advice::on(self)
    }

    pub(crate) fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether a step has failed. It then takes no more.
    pub(crate) fn has_gone_wrong(&self) -> bool {
        self.world.gone_wrong
    }

    pub(crate) fn handling(&self) -> &'static Handling {
        self.run.as_ref().map_or(LOOPING, |run| &run.route.pattern.handling)
    }

    /// Whether there is a tail to tie the long end to, or a loop in its place.
    pub(crate) fn has_two_ends(&self) -> bool {
        self.handling().has_tail || self.field().last_loop_mm().is_some()
    }

    /// Where along the wound the stitch is, is about to be, or was last placed.
    pub(crate) fn stitch_y(&self) -> f64 {
        let begun = || middle_y(&self.field().bites()).or(self.fold.as_ref().map(|fold| fold.bite_y));
        self.run.as_ref().map(|run| run.route.y(&self.world)).or_else(begun).unwrap_or(self.last_y)
    }

    pub(crate) fn stance(&self) -> Stance {
        let (frame, edge) = (self.world.wound().frame(self.stitch_y()), self.fold.as_ref().map(|fold| fold.side));
        Stance { handling: self.handling(), frame, edge, hold: self.hold }
    }

    pub(crate) fn aim(&self) -> Option<Aim> {
        self.drive.map(|drive| drive.aim)
    }

    pub(crate) fn tying(&self) -> Option<&Tying> {
        self.knot.tying.as_ref()
    }

    pub(crate) fn chain(&self) -> Option<&Chain> {
        self.run.as_ref()?.chain.as_ref()
    }

    /// The strand that the forceps hold, or are on their way to.
    pub(crate) fn carried(&self) -> Option<Place> {
        self.hands.carried(&self.world).filter(|_| self.chain().is_none())
    }

    /// The limb of a stitch on the skin that would come out next, working from `y`.
    pub(crate) fn limb(&self, y: Option<f64>) -> Option<Limb> {
        Limb::next(&self.world, self.carried(), y.unwrap_or(self.last_y)).filter(|_| self.is_between_stitches())
    }

    /// What is being asked for on the ends of a throw, or on a run.
    pub(crate) fn tension_n(&self) -> Option<f64> {
        self.tying().map(|tying| tying.pull.tension_n).or_else(|| self.run.as_ref()?.tension_n())
    }

    /// Whether the needle is aimed, or is being delivered.
    pub(crate) fn is_biting(&self) -> bool {
        self.drive.is_some() || self.delivery.is_some()
    }

    pub(crate) fn is_between_stitches(&self) -> bool {
        let is_on_post = self.field().is_board() && self.field().is_threaded();
        self.fold.is_none() && self.drive.is_none() && self.field().crossings().is_empty() && !is_on_post
    }

    /// Whether the holder has let go of the needle and failed to take it again.
    pub(crate) fn needle_dropped(&self) -> bool {
        let is_changing_hold = self.delivery.is_some() || self.drive.is_some() && self.hands.is_busy(Tool::Holder);
        !is_changing_hold && !Tool::ALL.into_iter().any(|tool| self.world.has_needle(tool))
    }

    /// Whether it is too late to aim. A waiting needle that has only come to rest against the tissue can still be moved.
    pub(crate) fn needle_is_in(&self) -> bool {
        let is_resting = self.drive.is_some_and(|drive| drive.is_waiting()) && self.field().needle_only_touches();
        self.field().needle_in_tissue() && !is_resting
    }

    /// Whether the needle is in the tissue with no circle to drive it on.
    pub(crate) fn needle_stuck(&self) -> bool {
        !self.is_biting() && self.field().needle_in_tissue()
    }

    pub(crate) fn can_deliver(&self) -> bool {
        self.field().emerged_mm() >= GRASPABLE_MM || self.needle_dropped()
    }

    /// Whether a throw is on its way.
    fn is_laying(&self) -> bool {
        self.tying().is_some_and(|tying| !tying.is_laid()) || self.chain().is_some_and(Chain::is_moving)
    }

    /// Whether assistance is still carrying out an action.
    pub(crate) fn busy(&self) -> bool {
        self.hands.any_is_busy() || self.is_laying() || self.pinching.is_busy()
    }

    /// Whether that is one which the student can only watch.
    pub(crate) fn is_assisting(&self) -> bool {
        let is_tidying = self.hands.is_clearing_up() || self.hands.is_routing();
        self.delivery.is_some() || is_tidying || self.is_laying() || self.pinching.is_busy()
    }

    /// Whether each hand has got where it was sent, or been stopped.
    pub(crate) fn at_goals(&self) -> bool {
        !self.busy()
            && self.fold.as_ref().is_none_or(|fold| !fold.is_moving())
            && self.drive.is_none_or(|drive| !drive.is_on_its_way() || self.needle_dropped())
            && self.tying().is_none_or(|tying| tying.is_tight(&self.world))
            && self.run.as_ref().is_none_or(Run::is_steady)
            && Tool::ALL.into_iter().all(|tool| self.world.is_at_rest(tool))
    }
}
