//! What a clause that cannot be read was probably meant to say.

use super::effects;
use super::grammar::Rule;
use super::node::{Node, Reader, child};
use super::text::{CLAUSES, is};
use crate::report::nearest;
use proc_macro2::{Delimiter, Spacing, TokenTree};
use syn::Error;

/// What other descriptions of games call the clauses.
const SYNONYMS: [(&str, &[&str]); 6] = [
    ("players", &["sides", "turn", "turns"]),
    ("state", &["position", "positions", "variables"]),
    ("start", &["init", "initial", "begin", "opening"]),
    ("moves", &["actions", "transitions", "next"]),
    ("gain", &["score", "scores", "points", "reward", "payoff"]),
    ("terminal", &["base", "end", "over", "stop", "win", "lose"]),
];

/// The clause that `word` stands for.
pub fn intended(word: &str) -> Option<&'static str> {
    let synonym = SYNONYMS
        .into_iter()
        .find(|(_, others)| others.contains(&word))
        .map(|(clause, _)| clause);
    synonym.or_else(|| nearest(word, CLAUSES))
}

/// The message for text that starts with `word` and is no clause. It is `labelled` if a `:` follows
/// the word.
pub fn unknown_clause(word: &str, labelled: bool) -> String {
    let clauses = CLAUSES.join("`, `");
    match intended(word) {
        Some(clause) if clause == word => format!("expected `:` after `{word}`"),
        Some(clause) => format!("there is no clause `{word}`; did you mean `{clause}`?"),
        None if word == "#" => {
            "attributes and doc comments go on the header, `struct Name;`; elsewhere use `//`"
                .to_owned()
        }
        None if ["fn", "const", "static", "use", "enum", "impl", "type"].contains(&word) => {
            format!("put this `{word}` outside `game!`; the rules see every item in scope")
        }
        None if labelled => format!("there is no clause `{word}`; the clauses are `{clauses}`"),
        None => format!("expected a clause here: `let`, `{clauses}`"),
    }
}

fn is_any(token: Option<&TokenTree>, words: &[&str]) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if words.iter().any(|word| ident == word))
}

fn starts_with(tokens: &[TokenTree], [first, second]: [char; 2]) -> bool {
    matches!(tokens, [TokenTree::Punct(punct), next, ..]
        if punct.as_char() == first && punct.spacing() == Spacing::Joint && is(next, second))
}

/// A habit from Rust or from another language in a list of moves, gains or terminal entries that
/// cannot be read.
pub fn foreign_syntax(tokens: &[TokenTree]) -> Option<Error> {
    let error = |tokens: &[TokenTree], text: &str| {
        Some(Error::new_spanned(
            tokens.iter().cloned().collect::<proc_macro2::TokenStream>(),
            text,
        ))
    };
    let mut in_loop = false;

    for (index, token) in tokens.iter().enumerate().skip(1) {
        let before = &tokens[index - 1];
        let rest = &tokens[index..];
        let after_operand = !matches!(before, TokenTree::Punct(_));
        let before_operand = matches!(
            rest.get(1),
            Some(TokenTree::Ident(_) | TokenTree::Literal(_))
        );
        let before_group = matches!(rest.get(1), Some(TokenTree::Group(_)));
        match token {
            _ if starts_with(rest, ['-', '>']) && !is(before, '|') => {
                return error(&rest[..2], "write `=>`, not `->`");
            }
            _ if starts_with(rest, ['=', '<']) => return error(&rest[..2], "write `<=`, not `=<`"),
            _ if starts_with(rest, ['=', '>']) => in_loop = false,
            _ if starts_with(rest, ['.', '.']) && starts_with(&rest[1..], ['.', '.']) => {
                return error(&rest[..3], "write `..=` for a range that includes its end");
            }
            _ if in_loop
                && is(token, ',')
                && is_any(rest.get(1), &["if", "while", "for", "let"]) =>
            {
                return error(
                    &rest[..1],
                    "a `,` ends the move; its qualifiers follow one another without one",
                );
            }
            _ if is(token, '=')
                && is_any(
                    index.checked_sub(2).map(|keyword| &tokens[keyword]),
                    &["for"],
                ) =>
            {
                return error(&rest[..1], "write `in`, as in `for k in 1..=3`");
            }
            TokenTree::Group(list)
                if index == 2 && rest.len() == 1 && list.delimiter() == Delimiter::Brace =>
            {
                return error(
                    rest,
                    "entries follow the `:` without braces, with `,` between them",
                );
            }
            TokenTree::Ident(word) if word == "return" => {
                return error(&rest[..1], effects::RETURN);
            }
            TokenTree::Ident(word) if word == "for" => in_loop = true,
            TokenTree::Ident(word) if after_operand && (before_operand || before_group) => {
                let spellings = [("and", "&&"), ("or", "||"), ("where", "if"), ("when", "if")];
                let after_keyword = is_any(Some(before), &["for", "in", "if", "while", "let"]);
                match spellings.into_iter().find(|(habit, _)| word == habit) {
                    Some((habit, rust)) if !after_keyword => {
                        return error(&rest[..1], &format!("write `{rust}`, not `{habit}`"));
                    }
                    _ if word == "not" && before_operand => {
                        return error(&rest[..1], "write `!`, not `not`");
                    }
                    _ => {}
                }
            }
            TokenTree::Group(body)
                if in_loop
                    && body.delimiter() == Delimiter::Brace
                    && rest.get(1).is_none_or(|next| is(next, ',')) =>
            {
                return error(
                    &rest[..1],
                    "a move's `for` has no body; write `for name in values => target`",
                );
            }
            _ => {}
        }
    }
    None
}

