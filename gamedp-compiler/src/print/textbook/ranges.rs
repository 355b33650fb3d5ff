//! Ranges whose ends are formulas.

use crate::analyze::affine::{Affine, Sym};
use crate::check::types::Int;
use crate::print::ends::{End, greatest};
use crate::print::expressions::suffixed;
use crate::print::formula::Scope;
use syn::{Expr, parse_quote};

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
            (by @ 1.., rest) => scope.end(&(-&rest + (by - 1)), by),
            (by, rest) => scope.end(&rest, -by),
        };
        rows.map(end).collect()
    })
}
