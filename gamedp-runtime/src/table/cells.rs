//! The cells of a table.

use super::cell::{Cell, Stored, cell_bytes};
use super::growth::Work;
use super::monitor::Monitor;
use super::region::{Layout, Region};
use super::room::Scratch;
use super::shape::Shape;
use crate::arith::formula::unknown;
use crate::base::fault::Stop;
use std::ops::Range;

/// A game whose positions `S` are points with `D` coordinates, and the loops that fill its table.
pub trait Grid<S, V: Stored, const D: usize> {
    /// What the loops keep between fills.
    type Scratch: Scratch;

    /// The coordinates of `state`, modulo 2^64.
    fn point(state: &S) -> [i64; D];

    /// The table's sides.
    fn layout(&self) -> Result<Layout, Stop>;

    /// Fills `region`.
    fn fill(
        &self,
        region: &Region,
        dp: &mut Table<V>,
        scratch: &mut Self::Scratch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop>;
}

/// The values of the positions in a box. A cell is empty until it has its final value, so a wrong
/// order or a wrong side makes a read fail.
pub struct Table<V: Stored> {
    /// One of these two has the cells, and the other none.
    pub(crate) narrow: Vec<V::Narrow>,
    pub(crate) wide: Vec<V::Wide>,
    pub(crate) shape: Shape,
    /// The cells until the next poll.
    pub(crate) fuel: i64,
    /// Whether a wide cell has a score that is not small.
    pub(crate) has_large: bool,
    /// Whether the fill that is under way began with no cells.
    pub(crate) is_new: bool,
}

impl<V: Stored> Default for Table<V> {
    #[inline]
    fn default() -> Self {
        Self {
            narrow: Vec::new(),
            wide: Vec::new(),
            shape: Shape::NONE,
            fuel: 0,
            has_large: false,
            is_new: false,
        }
    }
}

/// The cells of a row that are yet to be filled. A *run* is some of them that follow one another.
pub struct Row<const D: usize> {
    /// The first of them.
    pub(crate) point: [i64; D],
    /// The coordinate that the row goes along. Any after it has two values, and no loop.
    axis: usize,
    pub(crate) left: i64,
}

impl<const D: usize> Row<D> {
    /// The values `span` of the coordinate that follows `outer`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn new(outer: &[i64], span: Range<i64>) -> Self {
        let (mut point, axis) = ([span.start; D], outer.len());
        point[..axis].copy_from_slice(outer);
        let left = span.end - span.start;
        Self { point, axis, left }
    }
}

/// What the loop over a run sees of a table. It is a copy, which the optimiser keeps in registers.
pub struct Cells<'a, V: Stored> {
    narrow: &'a mut [V::Narrow],
    wide: &'a mut [V::Wide],
    shape: Shape,
    has_large: &'a mut bool,
}

/// The test of the index also tells which kind of cell the table has.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read<V: Stored>(
    narrow: &[V::Narrow],
    wide: &[V::Wide],
    index: Option<usize>,
) -> Result<V, Stop> {
    let index = index.ok_or_else(unknown)?;
    let value = match narrow.get(index) {
        Some(&cell) => V::stored(cell),
        None => V::stored(*wide.get(index).ok_or_else(unknown)?),
    };
    value.ok_or_else(unknown)
}

impl<V: Stored> Cells<'_, V> {
    /// The same, for loops which know that the last of `D` coordinates has two values from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn in_pairs<const D: usize>(mut self, first: i64) -> Self {
        let Shape {
            low, lens, live, ..
        } = &mut self.shape;
        *live *= u64::from((low[D - 1], lens[D - 1]) == (first, 2));
        (low[D - 1], lens[D - 1]) = (first, 2);
        self
    }

    /// Runs `job` on them. That has to be inlined, so that each kind of cell gets a copy which knows its size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn by_kind(mut self, job: impl FnOnce(Self) -> Result<(), Stop>) -> Result<(), Stop> {
        if self.wide.is_empty() || cell_bytes::<V>()[0] == cell_bytes::<V>()[1] {
            self.wide = &mut [];
            return job(self);
        }
        self.narrow = &mut [];
        job(self)
    }

    /// The value at `point`, if the table has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<const D: usize>(&self, point: [i64; D]) -> Result<V, Stop> {
        read(self.narrow, self.wide, self.shape.place(point))
    }

    /// Gives the cell at `point` its value, or leaves it empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<const D: usize>(
        &mut self,
        point: [i64; D],
        value: Result<V, Stop>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (scores, index) = match (value, self.shape.index(point)) {
            (Ok(value), Some(index)) => (value.scores(), index),
            // The call gets a copy, so that the point itself needs no address.
            (value, _) => return monitor.fail(&{ point }, value.err().unwrap_or(Stop::UNKNOWN)),
        };
        match self.narrow.get_mut(index) {
            Some(cell) if V::Narrow::holds(scores) => {
                *cell = Cell::of(scores.mover, scores.opponent)
            }
            Some(_) => return Err(Stop::TOO_NARROW),
            None => {
                *self.wide.get_mut(index).ok_or_else(unknown)? =
                    Cell::of(scores.mover, scores.opponent);
                if !V::Wide::holds(scores) {
                    *self.has_large = true;
                }
            }
        }
        Ok(())
    }
}

