//! Watches a simulation for what must never happen. It works from positions alone, and trusts none of the contacts.

use crate::geometry::{Kdop, KdopTree, blend, closest_between_segments, closest_on_triangle, linking, tet_barycentric};
use crate::procedure::Operation;
use crate::sim::World;
use glam::DVec3;
use std::collections::BTreeSet;
use std::ops::Range;

/// Two links whose lines change sides while this near may have passed through each other.
const GRAZING_MM: f64 = 0.05;
/// Passing through changes the linking of the links round them by one. Sliding round a corner hardly changes it.
const LINKS_AROUND: usize = 3;
const LINKING_JUMP: f64 = 0.7;
const NEEDLE_LINKS: u32 = 16;
/// Thread this far inside tissue, and this far along it from any track, has not merely dented the surface. Thin skin
/// has no place so deep, so there it is this share of the thickness.
const SUNK_MM: f64 = 0.5;
const SUNK_SKINS: f64 = 0.3;
const OFF_TRACK_MM: f64 = 1.0;
/// Between two faces of its track, thread keeps this near the line that joins them.
const TRACK_WIDTH_MM: f64 = 2.0;
const STEPS_PER_LOOK: u32 = 6;
/// The thread of a bite that has torn is cutting its way out for this long.
const TEARING_STEPS: u32 = 60;

/// Each node at the start of a substep and at its end.
type Strand = Vec<[DVec3; 2]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub non_finite: u32,
    pub through_strands: u32,
    pub through_tissue: u32,
    pub inverted: u32,
}

#[derive(Default)]
pub struct Audit {
    pub findings: Findings,
    /// The marks of the nodes that were astray at the last look. A stretch that stays so counts once.
    astray: BTreeSet<u32>,
    tearing_steps: u32,
}

impl Audit {
    pub fn step(&mut self, operation: &mut Operation) {
        let (found, torn) = (&mut self.findings, operation.world.failures.torn_bites);
        operation.step_watched(|world| found.through_strands += u32::from(has_crossed_strands(world)));
        let world = &operation.world;
        found.non_finite += u32::from(!world.points.now.iter().all(|point| point.is_finite()));
        found.inverted += u32::from(world.tissue.least_volume_ratio(&world.points) <= 0.0);
        self.tearing_steps =
            if world.failures.torn_bites > torn { TEARING_STEPS } else { self.tearing_steps.saturating_sub(1) };
        if self.tearing_steps == 0 && operation.recording().steps.is_multiple_of(STEPS_PER_LOOK) {
            let astray = astray_in_tissue(world);
            found.through_tissue += u32::from(!astray.is_subset(&self.astray));
            self.astray = astray;
        }
    }
}

/// Whether any strand went through another, or through the needle, in the last substep.
pub fn has_crossed_strands(world: &World) -> bool {
    strands_crossed(&strands(world))
}

/// Every piece of thread, awake or asleep. The first begins with the needle.
fn strands(world: &World) -> Vec<Strand> {
    let points = &world.points;
    let awake = world.pieces.iter().map(|piece| piece.thread.ids().map(|id| [points.before[id], points.now[id]]));
    let mut strands: Vec<Strand> = awake.map(Iterator::collect).collect();
    if let Some(needle) = &world.needle {
        let arc = (0..NEEDLE_LINKS).map(|i| {
            let point = needle.point_at(needle.shape.length_mm * f64::from(i) / f64::from(NEEDLE_LINKS));
            [point.of(|id| points.before[id]), point.position(points)]
        });
        strands[0].splice(..0, arc);
    }
    let asleep = world.threads().skip(world.pieces.len());
    strands.extend(asleep.map(|(_, nodes)| nodes.into_iter().map(|at| [at; 2]).collect()));
    strands
}

fn strands_crossed(strands: &[Strand]) -> bool {
    let links =
        Vec::from_iter(strands.iter().enumerate().flat_map(|(s, nodes)| (0..nodes.len() - 1).map(move |i| (s, i))));
    let mut tree = KdopTree::default();
    tree.refit(links.len(), |link| {
        let (strand, i) = links[link];
        let corners = strands[strand][i..i + 2].as_flattened().iter().map(|&at| Kdop::around_sphere(at, 0.0));
        corners.reduce(|a, b| a.union(&b)).unwrap_or_default()
    });
    let mut crossed = false;
    tree.overlaps_within(
        |_| true,
        |a, b| {
            let ((first, i), (second, j)) = (links[a], links[b]);
            let reach = if first == second { LINKS_AROUND.min((j - i).saturating_sub(2) / 2) } else { LINKS_AROUND };
            let around = |strand: usize, link: usize| -> Range<usize> {
                link.saturating_sub(reach)..strands[strand].len().min(link + reach + 2)
            };
            crossed |= (first != second || j > i + 1)
                && change_sides(&strands[first][i..], &strands[second][j..])
                && linking_change(&strands[first][around(first, i)], &strands[second][around(second, j)])
                    > LINKING_JUMP;
        },
    );
    crossed
}

