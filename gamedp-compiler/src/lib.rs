//! The compiler behind the `game!` macro of [gamedp](https://docs.rs/gamedp). Depend on that
//! crate, not on this one.
//!
//! ```text
//! tokens -> syntax -> check -> Model -> analyze -> Facts -> lower -> Program -> rewrite -> Program
//!
//! Program -> print -+-> emit:  the expansion
//!                   +-> plain: code with no crates
//! ```

#![forbid(unsafe_code)]

extern crate proc_macro;

mod analyze;
mod check;
mod emit;
mod goals;
mod lower;
#[cfg(feature = "plain")]
mod plain;
mod plan;
mod print;
mod program;
mod report;
mod rewrite;
mod shape;
mod show;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "plain")]
pub use check::types::is_copy;
#[cfg(feature = "plain")]
pub use plain::{Derivation, Economy, Plain, Step, Surroundings};
pub use program::magnitudes::{LONGEST_RUN, WIDEST_WINDOW};

use check::model::Model;
use plan::Plan;
use proc_macro2::TokenStream;
use report::Errors;
use syntax::conditional::Fork;

/// The manifest of this crate and its folder `src`, from which `gamedp run` builds.
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub const SOURCES: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);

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

/// Runs every stage but the printer on the rules of one `game!`, whose `cfg`s are resolved.
#[doc(hidden)]
pub fn compile(rules: TokenStream) -> Result<Compiled, Rejected> {
    compile_for(rules, false)
}

/// The same, where short code matters more than a constant factor of speed if it `is_lean`.
fn compile_for(rules: TokenStream, is_lean: bool) -> Result<Compiled, Rejected> {
    let mut errors = Errors::default();
    let (rewrites, rules) = syntax::rewrite_count(rules);
    let game = syntax::parse(rules, &mut errors);
    let (header, borrows) = check::header(&game);

    if let Some(model) = check::check(game, &mut errors) {
        match plan::plan(&model, analyze::analyze(&model), rewrites, is_lean) {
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
        #[cfg(feature = "plain")]
        let derivation = options
            .cli
            .then(|| plain::embedded(&self.model, &self.plan));
        #[cfg(not(feature = "plain"))]
        let derivation = options.cli.then(TokenStream::new);
        emit::expand(root, &self.model, &self.plan, derivation)
    }

    /// What `.plan()` shows, if rustc confirms the beliefs of the analysis.
    #[must_use]
    pub fn plan_text(&self) -> String {
        words::plan(&self.model, &self.plan)
    }
}

/// The loops of `game! { rules }` as they are lowered, and then after each rewrite that changes them.
/// Rules with mistakes have none.
#[cfg(feature = "plain")]
#[doc(hidden)]
#[must_use]
pub fn steps(rules: &TokenStream) -> Vec<(&'static str, String)> {
    let names = ["lower"]
        .into_iter()
        .chain(rewrite::ALL.iter().map(|(name, ..)| *name));
    let step = |(count, name): (usize, &'static str)| {
        let rules = plain::escape(rules.clone());
        let Compiled { model, plan } = compile(quote::quote!(#![rewrites = #count] #rules)).ok()?;
        Some((name, plain::program(&model, &plan)))
    };
    let mut steps: Vec<(&str, String)> = names.enumerate().filter_map(step).collect();
    steps.dedup_by(|after, before| after.1 == before.1);
    steps
}

/// The plain code for `game! { rules }`, with the attributes `attrs` on each item.
#[cfg(feature = "plain")]
#[doc(hidden)]
pub fn plain(
    rules: TokenStream,
    attrs: &TokenStream,
    around: &Surroundings,
) -> Result<Plain, Vec<syn::Error>> {
    if let Some(fork) = syntax::conditional::fork(&rules) {
        let condition = &fork.condition;
        let mut both = plain(
            fork.holds,
            &quote::quote!(#attrs #[cfg(#condition)]),
            around,
        )?;
        let fails = plain(
            fork.fails,
            &quote::quote!(#attrs #[cfg(not(#condition))]),
            around,
        )?;
        both.code = format!("{}\n\n{}", both.code, fails.code);
        both.needs.extend(fails.needs);
        return Ok(both);
    }
    let is_lean = around.economy >= Economy::Constants;
    let Compiled { model, plan } =
        compile_for(plain::escape(rules), is_lean).map_err(|rejected| rejected.errors)?;
    Ok(plain::print(&model, &plan, attrs, around))
}

/// The derivation of `game! { rules }`, or one for each side of a `cfg` in it. `is_own_copy` tells whether a type of the
/// user's is `Copy`.
#[cfg(feature = "plain")]
#[doc(hidden)]
pub fn derivations(
    rules: TokenStream,
    around: &Surroundings,
    is_own_copy: &dyn Fn(&syn::Type) -> bool,
) -> Result<Vec<Derivation>, Vec<syn::Error>> {
    if let Some(fork) = syntax::conditional::fork(&rules) {
        let mut both = derivations(fork.holds, around, is_own_copy)?;
        both.extend(derivations(fork.fails, around, is_own_copy)?);
        return Ok(both);
    }
    let Compiled { model, plan } = compile(plain::escape(rules)).map_err(|it| it.errors)?;
    let derivation = plain::derivation(&model, &plan, around, is_own_copy);
    Ok(vec![derivation.map_err(|error| vec![error])?])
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

/// The mistakes in `game! { rules }`, as far as they do not depend on a `cfg`.
#[doc(hidden)]
#[must_use]
pub fn mistakes(rules: TokenStream) -> Vec<syn::Error> {
    match syntax::conditional::fork(&rules) {
        Some(_) => Vec::new(),
        None => compile(rules).err().map_or(Vec::new(), |it| it.errors),
    }
}
