//! The primitive integers, and references to them, behind two traits.

use std::fmt::Display;

/// A primitive integer.
pub trait Int: Copy + Ord + Display + TryFrom<i128> + TryFrom<u128> + 'static {
    /// The type's name.
    const NAME: &'static str;
    /// Its width.
    const BITS: u32;
    /// Its least value.
    const MIN: i128;
    /// Its greatest value, at most `i128::MAX`.
    const MAX: i128;
    /// Zero.
    const ZERO: Self;

    /// The value, unless it is a `u128` that does not fit.
    fn wide(self) -> Option<i128>;
    /// The absolute value.
    fn magnitude(self) -> u128;
    /// The low bits of `value`.
    fn truncate(value: i128) -> Self;
    /// The next value, or the least after the greatest.
    fn successor(self) -> Self;
    /// The value before, likewise.
    fn predecessor(self) -> Self;
    /// `+`, or `None` where a debug build panics.
    fn try_add(self, other: Self) -> Option<Self>;
    /// `-`, likewise.
    fn try_sub(self, other: Self) -> Option<Self>;
    /// `*`, likewise.
    fn try_mul(self, other: Self) -> Option<Self>;
    /// `/`, likewise.
    fn try_div(self, other: Self) -> Option<Self>;
    /// `%`, likewise.
    fn try_rem(self, other: Self) -> Option<Self>;
    /// `<<`, likewise.
    fn try_shl(self, by: u32) -> Option<Self>;
    /// `>>`, likewise.
    fn try_shr(self, by: u32) -> Option<Self>;
    /// `pow`, likewise.
    fn try_pow(self, by: u32) -> Option<Self>;
}

/// A primitive integer or a reference to one.
///
/// Only the blanket impl can match an integer whose type is still unknown, which keeps inference
/// going.
#[diagnostic::on_unimplemented(
    message = "this rule needs an integer here, but `{Self}` is not one",
    label = "not a primitive integer",
    note = "scores and arithmetic on the state are exact; count a fraction in whole units, such as cents, and turn a `bool` or a `char` into an integer with `from`"
)]
pub trait Operand: Copy {
    /// The integer type.
    type Int: Int;

    /// The integer.
    fn int(self) -> Self::Int;
}

#[diagnostic::do_not_recommend]
impl<T: Int> Operand for T {
    type Int = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn int(self) -> T {
        self
    }
}

/// An integer as an `i128`. A `u128` that does not fit becomes the greatest.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn wide<T: Int>(value: T) -> i128 {
    value.wide().unwrap_or(i128::MAX)
}

macro_rules! ints {
    ($($int:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Int for $int {
            const NAME: &'static str = stringify!($int);
            const BITS: u32 = <$int>::BITS;
            const MIN: i128 = <$int>::MIN as i128;
            const MAX: i128 = if <$int>::BITS == 128 { i128::MAX } else { <$int>::MAX as i128 };
            const ZERO: Self = 0;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn wide(self) -> Option<i128> {
                i128::try_from(self).ok()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn truncate(value: i128) -> Self {
                value as Self
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn successor(self) -> Self {
                self.wrapping_add(1)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn predecessor(self) -> Self {
                self.wrapping_sub(1)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_add(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_sub(self, other: Self) -> Option<Self> {
                self.checked_sub(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_mul(self, other: Self) -> Option<Self> {
                self.checked_mul(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_div(self, other: Self) -> Option<Self> {
                self.checked_div(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_rem(self, other: Self) -> Option<Self> {
                self.checked_rem(other)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_shl(self, by: u32) -> Option<Self> {
                self.checked_shl(by)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_shr(self, by: u32) -> Option<Self> {
                self.checked_shr(by)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn try_pow(self, by: u32) -> Option<Self> {
                self.checked_pow(by)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Operand for &$int {
            type Int = $int;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn int(self) -> $int {
                *self
            }
        }
    )*};
}
ints!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);
