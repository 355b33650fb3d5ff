//! The values of many positions: as aligned text, CSV and JSON.

use super::diagram::{Diagram, Node, Scores};
use super::record::Extent;
use super::text::{columns, csv, json, json_list, json_object, or_null, shorten};
use crate::base::period::Period;
use crate::base::value::Outcome;
use crate::goal::Kind;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub(crate) const EXTENT: Extent = Extent {
    positions: 10_000,
    moves: 1_000_000,
    sequence: true,
};
/// The characters in a line of a sequence.
const WIDTH: usize = 96;
/// The most columns of a grid, and the most cells that it may have for each position.
const MOST_COLUMNS: usize = 128;
const MOST_BLANKS: usize = 16;

/// The values of the positions that play can reach.
///
/// It displays as a sequence for one integer variable, a grid for two, and a list otherwise. Past 10,000 positions or
/// a million moves it is cut, and says so.
#[derive(Clone)]
pub struct Table(pub(crate) Diagram);

/// How the positions of a diagram are best arranged.
pub(crate) enum Layout {
    /// Each position's variable and node, in order.
    Sequence(Vec<(i128, usize)>),
    /// The values of the two variables, and the node at each pair of them.
    Grid([Vec<i128>; 2], BTreeMap<(i128, i128), usize>),
    List,
}

impl Diagram {
    pub(crate) fn layout(&self) -> Layout {
        let points: Option<BTreeMap<Vec<i128>, usize>> = self
            .nodes
            .iter()
            .zip(0..)
            .map(|(node, at)| Some((node.coordinates()?, at)))
            .collect();
        let Some(points) = points.filter(|points| points.len() == self.nodes.len()) else {
            return Layout::List;
        };
        let axis = |index: usize| {
            points
                .keys()
                .map(|point| point[index])
                .collect::<BTreeSet<i128>>()
                .into_iter()
                .collect::<Vec<i128>>()
        };
        match self.outline.variables.len() {
            1 => Layout::Sequence(
                points
                    .iter()
                    .map(|(point, &node)| (point[0], node))
                    .collect(),
            ),
            2 => {
                let [downs, acrosses] = [0, 1].map(axis);
                if acrosses.len() > MOST_COLUMNS
                    || downs.len() * acrosses.len() > MOST_BLANKS * points.len()
                {
                    return Layout::List;
                }
                Layout::Grid(
                    [downs, acrosses],
                    points
                        .iter()
                        .map(|(point, &node)| ((point[0], point[1]), node))
                        .collect(),
                )
            }
            _ => Layout::List,
        }
    }

    /// The nodes by their variables where those are integers, and otherwise nearest the root first.
    pub(crate) fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_by_cached_key(|&node| self.nodes[node].coordinates());
        order
    }
}

impl Kind {
    /// A value as JSON.
    pub(crate) fn json(self, value: Scores) -> String {
        match self {
            Self::Outcome => json(&self.show(value)),
            Self::Margin | Self::Grundy => value.mover.to_string(),
            Self::Totals => json_object([
                ("mover", value.mover.to_string()),
                ("opponent", value.opponent.to_string()),
            ]),
        }
    }
}

impl Period {
    pub(crate) fn json(self) -> String {
        json_object([
            ("preperiod", self.preperiod.to_string()),
            ("period", self.period.to_string()),
        ])
    }
}

impl Node {
    /// The position as a JSON object of its variables: numbers and `bool`s as such, and the rest as text.
    pub(crate) fn json(&self, outline: &crate::base::outline::Outline) -> String {
        let plain = |part: &str| {
            part.parse::<i128>()
                .is_ok_and(|own| own.to_string() == part)
                || part.parse::<bool>().is_ok()
        };
        let parts = self.parts.iter().map(|part| {
            if plain(part) {
                part.clone()
            } else {
                json(part)
            }
        });
        json_object(outline.names().into_iter().zip(parts))
    }
}

