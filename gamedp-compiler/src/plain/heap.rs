//! Which method for one heap an expanded file has, and which parts of the runtime that needs.

use super::heap_items::{one_heap, regular};
use super::surroundings::{Economy, Surroundings};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::heap::{
    BEYOND_SEARCH, Effect, Growth, Heap, MovePath, Op, Regular, may_be_vast,
};
use crate::analyze::symbols::Symbols;
use crate::plan::heap::Method;
use crate::plan::{Impartial, Plan, Search};
use crate::print::Printer;
use proc_macro2::TokenStream;
use quote::quote;

/// The runtime lists fewer takes than this one by one, with no window.
const LISTED: i128 = 32;
/// The least heap for which a question looks for a pattern of several variables. A judge may ask for thousands of
/// solvers, so it is lower than the library's.
const LARGE_WITH_SIDES: i128 = 1 << 12;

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

/// A file that asks for a period may mean a long one, which takes minutes without the sparse mex.
fn keeps_sparse_mex(around: &Surroundings) -> bool {
    around.economy < Economy::SparseMex || around.economy < Economy::Pruning && is_asked(around)
}

impl<'a> HeapRung<'a> {
    /// With `awaits`, the rules make calls that the library first sees play make.
    pub(super) fn of(plan: &'a Plan, around: &Surroundings, awaits: bool) -> Self {
        let least = |from: i128| {
            if awaits || from == BEYOND_SEARCH {
                BEYOND_SEARCH
            } else {
                from.min(LARGE_WITH_SIDES)
            }
        };
        // A file that has no room for both keeps the proof, unless that could answer no vast heap.
        let gives_way = |heap: &Heap, symbols: &Symbols| {
            // The table of an impartial heap is the faster one, and may be the only one.
            let is_tight = if heap.is_impartial {
                around.economy >= Economy::Table && plan.program.fill.is_some()
            } else {
                around.economy >= Economy::Tuning
            };
            is_tight && !may_be_vast(heap, symbols, &plan.facts.reading)
        };
        let is_used = |from: Option<i128>, heap: &Heap, symbols: &Symbols| {
            is_asked(around) || (from.is_some() && !gives_way(heap, symbols))
        };
        match (plan.impartial(), plan.sided()) {
            (Some(it), _) if is_used(it.from, it.description, it.symbols) => {
                Self::Alone(Impartial {
                    from: it.from.map(least),
                    ..it
                })
            }
            (_, Some((it, own))) if is_used(it.from, &own.description, &own.symbols) => {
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

    /// Whether its own table leaves the rules so little to do that they need not be quick.
    pub(super) fn is_brief(self, around: &Surroundings) -> bool {
        around.economy >= Economy::Table && self.fills()
    }

    /// What a file with no room for more loses beyond a small constant factor, and what that costs until a pattern shows.
    pub(super) fn loss(self, plan: &Plan, around: &Surroundings) -> Option<[&'static str; 2]> {
        let each_move = "each heap then tries each of its moves";
        match self {
            Self::Alone(it) if it.description.splits && plan.patterns.is_ok() => {
                (!keeps_sparse_mex(around)).then_some(["the sparse mex", each_move])
            }
            Self::Sided(own, _) if has_loops(&own.description) && plan.program.skips_moves() => {
                Some(["the sliding window", each_move])
            }
            Self::Sided(own, _) if has_many_sides(plan, &own.description) => Some([
                "the game's own table",
                "it then keeps every value, and may take ten times as long",
            ]),
            Self::Sided(..)
                if plan.program.fill.is_none()
                    && matches!(plan.search, Search::Memoized { prunes: true, .. }) =>
            {
                Some(["pruning", "it then searches every position"])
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
                heap.splits && (keeps_sparse_mex(around) || !has_periods),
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

/// Whether the game has a table, in which some variable beside the heap has more than a few values.
fn has_many_sides(plan: &Plan, heap: &Heap) -> bool {
    let count = plan.facts.reading.symbols.variables;
    let form = |index: usize| -> Vec<i128> { (0..count).map(|at| (at == index).into()).collect() };
    let mut others = (0..count).filter(|&index| index != heap.variable.0);
    let fill = plan.program.fill.as_ref();
    fill.is_some_and(|fill| others.any(|index| !fill.table.is_small(&form(index))))
}

/// Whether a move may leave an interval of heaps, or take any amount on its way to a fixed one.
fn has_spans(heap: &Heap) -> bool {
    let jumps = |way: &MovePath, (cond, effect): &(Cond, Effect)| {
        let guards = way.ops.iter().filter_map(Op::kept);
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
