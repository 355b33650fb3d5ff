//! A file of source, cut into its items. This reads lines, so it rests on the layout of rustfmt.

use super::names::PARTS;
use std::collections::BTreeSet;

/// The attributes that are for the library's users, that an old compiler lacks, or that only matter between crates.
const DROPPED: [&str; 4] = ["#[diagnostic", "#[doc", "#[must_use", "#[inline]"];
/// A macro of the user's with one of these names would hide that of the standard library.
const MACROS: [&str; 6] = [
    "format!",
    "matches!",
    "stringify!",
    "vec!",
    "write!",
    "cfg!",
];
const KINDS: [&str; 7] = [
    "const",
    "enum",
    "fn",
    "macro_rules!",
    "struct",
    "trait",
    "type",
];

pub(super) struct File {
    /// The first sentence of its comment.
    pub title: String,
    /// Its items, without the imports.
    lines: Vec<String>,
    /// What it imports from `std`, each as a path from there.
    pub standard: Vec<String>,
    /// What else it imports.
    pub imported: Vec<String>,
}

/// An item, or a member of an impl.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub lines: &'a [String],
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter))
        .filter(|word| !word.is_empty())
}

/// How many more brackets `line` opens than it closes. Those in our strings come in pairs.
fn nesting(line: &str) -> isize {
    let mut depth = 0;
    for byte in line.as_bytes() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    depth
}

/// How many of `lines` the first statement, field, arm or item has.
pub(super) fn extent<T: AsRef<str>>(lines: &[T]) -> usize {
    let mut depth = 0;
    let is_last = |at: &usize| {
        let (line, next) = (lines[*at].as_ref().trim(), lines.get(at + 1));
        let next = next.map_or("", |next| next.as_ref().trim_start());
        if line.starts_with("//") {
            return false;
        }
        depth += nesting(line);
        // A `where` clause has commas, and the last expression of a block has no mark at its end.
        let is_bound = next == "{"
            || next.ends_with(',')
                && lines[at + 1..]
                    .iter()
                    .map(T::as_ref)
                    .find(|it| !it.ends_with(','))
                    .is_some_and(|it| it.trim() == "{");
        depth == 0
            && !next.starts_with('.')
            && !is_bound
            && (line.ends_with([';', ',', '}']) || next.starts_with('}'))
    };
    (0..lines.len())
        .find(is_last)
        .map_or(lines.len(), |at| at + 1)
}

/// The lines of `text` before its tests, without what its marks keep from a file with these `parts`.
fn unmarked<'t>(text: &'t str, parts: &BTreeSet<&str>) -> Vec<&'t str> {
    let all: Vec<&str> = text
        .lines()
        .take_while(|&line| line != "#[cfg(test)]")
        .collect();
    let (mut kept, mut at) = (Vec::new(), 0);
    while let Some(&line) = all.get(at) {
        at += 1;
        let code = line.trim_start();
        let part = code
            .strip_prefix("// Only with ")
            .and_then(|rest| words(rest).next());
        assert!(part.is_none_or(|part| PARTS.contains(&part)), "{code}");
        let is_replaced = code
            .strip_prefix("// Without ")
            .and_then(|rest| rest.strip_suffix('.'))
            .is_some_and(|part| parts.contains(part));
        if is_replaced
            || code.starts_with("// Library only")
            || part.is_some_and(|part| !parts.contains(part))
        {
            at += extent(&all[at..]);
            kept.extend(
                code.split_once("Otherwise `")
                    .map(|it| it.1.trim_end_matches('`')),
            );
        } else {
            kept.push(line);
        }
    }
    kept
}

/// The lines of `text` as the module has them.
fn cleaned(text: &str, parts: &BTreeSet<&str>) -> Vec<String> {
    let (mut lines, mut dropping) = (Vec::new(), 0);
    for line in unmarked(text, parts) {
        let code = line.trim_start();
        let is_attribute = code.starts_with("#[");
        if dropping > 0 || is_attribute && DROPPED.iter().any(|start| code.starts_with(start)) {
            dropping += nesting(line);
        } else if is_attribute {
            lines.extend(attribute(line, parts));
        } else if !code.is_empty() && !code.starts_with("//") {
            lines.push(respelled(line));
        }
    }
    lines
}

/// An attribute as the module has it. Within one crate, a hint to inline mostly does what the library needs force for.
fn attribute(line: &str, parts: &BTreeSet<&str>) -> Option<String> {
    let inline = if parts.contains("tuning") {
        "inline(always)"
    } else {
        "inline"
    };
    let line = line.replace("cfg_attr(not(debug_assertions), inline(always))", inline);
    (line.trim_start() != "#[inline]" || parts.contains("quickness")).then_some(line)
}

