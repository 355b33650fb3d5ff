//! What `gamedp expand` says where the spelling of the rules keeps a faster solver away: the cost, and its cause.

use super::cost::{Cost, long_loops};
use super::missed_heap;
use crate::check::mentions::{loop_names, mentions};
use crate::check::model::Model;
use crate::check::types::{Layout, Shape, plain};
use crate::lower::no_table::NoTable;
use crate::plan::Plan;
use crate::program::{Fill, Note};
use crate::shape::{bare, conjuncts, word};
use crate::show::show;
use crate::syntax::tree::Qualifier;
use syn::{BinOp, Expr, Type};

const SEARCH: &str = "it is searched: every position that play reaches is kept, and each of its moves costs a lookup \
                      that is several times slower than a table's";

/// The cost on the first line, and a cause on each of the others.
pub fn warning(model: &Model, plan: &Plan) -> Option<String> {
    let Some(fill) = &plan.program.fill else {
        let has_heap_table = plan.impartial().is_some_and(|it| it.from == Some(0));
        let why = plan.no_table.as_ref().filter(|_| !has_heap_table)?;
        return Some(format!("{SEARCH}\n{}", no_table(model, why)?));
    };

    let blocked = plan.program.notes.iter().filter_map(|note| match note {
        Note::Blocked(_, why) => Some(why.clone()),
        Note::Applied(..) => None,
    });
    // The solver of one heap has windows of its own.
    let blocked = blocked.filter(|_| plan.impartial().is_none());
    let guards = (0..model.moves.len()).filter_map(|rule| idle_loop(model, plan, fill, rule));
    let heap = missed_heap(model, plan).filter(|_| plan.takes_from_heap && plan.patterns.is_err());
    let causes: Vec<String> = blocked.chain(guards).chain(heap).collect();
    let cost = Cost::of(model, plan, fill).text(" for `value_at`");
    (!causes.is_empty()).then(|| format!("it takes {cost}\n{}", causes.join("\n")))
}

/// The cause, if other words for the same game may get a table. A board, a mask or a graph has none in any.
fn no_table(model: &Model, why: &NoTable) -> Option<String> {
    let advice = match why {
        NoTable::Declined | NoTable::Cycles | NoTable::Key | NoTable::TooManyVariables => {
            return None;
        }
        NoTable::Unordered(why) if why.is_of_mask() || why.culprit.is_none() => return None,
        // A range that held every mask would make too large a table.
        NoTable::Unbounded(_)
            if model
                .moves
                .iter()
                .any(|rule| show(&rule.written).contains(" << ")) =>
        {
            return None;
        }
        NoTable::Type(index) => {
            let variable = &model.variables[*index];
            let is_number = |layout: &Layout| matches!(layout, Layout::Int(_) | Layout::Bool);
            let is_short = matches!(plain(&variable.ty), Type::Array(it) if matches!(&*show(&it.len), "2" | "3" | "4"));
            match Layout::of(&variable.ty) {
                Some(Layout::Tuple(parts)) if parts.iter().all(is_number) => {
                    "; make each of its parts a variable"
                }
                Some(Layout::Slice(item)) if is_short && is_number(&item) => {
                    "; make each of its items a variable"
                }
                _ if matches!(variable.shape, Shape::Int(_)) => "",
                _ => return None,
            }
        }
        _ => "",
    };
    Some(why.explain(model) + advice)
}

/// Why the loops of this move take far more turns than it has moves, where a guard of a known kind is the cause.
fn idle_loop(model: &Model, plan: &Plan, fill: &Fill, rule: usize) -> Option<String> {
    let (written, loops) = (&model.moves[rule], long_loops(plan, fill, rule));
    let names = loop_names(&written.qualifiers);
    let turns = |expr: &Expr| names.iter().any(|it| mentions(expr).contains(&word(it)));
    // A product or a power of a loop's variable soon outgrows the range of the loop.
    let outgrows = |expr: &Expr| match bare(expr) {
        Expr::Binary(it) if matches!(it.op, BinOp::Mul(_)) => turns(&it.left) && turns(&it.right),
        Expr::Binary(it) => matches!(it.op, BinOp::Shl(_)) && turns(&it.right),
        Expr::MethodCall(it) => it.method == "pow" && turns(expr),
        _ => false,
    };
    let guards = written.qualifiers.iter().filter_map(|it| {
        if let Qualifier::If(test) = it {
            Some(test)
        } else {
            None
        }
    });
    guards.flat_map(conjuncts).find_map(|guard| {
        let advice = match bare(guard) {
            Expr::Binary(it) if loops > 1 && matches!(it.op, BinOp::Or(_)) && turns(guard) => {
                "write a move for each of its cases, with only the loops that this needs"
            }
            Expr::Binary(it)
                if loops == 1
                    && matches!(it.op, BinOp::Le(_) | BinOp::Lt(_))
                    && outgrows(&it.left) =>
            {
                "if it never holds again once it fails, write `while` for `if`"
            }
            _ => return None,
        };
        Some(format!(
            "the move `{}` tries every turn of its loops against `{}`; {advice}",
            written.label(),
            show(guard)
        ))
    })
}
