//! Our tissue solver on the slab that the other engines are given.

use crate::procedure::materials::LAYERS;
use crate::sim::SUBSTEPS;
use crate::sim::points::{PointId, Points};
use crate::sim::tissue::{Layer, LayerMaterial, Mesh, Node, Surface, Tet, Tissue, cell_tets};
use glam::{DVec3, IVec3};
use serde_json::json;
use wasm_bindgen::prelude::*;

const SLAB_MM: DVec3 = DVec3::new(40.0, 30.0, 8.0);
const SLAB_CELLS: IVec3 = IVec3::new(26, 19, 4);

/// 2 mm of one modulus over 6 mm of another on a pinned base, with 1 N pressing on a patch.
#[wasm_bindgen]
pub struct Slab {
    tissue: Tissue,
    points: Points,
    loads: Vec<(PointId, DVec3)>,
}

fn lattice(counts: IVec3) -> impl Iterator<Item = IVec3> {
    (0..counts.x).flat_map(move |x| (0..counts.y).flat_map(move |y| (0..counts.z).map(move |z| IVec3::new(x, y, z))))
}

#[wasm_bindgen]
impl Slab {
    /// `area` times as large as usual, in cells of the usual size.
    pub fn create(top_mpa: f64, base_mpa: f64, area: f64) -> Self {
        let counts = ((SLAB_CELLS + 1).as_dvec3() * area.sqrt()).round().as_ivec3().with_z(SLAB_CELLS.z + 1);
        let layers = [top_mpa, base_mpa].map(|young_mpa| LayerMaterial { young_mpa, stiffening_mpa: 0.0, ..LAYERS[1] });
        let id = |at: IVec3| ((at.x * counts.y + at.y) * counts.z + at.z) as PointId;
        let node = |at: IVec3| Node {
            rest: (at.as_dvec3() / SLAB_CELLS.as_dvec3() - 0.5) * SLAB_MM,
            chart: (at.as_dvec3() / SLAB_CELLS.as_dvec3() - 0.5) * SLAB_MM,
            lattice: at,
            pinned: at.z == 0,
        };
        let tets = lattice(counts - 1).flat_map(|cell| {
            let layer = if cell.z + 1 == SLAB_CELLS.z { Layer::Dermis } else { Layer::Fat };
            cell_tets(cell).map(|corners| Tet { nodes: corners.map(id), layer, patch: [0, 0, cell.z] })
        });
        let mesh = Mesh::new(lattice(counts).map(node).collect(), tets.collect(), Vec::new(), |_, _| Surface::Top);
        let patch = IVec3::new(3, 4, 1);
        let force = DVec3::NEG_Z / f64::from(patch.element_product());
        let loads = lattice(patch).map(|at| (id(at + IVec3::new(12, 8, SLAB_CELLS.z)), force)).collect();
        let mut points = Points::default();
        Self { tissue: Tissue::new(mesh, layers, &mut points), points, loads }
    }

    pub fn step(&mut self) {
        for _ in 0..SUBSTEPS {
            self.tissue.begin_substep(&mut self.points, &self.loads, 1.0);
            self.tissue.finish_substep(&mut self.points);
        }
    }

    pub fn nodes(&self) -> usize {
        self.tissue.node_count()
    }

    pub fn indentation_mm(&self) -> f64 {
        self.loads.iter().map(|&(id, _)| SLAB_MM.z / 2.0 - self.points.now[id].z).sum::<f64>() / self.loads.len() as f64
    }

    /// Its nodes, springs and loads as JSON, so that another engine can be given the very same.
    pub fn describe(&self) -> String {
        let (mesh, springs) = (&self.tissue.mesh, &self.tissue.springs);
        let volumes = mesh.tets.iter().zip(&springs.volumes);
        json!({
            "nodes": mesh.nodes.iter().map(|node| json!({ "rest": node.rest, "pinned": node.pinned })).collect::<Vec<_>>(),
            "edges": springs.edges.iter().map(|edge| json!({ "nodes": edge.nodes, "stiffness": edge.stiffness })).collect::<Vec<_>>(),
            "volumes": volumes.map(|(tet, spring)| json!({ "nodes": tet.nodes, "stiffness": spring.modulus / spring.volume })).collect::<Vec<_>>(),
            "loads": self.loads.iter().map(|(id, force)| json!({ "node": id, "newtons": -force.z })).collect::<Vec<_>>(),
            "volume": SLAB_MM.element_product(),
        })
        .to_string()
    }
}
