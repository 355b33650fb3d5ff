//! The goal `margin`: the mover's score less the opponent's.

use super::best::{Best, Extremes};
use super::lane::{Lane, Merge, reduce};
use super::notation::{Notation, operand};
use super::recurrence::Goal;
use crate::base::value::{Gain, Outcome, Value};

/// A position is worth its best move, and a move its gain less the position that it leaves.
pub struct MarginGoal;

impl Goal for MarginGoal {
    type Value = i64;
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Least = i16;
    type Narrow = i32;
    type Wide = i64;

    const NOTATION: &'static Notation = &Notation {
        name: "margin",
        title: "margin",
        operator: "max",
        has_gains: true,
        impartial: false,
        may_repeat: false,
        columns: &["value"],
        numeric: true,
        turn: [[-1, 0], [0, 0]],
        pattern: "{mover}",
        show: |scores| i64::scored(scores).to_string(),
        outcome: |scores| Self::outcome(i64::scored(scores)),
        passed: |gain, next| format!("{gain} - {}", operand(next)),
    };
    const STUCK: i64 = 0;
    const NO_PARTS: i64 = i64::MAX;
    const WORST: i64 = i64::MIN;
    const ZERO_SUM: bool = true;

    #[inline]
    fn pass(gain: Gain, next: i64) -> Option<i64> {
        gain.mover.checked_sub(next)
    }

    #[inline]
    fn keep(gain: Gain, next: i64) -> Option<i64> {
        gain.mover.checked_add(next)
    }

    #[inline]
    fn outcome(value: i64) -> Outcome {
        Outcome::from(value.cmp(&0))
    }

    #[inline]
    fn beats(value: i64, other: i64) -> bool {
        value > other
    }

    #[inline]
    fn beside(value: i64, other: i64) -> i64 {
        value.min(other)
    }
}

/// A common score, as the views write it.
pub const COMMON_SCORE: &Notation = &Notation {
    name: "score",
    title: "score",
    turn: [[1, 0], [0, 0]],
    passed: |gain, next| format!("{gain} + {}", operand(next)),
    ..*MarginGoal::NOTATION
};

macro_rules! lanes {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            type Value = i64;
            const LIMIT: u64 = <$int>::MAX as u64;
            const EMPTY: Self = Self::MIN;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn pack(value: i64) -> Option<Self> {
                Self::try_from(value).ok()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn unpack(self) -> i64 {
                self.into()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn gain(gain: Gain) -> Self {
                gain.mover as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn size(self) -> u64 {
                self.unsigned_abs().into()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn minus(self, next: Self) -> Self {
                self.wrapping_sub(next)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn best<const M: usize>(moves: [Self; M]) -> Self {
                reduce(moves, Self::max)
            }
        }

        )*};
}
lanes!(i16, i32, i64);

macro_rules! merges {
    ($($int:ty),*) => {$(
        impl Merge for $int {
            type Number = Self;
            type Best = Self;
            // Half the range, so that a score can be taken from it without wrapping.
            const NONE: Self = Self::MIN / 2;
            const ROOM: u64 = Self::LIMIT / 2;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn ending([mover, _]: [Self; 2]) -> Self {
                mover
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn link([mover, _]: [Self; 2]) -> Self {
                mover
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn follow(link: Self, next: Self, again: bool) -> Self {
                if again { link.plus(next) } else { link.minus(next) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn merge(a: Self, b: Self) -> Self {
                a.max(b)
            }

            /// Spelled so that the optimiser sees no maximum, of which it would make a branch.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn chain(best: Self, link: Self, next: Self) -> Self {
                std::hint::select_unpredictable(next < link.minus(best), link.minus(next), best)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn after(link: Self::Best, best: Self::Best) -> Self::Best {
                if link.min(best) == Self::NONE { Self::NONE } else { link.plus(best) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn exactly(cell: Self) -> Self {
                cell
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finish(best: Self) -> Self {
                best
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn beside(self, other: Self) -> Self {
                self.min(other)
            }
        }
    )*};
}
merges!(i32, i64);