/// The variables, then the `fixed` columns. A variable named like one of those gets a prefix, until it is unique.
fn csv_header(variables: &[&str], fixed: &[&str]) -> Vec<String> {
    let column = |&variable: &&str| {
        let mut name = variable.to_owned();
        while fixed.contains(&&*name) || (name != variable && variables.contains(&&*name)) {
            name.insert_str(0, "state_");
        }
        name
    };
    variables
        .iter()
        .map(column)
        .chain(fixed.iter().map(|&name| name.to_owned()))
        .collect()
}

impl Table {
    /// The table as CSV: a column for each state variable, then the value, the outcome and the best move.
    ///
    /// A variable named like one of the later columns gets the prefix `state_`.
    /// Text that a spreadsheet would take for a formula starts with an apostrophe. If the table is cut, the last row
    /// says so in its first field.
    #[must_use]
    pub fn to_csv(&self) -> String {
        let Diagram {
            outline,
            kind,
            nodes,
            notice,
            ..
        } = &self.0;
        let values: &[&str] = if *kind == Kind::Totals {
            &["mover", "opponent"]
        } else {
            &["value"]
        };
        let mut rows = vec![csv_header(
            &outline.names(),
            &[values, &["outcome", "best_move"]].concat(),
        )];
        for node in self.0.sorted().into_iter().map(|node| &nodes[node]) {
            let value = match kind {
                Kind::Outcome => vec![kind.show(node.value)],
                Kind::Margin | Kind::Grundy => vec![node.value.mover.to_string()],
                Kind::Totals => vec![
                    node.value.mover.to_string(),
                    node.value.opponent.to_string(),
                ],
            };
            let best = node
                .best_move()
                .map(|best| best.name.clone())
                .unwrap_or_default();
            rows.push(
                [
                    node.parts.clone(),
                    value,
                    vec![kind.outcome(node.value).to_string(), best],
                ]
                .concat(),
            );
        }
        let blanks = vec![String::new(); rows[0].len() - 1];
        rows.extend(
            notice
                .iter()
                .map(|notice| [vec![notice.clone()], blanks.clone()].concat()),
        );
        rows.iter()
            .map(|row| {
                row.iter()
                    .map(|field| csv(field))
                    .collect::<Vec<String>>()
                    .join(",")
                    + "\n"
            })
            .collect()
    }

    /// The table as a JSON object with the fields `game`, `goal`, `variables`, `period`, `notice` and `positions`.
    ///
    /// Each position has `state`, `value`, `outcome` and `best_move`. `notice` is `null` unless the table is cut.
    #[must_use]
    pub fn to_json(&self) -> String {
        let Diagram {
            outline,
            kind,
            nodes,
            notice,
            period,
            ..
        } = &self.0;
        let position = |node: &Node| {
            let (outcome, best) = (
                kind.outcome(node.value).to_string(),
                node.best_move().map(|best| json(&best.name)),
            );
            let fields = [
                ("state", node.json(outline)),
                ("value", kind.json(node.value)),
                ("outcome", json(&outcome)),
                ("best_move", or_null(best)),
            ];
            format!("\n{}", json_object(fields))
        };
        let period = period.map(Period::json);
        json_object([
            ("game", json(outline.name)),
            ("goal", json(kind.name())),
            (
                "variables",
                json_list(outline.names().into_iter().map(json)),
            ),
            ("period", or_null(period)),
            ("notice", or_null(notice.as_deref().map(json))),
            (
                "positions",
                json_list(
                    self.0
                        .sorted()
                        .into_iter()
                        .map(|node| position(&nodes[node])),
                ),
            ),
        ])
    }

    fn is_lost(&self, node: usize) -> bool {
        self.0.kind.outcome(self.0.nodes[node].value) == Outcome::Lose
    }

    /// A value, in brackets if it is lost. Others get a space, so that the digits line up.
    fn cell(&self, node: usize) -> String {
        let value = self.0.kind.show(self.0.nodes[node].value);
        if self.is_lost(node) {
            format!("[{value}]")
        } else {
            value + " "
        }
    }

