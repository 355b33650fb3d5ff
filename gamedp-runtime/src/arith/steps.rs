//! A `for` over a range, cut to the values for which the move can exist.

use super::exact::exact;
use super::faults::{endless, ran_out};
use super::int::Int;
use crate::base::fault::Stop;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// A loop that takes 2 to this power values at one position is taken for one that would never end.
const MOST_TURNS: u32 = 30;

/// The values of a range of `T`, which has at most 64 bits unless the range is left whole.
pub struct Steps<T> {
    first: i128,
    last: i128,
    /// How many more values it may take.
    turns: u32,
    int: PhantomData<T>,
}

impl<T: Int> Steps<T> {
    /// The values of `range`. An open range runs one past its type, where [`Steps::up`] fails.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(range: impl RangeBounds<T>) -> Result<Self, Stop> {
        let wide = |end: &T| exact(*end);
        let first = match range.start_bound() {
            Bound::Included(first) => wide(first)?,
            Bound::Excluded(before) => wide(before)?.saturating_add(1),
            Bound::Unbounded => T::MIN,
        };
        let last = match range.end_bound() {
            Bound::Included(last) => wide(last)?,
            Bound::Excluded(after) => wide(after)?.saturating_sub(1),
            Bound::Unbounded => T::MAX.saturating_add(1),
        };

        Ok(Self {
            first,
            last,
            turns: 1 << MOST_TURNS,
            int: PhantomData,
        })
    }

    /// Drops the values below `first`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at_least(&mut self, first: i128) {
        self.first = self.first.max(first);
    }

    /// Drops the values above `last`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at_most(&mut self, last: i128) {
        self.last = self.last.min(last);
    }

    /// The least value left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn first(&self) -> i128 {
        self.first
    }

    /// The greatest value left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn last(&self) -> i128 {
        self.last
    }

    /// Takes the least value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up(&mut self) -> Result<Option<T>, Stop> {
        if self.first > self.last {
            return Ok(None);
        }
        if self.first >= T::MAX.saturating_add(1) {
            return Err(ran_out::<T>());
        }
        self.turns = self.turns.checked_sub(1).ok_or_else(endless)?;
        self.first += 1;
        Ok(Some(T::truncate(self.first - 1)))
    }

    /// Takes the greatest value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down(&mut self) -> Result<Option<T>, Stop> {
        if self.first > self.last {
            return Ok(None);
        }
        self.turns = self.turns.checked_sub(1).ok_or_else(endless)?;
        self.last -= 1;
        Ok(Some(T::truncate(self.last + 1)))
    }
}

/// The same values, for a loop that skips none once it has started. It counts in registers.
pub struct Counter<T> {
    least: T,
    greatest: T,
    left: u32,
    /// What goes wrong once those are used up, if the range has more.
    overrun: Option<fn() -> Stop>,
}

impl<T: Int> Counter<T> {
    /// The values of `steps`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn new(steps: Steps<T>) -> Self {
        let end = steps.last.min(T::MAX);
        let count = end.saturating_sub(steps.first).saturating_add(1);
        let overrun: Option<fn() -> Stop> = if count > steps.turns.into() {
            Some(endless)
        } else if steps.last > end && steps.first <= steps.last {
            Some(ran_out::<T>)
        } else {
            None
        };
        Self {
            least: T::truncate(steps.first),
            greatest: T::truncate(end),
            left: count.clamp(0, steps.turns.into()) as u32,
            overrun,
        }
    }

    /// Counts a value. Returns whether there was one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count(&mut self) -> Result<bool, Stop> {
        if self.left == 0 {
            return self.overrun.map_or(Ok(false), |fail| Err(fail()));
        }
        self.left -= 1;
        Ok(true)
    }

    /// Takes the least value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up(&mut self) -> Result<Option<T>, Stop> {
        let value = self.count()?.then_some(self.least);
        self.least = self.least.successor();
        Ok(value)
    }

    /// Takes the greatest value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down(&mut self) -> Result<Option<T>, Stop> {
        let value = self.count()?.then_some(self.greatest);
        self.greatest = self.greatest.predecessor();
        Ok(value)
    }
}

/// The values of `range`, whose type has at most 64 bits. Unlike its own iterator, this has one test in its loop.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn closed<T: Int>(range: RangeInclusive<T>) -> impl Iterator<Item = T> {
    let (first, last) = range.into_inner();
    let count = last.wide().unwrap_or(0) - first.wide().unwrap_or(0) + 1;
    let mut next = first;
    (0..count.clamp(0, u64::MAX.into()) as u64).map(move |_| {
        let value = next;
        next = next.successor();
        value
    })
}

#[cfg(test)]
mod tests {
    use super::Steps;

    #[test]
    fn a_loop_runs_out_of_turns() {
        let mut steps = Steps {
            turns: 2,
            ..Steps::new(5..u64::MAX).ok().unwrap()
        };
        assert_eq!(
            (steps.up().ok(), steps.down().ok()),
            (Some(Some(5)), Some(Some(u64::MAX - 1)))
        );
        assert!(steps.up().is_err() && steps.down().is_err());
    }
}
