//! The integers in a standard collection or range, for a description of `items.contains(&x)`.

use super::formula::end;
use super::int::Int;
use super::int::wide;
use crate::base::fault::Stop;
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::{self, Bound, RangeBounds};

/// The first and the last of some consecutive integers.
pub type Consecutive = (i128, i128);

/// Past every integer of 64 bits.
const UNBOUNDED_END: i128 = 1 << 70;
/// The most items that are listed. A description has room for no more intervals.
const MOST_ITEMS: usize = 1 << 20;

/// A standard type whose `contains` tests for its items.
pub trait Collection {
    /// The type of an item.
    type Item;

    /// Its items, in any order, unless they are too many.
    fn runs(&self) -> Option<Vec<Consecutive>>;
}

macro_rules! listed {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<T: Int, $($generics)*> Collection for $ty {
            type Item = T;

            fn runs(&self) -> Option<Vec<Consecutive>> {
                let run = |&item: &T| (wide(item), wide(item));
                (self.len() <= MOST_ITEMS).then(|| self.iter().map(run).collect())
            }
        }
    )*};
}
listed!([] [T], [const N: usize] [T; N], [] Vec<T>, [] Box<[T]>, [] VecDeque<T>, [] BTreeSet<T>, [S] HashSet<T, S>);

macro_rules! ranges {
    ($($range:ident),*) => {$(
        impl<T: Int> Collection for ops::$range<T> {
            type Item = T;

            fn runs(&self) -> Option<Vec<Consecutive>> {
                let as_wide = |end: Bound<&T>| match end {
                    Bound::Included(end) => Bound::Included(wide(*end)),
                    Bound::Excluded(end) => Bound::Excluded(wide(*end)),
                    Bound::Unbounded => Bound::Unbounded,
                };
                let ends = (as_wide(self.start_bound()), as_wide(self.end_bound()));
                let [first, last] = [-1, 1].map(|sign| sign * end(ends, sign).unwrap_or(UNBOUNDED_END));
                // An inclusive range that has been run through keeps its ends, and has no items.
                let is_empty = T::try_from(first).is_ok_and(|first| !self.contains(&first));
                Some(vec![(first, last); usize::from(first <= last && !is_empty)])
            }
        }
    )*};
}
ranges!(Range, RangeInclusive, RangeFrom);

impl<C: Collection + ?Sized> Collection for &C {
    type Item = C::Item;

    fn runs(&self) -> Option<Vec<Consecutive>> {
        C::runs(self)
    }
}

/// Items that the rules compare with a `T`. Literals among them get their type back this way.
pub struct Members<'a, T, C: ?Sized>(pub T, pub &'a C);

impl<T: Int, C: Collection<Item = T> + ?Sized> Members<'_, T, C> {
    /// The items, as runs in any order.
    pub fn runs(self) -> Result<Vec<Consecutive>, Stop> {
        self.1.runs().ok_or(Stop::UNKNOWN)
    }
}

/// [`Members`] of any other type.
pub trait NotCollection: Sized {
    /// The description gives up.
    fn runs(self) -> Result<Vec<Consecutive>, Stop> {
        Err(Stop::UNKNOWN)
    }
}

impl<T, C: ?Sized> NotCollection for Members<'_, T, C> {}
