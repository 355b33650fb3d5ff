//! Whether a pattern may ever answer a heap that a table could not hold.
//!
//! An expanded file with no room for both keeps its table only where the answer is no. So each test here looks for a
//! reason that holds at every position, and says yes where it finds none. No value rests on it.

use super::{BEYOND_SEARCH, Effect, Heap, MovePath, Op};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::{Event, Trace};
use crate::check::mentions::mentions;

/// A variable that rises from here as well has no bound worth the name.
const ENDLESS: i128 = 1 << 60;

/// The description `heap` is in `symbols`, and `reading` is of the same rules.
pub fn may_be_vast(heap: &Heap, symbols: &Symbols, reading: &Reading) -> bool {
    !is_small(heap, symbols) && !always_varies(heap, symbols) && !runs_away(heap.variable, reading)
}

fn at_least(sym: Sym, least: i128) -> Cond {
    Cond::holds(Affine::of(sym) + -least)
}

/// Whether its type or its range bounds the heap by a small number, or by the lengths of inputs.
fn is_small(heap: &Heap, symbols: &Symbols) -> bool {
    let is_length = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Len(_)));
    heap.positions.rows().iter().any(|row| {
        let cap = row.without(heap.variable);
        let mut raising = cap.terms.iter().filter(|term| term.1 > 0);
        row.factor(heap.variable) < 0
            && cap.constant < BEYOND_SEARCH
            && raising.all(|it| is_length(it.0))
    })
}

/// Whether a score or another variable depends on the size of a vast heap, which rules out a proof: in all of its
/// moves, or in one that neither an input nor another variable can switch off.
fn always_varies(heap: &Heap, symbols: &Symbols) -> bool {
    let fuel = Fuel::new();
    let prover = Prover::new(symbols, &fuel, Types::Signs);
    let guards = |way: &MovePath| -> Vec<Cond> {
        let guard = |op: &Op| match op {
            Op::Keep(cond) | Op::While(cond) => Some(cond.clone()),
            _ => None,
        };
        way.ops.iter().filter_map(guard).collect()
    };
    let lasts = |way: &MovePath, cond: &Cond| {
        let vast = [cond.clone(), at_least(heap.variable, BEYOND_SEARCH)];
        prover.possible(&[&guards(way), &vast[..]].concat())
    };
    let varies = |way: &MovePath| {
        let is_marked = |cond: &Cond| {
            let mut cases = way.cases.iter();
            cases.any(|it| it.0 == *cond && matches!(it.1, Effect::Varies(_, false)))
        };
        way.cases
            .iter()
            .all(|it| is_marked(&it.0) || !lasts(way, &it.0))
    };
    let is_sure = |way: &MovePath| {
        let mut own: Vec<Sym> = way.free.iter().map(|it| it.0).collect();
        own.push(heap.variable);
        for op in &way.ops {
            match op {
                Op::Repeat { binding, sym, .. } if mentions(&binding.value).is_empty() => {
                    own.push(*sym)
                }
                // An input may leave this loop empty.
                Op::Repeat { .. } => return false,
                _ => {}
            }
        }
        let is_own = |row: &&Affine| row.syms().all(|sym| own.contains(&sym));
        // What follows from a check is no guard: where that fails, there is no proof either.
        let is_checked = |cond: &Cond| {
            way.ops
                .iter()
                .any(|op| matches!(op, Op::Fault(it) if *it == cond.not()))
        };
        guards(way)
            .iter()
            .all(|it| is_checked(it) || it.rows().iter().all(is_own))
    };

    let lasting = |way: &&MovePath| way.cases.iter().any(|it| lasts(way, &it.0));
    let moves = heap.ways.iter().filter(|way| way.rule.is_some());
    let moves: Vec<&MovePath> = moves.filter(lasting).collect();
    let mut sure = moves.iter().filter(|way| is_sure(way));
    !moves.is_empty() && moves.iter().all(|way| varies(way)) || sure.any(|way| varies(way))
}

/// Whether some move can raise another variable from any value, as the cap on a take in Fibonacci Nim. That then has
/// more values than a proof follows.
fn runs_away(heap: Sym, reading: &Reading) -> bool {
    let (symbols, fuel) = (&reading.symbols, Fuel::new());
    let prover = Prover::new(symbols, &fuel, Types::Signs);
    let can = |known: &[Cond], also: Cond| {
        prover.possible(&[known, &[also, at_least(heap, BEYOND_SEARCH)]].concat())
    };
    let moves = || reading.traces.iter().filter(|it| it.rule.is_some());

    let runs = |other: Sym| {
        let at_most = |most: i128| at_least(other, most + 1).not();
        let rests_at_zero = !moves().any(|trace| can(&guards(trace), at_most(0)));
        // The conditions are convex, so it rises from every value between the two.
        let mut rises = moves().filter_map(|trace| rise(reading, trace, heap, other));
        rises.any(|known| {
            can(&known, at_most(rests_at_zero.into())) && can(&known, at_least(other, ENDLESS))
        })
    };
    let variables = (0..symbols.variables).map(Sym);
    variables.filter(|&sym| sym != heap).any(runs)
}

/// What `trace` has to pass. A check that fails stops a proof as well, so those do not count.
fn guards(trace: &Trace) -> Vec<Cond> {
    let is_guard =
        |it: &&Event| matches!(it, Event::Loop(_) | Event::Guard(_) | Event::While { .. });
    let guards = trace.events.iter().filter(is_guard);
    guards
        .filter_map(|it| it.knowledge(false))
        .cloned()
        .collect()
}

/// Where `trace` raises `other`, unless an input, a third variable or unread code has a say in that.
fn rise(reading: &Reading, trace: &Trace, heap: Sym, other: Sym) -> Option<Vec<Cond>> {
    let (symbols, loops) = (&reading.symbols, trace.loops());
    let is_foreign = |sym: Sym| {
        let mut ranges = loops.iter().filter(|it| it.1.range.is_some());
        let formula = symbols.formula_of(sym);
        !([heap, other].contains(&sym)
            || ranges.any(|it| it.1.sym == sym)
            || matches!(formula, Some(Formula::Min(..) | Formula::Max(..))))
    };
    let is_own = |row: &&Affine| !row.syms().any(|sym| symbols.uses(sym, &is_foreign));
    let is_about_heap = |row: &&Affine| row.syms().all(|sym| sym == heap);
    let is_convex = |cond: &Cond| {
        cond.conjuncts().is_some_and(|rows| rows.iter().all(is_own))
            || cond.rows().iter().all(is_about_heap)
    };

    let raised = &trace.to.positions().first()?[other.0];
    let mut known = guards(trace);
    known.push(Cond::below(&Affine::of(other), raised));
    let is_of_other = |range: &&Cond| range.rows().iter().any(|row| row.factor(other) != 0);
    known.extend(reading.ranges.iter().filter(is_of_other).cloned());
    let is_regular = !trace.events.iter().any(Event::is_irregular_while);
    (is_regular && known.iter().all(is_convex)).then_some(known)
}
