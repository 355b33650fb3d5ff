//! Where each cell of a table lies in memory.

use super::region::{Coordinates, Region};
use crate::arith::formula::combine;

/// A box of cells, level after level. A table that rolls keeps its latest levels in a ring.
///
/// A narrow band along a diagonal would leave nearly all of its box empty. So an axis of the box may
/// be a form such as `j - i`: its own coordinate, plus multiples of those before.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) axes: usize,
    forms: [Coordinates; 8],
    is_slanted: bool,
    pub(crate) low: Coordinates,
    pub(crate) lens: [u64; 8],
    /// One less than the levels of the ring, or all ones.
    pub(crate) ring: u64,
    /// The levels that can be read: `live` of them, from `oldest` on.
    pub(crate) oldest: i64,
    pub(crate) live: u64,
}

impl Shape {
    /// The box around `region`.
    pub(crate) fn of(region: &Region) -> Self {
        let mut shape = Self {
            axes: region.axes,
            low: region.low,
            lens: [1; 8],
            ring: !0,
            ..Self::default()
        };
        for c in 0..region.axes {
            shape.forms[c][c] = 1;
            shape.lens[c] = region.len(c) as u64;
        }
        for &(c, side) in &region.slanted {
            let form = side.normal.map(|factor| factor * side.normal[c].signum());
            let (low, high) = region.extent(&form);
            let len = (high - low + 1) as u64;
            if form[c] == 1 && len < shape.lens[c] / 2 {
                (shape.forms[c], shape.low[c], shape.lens[c]) = (form, low, len);
                shape.is_slanted = true;
            }
        }
        (shape.oldest, shape.live) = (shape.low[0], shape.lens[0]);
        shape
    }

    /// Keeps only `reach` levels behind the newest, if that saves half the memory.
    pub(crate) fn roll(&mut self, reach: i128) {
        let levels = (reach.clamp(0, 1 << 60) as u64 + 1).next_power_of_two();
        if 2 * levels <= self.lens[0] {
            (self.ring, self.live) = (levels - 1, levels);
        }
    }

    /// A box that holds this one and `region`. With `spare`, each side that has to move goes a quarter
    /// further, so that a table which grows by small steps is seldom copied.
    pub(crate) fn grown(mut self, region: &Region, spare: bool) -> Self {
        for c in 0..self.axes {
            let (first, last) = region.extent(&self.forms[c]);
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
        (self.oldest, self.live) = (self.low[0], self.lens[0]);
        self
    }

    pub(crate) fn is_rolling(&self) -> bool {
        self.ring != !0
    }

    /// How many cells are in memory.
    pub(crate) fn count(&self) -> u128 {
        let lens = self.lens[1..].iter();
        lens.fold(self.live.into(), |count, &len| {
            count.saturating_mul(len.into())
        })
    }

    /// The index of the cell at `point`, if the table holds it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn index<const D: usize>(&self, point: [i64; D]) -> Option<usize> {
        let mut along = point;
        if self.is_slanted {
            for c in 1..D {
                along[c] = combine(&self.forms[c], point);
            }
        }
        if point[0].wrapping_sub(self.oldest) as u64 >= self.live {
            return None;
        }
        let mut index = point[0].wrapping_sub(self.low[0]) as u64 & self.ring;
        for c in 1..D {
            let offset = along[c].wrapping_sub(self.low[c]) as u64;
            if offset >= self.lens[c] {
                return None;
            }
            index = index * self.lens[c] + offset;
        }
        Some(index as usize)
    }

    /// Where the cell with this index is in the `grown` box.
    pub(crate) fn moved(&self, mut index: usize, grown: &Self) -> usize {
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
