//! One bite as it is planned: where it enters and leaves, and how far its edge is folded.

use crate::procedure::materials::bite_scale;
use crate::procedure::{Bite, Crossing, Site};
use crate::sim::needle::NeedleShape;
use crate::sim::tissue::{Side, Surface, Wound};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Folding stretches the underside, which leans a bite this much further from the wound than it is planned.
const FOLD_LEANS_DEG: f64 = 1.5;

/// An edge that is still joined to its fat is lifted no further than this.
const ATTACHED_FOLD: f64 = 0.5;
/// A tip that comes out of the fat needs more, or beside a stitch it goes straight on into the other lip.
const CLEARING_FOLD: f64 = 0.7;
/// The skin then leans past square to the tip, so the wrist starts this far ahead.
const CLEARING_HELD_DEG: f64 = 12.0;
/// A bite through it starts at this share of its usual distance back, and goes this share of that distance into the fat.
/// Any shallower, and it rolls the edges in.
const ATTACHED_BACK: f64 = 0.9;
const IN_FAT_PER_BACK: f64 = 0.47;
/// Only this share of the fat comes up with a fold. A tip that is aimed below it grazes the skin, and runs into the other lip.
const LIFTED_FAT: f64 = 0.24;
/// The fat drags its lower corner down, and a tip that is aimed any lower on its wall slides off.
const ATTACHED_WALL: f64 = 0.42;
/// Its upper corner rolls away from the tip of a shallow bite, which is aimed this many times further back, and deeper.
const ROLLING_AWAY: [f64; 2] = [1.1, 1.4];

/// A bite from the skin to the cut face lies so flat that the wrist starts this far behind.
pub(super) const FLAT_HELD_DEG: f64 = -45.0;
/// A bite that is to leave by the cut face keeps this far above its lower corner.
const DEEPEST_WALL: f64 = 0.8;
/// A buried bite meets the cut face at least this deep, and reaches back no more than this many skins. Otherwise it
/// breaks through the surface, where the fold creases it.
const LEAST_COVER_MM: f64 = 0.48;
const MOST_REACH: f64 = 2.5;
/// Below this share of the cut face is its corner, which takes in this much of the underside.
const CORNER: f64 = 0.85;
const ROUND_CORNER_MM: f64 = 0.5;
/// A stitch that crosses above the middle of the cut face would turn a subcuticular's needle aside. So under one, it crosses
/// this low, and reaches this share as far back, or it would arch up as a mattress does.
const MID_WALL: f64 = 0.5;
const BENEATH_RUN: (f64, f64) = (0.63, 0.75);

/// A place on the outline of one edge, in section.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    /// So many mm back from the cut edge, on abdominal skin.
    Under(f64),
    Top(f64),
    /// At this share of the skin's thickness. Past 1, it is in the fat.
    Wall(f64),
}

impl Spot {
    pub fn place(self, wound: &Wound, side: Side, y: f64) -> DVec3 {
        match self {
            Self::Under(back_mm) => wound.place(side, back_mm * bite_scale(wound), y, wound.skin_mm),
            Self::Wall(depth) => wound.place(side, 0.0, y, depth * wound.skin_mm),
            Self::Top(back_mm) => wound.place(side, back_mm * bite_scale(wound), y, 0.0),
        }
    }

    pub fn surface(self) -> Surface {
        match self {
            Self::Under(_) => Surface::Under,
            Self::Wall(depth) if depth > 1.0 => Surface::FatWall,
            Self::Wall(_) => Surface::Wall,
            Self::Top(_) => Surface::Top,
        }
    }

    /// Whether a needle crossed its surface. One that is aimed at the cut face's lower corner may pass on either side of that.
    pub fn is_met_by(self, crossing: &Crossing) -> bool {
        let is_round_corner = crossing.surface == Surface::Under && crossing.back_mm < ROUND_CORNER_MM;
        crossing.surface == self.surface() || is_round_corner && matches!(self, Self::Wall(depth) if depth > CORNER)
    }

    /// Grows along the underside to the edge, up the cut face, and away along the skin.
    pub fn round_edge(self) -> f64 {
        match self {
            Self::Under(back_mm) => -back_mm,
            Self::Wall(depth) => 1.0 - depth,
            Self::Top(back_mm) => 1.0 + back_mm,
        }
    }
}

/// Where a bite enters, and where it leaves.
pub type Route = [Spot; 2];

/// A bite between the skin and the cut face would lie too flat in thin skin, and skim it. So it goes as deep as it does on
/// the abdomen, or if there is no room for that, starts nearer the edge.
fn kept_steep(route: Route, wound: &Wound) -> Route {
    let ([Spot::Top(_), Spot::Wall(depth)] | [Spot::Wall(depth), Spot::Top(_)]) = route else { return route };
    let thinning = (wound.skin_mm / Site::Abdomen.skin_mm()).min(1.0);
    let deeper = (depth / thinning).min(DEEPEST_WALL.max(depth));
    route.map(|spot| match spot {
        Spot::Top(back_mm) => Spot::Top(back_mm * deeper * thinning / depth),
        _ => Spot::Wall(deeper),
    })
}

