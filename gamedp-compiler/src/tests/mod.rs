//! Tests of the whole pipeline, on tokens.

mod accepted;
mod expansion;
mod fuzz;
mod limits;
mod plans;
pub mod steps;
mod words;

use proc_macro2::{TokenStream, TokenTree};
use std::path::Path;

fn expand(rules: TokenStream) -> TokenStream {
    crate::expand(&quote::quote!(gamedp), rules, crate::Options::default())
}

#[track_caller]
fn plan(rules: &str) -> crate::plan::Plan {
    match crate::compile(rules.parse().unwrap()) {
        Ok(compiled) => compiled.plan,
        Err(rejected) => panic!("{rules} is refused: {:?}", rejected.errors),
    }
}

/// The expansion, which must be Rust.
fn compile(rules: &TokenStream) -> syn::File {
    syn::parse2(expand(rules.clone()))
        .unwrap_or_else(|error| panic!("the expansion is not Rust ({error}): {rules}"))
}

/// Every token that is not a group, at any depth.
fn leaves(stream: TokenStream) -> Vec<TokenTree> {
    let flat = |token| {
        if let TokenTree::Group(group) = token {
            leaves(group.stream())
        } else {
            vec![token]
        }
    };
    stream.into_iter().flat_map(flat).collect()
}

/// The rules of each `game!` in a folder of the workspace.
fn games(folder: &str) -> Vec<TokenStream> {
    fn find(stream: TokenStream, found: &mut Vec<TokenStream>) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match (&tokens[..index], token) {
                ([.., TokenTree::Ident(name), TokenTree::Punct(_)], TokenTree::Group(rules))
                    if name == "game" =>
                {
                    found.push(rules.stream());
                }
                (_, TokenTree::Group(group)) => find(group.stream(), found),
                _ => {}
            }
        }
    }
    let entries = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(folder)
        .read_dir()
        .unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();
    let mut found = Vec::new();
    files.iter().for_each(|file| {
        find(
            std::fs::read_to_string(file).unwrap().parse().unwrap(),
            &mut found,
        )
    });
    // A template in `macro_rules!` is not a game yet.
    found.retain(|rules| !rules.to_string().contains('$'));
    assert!(!found.is_empty(), "there are no games in {folder}");
    found
}

/// Published games, and one for each part of the emitter.
fn real_games() -> Vec<TokenStream> {
    ["tests/games", "tests/hygiene/cases"].map(games).concat()
}
