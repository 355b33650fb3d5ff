//! The parts of a `split(..iterable)`, collected within the memory limit.

use crate::base::fault::{Cause, Stop};
use crate::base::limits::refused;
use crate::base::weigh::weigh;
use std::hash::Hash;

/// The positions that one move leaves.
pub struct Parts<S> {
    list: Vec<S>,
    /// The heap memory of the positions themselves.
    owned: usize,
    room: usize,
}

impl<S> Parts<S> {
    /// An empty list of at most `room` bytes.
    #[inline]
    #[must_use]
    pub fn new(room: usize) -> Self {
        Self {
            list: Vec::new(),
            owned: 0,
            room,
        }
    }

    /// Adds a part.
    ///
    /// # Errors
    /// When the list would pass its room, or the system refuses memory.
    #[inline]
    pub fn push(&mut self, part: S) -> Result<(), Stop>
    where
        S: Hash,
    {
        // A part of no size counts too, so that an endless list of them ends.
        self.owned += weigh(&part) + usize::from(size_of::<S>() == 0);
        if self.list.len() == self.list.capacity() || self.bytes() > self.room {
            self.grow()?;
        }
        self.list.push(part);
        Ok(())
    }

    fn grow(&mut self) -> Result<(), Stop> {
        let spare = self.room.saturating_sub(self.bytes()) / size_of::<S>().max(1);
        if spare == 0 {
            let text = "the parts of this split pass the memory limit; make fewer, \
                        or ask about a smaller position";
            return Err(Stop::fault(Cause::Limit(text.to_owned())));
        }

        let more = self.list.len().max(4).min(spare);
        self.list
            .try_reserve_exact(more)
            .map_err(|error| Stop::fault(Cause::Limit(refused(error).to_string())))
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<S>() + self.owned
    }

    /// The parts.
    #[inline]
    #[must_use]
    pub fn as_slice(&self) -> &[S] {
        &self.list
    }
}
