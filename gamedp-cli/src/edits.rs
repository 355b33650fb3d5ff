//! Changes to the user's text, which otherwise stays as it is.

use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// The indentation of generated code.
pub const STEP: &str = "    ";

#[derive(Clone, Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        let edit = (bytes, text.into());
        if !self.0.contains(&edit) {
            self.0.push(edit);
        }
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes these bytes of `text`, with their line if they have it to themselves.
    pub fn remove(&mut self, text: &str, bytes: Range<usize>) {
        let before = text[..bytes.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        if starts_line && text[bytes.end..].starts_with('\n') {
            self.replace(before.len()..bytes.end + 1, "");
        } else {
            self.replace(bytes, "");
        }
    }

    /// The changed text. An edit inside text that another replaces has no effect.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));

        let mut changed = String::new();
        let mut done = 0;
        for (bytes, new) in &self.0 {
            if bytes.start >= done {
                changed += &text[done..bytes.start];
                changed += new;
                done = bytes.end;
            }
        }
        changed + &text[done..]
    }
}

/// Indents each line of `code` after the first by `blanks`, and by a `step` for each of its own. A line that
/// continues a literal stays.
pub fn indent(code: &str, blanks: &str, step: &str) -> String {
    let mut literals = Vec::new();
    let mut streams: Vec<TokenStream> = code.parse().into_iter().collect();
    while let Some(stream) = streams.pop() {
        for token in stream {
            match token {
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Literal(literal) => literals.push(literal.span().byte_range()),
                _ => {}
            }
        }
    }

    let mut indented = String::new();
    let mut at = 0;
    for line in code.split_inclusive('\n') {
        if at > 0 && line != "\n" && !literals.iter().any(|bytes| bytes.contains(&(at - 1))) {
            let rest = line.trim_start_matches(STEP);
            indented += blanks;
            indented += &step.repeat((line.len() - rest.len()) / STEP.len());
            indented += rest;
        } else {
            indented += line;
        }
        at += line.len();
    }
    indented
}
