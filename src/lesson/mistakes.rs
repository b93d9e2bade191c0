//! The choices by which a student comes to make each fault. They change only the actions; assessment never sees them.

use crate::assess::Fault;
use crate::procedure::materials::Size;
use crate::procedure::recipe::{Recipe, parse_throws};
use crate::procedure::{Choice, SettingError, Spot, Technique};
use crate::sim::instrument::MAX_FORCE_N;

impl Recipe {
    pub fn with_fault(mut self, fault: Fault) -> Result<Self, SettingError> {
        let (technique, [outer, inner]) = (self.intent.technique, self.intent.technique.route());
        let only_if_buried =
            [Fault::UpsideDown, Fault::Straddle, Fault::Buttonhole, Fault::Dimple, Fault::LongEars].contains(&fault);
        if technique == Technique::Interrupted && only_if_buried {
            return Err(SettingError(format!(
                "{} is a fault of buried stitches, and cannot be made in an interrupted one",
                fault.word()
            )));
        }
        let mirrored = |[entry, exit]: [Spot; 2]| Some([[entry, exit], [exit, entry]]);
        let knot = |throws| parse_throws(throws, self.first_throw()).expect("these are knots");
        let wall = |depth| Spot::Wall { depth };
        match fault {
            Fault::UpsideDown => self.intent.routes = mirrored([inner, outer]),
            Fault::Straddle => self.straddle = true,
            Fault::Buttonhole => self.intent.routes = Some([[outer, Spot::Top { back_mm: 1.5 }], [wall(0.3), outer]]),
            Fault::FatOnly => self.intent.routes = Some([[outer, inner], [wall(0.78), Spot::Under { back_mm: 0.5 }]]),
            Fault::Dimple => self.intent.routes = mirrored([outer, wall(0.12)]),
            Fault::StepOff if technique == Technique::Subcuticular => {
                self.intent.running_routes = Some([0.22, 0.52].map(|depth| [wall(depth); 2]))
            }
            Fault::StepOff => self.intent.routes = Some([[outer, wall(0.25)], [wall(0.75), outer]]),
            Fault::Shear => self.intent.shear_mm = 2.0,
            Fault::Inversion if technique == Technique::Interrupted => {
                self.intent.routes = mirrored([Spot::Top { back_mm: 2.0 }, wall(0.6)])
            }
            Fault::Inversion => self.intent.routes = mirrored([Spot::Under { back_mm: 0.6 }, wall(0.2)]),
            Fault::Loose => self.pulls_n[0] = Some(1.0),
            Fault::Gaping if technique == Technique::Subcuticular => self.unlocked = true,
            Fault::Gaping => self.pulls_n[0] = Some(0.4),
            // A 4-0 thread breaks first.
            Fault::Strangled => (self.size, self.pulls_n) = (Some(Size::ThreeO), [Some(MAX_FORCE_N); 2]),
            Fault::Granny => self.throws = knot("2x1x1"),
            // Seated gently, these throws can still lie flat. A hard pull capsizes them.
            Fault::SlidingKnot => (self.throws, self.pulls_n[1]) = (knot("2s1s1"), Some(4.0)),
            Fault::FewThrows if technique == Technique::Subcuticular => self.unlocked = true,
            Fault::FewThrows => self.throws = knot("2=1"),
            Fault::LongEars => self.ear_mm = 6.0,
        }
        Ok(self)
    }
}
