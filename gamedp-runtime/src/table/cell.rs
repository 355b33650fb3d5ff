//! How a table stores a value: in a narrow cell while the values are small, and else in a wide one.

use crate::base::value::{Gain, Nimber, Outcome, Totals};
use crate::goal::Worth;

/// The scores of a value, in an integer or a pair of them.
pub trait Cell: Copy + PartialEq + Send + Sync {
    /// The cell with no value. A value that is stored so reads as missing, and is left to a search.
    const EMPTY: Self;
    /// A score below this in size is *small*. The sum of two such is above `EMPTY`, and cannot wrap.
    const LIMIT: i64;

    /// The cell with the low bits of these scores.
    fn of(mover: i64, opponent: i64) -> Self;

    /// Its scores.
    fn gain(self) -> Gain;

    /// Whether it has no value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_blank(self) -> bool {
        self.gain().mover == Self::EMPTY.gain().mover
    }

    /// Whether both of these scores are small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds(Gain { mover, opponent }: Gain) -> bool {
        let bits = mover.wrapping_add(Self::LIMIT) | opponent.wrapping_add(Self::LIMIT);
        (bits as u64) < 2 * Self::LIMIT as u64
    }
}

macro_rules! cells {
    ($($int:ty),*) => {$(
        impl Cell for $int {
            // Off the round number, which rules may use for a very low score.
            const EMPTY: Self = Self::MIN / 2 - 3;
            const LIMIT: i64 = 1 << (Self::BITS - 3);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn of(mover: i64, _: i64) -> Self {
                mover as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn gain(self) -> Gain {
                Gain { mover: self.into(), opponent: 0 }
            }
        }
    )*};
}
cells!(i8, i16, i32, i64);

/// The cell of both totals.
pub type Pair<T> = (T, T);

impl<T: Cell> Cell for Pair<T> {
    const EMPTY: Self = (T::EMPTY, T::EMPTY);
    const LIMIT: i64 = T::LIMIT;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(mover: i64, opponent: i64) -> Self {
        (T::of(mover, 0), T::of(opponent, 0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gain(self) -> Gain {
        Gain {
            mover: self.0.gain().mover,
            opponent: self.1.gain().mover,
        }
    }
}

/// A value that a table can hold.
pub trait Stored: Worth {
    /// The cell that a table starts with. It only ever holds small scores.
    type Narrow: Cell;
    /// The cell that holds any value.
    type Wide: Cell;

    /// The value in `cell`, unless that is empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stored(cell: impl Cell) -> Option<Self> {
        (!cell.is_blank()).then_some(Self::scored(cell.gain()))
    }
}

impl Stored for Outcome {
    type Narrow = i8;
    type Wide = i8;

    /// This is one test, where the sign of a score would be two more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stored(cell: impl Cell) -> Option<Self> {
        match cell.gain().mover {
            -1 => Some(Self::Lose),
            0 => Some(Self::Draw),
            1 => Some(Self::Win),
            _ => None,
        }
    }
}

impl Stored for Nimber {
    type Narrow = i16;
    type Wide = i32;
}

// Only with scores.
impl Stored for i64 {
    type Narrow = i32;
    type Wide = Self;
}

impl Stored for Totals {
    type Narrow = Pair<i32>;
    type Wide = Pair<i64>;
}

/// The bytes of a narrow cell and of a wide one.
#[inline]
pub(crate) fn cell_bytes<V: Stored>() -> [usize; 2] {
    [
        std::mem::size_of::<V::Narrow>(),
        std::mem::size_of::<V::Wide>(),
    ]
}
