//! Placing a target's exact value between the edges of a state variable.

use super::checked::Checked;
use super::exact::{Big, misfit};
use super::int::{Int, Operand};
use crate::base::fault::{Beyond, Site, Stop};
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// A position or one of its variables, or the edge that it lies beyond.
pub type Placed<T> = Result<T, Beyond>;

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
    let widen = |end: Bound<&T>| end.map(|end| end.wide().unwrap_or(i128::MAX));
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
        fail: fn(Big, Site) -> Stop,
    },
}

impl<T> Raw<T> {
    /// Places a variable that has no declared range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(self, variable: usize, site: Site) -> Result<Placed<T>, Stop> {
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
            Self::Spill { value, fail, .. } => Err(fail(value, site)),
        }
    }

    /// Places a variable that has a declared range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place_in(
        self,
        range: &impl RangeBounds<T>,
        variable: usize,
        site: Site,
    ) -> Result<Placed<T>, Stop>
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
            self.place(variable, site)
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
            fail: fail::<T, Big>,
        };
        value.to().map_or(spill, Raw::Value)
    }
}

fn fail<T: Int, V: Display>(value: V, site: Site) -> Stop {
    misfit::<T>(value, site)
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
    pub fn plus(self, site: Site) -> Result<Big, Stop> {
        self.0.added(self.1, site)
    }

    /// Exact `-`.
    #[inline]
    pub fn minus(self, site: Site) -> Result<Big, Stop> {
        self.0.added(-self.1, site)
    }

    /// Exact `*`.
    #[inline]
    pub fn times(self, site: Site) -> Result<Big, Stop> {
        self.0.multiplied(self.1, site)
    }

    /// Exact `<<`.
    #[inline]
    pub fn shift_left(self, site: Site) -> Result<Big, Stop> {
        self.0.shifted(self.1, site)
    }
}

/// An item of `split(..iterable)`: a position or a reference to one.
#[diagnostic::on_unimplemented(
    message = "the parts of a split are positions, `{S}`, but this iterable yields `{Self}`"
)]
pub trait Part<S> {
    /// The position.
    fn position(self) -> S;
}

#[diagnostic::do_not_recommend]
impl<S> Part<S> for S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(self) -> S {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<S: Clone> Part<S> for &S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position(self) -> S {
        self.clone()
    }
}
