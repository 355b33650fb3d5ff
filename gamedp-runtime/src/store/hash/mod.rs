//! A hash table for searches: no removal, slots that keep their numbers, and growth that asks first.
//!
//! The slots come in groups, which fill from the front. Each has a tag, a byte of its key's hash,
//! so a look-up compares a whole group at once and seldom reads a key that is not its own.

mod hasher;
mod tags;

pub use hasher::hash;

use crate::base::error::Error;
use crate::base::limits::{repeated, with_capacity};
use std::hash::Hash;
use std::mem::{MaybeUninit, needs_drop};
use tags::{EMPTY, GROUP, full_slots, tag, tagged};

/// The bytes of a cache line on most processors.
const LINE: usize = 64;

/// Open addressing. A slot number holds until the table grows.
pub struct HashTable<K, V> {
    /// A power of two of groups, or none.
    tags: Vec<[u8; GROUP]>,
    /// The entries, if they need no drop. One is initialised if its tag is not [`EMPTY`].
    plain: Vec<MaybeUninit<(K, V)>>,
    /// The entries otherwise. A `Drop` of the table's own would make a solver's borrows last longer.
    owning: Vec<Option<(K, V)>>,
    /// The insertions that are left before the table is full.
    spare: usize,
}

impl<K, V> Default for HashTable<K, V> {
    #[inline]
    fn default() -> Self {
        Self {
            tags: Vec::new(),
            plain: Vec::new(),
            owning: Vec::new(),
            spare: 0,
        }
    }
}

impl<K: Hash + Eq, V> HashTable<K, V> {
    const OWNING: bool = needs_drop::<(K, V)>();
    const SLOT_BYTES: usize = 1 + if Self::OWNING {
        size_of::<Option<(K, V)>>()
    } else {
        size_of::<(K, V)>()
    };

