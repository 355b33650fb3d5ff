//! Table cells, with the unchecked arithmetic that vector code needs.
//!
//! The operations wrap. The caller first proves, from [`Lane::size`] and [`Lane::LIMIT`], that no result can.

use crate::base::value::{Nimber, Outcome, Totals};
use crate::goal::Gain;

/// One value as a table stores it, and as one lane of a vector holds it.
pub trait Lane: Copy + Default + Send + Sync + 'static {
    /// The goal's value type.
    type Value;
    /// The largest score that a lane holds.
    const LIMIT: u64;

    /// The cell for `value`, if it fits.
    fn pack(value: Self::Value) -> Option<Self>;

    /// The value of this cell.
    fn unpack(self) -> Self::Value;

    /// The low bits of a term of a gain.
    fn gain(_gain: Gain) -> Self {
        Self::default()
    }

    /// The magnitude of the score in this cell.
    #[inline(always)]
    fn size(self) -> u64 {
        0
    }

    /// Adds two terms of a gain, or a gain and the value of a position where the mover moves again.
    fn plus(self, other: Self) -> Self;

    /// What this gain yields when the opponent then faces `next`.
    fn minus(self, next: Self) -> Self;

    /// The value of a position whose moves yield `moves`.
    fn best<const M: usize>(moves: [Self; M]) -> Self;
}

#[inline(always)]
fn reduce<L: Copy, const M: usize>(moves: [L; M], pick: impl Fn(L, L) -> L) -> L {
    let mut best = moves[0];
    for &other in &moves[1..] {
        best = pick(best, other);
    }
    best
}

impl Lane for i8 {
    type Value = Outcome;
    const LIMIT: u64 = 0;

    #[inline(always)]
    fn pack(value: Outcome) -> Option<Self> {
        Some(value as Self)
    }

    #[inline(always)]
    fn unpack(self) -> Outcome {
        Outcome::from_sign(self.cmp(&0))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        other
    }

    #[inline(always)]
    fn minus(self, next: Self) -> Self {
        next.wrapping_neg()
    }

    #[inline(always)]
    fn best<const M: usize>(moves: [Self; M]) -> Self {
        reduce(moves, Self::max)
    }
}

/// The cell of the goal `totals`.
#[derive(Clone, Copy, Default)]
pub struct Pair<T> {
    mover: T,
    opponent: T,
}

macro_rules! score_lanes {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            type Value = i64;
            const LIMIT: u64 = <$int>::MAX as u64;

            #[inline(always)]
            fn pack(value: i64) -> Option<Self> {
                Self::try_from(value).ok()
            }

            #[inline(always)]
            fn unpack(self) -> i64 {
                self.into()
            }

            #[inline(always)]
            fn gain(gain: Gain) -> Self {
                gain.mover as Self
            }

            #[inline(always)]
            fn size(self) -> u64 {
                self.unsigned_abs().into()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, next: Self) -> Self {
                self.wrapping_sub(next)
            }

            #[inline(always)]
            fn best<const M: usize>(moves: [Self; M]) -> Self {
                reduce(moves, Self::max)
            }
        }

        impl Lane for Pair<$int> {
            type Value = Totals;
            const LIMIT: u64 = <$int>::LIMIT;

            #[inline(always)]
            fn pack(value: Totals) -> Option<Self> {
                Some(Self { mover: <$int>::pack(value.mover)?, opponent: <$int>::pack(value.opponent)? })
            }

            #[inline(always)]
            fn unpack(self) -> Totals {
                Totals { mover: self.mover.into(), opponent: self.opponent.into() }
            }

            #[inline(always)]
            fn gain(gain: Gain) -> Self {
                Self { mover: gain.mover as $int, opponent: gain.opponent as $int }
            }

            #[inline(always)]
            fn size(self) -> u64 {
                self.mover.size().max(self.opponent.size())
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self { mover: self.mover.plus(other.mover), opponent: self.opponent.plus(other.opponent) }
            }

            #[inline(always)]
            fn minus(self, next: Self) -> Self {
                self.plus(Self { mover: next.opponent, opponent: next.mover })
            }

            #[inline(always)]
            fn best<const M: usize>(moves: [Self; M]) -> Self {
                reduce(moves, |a, b| {
                    let mover = a.mover.max(b.mover);
                    let given = |side: Self| if side.mover == mover { side.opponent } else { <$int>::MAX };
                    Self { mover, opponent: given(a).min(given(b)) }
                })
            }
        }
    )*};
}
score_lanes!(i32, i64);

macro_rules! nimber_lanes {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            type Value = Nimber;
            const LIMIT: u64 = 0;

            #[inline(always)]
            fn pack(value: Nimber) -> Option<Self> {
                Self::try_from(value.0).ok()
            }

            #[inline(always)]
            fn unpack(self) -> Nimber {
                Nimber(self.into())
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                other
            }

            #[inline(always)]
            fn minus(self, next: Self) -> Self {
                next
            }

            /// The mex of `M` values is at most `M`, and the macro keeps `M` far below 255.
            #[inline(always)]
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
    )*};
}
nimber_lanes!(u8, u32);
