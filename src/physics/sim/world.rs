//! Everything that is simulated. A clone is a complete snapshot.

use super::collision::{Collisions, Obstacle, Probe};
use super::fixture::Fixtures;
use super::guide::Guide;
use super::instrument::{Command, Held, Instrument, Tool};
use super::linear::System;
use super::needle::{Needle, POINT_MM};
use super::piece::{Piece, thread_at};
use super::points::{PointId, Points};
use super::sleep::Sleeper;
use super::stride::Stride;
use super::thread::{Place, Thread, ThreadMaterial};
use super::tissue::{self, Proxy, Tissue, Wound};
use super::track::Track;
use super::{Failures, GRAVITY, StepInHand, detail};
use crate::geometry::Pose;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use std::mem::take;
use std::sync::Arc;

/// Jaws that close on the needle's point flatten it, and each puncture then takes this many times the force.
const BLUNTING: f64 = 1.5;

#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub points: Points,
    pub tissue: Tissue,
    /// By [`Tool`], if there are any.
    pub instruments: Vec<Instrument>,
    pub needle: Option<Needle>,
    /// The thread that is awake. The first piece is on the needle.
    pub pieces: Vec<Piece>,
    /// In the order of the tissue's proxies.
    pub sleepers: Vec<Arc<Sleeper>>,
    pub may_sleep: bool,
    /// Keeps the substeps short, for slack loops that must stay round an instrument. No error shows one slipping off.
    pub is_delicate: bool,
    pub failures: Failures,
    /// Whether a solve has failed, or left the tissue inside out. Nothing after that can be trusted.
    pub gone_wrong: bool,
    /// How many substeps have been taken as they stood when Newton's method ran out of iterations.
    pub unconverged_substeps: u32,
    pub(super) sutures_opened: u32,
    pub fixtures: Fixtures,
    pub guides: Vec<Guide>,
    pub collisions: Collisions,
    pub gravity: DVec3,
    pub(super) system: System,
    /// The last substep's move of each point that is not tissue.
    pub(super) coasting: Vec<DVec3>,
    /// How far the suture slid through its track in the last step.
    pub(super) slid_mm: f64,
    pub(super) stride: Stride,
}

/// What every world on one wound shares.
#[derive(Clone)]
pub struct Groundwork {
    tissue: tissue::Groundwork,
    probes: Arc<[Probe]>,
}

/// The stitches that are asleep. Copies share nearly all of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Asleep {
    sleepers: Vec<Arc<Sleeper>>,
    proxies: Vec<Proxy>,
    obstacles: Vec<Obstacle>,
}

impl World {
    /// The parts must have been added to `points` in this order.
    pub fn new(
        points: Points,
        tissue: Tissue,
        instruments: Vec<Instrument>,
        needle: Option<Needle>,
        thread: Thread,
        track: Track,
    ) -> Self {
        Self {
            collisions: Collisions::new(&tissue.mesh),
            points,
            tissue,
            instruments,
            needle,
            pieces: vec![Piece::new(thread, track)],
            sleepers: Vec::new(),
            may_sleep: true,
            is_delicate: false,
            failures: Failures::default(),
            gone_wrong: false,
            unconverged_substeps: 0,
            sutures_opened: 0,
            fixtures: Fixtures::default(),
            guides: Vec::new(),
            gravity: GRAVITY,
            system: System::default(),
            coasting: Vec::new(),
            slid_mm: 0.0,
            stride: Stride::default(),
        }
    }

    /// A straight-made thread on its own, laid along `path`.
    pub fn of_thread(material: ThreadMaterial, length_mm: f64, path: impl Fn(f64) -> DVec3) -> Self {
        let mut points = Points::default();
        let tissue = Tissue::absent(&mut points);
        let thread = Thread::lay(material, length_mm, path, &mut points);
        Self::new(points, tissue, Vec::new(), None, thread, Track::new(0.0))
    }

    /// Advances by [`super::STEP_S`].
    pub fn step(&mut self) {
        self.step_watched(|_| {});
    }

    /// The same, with a look at the end of each substep.
    pub fn step_watched(&mut self, watch: impl FnMut(&Self)) {
        StepInHand::begin(self).finish(self, watch);
    }

    /// Makes it ready to be written out, which leaves out whatever can be worked out again. It is of no use until it has
    /// been read back and unpacked.
    pub fn pack(&mut self) -> Asleep {
        self.points.remove_first(self.tissue.node_count());
        self.tissue.pack();
        let (proxies, obstacles) = (take(&mut self.tissue.proxies), take(&mut self.collisions.obstacles));
        Asleep { sleepers: take(&mut self.sleepers), proxies, obstacles }
    }

    pub fn groundwork(&self) -> Groundwork {
        Groundwork { tissue: self.tissue.groundwork(), probes: self.collisions.on_surface.probes.clone() }
    }

    pub fn unpack(&mut self, Groundwork { tissue, probes }: Groundwork, asleep: Asleep) {
        Asleep { sleepers: self.sleepers, proxies: self.tissue.proxies, obstacles: self.collisions.obstacles } = asleep;
        self.tissue.unpack(tissue, &mut self.points);
        self.collisions.on_surface.probes = probes;
        self.collisions.on_surface.trees.unpack(&self.tissue.mesh);
    }

