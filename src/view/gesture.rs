//! Turns pointer events into actions. Mouse, touch and pen are all alike, and none needs hover or a second button.

use super::aids::Ring;
use super::choices::Kit;
use super::controls::{Control, DIRECTION_STEP_DEG, draw_step_mm};
use super::handles::{ARROW_PX, CLEAR_OF_INK_MM, Grip, Handle, handles, holder_when_driven, wrap_centre};
use super::{Aids, Pane, Session, entry};
use crate::procedure::{Action, DRIVE_RANGE_MM, Limb, Miss, Plan, Stage, Step, Throw, Wrap, line_at};
use crate::sim::instrument::Tool;
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::Deserialize;

/// A handle takes a press this near its centre.
const HANDLE_REACH_PX: f64 = 28.0;
const RING_REACH_PX: f64 = 18.0;
/// A press that moves less than this is a tap.
const TAP_PX: f64 = 6.0;
/// The forceps and the scissors take a strand this near.
const STRAND_REACH_PX: f64 = 22.0;
/// This much of a circle counts as a turn.
const LEAST_TURN: f64 = 0.6;
/// A press on the wrap's handle that goes less far round than this is a tap, however unsteady.
const TAP_TURN: f64 = 0.1;
const DRAW_MM_PER_ARROW: f64 = 25.5;
const PULL_N_PER_PX: f64 = 0.025;
/// A run's arrow goes this many times as far as the pull that is due, or adds this much if that is not known.
const RUN_SPARE: f64 = 1.15;
const RUN_ARROW_N: f64 = 0.7;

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
struct Touch {
    id: i32,
    pane: Pane,
    start: DVec2,
    at: DVec2,
    moved: bool,
    /// The handle that it took, and where that was.
    handle: Option<(Grip, DVec2)>,
    drag: Drag,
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
    Tip,
    Margin,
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
    Draw {
        goal: DVec3,
        way: DVec3,
    },
    Pull,
    /// Over the wound, or away from it if it is negative.
    Limb(Limb),
}

/// The pointers that are down. They work the session through its actions and controls.
#[derive(Default)]
pub struct Gestures(Vec<Touch>);

impl Gestures {
    pub fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether an event would move the camera, and do nothing else.
    pub fn only_looks(&self, event: Pointer) -> bool {
        let Pointer::Move { id, .. } = event else { return false };
        self.0.iter().any(|touch| touch.id == id && matches!(touch.drag, Drag::Look))
    }

    pub fn is_touching(&self, pane: Pane) -> bool {
        self.0.iter().any(|touch| touch.pane == pane)
    }

    /// The handles that go wherever their pointer does, as opposed to keeping to an arc.
    pub fn sliding(&self) -> impl Iterator<Item = Handle> {
        let sliding = self.0.iter().filter(|touch| matches!(touch.drag, Drag::Slide { .. } | Drag::Carry { .. }));
        sliding.filter_map(|touch| Some(Handle::new(touch.handle?.0, touch.pane, vec![touch.handle_at()])))
    }

    /// What letting go now would make of a throw.
    pub fn wrapped(&self, throw: Throw) -> Throw {
        let turns =
            self.0.iter().find_map(|touch| if let Drag::Wrap { turns, .. } = touch.drag { Some(turns) } else { None });
        circled(throw, turns.unwrap_or(0.0))
    }

    pub fn follow(&mut self, event: Pointer, session: &mut Session) {
        let (Pointer::Down { id, .. } | Pointer::Move { id, .. } | Pointer::Up { id } | Pointer::Cancel { id }) = event;
        let touch = self.0.iter().position(|touch| touch.id == id).map(|index| self.0.remove(index));
        match (event, touch) {
            (Pointer::Down { pane, at, .. }, _) => {
                if realigns(pane, at, session) {
                    return session.control(Control::AimAtRing, 0.0);
                }
                let at = session.panes.handed(pane, at);
                let near = |handle: &Handle| handle.pane == pane && handle.at.distance(at) < HANDLE_REACH_PX;
                let nearer = |a: &Handle, b: &Handle| a.at.distance(at).total_cmp(&b.at.distance(at));
                let handle = handles(session).into_iter().filter(near).min_by(nearer);
                let drag = match &handle {
                    Some(handle) => Drag::of_handle(handle, session),
                    None => Drag::from_elsewhere(pane, at, self.is_idle(), session),
                };
                let handle = handle.map(|handle| (handle.grip, handle.at));
                self.0.push(Touch { id, pane, start: at, at, moved: false, handle, drag });
            }
            (Pointer::Move { at, .. }, Some(mut touch)) => {
                let was = std::mem::replace(&mut touch.at, session.panes.handed(touch.pane, at));
                touch.moved |= touch.at.distance(touch.start) > TAP_PX;
                match self.0.iter_mut().find(|other| matches!((other.drag, touch.drag), (Drag::Look, Drag::Look))) {
                    Some(other) => {
                        other.moved = true;
                        session
                            .panes
                            .camera
                            .zoom(other.at.distance(touch.at).max(1.0) / other.at.distance(was).max(1.0));
                    }
                    None => touch.drag_from(was, session),
                }
                self.0.push(touch);
            }
            (Pointer::Up { .. }, Some(touch)) => touch.lift(session),
            _ => {}
        }
    }
}

