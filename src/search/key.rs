use crate::game::random::scramble;
use std::hash::{Hash, Hasher};

/// Returns a quick hash of `value` whose bits are all well mixed: a ready [`key`](super::Hooks::key)
/// for a game that is `Hash`. It may differ between releases and machines, so don't store it.
///
/// ```
/// # use flipside::{Othello, search::key_of};
/// assert_ne!(key_of(Othello::new()), key_of(Othello::from_transcript("f5").unwrap()));
/// ```
#[inline]
#[must_use]
pub fn key_of(value: impl Hash) -> u64 {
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
