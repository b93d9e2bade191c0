//! Everything that is simulated, and the fixed step that advances it. A clone is a complete snapshot.

use super::collision::{Body, Collisions, TAUT_N};
use super::fixture::Fixtures;
use super::guide::Guide;
use super::instrument::{Held, Instrument};
use super::linear::System;
use super::needle::Needle;
use super::newton::{MAX_ITERATIONS, Progress};
use super::points::{PointId, Points};
use super::thread::{Detail, Thread, ThreadMaterial};
use super::tissue::{Surface, Tissue};
use super::track::{Suture, Track};
use super::{GRAVITY, SUBSTEPS};
use glam::DVec3;

/// One move turns no segment further than this, in radians.
const LONGEST_TURN: f64 = 0.5;
const LONGEST_MOVE_MM: f64 = 3.0;
/// The thread is kept finest this far round a contact, plus however far it slides in a step.
const FINE_REACH_MM: f64 = 0.6;
/// Slack thread in the wound needs only enough nodes not to cut its corners.
const SLACK_SEGMENT_MM: f64 = 0.8;
/// The thread bends most where it leaves the swage.
const SEAT_SEGMENT_MM: f64 = 0.4;
/// Taut thread this near the tissue is about to touch it.
const TOUCHING_MM: f64 = 0.15;
/// Lighter strand contacts than this do not call for fine segments.
const BRUSHING_N: f64 = 2e-4;
/// Thread within this distance of a track is supported by it.
const SUPPORT_MM: f64 = 1.0;

#[derive(Clone)]
pub struct World {
    pub points: Points,
    pub tissue: Tissue,
    /// By [`super::instrument::Tool`], if there are any.
    pub instruments: Vec<Instrument>,
    pub needle: Option<Needle>,
    pub thread: Thread,
    pub track: Track,
    pub fixtures: Fixtures,
    pub guides: Vec<Guide>,
    pub collisions: Collisions,
    pub gravity: DVec3,
    system: System,
    /// The last substep's move of each point that is not tissue.
    coasting: Vec<DVec3>,
    /// How far the suture slid through its track in the last step.
    slid_mm: f64,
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
        let (collisions, gravity) = (Collisions::new(&tissue.mesh), GRAVITY);
        let (fixtures, guides, system, coasting, slid_mm) = Default::default();
        Self {
            points,
            tissue,
            instruments,
            needle,
            thread,
            track,
            fixtures,
            guides,
            collisions,
            gravity,
            system,
            coasting,
            slid_mm,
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
        self.remesh_thread();
        for substep in 0..SUBSTEPS {
            self.move_hands();
            self.tissue.begin_substep(&mut self.points, &[]);
            self.predict_motion();
            self.touch_tissue();
            self.solve_together();
            self.tissue.finish_substep(&mut self.points);
            self.commit_friction_and_set();
            self.follow_needle_tip();
            self.feel_forces(substep);
        }
    }

    fn needle_length(&self) -> f64 {
        self.needle.as_ref().map_or(0.0, |needle| needle.shape.length_mm)
    }

    fn remesh_thread(&mut self) {
        let Collisions { beads, strands, on_surface, .. } = &self.collisions;
        let (swage, reach_mm) = (self.needle_length(), FINE_REACH_MM + std::mem::take(&mut self.slid_mm));
        let finest = |at_mm| Detail { at_mm, reach_mm, longest_mm: 0.0 };
        let on_thread = |bead: usize| beads.beads[bead].along.unwrap_or_default() - swage;

        let mut details: Vec<Detail> = self.track.pairs.iter().map(|pair| finest(pair.along - swage)).collect();
        details.push(Detail { at_mm: 0.0, reach_mm: 0.0, longest_mm: SEAT_SEGMENT_MM });
        details.extend(self.instruments.iter().filter_map(|instrument| match instrument.held()? {
            Held::Thread { at_mm } => Some(finest(at_mm)),
            _ => None,
        }));
        for contact in strands.contacts.iter().filter(|contact| contact.gap() < self.thread.material.diameter_mm) {
            if contact.memory.force > BRUSHING_N || beads.beads[contact.links[0]].tension > TAUT_N {
                let links = &contact.links[..if contact.other_body() == Body::Thread { 2 } else { 1 }];
                details.extend(links.iter().flat_map(|&bead| [bead, bead + 1]).map(|bead| finest(on_thread(bead))));
            }
        }
        for contact in on_surface.contacts.iter().filter(|contact| contact.key.0 == Body::Thread) {
            let at_mm = on_thread(contact.probe);
            if beads.beads[contact.probe].tension > TAUT_N {
                let clearance = -contact.depth(&self.points);
                let near = Detail { at_mm, reach_mm: 0.0, longest_mm: 2.0 * clearance };
                details.push(if clearance < TOUCHING_MM { finest(at_mm) } else { near });
            } else if !matches!(self.tissue.mesh.faces[contact.face].surface, Surface::Top | Surface::Drape) {
                details.push(Detail { at_mm, reach_mm: 0.0, longest_mm: SLACK_SEGMENT_MM });
            }
        }
        self.thread.remesh(details.into_iter(), &mut self.points);
        self.instruments.iter_mut().for_each(|instrument| instrument.follow_remesh(&self.thread));
    }

    fn move_hands(&mut self) {
        self.instruments.iter_mut().for_each(|instrument| instrument.move_hand(&self.points));
        self.fixtures.advance();
    }

