//! Where each cell of a table lies in memory.

use super::cell::Cell;
use super::region::{Coordinates, Region};
use crate::base::pages::will_fill;
use std::ops::Range;

/// A table of at most this many cells is emptied faster as a whole than level by level.
const TINY: u128 = 1 << 8;
/// A ring of levels with at most this many cells is filled several levels at a time.
const THIN: u64 = 2;
/// That many levels, in a large table.
const LEVELS_AT_ONCE: u64 = 1 << 10;

/// A box of cells, level after level. A table that rolls keeps its latest levels in a ring.
///
/// A narrow band along a diagonal would leave nearly all of its box empty. So an axis of the box may
/// be a form such as `j - i`: its own coordinate, plus multiples of those before.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) axes: usize,
    forms: [[i8; 8]; 8],
    is_slanted: bool,
    pub(crate) low: Coordinates,
    pub(crate) lens: [u64; 8],
    /// One less than the levels of the ring, or all ones.
    pub(crate) ring: u64,
    /// The levels that can be read: `live` of them, from `oldest` on.
    pub(crate) oldest: i64,
    pub(crate) live: u64,
    /// The cells of a level.
    pub(crate) level: u64,
    /// The levels of the ring that no move reaches back to.
    spare: u64,
}

impl Shape {
    /// That of no cells.
    pub(crate) const NONE: Self = Self {
        axes: 0,
        forms: [[0; 8]; 8],
        is_slanted: false,
        low: [0; 8],
        lens: [0; 8],
        ring: 0,
        oldest: 0,
        live: 0,
        level: 0,
        spare: 0,
    };

    /// The box around `region`.
    pub(crate) fn of(region: &Region) -> Self {
        let mut shape = Self {
            axes: region.axes,
            low: region.low,
            lens: [1; 8],
            ..Self::NONE
        };
        for c in 0..region.axes {
            shape.forms[c][c] = 1;
            shape.lens[c] = region.len(c) as u64;
        }
        // Only with bands.
        for side in region.sides.iter().filter(|side| region.is_band(side)) {
            let c = side.last;
            let (low, high) = region.extent(&side.normal);
            let len = (high - low + 1) as u64;
            if side.normal[c] == 1 && len < shape.lens[c] / 2 {
                (shape.forms[c], shape.low[c], shape.lens[c]) =
                    (side.normal.map(|it| it as i8), low, len);
                shape.is_slanted = true;
            }
        }
        shape.whole()
    }

    /// These `levels`, each with `len` cells from `start` on.
    pub(crate) fn rows(levels: Range<i64>, start: i64, len: usize) -> Self {
        let mut shape = Self {
            axes: 2,
            ..Self::NONE
        };
        shape.low[..2].copy_from_slice(&[levels.start, start]);
        shape.lens[..2].copy_from_slice(&[(levels.end - levels.start) as u64, len as u64]);
        shape.whole()
    }

    /// The same box with all of its levels.
    pub(crate) fn whole(mut self) -> Self {
        self.level = self.lens[1..self.axes]
            .iter()
            .copied()
            .fold(1, u64::saturating_mul);
        (self.ring, self.oldest, self.live) = (!0, self.low[0], self.lens[0]);
        self
    }

    /// Keeps only `reach` levels behind the newest, if that saves half the memory.
    pub(crate) fn roll(&mut self, reach: i128) {
        let reach = reach.clamp(0, 1 << 60) as u64;
        let ahead = if self.level <= THIN {
            self.lens[0] / 8
        } else {
            1
        };
        let levels = (reach + ahead.clamp(1, LEVELS_AT_ONCE)).next_power_of_two();
        if 2 * levels <= self.lens[0] && self.count() > TINY {
            (self.ring, self.live, self.spare) = (levels - 1, levels, levels - reach);
        }
    }

