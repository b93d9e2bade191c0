//! Whether a suture suits a site and a layer, as it is usually taught. `docs/teaching.md` gives the sources.

use crate::procedure::Site;
use crate::procedure::materials::{Material, NeedleKind, Packet, Size};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Chosen {
    pub site: Site,
    pub buried: bool,
    #[serde(flatten)]
    pub packet: Packet,
}

/// Why a thread, a size or a needle suits or does not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    Absorbed,
    StaysBuried,
    SlidesOut,
    BraidOnSkin,
    AbsorbedOnSkin,
    RightSize,
    TooFine,
    TooThick,
    Cuts,
    Tapered,
    NeedleTooLarge,
    NeedleTooSmall,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suitability {
    /// For the thread, the size and the needle: why, and whether it suits.
    pub grounds: [(Ground, bool); 3],
    /// The finest that is usual here, and the thickest.
    pub sizes: [Size; 2],
}

impl Chosen {
    fn usual_sizes(&self) -> [Size; 2] {
        use Size::*;
        match (self.site, self.buried) {
            (Site::Face, true) => [FiveO, FiveO],
            (Site::Face, false) => [SixO, FiveO],
            (Site::Forearm, _) => [FiveO, FourO],
            (Site::Back, true) => [ThreeO, ThreeO],
            (Site::Abdomen | Site::Back, _) => [FourO, ThreeO],
        }
    }

    pub fn suitability(&self) -> Suitability {
        let (Packet { material, size, needle, .. }, sizes) = (self.packet, self.usual_sizes());
        let thread = match (self.buried, material.gone_in_days().is_some()) {
            (true, true) => (Ground::Absorbed, true),
            (true, false) => (Ground::StaysBuried, false),
            (false, false) => (Ground::SlidesOut, true),
            (false, true) if material == Material::Polyglactin => (Ground::BraidOnSkin, false),
            (false, true) => (Ground::AbsorbedOnSkin, false),
        };
        let size = match () {
            () if size < sizes[0] => (Ground::TooFine, false),
            () if size > sizes[1] => (Ground::TooThick, false),
            () => (Ground::RightSize, true),
        };
        let needle = match (needle, self.site) {
            (NeedleKind::Sh, _) => (Ground::Tapered, false),
            (NeedleKind::Ps2, Site::Face) => (Ground::NeedleTooLarge, false),
            (NeedleKind::P3, Site::Back) => (Ground::NeedleTooSmall, false),
            _ => (Ground::Cuts, true),
        };
        Suitability { grounds: [thread, size, needle], sizes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_courses_sutures_suits_its_stitches() {
        for lesson in crate::lesson::course().iter().filter(|lesson| !lesson.knot_board) {
            for stitch in &lesson.stitches {
                let chosen = Chosen {
                    site: lesson.site.0,
                    buried: stitch.technique.0.is_buried,
                    packet: lesson.suture.packet(stitch.technique.0),
                };
                assert!(chosen.suitability().grounds.iter().all(|&(_, suits)| suits), "{}", lesson.id);
            }
        }
    }

    #[test]
    fn a_thick_braid_on_a_taper_needle_does_not_suit_the_face() {
        let packet =
            Packet { material: Material::Polyglactin, size: Size::ThreeO, needle: NeedleKind::Sh, undyed: false };
        let grounds = Chosen { site: Site::Face, buried: false, packet }.suitability().grounds;
        assert_eq!(grounds, [Ground::BraidOnSkin, Ground::TooThick, Ground::Tapered].map(|ground| (ground, false)));
    }
}
