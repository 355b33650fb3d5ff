//! Whose turn it is.

use std::ops::Not;

/// The player to move, which ends a position of a game with two `players`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who is named first, and moves first.
    First,
    /// The other player.
    Second,
}

impl Player {
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn __new(is_second: bool) -> Self {
        if is_second { Self::Second } else { Self::First }
    }
}

/// The other player.
impl Not for Player {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        Self::__new(self == Self::First)
    }
}