    /// The number of slots, which changes whenever the entries move.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.tags.len() * GROUP
    }

    /// The bytes of the slots.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.capacity() * Self::SLOT_BYTES
    }

    /// The entry in `slot`.
    ///
    /// # Safety
    /// The slot has a tag, and it is not [`EMPTY`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn entry(&self, slot: usize) -> Option<&(K, V)> {
        if Self::OWNING {
            self.owning[slot].as_ref()
        } else {
            // SAFETY: `plain` has a place for each tag, which is written before the tag is.
            Some(unsafe { self.plain.get_unchecked(slot).assume_init_ref() })
        }
    }

    /// Starts to load the front of a group, so that the wait for a key overlaps that for the tags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prefetch(&self, group: usize) {
        let front: *const u8 = if Self::OWNING {
            self.owning.as_ptr().wrapping_add(group * GROUP).cast()
        } else {
            self.plain.as_ptr().wrapping_add(group * GROUP).cast()
        };
        prefetch(front);
        if GROUP * Self::SLOT_BYTES > 2 * LINE {
            prefetch(front.wrapping_add(LINE));
        }
    }

    /// The slot that holds `key` with its value, or the empty slot where it belongs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find(&self, key: &K, hash: u64) -> (usize, Option<&V>) {
        let mut group = home(hash);
        let mut stride = 0;
        loop {
            group &= self.tags.len().wrapping_sub(1);
            let Some(tags) = self.tags.get(group) else {
                return (0, None);
            };
            self.prefetch(group);

            let mut candidates = tagged(tags, tag(hash));
            while candidates != 0 {
                let slot = group * GROUP + candidates.trailing_zeros() as usize;
                // SAFETY: the slot has the tag of a hash, which is never `EMPTY`.
                match unsafe { self.entry(slot) } {
                    Some((other, value)) if other == key => return (slot, Some(value)),
                    _ => candidates &= candidates - 1,
                }
            }

            let empty = tagged(tags, EMPTY);
            if empty != 0 {
                return (group * GROUP + empty.trailing_zeros() as usize, None);
            }
            stride += 1;
            group += stride;
        }
    }

    /// The keys, in no order.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        let full = self
            .tags
            .iter()
            .enumerate()
            .flat_map(|(group, tags)| full_slots(group, tags));
        // SAFETY: the slot is full.
        full.filter_map(|slot| Some(&unsafe { self.entry(slot) }?.0))
    }

    /// Whether the table must grow before the next insertion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_full(&self) -> bool {
        self.spare == 0
    }

    /// Stores an entry in the `slot` that [`HashTable::find`] gave.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, slot: usize, hash: u64, key: &K, value: V)
    where
        K: Clone,
    {
        let entry = (key.clone(), value);
        if Self::OWNING {
            self.owning[slot] = Some(entry);
        } else {
            self.plain[slot].write(entry);
        }
        self.occupy(slot, hash);
    }

    /// Tags a slot whose entry has been written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn occupy(&mut self, slot: usize, hash: u64) {
        let old = std::mem::replace(&mut self.tags.as_flattened_mut()[slot], tag(hash));
        self.spare = self.spare.saturating_sub(usize::from(old == EMPTY));
    }

    /// Replaces the value in a full slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, slot: usize, value: V) {
        if !Self::OWNING {
            // SAFETY: the pointer is to a field of a place that `plain` owns, and nothing is read.
            unsafe { (&raw mut (*self.plain[slot].as_mut_ptr()).1).write(value) };
        } else if let Some(entry) = &mut self.owning[slot] {
            entry.1 = value;
        }
    }

    /// The capacity after [`HashTable::grow`].
    pub fn next_capacity(&self) -> usize {
        (2 * self.capacity()).max(GROUP)
    }

    /// The bytes that [`HashTable::grow`] allocates, while it still holds the old slots.
    pub fn growth(&self) -> usize {
        self.next_capacity().saturating_mul(Self::SLOT_BYTES)
    }

    /// Doubles the table.
    pub fn grow(&mut self) -> Result<(), Error> {
        self.rebuild(self.next_capacity(), |_, _| true)
    }

    /// Moves the entries that `keep` accepts to a table of `capacity` slots: a power of two, with
    /// room for them.
    pub fn rebuild(
        &mut self,
        capacity: usize,
        mut keep: impl FnMut(&K, &V) -> bool,
    ) -> Result<(), Error> {
        self.relocate(capacity, |key, value, _, _| keep(key, value))
    }

    /// Like [`HashTable::rebuild`], and tells `keep` the slots that an entry would move between.
    pub fn relocate(
        &mut self,
        capacity: usize,
        mut keep: impl FnMut(&K, &V, usize, usize) -> bool,
    ) -> Result<(), Error> {
        let groups = capacity.div_ceil(GROUP);
        // Counted apart: a vector of tags that has just had one written is slow to read.
        let mut filled = repeated(0_u8, groups)?;
        let mut old = std::mem::replace(self, Self::with_groups(groups)?);

        for (group, tags) in old.tags.iter().enumerate() {
            for from in full_slots(group, tags) {
                // SAFETY: the slot is full.
                let Some((key, value)) = (unsafe { old.entry(from) }) else {
                    continue;
                };
                let hash = hash(key);
                let to = first_free(&filled, hash);
                if !keep(key, value, from, to) {
                    continue;
                }

                // Swapped in place: an unoptimised build would copy a large key onto the stack.
                if Self::OWNING {
                    std::mem::swap(&mut self.owning[to], &mut old.owning[from]);
                } else {
                    // SAFETY: the places are in two tables, and the old one is not read again.
                    unsafe {
                        std::ptr::copy_nonoverlapping(&old.plain[from], &mut self.plain[to], 1)
                    };
                }
                self.occupy(to, hash);
                filled[to / GROUP] += 1;
            }
        }
        Ok(())
    }

    fn with_groups(groups: usize) -> Result<Self, Error> {
        let capacity = groups * GROUP;
        let mut table = Self {
            tags: repeated([EMPTY; GROUP], groups)?,
            // Any fuller, and most look-ups of a new key would read several groups.
            spare: capacity / 8 * 7,
            ..Self::default()
        };
        if Self::OWNING {
            table.owning = with_capacity(capacity)?;
            table.owning.resize_with(capacity, || None);
        } else {
            table.plain = with_capacity(capacity)?;
            // SAFETY: that many are allocated, and a `MaybeUninit` needs no initialising.
            unsafe { table.plain.set_len(capacity) };
        }
        Ok(table)
    }
}

/// Asks the processor for the memory at `address`, where there is a way to.
#[cfg_attr(not(debug_assertions), inline(always))]
fn prefetch(_address: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the build has SSE, and a prefetch of any address reads nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// The group where the way of `hash` begins, before it is cut to the size of the table.
#[cfg_attr(not(debug_assertions), inline(always))]
fn home(hash: u64) -> usize {
    (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 24) as usize
}

/// The first empty slot on the way of `hash`, among groups that are `filled` this far.
#[cfg_attr(not(debug_assertions), inline(always))]
fn first_free(filled: &[u8], hash: u64) -> usize {
    let mut group = home(hash);
    let mut stride = 0;
    loop {
        group &= filled.len() - 1;
        if usize::from(filled[group]) < GROUP {
            return group * GROUP + usize::from(filled[group]);
        }
        stride += 1;
        group += stride;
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

    #[test]
    fn keeps_the_owning_entries_that_a_rebuild_accepts() {
        let mut table = HashTable::default();
        for n in 0..3000 {
            let key = n.to_string();
            if table.is_full() {
                table.grow().unwrap();
            }
            table.put(table.find(&key, hash(&key)).0, hash(&key), &key, n);
        }
        table.rebuild(2048, |_, n| n % 2 == 0).unwrap();
        for n in 0..4000 {
            let key = n.to_string();
            let kept = (n % 2 == 0 && n < 3000).then_some(&n);
            assert_eq!(table.find(&key, hash(&key)).1, kept);
        }
    }
}
