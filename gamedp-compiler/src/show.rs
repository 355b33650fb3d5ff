//! Tokens as a person would write them, for messages and plans.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "..",
    "+=", "-=", "*=", "|=", "&=", "^=",
];
const KEYWORDS: [&str; 12] = [
    "as", "else", "for", "if", "in", "let", "match", "move", "mut", "return", "try", "while",
];

pub fn show(node: &impl ToTokens) -> String {
    let mut text = String::new();
    write(node.to_token_stream(), &mut text);
    text
}

fn write(stream: TokenStream, text: &mut String) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    // Whether the last token ended an operand, and whether it binds to the next one without a
    // space.
    let mut operand = false;
    let mut tight = true;
    let mut generics = 0;
    let mut parameters = false;
    let mut previous = String::new();
    let mut index = 0;

    while let Some(token) = tokens.get(index) {
        index += 1;
        // The token's text; whether it follows the last without a space; whether the next follows
        // it without one; and whether it ends an operand.
        let (word, close, binds, ends) = match token {
            TokenTree::Group(group) => {
                let mut inner = String::new();
                write(group.stream(), &mut inner);
                match group.delimiter() {
                    Delimiter::Parenthesis => (format!("({inner})"), operand, false, true),
                    Delimiter::Bracket => (format!("[{inner}]"), operand, false, true),
                    Delimiter::Brace => (format!("{{ {inner} }}"), false, false, true),
                    Delimiter::None => (inner, false, false, true),
                }
            }
            TokenTree::Punct(_) => {
                let word = operator(&tokens[index - 1..], generics > 0);
                index += word.len() - 1;
                let generic = previous == "::"
                    || previous.starts_with(char::is_uppercase)
                        && previous.contains(char::is_lowercase);
                let (close, binds, ends) = match &*word {
                    "," | ";" | ":" => (true, false, false),
                    "." | "::" | ".." | "..=" => (operand, true, false),
                    "?" => (true, false, true),
                    "<" if generic => (true, true, false),
                    ">" if generics > 0 => (true, false, true),
                    "|" if parameters => (true, false, false),
                    "!" | "'" => (operand && word == "!", true, false),
                    "-" | "*" | "&" | "&&" | "|" if !operand => (false, true, false),
                    _ => (false, false, false),
                };
                generics +=
                    i32::from(word == "<" && generic) - i32::from(word == ">" && generics > 0);
                parameters = if word == "|" {
                    !parameters && !operand
                } else {
                    parameters
                };
                (word, close, binds, ends)
            }
            _ => {
                // The parser spells `try` as `yield`.
                let word = Some(token.to_string())
                    .filter(|word| word != "yield")
                    .unwrap_or_else(|| "try".to_owned());
                let ends = !KEYWORDS.contains(&&*word);
                (word, false, false, ends)
            }
        };
        if !tight && !close {
            text.push(' ');
        }

        text.push_str(&word);
        operand = ends;
        tight = binds;
        previous = word;
    }
}

/// The longest operator that `tokens` start with.
fn operator(tokens: &[TokenTree], in_generics: bool) -> String {
    let mut joined = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(punct) = token else {
            break;
        };
        joined.push(punct.as_char());
        if punct.spacing() == Spacing::Alone || (in_generics && joined == ">") {
            break;
        }
    }
    OPERATORS
        .into_iter()
        .find(|operator| joined.starts_with(operator))
        .unwrap_or(&joined[..1])
        .to_owned()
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
        ] {
            assert_eq!(
                super::show(&text.parse::<proc_macro2::TokenStream>().unwrap()),
                text
            );
        }
    }
}
