//! Checked indexing, and `sum`.

use super::exact::{add, fit, sub};
use super::faults::out_of_bounds;
use super::int::{Int, Operand};
use crate::base::fault::Stop;
use std::fmt::Debug;
use std::ops::{Bound, Range, RangeBounds};
use std::slice::SliceIndex;

/// A slice, an array, a `Vec`, or a pointer to one.
#[diagnostic::on_unimplemented(
    message = "`sum` needs a slice, an array or a `Vec` of integers, but this is `{Self}`"
)]
pub trait Slice {
    /// The element type.
    type Item;

    /// The elements.
    fn items(&self) -> &[Self::Item];
}

macro_rules! slices {
    ($([$($generics:tt)*] $slice:ty;)*) => {$(
        impl<$($generics)*> Slice for $slice {
            type Item = T;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn items(&self) -> &[T] {
                self
            }
        }
    )*};
}
slices! {
    [T] [T];
    [T, const N: usize] [T; N];
    [T] Vec<T>;
    [T] Box<[T]>;
}

impl<S: Slice + ?Sized> Slice for &S {
    type Item = S::Item;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn items(&self) -> &[S::Item] {
        S::items(self)
    }
}

impl<S: Slice + ?Sized> Slice for &mut S {
    type Item = S::Item;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn items(&self) -> &[S::Item] {
        S::items(self)
    }
}

/// The two sides of `base[index]`.
pub struct Indexing<'a, S: ?Sized, I>(pub &'a S, pub I);

impl<S: Slice + ?Sized, I: SliceIndex<[S::Item]> + Clone + Debug> Indexing<'_, S, I> {
    /// The index, unless indexing would panic.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check(self) -> Result<I, Stop> {
        let items = self.0.items();
        match items.get(self.1.clone()) {
            Some(_) => Ok(self.1),
            None => Err(out_of_bounds(self.1, items.len())),
        }
    }
}

/// [`Indexing`] of anything else.
pub trait NotSlice<I> {
    /// The index: the check is left to the type.
    fn check(self) -> Result<I, Stop>;
}

impl<S: ?Sized, I> NotSlice<I> for Indexing<'_, S, I> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check(self) -> Result<I, Stop> {
        Ok(self.1)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn bounded(range: impl RangeBounds<usize> + Debug, len: usize) -> Result<Range<usize>, Stop> {
    let start = match range.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(start) => start.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let end = match range.end_bound() {
        Bound::Included(end) => end.checked_add(1),
        Bound::Excluded(&end) => Some(end),
        Bound::Unbounded => Some(len),
    };
    match (start, end) {
        (Some(start), Some(end)) if start <= end && end <= len => Ok(start..end),
        _ => Err(out_of_bounds(range, len)),
    }
}

/// `sum(items[range])`, one element at a time.
pub fn sum<S>(items: &S, range: impl RangeBounds<usize> + Debug) -> Result<i64, Stop>
where
    S: Slice + ?Sized,
    S::Item: Operand,
{
    let items = items.items();
    let part = &items[bounded(range, items.len())?];
    fit(part
        .iter()
        .try_fold(0, |total: i128, &item| add(total, item))?)
}

/// The running totals of an input, for `sum` in constant time.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PrefixSums {
    /// The difference of any two totals fits 64 bits.
    Narrow(Vec<i64>),
    /// Every total fits 128 bits.
    Wide(Vec<i128>),
    /// The elements are too large for either.
    #[default]
    Absent,
}

fn running_totals<T: Int>(items: &[impl Operand]) -> Option<Vec<T>> {
    let mut total = T::ZERO;
    let mut fits = true;
    let mut totals = Vec::with_capacity(items.len() + 1);
    totals.push(total);
    totals.extend(items.iter().map(|item| {
        let next = item
            .int()
            .wide()
            .and_then(|item| total.try_add(T::try_from(item).ok()?));
        fits &= next.is_some();
        total = next.unwrap_or(total);
        total
    }));
    fits.then_some(totals)
}

impl PrefixSums {
    /// Adds up `items`.
    pub fn new<S: Slice + ?Sized>(items: &S) -> Self
    where
        S::Item: Operand,
    {
        let items = items.items();
        if std::mem::size_of::<<S::Item as Operand>::Int>() <= 4 && items.len() < 1 << 29 {
            // These cannot come near the limit, so the loop needs no checks.
            let mut total = 0;
            let totals = items.iter().map(|item| {
                total += item.int().wide().unwrap_or(0) as i64;
                total
            });
            return Self::Narrow(std::iter::once(0).chain(totals).collect());
        }

        let small = |totals: &Vec<i64>| {
            totals
                .iter()
                .fold(0, |bits, total| bits | (total ^ (total << 1)))
                >= 0
        };

        running_totals(items)
            .filter(small)
            .map(Self::Narrow)
            .or_else(|| running_totals(items).map(Self::Wide))
            .unwrap_or(Self::Absent)
    }

    /// `sum(items[range])`, for the `items` that were added up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sum<S>(&self, items: &S, range: impl RangeBounds<usize> + Debug) -> Result<i64, Stop>
    where
        S: Slice + ?Sized,
        S::Item: Operand,
    {
        let range = bounded(range, items.items().len())?;
        match self {
            Self::Narrow(totals) => Ok(totals[range.end] - totals[range.start]),
            Self::Wide(totals) => fit(sub(totals[range.end], totals[range.start])?),
            Self::Absent => sum(items, range),
        }
    }

    /// The total of each number of first elements, for a fast path. It gives up on totals so large that the
    /// difference of two might not be an `i64`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn totals(&self) -> Result<&[i64], Stop> {
        match self {
            Self::Narrow(totals) => Ok(totals),
            _ => Err(Stop::UNKNOWN),
        }
    }
}
