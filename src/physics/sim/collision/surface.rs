//! The tissue's surface in k-DOP trees, and the faces of it that a point is touching.

use super::screen::{ROUNDING_MM, Screen};
use crate::geometry::{Kdop, KdopTree, blend, closest_on_triangle, larger, smaller};
use crate::sim::points::Points;
use crate::sim::tissue::{Face, Mesh};
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The trees are refitted when a node has moved this far, and their bounds allow for that.
pub const SLACK_MM: f64 = 0.25;
/// A point counts as inside only if it is this squarely behind the face, as a cosine.
const SQUARELY_BEHIND: f64 = 0.5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SurfaceTrees {
    #[serde(skip)]
    pub trees: [KdopTree; Face::SHEETS],
    /// In single precision, because every undo snapshot keeps a copy.
    fitted_at: Arc<[Vec3]>,
}

impl SurfaceTrees {
    /// Returns whether the tissue had moved enough to need it.
    pub fn refit(&mut self, mesh: &Mesh, points: &Points) -> bool {
        let nodes = &points.now[..mesh.nodes.len()];
        let moved = |(now, then): (&DVec3, &Vec3)| now.distance_squared(then.as_dvec3()) > SLACK_MM * SLACK_MM;
        if self.fitted_at.len() == nodes.len() && !nodes.iter().zip(&*self.fitted_at).any(moved) {
            return false;
        }
        self.fitted_at = nodes.iter().map(|node| node.as_vec3()).collect();
        self.fit(mesh);
        true
    }

    /// Makes the trees again, as they were.
    pub fn unpack(&mut self, mesh: &Mesh) {
        if !self.fitted_at.is_empty() {
            self.fit(mesh);
        }
    }

    fn fit(&mut self, mesh: &Mesh) {
        let bounds: Vec<Kdop> =
            self.fitted_at.iter().map(|node| Kdop::around_sphere(node.as_dvec3(), SLACK_MM)).collect();
        for (tree, sheet) in self.trees.iter_mut().zip(&mesh.sheets) {
            tree.refit(sheet.len(), |index| {
                let [a, b, c] = mesh.faces[sheet.start + index].nodes;
                bounds[a].union(&bounds[b]).union(&bounds[c])
            });
        }
    }

    pub fn forget_fit(&mut self) {
        self.fitted_at = Arc::default();
    }

    /// Visits every face of one sheet that may be within `volume`.
    #[inline]
    pub fn query(&self, mesh: &Mesh, sheet: usize, volume: &Kdop, mut visit: impl FnMut(usize, &Kdop)) {
        self.trees[sheet].query(volume, |index, bound| visit(mesh.sheets[sheet].start + index, bound));
    }
}

/// A point's closest approach to one face.
#[derive(Clone, Copy)]
pub struct Approach {
    pub face: usize,
    pub barycentric: DVec3,
    /// Out of the tissue.
    pub normal: DVec3,
    /// Negative inside.
    pub distance: f64,
    /// The cosine between the face's normal and the way to the point.
    squareness: f64,
}

impl Approach {
    #[inline(always)]
    pub fn to(face: usize, point: DVec3, within: f64, mesh: &Mesh, points: &Points) -> Option<Self> {
        let corners = points.gather(mesh.faces[face].nodes);
        // Most faces are ruled out by their box or their plane. The box gets a margin, so that rounding rules out none.
        let [a, b, c] = corners;
        let outside = (a.min(b).min(c) - point).max(point - a.max(b).max(c)).max(DVec3::ZERO);
        if outside.length_squared() > within * within + 1e-9 {
            return None;
        }
        let area = (b - a).cross(c - a);
        let height = area.dot(point - a);
        if height * height > within * within * area.length_squared() {
            return None;
        }
        let barycentric = closest_on_triangle(point, corners);
        let away = point - blend(corners, barycentric);
        if away.length_squared() > within * within {
            return None;
        }
        let (distance, face_normal) = (away.length(), area.normalize_or_zero());
        let squareness = if distance > 1e-9 { face_normal.dot(away) / distance } else { 1.0 };
        // Past a crease there is only tissue, though a point there is behind neither of the faces that meet in it.
        let at_crease = || mesh.is_crease(face, barycentric);
        let squareness = if squareness.abs() < SQUARELY_BEHIND && at_crease() { -SQUARELY_BEHIND } else { squareness };
        let distance = distance.copysign(squareness);
        let normal = if distance.abs() > 1e-3 { away / distance } else { face_normal };
        Some(Self { face, barycentric, normal, distance, squareness })
    }

