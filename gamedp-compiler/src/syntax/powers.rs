//! `2^3`, which people write for a power and Rust reads as XOR.
//!
//! This looks at tokens, as `10^9 + 7` parses as `10 ^ (9 + 7)`, and a macro's arguments not at all.

use crate::report::Errors;
use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::Lit;

/// The value and the suffix of an integer literal in decimal.
fn decimal(token: &TokenTree) -> Option<(u128, String)> {
    let TokenTree::Literal(literal) = token else {
        return None;
    };
    let Lit::Int(int) = Lit::new(literal.clone()) else {
        return None;
    };
    let text = literal.to_string();
    let has_base = ["0x", "0o", "0b"].iter().any(|base| text.starts_with(base));
    let is_decimal = !has_base && !int.suffix().starts_with('f');
    Some((
        int.base10_parse().ok().filter(|_| is_decimal)?,
        int.suffix().to_owned(),
    ))
}

/// The operator that `tokens` start with. If they are `reversed`, so is its text.
fn operator<'t>(tokens: impl Iterator<Item = &'t TokenTree>, reversed: bool) -> String {
    let mut text = String::new();
    for token in tokens {
        let TokenTree::Punct(punct) = token else {
            break;
        };
        let is_alone = punct.spacing() == Spacing::Alone;
        if reversed && is_alone && !text.is_empty() {
            break;
        }
        text.push(punct.as_char());
        if !reversed && is_alone {
            break;
        }
    }
    text
}

/// Whether the `^` with this index, between these two numbers, looks like a power.
fn is_power(tokens: &[TokenTree], at: usize, (base, exponent): (u128, u128)) -> bool {
    let before = operator(tokens[..at - 1].iter().rev(), true);
    let after = operator(tokens[at + 2..].iter(), false);
    let is_among = |operators: &[&str]| {
        [&before, &after]
            .iter()
            .any(|it| operators.contains(&it.as_str()))
    };

    // After `pair.0`, or among other operators on bits, the two are not each other's operands.
    if before == "." || before == "^" || is_among(&["&", "<<", ">>"]) {
        return false;
    }
    // Nor are they in `n % 2 ^ 1`, and nobody writes that power.
    !is_among(&["+", "-", "*", "/", "%"]) || (base > 1 && exponent > 1)
}

/// Reports each decimal literal `^` a decimal literal.
pub(super) fn refuse(stream: TokenStream, errors: &mut Errors) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            refuse(group.stream(), errors);
        }
        if let Some([left, TokenTree::Punct(caret), right]) = tokens.get(at.wrapping_sub(1)..at + 2)
            && caret.as_char() == '^'
            && let Some(((base, suffix), (exponent, _))) = decimal(left).zip(decimal(right))
            && is_power(&tokens, at, (base, exponent))
        {
            let ty = if suffix.is_empty() { "usize" } else { &suffix };
            let text = format!(
                "`{left}^{right}` is XOR in Rust, not a power; write `{base}_{ty}.pow({exponent})` with the \
                 type that you need, or for XOR `{base:#x}{suffix} ^ {exponent:#x}`"
            );
            errors.on(quote!(#left #caret #right), text);
        }
    }
}
