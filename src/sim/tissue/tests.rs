//! M1: the springs give the material that they were asked for.

use super::{Layer, LayerMaterial, Mesh, Node, Surface, Tet, Tissue, cell_tets};
use crate::procedure::materials::LAYERS;
use crate::sim::points::Points;
use glam::{DVec3, IVec3};

const CELLS: IVec3 = IVec3::new(4, 4, 12);

/// Loads the top of a 4 x 4 x 12 mm column that is pinned at its foot. Returns its strain and least volume ratio.
fn load_column(material: LayerMaterial, stress_mpa: f64) -> (f64, f64) {
    let lattice = |counts: IVec3| {
        (0..counts.element_product())
            .map(move |i| IVec3::new(i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y))
    };
    let id = |at: IVec3| (at.x + (CELLS.x + 1) * (at.y + (CELLS.y + 1) * at.z)) as usize;
    let nodes = lattice(CELLS + 1).map(|at| Node { rest: at.as_dvec3(), lattice: at, pinned: at.z == 0 });
    let tets = lattice(CELLS).flat_map(cell_tets).map(|corners| Tet { nodes: corners.map(id), layer: Layer::Dermis });
    let mut points = Points::default();
    let mut tissue = Tissue::new(
        Mesh::new(nodes.collect(), tets.collect(), Vec::new(), |_, _| Surface::Top),
        [material; 2],
        &mut points,
    );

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
        tissue.begin_substep(&mut points, &top.iter().map(|&id| (id, force)).collect::<Vec<_>>());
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
