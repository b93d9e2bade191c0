//! The tissue's undeformed shape: tetrahedra, their layers, and the faces that can be touched.

use super::Wound;
use crate::geometry::{TET_FACES, bounds, spatial_order, tet_barycentric, tet_volume};
use crate::sim::points::{PointId, Stencil};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// A point that is this far from a tetrahedron's box is more than barely outside it, as a share of its size. The
/// largest is under 40 mm across.
const NEAR_MM: f64 = 1.2;
const BARELY_OUTSIDE: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Dermis,
    Fat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn of(x: f64) -> Self {
        if x < 0.0 { Self::Left } else { Self::Right }
    }

    pub fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub fn opposite(self) -> Self {
        Self::of(-self.sign())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Surface {
    /// The skin.
    Top,
    /// The cut face of the dermis.
    Wall,
    /// The underside of the dermis, where it has been freed from the fat.
    Under,
    /// The fat that the freed dermis lay on.
    FatBed,
    FatWall,
    /// The rigid floor of the wound.
    Floor,
    /// The rigid cloth round the tissue.
    Drape,
}

impl Surface {
    pub fn is_dermal(self) -> bool {
        self.layer() == Some(Layer::Dermis)
    }

    pub fn layer(self) -> Option<Layer> {
        match self {
            Self::Top | Self::Wall | Self::Under => Some(Layer::Dermis),
            Self::FatBed | Self::FatWall => Some(Layer::Fat),
            Self::Floor | Self::Drape => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub rest: DVec3,
    /// The same place in the wound's own coordinates.
    pub chart: DVec3,
    /// Its place in the grid that it was made from, which guides the solver's ordering.
    pub lattice: IVec3,
    pub pinned: bool,
}

#[derive(Clone, Copy)]
pub struct Tet {
    pub nodes: [PointId; 4],
    pub layer: Layer,
    /// Those of one patch lie together and have like shapes. Their springs are weighted together, for isotropy.
    pub patch: [i32; 3],
}

impl Tet {
    pub fn face(&self, opposite: usize) -> [PointId; 3] {
        TET_FACES[opposite].map(|corner| self.nodes[corner])
    }
}

/// A triangle of the surface, facing outwards.
#[derive(Clone, Copy)]
pub struct Face {
    pub nodes: [PointId; 3],
    /// The tetrahedron behind it. Rigid surroundings have none.
    pub tet: Option<usize>,
    pub surface: Surface,
    pub side: Side,
    /// Faces of one sheet bound one solid, so the nearest of them tells inside from outside. Each side's dermis has one,
    /// and its fat has another only if the two have been parted.
    pub sheet: usize,
}

impl Face {
    /// The last is the surroundings.
    pub const SHEETS: usize = 5;
}

/// What lies behind one face of a tetrahedron.
#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    Tet(usize),
    Face(usize),
    /// The pinned rim or base.
    Boundary,
}

#[derive(Default)]
pub struct Mesh {
    pub wound: Wound,
    pub nodes: Vec<Node>,
    pub tets: Vec<Tet>,
    /// Sheet by sheet, in the order of their k-DOP trees.
    pub faces: Vec<Face>,
    pub sheets: [Range<usize>; Face::SHEETS],
    pub beyond: Vec<[Beyond; 4]>,
    /// By node: whether it is where the freed dermis and its bed of fat are still joined.
    pub at_root: Vec<bool>,
    /// Nodes that face each other across the wound. No spring joins them until a proxy does.
    pub seam: Vec<[PointId; 2]>,
    /// The skin's left and right cut edges, row by row from tip to tip.
    pub cut_edges: Vec<[PointId; 2]>,
    /// The dermis's thickness, which is infinite if there is none.
    pub skin_mm: f64,
}

impl Mesh {
    /// Two faces of the surroundings. Each corner is given in the world and on the chart, and is added to `nodes`.
    pub fn rigid_quad(corners: [(DVec3, DVec3); 4], surface: Surface, side: Side, nodes: &mut Vec<Node>) -> [Face; 2] {
        let first = nodes.len();
        nodes.extend(corners.map(|(rest, chart)| Node { rest, chart, lattice: IVec3::ZERO, pinned: true }));
        let sheet = Face::SHEETS - 1;
        [[0, 1, 2], [0, 2, 3]].map(|at| Face { nodes: at.map(|i| first + i), tet: None, surface, side, sheet })
    }

    /// `classify` names each free face from its layer and corners. `surroundings` are faces with no tissue behind.
    pub fn new(
        nodes: Vec<Node>,
        mut tets: Vec<Tet>,
        surroundings: Vec<Face>,
        classify: impl Fn(Layer, [Node; 3]) -> Surface,
    ) -> Self {
        let rest = |id: PointId| nodes[id].rest;
        tets.iter_mut().filter(|tet| tet_volume(tet.nodes.map(rest)) < 0.0).for_each(|tet| tet.nodes.swap(0, 1));

        let mut beyond = vec![[Beyond::Boundary; 4]; tets.len()];
        let mut unmatched = BTreeMap::new();
        for (index, opposite) in (0..tets.len()).flat_map(|index| (0..4).map(move |opposite| (index, opposite))) {
            let mut key = tets[index].face(opposite);
            key.sort_unstable();
            if let Some((other, other_opposite)) = unmatched.insert(key, (index, opposite)) {
                unmatched.remove(&key);
                (beyond[index][opposite], beyond[other][other_opposite]) = (Beyond::Tet(other), Beyond::Tet(index));
            }
        }

        let centre = |face: &Face| face.nodes.map(rest).iter().sum::<DVec3>() / 3.0;
        let mut faces = surroundings;
        for (index, opposite) in unmatched.into_values() {
            let (tet, corners) = (tets[index], tets[index].face(opposite).map(|id| nodes[id]));
            let surface = classify(tet.layer, corners);
            if surface == Surface::Top || !corners.iter().all(|corner| corner.pinned) {
                let side = Side::of(tet.nodes.iter().map(|&id| nodes[id].chart.x).sum());
                faces.push(Face { nodes: tet.face(opposite), tet: Some(index), surface, side, sheet: side as usize });
            }
        }
        if faces.iter().any(|face| face.surface == Surface::Under) {
            faces.iter_mut().filter(|face| face.surface.layer() == Some(Layer::Fat)).for_each(|face| face.sheet += 2);
        }
        faces.sort_by_key(|face| face.sheet);
        let start_of = |sheet| faces.partition_point(|face| face.sheet < sheet);
        let sheets: [_; Face::SHEETS] = std::array::from_fn(|sheet| start_of(sheet)..start_of(sheet + 1));
        sheets.iter().for_each(|sheet| spatial_order(&mut faces[sheet.clone()], &centre));
        for (index, face) in faces.iter().enumerate() {
            if let Some(tet) = face.tet {
                beyond[tet][corner_opposite(&tets[tet], face.nodes)] = Beyond::Face(index);
            }
        }
        let mut on = vec![[false; 2]; nodes.len()];
        for face in &faces {
            let side = [Surface::Under, Surface::FatBed].iter().position(|&surface| surface == face.surface);
            side.into_iter().for_each(|side| face.nodes.into_iter().for_each(|id| on[id][side] = true));
        }
        let at_root = on.into_iter().map(|on| on == [true; 2]).collect();
        let heights =
            tets.iter().filter(|tet| tet.layer == Layer::Dermis).flat_map(|tet| tet.nodes.map(|id| rest(id).z));
        let top_and_bottom = heights.clone().reduce(f64::max).zip(heights.reduce(f64::min));
        let skin_mm = top_and_bottom.map_or(f64::INFINITY, |(top, bottom)| top - bottom);
        Self { nodes, tets, faces, sheets, beyond, at_root, skin_mm, ..Self::default() }
    }

    pub fn rest<const N: usize>(&self, ids: [PointId; N]) -> [DVec3; N] {
        ids.map(|id| self.nodes[id].rest)
    }

    pub fn chart<const N: usize>(&self, ids: [PointId; N]) -> [DVec3; N] {
        ids.map(|id| self.nodes[id].chart)
    }

    /// Whether a point of a face is in the bottom of a fold between two sheets: the root of a flap, or a tip of the wound.
    pub fn is_crease(&self, face: usize, barycentric: DVec3) -> bool {
        let Face { nodes, surface, .. } = self.faces[face];
        let mut ends = (0..3).filter(|&i| barycentric[i] != 0.0).map(|i| nodes[i]);
        let (at_tip, on_edge) = (ends.clone().all(|id| self.nodes[id].chart.x == 0.0), ends.clone().count() == 2);
        match surface {
            Surface::Under | Surface::FatBed => !at_tip && ends.all(|id| self.at_root[id]),
            Surface::Wall | Surface::FatWall => at_tip && on_edge,
            _ => false,
        }
    }

    /// The nodes of one side's cut dermis, through its thickness, within `reach_mm` of `y` along the wound.
    pub fn lip(&self, side: Side, y: f64, reach_mm: f64) -> Vec<PointId> {
        let face = self.seam.iter().map(|ids| ids[usize::from(side == Side::Right)]);
        face.filter(|&id| (self.nodes[id].chart.y - y).abs() <= reach_mm).collect()
    }

    /// The piece of tissue that lay at `rest`, or nearest to it, wherever it has since moved.
    pub fn material_point(&self, rest: DVec3) -> Stencil {
        self.material_points(&[rest])[0]
    }

    /// The same for places that are near each other, which share one look through the mesh.
    pub fn material_points(&self, places: &[DVec3]) -> Vec<Stencil> {
        let (low, high) = bounds(places.iter().copied());
        let is_near = |tet: &&Tet| {
            let (from, to) = bounds(self.rest(tet.nodes));
            (from - NEAR_MM).cmple(high).all() && (to + NEAR_MM).cmpge(low).all()
        };
        let near = Vec::from_iter(self.tets.iter().filter(is_near).copied());
        let point = |&rest: &DVec3| {
            let innermost = |tets: &[Tet]| {
                let weighted = tets.iter().map(|tet| (tet.nodes, tet_barycentric(rest, self.rest(tet.nodes))));
                weighted.max_by(|a, b| a.1.min_element().total_cmp(&b.1.min_element()))
            };
            let holding = innermost(&near).filter(|(_, weights)| weights.min_element() > -BARELY_OUTSIDE);
            let found = holding.or_else(|| innermost(&self.tets));
            found.map_or(Stencil::fixed(rest), |(nodes, weights)| Stencil::new(nodes, weights.to_array()))
        };
        places.iter().map(point).collect()
    }
}

pub fn corner_opposite(tet: &Tet, face: [PointId; 3]) -> usize {
    tet.nodes.iter().position(|id| !face.contains(id)).expect("a face leaves out one corner")
}

/// The six tetrahedra of a grid cell, as grid corners. Alternate cells are mirrored so that no diagonal is favoured.
pub fn cell_tets(cell: IVec3) -> [[IVec3; 4]; 6] {
    let odd = cell.rem_euclid(IVec3::splat(2));
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(|axes| {
        let mut corners = [cell + odd; 4];
        for (step, axis) in axes.into_iter().enumerate() {
            corners[step + 1] = corners[step] + IVec3::AXES[axis] * (1 - 2 * odd[axis]);
        }
        corners
    })
}
