//! A `for` over a range that skips the values which do not divide a number.
//!
//! The guard still runs on the values that are left, so to skip too few is only slow.

use super::int::Int;
use super::steps::Steps;
use crate::base::cpu::Cpu;
use crate::base::fault::Stop;

/// Below this, an `f64` holds every integer and half-integer, with room to round.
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
    pub fn up(&mut self) -> Result<Option<T>, Stop> {
        let first = self.steps.first();
        if first > 0 && first + 4 < self.end.into() {
            let next = next_divisor(self.number, self.root, first as i64);
            self.steps.at_least(next.min(self.end).into());
        }
        self.steps.up()
    }
}

/// A value from `first` on, before which there is no divisor of `number`.
#[inline(never)]
fn next_divisor(number: i64, root: i64, first: i64) -> i64 {
    let search = |from: i64, step: i64, count: i64| {
        let count = count.min(MOST_TRIED);
        // Library only. Otherwise `let tried = non_divisors(number, from, step, count);`
        let tried = Cpu::default().vectorised(
            #[inline(always)]
            || non_divisors(number, from, step, count),
        );
        from + step * tried.min(count)
    };
    if first <= root {
        return search(first, 1, root + 1 - first);
    }
    // Past the root, there are fewer quotients than candidates.
    let quotient = number / first;
    (number / search(quotient, -1, quotient - 1)).max(first)
}

/// Counts the candidates `from`, `from + step`, ... before the first that may divide `number`. It
/// may stop at `count`.
#[inline(always)]
fn non_divisors(number: i64, from: i64, step: i64, count: i64) -> i64 {
    // Division of floating-point numbers is vector code, and is exact where the quotient is whole.
    const ROUND: f64 = (1_u64 << 52) as f64;
    let mut tried = 0;
    while tried < count {
        let first = (from + step * tried) as f64;
        let mut found = 0_u32;
        for lane in 0..LANES {
            let quotient = number as f64 / (first + step as f64 * lane as f64);
            found |= u32::from(quotient + ROUND - ROUND == quotient) << lane;
        }
        if found != 0 {
            return tried + i64::from(found.trailing_zeros());
        }
        tried += LANES as i64;
    }
    tried
}
