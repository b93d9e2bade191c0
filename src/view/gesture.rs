//! Turns pointer events into actions. Mouse, touch and pen are all alike, and none needs hover or a second button.

use super::Session;
use super::choices::Kit;
use super::controls::{Control, DIRECTION_STEP_DEG};
use super::handles::{ARROW_PX, Grip, Handle};
use crate::procedure::{Action, Aim, DRIVE_RANGE_MM, Stage, Wrap};
use crate::sim::instrument::Tool;
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A handle takes a press this near its centre.
const HANDLE_REACH_PX: f64 = 28.0;
/// A press that moves less than this is a tap.
const TAP_PX: f64 = 6.0;
/// The forceps and the scissors take a strand this near.
const STRAND_REACH_PX: f64 = 22.0;
/// This much of a circle counts as a turn.
const LEAST_TURN: f64 = 0.6;
/// A press on the wrap's handle that goes less far round than this is a tap, however unsteady.
const TAP_TURN: f64 = 0.1;
/// A press in the section this near a surface aims at it.
const SURFACE_REACH_MM: f64 = 2.0;
/// Moving the entry less than this keeps the angle. Further, the needle starts square to the surface.
const SAME_SPOT_MM: f64 = 3.0;
const DRAW_MM_PER_ARROW: f64 = 25.5;
/// A bite along the wound starts at the angle that would make it this long.
const LENGTHWISE_MM: f64 = 8.0;
const PULL_N_PER_PX: f64 = 0.025;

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
        matches!(self.drag, Drag::Slide { .. } | Drag::Carry { .. })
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
    /// How far the pointer has gone clockwise round `centre`, in turns.
    Wrap {
        centre: DVec2,
        turns: f64,
    },
    Direction,
    /// Carries a strand, or the needle, from where it was.
    Carry {
        tool: Tool,
        from: DVec3,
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
                let at = self.handed(pane, at);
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
            Pointer::Move { id, at } => {
                find(id).into_iter().for_each(|index| self.drag(index, self.handed(self.touches[index].pane, at)))
            }
            Pointer::Up { id } | Pointer::Cancel { id } => {
                let Some(touch) = find(id).map(|index| self.touches.remove(index)) else { return };
                if matches!(event, Pointer::Up { .. }) {
                    self.lift(touch);
                }
            }
        }
    }

    fn lift(&mut self, touch: Touch) {
        match touch.drag {
            Drag::Look if !touch.moved && self.can_aim() => {
                self.tissue_under(touch.at).into_iter().for_each(|hit| self.aim_at_surface(hit.position, hit.normal));
            }
            Drag::Wrap { turns, .. }
                if touch.at.distance(touch.start) < HANDLE_REACH_PX && turns.abs() < TAP_TURN
                    || turns.abs() >= LEAST_TURN =>
            {
                self.act(Action::Throw(self.choices.throw))
            }
            _ => {}
        }
    }

    fn can_aim(&self) -> bool {
        matches!(self.stage, Stage::Fold | Stage::Aim | Stage::Drive)
            && !self.operation.needle_in_tissue()
            && self.hands_on()
            && self.tutor.is_none()
            && self.choices.kit == Kit::Sew
    }

    fn press_handle(&mut self, handle: &Handle) -> Drag {
        let way = handle.path.last().map_or(DVec2::ZERO, |end| (*end - handle.at).normalize_or_zero());
        self.tutor = None;
        match handle.grip {
            Grip::LeftEdge => self.take_edge(Side::Left, self.next_bite_y()),
            Grip::RightEdge => self.take_edge(Side::Right, self.next_bite_y()),
            Grip::Fold => self.folding(),
            Grip::Angle => Drag::Angle,
            Grip::Drive => Drag::Drive,
            Grip::Deliver => self.tap(Control::Deliver),
            Grip::Route => self.tap(Control::Route),
            Grip::CutEars => self.tap(Control::CutEars),
            Grip::CutTail => self.tap(Control::CutTail),
            Grip::Chain => self.tap(Control::Chain),
            Grip::Lock => self.tap(Control::Lock),
            Grip::CutFlush => self.tap(Control::CutFlush),
            Grip::Wrap => Drag::Wrap { centre: self.wrap_centre(), turns: 0.0 },
            Grip::Direction => Drag::Direction,
            Grip::Strand => handle.place.map_or(Drag::Spent, |place| self.press_strand(place)),
            Grip::Draw => {
                let goal = self.operation.draw_goal(0.0);
                let amount = Amount::Draw { goal, way: self.operation.draw_goal(1.0) - goal };
                Drag::Slide { amount, from: 0.0, per_px: way * (self.draw_step_mm(DRAW_MM_PER_ARROW) / ARROW_PX) }
            }
            Grip::Pull => {
                let tying = self.operation.tying.as_ref().map(|tying| tying.tension_n);
                let from = tying.or(self.operation.run_tension_n()).unwrap_or(0.0);
                Drag::Slide { amount: Amount::Pull, from, per_px: way * PULL_N_PER_PX }
            }
        }
    }

    fn tap(&mut self, control: Control) -> Drag {
        self.control(control, 0.0);
        Drag::Spent
    }

    fn press_strand(&mut self, place: Place) -> Drag {
        if self.choices.kit == Kit::Cut {
            self.act(Action::Cut { place });
            self.choices.kit = Kit::Sew;
            return Drag::Spent;
        }
        self.act(Action::Take { place });
        let from = self.operation.position_of(place).filter(|_| self.notice.is_none());
        from.map_or(Drag::Spent, |from| Drag::Carry { tool: Tool::Forceps, from })
    }

    fn press_elsewhere(&mut self, pane: Pane, at: DVec2) -> Drag {
        if !self.hands_on() || pane == Pane::Section && !self.shows_section() {
            return if pane == Pane::Field { Drag::Look } else { Drag::Spent };
        } else if self.choices.kit == Kit::Move && pane == Pane::Field && self.needle_is_under(at, STRAND_REACH_PX) {
            return Drag::Carry { tool: Tool::Holder, from: self.operation.jaws(Tool::Holder).position };
        } else if self.choices.kit != Kit::Sew {
            let missed = if pane == Pane::Field { Drag::Look } else { Drag::Spent };
            return self.strand_under(pane, at, STRAND_REACH_PX).map_or(missed, |place| self.press_strand(place));
        }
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
            Drag::Angle => self.steer_through(touch.pane, handle_at),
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
            Drag::Wrap { centre, turns } => {
                let (was, now) = (touch.at - centre, at - centre);
                let turns = turns + libm::atan2(was.perp_dot(now), was.dot(now)) / std::f64::consts::TAU;
                self.touches[index].drag = Drag::Wrap { centre, turns };
                if turns.abs() >= LEAST_TURN {
                    self.choices.throw.wrap = if turns > 0.0 { Wrap::Over } else { Wrap::Under };
                    self.choices.throw.turns = ((turns.abs() + 1.0 - LEAST_TURN) as u8).min(3);
                }
            }
            Drag::Direction => {
                let way = self.camera.on_plane(handle_at, DVec3::ZERO, DVec3::Z) - self.knot_site();
                let steps = (libm::atan2(way.y, way.x).to_degrees() / DIRECTION_STEP_DEG).round();
                self.choices.throw.pull_deg = (steps * DIRECTION_STEP_DEG).rem_euclid(360.0);
            }
            Drag::Carry { tool, from } => {
                let to = self.carried_to(touch.pane, from, self.to_px(touch.pane, from) + at - touch.start);
                self.act(if tool == Tool::Holder { Action::Draw { to } } else { Action::Carry { to } });
            }
            Drag::Spent => {}
        }
    }

    fn steer_through(&mut self, pane: Pane, at: DVec2) {
        if let Some(aim) = self.operation.aim {
            let (ahead, up) = aim.plane();
            let in_field = || self.camera.on_plane(at, aim.entry, ahead.cross(up));
            let point = if pane == Pane::Section { self.section.point_at(at) } else { in_field() };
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
        let Some((entry, normal)) = nearest.filter(|(entry, _)| entry.distance(point) < SURFACE_REACH_MM) else {
            return false;
        };
        self.aim_at_surface(entry, normal);
        true
    }

    /// The needle comes to the surface in the plane that the section shows.
    pub(super) fn aim_at_surface(&mut self, entry: DVec3, normal: DVec3) {
        // At the place where the bite is due, the needle is loaded for it. A set-back's second bite curves against the rule.
        let due = self.operation.ideal_aim().filter(|due| due.entry.distance(entry) < SAME_SPOT_MM / 2.0);
        let square = due.map_or(Aim::square_to(entry, normal), |due| Aim::square_towards(entry, normal, due.towards));
        let afresh = match self.aim_shown() {
            Some(shown) if self.operation.running.is_some() => {
                Aim { entry, ..shown }.through(entry - DVec3::Y * LENGTHWISE_MM, &self.operation.needle().shape)
            }
            Some(shown) => square.parallel_to(&shown),
            None => square,
        };
        let aim = match self.operation.aim {
            Some(aim)
                if aim.entry.distance(entry) < SAME_SPOT_MM && due.is_none_or(|due| due.towards == aim.towards) =>
            {
                Aim { entry, ..aim }
            }
            _ => afresh,
        };
        self.act(Action::Aim(aim));
    }
}
