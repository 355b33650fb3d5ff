//! Every decision about a game's solver, as data. The printers, `emit` and `words`, read a
//! [`Plan`] beside the [`Model`], and decide nothing.

pub mod heap;
pub mod loops;
pub mod pattern;
#[cfg(feature = "plain")]
pub mod plain;
pub mod table;

use crate::analyze::Facts;
use crate::analyze::beliefs::{self, Belief};
use crate::analyze::heap::{heap_variable, is_taken_from};
use crate::analyze::symbols::Symbols;
use crate::check::model::{Forced, Model};
use crate::check::types::Shape;
use heap::{NoHeap, OneHeap};
use loops::Loop;
use pattern::Patterns;
use table::{NoTable, Table};

pub struct Plan {
    pub engine: Engine,
    /// The search of [`Engine::Search`], which also stands in for a table whose preconditions
    /// fail.
    pub search: Search,
    /// The methods for one heap, which are tried before the engine.
    pub heap: Result<OneHeap, NoHeap>,
    /// The engine for patterns, if it adds to those methods, or why nothing can be proven.
    pub patterns: Result<Option<Patterns>, String>,
    /// The variable that is the heap, or why this is no game of one heap.
    pub heap_variable: Result<usize, String>,
    /// Whether play counts that heap down, and the rules may run at heaps that it does not reach.
    pub runs_at_any_heap: bool,
    /// Whether the moves take from that heap.
    pub takes_from_heap: bool,
    /// The `for` loops of the moves.
    pub loops: Vec<Loop>,
    /// The fields, by index, that get prefix sums.
    pub prefix_sums: Vec<usize>,
    pub preconditions: Preconditions,
    /// The symbols of the formulas in `heap` and `loops`. A table has its own.
    pub symbols: Symbols,
    /// The symbols of the clamps that were found with short loops written out.
    unrolled_symbols: Option<Symbols>,
}

pub enum Engine {
    BottomUp(Box<Table>),
    Search(NoTable),
}

pub enum Search {
    /// Depth first, with a hash table.
    Memoized {
        /// Whether the keys are integers, so that an array can take over.
        array: bool,
        /// Whether a winning move ends the look at a position.
        early_exit: bool,
        /// Whether a pruned search runs in turns with the plain one.
        prunes: bool,
    },
    /// Backward from the endings, for games with cycles.
    Retrograde,
}

/// What has to hold before any fast path runs.
pub struct Preconditions {
    /// What rustc has to confirm.
    pub beliefs: Vec<Belief>,
    /// If the rules call the user's code, the calls that play has to make before a fast path may.
    pub awaited: Option<Vec<String>>,
}

impl Plan {
    pub fn table(&self) -> Option<&Table> {
        match &self.engine {
            Engine::BottomUp(table) => Some(table),
            Engine::Search(_) => None,
        }
    }

    /// The loop that is this qualifier of this move.
    pub fn loop_at(&self, rule: usize, qualifier: usize) -> Option<&Loop> {
        let mut loops = self.loops.iter();
        loops.find(|found| found.rule == rule && found.qualifier == qualifier)
    }

    /// The symbols of the formulas in `bounds`.
    pub fn symbols_of(&self, bounds: &loops::Bounds) -> &Symbols {
        let unrolled = self.unrolled_symbols.as_ref().filter(|_| bounds.unrolled);
        unrolled.unwrap_or(&self.symbols)
    }

    pub fn has_prefix_sums(&self, field: usize) -> bool {
        self.prefix_sums.contains(&field)
    }
}

