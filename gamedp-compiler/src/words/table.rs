//! The bottom-up plan in words.

use super::formula::Words;
use super::{Label, Text, reasons};
use crate::analyze::polytope::HalfSpace;
use crate::analyze::steps::negated;
use crate::check::model::Model;
use crate::plan::Plan;
use crate::plan::table::{Cell, Table};

pub(super) fn bottom_up(model: &Model, plan: &Plan, table: &Table) -> Text {
    let mut text = Text::new("bottom-up");
    let words = Words {
        model,
        symbols: &table.symbols,
    };

    let sides: Vec<String> = table
        .half_spaces
        .iter()
        .map(|half_space| side(&words, half_space))
        .collect();
    let cells = format!("a cell for each position with {}", sides.join(", "));
    text.add(Label::Table, cells);

    let forms = table.order.forms.iter();
    let order: Vec<String> = forms.map(|form| direction(&words, form)).collect();
    text.add(Label::Order, format!("by {}", order.join(", then by ")));
    text.add(Label::Cost, cost(table));

    let mut why = "every move leads to a cell that comes earlier".to_owned();
    if !table.assumed.is_empty() {
        let amounts = table.assumed.join("`, `");
        why += &format!(", given that `{amounts}` is positive, which the fill checks");
    }
    text.add(Label::Why, why);

    for line in optimisations(&words, table) {
        text.add(Label::Uses, line);
    }
    for blocked in &table.blocked {
        text.add(Label::Blocked, reasons::blocked(model, plan, blocked));
    }
    text
}

/// A half-space as an inequality, turned so that it has the fewest minus signs.
fn side(words: &Words<'_>, half_space: &HalfSpace) -> String {
    let last_factor = half_space.form.iter().rfind(|&&factor| factor != 0);
    let flipped = half_space.form.iter().all(|&factor| factor <= 0)
        || (half_space.fixed && last_factor < Some(&0));
    let (form, sign, relation, extreme) = if flipped {
        (words.form(&negated(&half_space.form)), -1, ">=", "min")
    } else {
        (words.form(&half_space.form), 1, "<=", "max")
    };

    let limit = half_space.limit.as_ref();
    match limit.map(|limit| words.affine(&(limit * sign))) {
        Some(limit) if half_space.fixed => format!("{form} {relation} {limit}"),
        Some(limit) => format!("{form} {relation} {extreme}({limit}, the question's)"),
        None => format!("{form} {relation} the question's"),
    }
}

fn direction(words: &Words<'_>, coordinate: &[i128]) -> String {
    if coordinate.iter().all(|&factor| factor <= 0) {
        format!("falling {}", words.form(&negated(coordinate)))
    } else {
        format!("rising {}", words.form(coordinate))
    }
}

fn optimisations(words: &Words<'_>, table: &Table) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(window) = &table.window {
        lines.push(format!(
            "rolling window: a move goes back at most `{}` in the order, and `value_at` keeps no \
             more",
            words.affine(window)
        ));
    }

    match &table.cell {
        Cell::Checked => {}
        Cell::Passes(passes) => {
            let along = words.form(&table.order.forms[passes.row]).replace('-', "");
            lines.push(format!(
                "vector code: each move is one loop over the cells that differ in {along}, with \
                 SIMD, in the narrowest lanes that cannot overflow"
            ));
        }
        Cell::Stencil { tiled, .. } => {
            let level = words.form(&table.order.forms[0]);
            lines.push(format!(
                "vector code: cells of equal {level} are filled with SIMD, in the narrowest lanes \
                 that cannot overflow"
            ));
            let line = "cache tiles: `value_at` carries four levels per pass in registers, a strip \
                        of the row in each lane";
            lines.extend(tiled.then(|| line.to_owned()));
        }
        Cell::Rays { .. } => {
            let line = "incremental mex: each line keeps the set of its values, a bit each, in \
                        place of a sliding window or a loop";
            lines.push(line.to_owned());
            return lines;
        }
    }

    for (index, rule) in words.model.moves.iter().enumerate() {
        if table.pieces(index).is_some() {
            lines.push(format!(
                "sliding window: the targets of `{}` are an interval, whose {} is kept up in \
                 constant time per position",
                rule.label(),
                words.model.goal.summary
            ));
        }
    }
    lines
}

fn cost(table: &Table) -> String {
    let cost = &table.cost;
    let when = |applies: bool, words: &'static str| if applies { words } else { "" };

    let most = when(cost.is_upper_bound, "at most ");
    let moves = when(cost.times_moves, " times the moves that the inputs give");
    let bits = when(
        matches!(table.cell, Cell::Rays { .. }),
        ", 64 values to a step,",
    );
    let window = when(cost.times_window, " times the window");
    format!(
        "{most}{} time{moves}{bits} and {} memory{window} for `value_at`, where n is the table's \
         side",
        power(cost.time),
        power(cost.memory)
    )
}

fn power(exponent: usize) -> String {
    match exponent {
        0 => "O(1)".to_owned(),
        1 => "O(n)".to_owned(),
        _ => format!("O(n^{exponent})"),
    }
}
