//! Thread, needle, instruments and posts as chains of spheres. Two neighbours in a chain make a capsule, or link.

use super::{Obstacle, TAUT_N};
use crate::sim::STEP_S;
use crate::sim::fixture::Post;
use crate::sim::instrument::{Held, Instrument, MOUTH_MM, SHAFT_MM, Tool};
use crate::sim::needle::Needle;
use crate::sim::piece::{Piece, thread_at};
use crate::sim::points::{Points, Stencil};
use crate::sim::thread::Place;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const NEEDLE_LINK_MM: f64 = 0.4;
const SLACK_SPAN_MM: f64 = 0.35;
const STEEL_FRICTION: f64 = 0.15;
/// The thread this near the swage is part of the needle, and does not collide with it.
const SWAGE_MM: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Body {
    Thread,
    Needle,
    Instrument(Tool),
    Post(u8),
    /// A sleeping stitch, whose beads are named by their marks.
    Sleeper,
    Tissue,
}

/// Names a bead, or a tissue node, for as long as it exists.
pub type Key = (Body, u32);

#[derive(Clone, Serialize, Deserialize)]
pub struct Bead {
    pub key: Key,
    pub stencil: Stencil,
    pub radius: f64,
    /// How far off tissue is noticed, so that the thread is refined before a corner can poke in between its beads.
    /// It must not depend on the links' present length, or they would be split and rejoined by turns.
    pub span_mm: f64,
    /// For needle and thread: which piece, and how far from its tip.
    pub along: Option<(usize, f64)>,
    pub tension: f64,
    /// How far it would go in a step, at its last speed.
    pub speed_mm: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    pub beads: Range<usize>,
    pub friction_on_thread: f64,
    /// The stretch of thread that is joined to this body or held in it.
    pub attached: Range<Place>,
}

fn bead(key: Key, stencil: Stencil, radius: f64) -> Bead {
    Bead { key, stencil, radius, span_mm: 0.0, along: None, tension: 0.0, speed_mm: 0.0 }
}

fn nothing() -> Range<Place> {
    Place(0.0)..Place(0.0)
}

/// The first chains are the pieces of thread, in order, with a bead to a node.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Beads {
    pub beads: Vec<Bead>,
    pub chains: Vec<Chain>,
    pub thread_chains: usize,
    awake_chains: usize,
    pub positions: Vec<DVec3>,
}

