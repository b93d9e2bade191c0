//! Collisions of the thread with itself, the needle, the instruments and posts: capsule against capsule.

use super::beads::{Beads, Body, Key};
use super::recall;
use crate::geometry::{Kdop, KdopTree, closest_between_segments, larger, smaller};
use crate::sim::contact::{ContactLaw, Memory, Pressing};
use crate::sim::points::Stencil;
use crate::sim::thread::Place;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Contact begins this far out, in thread diameters.
const ONSET: f64 = 0.15;
/// The depth at one newton, in diameters.
const SOFTNESS: f64 = 0.15;
/// No move may overlap two strands by more than this, in diameters.
const DEEPEST: f64 = 0.6;
/// Links closer than this along the thread, in diameters, are neighbours and do not collide.
const NEIGHBOURS: f64 = 1.4;
/// A stretch of thread that turns less than this in all cannot touch itself.
const SAFE_TURN: f64 = 1.5;
const STICK_N_MM: f64 = 200.0;
/// Less friction than any real thread has.
const SLIPPERY: f64 = 0.12;

/// A link of the thread and another link that may meet it.
#[derive(Clone, Serialize, Deserialize)]
pub struct StrandContact {
    /// The beads that the links start at.
    pub links: [usize; 2],
    pub keys: [Key; 2],
    /// Of the first link's thread.
    pub diameter: f64,
    friction: f64,
    /// How far along each link the closest points are.
    shares: [f64; 2],
    /// Towards the first link.
    pub normal: DVec3,
    distance: f64,
    radii: f64,
    pub memory: Memory,
}

impl StrandContact {
    pub fn other_body(&self) -> Body {
        self.keys[1].0
    }

    /// How far the contact has closed since it began.
    pub fn depth(&self) -> f64 {
        ONSET * self.diameter - self.gap()
    }

    /// Between the surfaces.
    pub fn gap(&self) -> f64 {
        self.distance - self.radii
    }

    pub fn place(&self, beads: &Beads) -> DVec3 {
        let [from, to] = beads.link(self.links[0]);
        from.lerp(to, self.shares[0])
    }

