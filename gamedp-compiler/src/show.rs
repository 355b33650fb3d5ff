//! Tokens as a person would write them, for messages and plans.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "..",
    "+=", "-=", "*=", "|=", "&=", "^=",
];
const KEYWORDS: [&str; 12] = [
    "as", "else", "for", "if", "in", "let", "match", "move", "mut", "return", "try", "while",
];

pub fn show(node: &impl ToTokens) -> String {
    write(node.to_token_stream(), &|inner| {
        format!("{{ {} }}", show(&inner))
    })
}

/// Writes a block, given the tokens between its braces.
type Braces<'a> = &'a dyn Fn(TokenStream) -> String;

/// A token, or the tokens of one operator, and how it sits among its neighbours.
#[derive(Default)]
struct Word {
    text: String,
    joins_previous: bool,
    joins_next: bool,
    /// Whether it ends an operand, so that a `-` or a `(` after it is a subtraction or a call.
    ends_operand: bool,
}

/// What the words so far leave open.
#[derive(Default)]
struct Context {
    previous: Word,
    /// The depth of generic arguments.
    generics: usize,
    /// Whether this is between the bars of a closure.
    in_parameters: bool,
    /// Whether the previous word is the name of a function that is being defined.
    follows_fn: bool,
}

pub fn write(stream: TokenStream, braces: Braces<'_>) -> String {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut context = Context::default();
    let mut text = String::new();
    let mut rest = &tokens[..];

    while let Some(token) = rest.first() {
        let word = match token {
            TokenTree::Ident(name) if context.previous.text == "'" => lifetime(name),
            TokenTree::Group(group) => context.group(group, braces),
            TokenTree::Punct(_) => context.punctuation(operator(rest)),
            _ => atom(token),
        };
        let is_first = rest.len() == tokens.len();
        // Without a space, `Max < -1` and `1. .max(x)` would be other tokens.
        let would_fuse = matches!(
            (text.chars().next_back(), word.text.chars().next()),
            (Some('<'), Some('-')) | (Some('.'), Some('.'))
        );
        if would_fuse || (!is_first && !context.previous.joins_next && !word.joins_previous) {
            text.push(' ');
        }
        text.push_str(&word.text);

        let is_operator = matches!(token, TokenTree::Punct(_));
        rest = &rest[if is_operator { word.text.len() } else { 1 }..];
        context.follows_fn = context.previous.text == "fn";
        context.previous = word;
    }
    text
}

/// The name of a lifetime, after which a bracket starts a type.
fn lifetime(name: &Ident) -> Word {
    Word {
        text: name.to_string(),
        ..Word::default()
    }
}

/// A name, a keyword or a literal.
fn atom(token: &TokenTree) -> Word {
    let text = match token {
        // The parser spells `try` as `yield`.
        TokenTree::Ident(name) if name == "yield" => "try".to_owned(),
        _ => token.to_string(),
    };
    Word {
        ends_operand: !KEYWORDS.contains(&&*text),
        text,
        ..Word::default()
    }
}

impl Context {
    fn group(&self, group: &Group, braces: Braces<'_>) -> Word {
        let inner = || write(group.stream(), braces);
        let (text, joins_previous) = match group.delimiter() {
            Delimiter::Parenthesis => (format!("({})", inner()), self.previous.ends_operand),
            Delimiter::Bracket => (format!("[{}]", inner()), self.previous.ends_operand),
            Delimiter::Brace => (braces(group.stream()), false),
            Delimiter::None => (inner(), false),
        };
        Word {
            text,
            joins_previous,
            joins_next: false,
            ends_operand: true,
        }
    }

    fn punctuation(&mut self, text: String) -> Word {
        let previous = &self.previous.text;
        let after_operand = self.previous.ends_operand;
        let after_type =
            previous.starts_with(char::is_uppercase) && previous.contains(char::is_lowercase);

        let (joins_previous, joins_next, ends_operand) = match &*text {
            "," | ";" | ":" => (true, false, false),
            "." | "::" | ".." | "..=" => (after_operand, true, false),
            "?" => (true, false, true),
            "<" if after_type || previous == "::" || previous == "impl" || self.follows_fn => {
                self.generics += 1;
                (true, true, false)
            }
            ">" | ">>" if self.generics >= text.len() => {
                self.generics -= text.len();
                (true, false, true)
            }
            "<" if !after_operand => {
                self.generics += 1;
                (false, true, false)
            }
            "|" if self.in_parameters => (true, false, false),
            "!" => (after_operand, true, false),
            "'" | "#" => (false, true, false),
            "-" | "*" | "&" | "&&" | "|" if !after_operand => (false, true, false),
            _ => (false, false, false),
        };
        if text == "|" {
            self.in_parameters = !self.in_parameters && !after_operand;
        }
        Word {
            text,
            joins_previous,
            joins_next,
            ends_operand,
        }
    }
}

/// The longest operator that `tokens` start with.
fn operator(tokens: &[TokenTree]) -> String {
    let mut joined = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(punct) = token else {
            break;
        };
        joined.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    OPERATORS
        .into_iter()
        .find(|operator| joined.starts_with(operator))
        .unwrap_or(&joined[..1])
        .to_owned()
}

/// The names, keywords and numbers in the text of some code.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[cfg(test)]
mod tests {
    #[test]
    fn spaces_as_rustfmt_does() {
        for text in [
            "(0, piles.len() - 1)",
            "sum(piles[i + 1..=j]) * -k",
            "used | 1 << (k - 1)",
            "if !done && a < b { vec![0; n] } else { xs.iter().map(|&x| *x).collect::<Vec<u8>>() }",
            "split(..parts(&row))",
            "-(g as i64)",
            "Rank::Two< -r && a >= 1. .max(b)",
            "Vec::<Vec<u8>>::new()",
            "&'static [(u8, &'static str)]",
        ] {
            assert_eq!(
                super::show(&text.parse::<proc_macro2::TokenStream>().unwrap()),
                text
            );
        }
    }
}
