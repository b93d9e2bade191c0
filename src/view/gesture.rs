//! Turns pointer events into actions. Mouse, touch and pen are all alike, and none needs hover or a second button.

use super::Session;
use super::handles::{Grip, Handle};
use crate::geometry::{segment_through_triangle, triangle_normal};
use crate::procedure::{Action, Aim, DRIVE_RANGE_MM, Stage};
use crate::sim::tissue::{Layer, Side};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A handle takes a press this near its centre.
const HANDLE_REACH_PX: f64 = 28.0;
/// A press that moves less than this is a tap.
const TAP_PX: f64 = 6.0;
/// A press on dermis this near the cut edge takes hold of it.
const EDGE_REACH_MM: f64 = 2.5;
/// A press in the section this near a surface aims at it.
const SURFACE_REACH_MM: f64 = 2.0;
/// Moving the entry less than this keeps the angle. Further, the needle starts square to the surface.
const SAME_SPOT_MM: f64 = 3.0;
const DRAW_MM_PER_PX: f64 = 0.3;
const PULL_N_PER_PX: f64 = 0.0125;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pane {
    Field,
    Section,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Pointer {
    Down { id: i32, pane: Pane, at: DVec2 },
    Move { id: i32, at: DVec2 },
    Up { id: i32 },
    Cancel { id: i32 },
}

/// A pointer that is down.
#[derive(Clone, Copy)]
pub struct Touch {
    id: i32,
    pub pane: Pane,
    pub start: DVec2,
    pub at: DVec2,
    moved: bool,
    /// The handle that it took, and where that was.
    pub handle: Option<(Grip, DVec2)>,
    drag: Drag,
}

impl Touch {
    /// Whether its handle goes wherever the pointer does, as opposed to keeping to an arc.
    pub fn slides(&self) -> bool {
        matches!(self.drag, Drag::Slide { .. })
    }
}

#[derive(Clone, Copy)]
enum Drag {
    /// Orbits, or with a second finger zooms. A tap on tissue aims there.
    Look,
    Entry,
    Angle,
    Drive,
    /// The amount was `from` at the press, and grows by `per_px` dotted with the drag.
    Slide {
        amount: Amount,
        from: f64,
        per_px: DVec2,
    },
    Spent,
}

#[derive(Clone, Copy)]
enum Amount {
    Fold,
    Draw { goal: DVec3, way: DVec3 },
    Pull,
}

impl Session {
    pub fn pointer(&mut self, event: Pointer) {
        let find = |id| self.touches.iter().position(|touch| touch.id == id);
        match event {
            Pointer::Down { id, pane, at } => {
                self.touches.retain(|touch| touch.id != id);
                let near = |handle: &Handle| handle.pane == pane && handle.at.distance(at) < HANDLE_REACH_PX;
                let handle = self
                    .handles()
                    .into_iter()
                    .filter(near)
                    .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
                let drag = match &handle {
                    Some(handle) => self.press_handle(handle),
                    None => self.press_elsewhere(pane, at),
                };
                self.touches.push(Touch {
                    id,
                    pane,
                    start: at,
                    at,
                    moved: false,
                    handle: handle.map(|h| (h.grip, h.at)),
                    drag,
                });
            }
            Pointer::Move { id, at } => find(id).into_iter().for_each(|index| self.drag(index, at)),
            Pointer::Up { id } | Pointer::Cancel { id } => {
                let Some(touch) = find(id).map(|index| self.touches.remove(index)) else { return };
                if matches!((event, touch.drag), (Pointer::Up { .. }, Drag::Look)) && !touch.moved && self.can_aim() {
                    self.tissue_under(touch.at).into_iter().for_each(|hit| self.aim_at(hit.position, hit.normal));
                }
            }
        }
    }

    fn can_aim(&self) -> bool {
        matches!(self.stage, Stage::Fold | Stage::Aim | Stage::Drive)
            && !self.operation.needle_in_tissue()
            && self.demonstration.is_none()
    }

    fn press_handle(&mut self, handle: &Handle) -> Drag {
        let way = handle.path.last().map_or(DVec2::ZERO, |end| (*end - handle.at).normalize_or_zero());
        self.demonstration = None;
        match handle.grip {
            Grip::LeftEdge => self.take_edge(Side::Left, self.operation.next_hold().1),
            Grip::RightEdge => self.take_edge(Side::Right, self.operation.next_hold().1),
            Grip::Fold => self.folding(),
            Grip::Angle => Drag::Angle,
            Grip::Drive => Drag::Drive,
            Grip::Deliver | Grip::Cross => {
                self.act(if handle.grip == Grip::Deliver { Action::Deliver } else { Action::CrossEnds });
                Drag::Spent
            }
            Grip::Draw => {
                let goal = self.operation.draw_goal(0.0);
                let amount = Amount::Draw { goal, way: self.operation.draw_goal(1.0) - goal };
                Drag::Slide { amount, from: 0.0, per_px: way * DRAW_MM_PER_PX }
            }
            Grip::Pull => {
                let from = self.operation.ends.map_or(0.0, |ends| ends.tension_n);
                Drag::Slide { amount: Amount::Pull, from, per_px: way * PULL_N_PER_PX }
            }
        }
    }

    fn press_elsewhere(&mut self, pane: Pane, at: DVec2) -> Drag {
        if pane == Pane::Section {
            return if self.can_aim() && self.aim_in_section(at) { Drag::Entry } else { Drag::Spent };
        }
        let edge =
            self.tissue_under(at).filter(|hit| hit.at_edge && self.stage == Stage::Fold && self.touches.is_empty());
        edge.map_or(Drag::Look, |hit| self.take_edge(hit.side, hit.position.y))
    }

    fn take_edge(&mut self, side: Side, y_mm: f64) -> Drag {
        self.act(Action::GraspEdge { side, y_mm });
        self.folding()
    }

    fn folding(&self) -> Drag {
        self.operation.fold.as_ref().map_or(Drag::Spent, |fold| {
            let [start, end] = self.fold_chord(fold.side, fold.origin(&self.operation));
            Drag::Slide {
                amount: Amount::Fold,
                from: fold.wanted,
                per_px: (end - start) / start.distance_squared(end).max(400.0),
            }
        })
    }

    fn drag(&mut self, index: usize, at: DVec2) {
        let touch = self.touches[index];
        let moved = touch.moved || at.distance(touch.start) > TAP_PX;
        self.touches[index] = Touch { at, moved, ..touch };
        // A handle follows the pointer from where it was, so taking it off centre does not jolt it.
        let handle_at = touch.handle.map_or(at, |(_, was)| was + at - touch.start);
        match touch.drag {
            Drag::Look => {
                match self.touches.iter_mut().find(|other| other.id != touch.id && matches!(other.drag, Drag::Look)) {
                    Some(other) => {
                        other.moved = true;
                        self.camera.zoom(other.at.distance(at).max(1.0) / other.at.distance(touch.at).max(1.0));
                    }
                    None if moved => self.camera.orbit(at - touch.at),
                    None => {}
                }
            }
            Drag::Entry => {
                self.aim_in_section(at);
            }
            Drag::Angle => self.steer_through(self.section.point_at(handle_at)),
            Drag::Drive => {
                let stops = (0..)
                    .map(|i| DRIVE_RANGE_MM.start() + 0.05 * f64::from(i))
                    .take_while(|mm| mm <= DRIVE_RANGE_MM.end());
                let miss = |mm: f64| self.to_px(touch.pane, self.holder_when_driven(mm)).distance(handle_at);
                let mm = stops.map(|mm| (mm, miss(mm))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(mm, _)| mm);
                self.act(Action::Drive { mm });
            }
            Drag::Slide { amount, from, per_px } => {
                let value = (from + per_px.dot(at - touch.start)).max(0.0);
                self.act(match amount {
                    Amount::Fold => Action::Fold { share: value },
                    Amount::Draw { goal, way } => Action::Draw { to: goal + way * value },
                    Amount::Pull => Action::Pull { tension_n: value },
                });
            }
            Drag::Spent => {}
        }
    }

    fn steer_through(&mut self, point: DVec3) {
        if let Some(aim) = self.operation.aim {
            self.act(Action::Aim(aim.through(point, &self.operation.needle().shape)));
        }
    }

    /// Returns whether there was a surface near enough.
    fn aim_in_section(&mut self, at: DVec2) -> bool {
        let point = self.section.point_at(at);
        let nearest = self.section.outlines(&self.operation).map(|outline| {
            let [from, to] = outline.ends;
            (
                from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0)),
                outline.normal,
            )
        });
        let nearest = nearest.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        nearest
            .filter(|(entry, _)| entry.distance(point) < SURFACE_REACH_MM)
            .map(|(entry, normal)| self.aim_at(entry, normal))
            .is_some()
    }

    pub(super) fn aim_at(&mut self, entry: DVec3, normal: DVec3) {
        let aim = match self.operation.aim {
            Some(aim) if aim.entry.distance(entry) < SAME_SPOT_MM => Aim { entry, ..aim },
            _ => Aim::square_to(entry, normal),
        };
        self.act(Action::Aim(aim));
    }

    fn tissue_under(&self, at: DVec2) -> Option<Hit> {
        let (ray, mesh) = (self.camera.ray(at), &self.operation.world.tissue.mesh);
        let hits = mesh.faces.iter().enumerate().filter_map(|(index, face)| {
            let corners = self.operation.world.points.gather(face.nodes);
            segment_through_triangle(ray, corners).map(|(t, weights)| (t, index, weights, triangle_normal(corners)))
        });
        let (_, face, weights, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let place = self.operation.crossing(face, weights, true, 0.0);
        let beside_wound =
            place.back_mm < EDGE_REACH_MM && place.y_mm.abs() < self.operation.settings.wound_length_mm / 2.0;
        let at_edge = place.surface.layer()? == Layer::Dermis && beside_wound;
        Some(Hit { position: place.position, normal, side: place.side, at_edge })
    }
}

struct Hit {
    position: DVec3,
    normal: DVec3,
    side: Side,
    at_edge: bool,
}
