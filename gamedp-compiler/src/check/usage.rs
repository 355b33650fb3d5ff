//! What holds of a name everywhere in the rules.

use super::model::Model;
use super::types::Shape;
use super::walk::Walk;
use crate::shape::{bare, bound_names, literal, name, sum, tail, word};
use crate::show::show;
use crate::syntax::tree::Binding;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, ExprMethodCall, Pat, Type};

#[derive(Default)]
struct Usage {
    /// The names bound below the fields: as integers, and in any other way.
    integers: BTreeSet<String>,
    others: BTreeSet<String>,
    /// The integers that are signed, or whose type a macro supplies and may vary.
    signed: BTreeSet<String>,
    /// For each name, the sums that are taken of it.
    sums: BTreeMap<String, BTreeSet<String>>,
    conditional: bool,
}

/// Sets [`Model::integers`] and [`Model::unsigned`], and marks the fields that `sum` is taken of.
pub fn record(model: &mut Model) {
    let mut usage = Usage::default();
    for variable in &model.variables {
        usage.declare(word(&variable.name), Some(&variable.ty));
    }
    usage.model(model);

    for field in model.fields.iter_mut().filter(|field| !field.hidden) {
        let name = word(&field.name);
        if !usage.others.contains(&name) && !usage.integers.contains(&name) {
            field.sums = usage.sums.remove(&name).unwrap_or_default();
        }
        usage.declare(name, Some(&field.ty));
    }
    model.conditional = usage.conditional;
    model.integers = &usage.integers - &usage.others;
    model.unsigned = &model.integers - &usage.signed;
}

impl Usage {
    fn declare(&mut self, name: String, ty: Option<&Type>) {
        let shape = ty.map_or(Shape::Other, Shape::of);
        if matches!(shape, Shape::Int(int) if int.signed) || matches!(ty, Some(Type::Group(_))) {
            self.signed.insert(name.clone());
        }
        if matches!(shape, Shape::Int(_)) {
            self.integers.insert(name);
        } else {
            self.others.insert(name);
        }
    }
}

impl Walk for Usage {
    fn binding(&mut self, binding: &Binding) {
        bound_names(&binding.pattern)
            .iter()
            .for_each(|name| self.declare(word(name), binding.ty.as_ref()));
        self.visit_expr(&binding.value);
    }
}

/// Closures and blocks with statements are left as they are, so the names in them do not matter.
impl Visit<'_> for Usage {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Some(items) = sum(expr).and_then(|(items, _)| name(items)) {
            self.sums.entry(word(items)).or_default().insert(show(expr));
        }
        if !matches!(expr, Expr::Closure(_)) {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.conditional |=
            attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr");
    }

    fn visit_block(&mut self, block: &syn::Block) {
        tail(block)
            .into_iter()
            .for_each(|only| self.visit_expr(only));
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.others.extend(bound_names(pattern).iter().map(word));
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr(&guarded.guard);
        }
    }
}

impl Model {
    fn is_integer(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Cast(cast) => matches!(Shape::of(&cast.ty), Shape::Int(_)),
            Expr::Binary(binary) if matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_)) => {
                self.is_integer(&binary.left)
                    && (self.is_integer(&binary.right) || literal(&binary.right).is_some())
            }
            expr => {
                literal(expr).is_some_and(|(_, suffix)| !suffix.is_empty())
                    || name(expr).is_some_and(|name| self.integers.contains(&word(name)))
            }
        }
    }

    /// Whether this is `pow` on what is surely an integer, which is then checked like an operator.
    pub fn is_checked_power(&self, call: &ExprMethodCall) -> bool {
        call.method == "pow" && call.args.len() == 1 && self.is_integer(&call.receiver)
    }

    /// Whether the end of a declared range needs no type from its variable, and so may have
    /// another.
    pub fn is_self_typed(&self, end: &Expr) -> bool {
        fn typed(expr: &Expr) -> bool {
            match bare(expr) {
                Expr::Path(_) | Expr::Cast(_) | Expr::Index(_) | Expr::Field(_) => true,
                Expr::MethodCall(call) => {
                    call.method == "len"
                        || (["min", "max"].iter().any(|name| call.method == name)
                            && call.args.len() == 1)
                }
                Expr::Unary(unary) => typed(&unary.expr),
                Expr::Binary(binary) => {
                    typed(&binary.left)
                        || (!matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_))
                            && typed(&binary.right))
                }
                expr => literal(expr).is_some_and(|(_, suffix)| !suffix.is_empty()),
            }
        }
        typed(end) || literal(end).is_some()
    }
}
