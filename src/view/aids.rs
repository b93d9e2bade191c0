//! The aids to an aim: the rings, the predicted track, and the surfaces that it crosses.

use super::{Pane, Session};
use crate::geometry::Pose;
use crate::procedure::tying::Standing;
use crate::procedure::{Aim, Crossing, Miss, STANDOFF_MM, Stage};
use crate::sim::tissue::{Side, Surface};
use glam::{DVec2, DVec3};
use serde::Serialize;

/// The angle is set by dragging the predicted track, this far past the entry.
pub const STEERING_MM: f64 = 6.5;
/// How far ahead of the tip the track is predicted.
const LOOK_AHEAD_MM: f64 = STEERING_MM + STANDOFF_MM;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    predicted: bool,
    entering: bool,
    side: Side,
    surface: Surface,
    back_mm: f64,
    depth_mm: f64,
}

/// A suggested place for the needle to enter or leave.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ring {
    pub pane: Pane,
    #[cfg_attr(test, ts(as = "[f64; 2]"))]
    pub at: DVec2,
    pub entry: bool,
    /// Whether the needle is aimed through it.
    hit: bool,
}

#[derive(Clone, Copy)]
pub struct Aids<'a>(pub &'a Session);

impl Aids<'_> {
    /// The aim in whose plane the section is cut: the needle's, or until it has one, that through both rings.
    pub fn aim_shown(self) -> Option<Aim> {
        let is_ringed = self.0.next.stage == Stage::Aim && self.0.aided();
        self.0.operation.aim().or_else(|| is_ringed.then(|| self.0.operation.advice().ideal_aim())?)
    }

    /// Where the knot is, or will be.
    pub fn knot_site(self) -> DVec3 {
        let world = &self.0.operation.world;
        Standing::of(world).map_or(world.wound().frame(self.0.section_y()).origin, |standing| standing.site(world))
    }

    /// The place that instruments should not hide.
    pub fn focus(self) -> DVec3 {
        self.aim_shown().map_or_else(|| self.knot_site(), |aim| aim.entry)
    }

    /// The pose from which the needle would be driven on.
    fn driving_pose(self) -> Option<Pose> {
        let (operation, world) = (&self.0.operation, &self.0.operation.world);
        let drive = operation.drive.filter(|_| self.0.aided() && operation.chain().is_none())?;
        let (shape, is_turning) = (world.needle().shape, drive.mm >= drive.aim.held_mm(&world.needle().shape));
        Some(match operation.needle_is_in() {
            true if is_turning => world.needle_pose(),
            inside => shape.driven(&drive.aim.pose(&shape), if inside { drive.mm } else { drive.mm.min(-0.2) }),
        })
    }

    /// Where the tip would go, if the tissue kept still.
    pub fn predicted_track(self) -> Vec<DVec3> {
        let shape = self.0.operation.world.needle().shape;
        let track = |pose: Pose| (0..=32).map(move |i| pose.point(shape.local(-LOOK_AHEAD_MM * f64::from(i) / 32.0)));
        self.driving_pose().filter(|_| self.0.next.stage != Stage::Deliver).into_iter().flat_map(track).collect()
    }

    /// The crossings made so far, then the predicted ones as far as the next way out.
    pub fn passages(self) -> Vec<Passage> {
        let (field, look) = (self.0.operation.field(), self.0.panes.look);
        let mut ahead = self.driving_pose().map_or(Vec::new(), |pose| field.predict(&pose, LOOK_AHEAD_MM));
        ahead.truncate(ahead.iter().position(|crossing| !crossing.entering).map_or(ahead.len(), |exit| exit + 1));
        let made = if self.0.aided() { field.crossings() } else { Vec::new() };
        let made = &made[made.len().saturating_sub(self.0.operation.handling().crossings)..];
        let passage = |(&Crossing { entering, side, surface, back_mm, depth_mm, .. }, predicted)| Passage {
            predicted,
            entering,
            side: look.side(side),
            surface,
            back_mm,
            depth_mm,
        };
        made.iter().map(|at| (at, false)).chain(ahead.iter().map(|at| (at, true))).map(passage).collect()
    }

    pub fn rings(self) -> Vec<Ring> {
        let (operation, panes) = (&self.0.operation, &self.0.panes);
        let is_aiming = matches!(self.0.next.stage, Stage::Aim | Stage::Drive) && self.0.aided();
        let Some((_, [entry, exit, _])) = operation.advice().targets().filter(|_| is_aiming) else { return Vec::new() };
        let miss = operation.advice().miss().map(|(miss, _)| miss);
        let is_in =
            operation.drive.is_some() && !matches!(miss, Some(Miss::Entry | Miss::Line)) && !self.0.next.backs_out();
        let targets = [(exit, false, is_in && miss != Some(Miss::Angle)), (entry, true, is_in)];
        let shown = &targets[..if operation.needle_is_in() { 1 } else { 2 }];
        let ring = |pane, &(at, entry, hit)| Ring { pane, at: panes.handed(pane, panes.to_px(pane, at)), entry, hit };
        [Pane::Section, Pane::Field].into_iter().flat_map(|pane| shown.iter().map(move |at| ring(pane, at))).collect()
    }
}
