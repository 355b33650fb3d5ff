//! A `for` over a range that skips the values whose bit its first guard refuses.
//!
//! Where the guard still runs on the values that are left, to skip too few is only slow. A value at which
//! the guard would fail, as a shift past the end of its type does, is never skipped.

use super::formula::check;
use super::int::{Int, Operand};
use super::probe::Probe;
use super::steps::Steps;
use crate::base::fault::Stop;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Stands before a test that [`SetBits::exactly`] has made needless, but that still gives the names in it their types.
pub const TESTED: bool = true;

/// The low bits of an integer, and how many of them are its own. Any other value has none.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    low: u64,
    width: u32,
}

impl<T: Operand> Probe<'_, T> {
    /// The integer's low bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn bits(self) -> Bits {
        let int = self.0.int();
        let low = int
            .wide()
            .map_or(int.magnitude() as u64, |value| value as u64);
        Bits {
            low,
            width: <T::Int>::BITS.min(64),
        }
    }
}

/// [`Probe`] of a type that is not an integer.
pub trait NotMask: Sized {
    /// No bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits(self) -> Bits {
        Bits::default()
    }
}

impl<T> NotMask for Probe<'_, T> {}

macro_rules! operators {
    ($($op:ident::$method:ident),*) => {$(
        impl $op for Bits {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                let low = self.low.$method(other.low);
                Self { low, width: self.width.min(other.width) }
            }
        }
    )*};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Bits {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        Self {
            low: !self.low,
            ..self
        }
    }
}

/// The values `k` of a loop for which bit `k + offset` is set.
pub struct SetBits<T> {
    bits: u64,
    offset: i64,
    /// The whole loop, if it may test a bit that is not known.
    unknown: Option<Steps<T>>,
}

impl<T: Int> SetBits<T> {
    /// With `all`, it skips nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(steps: Steps<T>, bits: Bits, offset: i64, all: bool) -> Self {
        let first = steps.first().saturating_add(offset.into());
        let last = steps.last().saturating_add(offset.into());
        let is_known = !all && (0..64).contains(&first) && (0..bits.width.into()).contains(&last);
        let range = (u64::MAX << (first & 63)) & (u64::MAX >> (63 - (last & 63)));
        Self {
            bits: if is_known { bits.low & range } else { 0 },
            offset,
            unknown: (!is_known).then_some(steps),
        }
    }

    /// The same, for a loop that has no guard to fall back on. It fails unless it knows every bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn exactly(mut self) -> Result<Self, Stop> {
        if let Some(steps) = self.unknown.take() {
            check(steps.first() > steps.last())?;
        }
        Ok(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&self, bit: u32) -> Option<T> {
        Some(T::truncate((i64::from(bit) - self.offset).into()))
    }

    /// Takes the least value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up(&mut self) -> Result<Option<T>, Stop> {
        if self.bits == 0 {
            return self.unknown.as_mut().map_or(Ok(None), |steps| steps.up());
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Ok(self.value(bit))
    }

    /// Takes the greatest value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down(&mut self) -> Result<Option<T>, Stop> {
        let Some(bit) = self.bits.checked_ilog2() else {
            return self.unknown.as_mut().map_or(Ok(None), |steps| steps.down());
        };
        self.bits ^= 1 << bit;
        Ok(self.value(bit))
    }
}
