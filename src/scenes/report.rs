//! What the command prints and writes after a simulation.

use super::vtu;
use crate::lesson::Attempt;
use crate::procedure::Operation;
use crate::sim::World;
use serde_json::{Map, Value};

/// What a simulation measured, and its last frame.
pub struct Report {
    measurements: Map<String, Value>,
    pub(super) world: World,
    attempt: Option<Attempt>,
    /// Through each finished stitch.
    #[cfg(test)]
    pub(super) sections: Vec<crate::lesson::Slice>,
}

impl Report {
    pub(super) fn new<'a>(world: World, measurements: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let mut measurements: Map<_, _> =
            measurements.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        measurements.insert("state_hash".to_owned(), format!("{:016x}", world.state_hash()).into());
        Self {
            measurements,
            world,
            attempt: None,
            #[cfg(test)]
            sections: Vec::new(),
        }
    }

    /// With the wound's own measures, from tip to tip, after the others.
    pub(crate) fn of_wound<'a>(operation: Operation, measurements: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let surface = operation.field().surface();
        let of_wound = [
            ("surface_gap_mm", surface.widest().gap_mm.into()),
            ("surface_step_mm", surface.most_stepped().step_mm.abs().into()),
            ("open_mm2", surface.open_mm2().into()),
            ("peak_pull_n", operation.log.peak_pull_n.into()),
            ("unconverged_substeps", operation.world.unconverged_substeps.into()),
        ];
        Self::new(operation.world, measurements.into_iter().chain(of_wound))
    }

    pub(crate) fn with_attempt(self, attempt: Attempt) -> Self {
        Self { attempt: Some(attempt), ..self }
    }

    /// The measurements, as one JSON object.
    pub fn to_json(&self) -> String {
        Value::Object(self.measurements.clone()).to_string()
    }

    /// The last frame, as a VTK unstructured grid.
    pub fn to_vtu(&self) -> String {
        vtu::write(&self.world)
    }

    /// A demonstrated lesson, as an attempt file. A scene has none.
    pub fn to_attempt(&self) -> Option<String> {
        self.attempt.as_ref().map(Attempt::to_json)
    }
}
