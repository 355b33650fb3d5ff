//! Reading `use` and `extern crate`.

use crate::tokens::{Path, Tokens};
use proc_macro2::Delimiter;
use std::ops::Range;

/// One leaf of a `use`.
pub struct Import {
    pub path: Path,
    /// The name that it binds, or `None` for a glob.
    pub name: Option<String>,
    /// The byte of the `*` of a glob.
    pub star: Option<usize>,
    /// The bytes of the leaf and its comma, if it is in braces.
    pub listed: Option<Range<usize>>,
}

/// The leaves of the `use` or `extern crate` that starts here, and the index of its `;`.
pub fn imports(tokens: &Tokens, at: usize) -> Option<(Vec<Import>, usize)> {
    let mut prefix = Path::default();
    let start = match tokens.word(at).as_str() {
        "use" if !tokens.is(at + 1, '<') => at + 1,
        "extern" if tokens.word(at + 1) == "crate" => {
            prefix.rooted = Some(tokens.bytes(at).start);
            at + 2
        }
        _ => return None,
    };
    let end = tokens.find(start, ';');
    if end == tokens.len() {
        return None;
    }

    let mut found = Vec::new();
    tree(tokens, start..end, prefix, None, &mut found);
    Some((found, end))
}

fn tree(
    tokens: &Tokens,
    range: Range<usize>,
    mut path: Path,
    listed: Option<Range<usize>>,
    found: &mut Vec<Import>,
) {
    if tokens.is(range.start, ':') {
        path.rooted = Some(tokens.bytes(range.start).start);
    }

    let mut rename = None;
    for at in range.clone() {
        if let Some(list) = tokens.group(at, Delimiter::Brace) {
            let list = Tokens::new(list.stream());
            let mut start = 0;
            while start < list.len() {
                let comma = list.find(start, ',');
                let bytes = list.bytes(start).start..list.bytes(comma.min(list.len() - 1)).end;
                tree(&list, start..comma, path.clone(), Some(bytes), found);
                start = comma + 1;
            }
            return;
        }

        match tokens.ident(at) {
            Some(word) if word == "as" => {
                rename = Some(tokens.word(at + 1));
                break;
            }
            Some(word) if word == "self" && !path.segments.is_empty() => {}
            Some(word) => path.segments.push(word.clone()),
            None => {}
        }
    }

    if let Some(last) = path.segments.last() {
        let is_glob = tokens.is(range.end - 1, '*');
        let name = (!is_glob).then(|| rename.unwrap_or_else(|| last.to_string()));
        let star = is_glob.then(|| tokens.bytes(range.end - 1).start);
        found.push(Import {
            path,
            name,
            star,
            listed,
        });
    }
}
