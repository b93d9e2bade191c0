//! A fingerprint of the simulation's state, equal on every platform for the same actions.

use super::World;

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

impl World {
    /// FNV-1a over every point's position and last move, and every pair's place on the suture.
    pub fn state_hash(&self) -> u64 {
        let positions = self.points.now.iter().chain(&self.points.before).flat_map(|point| point.to_array());
        let pairs = self.pieces.iter().flat_map(|piece| &piece.track.pairs).flat_map(|pair| [pair.along, pair.anchor]);
        // Adding zero turns -0 into 0; vector minimum and maximum may order the two differently by platform.
        let bytes = positions.chain(pairs).flat_map(|value| (value + 0.0).to_le_bytes());
        bytes.fold(FNV_OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
    }
}
