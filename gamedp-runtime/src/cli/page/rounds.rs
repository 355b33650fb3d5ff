//! The rounds of policy iteration, as the page's data.

use super::values::{number, texts};
use crate::views::diagram::Diagram;
use crate::views::iterate::{Iteration, Method};
use crate::views::text::json_list;

/// The most rounds, and the most changes in all of them. They keep the rounds from outweighing the
/// game.
const MOST_ROUNDS: usize = 200;
const MOST_CHANGES: usize = 100_000;

/// For each round, the nodes that it changes; and whether those are all the rounds. `rounds.js`
/// gives the parts of a change their names.
pub(super) fn rounds(diagram: &Diagram) -> (Vec<String>, bool) {
    let mut iteration = Iteration::new(diagram, Method::Policy, None);
    let mut rounds = Vec::new();
    let mut changes = 0;
    // How many moves of each node's set the rounds so far have listed.
    let mut listed = vec![0; diagram.nodes.len()];

    while let Some(stage) = iteration.next(diagram) {
        if stage.number > MOST_ROUNDS || changes > MOST_CHANGES {
            return (rounds, false);
        }

        let mut round = Vec::new();
        for (at, listed) in listed.iter_mut().enumerate() {
            let added = &iteration.set(at)[*listed..];
            *listed += added.len();
            if stage.number == 0 || !added.is_empty() || stage.changed.binary_search(&at).is_ok() {
                let value = stage.values[at];
                round.push(json_list([
                    at.to_string(),
                    texts(value.digits().iter().map(String::as_str)),
                    number(stage.policy[at]),
                    value.distance().to_string(),
                    json_list(added.iter().map(usize::to_string)),
                ]));
            }
        }
        changes += round.len();
        rounds.push(json_list(round));
    }
    (rounds, true)
}
