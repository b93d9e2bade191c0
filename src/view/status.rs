//! Everything that the page shows outside the canvas, gathered once a frame. The page supplies the words.

use super::choices::Kit;
use super::controls::Offer;
use super::handles::{Grip, Handle, STEERING_MM};
use super::look::{FULL_STRAIN, FULL_TENSION_N, View};
use super::playback::Reel;
use super::readout::Readout;
use super::section::Drawing;
use super::session::Notice;
use super::{Pane, Session};
use crate::geometry::Pose;
use crate::lesson::Drill;
use crate::procedure::tying::Phase;
use crate::procedure::{CHAIN_THROWS, ChainPhase, Crossing, LOCKING_TURNS, STANDOFF_MM, Stage, Technique, Throw};
use crate::sim::instrument::Tool;
use crate::sim::tissue::{Side, Surface};
use glam::{DVec2, DVec3};
use serde::Serialize;

/// How far ahead of the tip the track is predicted.
const LOOK_AHEAD_MM: f64 = STEERING_MM + STANDOFF_MM;
/// An aim that passes this near a target is on it.
const ON_TARGET_MM: f64 = 0.2;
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
    drill: Option<Drill>,
    toured: bool,
    reel: Option<Reel>,
    paused: bool,
    can: Can,
    aiming: Option<Aiming>,
    run: Option<Run>,
    /// How many sides have been bitten, and which is next.
    sides_bitten: usize,
    next_side: Option<Side>,
    needle_in_tissue: bool,
    needle_dropped: bool,
    /// Whether assistance is at work, and whether everything has caught up with what was asked.
    assisting: bool,
    settled: bool,
    demonstrating: bool,
    notice: Option<Notice>,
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
    carrying: bool,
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

/// What an aim needs next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aiming {
    MoveEntry,
    TurnAngle,
    OnTarget,
    /// The needle has gone through the wrong surface.
    Strayed,
    /// It has been driven as far as it goes, and the tip has not come out.
    Lost,
}