    /// Repeats the last substep's motion, as far as is safe, and finds the contacts there.
    fn predict_motion(&mut self) {
        let (first, mesh) = (self.tissue.node_count(), self.tissue.mesh.clone());
        self.coasting.clear();
        self.coasting.extend((first..self.points.now.len()).map(|id| self.points.moved(id)));
        self.points.before[first..].copy_from_slice(&self.points.now[first..]);

        self.collisions.buried = self.track.buried(&mesh);
        let changed =
            self.collisions.beads.restring(&self.thread, self.needle.as_ref(), &self.instruments, &self.fixtures.posts);
        self.collisions.begin_substep(changed, &mesh, &self.points);

        let mut moves = self.coasting.clone();
        self.thread.follow_curves(&self.points, &mut moves[self.thread.first - first..]);
        let step = |id: PointId| id.checked_sub(first).map_or(DVec3::ZERO, |index| moves[index]);
        let share = self.collisions.safe_share(self.trusted_share(step), step, &mesh, &self.points);
        self.points.now[first..].iter_mut().zip(&moves).for_each(|(point, &step)| *point += step * share);
        self.collisions.after_prediction(&mesh, &self.points);
        self.support_thread();
    }

    /// Marks the thread that a track supports. Where it is pressed on other thread it must still take a set.
    fn support_thread(&mut self) {
        let Collisions { beads, strands, buried, .. } = &self.collisions;
        for (node, bead) in self.thread.nodes.iter_mut().zip(&beads.beads) {
            let along = bead.along.unwrap_or_default();
            node.supported =
                buried.iter().any(|stretch| along > stretch.from - SUPPORT_MM && along < stretch.to + SUPPORT_MM);
        }
        for contact in strands.contacts.iter().filter(|c| c.other_body() == Body::Thread && c.memory.force > 0.0) {
            for link in contact.links {
                self.thread
                    .nodes
                    .iter_mut()
                    .take(link + 4)
                    .skip(link.saturating_sub(2))
                    .for_each(|node| node.supported = false);
            }
        }
    }

    fn touch_tissue(&mut self) {
        self.track.touch_tissue(&mut self.tissue, &mut self.points);
        for pinched in self.instruments.iter().flat_map(Instrument::pinched) {
            self.tissue.touch(pinched, &mut self.points);
        }
    }

    /// Newton's method on the thread, the needle, the instruments and the tissue that they touch.
    fn solve_together(&mut self) {
        for _ in 0..MAX_ITERATIONS {
            self.assemble();
            self.system.solve();
            let mut progress = self.update_forces();

            let step = |id| self.system.step(id);
            let share = self.collisions.safe_share(self.trusted_share(step), step, &self.tissue.mesh, &self.points);
            self.system.steps().for_each(|(id, step)| self.points.now[id] += step * share);
            self.collisions.after_iteration(&self.tissue.mesh, &self.points, &mut progress);
            if share == 1.0 && progress.settled() {
                break;
            }
        }
    }

    fn assemble(&mut self) {
        self.collisions.linearise(self.thread.material.friction_on_tissue, &mut self.tissue, &mut self.points);
        let (points, system, first) = (&self.points, &mut self.system, self.tissue.node_count());
        system.reset(first..points.now.len(), self.tissue.ports());
        self.tissue.assemble(points, system);
        self.thread.assemble(points, &self.coasting[self.thread.first - first..], self.gravity, system);
        if let Some(needle) = &mut self.needle {
            needle.assemble(points, &self.coasting[needle.first - first..], self.gravity, system);
            let swage = needle.shape.length_mm;
            self.thread.seat(&needle.point_at(swage), &needle.slope_at(swage), points, system);
            self.track.assemble(&Suture { needle, thread: &self.thread }, points, system);
        }
        self.instruments.iter().for_each(|instrument| instrument.assemble(points, system));
        self.fixtures.assemble(&self.thread, points, system);
        self.guides.iter().for_each(|guide| guide.assemble(&self.thread, points, system));
        self.collisions.assemble(points, system);
    }

    /// Tensions and contact forces are unknowns too, and take the whole linear step even if the move is cut short.
    fn update_forces(&mut self) -> Progress {
        let mut progress = Progress::default();
        self.thread.update(&self.system, &mut progress);
        self.needle.iter_mut().for_each(|needle| needle.update(&self.system));
        self.track.update(&self.points, &self.system, &mut progress);
        self.collisions.update(&self.points, &self.system, &mut progress);
        progress
    }

    /// The share of a move over which its linear model can be trusted.
    fn trusted_share(&self, step: impl Fn(PointId) -> DVec3) -> f64 {
        let (thread, ids) = (&self.thread, self.tissue.node_count()..self.points.now.len());
        let turn = |i: usize| {
            (step(thread.first + i + 1) - step(thread.first + i)).length_squared()
                / (thread.segment_length(i) * thread.segment_length(i))
        };
        let turn = (0..thread.nodes.len() - 1).map(turn).fold(0.0, f64::max).sqrt();
        let travel = ids.map(|id| step(id).length_squared()).fold(0.0, f64::max).sqrt();
        (LONGEST_TURN / turn).min(LONGEST_MOVE_MM / travel).min(1.0)
    }

    fn commit_friction_and_set(&mut self) {
        self.collisions.commit();
        self.thread.take_set(&self.points);
        if let Some(needle) = &self.needle {
            self.slid_mm += self.track.commit(&Suture { needle, thread: &self.thread }, &self.points);
        }
    }

    fn feel_forces(&mut self, substep: u32) {
        self.instruments.iter_mut().for_each(|instrument| instrument.feel(substep == 0, &self.points));
    }

    fn follow_needle_tip(&mut self) {
        if let Some(needle) = &self.needle {
            let suture = Suture { needle, thread: &self.thread };
            self.track.follow_tip(&suture, self.collisions.face_under_tip(), &self.tissue.mesh, &self.points);
        }
    }
}
