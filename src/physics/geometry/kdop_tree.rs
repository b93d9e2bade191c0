//! M5: a balanced tree of k-DOPs over items in a fixed order. It is refitted as they move, and never rebuilt.

use super::{Kdop, bounds};
use glam::DVec3;
use std::ops::Range;

/// Enough for a million items.
const MAX_DEPTH: usize = 20;

/// A node and the items under it. Nodes are stored depth first, so the children follow from the item count.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    start: usize,
    end: usize,
}

impl Branch {
    fn len(self) -> usize {
        self.end - self.start
    }

    fn children(self) -> [Self; 2] {
        let left = self.len() / 2;
        [
            Self { node: self.node + 1, start: self.start, end: self.start + left },
            Self { node: self.node + 2 * left, start: self.start + left, end: self.end },
        ]
    }
}

#[derive(Clone, Default)]
pub struct KdopTree {
    nodes: Vec<Kdop>,
}

impl KdopTree {
    fn root(&self) -> Option<Branch> {
        (!self.nodes.is_empty()).then(|| Branch { node: 0, start: 0, end: self.nodes.len().div_ceil(2) })
    }

    pub fn kdop_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn refit(&mut self, count: usize, bound: impl Fn(usize) -> Kdop) {
        fn fit(nodes: &mut [Kdop], branch: Branch, bound: &impl Fn(usize) -> Kdop) {
            nodes[branch.node] = if branch.len() == 1 {
                bound(branch.start)
            } else {
                let [left, right] = branch.children();
                fit(nodes, left, bound);
                fit(nodes, right, bound);
                nodes[left.node].union(&nodes[right.node])
            };
        }
        self.nodes.resize((2 * count).saturating_sub(1), Kdop::default());
        if let Some(root) = self.root() {
            fit(&mut self.nodes, root, &bound);
        }
    }

    /// Visits each item whose bound overlaps `volume`, with that bound.
    pub fn query(&self, volume: &Kdop, mut visit: impl FnMut(usize, &Kdop)) {
        let Some(root) = self.root() else { return };
        let mut depth = 0;
        let mut branch = root;
        let mut pending = [root; MAX_DEPTH];
        loop {
            if self.nodes[branch.node].overlaps(volume) {
                if branch.len() > 1 {
                    [branch, pending[depth]] = branch.children();
                    depth += 1;
                    continue;
                }
                visit(branch.start, &self.nodes[branch.node]);
            }
            if depth == 0 {
                return;
            }
            depth -= 1;
            branch = pending[depth];
        }
    }

    /// Visits each overlapping pair of an item here and an item in `other`.
    pub fn overlaps_with(&self, other: &Self, mut visit: impl FnMut(usize, usize)) {
        if let (Some(a), Some(b)) = (self.root(), other.root()) {
            self.descend(a, other, b, &|_| true, &mut visit);
        }
    }

    /// Visits each overlapping pair of items, the earlier first. Runs of items that `may_touch` denies are skipped.
    pub fn overlaps_within(&self, may_touch: impl Fn(Range<usize>) -> bool, mut visit: impl FnMut(usize, usize)) {
        let mut pending = Vec::from_iter(self.root());
        while let Some(branch) = pending.pop() {
            if branch.len() > 1 && may_touch(branch.start..branch.end) {
                let [left, right] = branch.children();
                self.descend(left, self, right, &may_touch, &mut visit);
                pending.extend([right, left]);
            }
        }
    }

    fn descend(
        &self,
        a: Branch,
        other: &Self,
        b: Branch,
        may_touch: &impl Fn(Range<usize>) -> bool,
        visit: &mut impl FnMut(usize, usize),
    ) {
        if !self.nodes[a.node].overlaps(&other.nodes[b.node]) || !may_touch(a.start..b.end) {
            return;
        }
        if a.len() == 1 && b.len() == 1 {
            visit(a.start, b.start);
        } else if a.len() >= b.len() {
            a.children().into_iter().for_each(|a| self.descend(a, other, b, may_touch, visit));
        } else {
            b.children().into_iter().for_each(|b| self.descend(a, other, b, may_touch, visit));
        }
    }

    /// The largest bounds that hold at most `items` items each.
    pub fn bounds_holding(&self, items: usize) -> Vec<Kdop> {
        let (mut pending, mut bounds) = (Vec::from_iter(self.root()), Vec::new());
        while let Some(branch) = pending.pop() {
            if branch.len() <= items {
                bounds.push(self.nodes[branch.node]);
            } else {
                pending.extend(branch.children());
            }
        }
        bounds
    }
}

/// Sorts items so that every branch of a tree over them is compact. A chain needs no sorting.
pub fn spatial_order<T>(items: &mut [T], centre: &impl Fn(&T) -> DVec3) {
    if items.len() > 2 {
        let (low, high) = bounds(items.iter().map(centre));
        let axis = (high - low).max_position();
        items.sort_by(|a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        let (left, right) = items.split_at_mut(items.len() / 2);
        spatial_order(left, centre);
        spatial_order(right, centre);
    }
}
