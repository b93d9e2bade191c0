//! An operation as bytes, so that work need not be simulated again. Only the build that wrote them can read them. They
//! are never the record of the work, which is its actions.

use super::skills::loading;
use super::snapshot::{expanded, squeezed};
use super::{Operation, PHYSICS, Recording};
use fnv::FnvHasher;
use serde::Serialize;
use std::hash::Hasher;

/// For a type whose stored JSON leaves fields out, which only a format that names them can read back.
pub(super) mod as_json {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).expect("it is plain data"))
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(<&str>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// Goes on from the digest of what came `before`.
pub fn digest(before: u64, bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::with_key(before);
    hasher.write(bytes);
    hasher.finish()
}

pub fn digest_json(before: u64, value: &impl Serialize) -> u64 {
    digest(before, &serde_json::to_vec(value).expect("it is plain data"))
}

impl Recording {
    /// Of its physics and settings, and then of those with each action added in turn.
    pub fn digests(&self) -> Vec<u64> {
        let mut digests = vec![digest_json(PHYSICS.into(), &self.settings)];
        self.actions.iter().for_each(|action| digests.push(digest_json(digests[digests.len() - 1], action)));
        digests
    }
}

/// The operation, and then a digest of it.
pub fn write(operation: &Operation) -> Vec<u8> {
    let mut packed = operation.clone();
    let asleep = packed.world.pack();
    let mut bytes = squeezed(&(packed, asleep));
    bytes.extend(digest(PHYSICS.into(), &bytes).to_le_bytes());
    bytes
}

/// None if the bytes are damaged, or are not of work that began on the wound that `other` began on.
pub fn read(bytes: &[u8], other: &Operation) -> Option<Operation> {
    let (body, _) =
        bytes.split_last_chunk().filter(|(body, sum)| u64::from_le_bytes(**sum) == digest(PHYSICS.into(), body))?;
    let (mut operation, asleep): (Operation, _) = expanded(body)?;
    (operation.recording().settings == other.recording().settings).then_some(())?;
    let recut = (operation.settings.plan != other.settings.plan).then(|| loading::set_out(&operation.settings).0);
    operation.world.unpack(recut.as_ref().unwrap_or(&other.world).groundwork(), asleep);
    Some(operation)
}
