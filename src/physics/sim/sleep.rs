//! A finished stitch that has kept its shape is taken out of the Newton system, and a proxy in the tissue stands in for
//! it. Passing thread meets it as a rigid body. It wakes, as it was, when that thread presses on it, when the needle or
//! an instrument comes near, when it is cut, or when the proxy is strained.

use super::collision::{Body, Memories, Obstacle};
use super::instrument::Held;
use super::piece::Piece;
use super::points::{PointId, Stencil};
use super::stillness::Stillness;
use super::thread::Place;
use super::tissue::Layer;
use super::{STEPS_PER_SECOND, World};
use crate::geometry::{bounds, closest_between_segments};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Anything that could come this near within a step is about to touch it.
const WAKING_GAP_MM: f64 = 0.1;
/// Less than this would not visibly bend an ear.
const WAKING_N: f64 = 3e-3;
const WAKING_STRAIN_MM: f64 = 0.3;
/// A proxy is far stiffer than skin, so it hides a change of load with little strain. It is set afresh once it has fitted
/// this badly for this long: while a stitch is being sewn, and once the wound is left alone.
const MISFIT_MM: [f64; 2] = [0.04, 0.01];
const MISFIT_STEPS: u32 = STEPS_PER_SECOND / 2;
/// Longer thread than this has loose ends, which would not follow the proxy.
const LONGEST_MM: f64 = 42.0;
/// The lips that are pressed together this far along the wound from its track sleep with it.
const LIPS_MM: f64 = 2.5;
/// A proxy holds dermis alone. A stitch that bears harder than this on fat stays awake.
const ON_FAT_N: f64 = 0.05;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sleeper {
    pub piece: Piece,
    /// Where the nodes were when it fell asleep.
    nodes: Vec<DVec3>,
    memories: Memories,
    /// Its proxy keeps the shape that this gave the skin, so it never fits a lighter one.
    set_under: Work,
}

/// What is being done to the wound.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Work {
    LeftAlone,
    Sewn,
    Held,
}

impl World {
    /// Every piece of thread, awake or asleep, with where its nodes are.
    pub fn threads(&self) -> impl Iterator<Item = (&Piece, Vec<DVec3>)> {
        let awake = self.pieces.iter().map(|piece| (piece, piece.thread.positions(&self.points).to_vec()));
        awake.chain(self.sleepers.iter().enumerate().map(|(i, sleeper)| (&sleeper.piece, self.sleeping_nodes(i))))
    }

