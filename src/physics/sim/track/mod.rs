//! M7, M8: the track that the needle has cut, as a control-point pair on every face pierced, interior faces included.

mod pair;
mod passage;
mod vacated;

pub use pair::ControlPair;

use super::linear::System;
use super::needle::Needle;
use super::newton::Progress;
use super::points::{Points, Stencil};
use super::thread::{CurvePoint, Thread};
use super::tissue::{Layer, Mesh, Tissue};
use crate::geometry::blend;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use vacated::Vacated;

/// Drag on the needle per mm of dermis.
const NEEDLE_DRAG_N_MM: f64 = 0.04;
const NEEDLE_FRICTION: f64 = 0.1;
/// How hard dermis closes on thread that lies straight in it, per mm.
const TRACK_GRIP_N_MM: f64 = 0.05;
/// Fat drags and grips this much of what dermis does.
const FAT_GRIP: f64 = 0.1;
/// Friction uses the spring forces summed over this distance. A stiff thread in a faceted track is pushed to and fro by
/// neighbouring pairs; taken one by one, those forces would give several times the true friction.
const SMOOTHING_MM: f64 = 1.0;
/// The least track that a pair on the surface stands for.
const MOUTH_SHARE_MM: f64 = 0.25;

/// What a bite bears before the thread cuts out of it, per mm of track: dermis, then fat.
const BEARING_N_MM: [f64; 2] = [8.0, 0.22];

/// A piece of thread and its needle, if it has one, as one curve measured from the tip.
pub struct Suture<'a> {
    pub needle: Option<&'a Needle>,
    pub thread: &'a Thread,
}

impl Suture<'_> {
    pub fn swage_mm(&self) -> f64 {
        self.needle.map_or(0.0, |needle| needle.shape.length_mm)
    }

    pub fn length(&self) -> f64 {
        self.swage_mm() + self.thread.length()
    }

    pub fn position_at(&self, along: f64, points: &Points) -> DVec3 {
        self.curve_at(along, points).stencil.position(points)
    }

    pub fn curve_at(&self, along: f64, points: &Points) -> CurvePoint {
        match self.needle {
            Some(needle) if along <= needle.shape.length_mm => needle.curve_at(along, points),
            _ => self.thread.curve_at(along - self.swage_mm(), points),
        }
    }
}

