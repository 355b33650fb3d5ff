//! The memory that a fill keeps beside its cells.

use crate::base::fault::Stop;

/// What the loops keep from one fill of a table to the next.
pub trait Scratch: Default {
    /// Its memory. It has none until the loops have used it.
    // Library only.
    fn bytes(&self) -> usize;
}

impl Scratch for () {
    // Library only.
    fn bytes(&self) -> usize {
        0
    }
}

/// The bytes that some lists hold, and the most that they may.
#[derive(Default)]
pub struct Room {
    pub(crate) used: usize,
    pub(crate) most: usize,
    is_spent: bool,
}

impl Room {
    /// Lets `items` hold `len` of them.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, len: usize) -> Option<()> {
        let before = items.capacity();
        if len > before {
            let more = len.max(2 * before) - before;
            let used = self
                .used
                .saturating_add(more.saturating_mul(std::mem::size_of::<T>()));
            self.is_spent = used > self.most
                || items
                    .try_reserve_exact(before + more - items.len())
                    .is_err();
            (!self.is_spent).then_some(())?;
            self.used = used;
        }
        Some(())
    }

    /// Why a window has given up: for memory, or at a cell with no value.
    #[cold]
    pub(crate) fn failure(&mut self) -> Stop {
        if std::mem::take(&mut self.is_spent) {
            Stop::out_of_room()
        } else {
            Stop::UNKNOWN
        }
    }
}
