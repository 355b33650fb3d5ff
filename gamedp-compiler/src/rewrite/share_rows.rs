//! Lets threads share a row whose cells do not depend on each other.
//!
//! ```text
//! for i in row { dp[len][i] = .. }    =>    for i in row, in parallel { dp[len][i] = .. }
//! ```

use super::context::{Context, Explanation};
use crate::check::types::Layout;
use crate::program::passes::Passes;
use crate::program::{Program, Stmt, walk};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Share a row among threads",
    text: "No cell of {row} needs another, so threads can each take a stretch of {along}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let (order, calls) = (&fill.table.order, &fill.geometry.reading.calls);
    let last = order.forms.len() - 1;
    let is_independent = (1..=last).contains(&order.decisive)
        && fill.table.lines.is_empty()
        && fill.table.listed.is_empty()
        && fill.passes.as_ref().is_none_or(Passes::are_independent);
    let is_long = !fill.table.is_small(&order.forms[last]);

    // The manual keeps the user's code on the calling thread, and that includes their types' traits.
    let mut types = context
        .model
        .fields
        .iter()
        .map(|field| Layout::of(&field.ty));
    let is_standard =
        calls.are_none() && types.all(|layout| layout.is_some_and(|it| it.is_known()));
    // The parts of a split are counted against the limit on one thread.
    (is_independent && is_long && is_standard && !context.model.has_split()).then_some(())?;

    walk(&mut fill.body, &mut |stmt| {
        if let Stmt::For { axis, shared, .. } = stmt {
            *shared = *axis == last;
        }
    });
    program.applied(
        "shared rows",
        "the cells of a row are independent, so `Solver::threads` can share a long one",
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_row_that_reads_earlier_rows_is_shared() {
        let rules = "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 1); gain: b;";
        changes(
            "share_rows",
            rules,
            &[],
            &["// no cell of this row needs another"],
        );
    }

    #[test]
    fn the_code_of_the_user_stays_on_one_thread() {
        keeps(
            "share_rows",
            "state: (a in 0..99, b); moves: try (a - 1, b), try (a - 1, b - 1); gain: f(b);",
        );
    }
}
