//! M1: the springs give the material that they were asked for.

use crate::procedure::materials::LAYERS;
use crate::sim::points::Points;
use crate::sim::tissue::{Layer, LayerMaterial, Mesh, Node, Surface, Tet, Tissue, cell_tets};
use glam::{DVec3, IVec3};

const CELLS: IVec3 = IVec3::new(4, 4, 12);

/// 4 x 4 x 12 mm, and pinned at its foot.
fn column(material: LayerMaterial) -> (Tissue, Points) {
    let lattice = |counts: IVec3| {
        (0..counts.element_product())
            .map(move |i| IVec3::new(i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y))
    };
    let id = |at: IVec3| (at.x + (CELLS.x + 1) * (at.y + (CELLS.y + 1) * at.z)) as usize;
    let nodes =
        lattice(CELLS + 1).map(|at| Node { rest: at.as_dvec3(), chart: at.as_dvec3(), lattice: at, pinned: at.z == 0 });
    let tets = lattice(CELLS).flat_map(cell_tets).map(|corners| Tet {
        nodes: corners.map(id),
        layer: Layer::Dermis,
        patch: [0; 3],
    });
    let mut points = Points::default();
    let tissue = Tissue::new(
        Mesh::new(nodes.collect(), tets.collect(), Vec::new(), |_, _| Surface::Top),
        [material; 2],
        &mut points,
    );
    (tissue, points)
}

/// Loads a column's top. Returns its strain and least volume ratio.
fn load_column(material: LayerMaterial, stress_mpa: f64) -> (f64, f64) {
    let (mut tissue, mut points) = column(material);
    let top: Vec<_> = tissue
        .mesh
        .faces
        .iter()
        .flat_map(|face| face.nodes)
        .collect::<Vec<_>>()
        .chunks(3)
        .filter(|face| face.iter().all(|&id| tissue.mesh.nodes[id].lattice.z == CELLS.z))
        .flatten()
        .copied()
        .collect();
    for substep in 0..600 {
        // Each triangle is half a square millimetre, shared among three corners.
        let force = DVec3::Z * stress_mpa / 6.0 * (f64::from(substep) / 300.0).min(1.0);
        tissue.begin_substep(&mut points, &top.iter().map(|&id| (id, force)).collect::<Vec<_>>(), 1.0);
        tissue.finish_substep(&mut points);
    }
    let height = top.iter().map(|&id| points.now[id].z).sum::<f64>() / top.len() as f64;
    (height / f64::from(CELLS.z) - 1.0, tissue.least_volume_ratio(&points))
}

#[test]
fn a_small_stretch_follows_youngs_modulus_and_keeps_the_volume() {
    let (strain, volume) = load_column(LAYERS[0], 0.02 * LAYERS[0].young_mpa);
    // Springs on a grid are stiffer along its axes than the isotropic average that they are matched to.
    assert!((1.0..1.5).contains(&(0.02 / strain)), "strain {strain}");
    assert!(volume > 0.995, "volume {volume}");
}

#[test]
fn dermis_stiffens_with_strain() {
    let stress = 1.2 * LAYERS[0].young_mpa;
    let (stiffening, linear) =
        (load_column(LAYERS[0], stress).0, load_column(LayerMaterial { stiffening_mpa: 0.0, ..LAYERS[0] }, stress).0);
    assert!(stiffening > 0.3 && stiffening < 0.8 * linear, "{stiffening} against {linear}");
}

#[test]
fn a_sudden_blow_that_would_invert_relaxed_fat_stops_short_with_whatever_struck_it() {
    let (mut tissue, mut points) = column(LAYERS[1]);
    let middle = tissue.mesh.nodes.iter().position(|node| node.lattice == IVec3::new(2, 2, CELLS.z)).unwrap();
    let striker = points.add(points.now[middle]);
    tissue.begin_substep(&mut points, &[(middle, DVec3::NEG_Z)], 1.0);
    tissue.finish_substep(&mut points);
    points.now[striker] = points.now[middle];
    assert!(tissue.least_volume_ratio(&points) < 0.0);
    assert!(tissue.stop_short_of_inversion(&mut points) && tissue.least_volume_ratio(&points) > 0.0);
    assert!(points.moved(middle).z < -0.1 && points.now[striker].distance(points.now[middle]) < 1e-5);
}
