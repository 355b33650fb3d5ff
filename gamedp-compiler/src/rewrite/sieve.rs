//! Solves a subtraction game from its lost heaps. Where the takes are many, those are few.
//!
//! ```text
//! for n in 0..=top {                       takes = those of top
//!     for k in takes {               =>    for n in 0..=top, if n is lost {
//!         dp[n] |= !dp[n - k];                 for k in takes { dp[n + k] = true; }
//! ```

use super::context::{Context, Explanation};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::clamp::is_short;
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::trace::{Event, To, Trace, knowledge};
use crate::check::model::Model;
use crate::check::types::{Int, Shape};
use crate::goals::Ending;
use crate::program::{Call, Program, Stmt};

const HEAP: Sym = Sym(0);

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Sieve the won heaps",
    text: "{moves} can take the same amounts from every {state} that is large enough, and few heaps are lost. So \
           {effect}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    // A window takes constant time for each heap already.
    let fill = program
        .fill
        .as_mut()
        .filter(|fill| fill.table.intervals.is_empty() && fill.passes.is_none())?;
    (fill.table.order.forms == [[1]] && applies(context.model, &fill.geometry.reading))
        .then_some(())?;

    let cell = std::mem::take(fill.cell()?);
    fill.body = vec![Stmt::Call(Call::Sieve(cell))];
    program.applied("sieve", "each lost heap marks the heaps that it wins");
    Some(())
}

/// Whether a heap is won exactly if one of a fixed set of takes brings it to a lost one.
fn applies(model: &Model, reading: &Reading) -> bool {
    let is_heap = matches!(&model.variables[..], [only] if only.shape == Shape::Int(Int::USIZE) && only.range.is_none());
    let is_normal =
        model.goal.ending == Ending::Outcome && model.terminals.is_empty() && model.stuck.is_none();
    let is_long = |trace: &Trace| {
        trace
            .loops()
            .iter()
            .any(|(_, found)| found.list.is_some() || !is_short(found))
    };
    let traces = &reading.traces;
    is_heap
        && is_normal
        && traces.iter().any(is_long)
        && traces.iter().all(|trace| is_take(reading, trace))
}

/// Whether the move exists wherever the heap is large enough for it, and is the same there.
fn is_take(reading: &Reading, trace: &Trace) -> bool {
    let To::Next(target) = &trace.to else {
        return false;
    };
    let left = &target[0];
    let varies = |value: &Affine| reading.symbols.deps(value).contains(&HEAP);
    let is_steady = |cond: &Cond| {
        let is_steady = |part: &Cond| {
            matches!(part, Cond::Holds(row) if row == left) || !part.rows().into_iter().any(varies)
        };
        cond.parts().iter().all(is_steady)
    };
    let is_guard = |event: &Event| match event {
        Event::Guard(cond) | Event::While { cond, .. } => {
            cond.parts().contains(&Cond::holds(left.clone()))
        }
        _ => false,
    };

    let is_harmless = |event: &Event| match event {
        Event::Loop(found) => !found.deps.contains(&HEAP),
        Event::Guard(cond)
        | Event::While {
            cond,
            monotone: true,
        } => is_steady(cond),
        Event::While { .. } => false,
        Event::Eval(sym, _) => !varies(&Affine::of(*sym)),
        _ => true,
    };
    !varies(&(left - &Affine::of(HEAP)))
        && trace.events.iter().any(is_guard)
        && trace.events.iter().all(is_harmless)
        && fails_only_with_the_largest(reading, trace)
}

/// Whether a rule that fails at some heap also does at each larger one. The sieve runs the rules only
/// at the largest.
fn fails_only_with_the_largest(reading: &Reading, trace: &Trace) -> bool {
    let fuel = Fuel::new();
    let prover = Prover::new(&reading.symbols, &fuel, Types::Limits);
    let is_upper_bound = |row: &Affine| {
        row.factor(HEAP) <= 0 && !reading.symbols.deps(&row.without(HEAP)).contains(&HEAP)
    };

    trace.events.iter().enumerate().all(|(at, event)| {
        let known = knowledge(&trace.events[..at], true);
        let wraps = matches!(event, Event::Limit { wraps: true, .. });
        let parts = event.obligation().map_or(&[][..], Cond::parts);
        parts.iter().all(|part| {
            let is_tested = !wraps && part.rows().into_iter().all(is_upper_bound);
            is_tested || prover.implies(&known, part)
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn listed_takes_are_sieved() {
        let rules =
            "struct G(takes: &[usize]); state: n; moves: for &k in takes if k <= n => n - k;";
        changes("sieve", rules, &["for x0 in"], &[".note(x0, ", ".sieve("]);
    }

    #[test]
    fn takes_that_depend_on_the_heap_stay() {
        keeps(
            "sieve",
            "struct G(takes: &[usize]); state: n; moves: for &k in takes if k <= n && n % k < 2 => n - k;",
        );
    }
}
