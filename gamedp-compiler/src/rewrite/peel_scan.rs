//! Ends a run where a linear guard or check of the scan changes, so that the scan tests each of them once.
//!
//! ```text
//! for i in run {                           for run in the cells before n - 3, and those from there on {
//!     if i + 3 <= n { .. }           =>        let fits = first + 3 <= n;
//! }                                            for i in run { if fits { .. } }
//! ```

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::analyze::affine::{Affine, Cond};
use crate::program::Program;
use crate::program::passes::Step;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Peel the edges",
    text: "A guard changes at only one {along} of {row}. So {effect}, and between those it is tested once.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(program, context, "peeled edges", |passes, symbols, _| {
        let slopes = passes.slopes(symbols, &passes.stuck);
        // The one loop in a scan is that of a running best over the cells before the run.
        let ways = passes
            .ways()
            .into_iter()
            .filter(|(way, is_scanned)| *is_scanned && !way.has_loops());
        let conds = ways.flat_map(|(way, _)| &way.steps).filter_map(Step::cond);
        let rows = conds
            .filter(|cond| slopes.is_linear(cond))
            .flat_map(Cond::rows);
        // A constraint changes where its opposite does.
        let rising = rows.filter_map(|row| match slopes.of(row)? {
            0 => None,
            1.. => Some(row.clone()),
            _ => Some(row.opposite()),
        });
        let mut rows: Vec<Affine> = rising.collect();
        rows.sort();
        rows.dedup();

        let has_scan =
            !passes.scan.is_empty() || passes.lines.iter().any(|line| line.newest.is_carried());
        if has_scan {
            (passes.peeled, passes.is_peeled) = (rows, true);
        }
        let effect = "the cells at which a guard changes get runs of their own";
        Vec::from_iter(passes.peeled.first().map(|_| effect.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn the_small_heaps_are_peeled() {
        changes(
            "peel_scan",
            "state: n; moves: try n - 1, try n - 3; gain: n;",
            &[],
            &["run.steady(n_0 - 3, 1);"],
        );
    }

    #[test]
    fn a_pass_cuts_its_own_span() {
        keeps(
            "peel_scan",
            "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 1); gain: b;",
        );
    }
}
