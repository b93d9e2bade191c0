//! The techniques, as the places where each bite should enter and leave. They guide the student, and bind nothing.

use super::wound::{Site, Wound};
use super::{Choice, Crossing, SettingError, Throw, Wrap};
use crate::sim::tissue::{Side, Surface};
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Technique {
    #[default]
    SimpleBuried,
    BuriedMattress,
    SetBack,
    Subcuticular,
    Interrupted,
}

impl Choice for Technique {
    const SETTING: &str = "technique";
    const ALL: &[Self] =
        &[Self::SimpleBuried, Self::BuriedMattress, Self::SetBack, Self::Subcuticular, Self::Interrupted];
    const ALSO: &[(Self, &[&str])] = &[
        (Self::Interrupted, &["simple interrupted"]),
        (Self::BuriedMattress, &["buried vertical mattress"]),
        (Self::SetBack, &["set-back dermal"]),
        (Self::Subcuticular, &["running subcuticular"]),
    ];
}

/// A place on the outline of one edge, in section. Distances back from the cut edge are for abdominal skin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Under {
        back_mm: f64,
    },
    /// At this share of the skin's thickness.
    Wall {
        depth: f64,
    },
    Top {
        back_mm: f64,
    },
}

impl Spot {
    pub fn place(self, wound: &Wound, side: Side, y: f64) -> DVec3 {
        let (skin_mm, scale) = (wound.site.skin_mm(), wound.site.bite_scale());
        match self {
            Self::Under { back_mm } => wound.place(side, back_mm * scale, y, skin_mm),
            Self::Wall { depth } => wound.place(side, 0.0, y, depth * skin_mm),
            Self::Top { back_mm } => wound.place(side, back_mm * scale, y, 0.0),
        }
    }

    pub fn surface(self) -> Surface {
        match self {
            Self::Under { .. } => Surface::Under,
            Self::Wall { .. } => Surface::Wall,
            Self::Top { .. } => Surface::Top,
        }
    }

    /// Grows along the underside to the edge, up the cut face, and away along the skin.
    pub fn round_edge(self) -> f64 {
        match self {
            Self::Under { back_mm } => -back_mm,
            Self::Wall { depth } => 1.0 - depth,
            Self::Top { back_mm } => 1.0 + back_mm,
        }
    }

    /// The same kind of spot, where the needle really crossed. Otherwise itself.
    pub fn matching(self, crossing: &Crossing, site: Site) -> Self {
        match (self, crossing.surface) {
            (Self::Wall { .. }, Surface::Wall) => Self::Wall { depth: crossing.depth_mm / site.skin_mm() },
            (Self::Under { .. }, Surface::Under) => Self::Under { back_mm: crossing.back_mm / site.bite_scale() },
            _ => self,
        }
    }
}

/// Where a bite enters, and where it leaves.
pub type Route = [Spot; 2];

impl Technique {
    /// The first bite. The second is its mirror image, taken in reverse. A running stitch starts with its anchor.
    pub fn route(self) -> Route {
        use Spot::*;
        match self {
            // A smaller bite holds too little tissue to take up the slack that a knot gives as it is seated.
            Self::SimpleBuried | Self::Subcuticular => [Under { back_mm: 3.2 }, Wall { depth: 0.3 }],
            Self::BuriedMattress => [Under { back_mm: 4.45 }, Wall { depth: 0.58 }],
            Self::SetBack => [Under { back_mm: 4.6 }, Under { back_mm: 1.0 }],
            // Flask-shaped: the loop gathers more below than above. A bite that is narrower below rolls the edges in.
            Self::Interrupted => [Top { back_mm: 2.0 }, Under { back_mm: 3.6 }],
        }
    }

    /// How far the forceps roll the edge.
    pub fn fold(self) -> f64 {
        match self {
            Self::Interrupted => 0.75,
            // Rolled further, the cut face lies nearly along the second bite, and the tip skids down it.
            Self::BuriedMattress => 0.8,
            _ => 1.0,
        }
    }

    /// The first throw of a surgeon's knot, wrapped the way that runs down most easily when the first bite is on this
    /// side. A buried knot is pulled along the wound, with the tail towards the student, and one on the skin across it.
    pub fn first_throw(self, first_side: Side) -> Throw {
        let (wrap, across_deg) = if first_side == Side::Left { (Wrap::Under, 0.0) } else { (Wrap::Over, 180.0) };
        Throw { wrap, turns: 2, pull_deg: if self == Self::Interrupted { across_deg } else { 270.0 } }
    }

    /// How many times harder than it took to bring the lips together a first throw is pulled. A large bite is springy, and
    /// keeps more of it.
    pub fn bedding(self) -> f64 {
        match self {
            Self::SimpleBuried | Self::BuriedMattress | Self::Subcuticular => 1.6,
            Self::SetBack => 1.3,
            Self::Interrupted => 2.3,
        }
    }

    /// Ears on the skin are left long, to lift the stitch by when it is taken out. So is an anchor's tail: the run
    /// pulls on the long end alone, which draws some of the tail into the knot.
    pub fn ear_mm(self) -> f64 {
        match self {
            Self::Interrupted => 5.0,
            Self::Subcuticular => 2.5,
            _ => 1.25,
        }
    }

    /// Whether the skin of a site is thick enough for it.
    pub fn suits(self, site: Site) -> bool {
        match self {
            Self::SimpleBuried | Self::Interrupted => true,
            Self::SetBack | Self::Subcuticular => site != Site::Forearm,
            Self::BuriedMattress => matches!(site, Site::Abdomen | Site::Back),
        }
    }

    pub fn check_suits(self, site: Site) -> Result<(), SettingError> {
        let suiting = Self::ALL.iter().filter(|technique| technique.suits(site)).map(|technique| technique.word());
        let refusal = || {
            let (site, technique, suiting) = (site.word(), self.word(), Vec::from_iter(suiting).join(", "));
            SettingError(format!("the skin of the {site} is too thin for {technique}; it allows {suiting}"))
        };
        self.suits(site).then_some(()).ok_or_else(refusal)
    }
}

/// The stitch that is meant. A faulty one can be meant too, to show what comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    pub technique: Technique,
    /// In place of the technique's own two bites.
    pub routes: Option<[Route; 2]>,
    /// How far along the wound the second bite is from the first.
    pub shear_mm: f64,
    /// In place of a running stitch's own bites, by turns, and how long each is.
    pub running_routes: Option<[Route; 2]>,
    pub bite_mm: Option<f64>,
}

impl Default for Intent {
    fn default() -> Self {
        Self::of(Technique::default())
    }
}

impl Intent {
    pub fn of(technique: Technique) -> Self {
        Self { technique, routes: None, shear_mm: 0.0, running_routes: None, bite_mm: None }
    }

    /// A second bite enters opposite the place where the first one left, but no nearer a corner of the cut face than
    /// `corner_mm`.
    pub fn route(&self, first_exit: Option<&Crossing>, site: Site, corner_mm: f64) -> Route {
        let [outer, inner] = self.technique.route();
        match (self.routes, first_exit) {
            (Some(routes), _) => routes[usize::from(first_exit.is_some())],
            (None, None) => [outer, inner],
            (None, Some(exit)) => match inner.matching(exit, site) {
                Spot::Wall { depth } => {
                    let corner = corner_mm / site.skin_mm();
                    [Spot::Wall { depth: depth.clamp(corner, 1.0 - corner) }, outer]
                }
                entry => [entry, outer],
            },
        }
    }
}
