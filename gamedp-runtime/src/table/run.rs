//! What a game's passes work on: a run of cells, and the cells that were filled before it.

use super::cell::Cell;
use super::lane::Lane;
use super::region::cut;
use super::shape::Shape;
use crate::arith::formula::check;
use crate::base::fault::Stop;
use std::ops::Range;

/// Some cells of a run, by their distance from its first. There is at least one.
#[derive(Clone, Copy)]
pub struct Span {
    /// The least distance.
    pub first: i64,
    /// The greatest.
    pub last: i64,
}

impl Span {
    /// How many cells it has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn count(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    /// Its cells with `value + slope * distance >= 0`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn keep(self, value: i64, slope: i64) -> Option<Self> {
        let (first, last) = cut((self.first, self.last), -slope, value);
        (first <= last).then_some(Self { first, last })
    }

    /// Its part of `cells`, which start with the run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of<C>(self, cells: &mut [C]) -> &mut [C] {
        &mut cells[self.first as usize..][..self.count()]
    }

    /// The `items` at `index + slope * distance` for its cells, in their own order. The slope is 1 or -1.
    ///
    /// If all are past an end, it gives others. Only a move that a guard or a check rules out has such an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn slice<T>(self, items: &[T], index: i64, slope: i64) -> Result<&[T], Stop> {
        let start = index + if slope > 0 { self.first } else { -self.last };
        let (len, count) = (items.len() as i64, self.count() as i64);
        let start = if start >= len || start + count <= 0 {
            0
        } else {
            start
        };
        check(start >= 0 && start + count <= len)?;
        Ok(&items[start as usize..][..self.count()])
    }
}

/// The `k` with `value + factor * k >= 0` for each of `rows`, whose factors have both signs.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn turns<const N: usize>(rows: [(i64, i64); N]) -> Range<i64> {
    let mut ends = (i64::MIN, i64::MAX);
    for (value, factor) in rows {
        ends = cut(ends, -factor, value);
    }
    ends.0..ends.1 + 1
}

/// How many of the first `cells` are wins.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn wins<C: Cell>(cells: &[C]) -> usize {
    let win = C::of(1, 0);
    let are_wins = |part: &&[C]| part.iter().fold(true, |all, it| all & (*it == win));
    let count = 16 * cells.chunks_exact(16).take_while(are_wins).count();
    count + cells[count..].iter().take_while(|it| **it == win).count()
}

/// The cells on both sides of a gap, in which the run lies. The passes have a copy of the shape, and others borrow it.
#[derive(Clone, Copy)]
pub struct Filled<'a, C, S = &'a Shape> {
    before: &'a [C],
    after: &'a [C],
    /// The index of the first cell after the gap.
    resumes: usize,
    shape: S,
}

impl<'a, C> Filled<'a, C> {
    /// `cells` without `gap`, and the cells of the gap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn around(
        cells: &'a mut [C],
        shape: &'a Shape,
        gap: Range<usize>,
    ) -> (Self, &'a mut [C]) {
        let (before, rest) = cells.split_at_mut(gap.start);
        let (inside, after) = rest.split_at_mut(gap.len());
        (
            Self {
                before,
                after,
                resumes: gap.end,
                shape,
            },
            inside,
        )
    }
}

impl<'a, C: Cell> Filled<'a, C, Shape> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starting_at(&self, index: usize) -> Option<&'a [C]> {
        match index.checked_sub(self.resumes) {
            Some(index) => self.after.get(index..),
            None => self.before.get(index..),
        }
    }

    /// The cell at `point`, or an empty one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn cell<const D: usize>(&self, point: [i64; D]) -> C {
        let Some(index) = self.shape.place(point) else {
            return C::EMPTY;
        };
        let after = || self.after.get(index.wrapping_sub(self.resumes));
        self.before
            .get(index)
            .or_else(after)
            .map_or(C::EMPTY, |cell| *cell)
    }

    /// The cells at the distances `span` from `point`, along its row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn row<const D: usize>(&self, mut point: [i64; D], span: Span) -> Result<&'a [C], Stop> {
        point[D - 1] += span.first;
        let start = self.shape.index(point);
        point[D - 1] += span.last - span.first;
        let cells = self
            .shape
            .index(point)
            .and(start)
            .and_then(|start| self.starting_at(start));
        cells
            .and_then(|cells| cells.get(..span.count()))
            .ok_or(Stop::UNKNOWN)
    }
}

/// The cells that the passes fill. Each has the best move so far, until the last pass gives it its value.
pub struct Run<'a, C, const D: usize> {
    /// Its first cell.
    pub point: [i64; D],
    filled: &'a Filled<'a, C>,
    pub(crate) out: &'a mut [C],
    /// Whether a pass has begun. Until then, the cells hold anything.
    has_begun: bool,
    /// Whether one pass has given every cell a move, and how many have not shown their results to be small.
    is_covered: bool,
    unvouched: usize,
}

impl<'a, C: Lane, const D: usize> Run<'a, C, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(point: [i64; D], filled: &'a Filled<'a, C>, out: &'a mut [C]) -> Self {
        Self {
            point,
            filled,
            out,
            has_begun: false,
            is_covered: false,
            unvouched: 0,
        }
    }

    /// The cells that the moves may read, for passes which know whether their table `may_roll`, and whether it `may_slant`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn filled(&self, may_roll: bool, may_slant: bool) -> Filled<'a, C, Shape> {
        let Filled {
            before,
            after,
            resumes,
            shape,
        } = *self.filled;
        let (shape, is_so) = shape.simplified(may_roll, may_slant);
        let [before, after] = if is_so { [before, after] } else { [&[][..]; 2] };
        Filled {
            before,
            after,
            resumes,
            shape,
        }
    }

    /// Ends it before `value + slope * distance >= 0` changes from what it is at the first cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn steady(&mut self, value: i64, slope: i64) {
        if (value >= 0) == (slope < 0) {
            let room = if value >= 0 { value } else { -1 - value };
            self.shorten(room / slope.abs() + 1);
        }
    }

    /// All of its cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn whole(&self) -> Span {
        Span {
            first: 0,
            last: self.out.len() as i64 - 1,
        }
    }

    /// Leaves all but `count` cells to the next run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shorten(&mut self, count: i64) {
        let count = count.clamp(1, self.out.len() as i64) as usize;
        self.out = &mut std::mem::take(&mut self.out)[..count];
    }

    /// The cells `span`, for a pass. One that `overwrites` them does not read them, and comes first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin(&mut self, span: Span, overwrites: bool) -> &mut [C] {
        if !self.has_begun && (!overwrites || span.count() < self.out.len()) {
            self.out.fill(C::EMPTY);
        }
        self.has_begun = true;
        self.unvouched += 1;
        span.of(self.out)
    }

    /// Ends a pass that gave each cell of `span` a move, with the `marks` of its results.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn vouch(&mut self, span: Span, marks: C) {
        self.is_covered |= span.count() == self.out.len();
        self.unvouched -= usize::from(marks.is_clear());
    }

    /// Whether every cell has its value already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.is_covered && self.unvouched == 0
    }
}

/// A bound on the `size` of each of `items`. They use up the `budget`, so that a small question does not
/// read a large input.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn largest<T>(
    items: &[T],
    budget: &mut i64,
    size: impl Fn(&T, &mut i64) -> Result<u64, Stop>,
) -> Result<u64, Stop> {
    *budget -= items.len().min(1 << 30) as i64;
    check(*budget >= 0)?;
    let mut bits = 0;
    for item in items {
        // Unlike a maximum, this is one instruction in any vector unit.
        bits |= size(item, budget)?;
    }
    Ok(bits)
}
