//! Finds the best of a window that slides along an earlier row, for all the cells of a run at once.
//!
//! ```text
//! for k in 0..width {                            for t in the run and width more { turns[t] = -dp[row][t]; }
//!     for t in run {                       =>    the best of each window of turns
//!         best[t].add(-dp[row][t + k]);          for t in run { best[t].add(window[t]); }
//! ```

use super::context::{Context, Explanation};
use super::interchange::improve;
use super::turns::{SharedTurns, long_loops, shared_turns};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::symbols::{Formula, Symbols};
use crate::program::passes::{Source, Step, Way};
use crate::program::{Program, Table};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Slide a window",
    text: "{effect}. From one {along} to the next, one target leaves the interval and one enters.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(
        program,
        context,
        "sliding window",
        |passes, symbols, table| {
            let slide = |way: &mut Way| {
                // A window reaches past the run, where a remainder may wrap.
                *way = window(symbols, table, way).filter(|_| passes.rings.is_empty())?;
                let label = context.model.moves[way.rule?].label();
                Some(format!(
                    "the targets of `{label}` are an interval of an earlier row, whose best takes constant time per position"
                ))
            };
            passes
                .passes
                .iter_mut()
                .flatten()
                .filter_map(slide)
                .collect()
        },
    )
}

fn window(symbols: &mut Symbols, table: &Table, way: &Way) -> Option<Way> {
    let ([at], 1, true) = (&long_loops(way)[..], way.loops().count(), way.leaves_row) else {
        return None;
    };
    let place = table.order.point(&symbols.state()).pop()?;
    let mut shared =
        shared_turns(symbols, way, *at, &table.order.along_row(), &place).find(slides)?;
    let (leaving, entering): (Vec<_>, Vec<_>) = shared.moving.iter().partition(|end| end.2 < 0);
    let oldest = shared.turn_at(&leaving[0].1, 0);

    let widths: Vec<Affine> = entering
        .iter()
        .map(|end| end.1.replace(shared.sym, &oldest) + 1)
        .collect();
    let width = widths
        .into_iter()
        .reduce(|a, b| symbols.formula(Formula::Min(a, b)))?;
    for end in shared.moving.iter().rev() {
        shared.turn.steps.remove(end.0);
    }
    let turn = Box::new(shared.turn.with(symbols, shared.sym, &oldest));
    shared
        .user
        .steps
        .push(Step::Guard(Cond::holds(width.clone() + -1)));
    Some(Way {
        source: Source::Window { turn, width },
        ..shared.user
    })
}

/// Whether each cell loses one turn and gains one, and no other end cuts the window. Then it is no wider than a row.
fn slides(shared: &SharedTurns) -> bool {
    let sign = |end: &(usize, Affine, i128)| end.1.factor(shared.sym) * end.2;
    let ends = shared
        .turn
        .guards()
        .filter(|cond| cond.rows().iter().any(|row| row.factor(shared.sym) != 0));
    matches!(shared.turn.source, Source::Cells { .. })
        // A turn is checked where it is the oldest, which is the last cell that has it.
        && shared.are_checks_steady
        && ends.count() == shared.moving.len()
        && shared.moving.iter().filter(|end| end.2 < 0).count() == 1
        && shared.moving.iter().all(|end| end.2.abs() == 1 && sign(end) == sign(&shared.moving[0]))
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    const TAKE: &str = "struct G(m: usize); state: (n, i); terminal: n == 0 => i; goal: margin; moves: for t in i..=i + m";

    #[test]
    fn an_interval_of_the_last_row_slides() {
        changes(
            "slide_in_pass",
            &format!("{TAKE} if i <= 9999 => (n - 1, t);"),
            &[" in turns("],
            &["running.slide("],
        );
    }

    #[test]
    fn one_that_an_edge_cuts_stays() {
        keeps(
            "slide_in_pass",
            &format!("{TAKE} if t <= 9999 => (n - 1, t);"),
        );
    }
}
