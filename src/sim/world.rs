//! Everything that is simulated, and the fixed step that advances it. A clone is a complete snapshot.

use super::collision::Collisions;
use super::fixture::Fixtures;
use super::guide::Guide;
use super::instrument::Instrument;
use super::linear::System;
use super::needle::Needle;
use super::piece::Piece;
use super::points::{PointId, Points};
use super::sleep::Sleeper;
use super::thread::{Thread, ThreadMaterial};
use super::tissue::Tissue;
use super::track::Track;
use super::{Failures, GRAVITY, SUBSTEPS};
use glam::DVec3;
use std::sync::Arc;

#[derive(Clone)]
pub struct World {
    pub points: Points,
    pub tissue: Tissue,
    /// By [`super::instrument::Tool`], if there are any.
    pub instruments: Vec<Instrument>,
    pub needle: Option<Needle>,
    /// The thread that is awake. The first piece is on the needle.
    pub pieces: Vec<Piece>,
    /// In the order of the tissue's splints.
    pub sleepers: Vec<Arc<Sleeper>>,
    pub may_sleep: bool,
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
    pub fn step_watched(&mut self, mut watch: impl FnMut(&Self)) {
        self.remesh_threads();
        for substep in 0..SUBSTEPS {
            self.move_hands();
            self.tissue.begin_substep(&mut self.points, &[]);
            self.predict_motion();
            self.mark_threads();
            self.touch_tissue();
            self.solve_together();
            self.tissue.finish_substep(&mut self.points);
            self.gone_wrong |= !self.tissue.stop_short_of_inversion(&mut self.points);
            if self.gone_wrong {
                return;
            }
            self.commit_friction_and_set();
            self.follow_tips();
            self.feel_forces(substep);
            watch(self);
        }
        self.collisions.beads.note_speeds(&self.points);
        self.sleep_and_wake();
        self.fail_under_load();
    }

    /// Frees whatever can be worked out again, to the same bits. It is of no use until it has been unpacked.
    pub fn pack(&mut self) {
        self.points.remove_first(self.tissue.node_count());
        self.tissue.pack();
        self.collisions.pack();
        self.system.pack();
    }

    pub fn unpack(&mut self) {
        self.tissue.unpack(&mut self.points);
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

    pub(super) fn first_thread_point(&self) -> PointId {
        self.points.now.len() - self.pieces.iter().map(|piece| piece.thread.nodes.len()).sum::<usize>()
    }
}
