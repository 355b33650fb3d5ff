//! Short names for the module's own items and variables: the last resort for a file that a judge would refuse.

use super::items::{is_in_word, words};
use std::collections::{BTreeMap, BTreeSet};

/// The words in lower case that are no names of ours: keywords, types, the fields of a range, the parts of
/// attributes and macros, and the prelude's function.
const FOREIGN: &str = "as async await bool box break char cold const continue crate default do dyn else end enum false \
    f32 f64 fn for gen i8 i16 i32 i64 i128 if impl in inline isize let loop macro_rules match mod move mut never always \
    pub ref return self start static str struct super trait true try type u8 u16 u32 u64 u128 use usize where while \
    ident literal native drop";
/// The names that the module defines, and that it also takes from the standard library. One that is missing here fails
/// the test that builds the known games with short names.
const NAMESAKES: &str = "is_empty write_usize bitxor_assign Result MIN MAX BITS";
/// The standard types that it names most often, which it imports under a short name.
const FREQUENT: [&str; 5] = [
    "result::Result",
    "option::Option",
    "primitive::usize",
    "primitive::bool",
    "default::Default",
];

/// A word of a line, with the text on each side of it.
struct Word<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl<'a> Word<'a> {
    /// Those of `line`. One is empty where two signs meet.
    fn all(line: &'a str) -> impl Iterator<Item = Self> {
        let pieces = line.split_inclusive(|letter| !is_in_word(letter));
        pieces.scan(0, move |at, piece| {
            let text = piece.trim_end_matches(|letter| !is_in_word(letter));
            let (before, after) = (&line[..*at], &line[*at + text.len()..]);
            *at += piece.len();
            Some(Self {
                before,
                text,
                after,
            })
        })
    }

    fn follows(&self, heads: &[&str]) -> bool {
        heads.iter().any(|head| self.before.ends_with(head))
    }

    fn is_in_string(&self) -> bool {
        self.before.matches('"').count() % 2 == 1
    }

    /// Whether it follows the name of a module or of a primitive type, which are all the standard library's.
    fn is_in_module_path(&self) -> bool {
        let owner = self
            .before
            .strip_suffix("::")
            .and_then(|path| path.rsplit(|letter| !is_in_word(letter)).next());
        owner.is_some_and(|owner| owner.starts_with(char::is_lowercase))
    }

    /// Whether it may mean something outside the module, wherever else it stands.
    fn is_shared(&self) -> bool {
        let is_member = self.before.contains('{');
        let is_argument = self.before.trim_start_matches(is_in_word).starts_with('!')
            && !self.before.starts_with("macro_rules");
        // A macro may be handed the name of a standard method, and a string may capture a variable.
        is_argument
            || self.before.starts_with("macro_rules") && self.text.contains('_')
            || self.before.starts_with("use ")
            || self.before.starts_with("pub mod ")
            || self.follows(&["pub ", "mod ", "'"])
            || is_member && self.follows(&["pub fn "])
            || self.is_in_module_path()
            || self.follows(&["{"]) && self.is_in_string()
    }
}

/// The names in `code` that are only its own, the most frequent first.
fn own_names<'a>(code: &'a str, kept: &BTreeSet<&str>) -> Vec<&'a str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    let [mut shared, mut defined, mut called, mut methods] = [const { BTreeSet::<&str>::new() }; 4];
    for word in code.lines().flat_map(Word::all) {
        let (text, after, is_member) = (word.text, word.after, word.before.contains('{'));
        let is_called = after.starts_with('(') || after.starts_with("::");
        *counts.entry(text).or_default() += 1;
        shared.extend(word.is_shared().then_some(text));
        methods.extend(
            (is_member && word.follows(&["fn "]) || is_called && word.follows(&[".", "::"]))
                .then_some(text),
        );
        if word.follows(&["fn ", "const ", "struct ", "enum ", "trait "])
            || !is_member && word.follows(&["type "])
        {
            defined.insert(text);
        } else if is_called
            || word.follows(&["::"])
            || after.starts_with('!') && !after.starts_with("!=")
        {
            called.insert(text);
        }
    }

    // What is called or in a path is the standard library's unless the module defines it, and too many of its methods
    // have a name of one word.
    let is_ours = |name: &str| match defined.contains(name) {
        true => name.contains('_') || !methods.contains(name),
        false => {
            name.starts_with(|letter: char| letter.is_ascii_lowercase()) && !called.contains(name)
        }
    };
    let mut names: Vec<&str> = counts.keys().copied().collect();
    names.retain(|name| {
        name.len() > 2 && is_ours(name) && !shared.contains(name) && !kept.contains(name)
    });
    names.sort_by_key(|name| std::cmp::Reverse(counts[name]));
    names
}

/// `code`, which has an item on each line and no spare blanks, with a letter or two for each name that is only its own.
/// The rest of the file may name those that are `wanted`.
pub(super) fn shortened(code: &str, wanted: &BTreeSet<&str>) -> String {
    // In an expanded file, the game's code says `Error` for `Stop`.
    let wanted = wanted
        .iter()
        .map(|name| name.trim_start_matches('.'))
        .filter(|&name| name != "Stop");
    let kept: BTreeSet<&str> = words(FOREIGN)
        .chain(words(NAMESAKES))
        .chain(wanted)
        .collect();
    let taken: BTreeSet<&str> = words(code).chain(words(FOREIGN)).collect();
    // A second letter is a capital, which keeps clear of such names as `eq` and `Ok`.
    let letters = || ('a'..='z').chain('A'..='Z');
    let pairs =
        letters().flat_map(|first| ('A'..='Z').map(move |second| format!("{first}{second}")));
    let fresh = letters()
        .map(String::from)
        .chain(pairs)
        .filter(|name| !taken.contains(&**name));

    let types = FREQUENT.map(|path| words(path).last().unwrap_or(path));
    let short: BTreeMap<&str, String> = types
        .into_iter()
        .chain(own_names(code, &kept))
        .zip(fresh)
        .collect();
    let imports = FREQUENT
        .iter()
        .zip(types)
        .map(|(path, name)| format!("{path} as {}", short[name]));
    let mut text = format!(
        "\nuse std::{{{}}};",
        imports.collect::<Vec<String>>().join(",")
    );
    for word in code.split_inclusive('\n').flat_map(Word::all) {
        let is_fixed = word.is_in_string()
            || types.contains(&word.text) && (word.is_shared() || word.follows(&["::", "type "]));
        text += short
            .get(word.text)
            .filter(|_| !is_fixed)
            .map_or(word.text, String::as_str);
        text.extend(word.after.chars().next());
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_modules_own_names_change() {
        let code = "const MOST:u8=1;\npub struct S{pub open:usize,hidden:u8}\nfn get(value:S,len:u8){put(value.hidden.len()+MOST,\"value {len}\")}";
        let short = "const g:u8=1;\npub struct S{pub open:c,h:u8}\nfn i(f:S,len:u8){put(f.h.len()+g,\"value {len}\")}";
        let text = super::shortened(code, &[].into());
        assert_eq!(text.split_once(";").unwrap().1, short);
    }
}