fn kept_covered(route: Route, wound: &Wound) -> Route {
    let ([Spot::Under(_), Spot::Wall(_)] | [Spot::Wall(_), Spot::Under(_)]) = route else { return route };
    route.map(|spot| match spot {
        Spot::Under(back_mm) => Spot::Under(back_mm.min(MOST_REACH * wound.skin_mm)),
        Spot::Wall(depth) => Spot::Wall(depth.max(LEAST_COVER_MM / wound.skin_mm)),
        Spot::Top(_) => spot,
    })
}

/// The plane that the needle turns in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lie {
    Across,
    /// Along the wound, parallel to the skin.
    Level,
    /// Along the wound, square to the skin. The needle may dip under the dermis on its way.
    Upright,
}

/// What each language words a pass by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "(typeof PASSES)[number]"))]
pub struct PassName(pub &'static str);

#[derive(Clone, Copy)]
pub struct Pass {
    pub name: PassName,
    pub route: Route,
    pub lie: Lie,
    /// Whether it is on the other side from the bite before.
    pub crosses: bool,
    /// Whether it enters as deep, or as far back, as that one really left, and leaves the skin as far back as it entered.
    pub faces: bool,
    /// How much higher on the cut face than that it is aimed.
    pub higher_mm: f64,
    /// How steeply a level bite's plane rises out of the cut face. Below zero, its middle is shallower than its ends.
    pub slope: f64,
    /// How much nearer the student it enters than that one left, if the skin between can bear that.
    pub advance_mm: f64,
    /// How far it goes along the wound, if that is set.
    pub length_mm: Option<f64>,
    /// How far short of its end the edge is held, if it goes along the wound.
    pub held_short_mm: f64,
    /// In thick skin, it keeps to the cut face, and goes no deeper there than this.
    pub deepest_mm: Option<f64>,
    /// How far the forceps roll the edge, from 0 to 1, unless the needle's way is then blocked.
    pub fold: f64,
    /// How far ahead of its path the wrist starts, or behind it, so that the tip meets the skin square. One that starts
    /// ahead leaves the underside wherever that takes it.
    pub held_deg: f64,
    /// What is taken in its place once deep stitches bear the load.
    pub over_deep: Option<&'static Pass>,
}

impl Pass {
    /// As it is made in one wound.
    pub fn in_wound(self, wound: &Wound) -> Self {
        let thickness = wound.skin_mm / Site::Abdomen.skin_mm();
        let eased = match self.route {
            // Thick skin bends further back from its edge, and would roll its crease over the entry.
            [Spot::Top(_), _] => thickness.recip().min(1.0).sqrt(),
            // Thin skin curls right over, and a tip that left it would go straight in again.
            [Spot::Wall(_), Spot::Top(_)] if self.lie == Lie::Across => thickness.min(1.0).sqrt(),
            _ => 1.0,
        };
        let route =
            if self.lie == Lie::Across { kept_covered(kept_steep(self.route, wound), wound) } else { self.route };
        let pass = Self { fold: self.fold * eased, route, ..self };
        let pass = if wound.undermined_mm > 0.0 { pass } else { pass.in_attached_edge(wound) };
        let Some(deepest) = self.deepest_mm.filter(|_| thickness > 1.0).map(|mm| mm / wound.skin_mm) else {
            return pass;
        };
        let raised = |spot| match spot {
            Spot::Wall(depth) => Spot::Wall(depth.min(deepest)),
            Spot::Under(_) => Spot::Wall(deepest),
            Spot::Top(_) => spot,
        };
        Self { route: pass.route.map(raised), held_deg: if pass.held_deg < 0.0 { FLAT_HELD_DEG } else { 0.0 }, ..pass }
    }

    /// As it is made when a run is to go along the dermis above it.
    pub fn beneath_run(self) -> Self {
        let (wall, share) = BENEATH_RUN;
        let is_high = self.route.iter().any(|spot| matches!(spot, Spot::Wall(depth) if *depth < MID_WALL));
        let lowered = |spot| match spot {
            Spot::Wall(_) => Spot::Wall(wall),
            Spot::Under(back_mm) => Spot::Under(share * back_mm),
            Spot::Top(_) => spot,
        };
        if is_high { Self { route: self.route.map(lowered), ..self } } else { self }
    }

    /// An edge that has not been freed has no underside, so the needle goes on through the fat.
    fn in_attached_edge(self, wound: &Wound) -> Self {
        let lifted = Self { fold: self.fold.min(ATTACHED_FOLD), ..self };
        let through_fat = |back_mm: f64| {
            let in_fat_mm = (IN_FAT_PER_BACK * back_mm * bite_scale(wound)).min(LIFTED_FAT * wound.fat_mm);
            [Spot::Top(ATTACHED_BACK * back_mm), Spot::Wall(1.0 + in_fat_mm / wound.skin_mm)]
        };
        match self.route {
            [Spot::Top(back_mm), Spot::Under(_)] => {
                Self { route: through_fat(back_mm), held_deg: CLEARING_HELD_DEG, fold: CLEARING_FOLD, ..self }
            }
            [Spot::Under(_), Spot::Top(back_mm)] => {
                Self { route: [1, 0].map(|end| through_fat(back_mm)[end]), ..lifted }
            }
            [Spot::Top(back_mm), Spot::Wall(depth)] if depth < ATTACHED_WALL => {
                let [further, deeper] = ROLLING_AWAY;
                Self { route: [Spot::Top(further * back_mm), Spot::Wall(deeper * depth)], ..lifted }
            }
            [top @ Spot::Top(_), Spot::Wall(depth)] => {
                Self { route: [top, Spot::Wall(depth.min(ATTACHED_WALL))], ..lifted }
            }
            _ => lifted,
        }
    }

    /// Its route after the `last` bite.
    pub fn route_after(&self, last: Option<&Bite>, wound: &Wound, needle: &NeedleShape) -> Route {
        // A bite across the wound keeps the needle's own radius from the corners of the cut face.
        let corner_mm = if self.lie == Lie::Across && self.faces { needle.wire_mm / 2.0 } else { 0.0 };
        let ([entry, leaving], corner) = (self.route, corner_mm / wound.skin_mm);
        let faced = last.filter(|_| self.faces);
        let leaving = match (leaving, faced.map(|last| last.entry).filter(|entry| entry.surface == Surface::Top)) {
            (Spot::Top(_), Some(entry)) => Spot::Top(entry.back_mm / bite_scale(wound)),
            _ => leaving,
        };
        let entry = match (entry, faced.map(|last| last.exit).filter(|exit| exit.surface == entry.surface())) {
            (Spot::Wall(_), Some(exit)) => {
                Spot::Wall((exit.depth_mm - self.higher_mm * bite_scale(wound)) / wound.skin_mm)
            }
            (Spot::Under(_), Some(exit)) => Spot::Under(exit.back_mm / bite_scale(wound)),
            _ => entry,
        };
        let lowest = if wound.undermined_mm > 0.0 { 1.0 - corner } else { ATTACHED_WALL + corner };
        match entry {
            Spot::Wall(depth) if depth <= 1.0 => [Spot::Wall(depth.clamp(corner, lowest)), leaving],
            Spot::Top(back_mm) if self.held_deg > 0.0 && leaving.surface() == Surface::Under => {
                [entry, Spot::Under(back_mm + self.flare_mm(wound, needle))]
            }
            _ => [entry, leaving],
        }
    }

    /// How much further back a square entry leaves the underside, on abdominal skin. A chord c of a circle of radius R
    /// lies asin(c / 2R) from its tangent.
    fn flare_mm(&self, wound: &Wound, needle: &NeedleShape) -> f64 {
        let tangent = (self.held_deg - FOLD_LEANS_DEG).to_radians();
        let lean = |lean: f64, _| tangent - libm::asin(wound.skin_mm / libm::cos(lean) / 2.0 / needle.arc_radius_mm);
        let bevel_mm = wound.cut_face_x(0.0, wound.skin_mm) - wound.cut_face_x(0.0, 0.0);
        (wound.skin_mm * libm::tan((0..3).fold(0.0, lean)) - bevel_mm) / bite_scale(wound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedure::{Choice, Settings, Technique};

    #[test]
    fn a_bite_to_the_cut_face_is_no_flatter_in_thin_skin_than_on_the_abdomen() {
        let limb = Technique::parse("horizontal-mattress").unwrap().bites[0];
        let [usual, face, forearm] = [Site::Abdomen, Site::Face, Site::Forearm].map(|site| {
            let wound = Settings { site, ..Settings::default() }.wound();
            let [entry, exit] = limb.in_wound(&wound).route.map(|spot| spot.place(&wound, Side::Right, 0.0));
            assert!(exit.z > -wound.skin_mm, "it must leave by the cut face");
            (entry.z - exit.z) / (entry.x - exit.x)
        });
        assert!(face.min(forearm) >= usual, "{face} and {forearm} against {usual}");
    }

    #[test]
    fn only_a_bite_at_the_lower_corner_may_pass_just_under_it() {
        let ([depth_mm, y_mm, along], position, side) = ([0.0; 3], DVec3::ZERO, Side::Left);
        let (surface, entering) = (Surface::Under, false);
        let under = |back_mm| Crossing { surface, side, entering, back_mm, depth_mm, y_mm, position, along, pair: 0 };
        let met = [(0.88, 0.1), (0.88, 1.0), (0.5, 0.1)].map(|(depth, mm)| Spot::Wall(depth).is_met_by(&under(mm)));
        assert_eq!(met, [true, false, false]);
    }

    #[test]
    fn only_a_stitch_that_would_cross_above_a_run_is_lowered_for_it() {
        let [simple, mattress] =
            ["simple-buried", "buried-mattress"].map(|name| Technique::parse(name).unwrap().bites[0]);
        assert!(matches!(simple.beneath_run().route, [Spot::Under(..3.0), Spot::Wall(0.6..)]));
        assert_eq!(mattress.beneath_run().route, mattress.route);
    }
}
