//! The places that can be dragged or tapped at each stage. Each asks for at most two of the needle's six freedoms.

use super::choices::Kit;
use super::{Pane, Session};
use crate::geometry::Pose;
use crate::procedure::tying::Standing;
use crate::procedure::{Fold, STANDOFF_MM, Stage, Technique, Wrap};
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::Serialize;

/// The angle is set by dragging the predicted track, this far past the entry.
pub const STEERING_MM: f64 = 6.5;
/// From the knot, as shares of the view's radius: the handles for pulling, which sit on the thread, and the one that
/// says where the tail is to go.
const PULLING: f64 = 0.47;
const DIRECTION: f64 = 0.8;
/// The circle that a wrap is drawn round is this big, and this far to the right of the knot.
pub const WRAP_RADIUS_PX: f64 = 40.0;
const WRAP_OFFSET_PX: f64 = 105.0;
/// An end's handle is this far from the tissue.
const ON_END_MM: f64 = 10.0;
pub const ARROW_PX: f64 = 85.0;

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
    Route,
    Wrap,
    Direction,
    Pull,
    CutEars,
    CutTail,
    Chain,
    Lock,
    CutFlush,
    Strand,
}

impl Grip {
    /// Whether it moves the forceps alone, which leaves the holder to another finger.
    pub fn folds(self) -> bool {
        matches!(self, Self::LeftEdge | Self::RightEdge | Self::Fold)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Handle {
    pub grip: Grip,
    pub pane: Pane,
    pub at: DVec2,
    /// The way to drag it, from `at` onwards. Empty for a tap.
    pub path: Vec<DVec2>,
    /// The strand that it is on.
    #[serde(skip)]
    pub place: Option<Place>,
}

impl Handle {
    /// At the first of `path`.
    pub fn new(grip: Grip, pane: Pane, path: Vec<DVec2>) -> Self {
        Self { grip, pane, at: path[0], path: if path.len() > 1 { path } else { Vec::new() }, place: None }
    }
}

impl Session {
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

    pub(super) fn to_px(&self, pane: Pane, point: DVec3) -> DVec2 {
        match pane {
            Pane::Field => self.camera.to_px(point),
            Pane::Section => self.section.to_px(point),
        }
    }

    /// A place in a pane as the student sees it, or the other way about.
    pub(super) fn handed(&self, pane: Pane, at: DVec2) -> DVec2 {
        self.look.px(at, if pane == Pane::Field { self.camera.size } else { self.section.size })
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

    /// Where the knot is, or will be.
    pub(super) fn knot_site(&self) -> DVec3 {
        let world = &self.operation.world;
        Standing::of(world).map_or(DVec3::Y * self.section_y(), |standing| standing.site(world))
    }

    /// The middle of the circle that a wrap is drawn round.
    pub(super) fn wrap_centre(&self) -> DVec2 {
        self.camera.to_px(self.knot_site()) + DVec2::X * WRAP_OFFSET_PX
    }

    pub(super) fn handles(&self) -> Vec<Handle> {
        match self.stage {
            _ if self.assisting() || !self.hands_on() => Vec::new(),
            _ if self.choices.kit != Kit::Sew => self.strand_handles(),
            Stage::Fresh => Vec::new(),
            Stage::Fold
                if self.operation.is_between_stitches() && self.planned.is_none() && self.gaping_y().is_none() =>
            {
                Vec::new()
            }
            Stage::Tighten | Stage::Cut if self.operation.running.is_some() => self.running_handles(),
            Stage::Chain | Stage::Lock => self.running_handles(),
            Stage::Wrap | Stage::Tighten | Stage::Cut => self.tying_handles(),
            Stage::Fold | Stage::Aim | Stage::Drive | Stage::Deliver | Stage::Draw => self.sewing_handles(),
        }
    }

    /// An arrow of the usual length, in the surgeon's view.
    fn arrow(&self, from: DVec3, direction: DVec3) -> [DVec3; 2] {
        let px_per_mm = self.camera.to_px(from + direction).distance(self.camera.to_px(from));
        [from, from + direction * (ARROW_PX / px_per_mm).min(20.0)]
    }

    fn sewing_handles(&self) -> Vec<Handle> {
        let (operation, mut handles) = (&self.operation, Vec::new());
        let mut add = |grip, pane, points: &[DVec3]| {
            let path = points.iter().map(|&point| self.to_px(pane, point)).collect();
            handles.extend((pane == Pane::Field || self.has_live_section()).then(|| Handle::new(grip, pane, path)));
        };
        match self.stage {
            Stage::Fold => self.add_fold_handles(&mut add),
            Stage::Draw => {
                let way = operation.draw_way().normalize();
                let exit = operation.crossings().last().map_or(DVec3::ZERO, |exit| exit.position);
                add(Grip::Draw, Pane::Field, &self.arrow(exit + way * 6.0, way));
            }
            _ => self.add_needle_handles(&mut add),
        }
        handles
    }

    fn add_needle_handles(&self, add: &mut impl FnMut(Grip, Pane, &[DVec3])) {
        let operation = &self.operation;
        if let Some(pose) = self.aimed_pose(0.0) {
            let arc: Vec<DVec3> =
                (0..=8).map(|i| self.holder_when_driven(operation.drive_mm + 0.5 * f64::from(i))).collect();
            let arc = if self.stage == Stage::Deliver { &arc[..1] } else { &arc };
            [Pane::Section, Pane::Field].into_iter().for_each(|pane| add(Grip::Drive, pane, arc));
            if !operation.needle_in_tissue() && operation.drive_mm <= -STANDOFF_MM / 2.0 {
                let pane = if self.has_live_section() { Pane::Section } else { Pane::Field };
                add(Grip::Angle, pane, &[pose.point(operation.needle().shape.local(-STEERING_MM))]);
            }
        }
        if operation.can_deliver() {
            let tip = operation.needle().tip(&operation.world.points);
            [Pane::Section, Pane::Field].into_iter().for_each(|pane| add(Grip::Deliver, pane, &[tip]));
        }
    }

    fn tying_handles(&self) -> Vec<Handle> {
        let (operation, site, throw) = (&self.operation, self.knot_site(), self.choices.throw);
        let (knot, radius, mut handles) = (self.camera.to_px(site), self.camera.framing.radius_mm, Vec::new());
        let mut add = |grip, path: Vec<DVec2>| handles.push(Handle::new(grip, Pane::Field, path));
        if let Some(tying) = &operation.tying {
            for sign in [1.0, -1.0].into_iter().take(if self.stage == Stage::Tighten { 2 } else { 1 }) {
                let way = tying.throw.tail_way() * sign;
                add(
                    Grip::Pull,
                    self.arrow(site.with_z(0.0) + way * (PULLING * radius), way).map(|at| self.camera.to_px(at)).into(),
                );
            }
        }
        if self.stage == Stage::Wrap {
            // Over is clockwise, and the screen's y runs downwards.
            let sense = if throw.wrap == Wrap::Over { 1.0 } else { -1.0 };
            let round = |i: i32| {
                let (sin, cos) = libm::sincos(sense * 0.25 * f64::from(i));
                self.wrap_centre() + DVec2::new(sin, -cos) * WRAP_RADIUS_PX
            };
            add(Grip::Wrap, (0..=22).map(round).collect());
            add(Grip::Direction, vec![self.camera.to_px(site.with_z(0.0) + throw.tail_way() * (DIRECTION * radius))]);
            if operation.throws.is_empty() {
                add(Grip::Route, vec![knot - DVec2::X * WRAP_OFFSET_PX]);
            }
        } else if self.stage == Stage::Cut {
            let anchors = operation.intent.technique == Technique::Subcuticular && self.aided();
            add(if anchors { Grip::CutTail } else { Grip::CutEars }, vec![knot + DVec2::X * WRAP_OFFSET_PX]);
        }
        handles
    }

    fn running_handles(&self) -> Vec<Handle> {
        let operation = &self.operation;
        let Some(exit) = operation.crossings().last().map(|exit| exit.position) else { return Vec::new() };
        let beside = vec![self.camera.to_px(exit) + DVec2::X * WRAP_OFFSET_PX];
        let tap = match self.stage {
            Stage::Chain => Some(Grip::Chain),
            Stage::Lock => Some(Grip::Lock),
            Stage::Cut => Some(Grip::CutFlush),
            _ => None,
        };
        let way = operation.run_pull_way().with_z(0.0).normalize_or(DVec3::NEG_Y);
        let arrow = self.arrow(exit.with_z(0.0) + way * 4.0, way).map(|at| self.camera.to_px(at));
        let handles = tap.map(|grip| (grip, beside)).into_iter().chain([(Grip::Pull, arrow.into())]);
        handles.map(|(grip, path)| Handle::new(grip, Pane::Field, path)).collect()
    }

    /// Any strand can be pressed. These mark the ones most often wanted.
    fn strand_handles(&self) -> Vec<Handle> {
        let (operation, thread) = (&self.operation, self.operation.world.thread());
        let places = match (self.choices.kit, Standing::of(&operation.world)) {
            (Kit::Cut, _) => self.readout.stitch.iter().map(|stitch| stitch.bridge).collect(),
            (_, Some(Standing { at_mm: [long, tail], .. })) => {
                [long - ON_END_MM, tail + ON_END_MM].map(|mm| thread.place(mm)).into()
            }
            (_, None) => operation.cut_stitches().into_iter().take(1).collect::<Vec<_>>(),
        };
        let on = |place: Place| {
            let at = self.camera.to_px(operation.position_of(place)?);
            Some(Handle { place: Some(place), ..Handle::new(Grip::Strand, Pane::Field, vec![at]) })
        };
        places.into_iter().filter_map(on).collect()
    }

    fn add_fold_handles(&self, add: &mut impl FnMut(Grip, Pane, &[DVec3])) {
        let operation = &self.operation;
        let (due, whole) =
            (|side: Side| operation.is_due(side), if self.aided() { operation.fold_wanted() } else { 1.0 });
        if let Some(fold) = operation.fold.as_ref().filter(|fold| due(fold.side)) {
            let (start, chord) = (fold.origin(operation), Fold::offset(fold.side, 1.0));
            return add(
                Grip::Fold,
                Pane::Field,
                &[start + chord * fold.wanted, start + chord * whole.max(fold.wanted)],
            );
        }
        for (side, grip) in
            [(Side::Left, Grip::LeftEdge), (Side::Right, Grip::RightEdge)].into_iter().filter(|&(side, _)| due(side))
        {
            let start = operation.settings.wound().place(side, 1.5, self.next_bite_y(), 0.0);
            add(grip, Pane::Field, &[start, start + Fold::offset(side, 1.0) * whole]);
        }
    }
}
