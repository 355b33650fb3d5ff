//! The compiler behind the `game!` macro of [gamedp](https://docs.rs/gamedp). Depend on that crate, not on this one.

#![forbid(unsafe_code)]

extern crate proc_macro;

mod analyze;
mod check;
mod emit;
mod goals;
mod plan;
mod report;
mod shape;
mod show;
mod syntax;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;
use report::Errors;
use syntax::conditional::Fork;

/// The expansion of `game! { rules }`, where `root` is the path of the crate `gamedp`.
#[doc(hidden)]
#[must_use]
pub fn expand(root: &TokenStream, rules: TokenStream) -> TokenStream {
    if let Some(Fork {
        condition,
        holds,
        fails,
    }) = syntax::conditional::fork(&rules)
    {
        return quote::quote! {
            #[cfg(#condition)]
            #root::__compile! { #root #holds }
            #[cfg(not(#condition))]
            #root::__compile! { #root #fails }
        };
    }

    let mut errors = Errors::default();
    let game = syntax::parse(rules, &mut errors);
    let (header, borrows) = check::header(&game);
    if let Some(model) = check::check(game, &mut errors) {
        let facts = analyze::analyze(&model);
        match plan::plan(&model, &facts) {
            Ok(plan) => return emit::expand(root, &model, &facts, &plan),
            Err(error) => errors.push(error),
        }
    }
    emit::stub(&header, &borrows, errors)
}
