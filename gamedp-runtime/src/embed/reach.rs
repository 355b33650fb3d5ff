//! Which items the wanted ones lead to. This goes by names alone, so it may keep too much.

use super::items::{File, Item, extent, is_in_word, words};
use super::names::ITEMS;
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
    /// The methods that the user's code calls, if they are known.
    called: Option<&'a BTreeSet<String>>,
    items: BTreeSet<String>,
    /// Those after a `.` or a `::`.
    members: BTreeSet<String>,
    /// Every name that an item has.
    defined: BTreeSet<String>,
    /// The types that only a second name stands for. They need no impl of a trait.
    aliased: BTreeSet<String>,
}

/// The items of `files` that are `wanted`, the methods that are so after a dot, and all that they need.
pub(super) fn reach<'a>(
    files: &'a [File],
    wanted: &BTreeSet<&str>,
    called: Option<&BTreeSet<String>>,
) -> Kept<'a> {
    let items = || files.iter().flat_map(|file| &file.items);
    let names = || items().filter_map(Item::name);
    let mut mentions = Mentions {
        called,
        items: wanted.iter().map(|&name| name.to_owned()).collect(),
        members: wanted
            .iter()
            .filter_map(|name| name.strip_prefix('.'))
            .map(str::to_owned)
            .collect(),
        defined: names().map(str::to_owned).collect(),
        aliased: BTreeSet::new(),
    };
    let has_titles = wanted.contains("+tuning");
    loop {
        let count = mentions.count();
        let kept: Vec<Vec<String>> = files.iter().map(|file| mentions.select(file)).collect();
        for (file, lines) in files.iter().zip(&kept) {
            lines.iter().for_each(|line| mentions.note(file, line));
        }
        if mentions.count() > count {
            continue;
        }
        let used = files
            .iter()
            .zip(&kept)
            .filter(|(_, lines)| !lines.is_empty());
        let imports = used
            .flat_map(|(file, _)| &file.standard)
            .map(String::as_str);
        let lines: Vec<String> = files
            .iter()
            .zip(&kept)
            .flat_map(|it| titled(it, has_titles))
            .collect();
        let named: BTreeSet<&str> = lines.iter().flat_map(|line| words(line)).collect();
        let imports =
            imports.filter(|path| words(path).last().is_some_and(|name| named.contains(name)));
        // The prelude of edition 2018 lacks these.
        let imports = imports
            .chain(["convert::TryFrom", "convert::TryInto"])
            .collect();
        return Kept {
            names: names()
                .filter(|name| mentions.items.contains(*name))
                .collect(),
            imports,
            lines,
        };
    }
}

/// The `lines` of `file` under its title, if they are many enough to need one.
fn titled((file, lines): (&File, &Vec<String>), has_titles: bool) -> Vec<String> {
    let title = (has_titles && lines.len() > 30).then(|| format!("// {}.", file.title));
    title.into_iter().chain(lines.iter().cloned()).collect()
}

/// The method that this line defines, if it is a row of a macro's table: `plus = try_add, "+", Add::add;`.
fn row_name(line: &str) -> Option<&str> {
    let (name, rest) = line.trim_start().split_once(" = ")?;
    let (method, _) = rest.split_once(", \"")?;
    [name, method]
        .concat()
        .chars()
        .all(is_in_word)
        .then_some(name)
}

