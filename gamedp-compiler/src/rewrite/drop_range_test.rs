//! Drops the test that a cell is inside the declared ranges, where the table's sides see to that.
//!
//! ```text
//! for i in 0..=n {                           for i in 0..=n {
//!     if !(0..=n).contains(i) { skip }  =>       ..
//! ```

use super::context::{Context, Explanation};
use crate::analyze::affine::Cond;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::program::{Call, Program, Stmt};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Drop the test of the ranges",
    text: "The ends of the loops keep {state} inside its declared ranges, so no cell has to test them.",
};

pub(super) fn rewrite(program: &mut Program, _: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let sides = fill.table.sides.iter();
    let known: Vec<Cond> = sides
        .filter_map(|side| side.bound.condition(fill.symbols()))
        .collect();

    let fuel = Fuel::new();
    let prover = Prover::new(fill.symbols(), &fuel, Types::Signs);
    let mut ranges = fill.geometry.reading.ranges.iter();
    ranges
        .all(|range| prover.implies(&known, range))
        .then_some(())?;

    let cell = fill.cell()?;
    let test = cell
        .iter()
        .position(|stmt| matches!(stmt, Stmt::Call(Call::TestRanges)))?;
    cell.remove(test);
    program.applied("no range test", "every cell is inside the declared ranges");
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn sides_along_the_ranges_need_no_test() {
        let rules = "state: n in 3..=99; moves: try n - 1; gain: n;";
        changes("drop_range_test", rules, &["NO_POSITION"], &[]);
    }

    #[test]
    fn a_curved_range_keeps_its_test() {
        keeps(
            "drop_range_test",
            "state: (a in 0..9, b in 0..a * a); moves: try (a - 1, b); gain: b;",
        );
    }
}
