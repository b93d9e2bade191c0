//! Nested dissection: splits the mesh again and again by small separators, giving a tree of dense fronts.
//!
//! Source: George, "Nested Dissection of a Regular Finite Element Mesh", 1973.

use super::mesh::Node;
use crate::sim::points::PointId;

/// A group this small is eliminated as one front.
const LEAF_NODES: usize = 8;

/// A separator's nodes (the pivots) and the later nodes that eliminating them touches (the border).
///
/// Slots number the nodes in elimination order. Each front starts on a multiple of four, for the vector kernels.
pub struct Front {
    pub first_slot: usize,
    pub pivots: Vec<PointId>,
    /// Slots, ascending.
    pub border: Vec<u32>,
    /// The row in the parent of each border node.
    pub rows_in_parent: Vec<usize>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The edges first met here: the edge, its row and its column.
    pub edges: Vec<(usize, usize, usize)>,
}

impl Front {
    /// Vectors of four in one row of the factor.
    pub fn width(&self) -> usize {
        self.pivots.len().div_ceil(4)
    }

    fn row_of(&self, slot: u32) -> usize {
        match self.border.binary_search(&slot) {
            Ok(index) => self.pivots.len() + index,
            Err(_) => slot as usize - self.first_slot,
        }
    }
}

#[derive(Default)]
pub struct Dissection {
    /// Children come before their parents.
    pub fronts: Vec<Front>,
    /// By node: its front and slot. Pinned nodes have none.
    pub places: Vec<Option<(usize, usize)>>,
    pub slots: usize,
}

impl Dissection {
    pub fn new(nodes: &[Node], edges: &[[PointId; 2]]) -> Self {
        let mut neighbours = vec![Vec::new(); nodes.len()];
        for (index, &[a, b]) in edges.iter().enumerate() {
            neighbours[a].push((b, index));
            neighbours[b].push((a, index));
        }
        let mut dissection = Self { fronts: Vec::new(), places: vec![None; nodes.len()], slots: 0 };
        dissection.split((0..nodes.len()).filter(|&id| !nodes[id].pinned).collect(), nodes, &neighbours);
        (0..dissection.fronts.len()).for_each(|front| dissection.connect(front, &neighbours));
        dissection
    }

    /// `group` is sorted. Returns its top front.
    fn split(&mut self, group: Vec<PointId>, nodes: &[Node], neighbours: &[Vec<(PointId, usize)>]) -> usize {
        let (pivots, children) = match best_cut(&group, nodes, neighbours) {
            Some([low, separator, high]) => (separator, [low, high].map(|g| self.split(g, nodes, neighbours)).to_vec()),
            None => (group, Vec::new()),
        };
        let index = self.fronts.len();
        children.iter().for_each(|&child| self.fronts[child].parent = Some(index));
        pivots.iter().enumerate().for_each(|(i, &id)| self.places[id] = Some((index, self.slots + i)));
        let (border, rows_in_parent, edges) = Default::default();
        let front = Front { first_slot: self.slots, pivots, border, rows_in_parent, parent: None, children, edges };
        self.slots += 4 * front.width();
        self.fronts.push(front);
        index
    }

    fn connect(&mut self, index: usize, neighbours: &[Vec<(PointId, usize)>]) {
        let (earlier, [front, ..]) = self.fronts.split_at_mut(index) else { return };
        let mut met = Vec::new();
        for (column, &id) in front.pivots.iter().enumerate() {
            for &(other, edge) in &neighbours[id] {
                let later = self.places[other].filter(|&(_, slot)| slot > front.first_slot + column);
                met.extend(later.map(|(_, slot)| (edge, slot as u32, column)));
            }
        }
        let inherited = front.children.iter().flat_map(|&child| earlier[child].border.iter().copied());
        let end = (front.first_slot + front.pivots.len()) as u32;
        front.border = met.iter().map(|&(_, slot, _)| slot).chain(inherited).filter(|&slot| slot >= end).collect();
        front.border.sort_unstable();
        front.border.dedup();
        front.edges = met.into_iter().map(|(edge, slot, column)| (edge, front.row_of(slot), column)).collect();
        for &child in &front.children {
            earlier[child].rows_in_parent = earlier[child].border.iter().map(|&slot| front.row_of(slot)).collect();
        }
    }
}

/// Of the grid planes near the group's middle, the one with the fewest nodes for the size of the halves it leaves.
fn best_cut(group: &[PointId], nodes: &[Node], neighbours: &[Vec<(PointId, usize)>]) -> Option<[Vec<PointId>; 3]> {
    if group.len() <= LEAF_NODES {
        return None;
    }
    let cut = |axis: usize, plane: i32| {
        let is_low = |id: PointId| nodes[id].lattice[axis] < plane;
        let mut parts: [Vec<PointId>; 3] = Default::default();
        for &id in group {
            let touches_low = |&(other, _): &(PointId, usize)| is_low(other) && group.binary_search(&other).is_ok();
            parts[if is_low(id) { 0 } else { 2 - usize::from(neighbours[id].iter().any(touches_low)) }].push(id);
        }
        parts
    };
    let near_middle = |axis: usize| {
        let mut planes: Vec<i32> = group.iter().map(|&id| nodes[id].lattice[axis]).collect();
        let median = *planes.select_nth_unstable(group.len() / 2).1;
        (median - 1..=median + 1).map(move |plane| cut(axis, plane))
    };
    let cost = |[low, separator, high]: &[Vec<PointId>; 3]| separator.len() as f64 / (low.len() * high.len()) as f64;
    (0..3)
        .flat_map(near_middle)
        .filter(|[low, _, high]| !low.is_empty() && !high.is_empty())
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
