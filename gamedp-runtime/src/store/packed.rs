//! A hash table for keys such as `Vec<u8>` or `String`, which keeps their bytes side by side in one list.
//!
//! A key then costs no allocation, and a look-up follows no pointer.

use super::allowance::{Allowance, list_bytes, make_space};
use super::hashed::Hashed;
use super::keyed::{Keyed, Store};
use super::mixer::{Packer, mix};
use super::slots::HashSlots;
use crate::base::fault::Stop;
use std::hash::{Hash, Hasher};

/// The words of an entry before its key: its code, and how many words the key has.
const HEAD: usize = 2;
const SHORT_KEY: usize = 8;

/// The store for keys that hold a list or a text.
pub struct Packed<K> {
    slots: HashSlots,
    words: Vec<u64>,
    /// The table for keys that do not pack, which the compiler cannot tell from their spelling.
    whole: Hashed<K>,
}

/// Writes a small length as one byte.
struct Terse<'a, H>(&'a mut H);

impl<H: Hasher> Hasher for Terse<'_, H> {
    fn finish(&self) -> u64 {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_usize(&mut self, value: usize) {
        self.0.write_u8(value.min(255) as u8);
        if value >= 255 {
            self.0.write_usize(value);
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn each_word(key: &impl Hash, each: impl FnMut(u64)) {
    Packer::pack(each, |packer| key.hash(&mut Terse(packer)));
}

#[inline(never)]
fn is_packed_as(key: &impl Hash, words: &[u64]) -> bool {
    let (mut words, mut is_same) = (words.iter(), true);
    each_word(key, |word| is_same &= words.next() == Some(&word));
    is_same
}

impl<K> Default for Packed<K> {
    #[inline]
    fn default() -> Self {
        Self {
            slots: HashSlots::default(),
            words: Vec::new(),
            whole: Hashed::default(),
        }
    }
}

impl<K: Hash> Packed<K> {
    /// The place of `key`, or else its hash and how many words it has.
    #[inline]
    fn locate(&self, key: &K) -> Result<usize, (u64, usize)> {
        // Most keys are packed only once, as their words fit here.
        let (mut hash, mut len, mut short) = (0, 0, [0; SHORT_KEY]);
        each_word(key, |word| {
            hash = mix(hash, word);
            short[len % SHORT_KEY] = word;
            len += 1;
        });
        let is_it = |place: usize| {
            let stored = &self.words[place + HEAD..][..self.words[place + 1] as usize];
            match short.get(..len) {
                _ if stored.len() != len => false,
                Some(short) => stored.iter().zip(short).all(|(a, b)| a == b),
                None => is_packed_as(key, stored),
            }
        };
        self.slots.seek(hash, is_it).ok_or((hash, len))
    }
}

/// Gives `slots` each entry of `words`.
fn enlist_packed(slots: &mut HashSlots, words: &[u64]) -> Result<(), Stop> {
    let mut place = 0;
    while place < words.len() {
        let key = &words[place + HEAD..][..words[place + 1] as usize];
        slots.enlist(key.iter().fold(0, |hash, &word| mix(hash, word)), place)?;
        place += HEAD + key.len();
    }
    Ok(())
}

impl<K: Clone + Eq + Hash> Store for Packed<K> {
    type Key = K;

    #[inline]
    fn code<G: Keyed<Key = K>>(&self, key: &K) -> u64 {
        if !G::key_packs(key) {
            return self.whole.code::<G>(key);
        }
        self.locate(key).map_or(0, |place| self.words[place])
    }

    fn put<G: Keyed<Key = K>>(
        &mut self,
        game: &G,
        key: &K,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        if !G::key_packs(key) {
            return self.whole.put(game, key, code, limits);
        }
        let (hash, len) = match self.locate(key) {
            Ok(place) => {
                self.words[place] = code;
                return Ok(());
            }
            Err(new) => new,
        };
        let (place, words) = (self.words.len(), &mut self.words);
        if self.slots.vacant == 0 {
            self.slots.renew(limits)?;
            enlist_packed(&mut self.slots, words)?;
        }
        make_space(words, HEAD + len, limits)?;
        words.extend_from_slice(&[code, len as u64]);
        each_word(key, |word| words.push(word));
        self.slots.enlist(hash, place)
    }

    fn footprint(&self) -> usize {
        self.slots.slot_bytes() + list_bytes(&self.words) + self.whole.footprint()
    }
}
