//! The index of a hash table: from a hash to the place of an entry in a list.
//!
//! The entries stay in the order in which they came, where a depth-first search finds the recent ones in the cache.
//! The slots come in groups of eight, which fill from the front. Each slot has a tag, a byte of its hash with the top
//! bit set. So one word tells of a whole group, and to find that a key is new seldom reads any more.

use super::allowance::{Allowance, list_bytes, make_space};
use super::mixer::mix;
use crate::base::fault::Stop;

/// The lowest bit of each tag.
const ONES: u64 = u64::MAX / 255;

#[derive(Default)]
pub(super) struct HashSlots {
    tags: Vec<u64>,
    places: Vec<[u32; 8]>,
    /// How many more places it may take.
    pub(super) vacant: usize,
}

/// The first group to try for `hash`, and its tag. One product alone would crowd regular keys into a few groups.
#[cfg_attr(not(debug_assertions), inline(always))]
fn home(hash: u64) -> (usize, u64) {
    let hash = mix(hash, 0);
    (hash as usize, hash >> 56 | 128)
}

impl HashSlots {
    /// The place with this hash whose entry `is_it`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn seek(&self, hash: u64, mut is_it: impl FnMut(usize) -> bool) -> Option<usize> {
        let (mut group, tag) = home(hash);
        loop {
            group &= self.tags.len().wrapping_sub(1);
            let tags = *self.tags.get(group)?;
            // The top bit of each byte that is zero, and at times of a one above that.
            let differences = tags ^ (tag * ONES);
            let mut matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
            while matches != 0 {
                let place = self.places[group][matches.trailing_zeros() as usize / 8] as usize;
                if is_it(place) {
                    return Some(place);
                }
                matches &= matches - 1;
            }
            if tags >> 63 == 0 {
                return None;
            }
            group += 1;
        }
    }

    /// Adds a place, to slots that are not full.
    #[inline(never)]
    pub(super) fn enlist(&mut self, hash: u64, place: usize) -> Result<(), Stop> {
        let ((mut group, tag), last) = (home(hash), self.tags.len() - 1);
        while self.tags[group & last] >> 63 == 1 {
            group = (group & last) + 1;
        }
        let slot = 8 - self.tags[group & last].leading_zeros() as usize / 8;
        self.places[group & last][slot] = u32::try_from(place).map_err(|_| Stop::TOO_MANY)?;
        self.tags[group & last] |= tag << (8 * slot);
        self.vacant -= 1;
        Ok(())
    }

    /// Empties the slots, and makes more of them.
    pub(super) fn renew(&mut self, limits: &dyn Allowance) -> Result<(), Stop> {
        // While they fit a cache, they grow fourfold, which spares most of the rehashing.
        let len = self.tags.len().max(1) * if self.tags.len() < 1 << 14 { 4 } else { 2 };
        let mut slots = Self {
            vacant: 6 * len,
            ..Self::default()
        };
        make_space(&mut slots.tags, len, limits)?;
        make_space(&mut slots.places, len, limits)?;
        slots.tags.resize(len, 0);
        slots.places.resize(len, [0; 8]);
        limits.release(self.slot_bytes());
        *self = slots;
        Ok(())
    }

    #[inline]
    pub(super) fn slot_bytes(&self) -> usize {
        list_bytes(&self.tags) + list_bytes(&self.places)
    }
}