    /// Every piece that is off the needle, awake or asleep.
    pub fn finished_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces[1..].iter().chain(self.sleepers.iter().map(|sleeper| &sleeper.piece))
    }

    fn sleeping_nodes(&self, index: usize) -> Vec<DVec3> {
        let motion = self.tissue.proxies[index].motion();
        self.sleepers[index].nodes.iter().map(|&node| motion.point(node)).collect()
    }

    pub(super) fn sleep_and_wake(&mut self) {
        let work = self.work();
        for index in (0..self.sleepers.len()).rev() {
            let proxy = &mut self.tissue.proxies[index];
            let is_off = proxy.strain_mm > MISFIT_MM[usize::from(work == Work::LeftAlone)];
            let misfits = is_off && work != Work::Held || work < self.sleepers[index].set_under;
            proxy.misfit_steps = if misfits { proxy.misfit_steps + 1 } else { 0 };
            let (is_stale, is_strained) = (proxy.misfit_steps > MISFIT_STEPS, proxy.strain_mm > WAKING_STRAIN_MM);
            if is_stale {
                // It settles slowly, and a short watch would take that for rest.
                Arc::make_mut(&mut self.sleepers[index]).piece.stillness = Stillness::default();
            }
            if is_stale || is_strained || self.is_disturbed(&self.sleeping_nodes(index), &self.sleepers[index].piece) {
                self.wake(index);
            }
        }
        for index in (1..self.pieces.len()).rev() {
            let piece = &self.pieces[index];
            let held = |held| matches!(held, Held::Thread(place) if piece.thread.has(place));
            let left_alone = self.may_sleep
                && piece.thread.length() < LONGEST_MM
                && !self.instruments.iter().filter_map(|instrument| instrument.held()).any(held)
                && !self.is_disturbed(piece.thread.positions(&self.points), piece);
            let Piece { thread, stillness, .. } = &mut self.pieces[index];
            if !left_alone {
                stillness.disturb();
            } else if stillness.watch(thread, &self.points) {
                self.sleep(index);
            }
        }
    }

    fn work(&self) -> Work {
        match () {
            () if self.instruments.iter().any(|instrument| instrument.held() == Some(Held::Tissue)) => Work::Held,
            () if self.track().pairs.is_empty() => Work::LeftAlone,
            () => Work::Sewn,
        }
    }

    fn is_disturbed(&self, nodes: &[DVec3], piece: &Piece) -> bool {
        let own = |(body, mark)| matches!(body, Body::Thread | Body::Sleeper) && piece.thread.has(Place::of_mark(mark));
        let pressing =
            self.collisions.strands.contacts.iter().filter(|contact| own(contact.keys[0]) != own(contact.keys[1]));
        pressing.map(|contact| contact.memory.force).sum::<f64>() > WAKING_N || self.is_approached(nodes, piece)
    }

    /// Whether the needle or an instrument is about to touch a piece.
    fn is_approached(&self, nodes: &[DVec3], piece: &Piece) -> bool {
        let (low, high) = bounds(nodes.iter().copied());
        let beads = &self.collisions.beads;
        let chains = beads
            .chains
            .iter()
            .filter(|chain| matches!(beads.beads[chain.beads.start].key.0, Body::Needle | Body::Instrument(_)));
        chains.flat_map(|chain| chain.beads.start..chain.beads.end - 1).any(|link| {
            let (bead, [from, to]) = (&beads.beads[link], beads.link(link));
            let reach = bead.radius + piece.thread.radius() + WAKING_GAP_MM + bead.speed_mm;
            let near = (from.min(to) - reach).cmplt(high).all() && (from.max(to) + reach).cmpgt(low).all();
            let touches = |ends: &[DVec3]| closest_between_segments([from, to], [ends[0], ends[1]]).1.length() < reach;
            near && nodes.windows(2).any(touches)
        })
    }

    fn sleep(&mut self, index: usize) {
        let Some(loads) = self.loads_of(&self.pieces[index]) else { return };
        let piece = self.pieces.remove(index);
        let (memories, nodes) = (self.collisions.memories_of(&piece.thread), piece.thread.lift_out(&mut self.points));
        self.tissue.add_proxy(&loads);
        self.collisions.obstacles.push(Obstacle::of(&piece.thread, &nodes));
        self.sleepers.push(Arc::new(Sleeper { piece, nodes, memories, set_under: self.work() }));
        self.collisions.on_surface.follow_proxies(&self.tissue.proxies);
        self.renumber_threads();
    }

    /// The dermis that a piece binds, with the forces on it from the piece and between the lips. None if it may not sleep.
    fn loads_of(&self, piece: &Piece) -> Option<Vec<(PointId, DVec3)>> {
        let (mesh, contacts) = (&self.tissue.mesh, &self.collisions.on_surface.contacts);
        let mut loads: BTreeMap<PointId, DVec3> = BTreeMap::new();
        let mut load = |stencil: &Stencil, force: DVec3| {
            let nodes = stencil.terms().filter(|&(id, _)| mesh.nodes.get(id).is_some_and(|node| !node.pinned));
            nodes.for_each(|(id, weight)| *loads.entry(id).or_default() += force * weight);
        };
        for pair in &piece.track.pairs {
            if pair.beyond.is_some_and(|tet| mesh.tets[tet].layer == Layer::Fat) {
                return None;
            }
            load(&Stencil::on_face(pair.face, pair.barycentric), -pair.force());
        }
        let rows = piece.track.pairs.iter().flat_map(|pair| mesh.chart(pair.face)).map(|at| at.y);
        let (near, far) = (rows.clone().reduce(f64::min)?, rows.reduce(f64::max)?);
        let beside = |id: PointId| (mesh.nodes[id].chart.y - near.midpoint(far)).abs() < LIPS_MM + (far - near) / 2.0;
        for contact in contacts.iter().filter(|contact| contact.memory.force > 0.0) {
            let dermal = |face: &super::tissue::Face| face.surface.is_dermal();
            let own = contact.key.0 == Body::Thread && piece.thread.has(Place::of_mark(contact.key.1));
            let lips = contact.key.0 == Body::Tissue
                && dermal(&self.collisions.on_surface.probes[contact.probe].face)
                && contact.stencil.terms().all(|(id, _)| beside(id));
            if dermal(&mesh.faces[contact.face]) && (own || lips) {
                load(&contact.stencil, contact.force());
            } else if own && contact.memory.force > ON_FAT_N {
                return None;
            }
        }
        let seam = mesh.seam.iter().flatten().filter(|&&id| (near..=far).contains(&mesh.nodes[id].chart.y));
        seam.for_each(|&id| load(&Stencil::point(id), DVec3::ZERO));
        // Without a stitch across it, a proxy would hold the wound shut by itself.
        let sides = piece.track.pairs.iter().map(|pair| mesh.nodes[pair.face[0]].chart.x < 0.0);
        (sides.clone().any(|left| left) && sides.clone().any(|left| !left)).then(|| loads.into_iter().collect())
    }

    pub fn wake_at(&mut self, place: Place) {
        if let Some(index) = self.sleepers.iter().position(|sleeper| sleeper.piece.thread.has(place)) {
            self.wake(index);
        }
    }

    /// For this step, keeps awake every stitch that comes within `mm` of a place.
    pub fn keep_awake_near(&mut self, place: DVec3, mm: f64) {
        let is_near = |nodes: &[DVec3]| nodes.iter().any(|node| node.distance(place) < mm);
        for index in (0..self.sleepers.len()).rev() {
            if is_near(&self.sleeping_nodes(index)) {
                self.wake(index);
            }
        }
        let near = self.pieces.iter_mut().filter(|piece| is_near(piece.thread.positions(&self.points)));
        near.for_each(|piece| piece.stillness.disturb());
    }

    /// Wakes every stitch for good.
    pub fn keep_awake(&mut self) {
        self.may_sleep = false;
        (0..self.sleepers.len()).rev().for_each(|index| self.wake(index));
    }

    fn wake(&mut self, index: usize) {
        let Sleeper { mut piece, nodes, memories, .. } = Arc::unwrap_or_clone(self.sleepers.remove(index));
        self.collisions.obstacles.remove(index);
        let motion = self.tissue.remove_proxy(index, &mut self.points).motion();
        piece.thread.put_back(&nodes, &motion, &mut self.points);
        piece.stillness.disturb();
        self.pieces.push(piece);
        self.collisions.remember(memories, motion.rotation);
        self.collisions.on_surface.follow_proxies(&self.tissue.proxies);
    }
}
