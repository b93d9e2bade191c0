//! Everything that the page shows outside the canvas, gathered once a frame. The page supplies the words.

use super::choices::Mode;
use super::controls::Offer;
use super::handles::{Handle, STEERING_MM};
use super::readout::Readout;
use super::section::Drawing;
use super::session::Notice;
use super::{Pane, Session};
use crate::geometry::Pose;
use crate::procedure::tying::Phase;
use crate::procedure::{Crossing, STANDOFF_MM, Stage, Throw};
use crate::sim::instrument::Tool;
use crate::sim::tissue::{Side, Surface};
use glam::{DVec2, DVec3};
use serde::Serialize;

/// How far ahead of the tip the track is predicted.
const LOOK_AHEAD_MM: f64 = STEERING_MM + STANDOFF_MM;
/// A pull above this share of what breaks the thread gets a warning.
const NEAR_BREAKING: f64 = 0.8;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    stage: Stage,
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
    mode: Mode,
    /// Of the throw in hand.
    phase: Option<Phase>,
    next_throw: Throw,
    throws_made: usize,
    throws_needed: usize,
    /// What a later throw should be pulled to.
    seating_n: f64,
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
struct Ring {
    pane: Pane,
    at: DVec2,
    entry: bool,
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
        let laying = operation.tying.as_ref().is_some_and(|tying| !tying.is_laid());
        operation.delivering() || operation.clearing_up() || operation.routing() || laying
    }

    /// The pose from which the needle would be driven on.
    fn driving_pose(&self) -> Option<Pose> {
        let operation = &self.operation;
        let waiting = self.aimed_pose(operation.drive_mm.min(-0.2))?;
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

    pub fn status(&self) -> Status<'_> {
        let (operation, world) = (&self.operation, &self.operation.world);
        let tenting = world.track().pairs.last().and_then(|pair| pair.intact);
        Status {
            stage: self.stage,
            sides_bitten: usize::from(operation.next_side().is_some()) + usize::from(operation.bitten_on_both_sides()),
            next_side: operation.next_side(),
            needle_in_tissue: operation.needle_in_tissue(),
            needle_dropped: operation.needle_dropped(),
            assisting: self.assisting(),
            settled: operation.at_goals() && self.views_settled(),
            demonstrating: self.demonstration.is_some(),
            notice: self.notice,
            force_n: operation
                .instrument(if self.stage == Stage::Fold || operation.carried().is_some() {
                    Tool::Forceps
                } else {
                    Tool::Holder
                })
                .force_range[1],
            gives_way_n: tenting,
            mode: self.choices.mode,
            phase: operation.tying.as_ref().map(|tying| tying.phase),
            next_throw: self.choices.throw,
            throws_made: operation.throws.len(),
            throws_needed: operation.throws_needed(),
            seating_n: operation.seating_n(),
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
            section: self.section.draw(operation, &self.predicted_track()),
            census: self.inspect.map(|_| Census {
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
                side,
                surface,
                back_mm,
                depth_mm,
            }
        };
        self.operation.crossings().into_iter().map(passage(false)).chain(ahead.into_iter().map(passage(true))).collect()
    }

    /// A handle that is being dragged stays under the pointer, and the others make way.
    fn shown_handles(&self) -> Vec<Handle> {
        let dragged = self.touches.iter().filter(|touch| touch.slides()).filter_map(|touch| {
            touch.handle.map(|(grip, was)| Handle::new(grip, touch.pane, vec![was + touch.at - touch.start]))
        });
        let dragged: Vec<Handle> = dragged.collect();
        if self.demonstration.is_some() || !dragged.is_empty() { dragged } else { self.handles() }
    }

    fn rings(&self) -> Vec<Ring> {
        let targets = self.operation.bite_targets().filter(|_| matches!(self.stage, Stage::Aim | Stage::Drive));
        let Some([entry, exit]) = targets else { return Vec::new() };
        let ring = |pane, point, entry| Ring { pane, at: self.to_px(pane, point), entry };
        let mut rings = vec![ring(Pane::Section, exit, false)];
        if !self.operation.needle_in_tissue() {
            rings.push(ring(Pane::Section, entry, true));
        }
        rings
    }
}
