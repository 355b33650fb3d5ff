//! Questions about a list of tokens.
//!
//! The file is read as tokens and not as a syntax tree, so that the arguments of `assert_eq!` and
//! the rules of a game are seen like any other code.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// The tokens of one level of brackets. Past either end, every question answers no.
pub struct Tokens(pub Vec<TokenTree>);

/// The index `by` places before `at`, which is out of range if there is none.
pub fn back(at: usize, by: usize) -> usize {
    at.checked_sub(by).unwrap_or(usize::MAX / 2)
}

/// Names joined by `::`.
#[derive(Clone, Default)]
pub struct Path {
    /// Where the leading `::` is, if there is one.
    pub rooted: Option<usize>,
    pub segments: Vec<Ident>,
}

impl Tokens {
    pub fn new(stream: TokenStream) -> Self {
        Self(stream.into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ident(&self, at: usize) -> Option<&Ident> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    /// The text of a name or keyword, and nothing for any other token.
    pub fn word(&self, at: usize) -> String {
        self.ident(at).map(Ident::to_string).unwrap_or_default()
    }

    /// The same without any `r#`.
    pub fn name(&self, at: usize) -> String {
        self.word(at).trim_start_matches("r#").to_owned()
    }

    pub fn is(&self, at: usize, mark: char) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
    }

    /// Whether an operator of two characters starts here.
    pub fn is_pair(&self, at: usize, first: char, second: char) -> bool {
        let is_joint =
            matches!(self.0.get(at), Some(TokenTree::Punct(p)) if p.spacing() == Spacing::Joint);
        is_joint && self.is(at, first) && self.is(at + 1, second)
    }

    /// Whether this token follows the dot of a field or a method.
    pub fn follows_dot(&self, at: usize) -> bool {
        self.is(back(at, 1), '.') && !self.is_pair(back(at, 2), '.', '.')
    }

    pub fn follows_colons(&self, at: usize) -> bool {
        self.is_pair(back(at, 2), ':', ':')
    }

    pub fn any_group(&self, at: usize) -> Option<&Group> {
        match self.0.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn group(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        self.any_group(at).filter(|g| g.delimiter() == delimiter)
    }

    /// The tokens in the brackets at this index, and none for any other token.
    pub fn inside(&self, at: usize) -> Self {
        Self::new(self.any_group(at).map(Group::stream).unwrap_or_default())
    }

    /// The bytes of a token that exists.
    pub fn bytes(&self, at: usize) -> Range<usize> {
        self.0[at].span().byte_range()
    }

    /// The first `mark` from `from` on, or else the end.
    pub fn find(&self, from: usize, mark: char) -> usize {
        let found = (from..self.len()).find(|&at| self.is(at, mark));
        found.unwrap_or(self.len())
    }

    /// The first braces or `;` from `from` on, or else the end.
    pub fn body(&self, from: usize) -> usize {
        let ends = |&at: &usize| self.is(at, ';') || self.group(at, Delimiter::Brace).is_some();
        (from..self.len()).find(ends).unwrap_or(self.len())
    }

    /// The path that starts here, and the index after it.
    pub fn path(&self, start: usize) -> Option<(Path, usize)> {
        let mut path = Path::default();
        let mut at = start;
        if self.is_pair(at, ':', ':') {
            path.rooted = Some(self.bytes(at).start);
            at += 2;
        }

        let first = self.ident(at).filter(|word| !is_keyword(word))?;
        path.segments.push(first.clone());
        while let Some(next) = self.ident(at + 3).filter(|_| self.follows_colons(at + 3)) {
            path.segments.push(next.clone());
            at += 3;
        }
        Some((path, at + 1))
    }

    /// Where the visibility before this token starts.
    pub fn before_visibility(&self, at: usize) -> usize {
        let is_restricted = self.group(back(at, 1), Delimiter::Parenthesis).is_some();
        let start = back(at, 1 + usize::from(is_restricted));
        if self.word(start) == "pub" { start } else { at }
    }

    /// The index of the `#` of each attribute before this token, in order.
    pub fn attributes(&self, mut at: usize) -> Vec<usize> {
        let mut found = Vec::new();
        while self.is(back(at, 2), '#') && self.group(at - 1, Delimiter::Bracket).is_some() {
            at -= 2;
            found.insert(0, at);
        }
        found
    }

    /// The bytes of the attribute whose `#` is here.
    pub fn attribute_bytes(&self, at: usize) -> Range<usize> {
        self.bytes(at).start..self.bytes(at + 1).end
    }

    /// The first word of the attribute whose `#` is here.
    pub fn attribute_name(&self, at: usize) -> String {
        self.inside(at + 1).word(0)
    }
}

/// Whether this is a keyword that may stand before the leading `::` of a path.
fn is_keyword(word: &Ident) -> bool {
    let keywords = "as break const dyn else for if impl in let match mut return use where while";
    keywords.split(' ').any(|keyword| word == keyword)
}
