//! Packing a key into words, and the hash of those.

use std::hash::{Hash, Hasher};

/// Packs all that is written to it into words, with no gaps. For a tuple of integers the shifts are
/// constants, so `(u16, u16, u32)` is one word and a few instructions.
pub struct Packer<F> {
    /// The next word, and how many of its bits are taken.
    word: u64,
    used: usize,
    each: F,
}

impl<F: FnMut(u64)> Packer<F> {
    /// Shows `each` the words that `write` gives. The last is filled up with zeros.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pack(each: F, write: impl FnOnce(&mut Self)) {
        let mut packer = Self {
            word: 0,
            used: 0,
            each,
        };
        write(&mut packer);
        if packer.used > 0 {
            (packer.each)(packer.word);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_bits(&mut self, word: u64, bits: usize) {
        self.word |= word << self.used;
        if self.used + bits >= 64 {
            (self.each)(self.word);
            self.word = word >> 1 >> (63 - self.used);
        }
        self.used = (self.used + bits) % 64;
    }
}

impl<F: FnMut(u64)> Hasher for Packer<F> {
    fn finish(&self) -> u64 {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, mut bytes: &[u8]) {
        while let [a, b, c, d, e, f, g, h, ref rest @ ..] = *bytes {
            self.add_bits(u64::from_le_bytes([a, b, c, d, e, f, g, h]), 64);
            bytes = rest;
        }
        let (word, rest): (u64, &[u8]) = match *bytes {
            [a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]).into(), rest),
            _ => (0, bytes),
        };
        let last: u64 = match *rest {
            [a, b, c] => u32::from_le_bytes([a, b, c, 0]).into(),
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a] => a.into(),
            _ => 0,
        };
        self.add_bits(word | last << (8 * (bytes.len() & 4)), 8 * bytes.len());
    }
}

/// The hash of some words and then `word`: the two halves of a product, folded.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// That hash for the maps of the standard library.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        mix(self.0, 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0, u64::from_le_bytes(word));
        }
    }
}

/// The hash of `key`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn hash_of<K: Hash>(key: &K) -> u64 {
    let mut hash = 0;
    Packer::pack(|word| hash = mix(hash, word), |packer| key.hash(packer));
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_parts_share_a_word_and_may_cross_into_the_next() {
        let mut words = Vec::new();
        Packer::pack(
            |word| words.push(word),
            |packer| {
                for part in [&[1][..], &[2, 3], &[4; 8]] {
                    packer.write(part);
                }
            },
        );
        assert_eq!(words, [0x0404_0404_0403_0201, 0x04_0404]);
    }
}
