//! What happened along the way that the finished stitch does not show: forces, punctures, and the pull at first contact.

use super::Operation;
use super::crossings::Hole;
use crate::geometry::blend;
use crate::sim::STEPS_PER_SECOND;
use crate::sim::collision::Body;
use crate::sim::instrument::Tool;
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::Layer;
use glam::DVec3;

pub const STEPS_PER_SAMPLE: u32 = STEPS_PER_SECOND / 10;
const SAME_HOLE_MM: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct Sample {
    /// On the needle holder.
    pub force_n: f32,
    /// Between the needle and the sides of its track, while the student drives it.
    pub sideways_n: f32,
}

#[derive(Clone, Default)]
pub struct Logbook {
    /// Every place where the needle has gone through a surface of the dermis.
    pub holes: Vec<Hole>,
    pub samples: Vec<Sample>,
    /// The step at which the tip entered dermis, each time that it did. A catch during delivery is not the student's.
    pub punctures: Vec<u32>,
    /// For each stitch whose lips have met: a place on its loop, and half the force that closed them. A loop crosses twice.
    pub first_contacts: Vec<(Place, f64)>,
    /// For each throw: a place on its stitch's loop, and the step.
    throws: Vec<(Place, u32)>,
    /// What the hands were pulling with then, for the stitch in hand.
    pub met_at_n: Option<f64>,
    /// The hardest that either end has been pulled while a knot was tied.
    pub peak_pull_n: f64,
    tip_in_tissue: bool,
}

impl Operation {
    /// Call once a step.
    pub(super) fn keep_log(&mut self) {
        let (world, step) = (&self.world, self.recording().steps);
        let tip = world.track().tip_tet().map(|tet| world.tissue.mesh.tets[tet].layer);
        if tip == Some(Layer::Dermis) && !self.log.tip_in_tissue && !self.delivering() {
            self.log.punctures.push(step);
        }
        self.log.tip_in_tissue = tip.is_some();
        if self.needle_in_tissue() {
            self.log_holes();
        }
        if self.tying.as_ref().is_some_and(|tying| tying.is_through()) || self.chain().is_some() {
            let pulls = [Tool::Holder, Tool::Forceps].map(|tool| self.instrument(tool).force_range[1]);
            self.log.peak_pull_n = pulls.into_iter().fold(self.log.peak_pull_n, f64::max);
        }
        let world = &self.world;
        self.log.met_at_n.take_if(|_| world.track().pairs.is_empty());
        if step.is_multiple_of(STEPS_PER_SAMPLE) {
            let driven = world.track().pairs.iter().filter(|pair| self.aim.is_some() && pair.along < world.swage_mm(0));
            let sideways_n = driven.map(|pair| pair.spring_force).sum::<DVec3>().length() as f32;
            self.log.samples.push(Sample { force_n: self.instrument(Tool::Holder).force_range[1] as f32, sideways_n });
        }
        if let Some(place) = self.tying.as_ref().and_then(|_| self.middle_of_loop())
            && self.first_contact_n(&world.pieces[0]).is_none()
            && self.lips_press_near(self.stitch_y())
        {
            self.log.met_at_n = Some(self.instrument(Tool::Holder).force_range[1]);
            self.log.first_contacts.push((place, self.closing_force_n() / 2.0));
        }
    }

    fn middle_of_loop(&self) -> Option<Place> {
        let pairs = &self.world.track().pairs;
        Some(self.world.thread().place(pairs.first()?.along.midpoint(pairs.last()?.along) - self.world.swage_mm(0)))
    }

    pub(super) fn log_throw(&mut self) {
        self.log.throws.extend(self.middle_of_loop().map(|place| (place, self.recording().steps)));
    }

    /// Whether the stitch that has this place on it was tied before `step`.
    pub(crate) fn was_tied_before(&self, place: Place, step: u32) -> bool {
        let tied = |piece: &Piece| self.log.throws.iter().any(|&(looped, at)| at < step && piece.thread.has(looped));
        self.world.threads().any(|(piece, _)| piece.thread.has(place) && tied(piece))
    }

    fn log_holes(&mut self) {
        let mesh = &self.world.tissue.mesh;
        let rest = |hole: &Hole| blend(mesh.rest(mesh.faces[hole.face].nodes), hole.weights);
        for hole in self.world.track().pairs.iter().filter_map(|pair| Hole::of(pair, mesh)) {
            let dermal = mesh.faces[hole.face].surface.is_dermal();
            if dermal && self.log.holes.iter().rev().all(|other| rest(other).distance(rest(&hole)) > SAME_HOLE_MM) {
                self.log.holes.push(hole);
            }
        }
    }

    pub(crate) fn first_contact_n(&self, piece: &Piece) -> Option<f64> {
        self.log.first_contacts.iter().find(|&&(place, _)| piece.thread.has(place)).map(|&(_, tension)| tension)
    }

    fn lips_press_near(&self, y: f64) -> bool {
        let (on_surface, faces) = (&self.world.collisions.on_surface, &self.world.tissue.mesh.faces);
        let pressing = on_surface.contacts.iter().filter(|c| c.key.0 == Body::Tissue && c.memory.force > 0.0);
        pressing.map(|contact| (&on_surface.probes[contact.probe], &faces[contact.face])).any(|(probe, face)| {
            let dermal = [probe.face, *face].iter().all(|face| face.surface.is_dermal());
            dermal && probe.face.side != face.side && (probe.rest.y - y).abs() < 2.0
        })
    }
}
