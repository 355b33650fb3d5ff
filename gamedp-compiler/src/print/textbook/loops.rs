//! A `for` of the moves, with the ends that a rewrite has given it or over the bits of its mask.

use super::Writer;
use super::exact::Context;
use super::expressions::{cast, operand, path, type_name};
use super::formulas::{End, Formulas, range};
use super::kinds::{Kind, Kinds};
use super::sum::{Sum, Term, Ty};
use crate::analyze::affine::Affine;
use crate::analyze::filter::Filter;
use crate::check::types::Int;
use crate::print::formula::Scope;
use crate::program::{Bounds, Loop};
use crate::shape::{literal, loop_range, pattern_name};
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

    /// Whether the ends of the loops around a target make this test of it needless.
    pub(super) fn is_ensured(&self, test: &Expr) -> bool {
        self.ensured.borrow().contains(&show(test))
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

    /// The range within `bounds`, unless that would take a cast which could cut one short.
    fn clamped(&self, found: &Loop, bounds: &Bounds, kinds: &Kinds) -> Option<Expr> {
        let (counter, int, written, is_reversed) = self
            .loop_variable(found, kinds)
            .filter(|_| bounds.valid.is_none())?;
        let facts = &self.plan.facts;
        let mut formulas = Formulas::new(self, facts.symbols(bounds.unrolled), kinds.clone());
        formulas.known = facts
            .reading
            .ranges
            .iter()
            .filter(|_| !bounds.unrolled)
            .cloned()
            .collect();
        let end = |value: &Affine| {
            let end = formulas.end(value, 1);
            let is_safe = |term: &Term| match term.ty {
                Ty::Vast(own) | Ty::Int(own) if own == int => true,
                Ty::Vast(_) if int.signed => false,
                ty => int.bits == 64 && ty != Ty::Unknown,
            };
            let is_safe = end.value.terms.iter().all(|it| is_safe(&it.1))
                && end.value.constant.abs() <= int.max();
            is_safe.then_some(end)
        };
        let own = |end: &Expr, less: i128| {
            let value = match literal(end).and_then(|it| i128::try_from(it.0).ok()) {
                Some(number) => Sum::constant(number),
                None => Sum::of(Term {
                    ty: Ty::Int(int),
                    ..self.term(end, Context::of(kinds))
                }),
            };
            let value = value.shifted(-less);
            End {
                is_natural: [value.is_natural(), true],
                value,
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
            let Some(end) = bound.as_ref().and_then(end) else {
                continue;
            };
            let room = Sum::of(counter.clone()).plus(-1, &end.value).times(sign);
            self.ensured.borrow_mut().push(show(&room.at_least_zero()));
            // Of two ends that differ by what is never negative, one is enough.
            ends.retain(|own| !end.value.plus(-1, &own.value).times(sign).is_natural());
            ends.push(end);
            is_cut = true;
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
            crate::shape::bare(&mask).clone()
        } else {
            parse_quote!(!#mask)
        };
        let start = range
            .start
            .as_deref()
            .filter(|it| literal(it).is_none_or(|it| it.0 > 0));
        let start = start
            .map(|first| super::expressions::binary(path(name), "<", self.code(first)))
            .into_iter();
        let relation = if matches!(range.limits, RangeLimits::Closed(_)) {
            "<="
        } else {
            "<"
        };
        let end =
            super::expressions::binary(path(name), relation, self.code(range.end.as_deref()?));
        self.helpers.borrow_mut().insert(super::helpers::ONES);
        let values = (int != "u32").then(|| quote!(.map(|#name| #name as #int)));
        Some(
            parse_quote!(__gd_ones(#mask) #values #(.skip_while(|&#name| #start))* .take_while(|&#name| #end)),
        )
    }
}
