//! The hash of a key.

use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};

/// The hash that the table uses.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn hash<K: Hash>(key: &K) -> u64 {
    let mut hasher = Words(FixedState::default().build_hasher());
    key.hash(&mut hasher);
    hasher.finish()
}

/// Feeds short runs of bytes in the pieces that a copy has just stored them in. Overlapping loads,
/// which are the usual way, would wait for those stores to reach the cache.
struct Words<H>(H);

macro_rules! forward {
    ($($write:ident($int:ty)),*) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $write(&mut self, value: $int) {
            self.0.$write(value);
        }
    )*};
}

impl<H: Hasher> Hasher for Words<H> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, bytes: &[u8]) {
        if bytes.len() > 32 {
            return self.0.write(bytes);
        }
        let (words, rest) = bytes.as_chunks();
        words
            .iter()
            .for_each(|&word| self.0.write_u64(u64::from_ne_bytes(word)));
        let (halves, rest) = rest.as_chunks();
        halves
            .iter()
            .for_each(|&half| self.0.write_u32(u32::from_ne_bytes(half)));
        rest.iter().for_each(|&byte| self.0.write_u8(byte));
    }

    forward!(
        write_u8(u8),
        write_u16(u16),
        write_u32(u32),
        write_u64(u64),
        write_u128(u128),
        write_usize(usize)
    );
}
