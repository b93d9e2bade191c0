//! A wound that has been stitched by demonstration, and what is measured once it has been left alone.

use super::{Report, steps};
use crate::assess::{Assessment, Brief, Edges, Stitch, dog_ear};
use crate::lesson::PASS_MARK;
use crate::procedure::recipe::Recipe;
use crate::procedure::{Demonstration, Operation, Technique};
use glam::DVec3;
use serde_json::{Value, json};

/// The stitches are awake for this long at the end. Asleep, they would be still whether or not they held.
/// The skin round one takes about three seconds to settle after it wakes.
const AWAKE_S: f64 = 4.0;

pub struct Finished {
    pub operation: Operation,
    wanted: Vec<Technique>,
    /// The step at which the stitches began to be taken out, if they were.
    removal: Option<u32>,
    /// Whether every demonstration got to its end.
    complete: bool,
}

impl Finished {
    /// It stops at a stitch that cannot be finished.
    pub fn by(mut operation: Operation, recipes: impl IntoIterator<Item = Recipe>) -> Self {
        let recipes = Vec::from_iter(recipes);
        let wanted = recipes.iter().filter(|recipe| recipe.removal.is_none()).map(|recipe| recipe.technique).collect();
        let mut removal = None;
        let complete = recipes.into_iter().all(|recipe| {
            removal = recipe.removal.map(|_| operation.recording().steps);
            Demonstration::make(recipe, &mut operation)
        });
        Self { operation, wanted, removal, complete }
    }

    /// Leaves the wound alone, then gives the worst of each measure over `places` and over the stitches.
    pub fn report(self, places: &[f64], close_wound: bool, alone_s: f64) -> Report {
        let Self { mut operation, wanted, removal, complete } = self;
        let motion_mm = leave_alone(&mut operation, alone_s);
        let (stitches, surface) = (Stitch::all(&operation), operation.field().surface());
        let gaps: Vec<f64> = places.iter().map(|&y| operation.field().gap_at(y, 1.0)).collect();
        let edges: Vec<Edges> = places.iter().map(|&y| Edges::at(y, &operation)).collect();
        let widest = (0..places.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
        let step_mm = edges.iter().map(|edges| edges.step_mm).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let least = |values: &mut dyn Iterator<Item = f64>| Value::from(values.reduce(f64::min));
        // Of several, one that was not asked for, or else the kind that was placed last.
        let rank = |technique: &Technique| wanted.iter().rposition(|asked| asked == technique).unwrap_or(usize::MAX);
        let recognised = stitches.iter().map(|stitch| stitch.technique).max_by_key(rank);
        let (removal, since) = (removal.is_some(), removal.unwrap_or(0));
        let result = Assessment::of(&operation, &Brief { wanted, close_wound, removal, since, ..Brief::default() });
        let each = stitches.iter().map(|stitch| {
            let (notation, kind) = stitch.knot.as_ref().map(|knot| (&knot.notation, knot.kind)).unzip();
            json!({
                "at_mm": stitch.y_mm,
                "recognised": stitch.technique,
                "aberdeen_throws": stitch.chain().map(|chain| chain.throws),
                "gap_mm": operation.field().gap_at(stitch.y_mm, 1.0),
                "surface_gap_mm": surface.nearest(stitch.y_mm).gap_mm,
                "throws": notation,
                "kind": kind,
                "straddles": stitch.straddles,
                "tension_n": stitch.tension_n,
            })
        });
        let measurements = [
            ("finished", complete.into()),
            ("gap_mm", gaps[widest].into()),
            ("gap_at_mm", places[widest].into()),
            ("step_mm", step_mm.abs().into()),
            ("right_above_left_mm", step_mm.into()),
            ("eversion_mm", least(&mut edges.iter().map(|edges| edges.eversion_mm))),
            ("dog_ear_mm", dog_ear(&operation).0.into()),
            ("knot_depth_mm", least(&mut stitches.iter().filter_map(|stitch| stitch.knot_depth_mm))),
            ("cover_mm", least(&mut stitches.iter().map(|stitch| stitch.cover_mm))),
            ("entry_deg", least(&mut stitches.iter().filter_map(|stitch| Some(stitch.shallowest_entry()?.0)))),
            ("nearest_grip_mm", least(&mut operation.log.grips.iter().map(|grip| grip.from_point_mm))),
            ("recognised", json!(recognised)),
            ("faults", json!(result.faults())),
            ("score", result.score.into()),
            ("passed", (result.gates_passed && f64::from(result.score) >= PASS_MARK.default).into()),
            ("least_volume_ratio", operation.world.tissue.least_volume_ratio(&operation.world.points).into()),
            ("motion_mm", motion_mm.into()),
            ("stitches", each.collect()),
        ];
        #[cfg(test)]
        let sections =
            crate::lesson::Geometry::of(&operation, result.stitches.iter().map(|stitch| stitch.at_mm)).sections;
        #[cfg_attr(not(test), expect(unused_mut))]
        let mut report = Report::of_wound(operation, measurements);
        #[cfg(test)]
        report.sections.extend(sections);
        report
    }
}

/// Returns the furthest that any tissue or stitch moved in the last second.
fn leave_alone(operation: &mut Operation, seconds: f64) -> f64 {
    (0..steps(seconds - AWAKE_S)).for_each(|_| operation.step());
    operation.world.keep_awake();
    (0..steps(seconds.min(AWAKE_S) - 1.0)).for_each(|_| operation.step());
    let (start, mut motion_mm) = (landmarks(operation), 0.0);
    for _ in 0..steps(1.0) {
        operation.step();
        let moves = landmarks(operation).into_iter().zip(&start).map(|(now, was)| now.distance(*was));
        motion_mm = moves.fold(motion_mm, f64::max);
    }
    motion_mm
}

fn landmarks(operation: &Operation) -> Vec<DVec3> {
    let threads = operation.world.threads().skip(1).filter(|(piece, _)| !piece.track.pairs.is_empty());
    let mut threads: Vec<_> = threads.map(|(piece, _)| &piece.thread).collect();
    threads.sort_by_key(|thread| thread.nodes[0].mark);
    let places =
        threads.into_iter().flat_map(|thread| (0..=20).map(|i| thread.place(thread.length() * f64::from(i) / 20.0)));
    let tissue = operation.world.points.now[..operation.world.tissue.node_count()].iter().copied();
    tissue.chain(places.filter_map(|place| operation.world.position_of(place))).collect()
}
