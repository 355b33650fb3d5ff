//! Which operations of a rule are checked. The styles of the printer only spell them differently.

use super::model::Model;
use crate::shape::{bare, is_float, is_place, sum, tail};
use proc_macro2::TokenStream;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprBinary, ExprIndex, ExprMethodCall, ExprRange, Pat, UnOp};

/// An operation that gives an error where Rust's own would panic or wrap.
pub enum Operation<'e> {
    Sum(&'e Expr, &'e ExprRange),
    /// With its method of `Checked`.
    Binary(&'e ExprBinary, &'static str),
    Negation(&'e Expr),
    Power(&'e ExprMethodCall),
    Index(&'e ExprIndex),
}

impl<'e> Operation<'e> {
    /// The outermost operation of `expr`, if that is checked.
    pub fn of(model: &Model, expr: &'e Expr) -> Option<Self> {
        if let Some((items, range)) = sum(expr) {
            return Some(Self::Sum(items, range));
        }
        match expr {
            Expr::Binary(binary) if is_float(&binary.left) || is_float(&binary.right) => None,
            Expr::Binary(binary) => Some(Self::Binary(binary, method(&binary.op)?)),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                (!matches!(bare(&unary.expr), Expr::Lit(_))).then_some(Self::Negation(&unary.expr))
            }
            Expr::MethodCall(call) if model.is_checked_power(call) => Some(Self::Power(call)),
            Expr::Index(index) if is_place(&index.expr, true) => Some(Self::Index(index)),
            _ => None,
        }
    }
}

/// The method of `Checked` for an operator.
pub fn method(op: &BinOp) -> Option<&'static str> {
    Some(match op {
        BinOp::Add(_) => "plus",
        BinOp::Sub(_) => "minus",
        BinOp::Mul(_) => "times",
        BinOp::Div(_) => "over",
        BinOp::Rem(_) => "modulo",
        BinOp::Shl(_) => "shift_left",
        BinOp::Shr(_) => "shift_right",
        _ => return None,
    })
}

/// How a printer writes the parts of an expression in which operations are checked.
pub trait Spelling {
    /// The code for `expr` and all its parts, unless it stays as it is.
    fn replacement(&self, expr: &Expr) -> Option<Expr>;

    /// What has to run in front of `expr`, which is then not a place.
    fn prelude(&self, _: &Expr) -> Option<TokenStream> {
        None
    }
}

/// Applies a [`Spelling`] wherever a `?` leaves the rule: not in a closure, a constant, a type or a
/// block with statements.
pub struct Rewriter<'s>(pub &'s dyn Spelling);

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let before = self.0.prelude(expr);
        match (self.0.replacement(expr), &mut *expr) {
            (Some(replacement), expr) => *expr = replacement,
            (None, Expr::Closure(_) | Expr::Const(_) | Expr::Async(_)) => {}
            (None, Expr::Repeat(repeat)) => self.visit_expr_mut(&mut repeat.expr),
            (None, expr) => visit_mut::visit_expr_mut(self, expr),
        }
        if let Some(before) = before {
            *expr = Expr::Verbatim(quote::quote!((#before, #expr).1));
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if tail(block).is_some() {
            visit_mut::visit_block_mut(self, block);
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
}
