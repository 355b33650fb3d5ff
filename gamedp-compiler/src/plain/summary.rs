//! The recurrence in symbols, as a comment above the game.

use super::layout::comment;
use crate::check::model::Model;
use crate::words::rules::{ending, formula, qualifier, show};

fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<String>>().join(separator)
}

pub(super) fn summary(model: &Model) -> String {
    let variables = (0..model.variables.len()).map(|index| model.variable_name(index));
    let head = format!("V({}) =", list(variables, ", "));
    let endings = model.terminals.iter().chain(&model.stuck);
    let endings =
        endings.map(|it| format!("{head} {}  if {}", ending(model.goal, it), show(&it.cond)));

    let operator = |minimises: &bool| if *minimises { "min" } else { "max" };
    let names = model.players.iter().flat_map(|players| &players.names);
    let operator = match model.minimises() {
        Some([only]) => operator(only).to_owned(),
        Some(both) => list(
            both.iter()
                .zip(names)
                .map(|(it, name)| format!("{} for {name},", operator(it))),
            " ",
        ),
        None => model.goal.operator.to_owned(),
    };
    let moves = model.moves.iter().map(|rule| {
        let name = rule
            .name
            .as_ref()
            .map_or("-".to_owned(), |name| format!("{name}:"));
        format!(
            "    {name} {}  {}",
            formula(model, rule),
            list(rule.qualifiers.iter().map(qualifier), " ")
        )
    });
    let lines = endings
        .chain([format!("{head} {operator} of")])
        .chain(moves);
    lines.map(|line| comment(&line) + "\n").collect()
}
