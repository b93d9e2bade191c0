//! The places that can be dragged or tapped at each stage. Each asks for at most two of the needle's six freedoms.

use super::aids::STEERING_MM;
use super::choices::Kit;
use super::{Aids, Pane, Session};
use crate::procedure::tying::Standing;
use crate::procedure::{Delivery, Ends, Fold, Miss, Operation, STANDOFF_MM, Stage, Step, Wrap};
use crate::sim::thread::Place;
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::Serialize;

/// From the knot, as shares of the view's radius: the handles for pulling, which sit on the thread, and the one that
/// says where the tail is to go.
const PULLING: f64 = 0.47;
const DIRECTION: f64 = 0.8;
/// Handles that are nearer than this overlap.
const APART_PX: f64 = 46.0;
/// One that is nearer than this to the pane's top or bottom overlaps the buttons there.
const BUTTONS_PX: f64 = 66.0;
/// The circle that a wrap is drawn round is this big, and this far to the right of the knot.
pub const WRAP_RADIUS_PX: f64 = 40.0;
const WRAP_OFFSET_PX: f64 = 105.0;
/// Its middle stays this far inside the pane, clear of the buttons along the top and the bottom.
const WRAP_INSET_PX: DVec2 = DVec2::new(WRAP_RADIUS_PX + 8.0, WRAP_RADIUS_PX + 68.0);
/// An end's handle is this far from the tissue.
const ON_END_MM: f64 = 10.0;
/// The margin's handle stands this far outside the ellipse, so as not to hide the lesion.
pub const CLEAR_OF_INK_MM: f64 = 3.0;
pub const ARROW_PX: f64 = 85.0;
const DRIVE_ARROW_MM: f64 = 4.0;
/// A shorter arrow would be hidden under its handle.
const SHORTEST_ARROW_PX: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    PullBoth,
    CutEars,
    CutTail,
    Chain,
    Lock,
    CutFlush,
    Strand,
    Pinch,
    /// The ellipse's tip, and its side.
    Tip,
    Margin,
    Lift,
    CutAtSkin,
    DrawOut,
}

impl Grip {
    /// The one that takes a step with a tap, if any does.
    pub fn tapped_for(step: Step) -> Option<Self> {
        Some(match step {
            Step::Deliver { .. } => Self::Deliver,
            Step::Reroute => Self::Route,
            Step::Pinch { .. } => Self::Pinch,
            Step::Lift => Self::Lift,
            Step::CutAtSkin => Self::CutAtSkin,
            Step::Throw { .. } => Self::Wrap,
            Step::PullBoth => Self::PullBoth,
            Step::Chain { .. } => Self::Chain,
            Step::Lock { .. } => Self::Lock,
            Step::Cut { ends: Ends::Ears } => Self::CutEars,
            Step::Cut { ends: Ends::Tail } => Self::CutTail,
            Step::Cut { ends: Ends::Flush } => Self::CutFlush,
            _ => return None,
        })
    }