impl Mentions<'_> {
    fn count(&self) -> usize {
        self.items.len() + self.members.len() + self.aliased.len()
    }

    fn note(&mut self, file: &File, line: &str) {
        if let ["pub", "type", _, name] = words(line).collect::<Vec<&str>>()[..]
            && line.ends_with(&format!("= {name};"))
        {
            self.aliased.insert(name.to_owned());
            return;
        }
        let mut before = "";
        for piece in line.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            let is_member = before.ends_with(['.', ':']) && before != "."
                || before == "." && !line.contains(&format!("..{word}"));
            // A name in lower case is mostly that of a local.
            let is_in_scope = || {
                file.imported.iter().any(|it| it == word)
                    || file.items.iter().any(|it| it.name() == Some(word))
            };
            // After a dot, only a call can mean a method.
            let rest = &line[piece.as_ptr() as usize - line.as_ptr() as usize + word.len()..];
            let is_named = before.ends_with(':') || rest.starts_with(['(', ':']);
            if is_member && is_named || row_name(line).is_some() {
                self.members.insert(word.to_owned());
            }
            if !is_member
                && !["fn ", "struct "].contains(&before)
                && (word.starts_with(char::is_uppercase)
                    || self.defined.contains(word)
                        && is_in_scope()
                        && !rest.starts_with([' ', '.']))
            {
                self.items.insert(word.to_owned());
            }
            before = piece;
        }
    }

    /// The lines of `file` that are wanted so far.
    fn select(&self, file: &File) -> Vec<String> {
        let is_wanted = |name: &str| self.items.contains(name) || self.aliased.contains(name);
        let is_used = file
            .items
            .iter()
            .filter(|item| !item.is_macro())
            .filter_map(Item::name)
            .any(is_wanted);
        let mut lines = Vec::new();
        for item in &file.items {
            let is_kept = match (item.name(), item.implements()) {
                (Some(name), _) => {
                    is_wanted(name) && (is_used || !item.is_macro() || name == "game")
                }
                (_, Some((name, ty))) if !self.has_all(file, ty.iter().chain(&name)) => false,
                (_, Some((Some(_), _))) => true,
                (_, Some((None, ty))) => {
                    lines.extend(self.select_members(item, ty[0]).into_iter().flatten());
                    false
                }
                // What a macro defines belongs to the other items of its file.
                _ => is_used,
            };
            if is_kept {
                lines.extend(self.select_methods(&item.lines));
            }
        }
        lines
    }

    /// Whether those of `names` are wanted that are not of the standard library.
    fn has_all<'n>(&self, file: &File, names: impl Iterator<Item = &'n &'n str>) -> bool {
        let is_ours = |name: &&&str| {
            self.defined.contains(**name) || file.imported.iter().any(|it| it == *name)
        };
        names.filter(is_ours).all(|name| self.items.contains(*name))
    }

    /// The lines of an item, without the members of our traits and of their impls that nothing names.
    fn select_methods(&self, mut lines: &[String]) -> Vec<String> {
        let is_called = |name: &str| self.members.contains(name);
        // The indentation of the members, once such a block has opened. A macro may have several.
        let (mut kept, mut members) = (Vec::new(), None);
        while let Some(line) = lines.first() {
            let depth = line.len() - line.trim_start().len();
            let is_member = members == Some(depth);
            let (taken, rest) = lines.split_at(if is_member { extent(lines) } else { 1 });
            let item = Item {
                lines: taken.to_vec(),
            };
            if is_member {
                let name = item.method_name();
                kept.extend(taken.iter().filter(|_| name.is_none_or(is_called)).cloned());
            } else {
                if let Some(name) = item.trait_name() {
                    members = self.defined.contains(name).then_some(depth + 4);
                }
                kept.extend(row_name(line).is_none_or(is_called).then(|| line.clone()));
            }
            lines = rest;
        }
        kept
    }

    /// An inherent impl with only the members that are wanted, if any is.
    fn select_members(&self, block: &Item, ty: &str) -> Option<Vec<String>> {
        let is_for_users = |member: &Item| {
            let is_called = |name: &str| {
                self.called
                    .as_ref()
                    .is_none_or(|called| called.contains(name))
            };
            // A question to a solver needs code in the game too, so the file asks for those.
            let is_open = ITEMS.contains(&ty) && (ty != "Solver" || member.name() == Some("game"));
            is_open && member.is_public() && member.name().is_some_and(is_called)
        };
        let (opening, mut members) = block.members();
        members.retain(|member| {
            is_for_users(member)
                || member
                    .name()
                    .is_some_and(|name| self.members.contains(name))
        });
        let members: Vec<String> = members
            .into_iter()
            .flat_map(|member| member.lines)
            .collect();
        (!members.is_empty()).then(|| [opening, &members, &["}".to_owned()]].concat())
    }
}
