//! The goal `totals`: each player's own score.

use super::best::{Best, Extremes};
use super::lane::{Lane, Merge, reduce};
use super::notation::Notation;
use super::recurrence::Goal;
use crate::base::value::{Gain, NO_GAIN, Outcome, Totals, Value};

/// The mover wants the most, and among equals the least for the opponent.
pub struct TotalsGoal;

impl Goal for TotalsGoal {
    type Value = Totals;
    type Fold = Best<Self>;
    type Window = Extremes<Self>;
    type Least = Pair<i32>;
    type Narrow = Pair<i32>;
    type Wide = Pair<i64>;

    const NOTATION: &'static Notation = &Notation {
        name: "totals",
        title: "value",
        operator: "max",
        has_gains: true,
        impartial: false,
        may_repeat: false,
        columns: &["mover", "opponent"],
        numeric: true,
        turn: [[0, 1], [1, 0]],
        pattern: "({mover}, {opponent})",
        show: |scores| Totals::scored(scores).to_string(),
        outcome: |scores| Self::outcome(Totals::scored(scores)),
        passed: |gain, next| format!("{gain} + swap{next}"),
    };
    const KEEPS_STEP: bool = true;
    const STUCK: Totals = NO_GAIN;
    const WORST: Totals = Totals {
        mover: i64::MIN,
        opponent: i64::MAX,
    };

    #[inline]
    fn pass(gain: Gain, next: Totals) -> Option<Totals> {
        let swapped = Totals {
            mover: next.opponent,
            opponent: next.mover,
        };
        Self::keep(gain, swapped)
    }

    #[inline]
    fn keep(gain: Gain, next: Totals) -> Option<Totals> {
        Some(Totals {
            mover: gain.mover.checked_add(next.mover)?,
            opponent: gain.opponent.checked_add(next.opponent)?,
        })
    }

    #[inline]
    fn outcome(value: Totals) -> Outcome {
        Outcome::from(value.mover.cmp(&value.opponent))
    }

    #[inline]
    fn beats(value: Totals, other: Totals) -> bool {
        (value.mover, other.opponent) > (other.mover, value.opponent)
    }
}

/// The cell of the goal `totals`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pair<T> {
    mover: T,
    opponent: T,
}

macro_rules! lanes {
    ($($int:ty),*) => {$(
        impl Lane for Pair<$int> {
            type Value = Totals;
            const LIMIT: u64 = <$int>::LIMIT;
            const EMPTY: Self = Self { mover: <$int>::MIN, opponent: 0 };

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn pack(value: Totals) -> Option<Self> {
                let mover = <$int>::pack(value.mover)?;
                let opponent = <$int>::pack(value.opponent)?;
                Some(Self { mover, opponent })
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn unpack(self) -> Totals {
                Totals { mover: self.mover.into(), opponent: self.opponent.into() }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn gain(gain: Gain) -> Self {
                Self { mover: gain.mover as $int, opponent: gain.opponent as $int }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn size(self) -> u64 {
                self.mover.size().max(self.opponent.size())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn plus(self, other: Self) -> Self {
                let mover = self.mover.plus(other.mover);
                let opponent = self.opponent.plus(other.opponent);
                Self { mover, opponent }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn minus(self, next: Self) -> Self {
                self.plus(Self { mover: next.opponent, opponent: next.mover })
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn best<const M: usize>(moves: [Self; M]) -> Self {
                reduce(moves, |a, b| {
                    let mover = a.mover.max(b.mover);
                    let given = |side: Self| {
                        if side.mover == mover { side.opponent } else { <$int>::MAX }
                    };
                    Self { mover, opponent: given(a).min(given(b)) }
                })
            }
        }

        impl Merge for Pair<$int> {
            type Number = $int;
            type Best = Self;
            const NONE: Self = Self { mover: <$int>::NONE, opponent: 0 };
            const ROOM: u64 = <$int>::ROOM;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn ending([mover, opponent]: [$int; 2]) -> Self {
                Self { mover, opponent }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn link(gain: [$int; 2]) -> Self {
                Self::ending(gain)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn follow(link: Self, next: Self, again: bool) -> Self {
                if again { link.plus(next) } else { link.minus(next) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn merge(a: Self, b: Self) -> Self {
                Self::best([a, b])
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn after(link: Self::Best, best: Self::Best) -> Self::Best {
                if link == Self::NONE || best == Self::NONE { Self::NONE } else { link.plus(best) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn exactly(cell: Self) -> Self {
                cell
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finish(best: Self) -> Self {
                best
            }
        }
    )*};
}
lanes!(i32, i64);
