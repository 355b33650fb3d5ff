//! A hash table for searches: no removal, one cache line per lookup, and growth that asks first.

use crate::base::error::Error;
use crate::base::limits::refused;
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};

struct Entry<K, V> {
    key: K,
    value: V,
    /// Part of the hash, so that most unequal keys are told apart without reading what they point
    /// to.
    tag: u8,
}

/// Open addressing with linear probing. A slot number holds until the table grows.
pub struct HashTable<K, V> {
    slots: Vec<Option<Entry<K, V>>>,
    len: usize,
}

impl<K, V> Default for HashTable<K, V> {
    #[inline]
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            len: 0,
        }
    }
}

/// The hash that the table uses.
#[inline(always)]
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
        #[inline(always)]
        fn $write(&mut self, value: $int) {
            self.0.$write(value);
        }
    )*};
}

impl<H: Hasher> Hasher for Words<H> {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    #[inline(always)]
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

impl<K: Hash + Eq, V> HashTable<K, V> {
    /// The number of slots, which changes whenever the entries move.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The bytes of the slots.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 24) as usize & self.slots.len().wrapping_sub(1)
    }

    /// The slot that holds `key` with its value, or the empty slot where it belongs.
    #[inline(always)]
    pub fn find(&self, key: &K, hash: u64) -> (usize, Option<&V>) {
        let mut slot = self.home(hash);
        loop {
            match self.slots.get(slot) {
                Some(Some(entry)) if entry.tag == hash as u8 && entry.key == *key => {
                    return (slot, Some(&entry.value));
                }
                Some(Some(_)) => slot = (slot + 1) & (self.slots.len() - 1),
                _ => return (slot, None),
            }
        }
    }

    /// Whether the table must grow before the next insertion.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        4 * self.len >= 3 * self.slots.len()
    }

    /// Stores an entry in the `slot` that [`HashTable::find`] gave.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, slot: usize, hash: u64, key: &K, value: V)
    where
        K: Clone,
    {
        let slot = &mut self.slots[slot];
        self.len += usize::from(slot.is_none());
        *slot = Some(Entry {
            key: key.clone(),
            value,
            tag: hash as u8,
        });
    }

    /// Replaces the value in a full slot.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: V) {
        if let Some(entry) = &mut self.slots[slot] {
            entry.value = value;
        }
    }

    /// The bytes that [`HashTable::grow`] allocates, while it still holds the old slots.
    pub fn growth(&self) -> usize {
        (2 * self.slots.len())
            .max(16)
            .saturating_mul(size_of::<Option<Entry<K, V>>>())
    }

    /// Doubles the table.
    pub fn grow(&mut self) -> Result<(), Error> {
        self.rebuild((2 * self.slots.len()).max(16), |_, _| true)
    }

    /// Moves the entries that `keep` accepts to a table of `capacity` slots, a power of two.
    pub fn rebuild(
        &mut self,
        capacity: usize,
        mut keep: impl FnMut(&K, &V) -> bool,
    ) -> Result<(), Error> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(capacity).map_err(refused)?;
        slots.resize_with(capacity, || None);
        self.len = 0;

        // By reference: an unoptimised build would copy a large key through every layer of an
        // iterator.
        for old in &mut std::mem::replace(&mut self.slots, slots) {
            if let Some(entry) = old
                && keep(&entry.key, &entry.value)
            {
                let mut slot = self.home(hash(&entry.key));
                while self.slots[slot].is_some() {
                    slot = (slot + 1) & (capacity - 1);
                }
                self.slots[slot] = old.take();
                self.len += 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_map() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut table = HashTable::default();
        let mut map = std::collections::HashMap::new();
        for step in 0..20_000 {
            let key = rng.u64(..4000) << 32;
            if table.is_full() {
                table.grow().unwrap();
            }
            let (slot, found) = table.find(&key, hash(&key));
            assert_eq!(found.copied(), map.insert(key, step));
            match found {
                Some(_) => table.set(slot, step),
                None => table.put(slot, hash(&key), &key, step),
            }
        }
    }
}
