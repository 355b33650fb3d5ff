//! One position's recurrence, in symbols and then in numbers.

use super::diagram::{Edge, Node, Way};
use super::recorder::Absent;
use super::text::{columns, shorten};
use crate::base::outline::{MoveText, Outline};
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::goal::{NO_GAIN, Notation};
use std::fmt;

/// The most moves that get a row: about two screens.
pub(crate) const MOST_ROWS: usize = 100;
/// The most terms that an equation spells out, which is about a line. Past it, each distinct value
/// stands once.
const MOST_TERMS: usize = 12;
/// The most bare values in an equation. Each is about a quarter as long as a term.
const MOST_VALUES: usize = 4 * MOST_TERMS;
/// The most characters of a position: enough for a board of 10 by 10.
const WIDEST: usize = 120;

/// How a position gets its value. Print it.
#[derive(Clone, Debug)]
pub struct Explanation(String);

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What combines the moves of `player`.
fn operator(outline: &Outline, goal: &Notation, player: Player) -> &'static str {
    if outline.is_minimiser(player) {
        "min"
    } else {
        goal.operator
    }
}

/// The game's recurrence in symbols, a line for each terminal entry and each move.
pub(crate) fn recurrence(outline: &Outline, goal: &Notation) -> Vec<String> {
    let head = format!("V({}) =", outline.names().join(", "));
    let mut lines = Vec::new();

    for (condition, value) in outline.terminals {
        lines.push(format!("{head} {value}  if {condition}"));
    }
    if let Some(value) = outline.stuck {
        lines.push(format!("{head} {value}  if there is no move"));
    }

    let row = |rule: &MoveText| {
        let name = if rule.named {
            format!("  {}:", rule.name)
        } else {
            "  -".to_owned()
        };
        vec![name, rule.formula.to_owned(), rule.qualifiers.join(" ")]
    };
    let rows: Vec<Vec<String>> = outline.moves.iter().map(row).collect();
    let operator = |player| operator(outline, goal, player);
    lines.push(match outline.players {
        [first, second] if outline.has_common_score() => format!(
            "{head} {} for {first}, and {} for {second}, of",
            operator(Player::First),
            operator(Player::Second)
        ),
        _ => format!("{head} {} of", operator(Player::First)),
    });
    lines.extend(columns(&rows, |_| false));

    if outline.forever {
        lines.push(format!(
            "{head} draw  if neither player can force an end that wins"
        ));
    }
    lines
}

/// What a move yields, with its numbers filled in.
pub(crate) fn term(outline: &Outline, goal: &Notation, edge: &Edge) -> String {
    let gain = goal.show_gain(edge.gain);
    let mut next = goal.show(edge.next);
    if edge.targets.len() > 1 {
        let parts = edge.targets.iter().take(MOST_VALUES);
        let mut parts: Vec<String> = parts.map(|arrow| goal.show(arrow.value)).collect();
        if edge.targets.len() > MOST_VALUES {
            parts.push("...".to_owned());
        }
        next = match edge.way {
            Way::Split => parts.join(" ^ "),
            _ if outline.is_minimiser(Player::First) => format!("max({})", parts.join(", ")),
            _ => format!("min({})", parts.join(", ")),
        };
    }

    if edge.way == Way::Next {
        (goal.passed)(&gain, &next)
    } else if goal.has_gains && edge.gain != NO_GAIN {
        goal.kept(&gain, &next)
    } else {
        next
    }
}

/// The operands of a position's equation.
fn terms(outline: &Outline, goal: &Notation, node: &Node) -> Vec<String> {
    if node.moves.len() <= MOST_TERMS {
        return node
            .moves
            .iter()
            .map(|edge| term(outline, goal, edge))
            .collect();
    }

    let mut worths: Vec<_> = node.moves.iter().map(|edge| edge.worth).collect();
    worths.sort_unstable_by_key(|worth| (worth.mover, worth.opponent));
    worths.dedup();

    let mut values: Vec<String> = worths.into_iter().map(|worth| goal.show(worth)).collect();
    if values.len() > MOST_VALUES {
        values.splice(
            2 * MOST_TERMS..values.len() - MOST_TERMS,
            ["...".to_owned()],
        );
    }
    values
}

