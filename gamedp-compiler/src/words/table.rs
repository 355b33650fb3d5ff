//! The bottom-up plan in words.

use super::formula::Words;
use super::{Label, Text, reasons};
use crate::analyze::polytope::HalfSpace;
use crate::analyze::steps::negated;
use crate::check::model::Model;
use crate::goals::Goal;
use crate::plan::Plan;
use crate::plan::table::{Cell, LineState, Table};

pub(super) fn bottom_up(model: &Model, plan: &Plan, table: &Table) -> Text {
    let mut text = Text::new("bottom-up");
    let words = Words {
        model,
        symbols: &table.symbols,
    };

    text.add(Label::Table, cells(&words, table));

    let forms = table.order.forms.iter();
    let order: Vec<String> = forms.map(|form| direction(&words, form)).collect();
    text.add(Label::Order, format!("by {}", order.join(", then by ")));
    text.add(Label::Cost, cost(model, table));

    let mut why = "every move leads to a cell that comes earlier".to_owned();
    if !table.assumed.is_empty() {
        let amounts = table.assumed.iter().map(|it| it.trim_start_matches('&'));
        let amounts: Vec<&str> = amounts.collect();
        let verb = if amounts.len() == 1 { "is" } else { "are" };
        let amounts = amounts.join("` and `");
        why += &format!(", given that `{amounts}` {verb} positive, which the fill checks");
    }
    text.add(Label::Why, why);

    if !table.forced {
        let line = "search instead: a question that reaches few of the cells is searched; \
                    `Solver::engine` tells which answered";
        text.add(Label::Uses, line);
    }
    for line in optimisations(&words, table) {
        text.add(Label::Uses, line);
    }

    for blocked in &table.blocked {
        if let Some(line) = reasons::blocked(model, plan, table, blocked) {
            text.add(Label::Blocked, line);
        }
    }
    text
}

