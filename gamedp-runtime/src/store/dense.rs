//! A table for keys that may be made of small integers: an array where they are dense, and a hash table for the rest.
//!
//! Whenever the hash table is full, the array may grow to the box around its keys. So no bound has to be known,
//! and a stray key costs nothing.

use super::allowance::Allowance;
use super::array::Array;
use super::hashed::Hashed;
use super::keyed::{Keyed, Store};
use crate::base::fault::Stop;
use std::hash::Hash;

/// The store for keys that hold no list and no text.
pub struct Dense<K> {
    array: Array,
    /// The keys outside the box of the array.
    hashed: Hashed<K>,
}

impl<K> Default for Dense<K> {
    #[inline]
    fn default() -> Self {
        Self {
            array: Array::empty(),
            hashed: Hashed::default(),
        }
    }
}

impl<K: Clone + Eq + Hash> Dense<K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_of<G: Keyed<Key = K>>(&self, key: &K) -> Option<usize> {
        self.array.lattice.index(&G::key_point(key)?)
    }

    /// Moves the hashed keys to the array, if that is worth it.
    #[cold]
    fn reconsider<G: Keyed<Key = K>>(
        &mut self,
        game: &G,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let entries = &self.hashed.entries;
        let extent = if entries.is_empty() {
            game.key_extent()
        } else {
            None
        };
        let entry = |place: usize| (G::key_point(&entries[place].0), entries[place].1);
        if self
            .array
            .take_over(entries.len(), &entry, extent, limits)?
        {
            limits.release(self.hashed.footprint());
            self.hashed = Hashed::default();
        }
        Ok(())
    }
}

impl<K: Clone + Eq + Hash> Store for Dense<K> {
    type Key = K;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn code<G: Keyed<Key = K>>(&self, key: &K) -> u64 {
        match self.index_of::<G>(key) {
            Some(index) => self.array.code_at(index),
            None => self.hashed.code::<G>(key),
        }
    }

    #[inline]
    fn put<G: Keyed<Key = K>>(
        &mut self,
        game: &G,
        key: &K,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let mut index = self.index_of::<G>(key);
        if index.is_none() && self.hashed.slots.vacant == 0 && self.hashed.place_of(key).is_none() {
            self.reconsider(game, limits)?;
            index = self.index_of::<G>(key);
        }
        match index {
            Some(index) => self.array.put_at(index, code, limits),
            None => self.hashed.put(game, key, code, limits),
        }
    }

    fn footprint(&self) -> usize {
        self.array.footprint() + self.hashed.footprint()
    }

    fn has_array(&self) -> bool {
        self.array.footprint() > 0
    }
}