/// How `node` gets its value, in one line.
pub(crate) fn equation(outline: &Outline, goal: &Notation, node: &Node) -> String {
    let head = format!("V({})", shorten(&node.parts.join(", "), WIDEST));
    let value = goal.show(node.value);

    if let Some(entry) = node.entry {
        let (condition, result) = outline.terminals[entry];
        return format!("{head} = {value}, by the terminal entry `{condition} => {result}`");
    }
    if node.moves.is_empty() {
        let entry = outline
            .stuck
            .map(|result| format!(", by the terminal entry `stuck => {result}`"))
            .unwrap_or_default();
        return format!("{head} = {value}{entry}: there is no move");
    }

    let mut terms = terms(outline, goal, node);
    if node.more {
        terms.push("...".to_owned());
    }
    let endless = outline.forever && node.outcome == Outcome::Draw;
    let note = if endless {
        ": neither player can force a win"
    } else {
        ""
    };
    format!(
        "{head} = {}({}) = {value}{note}",
        operator(outline, goal, node.mover),
        terms.join(", ")
    )
}

/// The guards of a move, without its loops and `let`s.
fn guard(outline: &Outline, rule: usize) -> String {
    let qualifiers = outline.moves[rule].qualifiers.iter();
    let guards: Vec<&str> = qualifiers
        .filter_map(|text| text.strip_prefix("if ").or(text.strip_prefix("while ")))
        .collect();
    if guards.is_empty() {
        "-".to_owned()
    } else {
        guards.join(", ")
    }
}

/// A row for each move of `node`, with the absent ones in their places.
fn rows(outline: &Outline, goal: &Notation, node: &Node, absent: &[Absent]) -> Vec<String> {
    let absent_after = |count: usize| {
        let here = absent.iter().filter(move |absent| absent.after == count);
        here.map(|absent| {
            vec![
                format!("  {}", absent.name),
                guard(outline, absent.rule),
                format!("none: {}", absent.why),
            ]
        })
    };

    let heading = ["  move", "guard", "target", "gain", "next", "yields"];
    let mut rows = vec![heading.map(str::to_owned).to_vec()];
    for (at, edge) in node.moves.iter().enumerate() {
        let mark = if node.best == Some(at) { '>' } else { ' ' };
        let gain = if goal.has_gains {
            goal.show_gain(edge.gain)
        } else {
            "-".to_owned()
        };
        rows.extend(absent_after(at));
        rows.push(vec![
            format!("{mark} {}", edge.name),
            guard(outline, edge.rule),
            shorten(&edge.target(goal), WIDEST),
            gain,
            goal.show(edge.next),
            goal.show(edge.worth),
        ]);
    }
    rows.extend(absent_after(node.moves.len()));

    if rows.len() > 1 {
        columns(&rows, |column| column > 2)
    } else {
        Vec::new()
    }
}

impl Explanation {
    pub(crate) fn new(
        outline: &Outline,
        goal: &Notation,
        node: &Node,
        absent: &[Absent],
        skipped: &[usize],
    ) -> Self {
        let mut lines = recurrence(outline, goal);

        let position = outline.labelled(&shorten(&node.label, WIDEST));
        let legend = if node.best.is_some() {
            ", where > marks the best move"
        } else {
            ""
        };
        lines.push(format!("\nAt {position}{legend}:"));
        lines.extend(rows(outline, goal, node, absent));

        for &rule in skipped {
            let name = outline.moves[rule].name;
            lines.push(format!("  (other tries of `{name}` give no move either)"));
        }
        if node.more {
            lines.push(format!(
                "  (cut: only the first {MOST_ROWS} moves and the best one are shown)"
            ));
        }

        lines.push(equation(outline, goal, node));
        Self(lines.join("\n"))
    }
}
