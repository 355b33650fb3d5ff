//! What an expanded file tries before it falls back on the reference.

use super::heap::{HeapRung, is_asked};
use super::surroundings::{Economy, Surroundings};
use crate::analyze::beliefs::Stake;
use crate::check::model::Model;
use crate::lower::no_table::NoTable;
use crate::lower::table::is_eager;
use crate::plan::{Plan, Search};
use crate::program::Fill;
use crate::shape::word;
use crate::words::warnings::warning;

pub(super) struct Choice<'a> {
    pub method: Method<'a>,
    /// What is tried before that.
    pub rung: HeapRung<'a>,
    /// Whether the assumptions of the analysis hold.
    pub trusts_facts: bool,
    /// Where it is slower than the library, or than another spelling would be.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Method<'a> {
    /// The loops of the program.
    Table(&'a Fill),
    /// A memoized search of the rules as written.
    Reference,
    /// A smaller such search, for a state of integers, where a method for one heap answers nearly every question or room is short.
    Retraced,
    /// That search with an array, in place of the loops of the program.
    Columns {
        /// The rules may run at positions that play does not reach.
        fills: bool,
    },
    /// The pruned search, taking turns with the reference.
    Pruned {
        /// The rules surely call none of the user's code.
        is_harmless: bool,
    },
    /// Retrograde analysis, for a game in which play may go on for ever.
    Retrograde,
}

pub(super) fn choose<'a>(model: &Model, plan: &'a Plan, around: &Surroundings) -> Choice<'a> {
    let beliefs = &plan.preconditions.beliefs;
    let denials = || {
        beliefs
            .iter()
            .filter(|belief| !around.confirms(model, belief))
    };
    let denied = denials().find(|belief| belief.stake != Stake::Panics);
    // The library plays a line first, to see that these calls are safe.
    let awaited = plan
        .preconditions
        .awaited
        .iter()
        .flatten()
        .find(|_| !is_eager(model));
    let obstacle = match (denied, awaited) {
        (Some(belief), _) => Some(format!("`{}` may be your own code", belief.text)),
        (_, Some(call)) => Some(format!(
            "a table would run `{call}` at positions that play may not reach"
        )),
        _ => None,
    };

    let mut notes: Vec<String> = warning(model, plan).into_iter().collect();
    let mut rung = HeapRung::of(plan, around, awaited.is_some());
    if let Some(belief) = denied.filter(|_| !rung.is_none()) {
        rung = HeapRung::None;
        notes.push(format!(
            "it proves no period and cannot answer a huge heap, as `{}` may be your own code; rename yours",
            belief.text
        ));
    }
    let gives_way = around.economy >= Economy::Table && rung.unasked().is_some();
    if gives_way && let Some([loss, cost]) = rung.loss(plan, around) {
        let heap = word(&model.variables[*plan.heap_variable.as_ref().unwrap_or(&0)].name);
        let range = if is_asked(around) {
            String::new()
        } else {
            format!(", or keep that instead by a range below 2^24, as in `{heap} in 0..=1_000_000`")
        };
        notes.push(format!(
            "to fit the limit on size, it keeps the proof of a pattern and gives up {loss}\n\
             until a pattern shows, {cost}; pass a larger `--size` if your judge \
             allows it{range}"
        ));
    }
    let method = match (&plan.program.fill, &plan.search, obstacle) {
        (_, Search::Retrograde, _) => Method::Retrograde,
        (fill, _, obstacle) if gives_way && rung.has_sides() => Method::Columns {
            fills: obstacle.is_none() && fill.as_ref().is_some_and(|it| !it.calls_user()),
        },
        _ if rung.fills() || gives_way => Method::Retraced,
        (Some(fill), _, None) => Method::Table(fill),
        (Some(_), _, Some(why)) => {
            notes.push(format!(
                "it searches where the library may fill a table, as {why}"
            ));
            Method::Reference
        }
        _ if matches!(plan.no_table, Some(NoTable::Declined)) => Method::Reference,
        (
            _,
            Search::Memoized {
                prunes: true,
                array,
                ..
            },
            _,
        ) if around.economy >= Economy::Pruning => {
            let text =
                "it does not prune, as the code for that would make the file too long for a judge";
            notes.push(text.to_owned());
            if model.key.is_none() && *array {
                Method::Retraced
            } else {
                Method::Reference
            }
        }
        (_, Search::Memoized { prunes: true, .. }, _) => Method::Pruned {
            is_harmless: plan.preconditions.is_harmless && denials().next().is_none(),
        },
        _ => Method::Reference,
    };
    Choice {
        method,
        rung,
        trusts_facts: denied.is_none(),
        notes,
    }
}