fn cells(words: &Words<'_>, table: &Table) -> String {
    let half_spaces = table.half_spaces.iter();
    let sides: Vec<String> = half_spaces.map(|it| side(words, it)).collect();
    let cells = format!("a cell for each position with {}", sides.join(", "));
    if table.half_spaces.iter().all(|it| it.fixed) {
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

fn direction(words: &Words<'_>, form: &[i128]) -> String {
    let falls = form.iter().all(|&factor| factor <= 0);
    let way = if falls { "falling" } else { "rising" };
    format!("{way} {}", coordinate(words, form))
}

fn optimisations(words: &Words<'_>, table: &Table) -> Vec<String> {
    let mut lines = masks(words, table);
    if let Some(window) = &table.window {
        lines.push(format!(
            "rolling window: a move goes back at most `{}` in the order, and `value_at` keeps no \
             more",
            words.affine(window)
        ));
    }

    if !table.planes.is_empty() {
        let small = table.order.forms[table.row() + 1..].iter();
        let small: Vec<String> = small.map(|form| coordinate(words, form)).collect();
        lines.push(format!(
            "planes: each row has {} planes, one for each value of {}, so that rows stay long",
            table.plane_count(),
            small.join(" and ")
        ));
    }

    lines.extend(cell(words, table));
    lines.extend(sliding_moves(words.model, table).map(|name| {
        let time = if words.model.goal == Goal::Grundy {
            "amortised logarithmic time per position, by a tree if the interval jumps"
        } else {
            "amortised constant time per position, while its ends move one way"
        };
        format!(
            "sliding window: the targets of `{name}` are an interval, whose {} is kept up in {time}",
            words.model.goal.summary
        )
    }));
    lines
}

/// A coordinate, whichever way it runs.
fn coordinate(words: &Words<'_>, form: &[i128]) -> String {
    if form.iter().all(|&factor| factor <= 0) {
        words.form(&negated(form))
    } else {
        words.form(form)
    }
}

fn masks(words: &Words<'_>, table: &Table) -> Vec<String> {
    let mut lines = Vec::new();
    for &mask in &table.masks {
        lines.push(format!(
            "mask order: the moves only set bits of `{}` or only clear them, which the fill checks",
            words.variable(mask)
        ));
    }
    if let Some(source) = &table.source {
        lines.push(format!(
            "one start: the rules call your code, so only the position `{}`, from which play \
             reaches every cell, gets the table; any other is searched",
            words.affine(source)
        ));
    }
    lines
}

fn cell(words: &Words<'_>, table: &Table) -> Vec<String> {
    let mut lines = Vec::new();
    match &table.cell {
        Cell::Checked => {}
        Cell::Passes(passes) => {
            let along = coordinate(words, &table.order.forms[passes.row]);
            lines.push(format!(
                "vector code: each move is one loop over the cells that differ in {along}, with \
                 SIMD, in the narrowest lanes that cannot overflow"
            ));
            let line = "running best: each line keeps the best move along it, in place of a loop over its cells";
            lines.extend(passes.rays.first().map(|_| line.to_owned()));
        }
        Cell::Stencil { tiled, .. } => {
            let level = coordinate(words, &table.order.forms[0]);
            lines.push(format!(
                "vector code: cells of equal {level} are filled with SIMD, in the narrowest lanes \
                 that cannot overflow"
            ));
            let line = "cache tiles: `value_at` carries four levels per pass in registers, a strip \
                        of the row in each lane";
            lines.extend(tiled.then(|| line.to_owned()));
        }
        Cell::Rays { rays, keep } => {
            let summary = match keep {
                LineState::BestOutcome => "line flags: each line keeps its best outcome, a byte",
                LineState::Nimbers => {
                    "incremental mex: each line keeps the set of its values, a bit each"
                }
            };
            lines.push(format!("{summary}, in place of a loop over its cells"));

            let line =
                "fixed steps: the moves that go one distance read their cells beside the lines";
            lines.extend((!rays.steps.is_empty()).then(|| line.to_owned()));
        }
    }
    lines
}

/// The labels of the moves whose loops a sliding window stands in for.
fn sliding_moves<'a>(model: &'a Model, table: &'a Table) -> impl Iterator<Item = String> + 'a {
    let has_rays = matches!(table.cell, Cell::Rays { .. });
    let rules = 0..model.moves.len();
    rules
        .filter(move |&rule| !has_rays && !table.is_ray(Some(rule)) && table.pieces(rule).is_some())
        .map(|rule| model.moves[rule].label().to_string())
}

fn cost(model: &Model, table: &Table) -> String {
    let cost = &table.cost;
    let masks = table.masks.len();
    let has_tree = model.goal == Goal::Grundy && sliding_moves(model, table).next().is_some();
    let times_moves = cost.times_moves && cost.per_cell.is_some();

    let time = match cost.per_cell {
        Some(per_cell) => {
            let most = if cost.is_upper_bound { "at most " } else { "" };
            let others = [(times_moves, "m"), (has_tree, "log n")];
            format!(
                "{most}{} time",
                growth(masks, cost.cells + per_cell, &others)
            )
        }
        None => {
            let cells = growth(masks, cost.cells, &[]);
            format!("an unknown time for each of {cells} cells, as their loops vary in length,")
        }
    };
    let memory = growth(masks, cost.memory, &[(cost.times_window, "w")]);

    let has_side = cost.cells + cost.per_cell.unwrap_or(0) > 0 || has_tree;
    let legend = chosen(&[
        (masks > 0, "bits is the width of a mask"),
        (has_side, "n is the table's side"),
        (times_moves, "m is the number of moves"),
        (cost.times_window, "w is the window"),
    ]);
    let link = if legend.is_empty() { "" } else { ", where " };
    format!(
        "{time} and {memory} memory for `value_at`{link}{}",
        legend.join(", ")
    )
}

/// An order of growth, with those of the `others` factors that apply.
fn growth(masks: usize, exponent: usize, others: &[(bool, &str)]) -> String {
    let bits = format!("{}^bits", 1 << masks);
    let power = format!("n^{exponent}");
    let sides = [
        (masks > 0, &*bits),
        (exponent == 1, "n"),
        (exponent > 1, &*power),
    ];

    let factors = [chosen(&sides), chosen(others)].concat();
    if factors.is_empty() {
        "O(1)".to_owned()
    } else {
        format!("O({})", factors.join(" "))
    }
}

fn chosen<'a>(options: &[(bool, &'a str)]) -> Vec<&'a str> {
    let applying = options.iter().filter(|option| option.0);
    applying.map(|option| option.1).collect()
}
