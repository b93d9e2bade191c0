//! M7 and the rest of M5: thread, needle, instruments and the tissue itself against the tissue's surface.

use super::beads::{Bead, Beads, Body, Key};
use super::probe::Probe;
use super::recall;
use super::screen::{Drift, Screen};
use super::surface::{Approach, SLACK_MM, SurfaceTrees, nearest, supports};
use crate::geometry::{Kdop, larger, smaller};
use crate::sim::contact::{ContactLaw, Memory, Pressing};
use crate::sim::points::{PointId, Points, Stencil};
use crate::sim::tissue::{Face, Mesh, Proxy};
use crate::sim::track::Buried;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// Contact begins this far from a bead's surface.
const BEAD_ONSET_MM: f64 = 0.05;
/// The same between two pieces of tissue.
pub const TISSUE_ONSET_MM: f64 = 0.1;
/// How far a tissue node may move within a substep beyond what was predicted.
const TISSUE_REACH_MM: f64 = 0.15;
/// Contact fades in over this length of suture from a puncture. Without that the suture jams in its own hole.
const FADE_MM: f64 = 0.6;
/// No move may sink a bead's centre deeper than this, or than this share of the skin. Past half-way it would be pushed
/// out of the far side.
const SINK_MM: f64 = 0.3;
const SINK_SKINS: f64 = 1.0 / 6.0;
/// A bead further behind a face than this, or than this share of the skin, belongs to some other surface, unless it is
/// as large as that. A fold can squeeze skin to half its thickness, with the bead on the far side.
const DEEPEST_MM: f64 = 0.7;
const DEEPEST_SKINS: f64 = 0.4;
/// A node can meet its own sheet only after moving this far.
const FOLDED_MM: f64 = 2.0;
const GROUP_MM: f64 = 1.5;
const WET_FRICTION: f64 = 0.2;
const STICK_N_MM: f64 = 20.0;

/// A bead or probe, and a run of `faces` that it is near, all of one sheet.
#[derive(Clone, Serialize, Deserialize)]
struct Nearby {
    probe: usize,
    faces: Range<usize>,
    /// A probe cannot be touching them until the tissue's drift has reached this.
    #[serde(skip)]
    clear_until_mm: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Candidates {
    nearby: Vec<Nearby>,
    faces: Vec<usize>,
}

impl Candidates {
    fn clear(&mut self) {
        self.nearby.clear();
        self.faces.clear();
    }

    fn gather(&mut self, probe: usize, search: impl FnOnce(&mut Vec<usize>)) {
        let start = self.faces.len();
        search(&mut self.faces);
        if self.faces.len() > start {
            self.nearby.push(Nearby { probe, faces: start..self.faces.len(), clear_until_mm: 0.0 });
        }
    }
}

/// A point against the plane in which it met a face. The plane is kept until the contacts are next found.
#[derive(Clone, Serialize, Deserialize)]
pub struct SurfaceContact {
    pub key: Key,
    /// The bead, or for tissue the probe.
    pub probe: usize,
    pub face: usize,
    pub stencil: Stencil,
    pub normal: DVec3,
    onset: f64,
    /// Whether it is thread that is going into this sheet, or coming out of it.
    is_at_mouth: bool,
    /// How far it was from beginning when it was found.
    pub clearance: f64,
    pub memory: Memory,
}

impl SurfaceContact {
    #[inline]
    pub fn depth(&self, points: &Points) -> f64 {
        self.onset - self.normal.dot(self.stencil.position(points))
    }

    pub fn force(&self) -> DVec3 {
        self.normal * self.memory.force + self.memory.friction(STICK_N_MM)
    }

