//! A snapshot from before each step of the work, for undoing it and for a replay to start from.

use crate::procedure::{Action, Operation, Recording, Refusal, Snapshot};
use crate::sim::STEPS_PER_SECOND;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::RangeInclusive;

/// Actions of one kind that follow each other this closely are one drag.
const DRAG_STEPS: u32 = STEPS_PER_SECOND;
/// This many of the latest steps keep their snapshots, and no more than this many of the rest, evenly spread.
const RECENT: usize = 48;
const MOST_OLDER: usize = 16;

#[derive(Default)]
pub struct History {
    /// By the index of the step's first action. A step whose snapshot has been dropped is reached from an earlier one.
    before: BTreeMap<usize, Option<Snapshot>>,
    /// Those of the latest snapshot, which all the others share.
    actions: Vec<(u32, Action)>,
}

/// Whether an action that is taken at step `now`, after the `earlier` ones, begins a step of the work.
fn begins_step(earlier: &[(u32, Action)], (now, action): (u32, Action)) -> bool {
    let moves_needle = |action| matches!(action, Action::Aim(_) | Action::Drive { .. } | Action::Draw { .. });
    let moves_forceps = |action| matches!(action, Action::Fold { .. } | Action::Carry { .. });
    // Two fingers' drags take turns, and make one step.
    let recent = earlier.iter().rev().take_while(|(at, _)| now - at <= DRAG_STEPS);
    let other_hand =
        |other| moves_needle(action) && moves_forceps(other) || moves_forceps(action) && moves_needle(other);
    let own_last = recent.map(|&(_, other)| other).find(|&other| !other_hand(other));
    if (moves_needle(action) || moves_forceps(action))
        && own_last.is_some_and(|own| discriminant(&own) == discriminant(&action))
    {
        return false;
    }
    earlier.last().is_none_or(|&(at, last)| match (last, action) {
        (Action::GraspEdge { .. }, Action::Fold { .. }) | (Action::Take { .. }, Action::Carry { .. }) => false,
        (Action::Throw(_) | Action::Chain | Action::Lock, _) => true,
        _ => discriminant(&last) != discriminant(&action) || now - at > DRAG_STEPS,
    })
}

impl History {
    pub fn act(&mut self, operation: &mut Operation, action: Action) -> Result<(), Refusal> {
        let Recording { actions: earlier, steps, .. } = operation.recording();
        let index = earlier.len();
        let is_new = begins_step(earlier, (*steps, action)) && self.before.get(&index).is_none_or(Option::is_none);
        let before = is_new.then(|| operation.clone());
        operation.act(action)?;
        if let Some(before) = before {
            if self.before.range(index..).next().is_none() {
                self.actions.clone_from(&before.recording().actions);
            }
            self.before.insert(index, Some(Snapshot::from(before)));
            let old = self.before.len().saturating_sub(RECENT);
            let stride = old.div_ceil(MOST_OLDER).next_power_of_two();
            let dropped = self.before.values_mut().take(old).enumerate().filter(|(i, _)| i % stride != 0);
            dropped.for_each(|(_, snapshot)| *snapshot = None);
        }
        Ok(())
    }

    /// For work that has got somewhere without being simulated. Its steps since `start` can still be undone.
    pub fn skip_to(&mut self, Recording { actions, .. }: &Recording, start: u32) {
        for (index, &action) in actions.iter().enumerate().filter(|(_, (at, _))| *at >= start) {
            if begins_step(&actions[..index], action) {
                self.before.entry(index).or_default();
            }
        }
        if actions.len() > self.actions.len() || !self.actions.starts_with(actions) {
            self.actions.clone_from(actions);
        }
    }

    /// Whether there is a step to undo that was taken at or after `since`.
    pub fn can_undo(&self, recording: &Recording, since: u32) -> bool {
        self.before
            .last_key_value()
            .is_some_and(|(&index, _)| recording.actions.get(index).is_some_and(|&(at, _)| at >= since))
    }

    /// Takes the last step back. If its snapshot was dropped, this goes further, and returns what to simulate from there.
    /// Work that was skipped to may have none so early, and goes back to its `first` state.
    pub fn undo(&mut self, operation: &mut Operation, first: Option<&Operation>) -> Option<Recording> {
        let (index, snapshot) = self.before.pop_last()?;
        if let Some(snapshot) = snapshot {
            *operation = snapshot.restore(&self.actions);
            return None;
        }
        let mut recording = operation.recording().clone();
        recording.steps = recording.actions.get(index)?.0;
        recording.actions.truncate(index);
        *operation = self.latest_in(0..=recording.steps).or_else(|| first.cloned())?;
        // The steps on the way are snapshotted again, so that they undo at once.
        self.before.split_off(&(operation.recording().actions.len() + 1));
        Some(recording)
    }

    /// After the work has been put back to when it had so many actions.
    pub fn forget_from(&mut self, actions: usize) {
        self.before.split_off(&actions);
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty()
    }

    /// Takes back every step since the last snapshot, and returns that.
    pub fn take_last(&mut self) -> Option<Operation> {
        let mut latest_first = std::iter::from_fn(|| self.before.pop_last());
        Some(latest_first.find_map(|(_, snapshot)| snapshot)?.restore(&self.actions))
    }

    /// The last snapshot that was taken within `steps`.
    pub fn latest_in(&self, steps: RangeInclusive<u32>) -> Option<Operation> {
        let snapshot = self.before.values().rev().flatten().find(|snapshot| steps.contains(&snapshot.steps))?;
        Some(snapshot.restore(&self.actions))
    }
}
