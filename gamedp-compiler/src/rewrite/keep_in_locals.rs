//! Keeps the last few cells of a run in locals, for the moves that read them.
//!
//! ```text
//! for i in run {                           for i in run {
//!     dp[i] = f(dp[i - 2], dp[i - 1]);  =>     dp[i] = f(back2, back1);
//! }                                            (back2, back1) = (back1, dp[i]);
//! ```
//!
//! Each cell then waits for the one before, so such moves go in the scan. The newest value comes last, which
//! keeps that wait short.

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::analyze::symbols::Symbols;
use crate::program::passes::{Source, Way};
use crate::program::{Program, Table};
use std::cmp::Reverse;

/// With more locals than this, to move them up takes longer than a pass over so many cells.
const MOST_LOCALS: i128 = 12;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Keep the last cells at hand",
    text: "Some moves go only a few cells back along {along}, so {effect}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(program, context, "locals", |passes, symbols, table| {
        let mut most = 0;
        let mut keep =
            |way: &mut Way| keep(symbols, table, way).inspect(|&back| most = most.max(back));
        for way in &mut passes.scan {
            if let Source::Carried { newest, .. } = &mut way.source {
                newest.iter_mut().for_each(|way| _ = keep(way));
            }
        }
        let near = passes
            .passes
            .extract_if(.., |pass| keep(&mut pass[0]).is_some());
        passes.scan.extend(near.flatten());
        passes.scan.sort_by_key(|way| match way.source {
            Source::Local { back, .. } => Reverse(back),
            _ => Reverse(0),
        });

        let cells = if most == 1 {
            "cell of a row stays".to_owned()
        } else {
            format!("{most} cells of a row stay")
        };
        Vec::from_iter((most > 0).then(|| format!("the last {cells} in registers")))
    })
}

/// Has `way` read a local if it can, and returns how far back that is.
fn keep(symbols: &Symbols, table: &Table, way: &mut Way) -> Option<usize> {
    let distance = way
        .distance(symbols, &table.order)
        .filter(|_| !way.has_loops())?;
    let (&back, outer) = distance.split_last()?;
    let Source::Cells { again, .. } = way.source else {
        return None;
    };
    (outer.iter().all(|&step| step == 0) && back > 0).then_some(())?;
    // A run that is short enough passes such a move.
    way.is_far |= back > MOST_LOCALS;
    let back = (back <= MOST_LOCALS).then_some(back as usize)?;
    way.source = Source::Local { back, again };
    Some(back)
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn short_takes_read_locals() {
        let rules = "state: n; moves: try n - 1, try n - 2; gain: n;";
        changes("keep_in_locals", rules, &[], &["back2 = back1;"]);
    }

    #[test]
    fn a_halving_reads_the_table() {
        keeps(
            "keep_in_locals",
            "state: n; moves: if n > 0 => n / 2; gain: n;",
        );
    }
}
