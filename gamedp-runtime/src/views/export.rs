//! A [`Table`] and its parts as CSV and JSON.

use super::diagram::{Diagram, Failure, Node, Scores};
use super::table::Table;
use super::text::{csv, json, json_list, json_object, or_null};
use crate::base::outline::Outline;
use crate::base::period::Period;
use crate::goal::Notation;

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
    pub(crate) fn json(&self, outline: &Outline) -> String {
        state_json(&self.parts, outline)
    }
}

/// A position as a JSON object of its variables: numbers and `bool`s as such, and the rest as text.
fn state_json(parts: &[String], outline: &Outline) -> String {
    let is_plain = |part: &str| {
        part.parse::<i128>()
            .is_ok_and(|number| number.to_string() == part)
            || part.parse::<bool>().is_ok()
    };
    let parts = parts.iter().map(|part| {
        if is_plain(part) {
            part.clone()
        } else {
            json(part)
        }
    });
    json_object(outline.names().into_iter().zip(parts))
}

/// The variables, then the `fixed` columns. A variable named like one of those gets a prefix, until
/// it is unique.
pub(crate) fn csv_header(variables: &[&str], fixed: &[&str]) -> Vec<String> {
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
    /// The positions in order, with those at which a rule fails among them.
    fn rows(&self) -> Vec<Result<&Node, &Failure>> {
        let Diagram {
            nodes, failures, ..
        } = &self.0;
        let mut rows: Vec<_> = self
            .0
            .sorted()
            .into_iter()
            .map(|at| Ok(&nodes[at]))
            .collect();
        if !failures.is_empty() {
            rows.extend(failures.iter().map(Err));
            // They are heaps, so each has one number.
            rows.sort_by_cached_key(|row| {
                let parts = row.map_or_else(|it| &it.parts, |it| &it.parts);
                parts.iter().find_map(|part| part.parse::<i128>().ok())
            });
        }
        rows
    }

    /// The table as CSV: a column for each state variable, then the value, the outcome and the best
    /// move.
    ///
    /// A variable named like one of the later columns gets the prefix `state_`. Text that a
    /// spreadsheet would take for a formula starts with an apostrophe. If the table is cut, the
    /// last row says so in its first field. A heap at which a rule fails has no value, and the
    /// outcome `error`.
    #[must_use]
    pub fn to_csv(&self) -> String {
        let Diagram {
            outline,
            goal,
            notice,
            ..
        } = &self.0;

        let fixed = [goal.columns, &["outcome", "best_move"]].concat();
        let mut rows = vec![csv_header(&outline.names(), &fixed)];
        rows.extend(self.rows().into_iter().map(|row| match row {
            Ok(node) => {
                let best = node.best_move().map_or("", |best| &best.name);
                let last = vec![node.outcome.to_string(), best.to_owned()];
                [node.parts.clone(), goal.fields(node.value), last].concat()
            }
            Err(failure) => {
                let blanks = vec![String::new(); goal.columns.len()];
                [
                    failure.parts.clone(),
                    blanks,
                    vec!["error".to_owned(), String::new()],
                ]
                .concat()
            }
        }));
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
    /// table is cut. A heap at which a rule fails has the value `null`, the outcome `"error"`, and the
    /// message as `error`.
    #[must_use]
    pub fn to_json(&self) -> String {
        let Diagram {
            outline,
            goal,
            notice,
            period,
            ..
        } = &self.0;

        let position = |row: Result<&Node, &Failure>| {
            let fields = match row {
                Ok(node) => vec![
                    ("state", node.json(outline)),
                    ("value", goal.json(node.value)),
                    ("outcome", json(&node.outcome.to_string())),
                    (
                        "best_move",
                        or_null(node.best_move().map(|best| json(&best.name))),
                    ),
                ],
                Err(failure) => vec![
                    ("state", state_json(&failure.parts, outline)),
                    ("value", or_null(None)),
                    ("outcome", json("error")),
                    ("best_move", or_null(None)),
                    ("error", json(&failure.error)),
                ],
            };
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
                json_list(self.rows().into_iter().map(position)),
            ),
        ])
    }
}
