//! An operation, made small enough to keep many of. It is restored to the same bits.

use super::{Action, Operation};
use crate::sim::{Asleep, Groundwork};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Snapshot {
    pub steps: u32,
    /// How many had been taken. They are not kept, since they begin those of any later state.
    actions: usize,
    groundwork: Groundwork,
    asleep: Asleep,
    rest: Box<[u8]>,
}

pub(super) fn squeezed(value: &impl Serialize) -> Vec<u8> {
    lz4_flex::block::compress_prepend_size(&postcard::to_allocvec(value).expect("an operation is plain data"))
}

pub(super) fn expanded<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(&lz4_flex::block::decompress_size_prepended(bytes).ok()?).ok()
}

impl From<Operation> for Snapshot {
    fn from(mut operation: Operation) -> Self {
        let (groundwork, asleep) = (operation.world.groundwork(), operation.world.pack());
        Self {
            steps: operation.recording.steps,
            actions: std::mem::take(&mut operation.recording.actions).len(),
            groundwork,
            asleep,
            rest: squeezed(&operation).as_slice().into(),
        }
    }
}

impl Snapshot {
    /// `later` are the actions of any state that came after it.
    pub fn restore(&self, later: &[(u32, Action)]) -> Operation {
        let mut operation: Operation = expanded(&self.rest).expect("this build wrote it");
        operation.recording.actions = later[..self.actions].to_vec();
        operation.world.unpack(self.groundwork.clone(), self.asleep.clone());
        operation
    }
}
