//! A `for` of the moves, with the ends that a rewrite has given it or over the bits of its mask.

use super::exact::Context;
use super::ranges::range;
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds};
use crate::check::types::Int;
use crate::print::ends::End;
use crate::print::expressions::{binary, cast, operand, path};
use crate::print::formula::Scope;
use crate::print::style::{Loops, Turns};
use crate::print::sum::{Sum, Term, Ty};
use crate::print::tokens::primitive;
use crate::program::Loop;
use crate::rewrite::listing::Known;
use crate::rewrite::listing::loops::{BitWalk, replaces_own_end, simple_ends};
use crate::shape::{bare, literal, loop_range, pattern_name};
use quote::quote;
use syn::{Expr, ExprRange, RangeLimits, parse_quote};

impl Loops for Writer<'_, '_> {
    fn turns(&self, found: &Loop, scope: &mut Scope<'_, '_>) -> Turns {
        let kinds = &self.kinds(Some(found.rule));
        let bits = BitWalk::of(found, kinds).map(|walk| self.bits(&walk, kinds));
        Turns::Iterable(
            match bits.or_else(|| self.clamped(found, kinds, &mut scope.ensured)) {
                Some(values) => quote!(#values),
                None => self.printer.head(&found.binding.value),
            },
        )
    }
}

impl Writer<'_, '_> {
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

    /// The range within those of its bounds that are simple to write. The guards still refuse what the others would skip.
    fn clamped(&self, found: &Loop, kinds: &Kinds, ensured: &mut Vec<Sum>) -> Option<Expr> {
        let bounds = found.bounds.as_ref().filter(|it| it.valid.is_none())?;
        let (counter, int, written, is_reversed) = self.loop_variable(found, kinds)?;
        let reading = self.plan.facts.reading(bounds.unrolled);
        let known = Known {
            symbols: &reading.symbols,
            conds: reading.ranges.clone(),
            named: Vec::new(),
        };
        let scope = Scope {
            rule: Some(found.rule),
            known: known.conds.clone(),
            ..Scope::named(self.printer, known.symbols)
        };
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
                .map(|it| simple_ends(&known, it, sign))
                .unwrap_or_default();
            cuts.retain(|cut| known.can_print([cut]) && is_safe(&scope.sum(cut), int));
            if !cuts.is_empty() && replaces_own_end(reading, found, &known, &cuts, sign) {
                ends.clear();
            }
            for cut in &cuts {
                let end = scope.end(cut, 1);
                ensured.push(Sum::of(counter.clone()).plus(-1, &end.value).times(sign));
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

    /// The values of a walk over bits.
    fn bits(&self, walk: &BitWalk<'_>, kinds: &Kinds) -> Expr {
        let BitWalk {
            mask, range, name, ..
        } = *walk;
        let mask = match kinds.of(mask) {
            Kind::Int(Int::U64) => operand(mask),
            _ => operand(&cast(mask, Int::U64)),
        };
        let mask = if walk.is_set {
            bare(&mask).clone()
        } else {
            parse_quote!(!#mask)
        };
        let test = |relation: &str, end: &Expr| binary(path(name), relation, self.code(end));
        let start = range
            .start
            .iter()
            .filter(|it| literal(it).is_none_or(|it| it.0 > 0));
        let start = start.map(|first| test("<", first));
        let is_closed = matches!(range.limits, RangeLimits::Closed(_));
        let end = range
            .end
            .iter()
            .map(|last| test(if is_closed { "<=" } else { "<" }, last));

        self.helpers.borrow_mut().insert(super::helpers::ONES);
        let int = primitive(walk.int);
        let values = (walk.int != Int::U32).then(|| quote!(.map(|#name| #name as #int)));
        parse_quote!(__gd_ones(#mask) #values #(.skip_while(|&#name| #start))* #(.take_while(|&#name| #end))*)
    }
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
