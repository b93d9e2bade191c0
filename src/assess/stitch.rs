//! One stitch as it lies: its knot, which side of the bridge each end is on, and how the wound's edges sit there.

use super::recognition::{Passage, recognise};
use super::run::{Chain, Run};
use super::{Knot, bridge};
use crate::geometry::segment_through_triangle;
use crate::procedure::{Bite, BridgeSide, Crossing, Operation, Technique, middle_y, sides_of_ends};
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use serde::Serialize;

/// The skin this far behind the cut edge counts as its surroundings.
const SURROUNDINGS_MM: f64 = 10.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Stitch {
    /// This and the next few are of the anchor, if it is a running stitch.
    pub y_mm: f64,
    /// Whether it is still on the needle.
    pub in_hand: bool,
    pub knot: Option<Knot>,
    /// The thread in its loop, from the knot round to the knot.
    #[serde(skip)]
    pub loop_mm: Option<f64>,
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
    pub technique: Technique,
    #[serde(skip)]
    pub passages: Vec<Passage>,
    /// The bites at the two ends of the bridge.
    #[serde(skip)]
    pub opposed: [Bite; 2],
    #[serde(skip)]
    pub ears: Option<Ears>,
    /// In its loop, now and when the lips first met.
    pub tension_n: f64,
    pub first_contact_n: Option<f64>,
    pub throws_needed: usize,
    #[serde(skip)]
    pub run: Option<Run>,
}

/// The thread's two ends, beyond the knot.
#[derive(Clone, Copy, Debug)]
pub struct Ears {
    pub longest_mm: f64,
    /// From the skin's edges down to their highest point.
    pub cover_mm: f64,
    pub highest: DVec3,
}

/// How the two edges of the skin sit at one place along the wound.
#[derive(Clone, Copy, Debug)]
pub struct Edges {
    /// Midway between them.
    pub middle: DVec3,
    /// Of the right edge above the left.
    pub step_mm: f64,
    /// Above the skin round about.
    pub eversion_mm: f64,
}

impl Edges {
    pub fn over(point: DVec3, operation: &Operation) -> Self {
        Self::at(operation.world.wound().chart(point).y, operation)
    }

    pub fn at(y: f64, operation: &Operation) -> Self {
        let (mesh, wound) = (&operation.world.tissue.mesh, operation.world.wound());
        let skin_at = |back_mm: f64| {
            [Side::Left, Side::Right].map(|side| {
                let above = wound.place(side, back_mm, y, -1.0);
                let mut skin = mesh.faces.iter().filter(|face| face.surface == Surface::Top);
                let point = skin.find_map(|face| {
                    let (_, weights) =
                        segment_through_triangle([above, above - DVec3::Z * 2.0], mesh.rest(face.nodes))?;
                    Some(crate::geometry::blend(operation.world.points.gather(face.nodes), weights))
                });
                point.unwrap_or(above)
            })
        };
        let ([left, right], [a, b]) = (skin_at(0.05), skin_at(SURROUNDINGS_MM));
        let middle = left.midpoint(right);
        Self { middle, step_mm: right.z - left.z, eversion_mm: middle.z - a.midpoint(b).z }
    }
}

impl Stitch {
    /// Every piece of thread that has a bite on each side, from the student's end of the wound.
    pub fn all(operation: &Operation) -> Vec<Self> {
        let threads = operation.field().threads().enumerate();
        let mut stitches: Vec<Self> =
            threads.filter_map(|(index, (piece, nodes))| Self::read(&piece, &nodes, index, operation)).collect();
        stitches.sort_by(|a, b| a.y_mm.total_cmp(&b.y_mm));
        stitches
    }

    /// The one nearest `y`, within `reach_mm`.
    pub fn near(operation: &Operation, y: f64, reach_mm: f64) -> Option<Self> {
        let miss = |piece: &Piece| {
            let bites = operation.field().bites_of(&piece.track, 0.0);
            bites.iter().map(|bite| (bite.entry.y_mm - y).abs()).fold(f64::MAX, f64::min)
        };
        let near = operation.field().threads().enumerate().filter(|(_, (piece, _))| miss(piece) < reach_mm);
        let stitches = near.filter_map(|(index, (piece, nodes))| Self::read(&piece, &nodes, index, operation));
        stitches.min_by(|a, b| (a.y_mm - y).abs().total_cmp(&(b.y_mm - y).abs()))
    }

    /// The pass that sinks an Aberdeen knot counts, though the cut end slips out of it.
    pub fn bites_taken(&self) -> usize {
        let sunk_out = self.passages.last().is_some_and(|last| last.bite.exit.surface != Surface::Top);
        self.passages.len() + usize::from(self.chain().is_some() && sunk_out)
    }

    /// The Aberdeen knot that it ends in.
    pub fn chain(&self) -> Option<Chain> {
        self.run.as_ref()?.chain()
    }

