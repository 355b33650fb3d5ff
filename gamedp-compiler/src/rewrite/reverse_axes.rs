//! Fills a coordinate from its other end where the order leaves that free, so that intervals of targets grow.
//!
//! ```text
//! for r in 0..n {                                 for r in (0..n).rev() {
//!     for i in r..n { dp[k + 1][i] }        =>        for i in r..n { dp[k + 1][i] }
//! ```
//!
//! A running best can take in a new move, but cannot give one up.

use super::context::{Context, Explanation};
use crate::analyze::affine::{Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::phrase::Words;
use crate::analyze::slopes::Slopes;
use crate::analyze::steps::{Form, negated, unit};
use crate::analyze::symbols::Symbols;
use crate::analyze::trace::{Trace, knowledge};
use crate::program::Program;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Reverse a loop",
    text: "{effect}. No move cares which way that loop runs, so the table is now filled {order}.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let (order, reading) = (&fill.table.order, &fill.geometry.reading);
    let (mut forms, mut names) = (order.forms.clone(), Vec::new());
    for axis in order.decisive.max(1)..forms.len() {
        let step = order.change(&unit(forms.len(), axis));
        let loops = reading.traces.iter().flat_map(|trace| {
            let loops = trace.loops().into_iter();
            loops.filter_map(|(_, found)| growth(&reading.symbols, trace, found.sym, &step))
        });
        if loops.sum::<i128>() < 0 {
            let (model, symbols) = (context.model, &reading.symbols);
            names.push(Words { model, symbols }.coordinate(&forms[axis]));
            forms[axis] = negated(&forms[axis]);
        }
    }
    names.first()?;

    fill.table.order = Basis {
        decisive: order.decisive,
        ..Basis::complete(&forms, forms.len())?
    };
    let effect = format!(
        "the intervals of targets grow with falling {}",
        names.join(" and ")
    );
    program.applied("reversed axis", effect);
    Some(())
}

/// Whether the loop over `sym` only gains targets (1) or only loses them (-1) when the state changes by `step`.
fn growth(symbols: &Symbols, trace: &Trace, sym: Sym, step: &Form) -> Option<i128> {
    let [target] = trace.to.positions() else {
        return None;
    };
    let keeps_target = |slopes: &Slopes<'_>| target.iter().all(|part| slopes.of(part) == Some(0));
    let others = || trace.loops().into_iter().map(|it| (it.1.sym, 0));
    let shifted = |shift: i128| Slopes::new(symbols, step).with(others().chain([(sym, shift)]));
    let slopes = [0, 1, -1].map(shifted).into_iter().find(keeps_target)?;

    let conds = knowledge(&trace.events, false);
    let ends = conds.iter().filter_map(|cond| match cond {
        Cond::Holds(row) if row.factor(sym) != 0 => slopes.of(row).filter(|&slope| slope != 0),
        _ => None,
    });
    let signs: Vec<i128> = ends.map(i128::signum).collect();
    signs
        .first()
        .copied()
        .filter(|&first| signs.iter().all(|&sign| sign == first))
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    const ROUNDS: &str =
        "struct G(n: usize); state: (left, at in 0..n); gain: to; moves: for to in";

    #[test]
    fn an_interval_up_to_the_edge_is_filled_from_there() {
        changes(
            "reverse_axes",
            &format!("{ROUNDS} at..n => try (left - 1, to);"),
            &["variable::<usize>(x1)"],
            &["variable::<usize>(-x1)"],
        );
    }

    #[test]
    fn one_that_grows_or_slides_stays() {
        keeps(
            "reverse_axes",
            &format!("{ROUNDS} 0..at => try (left - 1, to);"),
        );
        keeps(
            "reverse_axes",
            &format!("{ROUNDS} at..at + 20 => try (left - 1, to);"),
        );
    }
}
