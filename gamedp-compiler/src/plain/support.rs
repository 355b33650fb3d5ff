//! The module `gamedp` of a plain file, with only the parts that the file needs.
//!
//! The files in `support/` are cut into pieces at lines such as `//# Solver line: best_move Set`. That
//! piece goes in if `Solver` and `line` are both wanted, and then so are `best_move` and `Set`.

use std::collections::BTreeSet;

const SOURCES: [&str; 12] = [
    include_str!("support/values.rs.in"),
    include_str!("support/numbers.rs.in"),
    include_str!("support/goals.rs.in"),
    include_str!("support/loops.rs.in"),
    include_str!("support/formulas.rs.in"),
    include_str!("support/memo.rs.in"),
    include_str!("support/tables.rs.in"),
    include_str!("support/windows.rs.in"),
    include_str!("support/moves.rs.in"),
    include_str!("support/pruned.rs.in"),
    include_str!("support/retrograde.rs.in"),
    include_str!("support/solver.rs.in"),
];

/// The items that a user may name. The others in the module are not for `use gamedp::*` to bring in.
#[doc(hidden)]
pub const PLAIN_ITEMS: [&str; 11] = [
    "Error", "Move", "Nimber", "Outcome", "Player", "Solver", "Sum", "Target", "Totals", "game",
    "mex",
];

struct Piece {
    when: &'static str,
    needs: &'static str,
    text: &'static str,
}

fn pieces() -> impl Iterator<Item = Piece> {
    let pieces = SOURCES
        .into_iter()
        .flat_map(|source| source.split("//# ").skip(1));
    pieces.filter_map(|piece| {
        let (head, text) = piece.split_once('\n')?;
        let (when, needs) = head.split_once(':').unwrap_or((head, ""));
        Some(Piece {
            when,
            needs,
            text: text.trim(),
        })
    })
}

/// The module `gamedp` with these pieces, and those that they need. With `api`, it has a module of
/// that name with only the items that are meant for users.
#[doc(hidden)]
#[must_use]
pub fn plain_support(wanted: &BTreeSet<String>) -> String {
    let mut wanted: BTreeSet<&str> = wanted.iter().map(String::as_str).collect();

    let applies = |piece: &Piece, wanted: &BTreeSet<&str>| {
        piece
            .when
            .split_whitespace()
            .all(|name| wanted.contains(name))
    };
    loop {
        let count = wanted.len();
        for piece in pieces() {
            if applies(&piece, &wanted) {
                wanted.extend(piece.needs.split_whitespace());
            }
        }
        if wanted.len() == count {
            break;
        }
    }

    let chosen = pieces().filter(|piece| applies(piece, &wanted) && !piece.text.is_empty());
    let mut texts: Vec<String> = chosen.map(|piece| piece.text.to_owned()).collect();
    if wanted.contains("api") {
        let items = PLAIN_ITEMS.into_iter().filter(|item| wanted.contains(item));
        let items = super::code::list(items.filter(|&item| item != "game"));
        texts.push(format!("pub mod api {{ pub use super::{{{items}}}; }}"));
    }
    // Judges limit the bytes of a file, and tabs make this module a sixth shorter.
    let indent = |line: &str| {
        let text = line.trim_start();
        let tabs = "\t".repeat(1 + (line.len() - text.len()) / 4);
        format!("{tabs}{text}").trim_end().to_owned() + "\n"
    };
    let body: String = texts.join("\n\n").lines().map(indent).collect();
    format!("#[allow(unused)]\nmod gamedp {{\n{body}}}\n")
}