/// A stretch of suture that is inside tissue, in mm from the tip.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Buried {
    pub from: f64,
    pub to: f64,
    /// The sheet of the surface that it passes through at each end, if it does.
    pub sheets: [Option<usize>; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Track {
    /// In the order that they were pierced, so the last is nearest the tip.
    pub pairs: Vec<ControlPair>,
    /// The force that the skin's surface bears before the tip enters.
    pub puncture_force_n: f64,
    /// A needle cuts its own way, so only a cut piece has any past its head.
    past_head: Vacated,
    past_tail: Vacated,
    /// By pair: its share of the track, with fat discounted.
    gripping_mm: Vec<f64>,
    /// By pair: what the track from it to the next can bear.
    bearing_n: Vec<f64>,
    /// (k, j, w): pair k's friction counts w times pair j's spring force.
    smoothing: Vec<(usize, usize, f64)>,
}

impl Track {
    pub fn new(puncture_force_n: f64) -> Self {
        Self {
            pairs: Vec::new(),
            puncture_force_n,
            past_head: Vacated::default(),
            past_tail: Vacated::default(),
            gripping_mm: Vec::new(),
            bearing_n: Vec::new(),
            smoothing: Vec::new(),
        }
    }

    /// The tetrahedron that the tip is in.
    pub fn tip_tet(&self) -> Option<usize> {
        self.pairs.iter().rev().find(|pair| pair.intact.is_none()).and_then(|pair| pair.beyond)
    }

    pub fn buried(&self, mesh: &Mesh) -> Vec<Buried> {
        let mut stretches = Vec::new();
        // Once the tail has been drawn in, the first bite has no entry.
        let mut entry = (f64::INFINITY, None);
        for pair in &self.pairs {
            let sheet = pair.surface_face.map(|face| mesh.faces[face].sheet);
            match (sheet, pair.beyond) {
                (None, _) => {}
                (Some(_), Some(_)) => entry = (pair.along.max(0.0), sheet),
                (Some(_), None) => {
                    let from = if pair.intact.is_some() { f64::NEG_INFINITY } else { pair.along };
                    stretches.push(Buried { from, to: entry.0, sheets: [sheet, entry.1] });
                }
            }
        }
        if self.pairs.last().is_some_and(|pair| pair.beyond.is_some()) {
            stretches.push(Buried { from: f64::NEG_INFINITY, to: entry.0, sheets: [None, entry.1] });
        }
        stretches
    }

    /// The pull that friction can hold, from `along` to the tail.
    pub fn grip_n(&self, along: f64) -> f64 {
        self.pairs.iter().filter(|pair| pair.along >= along).map(|pair| pair.friction_limit).sum()
    }

    /// Hands over the pairs from `along` on, as the track of a piece that starts there.
    pub fn cut(&mut self, along: f64, mesh: &Mesh) -> Self {
        let mut beyond = Self::new(self.puncture_force_n);
        beyond.pairs = self.pairs.extract_if(.., |pair| pair.along >= along).collect();
        (beyond.past_head, beyond.past_tail) = (self.past_head.clone(), self.past_tail.clone());
        beyond.past_head.leave(self.pairs.iter().rev().filter(|pair| pair.intact.is_none()).chain(beyond.pairs.last()));
        self.past_tail.leave(beyond.pairs.iter().chain(self.pairs.first()));
        beyond.pairs.iter_mut().for_each(|pair| pair.shift(-along));
        self.apportion(mesh);
        beyond.apportion(mesh);
        beyond
    }

    /// Lets go of one whole bite, if the thread is pulling on it harder than it can bear. Returns whether it did.
    pub fn tear(&mut self, swage_mm: f64, mesh: &Mesh) -> bool {
        let mut start = 0;
        for end in (0..self.pairs.len()).filter(|&k| self.pairs[k].beyond.is_none()) {
            let bite = std::mem::replace(&mut start, end + 1)..=end;
            let (pairs, bearing) = (&self.pairs[bite.clone()], self.bearing_n[bite.clone()].iter().sum());
            let threaded = pairs.len() > 1 && pairs[0].surface_face.is_some() && self.pairs[end].along > swage_mm;
            if threaded && pairs.iter().map(|pair| pair.spring_force).sum::<DVec3>().length() > bearing {
                self.pairs.drain(bite);
                self.apportion(mesh);
                return true;
            }
        }
        false
    }

    /// Shares the track among the pairs, by undeformed length.
    fn apportion(&mut self, mesh: &Mesh) {
        let count = self.pairs.len();
        let rest = |pair: &ControlPair| blend(mesh.rest(pair.face), pair.barycentric);
        let (mut shares, mut depths) = (vec![1e-3; count], vec![0.0; count]);
        (self.gripping_mm, self.bearing_n) = (vec![0.0; count], vec![0.0; count]);
        for k in 1..count {
            let Some(tet) = self.pairs[k - 1].beyond else {
                depths[k] = depths[k - 1] + SMOOTHING_MM;
                continue;
            };
            let length = rest(&self.pairs[k - 1]).distance(rest(&self.pairs[k]));
            depths[k] = depths[k - 1] + length;
            self.bearing_n[k - 1] = length * BEARING_N_MM[mesh.tets[tet].layer as usize];
            for end in [k - 1, k] {
                shares[end] += length / 2.0;
                self.gripping_mm[end] += length / 2.0 * if mesh.tets[tet].layer == Layer::Fat { FAT_GRIP } else { 1.0 };
            }
        }
        for (pair, share) in self.pairs.iter_mut().zip(&shares) {
            pair.share_mm =
                if pair.surface_face.is_some() || pair.intact.is_some() { share.max(MOUTH_SHARE_MM) } else { *share };
        }
        self.smoothing.clear();
        for j in 0..count {
            let weight = |k: usize| shares[k] * (1.0 - (depths[k] - depths[j]).abs() / SMOOTHING_MM).max(0.0);
            let total: f64 = (0..count).map(weight).sum();
            self.smoothing.extend((0..count).filter(|&k| weight(k) > 0.0).map(|k| (k, j, weight(k) / total)));
        }
    }

    pub fn touch_tissue(&self, tissue: &mut Tissue, points: &mut Points) {
        self.pairs.iter().for_each(|pair| tissue.touch(&Stencil::on_face(pair.face, pair.barycentric), points));
    }

    pub fn assemble(&mut self, suture: &Suture, points: &Points, system: &mut System) {
        let mut pressing = vec![DVec3::ZERO; self.pairs.len()];
        self.smoothing.iter().for_each(|&(k, j, weight)| pressing[k] += self.pairs[j].spring_force * weight);
        for ((pair, pressing), gripping_mm) in self.pairs.iter_mut().zip(pressing).zip(&self.gripping_mm) {
            pair.slide(suture, points);
            let limit = if suture.needle.is_some() && pair.along < suture.swage_mm() {
                NEEDLE_DRAG_N_MM * gripping_mm + NEEDLE_FRICTION * pressing.length()
            } else {
                suture.thread.material.friction_on_tissue * (TRACK_GRIP_N_MM * gripping_mm + pressing.length())
            };
            pair.friction_limit = pair.intact.unwrap_or(pair.friction_limit.midpoint(limit));
            pair.assemble(points, system);
        }
    }

    pub fn update(&mut self, points: &Points, system: &System, progress: &mut Progress) {
        self.pairs.iter_mut().for_each(|pair| pair.update(points, system, progress));
    }

    /// Ends the substep. Returns the furthest that any pair slipped.
    pub fn commit(&mut self, suture: &Suture, points: &Points) -> f64 {
        let mut slipped: f64 = 0.0;
        for pair in &mut self.pairs {
            pair.slide(suture, points);
            slipped = slipped.max((pair.along - pair.anchor).abs());
            pair.commit();
        }
        slipped
    }
}
