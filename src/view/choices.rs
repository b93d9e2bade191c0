//! What the student has chosen and not yet acted on. Outside a test each starts as the usual choice. Each is shown before it is used.

use crate::procedure::{Operation, Plan, Throw};
use serde::Serialize;

/// What a press on the thread does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Kit {
    #[default]
    Sew,
    Move,
    Cut,
}

pub struct Choices {
    pub kit: Kit,
    pub throw: Throw,
    pub ear_mm: f64,
    /// Where along the wound to look, and to place the next stitch. None follows the work.
    pub place_y: Option<f64>,
    /// Where the Entry slider was left, in mm round the edge from its lower corner.
    pub entry_mm: f64,
    /// The ellipse that is drawn round a lesion.
    pub plan: Plan,
    /// What `throw` and `ear_mm` started from. None where nothing is suggested, and they stay as the student left them.
    suggested: Option<(Throw, f64)>,
}

fn suggested(operation: &Operation) -> (Throw, f64) {
    let advice = operation.advice();
    (advice.usual_throw(), advice.safe_ear_mm(advice.recipe.technique.ear_mm))
}

impl Choices {
    pub fn new(operation: &Operation, suggesting: bool) -> Self {
        let usual = suggested(operation);
        let (throw, ear_mm) = if suggesting { usual } else { (Throw { turns: 1, ..usual.0 }, 3.0) };
        Self {
            kit: Kit::Sew,
            throw,
            ear_mm,
            place_y: None,
            entry_mm: 0.0,
            plan: Plan::SKETCH,
            suggested: suggesting.then_some(usual),
        }
    }

    pub fn follow(&mut self, operation: &Operation) {
        if let Some((throw, ear_mm)) = self.suggested {
            let now = suggested(operation);
            self.throw = if now.0 == throw { self.throw } else { now.0 };
            self.ear_mm = if now.1 == ear_mm { self.ear_mm } else { now.1 };
            self.suggested = Some(now);
        }
        self.place_y = self.place_y.filter(|_| operation.fold.is_none() && operation.drive.is_none());
    }

    pub fn go_back_to_suggested(&mut self) {
        if let Some((throw, ear_mm)) = self.suggested {
            (self.kit, self.throw, self.ear_mm) = (Kit::Sew, throw, ear_mm);
        }
    }

    /// Choosing a tool a second time puts it down.
    pub fn toggle(&mut self, kit: Kit) {
        self.kit = if self.kit == kit { Kit::Sew } else { kit };
    }
}
