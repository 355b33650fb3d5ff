//! The moves between numbered positions, by target.

use crate::base::fault::Stop;
use crate::store::allowance::{Allowance, list_bytes, make_space};

/// A `u32` holds the index of a move, the end of a list, and one more than a count of moves.
const MOST_MOVES: usize = u32::MAX as usize - 1;

/// The moves that lead to one position, as the index of the newest.
#[derive(Clone, Copy)]
pub(super) struct Incoming(u32);

impl Incoming {
    pub(super) const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn is_unlinked(self) -> bool {
        self.0 == Self::EMPTY.0
    }
}

/// A move, as its target sees it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The number of the position that it leaves, and then a bit for `again`.
    source: u32,
    /// The older moves to the same target.
    pub(super) rest: Incoming,
}

impl Link {
    /// The number of the position that it leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn origin(self) -> u32 {
        self.source >> 1
    }

    /// Whether the mover keeps the turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn again(self) -> bool {
        self.source & 1 == 1
    }
}

/// Linked lists of moves, which can be followed while more are still being added.
#[derive(Default)]
pub(super) struct Links(Vec<Link>);

impl Links {
    /// Adds a move to the list `to`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(
        &mut self,
        from: usize,
        again: bool,
        to: &mut Incoming,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let index = self.0.len();
        if index == MOST_MOVES {
            return Err(Stop::TOO_MANY);
        }

        make_space(&mut self.0, 1, limits)?;
        self.0.push(Link {
            source: (from as u32) << 1 | u32::from(again),
            rest: std::mem::replace(to, Incoming(index as u32)),
        });
        Ok(())
    }

    /// The newest move of `list`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn first(&self, list: Incoming) -> Option<Link> {
        self.0.get(list.0 as usize).copied()
    }

    /// Ends every list, and keeps the memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn footprint(&self) -> usize {
        list_bytes(&self.0)
    }
}
