//! Fills the table by diagonals, so that no cell of a row needs another of that row.
//!
//! ```text
//! for i in (..).rev() {                    for len in .. {
//!     for j in i.. {                 =>        for i in .. {
//!         reads (i + 1, j), (i, j - 1)             reads (len - 1, i + 1), (len - 1, i)
//! ```
//!
//! The processor can then work on several cells at once, and so can threads. The same order may let
//! windows slide along the rows, or let the table keep fewer levels.

use super::context::{Context, Explanation};
use super::interchange;
use crate::analyze::affine::Affine;
use crate::analyze::order::Basis;
use crate::analyze::phrase::Words;
use crate::analyze::steps::{Form, unit};
use crate::analyze::symbols::Formula;
use crate::analyze::windows::{Windows, windows};
use crate::check::model::Model;
use crate::program::{Fill, Program};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Fill by diagonals",
    text: "{effect}, so those make a row in which no cell needs another. The table is now filled {order}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let model = context.model;
    let fill = program
        .fill
        .as_mut()
        .filter(|fill| fill.table.source.is_none())?;
    let order = diagonal(fill).filter(|order| {
        order.forms[..order.decisive] != fill.table.order.forms[..order.decisive]
    })?;
    let sides = fill.geometry.half_spaces(&order).ok()?;
    pays(model, fill, &order).then_some(())?;

    let words = Words {
        model,
        symbols: fill.symbols(),
    };
    let forms = order.forms[..order.decisive].iter();
    let level = forms
        .map(|form| words.coordinate(form))
        .collect::<Vec<String>>()
        .join(" and ");
    fill.table.order = order;
    fill.table.set_sides(sides);
    program.applied(
        "skew",
        format!("no move stays among the cells of equal {level}"),
    );
    Some(())
}

/// An order in which every move leaves its row, and whose rows are long.
fn diagonal(fill: &Fill) -> Option<Basis> {
    let (table, variables) = (&fill.table, fill.table.order.forms.len());
    let units = (0..variables).map(|index| unit(variables, index));
    let small: Vec<Form> = units.filter(|form| table.is_small(form)).collect();
    table
        .sides
        .iter()
        .all(|side| !side.is_pinned)
        .then_some(())?;

    // Only the last two long coordinates are skewed. With a third, a thin table would have far more empty rows than cells.
    let outer = table
        .order
        .forms
        .get(..(variables - small.len()).checked_sub(2)?)?;
    let needs_it = table.order.decisive == variables && fill.geometry.has_constant_steps();
    (outer.is_empty() || (needs_it && !outer.iter().any(|form| table.is_small(form))))
        .then_some(())?;

    let forms = [
        outer.to_vec(),
        vec![fill.geometry.falling_form(outer)?],
        small,
    ]
    .concat();
    Some(Basis {
        decisive: outer.len() + 1,
        ..Basis::complete(&forms, variables)?
    })
}

fn pays(
    model: &Model,
    Fill {
        table, geometry, ..
    }: &mut Fill,
    order: &Basis,
) -> bool {
    let crosses_rows = |found: &Windows| found.lines().any(|line| line.direction[0] != 0);
    let before = windows(model, &mut geometry.reading, &table.order);
    if before.lines().next().is_some() {
        // Where every window slides along a row, one at a time is enough.
        let after = windows(model, &mut geometry.reading, order);
        let are_all_kept = after.lines().count() >= before.lines().count();
        return are_all_kept && crosses_rows(&before) && !crosses_rows(&after);
    }

    let rolls = [&table.order, order].map(|order| geometry.reach(order, &|_| true).is_some());
    // A diagonal of a matrix touches a new line of the cache at each cell.
    let symbols = &geometry.reading.symbols;
    let varies = |index: &&Affine| !symbols.deps(index).is_empty();
    let reads_matrix = symbols.formulas().any(|formula| matches!(formula, Formula::Load(place) if place.indices().filter(varies).count() > 1));
    let is_vector = geometry.has_constant_steps() || interchange::may_apply(model, geometry);
    rolls == [false, true] || (is_vector && !reads_matrix)
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn an_interval_is_filled_by_its_length() {
        let rules = "state: (i, j); moves: (i + 1, j), (i, j - 1); gain: 1; terminal: i == j;";
        changes(
            "skew",
            rules,
            &["variable::<usize>(-x0)"],
            &["variable::<usize>(x0 + x1)"],
        );
    }

    #[test]
    fn rows_that_are_independent_stay() {
        keeps(
            "skew",
            "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 1);",
        );
    }
}
