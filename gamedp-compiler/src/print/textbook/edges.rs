//! The tests that a position is inside the edges.

use super::exact::Context;
use super::position::{Component, component_code};
use super::writer::Writer;
use crate::analyze::kinds::Kinds;
use crate::check::model::Variable;
use crate::check::types::Shape;
use crate::print::expressions::{operand, path};
use crate::print::sum::{Sum, Term};
use crate::shape::{bare, name};
use proc_macro2::Ident;
use syn::{BinOp, Expr, RangeLimits, parse_quote};

impl Writer<'_, '_> {
    /// The tests that `position` is inside the edges. A target comes with what its loops have `ensured`, and needs no test
    /// that follows from that, or that holds because the state's own position is inside.
    pub(super) fn edges(&self, position: &[Component], ensured: Option<&[Sum]>) -> Vec<Expr> {
        let is_target = ensured.is_some();
        let kinds = &Kinds::declared(self.model);
        let hidden = self
            .model
            .fields
            .iter()
            .filter(|it| is_target && self.outer(&it.name) != it.name);
        let alias = |name: &Ident| Term {
            code: path(&self.outer(name)),
            ..self.term(&path(name), Context::of(kinds))
        };
        let mut given: Vec<(Ident, Sum)> = hidden
            .map(|it| (it.name.clone(), Sum::of(alias(&it.name))))
            .collect();

        let mut tests = Vec::new();
        for (variable, component) in self.model.written_variables().iter().zip(position) {
            let context = Context {
                kinds,
                given: &given,
            };
            match (component, &variable.shape) {
                (Component::Number(value), &Shape::Int(_)) => {
                    tests.extend(self.integer_edges(variable, value, context, ensured))
                }
                _ => {
                    let value = component_code(variable, component);
                    if let Expr::Binary(
                        taken @ syn::ExprBinary {
                            op: BinOp::Sub(_), ..
                        },
                    ) = &value
                    {
                        let (from, taken, ty) = (&taken.left, &taken.right, &variable.ty);
                        tests.push(parse_quote!(<#ty>::checked_sub(#from, #taken).is_some()));
                    }
                    tests.extend(
                        variable
                            .range
                            .iter()
                            .map(|range| self.contains(range, &value, context)),
                    );
                }
            }
            if let Component::Number(value) = component
                && value.as_term().and_then(|it| name(&it.code)) != Some(&variable.name)
            {
                given.push((variable.name.clone(), value.clone()));
            }
        }
        tests
    }

    fn contains(&self, range: &Expr, value: &Expr, context: Context<'_>) -> Expr {
        let (range, value) = (operand(&self.term(range, context).code), operand(value));
        parse_quote!(#range.contains(&#value))
    }

    fn integer_edges(
        &self,
        variable: &Variable,
        value: &Sum,
        context: Context<'_>,
        ensured: Option<&[Sum]>,
    ) -> Vec<Expr> {
        let Shape::Int(int) = variable.shape else {
            return Vec::new();
        };
        let end = |end: &Expr, context: Context<'_>| match self.model.is_self_typed(end) {
            true => self.exact(end, context, int),
            false => Sum::of(Term::new(self.term(end, context).code, int)),
        };
        let rows = |value: &Sum, context: Context<'_>| {
            let mut rows = Vec::from_iter((!int.signed).then(|| value.clone()));
            if let Some(Expr::Range(range)) = variable.range.as_ref().map(bare) {
                let open = -i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)));
                rows.extend(
                    range
                        .start
                        .iter()
                        .map(|first| value.plus(-1, &end(first, context))),
                );
                rows.extend(
                    range
                        .end
                        .iter()
                        .map(|last| end(last, context).shifted(open).plus(-1, value)),
                );
            }
            rows
        };
        let is_plain = ensured.is_some() && self.outer(&variable.name) == variable.name;
        let own = Sum::of(Term::new(path(&variable.name), int));
        let mut known = if is_plain {
            rows(&own, Context::of(context.kinds))
        } else {
            Vec::new()
        };
        known.extend_from_slice(ensured.unwrap_or_default());

        let mut needed: Vec<Sum> = Vec::new();
        // A declared end comes last, and makes the test for zero needless.
        for row in rows(value, context).into_iter().rev() {
            let is_implied = |by: &Sum| row.plus(-1, by).is_natural();
            if !row.is_natural() && !known.iter().chain(&needed).any(is_implied) {
                needed.insert(0, row);
            }
        }
        let other = variable
            .range
            .iter()
            .filter(|range| !matches!(bare(range), Expr::Range(_)));
        let other = other.map(|range| self.contains(range, &value.code(int), context));
        needed.iter().map(Sum::at_least_zero).chain(other).collect()
    }
}
