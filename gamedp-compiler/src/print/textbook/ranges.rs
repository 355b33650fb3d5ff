//! Ranges whose ends are formulas.

use crate::analyze::affine::{Affine, Sym};
use crate::check::types::Int;
use crate::print::expressions::suffixed;
use crate::print::formula::Scope;
use crate::print::sum::{Sum, Term};
use syn::{Expr, parse_quote};

/// An end of a range: `value / by`, rounded down.
pub(super) struct End {
    pub value: Sum,
    pub by: i128,
    /// Whether the end, and whether the end plus one, cannot be negative.
    pub is_natural: [bool; 2],
}

impl End {
    pub(super) fn of(scope: &Scope<'_, '_>, value: &Affine, by: i128) -> Self {
        Self {
            value: scope.sum(value),
            by,
            is_natural: [0, by].map(|more| scope.is_natural(&(value.clone() + more))),
        }
    }

    /// The end plus `more`, which is 0 or 1. In an unsigned type it stops at zero.
    fn term(&self, more: usize, int: Int) -> Term {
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

/// The values of the type `int` between these ends.
pub(super) fn range([firsts, lasts]: &[Vec<End>; 2], int: Int) -> Expr {
    let starts_above_zero = firsts
        .iter()
        .any(|end| end.value.as_constant().is_some_and(|it| it >= end.by));
    let may_be_closed =
        int.signed || starts_above_zero || lasts.iter().all(|end| end.is_natural[0]);
    let is_one_less =
        |end: &End| end.by == 1 && !end.value.terms.is_empty() && end.value.constant < 0;
    let is_closed = may_be_closed && !lasts.iter().all(is_one_less);

    let first = greatest(firsts, int);
    let lasts = lasts
        .iter()
        .map(|end| (end.term(usize::from(!is_closed), int), end));
    let last = lasts.reduce(|a, b| (a.0.call("min", &b.0, int), b.1));
    let start = &first.code;
    let Some((last, end)) = last else {
        return parse_quote!(#start..);
    };
    // The loop's variable has to have its type before the rules call a method of it.
    let last = match end.value.as_constant() {
        Some(number) if !first.is_typed && !last.is_typed && end.by == 1 => {
            let number = number + i128::from(!is_closed);
            suffixed(if int.signed { number } else { number.max(0) }, int)
        }
        _ => last.code,
    };
    let mut range: syn::ExprRange = if is_closed {
        parse_quote!(0..=0)
    } else {
        parse_quote!(0..0)
    };
    (range.start, range.end) = (Some(Box::new(first.code)), Some(Box::new(last)));
    Expr::Range(range)
}

/// The lower and the upper ends that `rows` give to `sym`.
pub(super) fn ends(scope: &Scope<'_, '_>, sym: Sym, rows: &[Affine]) -> [Vec<End>; 2] {
    [1, -1].map(|sign| {
        let rows = rows.iter().filter(|row| row.factor(sym) * sign > 0);
        let end = |row: &Affine| match (row.factor(sym), row.without(sym)) {
            (by @ 1.., rest) => End::of(scope, &(-&rest + (by - 1)), by),
            (by, rest) => End::of(scope, &rest, -by),
        };
        rows.map(end).collect()
    })
}
