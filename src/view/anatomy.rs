//! The parts of the skin that the section names, and the dead space under the wound.

use super::section::Section;
use crate::procedure::Operation;
use crate::sim::points::Stencil;
use crate::sim::tissue::Side;
use glam::{DVec2, DVec3};
use serde::Serialize;

/// The layers are named at the furthest of these distances from the edge that is in view.
const BACK_MM: [f64; 5] = [7.0, 5.5, 4.0, 2.5, 1.2];
/// The page moves a name in from the side of the pane, but not from its top or bottom.
const MARGIN_PX: DVec2 = DVec2::new(4.0, 24.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Epidermis,
    Dermis,
    Fat,
    DeadSpace,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label {
    pub part: Part,
    #[cfg_attr(test, ts(as = "[f64; 2]"))]
    pub at: DVec2,
}

/// Points of the tissue at one place along the wound. They are dear to find.
#[derive(Default)]
pub struct Anatomy {
    y_mm: f64,
    /// For each side and each of `BACK_MM`: the surface, mid-dermis and the fat.
    layers: Vec<(Side, [Stencil; 3])>,
    /// Through the dermis from left to right, and back along the fat's floor. Whatever is open within it is dead space.
    round_space: Vec<Stencil>,
}

impl Anatomy {
    pub fn at(y_mm: f64, operation: &Operation, last: Self) -> Self {
        if !last.layers.is_empty() && (last.y_mm - y_mm).abs() < 0.25 {
            return last;
        }
        let (mesh, wound) = (&operation.world.tissue.mesh, operation.world.wound());
        let (middle, floor) = (wound.skin_mm / 2.0, wound.skin_mm + wound.fat_mm);
        let columns = BACK_MM.into_iter().flat_map(|mm| [Side::Left, Side::Right].map(|side| (side, mm)));
        let column = |(side, back_mm)| [0.0, middle, wound.skin_mm + 1.6].map(|depth| (side, (back_mm, depth)));
        let outline = [(8.0, floor), (8.0, middle), (4.0, middle), (0.0, middle)];
        let round = outline.iter().map(|&at| (Side::Left, at)).chain(outline.iter().rev().map(|&at| (Side::Right, at)));
        let places = round.chain(columns.clone().flat_map(column));
        let places = Vec::from_iter(places.map(|(side, (back_mm, depth))| wound.place(side, back_mm, y_mm, depth)));
        let mut round_space = mesh.material_points(&places);
        let in_columns = round_space.split_off(2 * outline.len());
        let layers = columns.map(|(side, _)| side).zip(in_columns.as_chunks().0.iter().copied()).collect();
        Self { y_mm, layers, round_space }
    }

    fn is_in(&self, section: &Section, operation: &Operation) -> bool {
        section.right.dot(operation.world.wound().frame(self.y_mm).across).abs() > 0.8
    }

    /// Only a wound that a stitch has roofed over has any.
    pub fn dead_space(&self, section: &Section, operation: &Operation) -> Vec<DVec3> {
        let is_roofed = |places: &[DVec3]| places.len() > 4 && places[3].distance(places[4]) < 1.5;
        let places = Vec::from_iter(self.round_space.iter().map(|point| point.position(&operation.world.points)));
        if is_roofed(&places) && operation.fold.is_none() && self.is_in(section, operation) {
            places
        } else {
            Vec::new()
        }
    }

    pub fn labels(&self, section: &Section, operation: &Operation) -> Vec<Label> {
        let shows = |at: &DVec2| at.cmpgt(MARGIN_PX).all() && at.cmplt(section.size - MARGIN_PX).all();
        let to_px = |point: Stencil| section.to_px(point.position(&operation.world.points));
        let columns = self.layers.iter().filter(|_| self.is_in(section, operation));
        let lying = columns.filter(|(side, _)| operation.fold.as_ref().is_none_or(|fold| fold.side != *side));
        let column = lying.map(|(_, column)| column.map(to_px)).find(|column| column[..2].iter().all(shows));
        let layers =
            column.into_iter().flat_map(|column| [Part::Epidermis, Part::Dermis, Part::Fat].into_iter().zip(column));
        let space = self.dead_space(section, operation);
        let below = DVec3::Z * (operation.world.wound().skin_mm / 2.0 + 1.8);
        let space = space.get(3..5).map(|edges| (Part::DeadSpace, section.to_px(edges[0].midpoint(edges[1]) - below)));
        layers.chain(space).filter(|(_, at)| shows(at)).map(|(part, at)| Label { part, at }).collect()
    }
}
