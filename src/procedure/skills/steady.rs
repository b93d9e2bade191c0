//! A finger on the lip that is not folded. Beside a stitch or a tip, a fold lifts that lip too, into the needle's circle.
//! A level bite also needs room between the lips, which a deep stitch holds together.

use super::fold::Fold;
use super::running::Route;
use crate::procedure::{Field, Lie};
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
/// For a level bite, it draws a lip aside that is nearer than this to the other.
const ROOM_MM: f64 = 2.5;
const PARTING_N_MM: f64 = 1.0;
const MOST_PARTING_N_PER_MM: f64 = 0.4;
/// Its force goes this share of the way in a step, or the lip would bounce. It is lifted off below this force.
const EASING: f64 = 0.2;
const LEAST_N: f64 = 0.005;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steadying {
    under: Vec<PointId>,
    force: DVec3,
}

impl Steadying {
    pub fn lead(&mut self, fold: Option<&Fold>, route: Option<&Route>, world: &mut World) {
        let lip = fold.map_or(Vec::new(), |fold| world.tissue.mesh.lip(fold.side.opposite(), fold.bite_y, REACH_MM));
        if self.force == DVec3::ZERO {
            self.under.clone_from(&lip);
        }
        let wanted = fold.filter(|_| lip == self.under && !lip.is_empty()).map(|fold| self.wanted(fold, route, world));
        let (was, wanted) = (self.force, wanted.unwrap_or_default());
        self.force =
            if wanted.length().max(was.length()) < LEAST_N { DVec3::ZERO } else { was + EASING * (wanted - was) };
        if self.force != was {
            let pressed = self.under.iter().filter(|_| self.force != DVec3::ZERO);
            world.fixtures.skin_loads = pressed.map(|&id| (id, self.force / self.under.len() as f64)).collect();
        }
    }

    fn wanted(&self, fold: &Fold, route: Option<&Route>, world: &World) -> DVec3 {
        let (mesh, most_n) = (&world.tissue.mesh, MOST_N_PER_MM * world.wound().skin_mm);
        let rises = self.under.iter().map(|&id| world.points.now[id].z - mesh.nodes[id].rest.z);
        let pressing_n = PRESSING_N_MM * (rises.sum::<f64>() / self.under.len() as f64 - HEIGHT_MM);
        let is_level = route.is_some_and(|route| route.pass(world).0.lie == Lie::Level);
        let lack_mm = if is_level { ROOM_MM - Field(world).surface().nearest(fold.bite_y).gap_mm } else { 0.0 };
        let aside = world.wound().frame(fold.bite_y).across * -fold.side.sign();
        let parting_n = PARTING_N_MM * lack_mm * fold.share;
        DVec3::NEG_Z * pressing_n.clamp(0.0, most_n)
            + aside * parting_n.clamp(0.0, MOST_PARTING_N_PER_MM * world.wound().skin_mm)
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
