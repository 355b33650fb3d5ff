//! Placing a target's exact value between the edges of a state variable.

use super::checked::Checked;
use super::exact::Big;
use super::faults::misfit;
use super::int::{Int, Operand, wide};
use crate::base::fault::{Beyond, Stop};
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// A position or one of its variables, or the edge that it lies beyond.
pub type Placed<T> = Result<T, Beyond>;

/// The position of a move that has no `try`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn inside<T>(placed: Placed<T>) -> Result<T, Stop> {
    placed.map_err(Stop::beyond)
}

/// The test for an unsigned variable.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn below_zero(variable: usize, value: i128) -> Option<Beyond> {
    (value < 0).then_some(Beyond {
        variable,
        value: Some(value),
        below_zero: true,
    })
}

/// The test for a declared range.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn outside(variable: usize, value: i128, range: impl RangeBounds<i128>) -> Option<Beyond> {
    (!range.contains(&value)).then_some(Beyond {
        variable,
        value: Some(value),
        below_zero: false,
    })
}

/// The ends of a range of any form, widened.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ends<T: Int>(range: &impl RangeBounds<T>) -> (Bound<i128>, Bound<i128>) {
    let widen = |end: Bound<&T>| match end {
        Bound::Included(end) => Bound::Included(wide(*end)),
        Bound::Excluded(end) => Bound::Excluded(wide(*end)),
        Bound::Unbounded => Bound::Unbounded,
    };
    (widen(range.start_bound()), widen(range.end_bound()))
}

/// A target's value for a variable whose type the macro does not know as an integer of at most 64
/// bits.
pub enum Raw<T> {
    /// It has the variable's type.
    Value(T),
    /// It is an integer that the type cannot hold.
    Spill {
        /// The exact value.
        value: Big,
        /// Whether it is negative and the type unsigned.
        below_zero: bool,
        /// Reports the overflow.
        fail: fn(Big) -> Stop,
    },
}

impl<T> Raw<T> {
    /// Places a variable that has no declared range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(self, variable: usize) -> Result<Placed<T>, Stop> {
        match self {
            Self::Value(value) => Ok(Ok(value)),
            Self::Spill {
                value,
                below_zero: true,
                ..
            } => Ok(Err(Beyond {
                variable,
                value: value.to(),
                below_zero: true,
            })),
            Self::Spill { value, fail, .. } => Err(fail(value)),
        }
    }

    /// Places a variable that has a declared range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place_in(self, range: &impl RangeBounds<T>, variable: usize) -> Result<Placed<T>, Stop>
    where
        T: PartialOrd,
    {
        let (outside, value) = match &self {
            Self::Value(value) => (!range.contains(value), None),
            Self::Spill { value, .. } => {
                let end = if value.negative {
                    range.start_bound()
                } else {
                    range.end_bound()
                };
                (!matches!(end, Bound::Unbounded), value.to())
            }
        };

        if outside {
            Ok(Err(Beyond {
                variable,
                value,
                below_zero: false,
            }))
        } else {
            self.place(variable)
        }
    }
}

/// Chooses the arithmetic of a target from the variable's type: exact for an integer, checked
/// otherwise.
pub struct Kind<T>(PhantomData<T>);

impl<T> Kind<T> {
    /// The kind of `T`.
    pub const OF: Self = Self(PhantomData);
}

impl<T: Int> Kind<T> {
    /// An operand of the outermost arithmetic.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn operand(self, operand: impl Operand) -> Big {
        Big::of(operand.int())
    }

    /// The result of the outermost arithmetic.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn result(self, value: Big) -> Raw<T> {
        let spill = Raw::Spill {
            value,
            below_zero: value.negative && T::MIN == 0,
            fail: misfit::<T>,
        };
        value.to().map_or(spill, Raw::Value)
    }
}

/// [`Kind`] for a type that is not an integer.
pub trait PlainKind<T>: Sized {
    /// The operand itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand<X>(self, operand: X) -> X {
        operand
    }

    /// The result itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn result(self, value: T) -> Raw<T> {
        Raw::Value(value)
    }
}

impl<T> PlainKind<T> for Kind<T> {}

impl Checked<Big, Big> {
    /// Exact `+`.
    #[inline]
    pub fn plus(self) -> Result<Big, Stop> {
        self.0.added(self.1)
    }

    /// Exact `-`.
    #[inline]
    pub fn minus(self) -> Result<Big, Stop> {
        self.0.added(-self.1)
    }

    /// Exact `*`.
    #[inline]
    pub fn times(self) -> Result<Big, Stop> {
        self.0.multiplied(self.1)
    }

    /// Exact `<<`.
    #[inline]
    pub fn shift_left(self) -> Result<Big, Stop> {
        self.0.shifted(self.1)
    }
}

/// An item of `split(..iterable)`: a position or a reference to one.
#[diagnostic::on_unimplemented(
    message = "the parts of a split are positions, `{S}`, but this iterable yields `{Self}`"
)]
pub trait Part<S> {
    /// The position.
    fn part(self) -> S;
}

#[diagnostic::do_not_recommend]
impl<S> Part<S> for S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(self) -> S {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<S: Clone> Part<S> for &S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(self) -> S {
        self.clone()
    }
}
