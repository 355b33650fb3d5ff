//! Keeps the best move so far along a line of cells, where each has the moves of the one before and a few more.
//!
//! ```text
//! for k in 1..=a {                      column[b] = column[b].max(-dp[a - 1][b]);
//!     best.add(-dp[a - k][b]);    =>    best.add(column[b]);
//! ```
//!
//! Along a row, the running best is one local. Across the rows it is a cell for each line, and both statements
//! are passes. Applied to one loop and then to the other, it covers a rectangle.

use super::context::{Context, Explanation};
use super::interchange::{improve, shift_loops};
use super::turns::{SharedTurns, long_loops, shared_turns};
use super::ways::hoist_guards;
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::steps::{Form, dot, negated, unit};
use crate::analyze::symbols::Symbols;
use crate::program::passes::{Line, Passes, Source, Step, Way};
use crate::program::{Program, Table};

/// The most turns that a cell adds to a running best along the row. Each is written out.
const MOST_NEW: i128 = 4;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Keep a running best",
    text: "{effect}. A cell has all the targets of the cell before it, so only the new ones need a look.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(
        program,
        context,
        "running best",
        |passes, symbols, table| {
            let mut effects = Vec::new();
            for mut pass in std::mem::take(&mut passes.passes) {
                let way = &pass[0];
                let label = way
                    .rule
                    .map(|rule| context.model.moves[rule].label())
                    .unwrap_or_default();
                if let Some(carried) = along_row(symbols, table, way) {
                    effects.push(format!(
                        "the moves `{label}` grow along a row, so their best is carried along"
                    ));
                    passes.scan.push(carried);
                    continue;
                }
                if let Some((line, user)) = across_rows(passes, symbols, table, way) {
                    let shape = if line.newest.is_carried() {
                        "rectangle"
                    } else {
                        "line"
                    };
                    effects.push(format!(
                        "the moves `{label}` grow from row to row, so their {shape} keeps its best"
                    ));
                    passes.lines.push(line);
                    pass = vec![user];
                }
                passes.passes.push(pass);
            }
            effects
        },
    )
}

/// `way` with its one loop as a running best along the row.
fn along_row(symbols: &mut Symbols, table: &Table, way: &Way) -> Option<Way> {
    let ([at], 1) = (&long_loops(way)[..], way.loops().count()) else {
        return None;
    };
    let place = table.order.point(&symbols.state()).pop()?;
    let mut all = shared_turns(symbols, way, *at, &table.order.along_row(), &place);
    let shared = all.find(|it| matches!(it.moving[..], [(_, _, 1..=MOST_NEW)]))?;
    let (place, end, slope) = &shared.moving[0];

    let newest = (0..*slope).rev().map(|room| {
        shared
            .turn
            .with(symbols, shared.sym, &shared.turn_at(end, room))
    });
    let newest = newest.collect();
    let mut older = Box::new(shared.turn);
    older.steps[*place] = Step::Guard(Cond::holds(end.clone() + -slope));
    Some(Way {
        source: Source::Carried { newest, older },
        ..shared.user
    })
}

/// A line that stands in for a loop of `way`, and the way that reads it.
fn across_rows(
    passes: &Passes,
    symbols: &mut Symbols,
    table: &Table,
    way: &Way,
) -> Option<(Line, Way)> {
    for at in long_loops(way) {
        for direction in directions(table, way, at) {
            let pivot = direction.iter().position(|&step| step != 0)?;
            let (place, change) = (
                &table.order.point(&symbols.state())[pivot],
                table.order.change(&direction),
            );
            for shared in shared_turns(symbols, way, at, &change, place).filter(|_| way.leaves_row)
            {
                let [(_, end, 1)] = &shared.moving[..] else {
                    continue;
                };
                let Some(guards) = entry_guards(symbols, table, &shared, &change) else {
                    continue;
                };
                let mut newest = shared
                    .turn
                    .with(symbols, shared.sym, &shared.turn_at(end, 0));
                hoist_guards(symbols, &mut newest);
                shift_loops(passes, symbols, &mut newest)?;
                let newest = along_row(symbols, table, &newest).unwrap_or(newest);

                let mut user = Way {
                    source: Source::Line(passes.lines.len()),
                    ..shared.user
                };
                user.steps.extend(guards);
                return Some((Line { direction, newest }, user));
            }
        }
    }
    None
}

