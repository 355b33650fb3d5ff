//! The printer for people: the text of `.plan()`, and the rules as messages and views quote them.

mod cost;
pub mod rules;
#[cfg(feature = "plain")]
pub mod steps;
mod table;
mod text;
#[cfg(feature = "plain")]
pub mod warnings;

use crate::analyze::heap::Growth;
use crate::check::model::Model;
use crate::plan::heap::{Method, NoHeap};
use crate::plan::pattern::Patterns;
use crate::plan::{Plan, Search};
use crate::program::Note;
use crate::show::show;
use text::{Label, Text};

/// What `.plan()` shows.
pub fn plan(model: &Model, plan: &Plan) -> String {
    let program = &plan.program;
    let mut text = match &program.fill {
        Some(fill) => table::bottom_up(model, plan, fill),
        None => {
            let why = plan.no_table.as_ref().map(|why| why.explain(model));
            search(model, &plan.search, &why.unwrap_or_default())
        }
    };
    for note in &program.notes {
        match note {
            Note::Applied(name, effect) => text.add(Label::Uses, format!("{name}: {effect}")),
            Note::Blocked(_, why) => text.add(Label::Blocked, why),
        }
    }

    for &method in plan.heap.iter().flat_map(|heap| &heap.methods) {
        let line = heap_method(method);
        // The one-heap engine has its own form of two rewrites.
        if !line
            .split_once(':')
            .is_some_and(|(name, _)| program.has(name))
        {
            text.add(Label::Uses, line);
        }
    }
    if let Ok(Some(patterns @ Patterns { from: Some(_), .. })) = &plan.patterns {
        text.add(Label::Uses, pattern_method(patterns));
    }
    if let Some(line) = missed_heap(model, plan) {
        text.add(Label::Blocked, line);
    }
    text.finish()
}

/// Why a game of one variable misses the methods for one heap, if its rules alone are the cause. No
/// spelling would help one of bits or divisors.
fn missed_heap(model: &Model, plan: &Plan) -> Option<String> {
    let (Some(fill), Err(why @ NoHeap::Rules(_)), [_]) =
        (&plan.program.fill, &plan.heap, &model.variables[..])
    else {
        return None;
    };
    let skips = plan.program.has("bit skip") || plan.program.has("divisor skip");
    let period = if plan.patterns.is_ok() {
        ""
    } else {
        "period search, "
    };
    let line = format!("no {period}sieve or sparse mex, because {}", why.explain());
    (!skips && fill.geometry.masks.is_empty()).then_some(line)
}

/// What `.plan()` shows if rustc denies a belief.
pub fn fallback(model: &Model, plan: &Plan, why: &str) -> String {
    search(model, &plan.search, why).finish()
}

fn search(model: &Model, search: &Search, why: &str) -> Text {
    let mut text = Text::new("memoized");
    text.add(Label::Why, why);

    match *search {
        Search::Memoized {
            array,
            early_exit,
            prunes,
        } => {
            let table = match &model.key {
                Some(key) => format!("a hash table by `{}`", show(&key.value)),
                None => "a hash table by position".to_owned(),
            };
            text.add(Label::Table, table);
            text.add(Label::Order, "depth first from the position asked about");
            let cost = if prunes {
                "a small multiple of the reachable moves at most, and often far less"
            } else {
                "each reachable position once, with its moves"
            };
            text.add(Label::Cost, cost);

            if array {
                let line = "array table: an array takes over from the hash table once the keys \
                            prove dense";
                text.add(Label::Uses, line);
            }
            if early_exit {
                let line = "early exit: the first winning move settles a position";
                text.add(Label::Uses, line);
            }
            if prunes {
                let line = "pruning: alpha-beta skips the moves that cannot change the answer, and learns in which order to try the rest";
                text.add(Label::Uses, line);
            }
        }
        Search::Retrograde => {
            let table = "a number for every reachable position, with the moves that lead to it";
            let order =
                "retrograde analysis: backward from the decided positions, nearest the end first";
            text.add(Label::Table, table);
            text.add(Label::Order, order);
            text.add(Label::Cost, "linear in the reachable moves");
        }
    }
    text
}

fn pattern_method(patterns: &Patterns) -> &'static str {
    match (patterns.growth, patterns.values, &patterns.own) {
        (Growth::AllBut, ..) => {
            "pattern search: if the banned takes are a finite set, a proven period with a step \
             answers any larger heap"
        }
        (Growth::Bounded, Some(_), None) => {
            "closed form: if the takes are one interval, a formula answers any large heap"
        }
        _ => {
            "pattern search: the takes are a finite set, so a proven period answers any larger \
             heap, also where scores rise by a step"
        }
    }
}

fn heap_method(method: Method) -> &'static str {
    match method {
        Method::Table => {
            "table of heaps: replaces the search when the inputs make every move leave smaller \
             heaps"
        }
        Method::Period => {
            "period search: if the takes are a finite set, a proven period answers any larger heap"
        }
        Method::Sieve => {
            "sieve: the lost heaps, a bit each, are shifted by each take to give the won ones"
        }
        Method::SparseMex => {
            "sparse mex: half the splits by symmetry, and only those with a rare value where \
             values are sparse"
        }
        Method::NarrowCells => "narrow cells: a byte per heap, widened when a value needs it",
        Method::SlidingWindow => {
            "sliding window: a long interval of takes is counted as it moves, and not read again for \
             each heap"
        }
    }
}
