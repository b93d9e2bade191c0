//! What happened along the way that the finished stitch does not show: forces, punctures, and the pull at first contact.

use super::Field;
use super::exposure::Exposure;
use super::field::Hole;
use crate::geometry::{blend, triangle_normal};
use crate::sim::collision::Body;
use crate::sim::instrument::Tool;
use crate::sim::piece::Piece;
use crate::sim::thread::Place;
use crate::sim::tissue::{Face, Layer, Mesh, Surface};
use crate::sim::track::ControlPair;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub const STEPS_PER_SAMPLE: u32 = STEPS_PER_SECOND / 10;
const SAME_HOLE_MM: f64 = 0.2;
/// A tip that presses with less than this has not begun to tent the surface.
const TOUCHING_N: f64 = 0.08;
const JUST_IN_MM: f64 = 0.5;
/// A tip that slips and catches again this soon has made one entry.
const SLIPPING_STEPS: u32 = STEPS_PER_SECOND / 2;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    /// On the needle holder.
    pub force_n: f32,
    /// Between the needle and the sides of its track, while the student drives it. What a hidden stitch causes is left out.
    pub sideways_n: f32,
}

/// Where the tip first caught a surface of the dermis, on the wound's chart, and its angle to that surface.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Catch {
    place: DVec3,
    surface: Surface,
    deg: f64,
}

/// One closing of jaws on the needle.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Grip {
    pub step: u32,
    pub from_point_mm: f64,
    /// On the wound's chart.
    pub place: DVec3,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Logbook {
    catches: Vec<Catch>,
    pub grips: Vec<Grip>,
    /// Every place where the needle has gone through a surface of the dermis.
    pub holes: Vec<Hole>,
    pub samples: Vec<Sample>,
    /// The step at which the tip entered dermis, each time that it did. A catch during delivery is not the student's.
    pub punctures: Vec<u32>,
    /// For each stitch whose lips have met: a place on its loop, and half the force that closed them. A loop crosses twice.
    first_contacts: Vec<(Place, f64)>,
    /// For each throw: a place on its stitch's loop, and the step.
    throws: Vec<(Place, u32)>,
    /// What the hands were pulling with then, for the knot in hand. A run's last knot does not go by its anchor.
    pub met_at_n: Option<f64>,
    /// The hardest that either end has been pulled while a knot was tied.
    pub peak_pull_n: f64,
    /// Of either kind of knot, and of any strand.
    pub throws_and_cuts: usize,
    pub exposure: Exposure,
    tip_in_tissue: bool,
    /// For which the tip has been out of all tissue.
    free_steps: u32,
    has_needle: [bool; 3],
}

/// What the hands were at in one step.
pub struct Doing {
    pub step: u32,
    pub is_driving: bool,
    pub is_delivering: bool,
    /// On a throw of either kind of knot.
    pub is_pulling: bool,
    /// Where along the wound they have the two ends of a stitch.
    pub tying_at: Option<f64>,
}

impl Logbook {
    /// Call once a step.
    pub fn keep(&mut self, world: &World, doing: Doing) {
        let (field, pull_n) = (Field(world), |tool| world.instrument(tool).force_range[1]);
        let tip = world.track().tip_tet().map(|tet| world.tissue.mesh.tets[tet].layer);
        if tip == Some(Layer::Dermis) && !self.tip_in_tissue && !doing.is_delivering {
            self.punctures.push(doing.step);
        }
        self.tip_in_tissue = tip.is_some();
        if field.needle_in_tissue() {
            self.note_holes(world);
        }
        self.note_catch(world);
        self.exposure.follow(world);
        self.note_grips(world, doing.step);
        if doing.is_pulling {
            self.peak_pull_n = self.peak_pull_n.max(pull_n(Tool::Holder)).max(pull_n(Tool::Forceps));
        }
        self.met_at_n.take_if(|_| !field.is_threaded());
        if doing.step.is_multiple_of(STEPS_PER_SAMPLE) {
            let driven = world.track().pairs.iter().filter(|pair| doing.is_driving && pair.along < world.swage_mm(0));
            let track_n = driven.map(|pair| pair.spring_force).sum::<DVec3>().length();
            let sideways_n = (track_n - on_thread_n(world)).max(0.0) as f32;
            self.samples.push(Sample { force_n: pull_n(Tool::Holder) as f32, sideways_n });
        }
        if let Some((y, place)) = doing.tying_at.zip(middle_of_loop(world))
            && self.met_at_n.is_none()
            && field.lips_press_near(y)
        {
            self.met_at_n = Some(pull_n(Tool::Holder).max(pull_n(Tool::Forceps)));
            if self.first_contact_n(&world.pieces[0]).is_none() {
                self.first_contacts.push((place, field.closing_force_n() / 2.0));
            }
        }
    }

