//! The module `gamedp` of an expanded file: the parts of this crate's own source that the file uses.
//!
//! The files in [`SHARED`] go in as they are, but for their comments. So they keep to safe Rust 1.75 in
//! any edition, and no two of their items have one name. They call a few things that depend on the rest
//! of the library, such as an error with its message, and `standalone/` has small forms of those.
//!
//! A comment in them can keep the statement, field, arm or item below it out of the module:
//!
//! ```text
//! // Library only.                          It serves the limits, or is a tuned path.
//! // Only with splits.                      It is for the files that have one of the `PARTS`.
//! // Only with splits. Otherwise `None`     The others get this code in its place.
//! // Without splits.                        The reverse, in `standalone/`.
//! ```

mod items;
mod layout;
mod names;
mod pieces;
mod reach;

pub use names::ITEMS;

use items::File;
use std::collections::BTreeSet;

macro_rules! sources {
    ($($path:literal),* $(,)?) => { &[$(include_str!($path)),*] };
}

const SHARED: &[&str] = sources![
    "../base/value.rs",
    "../base/player.rs",
    "../base/period.rs",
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
    "../arith/point.rs",
    "../arith/packs.rs",
    "../arith/numbering.rs",
    "../arith/members.rs",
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
    "../store/allowance.rs",
    "../store/keyed.rs",
    "../store/mixer.rs",
    "../store/slots.rs",
    "../store/hashed.rs",
    "../store/packed.rs",
    "../store/lattice.rs",
    "../store/array.rs",
    "../store/dense.rs",
    "../store/memo.rs",
    "../search/gauge.rs",
    "../search/line.rs",
    "../search/descent.rs",
    "../search/reference.rs",
    "../search/retrace.rs",
    "../search/choices.rs",
    "../search/pruned/quiet.rs",
    "../search/pruned/order.rs",
    "../search/pruned/null_window.rs",
    "../search/pruned/listed.rs",
    "../search/pruned/question.rs",
    "../search/retrograde/links.rs",
    "../search/retrograde/agenda.rs",
    "../search/retrograde/backward.rs",
    "../search/retrograde/graph.rs",
    "../search/retrograde/forward.rs",
    "../heap/choice.rs",
    "../heap/occurrences.rs",
    "../heap/cut.rs",
    "../heap/description.rs",
    "../heap/domain.rs",
    "../heap/form.rs",
    "../heap/hints.rs",
    "../heap/nimbers.rs",
    "../heap/outcomes.rs",
    "../heap/pieces.rs",
    "../heap/proof.rs",
    "../heap/sequence.rs",
    "../heap/solver.rs",
    "../heap/splits.rs",
    "../heap/table.rs",
    "../heap/all_but.rs",
    "../heap/pattern/finite.rs",
    "../heap/pattern/horizon.rs",
    "../heap/interval.rs",
    "../heap/pattern/proofs.rs",
    "../heap/pattern/rows.rs",
    "../heap/pattern/sides.rs",
    "../heap/pattern/refusal.rs",
    "../heap/pattern/subject.rs",
];

const STANDALONE: &[&str] = sources![
    "standalone/errors.rs.in",
    "standalone/methods.rs.in",
    "standalone/tabled.rs.in",
    "standalone/heaped.rs.in",
    "standalone/patterned.rs.in",
    "standalone/columns.rs.in",
    "standalone/moves.rs.in",
    "standalone/solver.rs.in",
];

/// The traits whose methods a game calls without naming them, each after what shows that it does.
const FALLBACKS: [(&str, &str); 14] = [
    ("Members", "NotCollection"),
    (".finish", "Fold"),
    (".view", "NotCopy"),
    (".number", "NotInt"),
    (".bits", "NotMask"),
    (".lattice_point", "NotPoint"),
    (".packs", "NotPacked"),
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
/// Those have the methods that are `called`, or with `None` all.
#[must_use]
pub fn module<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
    called: Option<&BTreeSet<String>>,
) -> String {
    let mut wanted: BTreeSet<&str> = wanted.into_iter().collect();
    let is_called = |(sign, _): &&(&str, &str)| {
        wanted.contains(sign) || (*sign == ".finish" && wanted.contains("Mex"))
    };
    let fallbacks: Vec<&str> = FALLBACKS.iter().filter(is_called).map(|it| it.1).collect();
    wanted.extend(&fallbacks);

    let parts = wanted
        .iter()
        .filter_map(|name| name.strip_prefix('+'))
        .collect();
    let texts = SHARED.iter().chain(STANDALONE);
    let files: Vec<File> = texts.map(|text| File::new(text, &parts)).collect();
    let kept = reach::reach(&files, &wanted, called);

    let mut lines = vec![format!("use std::{{{}}};", imports(&kept.imports))];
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

    let body = layout::compact(&lines);
    format!(
        "#[allow(unused)]\nmod gamedp {{\n// From the source of gamedp's runtime, which has the comments.\n{body}}}\n"
    )
}

/// The `paths` as the inside of a `use`, with those of one module together.
fn imports(paths: &BTreeSet<&str>) -> String {
    let paths: Vec<(&str, &str)> = paths
        .iter()
        .map(|path| path.split_once("::").unwrap_or((path, "self")))
        .collect();
    list(paths.chunk_by(|a, b| a.0 == b.0).map(|paths| match paths {
        [(module, "self")] => (*module).to_owned(),
        [(module, name)] => format!("{module}::{name}"),
        _ => format!("{}::{{{}}}", paths[0].0, list(paths.iter().map(|it| it.1))),
    }))
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

#[cfg(test)]
mod tests {
    use super::{BTreeSet, File, SHARED, STANDALONE, module, names::PARTS};

    #[test]
    fn no_two_items_have_one_name() {
        let (mut names, mut twice) = (BTreeSet::new(), Vec::new());
        for text in SHARED.iter().chain(STANDALONE) {
            let file = File::new(text, &PARTS.iter().copied().collect());
            for item in file.items().filter(|item| !item.is_macro()) {
                let name = item.name().map(str::to_owned);
                twice.extend(name.filter(|name| !names.insert(name.clone())));
            }
        }
        assert_eq!(twice, [""; 0]);
        assert!(names.contains("Region") && names.contains("Reference"));
    }

    #[test]
    fn has_only_what_is_wanted_and_what_that_needs() {
        let text = module(["Steps", ".new", ".up"], None);
        for part in [
            "pub struct Steps<T>",
            "fn up(",
            "pub trait Int:",
            "fn endless(",
            "RangeBounds",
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
