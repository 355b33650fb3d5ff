//! Skips the half of a table that a question cannot reach, where every move flips the turn and takes one.
//!
//! ```text
//! for len in .. {                      for len in .. {
//!     for turn in 0..=1 { .. }   =>        for turn in 0..=1 if len + turn has the parity of the question { .. }
//! ```
//!
//! A table that later questions may extend has all of its cells.

use super::context::{Context, Explanation};
use crate::analyze::phrase::Words;
use crate::analyze::steps::{Form, dot};
use crate::program::{Block, Expr, Program, Stmt, walk};

/// The most coordinates whose sums are tried.
const MOST_AXES: usize = 4;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Skip half the table",
    text: "{effect}: play never reaches a cell whose parity is not that of the question.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let order = &fill.table.order;
    // A window or a line may pass through the cells that are skipped.
    let has_lines =
        fill.passes.as_ref().is_some_and(|it| !it.lines.is_empty()) || !fill.table.lines.is_empty();
    (!has_lines && fill.table.listed.is_empty() && order.forms.len() <= MOST_AXES).then_some(())?;

    // To skip every other cell of a long row would save nothing.
    let axes = order.forms.len() - usize::from(!fill.table.is_small(order.forms.last()?));
    let sum = |bits: usize| -> Form {
        (0..order.forms.len())
            .map(|axis| (bits >> axis & 1) as i128)
            .collect()
    };
    let of_state = |sum: &Form| -> Form {
        let factors =
            |index: usize| -> Form { order.forms.iter().map(|form| form[index]).collect() };
        (0..sum.len())
            .map(|index| dot(sum, &factors(index)))
            .collect()
    };
    // A coordinate that no move changes has one value anyway.
    let has_two = |sum: &Form| sum.iter().sum::<i128>() > 1;
    let form = (1..1 << axes)
        .map(sum)
        .filter(has_two)
        .find(|sum| fill.geometry.keeps_parity(&of_state(sum)))?;

    let name = Words {
        model: context.model,
        symbols: fill.symbols(),
    }
    .coordinate(&of_state(&form));
    let last = form.iter().rposition(|&factor| factor != 0)?;
    let guarded = |body: Block| Stmt::If(Expr::IsWanted, body, Vec::new());
    walk(&mut fill.body, &mut |stmt| match stmt {
        Stmt::For { axis, body, .. } | Stmt::At { axis, body, .. } if *axis == last => {
            *body = vec![guarded(std::mem::take(body))]
        }
        _ => {}
    });
    fill.table.parity = Some(form);
    program.applied(
        "parity",
        format!("no move changes the parity of {name}, so `value_at` fills half the table"),
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    const ENDS: &str =
        "players: max a, min b; state: (i, j); gain: i; terminal: i >= j; moves: (i + 1, j)";

    #[test]
    fn the_length_tells_the_turn() {
        changes(
            "skip_by_parity",
            &format!("{ENDS}, (i, j - 1);"),
            &[],
            &["if region.wants(x0 + x1)"],
        );
    }

    #[test]
    fn a_take_of_two_reaches_both_turns() {
        keeps(
            "skip_by_parity",
            &format!("{ENDS}, try (i, j - 2), (i, j - 1);"),
        );
    }
}
