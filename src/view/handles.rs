//! The places that can be dragged or tapped at each stage. Each asks for at most two of the needle's six freedoms.

use super::{Pane, Session};
use crate::geometry::Pose;
use crate::procedure::{Fold, STANDOFF_MM, Stage};
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::Serialize;

/// The angle is set by dragging the predicted track, this far past the entry.
pub const STEERING_MM: f64 = 6.5;
/// The handles for drawing and pulling sit on the thread, this far from the tissue.
const ON_THREAD_MM: f64 = 11.0;
const ARROW_PX: f64 = 85.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grip {
    LeftEdge,
    RightEdge,
    Fold,
    Angle,
    Drive,
    Deliver,
    Draw,
    Cross,
    Pull,
}

#[derive(Clone, Debug, Serialize)]
pub struct Handle {
    pub grip: Grip,
    pub pane: Pane,
    pub at: DVec2,
    /// The way to drag it, from `at` onwards. Empty for a tap.
    pub path: Vec<DVec2>,
}

impl Session {
    pub(super) fn to_px(&self, pane: Pane, point: DVec3) -> DVec2 {
        match pane {
            Pane::Field => self.camera.to_px(point),
            Pane::Section => self.section.to_px(point),
        }
    }

    /// The needle's pose when driven `mm` past the aimed entry.
    pub(super) fn aimed_pose(&self, mm: f64) -> Option<Pose> {
        let shape = self.operation.needle().shape;
        Some(shape.driven(&self.operation.aim?.pose(&shape), mm))
    }

    /// Where the holder's jaws are then.
    pub(super) fn holder_when_driven(&self, mm: f64) -> DVec3 {
        let held_at = self.operation.needle().shape.local(self.operation.held_at_mm);
        self.aimed_pose(mm).map_or(DVec3::ZERO, |pose| pose.point(held_at))
    }

    /// From the edge at `start`, lying flat, to the edge rolled right back.
    pub(super) fn fold_chord(&self, side: Side, start: DVec3) -> [DVec2; 2] {
        [start, start + Fold::offset(side, 1.0)].map(|point| self.camera.to_px(point))
    }

    pub(super) fn handles(&self) -> Vec<Handle> {
        let operation = &self.operation;
        let mut handles = Vec::new();
        let mut add = |grip, pane, points: &[DVec3]| {
            let path: Vec<DVec2> = points.iter().map(|&point| self.to_px(pane, point)).collect();
            handles.push(Handle { grip, pane, at: path[0], path: if path.len() > 1 { path } else { Vec::new() } });
        };
        let on_suture = |along: f64| operation.suture().position_at(along, &operation.world.points);
        let outwards = |from: DVec3, direction: DVec3| {
            let px_per_mm = self.camera.to_px(from + direction).distance(self.camera.to_px(from));
            [from, from + direction * (ARROW_PX / px_per_mm).min(20.0)]
        };
        let pairs = &operation.world.track.pairs;
        let ends = pairs
            .last()
            .zip(pairs.first())
            .map(|(last, first)| [(last.along - ON_THREAD_MM).max(6.0), first.along + ON_THREAD_MM]);

        match self.stage {
            _ if operation.delivering() => {}
            Stage::Fold => self.add_fold_handles(&mut add),
            Stage::Aim | Stage::Drive | Stage::Deliver => {
                if let Some(pose) = self.aimed_pose(0.0) {
                    let arc: Vec<DVec3> =
                        (0..=8).map(|i| self.holder_when_driven(operation.drive_mm + 0.5 * f64::from(i))).collect();
                    let arc = if self.stage == Stage::Deliver { &arc[..1] } else { &arc };
                    [Pane::Section, Pane::Field].into_iter().for_each(|pane| add(Grip::Drive, pane, arc));
                    if !operation.needle_in_tissue() && operation.drive_mm <= -STANDOFF_MM / 2.0 {
                        add(Grip::Angle, Pane::Section, &[pose.point(operation.needle().shape.local(-STEERING_MM))]);
                    }
                }
                if operation.can_deliver() {
                    [Pane::Section, Pane::Field]
                        .into_iter()
                        .for_each(|pane| add(Grip::Deliver, pane, &[on_suture(0.0)]));
                }
            }
            Stage::Draw => {
                let way = (operation.draw_goal(1.0) - operation.draw_goal(0.0)).normalize();
                let exit = operation.crossings().last().map_or(DVec3::ZERO, |exit| exit.position);
                add(Grip::Draw, Pane::Field, &outwards(exit + way * 6.0, way));
            }
            Stage::Cross if operation.ends.is_none() => {
                ends.iter().for_each(|ends| add(Grip::Cross, Pane::Field, &[on_suture(ends[1])]))
            }
            Stage::Cross => {}
            Stage::Pull | Stage::Closed => {
                for (along, direction) in
                    ends.into_iter().flatten().zip(operation.ends.into_iter().flat_map(|ends| ends.directions))
                {
                    add(Grip::Pull, Pane::Field, &outwards(on_suture(along), direction));
                }
            }
        }
        handles
    }

    fn add_fold_handles(&self, add: &mut impl FnMut(Grip, Pane, &[DVec3])) {
        let operation = &self.operation;
        let due = |side: Side| operation.is_due(side);
        if let Some(fold) = operation.fold.as_ref().filter(|fold| due(fold.side)) {
            let (start, chord) = (fold.origin(operation), Fold::offset(fold.side, 1.0));
            return add(Grip::Fold, Pane::Field, &[start + chord * fold.wanted, start + chord]);
        }
        for (side, grip) in
            [(Side::Left, Grip::LeftEdge), (Side::Right, Grip::RightEdge)].into_iter().filter(|&(side, _)| due(side))
        {
            let start = operation.settings.wound().place(side, 1.5, operation.next_hold().1, 0.0);
            add(grip, Pane::Field, &[start, start + Fold::offset(side, 1.0)]);
        }
    }
}
