//! What `npm run bench` times: the demonstration, undo, and our tissue solver on the slab that Jolt is given.

use crate::lesson::{Mode, Study, USUAL_LESSON, course};
use crate::procedure::recipe::Recipe;
use crate::procedure::tying::Phase;
use crate::procedure::{Demonstration, Operation, Settings, Stage};
use crate::sim::points::{PointId, Points};
use crate::sim::tissue::{Layer, LayerMaterial, Mesh, Node, Surface, Tet, Tissue, cell_tets};
use crate::sim::{STEP_S, SUBSTEPS};
use crate::view::Session;
use glam::{DVec3, IVec3};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct DemonstrationRun {
    operation: Operation,
    demonstration: Demonstration,
}

#[wasm_bindgen]
impl DemonstrationRun {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self { operation: Operation::new(Settings::default())?, demonstration: Demonstration::default() })
    }

    /// One stitch of a closure of `count`, with those before it finished.
    pub fn in_closure(index: usize, count: u32) -> Result<Self, JsError> {
        let mut operation = Operation::new(Settings::default())?;
        let recipes =
            Vec::from_iter(Recipe::closure(operation.intent.technique, count, operation.settings.wound_length_mm));
        recipes[..index].iter().for_each(|recipe| operation.demonstrate(recipe.clone()));
        Ok(Self { operation, demonstration: Demonstration::of(recipes[index].clone()) })
    }

    pub fn finished_stitches(&self) -> usize {
        self.operation.stitch_places().len()
    }

    /// Lets the demonstration act, and names the phase that the next step is in. Undefined once it has finished.
    pub fn next_phase(&mut self) -> Option<String> {
        let going = self.demonstration.act(&mut self.operation);
        let pulling = self.operation.tying.as_ref().is_some_and(|tying| tying.phase >= Phase::Snug);
        going.then(|| format!("{:?}", if pulling { Stage::Tighten } else { self.operation.stage() }).to_lowercase())
    }

    pub fn step(&mut self) {
        self.operation.step();
    }
}

/// The usual lesson with its stitch made, and every step of it still to undo.
#[wasm_bindgen]
pub struct UndoRun(Session);

#[wasm_bindgen]
impl UndoRun {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let lesson = course().into_iter().find(|lesson| lesson.id == USUAL_LESSON).ok_or(JsError::new("no lesson"))?;
        let mut session = Session::new(Study::new(lesson, Mode::Practise))?;
        session.demonstrate();
        while session.is_tutored() {
            session.advance(STEP_S);
        }
        Ok(Self(session))
    }

    pub fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    /// Includes the next frame's step, and its status.
    pub fn undo(&mut self) -> Result<usize, JsError> {
        self.0.undo();
        while self.0.hurry() {}
        self.0.advance(STEP_S);
        Ok(serde_json::to_string(&self.0.status())?.len())
    }
}

const SLAB_MM: DVec3 = DVec3::new(40.0, 30.0, 8.0);
const SLAB_CELLS: IVec3 = IVec3::new(26, 19, 4);
const SLAB_LAYERS: [LayerMaterial; 2] =
    [LayerMaterial { young_mpa: 0.4, stiffening_mpa: 0.0 }, LayerMaterial { young_mpa: 0.02, stiffening_mpa: 0.0 }];

/// 2 mm of 400 kPa over 6 mm of 20 kPa on a pinned base, with 1 N pressing on a patch in the middle.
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
    pub fn create() -> Self {
        let counts = SLAB_CELLS + 1;
        let id = |at: IVec3| ((at.x * counts.y + at.y) * counts.z + at.z) as PointId;
        let node = |at: IVec3| Node {
            rest: (at.as_dvec3() / SLAB_CELLS.as_dvec3() - 0.5) * SLAB_MM,
            lattice: at,
            pinned: at.z == 0,
        };
        let tets = lattice(SLAB_CELLS).flat_map(|cell| {
            let layer = if cell.z + 1 == SLAB_CELLS.z { Layer::Dermis } else { Layer::Fat };
            cell_tets(cell).map(|corners| Tet { nodes: corners.map(id), layer })
        });
        let mesh = Mesh::new(lattice(counts).map(node).collect(), tets.collect(), Vec::new(), |_, _| Surface::Top);
        let patch = IVec3::new(3, 4, 1);
        let force = DVec3::NEG_Z / f64::from(patch.element_product());
        let loads = lattice(patch).map(|at| (id(at + IVec3::new(12, 8, SLAB_CELLS.z)), force)).collect();
        let mut points = Points::default();
        Self { tissue: Tissue::new(mesh, SLAB_LAYERS, &mut points), points, loads }
    }

    pub fn step(&mut self) {
        for _ in 0..SUBSTEPS {
            self.tissue.begin_substep(&mut self.points, &self.loads);
            self.tissue.finish_substep(&mut self.points);
        }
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
