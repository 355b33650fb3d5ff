//! The table of the memoized search: a hash table, and an array for keys of small integers once they
//! prove dense.

use super::dense::{Grid, Hull, worthwhile};
use super::hash::{HashTable, hash};
use super::key_check::KeyCheck;
use super::marks::{Mark, Marks, Width};
use crate::base::error::Error;
use crate::base::limits::{Meter, Path};
use crate::base::weigh::weigh;
use crate::rules::Game;

/// An array of more bytes than this misses the caches as a hash table does, and its size shows.
const LARGE: usize = 16 << 20;
/// So beyond that it may be only this many times the hash table, which is two more doublings.
const LARGE_SPARSITY: usize = 4;

/// Where a key's mark belongs, until the next key is opened.
#[derive(Clone, Copy)]
pub struct Spot {
    slot: usize,
    hash: u64,
}

/// Where the mark of an open key is.
#[derive(Clone, Copy)]
pub struct Opened {
    slot: usize,
    layout: u32,
    in_array: bool,
}

/// The marks of a game's positions, by key.
pub struct Memo<G: Game> {
    keys: HashTable<G::Key, ()>,
    /// The mark for each slot of `keys`.
    hashed: Marks<G::Payoff>,
    /// Every key in this box has its mark in `array`, and is not in `keys`.
    grid: Grid,
    array: Marks<G::Payoff>,
    /// Counts the times that entries moved.
    layout: u32,
    owned: usize,
    pub(crate) key_check: KeyCheck<G>,
    /// Set during a search. One that a panic ended leaves open marks behind.
    pub(crate) busy: bool,
}

impl<G: Game> Default for Memo<G> {
    #[inline]
    fn default() -> Self {
        Self {
            keys: HashTable::default(),
            hashed: Marks::default(),
            grid: Grid::default(),
            array: Marks::default(),
            layout: 0,
            owned: 0,
            key_check: KeyCheck::default(),
            busy: false,
        }
    }
}

impl<G: Game> Memo<G> {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.keys.bytes()
            + self.hashed.bytes()
            + self.array.bytes()
            + self.owned
            + self.key_check.bytes()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, key: &G::Key) -> Option<usize> {
        self.grid.index(&G::__coordinates(key)?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(&self, key: &G::Key) -> (Mark<G::Payoff>, Spot) {
        if let Some(slot) = self.index(key) {
            return (self.array.get(slot), Spot { slot, hash: 0 });
        }

        let hash = hash(key);
        let (slot, found) = self.keys.find(key, hash);
        let mark = match found {
            Some(()) => self.hashed.get(slot),
            None => Mark::Unknown,
        };
        (mark, Spot { slot, hash })
    }

    /// Marks an unknown key as open. `spot` comes from the latest `find`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(
        &mut self,
        key: &G::Key,
        mut spot: Spot,
        meter: &mut Meter<'_>,
    ) -> Result<Opened, Error> {
        let mut in_array = self.index(key).is_some();
        if !in_array && self.keys.is_full() {
            self.grow(meter)?;
            Opened {
                slot: spot.slot,
                in_array,
                ..
            } = self.locate(key);
        }

        if !in_array {
            self.owned += weigh(key);
            self.keys.put(spot.slot, spot.hash, key, ());
        }
        self.marks(in_array).set(spot.slot, Mark::Open);
        Ok(Opened {
            slot: spot.slot,
            layout: self.layout,
            in_array,
        })
    }

    #[inline(never)]
    fn locate(&self, key: &G::Key) -> Opened {
        Opened {
            slot: self.find(key).1.slot,
            layout: self.layout,
            in_array: self.index(key).is_some(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn marks(&mut self, in_array: bool) -> &mut Marks<G::Payoff> {
        if in_array {
            &mut self.array
        } else {
            &mut self.hashed
        }
    }

    /// Changes the mark of a key that was opened `at` this place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close(
        &mut self,
        key: &G::Key,
        at: Opened,
        mark: Mark<G::Payoff>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        if at.layout == self.layout && self.marks(at.in_array).set(at.slot, mark) {
            Ok(())
        } else {
            self.mark(key, mark, meter)
        }
    }

    /// Changes the mark of an open key, wherever it is and however wide the mark.
    #[inline(never)]
    pub(crate) fn mark(
        &mut self,
        key: &G::Key,
        mark: Mark<G::Payoff>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let at = self.locate(key);
        let held = self.bytes();
        let marks = self.marks(at.in_array);
        if !marks.set(at.slot, mark) {
            let wider = Marks::<G::Payoff>::bytes_for(marks.len(), mark.width());
            meter.hold(held.saturating_add(wider))?;
            marks.widen(mark.width())?;
            marks.set(at.slot, mark);
        }
        Ok(())
    }

    /// Makes room for one more hashed key.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        let capacity = self.keys.next_capacity();
        let marks = Marks::<G::Payoff>::bytes_for(capacity, self.hashed.width());
        let growth = self.keys.growth().saturating_add(marks);

        if let Some(grid) = self.better_grid(growth, meter) {
            meter.took(Path::Array);
            let mut array = Marks::new(grid.cells(), self.width())?;
            for (row, first) in self.grid.rows_in(&grid) {
                array.copy(&self.array, row, first);
            }
            (self.grid, self.array) = (grid, array);
            self.relocate(self.keys.capacity())?;
            if !self.keys.is_full() {
                return Ok(());
            }
        }

        meter.hold(self.bytes().saturating_add(growth))?;
        self.relocate(capacity)
    }

    /// The width that holds every mark so far.
    fn width(&self) -> Width {
        self.array.width().max(self.hashed.width())
    }

    /// A grid that holds the hashed keys too, if it is better than a hash table of `growth` bytes.
    fn better_grid(&self, growth: usize, meter: &Meter<'_>) -> Option<Grid> {
        let mut hull = Hull::default();
        for point in self.keys.keys().filter_map(G::__coordinates) {
            hull.include(&point);
        }
        let grid = self.grid.covering(&hull)?;

        let bytes = Marks::<G::Payoff>::bytes_for(grid.cells(), self.width());
        let is_dense = worthwhile(bytes, self.array.bytes(), growth)
            && bytes.saturating_sub(LARGE) / LARGE_SPARSITY <= growth + self.array.bytes();
        // An array is never given up, so it must fit whatever the values turn out to be.
        let widest = Marks::<G::Payoff>::bytes_for(grid.cells(), Marks::<G::Payoff>::WIDEST);
        let room = meter.room().saturating_sub(self.bytes() + growth);
        (is_dense && widest <= room / 2).then_some(grid)
    }

    /// Moves each hashed mark to the array if that has a place for it, and else to a hash table of
    /// this capacity.
    fn relocate(&mut self, capacity: usize) -> Result<(), Error> {
        self.layout += 1;
        let mut hashed = Marks::new(capacity, self.hashed.width())?;
        self.keys.relocate(capacity, |key, (), from, to| {
            let mark = self.hashed.get(from);
            match G::__coordinates(key).and_then(|point| self.grid.index(&point)) {
                Some(index) => !self.array.set(index, mark),
                None => hashed.set(to, mark),
            }
        })?;
        self.hashed = hashed;
        Ok(())
    }
}
