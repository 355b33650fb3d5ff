//! A `for` of the moves, with the ends that a rewrite has given it or over the bits of its mask.

use super::exact::Context;
use super::formulas::{End, Formulas, range};
use crate::analyze::kinds::{Kind, Kinds};
use crate::print::expressions::{binary, cast, operand, opposite, path, type_name};

use super::writer::Writer;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::filter::Filter;
use crate::analyze::read::Reading;
use crate::analyze::symbols::Formula;
use crate::analyze::trace::knowledge;
use crate::check::types::Int;
use crate::print::formula::Scope;
use crate::print::sum::{Sum, Term, Ty};
use crate::program::{Bounds, Loop};
use crate::shape::{bare, binds_names, literal, loop_range, pattern_name};
use crate::show::show;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Expr, ExprRange, RangeLimits, parse_quote};

impl Writer<'_, '_> {
    pub(super) fn for_each(&self, found: &Loop, scope: &Scope<'_, '_>) -> TokenStream {
        let (pattern, kinds) = (&found.binding.pattern, self.kinds(Some(found.rule)));
        let declared = found.binding.ty.as_ref().map(|ty| quote!(#ty));
        let declared = declared.or(found
            .ty
            .map(|ty| Ident::new(ty, Span::call_site()))
            .map(|ty| quote!(#ty)));
        let outer = (self.ensured.borrow().len(), self.walks_bits.get());

        let bits = self.bits(found, &kinds);
        self.walks_bits.set(bits.is_some());
        let iterable = bits.or_else(|| self.clamped(found, found.bounds.as_ref()?, &kinds));
        let iterable = iterable.unwrap_or_else(|| self.code(&found.binding.value));
        let body = self.printer.block(&found.body, scope);
        self.ensured.borrow_mut().truncate(outer.0);
        self.walks_bits.set(outer.1);

        match (declared, pattern_name(pattern)) {
            (None, _) => quote!(for #pattern in #iterable { #body }),
            (Some(ty), Some(name)) => {
                quote!(for #name in #iterable { let #name: #ty = #name; #body })
            }
            (Some(ty), None) => {
                quote!(for __gd_item in #iterable { let #pattern: #ty = __gd_item; #body })
            }
        }
    }

    /// The test that `cond` fails, unless it binds names. Only integers surely have an order in which `<` is not `>=`.
    pub(super) fn negation(&self, cond: &Expr) -> Option<Expr> {
        let kinds = self.kinds(self.rule.get());
        (!binds_names(bare(cond))).then_some(())?;
        let is_integer = |side: &Expr| kinds.of(side).int().is_some();
        let turned = match bare(cond) {
            Expr::Binary(test) if is_integer(&test.left) || is_integer(&test.right) => {
                let pairs = [
                    ("<", ">="),
                    ("<=", ">"),
                    (">", "<="),
                    (">=", "<"),
                    ("==", "!="),
                    ("!=", "=="),
                ];
                let pair = pairs.into_iter().find(|it| it.0 == show(&test.op));
                pair.map(|it| binary(*test.left.clone(), it.1, *test.right.clone()))
            }
            _ => None,
        };
        Some(self.code(&turned.unwrap_or_else(|| opposite(bare(cond), true))))
    }

    /// The variable of a loop over a range, if its type is known and wide enough for any end.
    fn loop_variable<'l>(
        &self,
        found: &'l Loop,
        kinds: &Kinds,
    ) -> Option<(Term, Int, &'l ExprRange, bool)> {
        let (range, is_reversed) = loop_range(&found.binding.value)?;
        let name = path(pattern_name(&found.binding.pattern)?);
        let term = self.term(&name, Context::of(kinds));
        let int = term
            .ty
            .int()
            .filter(|int| (32..=64).contains(&int.bits) && found.ty.is_none())?;
        Some((term, int, range, is_reversed))
    }

    /// The range within those of `bounds` that are simple to write. The guards still refuse what the others would skip.
    fn clamped(&self, found: &Loop, bounds: &Bounds, kinds: &Kinds) -> Option<Expr> {
        let (counter, int, written, is_reversed) = self
            .loop_variable(found, kinds)
            .filter(|_| bounds.valid.is_none())?;
        let facts = &self.plan.facts;
        let reading = facts
            .unrolled
            .as_ref()
            .filter(|_| bounds.unrolled)
            .unwrap_or(&facts.reading);
        let mut formulas = Formulas::new(self, &reading.symbols, kinds.clone());
        formulas.known.clone_from(&reading.ranges);
        let own = |end: &Expr, less: i128| {
            let value = match self.exact(end, Context::of(kinds), int) {
                value if value.terms.iter().all(|it| it.1.ty.int() == Some(int)) => value,
                _ => Sum::of(Term {
                    ty: Ty::Int(int),
                    ..self.term(end, Context::of(kinds))
                }),
            };
            End {
                is_natural: [less == 0 || value.shifted(-less).is_natural(), true],
                value: value.shifted(-less),
                by: 1,
            }
        };
        let less = i128::from(matches!(written.limits, RangeLimits::HalfOpen(_)));
        let mut ends = [
            Vec::from_iter(written.start.as_deref().map(|first| own(first, 0))),
            Vec::from_iter(written.end.as_deref().map(|last| own(last, less))),
        ];

        let mut is_cut = false;
        for ((bound, ends), sign) in [&bounds.first, &bounds.last]
            .into_iter()
            .zip(&mut ends)
            .zip([1, -1])
        {
            let mut cuts = bound
                .as_ref()
                .map(|it| simple_ends(&formulas, it, sign))
                .unwrap_or_default();
            cuts.retain(|cut| formulas.can_print([cut]) && is_safe(&formulas.sum(cut), int));
            if !cuts.is_empty() && replaces_own_end(reading, found, &formulas, &cuts, sign) {
                ends.clear();
            }
            for cut in &cuts {
                let end = formulas.end(cut, 1);
                self.ensured
                    .borrow_mut()
                    .push(Sum::of(counter.clone()).plus(-1, &end.value).times(sign));
                ends.push(end);
                is_cut = true;
            }
        }
        let range = is_cut.then(|| range(&ends, int))?;
        Some(if is_reversed {
            parse_quote!((#range).rev())
        } else {
            range
        })
    }

    /// The values of the range at which the loop's mask has the bit that its guard asks for.
    fn bits(&self, found: &Loop, kinds: &Kinds) -> Option<Expr> {
        let Some(Filter::Bit {
            mask,
            offset: 0,
            is_set,
            ..
        }) = &found.filter
        else {
            return None;
        };
        let (range, false) = loop_range(&found.binding.value)? else {
            return None;
        };
        let name = pattern_name(&found.binding.pattern)?;
        let int = kinds
            .of(&path(name))
            .int()
            .filter(|int| int.bits >= 32)
            .map(type_name)?;
        let mask = match kinds.of(mask) {
            Kind::Int(Int::U64) => operand(mask),
            Kind::Int(own) if !own.signed && own.bits <= 64 => operand(&cast(mask, Int::U64)),
            _ => return None,
        };

        let mask = if *is_set {
            bare(&mask).clone()
        } else {
            parse_quote!(!#mask)
        };
        let start = range
            .start
            .as_deref()
            .filter(|it| literal(it).is_none_or(|it| it.0 > 0));
        let start = start
            .map(|first| binary(path(name), "<", self.code(first)))
            .into_iter();
        let relation = if matches!(range.limits, RangeLimits::Closed(_)) {
            "<="
        } else {
            "<"
        };
        let end = binary(path(name), relation, self.code(range.end.as_deref()?));
        self.helpers.borrow_mut().insert(super::helpers::ONES);
        let values = (int != "u32").then(|| quote!(.map(|#name| #name as #int)));
        Some(
            parse_quote!(__gd_ones(#mask) #values #(.skip_while(|&#name| #start))* .take_while(|&#name| #end)),
        )
    }
}

/// The lower ends that `bound` amounts to, or with a negative `sign` the upper ones, as far as they have no choice in them.
fn simple_ends(formulas: &Formulas<'_>, bound: &Affine, sign: i128) -> Vec<Affine> {
    let cases = |sym: Sym| formulas.symbols.formula_of(sym).and_then(Formula::cases);
    let Some((sym, (_, a, b))) = bound.syms().find_map(|sym| Some((sym, cases(sym)?))) else {
        let has_choice = bound
            .syms()
            .any(|sym| formulas.symbols.uses(sym, &|it| cases(it).is_some()));
        return Vec::from_iter((!has_choice).then(|| bound.clone()));
    };
    let both = [a, b].map(|it| bound.replace(sym, it)).into_iter();
    let is_looser = |it: &Affine| formulas.proves(&Cond::holds(&(bound - it) * sign));
    let mut ends: Vec<Affine> = both
        .filter(is_looser)
        .flat_map(|it| simple_ends(formulas, &it, sign))
        .collect();
    ends.dedup();
    ends
}

/// Whether `end` can be worked out in the type `int` with no cast that could cut it short.
fn is_safe(end: &Sum, int: Int) -> bool {
    let fits = |term: &Term| match term.ty {
        Ty::Vast(own) | Ty::Int(own) if own == int => true,
        Ty::Vast(_) if int.signed => false,
        ty => int.bits == 64 && ty != Ty::Unknown,
    };
    end.terms.iter().all(|it| fits(&it.1)) && end.constant.abs() <= int.max()
}

/// Whether these lower `cuts`, or with a negative `sign` upper ones, make the loop's own end on that side needless.
fn replaces_own_end(
    reading: &Reading,
    found: &Loop,
    formulas: &Formulas<'_>,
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
        let mut formulas = formulas.clone();
        formulas.known.extend(knowledge(&trace.events[..at], false));
        formulas.known.extend(
            cuts.iter()
                .map(|cut| Cond::holds(&(&Affine::of(read.sym) - cut) * sign)),
        );
        let own = read
            .bounds
            .rows()
            .into_iter()
            .filter(|row| row.factor(read.sym) * sign > 0);
        let own: Vec<Cond> = own.cloned().map(Cond::holds).collect();
        !own.is_empty() && own.iter().all(|end| formulas.proves(end))
    })
}
