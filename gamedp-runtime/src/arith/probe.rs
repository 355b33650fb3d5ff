//! Questions about a value whose answer depends on its type.

use super::int::{Int, Operand};
use super::picks::Bits;
use super::point::{Coordinates, Point};
use crate::base::fault::Stop;
use crate::base::moves::Arg;
use crate::base::outline::brief;
use crate::base::value::Outcome;
use std::fmt::Debug;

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

impl<T: Operand> Probe<'_, T> {
    /// The integer as an array index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn slot(self) -> Option<usize> {
        usize::try_from(self.0.int().wide()?).ok()
    }

    /// The integer's low bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn bits(self) -> Bits {
        Bits::of(self.0.int())
    }

    /// The integer as the variable of a move.
    #[inline]
    #[must_use]
    pub fn arg(self) -> Arg {
        let int = self.0.int();
        int.wide()
            .and_then(|value| i64::try_from(value).ok())
            .map_or_else(|| Arg::Text(int.to_string()), Arg::Int)
    }
}

impl<T: Coordinates> Probe<'_, T> {
    /// The integers that the key is made of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn point(self) -> Option<Point> {
        Point::of(self.0)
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

    /// No bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits(self) -> Bits {
        Bits::default()
    }

    /// No point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn point(self) -> Option<Point> {
        None
    }

    /// No index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(self) -> Option<usize> {
        None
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

/// [`Probe`] of a printable type.
pub trait DebugArg {
    /// Its `Debug` text.
    fn arg(self) -> Arg;
}

impl<T: Debug> DebugArg for Probe<'_, T> {
    fn arg(self) -> Arg {
        Arg::Text(brief(self.0))
    }
}

/// [`Probe`] of any other type.
pub trait OpaqueArg {
    /// A placeholder.
    fn arg(&self) -> Arg {
        Arg::Text("_".to_owned())
    }
}

impl<T> OpaqueArg for Probe<'_, T> {}