/// The plan, or an error if the rules ask for one that is not possible.
pub fn plan(model: &Model, mut facts: Facts) -> syn::Result<Plan> {
    let mut heap = heap::describe(model, &mut facts);

    let table = table::plan(model, &facts, &heap);
    if let (Err(why), Some((Forced::BottomUp, span))) = (&table, model.forced) {
        let why = crate::words::no_table(model, why);
        let message = format!("`plan: bottom_up` is not possible: {why}");
        return Err(syn::Error::new(span, message));
    }
    if let Ok(heap) = &mut heap {
        heap.choose_methods(model, &facts, table.as_ref().ok());
    }

    let heap_variable = heap_variable(model, &facts.reading);
    let runs_at_any_heap = heap_variable
        .as_ref()
        .is_ok_and(|&index| heap::runs_at_any_heap(index, table.as_ref().ok(), heap.as_ref().ok()));
    let takes_from_heap = heap_variable
        .as_ref()
        .is_ok_and(|&index| is_taken_from(&facts.reading, index));

    let patterns = pattern::plan(model, &facts, &heap_variable, (table.as_ref().ok(), &heap));
    let own = patterns.iter().flatten().find(|it| it.own.is_some());

    let loops = loops::plan(model, &facts, heap.as_ref().ok(), own);
    let mut preconditions = preconditions(&facts, table.as_ref().ok(), heap.is_ok(), &loops);
    if let Some(own) = own.and_then(|patterns| patterns.own.as_ref()) {
        let believed = [preconditions.beliefs, own.beliefs.clone()].concat();
        preconditions.beliefs = beliefs::distinct(believed);
    }
    let prefix_sums = prefix_sums(model, table.as_ref().ok(), &facts, heap.is_ok());

    Ok(Plan {
        engine: match table {
            Ok(table) => Engine::BottomUp(Box::new(table)),
            Err(why) => Engine::Search(why),
        },
        search: search(model),
        heap,
        patterns,
        heap_variable,
        runs_at_any_heap,
        takes_from_heap,
        loops,
        prefix_sums,
        preconditions,
        symbols: facts.reading.symbols,
        unrolled_symbols: facts.unrolled.map(|reading| reading.symbols),
    })
}

/// The fields with a `sum` that may be long.
fn prefix_sums(model: &Model, table: Option<&Table>, facts: &Facts, has_heap: bool) -> Vec<usize> {
    // The description of a heap keeps its short loops, so its sums may vary in length.
    let sums = table
        .filter(|_| !has_heap)
        .map_or(&facts.reading.sums, |table| &table.sums);
    let is_short = |sum: &String| facts.unreadable.is_none() && sums.get(sum) == Some(&true);
    let fields = 0..model.fields.len();
    fields
        .filter(|&field| !model.fields[field].sums.iter().all(is_short))
        .collect()
}

fn search(model: &Model) -> Search {
    if model.forever.is_some() {
        return Search::Retrograde;
    }

    let is_small = |shape: &Shape| matches!(shape, Shape::Int(_) | Shape::Bool);
    let array = match &model.key {
        Some(key) => is_small(&Shape::of(&key.ty)),
        None => model
            .variables
            .iter()
            .all(|variable| is_small(&variable.shape)),
    };
    Search::Memoized {
        array,
        early_exit: model.goal.exits_early,
        prunes: model.goal.prunes && !model.has_split(),
    }
}

fn preconditions(
    facts: &Facts,
    table: Option<&Table>,
    has_heap: bool,
    loops: &[Loop],
) -> Preconditions {
    let visits_unreached = table.is_some() || has_heap;
    let has_clamp = loops.iter().any(|found| found.bounds.is_some());

    // A plan that uses no fact need not spend compile time on confirming any.
    let mut believed = Vec::new();
    if visits_unreached || has_clamp {
        believed.extend(table.iter().flat_map(|table| table.beliefs.clone()));
        believed.extend(facts.reading.beliefs.clone());
        believed.extend(facts.unrolled.iter().flat_map(|read| read.beliefs.clone()));
    }

    let calls = &facts.reading.calls;
    let has_calls = calls.after_terminals || !calls.awaited.is_empty();
    let awaited = if visits_unreached {
        calls.awaited.clone()
    } else {
        Vec::new()
    };

    Preconditions {
        beliefs: beliefs::distinct(believed),
        awaited: has_calls.then_some(awaited),
    }
}