impl<'t> Reader<'t> {
    /// The error for text that is left over after a clause.
    pub(super) fn stray(&self, clause: &Node<'t>, stray: &Node<'t>) -> Error {
        let word = stray.as_str().split(' ').next().unwrap_or_default();
        let open = clause.as_str().trim_end().ends_with([',', ':']);
        let last = clause.clone().into_inner().last().filter(|_| !open);
        let complete = |entry: &Node<'t>| child(entry, Rule::target).is_some();
        let text = match (clause.as_rule(), last) {
            _ if stray.as_str().trim_end() == "," => COMMA,
            (Rule::state, _) if word == "," => {
                "several state variables go in parentheses, as in `state: (i, j);`"
            }
            (Rule::state, _) if open || word == "<" => {
                "a state variable is a name, then its type, as in `state: row: Vec<u8>;`"
            }
            (Rule::state, _) if word == "=" => {
                "the opening position has its own clause, as in `start: 10;`"
            }
            (Rule::start, _) if word == "," => {
                "a position with several variables goes in parentheses, as in `(0, n)`"
            }
            (Rule::plan, _) if word == "-" => "the plans are spelled `bottom_up` and `memoized`",
            (Rule::moves | Rule::gain, None) if stray.as_str().starts_with("x : ") => {
                let text = "a move's name is followed by `=>`, not `:`";
                return Error::new(self.tokens(stray)[1].span(), text);
            }
            (Rule::terminal, None) if word == "IF" => {
                "a terminal entry needs no `if`; write `n == 0 => lose`"
            }
            (Rule::moves | Rule::gain | Rule::terminal, None) => {
                "expected an entry, or `;` to end the clause"
            }
            (_, _) if word == "," => "expected `;` here; this clause takes one entry",
            (Rule::moves, Some(entry)) if entry.as_rule() == Rule::entry && !complete(&entry) => {
                match self.entry(&entry) {
                    Err(error) if child(&entry, Rule::arrow).is_some() => return error,
                    _ => "expected `=>` before the move's target",
                }
            }
            (Rule::moves, Some(_)) if word == "=>" => {
                "a move has one `=>`; put `,` between moves, and write `>=` to compare"
            }
            (Rule::moves, Some(_)) if ["FOR", "IF", "WHILE"].contains(&word) => {
                "a qualifier goes before the target, as in `take for k in 1..=3 if k <= n => n - k`"
            }
            (Rule::moves, Some(entry)) if entry.as_str().trim_end() == "x" => {
                "expected `=>` after the move's name"
            }
            (Rule::gain | Rule::terminal, Some(arm)) if child(&arm, Rule::arrow).is_none() => {
                "expected `=>` before a value, `,` between entries, or `;` to end the clause"
            }
            (Rule::moves | Rule::gain | Rule::terminal, _) => {
                "expected `,` between entries or `;` to end the clause"
            }
            _ => "expected `;` before this, to end the clause",
        };
        Error::new(self.0.first(stray.as_span()), text)
    }

    /// Whether `node`, which is no clause, looks like one more entry of a list.
    pub(super) fn is_entry(&self, node: &Node<'t>) -> bool {
        let text = node.as_str();
        let first = self
            .tokens(node)
            .first()
            .map(ToString::to_string)
            .unwrap_or_default();
        node.as_rule() == Rule::stray
            && nearest(&first, CLAUSES).is_none()
            && (text.contains("=>") || text.starts_with("TRY"))
    }
}

pub const COMMA: &str = "a clause ends in `;`, not `,`";
