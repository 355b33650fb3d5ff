//! Questions about a value whose answer depends on its type.

use super::int::{Int, Operand};
use crate::base::fault::Stop;
use crate::base::value::Outcome;

/// A value of a type that the macro cannot see.
pub struct Probe<'a, T>(pub &'a T);

impl<T: Copy> Probe<'_, T> {
    /// How a rule sees a `Copy` variable: by value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn view(self) -> T {
        *self.0
    }
}

/// [`Probe`] of a type that is not `Copy`.
pub trait NotCopy<'a, T> {
    /// How a rule sees the variable: by reference.
    fn view(self) -> &'a T;
}

impl<'a, T> NotCopy<'a, T> for Probe<'a, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn view(self) -> &'a T {
        self.0
    }
}

/// What a fast path can read as a number.
///
/// With a trait, [`Probe::number`] is one method. Several would be ambiguous for a value that rustc
/// has already refused, and so add an error.
pub trait Number: Copy {
    /// The number, if it is within 64 bits.
    fn to_number(self) -> Option<i128>;
}

impl<T: Operand> Number for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_number(self) -> Option<i128> {
        self.int()
            .wide()
            .filter(|value| value.unsigned_abs() <= u64::MAX.into())
    }
}

impl Number for bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_number(self) -> Option<i128> {
        Some(self.into())
    }
}

impl Number for char {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_number(self) -> Option<i128> {
        Some(u32::from(self).into())
    }
}

impl Number for Outcome {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_number(self) -> Option<i128> {
        Some(self as i128)
    }
}

impl<T: Number> Probe<'_, T> {
    /// The value as a number, for a fast path. Anything else makes that path give up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(self) -> Result<i128, Stop> {
        self.0.to_number().ok_or(Stop::UNKNOWN)
    }
}

/// [`Probe`] of a type that is not an integer.
pub trait NotInt: Sized {
    /// The fast path gives up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(self) -> Result<i128, Stop> {
        Err(Stop::UNKNOWN)
    }
}

impl<T> NotInt for Probe<'_, T> {}

/// A value that the rules use as a `T`. Code that is moved out of its rule gets its type back this
/// way.
pub struct Typed<'a, T, X>(pub T, pub &'a X);

impl<T: Int, X: Operand<Int = T>> Typed<'_, T, X> {
    /// As [`Probe::number`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(self) -> Result<i128, Stop> {
        Probe(self.1).number()
    }
}

impl<T, X> NotInt for Typed<'_, T, X> {}
