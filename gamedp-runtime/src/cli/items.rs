//! Text as people type or paste it, cut into items and nested lists.

use std::iter::Peekable;
use std::str::Chars;

/// The most lists around an item. The parser recurses, and no input type is nearly this deep.
const DEEPEST: usize = 32;

/// What stands between an item and the one before it.
#[derive(Clone, Copy, Default)]
struct Gap {
    mark: Option<char>,
    space: bool,
    newline: bool,
}

#[derive(Clone)]
pub(super) enum Content {
    Word(String),
    /// With `true`, it was written in brackets.
    List(Vec<Item>, bool),
}

/// A word or a list.
#[derive(Clone)]
pub struct Item {
    pub(super) content: Content,
    gap: Gap,
    /// Whether it is a string or a character as `Debug` prints it.
    literal: bool,
    /// Its line, in a text of several.
    pub(super) line: Option<usize>,
}

/// Full-width and typographic characters as their ASCII twins.
pub(super) fn plain(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => {
            char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character)
        }
        '\u{3001}' | '\u{060c}' => ',',
        '\u{2212}' | '\u{2010}' | '\u{2011}' | '\u{2013}' => '-',
        '\u{3010}' => '[',
        '\u{3011}' => ']',
        '\u{201c}' | '\u{201d}' => '"',
        '\r' | '\u{85}' | '\u{2028}' => '\n',
        _ => character,
    }
}

/// The items of `text`, as one list. Brackets around the whole are that list's own.
pub(super) fn parse(text: &str) -> Result<Item, String> {
    let text: String = text.replace("\r\n", "\n").chars().map(plain).collect();
    cut(&text, false)
}

/// The same for `Debug` text, where what stands in quotes is a literal of Rust.
pub(super) fn parse_printed(text: &str) -> Result<Item, String> {
    cut(text, true)
}

fn cut(text: &str, printed: bool) -> Result<Item, String> {
    let line = text.trim_end().contains('\n').then_some(1);
    let mut items = Cutter {
        chars: text.chars().peekable(),
        line,
        printed,
    }
    .list(None, 0)?;
    Ok(match &items[..] {
        [
            Item {
                content: Content::List(..),
                ..
            },
        ] => items.remove(0),
        _ => Item::bare(items),
    })
}

struct Cutter<'t> {
    chars: Peekable<Chars<'t>>,
    line: Option<usize>,
    printed: bool,
}

