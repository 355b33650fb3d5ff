//! Expressions as trees, which syn prints with just the parentheses that they need.
//!
//! Tokens in a tree, as `Expr::Verbatim`, have to be an operand already.

use super::tokens::primitive;
use crate::check::types::Int;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident};
use syn::{BinOp, Expr, ExprBinary, UnOp, parse_quote};

/// A name of ours, which `plain` shortens.
pub(super) fn ours(name: &str) -> Ident {
    format_ident!("__gd_{name}")
}

pub(super) fn path(name: &Ident) -> Expr {
    Expr::Path(syn::ExprPath {
        attrs: Vec::new(),
        qself: None,
        path: name.clone().into(),
    })
}

pub(super) fn integer(value: i128) -> Expr {
    let lit = syn::Lit::new(Literal::u128_unsuffixed(value.unsigned_abs()));
    let size = Expr::Lit(syn::ExprLit {
        attrs: Vec::new(),
        lit,
    });
    if value < 0 {
        opposite(&size, false)
    } else {
        size
    }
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
        | Expr::Tuple(_)
        | Expr::Verbatim(_) => expr.clone(),
        _ => Expr::Paren(syn::ExprParen {
            attrs: Vec::new(),
            paren_token: Default::default(),
            expr: Box::new(expr.clone()),
        }),
    }
}

/// `-expr`, or with `is_not`, `!expr`.
pub(super) fn opposite(expr: &Expr, is_not: bool) -> Expr {
    let op = match expr {
        Expr::Unary(unary) if is_not && matches!(unary.op, UnOp::Not(_)) => {
            return (*unary.expr).clone();
        }
        _ if is_not => UnOp::Not(Default::default()),
        _ => UnOp::Neg(Default::default()),
    };
    Expr::Unary(syn::ExprUnary {
        attrs: Vec::new(),
        op,
        expr: Box::new(operand(expr)),
    })
}

pub(super) fn cast(expr: &Expr, int: Int) -> Expr {
    let inner = match expr {
        Expr::Unary(_) => expr.clone(),
        _ => operand(expr),
    };
    let int = primitive(int);
    Expr::Cast(syn::ExprCast {
        attrs: Vec::new(),
        expr: Box::new(inner),
        as_token: Default::default(),
        ty: Box::new(parse_quote!(#int)),
    })
}

/// `expr` as the value of a block, where a leading `if` would otherwise end a statement.
pub(super) fn tail(expr: &Expr) -> TokenStream {
    syn::Stmt::Expr(expr.clone(), None).into_token_stream()
}
