//! A `for` over a range that skips the values for which its first guard is sure to be false.
//!
//! The guard still runs on the values that are left, so to skip too few is only slow. A value at which
//! the guard would fail, as a shift past the end of its type does, is never skipped.

use super::int::Int;
use super::steps::Steps;
use crate::base::cpu::{Cpu, Job};
use crate::base::fault::{Site, Stop};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The low bits of an integer, and how many of them are its own. Any other value has none.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    low: u64,
    width: u32,
}

impl Bits {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of<T: Int>(value: T) -> Self {
        let low = value
            .wide()
            .map_or(value.magnitude() as u64, |value| value as u64);
        Self {
            low,
            width: T::BITS.min(64),
        }
    }
}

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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&self, bit: u32) -> Option<T> {
        Some(T::truncate((i64::from(bit) - self.offset).into()))
    }

    /// Takes the least value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up(&mut self, site: Site) -> Result<Option<T>, Stop> {
        if self.bits == 0 {
            return self
                .unknown
                .as_mut()
                .map_or(Ok(None), |steps| steps.up(site));
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Ok(self.value(bit))
    }

    /// Takes the greatest value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down(&mut self, site: Site) -> Result<Option<T>, Stop> {
        let Some(bit) = self.bits.checked_ilog2() else {
            return self
                .unknown
                .as_mut()
                .map_or(Ok(None), |steps| steps.down(site));
        };
        self.bits ^= 1 << bit;
        Ok(self.value(bit))
    }
}

/// Below this, an `f64` holds every integer and half-integer, with room for [`Search`] to round.
const EXACT: i128 = 1 << 51;
/// The candidates that are tried at once.
const LANES: usize = 32;
/// The most candidates for one turn, so that a loop over a vast range can still be called endless.
const MOST_TRIED: i64 = 1 << 16;

/// The values of a loop that divide a number.
pub struct Divisors<T> {
    steps: Steps<T>,
    /// Zero if nothing is skipped.
    number: i64,
    root: i64,
    /// The value from which nothing is skipped.
    end: i64,
}

impl<T: Int> Divisors<T> {
    /// With `to_root`, a `while` ends the loop near the square root. With `all`, it skips nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(steps: Steps<T>, number: Result<i128, Stop>, to_root: bool, all: bool) -> Self {
        let number = number
            .ok()
            .filter(|number| !all && (0..EXACT).contains(number));
        let number = number.unwrap_or(0) as i64;
        let root = (number as f64).sqrt() as i64;
        let end = if to_root { root } else { number };
        let end = steps.last().clamp(0, end.into()) as i64;
        Self {
            steps,
            number,
            root,
            end,
        }
    }

    /// Takes the least value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up(&mut self, site: Site) -> Result<Option<T>, Stop> {
        let first = self.steps.first();
        if first > 0 && first + 4 < self.end.into() {
            let next = next_divisor(self.number, self.root, first as i64);
            self.steps.at_least(next.min(self.end).into());
        }
        self.steps.up(site)
    }
}

/// A value from `first` on, before which there is no divisor of `number`.
#[inline(never)]
fn next_divisor(number: i64, root: i64, first: i64) -> i64 {
    let search = |from: i64, step: i64, count: i64| {
        let count = count.min(MOST_TRIED);
        let tried = Cpu::Avx512.run(Search {
            number,
            from,
            step,
            count,
        });
        from + step * tried.min(count)
    };
    if first <= root {
        return search(first, 1, root + 1 - first);
    }
    // Past the root, there are fewer quotients than candidates.
    let quotient = number / first;
    (number / search(quotient, -1, quotient - 1)).max(first)
}

/// Counts the candidates `from`, `from + step`, ... before the first that may divide `number`.
struct Search {
    number: i64,
    from: i64,
    step: i64,
    count: i64,
}

impl Job for Search {
    type Output = i64;

    /// Division of floating-point numbers is vector code, and is exact where the quotient is whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> i64 {
        const ROUND: f64 = (1_u64 << 52) as f64;
        let number = self.number as f64;
        let mut tried = 0;
        while tried < self.count {
            let from = (self.from + self.step * tried) as f64;
            let mut found = 0_u32;
            for lane in 0..LANES {
                let quotient = number / (from + self.step as f64 * lane as f64);
                found |= u32::from(quotient + ROUND - ROUND == quotient) << lane;
            }
            if found != 0 {
                return tried + i64::from(found.trailing_zeros());
            }
            tried += LANES as i64;
        }
        tried
    }
}
