//! The running part of a stitch: where it crosses the wound, and the knot that it ends in.

use super::knot::{Knot, agreed_determinant, turning};
use crate::procedure::Bite;
use crate::sim::piece::Piece;
use crate::sim::tissue::Surface;
use glam::DVec3;

/// A bite that goes further than this along the wound is one of a run.
const LENGTHWISE_MM: f64 = 2.0;
/// How far the thread in a chain turns for each throw: about once round the loop before it, and once round its own bight.
const TURNING_PER_THROW: f64 = 13.0;
/// To read the last knot, its ends are joined this far below their holes.
const UNDER_MM: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Run {
    /// The bites at the two ends of each strand that crosses the wound.
    pub bridges: Vec<[Bite; 2]>,
    pub finish: Finish,
}

#[derive(Clone, Debug)]
pub enum Finish {
    Chain(Chain),
    /// Tied to its last loop, if at all. With it is the tension at each bridge.
    Loop(Option<Knot>, Vec<f64>),
}

#[derive(Clone, Copy, Debug)]
pub struct Chain {
    /// A chain that is not locked is no knot, and has none.
    pub throws: usize,
    /// Whether it closes round a buried stitch, whose bridge is then the run's last. If not, it lies on that bridge.
    pub is_round_stitch: bool,
    /// The highest thread from the bite before its first loop on, and the middle of the knot.
    pub highest: DVec3,
    pub knot: DVec3,
}

pub fn is_lengthwise(bite: &Bite) -> bool {
    bite.exit.surface != Surface::Top && (bite.entry.y_mm - bite.exit.y_mm).abs() > LENGTHWISE_MM
}

/// How many of the last `bites` are the pass that sinks the knot. It may dip under the dermis on its way to the skin, and
/// once the end is cut, that dip may be all that is left of it.
pub fn sinking_bites(bites: &[Bite]) -> usize {
    let out = bites.iter().rev().take_while(|bite| bite.exit.surface == Surface::Top).count();
    let rest = &bites[..bites.len() - out];
    let dips = rest.last().is_some_and(|bite| bite.exit.surface == Surface::Under) && !ends_in_stitch(rest);
    out + usize::from(dips)
}

/// Whether the last two go in under one lip, and come out under the other.
fn ends_in_stitch(bites: &[Bite]) -> bool {
    bites.last_chunk().is_some_and(|[up, down]| {
        [up.entry, down.exit].iter().all(|end| end.surface == Surface::Under) && up.exit.side != down.entry.side
    })
}

impl Run {
    /// `bites` begin with the anchor's last.
    pub fn read(bites: &[Bite], piece: &Piece, nodes: &[DVec3], swage_mm: f64) -> Option<Self> {
        match bites {
            [anchor, next, ..] if anchor.runs_over_to(next) => Self::on_skin(bites, piece, nodes, swage_mm),
            _ => Self::in_dermis(&bites[1..], piece, nodes, swage_mm),
        }
    }

    pub fn is_tied(&self) -> bool {
        match &self.finish {
            Finish::Chain(chain) => chain.throws > 0,
            Finish::Loop(knot, _) => knot.is_some(),
        }
    }

    pub fn chain(&self) -> Option<Chain> {
        if let Finish::Chain(chain) = self.finish { Some(chain) } else { None }
    }

