//! The bottom-up plan in words.

use super::cost::Cost;
use super::text::{Label, Text};
use crate::analyze::phrase::Words;
use crate::analyze::polytope::HalfSpace;
use crate::analyze::steps::negated;
use crate::check::model::Model;
use crate::plan::Plan;
use crate::program::{Fill, Table};

pub(super) fn bottom_up(model: &Model, plan: &Plan, fill: &Fill) -> Text {
    let Fill {
        table, geometry, ..
    } = fill;
    let mut text = Text::new("bottom-up");
    let words = Words {
        model,
        symbols: fill.symbols(),
    };

    text.add(Label::Table, cells(&words, table));

    text.add(Label::Order, order(&words, table));
    text.add(
        Label::Cost,
        Cost::of(model, plan, fill).text(" for `value_at`"),
    );

    let mut why = "every move leads to a cell that comes earlier".to_owned();
    if !geometry.assumed.is_empty() {
        let amounts = geometry.assumed.iter().map(|it| it.trim_start_matches('&'));
        let amounts: Vec<&str> = amounts.collect();
        let verb = if amounts.len() == 1 { "is" } else { "are" };
        let amounts = amounts.join("` and `");
        why += &format!(", given that `{amounts}` {verb} positive, which the fill checks");
    }
    text.add(Label::Why, why);

    if !table.is_forced {
        let line = "search instead: a question that reaches few of the cells is searched; \
                    `Solver::engine` tells which answered";
        text.add(Label::Uses, line);
    }
    for line in masks(&words, fill) {
        text.add(Label::Uses, line);
    }

    text
}

fn cells(words: &Words<'_>, table: &Table) -> String {
    let half_spaces = table.sides.iter().map(|side| &side.bound);
    let sides: Vec<String> = half_spaces.map(|it| side(words, it)).collect();
    let cells = format!("a cell for each position with {}", sides.join(", "));
    if table.sides.iter().all(|it| it.bound.fixed) {
        return cells;
    }

    let variables = 0..words.model.variables.len();
    let names: Vec<String> = variables.map(|it| words.variable(it) + "'").collect();
    let asked = match &names[..] {
        [only] => only.clone(),
        _ => format!("({})", names.join(", ")),
    };
    format!("{cells}, where {asked} is the position asked about")
}

/// A half-space as an inequality, turned so that it has the fewest minus signs.
fn side(words: &Words<'_>, half_space: &HalfSpace) -> String {
    let last_factor = half_space.form.iter().rfind(|&&factor| factor != 0);
    let flipped = half_space.form.iter().all(|&factor| factor <= 0)
        || (half_space.fixed && last_factor < Some(&0));
    let (form, sign, relation, extreme) = if flipped {
        (negated(&half_space.form), -1, ">=", "min")
    } else {
        (half_space.form.clone(), 1, "<=", "max")
    };
    let asked = words.asked(&form);
    let form = words.form(&form);

    let limit = half_space.limit.as_ref();
    match limit.map(|limit| words.affine(&(limit * sign))) {
        Some(limit) if half_space.fixed => format!("{form} {relation} {limit}"),
        Some(limit) => format!("{form} {relation} {extreme}({limit}, {asked})"),
        None => format!("{form} {relation} {asked}"),
    }
}

pub(super) fn order(words: &Words<'_>, table: &Table) -> String {
    let forms = table.order.forms.iter();
    let order: Vec<String> = forms.map(|form| direction(words, form)).collect();
    format!("by {}", order.join(", then by "))
}

fn direction(words: &Words<'_>, form: &[i128]) -> String {
    let falls = form.iter().all(|&factor| factor <= 0);
    let way = if falls { "falling" } else { "rising" };
    format!("{way} {}", words.coordinate(form))
}

fn masks(words: &Words<'_>, fill: &Fill) -> Vec<String> {
    let mut lines = Vec::new();
    for &mask in &fill.geometry.masks {
        lines.push(format!(
            "mask order: the moves only set bits of `{}` or only clear them, which the fill checks",
            words.variable(mask)
        ));
    }
    if let Some(source) = &fill.table.source {
        lines.push(format!(
            "one start: the rules call your code, so only the position `{}`, from which play \
             reaches every cell, gets the table; any other is searched",
            words.affine(source)
        ));
    }
    lines
}
