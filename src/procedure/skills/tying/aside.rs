//! A finished knot on the skin is drawn off the wound, to the hole where its stitch began. Left over the wound, it presses
//! the lips in. One hand pulls, ever harder, until the loop slides round in its bites.

use super::{Movements, Standing};
use crate::procedure::Field;
use crate::sim::instrument::Tool;
use crate::sim::tissue::Surface;
use crate::sim::{STEP_S, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The knot is aside once no more than this share of the thread on the skin is between it and the first hole. Any
/// sooner, and it stops on the lip's corner and holds that open.
const LEFT_SHARE: f64 = 0.2;
/// A lip that is this share of the skin's thickness below the other has slid under it.
const OVERRIDDEN: f64 = 0.4;
const RISING_N_S: f64 = 1.0;
/// One bite bears the whole pull, and could tear under more than this for each mm of skin.
const MOST_N_PER_MM: f64 = 1.7;
/// Pulled level, the knot would topple and plough into the lip. Pulled steeply, it would lift both limbs and slide neither.
const SLOPE: f64 = 0.45;
const HAND_MM_S: f64 = 30.0;
/// The other end is only kept straight.
const FOLLOWING_N: f64 = 0.05;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Aside {
    force_n: f64,
    most_n: f64,
}

/// From the last hole to the first, if they are in the skin and face each other across the wound.
fn way(world: &World) -> Option<DVec3> {
    let [first, last] = Field(world).bites()[..] else { return None };
    let [first, last] = [first.entry, last.exit];
    let is_over_wound = first.side != last.side && [first, last].iter().all(|hole| hole.surface == Surface::Top);
    (first.position - last.position).with_z(0.0).try_normalize().filter(|_| is_over_wound)
}

impl Aside {
    /// A pull on one end that was harder than the knot has been `seated_n` could capsize it.
    pub fn begin(force_n: f64, seated_n: f64, world: &World) -> Self {
        Self { force_n, most_n: seated_n.min(MOST_N_PER_MM * world.wound().skin_mm) }
    }

    /// Whether the knot in hand lies over the wound. It is left there if it would be drawn down on to a lip that is under
    /// the other, and pin it.
    pub fn is_needed(world: &World) -> bool {
        let Some([far, near]) = way(world).and(Standing::limbs_mm(world)) else { return false };
        let first = Field(world).bites()[0].entry;
        let below_mm = -Field(world).surface().nearest(first.y_mm).step_mm * first.side.sign();
        near > LEFT_SHARE * (near + far) && below_mm < OVERRIDDEN * world.wound().skin_mm
    }

    pub fn has_failed(&self) -> bool {
        self.force_n > self.most_n
    }

    /// The end that already points that way does the pulling.
    pub fn lead(&mut self, tail_way: DVec3, hands: &mut Movements) {
        let Some(way) = way(hands.world) else { return };
        for (tool, lying) in [(Tool::Holder, tail_way), (Tool::Forceps, -tail_way)] {
            let (way, force_n) = if lying.dot(way) > 0.0 { (way, self.force_n) } else { (-way, FOLLOWING_N) };
            hands.tug(tool, (way + DVec3::Z * SLOPE).normalize(), HAND_MM_S, force_n);
        }
        self.force_n += RISING_N_S * STEP_S;
    }
}