/// The directions that cross the rows and are worth trying: that of the loop's targets, and each coordinate.
fn directions(table: &Table, way: &Way, at: usize) -> Vec<Form> {
    let axes = table.order.forms.len();
    let mut directions: Vec<Form> = Vec::new();
    if let (Source::Cells { parts, .. }, Step::Loop(turns)) = (&way.source, &way.steps[at]) {
        let point = table.order.point(&parts[0]);
        let step: Form = point.iter().map(|part| part.factor(turns.sym)).collect();
        directions.extend([negated(&step), step]);
    }
    directions.extend((0..axes).map(|axis| unit(axes, axis)));
    let is_short = |step: &Form| step.iter().all(|part| part.abs() <= MOST_NEW);
    directions.retain(|step| {
        step[..axes - 1].iter().find(|&&part| part != 0) == Some(&1) && is_short(step)
    });
    directions
}

/// Proves that a cell with any turn but its newest has the cell before it in the table, so that the line has seen
/// that turn. Returns the guards that reading the line then needs.
///
/// A side that questions move may let in earlier cells of a line after later ones. Those have no turn, and
/// must not read it.
fn entry_guards(
    symbols: &mut Symbols,
    table: &Table,
    shared: &SharedTurns,
    change: &[i128],
) -> Option<Vec<Step>> {
    let (sym, end) = (shared.sym, &shared.moving[0].1);
    let inner: Vec<_> = shared.turn.loops().map(|it| it.1.sym).collect();
    let is_bound = |row: &&Affine| {
        !inner
            .iter()
            .any(|&it| symbols.mentions(&row.without(sym), it))
    };
    let rows = shared.turn.steps.iter().filter_map(|step| match step {
        Step::Guard(Cond::Holds(row)) => Some(row),
        _ => None,
    });
    let rows: Vec<&Affine> = rows.filter(is_bound).collect();

    let sides = table.sides.iter().map(|side| &side.bound);
    let known = sides.clone().filter_map(|side| side.condition(symbols));
    let guards = rows
        .iter()
        .map(|&row| row.clone())
        .chain([end.clone() + -1]);
    let known: Vec<Cond> = known.chain(guards.map(Cond::holds)).collect();
    let (fuel, mut may_move) = (Fuel::new(), false);
    for side in sides.filter(|side| dot(&side.form, change) < 0) {
        let before = Affine::combine(&side.form, &symbols.state()) + -dot(&side.form, change);
        let is_inside = Cond::at_most(&before, side.limit.as_ref()?);
        Prover::new(symbols, &fuel, Types::Signs)
            .implies(&known, &is_inside)
            .then_some(())?;
        may_move |= !side.fixed;
    }

    let newest = shared.turn_at(end, 0);
    let far_ends = rows
        .iter()
        .filter(|row| may_move && row.factor(sym) * end.factor(sym) < 0);
    Some(
        far_ends
            .map(|row| Step::Guard(Cond::holds(row.replace(sym, &newest))))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_rook_has_a_best_for_its_row_and_for_each_column() {
        let rules =
            "state: (a, b); moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);";
        changes(
            "running_best",
            rules,
            &[],
            &["running.lines_mut(0, ", "running.resume(0, "],
        );
    }

    #[test]
    fn two_loops_cover_a_rectangle() {
        let rules = "state: (n, a, b); gain: i + j; moves: for i in 0..=a for j in 0..=b => try (n - 1, i, j);";
        changes(
            "running_best",
            rules,
            &[],
            &["running.lines_mut(0, ", "running.resume(0, "],
        );
    }

    #[test]
    fn a_gain_that_mixes_both_positions_stays() {
        keeps(
            "running_best",
            "state: (a, b); moves: for k in 1..=a => (a - k, b); gain: k * b * a;",
        );
    }
}
