//! The values of many positions: as aligned text, CSV and JSON.

use super::diagram::{Diagram, Node, Scores};
use super::record::Extent;
use super::text::{LINE_WIDTH, columns, csv, json, json_list, json_object, or_null, shorten};
use crate::base::period::Period;
use crate::base::value::Outcome;
use crate::goal::Notation;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A grid of 100 by 100, with 100 moves from each position.
pub(crate) const EXTENT: Extent = Extent {
    positions: 10_000,
    moves: 1_000_000,
    sequence: true,
};
/// The most columns of a grid. Past it, rows wrap even in a wide window, and a list reads better.
const MOST_COLUMNS: usize = 128;
/// The most cells of a grid for each position. Past it, the values are lost among the blanks.
const MOST_BLANKS: usize = 16;

/// The values of the positions that play can reach.
///
/// It displays as a sequence for one integer variable, a grid for two, and a list otherwise. Past
/// 10,000 positions or a million moves it is cut, and says so.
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

impl Notation {
    /// A value's text for each of its columns.
    fn fields(&self, value: Scores) -> Vec<String> {
        if !self.numeric {
            return vec![self.show(value)];
        }
        let scores = [value.mover, value.opponent];
        scores[..self.columns.len()]
            .iter()
            .map(i64::to_string)
            .collect()
    }

