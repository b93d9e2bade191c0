//! Everything that the page shows outside the canvas, gathered once a frame. The page supplies the words.

use super::Session;
use super::aiming::{Aiming, Passage, Ring};
use super::choices::Kit;
use super::controls::Offer;
use super::handles::Handle;
use super::look::{FULL_STRAIN, FULL_TENSION_N, View};
use super::playback::Reel;
use super::readout::Readout;
use super::section::Drawing;
use super::session::Notice;
use crate::lesson::{Aid, Drill};
use crate::procedure::tying::Phase;
use crate::procedure::{CHAIN_THROWS, ChainPhase, Draw, LOCKING_TURNS, Pass, Stage, Technique, Throw};
use crate::sim::instrument::Tool;
use crate::sim::tissue::Side;
use serde::Serialize;

/// A pull above this share of what breaks the thread gets a warning.
const NEAR_BREAKING: f64 = 0.9;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    ticks: u32,
    /// Whether this is the last until something changes.
    idle: bool,
    view: View,
    /// The tops of the colour maps of tension and of strain.
    full_scale: (f64, f32),
    stage: Stage,
    technique: Technique,
    /// Whether there are aids, and a section.
    aided: bool,
    sectioned: bool,
    /// Whether the lesson wants another stitch, and whether the student has yet to do anything.
    wanted: bool,
    untouched: bool,
    /// Whether any step of this try has been shown.
    shown: bool,
    /// Whether every stitch of a whole closure is in, and the wound still gapes.
    gaping: bool,
    drill: Option<Drill>,
    toured: bool,
    reel: Option<Reel>,
    paused: bool,
    can: Can,
    aiming: Option<Aiming>,
    draw: Option<Draw>,
    run: Option<Run>,
    /// How many sides have been bitten, and which is next.
    sides_bitten: usize,
    next_side: Option<Side>,
    /// Whether the untied ends are on either side of the bridge.
    straddling: bool,
    needle_in_tissue: bool,
    needle_dropped: bool,
    /// Whether assistance is at work, and whether everything has caught up with what was asked.
    assisting: bool,
    settled: bool,
    demonstrating: bool,
    notice: Option<Notice>,
    gauge: Gauge,
    force_n: f64,
    /// What the surface that the tip is tenting can bear.
    gives_way_n: Option<f64>,
    kit: Kit,
    /// Of the throw in hand.
    phase: Option<Phase>,
    next_throw: Throw,
    throws_made: usize,
    throws_needed: usize,
    /// What a later throw should be pulled to.
    seating_n: f64,
    /// What the first should be, once the lips have met.
    bedding_n: Option<f64>,
    near_breaking: bool,
    /// Whether there is a cut stitch to draw out.
    leftovers: bool,
    #[serde(flatten)]
    readout: &'a Readout,
    /// The needle's end and the tail.
    ends_mm: Option<[f64; 2]>,
    crossings: Vec<Passage>,
    handles: Vec<Handle>,
    rings: Vec<Ring>,
    offers: Vec<Offer>,
    section: Drawing,
    census: Option<Census>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Can {
    undo: bool,
    show_step: bool,
    replay: bool,
    debrief: bool,
    act: bool,
}

/// What the force is on.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Gauge {
    Forceps,
    Needle,
    Tenting,
    Thread,
}

/// A running stitch.
#[derive(Serialize)]
struct Run {
    bites: usize,
    pass: Pass,
    phase: Option<ChainPhase>,
    /// What to pull it to, unless that is until the lips meet.
    asks: Option<f64>,
    /// Each count is of those made, and of those needed.
    throws: [usize; 2],
    turns: [usize; 2],
}

#[derive(Serialize)]
struct Census {
    tetrahedra: usize,
    kdops: usize,
    contacts: usize,
    pairs: usize,
}

impl Session {
    /// Whether assistance is carrying out something that the student can only watch.
    pub(super) fn assisting(&self) -> bool {
        let operation = &self.operation;
        operation.delivering() || operation.clearing_up() || operation.routing() || operation.laying()
    }

    pub(super) fn is_settled(&self) -> bool {
        (self.operation.at_goals() || self.is_resting()) && self.tutor.is_none() && self.views_settled()
    }

