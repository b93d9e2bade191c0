//! M5: collisions, found with k-DOP trees. Thread meets itself and the needle in `strands`. Thread, needle and tissue
//! meet tissue in `on_surface`. The instruments go through both.
//!
//! A search lists what could touch while every bead stays within a small reach. It is repeated when one is about to
//! leave, so no move, however fast, goes unchecked.

mod beads;
mod obstacle;
mod on_surface;
mod probe;
mod screen;
mod strands;
mod surface;

pub use beads::{Beads, Body};
pub use obstacle::Obstacle;
pub use on_surface::TISSUE_ONSET_MM;
pub use probe::Probe;
pub use surface::Approach;

use super::contact::{Memory, Pressing};
use super::linear::System;
use super::newton::Progress;
use super::points::{PointId, Points};
use super::thread::{Place, Thread};
use super::tissue::{Mesh, Tissue};
use super::track::Buried;
use crate::geometry::{Kdop, KdopTree};
use beads::Key;
use glam::{DQuat, DVec3};
use on_surface::OnSurface;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strands::Strands;

/// A bead's reach is its coming move and this much more.
const MARGIN_MM: f64 = 0.12;
/// After a longer move than this, the planes of the surface contacts are found again.
const REPLANE_MM: f64 = 0.2;
/// Slack thread lying on tissue is held up without denting it, until it presses harder than this.
const DENTING_N: f64 = 1e-3;
/// Thread under more tension than this always dents.
pub const TAUT_N: f64 = 5e-3;
/// An overlap that the last solve did not know of is tolerated up to this depth.
const UNSEEN_DEPTH_MM: f64 = 0.04;
/// Tissue is softer, so the same goes for more of it.
const UNSEEN_DENT_MM: f64 = 0.1;

/// The forces and friction anchors of one piece's contacts, kept while it sleeps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Memories {
    strands: Vec<([Key; 2], Memory)>,
    on_surface: Vec<((Key, usize), Memory)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Collisions {
    pub beads: Beads,
    pub strands: Strands,
    pub on_surface: OnSurface,
    /// By sleeping stitch.
    pub obstacles: Vec<Obstacle>,
    /// By piece.
    pub buried: Vec<Vec<Buried>>,
    /// Where each bead was at the last search. Empty when that search is out of date.
    searched_at: Vec<DVec3>,
    reaches: Vec<f64>,
    #[serde(skip)]
    moves: Vec<DVec3>,
    #[serde(skip)]
    strands_pressing: Vec<(usize, Pressing)>,
    #[serde(skip)]
    surface_pressing: Vec<(usize, Pressing)>,
}

impl Collisions {
    pub fn new(mesh: &Mesh) -> Self {
        Self { on_surface: OnSurface::new(mesh), ..Self::default() }
    }

    /// Call when the beads have been restrung. `changed` says whether any came or went.
    pub fn begin_substep(&mut self, changed: bool, mesh: &Mesh, points: &Points) {
        self.beads.place(points);
        if self.on_surface.follow_tissue(mesh, points) || changed {
            self.searched_at.clear();
        } else {
            self.strands.measure(&self.beads);
        }
    }

    /// The largest share of `step`, up to `most`, that passes nothing through anything else.
    pub fn safe_share(&mut self, most: f64, step: impl Fn(PointId) -> DVec3, mesh: &Mesh, points: &Points) -> f64 {
        let step = |id| step(id) * most;
        self.moves.clear();
        self.moves.extend(self.beads.beads.iter().map(|bead| bead.stencil.of(step)));
        let leaves =
            |i: usize| (self.beads.positions[i] + self.moves[i]).distance(self.searched_at[i]) > self.reaches[i];
        if self.searched_at.is_empty() || (0..self.moves.len()).any(leaves) {
            if self.find_obstacles_within_reach() {
                self.beads.string_obstacles(&self.obstacles);
                self.beads.place(points);
                self.moves.resize(self.beads.beads.len(), DVec3::ZERO);
            }
            self.searched_at.clone_from(&self.beads.positions);
            self.reaches.clear();
            self.reaches.extend(self.moves.iter().map(|coming| coming.length() + MARGIN_MM));
            self.strands.search(&self.beads, &self.reaches);
            self.on_surface.search(&self.beads, &self.reaches, mesh);
            self.on_surface.meet(&self.beads, &self.reaches, &self.buried, false, mesh, points);
        }
        most * self.strands.safe_share(&self.beads, &self.moves).min(self.on_surface.safe_share(step, mesh, points))
    }

    /// Returns whether any came or went.
    fn find_obstacles_within_reach(&mut self) -> bool {
        if self.obstacles.is_empty() {
            return false;
        }
        let (beads, moves) = (&self.beads, &self.moves);
        let bound = |i: usize| {
            Kdop::around_sphere(beads.positions[i], 2.0 * beads.beads[i].radius + moves[i].length() + MARGIN_MM)
        };
        let links = beads.chains[..beads.thread_chains].iter().flat_map(|chain| chain.beads.start..chain.beads.end - 1);
        let links: Vec<Kdop> = links.map(|i| bound(i).union(&bound(i + 1))).collect();
        let mut changed = false;
        for obstacle in &mut self.obstacles {
            let bounds = obstacle.bounds();
            let within_reach = links.iter().any(|link| link.overlaps(&bounds));
            changed |= std::mem::replace(&mut obstacle.within_reach, within_reach) != within_reach;
        }
        changed
    }

    pub fn after_prediction(&mut self, mesh: &Mesh, points: &Points) {
        self.remeasure(points);
        self.strands.hand_over();
        self.on_surface.meet(&self.beads, &self.reaches, &self.buried, true, mesh, points);
    }