    /// The thread that is on the needle.
    pub fn thread(&self) -> &Thread {
        &self.pieces[0].thread
    }

    pub fn track(&self) -> &Track {
        &self.pieces[0].track
    }

    /// The length of a piece's needle, which only the first has.
    pub fn swage_mm(&self, piece: usize) -> f64 {
        self.needle.as_ref().filter(|_| piece == 0).map_or(0.0, |needle| needle.shape.length_mm)
    }

    pub fn wound(&self) -> &Wound {
        &self.tissue.mesh.wound
    }

    /// Where the needle's thread is, `mm` from the needle.
    pub fn thread_at(&self, mm: f64) -> DVec3 {
        self.thread().point_at(mm).position(&self.points)
    }

    /// Where a place on any piece of thread is.
    pub fn position_of(&self, place: Place) -> Option<DVec3> {
        self.threads().find(|(piece, _)| piece.thread.has(place)).map(|(piece, nodes)| {
            let (segment, t) = piece.thread.locate(piece.thread.mm_at(place));
            nodes[segment].lerp(nodes[segment + 1], t)
        })
    }

    pub fn needle(&self) -> &Needle {
        self.needle.as_ref().expect("only the thread's own scenes have no needle")
    }

    pub fn needle_pose(&self) -> Pose {
        self.needle().pose(&self.points)
    }

    /// Where the needle is, `mm` from its tip.
    pub fn needle_at(&self, mm: f64) -> DVec3 {
        self.needle().point_at(mm).position(&self.points)
    }

    pub fn instrument(&self, tool: Tool) -> &Instrument {
        &self.instruments[tool as usize]
    }

    pub fn instrument_mut(&mut self, tool: Tool) -> &mut Instrument {
        &mut self.instruments[tool as usize]
    }

    pub fn command(&mut self, tool: Tool, command: Command) {
        self.instrument_mut(tool).command = command;
    }

    pub fn jaws(&self, tool: Tool) -> Pose {
        self.instrument(tool).jaws(&self.points)
    }

    /// Whether a hand is at its force limit.
    pub fn is_stalled(&self, tool: Tool) -> bool {
        self.instrument(tool).stalled(&self.points)
    }

    /// Whether a hand has got where it was sent, or been stopped.
    pub fn is_at_rest(&self, tool: Tool) -> bool {
        self.instrument(tool).arrived() || self.is_stalled(tool)
    }

    pub fn has_needle(&self, tool: Tool) -> bool {
        self.instrument(tool).held() == Some(Held::Needle)
    }

    pub fn grasp_needle(&mut self, tool: Tool) {
        let Some(needle) = &self.needle else { return };
        self.instruments[tool as usize].grasp_needle(needle, &self.points);
        if self.grip_mm(tool) < POINT_MM {
            self.pieces[0].track.puncture_force_n *= BLUNTING;
        }
    }

    /// How far from the needle's tip a tool's jaws are.
    pub fn grip_mm(&self, tool: Tool) -> f64 {
        self.needle().along_at(self.jaws(tool).position, &self.points)
    }

    pub fn grasp_thread(&mut self, tool: Tool, place: Place) {
        let hold = thread_at(&self.pieces, place).map(|thread| thread.point_at(thread.mm_at(place)));
        self.instruments[tool as usize].grasp(Held::Thread(place), hold.into_iter(), &self.points);
    }

    /// The hand takes the needle's thread `mm` from the needle, and keeps it until its instrument opens.
    pub fn gather_thread(&mut self, tool: Tool, mm: f64) {
        let place = self.thread().place(mm);
        self.instruments[tool as usize].gather(place, &self.pieces);
    }

    /// How much of the needle's thread a hand has gathered.
    pub fn gathered_mm(&self) -> Option<f64> {
        let place = self.instruments.iter().find_map(Instrument::gathered).filter(|&place| self.thread().has(place))?;
        Some(self.thread().mm_at(place))
    }

    /// FNV-1a over every point's position and last move, and every pair's place on the suture.
    pub fn state_hash(&self) -> u64 {
        let positions = self.points.now.iter().chain(&self.points.before).flat_map(|point| point.to_array());
        let pairs = self.pieces.iter().flat_map(|piece| &piece.track.pairs).flat_map(|pair| [pair.along, pair.anchor]);
        let mut hasher = fnv::FnvHasher::default();
        // Adding zero turns -0 into 0; vector minimum and maximum may order the two differently by platform.
        positions.chain(pairs).for_each(|value| hasher.write(&(value + 0.0).to_le_bytes()));
        hasher.finish()
    }

    pub(super) fn remesh_threads(&mut self) {
        let needs = detail::Needs::of(self);
        let mut first = self.first_thread_point();
        for index in 0..self.pieces.len() {
            let details = needs.on(&self.pieces[index], self.swage_mm(index), index == 0);
            let thread = &mut self.pieces[index].thread;
            thread.first = first;
            thread.remesh(details.into_iter(), &mut self.points);
            first = thread.ids().end;
        }
        self.slid_mm = 0.0;
        self.instruments.iter_mut().for_each(|instrument| instrument.follow_remesh(&self.pieces));
    }

    pub(super) fn first_thread_point(&self) -> PointId {
        self.points.now.len() - self.pieces.iter().map(|piece| piece.thread.nodes.len()).sum::<usize>()
    }
}