/// A line of code with the visibility and the macros' paths that it has in the module.
fn respelled(line: &str) -> String {
    let mut line = line.to_owned();
    if line.contains("pub(") {
        // The game's code is outside the module, as it is outside this crate.
        let is_type = [") struct ", ") enum ", ") trait ", ") type "]
            .iter()
            .any(|kind| line.contains(kind));
        let visibility = if is_type { "pub " } else { "" };
        line = line
            .replace("pub(crate) ", visibility)
            .replace("pub(super) ", visibility);
    }
    if line.contains('!') {
        for name in MACROS {
            let path = format!("std::{name}");
            line = line.replace(&path, name).replace(name, &path);
        }
    }
    line
}

fn cut(lines: &[String]) -> impl Iterator<Item = Item<'_>> {
    let mut depth = 0;
    let ends_item = move |line: &String| {
        depth += nesting(line);
        depth == 0 && line.ends_with([';', '}'])
    };
    lines.split_inclusive(ends_item).map(|lines| Item { lines })
}

/// The paths in a `use`, without that word: `a::{self, b}` gives `a` and `a::b`.
fn paths(tree: &str) -> Vec<String> {
    let Some((stem, list)) = tree.split_once("::{") else {
        return vec![tree.to_owned()];
    };
    let names = list
        .split([',', '}'])
        .map(str::trim)
        .filter(|name| !name.is_empty());
    names
        .map(|name| format!("{stem}::{name}").replace("::self", ""))
        .collect()
}

impl File {
    pub(super) fn new(text: &str, parts: &BTreeSet<&str>) -> Self {
        let comment: Vec<&str> = text
            .lines()
            .map_while(|line| line.strip_prefix("//! "))
            .collect();
        let mut file = Self {
            title: comment
                .join(" ")
                .split(['.', ':'])
                .next()
                .unwrap_or_default()
                .to_owned(),
            lines: Vec::new(),
            standard: Vec::new(),
            imported: Vec::new(),
        };
        for item in cut(&cleaned(text, parts)) {
            let text = item.lines.concat();
            let Some(tree) = text.strip_prefix("use ") else {
                file.lines.extend_from_slice(item.lines);
                continue;
            };
            for path in paths(tree.trim_end_matches(';')) {
                match path.strip_prefix("std::") {
                    Some(path) => file.standard.push(path.to_owned()),
                    None => file
                        .imported
                        .extend(path.rsplit("::").next().map(str::to_owned)),
                }
            }
        }
        file
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item<'_>> {
        cut(&self.lines)
    }
}

impl<'a> Item<'a> {
    /// The index of its first line that is no attribute.
    fn start(&self) -> usize {
        self.lines
            .iter()
            .take_while(|line| line.trim_start().starts_with("#[") && line.ends_with(']'))
            .count()
    }

    fn head(&self) -> &'a str {
        let head = self
            .lines
            .get(self.start())
            .map_or("", |line| line.trim_start());
        head.strip_prefix("pub ").unwrap_or(head)
    }

    pub(super) fn is_public(&self) -> bool {
        self.lines[self.start()].trim_start().starts_with("pub ")
    }

    pub(super) fn is_macro(&self) -> bool {
        self.head().starts_with("macro_rules!")
    }

    /// Its name, if it is a function or a constant that no macro names.
    pub(super) fn method_name(&self) -> Option<&'a str> {
        let rest = ["fn ", "const "]
            .iter()
            .find_map(|kind| self.head().strip_prefix(kind))?;
        words(rest).next().filter(|_| !rest.starts_with('$'))
    }

    /// The trait that it defines or implements, or nothing for an inherent impl.
    pub(super) fn trait_name(&self) -> Option<&'a str> {
        let defined = self.name().filter(|_| self.head().starts_with("trait "));
        defined.or_else(|| Some(self.implements()?.0.unwrap_or_default()))
    }

    /// What it defines, unless it is an impl or the call of a macro.
    pub(super) fn name(&self) -> Option<&'a str> {
        let (kind, rest) = self.head().split_once(' ')?;
        KINDS.contains(&kind).then(|| words(rest).next())?
    }

    /// For an impl, the name of its trait if it has one, and the names in its type.
    pub(super) fn implements(&self) -> Option<(Option<&'a str>, Vec<&'a str>)> {
        let head = self.head().strip_prefix("impl")?;
        let mut depth = 0;
        let mut letters = head.char_indices().skip_while(|&(_, letter)| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            depth > 0 || letter == '>'
        });
        let head = &head[letters.next()?.0..];
        let head = head.split(['{']).next()?.split(" where ").next()?;
        let (name, ty) = head
            .split_once(" for ")
            .map_or((None, head), |(name, ty)| (words(name).next(), ty));
        Some((name, words(ty).collect()))
    }

    /// An impl as the lines that open it, and its members.
    pub(super) fn members(&self) -> (&'a [String], impl Iterator<Item = Item<'a>>) {
        let opening = self
            .lines
            .iter()
            .position(|line| line.ends_with('{'))
            .map_or(0, |at| at + 1);
        (
            &self.lines[..opening],
            cut(&self.lines[opening..self.lines.len() - 1]),
        )
    }
}