    /// Of faces that meet at the closest point, the one most squarely towards it knows which side it is on.
    pub fn rank(&self) -> f64 {
        self.distance.abs() - 1e-4 * self.squareness.abs()
    }

    /// Whether the point is between `reach` outside the face and `deepest` squarely behind it.
    pub fn touches(&self, [reach, deepest]: [f64; 2]) -> bool {
        (-deepest..=reach).contains(&self.distance) && (self.distance >= 0.0 || self.squareness <= -SQUARELY_BEHIND)
    }
}

/// What a point from `reach` outside one sheet to `deepest` inside it rests on: the nearest of `faces`, and in a crease
/// the others beside it.
pub fn supports(
    point: DVec3,
    [reach, deepest]: [f64; 2],
    faces: &[usize],
    (screen, mesh, points): (&mut Screen, &Mesh, &Points),
    found: &mut Vec<Approach>,
) {
    found.clear();
    let (within, narrow) = (larger(reach, deepest), point.as_vec3().extend(1.0));
    // A face matters only if it could be the nearest, or the point is over it.
    let (mut beside, mut beside_squared, over) = (within, squared(within), squared(reach));
    for &face in faces {
        let estimate = screen.estimate(face, narrow, mesh, points);
        if (estimate.least_squared < beside_squared || estimate.over && estimate.least_squared < over)
            && let Some(approach) = Approach::to(face, point, if estimate.over { within } else { beside }, mesh, points)
        {
            beside = smaller(beside, approach.distance.abs() + f64::from(ROUNDING_MM));
            beside_squared = squared(beside);
            found.push(approach);
        }
    }
    keep_supports(found, [reach, deepest]);
}

/// The nearest of `faces` to a point that is within `reach` of it on either side, and a distance that none is nearer than.
pub fn nearest(
    point: DVec3,
    reach: f64,
    faces: &[usize],
    (screen, mesh, points): (&mut Screen, &Mesh, &Points),
    estimates: &mut Vec<f32>,
) -> (Option<Approach>, f64) {
    let narrow = point.as_vec3().extend(1.0);
    estimates.clear();
    estimates.extend(faces.iter().map(|&face| screen.estimate(face, narrow, mesh, points).least_squared));
    let likeliest = (1..faces.len()).fold(0, |best, i| if estimates[i] < estimates[best] { i } else { best });
    // The likeliest is measured first, and rules out most of the rest.
    let (mut best, mut within) = (None::<(Approach, usize)>, reach);
    for i in [likeliest].into_iter().chain((0..faces.len()).filter(|&i| i != likeliest)) {
        if estimates[i] < squared(within)
            && let Some(approach) = Approach::to(faces[i], point, within, mesh, points)
        {
            within = smaller(within, approach.distance.abs() + f64::from(ROUNDING_MM));
            best = best.filter(|&(best, at)| (best.rank(), at) < (approach.rank(), i)).or(Some((approach, i)));
        }
    }
    let touched = best.map(|(best, _)| best).filter(|best| best.touches([reach, reach]));
    (touched, f64::from(estimates[likeliest].sqrt() - ROUNDING_MM))
}

fn squared(mm: f64) -> f32 {
    (mm as f32 + ROUNDING_MM) * (mm as f32 + ROUNDING_MM)
}

fn keep_supports(found: &mut Vec<Approach>, [reach, deepest]: [f64; 2]) {
    let Some(nearest) = (0..found.len()).min_by(|&a, &b| found[a].rank().total_cmp(&found[b].rank())) else { return };
    found.swap(0, nearest);
    if !found[0].touches([reach, deepest]) {
        return found.clear();
    }
    let mut kept = 1;
    for index in 1..found.len() {
        let other = found[index];
        let over_face = (0.0..reach).contains(&other.distance) && other.barycentric.min_element() > 0.0;
        if over_face && found[..kept].iter().all(|known| known.normal.dot(other.normal) < 0.999) {
            found[kept] = other;
            kept += 1;
        }
    }
    found.truncate(kept);
}
