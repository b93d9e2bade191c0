//! The actions of an operation and when they were taken. With the settings, they reproduce it exactly.

use super::{Action, Operation, Settings};
use crate::error::SettingError;
use serde::{Deserialize, Serialize};

/// Goes up whenever the same actions would give another state or score. A test pins it to a stitch's result.
pub const PHYSICS: u32 = 13;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub settings: Settings,
    /// Each with the number of steps that had been taken before it.
    pub actions: Vec<(u32, Action)>,
    pub steps: u32,
}

impl Recording {
    /// Does what comes next in it, for an operation that has got part of the way: the actions that are due, and then one
    /// step. Returns false, and takes no step, at the end.
    pub fn play_on(&self, operation: &mut Operation, take: impl FnMut(&mut Operation, Action) -> bool) -> bool {
        self.act_on(operation, take).then(|| operation.step()).is_some()
    }

    /// Does the actions that are due, by `take`, and returns whether a step follows them. An action that changed physics
    /// refuses does nothing, and stays in the record.
    pub fn act_on(&self, operation: &mut Operation, mut take: impl FnMut(&mut Operation, Action) -> bool) -> bool {
        let (now, taken) = (operation.recording().steps, operation.recording().actions.len());
        for &(_, action) in self.actions.iter().skip(taken).take_while(|&&(at, _)| at <= now) {
            if !take(operation, action) {
                operation.record(action);
            }
        }
        now < self.steps && !operation.has_gone_wrong()
    }

    #[cfg(test)]
    pub fn replay(&self) -> Result<Operation, SettingError> {
        self.replay_with(|_| ())
    }

    /// `stepped` is told how many steps have been taken, after each.
    pub fn replay_with(&self, mut stepped: impl FnMut(u32)) -> Result<Operation, SettingError> {
        let mut operation = Operation::new(self.settings)?;
        while self.play_on(&mut operation, |operation, action| operation.act(action).is_ok()) {
            stepped(operation.recording().steps);
        }
        Ok(operation)
    }
}
