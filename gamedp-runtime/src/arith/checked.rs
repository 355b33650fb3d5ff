//! Operators that fail as in a debug build, in every build.

use super::faults::{bad_power, bad_shift, failed};
use super::int::{Int, Operand};
use crate::base::fault::Stop;
use std::ops;

/// The operands of a binary operator.
pub struct Checked<A, B>(pub A, pub B);

/// The operand of unary `-`.
pub struct Negated<A>(pub A);

macro_rules! operators {
    (
        [$($name:ident = $checked:ident, $symbol:literal, $op:ident::$method:ident;)*]
        [$($shift:ident = $checked_shift:ident, $way:literal, $shift_op:ident::$by:ident;)*]
    ) => {
        impl<A: Operand, B: Operand<Int = A::Int>> Checked<A, B> {$(
            #[doc = concat!("`", $symbol, "` on integers.")]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn $name(self) -> Result<A::Int, Stop> {
                let (a, b) = (self.0.int(), self.1.int());
                a.$checked(b).ok_or_else(|| failed(a, $symbol, b))
            }
        )*}

        operators!(native: $($name $op $method)* $($shift $shift_op $by)*);
    };
    (native: $($name:ident $op:ident $method:ident)*) => {
        /// The operators of all other types, as Rust defines them.
        pub trait Native<A, B>: Sized {
            /// The left one and the right one.
            fn operands(self) -> (A, B);
            $(
                #[doc = concat!("`", stringify!($op), "`.")]
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn $name(self) -> Result<A::Output, Stop> where A: ops::$op<B> {
                    let (a, b) = self.operands();
                    Ok(ops::$op::$method(a, b))
                }
            )*
        }

        impl<A, B> Native<A, B> for Checked<A, B> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn operands(self) -> (A, B) {
                (self.0, self.1)
            }
        }
    };
}

// Of a shift, only `Native` reads the row. It has the form of the others, by which an expanded file picks its rows.
operators! {
    [
        plus = try_add, "+", Add::add;
        minus = try_sub, "-", Sub::sub;
        times = try_mul, "*", Mul::mul;
        over = try_div, "/", Div::div;
        modulo = try_rem, "%", Rem::rem;
    ]
    [
        shift_left = try_shl, "<<", Shl::shl;
        shift_right = try_shr, ">>", Shr::shr;
    ]
}

impl<A: Operand, B: Operand> Checked<A, B> {
    /// `<<` on integers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shift_left(self) -> Result<A::Int, Stop> {
        self.shifted(<A::Int>::try_shl)
    }

    /// `>>` on integers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shift_right(self) -> Result<A::Int, Stop> {
        self.shifted(<A::Int>::try_shr)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted(self, shift: impl Fn(A::Int, u32) -> Option<A::Int>) -> Result<A::Int, Stop> {
        let (a, by) = (self.0.int(), self.1.int());
        let bits = by.wide().and_then(|by| u32::try_from(by).ok());
        bits.and_then(|bits| shift(a, bits))
            .ok_or_else(|| bad_shift::<A::Int>(by))
    }
}

impl<B: AsRef<str> + ?Sized> Checked<String, &B> {
    /// `+` on text. The real operator coerces `&String` to `&str`, which a call through its trait
    /// does not.
    #[inline]
    pub fn plus(self) -> Result<String, Stop> {
        Ok(self.0 + self.1.as_ref())
    }
}

impl<A: Operand> Negated<A> {
    /// Unary `-` on an integer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negated(self) -> Result<A::Int, Stop> {
        Checked(<A::Int>::ZERO, self.0.int()).minus()
    }
}

/// Unary `-` on other types.
pub trait PlainNeg<A> {
    /// The operator as Rust defines it.
    fn negated(self) -> Result<A::Output, Stop>
    where
        A: ops::Neg;
}

impl<A> PlainNeg<A> for Negated<A> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negated(self) -> Result<A::Output, Stop>
    where
        A: ops::Neg,
    {
        Ok(-self.0)
    }
}

/// `base.pow(by)`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pow<A: Operand>(base: A, by: u32) -> Result<A::Int, Stop> {
    let base = base.int();
    base.try_pow(by).ok_or_else(|| bad_power(base, by))
}
