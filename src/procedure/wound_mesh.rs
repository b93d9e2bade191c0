//! The wound's mesh: a grid that is finest at the cut edges, and is thinned out away from them by merging its nodes.
//!
//! The right side is the exact mirror of the left, or the same bite would need a different aim on each.

use crate::sim::points::PointId;
use crate::sim::tissue::{Face, Layer, Mesh, Node, Side, Surface, Tet, Wound, cell_tets};
use fnv::FnvHashMap;
use glam::{DVec3, IVec3};

/// The grid's columns, in mm back from the cut edge.
const COLUMNS_MM: [f64; 12] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.2, 6.5, 8.0, 11.0, 16.0, 26.0, 45.0];
/// Whole skin is pinched in every direction, and must give alike in each. So its cells are square, as far out as a pinch.
const EVEN_MM: f64 = 1.5;
const EVEN_COLUMNS_MM: [f64; 12] = [0.0, 1.5, 3.0, 4.5, 6.0, 7.5, 9.0, 10.5, 12.0, 15.0, 24.0, 46.0];
const RIM: i32 = COLUMNS_MM.len() as i32 - 1;
/// So many columns keep every row.
const FINE_COLUMNS: i32 = 4;
/// The columns follow the cut face as far as this one, and straighten from there to the rim.
const FOLLOWING_COLUMN: i32 = 6;
/// Dermis that has been freed from the fat has a pocket this deep under it.
const POCKET_MM: f64 = 0.4;
/// From this column on, the dermis is one cell thick.
const THIN_COLUMN: i32 = 9;
/// The rows beyond each tip of the wound, in mm from it.
const ROWS_BEYOND_MM: [f64; 3] = [2.5, 9.0, 28.0];
const BEYOND: i32 = ROWS_BEYOND_MM.len() as i32;
/// At the cut edges. With rows twice as far apart, the lips stay open in the one beside each knot.
const ROW_MM: f64 = 1.0;
/// Far from them, this many rows are merged into one.
const COARSEST: i32 = 4;
/// The level between dermis and fat, and the lowest.
const UNDERSIDE: i32 = 3;
const FLOOR: i32 = 5;
const DRAPE_MM: f64 = 400.0;
const SIDES: [Side; 2] = [Side::Left, Side::Right];

pub fn mesh(wound: Wound) -> Mesh {
    let row_mm = if wound.is_uncut { EVEN_MM } else { ROW_MM };
    let rows = COARSEST * (wound.length_mm / row_mm / f64::from(COARSEST)).round() as i32;
    let mut grid = Grid { wound, rows, nodes: Vec::new(), ids: FnvHashMap::default() };
    let tets = SIDES.into_iter().flat_map(|side| grid.tets(side)).collect();
    let surroundings = SIDES.into_iter().flat_map(|side| grid.surroundings(side)).collect();
    let mut facing = |row, level| SIDES.map(|side| grid.node(side, Layer::Dermis, IVec3::new(0, row, level)));
    let cut_face = (1..rows).filter(|_| !wound.is_uncut).flat_map(|row| (0..=UNDERSIDE).map(move |level| (row, level)));
    let seam = cut_face.map(|(row, level)| facing(row, level)).collect();
    let cut_edges = (0..=rows).map(|row| facing(row, 0)).collect();
    Mesh { wound, seam, cut_edges, ..Mesh::new(grid.nodes, tets, surroundings, classify) }
}

fn classify(layer: Layer, corners: [Node; 3]) -> Surface {
    let on_level = |level: i32| corners.iter().all(|corner| corner.lattice.z == level);
    match layer {
        Layer::Dermis if on_level(0) => Surface::Top,
        Layer::Dermis if on_level(UNDERSIDE) => Surface::Under,
        Layer::Dermis => Surface::Wall,
        Layer::Fat if on_level(UNDERSIDE) => Surface::FatBed,
        Layer::Fat => Surface::FatWall,
    }
}

/// The multiple of `stride`, a power of two, that an index is merged into. Ties go each way by turns, which keeps the
/// cells that are left mirrored.
fn merged(index: i32, stride: i32) -> i32 {
    if stride == 1 { index } else { 2 * merged((index + (index >> 1 & 1)) >> 1, stride / 2) }
}

/// Where a place on the chart is. The grid bends with the wound, and less and less towards the rim, which is always square.
fn laid_out(chart: DVec3, wound: &Wound) -> DVec3 {
    if wound.curve_deg == 0.0 {
        return wound.point(chart);
    }
    let [bent, rim] = [COLUMNS_MM[FOLLOWING_COLUMN as usize] + wound.width_mm / 2.0, COLUMNS_MM[RIM as usize]];
    let [tip, end] = [ROWS_BEYOND_MM[0], ROWS_BEYOND_MM[2]].map(|beyond| wound.length_mm / 2.0 + beyond);
    let near = DVec3::new(chart.x.clamp(-bent, bent), chart.y.clamp(-tip, tip), chart.z);
    let fade = |at: f64, from: f64, to: f64| ((to - at.abs()) / (to - from)).clamp(0.0, 1.0);
    let bend = wound.point(near) - wound.middle().point(near);
    wound.middle().point(chart) + bend * fade(chart.x, bent, rim) * fade(chart.y, tip, end)
}