impl Beads {
    /// Returns whether any bead came or went.
    pub fn restring(
        &mut self,
        pieces: &[Piece],
        needle: Option<&Needle>,
        instruments: &[Instrument],
        posts: &[Post],
        obstacles: &[Obstacle],
        skin_mm: f64,
    ) -> bool {
        let old_keys: Vec<Key> = self.beads.drain(..).map(|bead| bead.key).collect();
        let old_chains = self.chains.drain(..).count();
        let swage = needle.map_or(0.0, |needle| needle.shape.length_mm);

        for (index, Piece { thread, .. }) in pieces.iter().enumerate() {
            let could_span_skin = thread.longest_segment() > skin_mm;
            let nodes = thread.nodes.iter().enumerate().map(|(i, node)| Bead {
                span_mm: if could_span_skin || thread.tension(i) > TAUT_N {
                    thread.longest_segment() / 2.0
                } else {
                    SLACK_SPAN_MM
                },
                along: Some((index, thread.along(i) + if index == 0 { swage } else { 0.0 })),
                tension: thread.tension(i),
                ..bead((Body::Thread, node.mark), Stencil::point(thread.first + i), thread.radius())
            });
            self.string(thread.material.friction_on_itself, nothing(), nodes);
        }
        self.thread_chains = pieces.len();

        // What a hand has gathered is kept clear of its instrument and of the needle.
        let in_hand = |hand: &Instrument| {
            let thread = &pieces[0].thread;
            hand.gathered().map(|place| thread.place(0.0)..thread.place(thread.mm_at(place) + MOUTH_MM))
        };
        if let Some(needle) = needle {
            let links = (swage / NEEDLE_LINK_MM).ceil() as u32;
            let arc = (0..=links).map(|i| {
                let along = swage * f64::from(i) / f64::from(links);
                Bead {
                    along: Some((0, along)),
                    ..bead((Body::Needle, i), needle.point_at(along), needle.shape.wire_radius(along))
                }
            });
            let swaged = pieces[0].thread.place(0.0)..pieces[0].thread.place(SWAGE_MM);
            self.string(STEEL_FRICTION, instruments.iter().find_map(in_hand).unwrap_or(swaged), arc);
        }
        for instrument in instruments.iter().filter(|instrument| !instrument.away) {
            let (tool, body) = (instrument.tool, Body::Instrument(instrument.tool));
            let parted = match tool {
                Tool::Holder => false,
                Tool::Forceps => instrument.open || instrument.held().is_some(),
                Tool::Scissors => true,
            };
            let stations = std::iter::successors(Some(0.0), |&mm| Some(mm + 1.2 * tool.radius(mm)));
            let solid = (0..).zip(stations.take_while(|&mm| mm < SHAFT_MM)).filter(|&(_, mm)| !parted || mm > MOUTH_MM);
            let shaft = solid.map(|(i, mm)| {
                bead((body, i), Stencil::point(instrument.point).shifted(instrument.shaft * mm), tool.radius(mm))
            });
            let mouthful = match instrument.held() {
                Some(Held::Thread(place)) => Some(place),
                _ => instrument.reaching_for,
            };
            let attached = mouthful.and_then(|place| {
                let thread = thread_at(pieces, place)?;
                Some(thread.place(thread.mm_at(place) - MOUTH_MM)..thread.place(thread.mm_at(place) + MOUTH_MM))
            });
            self.string(STEEL_FRICTION, in_hand(instrument).or(attached).unwrap_or_else(nothing), shaft);
        }
        for (index, post) in (0..).zip(posts) {
            let ends =
                (0..).zip(post.ends).map(|(i, end)| bead((Body::Post(index), i), Stencil::fixed(end), post.radius));
            self.string(post.friction, nothing(), ends);
        }
        self.awake_chains = self.chains.len();
        self.string_obstacles(obstacles);
        self.chains.len() != old_chains || !self.beads.iter().map(|bead| bead.key).eq(old_keys)
    }

    /// Makes the last chains those of the obstacles that are within reach.
    pub fn string_obstacles(&mut self, obstacles: &[Obstacle]) {
        self.chains.truncate(self.awake_chains);
        self.beads.truncate(self.chains.last().map_or(0, |chain| chain.beads.end));
        for obstacle in obstacles.iter().filter(|obstacle| obstacle.within_reach) {
            let nodes =
                obstacle.nodes().map(|(mark, at)| bead((Body::Sleeper, mark), Stencil::fixed(at), obstacle.radius));
            self.string(obstacle.friction, nothing(), nodes);
        }
    }

    fn string(&mut self, friction_on_thread: f64, attached: Range<Place>, beads: impl Iterator<Item = Bead>) {
        let start = self.beads.len();
        self.beads.extend(beads);
        self.chains.push(Chain { beads: start..self.beads.len(), friction_on_thread, attached });
    }

    pub fn place(&mut self, points: &Points) {
        self.positions.clear();
        self.positions.extend(self.beads.iter().map(|bead| bead.stencil.position(points)));
    }

    /// The beads that are awake, in runs that keep within `mm` of their first.
    pub fn groups(&self, mm: f64) -> impl Iterator<Item = Range<usize>> {
        let awake = &self.positions[..self.chains[self.awake_chains - 1].beads.end];
        let from = move |start: usize| {
            let first = awake.get(start)?;
            Some(
                start
                    ..start
                        + awake[start..].iter().take_while(|at| at.distance_squared(*first) < mm * mm).count().max(1),
            )
        };
        std::iter::successors(from(0), move |group| from(group.end))
    }

    /// Call at the end of a step.
    pub fn note_speeds(&mut self, points: &Points) {
        let substeps = STEP_S / points.substep_s;
        self.beads
            .iter_mut()
            .for_each(|bead| bead.speed_mm = bead.stencil.of(|id| points.moved(id)).length() * substeps);
    }

    /// The ends of the link that starts at this bead.
    #[inline]
    pub fn link(&self, bead: usize) -> [DVec3; 2] {
        [self.positions[bead], self.positions[bead + 1]]
    }
}
