//! One position's recurrence, in symbols and then in numbers.

use super::diagram::{Edge, Node, Way};
use super::record::Absent;
use super::text::{columns, shorten};
use crate::base::outline::Outline;
use crate::base::value::Outcome;
use crate::goal::{Kind, NO_GAIN};
use std::fmt;

/// The most moves that get a row.
pub(crate) const MOST_ROWS: usize = 100;
/// The most terms that an equation spells out, and the most characters of a position in a row.
const MOST_TERMS: usize = 12;
const WIDEST: usize = 120;

/// How a position gets its value. Print it.
#[derive(Clone, Debug)]
pub struct Explanation(String);

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn operator(kind: Kind) -> &'static str {
    match kind {
        Kind::Outcome => "any",
        Kind::Margin | Kind::Totals => "max",
        Kind::Grundy => "mex",
    }
}

/// The game's recurrence in symbols, a line for each terminal entry and each move.
pub(crate) fn recurrence(outline: &Outline, kind: Kind) -> Vec<String> {
    let head = format!("V({}) =", outline.names().join(", "));
    let mut lines: Vec<String> = outline
        .terminals
        .iter()
        .map(|(cond, value)| format!("{head} {value}  if {cond}"))
        .collect();
    lines.extend(
        outline
            .stuck
            .map(|value| format!("{head} {value}  if there is no move")),
    );
    lines.push(format!("{head} {} of", operator(kind)));
    let row = |own: &crate::base::outline::MoveText| {
        let name = if own.named {
            format!("{}:", own.name)
        } else {
            "-".to_owned()
        };
        vec![
            format!("  {name}"),
            own.formula.to_owned(),
            own.qualifiers.join(" "),
        ]
    };
    lines.extend(columns(
        &outline.moves.iter().map(row).collect::<Vec<Vec<String>>>(),
        |_| false,
    ));
    lines.extend(
        outline
            .forever
            .then(|| format!("{head} draw  if neither player can force an end that wins")),
    );
    lines
}

/// What a move yields, with its numbers filled in.
pub(crate) fn term(kind: Kind, edge: &Edge) -> String {
    let (gain, next) = (kind.show_gain(edge.gain), kind.show(edge.next));
    let operand = if edge.next.mover < 0 && kind == Kind::Margin {
        format!("({next})")
    } else {
        next.clone()
    };
    match (kind, edge.way) {
        (Kind::Grundy, _) if edge.targets.len() > 1 => {
            let parts = edge
                .targets
                .iter()
                .take(4 * MOST_TERMS)
                .map(|arrow| kind.show(arrow.value));
            let rest = (edge.targets.len() > 4 * MOST_TERMS).then(|| "...".to_owned());
            parts.chain(rest).collect::<Vec<String>>().join(" ^ ")
        }
        (Kind::Outcome, Way::Next) => format!("not {next}"),
        (Kind::Grundy | Kind::Outcome, _) => next,
        (Kind::Margin, Way::Next) => format!("{gain} - {operand}"),
        (Kind::Totals, Way::Next) => format!("{gain} + swap{next}"),
        _ if edge.gain == NO_GAIN => next,
        _ => format!("{gain} + {operand}"),
    }
}

/// How `node` gets its value, in one line.
pub(crate) fn equation(outline: &Outline, kind: Kind, node: &Node) -> String {
    let (head, value) = (
        format!("V({})", shorten(&node.parts.join(", "), WIDEST)),
        kind.show(node.value),
    );
    if let Some(entry) = node.entry {
        let (cond, own) = outline.terminals[entry];
        return format!("{head} = {value}, by the terminal entry `{cond} => {own}`");
    }
    if node.moves.is_empty() {
        let entry = outline
            .stuck
            .map(|own| format!(", by the terminal entry `stuck => {own}`"))
            .unwrap_or_default();
        return format!("{head} = {value}{entry}: there is no move");
    }
    let mut terms: Vec<String> = node.moves.iter().map(|edge| term(kind, edge)).collect();
    if terms.len() > MOST_TERMS {
        let mut worths: Vec<(i64, i64)> = node
            .moves
            .iter()
            .map(|edge| (edge.worth.mover, edge.worth.opponent))
            .collect();
        worths.sort_unstable();
        worths.dedup();
        terms = worths
            .into_iter()
            .map(|(mover, opponent)| kind.show(crate::Totals { mover, opponent }))
            .collect();
    }
    if terms.len() > 4 * MOST_TERMS {
        terms.splice(2 * MOST_TERMS..terms.len() - MOST_TERMS, ["...".to_owned()]);
    }
    terms.extend(node.more.then(|| "...".to_owned()));
    let endless = outline.forever && kind.outcome(node.value) == Outcome::Draw;
    let note = if endless {
        ": neither player can force a win"
    } else {
        ""
    };
    format!(
        "{head} = {}({}) = {value}{note}",
        operator(kind),
        terms.join(", ")
    )
}

/// The guards of a move, without its loops and `let`s.
fn guard(outline: &Outline, rule: usize) -> String {
    let qualifiers = outline.moves[rule].qualifiers.iter();
    let guards: Vec<&str> = qualifiers
        .filter_map(|own| own.strip_prefix("if ").or(own.strip_prefix("while ")))
        .collect();
    if guards.is_empty() {
        "-".to_owned()
    } else {
        guards.join(", ")
    }
}

fn rows(outline: &Outline, kind: Kind, node: &Node, absent: &[Absent]) -> Vec<String> {
    let heading = ["  move", "guard", "target", "gain", "next", "yields"]
        .map(str::to_owned)
        .to_vec();
    let mut rows = vec![heading];
    let lacking = |at: usize| {
        let own = absent.iter().filter(move |own| own.after == at);
        own.map(|own| {
            vec![
                format!("  {}", own.name),
                guard(outline, own.rule),
                format!("none: {}", own.why),
            ]
        })
    };
    for (at, edge) in node.moves.iter().enumerate() {
        rows.extend(lacking(at));
        let name = format!(
            "{} {}",
            if node.best == Some(at) { '>' } else { ' ' },
            edge.name
        );
        let (target, gain) = (
            shorten(&edge.target(kind), WIDEST),
            kind.show_gain(edge.gain),
        );
        let gain = if kind.has_gains() {
            gain
        } else {
            "-".to_owned()
        };
        rows.push(vec![
            name,
            guard(outline, edge.rule),
            target,
            gain,
            kind.show(edge.next),
            kind.show(edge.worth),
        ]);
    }
    rows.extend(lacking(node.moves.len()));
    if rows.len() > 1 {
        columns(&rows, |column| column > 2)
    } else {
        Vec::new()
    }
}

impl Explanation {
    pub(crate) fn new(
        outline: &Outline,
        kind: Kind,
        node: &Node,
        absent: &[Absent],
        skipped: &[usize],
    ) -> Self {
        let mut lines = recurrence(outline, kind);
        let marked = if node.best.is_some() {
            ", where > marks the best move"
        } else {
            ""
        };
        lines.extend([
            String::new(),
            format!(
                "At {}{marked}:",
                outline.labelled(&shorten(&node.label, WIDEST))
            ),
        ]);
        lines.extend(rows(outline, kind, node, absent));
        lines.extend(skipped.iter().map(|&rule| {
            format!(
                "  (other tries of `{}` give no move either)",
                outline.moves[rule].name
            )
        }));
        lines.extend(node.more.then(|| {
            format!("  (cut: only the first {MOST_ROWS} moves and the best one are shown)")
        }));
        lines.push(equation(outline, kind, node));
        Self(lines.join("\n"))
    }
}
