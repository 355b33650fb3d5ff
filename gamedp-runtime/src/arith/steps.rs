//! A `for` over a range, cut to the values for which the move can exist.

use super::exact::Wide;
use super::int::Int;
use crate::fault::{Cause, Site, Stop};
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// The values of a range of `T`, which has at most 64 bits unless the range is left whole.
pub struct Steps<T> {
    first: Wide,
    last: Wide,
    int: PhantomData<T>,
}

impl<T: Int> Steps<T> {
    /// The values of `range`. An open range runs one past its type, where [`Steps::up`] fails.
    #[inline(always)]
    pub fn new(range: impl RangeBounds<T>, site: Site) -> Result<Self, Stop> {
        let wide = |end: &T| super::exact::of(*end, site);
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
        Ok(Self { first, last, int: PhantomData })
    }

    /// Drops the values below `first`.
    #[inline(always)]
    pub fn at_least(&mut self, first: Wide) {
        self.first = self.first.max(first);
    }

    /// Drops the values above `last`.
    #[inline(always)]
    pub fn at_most(&mut self, last: Wide) {
        self.last = self.last.min(last);
    }

    /// The least value left.
    #[inline(always)]
    #[must_use]
    pub fn first(&self) -> Wide {
        self.first
    }

    /// The greatest value left.
    #[inline(always)]
    #[must_use]
    pub fn last(&self) -> Wide {
        self.last
    }

    /// Takes the least value.
    #[inline(always)]
    pub fn up(&mut self, site: Site) -> Result<Option<T>, Stop> {
        if self.first > self.last {
            return Ok(None);
        }
        if self.first >= T::MAX.saturating_add(1) {
            return Err(ran_out::<T>(site));
        }
        self.first += 1;
        Ok(Some(T::truncate(self.first - 1)))
    }

    /// Takes the greatest value.
    #[inline(always)]
    pub fn down(&mut self, _: Site) -> Result<Option<T>, Stop> {
        if self.first > self.last {
            return Ok(None);
        }
        self.last -= 1;
        Ok(Some(T::truncate(self.last + 1)))
    }
}

#[cold]
fn ran_out<T: Int>(site: Site) -> Stop {
    let text = format!("this open range passes the end of `{}` before its `while` ends it", T::NAME);
    Stop::fault(site, Cause::Arithmetic(text))
}
