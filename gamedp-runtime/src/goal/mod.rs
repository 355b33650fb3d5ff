//! The recurrence of each goal, implemented on its value type.

pub mod fold;
pub mod lane;

use crate::base::value::{Nimber, Outcome, Totals};
use crate::goal::fold::{Best, Extremes, Fold, Mex, Present, Window};
use crate::goal::lane::{Lane, Pair};
use std::fmt::{Debug, Display};
use std::hash::Hash;

/// What a move scores. Goals without scores ignore it, and a margin reads only the mover's part.
pub type Gain = Totals;

/// The gain of a move that scores nothing.
pub const NO_GAIN: Gain = Totals {
    mover: 0,
    opponent: 0,
};

/// Which goal a value type is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Outcome,
    Margin,
    Totals,
    Grundy,
}

/// How the values of a position's moves combine into its own. `None` always means overflow.
pub trait Goal: Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// Combines the values of the moves.
    type Fold: Fold<Self>;
    /// Combines the values of an interval of moves.
    type Window: Window<Self>;
    /// The table cell that vector code tries first.
    type Narrow: Lane<Value = Self>;
    /// A table cell that holds every value.
    type Wide: Lane<Value = Self>;
    /// Its goal.
    const KIND: Kind;
    /// The value of a position with no moves, unless the rules say otherwise.
    const STUCK: Self;
    /// The two values that most games of this goal have no other than.
    const USUAL: Option<[Self; 2]> = None;

    /// The value with these scores for the two players. An outcome is the sign of the mover's, and a nimber its size.
    fn scored(scores: Gain) -> Self;

    /// The inverse of [`Goal::scored`].
    fn scores(self) -> Gain;

    /// What a move yields when the opponent then faces `next`.
    fn pass(gain: Gain, next: Self) -> Option<Self>;

    /// What a move yields when the mover then faces `next`.
    fn keep(gain: Gain, next: Self) -> Option<Self>;

    /// Who wins.
    fn outcome(self) -> Outcome;

    /// Whether the mover strictly prefers this to `other`.
    fn beats(self, other: Self) -> bool;

    /// Whether no other move could be preferred.
    #[inline]
    fn unbeatable(self) -> bool {
        false
    }

    /// What a best move yields at a position of this value, or `None` when all moves are equally bad.
    #[inline]
    fn aim(self) -> Option<Self> {
        Some(self)
    }

    /// The value of two positions side by side. The macro allows a split only under `grundy`.
    #[inline]
    fn beside(self, _other: Self) -> Self {
        self
    }
}

impl Goal for Outcome {
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Narrow = i8;
    type Wide = i8;
    const KIND: Kind = Kind::Outcome;
    const STUCK: Self = Self::Lose;
    const USUAL: Option<[Self; 2]> = Some([Self::Lose, Self::Win]);

    #[inline]
    fn scored(scores: Gain) -> Self {
        scores.mover.outcome()
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self as i64,
            opponent: 0,
        }
    }

    #[inline]
    fn pass(_: Gain, next: Self) -> Option<Self> {
        Some(next.reversed())
    }

    #[inline]
    fn keep(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn outcome(self) -> Outcome {
        self
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self > other
    }

    #[inline]
    fn unbeatable(self) -> bool {
        self == Self::Win
    }
}

impl Goal for i64 {
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Narrow = i32;
    type Wide = i64;
    const KIND: Kind = Kind::Margin;
    const STUCK: Self = 0;

    #[inline]
    fn scored(scores: Gain) -> Self {
        scores.mover
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self,
            opponent: 0,
        }
    }

    #[inline]
    fn pass(gain: Gain, next: Self) -> Option<Self> {
        gain.mover.checked_sub(next)
    }

    #[inline]
    fn keep(gain: Gain, next: Self) -> Option<Self> {
        gain.mover.checked_add(next)
    }

    #[inline]
    fn outcome(self) -> Outcome {
        Outcome::from_sign(self.cmp(&0))
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self > other
    }
}

impl Goal for Totals {
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Narrow = Pair<i32>;
    type Wide = Pair<i64>;
    const KIND: Kind = Kind::Totals;
    const STUCK: Self = NO_GAIN;

    #[inline]
    fn scored(scores: Gain) -> Self {
        scores
    }

    #[inline]
    fn scores(self) -> Gain {
        self
    }

    #[inline]
    fn pass(gain: Gain, next: Self) -> Option<Self> {
        Self::keep(
            gain,
            Self {
                mover: next.opponent,
                opponent: next.mover,
            },
        )
    }

    #[inline]
    fn keep(gain: Gain, next: Self) -> Option<Self> {
        Some(Self {
            mover: gain.mover.checked_add(next.mover)?,
            opponent: gain.opponent.checked_add(next.opponent)?,
        })
    }

    #[inline]
    fn outcome(self) -> Outcome {
        Outcome::from_sign(self.mover.cmp(&self.opponent))
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        (self.mover, other.opponent) > (other.mover, self.opponent)
    }
}

impl Goal for Nimber {
    type Fold = Mex;
    type Window = Present;
    type Narrow = u8;
    type Wide = u32;
    const KIND: Kind = Kind::Grundy;
    const STUCK: Self = Self(0);

    #[inline]
    fn scored(scores: Gain) -> Self {
        Self(scores.mover as u32)
    }

    #[inline]
    fn scores(self) -> Gain {
        Gain {
            mover: self.0.into(),
            opponent: 0,
        }
    }

    #[inline]
    fn pass(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn keep(_: Gain, next: Self) -> Option<Self> {
        Some(next)
    }

    #[inline]
    fn outcome(self) -> Outcome {
        if self.0 == 0 {
            Outcome::Lose
        } else {
            Outcome::Win
        }
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self.0 == 0 && other.0 != 0
    }

    #[inline]
    fn aim(self) -> Option<Self> {
        (self.0 != 0).then_some(Self(0))
    }

    #[inline]
    fn beside(self, other: Self) -> Self {
        self ^ other
    }
}
