//! Expressions as trees, which syn prints with just the parentheses that they need.

use crate::check::types::Int;
use crate::shape::{bare, diverges, results};
use crate::show::{show, words};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{BinOp, Expr, ExprBinary, parse_quote};

/// A name of ours, which `plain` shortens.
pub(super) fn ours(name: &str) -> Ident {
    format_ident!("__gd_{name}")
}

pub(super) fn type_name(int: Int) -> Ident {
    Ident::new(int.name, Span::call_site())
}

pub(super) fn path(name: &Ident) -> Expr {
    parse_quote!(#name)
}

pub(super) fn integer(value: i128) -> Expr {
    let size = Literal::u128_unsuffixed(value.unsigned_abs());
    let sign = (value < 0).then(|| quote!(-));
    parse_quote!(#sign #size)
}

/// The same with its type, as in `0_i64`.
pub(super) fn suffixed(value: i128, int: Int) -> Expr {
    syn::parse_str(&format!("{value}_{}", int.name)).unwrap_or_else(|_| integer(value))
}

/// `operator` is one of Rust's binary ones.
pub(super) fn binary(left: Expr, operator: &str, right: Expr) -> Expr {
    Expr::Binary(ExprBinary {
        attrs: Vec::new(),
        left: Box::new(left),
        op: syn::parse_str::<BinOp>(operator).expect("the printer names an operator"),
        right: Box::new(right),
    })
}

/// `parts` with `operator` between them, unless there are none.
pub(super) fn joined(parts: impl IntoIterator<Item = Expr>, operator: &str) -> Option<Expr> {
    parts
        .into_iter()
        .reduce(|all, part| binary(all, operator, part))
}

/// `expr` in a form that may stand before a dot or a bracket.
pub(super) fn operand(expr: &Expr) -> Expr {
    match expr {
        Expr::Array(_)
        | Expr::Call(_)
        | Expr::Field(_)
        | Expr::Index(_)
        | Expr::Lit(_)
        | Expr::Macro(_)
        | Expr::MethodCall(_)
        | Expr::Paren(_)
        | Expr::Path(_)
        | Expr::Tuple(_) => expr.clone(),
        _ => parse_quote!((#expr)),
    }
}

/// `-expr`, or with `is_not`, `!expr`.
pub(super) fn opposite(expr: &Expr, is_not: bool) -> Expr {
    let inner = operand(expr);
    match expr {
        Expr::Unary(unary) if is_not && matches!(unary.op, syn::UnOp::Not(_)) => {
            (*unary.expr).clone()
        }
        _ if is_not => parse_quote!(!#inner),
        _ => parse_quote!(-#inner),
    }
}

pub(super) fn cast(expr: &Expr, int: Int) -> Expr {
    let (inner, int) = (operand(expr), type_name(int));
    match expr {
        Expr::Unary(_) => parse_quote!(#expr as #int),
        _ => parse_quote!(#inner as #int),
    }
}

/// `expr` as the value of a block, where a leading `if` would otherwise end a statement.
pub(super) fn tail(expr: &Expr) -> TokenStream {
    syn::Stmt::Expr(expr.clone(), None).into_token_stream()
}

/// `if cond { body }`, or `body` alone if there is no condition.
pub(super) fn guarded(cond: Option<Expr>, body: TokenStream) -> TokenStream {
    match cond {
        Some(cond) if !body.is_empty() => quote!(if #cond { #body }),
        _ => body,
    }
}

/// `expr` with each value that it can have changed, through `if` and `match`.
pub(super) fn with_results(expr: &Expr, change: impl Fn(&Expr) -> Expr) -> Expr {
    let mut expr = bare(expr).clone();
    for result in results(&mut expr).into_iter().filter(|it| !diverges(it)) {
        *result = change(result);
    }
    expr
}

/// Whether `code` has this name in it.
pub(super) fn names(code: &impl ToTokens, name: &Ident) -> bool {
    let name = crate::shape::word(name);
    words(&show(code)).any(|word| word == name)
}
