//! A scene as the JSON that the page's scripts read.

use super::answer::Answer;
use super::code::code;
use super::rounds::rounds;
use super::scene::Scene;
use super::values::{number, pair, texts};
use crate::base::outline::{MoveText, Outline};
use crate::cli::Program;
use crate::goal::{NO_GAIN, Notation};
use crate::views::diagram::{Arrow, Diagram, Edge, Node, Way};
use crate::views::explain::{equation, recurrence, term};
use crate::views::layout::Layout;
use crate::views::text::{json, json_list, json_object, or_null, shorten};

/// The most characters of a position: enough for a board of 13 by 13.
const WIDEST: usize = 200;

/// `inputs` has each input with its value, and `plot` is JSON.
pub(super) fn data<G: Program>(
    scene: &Scene<G>,
    inputs: &[String],
    plot: Option<String>,
) -> String {
    let diagram = &scene.diagram;
    let Diagram {
        outline,
        goal,
        nodes,
        notice,
        period,
        ..
    } = diagram;
    let rules = outline.moves.iter().map(|text| rule(outline, text));
    let entries = outline
        .terminals
        .iter()
        .map(|(condition, value)| json(&format!("{condition} => {value}")));
    let order = diagram.fill_order().into_iter().map(|at| at.to_string());
    let (rounds, finished) = if notice.is_some() {
        (Vec::new(), false)
    } else {
        rounds(diagram)
    };

    json_object([
        ("name", json(outline.name)),
        ("about", json(G::ABOUT)),
        ("inputs", texts(inputs.iter().map(String::as_str))),
        ("goal", notation(goal)),
        ("variables", texts(outline.names())),
        ("players", texts(outline.players.iter().copied())),
        (
            "minimises",
            json_list(outline.minimises.iter().map(bool::to_string)),
        ),
        ("clauses", texts(outline.clauses.iter().copied())),
        ("rules", json_list(rules)),
        ("terminals", json_list(entries)),
        ("stuck", or_null(outline.stuck.map(json))),
        ("forever", outline.forever.to_string()),
        ("recurrence", json(&recurrence(outline, goal).join("\n"))),
        ("plan", json(outline.plan)),
        ("code", code(&G::DERIVATION)),
        ("plot", or_null(plot)),
        ("answer", answer(&scene.answer)),
        ("isSmaller", scene.is_smaller.to_string()),
        ("isCut", notice.is_some().to_string()),
        ("period", or_null(period.map(crate::Period::json))),
        (
            "starts",
            json_list(scene.starts.iter().map(usize::to_string)),
        ),
        ("layout", layout(diagram)),
        ("order", json_list(order)),
        ("rounds", json_list(rounds)),
        ("finished", finished.to_string()),
        (
            "nodes",
            json_list(nodes.iter().map(|each| node(diagram, each))),
        ),
    ])
}

fn answer(answer: &Answer) -> String {
    let labels = answer.parts.iter().map(|(label, _)| json(label));
    let values = answer
        .parts
        .iter()
        .map(|(_, scores)| json_list(scores.map(|score| json(&score.to_string()))));
    json_object([
        ("labels", json_list(labels)),
        ("values", json_list(values)),
        ("mover", answer.mover.to_string()),
        ("best", or_null(answer.best.as_deref().map(json))),
    ])
}

/// What the scripts ask of the goal.
fn notation(goal: &Notation) -> String {
    let turn = goal
        .turn
        .map(|row| json_list(row.map(|factor| factor.to_string())));
    json_object([
        ("hasGains", goal.has_gains.to_string()),
        ("impartial", goal.impartial.to_string()),
        ("pattern", json(goal.pattern)),
        ("operator", json(goal.operator)),
        ("passed", json(&(goal.passed)("{gain}", "{next}"))),
        ("tie", json(&goal.outcome(NO_GAIN).to_string())),
        ("turn", json_list(turn)),
    ])
}

/// An entry of the `moves` clause.
fn rule(outline: &Outline, text: &MoveText) -> String {
    let name = text.named.then_some(&text.name);
    let words = name.into_iter().chain(text.qualifiers);
    let head: String = words.map(|word| format!("{word} ")).collect();

    let arrow = if head.is_empty() { "" } else { "=> " };
    let target = format!("{arrow}{}", outline.sites[text.site].0);
    json_object([
        ("head", json(&head)),
        ("target", json(&target)),
        ("gain", json(text.gain)),
    ])
}

fn layout(diagram: &Diagram) -> String {
    match diagram.layout() {
        Layout::Sequence(points) => {
            let nodes = points.iter().map(|(_, node)| node.to_string());
            json_object([("sequence", json_list(nodes))])
        }
        Layout::Grid([downs, acrosses], cells) => {
            let cell = |down: i128, across: i128| number(cells.get(&(down, across)).copied());
            let row = |&down: &i128| json_list(acrosses.iter().map(|&across| cell(down, across)));
            let axis = |index: usize, axis: &[i128]| {
                json_list(axis.iter().map(|&at| json(&diagram.coordinate(index, at))))
            };
            json_object([
                ("grid", json_list(downs.iter().map(row))),
                ("downs", axis(0, &downs)),
                ("acrosses", axis(1, &acrosses)),
            ])
        }
        Layout::List => json_object([]),
    }
}

/// `game.js` gives the parts of a node and of a move their names.
fn node(diagram: &Diagram, node: &Node) -> String {
    let goal = diagram.goal;
    let target = |arrow: &Arrow| {
        arrow.node.map_or_else(
            || json(&shorten(&arrow.label, WIDEST)),
            |node| node.to_string(),
        )
    };
    let edge = |edge: &Edge| {
        let way = match edge.way {
            Way::Next => "next",
            Way::Again => "again",
            Way::End => "end",
            Way::Split => "split",
            Way::Worst(_) => "worst",
        };
        let targets = json_list(edge.targets.iter().map(target));
        json_list([
            edge.rule.to_string(),
            json(&edge.name),
            json(way),
            targets,
            pair(edge.gain),
            pair(edge.worth),
            json(&term(diagram.outline, goal, edge)),
        ])
    };

    let label = json(&shorten(&node.label, WIDEST));
    // Where there are moves, the page writes an equation as long as it has room for.
    let ending = node
        .moves
        .is_empty()
        .then(|| json(&equation(diagram.outline, goal, node)));
    json_list([
        label,
        pair(node.value),
        number(node.entry),
        number(node.best),
        or_null(ending),
        json_list(node.moves.iter().map(edge)),
        (node.mover as usize).to_string(),
        node.more.to_string(),
    ])
}
