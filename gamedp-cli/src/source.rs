//! The input file, and messages that point into it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use proc_macro2::{TokenStream, TokenTree};
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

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
    /// What the names of other files start from. It is empty for the current folder.
    pub(crate) path: PathBuf,
    /// The text as rustc reads it: with no byte-order mark, and with LF for CRLF.
    pub(crate) text: String,
    /// Where the text is from, in order, if it is put together from several files.
    pieces: Vec<Piece>,
}

struct Piece {
    /// Its first byte in the whole.
    start: usize,
    file: Rc<Source>,
    bytes: Range<usize>,
    /// Whether it is those bytes of the file. Otherwise it only stands for them.
    is_copy: bool,
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::InvalidData => format!("cannot read {name}: save it as UTF-8"),
        _ => format!("cannot read {name}: {error}"),
    }
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, String> {
        if !is_standard(path) {
            return Self::read_file(path);
        }
        let name = "<stdin>";
        let text = io::read_to_string(io::stdin()).map_err(|error| unreadable(name, &error))?;
        Ok(Self::new(name.to_owned(), &text))
    }

    pub(crate) fn read_file(path: &Path) -> Result<Self, String> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self {
            path: path.to_owned(),
            ..Self::new(name, &text)
        })
    }

    pub fn new(name: String, text: &str) -> Self {
        Self {
            name,
            path: PathBuf::new(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
            pieces: Vec::new(),
        }
    }

    /// Adds these bytes of `file`.
    pub(crate) fn append(&mut self, file: &Rc<Self>, bytes: Range<usize>) {
        self.append_for(file, bytes.clone(), &file.text[bytes]);
    }

    /// Adds a text that stands for these bytes of `file`.
    pub(crate) fn append_for(&mut self, file: &Rc<Self>, bytes: Range<usize>, text: &str) {
        self.pieces.push(Piece {
            start: self.text.len(),
            file: Rc::clone(file),
            is_copy: file.text[bytes.clone()] == *text,
            bytes,
        });
        self.text += text;
    }

    /// The text from which these bytes were added, and where.
    pub(crate) fn parent(&self, bytes: &Range<usize>) -> Option<(&Self, Range<usize>)> {
        let piece = self.pieces.iter().rfind(|it| it.start <= bytes.start)?;
        let moved = |at: usize| (piece.bytes.start + at - piece.start).min(piece.bytes.end);
        Some(match piece.is_copy {
            true => (&piece.file, moved(bytes.start)..moved(bytes.end)),
            false => (&piece.file, piece.bytes.clone()),
        })
    }

    /// Every text from which it is put together.
    pub(crate) fn parents(&self) -> impl Iterator<Item = &Self> {
        self.pieces.iter().map(|piece| &*piece.file)
    }

    /// The file in which the user wrote these bytes, and where.
    fn origin(&self, bytes: Range<usize>) -> (&Self, Range<usize>) {
        match self.parent(&bytes) {
            Some((parent, bytes)) => parent.origin(bytes),
            None => (self, bytes),
        }
    }

    /// The first line, if it names an interpreter.
    pub(crate) fn shebang(&self) -> &str {
        let line = self.text.lines().next().unwrap_or_default();
        let program = line.strip_prefix("#!").unwrap_or_default();
        if program.trim_start_matches(' ').starts_with('/') {
            line
        } else {
            ""
        }
    }

    /// The tokens, whose spans are ranges of `text`.
    pub(crate) fn tokens(&self) -> Result<TokenStream, Mistake> {
        let mut text = self.text.clone();
        let shebang = self.shebang().len();
        text.replace_range(..shebang, &" ".repeat(shebang));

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
        let (file, bytes) = self.origin(at..at);
        let line = file.text[..bytes.start].matches('\n').count() + 1;
        format!("{}:{line}", file.name)
    }

    /// The mistakes as rustc would show them, in the order of the file.
    pub(crate) fn errors(&self, mut mistakes: Vec<Mistake>) -> String {
        mistakes.sort_by_key(|mistake| mistake.at.as_ref().map(|at| at.start));
        mistakes.dedup_by(|a, b| a.at == b.at && a.text == b.text);

        let shown = mistakes.iter().map(|Mistake { at, text }| {
            let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
            let mut group = Group::with_title(Level::ERROR.primary_title(title));
            if let Some(at) = at {
                let (file, bytes) = self.origin(at.clone());
                let snippet = Snippet::source(&file.text).path(&file.name);
                group = group.element(snippet.annotation(AnnotationKind::Primary.span(bytes)));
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
