//! The arithmetic of the formulas that the analysis derives. A failure makes the fast path give up.

use super::int::Int;
use crate::base::fault::Stop;
use crate::base::value::Gain;
use std::ops::Bound;

/// A quantity that cannot be computed where a formula needs it.
pub const UNCOMPUTABLE: Result<i128, Stop> = Err(Stop::UNKNOWN);

/// `a * b`, kept small enough that the sums of a formula cannot overflow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn product(a: i128, b: i128) -> Result<i128, Stop> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
    .filter(|product| product.unsigned_abs() < 1 << 90)
    .ok_or(Stop::UNKNOWN)
}

/// Gives up unless `condition` holds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn check(condition: bool) -> Result<(), Stop> {
    if condition { Ok(()) } else { Err(unknown()) }
}

/// Tells the optimiser that a check seldom fails.
#[cold]
#[inline(never)]
pub(crate) fn unknown() -> Stop {
    Stop::UNKNOWN
}

/// The greater of two values.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn max<T: Ord>(a: T, b: T) -> T {
    a.max(b)
}

/// The lesser of two values.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn min<T: Ord>(a: T, b: T) -> T {
    a.min(b)
}

/// `a / by`, rounded down, for a positive `by`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn floor(a: i128, by: i128) -> i128 {
    i64::try_from(a)
        .ok()
        .zip(i64::try_from(by).ok())
        .map_or_else(|| a.div_euclid(by), |(a, by)| a.div_euclid(by).into())
}

/// `a % by`; 0 for a `by` of 0, which the fast path has ruled out.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn remainder(a: i64, by: i64) -> i64 {
    a.checked_rem_euclid(by).unwrap_or(0)
}

/// The square root, rounded down; 0 below zero.
#[inline]
#[must_use]
pub fn root(a: i128) -> i128 {
    // The estimate is off by at most one, as formulas stay below 2^100.
    let near = (a.max(0) as f64).sqrt() as i128;
    (0..=near + 1).rfind(|root| root * root <= a).unwrap_or(0)
}

/// 2 to the power `by`; 0 below zero, which the fast path has ruled out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn power_of_two(by: i128) -> Result<i128, Stop> {
    match by {
        i128::MIN..=-1 => Ok(0),
        0..=89 => Ok(1 << by),
        _ => Err(Stop::UNKNOWN),
    }
}

/// Evaluates a formula, catching its failure.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn attempt<T>(formula: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    formula()
}

/// The values of a declared range, to find the hull of a later one. It gives up on too many.
pub fn values<T: Int>(range: (Bound<i128>, Bound<i128>), tried: &mut i128) -> Result<Vec<T>, Stop> {
    let first = -end(range, -1)?;
    let last = end(range, 1)?;
    *tried += (last - first).max(0) + 1;
    if *tried > 1 << 24 {
        Err(Stop::UNKNOWN)
    } else {
        Ok((first..=last)
            .filter_map(|value| T::try_from(value).ok())
            .collect())
    }
}

/// The two ends of a range.
pub type Ends = (Bound<i128>, Bound<i128>);
/// The range of a variable that declares none.
pub const NO_ENDS: Ends = (Bound::Unbounded, Bound::Unbounded);

/// The least and the greatest value that `range` declares, within the `limits` of a type.
pub(crate) fn declared_in(
    range: Ends,
    (least, most): (i128, i128),
) -> (Option<i128>, Option<i128>) {
    let first = end(range, -1).ok().map(|first| least.max(-first));
    (first, end(range, 1).ok().map(|last| most.min(last)))
}

/// The greatest value of a range, each value multiplied by `sign`.
pub fn end((first, last): Ends, sign: i128) -> Result<i128, Stop> {
    let (end, gap) = match if sign > 0 { last } else { first } {
        Bound::Included(end) => (end, 0),
        Bound::Excluded(end) => (end, 1),
        Bound::Unbounded => return Err(Stop::UNKNOWN),
    };
    Ok(sign * end.clamp(-1 << 70, 1 << 70) - gap)
}

/// A gain or an ending, for the mover and for the opponent.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn scores(mover: i128, opponent: i128) -> Result<Gain, Stop> {
    let part = |part: i128| i64::try_from(part).map_err(|_| Stop::UNKNOWN);
    Ok(Gain {
        mover: part(mover)?,
        opponent: part(opponent)?,
    })
}

/// The greatest of some integers, each multiplied by `sign`; 1 if there are none.
pub fn extreme<I: IntoIterator>(
    items: I,
    sign: i128,
    number: impl Fn(I::Item) -> Result<i128, Stop>,
) -> Result<i128, Stop> {
    let mut values = items
        .into_iter()
        .map(|item| number(item).map(|value| sign * value));
    let first = values.next().unwrap_or(Ok(1))?;
    values.try_fold(first, |best, value| Ok(best.max(value?)))
}

/// A coordinate as a state variable. One that its type cannot hold is no position.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn variable<T: Int>(coordinate: i64) -> Result<T, Stop> {
    T::try_from(i128::from(coordinate)).map_err(|_| Stop::NO_POSITION)
}

/// A linear form of coordinates or of state variables, modulo 2^64.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn combine<const D: usize>(form: &[i64], parts: [i64; D]) -> i64 {
    let mut sum = 0_i64;
    for c in 0..D {
        sum = sum.wrapping_add(form[c].wrapping_mul(parts[c]));
    }
    sum
}

/// Each of these `forms` of `parts`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn transform<const D: usize>(forms: &[[i64; D]; D], parts: [i64; D]) -> [i64; D] {
    let mut point = [0; D];
    for c in 0..D {
        point[c] = combine(&forms[c], parts);
    }
    point
}
