//! The module `gamedp` of an expanded file: the parts of this crate's own source that the file uses.
//!
//! The files in [`SHARED`] go in as they are, but for their comments. So they keep to safe Rust 1.75 in
//! any edition, and no two of their items have one name. They call a few things that depend on the rest
//! of the library, such as an error with its message, and `standalone/` has small forms of those.

mod blanks;
mod items;
mod reach;

use items::File;
use std::collections::BTreeSet;

macro_rules! sources {
    ($($path:literal),* $(,)?) => { &[$(include_str!($path)),*] };
}

const SHARED: &[&str] = sources![
    "../base/value.rs",
    "../base/player.rs",
    "../goal/worth.rs",
    "../goal/outcome.rs",
    "../goal/margin.rs",
    "../goal/totals.rs",
    "../goal/grundy.rs",
    "../goal/fold/best.rs",
    "../goal/fold/mex.rs",
    "../arith/int.rs",
    "../arith/exact.rs",
    "../arith/checked.rs",
    "../arith/edge.rs",
    "../arith/probe.rs",
    "../arith/slice.rs",
    "../arith/place.rs",
    "../arith/formula.rs",
    "../arith/steps.rs",
    "../arith/set_bits.rs",
    "../arith/divisors.rs",
    "../table/region.rs",
    "../table/shape.rs",
    "../table/growth.rs",
    "../table/monitor.rs",
    "../table/room.rs",
    "../table/cell.rs",
    "../table/cells.rs",
    "../table/lane.rs",
    "../table/run.rs",
    "../table/running.rs",
    "../table/sweep.rs",
    "../table/sieve.rs",
    "../table/row_moves.rs",
    "../table/windows.rs",
    "../table/best_window.rs",
    "../table/mex_window.rs",
    "../table/mex_tree.rs",
];

const STANDALONE: &[&str] = sources![
    "standalone/errors.rs.in",
    "standalone/memo.rs.in",
    "standalone/tabled.rs.in",
    "standalone/moves.rs.in",
    "standalone/pruned.rs.in",
    "standalone/retrograde.rs.in",
    "standalone/solver.rs.in",
];

/// The items that a user may name. The others in the module are not for `use gamedp::*` to bring in.
pub const ITEMS: [&str; 11] = [
    "Error", "Move", "Nimber", "Outcome", "Player", "Solver", "Sum", "Target", "Totals", "game",
    "mex",
];

/// The traits whose methods a game calls without naming them, each after what shows that it does.
const FALLBACKS: [(&str, &str); 11] = [
    (".finish", "Fold"),
    (".view", "NotCopy"),
    (".number", "NotInt"),
    (".bits", "NotMask"),
    (".shown", "Printed"),
    (".shown", "Opaque"),
    ("Checked", "Native"),
    ("Negated", "PlainNeg"),
    ("Kind", "PlainKind"),
    ("Place", "NotPlace"),
    ("Indexing", "NotSlice"),
];

/// The module with the items that are `wanted`, the methods that are so after a dot, and all that those
/// need. With `api`, it has a module of that name with only the items that are meant for users.
///
/// If it has to be `tight`, it goes without indentation and some attributes.
#[must_use]
pub fn module<'a>(wanted: impl IntoIterator<Item = &'a str>, tight: bool) -> String {
    let mut wanted: BTreeSet<&str> = wanted.into_iter().collect();
    let is_called = |(sign, _): &&(&str, &str)| {
        wanted.contains(sign) || (*sign == ".finish" && wanted.contains("Mex"))
    };
    let fallbacks: Vec<&str> = FALLBACKS.iter().filter(is_called).map(|it| it.1).collect();
    wanted.extend(&fallbacks);

    let files: Vec<File> = SHARED
        .iter()
        .chain(STANDALONE)
        .map(|text| File::new(text))
        .collect();
    let kept = reach::reach(&files, &wanted);

    let mut lines = vec![format!("use std::{{{}}};", list(&kept.imports))];
    let unnamed = fallbacks.iter().map(|name| format!(", super::{name} as _"));
    lines.push(format!(
        "pub mod fallback {{ pub use {{std::clone::Clone as _{}}}; }}",
        unnamed.collect::<String>()
    ));
    if wanted.contains("api") {
        let items = ITEMS
            .iter()
            .filter(|item| **item != "game" && kept.names.contains(*item));
        lines.push(format!(
            "pub mod api {{ pub use super::{{{}}}; }}",
            list(items)
        ));
    }
    lines.extend(kept.lines);

    let head = "#[allow(unused)]\nmod gamedp {\n\t// From the source of gamedp's runtime, which has the comments.";
    let module = |body: &str| format!("{head}{body}\n}}\n");
    let body = blanks::with_tabs(&lines);
    if !tight {
        module(&body)
    } else {
        // Within one crate, a hint mostly does what the library needs force for.
        let body = body.replace("#[inline] ", "");
        let body = body.replace("inline(always)", "inline");
        module(&blanks::fewest(&body))
    }
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

#[cfg(test)]
mod tests {
    use super::{BTreeSet, File, SHARED, STANDALONE, module};

    #[test]
    fn no_two_items_have_one_name() {
        let mut names = BTreeSet::new();
        for text in SHARED.iter().chain(STANDALONE) {
            for item in File::new(text).items.iter().filter(|item| !item.is_macro()) {
                let name = item.name().map(str::to_owned);
                assert!(
                    name.clone().is_none_or(|name| names.insert(name)),
                    "{name:?}"
                );
            }
        }
        assert!(names.contains("Region") && names.contains("Reference"));
    }

    #[test]
    fn has_only_what_is_wanted_and_what_that_needs() {
        let text = module(["Steps", ".new", ".up"], false);
        for part in [
            "pub struct Steps<T>",
            "fn up(",
            "pub trait Int:",
            "fn endless(",
            "ops::RangeBounds",
        ] {
            assert!(text.contains(part), "no `{part}` in:\n{text}");
        }
        for part in [
            "fn down(",
            "Counter",
            "Region",
            "///",
            "#[test]",
            "diagnostic",
            "crate",
        ] {
            assert!(!text.contains(part), "`{part}` in:\n{text}");
        }
    }
}
