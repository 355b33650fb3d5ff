//! The positions that play reaches, each with a number.

use super::budget::{Budget, too_many};
use super::dense::{Grid, Hull, worthwhile};
use super::hash::{HashTable, hash};
use crate::arith::point::Point;
use crate::base::error::Error;
use crate::base::limits::{Path, repeated};
use std::hash::Hash;

/// No position.
const NONE: u32 = u32::MAX;
/// A move keeps the number of a position and one bit more in a `u32`.
const MOST_POSITIONS: usize = 1 << 31;

/// Positions are numbered from 0, in the order of insertion. Whatever else is known about one goes
/// in a list of the caller's, under that number.
pub(crate) struct PositionGraph<K> {
    /// The numbers of the keys in `grid`.
    cells: Vec<u32>,
    grid: Grid,
    /// The numbers of the other keys.
    hashed: HashTable<K, u32>,
    hull: Hull,
    len: usize,
}

impl<K> Default for PositionGraph<K> {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            grid: Grid::default(),
            hashed: HashTable::default(),
            hull: Hull::default(),
            len: 0,
        }
    }
}

impl<K: Clone + Eq + Hash> PositionGraph<K> {
    /// The graph of `keys`.
    pub(crate) fn of(keys: &[K]) -> Result<Self, Error> {
        let mut graph = Self::default();
        for key in keys {
            graph.insert(key)?;
        }
        Ok(graph)
    }

    pub(crate) fn find(&self, key: &K) -> Option<usize> {
        self.find_dense(key, |_| None)
    }

    /// The number of `key`, which is the next one if it is new.
    pub(crate) fn insert(&mut self, key: &K) -> Result<usize, Error> {
        if let Some(number) = self.find(key) {
            return Ok(number);
        }
        if self.hashed.is_full() {
            self.hashed.grow()?;
        }

        let number = self.next_number()?;
        self.put_hashed(key, number);
        Ok(number as usize)
    }

    /// [`find`](Self::find), in a graph that [`add_dense`](Self::add_dense) has filled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find_dense(&self, key: &K, point: impl Fn(&K) -> Option<Point>) -> Option<usize> {
        let number = match self.index(point(key)) {
            Some(index) => self.cells[index],
            None => *self.hashed.find(key, hash(key)).1?,
        };
        (number != NONE).then_some(number as usize)
    }

    /// Numbers a new key. Keys that have a `point` move to an array once they prove dense.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_dense(
        &mut self,
        key: &K,
        point: impl Fn(&K) -> Option<Point>,
        budget: &mut Budget<'_, '_>,
    ) -> Result<usize, Error> {
        let number = self.next_number()?;
        match self.index(point(key)) {
            Some(index) => self.cells[index] = number,
            None => self.add_outside(key, number, point, budget)?,
        }
        Ok(number as usize)
    }

    /// Its memory, without what the keys hold on the heap.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.hashed.bytes() + size_of_val(&self.cells[..])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, point: Option<Point>) -> Option<usize> {
        self.grid.index(&point?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_number(&mut self) -> Result<u32, Error> {
        if self.len == MOST_POSITIONS {
            return Err(too_many("positions", MOST_POSITIONS));
        }
        self.len += 1;
        Ok((self.len - 1) as u32)
    }

    fn put_hashed(&mut self, key: &K, number: u32) {
        let hash = hash(key);
        let slot = self.hashed.find(key, hash).0;
        self.hashed.put(slot, hash, key, number);
    }

    #[inline(never)]
    fn add_outside(
        &mut self,
        key: &K,
        number: u32,
        point: impl Fn(&K) -> Option<Point>,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        if let Some(point) = point(key) {
            self.hull.include(&point);
        }

        if self.hashed.is_full() {
            let others = budget.bytes - self.bytes();
            self.grow(&point, budget)?;
            budget.bytes = others + self.bytes();
        }

        match self.index(point(key)) {
            Some(index) => self.cells[index] = number,
            None => self.put_hashed(key, number),
        }
        Ok(())
    }

    /// Makes room in the hash table: by a larger grid if that is worthwhile, or else by more slots.
    #[cold]
    fn grow(
        &mut self,
        point: impl Fn(&K) -> Option<Point>,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        let growth = self.hashed.growth();
        budget.meter.hold(budget.bytes.saturating_add(growth))?;

        // A number is wider than the marks that `worthwhile` has in mind, so the grid has to be
        // fuller. It also leaves most of the memory to the moves.
        let spare = budget.meter.room() - budget.bytes - growth;
        let larger = self.grid.covering(&self.hull).filter(|grid| {
            let bytes = grid.cells().saturating_mul(size_of::<u32>());
            worthwhile(bytes, size_of_val(&self.cells[..]), growth / 4) && bytes <= spare / 8
        });

        // The first key alone says nothing about density.
        let may_move = self.hashed.capacity() > 0 && !budget.meter.settings.plain;
        if let Some(grid) = larger.filter(|_| may_move) {
            budget.meter.took(Path::Array);
            self.move_to(grid, point)?;
        }
        if self.hashed.is_full() {
            self.hashed.grow()?;
        }
        Ok(())
    }

    fn move_to(&mut self, grid: Grid, point: impl Fn(&K) -> Option<Point>) -> Result<(), Error> {
        let mut cells = repeated(NONE, grid.cells())?;
        for (row, first) in self.grid.rows_in(&grid) {
            cells[first..][..row.len()].copy_from_slice(&self.cells[row]);
        }
        self.cells = cells;
        self.grid = grid;

        let capacity = self.hashed.capacity();
        self.hashed.rebuild(capacity, |key, &number| {
            let index = point(key).and_then(|point| grid.index(&point));
            index.map(|index| self.cells[index] = number).is_none()
        })
    }
}