impl<V: Stored> Table<V> {
    /// The value at `point`, if the table has it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get<const D: usize>(&self, point: [i64; D]) -> Result<V, Stop> {
        read(&self.narrow, &self.wide, self.shape.index(point))
    }

    /// The cells, for loops which know whether their table `may_roll`, and whether it `may_slant`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cells(&mut self, may_roll: bool, may_slant: bool) -> Cells<'_, V> {
        let (shape, is_so) = self.shape.simplified(may_roll, may_slant);
        Cells {
            narrow: if is_so { &mut self.narrow } else { &mut [] },
            wide: if is_so { &mut self.wide } else { &mut [] },
            shape,
            has_large: &mut self.has_large,
        }
    }

    /// Empties the cells with these indices.
    #[inline]
    pub(crate) fn erase(&mut self, cells: Range<usize>) {
        if self.wide.is_empty() {
            self.narrow[cells].fill(Cell::EMPTY);
        } else {
            self.wide[cells].fill(Cell::EMPTY);
        }
    }

    /// Starts on the next level. In a ring, that takes the place of the oldest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&mut self, level: i64) {
        if self.shape.is_rolling() {
            let cells = self.shape.turn_to(level, 1);
            self.erase(cells);
        }
    }

    /// Starts on a run of `row` with at `most` so many cells, and returns how many it has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open<const D: usize>(&mut self, row: &Row<D>, most: i64) -> i64 {
        let mut len = row.left.min(most);
        if row.axis == 0 && self.shape.is_rolling() {
            len = len.min(self.shape.levels_at_once(row.point[0]));
            let cells = self.shape.turn_to(row.point[0], len);
            self.erase(cells);
        }
        len
    }

    /// Takes the first `len` cells off `row`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close<const D: usize>(&mut self, row: &mut Row<D>, len: i64) {
        self.fuel -= len << (D - 1 - row.axis);
        row.point[row.axis] += len;
        row.left -= len;
    }

    /// The next run of `row`, for the caller to fill.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_run<const D: usize>(
        &mut self,
        row: &mut Row<D>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Range<i64>>, Stop> {
        self.poll_after(row, monitor)?;
        if row.left <= 0 {
            return Ok(None);
        }
        let (first, len) = (row.point[row.axis], self.open(row, self.fuel));
        self.close(row, len);
        Ok(Some(first..first + len))
    }

    /// Polls, if that is due after the latest run of `row`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn poll_after<const D: usize>(
        &mut self,
        row: &Row<D>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if self.fuel > 0 {
            return Ok(());
        }
        let mut latest = row.point;
        latest[row.axis] -= 1;
        self.poll(latest, monitor)
    }

    /// Reports the cells since the last poll, of which the `latest` is at this point.
    #[inline(never)]
    pub(crate) fn poll<const D: usize>(
        &mut self,
        latest: [i64; D],
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        // Library only.
        let read = |point: &[i64]| self.get::<D>(point.try_into().ok()?).ok().map(V::scores);
        // Library only. Otherwise `self.fuel = monitor.report(self.fuel)?;`
        self.fuel = monitor.report(self.fuel, Some(&latest), &read)?;
        Ok(())
    }

    /// Does `work` with the loops of `game`.
    pub(crate) fn fill<S, G: Grid<S, V, D>, const D: usize>(
        &mut self,
        game: &G,
        work: &Work,
        scratch: &mut G::Scratch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.make_room(work).ok_or_else(Stop::out_of_room)?;
        // Library only. Otherwise `self.fuel = monitor.report(0)?;`
        self.fuel = monitor.report(0, None, &|_| None)?;
        // A panic may leave a window half changed, so it must not survive one.
        let mut taken = std::mem::take(scratch);
        for part in work.parts() {
            game.fill(part, self, &mut taken, monitor)?;
        }
        *scratch = taken;
        // Library only.
        monitor.report(self.fuel, None, &|_| None)?;
        Ok(())
    }

    /// Makes room for `work`, unless the system refuses it.
    fn make_room(&mut self, work: &Work) -> Option<()> {
        self.is_new = work.added.is_none();
        if self.is_new {
            (self.narrow, self.wide, self.has_large) = Default::default();
            self.shape.live = 0;
        }
        if work.is_wide {
            self.shape.resize(&mut self.wide, &work.shape)
        } else {
            self.shape.resize(&mut self.narrow, &work.shape)
        }
    }
}
