//! A [`Table`] and its parts as CSV and JSON.

use super::diagram::{Diagram, Node, Scores};
use super::table::Table;
use super::text::{csv, json, json_list, json_object, or_null};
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
            row.push(node.outcome.to_string());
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
            let outcome = node.outcome.to_string();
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
