//! What the generated code looks like. `BLESS=1 cargo test -p gamedp-compiler snapshots` rewrites
//! the snapshots.

use super::{compile, expand, leaves, real_games};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};

fn words(stream: TokenStream) -> BTreeSet<String> {
    leaves(stream).iter().map(ToString::to_string).collect()
}

#[test]
fn snapshots_are_current() {
    let subtraction = quote! {
        state: n;
        moves: take for k in [1, 3, 4] if k <= n => n - k;
    };
    let stencil = quote! {
        pub struct Ends(piles: &[i32]);
        state: (i, j);
        start: (0, piles.len() - 1);
        moves: left => (i + 1, j), right => (i, j - 1);
        gain: left => piles[i], right => piles[j];
        terminal: i == j => piles[i];
    };
    let window = quote! {
        struct Front(piles: &[i32], most: usize);
        state: i in 0..=piles.len();
        moves: take for k in 1..=most => try i + k;
        gain: sum(piles[i..i + k]);
    };
    let memoized = quote! {
        struct Chomp;
        state: rows: Rows;
        moves: eat for (r, c) in rows.squares() => rows.bite(r, c);
        terminal: rows.is_empty() => win;
    };
    let games = [
        ("subtraction", subtraction),
        ("stencil", stencil),
        ("window", window),
        ("memoized", memoized),
    ];
    for (name, rules) in games {
        let file = format!("{}/snapshots/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        let code = prettyplease::unparse(&compile(&rules));
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(file, code).unwrap();
        } else {
            let saved = std::fs::read_to_string(&file)
                .unwrap()
                .replace("\r\n", "\n");
            assert!(
                code == saved,
                "{file} is stale; run this test with BLESS=1 and review the difference"
            );
        }
    }
}

#[test]
fn the_same_rules_give_the_same_code() {
    let all = || {
        real_games()
            .into_iter()
            .map(|rules| expand(rules).to_string())
            .collect::<Vec<String>>()
    };
    // Another thread has other hash seeds and other addresses.
    assert!(all() == std::thread::spawn(all).join().unwrap());
}

#[test]
fn there_is_no_unsafe_and_no_lint_level() {
    for rules in real_games() {
        let added = &words(expand(rules.clone())) - &words(rules.clone());
        let expects = words(rules.clone()).contains("expect");
        for word in ["compile_error", "unsafe", "allow", "expect"] {
            assert!(
                !added.contains(word) || (word == "allow" && expects),
                "`{word}` in the expansion of {rules}"
            );
        }
    }
}

/// A constant of the user's with the name of a generated variable would turn its binding into a
/// pattern.
#[test]
fn every_generated_variable_has_the_prefix() {
    struct Bound(BTreeSet<String>);
    impl Visit<'_> for Bound {
        /// A parameter that only rustdoc sees has a name for people.
        fn visit_pat_type(&mut self, parameter: &syn::PatType) {
            if !parameter
                .attrs
                .iter()
                .any(|attr| quote::quote!(#attr).to_string().ends_with("[cfg (doc)]"))
            {
                visit::visit_pat_type(self, parameter);
            }
        }

        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            self.0.insert(pattern.ident.to_string());
            visit::visit_pat_ident(self, pattern);
        }
    }
    for rules in real_games() {
        let mut bound = Bound(BTreeSet::new());
        bound.visit_file(&compile(&rules));
        let added = &bound.0 - &words(rules);
        assert!(
            !added.is_empty() && added.iter().all(|name| name.starts_with("__gd")),
            "{added:?}"
        );
    }
}
