//! Puts a game's solver together: its loop program, and the engines that are tried before it.

pub mod heap;
pub mod pattern;

use crate::analyze::Facts;
use crate::analyze::beliefs::{self, Belief, Stake};
use crate::analyze::heap::{Heap, Regular, heap_variable, is_taken_from};
use crate::analyze::symbols::Symbols;
use crate::check::model::{Forced, Model};
use crate::check::types::Shape;
use crate::lower::no_table::NoTable;
use crate::lower::{lower, table};
use crate::program::Program;
use crate::rewrite::{self, Context};
use crate::shape::{bare, name};
use heap::{NoHeap, OneHeap, Values};
use pattern::Patterns;
use syn::Expr;

pub struct Plan {
    pub program: Program,
    /// Why the program fills no table, if it does not.
    pub no_table: Option<NoTable>,
    /// The search of its rules, which has every answer that a table lacks.
    pub search: Search,
    /// The methods for one heap, which are tried before the program.
    pub heap: Result<OneHeap, NoHeap>,
    /// The engine for patterns, if it adds to those methods, or why nothing can be proven.
    pub patterns: Result<Option<Patterns>, String>,
    /// The variable that is the heap, or why this is no game of one heap.
    pub heap_variable: Result<usize, String>,
    /// Whether play counts that heap down, and the rules may run at heaps that it does not reach.
    pub runs_at_any_heap: bool,
    /// Whether the moves take from that heap.
    pub takes_from_heap: bool,
    pub preconditions: Preconditions,
    /// The formulas in `heap` and in the bounds of loops are in its symbols.
    pub facts: Facts,
}

/// What the solver of one heap works from.
#[derive(Clone, Copy)]
pub struct Impartial<'a> {
    pub description: &'a Heap,
    pub symbols: &'a Symbols,
    pub values: Values,
    pub counts_down: bool,
    /// The least heap that it answers unasked, if any.
    pub from: Option<i128>,
    /// Whether the takes may be an interval, or all but a few.
    pub has_patterns: bool,
}

impl Impartial<'_> {
    /// Whether its rules are described only up to the heap of a question. A pattern needs them for every heap.
    pub fn is_open(&self) -> bool {
        self.description.open && !self.has_patterns
    }
}

impl Plan {
    /// The description for patterns where there is one, as that sees through more bans.
    pub fn impartial(&self) -> Option<Impartial<'_>> {
        let patterns = self
            .patterns
            .iter()
            .flatten()
            .find(|it| it.values.is_some());
        if let Some(Patterns {
            own: Some(own),
            values: Some(values),
            from,
            ..
        }) = patterns
        {
            return Some(Impartial {
                description: &own.description,
                symbols: &own.symbols,
                values: *values,
                counts_down: true,
                from: *from,
                has_patterns: true,
            });
        }
        let heap = self.heap.as_ref().ok()?;
        Some(Impartial {
            description: &heap.description,
            symbols: self.facts.symbols(false),
            values: heap.values,
            counts_down: heap.counts_down,
            from: heap.from,
            has_patterns: patterns.is_some(),
        })
    }

    /// The plan and the description of the theorem for scores or other variables beside the heap.
    pub fn sided(&self) -> Option<(&Patterns, &Regular)> {
        let patterns = self
            .patterns
            .iter()
            .flatten()
            .find(|it| it.values.is_none())?;
        Some((patterns, patterns.own.as_ref()?))
    }
}