    pub fn note_throw(&mut self, world: &World, step: u32) {
        self.throws.extend(middle_of_loop(world).map(|place| (place, step)));
    }

    fn note_grips(&mut self, world: &World, step: u32) {
        for (tool, had_needle) in Tool::ALL.into_iter().zip(&mut self.has_needle) {
            if !std::mem::replace(had_needle, world.has_needle(tool)) && *had_needle {
                let place = world.wound().chart(world.jaws(tool).position);
                self.grips.push(Grip { step, from_point_mm: world.grip_mm(tool), place });
            }
        }
    }

    /// The angle is taken while the tip only touches, since tenting then tilts the surface round the tip.
    fn note_catch(&mut self, world: &World) {
        let (mesh, entry) = (&world.tissue.mesh, world.track().pairs.iter().rfind(|pair| pair.is_entry()));
        let entry = entry.filter(|pair| pair.along < world.swage_mm(0));
        let was_caught = self.free_steps < SLIPPING_STEPS;
        self.free_steps = if entry.is_some() { 0 } else { self.free_steps + 1 };
        // An entry that is well behind the tip is the newest again once the tip has been freed from another.
        let entry = entry.filter(|pair| pair.intact.is_some() || pair.along < JUST_IN_MM);
        let Some((pair, face)) = entry.and_then(|pair| Some((pair, mesh.faces[pair.surface_face?]))) else { return };
        let place = blend(mesh.chart(pair.face), pair.barycentric);
        let angle_deg = || {
            // One facet of a bent surface can lean well away from it.
            let adjoins =
                |other: &&Face| other.surface == face.surface && other.nodes.iter().any(|id| face.nodes.contains(id));
            let facets =
                mesh.faces.iter().filter(adjoins).map(|other| triangle_normal(world.points.gather(other.nodes)));
            let sine = facets.sum::<DVec3>().normalize_or_zero().dot(world.needle_pose().rotation * DVec3::X);
            libm::asin(sine.abs().min(1.0)).to_degrees()
        };
        match self.catches.last_mut().filter(|last| was_caught && last.surface == face.surface) {
            // A tip that only brushed the surface may be squared up before it is pushed. It shifts as that gives way.
            Some(last) => {
                let is_touching = pair.intact.is_some() && pair.force().length() < TOUCHING_N;
                (last.place, last.deg) = (place, if is_touching { last.deg.max(angle_deg()) } else { last.deg });
            }
            None => self.catches.push(Catch { place, surface: face.surface, deg: angle_deg() }),
        }
    }

    /// The angle at which the needle made a track's entry.
    pub fn entry_deg(&self, entry: &ControlPair, mesh: &Mesh) -> Option<f64> {
        let place = blend(mesh.chart(entry.face), entry.barycentric);
        self.catches.iter().rfind(|catch| catch.place.distance(place) < SAME_HOLE_MM).map(|catch| catch.deg)
    }

    fn note_holes(&mut self, world: &World) {
        let mesh = &world.tissue.mesh;
        let rest = |hole: &Hole| blend(mesh.rest(mesh.faces[hole.face].nodes), hole.weights);
        for hole in world.track().pairs.iter().filter_map(|pair| Hole::of(pair, mesh)) {
            let dermal = mesh.faces[hole.face].surface.is_dermal();
            if dermal && self.holes.iter().rev().all(|other| rest(other).distance(rest(&hole)) > SAME_HOLE_MM) {
                self.holes.push(hole);
            }
        }
    }

    /// Whether the stitch that has this place on it was tied before `step`.
    pub fn was_tied_before(&self, place: Place, step: u32, world: &World) -> bool {
        let tied = |piece: &Piece| self.throws.iter().any(|&(looped, at)| at < step && piece.thread.has(looped));
        world.threads().any(|(piece, _)| piece.thread.has(place) && tied(piece))
    }

    pub fn first_contact_n(&self, piece: &Piece) -> Option<f64> {
        self.first_contacts.iter().find(|&&(place, _)| piece.thread.has(place)).map(|&(_, tension)| tension)
    }
}

/// How hard the needle presses on thread, which it can meet unseen where its track crosses a stitch's.
fn on_thread_n(world: &World) -> f64 {
    let contacts = world.collisions.strands.contacts.iter().filter(|contact| contact.other_body() == Body::Needle);
    contacts.map(|contact| contact.memory.force).sum()
}

fn middle_of_loop(world: &World) -> Option<Place> {
    let pairs = &world.track().pairs;
    Some(world.thread().place(pairs.first()?.along.midpoint(pairs.last()?.along) - world.swage_mm(0)))
}
