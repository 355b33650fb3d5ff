//! The unchecked arithmetic of the passes, on cells.
//!
//! Gains and stored scores are [small](Cell::LIMIT), so no sum of two wraps. [`Cell::EMPTY`] is below every
//! such sum, and so stands for no move. A move to an empty cell yields a score that is not small, and that beats
//! every small one. So one test of a cell's best move finds both a missing target and a score that has grown.

use super::cell::{Cell, Pair};
use crate::base::fault::Stop;
use crate::base::value::Gain;

/// A cell in a pass. An outcome is a margin of -1, 0 or 1. Under `grundy` it has a bit for each move until the last.
pub trait Lane: Cell {
    /// The same value as the opponent sees it.
    fn turned(self) -> Self;

    /// What a move with this gain yields when the opponent then faces `next`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn passing(self, next: Self) -> Self {
        self.sum(next.turned())
    }

    /// The sum, with no thought of an empty cell.
    fn sum(self, other: Self) -> Self;

    /// The one that the mover prefers.
    fn better(self, other: Self) -> Self;

    /// Adds to `marks`, which start at zero, whether the scores are small.
    fn mark(self, marks: Self) -> Self;

    /// Whether all that these marks have seen was small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_clear(self) -> bool {
        ((self.gain().mover | self.gain().opponent) as u64) < 2 * Self::LIMIT as u64
    }

    /// Whether its own scores are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_small(self) -> bool {
        self.mark(Self::of(0, 0)).is_clear()
    }

    /// The set of this one nimber.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bit(self) -> Self {
        let nimber = self.gain().mover as u32;
        if nimber < Self::LIMIT.ilog2() {
            Self::of((1_i32 << (nimber & 31)).into(), 0)
        } else {
            Self::doubt()
        }
    }

    /// The union of two sets, of which an empty cell has no nimber.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn union(self, other: Self) -> Self {
        let [a, b] = [self.better(Self::of(0, 0)), other.better(Self::of(0, 0))];
        Self::of(a.gain().mover | b.gain().mover, 0)
    }

    /// The least nimber that this set lacks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mex(self) -> Self {
        let set = self.better(Self::of(0, 0));
        if set.is_small() {
            Self::of((set.gain().mover as u32).trailing_ones().into(), 0)
        } else {
            set
        }
    }

    /// What a move yields that the passes cannot vouch for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn doubt() -> Self {
        Self::of(2 * Self::LIMIT, 0)
    }

    /// What a move with this gain yields when the mover then faces `next`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keeping(self, next: Self) -> Self {
        if next.is_blank() {
            Self::doubt()
        } else {
            self.sum(next)
        }
    }

    /// The `best` of some moves, if there is any, with this gain added to them all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beside(self, best: Self) -> Self {
        let other = if best.is_blank() { best } else { Self::doubt() };
        if best.is_small() {
            self.sum(best)
        } else {
            other
        }
    }

    /// The one that an adversary picks, which is the empty one if any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn worse(self, other: Self) -> Self {
        if self.gain().mover < other.gain().mover {
            self
        } else {
            other
        }
    }

    /// A gain that is not known to be small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tested(mover: i64, opponent: i64) -> Result<Self, Stop> {
        if Self::holds(Gain { mover, opponent }) {
            Ok(Self::of(mover, opponent))
        } else {
            Err(Stop::TOO_NARROW)
        }
    }
}

macro_rules! lanes {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn turned(self) -> Self {
                self.wrapping_neg()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn sum(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn better(self, other: Self) -> Self {
                self.max(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn mark(self, marks: Self) -> Self {
                marks | self.wrapping_add(Self::LIMIT as Self)
            }
        }
    )*};
}
lanes!(i8, i16, i32, i64);

impl<T: Lane + Ord> Lane for Pair<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned(self) -> Self {
        (self.1, self.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn passing(self, next: Self) -> Self {
        self.keeping(next.turned())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sum(self, other: Self) -> Self {
        (self.0.sum(other.0), self.1.sum(other.1))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn better(self, other: Self) -> Self {
        let is_better = (self.0 > other.0) | ((self.0 == other.0) & (self.1 < other.1));
        (
            self.0.better(other.0),
            if is_better { self.1 } else { other.1 },
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark(self, marks: Self) -> Self {
        (self.0.mark(marks.0), self.1.mark(marks.1))
    }
}
