//! How a place that the student has picked on the tissue becomes an aim.

use super::{Aids, Session};
use crate::procedure::{Aim, Lie, Operation};
use crate::sim::tissue::Surface;
use glam::DVec3;

/// A press in the section this near a surface aims at it.
const SURFACE_REACH_MM: f64 = 2.0;
/// Moving the entry less than this keeps the angle. Further, the needle starts square to the surface.
const SAME_SPOT_MM: f64 = 3.0;
/// A bite along the wound starts at the angle that would make it this long.
const LENGTHWISE_MM: f64 = 8.0;

/// A point of a surface, and its outward normal.
pub type Entry = (DVec3, DVec3);

/// The one nearest to a point of the section.
pub fn in_section(point: DVec3, session: &Session) -> Option<Entry> {
    let nearest = session.panes.section.outlines(&session.operation).map(|outline| {
        let [from, to] = outline.ends;
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        (from.lerp(to, share.clamp(0.0, 1.0)), outline.normal)
    });
    let nearest = nearest.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
    nearest.filter(|(entry, _)| entry.distance(point) < SURFACE_REACH_MM)
}

/// On the held edge. `mm` runs from the underside, which is negative, up the cut face and on along the skin.
pub fn round_edge(mm: f64, Operation { world, fold, .. }: &Operation) -> Option<Entry> {
    let (fold, skin_mm) = (fold.as_ref()?, world.wound().skin_mm);
    let (back_mm, depth_mm) = ((-mm).max(mm - skin_mm).max(0.0), (skin_mm - mm).clamp(0.0, skin_mm));
    let inside = if back_mm == 0.0 { (0.3, depth_mm) } else { (back_mm, depth_mm.midpoint(skin_mm / 2.0)) };
    let [at, within] = [(back_mm, depth_mm), inside].map(|(back_mm, depth_mm)| {
        let rest = world.wound().place(fold.side, back_mm, fold.bite_y, depth_mm);
        world.tissue.mesh.material_point(rest).position(&world.points)
    });
    Some((at, (at - within).normalize()))
}

/// Where the needle is aimed on that same scale, with the surface there and how far back or down it that is.
pub fn aimed_round_edge(Session { operation, choices, .. }: &Session) -> (f64, Option<(Surface, f64)>) {
    let (skin_mm, shape) = (operation.world.wound().skin_mm, operation.world.needle().shape);
    let ahead = operation
        .aim()
        .map_or(Vec::new(), |aim| operation.field().predict(&shape.driven(&aim.pose(&shape), -0.5), 1.5));
    let Some(at) = ahead.first().filter(|at| at.surface.is_dermal()) else { return (choices.entry_mm, None) };
    let (mm, on_surface_mm) = match at.surface {
        Surface::Under => (-at.back_mm, at.back_mm),
        Surface::Top => (skin_mm + at.back_mm, at.back_mm),
        _ => (skin_mm - at.depth_mm, at.depth_mm),
    };
    // The slider's own steps must not be lost in what the tissue has moved since.
    (if (mm - choices.entry_mm).abs() < 0.4 { choices.entry_mm } else { mm }, Some((at.surface, on_surface_mm)))
}

/// The needle comes to the surface in the plane that the section shows.
pub fn aim_at((entry, normal): Entry, session: &Session) -> Aim {
    let (advice, world) = (session.operation.advice(), &session.operation.world);
    // At the place where the bite is due, the needle is loaded for it. A set-back's second bite curves against the rule.
    let due = advice.ideal_aim().filter(|due| due.entry.distance(entry) < SAME_SPOT_MM / 2.0).map(|due| due.towards);
    let is_kept = |aim: &Aim| aim.entry.distance(entry) < SAME_SPOT_MM && due.is_none_or(|due| due == aim.towards);
    let held_deg = if due.is_some() { advice.next_bite().held_deg } else { 0.0 };
    let square = Aim { held_deg, ..Aim::square_to(entry, normal, due, world.wound()) };
    match (session.operation.aim().filter(is_kept), Aids(session).aim_shown()) {
        (Some(aim), _) => Aim { entry, ..aim },
        (_, Some(shown)) if advice.next_bite().pass.lie == Lie::Across => square.parallel_to(&shown),
        (_, Some(shown)) => {
            let onwards = entry - world.wound().frame_at(entry).along * LENGTHWISE_MM;
            Aim { entry, ..shown }.through(onwards, &world.needle().shape)
        }
        (_, None) => square,
    }
}