    /// The bites at the two ends of each strand that crosses between the lips, after the first.
    pub fn later_bridges(&self) -> Vec<[Bite; 2]> {
        let pairs = self.passages.windows(2).map(|pair| [pair[0].bite, pair[1].bite]);
        let looped = || pairs.filter(|[before, after]| before.exit.side != after.entry.side).skip(1).collect();
        self.run.as_ref().map_or_else(looped, |run| run.bridges.clone())
    }

    /// Its shallowest entry through the skin's surface, or if it has none, through any other.
    pub fn shallowest_entry(&self) -> Option<(f64, Crossing)> {
        let entries = self.passages.iter().filter_map(|passage| Some((passage.entry_deg?, passage.bite.entry)));
        let is_below = |entry: &Crossing| entry.surface != Surface::Top;
        entries.min_by(|a, b| is_below(&a.1).cmp(&is_below(&b.1)).then(a.0.total_cmp(&b.0)))
    }

    /// Where along the wound it crosses: once, twice for a mattress, or all along a run.
    pub fn crossings_y(&self) -> impl Iterator<Item = f64> {
        let (later, across) = (self.later_bridges(), |[a, b]: [Bite; 2]| a.exit.y_mm.midpoint(b.entry.y_mm));
        let first = if later.is_empty() || self.run.is_some() { self.y_mm } else { across(self.opposed) };
        later.into_iter().map(across).chain([first])
    }

    fn read(piece: &Piece, all_nodes: &[DVec3], index: usize, operation: &Operation) -> Option<Self> {
        let (swage, thread) = (operation.world.swage_mm(index), &piece.thread);
        let all_bites = operation.field().bites_of(&piece.track, swage);
        let across = all_bites.windows(2).position(|pair| pair[0].exit.side != pair[1].entry.side)?;
        let [first, second] = [all_bites[across], all_bites[across + 1]];
        // Of a running stitch, what follows reads the anchor alone.
        let run = Run::read(&all_bites[across + 1..], piece, all_nodes, swage);
        let bites = if run.is_some() { &all_bites[..across + 2] } else { &all_bites };
        let start = all_bites.get(bites.len()).map_or(0, |next| thread.locate(next.entry.along - swage).0);
        let (nodes, node) = (&all_nodes[start..], |along: f64| thread.locate(along - swage).0 - start);
        let looped = node(bites.last()?.exit.along) + 1..node(bites[0].entry.along) + 1;
        let knot = Knot::read(nodes, looped.clone(), thread.material.diameter_mm);

        let apex = |bite: &Bite| node(bite.entry.along.midpoint(bite.exit.along));
        let bridge_at = first.exit.position.midpoint(second.entry.position);
        let frame = operation.world.wound().frame_at(bridge_at);
        let end_sides = match &knot {
            Some(knot) => bridge::sides_of_knot(nodes, apex(&second)..apex(&first) + 1, looped, knot, &frame),
            None => sides_of_ends(nodes, bridge_at, looped, &frame),
        };

        let y_mm = middle_y(bites)?;
        let skin = Edges::at(y_mm, operation).middle.z;
        let cover_over = |point: DVec3, skin: f64| skin - point.z - thread.radius();
        let end = run.as_ref().and_then(Run::chain).map(|chain| chain.highest);
        let end_cover = end.map(|highest| cover_over(highest, Edges::over(highest, operation).middle.z));
        let passages: Vec<Passage> = all_bites.iter().map(|&bite| Passage::of(bite, &piece.track, operation)).collect();
        let ears = knot.as_ref().map(|Knot { nodes: [long, tail], .. }| {
            let long_ear = if run.is_some() { 0 } else { long.start + 1 };
            let highest = highest(nodes[..long_ear].iter().chain(&nodes[tail.end - 1..]));
            let tail_mm = thread.length() - thread.along(start + tail.end - 1);
            Ears {
                longest_mm: tail_mm.max(thread.along(long_ear.saturating_sub(1))),
                cover_mm: cover_over(highest, skin),
                highest,
            }
        });
        Some(Self {
            y_mm,
            in_hand: index == 0,
            knot_depth_mm: knot.as_ref().map(|knot| skin - knot.centre.z),
            loop_mm: knot.as_ref().map(|Knot { nodes: [long, tail], .. }| {
                thread.along(start + tail.start) - thread.along(start + long.end - 1)
            }),
            knot,
            end_sides,
            straddles: end_sides[0] != end_sides[1],
            cover_mm: cover_over(highest(nodes.iter()), skin).min(end_cover.unwrap_or(f64::MAX)),
            bridge: thread.place(first.exit.along.midpoint(second.entry.along) - swage),
            technique: recognise(&passages, operation.settings.site.skin_mm()),
            passages,
            opposed: [first, second],
            ears,
            tension_n: piece.loop_tension_n(swage, run.as_ref().map(|_| second.exit.pair + 1)),
            first_contact_n: operation.log.first_contact_n(piece),
            throws_needed: thread.material.secure_throws,
            run,
        })
    }
}

fn highest<'a>(nodes: impl Iterator<Item = &'a DVec3>) -> DVec3 {
    nodes.fold(DVec3::MIN, |highest, &node| if node.z > highest.z { node } else { highest })
}
