//! Tokens as text for the grammar, and spans of that text as tokens again.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use syn::{Error, Result};

const KEYWORDS: [&str; 13] = [
    "as", "else", "for", "if", "in", "let", "match", "move", "mut", "pub", "struct", "try", "while",
];
pub const CLAUSES: [&str; 9] = [
    "players", "state", "start", "moves", "gain", "terminal", "goal", "key", "plan",
];

// These limits keep the recursion of syn and of the later stages within a thread's stack, and the
// time to compile short. Rules that a person writes are far below them.

/// The most tokens in a game.
const MOST_TOKENS: usize = 100_000;
/// The most brackets around a token, those of generic arguments included.
const MOST_BRACKETS: usize = 32;
/// The most operators and keywords in an expression together with those around it. Each may nest
/// the syntax tree.
const MOST_OPERATORS: usize = 256;

/// One level of tokens. What is inside a group does not appear.
pub struct Text {
    pub text: String,
    tokens: Vec<TokenTree>,
    starts: Vec<usize>,
}

impl Text {
    pub fn new(stream: TokenStream) -> Self {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut text = String::new();
        let mut starts = Vec::new();

        for (index, token) in tokens.iter().enumerate() {
            starts.push(text.len());
            match token {
                TokenTree::Ident(ident) => match ident.to_string() {
                    word if KEYWORDS.contains(&&*word) => text += &word.to_uppercase(),
                    word if CLAUSES.contains(&&*word) => text += &word,
                    _ => text.push('x'),
                },
                TokenTree::Literal(_) => text.push('0'),
                TokenTree::Punct(punct) => text.push(punct.as_char()),
                TokenTree::Group(group) => {
                    text += match group.delimiter() {
                        Delimiter::Parenthesis => "()",
                        Delimiter::Bracket => "[]",
                        Delimiter::Brace => "{}",
                        Delimiter::None => "N",
                    }
                }
            }

            let joint =
                matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
            if !(joint && matches!(tokens.get(index + 1), Some(TokenTree::Punct(_)))) {
                text.push(' ');
            }
        }

        Self {
            text,
            tokens,
            starts,
        }
    }

    /// The user's own tokens for a span of the text, so that their positions and hygiene survive.
    pub fn tokens(&self, span: pest::Span<'_>) -> &[TokenTree] {
        let index = |offset: usize| self.starts.partition_point(|&start| start < offset);
        &self.tokens[index(span.start())..index(span.end())]
    }

    /// The first token of a span of the text.
    pub fn first(&self, span: pest::Span<'_>) -> Span {
        self.tokens(span)
            .first()
            .map_or_else(Span::call_site, TokenTree::span)
    }

    /// The last token of a span of the text.
    pub fn last(&self, span: pest::Span<'_>) -> Span {
        self.tokens(span)
            .last()
            .map_or_else(Span::call_site, TokenTree::span)
    }
}

/// Whether `token` is this punctuation.
pub fn is(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

/// Whether a `<` between these tokens looks like the start of generic arguments, and not like an
/// operator.
fn opens_generics(before: Option<&TokenTree>, after: Option<&TokenTree>) -> bool {
    let is_type = match before {
        Some(TokenTree::Ident(name)) => name.to_string().starts_with(char::is_uppercase),
        _ => false,
    };
    let compares = after.is_some_and(|next| {
        is(next, '<') || is(next, '=') || matches!(next, TokenTree::Literal(_))
    });
    (is_type || before.is_some_and(|last| is(last, ':'))) && !compares
}

/// Refuses rules so large or so deeply nested that the later stages, which recurse, could overflow
/// the stack.
pub fn measure(stream: &TokenStream) -> Result<()> {
    fn level(
        stream: TokenStream,
        brackets: usize,
        around: usize,
        tokens: &mut usize,
    ) -> Result<usize> {
        let mut operators = 0;
        let mut inner = 0;
        let mut deepest = 0;
        let mut angles = 0;
        let mut generics = 0;
        let mut previous = None;
        let mut stream = stream.into_iter().peekable();

        while let Some(token) = stream.next() {
            *tokens += 1;
            if is(&token, '<') && opens_generics(previous.as_ref(), stream.peek()) {
                generics += 1;
            } else if is(&token, '>') && generics > 0 {
                generics -= 1;
            } else if is(&token, ';') {
                generics = 0;
            }

            previous = Some(token.clone());
            let refuse = |text: String| Err(Error::new(token.span(), text));
            match &token {
                _ if *tokens > MOST_TOKENS => {
                    return refuse(format!(
                        "a game may have {MOST_TOKENS} tokens; move data or code out into items"
                    ));
                }
                _ if brackets + generics > MOST_BRACKETS => {
                    return refuse(format!(
                        "types may nest {MOST_BRACKETS} deep; name a part of this one with `type`"
                    ));
                }
                TokenTree::Group(_) if brackets + generics == MOST_BRACKETS => {
                    return refuse(format!(
                        "brackets may nest {MOST_BRACKETS} deep; move this into a function"
                    ));
                }
                TokenTree::Group(group) => {
                    operators += 1;
                    inner = inner.max(level(
                        group.stream(),
                        brackets + generics + 1,
                        around + operators,
                        tokens,
                    )?);
                }
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' => (operators, inner, angles) = (0, 0, 0),
                    // A comma may be inside generic arguments or closure parameters, which go on
                    // nesting.
                    ',' => (operators, inner) = (angles.min(operators), 0),
                    '>' if angles > 0 => angles -= 1,
                    '<' | '|' => (operators, angles) = (operators + 1, angles + 1),
                    _ => operators += 1,
                },
                TokenTree::Ident(ident) => {
                    let word = ident.to_string();
                    let nests = KEYWORDS.contains(&&*word)
                        || ["return", "break", "yield", "dyn", "impl"].contains(&&*word);
                    operators += usize::from(nests);
                }
                TokenTree::Literal(_) => {}
            }

            if around + operators + inner > MOST_OPERATORS {
                return refuse(format!(
                    "an expression may have {MOST_OPERATORS} operators; move this into a function"
                ));
            }
            deepest = deepest.max(operators + inner);
        }
        Ok(deepest)
    }
    level(stream.clone(), 0, 0, &mut 0).map(drop)
}
