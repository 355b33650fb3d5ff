//! The ways in which a rule can fail, each with its message.
//!
//! An expanded file has functions of these names with shorter messages, so that the arithmetic
//! itself can be shared.

use super::int::Int;
use crate::base::fault::{Cause, Stop};
use std::fmt::{Debug, Display};

fn arithmetic(text: impl Into<String>) -> Stop {
    Stop::fault(Cause::Arithmetic(text.into()))
}

#[cold]
#[inline(never)]
pub(crate) fn too_large() -> Stop {
    arithmetic("the result overflows 128 bits; scale the numbers down, or add a guard")
}

#[cold]
#[inline(never)]
pub(crate) fn misfit<T: Int>(value: impl Display) -> Stop {
    arithmetic(format!(
        "the result, {value}, overflows `{}`; add a guard, or keep it within that type",
        T::NAME
    ))
}

#[cold]
#[inline(never)]
pub(crate) fn failed<T: Int>(a: T, op: &str, b: T) -> Stop {
    let cause = match op {
        "/" | "%" if b == T::ZERO => "divides by zero; test for this case first".to_owned(),
        "-" if T::MIN == 0 => format!(
            "is below zero, which `{}` cannot hold; test for this case first",
            T::NAME
        ),
        _ => format!("overflows `{}`; use a wider type", T::NAME),
    };
    arithmetic(format!("{a} {op} {b} {cause}"))
}

#[cold]
#[inline(never)]
pub(crate) fn bad_shift<T: Int>(by: impl Int) -> Stop {
    arithmetic(format!(
        "a shift by {by} is outside the {} bits of `{}`; use a wider type, or add a guard",
        T::BITS,
        T::NAME
    ))
}

#[cold]
#[inline(never)]
pub(crate) fn negative_shift(by: impl Display) -> Stop {
    arithmetic(format!("a shift by {by} is below zero; add a guard"))
}

#[cold]
#[inline(never)]
pub(crate) fn bad_power<T: Int>(base: T, by: u32) -> Stop {
    arithmetic(format!(
        "{base} to the power {by} overflows `{}`; use a wider type",
        T::NAME
    ))
}

#[cold]
#[inline(never)]
pub(crate) fn least_score() -> Stop {
    arithmetic("a common score stays above `i64::MIN`; use `-i64::MAX` for the least")
}

#[cold]
#[inline(never)]
pub(crate) fn out_of_bounds(index: impl Debug, len: usize) -> Stop {
    Stop::fault(Cause::Index(format!(
        "the index {index:?} is out of bounds for a length of {len}; add a guard or a terminal \
         entry that stops play before it"
    )))
}

#[cold]
pub(crate) fn ran_out<T: Int>() -> Stop {
    arithmetic(format!(
        "this open range passes the end of `{}` before its `while` ends it; use a wider type",
        T::NAME
    ))
}

#[cold]
pub(crate) fn endless() -> Stop {
    let text = "this loop took 2^30 values at one position; end it sooner, with its range or a \
                `while`";
    Stop::fault(Cause::Limit(text.to_owned()))
}