    /// The place of `level` among those in memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn slot(&self, level: i64) -> u64 {
        level.wrapping_sub(self.low[0]) as u64 & self.ring
    }

    /// How many levels from `first` on a ring can take in, side by side.
    #[inline]
    pub(crate) fn levels_at_once(&self, first: i64) -> i64 {
        self.spare.min(self.live - self.slot(first)) as i64
    }

    /// Lets `count` levels from `first` on take the place of a ring's oldest. Returns their cells, which
    /// the caller has to empty.
    #[inline]
    pub(crate) fn turn_to(&mut self, first: i64, count: i64) -> Range<usize> {
        self.oldest = first + count - self.live as i64;
        let start = self.slot(first) * self.level;
        start as usize..(start + count as u64 * self.level) as usize
    }

    /// The same, with constants for what a game's table never does, and whether that is so.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn simplified(mut self, may_roll: bool, may_slant: bool) -> (Self, bool) {
        let is_so = (may_roll || !self.is_rolling()) && (may_slant || !self.is_slanted);
        if !may_roll {
            (self.ring, self.oldest) = (!0, self.low[0]);
        }
        self.is_slanted &= may_slant;
        (self, is_so)
    }

    /// A box that holds this one and `region`. With `spare`, each side that has to move goes a quarter
    /// further, so that a table which grows by small steps is seldom copied.
    pub(crate) fn grown(mut self, region: &Region, spare: bool) -> Self {
        for c in 0..self.axes {
            let (first, last) = region.extent(&self.forms[c].map(i64::from));
            let (low, len) = (self.low[c], self.lens[c] as i64);
            let spare = if spare { len / 4 } else { 0 };
            let end = if last < low + len {
                low + len
            } else {
                last + 1 + spare
            };
            self.low[c] = if first < low { first - spare } else { low };
            self.lens[c] = (end - self.low[c]) as u64;
        }
        self.whole()
    }

    #[inline]
    pub(crate) fn is_rolling(&self) -> bool {
        self.ring != !0
    }

    /// How many cells are in memory.
    #[inline]
    pub(crate) fn count(&self) -> u128 {
        match self.level {
            u64::MAX => u128::MAX,
            level => u128::from(self.live) * u128::from(level),
        }
    }

    /// The index of the cell at `point`, if the table holds it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn index<const D: usize>(&self, point: [i64; D]) -> Option<usize> {
        let mut along = point;
        // Only with bands.
        if self.is_slanted {
            for c in 1..D {
                for outer in 0..c {
                    let factor = i64::from(self.forms[c][outer]);
                    along[c] = along[c].wrapping_add(factor.wrapping_mul(point[outer]));
                }
            }
        }
        if point[0].wrapping_sub(self.oldest) as u64 >= self.live {
            return None;
        }
        let mut index = self.slot(point[0]);
        for c in 1..D {
            let offset = along[c].wrapping_sub(self.low[c]) as u64;
            if offset >= self.lens[c] {
                return None;
            }
            index = index * self.lens[c] + offset;
        }
        Some(index as usize)
    }

    /// The same, or else a number past the last cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn place<const D: usize>(&self, point: [i64; D]) -> Option<usize> {
        // The end of a whole table of one coordinate is that of its cells.
        if D == 1 && !self.is_rolling() {
            return usize::try_from(self.slot(point[0])).ok();
        }
        self.index(point)
    }

    /// Becomes `grown`, and moves its `cells` there, unless the system refuses the memory.
    pub(crate) fn resize<C: Cell>(&mut self, cells: &mut Vec<C>, grown: &Self) -> Option<()> {
        let (old, count) = (cells.len(), usize::try_from(grown.count()).ok()?);
        // In place, the system has to supply only the pages that are new.
        cells.try_reserve_exact(count - old).ok()?;
        // Library only.
        will_fill(cells);
        cells.resize(count, C::EMPTY);

        let row = self.lens[grown.axes - 1] as usize;
        let mut end = old;
        while end > 0 && self.moved(end - row, grown) > end - row {
            let (start, place) = (end - row, self.moved(end - row, grown));
            cells.copy_within(start..end, place);
            cells[start..end.min(place)].fill(C::EMPTY);
            end = start;
        }
        *self = *grown;
        Some(())
    }

    /// Where the cell with this index is in the `grown` box.
    fn moved(&self, mut index: usize, grown: &Self) -> usize {
        let (mut moved, mut stride) = (0, 1);
        for c in (0..self.axes).rev() {
            moved +=
                stride * (index % self.lens[c] as usize + (self.low[c] - grown.low[c]) as usize);
            index /= self.lens[c] as usize;
            stride *= grown.lens[c] as usize;
        }
        moved
    }
}
