//! The limits of a graph of positions.

use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{Meter, refused};

/// The size of a new list: enough for most small questions.
const FIRST_BYTES: usize = 128;

/// The memory of a graph and of the lists beside it. It is tested only when one of them grows.
pub(crate) struct Budget<'a, 'm> {
    pub meter: &'a mut Meter<'m>,
    pub bytes: usize,
}

impl Budget<'_, '_> {
    /// Makes sure that `list` can take one more item.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>) -> Result<(), Error> {
        if list.len() < list.capacity() {
            Ok(())
        } else {
            self.double(list)
        }
    }

    #[cold]
    #[inline(never)]
    fn double<T>(&mut self, list: &mut Vec<T>) -> Result<(), Error> {
        let least = FIRST_BYTES.div_ceil(size_of::<T>().max(1));
        let more = list.len().max(least);
        self.bytes = self.bytes.saturating_add(more * size_of::<T>());
        self.meter.hold(self.bytes)?;
        list.try_reserve_exact(more).map_err(refused)
    }
}

/// The error for a graph whose `items` cannot all be numbered.
#[cold]
pub(super) fn too_many(items: &str, most: usize) -> Error {
    Error::new(
        ErrorKind::Limit,
        format!(
            "it needs more than {most} {items}, the most that a game with `forever` can have \
             under any limit; ask about a smaller position"
        ),
    )
}
