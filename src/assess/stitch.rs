//! One stitch as it lies: its knot, which side of the bridge each end is on, and how the wound's edges sit there.

use super::{Knot, bridge};
use crate::geometry::segment_through_triangle;
use crate::procedure::{Bite, BridgeSide, Operation, middle_y};
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use serde::Serialize;

/// The skin this far behind the cut edge counts as its surroundings.
const SURROUNDINGS_MM: f64 = 10.0;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stitch {
    pub y_mm: f64,
    /// Whether it is still on the needle.
    pub in_hand: bool,
    pub knot: Option<Knot>,
    /// Of the long end, then of the tail.
    pub end_sides: [BridgeSide; 2],
    /// Whether the ends go round opposite sides of the bridge, so that the knot cannot sink.
    pub straddles: bool,
    /// From the skin's edges down to the middle of the knot.
    pub knot_depth_mm: Option<f64>,
    /// From the skin's edges down to the highest thread. It is negative if any stands above them.
    pub cover_mm: f64,
    /// The middle of the strand that crosses the wound.
    #[serde(skip)]
    pub bridge: Place,
}

/// How the two edges of the skin sit at one place along the wound.
#[derive(Clone, Copy, Debug)]
pub struct Edges {
    /// Their mean height.
    pub height_mm: f64,
    pub step_mm: f64,
    /// Above the skin round about.
    pub eversion_mm: f64,
}

impl Edges {
    pub fn at(y: f64, operation: &Operation) -> Self {
        let (mesh, wound) = (&operation.world.tissue.mesh, operation.settings.wound());
        let heights = |back_mm: f64| {
            [Side::Left, Side::Right].map(|side| {
                let above = wound.place(side, back_mm, y, -1.0);
                let mut skin = mesh.faces.iter().filter(|face| face.surface == Surface::Top);
                let height = skin.find_map(|face| {
                    let (_, weights) =
                        segment_through_triangle([above, above - DVec3::Z * 2.0], mesh.rest(face.nodes))?;
                    Some(crate::geometry::blend(operation.world.points.gather(face.nodes), weights).z)
                });
                height.unwrap_or(0.0)
            })
        };
        let ([left, right], [a, b]) = (heights(0.05), heights(SURROUNDINGS_MM));
        let height_mm = left.midpoint(right);
        Self { height_mm, step_mm: (left - right).abs(), eversion_mm: height_mm - a.midpoint(b) }
    }
}

impl Stitch {
    /// Every piece of thread that has a bite on each side, from the student's end of the wound.
    pub fn all(operation: &Operation) -> Vec<Self> {
        let threads = operation.world.threads().enumerate();
        let mut stitches: Vec<Self> =
            threads.filter_map(|(index, (piece, nodes))| Self::read(piece, &nodes, index, operation)).collect();
        stitches.sort_by(|a, b| a.y_mm.total_cmp(&b.y_mm));
        stitches
    }

    /// The one nearest `y`, within `reach_mm`.
    pub fn near(operation: &Operation, y: f64, reach_mm: f64) -> Option<Self> {
        let miss =
            |piece: &Piece| middle_y(&operation.bites_of(&piece.track, 0.0)).map_or(f64::MAX, |at| (at - y).abs());
        let near = operation.world.threads().enumerate().filter(|(_, (piece, _))| miss(piece) < reach_mm);
        let stitches = near.filter_map(|(index, (piece, nodes))| Self::read(piece, &nodes, index, operation));
        stitches.min_by(|a, b| (a.y_mm - y).abs().total_cmp(&(b.y_mm - y).abs()))
    }

    fn read(piece: &Piece, nodes: &[DVec3], index: usize, operation: &Operation) -> Option<Self> {
        let (swage, thread) = (operation.world.swage_mm(index), &piece.thread);
        let bites = operation.bites_of(&piece.track, swage);
        let crosses = |pair: &&[Bite]| pair[0].exit.side != pair[1].entry.side;
        let &[first, second] = bites.windows(2).find(crosses)? else { return None };
        let node = |along: f64| thread.locate(along - swage).0;
        let looped = node(bites.last()?.exit.along) + 1..node(bites[0].entry.along) + 1;
        let knot = Knot::read(nodes, looped.clone(), thread.material.diameter_mm);

        let apex = |bite: &Bite| node(bite.entry.along.midpoint(bite.exit.along));
        let end_sides = match &knot {
            Some(knot) => bridge::sides_of_knot(nodes, apex(&second)..apex(&first) + 1, looped, knot),
            None => bridge::sides_of_ends(nodes, first.exit.position.midpoint(second.entry.position), looped),
        };

        let y_mm = middle_y(&bites)?;
        let skin = Edges::at(y_mm, operation).height_mm;
        let highest = nodes.iter().map(|node| node.z).fold(f64::MIN, f64::max) + thread.radius();
        Some(Self {
            y_mm,
            in_hand: index == 0,
            knot_depth_mm: knot.as_ref().map(|knot| skin - knot.centre.z),
            knot,
            end_sides,
            straddles: end_sides[0] != end_sides[1],
            cover_mm: skin - highest,
            bridge: thread.place(first.exit.along.midpoint(second.entry.along) - swage),
        })
    }
}