    fn sequence(&self, points: &[(i128, usize)]) -> Vec<String> {
        let (name, period) = (self.0.outline.variables[0].name, self.0.period);
        let starts = |at: i128| {
            period.is_some_and(|own| {
                at >= own.preperiod as i128
                    && (at - own.preperiod as i128) % own.period as i128 == 0
            })
        };
        let cells: Vec<[String; 2]> = points
            .iter()
            .map(|&(at, node)| [format!("{at} "), self.cell(node)])
            .collect();
        let (width, margin) = (
            cells.iter().flatten().map(String::len).max().unwrap_or(0),
            name.chars().count(),
        );
        let count = (WIDTH / (width + 1)).max(1);
        let count = period
            .filter(|own| own.period <= count)
            .map_or(count, |own| count / own.period * own.period);
        let mut lines = Vec::new();
        for (points, cells) in points.chunks(count).zip(cells.chunks(count)) {
            for (side, title) in [name, "V"].into_iter().enumerate() {
                let cell = |(point, cell): (&(i128, usize), &[String; 2])| {
                    format!(
                        "{}{:>width$}",
                        if starts(point.0) { '|' } else { ' ' },
                        cell[side]
                    )
                };
                let row: String = points.iter().zip(cells).map(cell).collect();
                lines.push(format!("{title:<margin$} {}", row.trim_end()));
            }
            lines.push(String::new());
        }
        let lost: Vec<String> = points
            .iter()
            .filter(|point| self.is_lost(point.1))
            .map(|point| point.0.to_string())
            .collect();
        lines.push(format!(
            "lost, in brackets: {}",
            if lost.is_empty() {
                "none".to_owned()
            } else {
                shorten(&lost.join(", "), 4 * WIDTH)
            }
        ));
        lines.extend(period.map(|period| format!("{period}; a bar starts each repeat")));
        lines
    }

    fn grid(
        &self,
        [downs, acrosses]: &[Vec<i128>; 2],
        cells: &BTreeMap<(i128, i128), usize>,
    ) -> Vec<String> {
        let variables = self.0.outline.variables;
        let corner = format!("{} \\ {}", variables[0].name, variables[1].name);
        let mut rows: Vec<Vec<String>> = vec![
            [corner]
                .into_iter()
                .chain(acrosses.iter().map(|at| format!("{at} ")))
                .collect(),
        ];
        for &down in downs {
            let cell = |&across: &i128| {
                cells
                    .get(&(down, across))
                    .map_or_else(|| ". ".to_owned(), |&node| self.cell(node))
            };
            rows.push(
                [down.to_string()]
                    .into_iter()
                    .chain(acrosses.iter().map(cell))
                    .collect(),
            );
        }
        let dots = if cells.len() < downs.len() * acrosses.len() {
            "; a dot is a position that is not reached"
        } else {
            ""
        };
        [
            columns(&rows, |_| true),
            vec![
                String::new(),
                format!("lost positions are in brackets{dots}"),
            ],
        ]
        .concat()
    }

    fn list(&self) -> Vec<String> {
        let names = self.0.outline.names();
        let mut rows = vec![
            [names, vec!["V ", "best move"]]
                .concat()
                .into_iter()
                .map(str::to_owned)
                .collect::<Vec<String>>(),
        ];
        for at in self.0.sorted() {
            let node = &self.0.nodes[at];
            let best = node
                .best_move()
                .map_or_else(|| "-".to_owned(), |best| best.name.clone());
            rows.push(
                node.parts
                    .iter()
                    .map(|part| shorten(part, WIDTH))
                    .chain([self.cell(at), best])
                    .collect(),
            );
        }
        let value = self.0.outline.variables.len();
        [
            columns(&rows, |column| column == value),
            vec![String::new(), "lost positions are in brackets".to_owned()],
        ]
        .concat()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = match self.0.layout() {
            Layout::Sequence(points) => self.sequence(&points),
            Layout::Grid(axes, cells) => self.grid(&axes, &cells),
            Layout::List => self.list(),
        };
        lines.extend(self.0.notice.clone());
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("positions", &self.0.nodes.len())
            .finish_non_exhaustive()
    }
}
