//! The choices by which a student comes to make each fault. They change only the actions; assessment never sees them.

use crate::assess::Fault;
use crate::error::{Cause, SettingError, require};
use crate::procedure::materials::Size;
use crate::procedure::recipe::{Recipe, Removal};
use crate::procedure::{Choice, Spot};
use crate::sim::instrument::MAX_FORCE_N;

impl Recipe {
    pub fn with_fault(mut self, fault: Fault) -> Result<Self, SettingError> {
        let (technique, [outer, inner]) = (self.technique, self.technique.bites[0].route);
        let only_if_buried =
            [Fault::UpsideDown, Fault::Straddle, Fault::Buttonhole, Fault::Dimple, Fault::LongEars].contains(&fault);
        require(Fault::ALL.contains(&fault), Cause::UnseenFault(fault.word()))?;
        require(!technique.is_buried || !fault.is_of_removal(), Cause::SurfaceFault(fault.word()))?;
        require(technique.is_buried || !only_if_buried, Cause::BuriedFault(fault.word()))?;
        require(!technique.is_buried || fault != Fault::Skimming, Cause::SurfaceFault(fault.word()))?;
        let mirrored = |[entry, exit]: [Spot; 2]| Some([[entry, exit], [exit, entry]]);
        let knot = |throws| self.knot(throws).expect("these are knots");
        let (wall, ends_in_chain) = (Spot::Wall, technique.spans_wound() && technique.is_buried);
        match fault {
            Fault::UpsideDown => self.routes = mirrored([inner, outer]),
            Fault::Straddle => self.straddle = true,
            Fault::Buttonhole => self.routes = Some([[outer, Spot::Top(1.5)], [wall(0.3), outer]]),
            Fault::FatOnly => self.routes = Some([[outer, inner], [wall(0.78), Spot::Under(0.5)]]),
            Fault::Dimple => self.routes = mirrored([outer, wall(0.07)]),
            Fault::StepOff if ends_in_chain => self.running_routes = Some([0.22, 0.52].map(|depth| [wall(depth); 2])),
            Fault::StepOff => self.routes = Some([[outer, wall(0.25)], [wall(0.75), outer]]),
            Fault::Shear => self.shear_mm = 2.0,
            Fault::Inversion if !technique.is_buried => self.routes = mirrored([Spot::Top(2.0), wall(0.6)]),
            Fault::Inversion => self.routes = mirrored([Spot::Under(0.6), wall(0.2)]),
            Fault::Loose => self.pulls_n[0] = Some(1.0),
            Fault::Gaping if ends_in_chain => self.unlocked = true,
            Fault::Gaping => self.pulls_n[0] = Some(0.4),
            // A 4-0 thread breaks first.
            Fault::Strangled => (self.size, self.pulls_n) = (Some(Size::ThreeO), [Some(MAX_FORCE_N); 2]),
            Fault::Granny => self.throws = knot("2x1x1"),
            Fault::SlidingKnot => self.throws = knot("1s1s1"),
            Fault::FewThrows if ends_in_chain => self.unlocked = true,
            Fault::FewThrows => self.throws = knot("2=1"),
            Fault::Skimming => self.routes = mirrored([Spot::Top(3.5), wall(0.5)]),
            Fault::Blunted => self.grasps_point = true,
            Fault::LongEars => self.ear_mm = 6.0,
            Fault::DraggedThrough => self.removal = Some(Removal::CutBesideKnot),
            Fault::PulledAway => self.removal = Some(Removal::DrawnAway),
            Fault::Retained | Fault::AcrossLines | Fault::ShortEllipse | Fault::NarrowMargin => {}
        }
        Ok(self)
    }
}
