//! Writes out the loop over a last coordinate with two values, such as the turn, so that each has its own code.
//!
//! ```text
//! for n in .. {                      for n in .. {
//!     for turn in 0..=1 { .. }  =>       { let turn = 0; .. }
//! }                                      { let turn = 1; .. }
//! ```

use super::context::{Context, Explanation};
use crate::analyze::phrase::Words;
use crate::program::{Program, Side, Stmt};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Write out a short loop",
    text: "{effect}, in which the tests of it are decided as it compiles.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program
        .fill
        .as_mut()
        .filter(|fill| fill.table.lines.is_empty())?;
    let table = &fill.table;
    let (form, axis) = (table.order.forms.last()?, table.order.forms.len() - 1);
    let values = table
        .few_values(form)
        .filter(|values| axis > 0 && values.clone().count() == 2)?;
    // Both values are in every row only if no other side has this coordinate.
    let mut cutting = table
        .sides
        .iter()
        .filter(|side| table.order.normal(&side.bound.form)[axis] != 0);
    let is_own = |side: &Side| {
        side.bound.fixed
            && side
                .bound
                .limit
                .as_ref()
                .is_some_and(|it| it.as_constant().is_some())
    };
    (cutting.clone().count() == 2 && cutting.all(is_own)).then_some(())?;

    let name = Words {
        model: context.model,
        symbols: fill.symbols(),
    }
    .coordinate(form);
    let row = fill.row()?;
    let Some(Stmt::For { body, .. }) = row.pop_if(|stmt| matches!(stmt, Stmt::For { .. })) else {
        return None;
    };
    let copy = |value: i128| Stmt::At {
        axis,
        value,
        body: body.clone(),
    };
    row.extend(values.map(copy));
    program.applied(
        "unrolled variable",
        format!("each of the two values of {name} has its own code"),
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn the_turn_is_written_out() {
        let rules =
            "players: a, b; state: n; moves: if a => try n - 1, if b => try n - 2; gain: n;";
        changes(
            "unroll_variable",
            rules,
            &["for x1 in"],
            &["let x1: i64 = 1;"],
        );
    }

    #[test]
    fn three_values_keep_their_loop() {
        keeps(
            "unroll_variable",
            "state: (n, seat in 0..3); moves: try (n - 1, (seat + 1) % 3); gain: n;",
        );
    }
}