impl Cutter<'_> {
    fn fail<T>(&self, text: String) -> Result<T, String> {
        Err(self
            .line
            .map_or_else(|| text.clone(), |line| format!("line {line}: {text}")))
    }

    fn list(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Item>, String> {
        let mut items = Vec::new();
        let mut gap = Gap::default();
        loop {
            let next = self.chars.next();
            let line = self.line;
            let content = match next {
                _ if next == closer => return Ok(items),
                None => return self.fail(format!("a `{}` is missing", closer.unwrap_or(']'))),
                Some(character @ (']' | ')' | '}')) => {
                    return self.fail(format!("`{character}` closes no bracket of its kind"));
                }
                Some(',' | ';') if gap.mark.is_some() || items.is_empty() => {
                    return self.fail(format!("item {} is missing", items.len() + 1));
                }
                Some(character @ (',' | ';')) => {
                    gap.mark = Some(character);
                    continue;
                }
                Some(character) if character.is_whitespace() => {
                    gap.space = true;
                    gap.newline |= character == '\n';
                    self.line = self.line.map(|line| line + usize::from(character == '\n'));
                    continue;
                }
                Some('[' | '(' | '{') if depth == DEEPEST => {
                    return self.fail(format!("lists may nest {DEEPEST} deep"));
                }
                Some(character @ ('[' | '(' | '{')) => {
                    let closer = [('(', ')'), ('{', '}')]
                        .into_iter()
                        .find(|pair| pair.0 == character)
                        .map_or(']', |pair| pair.1);
                    Content::List(self.list(Some(closer), depth + 1)?, true)
                }
                Some(quote @ ('"' | '\'')) if self.printed => self.literal(quote)?,
                Some(quote @ ('"' | '\'')) => self.quoted(quote)?,
                Some(first) => {
                    let word = self.word(first);
                    // Rust's ways of writing a list or an option.
                    if ["vec!", "&", "Some"].contains(&&*word)
                        && matches!(self.chars.peek(), Some('[' | '('))
                    {
                        continue;
                    }
                    Content::Word(word)
                }
            };
            let literal = self.printed && matches!(next, Some('"' | '\''));
            items.push(Item {
                content,
                gap: std::mem::take(&mut gap),
                literal,
                line,
            });
        }
    }

    /// A narrow or no-break space between digits groups them, and so does not end the word.
    fn word(&mut self, first: char) -> String {
        let mut word = String::from(first);
        loop {
            let mut ahead = self.chars.clone();
            let Some(character) = ahead.next() else {
                return word;
            };
            let groups = matches!(character, '\u{a0}' | '\u{202f}' | '\u{2009}')
                && ahead.take_while(char::is_ascii_digit).count() == 3;
            if !groups && (character.is_whitespace() || ",;[](){}".contains(character)) {
                return word;
            }
            word.extend(self.chars.next());
        }
    }

    fn literal(&mut self, quote: char) -> Result<Content, String> {
        let mut source = String::from(quote);
        while let Some(character) = self.chars.next() {
            source.push(character);
            if character == '\\' {
                source.extend(self.chars.next());
            } else if character == quote {
                break;
            }
        }

        match syn::parse_str(&source) {
            Ok(syn::Lit::Str(text)) => Ok(Content::Word(text.value())),
            Ok(syn::Lit::Char(character)) => Ok(Content::Word(character.value().into())),
            _ => self.fail(format!("`{source}` is not a literal")),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Content, String> {
        let mut word = String::new();
        loop {
            match self.chars.next() {
                Some(character) if character == quote => return Ok(Content::Word(word)),
                Some('\n') | None => {
                    return self.fail(format!("the quote before `{word}` is never closed"));
                }
                Some(character) => word.push(character),
            }
        }
    }
}

impl Item {
    fn bare(items: Vec<Self>) -> Self {
        Self {
            line: items.first().and_then(|first| first.line),
            content: Content::List(items, false),
            gap: Gap::default(),
            literal: false,
        }
    }

    /// Whether it is a literal, alone or in brackets, so that `Some("none")` is not `None`.
    pub(super) fn is_literal(&self) -> bool {
        self.literal
            || matches!(&self.content, Content::List(items, _) if items.iter().any(Self::is_literal))
    }

    pub(super) fn as_word(&self) -> Option<&str> {
        match &self.content {
            Content::Word(word) => Some(word),
            Content::List(..) => None,
        }
    }

    /// The one word of this item.
    pub(super) fn word(&self) -> Result<&str, String> {
        match &self.content {
            Content::Word(word) => Ok(word),
            Content::List(items, _) => match &items[..] {
                [only] => only
                    .as_word()
                    .ok_or_else(|| "expected one value, but found a list".to_owned()),
                [] => Err("expected a value, but found none".to_owned()),
                _ => Err(format!(
                    "expected one value, but found {}: `{}`",
                    items.len(),
                    self.excerpt()
                )),
            },
        }
    }

    fn excerpt(&self) -> String {
        let Content::List(items, _) = &self.content else {
            return self.as_word().unwrap_or_default().to_owned();
        };
        let first: Vec<&str> = items
            .iter()
            .take(4)
            .map(|item| item.as_word().unwrap_or("[...]"))
            .collect();
        first.join(", ") + if items.len() > 4 { ", ..." } else { "" }
    }

    /// The items of a list of single values. Separators that could be part of a number are refused.
    pub(super) fn flat(&self) -> Result<&[Self], String> {
        let Content::List(items, _) = &self.content else {
            return Err(format!("expected a list, but found `{}`", self.excerpt()));
        };
        let tight = |gap: Gap| gap.mark == Some(',') && !gap.space;
        let later = items.get(1..).unwrap_or_default();
        let other = later
            .iter()
            .any(|item| item.gap.mark != Some(',') || (item.gap.space && !item.gap.newline));
        let semicolons = later.iter().any(|item| item.gap.mark == Some(';'));
        for (index, (before, item)) in items
            .iter()
            .zip(later)
            .enumerate()
            .filter(|(_, pair)| tight(pair.1.gap))
        {
            let (Some(left), Some(right)) = (before.as_word(), item.as_word()) else {
                continue;
            };
            let digits = |word: &str| {
                word.trim_start_matches('-')
                    .bytes()
                    .all(|character| character.is_ascii_digit())
            };
            let thousands = right.len() == 3
                && left.trim_start_matches('-').len() <= 3
                && (other || right.starts_with('0'));
            if digits(left) && digits(right) && !right.starts_with('-') && (thousands || semicolons)
            {
                let fix = "write a number without a comma, and two items with a space after theirs";
                return Err(format!(
                    "{}: `{left},{right}` could be one number or two; {fix}",
                    before.place(index)
                ));
            }
        }
        Ok(items)
    }

    /// The items of a list of lists. An inner list is in brackets, or is a line; on a single line,
    /// it ends at a semicolon.
    pub(super) fn rows(&self) -> Result<Vec<Self>, String> {
        let Content::List(items, bracketed) = &self.content else {
            return Err(format!("expected a list, but found `{}`", self.excerpt()));
        };
        let mut rows = Vec::new();
        let lines = items.iter().skip(1).any(|item| item.gap.newline);
        for row in
            items.chunk_by(|_, next| !next.gap.newline && (lines || next.gap.mark != Some(';')))
        {
            let semicolons = row[1..]
                .iter()
                .filter(|item| item.gap.mark == Some(';'))
                .count();
            if row.iter().all(|item| item.as_word().is_none()) {
                rows.extend_from_slice(row);
            } else if (1..row.len() - 1).contains(&semicolons) {
                let place = row[0].place(rows.len());
                return Err(format!(
                    "{place}: a semicolon here could end an item or a list; \
                     put each list in brackets"
                ));
            } else if *bracketed && row.len() == items.len() {
                return Err(format!(
                    "expected a list of lists, as in `[[1, 2], [3]]`, but found `{}`",
                    self.excerpt()
                ));
            } else {
                rows.push(Self::bare(row.to_vec()));
            }
        }
        Ok(rows)
    }

    /// `item 3`, with its line where there are several.
    pub(super) fn place(&self, index: usize) -> String {
        format!(
            "item {}{}",
            index + 1,
            self.line
                .map(|line| format!(" (line {line})"))
                .unwrap_or_default()
        )
    }
}
