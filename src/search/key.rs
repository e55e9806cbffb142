use crate::game::random::scramble;
use std::hash::{Hash, Hasher};

/// Returns a hash of `value` whose bits are all well mixed.
#[inline]
pub(super) fn key_of(value: impl Hash) -> u64 {
    let mut key = Key(0);
    value.hash(&mut key);
    scramble(key.0)
}

/// Much quicker than the standard library's hasher, which has to resist attacks.
struct Key(u64);

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = scramble(self.0) ^ u64::from_le_bytes(word);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
