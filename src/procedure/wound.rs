//! The mesh of a lens-shaped excision: dermis over fat, cut to the floor, with its edges freed from the fat.
//!
//! x runs across the wound, y along it and z up, from its centre at the skin's surface. The right side is the exact
//! mirror of the left, or the same bite would need a different aim on each.

use super::Choice;
use crate::sim::tissue::{Face, Layer, Mesh, Node, Side, Surface, Tet, cell_tets};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The grid's columns, in mm back from the cut edge.
const COLUMNS_MM: [f64; 12] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.2, 6.5, 8.0, 11.0, 16.0, 26.0, 45.0];
/// The edge is undermined as far as this column.
const ATTACHED_COLUMN: usize = 7;
/// The rows beyond each tip of the wound, in mm from it.
const ROWS_BEYOND_MM: [f64; 3] = [3.0, 10.0, 28.0];
const ROW_MM: f64 = 2.0;
const LEVELS: usize = 6;
/// The level between dermis and fat.
const UNDERSIDE: usize = 3;
/// Freed from the dermis, the fat lies this far below it.
const POCKET_MM: f64 = 0.4;
const DRAPE_MM: f64 = 400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    #[default]
    Abdomen,
    Back,
    Face,
    /// Frail skin.
    Forearm,
}

impl Choice for Site {
    const SETTING: &str = "site";
    const ALL: &[Self] = &[Self::Abdomen, Self::Back, Self::Face, Self::Forearm];
}

impl Site {
    fn skin_and_fat_mm(self) -> [f64; 2] {
        match self {
            Self::Abdomen => [2.2, 12.0],
            Self::Back => [3.6, 8.0],
            Self::Face => [1.4, 4.0],
            Self::Forearm => [0.9, 3.0],
        }
    }

    pub fn skin_mm(self) -> f64 {
        self.skin_and_fat_mm()[0]
    }

    /// The size of a bite here, against one on the abdomen. The needle's curve keeps it from following the skin's in full.
    pub fn bite_scale(self) -> f64 {
        libm::pow(self.skin_mm() / Self::Abdomen.skin_mm(), 0.35)
    }

    fn levels_mm(self) -> [f64; LEVELS] {
        let [skin, fat] = self.skin_and_fat_mm();
        [0.0, skin / 3.0, skin * 2.0 / 3.0, skin, skin + fat / 3.0, skin + fat]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub site: Site,
    pub length_mm: f64,
    pub width_mm: f64,
}

impl Wound {
    pub fn half_width(&self, y: f64) -> f64 {
        let along = 2.0 * y / self.length_mm;
        self.width_mm / 2.0 * (1.0 - along * along).max(0.0)
    }

    /// The undeformed point that is `back_mm` behind one cut edge and `depth_mm` below the skin.
    pub fn place(&self, side: Side, back_mm: f64, y: f64, depth_mm: f64) -> DVec3 {
        DVec3::new(side.sign() * (self.half_width(y) + back_mm), y, -depth_mm)
    }

    /// An even number, so that a row of nodes crosses the middle.
    fn rows_along(&self) -> usize {
        2 * (self.length_mm / ROW_MM / 2.0).round() as usize
    }

    fn rows_mm(&self) -> Vec<f64> {
        let (half, count) = (self.length_mm / 2.0, self.rows_along());
        let along = (0..=count).map(|row| self.length_mm * (row as f64 / count as f64 - 0.5));
        ROWS_BEYOND_MM
            .iter()
            .rev()
            .map(|mm| -half - mm)
            .chain(along)
            .chain(ROWS_BEYOND_MM.map(|mm| half + mm))
            .collect()
    }

