//! The table of the memoized search: a hash table, and an array for integer keys once they prove
//! dense.

use super::hash::{HashTable, hash};
use super::key_check::KeyCheck;
use super::marks::{Mark, Marks};
use crate::base::error::Error;
use crate::base::limits::{Meter, Path};
use crate::base::weigh::weigh;
use crate::goal::Value;
use crate::rules::Rules;

/// An array may be this many times larger than the hash table that it replaces: it needs no
/// hashing, and the keys of a dense game soon fill it.
const SPARSITY: usize = 32;

/// Where a key's mark is, or belongs.
#[derive(Clone, Copy)]
pub struct Spot {
    slot: usize,
    hash: u64,
    layout: u32,
}

/// The marks of a game's positions, by key.
pub struct Memo<G: Rules> {
    hashed: HashTable<G::Key, Mark<G::Value>>,
    /// Every integer key below this array's length is here, and in `hashed` only for a value that
    /// the array cannot hold.
    array: Marks<G::Value>,
    /// Counts the times that entries moved.
    layout: u32,
    largest: usize,
    owned: usize,
    pub(crate) key_check: KeyCheck<G>,
    /// Set during a search. One that a panic ended leaves open marks behind.
    pub(crate) busy: bool,
}

impl<G: Rules> Default for Memo<G> {
    #[inline]
    fn default() -> Self {
        Self {
            hashed: HashTable::default(),
            array: Marks::default(),
            layout: 0,
            largest: 0,
            owned: 0,
            key_check: KeyCheck::default(),
            busy: false,
        }
    }
}

impl<G: Rules> Memo<G> {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.hashed.bytes()
            + Marks::<G::Value>::bytes_for(self.array.len())
            + self.owned
            + self.key_check.bytes()
    }

    #[inline(always)]
    fn index(&self, key: &G::Key) -> Option<usize> {
        G::__slot(key).filter(|&index| index < self.array.len())
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: &G::Key) -> (Mark<G::Value>, Spot) {
        if let Some(slot) = self.index(key) {
            let mark = match self.array.get(slot) {
                Mark::Open if G::Value::USUAL.is_some() => self.unusual(key),
                mark => mark,
            };
            return (
                mark,
                Spot {
                    slot,
                    hash: 0,
                    layout: self.layout,
                },
            );
        }

        let hash = hash(key);
        let (slot, mark) = self.hashed.find(key, hash);
        (
            mark.copied().unwrap_or(Mark::Unknown),
            Spot {
                slot,
                hash,
                layout: self.layout,
            },
        )
    }

    #[inline(never)]
    fn unusual(&self, key: &G::Key) -> Mark<G::Value> {
        self.hashed
            .find(key, hash(key))
            .1
            .copied()
            .unwrap_or(Mark::Open)
    }

    /// Marks an unknown key as open. `spot` comes from the latest `find`.
    #[inline(always)]
    pub(crate) fn open(
        &mut self,
        key: &G::Key,
        mut spot: Spot,
        meter: &mut Meter<'_>,
    ) -> Result<Spot, Error> {
        if self.index(key).is_none() {
            self.largest = self.largest.max(G::__slot(key).unwrap_or(0));
            if self.hashed.is_full() {
                self.grow(meter)?;
                spot = self.find(key).1;
            }
        }
        if self.index(key).is_some() {
            self.array.set(spot.slot, Mark::Open);
        } else {
            self.owned += weigh(key);
            self.hashed.put(spot.slot, spot.hash, key, Mark::Open);
        }
        Ok(spot)
    }

    /// Changes the mark of a key that was opened at `spot`.
    #[inline(always)]
    pub(crate) fn close(
        &mut self,
        key: &G::Key,
        spot: Spot,
        mark: Mark<G::Value>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let slot = if spot.layout == self.layout {
            spot.slot
        } else {
            self.find(key).1.slot
        };
        if self.index(key).is_none() {
            self.hashed.set(slot, mark);
        } else if !self.array.set(slot, mark) {
            return self.set_aside(key, mark, meter);
        }
        Ok(())
    }

    /// Keeps a mark that the array cannot hold.
    #[inline(never)]
    fn set_aside(
        &mut self,
        key: &G::Key,
        mark: Mark<G::Value>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        if self.hashed.is_full() {
            self.layout += 1;
            meter.hold(self.bytes().saturating_add(self.hashed.growth()))?;
            self.hashed.grow()?;
        }
        let hash = hash(key);
        self.hashed
            .put(self.hashed.find(key, hash).0, hash, key, mark);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.layout += 1;
        let len = self
            .largest
            .saturating_add(1)
            .checked_next_power_of_two()
            .unwrap_or(usize::MAX);
        let array_bytes = Marks::<G::Value>::bytes_for(len);
        let worthwhile = array_bytes / SPARSITY
            <= self
                .hashed
                .growth()
                .saturating_add(Marks::<G::Value>::bytes_for(self.array.len()) / SPARSITY);
        if self.largest > self.array.len()
            && worthwhile
            && array_bytes <= meter.room().saturating_sub(self.bytes()) / 2
        {
            meter.took(Path::Array);
            return self.extend_array(len);
        }

        meter.hold(self.bytes().saturating_add(self.hashed.growth()))?;
        self.hashed.grow()
    }

    fn extend_array(&mut self, len: usize) -> Result<(), Error> {
        self.array.extend(len)?;
        let array = &mut self.array;
        self.hashed
            .rebuild(self.hashed.capacity().max(16), |key, &mark| {
                !G::__slot(key).is_some_and(|index| index < len && array.set(index, mark))
            })?;
        if self.hashed.is_full() {
            self.hashed.grow()
        } else {
            Ok(())
        }
    }
}
