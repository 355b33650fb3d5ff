//! How a search and its table report their memory and their work.

use crate::base::fault::Stop;
use crate::base::pages::will_fill;
use std::mem::size_of;

/// The steps between two reports: enough to hide their cost, and far fewer than between two calls of
/// a progress callback.
pub const REPORT_STEPS: u64 = 1 << 10;

/// The limits of one question. By default there are none.
pub trait Allowance {
    /// Counts bytes that are about to be allocated.
    fn claim(&self, _bytes: usize) -> Result<(), Stop> {
        Ok(())
    }

    /// Forgets bytes that have been freed.
    fn release(&self, _bytes: usize) {}

    /// The bytes that may still be claimed.
    fn unclaimed(&self) -> usize {
        1 << 31
    }

    /// Whether a table may move its keys to an array.
    fn allows_array(&self) -> bool {
        true
    }

    /// Counts new positions and steps. Returns after how many more steps it wants to hear again.
    fn spend(&self, _positions: u64, _steps: u64) -> Result<u64, Stop> {
        Ok(REPORT_STEPS)
    }

    /// Forgets an attempt that was given up, but for the bytes that it has kept.
    fn start_again(&self, _bytes: usize) {}
}

impl Allowance for () {}

/// Makes sure that `list` can take `more` items.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn make_space<T>(list: &mut Vec<T>, more: usize, limits: &dyn Allowance) -> Result<(), Stop> {
    // Library only. Otherwise `list.try_reserve(more).map_err(|_| Stop::out_of_room())?;`
    if list.capacity() - list.len() < more {
        return enlarge(list, more, limits);
    }
    Ok(())
}

#[cold]
fn enlarge<T>(list: &mut Vec<T>, more: usize, limits: &dyn Allowance) -> Result<(), Stop> {
    let more = claim_items([list.len(), list.capacity()], more, size_of::<T>(), limits)?;
    if list.try_reserve_exact(more).is_err() {
        return Err(Stop::out_of_room());
    }
    will_fill(list);
    Ok(())
}

/// Claims at least `more` items of this `size` for a list, and returns how many.
#[inline(never)]
fn claim_items(
    [len, capacity]: [usize; 2],
    more: usize,
    size: usize,
    limits: &dyn Allowance,
) -> Result<usize, Stop> {
    // A short list starts with enough for most small questions.
    let more = more.max(len / 2 + 512 / (size + 1));
    limits
        .claim((len + more - capacity).saturating_mul(size))
        .map(|()| more)
}

/// The bytes of `list`, without what its items own.
#[inline]
pub fn list_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