    pub fn mesh(&self) -> Mesh {
        let mut grid = Grid { wound: *self, rows_mm: self.rows_mm(), nodes: Vec::new(), ids: BTreeMap::new() };
        let mut tets = Vec::new();
        for side in [Side::Left, Side::Right] {
            for (row, column) in
                (0..grid.rows_mm.len() - 1).flat_map(|row| (0..COLUMNS_MM.len() - 1).map(move |c| (row, c)))
            {
                for level in 0..LEVELS - 1 {
                    let layer = if level < UNDERSIDE { Layer::Dermis } else { Layer::Fat };
                    let cell = cell_tets(IVec3::new(column as i32, row as i32, level as i32));
                    tets.extend(cell.map(|corners| Tet { nodes: corners.map(|at| grid.node(side, layer, at)), layer }));
                }
            }
        }
        let surroundings = [Side::Left, Side::Right].into_iter().flat_map(|side| grid.surroundings(side)).collect();
        let cut_rows = (1..self.rows_along()).map(|row| ROWS_BEYOND_MM.len() + row);
        let cut_face =
            cut_rows.flat_map(|row| (0..=UNDERSIDE).map(move |level| IVec3::new(0, row as i32, level as i32)));
        let seam =
            cut_face.map(|at| [Side::Left, Side::Right].map(|side| grid.node(side, Layer::Dermis, at))).collect();
        Mesh { seam, ..Mesh::new(grid.nodes, tets, surroundings, classify) }
    }
}

fn classify(layer: Layer, corners: [Node; 3]) -> Surface {
    let on_level = |level: usize| corners.iter().all(|corner| corner.lattice.z == level as i32);
    match layer {
        Layer::Dermis if on_level(0) => Surface::Top,
        Layer::Dermis if on_level(UNDERSIDE) => Surface::Under,
        Layer::Dermis => Surface::Wall,
        Layer::Fat if on_level(UNDERSIDE) => Surface::FatBed,
        Layer::Fat => Surface::FatWall,
    }
}

struct Grid {
    wound: Wound,
    rows_mm: Vec<f64>,
    nodes: Vec<Node>,
    /// By place in the lattice, and whether it is the fat's copy of a node that undermining has split in two.
    ids: BTreeMap<([i32; 3], bool), usize>,
}

impl Grid {
    /// The node at (column, row, level), as seen from one side and layer.
    fn node(&mut self, side: Side, layer: Layer, at: IVec3) -> usize {
        let [column, row, level] = at.to_array().map(|index| index as usize);
        let cut = row > ROWS_BEYOND_MM.len() && row < ROWS_BEYOND_MM.len() + self.wound.rows_along();
        let fat_bed = cut && layer == Layer::Fat && level == UNDERSIDE && column < ATTACHED_COLUMN;
        let side = if column == 0 && !cut { Side::Right } else { side };
        let lattice = at.with_x(if side == Side::Left { -1 - at.x } else { at.x });
        *self.ids.entry((lattice.to_array(), fat_bed)).or_insert_with(|| {
            let (y, back, rim) = (self.rows_mm[row], COLUMNS_MM[column], COLUMNS_MM[COLUMNS_MM.len() - 1]);
            // Columns follow the cut edge, and straighten towards the rim.
            let following = ((rim - back) / (rim - COLUMNS_MM[ATTACHED_COLUMN])).min(1.0);
            let x = side.sign() * (back + self.wound.half_width(y) * following);
            let rest = DVec3::new(x, y, -self.wound.site.levels_mm()[level] - if fat_bed { POCKET_MM } else { 0.0 });
            let pinned =
                column + 1 == COLUMNS_MM.len() || row == 0 || row + 1 == self.rows_mm.len() || level + 1 == LEVELS;
            self.nodes.push(Node { rest, lattice, pinned });
            self.nodes.len() - 1
        })
    }

    /// One side's half of the wound's floor and of the drape.
    fn surroundings(&mut self, side: Side) -> Vec<Face> {
        let (rim, end) = (COLUMNS_MM[COLUMNS_MM.len() - 1], self.rows_mm[self.rows_mm.len() - 1]);
        let (half, floor) = (self.wound.length_mm / 2.0, -self.wound.site.levels_mm()[LEVELS - 1]);
        let rectangles = [
            (Surface::Floor, [0.0, self.wound.width_mm / 2.0], [-half, half], floor),
            (Surface::Drape, [rim, DRAPE_MM], [-end, end], 0.0),
            (Surface::Drape, [0.0, DRAPE_MM], [end, DRAPE_MM], 0.0),
            (Surface::Drape, [0.0, DRAPE_MM], [-DRAPE_MM, -end], 0.0),
        ];
        let mut faces = Vec::new();
        for (surface, across, [near, far], z) in rectangles {
            let [left, right] = if side == Side::Left { [-across[1], -across[0]] } else { across };
            let first = self.nodes.len();
            let corners = [(left, near), (right, near), (right, far), (left, far)];
            self.nodes.extend(corners.map(|(x, y)| Node {
                rest: DVec3::new(x, y, z),
                lattice: IVec3::ZERO,
                pinned: true,
            }));
            faces.extend([[0, 1, 2], [0, 2, 3]].map(|nodes| Face {
                nodes: nodes.map(|i| first + i),
                tet: None,
                surface,
                side,
            }));
        }
        faces
    }
}
