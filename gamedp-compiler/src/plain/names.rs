//! Short names for an expanded file. Ours keep clear of the user's, since text has no hygiene.
//!
//! `__gd_next` becomes `next`, and `__gd::exact::add` becomes `add` with an import. Where the user has
//! those names, they become `next_` and `gamedp::add`.

use super::layout::{REMARK, is_punct};
use super::surroundings::Surroundings;
use crate::check::types::Int;
use crate::print::Printer;
use crate::shape::word;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use std::collections::BTreeSet;

/// What the printer puts in front of the names that it makes up.
const PREFIX: &str = "__gd_";
const MARK: &str = "__not";
/// The modules of the runtime, which are one in an expanded file.
const MODULES: [&str; 10] = [
    "arith",
    "belief",
    "heap",
    "exact",
    "formula",
    "goal",
    "primitive",
    "rules",
    "search",
    "table",
];

pub(super) struct Names<'a> {
    around: &'a Surroundings,
    /// The user's names, and those that the printer has made up.
    taken: BTreeSet<String>,
    locals: BTreeSet<String>,
    /// Whether the lifetime that references get can be called `'a`.
    is_a_free: bool,
    /// Whether the prelude counts even where an import of the user's might hide it, as it does in a listing.
    pub trusts_prelude: bool,
    /// The items to import. Once those are taken, an item gets its whole path.
    imports: Option<BTreeSet<String>>,
    /// The members that the code has named or defined, and the items.
    pub members: BTreeSet<String>,
    pub needs: BTreeSet<String>,
}

/// The name that follows a `::` at the start of `tokens`, and what follows that.
fn segment(tokens: &[TokenTree]) -> Option<(&Ident, &[TokenTree])> {
    match tokens {
        [a, b, TokenTree::Ident(name), rest @ ..] if is_punct(a, ':') && is_punct(b, ':') => {
            Some((name, rest))
        }
        _ => None,
    }
}

/// The item that a path of the printer's at the start of `tokens` leads to, and what follows it.
fn item(tokens: &[TokenTree]) -> Option<(&Ident, &[TokenTree])> {
    let path = match (tokens, segment(tokens)) {
        ([TokenTree::Ident(root), path @ ..], _) if root == "__gd" => path,
        // A variable with no type of its own.
        (_, Some((root, path))) if root == "core" && segment(path)?.0 == "primitive" => path,
        _ => return None,
    };
    let (name, rest) = segment(path)?;
    let is_module = MODULES.iter().any(|module| name == module);
    segment(rest).filter(|_| is_module).or(Some((name, rest)))
}

/// The module of the standard library that has this item, and whether the prelude has it too.
fn standard(name: &str) -> Option<(&'static str, bool)> {
    Some(match name {
        "Ok" | "Err" => ("result::Result", true),
        "Some" | "None" => ("option::Option", true),
        "Option" => ("option", true),
        "Vec" => ("vec", true),
        "Clone" => ("clone", true),
        "Default" => ("default", true),
        "FnMut" => ("ops", true),
        "PhantomData" => ("marker", false),
        _ if matches!(name, "bool" | "f64") || Int::named(name).is_some() => ("primitive", true),
        _ => return None,
    })
}

/// `rules`, with a mark on each name of the user's that could be taken for one of the printer's.
pub fn escape(rules: TokenStream) -> TokenStream {
    let mark = |token: TokenTree| match token {
        TokenTree::Ident(name) if name.to_string().starts_with("__gd") => {
            Ident::new(&format!("{MARK}{name}"), name.span()).into()
        }
        TokenTree::Group(group) => {
            let mut escaped = Group::new(group.delimiter(), escape(group.stream()));
            escaped.set_span(group.span());
            escaped.into()
        }
        token => token,
    };
    rules.into_iter().map(mark).collect()
}

