//! The aids to an aim: the rings, the predicted track, and the surfaces that it crosses.

use super::handles::STEERING_MM;
use super::{Pane, Session};
use crate::geometry::Pose;
use crate::procedure::{Crossing, STANDOFF_MM, Stage};
use crate::sim::tissue::{Side, Surface};
use glam::{DVec2, DVec3};
use serde::Serialize;

/// How far ahead of the tip the track is predicted.
const LOOK_AHEAD_MM: f64 = STEERING_MM + STANDOFF_MM;
/// An aim that passes this near a target is on it.
const ON_TARGET_MM: f64 = 0.2;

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

#[derive(Serialize)]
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
pub struct Ring {
    pub pane: Pane,
    pub at: DVec2,
    pub entry: bool,
    /// Whether the needle is aimed through it.
    hit: bool,
}

impl Session {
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

    /// The crossings made so far, then the predicted ones as far as the next way out.
    pub(super) fn passages(&self) -> Vec<Passage> {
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
