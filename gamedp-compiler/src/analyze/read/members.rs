//! Reading a test of whether a number is among some items, as a ban on takes is often spelled.

use super::Reader;
use super::loops::item_pattern;
use crate::analyze::beliefs::{Belief, Claim, harmless_method};
use crate::analyze::symbols::Membership;
use crate::check::mentions::mentions;
use crate::shape::{bare, name, pattern_name, word};
use std::rc::Rc;
use syn::{BinOp, Expr, ExprMethodCall, UnOp};

impl Reader<'_> {
    /// `items.contains(&x)`, `items.iter().any(|&it| it == x)`, `items.iter().all(|&it| it != x)`,
    /// or the negation of one.
    pub(super) fn membership(&self, expr: &Expr) -> Option<Membership> {
        let call = match bare(expr) {
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                let mut inner = self.membership(&unary.expr)?;
                inner.negated = !inner.negated;
                return Some(inner);
            }
            Expr::MethodCall(call) if call.args.len() == 1 => call,
            _ => return None,
        };

        let method = word(&call.method);
        let mut beliefs = Vec::new();
        let (items, tested) = if method == "contains" {
            beliefs.push(Self::belief(bare(expr), harmless_method(&method, 1)?));
            (&*call.receiver, &call.args[0])
        } else {
            beliefs.push(Self::belief(bare(expr), Claim::Quantifier));
            (iterated(&call.receiver, &mut beliefs)?, compared(call)?)
        };

        let tested = self.linear(referent(tested))?;
        beliefs.extend(tested.beliefs);
        Some(Membership {
            items: Rc::new(items.clone()),
            item_deps: self.dependencies(items).deps,
            int: tested.int?,
            value: tested.value,
            fits: tested.fits,
            negated: method == "all",
            beliefs,
        })
    }
}

/// `expr` without a `&` or a `*`.
fn referent(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Reference(reference) => bare(&reference.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => bare(&unary.expr),
        expr => expr,
    }
}

/// The `items` of `items.iter()`, which may be `copied` or `cloned`.
fn iterated<'e>(iterator: &'e Expr, beliefs: &mut Vec<Belief>) -> Option<&'e Expr> {
    let Expr::MethodCall(call) = bare(iterator) else {
        return None;
    };
    let method = word(&call.method);
    let claim = harmless_method(&method, call.args.len())?;
    beliefs.push(Reader::belief(bare(iterator), claim));
    match &*method {
        "iter" => Some(&call.receiver),
        "copied" | "cloned" => iterated(&call.receiver, beliefs),
        _ => None,
    }
}

/// Whether `call` is an `any` or an `all` whose closure only compares each item with a variable.
pub(super) fn only_compares(call: &ExprMethodCall) -> bool {
    call.args.len() == 1 && compared(call).is_some_and(|other| name(referent(other)).is_some())
}

/// The `x` of `any(|it| it == x)` or of `all(|it| it != x)`.
fn compared(call: &ExprMethodCall) -> Option<&Expr> {
    let Expr::Closure(closure) = bare(&call.args[0]) else {
        return None;
    };
    let Expr::Binary(test) = bare(&closure.body) else {
        return None;
    };
    let item = pattern_name(item_pattern(closure.inputs.first()?))?;
    match (&*word(&call.method), test.op) {
        ("any", BinOp::Eq(_)) | ("all", BinOp::Ne(_)) => {}
        _ => return None,
    }

    let sides = [(&*test.left, &*test.right), (&*test.right, &*test.left)];
    let is_split = |&(one, other): &(&Expr, &Expr)| {
        name(referent(one)) == Some(item) && !mentions(other).contains(&word(item))
    };
    sides.into_iter().find(is_split).map(|(_, other)| other)
}