    /// A value as JSON: its one field, or an object of several.
    pub(crate) fn json(&self, value: Scores) -> String {
        let mut fields = self.fields(value);
        if fields.len() > 1 {
            return json_object(self.columns.iter().copied().zip(fields));
        }
        let field = fields.remove(0);
        if self.numeric { field } else { json(&field) }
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
    /// The position as a JSON object of its variables: numbers and `bool`s as such, and the rest as
    /// text.
    pub(crate) fn json(&self, outline: &crate::base::outline::Outline) -> String {
        let plain = |part: &str| {
            part.parse::<i128>()
                .is_ok_and(|number| number.to_string() == part)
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

/// The variables, then the `fixed` columns. A variable named like one of those gets a prefix, until
/// it is unique.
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
    /// The table as CSV: a column for each state variable, then the value, the outcome and the best
    /// move.
    ///
    /// A variable named like one of the later columns gets the prefix `state_`. Text that a
    /// spreadsheet would take for a formula starts with an apostrophe. If the table is cut, the
    /// last row says so in its first field.
    #[must_use]
    pub fn to_csv(&self) -> String {
        let Diagram {
            outline,
            goal,
            nodes,
            notice,
            ..
        } = &self.0;

        let fixed = [goal.columns, &["outcome", "best_move"]].concat();
        let mut rows = vec![csv_header(&outline.names(), &fixed)];
        for at in self.0.sorted() {
            let node = &nodes[at];
            let mut row = node.parts.clone();
            row.extend(goal.fields(node.value));
            row.push(goal.outcome(node.value).to_string());
            row.push(node.best_move().map_or("", |best| &best.name).to_owned());
            rows.push(row);
        }
        if let Some(notice) = notice {
            let mut row = vec![notice.clone()];
            row.resize(rows[0].len(), String::new());
            rows.push(row);
        }

        let line = |row: &Vec<String>| {
            let fields: Vec<String> = row.iter().map(|field| csv(field)).collect();
            fields.join(",") + "\n"
        };
        rows.iter().map(line).collect()
    }

    /// The table as a JSON object with the fields `game`, `goal`, `variables`, `period`, `notice`
    /// and `positions`.
    ///
    /// Each position has `state`, `value`, `outcome` and `best_move`. `notice` is `null` unless the
    /// table is cut.
    #[must_use]
    pub fn to_json(&self) -> String {
        let Diagram {
            outline,
            goal,
            nodes,
            notice,
            period,
            ..
        } = &self.0;

        let position = |node: &Node| {
            let outcome = goal.outcome(node.value).to_string();
            let best = node.best_move().map(|best| json(&best.name));
            let fields = [
                ("state", node.json(outline)),
                ("value", goal.json(node.value)),
                ("outcome", json(&outcome)),
                ("best_move", or_null(best)),
            ];
            format!("\n{}", json_object(fields))
        };

        let period = period.map(Period::json);
        json_object([
            ("game", json(outline.name)),
            ("goal", json(goal.name)),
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
}

impl Table {
    fn is_lost(&self, node: usize) -> bool {
        self.0.goal.outcome(self.0.nodes[node].value) == Outcome::Lose
    }

    /// A value, in brackets if it is lost. Others get a space, so that the digits line up.
    fn cell(&self, node: usize) -> String {
        let value = self.0.goal.show(self.0.nodes[node].value);
        if self.is_lost(node) {
            format!("[{value}]")
        } else {
            value + " "
        }
    }

    fn sequence(&self, points: &[(i128, usize)]) -> Vec<String> {
        let name = self.0.outline.variables[0].name;
        let period = self.0.period;
        let starts_repeat = |heap: i128| {
            period.is_some_and(|found| {
                let past = heap - found.preperiod as i128;
                past >= 0 && past % found.period as i128 == 0
            })
        };

        let cells: Vec<[String; 2]> = points
            .iter()
            .map(|&(at, node)| [format!("{at} "), self.cell(node)])
            .collect();
        let width = cells.iter().flatten().map(String::len).max().unwrap_or(0);
        let margin = name.chars().count();

        // A line holds whole periods where it can, so that the repeats line up.
        let mut per_line = (LINE_WIDTH / (width + 1)).max(1);
        if let Some(found) = period.filter(|found| found.period <= per_line) {
            per_line -= per_line % found.period;
        }

        let mut lines = Vec::new();
        for (points, cells) in points.chunks(per_line).zip(cells.chunks(per_line)) {
            for (side, title) in [name, "V"].into_iter().enumerate() {
                let mut row = String::new();
                for (&(heap, _), cell) in points.iter().zip(cells) {
                    row.push(if starts_repeat(heap) { '|' } else { ' ' });
                    row += &format!("{:>width$}", cell[side]);
                }
                lines.push(format!("{title:<margin$} {}", row.trim_end()));
            }
            lines.push(String::new());
        }

        let lost = points.iter().filter(|&&(_, node)| self.is_lost(node));
        let lost: Vec<String> = lost.map(|(heap, _)| heap.to_string()).collect();
        let lost = if lost.is_empty() {
            "none".to_owned()
        } else {
            shorten(&lost.join(", "), 4 * LINE_WIDTH)
        };
        lines.push(format!("lost, in brackets: {lost}"));
        lines.extend(period.map(|period| format!("{period}; a bar starts each repeat")));
        lines
    }

    fn grid(
        &self,
        [downs, acrosses]: &[Vec<i128>; 2],
        cells: &BTreeMap<(i128, i128), usize>,
    ) -> Vec<String> {
        let variables = self.0.outline.variables;
        let mut heading = vec![format!("{} \\ {}", variables[0].name, variables[1].name)];
        heading.extend(acrosses.iter().map(|at| format!("{at} ")));

        let mut rows = vec![heading];
        for &down in downs {
            let mut row = vec![down.to_string()];
            for &across in acrosses {
                row.push(match cells.get(&(down, across)) {
                    Some(&node) => self.cell(node),
                    None => ". ".to_owned(),
                });
            }
            rows.push(row);
        }

        let has_blanks = cells.len() < downs.len() * acrosses.len();
        let dots = if has_blanks {
            "; a dot is a position that is not reached"
        } else {
            ""
        };
        let mut lines = columns(&rows, |_| true);
        lines.push(format!("\nlost positions are in brackets{dots}"));
        lines
    }

    fn list(&self) -> Vec<String> {
        let heading = self
            .0
            .outline
            .names()
            .into_iter()
            .chain(["V ", "best move"]);
        let mut rows: Vec<Vec<String>> = vec![heading.map(str::to_owned).collect()];
        for at in self.0.sorted() {
            let node = &self.0.nodes[at];
            let best = node.best_move().map_or("-", |best| &best.name);
            let parts = node.parts.iter().map(|part| shorten(part, LINE_WIDTH));
            rows.push(parts.chain([self.cell(at), best.to_owned()]).collect());
        }

        let value_column = self.0.outline.variables.len();
        let mut lines = columns(&rows, |column| column == value_column);
        lines.push("\nlost positions are in brackets".to_owned());
        lines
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
