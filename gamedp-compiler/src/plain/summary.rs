//! The recurrence in symbols, as a comment above the game.

use super::Printer;
use super::code::list;
use crate::words;

impl Printer<'_> {
    pub(super) fn summary(&mut self) {
        let model = self.model;
        let head = format!(
            "V({}) =",
            list((0..model.variables.len()).map(|index| model.variable_name(index)))
        );
        for terminal in model.terminals.iter().chain(&model.stuck) {
            let value = words::rules::ending(model.goal, terminal);
            self.out.comment(&format!(
                "{head} {value}  if {}",
                words::rules::show(&terminal.cond)
            ));
        }

        let operator = |minimises: &bool| if *minimises { "min" } else { "max" };
        let names = model.players.iter().flat_map(|players| &players.names);
        let operator = match model.minimises() {
            Some([only]) => operator(only).to_owned(),
            Some(both) => {
                list(
                    both.iter()
                        .zip(names)
                        .map(|(it, name)| format!("{} for {name}", operator(it))),
                ) + ","
            }
            None => model.goal.operator.to_owned(),
        };
        self.out.comment(&format!("{head} {operator} of"));
        for rule in &model.moves {
            let name = rule
                .name
                .as_ref()
                .map_or("-".to_owned(), |name| format!("{name}:"));
            let qualifiers: Vec<String> = rule
                .qualifiers
                .iter()
                .map(words::rules::qualifier)
                .collect();
            self.out.comment(&format!(
                "    {name} {}  {}",
                words::rules::formula(model, rule),
                qualifiers.join(" ")
            ));
        }
    }
}