    pub fn after_iteration(&mut self, mesh: &Mesh, points: &Points, progress: &mut Progress) {
        self.remeasure(points);
        let unseen = |memory: &Memory, excess: f64| memory.force == 0.0 && excess > 0.0;
        if self.strands.contacts.iter().any(|contact| unseen(&contact.memory, contact.depth() - UNSEEN_DEPTH_MM))
            || self
                .on_surface
                .contacts
                .iter()
                .any(|contact| unseen(&contact.memory, contact.depth(points) - UNSEEN_DENT_MM))
        {
            progress.interrupt();
        }
        let slid_far = |probe: usize| self.moves[probe].length_squared() > REPLANE_MM * REPLANE_MM;
        if self.on_surface.contacts.iter().any(|contact| contact.key.0 != Body::Tissue && slid_far(contact.probe)) {
            self.on_surface.meet(&self.beads, &self.reaches, &self.buried, false, mesh, points);
        }
    }

    fn remeasure(&mut self, points: &Points) {
        self.beads.place(points);
        self.strands.measure(&self.beads);
    }

    /// Works out which contacts act, and makes the tissue under them feel it.
    pub fn linearise(&mut self, thread_friction: f64, tissue: &mut Tissue, points: &mut Points) {
        self.strands_pressing.clear();
        self.strands_pressing.extend(self.strands.pressing(&self.beads));
        self.surface_pressing.clear();
        for (index, contact) in self.on_surface.contacts.iter_mut().enumerate() {
            if !contact.memory.holds_at(contact.depth(points)) {
                continue;
            }
            if contact.key.0 != Body::Thread
                || contact.memory.force > DENTING_N
                || self.beads.beads[contact.probe].tension > TAUT_N
            {
                tissue.touch(&contact.stencil, points);
            }
            if contact.memory.holds_at(contact.depth(points)) {
                self.surface_pressing.push((index, contact.pressing(points, thread_friction)));
            }
        }
    }

    fn each_pressing(&mut self, mut visit: impl FnMut(&Pressing, &mut Memory)) {
        self.strands_pressing.iter().for_each(|(i, pressing)| visit(pressing, &mut self.strands.contacts[*i].memory));
        self.surface_pressing
            .iter()
            .for_each(|(i, pressing)| visit(pressing, &mut self.on_surface.contacts[*i].memory));
    }

    pub fn assemble(&mut self, points: &Points, system: &mut System) {
        self.each_pressing(|pressing, memory| pressing.assemble(memory, points, system));
    }

    /// Takes the solve's predicted forces. Call before the move, which may find the contacts afresh.
    pub fn update(&mut self, points: &Points, system: &System, progress: &mut Progress) {
        self.each_pressing(|pressing, memory| pressing.update(memory, points, system, progress));
    }

    pub fn commit(&mut self) {
        self.strands.contacts.iter_mut().for_each(|contact| contact.memory.commit());
        self.on_surface.contacts.iter_mut().for_each(|contact| contact.memory.commit());
    }

    pub fn memories_of(&self, thread: &Thread) -> Memories {
        let own = |(body, mark): Key| body == Body::Thread && thread.has(Place::of_mark(mark));
        let strands = self.strands.contacts.iter().filter(|contact| own(contact.keys[0]));
        let on_surface = self.on_surface.contacts.iter().filter(|contact| own(contact.key));
        Memories {
            strands: strands.map(|contact| (contact.keys, contact.memory)).collect(),
            on_surface: on_surface.map(|contact| ((contact.key, contact.face), contact.memory)).collect(),
        }
    }

    /// Takes them up again at the next search, after the piece has been turned by `turn`.
    pub fn remember(&mut self, Memories { strands, on_surface }: Memories, turn: DQuat) {
        self.strands.restored.extend(strands.into_iter().map(|(keys, memory)| (keys, memory.turned(turn))));
        self.on_surface.restored.extend(on_surface.into_iter().map(|(key, memory)| (key, memory.turned(turn))));
    }

    pub fn trees(&self) -> impl Iterator<Item = &KdopTree> {
        self.on_surface.trees.trees.iter().chain(&self.strands.trees)
    }

    /// The place and force of each loaded contact.
    pub fn touching(&self, points: &Points) -> impl Iterator<Item = (DVec3, DVec3)> {
        let strands = self
            .strands
            .contacts
            .iter()
            .map(|contact| (contact.place(&self.beads), contact.normal, contact.memory.force));
        let on_surface = self.on_surface.contacts.iter().map(|contact| {
            let place = match contact.key.0 {
                Body::Tissue => self.on_surface.probes[contact.probe].position(points),
                _ => self.beads.positions[contact.probe],
            };
            (place, contact.normal, contact.memory.force)
        });
        strands
            .chain(on_surface)
            .filter(|&(_, _, force)| force > 0.0)
            .map(|(place, normal, force)| (place, normal * force))
    }

    pub fn tip_is_near_tissue(&self) -> bool {
        self.on_surface.contacts.iter().any(|contact| contact.key == (Body::Needle, 0))
    }

    /// The face that the needle's tip is pressing hardest on.
    pub fn face_under_tip(&self) -> Option<usize> {
        let on_tip =
            self.on_surface.contacts.iter().filter(|c| c.key == (Body::Needle, 0) && c.memory.force > DENTING_N);
        on_tip.max_by(|a, b| a.memory.force.total_cmp(&b.memory.force)).map(|contact| contact.face)
    }
}

/// The memories worth keeping, by what they belong to.
fn recall<K: Ord>(memories: impl Iterator<Item = (K, Memory)>) -> BTreeMap<K, Memory> {
    memories.filter(|(_, memory)| memory.force > 0.0).collect()
}
