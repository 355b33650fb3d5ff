//! The head of a move's `for`, without the values that can give no move.

use super::Printer;
use super::code::{Code, Level};
use super::expr::I128;
use super::formula::Formulas;
use super::kinds::{Kind, Number};
use crate::analyze::filter::Filter;
use crate::check::types::Int;
use crate::plan::loops::Bounds;
use crate::shape::{bare, bound_names, literal, loop_range};
use crate::syntax::tree::Binding;
use syn::Expr;

impl Printer<'_> {
    pub(super) fn repeat(
        &mut self,
        Binding { pattern, ty, value }: &Binding,
        rule: usize,
        qualifier: usize,
    ) {
        let planned = self.library.loop_at(rule, qualifier);
        let bounds = planned
            .and_then(|it| it.bounds.as_ref())
            .filter(|it| self.plan.has_facts && it.valid.is_none() && !it.runs_code);
        let (iterable, stop) = match bounds.zip(loop_range(value)) {
            Some((bounds, (range, is_reversed))) => self.clamped(value, range, is_reversed, bounds),
            None => (self.half_open(value), None),
        };

        let skips = planned.and_then(|it| self.set_bits(it.filter.as_ref()?, value));
        let iterable = skips.unwrap_or(iterable);

        let written = self.pattern(pattern);
        let int = planned.and_then(|it| Int::named(it.ty?));
        let annotation = ty
            .as_ref()
            .map(|ty| self.ty(ty))
            .or(int.map(|int| int.name.to_owned()));
        let typed = annotation.map(|annotation| (self.name("item"), annotation));
        self.out.open(format!(
            "for {} in {iterable}",
            typed.as_ref().map_or(&written, |it| &it.0)
        ));
        if let Some((item, annotation)) = typed {
            self.out
                .line(format!("let {written}: {annotation} = {item};"));
        }
        match (ty, int) {
            (Some(ty), _) => self.scope.bind(pattern, Kind::of(ty)),
            (_, Some(int)) => self.scope.bind(pattern, Kind::Int(Number::of(int))),
            _ => self.scope.bind_item(pattern, value),
        }

        if let (Some((op, end)), [name]) = (stop, &bound_names(pattern)[..]) {
            let counter = Code::atom(name).cast(I128);
            self.out
                .line(format!("if {} {{ break; }}", counter.op(op, &end)));
            self.out.remark("no later value gives a move");
        }
    }

    /// An iterable, with `a..b + 1` for `a..=b` where that cannot overflow, as Rust runs it faster.
    fn half_open(&self, value: &Expr) -> Code {
        let opened = || {
            let Expr::Range(
                range @ syn::ExprRange {
                    limits: syn::RangeLimits::Closed(_),
                    ..
                },
            ) = bare(value)
            else {
                return None;
            };
            let [start, last] = [range.start.as_deref()?, range.end.as_deref()?];
            let number = self.scope.number(last)?;
            let end = match (literal(last), number.int) {
                (Some((last @ ..127, suffix)), _) => Code::atom(format!("{}{suffix}", last + 1)),
                (_, Some(int)) if number.bits < Number::of(int).bits => {
                    self.expr(last).op("+", &Code::number(1))
                }
                _ => return None,
            };
            Some(Code::new(
                format!("{}..{end}", self.expr(start).at(Level::Sum)),
                Level::Loose,
            ))
        };
        opened().unwrap_or_else(|| self.head(value))
    }

    /// The values of a range that pass a test of one bit.
    fn set_bits(&self, filter: &Filter, value: &Expr) -> Option<Code> {
        let (
            Filter::Bit {
                mask,
                offset,
                is_set,
            },
            Expr::Range(range),
        ) = (filter, bare(value))
        else {
            return None;
        };
        let is_word = matches!(self.scope.kind(mask), Kind::Int(Number { int: Some(int), .. }) if int.bits <= 64);
        let range = range
            .end
            .as_ref()
            .map(|_| self.half_open(value))
            .filter(|it| is_word && !it.to_string().contains("..="))?;
        let mask = self.expr(mask).cast(Int::named("u64")?);
        let mask = if *is_set { mask } else { mask.prefix("!") };
        Some(Code::atom(format!(
            "gamedp::ones({range}, {mask}, {offset})"
        )))
    }

    /// A range without its first values that give no move, and the comparison that ends it early.
    fn clamped(
        &mut self,
        value: &Expr,
        range: &syn::ExprRange,
        is_reversed: bool,
        bounds: &Bounds,
    ) -> (Code, Option<(&'static str, Code)>) {
        let wide = I128;
        let formulas = Formulas::new(self, self.library.symbols_of(bounds), wide, true);
        let [first, last] = [&bounds.first, &bounds.last].map(|end| formulas.sum(end.as_ref()?));
        let (near, from, far, op) = if is_reversed {
            (last, &range.end, first, "<")
        } else {
            (first, &range.start, last, ">")
        };

        let mut iterable = self.half_open(value);
        if let Some((near, from)) = near.zip(from.as_deref()) {
            let from = self.converted(from, wide);
            let is_open = matches!(range.limits, syn::RangeLimits::HalfOpen(_));
            let skipped = match is_reversed {
                true if is_open => from.op("-", &Code::number(1)).op("-", &near),
                true => from.op("-", &near),
                false => near.op("-", &from),
            };
            iterable = iterable.call("skip", format!("gamedp::at_least_zero({skipped})"));
        }
        (iterable, far.map(|far| (op, far)))
    }
}
