//! What the student has chosen and not yet acted on. Each starts as the usual choice, and is shown before it is used.

use crate::procedure::recipe::EAR_MM;
use crate::procedure::{Operation, Throw};
use serde::Serialize;

/// What a press on the thread does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Sew,
    Move,
    Cut,
}

pub struct Choices {
    pub mode: Mode,
    pub throw: Throw,
    pub ear_mm: f64,
    /// Where along the wound to look, and to place the next stitch. None follows the work.
    pub place_y: Option<f64>,
    /// The suggestion that `throw` started from.
    suggested: Throw,
}

impl Choices {
    pub fn new(operation: &Operation) -> Self {
        let throw = operation.suggested_throw();
        Self { mode: Mode::Sew, throw, ear_mm: EAR_MM, place_y: None, suggested: throw }
    }

    pub fn follow(&mut self, operation: &Operation) {
        let suggested = operation.suggested_throw();
        if suggested != self.suggested {
            (self.throw, self.suggested) = (suggested, suggested);
        }
        self.place_y = self.place_y.filter(|_| operation.fold.is_none() && operation.aim.is_none());
    }

    /// Choosing a mode a second time puts it down.
    pub fn toggle(&mut self, mode: Mode) {
        self.mode = if self.mode == mode { Mode::Sew } else { mode };
    }
}
