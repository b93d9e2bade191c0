//! Where the bites of a running stitch go.

use crate::procedure::{Operation, Spot, middle_y};
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::Serialize;

/// The anchor is suggested this far from the far tip, and the last bite ends this far from the near one.
const ANCHOR_FROM_TIP_MM: f64 = 4.0;
const END_FROM_TIP_MM: f64 = 3.0;
/// The first bite starts this far from the anchor, and no bite is suggested shorter than this.
const PAST_ANCHOR_MM: f64 = 1.5;
const SHORTEST_BITE_MM: f64 = 2.5;
const BITE_MM: f64 = 4.25;
/// Near the middle of the dermis. Any shallower, and the thread rolls the edges in.
const SHALLOW: Spot = Spot::Wall { depth: 0.42 };
/// Beside a knot that is under the dermis. A shallower bite would be drawn down to it.
const DEEP: Spot = Spot::Wall { depth: 0.75 };
/// The last two bites leave at these depths, so that the knot between them is tied at the bottom of the dermis.
const LAST_EXITS: [f64; 2] = [0.8, 0.8];
/// The pass that sinks the knot starts this far past it, and is this long.
const SINKING: [Spot; 2] = [Spot::Wall { depth: 0.8 }, Spot::Top { back_mm: 2.0 }];
const PAST_KNOT_MM: f64 = 1.5;
const SINKING_MM: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pass {
    Level,
    Deep,
    Sinking,
}

impl Operation {
    pub(crate) fn anchor_y(&self) -> f64 {
        self.settings.wound_length_mm / 2.0 - ANCHOR_FROM_TIP_MM
    }

    fn left_to_run_mm(&self, from_y: f64) -> f64 {
        from_y + self.settings.wound_length_mm / 2.0 - END_FROM_TIP_MM
    }

    /// How long the level bites must be for `count` of them to run the wound.
    pub(crate) fn bite_mm_for(&self, count: f64) -> f64 {
        self.left_to_run_mm(self.anchor_y() - PAST_ANCHOR_MM) / count
    }

    pub(crate) fn usual_bites(&self) -> f64 {
        (self.bite_mm_for(1.0) / BITE_MM).round().max(1.0)
    }

    /// Where along the wound the middle of one of `count` level bites is.
    pub(crate) fn middle_of_bite(&self, index: f64, count: f64) -> f64 {
        self.anchor_y() - PAST_ANCHOR_MM - (index + 0.5) * self.bite_mm_for(count)
    }

    /// How many bites are left to take, with the next.
    fn bites_left(&self) -> f64 {
        (self.left_to_run_mm(self.run_y()) / self.intent.bite_mm.unwrap_or(BITE_MM)).round().max(1.0)
    }

    /// The kind of bite that is due, if the stitch is running.
    pub(crate) fn run_pass(&self) -> Option<Pass> {
        self.running.as_ref().map(|_| match () {
            () if self.is_sinking() => Pass::Sinking,
            () if self.bites_left() <= 2.0 => Pass::Deep,
            () => Pass::Level,
        })
    }

    /// Whether the next bite is one along the wound.
    pub(crate) fn runs_along(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn run_has_reached_tip(&self) -> bool {
        let [.., _, last] = self.run_bites()[..] else { return false };
        self.left_to_run_mm(last.exit.y_mm) < SHORTEST_BITE_MM
    }

    /// Where along the wound the next bite enters.
    pub(in crate::procedure) fn run_y(&self) -> f64 {
        match self.run_bites().last() {
            Some(last) if self.is_sinking() => last.entry.y_mm - PAST_KNOT_MM,
            Some(last) => last.exit.y_mm,
            None => middle_y(&self.bites()).unwrap_or_default() - PAST_ANCHOR_MM,
        }
    }

    /// Where the next bite enters and leaves, and how far along the wound it goes.
    pub(in crate::procedure) fn run_spots(&self, pass: Pass) -> ([Spot; 2], f64) {
        let bites = self.run_bites();
        let facing = |spot: Spot| bites.last().map_or(DEEP, |last| spot.matching(&last.exit, self.settings.site));
        let (left_mm, bites_left) = (self.left_to_run_mm(self.run_y()), self.bites_left());
        let exit = match pass {
            Pass::Sinking => return (SINKING, SINKING_MM),
            Pass::Deep => Spot::Wall { depth: LAST_EXITS[usize::from(bites_left == 1.0)] },
            Pass::Level => SHALLOW,
        };
        let spots = self.intent.running_routes.map_or([facing(SHALLOW), exit], |routes| routes[bites.len() % 2]);
        (spots, (left_mm / bites_left).max(SHORTEST_BITE_MM))
    }

    /// The same, in the undeformed tissue.
    pub(in crate::procedure) fn run_route(&self, pass: Pass, side: Side) -> [DVec3; 2] {
        let (([entry, exit], length_mm), wound) = (self.run_spots(pass), self.settings.wound());
        let y = self.run_y() - self.intent.shear_mm;
        [entry.place(&wound, side, y), exit.place(&wound, side, y - length_mm)]
    }
}
