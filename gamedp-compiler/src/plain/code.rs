//! Rust as text: expressions that know when they need parentheses, and indented lines.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use syn::{BinOp, Expr};

/// The longest line that is made of several statements.
const WIDTH: usize = 90;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Loose,
    And,
    Comparison,
    Bits,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Atom,
}

impl Level {
    pub(super) fn of(expr: &Expr) -> Self {
        match expr {
            Expr::Binary(binary) => match binary.op {
                BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_) => Self::Product,
                BinOp::Add(_) | BinOp::Sub(_) => Self::Sum,
                _ => Self::Loose,
            },
            Expr::Cast(_) => Self::Cast,
            Expr::Unary(_) | Expr::Reference(_) => Self::Prefix,
            Expr::Array(_)
            | Expr::Call(_)
            | Expr::Field(_)
            | Expr::Index(_)
            | Expr::Lit(_)
            | Expr::Macro(_)
            | Expr::MethodCall(_)
            | Expr::Paren(_)
            | Expr::Path(_)
            | Expr::Repeat(_)
            | Expr::Tuple(_)
            | Expr::Verbatim(_) => Self::Atom,
            _ => Self::Loose,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Code {
    text: String,
    level: Level,
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Code {
    pub(super) fn new(text: impl Display, level: Level) -> Self {
        Self {
            text: text.to_string(),
            level,
        }
    }

    pub(super) fn atom(text: impl Display) -> Self {
        Self::new(text, Level::Atom)
    }

    /// An integer that gets its type from its place, unless it is too large for the default.
    pub(super) fn number(value: i128) -> Self {
        let suffix = if i32::try_from(value).is_ok() {
            ""
        } else {
            "i128"
        };
        let level = if value < 0 {
            Level::Prefix
        } else {
            Level::Atom
        };
        Self::new(format!("{value}{suffix}"), level)
    }

    /// One item as itself, several as a tuple.
    pub(super) fn tuple(items: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(items) {
            Ok([only]) => only,
            Err(items) => Self::atom(format!("({})", list(items))),
        }
    }

    /// Its text for a place that needs `level`.
    pub(super) fn at(&self, level: Level) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    pub(super) fn op(&self, op: &str, right: &Self) -> Self {
        let (left, level, tighter) = match op {
            "*" | "/" | "%" => (Level::Product, Level::Product, Level::Cast),
            "+" | "-" => (Level::Sum, Level::Sum, Level::Product),
            // After a cast, `<` would open generic arguments.
            "<<" => (Level::Prefix, Level::Shift, Level::Cast),
            "<" if self.text.contains(" as ") => (Level::Prefix, Level::Comparison, Level::Bits),
            "&&" => (Level::And, Level::And, Level::Comparison),
            "||" => (Level::And, Level::Loose, Level::And),
            _ => (Level::Bits, Level::Comparison, Level::Bits),
        };
        Self::new(
            format!("{} {op} {}", self.at(left), right.at(tighter)),
            level,
        )
    }

    pub(super) fn prefix(&self, op: &str) -> Self {
        Self::new(format!("{op}{}", self.at(Level::Atom)), Level::Prefix)
    }

    pub(super) fn cast(&self, to: &str) -> Self {
        Self::new(format!("{} as {to}", self.at(Level::Cast)), Level::Cast)
    }

    /// With a `?`.
    pub(super) fn tried(&self) -> Self {
        Self::atom(self.at(Level::Atom) + "?")
    }

    pub(super) fn call(&self, method: &str, argument: impl Display) -> Self {
        Self::atom(format!("{}.{method}({argument})", self.at(Level::Atom)))
    }

    /// All of `conds`, if there are any.
    pub(super) fn all(conds: impl IntoIterator<Item = Self>) -> Option<Self> {
        conds.into_iter().reduce(|all, cond| all.op("&&", &cond))
    }
}

pub(super) fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

/// Every name in `text`, and some words that are none.
pub(super) fn words(text: &str) -> BTreeSet<String> {
    let words = crate::show::words(text);
    words.map(str::to_owned).collect()
}

/// Lines of code, each with its depth.
#[derive(Default)]
pub(super) struct Lines {
    pub lines: Vec<(usize, String)>,
    pub depth: usize,
}

impl Lines {
    pub(super) fn line(&mut self, text: impl Display) {
        self.lines.push((self.depth, text.to_string()));
    }

    pub(super) fn blank(&mut self) {
        // What a comment or an attribute is about follows it at once.
        let is_open =
            |last: &str| last.ends_with('{') || last.starts_with("//") || last.starts_with("#[");
        if self
            .lines
            .last()
            .is_some_and(|(_, last)| !last.is_empty() && !is_open(last))
        {
            self.lines.push((0, String::new()));
        }
    }

    /// A comment of its own. No text can end it early.
    pub(super) fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']) {
            self.line(format!("// {line}").trim_end());
        }
    }

    /// A comment on the latest line.
    pub(super) fn remark(&mut self, text: &str) {
        if let Some((_, last)) = self.lines.last_mut() {
            *last += &format!(" // {}", text.replace(['\n', '\r'], " "));
        }
    }

    pub(super) fn open(&mut self, head: impl Display) {
        self.line(format!("{head} {{").trim_start());
        self.depth += 1;
    }

    /// Ends a block with `}` and then `tail`.
    pub(super) fn close(&mut self, tail: &str) {
        self.depth -= 1;
        self.line(format!("}}{tail}"));
    }

    pub(super) fn otherwise(&mut self) {
        self.close(" else {");
        self.depth += 1;
    }

    pub(super) fn close_to(&mut self, depth: usize) {
        while self.depth > depth {
            self.close("");
        }
    }

    /// Puts the lines from `first` on into one, if that is short.
    pub(super) fn join_short(&mut self, first: usize) {
        let texts: Vec<&str> = self.lines[first..]
            .iter()
            .map(|(_, text)| &**text)
            .collect();
        let joined = texts.join(" ");
        let joined = joined
            .strip_suffix(", }")
            .map_or(joined.clone(), |fields| format!("{fields} }}"));
        if 4 * self.depth + joined.len() <= WIDTH && !joined.contains("//") {
            self.lines.truncate(first);
            self.line(joined);
        }
    }

    /// The text from the line with this index on.
    pub(super) fn since(&self, first: usize) -> String {
        let line = |(depth, text): &(usize, String)| "    ".repeat(*depth) + text;
        let lines: Vec<String> = self.lines[first..].iter().map(line).collect();
        lines.join("\n")
    }
}
