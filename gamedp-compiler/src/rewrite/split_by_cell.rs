//! Gives narrow and wide cells a loop each, where the cells run as written.
//!
//! ```text
//! for i in run {                                  if the cells are narrow { for i in run { .. narrow[i - 1] .. } }
//!     .. narrow[i - 1] or wide[i - 1] ..    =>    else { for i in run { .. wide[i - 1] .. } }
//! }
//! ```
//!
//! A read is then one test, and a sum of a narrow score and a narrow gain needs none. Beside passes, the cells as
//! written are too seldom run to repay a second copy, and a window reads them through a pointer in any case.

use super::context::{Context, Explanation};
use crate::program::Program;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Use narrow cells",
    text: "The value of {state} often fits a narrow cell, and more of those fit the cache. Narrow and wide cells get \
           a loop each.",
};

pub(super) fn rewrite(program: &mut Program, _: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    (fill.passes.is_none() && fill.table.lines.is_empty()).then_some(())?;
    fill.table.is_split_by_cell = true;
    program.applied(
        "loop per cell size",
        "narrow and wide cells each have their own code",
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn cells_as_written_get_two_loops() {
        let rules = "state: n in 0..99; moves: try n - 1; gain: f(n);";
        changes("split_by_cell", rules, &[], &[".by_kind("]);
    }

    #[test]
    fn cells_behind_passes_keep_one() {
        keeps("split_by_cell", "state: n; moves: try n - 1; gain: n;");
    }
}
