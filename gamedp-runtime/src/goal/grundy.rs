//! The goal `grundy`: the Nim heap that a position equals.

use super::fold::{Mex, Present};
use super::lane::{Lane, Merge};
use super::notation::Notation;
use super::recurrence::Goal;
use crate::base::value::{Gain, Nimber, Outcome, Value};

/// A position is worth the mex of the positions that its moves leave.
pub struct GrundyGoal;

impl Goal for GrundyGoal {
    type Value = Nimber;
    type Fold = Mex;
    type Window = Present;
    type Least = u8;
    type Narrow = u8;
    type Wide = u32;

    const NOTATION: &'static Notation = &Notation {
        name: "grundy",
        title: "grundy",
        operator: "mex",
        has_gains: false,
        impartial: true,
        may_repeat: false,
        columns: &["value"],
        numeric: true,
        turn: [[1, 0], [0, 0]],
        pattern: "*{mover}",
        show: |scores| Nimber::scored(scores).to_string(),
        outcome: |scores| Self::outcome(Nimber::scored(scores)),
        passed: |_, next| next.to_owned(),
    };
    const STUCK: Nimber = Nimber(0);
    const WORST: Nimber = Nimber(1);

    #[inline]
    fn pass(_: Gain, next: Nimber) -> Option<Nimber> {
        Some(next)
    }

    #[inline]
    fn keep(_: Gain, next: Nimber) -> Option<Nimber> {
        Some(next)
    }

    #[inline]
    fn outcome(value: Nimber) -> Outcome {
        value.outcome()
    }

    #[inline]
    fn beats(value: Nimber, other: Nimber) -> bool {
        value.0 == 0 && other.0 != 0
    }

    #[inline]
    fn aim(value: Nimber) -> Option<Nimber> {
        (value.0 != 0).then_some(Nimber(0))
    }

    #[inline]
    fn beside(value: Nimber, other: Nimber) -> Nimber {
        value ^ other
    }
}

macro_rules! lanes {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            type Value = Nimber;
            const LIMIT: u64 = 0;
            const EMPTY: Self = Self::MAX;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn pack(value: Nimber) -> Option<Self> {
                Self::try_from(value.0).ok()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn unpack(self) -> Nimber {
                Nimber(self.into())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn plus(self, other: Self) -> Self {
                other
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn minus(self, next: Self) -> Self {
                next
            }

            /// The mex of `M` values is at most `M`, and the macro keeps `M` far below 255.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn best<const M: usize>(moves: [Self; M]) -> Self {
                let mut mex: Self = 0;
                for _ in 0..M {
                    let mut present = false;
                    for value in moves {
                        present |= value == mex;
                    }
                    mex = mex.wrapping_add(Self::from(present));
                }
                mex
            }
        }

        /// The values of the moves are a set, a bit each. It leaves out those from 64 on, which
        /// matter only if it is full.
        impl Merge for $int {
            type Number = i32;
            type Best = u64;
            const NONE: u64 = 0;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn ending(_: [i32; 2]) -> Self {
                0
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn link(_: [i32; 2]) -> u64 {
                1
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn follow(link: u64, next: Self, _: bool) -> u64 {
                link.unbounded_shl(next.into())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn merge(a: u64, b: u64) -> u64 {
                a | b
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn after(link: Self::Best, best: Self::Best) -> Self::Best {
                if link == 0 { 0 } else { best }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn exactly(cell: Self) -> u64 {
                !u64::MAX.unbounded_shl(cell.into())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finish(best: u64) -> Self {
                best.trailing_ones() as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_exact(self) -> bool {
                self < 64
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn beside(self, other: Self) -> Self {
                self ^ other
            }
        }
    )*};
}
lanes!(u8, u32);
