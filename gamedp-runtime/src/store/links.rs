//! The moves between numbered positions, by target.

use super::budget::{Budget, too_many};
use crate::base::error::Error;

/// A `u32` holds the index of a move, the end of a list, and one more than a count of moves.
const MOST_MOVES: usize = u32::MAX as usize - 1;

/// The moves that lead to one position, as the index of the newest.
#[derive(Clone, Copy)]
pub(crate) struct Incoming(u32);

impl Incoming {
    pub(crate) const EMPTY: Self = Self(u32::MAX);
}

/// A move, as its target sees it.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The number of the position that it leaves, and then a bit for `again`.
    source: u32,
    /// The older moves to the same target.
    pub rest: Incoming,
}

impl Link {
    /// The number of the position that it leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from(self) -> u32 {
        self.source >> 1
    }

    /// Whether the mover keeps the turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn again(self) -> bool {
        self.source & 1 == 1
    }
}

/// Linked lists of moves, which can be followed while more are still being added.
#[derive(Default)]
pub(crate) struct Links(Vec<Link>);

impl Links {
    /// Adds a move to the list `to`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(
        &mut self,
        from: usize,
        again: bool,
        to: &mut Incoming,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        let index = self.0.len();
        if index == MOST_MOVES {
            return Err(too_many("moves", MOST_MOVES));
        }

        budget.reserve(&mut self.0)?;
        self.0.push(Link {
            source: (from as u32) << 1 | u32::from(again),
            rest: std::mem::replace(to, Incoming(index as u32)),
        });
        Ok(())
    }

    /// The newest move of `list`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn first(&self, list: Incoming) -> Option<Link> {
        self.0.get(list.0 as usize).copied()
    }

    /// Ends every list, and keeps the memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Link>()
    }
}
