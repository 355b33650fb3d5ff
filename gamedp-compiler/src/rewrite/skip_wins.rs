//! Lets a scan pass over the cells that the passes have found to be won.
//!
//! ```text
//! for i in run {                                for i in run {
//!     loss |= !won[i - 1];               =>         ..
//!     won[i] |= loss;                               if won[i] { skip the next cells that are won already }
//! ```
//!
//! A win stays one, and adds no winning move to a running best. Where a move goes any distance, each line has few
//! losses, so the stretches of wins are long. Elsewhere the test would be mispredicted.

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::program::Program;
use crate::program::passes::{Source, Step, Way};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Pass over the wins",
    text: "A won cell stays won, and is a losing target for every later one. So along {along}, {effect}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    context.model.goal.exits_early.then_some(())?;
    improve(program, context, "skipped wins", |passes, _, _| {
        // What a skipped cell would add to a running best must be a loss, and cannot be a failure.
        let loses = |way: &Way| {
            matches!(way.source, Source::Local { again: false, .. })
                && !way.steps.iter().any(Step::is_check)
        };
        let mut newest = passes.scan.iter().flat_map(|way| match &way.source {
            Source::Carried { newest, .. } => &newest[..],
            _ => &[],
        });
        passes.skips_wins = !passes.lines.is_empty()
            && passes.scan.iter().any(Way::is_carried)
            && newest.all(loses);
        let effect = "cells already won are passed over";
        Vec::from_iter(passes.skips_wins.then(|| effect.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_rook_skips_what_its_column_wins() {
        let rules =
            "state: (a, b); moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);";
        changes("skip_wins", rules, &[], &["wins(&out[lane..])"]);
    }

    #[test]
    fn an_extra_turn_makes_a_win_count() {
        keeps(
            "skip_wins",
            "state: (a, b); moves: for k in 1..=a => (a - k, b), for k in 1..=b => again((a, b - k));",
        );
    }
}