/// A running stitch.
#[derive(Serialize)]
struct Run {
    bites: usize,
    sinking: bool,
    phase: Option<ChainPhase>,
    /// What to pull it to, unless that is until the lips meet.
    asks: Option<f64>,
    /// Each count is of those made, and of those needed.
    throws: [usize; 2],
    turns: [usize; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Passage {
    predicted: bool,
    entering: bool,
    side: Side,
    surface: Surface,
    back_mm: f64,
    depth_mm: f64,
}

/// A suggested place for the needle to enter or leave.
#[derive(Serialize)]
pub struct Ring {
    pub pane: Pane,
    pub at: DVec2,
    pub entry: bool,
    /// Whether the needle is aimed through it.
    hit: bool,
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

    /// The pose from which the needle would be driven on.
    fn driving_pose(&self) -> Option<Pose> {
        let operation = &self.operation;
        let waiting =
            self.aimed_pose(operation.drive_mm.min(-0.2)).filter(|_| self.aided() && operation.chain().is_none())?;
        Some(if operation.needle_in_tissue() { operation.needle().pose(&operation.world.points) } else { waiting })
    }

    /// Where the tip would go, if the tissue kept still.
    pub fn predicted_track(&self) -> Vec<DVec3> {
        let shape = self.operation.needle().shape;
        let pose = self.driving_pose().filter(|_| self.stage != Stage::Deliver);
        pose.map_or(Vec::new(), |pose| {
            (0..=32).map(|i| pose.point(shape.local(-LOOK_AHEAD_MM * f64::from(i) / 32.0))).collect()
        })
    }

    pub(super) fn is_settled(&self) -> bool {
        (self.operation.at_goals() || self.is_resting()) && self.tutor.is_none() && self.views_settled()
    }

    pub(super) fn aiming(&self) -> Option<Aiming> {
        let [entry, exit] = self.operation.aim_errors_mm().filter(|_| self.aided())?;
        Some(match () {
            () if self.operation.has_strayed() => Aiming::Strayed,
            () if self.operation.tip_is_lost() => Aiming::Lost,
            () if self.operation.needle_in_tissue() => Aiming::OnTarget,
            () if entry > ON_TARGET_MM => Aiming::MoveEntry,
            () if exit > ON_TARGET_MM => Aiming::TurnAngle,
            () => Aiming::OnTarget,
        })
    }

    pub fn status(&self) -> Status<'_> {
        let (operation, world) = (&self.operation, &self.operation.world);
        let tenting = world.track().pairs.last().and_then(|pair| pair.intact);
        let (chain, begun) = (operation.chain(), self.history.can_undo(operation.recording(), self.study.start_step));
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
            drill: self.drill(),
            toured: self.has_toured(),
            reel: self.reel(),
            paused: self.paused,
            can: Can {
                undo: self.can_undo(),
                show_step: self.can_show_step() && !self.assisting(),
                replay: self.can_replay(),
                debrief: self.readout.stitches > 0
                    && self.work().is_some()
                    && (self.aided() || begun && self.planned.is_none()),
                act: self.hands_on(),
            },
            aiming: self.aiming(),
            run: operation.running.as_ref().map(|_| Run {
                bites: operation.run_bites().len(),
                sinking: operation.is_sinking(),
                asks: operation.run_asks_n(),
                phase: chain.map(|chain| chain.phase),
                throws: [chain.map_or(0, |chain| chain.throws), CHAIN_THROWS],
                turns: [chain.map_or(0, |chain| chain.turns), LOCKING_TURNS],
            }),
            sides_bitten: usize::from(operation.next_side().is_some()) + usize::from(operation.bitten_on_both_sides()),
            next_side: operation.next_side().map(|side| self.look.side(side)),
            needle_in_tissue: operation.needle_in_tissue(),
            needle_dropped: operation.needle_dropped(),
            assisting: self.assisting(),
            settled: self.is_settled(),
            demonstrating: self.is_tutored(),
            notice: self.notice,
            force_n: operation
                .instrument(if self.stage == Stage::Fold || operation.carried().is_some() {
                    Tool::Forceps
                } else {
                    Tool::Holder
                })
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
            carrying: operation.carried().is_some(),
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

    /// The crossings made so far, then the predicted ones as far as the next way out.
    fn passages(&self) -> Vec<Passage> {
        let mut ahead = self.driving_pose().map_or(Vec::new(), |pose| self.operation.predict(&pose, LOOK_AHEAD_MM));
        ahead.truncate(ahead.iter().position(|crossing| !crossing.entering).map_or(ahead.len(), |exit| exit + 1));
        let passage = |predicted| {
            move |Crossing { entering, side, surface, back_mm, depth_mm, .. }| Passage {
                predicted,
                entering,
                side: self.look.side(side),
                surface,
                back_mm,
                depth_mm,
            }
        };
        let made = if self.aided() { self.operation.crossings() } else { Vec::new() };
        made[made.len().saturating_sub(if self.operation.running.is_some() { 2 } else { 6 })..]
            .iter()
            .copied()
            .map(passage(false))
            .chain(ahead.into_iter().map(passage(true)))
            .collect()
    }

    /// A handle that is being dragged stays under the pointer. The others make way, unless a second finger could use them.
    pub(super) fn shown_handles(&self) -> Vec<Handle> {
        let dragged = self.touches.iter().filter(|touch| touch.slides()).filter_map(|touch| {
            touch.handle.map(|(grip, was)| Handle::new(grip, touch.pane, vec![was + touch.at - touch.start]))
        });
        let mut shown = Vec::from_iter(dragged);
        if self.tutor.is_none() && shown.iter().all(|handle| handle.grip.folds()) {
            let folding = !shown.is_empty();
            shown.extend(self.handles().into_iter().filter(|handle| !(folding && handle.grip.folds())));
        }
        for Handle { grip, pane, at, path, .. } in &mut shown {
            path.iter_mut().chain([at]).for_each(|point| *point = self.handed(*pane, *point));
            *grip = match *grip {
                Grip::LeftEdge if self.look.left_handed => Grip::RightEdge,
                Grip::RightEdge if self.look.left_handed => Grip::LeftEdge,
                grip => grip,
            };
        }
        shown
    }

    pub(super) fn rings(&self) -> Vec<Ring> {
        let targets =
            self.operation.bite_targets().filter(|_| matches!(self.stage, Stage::Aim | Stage::Drive) && self.aided());
        let Some([entry, exit]) = targets else { return Vec::new() };
        let aiming = self.aiming();
        let hits = [matches!(aiming, Some(Aiming::TurnAngle | Aiming::OnTarget)), aiming == Some(Aiming::OnTarget)];
        let targets = [(exit, false, hits[1]), (entry, true, hits[0])];
        let shown = &targets[..if self.operation.needle_in_tissue() { 1 } else { 2 }];
        let ring =
            |pane, &(point, entry, hit)| Ring { pane, at: self.handed(pane, self.to_px(pane, point)), entry, hit };
        [Pane::Section, Pane::Field]
            .into_iter()
            .flat_map(|pane| shown.iter().map(move |target| ring(pane, target)))
            .collect()
    }
}
