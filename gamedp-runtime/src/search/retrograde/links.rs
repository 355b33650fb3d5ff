//! The moves between numbered positions, by target.
//!
//! Where most positions move to most others, a link for each move would not fit a judge's memory. But positions are
//! listed in order, so the moves to one target then come from neighbours, and 64 of those share a *crowd*: a link, and
//! after it a bit for each.

use crate::base::fault::Stop;
use crate::store::allowance::{Allowance, list_bytes, make_space};

/// A `u32` holds the index of a move or the end of a list, and one more than a count of moves or a mark in its place.
const MOST_MOVES: usize = u32::MAX as usize - 4;

/// The bits of a link's source, below the number of its position.
const AGAIN: u32 = 1;
const CROWD: u32 = 2;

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
    /// The number of the position that it leaves, and then the bits [`CROWD`] and [`AGAIN`].
    source: u32,
    /// The older moves to the same target.
    pub(super) rest: Incoming,
}

impl Link {
    /// The second half of a crowd.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_bits(bits: u64) -> Self {
        Self {
            source: (bits >> 32) as u32,
            rest: Incoming(bits as u32),
        }
    }

    /// The number of the position that it leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn origin(self) -> u32 {
        self.source >> 2
    }

    /// Whether the mover keeps the turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn again(self) -> bool {
        self.source & AGAIN != 0
    }
}

/// Linked lists of moves, which can be followed while more are still being added.
#[derive(Default)]
pub(super) struct Links(Vec<Link>);

impl Links {
    /// Adds a move to the list `to`. If its position `has_many`, it may join a crowd.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(
        &mut self,
        (from, again, has_many): (u32, bool, bool),
        to: &mut Incoming,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let (index, mut kind) = (self.0.len(), u32::from(again));
        if index >= MOST_MOVES {
            return Err(Stop::TOO_MANY);
        }

        if has_many && !again {
            let near = self.first(*to).filter(|it| from - it.origin() < 64);
            if let Some(newest) = near.filter(|it| it.source & CROWD != 0) {
                let (bits, bit) = (self.crowd(*to), 1 << (from - newest.origin()));
                // A second move from the same position has to count again.
                if bits & bit == 0 {
                    self.0[to.0 as usize + 1] = Link::of_bits(bits | bit);
                    return Ok(());
                }
            }
            kind = near.map_or(0, |_| CROWD);
        }

        make_space(&mut self.0, 2, limits)?;
        self.0.push(Link {
            source: from << 2 | kind,
            rest: std::mem::replace(to, Incoming(index as u32)),
        });
        if kind == CROWD {
            self.0.push(Link::of_bits(1));
        }
        Ok(())
    }

    /// The positions that the newest link of `list` stands for, as bits from its origin on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn crowd(&self, list: Incoming) -> u64 {
        if self.0[list.0 as usize].source & CROWD == 0 {
            return 1;
        }
        let Link { source, rest } = self.0[list.0 as usize + 1];
        u64::from(source) << 32 | u64::from(rest.0)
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

    // Library only.
    #[inline]
    pub(super) fn footprint(&self) -> usize {
        list_bytes(&self.0)
    }
}
