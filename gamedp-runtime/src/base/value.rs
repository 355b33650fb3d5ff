//! The value types of the goals. The fourth, a margin, is a plain `i64`.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitXor, BitXorAssign};

/// How a game ends under best play, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Outcome {
    /// The opponent can force a win.
    Lose = -1,
    /// Neither player can force a win.
    Draw = 0,
    /// The player about to move can force a win.
    Win = 1,
}

impl Outcome {
    #[inline]
    pub(crate) fn from_sign(sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::Lose,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Lose => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Lose,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Lose => "lose",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What each player scores from a position to the end of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    /// The score of the player about to move.
    pub mover: i64,
    /// The score of the other player.
    pub opponent: i64,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.mover, self.opponent))
    }
}

/// A Grundy value: the size of the Nim heap that a position equals. `^` gives the value of a sum of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub u32);

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}
