//! Where the bites of a running stitch go.

use crate::procedure::{Operation, Spot, middle_y};
use crate::sim::tissue::Side;
use glam::DVec3;
use serde::Serialize;

/// The anchor is suggested this far from the far tip, and the thread last crosses the wound this far from the near one.
const ANCHOR_FROM_TIP_MM: f64 = 4.0;
const KNOT_FROM_TIP_MM: f64 = 5.0;
/// The first bite starts this far from the anchor. Any nearer, and the lips are too close for the needle.
const PAST_ANCHOR_MM: f64 = 2.5;
const BITE_MM: f64 = 4.25;
/// No bite is suggested shorter than the last, which the knot gathers up.
const LAST_BITE_MM: f64 = 3.0;
/// Near the middle of the dermis. Any shallower, and the thread rolls the edges in.
const LEVEL: Spot = Spot::Wall { depth: 0.46 };
/// The first bite starts beside a knot that is under the dermis. Any shallower, and its edge is drawn down to the knot.
const FIRST_ENTRY: Spot = Spot::Wall { depth: 0.88 };
/// A deep stitch within this distance holds the lips too close for the needle to reach so low.
const CROWDING_MM: f64 = 8.0;
const CROWDED_ENTRY: Spot = Spot::Wall { depth: 0.6 };
const LAST_EXIT: Spot = Spot::Wall { depth: 0.6 };
/// The pass that sinks the knot starts this far past it, and is this long.
const SINKING: [Spot; 2] = [Spot::Wall { depth: 0.8 }, Spot::Top { back_mm: 2.0 }];
const PAST_KNOT_MM: f64 = 2.0;
const SINKING_MM: f64 = 5.0;

/// The kinds of bite, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pass {
    First,
    Level,
    Last,
    Sinking,
}

impl Operation {
    pub(crate) fn anchor_y(&self) -> f64 {
        self.settings.wound_length_mm / 2.0 - ANCHOR_FROM_TIP_MM
    }

    fn left_to_run_mm(&self, from_y: f64) -> f64 {
        from_y + self.settings.wound_length_mm / 2.0 - KNOT_FROM_TIP_MM
    }

    fn is_at_the_end(&self, y: f64) -> bool {
        self.left_to_run_mm(y) < LAST_BITE_MM / 2.0
    }

    /// How long the bites before the last must be for `count` of them to run the wound.
    pub(crate) fn bite_mm_for(&self, count: f64) -> f64 {
        self.left_to_run_mm(self.anchor_y() - PAST_ANCHOR_MM) / count
    }

    pub(crate) fn usual_bites(&self) -> f64 {
        (self.bite_mm_for(1.0) / BITE_MM).round().max(1.0)
    }

    /// Where along the wound the middle of one of `count` such bites is.
    pub(crate) fn middle_of_bite(&self, index: f64, count: f64) -> f64 {
        self.anchor_y() - PAST_ANCHOR_MM - (index + 0.5) * self.bite_mm_for(count)
    }

    /// The kind of bite that is due, if the stitch is running.
    pub(crate) fn run_pass(&self) -> Option<Pass> {
        self.running.as_ref().map(|_| match self.run_bites().last() {
            _ if self.is_sinking() => Pass::Sinking,
            None => Pass::First,
            Some(last) if self.is_at_the_end(last.exit.y_mm) => Pass::Last,
            Some(_) => Pass::Level,
        })
    }

    /// Whether the last strand crosses near the tip, ready to be the knot's loop.
    pub(crate) fn run_has_reached_tip(&self) -> bool {
        matches!(self.run_bites()[..], [.., before, _] if self.is_at_the_end(before.exit.y_mm))
    }

    /// Where along the wound the next bite enters.
    pub(in crate::procedure) fn run_y(&self) -> f64 {
        match self.run_bites().last() {
            Some(last) if self.is_sinking() => last.entry.y_mm - PAST_KNOT_MM,
            Some(last) => last.exit.y_mm,
            None => middle_y(&self.bites()).unwrap_or_default() - PAST_ANCHOR_MM,
        }
    }

    pub(in crate::procedure) fn run_is_crowded(&self) -> bool {
        self.stitch_places().iter().any(|y| (y - self.run_y()).abs() < CROWDING_MM)
    }

    /// Where the next bite enters and leaves, and how far along the wound it goes.
    pub(in crate::procedure) fn run_spots(&self, pass: Pass) -> ([Spot; 2], f64) {
        let (bites, left_mm) = (self.run_bites(), self.left_to_run_mm(self.run_y()));
        let facing = bites.last().map_or(LEVEL, |last| LEVEL.matching(&last.exit, self.settings.site));
        let spots = match pass {
            Pass::First if self.run_is_crowded() => [CROWDED_ENTRY, LEVEL],
            Pass::First => [FIRST_ENTRY, LEVEL],
            Pass::Level => [facing, LEVEL],
            Pass::Last => return ([facing, LAST_EXIT], LAST_BITE_MM),
            Pass::Sinking => return (SINKING, SINKING_MM),
        };
        let bites_left = (left_mm / self.intent.bite_mm.unwrap_or(BITE_MM)).round().max(1.0);
        let spots = self.intent.running_routes.map_or(spots, |routes| routes[bites.len() % 2]);
        (spots, (left_mm / bites_left).max(LAST_BITE_MM))
    }

    /// The same, in the undeformed tissue.
    pub(in crate::procedure) fn run_route(&self, pass: Pass, side: Side) -> [DVec3; 2] {
        let (([entry, exit], length_mm), wound) = (self.run_spots(pass), self.settings.wound());
        let y = self.run_y() - self.intent.shear_mm;
        [entry.place(&wound, side, y), exit.place(&wound, side, y - length_mm)]
    }
}
