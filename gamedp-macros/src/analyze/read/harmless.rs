//! Which code is safe to run at a position that play may never reach.

use crate::check::model::Model;
use crate::check::types::{Int, Shape};
use crate::shape::{bare, name, sum, tail, word};
use syn::Expr;
use syn::visit::{self, Visit};

/// Methods of the standard types that neither panic nor run the user's code.
const METHODS: [&str; 38] = [
    "abs_diff",
    "as_slice",
    "checked_add",
    "checked_sub",
    "clone",
    "cloned",
    "contains",
    "copied",
    "count_ones",
    "count_zeros",
    "enumerate",
    "first",
    "get",
    "into_iter",
    "is_empty",
    "is_multiple_of",
    "is_none",
    "is_power_of_two",
    "is_some",
    "iter",
    "last",
    "leading_zeros",
    "len",
    "max",
    "min",
    "rev",
    "saturating_add",
    "saturating_mul",
    "saturating_sub",
    "signum",
    "skip",
    "step_by",
    "take",
    "trailing_zeros",
    "unsigned_abs",
    "unwrap_or",
    "wrapping_add",
    "wrapping_sub",
];

/// The first part of `expr` that could run the user's own code or panic.
pub fn first_call<'e>(model: &Model, expr: &'e Expr) -> Option<&'e Expr> {
    let mut finder = Finder { model, found: None };
    finder.visit_expr(expr);
    finder.found
}

/// The function of `min(a, b)`, `std::cmp::max(a, b)` or `i64::from(x)`, if it is surely the standard one.
pub fn standard_function(callee: &Expr) -> Option<(Option<Int>, String)> {
    let Expr::Path(path) = callee else { return None };
    let words: Vec<String> = path.path.segments.iter().map(|segment| word(&segment.ident)).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["std" | "core", "cmp", function @ ("min" | "max")] | ["cmp" | "Ord", function @ ("min" | "max")] => {
            Some((None, function.to_owned()))
        }
        [ty, function @ ("min" | "max" | "from")] => Some((Some(Int::named(ty)?), function.to_owned())),
        _ => None,
    }
}

struct Finder<'m, 'e> {
    model: &'m Model,
    found: Option<&'e Expr>,
}

impl Finder<'_, '_> {
    /// Whether indexing `base` is checked: it is a slice, or a constant, which a map cannot be.
    fn is_slice(&self, base: &Expr) -> Option<Shape> {
        match bare(base) {
            Expr::Index(inner) => match self.is_slice(&inner.expr)? {
                Shape::Other => Some(Shape::Other),
                slice if matches!(bare(&inner.index), Expr::Range(_)) => Some(slice),
                Shape::Slice(item) => Some(*item).filter(|item| matches!(item, Shape::Slice(_))),
                _ => None,
            },
            base => match self.model.field(name(base)?) {
                Some(field) => {
                    Some(self.model.fields[field].shape.clone()).filter(|shape| matches!(shape, Shape::Slice(_)))
                }
                None => word(name(base)?).starts_with(char::is_uppercase).then_some(Shape::Other),
            },
        }
    }
}

impl<'e> Visit<'e> for Finder<'_, 'e> {
    fn visit_expr(&mut self, expr: &'e Expr) {
        let harmless = match expr {
            Expr::Call(call) => {
                let variant = name(&call.func).is_some_and(|name| name == "Some");
                variant || sum(expr).is_some() || standard_function(&call.func).is_some()
            }
            Expr::MethodCall(call) => {
                METHODS.iter().any(|method| call.method == method) || self.model.is_checked_power(call)
            }
            Expr::Index(index) => self.is_slice(&index.expr).is_some(),
            Expr::Block(block) => tail(&block.block).is_some(),
            Expr::If(branch) => tail(&branch.then_branch).is_some(),
            Expr::Macro(_) | Expr::Closure(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) | Expr::Unsafe(_) => {
                false
            }
            _ => true,
        };
        if !harmless && self.found.is_none() {
            self.found = Some(expr);
        }
        visit::visit_expr(self, expr);
    }
}
