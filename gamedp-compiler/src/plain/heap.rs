//! The methods for one heap in an expanded file: which it has, and what they ask of the game.

use super::method::{Economy, Surroundings};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::heap::{Effect, Growth, Heap, MovePath, Op, Regular};
use crate::check::model::Model;
use crate::check::types::Shape;
use crate::goals::Goal;
use crate::plan::heap::{BEYOND_SEARCH, Method};
use crate::plan::{Impartial, Plan};
use crate::print::Printer;
use crate::print::description::sequence;
use crate::print::tokens::{fallible, number, tuple};
use crate::shape::{bare, literal};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Expr;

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
                && (is_small(heap) || has_many_sides(model, heap))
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
        // A move to a fixed heap takes any amount too.
        let is_span = |effect: &Effect| matches!(effect, Effect::Next(it) | Effect::Again(it) if it.factor(heap.variable) != 1);
        let has_spans = heap
            .ways
            .iter()
            .any(|way| way.is_span() || way.cases.iter().any(|it| is_span(&it.1)));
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

/// Whether the other variables may have so many values that a table matters more than a pattern. Their ranges tell.
fn has_many_sides(model: &Model, heap: &Heap) -> bool {
    let others = model
        .variables
        .iter()
        .enumerate()
        .filter(|it| it.0 != heap.variable.0);
    let count = |range: &Expr| match bare(range) {
        Expr::Range(range) => literal(range.end.as_deref()?).map(|end| end.0.saturating_add(1)),
        _ => None,
    };
    let counts = others.filter_map(|it| it.1.range.as_ref()).map(count);
    counts
        .map(|count| count.unwrap_or(u128::MAX))
        .fold(1, u128::saturating_mul)
        > FEW_SIDES
}

fn has_loops(heap: &Heap) -> bool {
    heap.ways.iter().any(|way| !way.free.is_empty())
}

fn unasked(from: Option<i128>) -> TokenStream {
    let from = from
        .map(Literal::i128_unsuffixed)
        .map_or(quote!(__gd::i128::MAX), |from| quote!(#from));
    quote!(const FROM: __gd::i128 = #from;)
}

fn one_heap(printer: &Printer<'_>, plan: Impartial<'_>) -> TokenStream {
    let (heap, is_natural) = (plan.description, plan.counts_down);
    let (values, is_open, from) = (
        sequence(plan.values),
        heap.open && !plan.has_patterns,
        unasked(plan.from),
    );
    let has_patterns = plan.has_patterns;
    let (largest, minus) = (
        Literal::i128_unsuffixed(heap.int.max()),
        (!is_natural).then(|| quote!(-)),
    );
    let (fields, done) = (printer.bind_fields(), fallible(quote!(())));
    let description = printer.description(heap, plan.symbols, is_natural);
    let items = quote! {
        type Values = #values;
        #from
        const IS_NATURAL: __gd::bool = #is_natural;
        const IS_OPEN: __gd::bool = #is_open;
        const HAS_PATTERNS: __gd::bool = #has_patterns;
        const LARGEST: __gd::i128 = #largest;
        fn heap(__gd_state: &Self::State) -> __gd::i128 { #minus __gd::arith::wide(*__gd_state) }
        fn describe(&self, __gd_description: &mut __gd::heap::Description) -> #done { #fields #description }
    };
    printer.impl_block(Some(quote!(__gd::OneHeap)), &items)
}

/// If it `is_asked`, a proof starts from the opening position.
fn regular(
    printer: &Printer<'_>,
    own: &Regular,
    from: Option<i128>,
    is_asked: bool,
) -> TokenStream {
    let (model, done) = (printer.model, fallible(quote!(())));
    let (state, description) = (
        printer.bind_state(),
        printer.description(&own.description, &own.symbols, true),
    );
    let (from, numbering, heap) = (
        unasked(from),
        numbering(printer),
        number(own.description.variable.0),
    );
    let keeps_step = model.goal == Goal::Totals || model.minimises().is_some();

    let ends = fallible(quote!(__gd::Ends));
    let range = printer.declared_ends().map(|body| {
        quote!(fn range(&self, __gd_state: &Self::State, __gd_index: __gd::usize) -> #ends { #body __gd::Ok(__gd::NO_ENDS) })
    });
    let opening = (is_asked && model.start.is_some()).then(|| {
        quote!(
            fn first_state(&self) -> __gd::Option<Self::State> {
                Self::start(self).ok()
            }
        )
    });
    let items = quote! {
        #from
        const HEAP: __gd::usize = #heap;
        const KEEPS_STEP: __gd::bool = #keeps_step;
        #numbering #range #opening
        fn describe_at(&self, __gd_state: &Self::State, __gd_description: &mut __gd::heap::Description) -> #done {
            #state #description
        }
    };
    printer.impl_block(Some(quote!(__gd::Regular)), &items)
}

/// The items that turn a state into numbers and back.
fn numbering(printer: &Printer<'_>) -> TokenStream {
    let model = printer.model;
    let (mut limits, mut numbers, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    for (index, variable) in model.variables.iter().enumerate() {
        let (stored, ty, at) = (printer.stored(index), &variable.ty, number(index));
        numbers.push(quote!(#stored as __gd::i128));
        let is_set = quote!(__gd_numbers[#at] == 1);
        limits.push(match variable.shape {
            Shape::Bool => quote!((0, 1)),
            _ => quote!((<#ty>::MIN as __gd::i128, <#ty>::MAX as __gd::i128)),
        });
        variables.push(match variable.shape {
            _ if model.turn() == Some(index) => quote!(__gd::Player::__new(#is_set)),
            Shape::Bool => is_set,
            _ => quote!(__gd_numbers[#at] as #ty),
        });
    }
    let state = tuple(variables);
    quote! {
        const LIMITS: &'static [(__gd::i128, __gd::i128)] = &[#(#limits),*];
        fn numbers(__gd_state: &Self::State) -> __gd::Numbers { __gd::numbers_of(&[#(#numbers),*]) }
        fn state(__gd_numbers: &__gd::Numbers) -> Self::State { #state }
    }
}
