//! Drops the passes where the cells as written do better.
//!
//! A pass cannot read its own run, so one with such a move would fail again and again. And no pass makes up for a
//! loop that a sliding window or a list for the row would remove. Lean code keeps only the passes that remove
//! a loop themselves.

use super::context::{Context, Explanation};
use super::list_moves_per_row;
use super::turns::long_loops;
use crate::analyze::windows::windows;
use crate::program::passes::{Source, Way};
use crate::program::{Fill, Program};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Drop the passes",
    text: "The cells as written do better.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let passes = fill.passes.take()?;

    // The moves that a running best has to catch up with all lead to cells before the run.
    let older = |way: &Way| {
        passes.ways().iter().any(|it| matches!(&it.0.source, Source::Carried { older, .. } if std::ptr::eq(&**older, way)))
    };
    let ways: Vec<&Way> = passes
        .ways()
        .into_iter()
        .map(|it| it.0)
        .filter(|way| !older(way))
        .collect();
    let reads_own_run = |way: &&Way| matches!(way.source, Source::Cells { .. }) && !way.is_far;
    let is_long = |way: &&&Way| {
        !long_loops(way).is_empty() || way.loops().any(|it| !it.1.extremes.is_empty())
    };
    let looping: Vec<usize> = ways
        .iter()
        .filter(is_long)
        .filter_map(|way| way.rule)
        .collect();

    if ways.iter().any(reads_own_run)
        || (context.is_lean && passes.skipped_loops().is_empty())
        || (!looping.is_empty() && has_shortcut(fill, context, &looping))
    {
        program.notes.truncate(passes.first_note);
    } else {
        fill.passes = Some(passes);
    }
    Some(())
}

/// Whether a later rewrite removes a loop of one of the moves with these indices.
fn has_shortcut(fill: &mut Fill, context: &Context<'_>, rules: &[usize]) -> bool {
    let found = windows(context.model, &mut fill.geometry.reading, &fill.table.order);
    found
        .moves
        .iter()
        .any(|it| rules.contains(&it.0) && it.1.is_ok())
        || rules
            .iter()
            .any(|&rule| list_moves_per_row::listing(fill, context, rule).is_some())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn listed_takes_may_stay_in_the_run() {
        let rules =
            "struct G(takes: &[usize]); state: n; moves: for &k in takes => try n - k; gain: k;";
        changes("drop_slow_passes", rules, &["Sweep::new("], &[]);
    }

    #[test]
    fn a_window_beats_a_loop_of_passes() {
        let rules =
            "struct G(m: usize); state: (a, b); moves: for k in 1..=m => try (a - k, b); gain: k;";
        changes("drop_slow_passes", rules, &["Sweep::new("], &[]);
    }

    #[test]
    fn moves_to_earlier_rows_keep_theirs() {
        keeps(
            "drop_slow_passes",
            "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 1); gain: b;",
        );
    }
}
