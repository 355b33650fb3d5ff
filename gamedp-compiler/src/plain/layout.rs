//! Tokens as lines of text: a statement to a line, and a block on one line if it is short.

use crate::show::{show, write};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// What the printer writes before the text of a comment.
pub(super) const REMARK: &str = "__gd_remark";
/// The widest line that is made of several statements.
const WIDTH: usize = 120;
const INDENT: &str = "    ";

pub(super) fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

/// A comment. No text can end it early.
pub(super) fn comment(text: &str) -> String {
    format!("// {}", text.replace(['\n', '\r'], " "))
        .trim_end()
        .to_owned()
}

/// The statements or items in `code`, at this `depth` of indentation.
pub(super) fn lines(code: TokenStream, depth: usize) -> String {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let is_list = tokens.get(1).is_some_and(|it| is_punct(it, ':'))
        && !is_punct(&tokens[2.min(tokens.len() - 1)], ':')
        || tokens
            .windows(2)
            .any(|pair| is_punct(&pair[0], '=') && is_punct(&pair[1], '>'));
    let mut lines: Vec<String> = Vec::new();
    let mut start = 0;
    for end in 1..=tokens.len() {
        if tokens
            .get(end)
            .is_none_or(|next| ends_line(&tokens[start..end], next, is_list))
        {
            lines.push(INDENT.repeat(depth) + &line(&tokens[start..end], depth));
            start = end;
        }
    }
    // An item of many lines stands apart from the next.
    let is_item = depth < 2
        && tokens
            .iter()
            .any(|it| is_word(it, "impl") || is_word(it, "struct"));
    let gap = |line: &String| {
        if is_item && line.ends_with('}') {
            "\n\n"
        } else {
            "\n"
        }
    };
    let text: String = lines.iter().flat_map(|line| [line, gap(line)]).collect();
    text.trim_end().to_owned()
}

/// Whether a line goes no further than `tokens`. Those of a list end at commas.
fn ends_line(tokens: &[TokenTree], next: &TokenTree, is_list: bool) -> bool {
    match tokens {
        [hash, TokenTree::Group(attr)] if is_punct(hash, '#') => show(attr).starts_with("[doc"),
        [.., TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => {
            let goes_on =
                matches!(next, TokenTree::Punct(punct) if !"#'".contains(punct.as_char()));
            !goes_on && !is_word(next, "else") && !is_word(next, "as")
        }
        [.., last] => is_punct(last, ';') || is_list && is_punct(last, ','),
        [] => false,
    }
}

fn line(tokens: &[TokenTree], depth: usize) -> String {
    let code: TokenStream = tokens.iter().cloned().collect();
    let text = |literal: &TokenTree| {
        syn::parse2::<syn::LitStr>(literal.clone().into())
            .map(|it| it.value())
            .ok()
    };
    match tokens {
        [remark, literal, _] if is_word(remark, REMARK) => {
            return comment(&text(literal).unwrap_or_default());
        }
        [hash, TokenTree::Group(attr)] if is_punct(hash, '#') => {
            if let [name, _, literal] = &attr.stream().into_iter().collect::<Vec<TokenTree>>()[..]
                && let Some(doc) = text(literal).filter(|_| is_word(name, "doc"))
                && !doc.contains(['\n', '\r'])
                && !doc.starts_with('/')
            {
                return format!("///{doc}");
            }
        }
        _ => {}
    }
    let fits = |text: &str| INDENT.len() * depth + text.len() <= WIDTH && !text.contains(REMARK);
    let flat = show(&code);
    if fits(&flat) || is_word(&tokens[0], "use") && !flat.contains(REMARK) {
        return flat;
    }
    write(code, &|inner| {
        let flat = format!("{{ {} }}", show(&inner));
        match flat.len() {
            _ if inner.is_empty() => "{}".to_owned(),
            0..=40 if fits(&flat) => flat,
            _ => format!(
                "{{\n{}\n{}}}",
                lines(inner, depth + 1),
                INDENT.repeat(depth)
            ),
        }
    })
}
