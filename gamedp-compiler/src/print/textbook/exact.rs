//! The user's expressions: as written, and where their arithmetic is exact, as sums.

use super::snippets::with_results;
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds};
use crate::check::mentions::mentions;
use crate::check::operations::Spelling;
use crate::check::types::{Int, Layout};
use crate::print::exact::{Arithmetic, exact};
use crate::print::expressions::{binary, cast, integer, operand, ours, path, suffixed};
use crate::print::sum::{Sum, Term, Ty, shared_type, shift};
use crate::shape::{bare, name, results_of, sum, word};
use proc_macro2::Ident;
use quote::quote;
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

/// All stays as it is written but `sum`, which is no function of Rust's.
impl Spelling for Writer<'_, '_> {
    fn replacement(&self, expr: &Expr) -> Option<Expr> {
        let (items, range) = sum(expr)?;
        Some(self.total(items, range).code(Int::I64))
    }
}

struct Sums<'s> {
    writer: &'s Writer<'s, 's>,
    context: Context<'s>,
    wanted: Int,
}

impl Arithmetic for Sums<'_> {
    type Number = Sum;

    fn literal(&self, value: i128) -> Sum {
        Sum::constant(value)
    }

    fn operate(&self, _: &Expr, left: Sum, op: BinOp, right: Sum) -> Sum {
        match (op, left.as_constant(), right.as_constant()) {
            (BinOp::Add(_), ..) => left.plus(1, &right),
            (BinOp::Sub(_), ..) => left.plus(-1, &right),
            (BinOp::Mul(_), Some(factor), _) => right.times(factor),
            (BinOp::Mul(_), _, Some(factor)) => left.times(factor),
            (BinOp::Mul(_), ..) => {
                let int = shared_type(&[&left, &right], self.wanted);
                Sum::of(left.term(int).operate("*", &right.term(int)))
            }
            _ => Sum::of(shift(&left, &right, self.wanted)),
        }
    }

    fn choice(&self, expr: &Expr) -> Sum {
        match self.context.given {
            [] => Sum::of(self.writer.choice(expr, self.context, self.wanted)),
            _ => self.other(expr),
        }
    }

    fn other(&self, expr: &Expr) -> Sum {
        let given = self.context.given;
        match (
            given.iter().rfind(|it| name(expr) == Some(&it.0)),
            sum(expr),
        ) {
            (Some((_, value)), _) => value.clone(),
            (_, Some((items, range))) if given.is_empty() => self.writer.total(items, range),
            _ => Sum::of(self.writer.term(expr, self.context)),
        }
    }
}

impl Writer<'_, '_> {
    /// `sum(items[range])`.
    pub(super) fn total(&self, items: &Expr, range: &ExprRange) -> Sum {
        let mut range = range.clone();
        for end in range.start.iter_mut().chain(&mut range.end) {
            **end = self.code(end);
        }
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
        exact(
            &Sums {
                writer: self,
                context,
                wanted,
            },
            expr,
        )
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