    #[inline]
    fn measure(&mut self, beads: &Beads) {
        let [a, b] = self.links;
        let (shares, between) = closest_between_segments(beads.link(a), beads.link(b));
        let radius = beads.beads[b].radius + (beads.beads[b + 1].radius - beads.beads[b].radius) * shares[1];
        (self.shares, self.distance, self.radii) = (shares, between.length(), beads.beads[a].radius + radius);
        self.normal = between / larger(self.distance, 1e-12);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Strands {
    /// By chain.
    #[serde(skip)]
    pub trees: Vec<KdopTree>,
    pub contacts: Vec<StrandContact>,
    /// What the contacts of a stitch that has just woken start from.
    pub restored: Vec<([Key; 2], Memory)>,
}

impl Strands {
    /// Lists every pair of links that could touch while each bead stays within its `reaches` of where it is.
    pub fn search(&mut self, beads: &Beads, reaches: &[f64]) {
        let threads = &beads.chains[..beads.thread_chains];
        let diameter = |bead: usize| 2.0 * beads.beads[bead].radius;
        let onset = ONSET * threads.iter().map(|chain| diameter(chain.beads.start)).fold(0.0, f64::max);
        let bound = |bead: usize| {
            Kdop::around_sphere(beads.positions[bead], beads.beads[bead].radius + reaches[bead] + onset / 2.0)
        };
        self.trees.resize(beads.chains.len(), KdopTree::default());
        for (tree, chain) in self.trees.iter_mut().zip(&beads.chains) {
            tree.refit(chain.beads.len() - 1, |link| {
                bound(chain.beads.start + link).union(&bound(chain.beads.start + link + 1))
            });
        }

        let known = self.contacts.drain(..).map(|contact| (contact.keys, contact.memory));
        let memories = recall(known.chain(self.restored.drain(..)));
        let mut consider = |links: [usize; 2], friction: f64| {
            let keys = links.map(|bead| beads.beads[bead].key);
            let (shares, normal, memory) = Default::default();
            let mut contact = StrandContact {
                links,
                keys,
                diameter: diameter(links[0]),
                friction,
                shares,
                normal,
                distance: 0.0,
                radii: 0.0,
                memory,
            };
            contact.measure(beads);
            if contact.gap() < onset + links.iter().map(|&bead| larger(reaches[bead], reaches[bead + 1])).sum::<f64>() {
                contact.memory = memories.get(&keys).copied().unwrap_or_default();
                self.contacts.push(contact);
            }
        };
        let along = |bead: usize| beads.beads[bead].along.map_or(0.0, |(_, mm)| mm);
        let place = |bead: usize| Place::of_mark(beads.beads[bead].key.1);
        for (index, thread) in threads.iter().enumerate() {
            let (start, turned) = (thread.beads.start, turning(&beads.positions[thread.beads.clone()]));
            self.trees[index].overlaps_within(
                |links| turned[links.end - 1] - turned[links.start] > SAFE_TURN,
                |a, b| {
                    if along(start + b) - along(start + a + 1) > NEIGHBOURS * diameter(start) {
                        consider([start + a, start + b], thread.friction_on_thread);
                    }
                },
            );
            for (tree, chain) in self.trees.iter().zip(&beads.chains).skip(index + 1) {
                self.trees[index].overlaps_with(tree, |a, b| {
                    if place(start + a + 1) <= chain.attached.start || place(start + a) >= chain.attached.end {
                        consider([start + a, chain.beads.start + b], chain.friction_on_thread);
                    }
                });
            }
        }
    }

    pub fn measure(&mut self, beads: &Beads) {
        self.contacts.iter_mut().for_each(|contact| contact.measure(beads));
    }

    /// The largest share of `moves` that keeps each pair of links on its own side of the plane between them.
    pub fn safe_share(&self, beads: &Beads, moves: &[DVec3]) -> f64 {
        let mut share: f64 = 1.0;
        for contact in &self.contacts {
            let ([a, b], normal) = (contact.links, contact.normal);
            let floor = smaller(
                larger(contact.radii - DEEPEST * contact.diameter, 0.2 * contact.diameter),
                0.8 * contact.distance,
            );
            for (i, j) in [(a, b), (a + 1, b), (a, b + 1), (a + 1, b + 1)] {
                let closing = normal.dot(moves[j] - moves[i]);
                if closing * share > contact.distance - floor {
                    let room = normal.dot(beads.positions[i] - beads.positions[j]) - floor;
                    share = share.min(room.max(0.0) / closing);
                }
            }
        }
        share
    }

    /// Passes the load of a contact that has slid off the end of a link to the contact on the next link.
    pub fn hand_over(&mut self) {
        for index in 0..self.contacts.len() {
            let StrandContact { links, shares, distance, diameter, memory, .. } = self.contacts[index];
            if memory.force <= 0.0 {
                continue;
            }
            let next =
                [0, 1].map(|i| (links[i] + usize::from(shares[i] >= 1.0)).wrapping_sub(usize::from(shares[i] <= 0.0)));
            let loaded_gap = (ONSET - SOFTNESS * libm::cbrt(memory.force)) * diameter;
            if next != links
                && self.contacts[index].gap() > loaded_gap + 0.02 * diameter
                && let Some(heir) =
                    self.contacts.iter_mut().find(|other| other.links == next && other.distance < distance)
            {
                heir.memory.absorb(memory);
                self.contacts[index].memory = Memory::default();
            }
        }
    }

    /// The contacts that act now, each with its index.
    pub fn pressing(&mut self, beads: &Beads) -> impl Iterator<Item = (usize, Pressing)> {
        self.contacts.iter_mut().enumerate().filter_map(move |(index, contact)| {
            let depth = contact.depth();
            contact.memory.holds_at(depth).then(|| {
                let ([a, b], [s, t]) = (contact.links, contact.shares);
                let terms = [(a, 1.0 - s), (a + 1, s), (b, t - 1.0), (b + 1, -t)];
                let stencil =
                    terms.iter().fold(Stencil::default(), |sum, &(bead, w)| sum.plus(&beads.beads[bead].stencil, w));
                let law = ContactLaw {
                    depth_at_one_newton_mm: SOFTNESS * contact.diameter,
                    friction: contact.friction,
                    stick_n_mm: STICK_N_MM,
                    rolling_per_mm: rolling(contact.friction) / contact.radii,
                };
                (index, Pressing::new(stencil, contact.normal, depth, law, &contact.memory))
            })
        })
    }
}

/// Friction steadies the iteration too. Strands with hardly any need more damping, or a tight knot chatters.
fn rolling(friction: f64) -> f64 {
    0.2 + 4.0 * (1.0 - friction / SLIPPERY).max(0.0)
}

/// How far the chain has turned in all by each link.
fn turning(positions: &[DVec3]) -> Vec<f64> {
    let directions = positions.windows(2).map(|link| (link[1] - link[0]).normalize_or_zero());
    let accumulate = |(total, last): &mut (f64, DVec3), direction: DVec3| {
        *total += direction.distance(std::mem::replace(last, direction));
        Some(*total)
    };
    directions.scan((0.0, DVec3::ZERO), accumulate).collect()
}