    /// Whether it moves the forceps alone, which leaves the holder to another finger.
    pub fn folds(self) -> bool {
        matches!(self, Self::LeftEdge | Self::RightEdge | Self::Fold)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handle {
    pub grip: Grip,
    pub pane: Pane,
    #[cfg_attr(test, ts(as = "[f64; 2]"))]
    pub at: DVec2,
    /// The way to drag it, from `at` onwards. Empty for a tap.
    #[cfg_attr(test, ts(as = "Vec<[f64; 2]>"))]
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

/// Where the holder's jaws are when the needle is driven `mm` past its aimed entry.
pub fn holder_when_driven(mm: f64, Operation { world, drive, hold, .. }: &Operation) -> DVec3 {
    drive.map_or(DVec3::ZERO, |drive| drive.pose_at(mm, world).point(world.needle().shape.local(hold.from_tip_mm)))
}

/// To the right of a point, or to its left if `side` is negative. It is above any ends that are being pulled across.
fn beside(session: &Session, point: DVec3, side: f64) -> DVec2 {
    let (operation, at) = (&session.operation, session.panes.camera.to_px(point));
    let is_across =
        operation.tying().is_some_and(|tying| operation.stance().frame.across.dot(tying.tail_way).abs() > 0.7);
    let wanted = at + DVec2::new(side, -f64::from(is_across)) * WRAP_OFFSET_PX;
    wanted.min(session.panes.camera.size - WRAP_INSET_PX).max(WRAP_INSET_PX)
}

/// The middle of the circle that a wrap is drawn round.
pub fn wrap_centre(session: &Session) -> DVec2 {
    beside(session, Aids(session).knot_site(), 1.0)
}

/// A handle that is being dragged stays under the pointer. The others make way, unless a second finger could use them.
pub fn shown_handles(session: &Session) -> Vec<Handle> {
    let (mut shown, panes) = (Vec::from_iter(session.gestures.sliding()), &session.panes);
    if !session.is_demonstrating() && shown.iter().all(|handle| handle.grip.folds()) {
        let folding = !shown.is_empty();
        shown.extend(handles(session).into_iter().filter(|handle| !(folding && handle.grip.folds())));
    }
    for Handle { grip, pane, at, path, .. } in &mut shown {
        path.iter_mut().chain([at]).for_each(|point| *point = panes.handed(*pane, *point));
        *grip = match *grip {
            Grip::LeftEdge if panes.look.left_handed => Grip::RightEdge,
            Grip::RightEdge if panes.look.left_handed => Grip::LeftEdge,
            grip => grip,
        };
    }
    shown
}

pub fn handles(session: &Session) -> Vec<Handle> {
    let mut handles = Handles { session, operation: &session.operation, list: Vec::new() };
    match session.next.stage {
        _ if session.operation.is_assisting() || !session.hands_on() => {}
        _ if session.choices.kit != Kit::Sew => handles.on_strands(),
        Stage::Fresh => {}
        Stage::Plan => handles.on_lesion(),
        Stage::Remove => handles.on_limb(),
        Stage::Fold | Stage::Aim | Stage::Drive | Stage::Deliver => handles.on_edges_and_needle(),
        Stage::Draw => handles.on_long_end(),
        Stage::Wrap | Stage::Tighten | Stage::Chain | Stage::Lock | Stage::Cut => handles.on_knot(),
    }
    handles.list
}

struct Handles<'a> {
    session: &'a Session,
    operation: &'a Operation,
    list: Vec<Handle>,
}

impl Handles<'_> {
    fn add(&mut self, grip: Grip, pane: Pane, points: &[DVec3]) {
        let path = points.iter().map(|&point| self.session.panes.to_px(pane, point)).collect();
        self.list
            .extend((pane == Pane::Field || self.session.has_live_section()).then(|| Handle::new(grip, pane, path)));
    }

    /// An arrow of the usual length, in the surgeon's view.
    fn add_arrow(&mut self, grip: Grip, from: DVec3, direction: DVec3) {
        let camera = &self.session.panes.camera;
        let px_per_mm = camera.to_px(from + direction).distance(camera.to_px(from));
        self.add(grip, Pane::Field, &[from, from + direction * (ARROW_PX / px_per_mm).min(20.0)]);
    }

    fn add_beside(&mut self, grip: Grip, point: DVec3, side: f64) {
        self.list.push(Handle::new(grip, Pane::Field, vec![beside(self.session, point, side)]));
    }

    fn last_exit(&self) -> DVec3 {
        self.operation.field().crossings().last().map_or(DVec3::ZERO, |exit| exit.position)
    }

    fn on_edges_and_needle(&mut self) {
        let (session, operation, world) = (self.session, self.operation, &self.operation.world);
        let is_wanted = !operation.is_between_stitches() || session.planned.is_some() || session.gaping_y().is_some();
        if is_wanted && session.next.steps.iter().any(|step| matches!(step, Step::Fold { .. })) {
            self.on_edges();
        }
        if let Some(drive) = operation.drive {
            // It ends soon after the body shows. Any further, and the jaws would lean on the tissue.
            let shown_mm = if session.aided() { operation.advice().shown_mm() } else { 0.0 };
            let reach_mm = (DRIVE_ARROW_MM - shown_mm).max(DRIVE_ARROW_MM / 2.0);
            let arc: [DVec3; 9] =
                std::array::from_fn(|i| holder_when_driven(drive.mm + reach_mm * i as f64 / 8.0, operation));
            let arc = if session.next.stage == Stage::Deliver { &arc[..1] } else { &arc };
            [Pane::Section, Pane::Field].into_iter().for_each(|pane| self.add(Grip::Drive, pane, arc));
            let is_asked = matches!(session.next.step(), Step::Reaim { miss: Miss::Angle, .. }) && session.aided();
            if !operation.needle_is_in() && (is_asked || drive.mm <= -STANDOFF_MM / 2.0) {
                let pane = if session.has_live_section() { Pane::Section } else { Pane::Field };
                self.add(
                    Grip::Angle,
                    pane,
                    &[drive.aim.pose(&world.needle().shape).point(world.needle().shape.local(-STEERING_MM))],
                );
            }
        }
        // With guidance, nothing invites a grasp on the point, or on a needle that has strayed. Its button allows either.
        if operation.can_deliver() && (matches!(session.next.step(), Step::Deliver { .. }) || !session.aided()) {
            let grip = world.needle_at(Delivery::grip_mm(world));
            [Pane::Section, Pane::Field].into_iter().for_each(|pane| self.add(Grip::Deliver, pane, &[grip]));
        }
    }

    fn on_edges(&mut self) {
        let (advice, world, y) = (self.operation.advice(), &self.operation.world, self.session.next_bite_y());
        let whole = if self.session.aided() { advice.fold_wanted() } else { 1.0 };
        if let Some(fold) = self.operation.fold.as_ref().filter(|fold| advice.is_due(fold.side)) {
            let (start, chord) = fold.chord(world);
            let [from, to] = [fold.wanted, whole].map(|at| self.session.panes.camera.to_px(start + chord * at));
            // It points back if the edge is rolled over its own entry, and is lengthened if a small change is asked for.
            let least_px = if self.session.asked_fold().is_some() { SHORTEST_ARROW_PX } else { 0.0 };
            let arrow = (to - from).normalize_or_zero() * from.distance(to).max(least_px);
            return self.list.push(Handle::new(Grip::Fold, Pane::Field, vec![from, from + arrow]));
        }
        let edges = [(Side::Left, Grip::LeftEdge), (Side::Right, Grip::RightEdge)];
        for (side, grip) in edges.into_iter().filter(|&(side, _)| advice.is_due(side)) {
            let start = world.wound().place(side, 1.5, y, 0.0);
            self.add(grip, Pane::Field, &[start, start + Fold::offset(side, &world.wound().frame(y), 1.0) * whole]);
        }
    }

    fn on_lesion(&mut self) {
        let (session, wound) = (self.session, self.operation.world.wound());
        let outline = |share, sign| wound.point(session.choices.plan.outline(wound.width_mm, share, sign));
        if session.next.step() == Step::Excise || !session.aided() {
            self.add(Grip::Tip, Pane::Field, &[outline(1.0, 0.0)]);
            self.add(Grip::Margin, Pane::Field, &[outline(0.0, 1.0) + outline(0.0, 1.0).normalize() * CLEAR_OF_INK_MM]);
        }
        if session.next.step() != Step::Excise || !session.aided() {
            self.add_beside(Grip::Pinch, outline(-0.6, 0.0), -1.0);
        }
    }

    /// With no aids, nothing shows where to cut, or which way to draw.
    fn on_limb(&mut self) {
        let (world, is_aided) = (&self.operation.world, self.session.aided());
        let Some(limb) = self.operation.limb(self.session.choices.place_y).filter(|_| !self.operation.busy()) else {
            return;
        };
        let held = world.position_of(limb.hold).unwrap_or(limb.mouth.position);
        match (self.session.next.step(), limb.cuts.and_then(|[at_skin, _]| world.position_of(at_skin))) {
            (Step::Lift, _) => self.add(Grip::Lift, Pane::Field, &[held]),
            (Step::CutAtSkin, Some(at_skin)) if is_aided => self.add(Grip::CutAtSkin, Pane::Field, &[at_skin]),
            _ if !limb.is_held => {}
            _ if is_aided => self.add_arrow(Grip::DrawOut, held, -limb.outwards(world)),
            _ => self.add(Grip::DrawOut, Pane::Field, &[held]),
        }
    }

    fn on_long_end(&mut self) {
        let way = self.operation.advice().draw_way();
        self.add_arrow(Grip::Draw, self.last_exit() + way * 6.0, way);
    }

    fn on_knot(&mut self) {
        let (session, operation, stage) = (self.session, self.operation, self.session.next.stage);
        let (mut site, radius) = (Aids(session).knot_site(), session.panes.camera.framing.radius_mm);
        if let Some(run) = operation.run.as_ref().filter(|run| run.route.closing_bites(&operation.world).is_none()) {
            let way = run.pull_way(&operation.world, &operation.stance()).with_z(0.0).normalize_or_zero();
            site = self.last_exit();
            self.add_arrow(Grip::Pull, site.with_z(0.0) + way * 4.0, way);
        }
        // Only the long end of a sliding knot is pulled.
        let ends = operation
            .tying()
            .into_iter()
            .flat_map(|tying| [tying.tail_way, -tying.tail_way].into_iter().skip(usize::from(tying.pull.is_sliding())));
        for way in ends.take(if stage == Stage::Tighten { 2 } else { 1 }) {
            self.add_arrow(Grip::Pull, site.with_z(0.0) + way * (PULLING * radius), way);
        }
        match Grip::tapped_for(session.next.step()) {
            Some(Grip::Wrap | Grip::Route) => self.on_wrap(site),
            // With no aids, nothing says that the long end is to be kept.
            Some(Grip::CutTail) if !session.aided() => self.add_beside(Grip::CutEars, site, 1.0),
            grip => grip.into_iter().for_each(|grip| self.add_beside(grip, site, 1.0)),
        }
    }

    fn on_wrap(&mut self, site: DVec3) {
        let (throw, centre) = (self.session.choices.throw, wrap_centre(self.session));
        // Over is clockwise, and the screen's y runs downwards.
        let sense = if throw.wrap == Wrap::Over { 1.0 } else { -1.0 };
        let round = |i: i32| {
            let (sin, cos) = libm::sincos(sense * 0.25 * f64::from(i));
            centre + DVec2::new(sin, -cos) * WRAP_RADIUS_PX
        };
        self.list.push(Handle::new(Grip::Wrap, Pane::Field, (0..=22).map(round).collect()));
        let way =
            throw.tail_way(&self.operation.stance().frame) * (DIRECTION * self.session.panes.camera.framing.radius_mm);
        // Only its bearing from the knot matters, so along that it makes way for the wrap's handle and the buttons.
        let (camera, places) =
            (&self.session.panes.camera, [1.0, 0.7, 1.4, 0.4].map(|share| site.with_z(0.0) + way * share));
        let is_clear = |&at: &DVec3| {
            let px = camera.to_px(at);
            px.distance(round(0)) > APART_PX && (BUTTONS_PX..camera.size.y - BUTTONS_PX).contains(&px.y)
        };
        self.add(Grip::Direction, Pane::Field, &[places.into_iter().find(is_clear).unwrap_or(places[0])]);
        let is_wanted = self.session.next.step() == Step::Reroute || !self.session.aided();
        if is_wanted
            && self.operation.knot.throws.is_empty()
            && !self.operation.field().is_board()
            && self.operation.run.is_none()
        {
            self.add_beside(Grip::Route, site, -1.0);
        }
    }

    /// Any strand can be pressed. These mark the ones most often wanted.
    fn on_strands(&mut self) {
        let (session, world) = (self.session, &self.operation.world);
        let places: Vec<Place> = match (session.choices.kit, Standing::of(world)) {
            (Kit::Cut, _) => session.readout.stitch.iter().map(|stitch| stitch.bridge).collect(),
            (_, Some(Standing { at_mm: [long, tail], .. })) => {
                [long - ON_END_MM, tail + ON_END_MM].map(|mm| world.thread().place(mm)).into()
            }
            (_, None) => self.operation.field().cut_stitch().into_iter().collect(),
        };
        self.list.extend(places.into_iter().filter_map(|place| {
            let at = session.panes.camera.to_px(world.position_of(place)?);
            Some(Handle { place: Some(place), ..Handle::new(Grip::Strand, Pane::Field, vec![at]) })
        }));
    }
}