/// A place in the grid is (column, row, level). Rows count from the wound's near tip.
struct Grid {
    wound: Wound,
    /// From tip to tip.
    rows: i32,
    nodes: Vec<Node>,
    /// By place in the lattice, and whether it is the fat's copy of a node that undermining has split in two.
    ids: FnvHashMap<([i32; 3], bool), PointId>,
}

impl Grid {
    /// Merging leaves some tetrahedra with no volume, and the rest still fill the tissue.
    fn tets(&mut self, side: Side) -> Vec<Tet> {
        let mut tets = Vec::new();
        for (row, column) in (-BEYOND..self.rows + BEYOND).flat_map(|row| (0..RIM).map(move |column| (row, column))) {
            for level in 0..FLOOR {
                let layer = if level < UNDERSIDE { Layer::Dermis } else { Layer::Fat };
                let band = if (0..self.rows).contains(&row) { row - row % COARSEST } else { row };
                let thin = layer == Layer::Dermis && column + 1 >= THIN_COLUMN;
                let patch = [column, band, if thin { 0 } else { level }];
                for corners in cell_tets(IVec3::new(column, row, level)) {
                    let nodes = corners.map(|at| self.node(side, layer, at));
                    let is_solid = (1..4).all(|corner| !nodes[..corner].contains(&nodes[corner]));
                    tets.extend(is_solid.then_some(Tet { nodes, layer, patch }));
                }
            }
        }
        tets
    }

    /// The node that stands for a place in the grid, as seen from one side and layer.
    fn node(&mut self, side: Side, layer: Layer, at: IVec3) -> PointId {
        let freed = layer == Layer::Fat && at.z == UNDERSIDE && COLUMNS_MM[at.x as usize] < self.wound.undermined_mm;
        let column = if at.z > UNDERSIDE && at.x < THIN_COLUMN { merged(at.x, 2) } else { at.x };
        let level = if column >= THIN_COLUMN && at.z < UNDERSIDE { at.z / 2 * UNDERSIDE } else { at.z };
        let stride = match column {
            _ if self.wound.is_uncut && level <= UNDERSIDE && column <= THIN_COLUMN => 1,
            _ if level > UNDERSIDE || column >= 8 => COARSEST,
            _ if freed || column >= FINE_COLUMNS => 2,
            _ => 1,
        };
        let row = if (0..self.rows).contains(&at.y) { merged(at.y, stride) } else { at.y };
        let cut = (1..self.rows).contains(&row) && !self.wound.is_uncut;
        let side = if column == 0 && !cut { Side::Right } else { side };
        let (lattice, fat_bed) =
            (IVec3::new(if side == Side::Left { -1 - column } else { column }, row, level), cut && freed);
        let key = (lattice.to_array(), fat_bed);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let chart = self.chart(side, IVec3::new(column, row, level)) - DVec3::Z * if fat_bed { POCKET_MM } else { 0.0 };
        let pinned = column == RIM || row == -BEYOND || row == self.rows + BEYOND || level == FLOOR;
        self.ids.insert(key, self.nodes.len());
        self.nodes.push(Node { rest: laid_out(chart, &self.wound), chart, lattice, pinned });
        self.nodes.len() - 1
    }

    fn chart(&self, side: Side, at: IVec3) -> DVec3 {
        let ([skin, fat], along) = ([self.wound.skin_mm, self.wound.fat_mm], at.y.clamp(0, self.rows));
        let beyond = (at.y - along).unsigned_abs().checked_sub(1).map_or(0.0, |row| ROWS_BEYOND_MM[row as usize]);
        let y = self.wound.length_mm * (f64::from(along) / f64::from(self.rows) - 0.5) + beyond.copysign(at.y.into());
        let depth = [0.0, skin / 3.0, skin * 2.0 / 3.0, skin, skin + fat / 3.0, skin + fat][at.z as usize];
        let columns_mm = if self.wound.is_uncut { EVEN_COLUMNS_MM } else { COLUMNS_MM };
        let [back, root, rim] = [at.x, FOLLOWING_COLUMN, RIM].map(|column| columns_mm[column as usize]);
        let following = ((rim - back) / (rim - root)).min(1.0);
        DVec3::new(side.sign() * (back + self.wound.cut_face_x(y, depth) * following), y, -depth)
    }

    /// One side's half of the wound's floor and of the drape.
    fn surroundings(&mut self, side: Side) -> Vec<Face> {
        let [rim, end, floor] = self.chart(Side::Right, IVec3::new(RIM, self.rows + BEYOND, FLOOR)).to_array();
        let half = self.wound.length_mm / 2.0;
        let rectangles = [
            (Surface::Floor, [0.0, self.wound.width_mm / 2.0], [-half, half], floor),
            (Surface::Drape, [rim, DRAPE_MM], [-end, end], 0.0),
            (Surface::Drape, [0.0, DRAPE_MM], [end, DRAPE_MM], 0.0),
            (Surface::Drape, [0.0, DRAPE_MM], [-DRAPE_MM, -end], 0.0),
        ];
        let mut faces = Vec::new();
        for (surface, across, [near, far], z) in rectangles {
            let [left, right] = if side == Side::Left { [-across[1], -across[0]] } else { across };
            let corners = [(left, near), (right, near), (right, far), (left, far)].map(|(x, y)| DVec3::new(x, y, z));
            let corners = corners.map(|chart| (laid_out(chart, &self.wound), chart));
            faces.extend(Mesh::rigid_quad(corners, surface, side, &mut self.nodes));
        }
        faces
    }
}
