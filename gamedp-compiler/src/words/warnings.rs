//! What `gamedp expand` says where the spelling of the rules keeps a faster solver away: the cost, and its cause.

use super::cost::Cost;
use super::missed_heap;
use crate::check::model::Model;
use crate::check::types::{Shape, plain};
use crate::lower::no_table::NoTable;
use crate::plan::Plan;
use crate::program::Note;
use syn::Type;

const SEARCH: &str = "it is searched: each move of each position that play reaches costs a lookup, \
                      which takes some ten times as long as in a table, and every position is kept";

/// Each has the cost on its first line, and a cause on each of the others.
pub fn warnings(model: &Model, plan: &Plan) -> Option<String> {
    let Some(fill) = &plan.program.fill else {
        let has_heap_table = plan.impartial().is_some_and(|it| it.from == Some(0));
        let why = plan
            .no_table
            .as_ref()
            .filter(|why| !has_heap_table && is_spelling(model, why))?;
        return Some(format!("{SEARCH}\n{}", why.explain(model)));
    };

    let blocked = plan.program.notes.iter().filter_map(|note| match note {
        Note::Blocked(_, why) => Some(why.clone()),
        Note::Applied(..) => None,
    });
    // The solver of one heap has windows of its own.
    let causes: Vec<String> = blocked
        .filter(|_| plan.impartial().is_none())
        .chain(missed_heap(model, plan))
        .collect();
    (!causes.is_empty()).then(|| {
        format!(
            "it takes {}\n{}",
            Cost::of(model, plan, fill).text(),
            causes.join("\n")
        )
    })
}

/// Whether other words for the same game may get a table. A board or a list has none in any.
fn is_spelling(model: &Model, why: &NoTable) -> bool {
    match why {
        NoTable::Declined | NoTable::Cycles | NoTable::Key | NoTable::TooManyVariables => false,
        NoTable::Type(index) => {
            let variable = &model.variables[*index];
            matches!(variable.shape, Shape::Int(_)) || matches!(plain(&variable.ty), Type::Tuple(_))
        }
        NoTable::Unordered(why) => !why.is_of_mask(),
        _ => true,
    }
}
