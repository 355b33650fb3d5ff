//! Arithmetic on integers of any type that gives the mathematical result or fails.
//!
//! rustc quotes these signatures to the user when a rule breaks a bound, so they are kept plain.

use super::faults::{least_score, misfit, negative_shift, too_large};
use super::int::{Int, Operand};
use crate::base::fault::Stop;
use crate::base::value::{Gain, Outcome, Totals};
use std::fmt::{self, Display};
use std::ops;

/// The mathematical result, unless it passes 128 bits.
pub type Exact = Result<i128, Stop>;

/// Widens `a`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn exact<A>(a: A) -> Exact
where
    A: Operand,
{
    a.int().wide().ok_or_else(too_large)
}

/// `a + b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn add<A, B>(a: A, b: B) -> Exact
where
    A: Operand,
    B: Operand,
{
    match (a.int().wide(), b.int().wide()) {
        (Some(a), Some(b)) => a.checked_add(b),
        // Only with integers128. Otherwise `_ => None,`
        _ => Big::of(a.int()).added(Big::of(b.int()))?.to(),
    }
    .ok_or_else(too_large)
}

/// `a - b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sub<A, B>(a: A, b: B) -> Exact
where
    A: Operand,
    B: Operand,
{
    match (a.int().wide(), b.int().wide()) {
        (Some(a), Some(b)) => a.checked_sub(b),
        // Only with integers128. Otherwise `_ => None,`
        _ => Big::of(a.int()).added(-Big::of(b.int()))?.to(),
    }
    .ok_or_else(too_large)
}

/// `a * b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mul<A, B>(a: A, b: B) -> Exact
where
    A: Operand,
    B: Operand,
{
    let a = exact(a)?;
    let b = exact(b)?;
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Ok(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b).ok_or_else(too_large),
    }
}

/// `a << b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn shl<A, B>(a: A, b: B) -> Exact
where
    A: Operand,
    B: Operand,
{
    let a = exact(a)?;
    let by = exact(b)?;
    if (0..64).contains(&by) && i64::try_from(a).is_ok() {
        return Ok(a << by);
    }
    Big::of(a).shifted(Big::of(by))?.to().ok_or_else(too_large)
}

/// An exact result as a value of type `T`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn fit<T: Int>(value: i128) -> Result<T, Stop> {
    T::try_from(value).map_err(|_| misfit::<T>(value))
}

/// A part of a common score, as a mover who `minimises` it or not sees it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn for_mover(score: i64, minimises: bool) -> Result<i64, Stop> {
    if !minimises {
        return Ok(score);
    }
    score.checked_neg().ok_or_else(least_score)
}

/// A terminal value under `outcome`.
pub struct Ending<T>(pub T);

impl<T> Ending<T> {
    /// The value. With the bound on `Outcome`, a `T` that is still unknown, as after `.into()`, is
    /// inferred.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn outcome(self) -> Outcome
    where
        Outcome: FromEnding<T>,
    {
        Outcome::from_ending(self.0)
    }
}

/// Gives a terminal value that is no [`Outcome`] its message.
#[diagnostic::on_unimplemented(
    message = "expected `win`, `lose` or `draw`, because the goal is `outcome`, but this is `{T}`",
    label = "not an `Outcome`",
    note = "for a score, write `goal: margin;`"
)]
pub trait FromEnding<T> {
    /// The value itself.
    fn from_ending(value: T) -> Self;
}

#[diagnostic::do_not_recommend]
impl FromEnding<Outcome> for Outcome {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_ending(value: Outcome) -> Self {
        value
    }
}

/// A gain or a terminal value under `totals`.
#[diagnostic::on_unimplemented(
    message = "a score is an integer or a pair `(mover, opponent)`, but this is `{Self}`",
    label = "not a score"
)]
pub trait Score {
    /// Both players' parts.
    fn score(self) -> Result<Gain, Stop>;
}

#[diagnostic::do_not_recommend]
impl<T: Operand> Score for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score(self) -> Result<Gain, Stop> {
        (self, 0).score()
    }
}

#[diagnostic::do_not_recommend]
impl<A: Operand, B: Operand> Score for (A, B) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score(self) -> Result<Gain, Stop> {
        Ok(Totals {
            mover: fit(exact(self.0)?)?,
            opponent: fit(exact(self.1)?)?,
        })
    }
}

#[diagnostic::do_not_recommend]
impl Score for Totals {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score(self) -> Result<Gain, Stop> {
        Ok(self)
    }
}

/// An exact result on its way to an integer type that may have 128 bits.
#[derive(Clone, Copy)]
pub struct Big {
    pub(crate) negative: bool,
    magnitude: u128,
}

impl Big {
    #[inline]
    fn new(negative: bool, magnitude: u128) -> Self {
        Self {
            negative: negative && magnitude != 0,
            magnitude,
        }
    }

    #[inline]
    pub(crate) fn of<T: Int>(value: T) -> Self {
        Self::new(value < T::ZERO, value.magnitude())
    }

    #[inline]
    pub(crate) fn to<T: Int>(self) -> Option<T> {
        if self.negative {
            T::try_from(0_i128.checked_sub_unsigned(self.magnitude)?).ok()
        } else {
            T::try_from(self.magnitude).ok()
        }
    }

    #[inline]
    pub(crate) fn added(self, other: Self) -> Result<Self, Stop> {
        if self.negative == other.negative {
            let magnitude = self
                .magnitude
                .checked_add(other.magnitude)
                .ok_or_else(too_large)?;
            return Ok(Self::new(self.negative, magnitude));
        }
        let larger = if self.magnitude > other.magnitude {
            self
        } else {
            other
        };
        Ok(Self::new(
            larger.negative,
            self.magnitude.abs_diff(other.magnitude),
        ))
    }

    #[inline]
    pub(crate) fn multiplied(self, other: Self) -> Result<Self, Stop> {
        let magnitude = self
            .magnitude
            .checked_mul(other.magnitude)
            .ok_or_else(too_large)?;
        Ok(Self::new(self.negative != other.negative, magnitude))
    }

    pub(crate) fn shifted(self, by: Self) -> Result<Self, Stop> {
        if by.negative {
            return Err(negative_shift(by));
        }
        match self.magnitude {
            0 => Ok(self),
            magnitude if by.magnitude > magnitude.leading_zeros().into() => Err(too_large()),
            magnitude => Ok(Self::new(self.negative, magnitude << by.magnitude)),
        }
    }
}

impl ops::Neg for Big {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(!self.negative, self.magnitude)
    }
}

impl Display for Big {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.negative { "-" } else { "" },
            self.magnitude
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn big_agrees_with_i128() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let a = rng.i128(..) >> rng.u8(..128);
            let b = rng.i128(..) >> rng.u8(..128);
            let narrow = |big: Result<Big, Stop>| big.ok().and_then(Big::to::<i128>);
            assert_eq!(narrow(Big::of(a).added(Big::of(b))), a.checked_add(b));
            assert_eq!(narrow(Big::of(a).added(-Big::of(b))), a.checked_sub(b));
            assert_eq!(narrow(Big::of(a).multiplied(Big::of(b))), a.checked_mul(b));
            let by = rng.u32(..127);
            assert_eq!(shl(a, by).ok(), a.checked_mul(1 << by));
        }
    }
}
