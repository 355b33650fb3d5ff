//! The integers in the lanes of generated loops, and bounds on them.

use std::ops::{Add, Mul, Neg, Sub};

/// An integer in one lane of a vector.
pub trait Number:
    Copy
    + Ord
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
{
    /// Its greatest value.
    const MAX: u64;

    /// The low bits of `value`.
    fn of(value: i64) -> Self;

    /// The value.
    fn wide(self) -> i64;

    /// `self / by`, rounded down, for a positive `by`.
    fn floor(self, by: Self) -> Self;

    /// Whether it is at least zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds(self) -> bool {
        self >= Self::of(0)
    }
}

macro_rules! numbers {
    ($($int:ty),*) => {$(
        impl Number for $int {
            const MAX: u64 = <$int>::MAX as u64;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn of(value: i64) -> Self {
                value as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn wide(self) -> i64 {
                self.into()
            }

            /// The complement of a negative number is not negative, and unsigned division is the faster.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn floor(self, by: Self) -> Self {
                let sign = self >> (Self::BITS - 1);
                ((self ^ sign).cast_unsigned() / by.cast_unsigned()).cast_signed() ^ sign
            }
        }
    )*};
}
numbers!(i32, i64);

/// A bound on the magnitude of a value. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl Size {
    /// The size of one value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn of(value: i64) -> Self {
        Self(value.unsigned_abs())
    }

    /// The size of a quotient, rounded either way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn over(self, by: i64) -> Self {
        Self(self.0 / by.unsigned_abs() + 1)
    }
}

impl Add for Size {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul for Size {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0))
    }
}
