//! The input file, and messages that point into it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use proc_macro2::{TokenStream, TokenTree};
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::Path;

/// The deepest nesting of brackets. It bounds the recursion of every walk over the file, and is
/// far past what people write.
const DEEPEST: usize = 500;

/// Something to tell the user about their file.
pub struct Mistake {
    /// The bytes to underline, unless it concerns the whole file.
    pub at: Option<Range<usize>>,
    pub text: String,
}

impl Mistake {
    pub fn new(at: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            at: Some(at),
            text: text.into(),
        }
    }
}

pub struct Source {
    pub(crate) name: String,
    /// The text as rustc reads it: with no byte-order mark, and with LF for CRLF.
    pub(crate) text: String,
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, String> {
        let (name, text) = if is_standard(path) {
            ("<stdin>".to_owned(), io::read_to_string(io::stdin()))
        } else {
            (path.display().to_string(), std::fs::read_to_string(path))
        };
        let text = text.map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => format!("cannot read {name}: save it as UTF-8"),
            _ => format!("cannot read {name}: {error}"),
        })?;

        Ok(Self::new(name, &text))
    }

    pub fn new(name: String, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { name, text }
    }

    /// The tokens, whose spans are ranges of `text`.
    pub(crate) fn tokens(&self) -> Result<TokenStream, Mistake> {
        let mut text = self.text.clone();
        let shebang = text.strip_prefix("#!");
        if shebang.is_some_and(|rest| rest.trim_start_matches(' ').starts_with('/')) {
            text.replace_range(..2, "//");
            // A third slash would make it documentation.
            if text.starts_with("///") {
                text.replace_range(2..3, " ");
            }
        }

        let tokens = text.parse::<TokenStream>().map_err(|error| {
            let text = "this is not Rust: a bracket, a quote or a comment is unmatched, or a \
                character is out of place";
            Mistake::new(error.span().byte_range(), text)
        })?;

        let mut open = vec![tokens.clone().into_iter()];
        while let Some(innermost) = open.last_mut() {
            match innermost.next() {
                Some(TokenTree::Group(group)) if open.len() > DEEPEST => {
                    let text = format!("brackets are nested more than {DEEPEST} deep");
                    return Err(Mistake::new(group.span_open().byte_range(), text));
                }
                Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
                Some(_) => {}
                None => drop(open.pop()),
            }
        }
        Ok(tokens)
    }

    /// The blanks that start the line of this byte.
    pub(crate) fn indentation(&self, at: usize) -> &str {
        let line = self.text[..at].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The file and line of this byte, as in `a.rs:3`.
    pub(crate) fn place(&self, at: usize) -> String {
        let line = self.text[..at].matches('\n').count() + 1;
        format!("{}:{line}", self.name)
    }

    /// The mistakes as rustc would show them, in the order of the file.
    pub(crate) fn errors(&self, mut mistakes: Vec<Mistake>) -> String {
        mistakes.sort_by_key(|mistake| mistake.at.as_ref().map(|at| at.start));
        mistakes.dedup_by(|a, b| a.at == b.at && a.text == b.text);

        let shown = mistakes.iter().map(|Mistake { at, text }| {
            let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
            let mut group = Group::with_title(Level::ERROR.primary_title(title));
            if let Some(at) = at {
                let snippet = Snippet::source(&self.text).path(&self.name);
                group = group.element(snippet.annotation(AnnotationKind::Primary.span(at.clone())));
            }
            if !rest.is_empty() {
                group = group.element(Level::HELP.message(rest.trim()));
            }
            render(group)
        });
        shown.collect::<Vec<_>>().join("\n\n")
    }

    /// A remark, on one line.
    pub(crate) fn note(&self, remark: &Mistake) -> String {
        let text = match &remark.at {
            Some(at) => format!("{}: {}", self.place(at.start), remark.text),
            None => remark.text.clone(),
        };
        render(Group::with_title(Level::NOTE.primary_title(text)))
    }
}

/// An error that has no place in the file.
pub fn error(text: &str) -> String {
    render(Group::with_title(Level::ERROR.primary_title(text)))
}

fn render(group: Group<'_>) -> String {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let takes_colour = is_set("WT_SESSION") || std::env::var("TERM").is_ok_and(|t| t != "dumb");
    let renderer = if io::stderr().is_terminal() && takes_colour && !is_set("NO_COLOR") {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group])
}
