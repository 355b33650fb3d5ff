//! The user's expressions: as written, and where their arithmetic is exact, as sums.

use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds};
use crate::check::mentions::mentions;
use crate::check::types::{Int, Layout};
use crate::print::expressions::{
    binary, cast, integer, operand, ours, path, suffixed, with_results,
};
use crate::print::sum::{Sum, Term, Ty};
use crate::shape::results_of;
use crate::shape::{bare, is_arithmetic, literal, name, sum, word};
use proc_macro2::Ident;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{BinOp, Expr, ExprRange, RangeLimits, parse_quote};

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub kinds: &'c Kinds,
    /// Names that stand for other values, as the variables of a declared range do for those of a target.
    pub given: &'c [(Ident, Sum)],
}

impl<'c> Context<'c> {
    pub(super) fn of(kinds: &'c Kinds) -> Self {
        Self { kinds, given: &[] }
    }
}

/// The name of the running totals of a list.
pub(super) fn totals(list: &Ident) -> Ident {
    ours(&format!("{}_sums", word(list)))
}

impl Writer<'_, '_> {
    /// `expr` as it is written, but for `sum`, which is no function of Rust's.
    pub fn code(&self, expr: &Expr) -> Expr {
        struct Sums<'w>(&'w Writer<'w, 'w>);
        impl VisitMut for Sums<'_> {
            fn visit_expr_mut(&mut self, expr: &mut Expr) {
                syn::visit_mut::visit_expr_mut(self, expr);
                if let Some((items, range)) = sum(expr) {
                    *expr = self.0.total(items, range).code(Int::I64);
                }
            }
        }
        let mut expr = bare(expr).clone();
        Sums(self).visit_expr_mut(&mut expr);
        expr
    }

    /// `sum(items[range])`.
    pub(super) fn total(&self, items: &Expr, range: &ExprRange) -> Sum {
        let is_own = |list: &&Ident| !self.printer.names.is_rebound(list);
        let is_stored = |list: &&Ident| {
            let field = self.model.field(list);
            field.is_some_and(|field| self.plan.program.prefix_sums.contains(&field))
        };
        let Some(list) = name(items).filter(is_own).filter(is_stored) else {
            let is_wide = name(items).is_none_or(|list| is_own(&list))
                && Kinds::declared(self.model).of(items)
                    == Kind::Data(Layout::Slice(Box::new(Layout::Int(Int::I64))));
            let widened = (!is_wide).then(|| quote!(.map(|&__gd_item| __gd_item as i64)));
            let items = operand(items);
            return Sum::of(Term::new(
                parse_quote!(#items[#range].iter() #widened .sum::<i64>()),
                Int::I64,
            ));
        };

        let totals = totals(list);
        let before = |end: Expr| Sum::of(Term::new(parse_quote!(#totals[#end]), Int::I64));
        let end = match (range.end.as_deref().map(bare), range.limits) {
            (Some(end), RangeLimits::Closed(_)) => binary(end.clone(), "+", integer(1)),
            (Some(end), _) => end.clone(),
            (None, _) => parse_quote!(#list.len()),
        };
        let start = range
            .start
            .as_deref()
            .map(|start| before(bare(start).clone()));
        before(end).plus(-1, &start.unwrap_or_default())
    }

    /// The value of `expr`, with its outer arithmetic exact. Its products and choices are worked out in a type that suits
    /// `wanted`.
    pub(super) fn exact(&self, expr: &Expr, context: Context<'_>, wanted: Int) -> Sum {
        let inner = |part: &Expr| self.exact(part, context, wanted);
        let expr = bare(expr);
        if let Some(value) = literal(expr).and_then(|it| i128::try_from(it.0).ok()) {
            return Sum::constant(value);
        } else if let Some(given) = context.given.iter().rfind(|it| name(expr) == Some(&it.0)) {
            return given.1.clone();
        } else if let Some((items, range)) = sum(expr).filter(|_| context.given.is_empty()) {
            return self.total(items, range);
        }

        match expr {
            Expr::Unary(unary) if is_arithmetic(expr) => inner(&unary.expr).times(-1),
            Expr::Binary(both) if is_arithmetic(expr) => {
                let (left, right) = (inner(&both.left), inner(&both.right));
                match (both.op, left.as_constant(), right.as_constant()) {
                    (BinOp::Add(_), ..) => left.plus(1, &right),
                    (BinOp::Sub(_), ..) => left.plus(-1, &right),
                    (BinOp::Mul(_), Some(factor), _) => right.times(factor),
                    (BinOp::Mul(_), _, Some(factor)) => left.times(factor),
                    (BinOp::Mul(_), ..) => {
                        let int = shared_type(&[&left, &right], wanted);
                        Sum::of(left.term(int).operate("*", &right.term(int)))
                    }
                    _ => Sum::of(shift(&left, &right, wanted)),
                }
            }
            Expr::If(_) | Expr::Match(_) if context.given.is_empty() => {
                Sum::of(self.choice(expr, context, wanted))
            }
            _ => Sum::of(self.term(expr, context)),
        }
    }

    /// An `if` or a `match` whose values are exact.
    fn choice(&self, expr: &Expr, context: Context<'_>, wanted: Int) -> Term {
        let results = results_of(expr);
        if results
            .iter()
            .any(|it| matches!(it, Expr::If(_) | Expr::Match(_)))
        {
            return self.term(expr, context);
        }
        // What its arms bind is not known by any outer name.
        let kinds = context
            .kinds
            .clone()
            .inside(&crate::syntax::tree::Target::Next(expr.clone()));
        let value = |result: &Expr| self.exact(result, Context::of(&kinds), wanted);
        let values: Vec<Sum> = results.iter().map(value).collect();
        let int = shared_type(&Vec::from_iter(&values), wanted);
        let has_type = values.iter().any(|it| it.term(int).is_typed);
        let code = with_results(expr, |result| match value(result).as_constant() {
            Some(number) if !has_type && int != wanted => suffixed(number, int),
            _ => value(result).code(int),
        });
        Term {
            is_typed: has_type,
            ..Term::new(self.code(&code), int)
        }
    }

    /// An integer that is worked out as it is written.
    pub(super) fn term(&self, expr: &Expr, Context { kinds, given }: Context<'_>) -> Term {
        let (mut code, kind) = (self.code(expr), kinds.of(expr));
        let mentioned = mentions(expr);
        let given: Vec<&(Ident, Sum)> = given
            .iter()
            .filter(|it| mentioned.contains(&word(&it.0)))
            .collect();
        if !given.is_empty() {
            let value = |(name, value): &&(Ident, Sum)| match (
                kinds.of(&path(name)).int(),
                value.as_term(),
            ) {
                (None, Some(term)) => term.code.clone(),
                (int, _) => value.code(int.unwrap_or(Int::I64)),
            };
            let (names, values) = (given.iter().map(|it| &it.0), given.iter().map(value));
            code = parse_quote!({ let (#(#names,)*) = (#(#values,)*); #code });
        }

        let receiver = operand(&code);
        let (code, ty) = match kind {
            Kind::Int(int) => (code, Ty::Int(int)),
            Kind::Literal if name(expr).is_some() || !mentioned.is_empty() => {
                (code, Ty::Int(self.literals))
            }
            Kind::Natural => (code, Ty::Natural),
            Kind::Reference(int) => (parse_quote!(*#receiver), Ty::Int(int)),
            Kind::MaybeReference(int) => (
                parse_quote!(#receiver.clone()),
                int.map_or(Ty::Unknown, Ty::Int),
            ),
            Kind::Data(Layout::Bool) => (code, Ty::Flag),
            Kind::Data(Layout::Char) => (cast(&code, Int::U32), Ty::Int(Int::U32)),
            _ => (code, Ty::Unknown),
        };
        Term {
            code,
            ty,
            is_typed: kinds.is_typed(expr),
        }
    }
}

/// A type in which all of `values` can be worked out, and which suits `wanted`.
fn shared_type(values: &[&Sum], wanted: Int) -> Int {
    let are_natural = values.iter().all(|value| value.is_natural());
    let terms = values.iter().flat_map(|value| value.terms.iter().cloned());
    let all = Sum {
        terms: terms.collect(),
        constant: values
            .iter()
            .map(|it| it.constant.saturating_abs())
            .max()
            .unwrap_or(0),
    };
    let is_narrower = all
        .terms
        .iter()
        .all(|it| it.1.ty.int().is_none_or(|int| int.bits <= wanted.bits));
    match all.own_type(!are_natural, Some(wanted)) {
        _ if wanted.bits >= 32 && is_narrower && (wanted.signed || are_natural) => wanted,
        own if own.bits >= 32 => own,
        own if own.signed => Int::I64,
        _ => Int::USIZE,
    }
}

/// `value << by`. A literal gets its type, since a shift takes none from its use.
pub(super) fn shift(value: &Sum, by: &Sum, wanted: Int) -> Term {
    let int = shared_type(&[value], wanted);
    let value = match value.as_constant() {
        Some(number) => Term::new(suffixed(number, int), int),
        None => value.term(int),
    };
    let by = match by.as_term() {
        Some(term) => term.clone(),
        None => by.term(by.own_type(false, None)),
    };
    value.operate(
        "<<",
        &Term {
            code: operand(&by.code),
            ..by
        },
    )
}
