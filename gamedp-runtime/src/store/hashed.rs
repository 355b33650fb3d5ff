//! A hash table for any keys.

use super::allowance::{Allowance, list_bytes, make_space};
use super::keyed::{Keyed, Store};
use super::mixer::hash_of;
use super::slots::HashSlots;
use crate::base::fault::Stop;
use crate::base::weigh::weigh;
use std::hash::Hash;

/// Keys with their codes, in the order in which they came.
pub struct Hashed<K> {
    pub(super) slots: HashSlots,
    pub(crate) entries: Vec<(K, u64)>,
    /// What the keys own on the heap.
    owned: usize,
}

impl<K> Default for Hashed<K> {
    #[inline]
    fn default() -> Self {
        Self {
            slots: HashSlots::default(),
            entries: Vec::new(),
            owned: 0,
        }
    }
}

impl<K: Clone + Eq + Hash> Hashed<K> {
    /// The place of `key` among the entries.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn place_of(&self, key: &K) -> Option<usize> {
        self.slots
            .seek(hash_of(key), |place| self.entries[place].0 == *key)
    }

    /// Adds a key that it lacks.
    #[inline]
    pub(crate) fn append(
        &mut self,
        key: &K,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let (place, owned) = (self.entries.len(), weigh(key));
        if self.slots.vacant == 0 {
            self.rehash(limits)?;
        }
        if owned > 0 {
            limits.claim(owned)?;
            self.owned += owned;
        }
        make_space(&mut self.entries, 1, limits)?;
        self.entries.push((key.clone(), code));
        self.slots.enlist(hash_of(key), place)
    }

    #[cold]
    fn rehash(&mut self, limits: &dyn Allowance) -> Result<(), Stop> {
        self.slots.renew(limits)?;
        for place in 0..self.entries.len() {
            self.slots.enlist(hash_of(&self.entries[place].0), place)?;
        }
        Ok(())
    }
}

impl<K: Clone + Eq + Hash> Store for Hashed<K> {
    type Key = K;

    #[inline]
    fn code<G>(&self, key: &K) -> u64 {
        self.place_of(key).map_or(0, |place| self.entries[place].1)
    }

    #[inline]
    fn put<G: Keyed>(
        &mut self,
        _: &G,
        key: &K,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        match self.place_of(key) {
            Some(place) => self.entries[place].1 = code,
            None => self.append(key, code, limits)?,
        }
        Ok(())
    }

    fn footprint(&self) -> usize {
        self.slots.slot_bytes() + list_bytes(&self.entries) + self.owned
    }
}
