//! What each pane takes in at each stage. The student's own orbit and zoom are applied on top.

use super::aids::STEERING_MM;
use super::camera::Framing;
use super::{Aids, Pane, Panes, Session};
use crate::procedure::tying::Tying;
use crate::procedure::{Aim, Operation, STANDOFF_MM, Stage};
use crate::sim::instrument::Tool;
use glam::DVec3;

pub const OVERVIEW: Framing = Framing { centre: DVec3::new(0.0, 0.0, 2.0), radius_mm: 21.0 };
/// While a throw is tightened, the surgeon's view takes in this much beyond the wound's edge.
const ROUND_KNOT_MM: f64 = 6.0;
/// However narrow the wound, the section takes in the holes of a stitch on the skin, and its knot.
const ROUND_STITCH_MM: f64 = 5.0;
/// The board's knot in close-up, and the room round the instruments that are tying it.
const CLOSE_UP_MM: f64 = 7.0;
const ROUND_HANDS_MM: f64 = 12.0;
/// Room round a bite for its handles and their names.
const BITE_MARGIN_MM: f64 = 2.6;

/// Where the panes should be.
pub struct Shot {
    /// The section's right and up.
    axes: [DVec3; 2],
    /// For the surgeon's view, then the section. A pane holds still under a finger.
    framings: [Framing; 2],
    held: [bool; 2],
    /// The jaws that move too fast for the view to glide after.
    kept: Vec<DVec3>,
}

impl Shot {
    pub fn of(session: &Session) -> Self {
        let (operation, section, aim) = (&session.operation, &session.panes.section, Aids(session).aim_shown());
        let axes = match aim.filter(|_| operation.chain().is_none()) {
            Some(aim) => [aim.plane().0 * aim.towards.sign(), aim.plane().1],
            None if operation.field().needle_in_tissue() => [section.right, section.up],
            None => [operation.world.wound().frame(session.section_y()).across, DVec3::Z],
        };
        let held = [Pane::Field, Pane::Section].map(|pane| session.gestures.is_touching(pane));
        let (framings, kept) =
            if operation.field().is_board() { on_board(session) } else { (framings(session, aim, axes), Vec::new()) };
        Self { axes, framings, held, kept }
    }

    pub fn ease(&self, Panes { camera, section, look }: &mut Panes) {
        [section.right, section.up] = self.axes;
        for (index, view) in [&mut camera.framing, &mut section.framing].into_iter().enumerate() {
            if !self.held[index] {
                view.follow(self.framings[index], look.reduced_motion);
            }
        }
        if !self.held[0] {
            camera.keep_in_view(&self.kept);
        }
        let normal = section.up.cross(section.right);
        section.framing.centre += (self.framings[1].centre - section.framing.centre).project_onto_normalized(normal);
    }

    pub fn is_reached(&self, Panes { camera, section, look }: &Panes) -> bool {
        let views = [camera.framing, section.framing];
        // A view that is kept back from its goal is as near as it will get.
        let radius_mm =
            if self.kept.is_empty() { 0.0 } else { camera.framing.radius_mm }.max(self.framings[0].radius_mm);
        let goals = [Framing { radius_mm, ..self.framings[0] }, self.framings[1]];
        (0..2).all(|index| self.held[index] || views[index].near(goals[index], look.reduced_motion))
    }
}

/// Both instruments through a throw, and then the knot that has come of it.
fn on_board(session: &Session) -> ([Framing; 2], Vec<DVec3>) {
    let (operation, site) = (&session.operation, Aids(session).knot_site());
    let is_seated = |tying: &Tying| session.next.stage != Stage::Tighten && tying.is_laid();
    if operation.tying().is_some_and(is_seated) || operation.hands.is_clearing_up() || !operation.field().is_threaded()
    {
        return ([Framing { centre: site, radius_mm: CLOSE_UP_MM }; 2], Vec::new());
    }
    let jaws = [Tool::Holder, Tool::Forceps].map(|tool| operation.world.jaws(tool).position);
    let shown = jaws.into_iter().chain([operation.field().tail_end()]);
    let (low, high) = shown.fold((site, site), |(low, high), point| (low.min(point), high.max(point)));
    let radius_mm = 0.35 * low.distance(high) + ROUND_HANDS_MM;
    ([Framing { centre: low.midpoint(high), radius_mm }; 2], jaws.into())
}

fn framings(session: &Session, aim: Option<Aim>, axes: [DVec3; 2]) -> [Framing; 2] {
    let (operation, world, wound) = (&session.operation, &session.operation.world, session.operation.world.wound());
    let crossings = operation.field().crossings().into_iter().rev().take(operation.handling().crossings);
    let places = Vec::from_iter(crossings.map(|crossing| crossing.position));
    let mean = (!places.is_empty()).then(|| places.iter().sum::<DVec3>() / places.len() as f64);
    let frame = mean.map_or_else(|| wound.frame(session.section_y()), |mean| wound.frame_at(mean));
    let (stitch, half_width) = (frame.origin, wound.width_mm / 2.0);
    let lips = [stitch, stitch - frame.across * half_width, frame.point(DVec3::new(half_width, 0.0, -3.0))];
    let across = Framing::around(&[&lips, &places[..]].concat(), axes, 5.0);
    let over = |z: f64, radius_mm| Framing { centre: stitch + DVec3::Z * z, radius_mm };
    let on_knot = over(-0.5, ROUND_STITCH_MM.max(2.5 + half_width));
    let close_on = |section: Framing| {
        let centre = wound.point(wound.chart(section.centre) * DVec3::new(0.65, 1.0, 0.5));
        [Framing { centre, radius_mm: 16.0 }, section]
    };

    match (aim, session.next.stage) {
        (_, Stage::Plan) => [Framing { radius_mm: 27.0, ..OVERVIEW }, over(-2.0, 11.0)],
        (_, Stage::Remove) => [over(1.5, 11.0), over(0.0, 7.0)],
        (_, Stage::Chain | Stage::Lock) => [over(3.0, 17.0), across],
        (Some(aim), _) => close_on(around_bite(&aim, operation)),
        (None, Stage::Deliver) => close_on(Framing {
            centre: world.needle_pose().position,
            radius_mm: world.needle().shape.arc_radius_mm + 3.0,
        }),
        (None, Stage::Draw) => [over(6.0, 27.0), across],
        (None, Stage::Wrap | Stage::Tighten | Stage::Cut) if operation.tying().is_some_and(Tying::is_through) => {
            let centre = Aids(session).knot_site();
            [Framing { centre: centre.midpoint(stitch - DVec3::Z), radius_mm: ROUND_KNOT_MM + half_width }, on_knot]
        }
        (None, Stage::Wrap | Stage::Tighten | Stage::Cut) => [over(0.0, 15.0), on_knot],
        (None, _) => [
            Framing { radius_mm: OVERVIEW.radius_mm.max(0.55 * wound.length_mm), ..OVERVIEW },
            if session.readout.stitch.is_some() && operation.fold.is_none() { on_knot } else { across },
        ],
    }
}

/// Takes in the needle's circle, from the holder round to the end of the predicted track.
fn around_bite(aim: &Aim, operation: &Operation) -> Framing {
    let (shape, holder) = (operation.world.needle().shape, operation.hold.from_tip_mm + STANDOFF_MM);
    let along = (0..=12).map(|i| holder - (holder + STEERING_MM) * f64::from(i) / 12.0);
    let arc = Vec::from_iter(along.map(|mm| aim.pose(&shape).point(shape.local(mm))));
    Framing::around(&arc, aim.plane().into(), BITE_MARGIN_MM)
}
