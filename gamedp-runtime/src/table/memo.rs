//! The table of the memoized search: a hash table, and an array for integer keys once they prove dense.

use super::hash::{HashTable, hash};
use super::weigh::weigh;
use crate::error::Error;
use crate::limits::{Meter, Path, refused};
use crate::rules::Rules;

/// An array may be this many times larger than the hash table that it replaces.
const SPARSITY: usize = 32;

/// What is known about a position.
#[derive(Clone, Copy)]
pub enum Mark<V> {
    /// Nothing.
    Unknown,
    /// It is on the line of play being searched.
    Open,
    /// Its value.
    Solved(V),
}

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
    /// Every integer key below this array's length is here, and not in `hashed`.
    array: Vec<Mark<G::Value>>,
    /// Counts the times that entries moved.
    layout: u32,
    largest: usize,
    owned: usize,
    /// Set during a search. One that a panic ended leaves open marks behind.
    pub(crate) busy: bool,
}

impl<G: Rules> Default for Memo<G> {
    #[inline]
    fn default() -> Self {
        Self { hashed: HashTable::default(), array: Vec::new(), layout: 0, largest: 0, owned: 0, busy: false }
    }
}

impl<G: Rules> Memo<G> {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.hashed.bytes() + size_of_val(&self.array[..]) + self.owned
    }

    #[inline(always)]
    fn index(&self, key: &G::Key) -> Option<usize> {
        G::__slot(key).filter(|&index| index < self.array.len())
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: &G::Key) -> (Mark<G::Value>, Spot) {
        if let Some(slot) = self.index(key) {
            return (self.array[slot], Spot { slot, hash: 0, layout: self.layout });
        }
        let hash = hash(key);
        let (slot, mark) = self.hashed.find(key, hash);
        (mark.copied().unwrap_or(Mark::Unknown), Spot { slot, hash, layout: self.layout })
    }

    /// Marks an unknown key as open. `spot` comes from the latest `find`.
    #[inline(always)]
    pub(crate) fn open(&mut self, key: &G::Key, mut spot: Spot, meter: &mut Meter<'_>) -> Result<Spot, Error> {
        if self.index(key).is_none() {
            self.largest = self.largest.max(G::__slot(key).unwrap_or(0));
            if self.hashed.is_full() {
                self.grow(meter)?;
                spot = self.find(key).1;
            }
        }
        if self.index(key).is_some() {
            self.array[spot.slot] = Mark::Open;
        } else {
            self.owned += weigh(key);
            self.hashed.put(spot.slot, spot.hash, key, Mark::Open);
        }
        Ok(spot)
    }

    /// Changes the mark of a key that was opened at `spot`.
    #[inline(always)]
    pub(crate) fn close(&mut self, key: &G::Key, spot: Spot, mark: Mark<G::Value>) {
        let slot = if spot.layout == self.layout { spot.slot } else { self.find(key).1.slot };
        if self.index(key).is_some() {
            self.array[slot] = mark;
        } else {
            self.hashed.set(slot, mark);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.layout += 1;
        let len = self.largest.saturating_add(1).checked_next_power_of_two().unwrap_or(usize::MAX);
        let array_bytes = len.saturating_mul(size_of::<Mark<G::Value>>());
        let worthwhile = array_bytes / SPARSITY <= self.hashed.growth() + size_of_val(&self.array[..]) / SPARSITY;
        if self.largest > self.array.len() && worthwhile && array_bytes <= meter.room().saturating_sub(self.bytes()) / 2
        {
            meter.took(Path::Array);
            return self.extend_array(len);
        }
        meter.hold(self.bytes() + self.hashed.growth())?;
        self.hashed.grow()
    }

    fn extend_array(&mut self, len: usize) -> Result<(), Error> {
        self.array.try_reserve_exact(len - self.array.len()).map_err(refused)?;
        self.array.resize(len, Mark::Unknown);
        let array = &mut self.array;
        self.hashed.rebuild(self.hashed.capacity().max(16), |key, &mark| {
            G::__slot(key).and_then(|index| array.get_mut(index)).map(|cell| *cell = mark).is_none()
        })?;
        if self.hashed.is_full() { self.hashed.grow() } else { Ok(()) }
    }
}
