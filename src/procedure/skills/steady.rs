//! A finger on the lip that is not folded. Beside a stitch or a tip, a fold lifts that lip too, into the needle's circle.

use super::fold::Fold;
use crate::sim::World;
use crate::sim::points::PointId;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// It lies this far along the edge, either way from the bite.
const REACH_MM: f64 = 1.6;
/// It presses on a lip that has risen further than this. Its most is per mm of skin.
const HEIGHT_MM: f64 = 0.7;
const PRESSING_N_MM: f64 = 0.3;
const MOST_N_PER_MM: f64 = 0.23;
/// Its force goes this share of the way in a step, or the lip would bounce. It is lifted off below this force.
const EASING: f64 = 0.2;
const LEAST_N: f64 = 0.005;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steadying {
    under: Vec<PointId>,
    force_n: f64,
}

impl Steadying {
    pub fn lead(&mut self, fold: Option<&Fold>, world: &mut World) {
        let mesh = &world.tissue.mesh;
        let lip = fold.map_or(Vec::new(), |fold| mesh.lip(fold.side.opposite(), fold.bite_y, REACH_MM));
        if self.force_n == 0.0 {
            self.under.clone_from(&lip);
        }
        let count = self.under.len() as f64;
        let wanted_n = if lip == self.under && !lip.is_empty() {
            let rise_mm = lip.iter().map(|&id| world.points.now[id].z - mesh.nodes[id].rest.z).sum::<f64>() / count;
            (PRESSING_N_MM * (rise_mm - HEIGHT_MM)).clamp(0.0, MOST_N_PER_MM * world.wound().skin_mm)
        } else {
            0.0
        };
        let was_n = self.force_n;
        self.force_n = if wanted_n.max(was_n) < LEAST_N { 0.0 } else { was_n + EASING * (wanted_n - was_n) };
        if self.force_n != was_n {
            let pressed = self.under.iter().filter(|_| self.force_n > 0.0);
            world.fixtures.skin_loads = pressed.map(|&id| (id, DVec3::NEG_Z * self.force_n / count)).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::{Action, Operation};
    use crate::sim::tissue::Side;

    #[test]
    fn the_other_lip_stays_down_beside_a_stitch_and_is_let_go_with_the_fold() {
        let mut operation = Operation::stitched();
        operation.perform(Action::GraspEdge { side: Side::Right, y_mm: -4.0 });
        operation.perform(Action::Fold { share: 1.0 });
        operation.run(90);
        let lip = operation.world.tissue.mesh.lip(Side::Left, -4.0, 0.5);
        let highest_mm = lip.iter().map(|&id| operation.world.points.now[id].z).fold(f64::MIN, f64::max);
        assert!(highest_mm < 1.5, "{highest_mm}");
        operation.perform(Action::LetGo);
        assert_eq!(operation.world.fixtures.skin_loads, []);
    }
}
