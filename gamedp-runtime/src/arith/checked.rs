//! Operators that fail as in a debug build, in every build.

use super::int::{Int, Operand};
use crate::base::fault::{Cause, Site, Stop};
use std::ops;

/// The operands of a binary operator.
pub struct Checked<A, B>(pub A, pub B);

/// The operand of unary `-`.
pub struct Negated<A>(pub A);

#[cold]
#[inline(never)]
fn failed<T: Int>(a: T, op: &str, b: T, site: Site) -> Stop {
    let cause = match op {
        "/" | "%" if b == T::ZERO => "divides by zero; test for this case first".to_owned(),
        "-" if T::MIN == 0 => format!(
            "is below zero, which `{}` cannot hold; test for this case first",
            T::NAME
        ),
        _ => format!("overflows `{}`; use a wider type", T::NAME),
    };
    Stop::fault(site, Cause::Arithmetic(format!("{a} {op} {b} {cause}")))
}

#[cold]
#[inline(never)]
fn bad_shift<T: Int>(by: impl Int, site: Site) -> Stop {
    let text = format!(
        "a shift by {by} is outside the {} bits of `{}`; use a wider type, or add a guard",
        T::BITS,
        T::NAME
    );
    Stop::fault(site, Cause::Arithmetic(text))
}

macro_rules! binary {
    ($($name:ident, $checked:ident, $symbol:literal, $op:ident::$method:ident, $plain:ident;)*) => {$(
        impl<A: Operand, B: Operand<Int = A::Int>> Checked<A, B> {
            #[doc = concat!("`", $symbol, "` on integers.")]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn $name(self, site: Site) -> Result<A::Int, Stop> {
                let a = self.0.int();
                let b = self.1.int();
                a.$checked(b).ok_or_else(|| failed(a, $symbol, b, site))
            }
        }
        plain!($name, $symbol, $op::$method, $plain);
    )*};
}

macro_rules! shift {
    ($($name:ident, $checked:ident, $symbol:literal, $op:ident::$method:ident, $plain:ident;)*) => {$(
        impl<A: Operand, B: Operand> Checked<A, B> {
            #[doc = concat!("`", $symbol, "` on integers.")]
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn $name(self, site: Site) -> Result<A::Int, Stop> {
                let a = self.0.int();
                let by = self.1.int();
                let bits = by.wide().and_then(|by| u32::try_from(by).ok());
                bits.and_then(|bits| a.$checked(bits)).ok_or_else(|| bad_shift::<A::Int>(by, site))
            }
        }
        plain!($name, $symbol, $op::$method, $plain);
    )*};
}

macro_rules! plain {
    ($name:ident, $symbol:literal, $op:ident::$method:ident, $plain:ident) => {
        #[doc = concat!("`", $symbol, "` on other types.")]
        pub trait $plain<A, B> {
            /// The operator as Rust defines it.
            fn $name(self, site: Site) -> Result<A::Output, Stop>
            where
                A: ops::$op<B>;
        }

        impl<A, B> $plain<A, B> for Checked<A, B> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $name(self, _: Site) -> Result<A::Output, Stop>
            where
                A: ops::$op<B>,
            {
                Ok(ops::$op::$method(self.0, self.1))
            }
        }
    };
}

binary! {
    plus, try_add, "+", Add::add, PlainAdd;
    minus, try_sub, "-", Sub::sub, PlainSub;
    times, try_mul, "*", Mul::mul, PlainMul;
    over, try_div, "/", Div::div, PlainDiv;
    modulo, try_rem, "%", Rem::rem, PlainRem;
}

shift! {
    shift_left, try_shl, "<<", Shl::shl, PlainShl;
    shift_right, try_shr, ">>", Shr::shr, PlainShr;
}

impl<B: AsRef<str> + ?Sized> Checked<String, &B> {
    /// `+` on text. The real operator coerces `&String` to `&str`, which a call through its trait
    /// does not.
    #[inline]
    pub fn plus(self, _: Site) -> Result<String, Stop> {
        Ok(self.0 + self.1.as_ref())
    }
}

impl<A: Operand> Negated<A> {
    /// Unary `-` on an integer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negated(self, site: Site) -> Result<A::Int, Stop> {
        Checked(<A::Int>::ZERO, self.0.int()).minus(site)
    }
}

/// Unary `-` on other types.
pub trait PlainNeg<A> {
    /// The operator as Rust defines it.
    fn negated(self, site: Site) -> Result<A::Output, Stop>
    where
        A: ops::Neg;
}

impl<A> PlainNeg<A> for Negated<A> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negated(self, _: Site) -> Result<A::Output, Stop>
    where
        A: ops::Neg,
    {
        Ok(-self.0)
    }
}

/// `base.pow(by)`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pow<A: Operand>(base: A, by: u32, site: Site) -> Result<A::Int, Stop> {
    let base = base.int();
    base.try_pow(by).ok_or_else(|| {
        Stop::fault(
            site,
            Cause::Arithmetic(format!(
                "{base} to the power {by} overflows `{}`; use a wider type",
                <A::Int>::NAME
            )),
        )
    })
}