/// The throw that so many turns clockwise ask for. Less than one leaves it as it was.
fn circled(throw: Throw, turns: f64) -> Throw {
    let wrap = if turns > 0.0 { Wrap::Over } else { Wrap::Under };
    let count = ((turns.abs() + 1.0 - LEAST_TURN) as u8).min(3);
    if count > 0 { Throw { wrap, turns: count, ..throw } } else { throw }
}

/// What a whole arrow adds to a pull of `from_n` on a run, until its knot is begun, and as that is sunk.
fn run_arrow_n(from_n: f64, Session { operation, .. }: &Session) -> Option<f64> {
    let run = operation.run.as_ref().filter(|run| operation.tying().is_none() && run.chain.is_none())?;
    let due_n = operation.advice().run_pull(run).1;
    Some(due_n.map(|due_n| RUN_SPARE * due_n - from_n).filter(|&more_n| more_n > 0.0).unwrap_or(RUN_ARROW_N))
}

fn can_aim(session: &Session) -> bool {
    let is_sewing =
        matches!(session.next.stage, Stage::Fold | Stage::Aim | Stage::Drive) && session.choices.kit == Kit::Sew;
    is_sewing && !session.operation.needle_is_in() && session.hands_on() && !session.is_demonstrating()
}

/// Whether a press is on the entry's ring while the needle is out of line. The section is cut in the needle's plane, so the
/// surface that lies under the ring there is not the ring's own.
fn realigns(pane: Pane, at: DVec2, session: &Session) -> bool {
    let is_pressed = |ring: &Ring| ring.entry && ring.pane == pane && ring.at.distance(at) < RING_REACH_PX;
    matches!(session.next.step(), Step::Reaim { miss: Miss::Line, .. })
        && can_aim(session)
        && Aids(session).rings().iter().any(is_pressed)
}

/// Returns whether there was a surface near enough.
fn aim_in_section(at: DVec2, session: &mut Session) -> bool {
    let entry = entry::in_section(session.panes.section.point_at(at), session);
    entry.inspect(|&entry| session.act(Action::Aim(entry::aim_at(entry, session)))).is_some()
}

impl Drag {
    fn of_handle(handle: &Handle, session: &mut Session) -> Self {
        let way = handle.path.last().map_or(DVec2::ZERO, |end| (*end - handle.at).normalize_or_zero());
        session.take_over();
        let (operation, advice) = (&session.operation, session.operation.advice());
        let tapped = match handle.grip {
            Grip::LeftEdge => return Self::of_edge(Side::Left, session.next_bite_y(), session),
            Grip::RightEdge => return Self::of_edge(Side::Right, session.next_bite_y(), session),
            Grip::Fold => {
                let Some([from, to]) = session.asked_fold() else { return Self::of_fold(session) };
                let per_px = way * (to - from) / handle.at.distance(handle.path[1]);
                return Self::Slide { amount: Amount::Fold, from, per_px };
            }
            Grip::Angle => return Self::Angle,
            Grip::Drive => return Self::Drive,
            Grip::Wrap => return Self::Wrap { centre: wrap_centre(session), turns: 0.0 },
            Grip::Direction => return Self::Direction,
            Grip::Tip => return Self::Tip,
            Grip::Margin => return Self::Margin,
            Grip::DrawOut => return Self::of_limb(session),
            Grip::Pinch => Control::Pinch,
            Grip::Lift => Control::Lift,
            Grip::CutAtSkin => Control::CutAtSkin,
            Grip::Strand => return handle.place.map_or(Self::Spent, |place| Self::of_strand(place, session)),
            Grip::Draw => {
                let amount = Amount::Draw { goal: advice.draw_goal(advice.sweep_mm()), way: advice.draw_way() };
                let per_px = way * (draw_step_mm(DRAW_MM_PER_ARROW, session) / ARROW_PX);
                return Self::Slide { amount, from: 0.0, per_px };
            }
            Grip::Pull => {
                let from = operation.tension_n().unwrap_or(0.0);
                // A run is easily drawn too tight, so its whole arrow goes only a little past what is wanted.
                let per_px =
                    way * run_arrow_n(from, session).map_or(PULL_N_PER_PX, |n| PULL_N_PER_PX.min(n / ARROW_PX));
                return Self::Slide { amount: Amount::Pull, from, per_px };
            }
            Grip::Deliver => Control::Deliver,
            Grip::Route => Control::Route,
            Grip::PullBoth => Control::PullBoth,
            Grip::CutEars => Control::CutEars,
            Grip::CutTail => Control::CutTail,
            Grip::Chain => Control::Chain,
            Grip::Lock => Control::Lock,
            Grip::CutFlush => Control::CutFlush,
        };
        session.control(tapped, 0.0);
        Self::Spent
    }

