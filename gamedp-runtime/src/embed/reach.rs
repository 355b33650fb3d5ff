//! Which items the wanted ones lead to. This goes by names alone, so it may keep too much.

use super::items::{File, Item, is_in_word, words};
use super::pieces::{Entry, Needs, When, row_name};
use std::collections::BTreeSet;

/// What the module keeps.
pub(super) struct Kept<'a> {
    pub names: BTreeSet<&'a str>,
    /// What those import from `std`.
    pub imports: BTreeSet<&'a str>,
    pub lines: Vec<String>,
}

/// The names that the kept code has mentioned.
struct Mentions<'a> {
    items: BTreeSet<&'a str>,
    /// Those after a `.` or a `::`.
    members: BTreeSet<&'a str>,
    /// The types that only a second name stands for. They need no impl of a trait.
    aliased: BTreeSet<&'a str>,
}

/// A file, with what is kept of it so far.
struct Selection<'a> {
    file: &'a File,
    entries: Vec<Entry<'a>>,
    /// The names of our items that it defines or imports.
    in_scope: BTreeSet<&'a str>,
}

/// The items of `files` that are `wanted`, the methods that are so after a dot, and all that they need.
pub(super) fn reach<'a>(
    files: &'a [File],
    wanted: &BTreeSet<&'a str>,
    called: Option<&BTreeSet<String>>,
) -> Kept<'a> {
    let items: Vec<Vec<Item<'a>>> = files.iter().map(|file| file.items().collect()).collect();
    let defined: BTreeSet<&str> = items.iter().flatten().filter_map(Item::name).collect();
    let mut selections: Vec<Selection<'a>> = (files.iter().zip(&items))
        .map(|(file, items)| Selection::new(file, items, &defined, called))
        .collect();
    let mut mentions = Mentions {
        items: wanted.clone(),
        members: (wanted.iter().filter_map(|name| name.strip_prefix('.'))).collect(),
        aliased: BTreeSet::new(),
    };
    loop {
        let count = mentions.count();
        selections.iter_mut().for_each(|it| it.grow(&mut mentions));
        if mentions.count() == count {
            break;
        }
    }

    let (mut lines, mut imports) = (Vec::new(), BTreeSet::new());
    for selection in &selections {
        let (file, kept) = (selection.file, selection.lines());
        // A few lines need no title.
        if wanted.contains("+tuning") && kept.len() > 30 {
            lines.push(format!("// {}.", file.title));
        }
        if !kept.is_empty() {
            imports.extend(file.standard.iter().map(String::as_str));
        }
        lines.extend(kept);
    }
    let named: BTreeSet<&str> = lines.iter().flat_map(|line| words(line)).collect();
    imports.retain(|path| words(path).last().is_some_and(|name| named.contains(name)));
    // The prelude of edition 2018 lacks these.
    imports.extend(["convert::TryFrom", "convert::TryInto"]);
    Kept {
        names: &defined & &mentions.items,
        imports,
        lines,
    }
}

impl<'a> Selection<'a> {
    fn new(
        file: &'a File,
        items: &[Item<'a>],
        defined: &BTreeSet<&str>,
        called: Option<&BTreeSet<String>>,
    ) -> Self {
        let imported = file.imported.iter().map(String::as_str);
        Self {
            file,
            entries: (items.iter())
                .map(|&item| Entry::new(item, file, defined, called))
                .collect(),
            in_scope: (items.iter().filter_map(Item::name))
                .chain(imported.filter(|name| defined.contains(name)))
                .collect(),
        }
    }

    /// Keeps the pieces that are wanted by now, and adds what they mention. Each line is read once.
    fn grow(&mut self, mentions: &mut Mentions<'a>) {
        let is_used = (self.entries.iter())
            .any(|entry| matches!(entry.needs, Needs::Name(name) if mentions.wants(name)));
        for Entry { needs, pieces } in &mut self.entries {
            let is_wanted = match needs {
                Needs::Name(name) => mentions.wants(name),
                Needs::All(names) => names.iter().all(|name| mentions.items.contains(name)),
                Needs::Neighbour => is_used,
                Needs::NameAndNeighbour(name) => is_used && mentions.wants(name),
            };
            if !is_wanted {
                continue;
            }
            let stays = |when: When<'_>| match when {
                When::Always => true,
                When::Called(name) => mentions.members.contains(name),
                When::Around => false,
            };
            let has_any = pieces.iter().any(|piece| stays(piece.when));
            let new: Vec<_> = (pieces.iter_mut())
                .filter(|piece| has_any && !piece.is_kept)
                .filter(|piece| matches!(piece.when, When::Around) || stays(piece.when))
                .collect();
            for piece in new {
                piece.is_kept = true;
                (piece.lines.iter()).for_each(|line| mentions.note(&self.in_scope, line));
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        let pieces = self.entries.iter().flat_map(|entry| &entry.pieces);
        let kept = pieces.filter(|piece| piece.is_kept);
        kept.flat_map(|piece| piece.lines).cloned().collect()
    }
}

impl<'a> Mentions<'a> {
    fn count(&self) -> usize {
        self.items.len() + self.members.len() + self.aliased.len()
    }

    fn wants(&self, name: &str) -> bool {
        self.items.contains(name) || self.aliased.contains(name)
    }

    fn note(&mut self, in_scope: &BTreeSet<&str>, line: &'a str) {
        if line.trim_start().starts_with("pub type ")
            && let [_, _, _, name] = words(line).collect::<Vec<&str>>()[..]
            && line.ends_with(&format!("= {name};"))
        {
            self.aliased.insert(name);
            return;
        }
        let is_row = row_name(line).is_some();
        let mut before = "";
        for piece in line.split_inclusive(|letter| !is_in_word(letter)) {
            let previous = std::mem::replace(&mut before, piece);
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            if word.is_empty() {
                continue;
            }
            let is_member = previous.ends_with(['.', ':']) && previous != "."
                || previous == "." && !line.contains(&format!("..{word}"));
            // After a dot, only a call can mean a method.
            let rest = &line[piece.as_ptr() as usize - line.as_ptr() as usize + word.len()..];
            let is_named = previous.ends_with(':') || rest.starts_with(['(', ':']);
            if is_member && is_named || is_row {
                self.members.insert(word);
            }
            // A name in lower case is mostly that of a local.
            if !is_member
                && !["fn ", "struct "].contains(&previous)
                && (word.starts_with(char::is_uppercase)
                    || in_scope.contains(word) && !rest.starts_with([' ', '.']))
            {
                self.items.insert(word);
            }
        }
    }
}