    pub fn pressing(&self, points: &Points, thread_friction: f64) -> Pressing {
        let friction = if self.key.0 == Body::Thread { thread_friction } else { WET_FRICTION };
        let law = ContactLaw { depth_at_one_newton_mm: 0.15, friction, stick_n_mm: STICK_N_MM, rolling_per_mm: 0.0 };
        Pressing::new(self.stencil, self.normal, self.depth(points), law, &self.memory)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct OnSurface {
    pub trees: SurfaceTrees,
    pub contacts: Vec<SurfaceContact>,
    #[serde(skip)]
    pub probes: Arc<[Probe]>,
    near_probes: Candidates,
    near_beads: Candidates,
    #[serde(skip)]
    volumes: Vec<Kdop>,
    #[serde(skip)]
    shortlists: [Vec<(usize, Kdop)>; Face::SHEETS],
    #[serde(skip)]
    screen: Screen,
    #[serde(skip)]
    drift: Drift,
    /// By node, a bit for each proxy that holds it. Nodes of one proxy need no contacts between them.
    proxied: Vec<u32>,
    /// What the contacts of a stitch that has just woken start from.
    pub restored: Vec<((Key, usize), Memory)>,
}

impl OnSurface {
    pub fn new(mesh: &Mesh) -> Self {
        let probes = Probe::all(mesh).into();
        Self { probes, proxied: vec![0; mesh.nodes.len()], ..Self::default() }
    }

    pub fn follow_proxies(&mut self, proxies: &[Proxy]) {
        self.proxied.fill(0);
        for (bit, proxy) in (0..u32::BITS).zip(proxies) {
            proxy.nodes().for_each(|id| self.proxied[id] |= 1 << bit);
        }
        self.trees.forget_fit();
    }

    /// Refits the trees if the tissue has moved, and finds what its probes are near. Returns whether it did.
    pub fn follow_tissue(&mut self, mesh: &Mesh, points: &Points) -> bool {
        if !self.trees.refit(mesh, points) {
            return false;
        }
        self.near_probes.clear();
        for (index, probe) in self.probes.iter().enumerate() {
            let position = probe.position(points);
            let volume = Kdop::around_sphere(position, SLACK_MM + TISSUE_ONSET_MM);
            let folded = position.distance(probe.rest) > FOLDED_MM;
            for sheet in (0..Face::SHEETS).filter(|&sheet| folded || sheet != probe.face.sheet) {
                self.near_probes.gather(index, |faces| {
                    let start = faces.len();
                    self.trees.query(mesh, sheet, &volume, |face, _| {
                        faces.extend(probe.can_meet(face, mesh).then_some(face));
                    });
                    if faces[start..].iter().all(|&face| share_a_proxy(probe, &mesh.faces[face], &self.proxied)) {
                        faces.truncate(start);
                    }
                });
            }
        }
        true
    }

    /// Finds the faces that each bead could touch while it stays within its `reaches` of where it is.
    pub fn search(&mut self, beads: &Beads, reaches: &[f64], mesh: &Mesh) {
        self.near_beads.clear();
        let volume = |((bead, &position), &reach): ((&Bead, &DVec3), &f64)| {
            Kdop::around_sphere(position, bead.radius + BEAD_ONSET_MM + larger(reach, bead.span_mm))
        };
        self.volumes.clear();
        self.volumes.extend(beads.beads.iter().zip(&beads.positions).zip(reaches).map(volume));
        // Neighbouring beads are near much the same faces, so they go down the trees together.
        for group in beads.groups(GROUP_MM) {
            let volumes = &self.volumes[group.clone()];
            let whole = volumes.iter().fold(volumes[0], |whole, volume| whole.union(volume));
            for (sheet, shortlist) in self.shortlists.iter_mut().enumerate() {
                shortlist.clear();
                self.trees.query(mesh, sheet, &whole, |face, bound| shortlist.push((face, *bound)));
            }
            for (index, volume) in group.zip(volumes) {
                for shortlist in self.shortlists.iter().filter(|shortlist| !shortlist.is_empty()) {
                    let near = shortlist.iter().filter(|(_, bound)| bound.overlaps(volume));
                    self.near_beads.gather(index, |faces| faces.extend(near.map(|&(face, _)| face)));
                }
            }
        }
    }

    /// Finds the contacts among the candidates, for beads only or for tissue too. Each inherits the memory of the last
    /// one between the same point and sheet.
    pub fn meet(
        &mut self,
        beads: &Beads,
        reaches: &[f64],
        buried: &[Vec<Buried>],
        with_tissue: bool,
        mesh: &Mesh,
        points: &Points,
    ) {
        let stale = self.contacts.extract_if(.., |contact| with_tissue || contact.key.0 != Body::Tissue);
        let known = stale.map(|contact| ((contact.key, contact.face), contact.memory));
        let mut memories = recall(known.chain(self.restored.drain(..)));
        let mut found = Vec::new();
        self.screen.forget(mesh);
        let mut add =
            |key: Key, probe: usize, point: &Stencil, (onset, is_at_mouth): (f64, bool), found: &[Approach]| {
                for (rank, approach) in found.iter().enumerate() {
                    let (face, sheet) = (approach.face, &mesh.sheets[mesh.faces[approach.face].sheet]);
                    let memory = memories.remove(&(key, face)).or_else(|| {
                        let mut earlier = memories.range((key, sheet.start)..(key, sheet.end));
                        let left = earlier.find(|((_, old), _)| rank == 0 && found.iter().all(|now| now.face != *old));
                        left.map(|(_, memory)| *memory)
                    });
                    let stencil = point.plus(&Stencil::on_face(mesh.faces[face].nodes, approach.barycentric), -1.0);
                    let (normal, clearance, memory) =
                        (approach.normal, approach.distance - onset, memory.unwrap_or_default());
                    self.contacts.push(SurfaceContact {
                        key,
                        probe,
                        face,
                        stencil,
                        normal,
                        onset,
                        is_at_mouth,
                        clearance,
                        memory,
                    });
                }
            };
        for Nearby { probe, faces, .. } in &self.near_beads.nearby {
            let (bead, faces) = (&beads.beads[*probe], &self.near_beads.faces[faces.clone()]);
            let sheet = mesh.faces[faces[0]].sheet;
            let Some(fade) = bead.along.map_or(Some(0.0), |(piece, along)| fade(along, sheet, &buried[piece])) else {
                continue;
            };
            let onset = bead.radius + BEAD_ONSET_MM;
            let reach = onset + larger(reaches[*probe], bead.span_mm);
            let range = [reach, larger(onset, smaller(DEEPEST_MM, DEEPEST_SKINS * mesh.skin_mm))];
            supports(beads.positions[*probe], range, faces, (&mut self.screen, mesh, points), &mut found);
            let is_at_mouth = bead.key.0 == Body::Thread && fade > bead.radius / 2.0;
            add(bead.key, *probe, &bead.stencil, (onset - fade, is_at_mouth), &found);
        }
        if !with_tissue {
            return;
        }
        let (drift_mm, mut estimates) = (self.drift.follow(&points.now[..mesh.nodes.len()]), Vec::new());
        for Nearby { probe, faces, clear_until_mm } in &mut self.near_probes.nearby {
            if drift_mm < *clear_until_mm {
                continue;
            }
            let (faces, reach) = (&self.near_probes.faces[faces.clone()], TISSUE_ONSET_MM + TISSUE_REACH_MM);
            let (index, probe) = (*probe, &self.probes[*probe]);
            let (met, least_mm) =
                nearest(probe.position(points), reach, faces, (&mut self.screen, mesh, points), &mut estimates);
            // The probe and the face may each move.
            *clear_until_mm = drift_mm + (least_mm - reach) / 2.0;
            // A face that a proxy stands in for still counts as the nearest, or the probe would seem to be behind the next.
            if let Some(met) = met.filter(|met| !share_a_proxy(probe, &mesh.faces[met.face], &self.proxied)) {
                add((Body::Tissue, index as u32), index, &probe.stencil(), (TISSUE_ONSET_MM, false), &[met]);
            }
        }
    }

    /// The largest share of `step` that sinks no bead too deep to find its way out. Thread at a puncture is meant to go in.
    pub fn safe_share(&self, step: impl Fn(PointId) -> DVec3, mesh: &Mesh, points: &Points) -> f64 {
        let sink_mm = SINK_MM.min(SINK_SKINS * mesh.skin_mm);
        let limit = |contact: &SurfaceContact| {
            let sinking = -contact.normal.dot(contact.stencil.of(&step));
            let room = || (sink_mm + contact.onset.max(0.0) - contact.depth(points)).max(sink_mm / 3.0);
            if sinking > sink_mm / 3.0 && !contact.is_at_mouth { room() / sinking } else { 1.0 }
        };
        self.contacts.iter().map(limit).fold(1.0, smaller)
    }
}

fn share_a_proxy(probe: &Probe, face: &Face, proxied: &[u32]) -> bool {
    probe.nodes.iter().chain(&face.nodes).fold(u32::MAX, |shared, &id| shared & proxied[id]) != 0
}

/// How much of its onset a bead gives up against one sheet, for being near a puncture in it. None inside tissue.
fn fade(along: f64, sheet: usize, buried: &[Buried]) -> Option<f64> {
    let mut fade: f64 = 0.0;
    for stretch in buried {
        let (end, distance) = if along < stretch.from { (0, stretch.from - along) } else { (1, along - stretch.to) };
        if distance <= 0.0 {
            return None;
        }
        if stretch.sheets[end] == Some(sheet) {
            fade = larger(fade, FADE_MM - distance);
        }
    }
    Some(fade)
}
