//! The command `html`: a diagram as data, inside a page that draws it.

use crate::base::outline::MoveText;
use crate::views::diagram::{Arrow, Diagram, Edge, Node, Scores};
use crate::views::explain::{equation, recurrence, term};
use crate::views::iterate::{Iteration, Method, Stage};
use crate::views::record::Extent;
use crate::views::table::Layout;
use crate::views::text::{json, json_list, json_object, or_null, shorten};

pub(super) const EXTENT: Extent = Extent {
    positions: 6000,
    moves: 60_000,
    sequence: true,
};
/// The most rounds of policy iteration, and the most changes in all of them.
const MOST_ROUNDS: usize = 200;
const MOST_CHANGES: usize = 100_000;
/// The most characters of a position.
const WIDEST: usize = 200;

const SCRIPTS: [&str; 4] = [
    include_str!("page/common.js"),
    include_str!("page/board.js"),
    include_str!("page/panels.js"),
    include_str!("page/modes.js"),
];

pub(super) fn page(diagram: &Diagram, about: &str, inputs: &[String]) -> String {
    // The data goes in last, so that nothing in it is taken for a marker.
    include_str!("page/page.html")
        .replace("/* style */", include_str!("page/page.css"))
        .replace("/* script */", &SCRIPTS.concat())
        .replacen("/* data */", &data(diagram, about, inputs), 1)
}

fn number(value: Option<usize>) -> String {
    or_null(value.map(|value| value.to_string()))
}

fn texts<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    json_list(texts.into_iter().map(json))
}

/// As text, since a script's numbers do not hold 64 bits.
fn pair(scores: Scores) -> String {
    texts([&*scores.mover.to_string(), &scores.opponent.to_string()])
}

fn data(diagram: &Diagram, about: &str, inputs: &[String]) -> String {
    let Diagram {
        outline,
        kind,
        nodes,
        root,
        notice,
        period,
    } = diagram;
    let rule = |own: &MoveText| {
        let head = own
            .named
            .then_some(own.name)
            .into_iter()
            .chain(own.qualifiers.iter().copied())
            .collect::<Vec<&str>>()
            .join(" ");
        let (head, arrow) = if head.is_empty() {
            (head, "")
        } else {
            (head + " ", "=> ")
        };
        json_object([
            ("head", json(&head)),
            (
                "target",
                json(&format!("{arrow}{}", outline.sites[own.site].0)),
            ),
            ("gain", json(own.gain)),
        ])
    };
    let entries = outline
        .terminals
        .iter()
        .map(|(cond, value)| json(&format!("{cond} => {value}")));
    let layout = match diagram.layout() {
        Layout::Sequence(points) => json_object([(
            "sequence",
            json_list(points.iter().map(|point| point.1.to_string())),
        )]),
        Layout::Grid([downs, acrosses], cells) => {
            let row = |&down: &i128| {
                json_list(
                    acrosses
                        .iter()
                        .map(|&across| number(cells.get(&(down, across)).copied())),
                )
            };
            let axis = |axis: &[i128]| json_list(axis.iter().map(|at| json(&at.to_string())));
            json_object([
                ("grid", json_list(downs.iter().map(row))),
                ("downs", axis(&downs)),
                ("acrosses", axis(&acrosses)),
            ])
        }
        Layout::List => json_object([]),
    };
    let (rounds, finished) = if notice.is_some() {
        (Vec::new(), false)
    } else {
        rounds(diagram)
    };
    json_object([
        ("name", json(outline.name)),
        ("about", json(about)),
        ("inputs", texts(inputs.iter().map(String::as_str))),
        ("goal", json(kind.name())),
        ("variables", texts(outline.names())),
        ("clauses", texts(outline.clauses.iter().copied())),
        ("rules", json_list(outline.moves.iter().map(rule))),
        ("terminals", json_list(entries)),
        ("stuck", or_null(outline.stuck.map(json))),
        ("forever", outline.forever.to_string()),
        ("recurrence", json(&recurrence(outline, *kind).join("\n"))),
        ("plan", json(outline.plan)),
        ("notice", or_null(notice.as_deref().map(json))),
        ("period", or_null(period.map(crate::Period::json))),
        ("root", root.to_string()),
        ("layout", layout),
        (
            "order",
            json_list(
                diagram
                    .fill_order()
                    .into_iter()
                    .map(|node| node.to_string()),
            ),
        ),
        ("rounds", json_list(rounds)),
        ("finished", finished.to_string()),
        (
            "nodes",
            json_list(nodes.iter().map(|own| node(diagram, own))),
        ),
    ])
}

/// `common.js` gives the parts of a node and of a move their names.
fn node(diagram: &Diagram, node: &Node) -> String {
    let kind = diagram.kind;
    let target = |arrow: &Arrow| {
        arrow.node.map_or_else(
            || json(&shorten(&arrow.label, WIDEST)),
            |node| node.to_string(),
        )
    };
    let edge = |edge: &Edge| {
        let (way, targets) = (
            format!("{:?}", edge.way).to_lowercase(),
            json_list(edge.targets.iter().map(target)),
        );
        json_list([
            edge.rule.to_string(),
            json(&edge.name),
            json(&way),
            targets,
            pair(edge.gain),
            pair(edge.worth),
            json(&term(kind, edge)),
        ])
    };
    let (label, equation) = (
        json(&shorten(&node.label, WIDEST)),
        json(&equation(diagram.outline, kind, node)),
    );
    json_list([
        label,
        pair(node.value),
        number(node.entry),
        number(node.best),
        equation,
        json_list(node.moves.iter().map(edge)),
    ])
}

/// For each round, the nodes that it changes with their values and moves; and whether those are all the rounds.
fn rounds(diagram: &Diagram) -> (Vec<String>, bool) {
    let (mut iteration, mut rounds, mut changes) =
        (Iteration::new(diagram, Method::Policy, None), Vec::new(), 0);
    while let Some(Stage {
        number: round,
        values,
        policy,
        changed,
    }) = iteration.next(diagram)
    {
        if round > MOST_ROUNDS || changes > MOST_CHANGES {
            return (rounds, false);
        }
        let changed = if round == 0 {
            (0..values.len()).collect()
        } else {
            changed
        };
        let change = |&at: &usize| {
            json_list([
                at.to_string(),
                texts(values[at].digits().iter().map(String::as_str)),
                number(policy[at]),
            ])
        };
        changes += changed.len();
        rounds.push(json_list(changed.iter().map(change)));
    }
    (rounds, true)
}
