//! The names that generated code has to keep clear of.

use super::imports::imports;
use crate::tokens::{Tokens, back};
use std::collections::BTreeSet;

/// The words that are followed by the name of a new item.
const KEYWORDS: [&str; 9] = [
    "const", "enum", "fn", "mod", "static", "struct", "trait", "type", "union",
];

#[derive(Default)]
struct Found {
    declared: BTreeSet<String>,
    all: BTreeSet<String>,
    /// Whether a macro names an item after one of its arguments, which may be any word.
    has_unnamed: bool,
}

/// The words that the file passes to its own macros, any of which may become the name of a function.
pub fn macro_arguments(file: &Tokens) -> BTreeSet<String> {
    let mut own = BTreeSet::new();
    let mut calls = Vec::new();
    let mut open = vec![Tokens(file.0.clone())];
    while let Some(tokens) = open.pop() {
        for at in 0..tokens.len() {
            if tokens.word(at) == "macro_rules" {
                own.insert(tokens.word(at + 2));
            } else if let Some(group) = tokens.any_group(at) {
                open.push(Tokens::new(group.stream()));
                if tokens.is(back(at, 1), '!') {
                    calls.push((tokens.word(back(at, 2)), group.stream()));
                }
            }
        }
    }

    let mut found = Found::default();
    for (_, arguments) in calls.into_iter().filter(|(name, _)| own.contains(name)) {
        found.read(&Tokens::new(arguments));
    }
    found.all
}

/// Every name that an item, a variant or an import of the file may have, whatever its scope.
pub fn item_names(file: &Tokens) -> BTreeSet<String> {
    let mut found = Found::default();
    found.read(file);
    if found.has_unnamed {
        found.all
    } else {
        found.declared
    }
}

impl Found {
    fn read(&mut self, tokens: &Tokens) {
        for at in 0..tokens.len() {
            if let Some(group) = tokens.any_group(at) {
                self.read(&Tokens::new(group.stream()));
            }
            self.all.insert(tokens.name(at));

            let keyword = tokens.word(at);
            if let Some((leaves, end)) = imports(tokens, at) {
                self.declared
                    .extend(leaves.into_iter().filter_map(|leaf| leaf.name));
                self.has_unnamed |= (at..end).any(|at| is_argument(tokens, at));
            } else if KEYWORDS.contains(&&*keyword) {
                let is_qualified = matches!(&*tokens.word(at + 1), "mut" | "ref");
                self.declare(tokens, at + 1 + usize::from(is_qualified));
            }

            if keyword == "enum"
                && let Some(body) = tokens.any_group(tokens.body(at))
            {
                let variants = Tokens::new(body.stream());
                (0..variants.len()).for_each(|at| self.declare(&variants, at));
            }
        }
    }

    fn declare(&mut self, tokens: &Tokens, at: usize) {
        self.declared.insert(tokens.name(at));
        self.has_unnamed |= is_argument(tokens, at);
    }
}

/// Whether an argument of a macro starts here.
fn is_argument(tokens: &Tokens, at: usize) -> bool {
    tokens.is(at, '$') && tokens.word(at + 1) != "crate"
}