/// Whether the first links of two strands would meet, if they moved in straight lines.
fn change_sides(a: &[[DVec3; 2]], b: &[[DVec3; 2]]) -> bool {
    let link = |nodes: &[[DVec3; 2]], time: f64| [0, 1].map(|i| nodes[i][0].lerp(nodes[i][1], time));
    let side = |time: f64| {
        let ([p, q], [r, s]) = (link(a, time), link(b, time));
        (q - p).cross(s - r).dot(r - p)
    };
    let time = side(0.0) / (side(0.0) - side(1.0));
    (0.0..=1.0).contains(&time) && closest_between_segments(link(a, time), link(b, time)).1.length() < GRAZING_MM
}

fn linking_change(a: &[[DVec3; 2]], b: &[[DVec3; 2]]) -> f64 {
    let at = |strand: &[[DVec3; 2]], end: usize| Vec::from_iter(strand.iter().map(|node| node[end]));
    (linking(&at(a, 1), &at(b, 1)) - linking(&at(a, 0), &at(b, 0))).abs()
}

/// The marks of the thread's nodes that are deep in tissue, where no needle has been.
fn astray_in_tissue(world: &World) -> BTreeSet<u32> {
    let (mesh, points) = (&world.tissue.mesh, &world.points);
    let mut tets = KdopTree::default();
    tets.refit(mesh.tets.len(), |tet| {
        let [a, b, c, d] = points.gather(mesh.tets[tet].nodes).map(|at| Kdop::around_sphere(at, 0.0));
        a.union(&b).union(&c).union(&d)
    });
    let sunk_mm = SUNK_MM.min(SUNK_SKINS * mesh.skin_mm);
    let is_sunk = |at: DVec3| {
        let mut inside = false;
        tets.query(&Kdop::around_sphere(at, 0.0), |tet, _| {
            inside |= tet_barycentric(at, points.gather(mesh.tets[tet].nodes)).min_element() >= 0.0;
        });
        let mut faces = mesh.faces.iter().map(|face| points.gather(face.nodes));
        inside && faces.all(|corners| blend(corners, closest_on_triangle(at, corners)).distance(at) > sunk_mm)
    };
    let mut astray = BTreeSet::new();
    for (index, piece) in world.pieces.iter().enumerate() {
        let (thread, buried) = (&piece.thread, piece.track.buried(mesh));
        for (i, &at) in thread.positions(points).iter().enumerate() {
            let along = world.swage_mm(index) + thread.along(i);
            let in_track =
                buried.iter().any(|bite| (bite.from - OFF_TRACK_MM..bite.to + OFF_TRACK_MM).contains(&along));
            let strays = piece.track.pairs.windows(2).any(|pairs| {
                let [from, to] = [0, 1].map(|end| pairs[end].face_point(points));
                let is_between = pairs[0].beyond.is_some() && (pairs[1].along..pairs[0].along).contains(&along);
                is_between
                    && (at - from).reject_from_normalized((to - from).normalize_or_zero()).length() > TRACK_WIDTH_MM
            });
            astray.extend(((strays || !in_track) && is_sunk(at)).then_some(thread.nodes[i].mark));
        }
    }
    astray
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::{Choice, Settings, Site};

    fn line(from: DVec3, to: DVec3, moved: DVec3) -> Strand {
        (0..=10).map(|i| from.lerp(to, f64::from(i) / 10.0)).map(|at| [at, at + moved]).collect()
    }

    #[test]
    fn a_strand_that_is_moved_through_another_is_found_and_one_that_stops_short_or_passes_its_end_is_not() {
        let crosses = |x: f64, drop_mm: f64| {
            let falling = line(DVec3::new(x, -2.1, 0.2), DVec3::new(x, 2.0, 0.2), DVec3::NEG_Z * drop_mm);
            strands_crossed(&[line(DVec3::X * -2.0, DVec3::X * 2.0, DVec3::ZERO), falling])
        };
        assert_eq!([crosses(0.1, 0.4), crosses(0.1, 0.15), crosses(2.2, 0.4)], [true, false, false]);
    }

    #[test]
    fn thread_that_is_moved_sideways_out_of_its_track_is_found() {
        let mut world = Operation::ready_to_tie().world;
        assert!(astray_in_tissue(&world).is_empty());
        let pairs = &world.track().pairs;
        let node = world.thread().first + world.thread().locate(pairs[pairs.len() / 4].along - world.swage_mm(0)).0;
        world.points.now[node] = DVec3::new(12.0, 0.0, -1.1);
        assert_eq!(astray_in_tissue(&world).len(), 1);
    }

    #[test]
    fn thread_that_is_put_inside_the_skin_is_found() {
        for &site in Site::ALL {
            let mut world = Operation::new(Settings { site, ..Settings::default() }).unwrap().world;
            assert!(astray_in_tissue(&world).is_empty());
            let node = world.thread().first + 20;
            world.points.now[node] = DVec3::new(6.0, 0.0, -site.skin_mm() / 2.0);
            assert_eq!(astray_in_tissue(&world).len(), 1, "{site:?}");
        }
    }
}
