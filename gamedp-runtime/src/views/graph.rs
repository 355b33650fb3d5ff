//! The positions and their moves, for Graphviz.

use super::diagram::{Diagram, Edge, Way};
use super::reach::Extent;
use super::text::{dot, shorten};
use crate::base::value::Outcome;
use std::fmt;

/// Past this, Graphviz is slow and its drawing too dense to read.
pub(crate) const EXTENT: Extent = Extent {
    positions: 500,
    moves: 4000,
    sequence: false,
};
/// The most characters of a position or a move in a label, so that none crowds out the rest.
const WIDEST: usize = 80;

/// The positions that play can reach, and the moves between them. It displays in Graphviz's DOT
/// language.
///
/// A won position is a box, a lost one an octagon and a drawn one an ellipse. A best move is bold.
/// Past 500 positions or 4,000 moves the graph is cut, and its caption says so.
#[derive(Clone)]
pub struct Graph(pub(crate) Diagram);

impl Graph {
    fn edge(
        &self,
        f: &mut fmt::Formatter<'_>,
        (from, index): (usize, usize),
        edge: &Edge,
    ) -> fmt::Result {
        let goal = self.0.goal;
        let gain = if goal.has_gains {
            format!(", gain {}", goal.show_gain(edge.gain))
        } else {
            String::new()
        };
        let again = if edge.way == Way::Again {
            ", again"
        } else {
            ""
        };
        let label = dot(&format!("{}{gain}{again}", shorten(&edge.name, WIDEST)));
        let style = if self.0.nodes[from].best == Some(index) {
            "style=bold, penwidth=3"
        } else {
            "color=gray50"
        };

        if let ([arrow], Way::Next | Way::Again) = (&edge.targets[..], edge.way) {
            return arrow.node.map_or(Ok(()), |to| {
                writeln!(f, "  p{from} -> p{to} [label=\"{label}\", {style}];")
            });
        }

        // An ending or a sum is no position, so it gets a small node of its own.
        let joint = format!("m{from}_{index}");
        let text = match edge.way {
            Way::End => "end:",
            Way::Worst(_) => "worst:",
            _ => "sum:",
        };
        writeln!(
            f,
            "  {joint} [label=\"{text} {}\", shape=plaintext, style=\"\"];",
            goal.show(edge.next)
        )?;
        writeln!(f, "  p{from} -> {joint} [label=\"{label}\", {style}];")?;
        let mut parts = edge.targets.iter().filter_map(|arrow| arrow.node);
        parts.try_for_each(|to| writeln!(f, "  {joint} -> p{to} [style=dashed, color=gray50];"))
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram {
            outline,
            goal,
            nodes,
            notice,
            ..
        } = &self.0;
        let notice = notice
            .as_ref()
            .map(|notice| format!("\\n{notice}"))
            .unwrap_or_default();

        writeln!(f, "digraph \"{}\" {{", dot(outline.name))?;
        let legend = if outline.has_common_score() {
            "Box = the mover wants the score high, octagon = low."
        } else {
            "For the player to move: box = won, octagon = lost, ellipse = drawn."
        };
        writeln!(f, "  label=\"{legend} Bold = best move.{notice}\";")?;
        writeln!(f, "  labelloc=t;\n  node [style=filled];")?;

        for (at, node) in nodes.iter().enumerate() {
            let (shape, colour) = match self.0.look(node) {
                Outcome::Win => ("box", "#cfe5ff"),
                Outcome::Lose => ("octagon", "#ffd9b3"),
                Outcome::Draw => ("ellipse", "#eeeeee"),
            };
            let cut = node.more
                || node
                    .moves
                    .iter()
                    .flat_map(|edge| &edge.targets)
                    .any(|arrow| arrow.node.is_none());
            let cut = if cut { "\\n(moves cut)" } else { "" };
            let label = dot(&shorten(&node.label, WIDEST));
            let value = goal.show(node.value);
            writeln!(
                f,
                "  p{at} [label=\"{label}\\n{value}{cut}\", shape={shape}, fillcolor=\"{colour}\"];"
            )?;
        }

        for (at, node) in nodes.iter().enumerate() {
            node.moves
                .iter()
                .enumerate()
                .try_for_each(|(index, edge)| self.edge(f, (at, index), edge))?;
        }
        f.write_str("}")
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("positions", &self.0.nodes.len())
            .finish_non_exhaustive()
    }
}