    fn from_elsewhere(pane: Pane, at: DVec2, is_alone: bool, session: &mut Session) -> Self {
        let (panes, world, kit) = (&session.panes, &session.operation.world, session.choices.kit);
        let missed = if pane == Pane::Field { Self::Look } else { Self::Spent };
        if !session.hands_on() || pane == Pane::Section && !session.shows_section() {
            missed
        } else if kit == Kit::Move && pane == Pane::Field && panes.needle_is_under(at, STRAND_REACH_PX, world) {
            Self::Carry { tool: Tool::Holder, from: world.jaws(Tool::Holder).position }
        } else if kit != Kit::Sew {
            panes.strand_under(pane, at, STRAND_REACH_PX, world).map_or(missed, |place| Self::of_strand(place, session))
        } else if pane == Pane::Section {
            if can_aim(session) && aim_in_section(at, session) { Self::Entry } else { missed }
        } else {
            let edge = panes
                .tissue_under(at, world)
                .filter(|hit| hit.at_edge && session.next.stage == Stage::Fold && is_alone);
            let edge = edge.map(|hit| (hit.side, world.wound().chart(hit.position).y));
            edge.map_or(missed, |(side, y_mm)| Self::of_edge(side, y_mm, session))
        }
    }

    fn of_strand(place: Place, session: &mut Session) -> Self {
        if session.choices.kit == Kit::Cut {
            session.act(Action::Cut { place });
            session.choices.kit = Kit::Sew;
            return Self::Spent;
        }
        session.act(Action::Take { place });
        let from = session.operation.world.position_of(place).filter(|_| session.notice.is_none());
        from.map_or(Self::Spent, |from| Self::Carry { tool: Tool::Forceps, from })
    }

    fn of_limb(Session { operation, panes, choices, .. }: &Session) -> Self {
        operation.limb(choices.place_y).map_or(Self::Spent, |limb| {
            let [from, to] = [0.0, 1.0].map(|mm| limb.mouth.position - limb.outwards(&operation.world) * mm);
            let way = (panes.camera.to_px(to) - panes.camera.to_px(from)).normalize_or_zero();
            Self::Slide { amount: Amount::Limb(limb), from: 0.0, per_px: way / (0.7 * ARROW_PX) }
        })
    }

    fn of_edge(side: Side, y_mm: f64, session: &mut Session) -> Self {
        session.act(Action::GraspEdge { side, y_mm });
        Self::of_fold(session)
    }

    fn of_fold(Session { operation, panes, .. }: &Session) -> Self {
        operation.fold.as_ref().map_or(Self::Spent, |fold| {
            let (start, chord) = fold.chord(&operation.world);
            let chord = panes.camera.to_px(start + chord) - panes.camera.to_px(start);
            Self::Slide { amount: Amount::Fold, from: fold.wanted, per_px: chord / chord.length_squared().max(400.0) }
        })
    }
}

impl Touch {
    /// A handle follows the pointer from where it was, so taking it off centre does not jolt it.
    fn handle_at(&self) -> DVec2 {
        self.handle.map_or(self.at, |(_, was)| was + self.at - self.start)
    }

