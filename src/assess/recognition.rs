//! Names a stitch from its track in the undeformed tissue. It never sees which technique was meant.

use super::run::is_lengthwise;
use crate::geometry::blend;
use crate::procedure::{Bite, Choice, Operation, Sign, Technique};
use crate::sim::tissue::{Layer, Surface};
use crate::sim::track::Track;
use glam::DVec3;

/// One bite, with what lies between its two crossings.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub bite: Bite,
    pub in_dermis_mm: f64,
    /// Between the needle and the surface that it entered.
    pub entry_deg: Option<f64>,
    /// The least depth of its track, and where that part is now.
    pub apex_mm: f64,
    pub apex: DVec3,
}

impl Passage {
    pub fn of(bite: Bite, track: &Track, operation: &Operation) -> Self {
        let (mesh, points) = (&operation.world.tissue.mesh, &operation.world.points);
        let pairs = &track.pairs[bite.entry.pair..=bite.exit.pair];
        let rest: Vec<DVec3> = pairs.iter().map(|pair| blend(mesh.rest(pair.face), pair.barycentric)).collect();
        let dermal = |k: &usize| pairs[*k].beyond.is_some_and(|tet| mesh.tets[tet].layer == Layer::Dermis);
        let highest = (0..rest.len()).max_by(|&a, &b| rest[a].z.total_cmp(&rest[b].z)).unwrap_or(0);
        Self {
            bite,
            in_dermis_mm: (0..rest.len() - 1).filter(dermal).map(|k| rest[k].distance(rest[k + 1])).sum(),
            entry_deg: operation.log.entry_deg(&pairs[0], mesh),
            apex_mm: -rest[highest].z,
            apex: pairs[highest].face_point(points),
        }
    }

    fn crosses(&self, surface: Surface) -> bool {
        self.bite.entry.surface == surface || self.bite.exit.surface == surface
    }

    /// How far its apex is above its shallower end.
    fn rise_mm(&self) -> f64 {
        self.bite.entry.depth_mm.min(self.bite.exit.depth_mm) - self.apex_mm
    }
}

/// The technique that a stitch is nearest to. One that is faulty is still named for what it tried to be.
pub fn recognise(passages: &[Passage], skin_mm: f64) -> Technique {
    let ends = [passages[0].bite.entry, passages[passages.len() - 1].bite.exit];
    let rise_mm = passages.iter().map(Passage::rise_mm).sum::<f64>() / passages.len() as f64;
    let is_under = |at: &Passage| at.crosses(Surface::Under) && !at.crosses(Surface::Wall) && !at.crosses(Surface::Top);
    let shows = |technique: &Technique| match technique.sign {
        Sign::Any => true,
        // In thin skin, the needle's own curve makes any bite rise.
        Sign::Rises(share) => technique.suits_skin(skin_mm) && rise_mm > share * skin_mm,
        Sign::UndersideOnly => passages.iter().all(is_under),
        Sign::EndsOnSkin => ends.iter().all(|end| end.surface == Surface::Top),
        Sign::Returns(along_mm) => passages.windows(2).any(|pair| {
            let (out, back) = (pair[0].bite.exit, pair[1].bite.entry);
            let is_on_skin = [out, back].iter().all(|at| at.surface == Surface::Top);
            passages.len() > 3 && is_on_skin && out.side == back.side && (out.y_mm - back.y_mm).abs() >= along_mm
        }),
        Sign::OverAndOver => passages.windows(2).skip(1).any(|pair| pair[0].bite.runs_over_to(&pair[1].bite)),
        Sign::Lengthwise => passages.iter().filter(|passage| is_lengthwise(&passage.bite)).count() > 1,
    };
    Technique::ALL.iter().copied().rfind(shows).unwrap_or_default()
}