pub enum Search {
    /// Depth first, with a hash table.
    Memoized {
        /// Whether the keys are integers, so that an array can take over.
        array: bool,
        /// Whether a winning move ends the look at a position.
        early_exit: bool,
        /// Whether it prunes.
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
    /// Whether the beliefs show that nothing in a game with early exits can panic.
    pub is_harmless: bool,
}

/// The plan with the first so many `rewrites`, or an error if the rules ask for an impossible one. If it
/// `is_lean`, short code matters more than a constant factor of speed.
pub fn plan(
    model: &Model,
    mut facts: Facts,
    rewrites: Option<usize>,
    is_lean: bool,
) -> syn::Result<Plan> {
    let mut heap = heap::describe(model, &mut facts);
    let (laid_out, no_table) = match (table::plan(model, &facts), model.forced) {
        (Ok(laid_out), _) => (Some(laid_out), None),
        (Err(why), Some((Forced::BottomUp, span))) => {
            let message = format!("`plan: bottom_up` is not possible: {}", why.explain(model));
            return Err(syn::Error::new(span, message));
        }
        (Err(why), _) => (None, Some(why)),
    };

    let table = laid_out.as_ref().map(|(table, _)| table);
    if let Ok(heap) = &mut heap {
        heap.choose_methods(model, &facts, table);
    }
    let heap_variable = heap_variable(model, &facts.reading);
    let index = heap_variable.as_ref().ok().copied();
    let runs_at_any_heap = index
        .is_some_and(|index| heap::runs_at_any_heap(index, laid_out.as_ref(), heap.as_ref().ok()));
    let takes_from_heap = index.is_some_and(|index| is_taken_from(&facts.reading, index));
    let patterns = pattern::plan(model, &facts, &heap_variable, (table, &heap));

    // Where the engine for patterns has a description of its own, that numbers the loops.
    let own = patterns.iter().flatten().find(|it| it.own.is_some());
    let slots = |rule: usize, qualifier: usize| match own {
        Some(patterns) => patterns.slot(rule, qualifier),
        None => heap.as_ref().ok()?.description.slot(rule, qualifier),
    };
    let context = Context {
        model,
        facts: &facts,
        has_heap: heap.is_ok(),
        is_lean,
    };
    let program = rewrite::apply(lower(model, &facts, &slots, laid_out), &context, rewrites);

    let mut preconditions = preconditions(&context, &program);
    if let Some(own) = own.and_then(|patterns| patterns.own.as_ref()) {
        let believed = [preconditions.beliefs, own.beliefs.clone()].concat();
        preconditions.beliefs = beliefs::distinct(believed);
    }
    Ok(Plan {
        program,
        no_table,
        search: search(model),
        heap,
        patterns,
        heap_variable,
        runs_at_any_heap,
        takes_from_heap,
        preconditions,
        facts,
    })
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
    Context {
        model,
        facts,
        has_heap,
        ..
    }: &Context<'_>,
    program: &Program,
) -> Preconditions {
    let visits_unreached = program.fill.is_some() || *has_heap;

    // A plan that uses no fact need not spend compile time on confirming any.
    let mut believed = Vec::new();
    if visits_unreached || facts.clamps.iter().any(|clamp| clamp.cuts()) {
        let readings = program.fill.iter().map(|fill| &fill.geometry.reading);
        let readings = readings.chain([&facts.reading]).chain(&facts.unrolled);
        believed.extend(readings.flat_map(|reading| reading.beliefs.clone()));
    }

    let calls = &facts.reading.calls;
    let is_harmless = model.goal.exits_early
        && model.forever.is_none()
        && !calls.has_harm
        && facts.unreadable.is_none()
        && model
            .key
            .as_ref()
            .is_none_or(|key| key.needs.is_empty() && is_plain_key(model, &key.value));
    if is_harmless {
        let all = facts.reading.beliefs.iter().chain(&calls.premises);
        let is_new = |belief: &&Belief| !believed.iter().any(|it| it.is_like(belief));
        let more: Vec<Belief> = all.filter(is_new).cloned().collect();
        believed.extend(more.into_iter().map(|belief| Belief {
            stake: Stake::Panics,
            ..belief
        }));
    }
    let has_calls = calls.after_terminals || !calls.awaited.is_empty();
    let awaited = if visits_unreached {
        calls.awaited.clone()
    } else {
        Vec::new()
    };

    Preconditions {
        beliefs: beliefs::distinct(believed),
        awaited: has_calls.then_some(awaited),
        is_harmless,
    }
}

/// Whether a `key`, which the analysis does not read, is arithmetic on the integers of the state alone.
fn is_plain_key(model: &Model, key: &Expr) -> bool {
    let is_plain = |part: &Expr| is_plain_key(model, part);
    match bare(key) {
        Expr::Lit(_) => true,
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_plain),
        Expr::Cast(cast) => is_plain(&cast.expr),
        Expr::Unary(unary) => is_plain(&unary.expr),
        Expr::Binary(binary) => is_plain(&binary.left) && is_plain(&binary.right),
        Expr::MethodCall(call) => {
            (call.method == "min" || call.method == "max")
                && is_plain(&call.receiver)
                && call.args.iter().all(is_plain)
        }
        part => model.variables.iter().any(|it| {
            name(part) == Some(&it.name) && matches!(it.shape, Shape::Int(_) | Shape::Bool)
        }),
    }
}
