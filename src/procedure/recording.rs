//! The actions of an operation and when they were taken. With the settings, they reproduce it exactly.

use super::{Action, Settings};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub settings: Settings,
    /// Each with the number of steps that had been taken before it.
    pub actions: Vec<(u32, Action)>,
    pub steps: u32,
}

#[cfg(test)]
impl Recording {
    pub fn replay(&self) -> Result<super::Operation, super::SettingError> {
        let mut operation = super::Operation::new(self.settings)?;
        let mut actions = self.actions.iter().peekable();
        for step in 0..self.steps {
            while let Some(&(_, action)) = actions.next_if(|(at, _)| *at <= step) {
                // Only accepted actions are recorded, and the same state accepts them again.
                let _ = operation.act(action);
            }
            operation.step();
        }
        Ok(operation)
    }
}
