//! What a `for` of the moves keeps of its filter and its bounds.

use super::known::Known;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::filter::Filter;
use crate::analyze::kinds::{Kind, Kinds};
use crate::analyze::read::Reading;
use crate::analyze::symbols::Formula;
use crate::analyze::trace::knowledge;
use crate::check::types::Int;
use crate::program::Loop;
use crate::shape::{bare, binds_names, loop_range, pattern_name};
use proc_macro2::Ident;
use syn::{BinOp, Expr, ExprRange, UnOp, parse_quote};

/// A loop over the places in `range` at which a mask has the bit that its guard asks for.
pub struct BitWalk<'l> {
    pub mask: &'l Expr,
    pub is_set: bool,
    pub range: &'l ExprRange,
    /// Its variable, with the type of that.
    pub name: &'l Ident,
    pub int: Int,
}

impl<'l> BitWalk<'l> {
    /// `None` unless the loop goes up, and its types are known to suit a `u64`.
    pub fn of(found: &'l Loop, kinds: &Kinds) -> Option<Self> {
        let Some(Filter::Bit {
            mask,
            offset: 0,
            is_set,
            ..
        }) = &found.filter
        else {
            return None;
        };
        let (range, is_reversed) = loop_range(&found.binding.value)?;
        let name = pattern_name(&found.binding.pattern)?;
        let int = kinds.named(name).int().filter(|int| int.bits >= 32)?;
        let fits = matches!(kinds.of(mask), Kind::Int(own) if !own.signed && own.bits <= 64);
        (fits && !is_reversed && range.end.is_some()).then_some(Self {
            mask,
            is_set: *is_set,
            range,
            name,
            int,
        })
    }
}

/// The test that `cond` fails, unless it binds names. Only integers surely have an order in which `<` is not `>=`.
pub(super) fn negation(cond: &Expr, kinds: &Kinds) -> Option<Expr> {
    let (cond, is_integer) = (bare(cond), |side: &Expr| kinds.of(side).int().is_some());
    let turned = |op: BinOp| {
        Some(match op {
            BinOp::Lt(_) => parse_quote!(>=),
            BinOp::Le(_) => parse_quote!(>),
            BinOp::Gt(_) => parse_quote!(<=),
            BinOp::Ge(_) => parse_quote!(<),
            BinOp::Eq(_) => parse_quote!(!=),
            BinOp::Ne(_) => parse_quote!(==),
            _ => return None,
        })
    };
    let not = || {
        Expr::Unary(syn::ExprUnary {
            attrs: Vec::new(),
            op: UnOp::Not(Default::default()),
            expr: Box::new(cond.clone()),
        })
    };
    (!binds_names(cond)).then(|| match cond {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => Expr::clone(&unary.expr),
        Expr::Binary(test) if is_integer(&test.left) || is_integer(&test.right) => turned(test.op)
            .map_or_else(not, |op| {
                Expr::Binary(syn::ExprBinary { op, ..test.clone() })
            }),
        _ => not(),
    })
}

/// The lower ends that `bound` amounts to, or with a negative `sign` the upper ones, as far as they have no choice in them.
pub fn simple_ends(known: &Known<'_>, bound: &Affine, sign: i128) -> Vec<Affine> {
    let cases = |sym: Sym| known.symbols.formula_of(sym).and_then(Formula::cases);
    let Some((sym, (_, a, b))) = bound.syms().find_map(|sym| Some((sym, cases(sym)?))) else {
        let has_choice = bound
            .syms()
            .any(|sym| known.symbols.uses(sym, &|it| cases(it).is_some()));
        return Vec::from_iter((!has_choice).then(|| bound.clone()));
    };
    let both = [a, b].map(|it| bound.replace(sym, it)).into_iter();
    let is_looser = |it: &Affine| known.proves(&Cond::holds(&(bound - it) * sign));
    let mut ends: Vec<Affine> = both
        .filter(is_looser)
        .flat_map(|it| simple_ends(known, &it, sign))
        .collect();
    ends.dedup();
    ends
}

/// Whether these lower `cuts`, or with a negative `sign` upper ones, make the loop's own end on that side needless.
pub fn replaces_own_end(
    reading: &Reading,
    found: &Loop,
    known: &Known<'_>,
    cuts: &[Affine],
    sign: i128,
) -> bool {
    let mut traces = reading
        .traces
        .iter()
        .filter(|trace| trace.rule == Some(found.rule));
    traces.all(|trace| {
        let Some((at, read)) = trace.loop_at(found.qualifier) else {
            return false;
        };
        let mut known = known.clone();
        known.conds.extend(knowledge(&trace.events[..at], false));
        known.conds.extend(
            cuts.iter()
                .map(|cut| Cond::holds(&(&Affine::of(read.sym) - cut) * sign)),
        );
        let own = read
            .bounds
            .rows()
            .into_iter()
            .filter(|row| row.factor(read.sym) * sign > 0);
        let own: Vec<Cond> = own.cloned().map(Cond::holds).collect();
        !own.is_empty() && own.iter().all(|end| known.proves(end))
    })
}
