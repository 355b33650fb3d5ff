//! Conditions and ranges that are certainly mistakes: a number in their place, or a test that no
//! position passes.

use super::model::Model;
use crate::report::Errors;
use crate::shape::{bare, literal, name, word};
use crate::show::show;
use crate::syntax::tree::Qualifier;
use syn::{BinOp, Expr, UnOp};

/// Checks each terminal entry, guard and `while`.
pub fn conditions(model: &Model, errors: &mut Errors) {
    let guards = model
        .moves
        .iter()
        .flat_map(|rule| &rule.qualifiers)
        .filter_map(|qualifier| match qualifier {
            Qualifier::If(cond) | Qualifier::While(_, cond) => Some(cond),
            _ => None,
        });

    for cond in model
        .terminals
        .iter()
        .map(|terminal| &terminal.cond)
        .chain(guards)
    {
        if is_number(model, cond) {
            errors.on(
                cond,
                format!(
                    "a condition is a `bool`, not a number; compare it, as in `{} != 0`",
                    show(cond)
                ),
            );
        } else if let Some((test, value)) = impossible(model, cond) {
            let fix = match name(value) {
                Some(name) => {
                    format!("keep moves above zero with `try` or a guard, or declare `{name}: i64`")
                }
                None => "compare without subtracting, as in `n < k` for `n - k < 0`".to_owned(),
            };
            errors.on(
                test,
                format!(
                    "`{}` can never hold, because `{}` is unsigned; {fix}",
                    show(test),
                    show(value)
                ),
            );
        }
    }
}

/// Checks what each `for` and each state variable ranges over.
pub fn ranges(model: &Model, errors: &mut Errors) {
    for qualifier in model.moves.iter().flat_map(|rule| &rule.qualifiers) {
        let Qualifier::For(each) = qualifier else {
            continue;
        };
        match bare(&each.value) {
            Expr::Tuple(list) => errors.on(
                list,
                format!(
                    "a list of values goes in brackets: `[{}]`",
                    show(&list.elems)
                ),
            ),
            end if is_number(model, end) => errors.on(
                end,
                format!("expected a range, such as `1..={}`", show(end)),
            ),
            _ => {}
        }
    }

    for range in model.variables.iter().flat_map(|variable| &variable.range) {
        if is_number(model, range)
            || matches!(bare(range), Expr::Array(_) | Expr::Lit(_) | Expr::Tuple(_))
        {
            errors.on(range, "expected a range, such as `0..=n`");
        }
    }
}

fn is_number(model: &Model, expr: &Expr) -> bool {
    use BinOp::{Add, BitAnd, BitOr, BitXor, Div, Mul, Rem, Shl, Shr, Sub};
    match bare(expr) {
        Expr::Binary(binary) => {
            matches!(
                binary.op,
                Add(_)
                    | Sub(_)
                    | Mul(_)
                    | Div(_)
                    | Rem(_)
                    | Shl(_)
                    | Shr(_)
                    | BitAnd(_)
                    | BitOr(_)
                    | BitXor(_)
            ) && is_number(model, &binary.left)
        }
        expr => {
            literal(expr).is_some()
                || name(expr).is_some_and(|name| model.integers.contains(&word(name)))
        }
    }
}

fn is_unsigned(model: &Model, expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Binary(binary) => {
            matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_)) && is_unsigned(model, &binary.left)
        }
        expr => name(expr).is_some_and(|name| model.unsigned.contains(&word(name))),
    }
}

fn is_negative(expr: &Expr) -> bool {
    let Expr::Unary(unary) = bare(expr) else {
        return false;
    };
    matches!(unary.op, UnOp::Neg(_)) && matches!(literal(&unary.expr), Some((1.., _)))
}

/// The comparison that keeps `cond` from ever holding, and its unsigned side. One spare test among
/// alternatives, as in `x < 0 || x >= width`, does no harm.
fn impossible<'e>(model: &Model, cond: &'e Expr) -> Option<(&'e Expr, &'e Expr)> {
    let test = bare(cond);
    let Expr::Binary(syn::ExprBinary {
        left, op, right, ..
    }) = test
    else {
        return None;
    };

    let below = |value: &'e Expr, bound: &Expr, strict: bool| {
        let never =
            is_negative(bound) || (strict && literal(bound).is_some_and(|(zero, _)| zero == 0));
        (never && is_unsigned(model, value)).then_some((test, value))
    };
    match op {
        BinOp::And(_) => impossible(model, left).or_else(|| impossible(model, right)),
        BinOp::Or(_) => impossible(model, right).and(impossible(model, left)),
        BinOp::Lt(_) | BinOp::Le(_) => below(left, right, matches!(op, BinOp::Lt(_))),
        BinOp::Gt(_) | BinOp::Ge(_) => below(right, left, matches!(op, BinOp::Gt(_))),
        BinOp::Eq(_) => below(left, right, false).or_else(|| below(right, left, false)),
        _ => None,
    }
}
