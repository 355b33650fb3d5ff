//! The compiler behind the `game!` macro of [gamedp](https://docs.rs/gamedp). Depend on that
//! crate, not on this one.
//!
//! ```text
//! tokens -> syntax -> check -> Model -> analyze -> Facts -> plan -> Plan -+-> emit:  the expansion
//!                                                                         +-> plain: code with no crates
//!                                                                         +-> words: `.plan()`
//! ```

#![forbid(unsafe_code)]

extern crate proc_macro;

mod analyze;
mod check;
mod emit;
mod goals;
#[cfg(feature = "plain")]
mod plain;
mod plan;
mod report;
mod shape;
mod show;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "plain")]
pub use {
    plain::entry::{Plain, plain},
    plain::support::{PLAIN_ITEMS, plain_support},
    plan::plain::Surroundings,
};

use check::model::Model;
use plan::Plan;
use proc_macro2::TokenStream;
use report::Errors;
use syntax::conditional::Fork;

/// What an expansion has beside the solver.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to emit what `cli!` needs of the game.
    pub cli: bool,
}

/// Checked rules, and how to solve them.
#[doc(hidden)]
pub struct Compiled {
    model: Model,
    plan: Plan,
}

/// Rules with mistakes.
#[doc(hidden)]
pub struct Rejected {
    /// Each mistake, on its tokens.
    pub errors: Vec<syn::Error>,
    /// What stands in for the game, and reports the mistakes through rustc.
    stub: TokenStream,
}

/// Runs every stage but the printers on the rules of one `game!`, whose `cfg`s are resolved.
#[doc(hidden)]
pub fn compile(rules: TokenStream) -> Result<Compiled, Rejected> {
    let mut errors = Errors::default();
    let game = syntax::parse(rules, &mut errors);
    let (header, borrows) = check::header(&game);

    if let Some(model) = check::check(game, &mut errors) {
        match plan::plan(&model, analyze::analyze(&model)) {
            Ok(plan) => return Ok(Compiled { model, plan }),
            Err(error) => errors.push(error),
        }
    }

    let errors: Vec<syn::Error> = errors.0.into_iter().flatten().collect();
    let stub = emit::stub(&header, &borrows, &errors);
    Err(Rejected { errors, stub })
}

impl Compiled {
    /// The game's type and its solver, where `root` is the path of the crate `gamedp`.
    #[must_use]
    pub fn expansion(&self, root: &TokenStream, options: Options) -> TokenStream {
        emit::expand(root, &self.model, &self.plan, options)
    }

    /// What `.plan()` shows, if rustc confirms the beliefs of the analysis.
    #[must_use]
    pub fn plan_text(&self) -> String {
        words::plan(&self.model, &self.plan)
    }
}

/// The expansion of `game! { rules }`, where `root` is the path of the crate `gamedp`.
#[doc(hidden)]
#[must_use]
pub fn expand(root: &TokenStream, rules: TokenStream, options: Options) -> TokenStream {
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

    match compile(rules) {
        Ok(compiled) => compiled.expansion(root, options),
        Err(rejected) => rejected.stub,
    }
}
