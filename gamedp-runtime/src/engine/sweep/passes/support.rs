//! What generated passes call, apart from their block.
//!
//! A value that is the same along a row is an `i64` below [`SMALL`], so that short sums of them
//! cannot overflow. One that varies is a `Number`, and a [`Size`] bounds it before the loop starts.

use crate::arith::place::{Item, Place};
use crate::arith::slice::Slice;
use crate::base::cpu::{Cpu, Job};
use crate::base::fault::Stop;
use crate::base::number::Size;
use crate::goal::lane::Merge;

/// Leaves room below 2^61 for 15 terms with factors up to 4, which is all that the compiler writes
/// unchecked.
const SMALL: i64 = 1 << 55;
/// The most items of a list. A pass for each of more would take seconds for one block.
const MOST_ITEMS: usize = 1 << 16;

/// `value`, if it is small.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn small(value: i64) -> Option<i64> {
    (value.wrapping_add(SMALL) as u64 <= 2 * SMALL as u64).then_some(value)
}

/// An exact value, if it is small.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn narrowed(value: i128) -> Option<i64> {
    small(value.try_into().ok()?)
}

/// `a * b`, if it is small.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn product(a: i64, b: i64) -> Option<i64> {
    small(a.checked_mul(b)?)
}

/// The value of a formula of the inputs, if it is small.
pub fn parameter(formula: impl FnOnce() -> Result<i128, Stop>) -> Option<i64> {
    narrowed(formula().ok()?)
}

/// Goes on if `condition` holds.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn check(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// One of two values, without a branch.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn select<T>(condition: bool, yes: T, no: T) -> T {
    if condition { yes } else { no }
}

/// `link`, and then the running best of a ray where that is known.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn then<L: Merge>(link: L::Best, running: Option<&[L::Best]>, at: usize) -> L::Best {
    running.map_or(link, |running| L::after(link, running[at]))
}

/// The greatest of some sizes.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn largest_of<const N: usize>(sizes: [Size; N]) -> Size {
    sizes.into_iter().fold(Size(0), Size::max)
}

/// The items of a loop over the inputs, each as its `N` numbers.
pub struct List<const N: usize>(Vec<[i64; N]>);

impl<const N: usize> List<N> {
    /// Adds an item.
    pub fn push(&mut self, numbers: [Result<i128, Stop>; N]) -> Result<(), Stop> {
        let mut item = [0; N];
        for (part, number) in item.iter_mut().zip(numbers) {
            *part = narrowed(number?).ok_or(Stop::UNKNOWN)?;
        }
        if self.0.len() == MOST_ITEMS || self.0.try_reserve(1).is_err() {
            return Err(Stop::UNKNOWN);
        }
        self.0.push(item);
        Ok(())
    }
}

/// The items that `collect` pushes.
pub fn list<const N: usize>(
    collect: impl FnOnce(&mut List<N>) -> Result<(), Stop>,
) -> Option<Vec<[i64; N]>> {
    let mut list = List(Vec::new());
    collect(&mut list).ok().map(|()| list.0)
}

/// The size of the largest item at `places`, unless there are more than `budget` to look at.
pub fn largest<'a, T: Item + 'a>(
    places: impl Iterator<Item = Place<'a, T>> + Clone,
    budget: usize,
) -> Option<Size> {
    let measure = || Cpu::Avx512.run(Largest(places.clone().map(Place::get)));
    T::SIZE.or_else(|| (places.clone().count() <= budget).then(measure))
}

/// The length of the longest slice at `places`, unless there are more than `budget` to look at.
pub fn longest<'a, T: Slice + ?Sized + 'a>(
    places: impl Iterator<Item = Place<'a, T>> + Clone,
    budget: usize,
) -> Option<Size> {
    check(places.clone().count() <= budget)?;
    Some(Size(
        places
            .map(|place| place.items().len() as u64)
            .max()
            .unwrap_or(0),
    ))
}

struct Largest<I>(I);

impl<T: Item, I: Iterator<Item = T>> Job for Largest<I> {
    type Output = Size;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> Size {
        let widen = |(least, greatest): (T, T), item: T| (least.min(item), greatest.max(item));
        let (least, greatest) = self.0.fold((T::default(), T::default()), widen);
        let size = least
            .exact()
            .unsigned_abs()
            .max(greatest.exact().unsigned_abs());
        Size(size.try_into().unwrap_or(u64::MAX))
    }
}
