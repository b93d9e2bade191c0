//! A finger and thumb raise a fold of whole skin. Stress across a fold holds it down, so one that lies along the tension
//! lines rises highest.

use crate::procedure::excision::{as_line_deg, line_at};
use crate::sim::points::Stencil;
use crate::sim::{STEPS_PER_SECOND, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Each fingertip lies this far from the crest, and reaches this far along it either way.
const BESIDE_MM: f64 = 9.0;
const REACH_MM: i32 = 9;
/// Per mm of skin: what each squeezes with, and what lifts the crest between them.
const SQUEEZING_N: f64 = 0.12;
const LIFTING_N: f64 = 0.5;
/// The squeeze grows for the first time, is read at the second, and has worn off by the third.
const STEPS: [u32; 3] = [STEPS_PER_SECOND / 2, 3 * STEPS_PER_SECOND / 2, 2 * STEPS_PER_SECOND];
/// The directions that are tried, which are evenly spread. The mesh bends a little more easily along its rows than aslant,
/// and these all lie alike on it. One within the angle below of another stands for it.
const TRIED_DEG: [f64; 4] = [22.5, 67.5, -67.5, -22.5];
const SAME_DEG: f64 = 10.0;

/// The folds that have been raised, and the one that is being.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pinching {
    /// The direction of each crest, and its height.
    pub folds: Vec<[f64; 2]>,
    in_hand: Option<Pinch>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Pinch {
    deg: f64,
    /// Points of the skin under one fingertip, along the crest, and under the other.
    rows: [Vec<Stencil>; 3],
    steps: u32,
}

impl Pinch {
    fn middle(&self, row: usize, world: &World) -> DVec3 {
        self.rows[row].iter().map(|point| point.position(&world.points)).sum::<DVec3>() / self.rows[row].len() as f64
    }
}

fn across(deg: f64, world: &World) -> DVec3 {
    world.wound().middle().vector(line_at(deg - 90.0))
}

impl Pinching {
    pub fn begin(&mut self, deg: f64, world: &World) {
        let (deg, mesh) = (as_line_deg(deg), &world.tissue.mesh);
        let along = mesh.wound.middle().vector(line_at(deg));
        let rows = [-BESIDE_MM, 0.0, BESIDE_MM].map(|beside| {
            let places =
                (-REACH_MM..=REACH_MM).step_by(2).map(|mm| along * f64::from(mm) + across(deg, world) * beside);
            mesh.material_points(&Vec::from_iter(places))
        });
        self.in_hand = Some(Pinch { deg, rows, steps: 0 });
    }

    pub fn is_busy(&self) -> bool {
        self.in_hand.is_some()
    }

    /// Where the fingertips press.
    pub fn fingertips(&self, world: &World) -> Vec<DVec3> {
        let pressed = self
            .in_hand
            .iter()
            .filter(|pinch| pinch.steps < STEPS[1])
            .flat_map(|pinch| [0, 2].map(|row| &pinch.rows[row]));
        pressed.flatten().map(|point| point.position(&world.points)).collect()
    }

    pub fn lead(&mut self, world: &mut World) {
        let Some(pinch) = &mut self.in_hand else { return };
        pinch.steps += 1;
        let share = if pinch.steps < STEPS[1] { (f64::from(pinch.steps) / f64::from(STEPS[0])).min(1.0) } else { 0.0 };
        let (squeeze, lift) = (across(pinch.deg, world) * SQUEEZING_N, DVec3::Z * LIFTING_N);
        let scale = share * world.wound().skin_mm / pinch.rows[0].len() as f64;
        let rows = pinch.rows.iter().zip([squeeze - lift / 2.0, lift, -squeeze - lift / 2.0]).filter(|_| share > 0.0);
        let points = rows.flat_map(|(row, force)| row.iter().map(move |point| (point, force * scale)));
        world.fixtures.skin_loads =
            points.flat_map(|(point, force)| point.terms().map(move |(id, weight)| (id, force * weight))).collect();
        if pinch.steps == STEPS[1] {
            let height_mm = (pinch.middle(1, world) - pinch.middle(0, world).midpoint(pinch.middle(2, world))).z;
            self.folds.retain(|&[deg, _]| deg != pinch.deg);
            self.folds.push([pinch.deg, height_mm]);
        }
        self.in_hand.take_if(|pinch| pinch.steps >= STEPS[2]);
    }

    /// The next direction to try, with how many have been and how many there are.
    pub fn untried(&self) -> Option<(f64, usize, usize)> {
        let is_tried = |deg: &f64| self.folds.iter().any(|[tried, _]| as_line_deg(tried - deg).abs() <= SAME_DEG);
        let deg = TRIED_DEG.into_iter().find(|deg| !is_tried(deg))?;
        Some((deg, TRIED_DEG.into_iter().filter(is_tried).count(), TRIED_DEG.len()))
    }

    /// One that has not been tried, or else the one that was tried longest ago.
    pub fn next_deg(&self) -> f64 {
        self.untried().map_or_else(|| self.folds[0][0], |(deg, ..)| deg)
    }

    /// The direction of the highest fold.
    pub fn loosest_deg(&self) -> f64 {
        self.folds.iter().max_by(|a, b| a[1].total_cmp(&b[1])).map_or(0.0, |[deg, _]| *deg)
    }
}

#[cfg(test)]
mod tests {
    use crate::procedure::excision::as_line_deg;
    use crate::procedure::{Action, Operation, Settings, Site};

    #[test]
    fn the_highest_fold_lies_along_the_tension_lines_whichever_way_they_run() {
        for (site, lines_deg) in
            [(Site::Abdomen, 55.0), (Site::Face, -83.0), (Site::Back, -38.0), (Site::Back, 7.0), (Site::Forearm, 38.0)]
        {
            let settings =
                Settings { site, lesion_mm: Some(3.0), tension_lines_deg: Some(lines_deg), ..Settings::default() };
            let mut operation = Operation::new(settings).unwrap();
            while let Some((deg, ..)) = operation.pinching.untried() {
                operation.carry_out(Action::Pinch { deg }).unwrap();
            }
            let pinching = &operation.pinching;
            assert!(as_line_deg(pinching.loosest_deg() - lines_deg).abs() <= 22.5, "{site:?}: {:.2?}", pinching.folds);
        }
    }
}
