//! M6: the tip's passage. It tents a surface until that gives way, leaves a pair on each face that it crosses, and
//! takes them away again as it backs out.

use super::{ControlPair, Suture, Track};
use crate::geometry::{TET_FACES, closest_on_triangle, tet_barycentric, triangle_normal};
use crate::sim::points::Points;
use crate::sim::tissue::{Beyond, Mesh, Surface, corner_opposite};
use glam::DVec3;

/// The tip catches if it meets a surface more steeply than this sine. At a shallower angle it skids.
const CATCHING_SINE: f64 = 0.15;
/// A caught tip comes free once the face is pulling on it by this much.
const RELEASE_N: f64 = 0.004;
/// Just past a surface, the spring's give can leave the tip on the near side of it.
const MOUTH_GRACE_MM: f64 = 0.3;
/// More faces than the tip can cross in one substep.
const MOST_CROSSINGS: usize = 16;

/// As a share of what the skin's surface bears. Cut dermis lacks its tough outer layer.
fn toughness(surface: Surface) -> f64 {
    match surface {
        Surface::Top => 1.0,
        Surface::Wall | Surface::Under => 0.3,
        Surface::FatBed | Surface::FatWall => 0.06,
        Surface::Floor | Surface::Drape => f64::INFINITY,
    }
}

/// Stands for the rigid base and rim, which nothing pierces.
const IMPENETRABLE_N: f64 = 1e3;

impl Track {
    /// `pressed` is the face that the tip is pressing on from outside, if any.
    pub fn follow_tip(&mut self, suture: &Suture, pressed: Option<usize>, mesh: &Mesh, points: &Points) {
        let mut changed = self.drop_passed_pairs(suture, points) || self.reenter(suture, points);
        if suture.needle.is_some() && self.pairs.last().is_none_or(|pair| pair.intact.is_none()) {
            changed |= match self.tip_tet() {
                Some(_) => self.cut_onwards(suture, mesh, points),
                None => pressed.is_some_and(|face| self.catch_on(face, suture, mesh, points)),
            };
        }
        if changed {
            self.apportion(mesh);
        }
    }

    /// Drops the pairs that the tail has been drawn past, and those that the tip has backed out of.
    fn drop_passed_pairs(&mut self, suture: &Suture, points: &Points) -> bool {
        let count = self.pairs.len();
        let behind_tail = self.pairs.iter().take_while(|pair| pair.along > suture.length()).count();
        self.past_tail.leave(self.pairs.iter().take(behind_tail + 1));
        self.pairs.drain(..behind_tail);
        let backed_out = |pair: &mut ControlPair| {
            // An intact face's corners are ordered to face the tip.
            let pulls = pair.force().dot(triangle_normal(points.gather(pair.face))) < -RELEASE_N;
            let withdrawn = (pair.anchor - pair.along) * super::pair::STICK_N_MM > RELEASE_N;
            if pair.intact.is_some() { pulls || withdrawn } else { pair.along < 0.0 }
        };
        while let Some(pair) = self.pairs.pop_if(backed_out) {
            self.past_head.leave([&pair].into_iter().chain(self.pairs.last()).filter(|_| suture.needle.is_none()));
        }
        self.pairs.len() != count
    }

    fn catch_on(&mut self, index: usize, suture: &Suture, mesh: &Mesh, points: &Points) -> bool {
        let (face, tip) = (mesh.faces[index], suture.curve_at(0.0, points));
        let corners = points.gather(face.nodes);
        let catches = face.tet.is_some() && tip.slope.dot(triangle_normal(corners)) > CATCHING_SINE;
        if catches {
            let mut pair =
                ControlPair::new(face.nodes, closest_on_triangle(tip.stencil.position(points), corners), 0.0);
            (pair.surface_face, pair.beyond) = (Some(index), face.tet);
            pair.intact = Some(self.puncture_force_n * toughness(face.surface));
            self.pairs.push(pair.seated(suture, points));
        }
        catches
    }

    /// Follows the line from the newest pair to the tip through the mesh.
    fn cut_onwards(&mut self, suture: &Suture, mesh: &Mesh, points: &Points) -> bool {
        let tip = suture.position_at(0.0, points);
        for crossings in 0..MOST_CROSSINGS {
            let newest = self.pairs.last().filter(|pair| pair.intact.is_none());
            let Some((newest, index)) = newest.and_then(|pair| Some((pair, pair.beyond?))) else { return true };
            let tet = mesh.tets[index];
            let corners = points.gather(tet.nodes);
            let (from, to) = (tet_barycentric(newest.face_point(points), corners), tet_barycentric(tip, corners));
            let came_by = corner_opposite(&tet, newest.face);
            if to[came_by] < 0.0 {
                // The tip has slipped back through the face that it came by, sideways.
                if crossings > 0 && newest.along < 0.05
                    || newest.surface_face.is_some() && newest.along < MOUTH_GRACE_MM
                {
                    return crossings > 0;
                }
                self.pairs.pop();
                continue;
            }
            let leaving = (0..4).filter(|&i| to[i] < 0.0).map(|i| (i, from[i].max(0.0) / (from[i].max(0.0) - to[i])));
            let Some((opposite, t)) = leaving.min_by(|a, b| a.1.total_cmp(&b.1)) else { return crossings > 0 };

            let [a, b, c] = TET_FACES[opposite];
            let weights = DVec3::from_array([a, c, b].map(|i| from.lerp(to, t)[i].max(0.0)));
            let mut pair = ControlPair::new([a, c, b].map(|i| tet.nodes[i]), weights / weights.element_sum(), 0.0);
            match mesh.beyond[index][opposite] {
                Beyond::Tet(next) => pair.beyond = Some(next),
                Beyond::Face(face) => {
                    pair.surface_face = Some(face);
                    pair.intact = Some(self.puncture_force_n * toughness(mesh.faces[face].surface));
                }
                Beyond::Boundary => (pair.beyond, pair.intact) = (Some(index), Some(IMPENETRABLE_N)),
            }
            self.pairs.push(pair.seated(suture, points));
        }
        true
    }
}