    fn drag_from(&mut self, was: DVec2, session: &mut Session) {
        let (pane, at, handle_at) = (self.pane, self.at, self.handle_at());
        let (operation, panes) = (&session.operation, &session.panes);
        match self.drag {
            Drag::Look if self.moved => session.panes.camera.orbit(at - was),
            Drag::Entry => _ = aim_in_section(at, session),
            Drag::Angle => {
                let Some(aim) = operation.aim() else { return };
                let in_field = || panes.camera.on_plane(handle_at, aim.entry, aim.plane().0.cross(aim.plane().1));
                let point = if pane == Pane::Section { panes.section.point_at(handle_at) } else { in_field() };
                session.act(Action::Aim(aim.through(point, &operation.world.needle().shape)));
            }
            Drag::Drive => {
                let stops = (0..).map(|i| DRIVE_RANGE_MM.start() + 0.05 * f64::from(i));
                let miss = |mm: f64| (mm, panes.to_px(pane, holder_when_driven(mm, operation)).distance(handle_at));
                let nearest =
                    stops.take_while(|mm| mm <= DRIVE_RANGE_MM.end()).map(miss).min_by(|a, b| a.1.total_cmp(&b.1));
                session.act(Action::Drive { mm: nearest.map_or(0.0, |(mm, _)| mm) });
            }
            Drag::Slide { amount, from, per_px } => {
                let signed = from + per_px.dot(at - self.start);
                let value = signed.max(0.0);
                session.act(match amount {
                    Amount::Limb(limb) => Action::Carry { to: limb.drawn(signed.clamp(-1.0, 1.0), &operation.world) },
                    Amount::Fold => Action::Fold { share: value },
                    Amount::Draw { goal, way } => Action::Draw { to: goal + way * value },
                    Amount::Pull => Action::Pull { tension_n: value },
                });
            }
            Drag::Wrap { centre, turns } => {
                let (was, now) = (was - centre, at - centre);
                let turns = turns + libm::atan2(was.perp_dot(now), was.dot(now)) / std::f64::consts::TAU;
                self.drag = Drag::Wrap { centre, turns };
            }
            Drag::Direction => {
                let way = panes.camera.on_plane(handle_at, DVec3::ZERO, DVec3::Z) - Aids(session).knot_site();
                let way = operation.stance().frame.local(way);
                let steps = (libm::atan2(way.y, way.x).to_degrees() / DIRECTION_STEP_DEG).round();
                session.choices.throw.pull_deg = (steps * DIRECTION_STEP_DEG).rem_euclid(360.0);
            }
            Drag::Tip | Drag::Margin => {
                let (wound, plan) = (operation.world.wound(), session.choices.plan);
                let at = wound.chart(panes.camera.on_plane(handle_at, DVec3::ZERO, DVec3::Z));
                let to_nearest = |value: f64, step: f64| (value / step).round() * step;
                session.choices.plan = Plan::within_reach(if matches!(self.drag, Drag::Tip) {
                    let direction_deg = to_nearest(libm::atan2(-at.x, at.y).to_degrees(), 5.0);
                    Plan { direction_deg, length_mm: to_nearest(2.0 * at.length(), 1.0), ..plan }
                } else {
                    let beside_mm = at.dot(line_at(plan.direction_deg - 90.0)) - CLEAR_OF_INK_MM;
                    Plan { margin_mm: to_nearest(beside_mm - wound.width_mm / 2.0, 0.5), ..plan }
                });
            }
            Drag::Carry { tool, from } => {
                let to = panes.carried_to(pane, from, panes.to_px(pane, from) + at - self.start);
                session.act(if tool == Tool::Holder { Action::Draw { to } } else { Action::Carry { to } });
            }
            Drag::Look | Drag::Spent => {}
        }
    }

    fn lift(&self, session: &mut Session) {
        let is_tap = |turns: f64| self.at.distance(self.start) < HANDLE_REACH_PX && turns.abs() < TAP_TURN;
        match self.drag {
            Drag::Look if !self.moved && can_aim(session) => {
                let Some(hit) = session.panes.tissue_under(self.at, &session.operation.world) else { return };
                session.act(Action::Aim(entry::aim_at((hit.position, hit.normal), session)));
            }
            Drag::Wrap { turns, .. } if is_tap(turns) || turns.abs() >= LEAST_TURN => {
                session.act(Action::Throw(circled(session.choices.throw, turns)));
            }
            _ => {}
        }
    }
}
