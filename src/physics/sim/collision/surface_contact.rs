//! A point against the plane in which it met a face, and how such a contact is carried from one look to the next.

use super::beads::{Body, Key};
use super::surface::Approach;
use crate::sim::contact::{ContactLaw, Memory, Pressing};
use crate::sim::points::{Points, Stencil};
use crate::sim::tissue::Mesh;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

const WET_FRICTION: f64 = 0.2;
const STICK_N_MM: f64 = 20.0;
/// A plane is kept until its point has shifted this far over it, plus this share of the clearance.
const SHIFT: (f64, f64) = (0.02, 0.3);
/// Or until both have been carried this far, since the face may have turned.
const CARRIED_MM: f32 = 0.08;

#[derive(Clone, Serialize, Deserialize)]
pub struct SurfaceContact {
    pub key: Key,
    /// The bead, or for tissue the probe.
    pub probe: usize,
    pub face: usize,
    pub stencil: Stencil,
    pub normal: DVec3,
    pub(super) onset: f64,
    pub(super) is_at_mouth: bool,
    /// How far it was from beginning at the last look.
    pub clearance: f64,
    pub memory: Memory,
    found: Option<Finding>,
}

/// Where the point was when the plane was found: in the world, on the face, and along the normal.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Finding {
    position: Vec3,
    barycentric: DVec3,
    distance: f64,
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

    /// Has it found afresh at the next look.
    pub(super) fn expire(&mut self) {
        self.found = None;
    }

    /// The same contact now, if its plane will still do.
    fn carried_on(&self, toucher: &Toucher, mesh: &Mesh, points: &Points) -> Option<Self> {
        let Finding { position, barycentric, distance } = self.found?;
        let stencil = toucher.against(self.face, barycentric, mesh);
        let (offset, most_mm) = (stencil.position(points), (SHIFT.0 + SHIFT.1 * (distance - self.onset).max(0.0)));
        let stands = offset.distance_squared(self.normal * distance) < most_mm * most_mm
            && toucher.point.position(points).as_vec3().distance_squared(position) < CARRIED_MM * CARRIED_MM;
        let Toucher { probe, onset, is_at_mouth, .. } = *toucher;
        stands.then(|| Self { probe, stencil, onset, is_at_mouth, clearance: self.normal.dot(offset) - onset, ..*self })
    }
}

/// A bead or a probe.
pub struct Toucher {
    pub key: Key,
    pub probe: usize,
    pub point: Stencil,
    pub onset: f64,
    /// Whether it is thread that is going into or coming out of this sheet.
    pub is_at_mouth: bool,
}

impl Toucher {
    fn against(&self, face: usize, barycentric: DVec3, mesh: &Mesh) -> Stencil {
        self.point.plus(&Stencil::on_face(mesh.faces[face].nodes, barycentric), -1.0)
    }
}

/// The contacts of the last look, and the memories of a stitch that has just woken.
pub struct Earlier {
    contacts: Vec<SurfaceContact>,
    /// The contacts' memories, and then the others.
    memories: Vec<(usize, Memory)>,
    /// Places in that list, by point and then by face.
    index: Vec<(u64, usize)>,
}

/// One number for a point and a face, which is quicker to search for.
fn rank((body, mark): Key, face: usize) -> u64 {
    let body = match body {
        Body::Thread | Body::Sleeper => 0,
        Body::Needle => 1,
        Body::Instrument(tool) => 2 + tool as u64,
        Body::Post(post) => 5 + u64::from(post),
        Body::Tissue => 255,
    };
    body << 56 | u64::from(mark) << 24 | face as u64
}

impl Earlier {
    pub fn of(contacts: Vec<SurfaceContact>, restored: Vec<((Key, usize), Memory)>) -> Self {
        let known = contacts.iter().map(|known| ((known.key, known.face), known.memory)).chain(restored);
        let (mut index, memories): (Vec<_>, Vec<_>) =
            known.enumerate().map(|(i, ((key, face), memory))| ((rank(key, face), i), (face, memory))).unzip();
        index.sort_by_key(|entry| entry.0);
        Self { contacts, memories, index }
    }

    fn on_sheet(&self, key: Key, sheet: usize, mesh: &Mesh) -> impl ExactSizeIterator<Item = usize> + Clone {
        let [start, end] = [mesh.sheets[sheet].start, mesh.sheets[sheet].end].map(|face| rank(key, face));
        let from = &self.index[self.index.partition_point(|entry| entry.0 < start)..];
        from[..from.iter().take_while(|entry| entry.0 < end).count()].iter().map(|entry| entry.1)
    }

    /// Keeps a point's contacts with one sheet, if it had some and they all still stand. Returns whether it did.
    pub fn carry_on(
        &self,
        toucher: &Toucher,
        sheet: usize,
        (mesh, points): (&Mesh, &Points),
        into: &mut Vec<SurfaceContact>,
    ) -> bool {
        let (own, start) = (self.on_sheet(toucher.key, sheet, mesh), into.len());
        into.extend(own.clone().map_while(|i| self.contacts.get(i)?.carried_on(toucher, mesh, points)));
        let all_stand = own.len() > 0 && into.len() == start + own.len();
        into.truncate(if all_stand { usize::MAX } else { start });
        all_stand
    }

    /// Makes contacts of what has been `found` on one sheet. Each inherits the memory of the last on its face, and the
    /// nearest that of one which the point has slid off.
    pub fn replace(
        &self,
        toucher: &Toucher,
        found: &[Approach],
        (mesh, points): (&Mesh, &Points),
        into: &mut Vec<SurfaceContact>,
    ) {
        let Toucher { key, probe, onset, is_at_mouth, .. } = *toucher;
        for (nth, &Approach { face, barycentric, normal, distance, .. }) in found.iter().enumerate() {
            let own = self.on_sheet(key, mesh.faces[face].sheet(), mesh).map(|i| &self.memories[i]);
            let mut loaded = own.filter(|(_, memory)| memory.force > 0.0);
            let is_left = |old: usize| nth == 0 && found.iter().all(|now| now.face != old);
            let heir_to =
                loaded.clone().find(|(old, _)| *old == face).or_else(|| loaded.find(|(old, _)| is_left(*old)));
            into.push(SurfaceContact {
                key,
                probe,
                face,
                stencil: toucher.against(face, barycentric, mesh),
                normal,
                onset,
                is_at_mouth,
                clearance: distance - onset,
                memory: heir_to.map(|entry| entry.1).unwrap_or_default(),
                found: Some(Finding { position: toucher.point.position(points).as_vec3(), barycentric, distance }),
            });
        }
    }
}
