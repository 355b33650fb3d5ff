//! The module `gamedp` of a plain file, with only the parts that the file needs.
//!
//! The files in `support/` are cut into pieces at lines such as `//# Solver line: best_move Set`. That
//! piece goes in if `Solver` and `line` are both wanted, and then so are `best_move` and `Set`.

use std::collections::BTreeSet;

const SOURCES: [&str; 6] = [
    include_str!("support/values.rs.in"),
    include_str!("support/numbers.rs.in"),
    include_str!("support/tables.rs.in"),
    include_str!("support/memo.rs.in"),
    include_str!("support/search.rs.in"),
    include_str!("support/solver.rs.in"),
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

/// The module `gamedp`, for a file that has `used` these parts of the API and has this `code` for
/// its games.
#[doc(hidden)]
#[must_use]
pub fn plain_support(used: &BTreeSet<String>, code: &str) -> String {
    let is_break = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let named = code
        .split("gamedp::")
        .skip(1)
        .filter_map(|rest| rest.split(is_break).next());
    let mut wanted: BTreeSet<&str> = used.iter().map(String::as_str).chain(named).collect();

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
    let texts: Vec<&str> = chosen.map(|piece| piece.text).collect();
    let indent = |line: &str| format!("    {line}").trim_end().to_owned() + "\n";
    let body: String = texts.join("\n\n").lines().map(indent).collect();
    format!("#[allow(unused)]\nmod gamedp {{\n{body}}}\n")
}