    pub fn status(&self) -> Status<'_> {
        let (operation, world) = (&self.operation, &self.operation.world);
        let tenting = world.track().pairs.last().and_then(|pair| pair.intact);
        let (chain, begun) = (operation.chain(), self.history.can_undo(operation.recording(), self.study.start_step));
        let has_result =
            self.readout.stitches > 0 && (self.study.has(Aid::Guidance) || begun && self.planned.is_none());
        let gauge = match self.stage {
            _ if tenting.is_some() => Gauge::Tenting,
            _ if operation.carried().is_some() => Gauge::Forceps,
            Stage::Fold => Gauge::Forceps,
            Stage::Fresh | Stage::Aim | Stage::Drive | Stage::Deliver => Gauge::Needle,
            _ => Gauge::Thread,
        };
        Status {
            ticks: self.ticks,
            idle: self.is_idle(),
            view: self.view(),
            full_scale: (FULL_TENSION_N, FULL_STRAIN),
            stage: self.stage,
            technique: operation.intent.technique,
            aided: self.aided(),
            sectioned: self.shows_section(),
            wanted: self.planned.is_some(),
            untouched: !begun,
            shown: !self.is_own_work(),
            gaping: self.gaping_y().is_some(),
            drill: self.drill(),
            toured: self.has_toured(),
            reel: self.reel(),
            paused: self.paused,
            can: Can {
                undo: self.can_undo(),
                show_step: self.can_show_step() && !self.assisting(),
                replay: self.can_replay(),
                debrief: self.work().is_some() && (has_result || self.outdated && self.has_stored_result),
                act: self.hands_on(),
            },
            aiming: self.aiming(),
            draw: operation.draw_due(),
            run: operation.run_pass().map(|pass| Run {
                bites: operation.run_bites().len(),
                pass,
                asks: operation.run_asks_n(),
                phase: chain.map(|chain| chain.phase),
                throws: [chain.map_or(0, |chain| chain.throws), CHAIN_THROWS],
                turns: [chain.map_or(0, |chain| chain.turns), LOCKING_TURNS],
            }),
            sides_bitten: usize::from(operation.next_side().is_some()) + usize::from(operation.bitten_on_both_sides()),
            next_side: operation.next_side().map(|side| self.look.side(side)),
            straddling: self.stage == Stage::Wrap && operation.straddling_tail().is_some(),
            needle_in_tissue: operation.needle_in_tissue(),
            needle_dropped: operation.needle_dropped(),
            assisting: self.assisting(),
            settled: self.is_settled(),
            demonstrating: self.is_tutored(),
            notice: self.notice,
            gauge,
            force_n: operation
                .instrument(if gauge == Gauge::Forceps { Tool::Forceps } else { Tool::Holder })
                .force_range[1],
            gives_way_n: tenting,
            kit: self.choices.kit,
            phase: operation.tying.as_ref().map(|tying| tying.phase),
            next_throw: self.choices.throw,
            throws_made: operation.throws.len(),
            throws_needed: operation.throws_needed(),
            seating_n: operation.seating_n(),
            bedding_n: operation.bedding_n(),
            near_breaking: operation
                .tying
                .as_ref()
                .is_some_and(|tying| tying.tension_n > NEAR_BREAKING * world.thread().material.knot_pull_n),
            leftovers: !operation.cut_stitches().is_empty(),
            readout: &self.readout,
            ends_mm: operation.free_ends_mm().filter(|_| !operation.needle_in_tissue()),
            crossings: self.passages(),
            handles: self.shown_handles(),
            rings: self.rings(),
            offers: self.offers(),
            section: if self.shows_section() {
                self.section.draw(operation, &self.predicted_track())
            } else {
                Drawing::default()
            },
            census: self.inspect().map(|_| Census {
                tetrahedra: world.tissue.mesh.tets.len(),
                kdops: world.collisions.trees().map(|tree| tree.len()).sum(),
                contacts: world.collisions.touching(&world.points).count(),
                pairs: world.pieces.iter().map(|piece| piece.track.pairs.len()).sum(),
            }),
        }
    }
}