    /// The knot is read between the long end and each leg of the loop in turn. A leg that has been left slack wanders
    /// among the throws, so the clearer reading is taken.
    fn on_skin(bites: &[Bite], piece: &Piece, nodes: &[DVec3], swage_mm: f64) -> Option<Self> {
        let crossings = Vec::from_iter(bites.windows(3).filter(|three| three[0].runs_over_to(&three[1])));
        let (&[before, down, up], thread) = (crossings.last()?.first_chunk()?, &piece.thread);
        let node = |along: f64| thread.locate(along - swage_mm).0;
        let (long, middle) = (&nodes[..=node(up.exit.along)], node(before.exit.along.midpoint(down.entry.along)));
        let legs = [
            (down.entry, Vec::from_iter(nodes[node(down.entry.along) + 1..=middle].iter().copied())),
            (before.exit, Vec::from_iter(nodes[middle + 1..=node(before.exit.along)].iter().rev().copied())),
        ];
        let readings = legs.into_iter().filter_map(|(hole, leg)| {
            let under = [up.exit, hole].map(|hole| hole.position - DVec3::Z * UNDER_MM);
            Knot::read(&[long, &under, &leg].concat(), long.len()..long.len() + 2, thread.material.diameter_mm)
        });
        let knot = readings.min_by(|a, b| a.misfit.total_cmp(&b.misfit));
        let bridges = Vec::from_iter(crossings.iter().map(|three| [three[1], three[2]]));
        let tension_n = |[down, up]: &[Bite; 2]| piece.tension_in_n(swage_mm, down.entry.pair..up.exit.pair + 1);
        Some(Self { finish: Finish::Loop(knot, bridges.iter().map(tension_n).collect()), bridges })
    }

    fn in_dermis(bites: &[Bite], piece: &Piece, nodes: &[DVec3], swage_mm: f64) -> Option<Self> {
        let along =
            Some(&bites[..bites.len() - sinking_bites(bites)]).filter(|along| along.iter().any(is_lengthwise))?;
        let is_round_stitch = ends_in_stitch(along);
        let (level, closing) = along.split_at(along.len() - if is_round_stitch { 2 } else { 0 });
        let bridges = level.windows(2).chain(closing.windows(2)).map(|pair| [pair[0], pair[1]]).collect();
        let before = level.iter().nth_back(usize::from(!is_round_stitch)).unwrap_or(&along[0]);
        let end = &nodes[..=piece.thread.locate(before.entry.along.midpoint(before.exit.along) - swage_mm).0];
        let locked = agreed_determinant(end, DVec3::Z) > 1;
        let bends = end.windows(3).zip(&piece.thread.nodes[1..]).filter(|(_, node)| node.knotted);
        let throws = (bends.map(|(bend, _)| turning(bend)).sum::<f64>() / TURNING_PER_THROW).round() as usize;
        let knotted = end.iter().zip(&piece.thread.nodes).filter(|(_, node)| node.knotted).map(|(at, _)| *at);
        let (sum, count) = knotted.fold((DVec3::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
        let chain = Chain {
            throws: if locked { throws } else { 0 },
            is_round_stitch,
            highest: end.iter().copied().max_by(|a, b| a.z.total_cmp(&b.z))?,
            knot: if count > 0.0 { sum / count } else { before.exit.position },
        };
        Some(Self { bridges, finish: Finish::Chain(chain) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::Crossing;
    use crate::sim::tissue::Side::{self, Left, Right};
    use Surface::{Top, Under, Wall};

    fn bite((side, from, to): (Side, Surface, Surface)) -> Bite {
        let ([back_mm, depth_mm, y_mm, along], position) = ([0.0; 4], DVec3::ZERO);
        let at =
            |surface, entering| Crossing { surface, side, entering, back_mm, depth_mm, y_mm, position, along, pair: 0 };
        Bite { entry: at(from, true), exit: at(to, false) }
    }

    #[test]
    fn a_closing_stitch_is_not_taken_for_the_dip_of_a_sinking_pass() {
        let closed = [(Right, Wall, Wall), (Left, Under, Wall), (Right, Wall, Under)];
        let (dip, out) = ((Left, Wall, Under), (Left, Under, Top));
        for sinking in [&[][..], &[(Left, Wall, Top)], &[dip], &[dip, out]] {
            for run in [&closed[..], &closed[..1]] {
                assert_eq!(sinking_bites(&Vec::from_iter(run.iter().chain(sinking).copied().map(bite))), sinking.len());
            }
        }
    }
}
