//! Small pieces of a listing.

use crate::shape::{bare, diverges, results};
use crate::show::{show, words};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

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

/// `if cond { body }`, or `body` alone if there is no condition.
pub(super) fn guarded(cond: Option<Expr>, body: TokenStream) -> TokenStream {
    match cond {
        Some(cond) if !body.is_empty() => quote!(if #cond { #body }),
        _ => body,
    }
}
