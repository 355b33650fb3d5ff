//! The end of a range as a formula, and the greatest of several.

use super::sum::{Sum, Term};
use crate::check::types::Int;

/// An end of a range: `value / by`, rounded down.
pub(super) struct End {
    pub value: Sum,
    pub by: i128,
    /// Whether the end, and whether the end plus one, cannot be negative.
    pub is_natural: [bool; 2],
}

impl End {
    /// The end plus `more`, which is 0 or 1. In an unsigned type it stops at zero.
    pub(super) fn term(&self, more: usize, int: Int) -> Term {
        let value = self.value.shifted(self.by * more as i128);
        let is_natural = self.is_natural[more] || value.is_natural();
        let wide = match int {
            _ if self.by == 1 || int.bits >= 64 => int,
            _ if int.signed => Int::I64,
            _ => Int::USIZE,
        };
        let (whole, by) = match is_natural || int.signed {
            true => (value.term(wide), Sum::constant(self.by).term(wide)),
            false => (value.or_zero(wide), Sum::constant(self.by).term(wide)),
        };
        match self.by {
            1 => whole,
            _ if is_natural || !int.signed => whole.operate("/", &by).converted(int),
            _ => whole.call("div_euclid", &by, wide).converted(int),
        }
    }
}

/// The greatest of `ends`, and of zero if `int` is unsigned.
pub(super) fn greatest(ends: &[End], int: Int) -> Term {
    let counts = |end: &&End| int.signed || end.value.as_constant().is_none_or(|it| it > 0);
    let terms = ends.iter().filter(counts).map(|end| end.term(0, int));
    terms
        .reduce(|a, b| a.call("max", &b, int))
        .unwrap_or_else(|| Sum::default().term(int))
}
