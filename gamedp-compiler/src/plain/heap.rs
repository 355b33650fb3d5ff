//! Which method for one heap an expanded file has, and which parts of the runtime that needs.

use super::heap_items::{one_heap, regular};
use super::surroundings::{Economy, Surroundings};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::clamp::has_few_turns;
use crate::analyze::heap::{Effect, Growth, Heap, MovePath, Op, Regular};
use crate::analyze::symbols::{Def, Formula};
use crate::analyze::trace::{Loop, Trace};
use crate::check::model::Model;
use crate::plan::heap::{BEYOND_SEARCH, Method};
use crate::plan::{Impartial, Plan};
use crate::print::Printer;
use crate::shape::{bare, literal};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

/// The runtime lists fewer takes than this one by one, with no window.
const LISTED: i128 = 32;
/// The least heap for which a question looks for a pattern of several variables. A judge may ask for thousands of
/// solvers, so it is lower than the library's.
const LARGE_WITH_SIDES: i128 = 1 << 12;

/// The most values of the other variables for which a file that lacks the room for both keeps the pattern.
const FEW_SIDES: u128 = 256;

/// What is tried before a game's table or search.
#[derive(Clone, Copy)]
pub(super) enum HeapRung<'a> {
    None,
    Alone(Impartial<'a>),
    /// The theorem for scores or other variables, with the least heap that it answers unasked, if any.
    Sided(&'a Regular, Option<i128>),
}

/// Whether the file asks for a period or a pattern.
pub(super) fn is_asked(around: &Surroundings) -> bool {
    around.used.contains("period") || around.used.contains("pattern")
}

impl<'a> HeapRung<'a> {
    /// With `awaits`, the rules make calls that the library first sees play make.
    pub(super) fn of(model: &Model, plan: &'a Plan, around: &Surroundings, awaits: bool) -> Self {
        let least = |from: i128| {
            if awaits || from == BEYOND_SEARCH {
                BEYOND_SEARCH
            } else {
                from.min(LARGE_WITH_SIDES)
            }
        };
        // A file that has no room for both keeps the game's own table where that is the likelier to be needed.
        let gives_way = |heap: &Heap| {
            let economy = if heap.is_impartial {
                Economy::Table
            } else {
                Economy::Tuning
            };
            around.economy >= economy
                && plan.program.fill.is_some()
                && (is_small(heap) || has_many_sides(model, plan, heap))
        };
        let is_used = |from: Option<i128>, heap: &Heap| {
            is_asked(around) || (from.is_some() && !gives_way(heap))
        };
        match (plan.impartial(), plan.sided()) {
            (Some(it), _) if is_used(it.from, it.description) => Self::Alone(Impartial {
                from: it.from.map(least),
                ..it
            }),
            (_, Some((it, own))) if is_used(it.from, &own.description) => {
                Self::Sided(own, it.from.map(least))
            }
            _ => Self::None,
        }
    }

    pub(super) fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    /// The least heap that it answers unasked, if any.
    pub(super) fn unasked(self) -> Option<i128> {
        match self {
            Self::None => None,
            Self::Alone(Impartial { from, .. }) | Self::Sided(_, from) => from,
        }
    }

    /// Whether a proof has to follow the moves to the values of the other variables.
    pub(super) fn has_sides(self) -> bool {
        matches!(self, Self::Sided(..))
    }

    /// Whether it fills a table for any heap, which leaves the game's loops nothing to do.
    pub(super) fn fills(self) -> bool {
        matches!(self, Self::Alone(it) if it.from == Some(0))
    }

    /// What a file loses beyond a constant factor, if it has this and no more for a table.
    pub(super) fn loss(self, plan: &Plan) -> Option<&'static str> {
        match self {
            Self::Alone(it) if it.description.splits && plan.patterns.is_ok() => {
                Some("the sparse mex")
            }
            Self::Sided(own, _) if has_loops(&own.description) && plan.program.skips_moves() => {
                Some("the sliding window")
            }
            _ => None,
        }
    }

    /// Whether a listing of moves can skip along a loop that is as long as the heap.
    pub(super) fn can_skip(self) -> bool {
        matches!(self, Self::Alone(it) if has_loops(it.description))
    }

    /// The parts of the runtime that it needs.
    pub(super) fn parts(self, plan: &Plan, around: &Surroundings) -> Vec<(bool, &'static str)> {
        let alone = match self {
            Self::None => return Vec::new(),
            Self::Alone(alone) => alone,
            Self::Sided(Regular { description, .. }, _) => {
                let mut ops = description.ways.iter().flat_map(|way| &way.ops);
                return vec![
                    (has_loops(description), "loops"),
                    (ops.any(|op| matches!(op, Op::Modulus(_))), "remainders"),
                ];
            }
        };
        let heap = alone.description;
        let has_spans = has_spans(heap);
        let mut methods = plan.heap.iter().flat_map(|it| &it.methods);
        let has_periods = is_asked(around)
            || alone.has_patterns
            || methods.any(|it| matches!(it, Method::Period));
        if around.economy >= Economy::Table && alone.has_patterns && is_one_interval(heap) {
            return ["loops", "spans", "intervals"]
                .map(|part| (true, part))
                .into();
        }
        let has_bans = plan
            .patterns
            .iter()
            .flatten()
            .any(|it| it.growth != Growth::Bounded);
        vec![
            (has_spans || heap.splits || has_loops(heap), "loops"),
            (true, "fills"),
            (around.economy < Economy::Table || !has_periods, "bytes"),
            (has_spans, "spans"),
            (
                !heap.splits
                    && heap
                        .ways
                        .iter()
                        .any(|way| !way.is_span() && way.rule.is_some()),
                "lists",
            ),
            (heap.open, "open"),
            (heap.splits, "splits"),
            // Without periods, nothing else would make up for it.
            (
                heap.splits && (around.economy < Economy::Table || !has_periods),
                "sparse",
            ),
            (has_periods, "periods"),
            (alone.has_patterns, "intervals"),
            (has_bans, "bans"),
        ]
    }

    /// The type of the method, where `below` is that of the table or the search.
    pub(super) fn above(self, below: TokenStream) -> TokenStream {
        match self {
            Self::None => below,
            Self::Alone(_) => quote!(__gd::Heaped<Self, #below>),
            Self::Sided(..) => quote!(__gd::Patterned<#below>),
        }
    }

    pub(super) fn impls(self, printer: &Printer<'_>, around: &Surroundings) -> Option<TokenStream> {
        match self {
            Self::None => None,
            Self::Alone(alone) => Some(one_heap(printer, alone)),
            Self::Sided(own, from) => Some(regular(printer, own, from, is_asked(around))),
        }
    }
}

/// Whether the closed form all but surely applies: one loop of takes, no choice among guards, and no end above 0.
fn is_one_interval(heap: &Heap) -> bool {
    let is_plain = |way: &MovePath, is_small: &dyn Fn(&Affine) -> bool| {
        let holds = |cond: &Cond| {
            cond.conjuncts()
                .is_some_and(|rows| rows.iter().all(|row| is_small(row)))
        };
        way.cases.iter().all(|it| holds(&it.0))
            && way.ops.iter().all(|op| match op {
                Op::Keep(cond) => holds(cond),
                Op::Pieces(..) | Op::Repeat { .. } | Op::While(_) => false,
                _ => true,
            })
    };
    let (moves, endings): (Vec<&MovePath>, Vec<&MovePath>) =
        heap.ways.iter().partition(|way| way.rule.is_some());
    let is_zero = |row: &Affine| row.without(heap.variable).as_constant() == Some(0);
    let is_take = |way: &MovePath| {
        let is_about_take = |row: &Affine| {
            way.free.iter().any(|it| row.factor(it.0) != 0)
                || row.factor(heap.variable) == 0
                || row.constant.abs() <= 1
        };
        way.free.len() == 1
            && matches!(way.cases[..], [(_, Effect::Next(_))])
            && is_plain(way, &is_about_take)
    };
    matches!(moves[..], [way] if is_take(way)) && endings.iter().all(|way| is_plain(way, &is_zero))
}

/// Whether its type or a declared range bounds the heap, and not by a number too large for a table.
fn is_small(heap: &Heap) -> bool {
    let is_cap = |row: &&Affine| {
        let cap = row.without(heap.variable).as_constant();
        row.factor(heap.variable) < 0 && cap.is_none_or(|cap| cap < BEYOND_SEARCH)
    };
    heap.positions.rows().iter().any(is_cap)
}

/// Whether the other variables may have so many values that a table matters more than a pattern.
fn has_many_sides(model: &Model, plan: &Plan, heap: &Heap) -> bool {
    let others = (0..model.variables.len()).filter(|&index| index != heap.variable.0);
    let count = |index: usize| match model.variables[index].range.as_ref().map(bare) {
        Some(Expr::Range(range)) => {
            literal(range.end.as_deref()?).map(|end| end.0.saturating_add(1))
        }
        Some(_) => None,
        None => (!is_picked(plan, index, false)).then_some(1),
    };
    others
        .map(|index| count(index).unwrap_or(u128::MAX))
        .fold(1, u128::saturating_mul)
        > FEW_SIDES
}

/// Whether some move takes the variable with this `index` from a long loop, which with `by_state` only the state bounds.
fn is_picked(plan: &Plan, index: usize, by_state: bool) -> bool {
    let reading = &plan.facts.reading;
    let picks = |trace: &Trace| {
        let values = trace.to.positions().iter().filter_map(|it| it.get(index));
        let deps: Vec<Sym> = values
            .flat_map(|value| reading.symbols.deps(value))
            .collect();
        let mut long = trace
            .loops()
            .into_iter()
            .map(|it| it.1)
            .filter(|it| it.range.is_some() && !has_few_turns(it));
        long.any(|found| deps.contains(&found.sym) && !(by_state && is_capped(plan, trace, found)))
    };
    reading.traces.iter().any(picks)
}

/// Whether the inputs alone bound a loop of `trace`, by its range or by a guard.
fn is_capped(plan: &Plan, trace: &Trace, found: &Loop) -> bool {
    let symbols = &plan.facts.reading.symbols;
    let is_fixed = |value: &Affine| symbols.deps(value).is_empty();
    let is_bounded = |sym: Sym| match &symbols[sym].def {
        Def::Formula(Formula::Min(a, b)) => is_fixed(a) || is_fixed(b),
        _ => symbols[sym].deps.is_empty(),
    };
    let is_cap = |row: &Affine| {
        row.factor(found.sym) < 0
            && row.constant < BEYOND_SEARCH
            && row.without(found.sym).syms().all(is_bounded)
    };
    let known = trace.events.iter().filter_map(|it| it.knowledge(false));
    found.deps.is_empty() || known.filter_map(Cond::conjuncts).flatten().any(is_cap)
}

/// Whether a user may well mean the heap to be huge: no range says otherwise, and no other variable is a second heap.
pub(super) fn may_be_vast(model: &Model, plan: &Plan, own: &Regular) -> bool {
    let mut others =
        (0..model.variables.len()).filter(|&index| index != own.description.variable.0);
    !is_small(&own.description) && !others.any(|index| is_picked(plan, index, true))
}

/// Whether a move may leave an interval of heaps, or take any amount on its way to a fixed one.
fn has_spans(heap: &Heap) -> bool {
    let jumps = |way: &MovePath, (cond, effect): &(Cond, Effect)| {
        let guards = way.ops.iter().filter_map(|op| {
            if let Op::Keep(cond) = op {
                Some(cond)
            } else {
                None
            }
        });
        let rows: Vec<&Affine> = guards
            .chain([cond])
            .filter_map(Cond::conjuncts)
            .flatten()
            .collect();
        let is_cap = |row: &&Affine| {
            let is_low = row
                .without(heap.variable)
                .as_constant()
                .is_some_and(|cap| cap < LISTED);
            row.factor(heap.variable) < 0 && (is_low || rows.contains(&&-*row))
        };
        matches!(effect, Effect::Next(it) | Effect::Again(it) if it.factor(heap.variable) != 1)
            && !rows.iter().any(is_cap)
    };
    heap.ways
        .iter()
        .any(|way| way.is_span() || way.cases.iter().any(|case| jumps(way, case)))
}

fn has_loops(heap: &Heap) -> bool {
    heap.ways.iter().any(|way| !way.free.is_empty())
}
