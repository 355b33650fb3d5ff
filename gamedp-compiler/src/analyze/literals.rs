//! One type for the names that only literals type.

use super::kinds::{Kind, Kinds};
use super::read::Reading;
use crate::check::mentions::mentions;
use crate::check::model::Model;
use crate::check::types::{Int, Shape};
use crate::check::walk::Walk;
use crate::shape::{bare, bound_names, is_arithmetic};
use crate::syntax::tree::Binding;
use proc_macro2::Ident;
use syn::visit::Visit;
use syn::{BinOp, Expr, UnOp};

/// The type for the names that only literals type, as `k` in `for k in [1, 2] => try n - k`. Rust would take `i32`. They
/// get that of the state, and so need no cast, unless one of them may be negative.
pub fn literal_type(model: &Model, reading: &Reading) -> Int {
    struct Finder<'k> {
        kinds: &'k Kinds,
        /// Whether the expression gives a name its value.
        is_bound: bool,
        may_be_negative: bool,
    }
    impl Visit<'_> for Finder<'_> {
        fn visit_expr(&mut self, expr: &Expr) {
            let lowers = matches!(expr, Expr::Binary(it) if matches!(it.op, BinOp::Sub(_)))
                || matches!(expr, Expr::Unary(it) if !matches!(it.op, UnOp::Deref(_)));
            self.may_be_negative |= lowers
                && self.kinds.of(expr) == Kind::Literal
                && (self.is_bound || !mentions(expr).is_empty());
            syn::visit::visit_expr(self, expr);
        }
    }
    impl Walk for Finder<'_> {
        fn binding(&mut self, binding: &Binding) {
            let is_literal = |name: &Ident| self.kinds.named(name) == Kind::Literal;
            self.is_bound = bound_names(&binding.pattern).iter().any(is_literal);
            self.visit_expr(&binding.value);
            self.is_bound = false;
        }
    }
    /// The outer arithmetic of a gain is exact, whatever the types in it.
    fn visit_exact(finder: &mut Finder<'_>, expr: &Expr) {
        match bare(expr) {
            Expr::Binary(it) if is_arithmetic(expr) => [&it.left, &it.right]
                .into_iter()
                .for_each(|it| visit_exact(finder, it)),
            Expr::Unary(it) if is_arithmetic(expr) => visit_exact(finder, &it.expr),
            expr => finder.visit_expr(expr),
        }
    }

    let may_be_negative = model.moves.iter().enumerate().any(|(index, rule)| {
        let kinds = &Kinds::of_rule(model, reading, Some(index));
        let mut finder = Finder {
            kinds,
            is_bound: false,
            may_be_negative: false,
        };
        model.locals.iter().for_each(|local| finder.binding(local));
        model
            .clause_expressions()
            .for_each(|expr| visit_exact(&mut finder, expr));
        rule.qualifiers
            .iter()
            .for_each(|qualifier| finder.qualifier(qualifier));
        finder.target(&rule.target);
        rule.gain
            .iter()
            .for_each(|gain| visit_exact(&mut finder, gain));
        finder.may_be_negative
    });
    let mut ints = model
        .variables
        .iter()
        .filter_map(|variable| match variable.shape {
            Shape::Int(int) => Some(int),
            _ => None,
        });
    ints.find(|int| int.bits >= 32 && (int.signed || !may_be_negative))
        .unwrap_or(Int::I64)
}
