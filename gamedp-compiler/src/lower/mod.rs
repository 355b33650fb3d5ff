//! From the rules to the plainest correct [`Program`].

pub mod no_table;
mod rules;
pub mod table;

pub use rules::{HeapSlots, rules};

use crate::analyze::Facts;
use crate::analyze::geometry::Geometry;
use crate::check::model::Model;
use crate::program::{Block, Call, Fill, Program, Stmt, Table};

/// The rules as written, and with a `table` one loop for each of its coordinates around them.
pub fn lower(
    model: &Model,
    facts: &Facts,
    slots: HeapSlots<'_>,
    table: Option<(Table, Geometry)>,
) -> Program {
    let rules = rules(model, facts, slots);
    let fill = table.map(|(table, geometry)| Fill {
        body: loops(model, &rules),
        table,
        passes: None,
        geometry,
    });
    Program {
        rules,
        fill,
        prefix_sums: Vec::new(),
        notes: Vec::new(),
    }
}

fn loops(model: &Model, rules: &Block) -> Block {
    let mut cell = vec![Stmt::Call(Call::BindPosition)];
    if model.variables.iter().any(|it| it.range.is_some()) {
        cell.push(Stmt::Call(Call::TestRanges));
    }
    cell.extend_from_slice(rules);

    let axes = 0..model.variables.len();
    axes.rfold(vec![Stmt::Store(cell)], |body, axis| {
        vec![Stmt::For {
            axis,
            shared: false,
            body,
        }]
    })
}
