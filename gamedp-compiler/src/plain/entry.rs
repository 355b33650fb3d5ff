//! From the tokens of a game to its plain code.

use crate::plan::plain::Surroundings;
use crate::{Compiled, compile, show, syntax};
use proc_macro2::TokenStream;
use std::collections::BTreeSet;

/// A game as code that needs only the standard library, and the module of `plain_support`.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Plain {
    /// The game's type and its solver.
    pub code: String,
    /// The pieces of that module which it needs.
    pub support: BTreeSet<String>,
    /// What the library would use and this does not, a sentence each.
    pub dropped: Vec<String>,
}

/// The plain code for `game! { rules }`, with the attributes `attrs` on each item.
#[doc(hidden)]
pub fn plain(
    rules: TokenStream,
    attrs: &str,
    around: &Surroundings,
) -> Result<Plain, Vec<syn::Error>> {
    if let Some(fork) = syntax::conditional::fork(&rules) {
        let condition = show::show(&fork.condition);
        let mut both = plain(fork.holds, &format!("{attrs} #[cfg({condition})]"), around)?;
        let fails = plain(
            fork.fails,
            &format!("{attrs} #[cfg(not({condition}))]"),
            around,
        )?;
        both.code = format!("{}\n\n{}", both.code, fails.code);
        both.support.extend(fails.support);
        return Ok(both);
    }

    let Compiled { model, plan } = compile(rules).map_err(|rejected| rejected.errors)?;
    super::refuse_hidden_integers(&model, around).map_err(|error| vec![error])?;
    Ok(super::print(&model, &plan, attrs.trim(), around))
}