/// `text` without those marks.
pub(super) fn unescape(text: &str) -> String {
    text.replace(&format!("{MARK}__gd"), "__gd")
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

impl<'a> Names<'a> {
    /// The names for `code`.
    pub(super) fn new(code: &TokenStream, printer: &Printer<'_>, around: &'a Surroundings) -> Self {
        let mut names = Self {
            around,
            taken: &around.names | &printer.names.all,
            locals: BTreeSet::new(),
            is_a_free: true,
            trusts_prelude: false,
            imports: Some(BTreeSet::new()),
            members: BTreeSet::new(),
            needs: BTreeSet::new(),
        };
        names.gather(code.clone());
        names
    }

    /// Notes the names that start a path in `code`, as those could be hidden.
    fn gather(&mut self, code: TokenStream) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let is_member = match &tokens[..index] {
                [.., a, b] if is_punct(a, ':') && is_punct(b, ':') => true,
                [.., a, b] if is_punct(a, '.') && is_punct(b, '.') => false,
                [.., TokenTree::Ident(keyword)] => {
                    ["fn", "type", "const"].iter().any(|it| keyword == it)
                }
                [.., dot] => is_punct(dot, '.'),
                [] => false,
            };
            match token {
                TokenTree::Group(group) => self.gather(group.stream()),
                TokenTree::Ident(name)
                    if index > 0 && is_punct(&tokens[index - 1], '\'') && name == "a" =>
                {
                    self.is_a_free = false
                }
                TokenTree::Ident(name) => {
                    let name = word(name);
                    match name.strip_prefix(PREFIX) {
                        Some(local) => self.locals.insert(local.to_owned()),
                        None if is_member => self.members.insert(name),
                        None => self.taken.insert(name),
                    };
                }
                _ => {}
            }
        }
    }

    /// `code` with the short names.
    pub(super) fn shorten(&mut self, code: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let (mut short, mut rest) = (TokenStream::new(), &tokens[..]);
        while !rest.is_empty() {
            if let Some((name, after)) = item(rest) {
                short.extend(self.path(&name.to_string()));
                rest = after;
                continue;
            }
            let (tokens, used) = match rest {
                [hash, TokenTree::Group(attr), ..] if is_punct(hash, '#') && is_hidden(attr) => {
                    (quote!(), 2)
                }
                [tick, TokenTree::Ident(name), ..]
                    if is_punct(tick, '\'') && name == "input" && self.is_a_free =>
                {
                    (quote!('a), 2)
                }
                [TokenTree::Group(group), ..] => {
                    let group = Group::new(group.delimiter(), self.shorten(group.stream()));
                    (quote!(#group), 1)
                }
                [TokenTree::Ident(name), ..] if name != REMARK => {
                    let name = self.local(name);
                    (quote!(#name), 1)
                }
                _ => (rest[0].clone().into(), 1),
            };
            short.extend(tokens);
            rest = &rest[used..];
        }
        short
    }

    fn local(&self, name: &Ident) -> Ident {
        let Some(mut short) = name.to_string().strip_prefix(PREFIX).map(str::to_owned) else {
            return name.clone();
        };
        // A method of the user's counts too, as some of ours are methods of the game.
        while self.taken.contains(&short) || self.around.defined.contains(&short) {
            short.push('_');
        }
        ident(&short)
    }

    /// The shortest path that surely leads to the item with this name.
    fn path(&mut self, name: &str) -> TokenStream {
        // An expanded file has one type for both.
        let name = if name == "Stop" { "Error" } else { name };
        let last = ident(name);
        if let Some((module, is_in_prelude)) = standard(name) {
            let module = module.split("::").map(ident);
            let is_hidden =
                !is_in_prelude || !self.trusts_prelude && self.around.names.contains(name);
            return if is_hidden {
                quote!(::std::#(#module::)*#last)
            } else {
                quote!(#last)
            };
        }
        self.needs.insert(name.to_owned());
        let is_free = !self.taken.contains(name) && !self.locals.contains(name);
        match self.imports.as_mut().filter(|_| is_free) {
            Some(imports) => {
                imports.insert(name.to_owned());
                quote!(#last)
            }
            None => quote!(gamedp::#last),
        }
    }

    /// The `use` for the code so far.
    pub(super) fn take_imports(&mut self) -> TokenStream {
        let imports = self
            .imports
            .take()
            .into_iter()
            .flatten()
            .map(|name| ident(&name));
        quote!(use gamedp::{fallback::* #(, #imports)*};)
    }
}

/// Whether this is the inside of `#[doc(hidden)]`, which the library puts on its own methods.
fn is_hidden(attribute: &Group) -> bool {
    attribute.delimiter() == Delimiter::Bracket
        && crate::show::show(&attribute.stream()) == "doc(hidden)"
}
