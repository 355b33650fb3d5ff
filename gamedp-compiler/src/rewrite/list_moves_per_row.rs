//! Lists a move's targets once for a whole row, where its cells differ only in which of them they have.
//!
//! ```text
//! for most in row {                            for k in takes { best_from[k].add(-dp[n - k][k]); }
//!     for k in takes {                   =>    for most in row {
//!         if k <= most { -dp[n - k][k] }           the best of best_from[..=most]
//! ```
//!
//! The list is made by the rules as written, at the end of the row that has the most moves. If they fail
//! there, each cell runs them for itself.

use super::context::{Context, Explanation};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::bound::unfold;
use crate::analyze::clamp::{has_few_turns, is_nameable};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::symbols::{Deps, Formula, Symbols};
use crate::analyze::trace::{Event, To, Trace, knowledge, unwrapped};
use crate::program::{Block, Call, Fill, Note, Program, Stmt, walk};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "List the moves once for a row",
    text: "{effect}. Its cells differ only in {along}, which decides how many of those moves they have.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let Program { fill, notes, .. } = program;
    let fill = fill.as_mut().filter(|fill| fill.passes.is_none())?;
    for (rule, written) in context.model.moves.iter().enumerate() {
        let Some((reach, is_last)) = listing(fill, context, rule) else {
            continue;
        };
        list_once(fill, rule, &reach, is_last)?;
        notes.retain(|note| !matches!(note, Note::Blocked(blocked, _) if *blocked == rule));
        let effect = format!(
            "the targets of `{}` are the same throughout a row, and are listed once for it",
            written.label()
        );
        notes.push(Note::Applied("moves per row", effect));
    }
    Some(())
}

/// If the move with this index can be listed: in how many more cells a turn exists, and whether the last cell
/// or the first has them all.
pub(super) fn listing(
    fill: &mut Fill,
    context: &Context<'_>,
    rule: usize,
) -> Option<(Affine, bool)> {
    let (table, reading) = (&fill.table, &mut fill.geometry.reading);
    // The list goes on past a winning move, where a call that depends on the position must not run.
    let may_list = !context.model.goal.exits_early
        || (reading.calls.forbidden.is_none() && reading.calls.awaited.is_empty());
    let has_rows = table.order.forms.len() > 1 && !table.is_small(table.order.forms.last()?);
    // The list is made by the loop as written, which an interval has replaced.
    (may_list && has_rows && !table.intervals.contains(&rule)).then_some(())?;
    Row(table.order.along_row()).reach(reading, rule)
}

fn list_once(fill: &mut Fill, rule: usize, reach: &Affine, is_last: bool) -> Option<()> {
    let cell = fill.cell()?;
    let place = cell
        .iter()
        .position(|stmt| matches!(stmt, Stmt::Rule(index, _) if *index == rule))?;
    let mut listing: Block = cell[..=place].to_vec();
    listing.retain(|stmt| !matches!(stmt, Stmt::Rule(index, _) if *index != rule));
    walk(&mut listing, &mut |stmt| {
        if matches!(stmt, Stmt::Move(_)) {
            *stmt = Stmt::block(vec![
                Stmt::Call(Call::Reaches(reach.clone())),
                Stmt::Move(rule),
            ]);
        }
    });
    if let Stmt::Rule(_, body) = &mut cell[place] {
        *body = vec![Stmt::Attempt(
            vec![Stmt::Call(Call::RowMoves(rule))],
            std::mem::take(body),
        )];
    }

    let row = fill.row()?;
    row.insert(
        row.len() - 1,
        Stmt::Call(Call::ListRow {
            rule,
            is_last,
            listing,
        }),
    );
    fill.table.listed.push(rule);
    Some(())
}

/// How much each state variable changes from one cell of a row to the next.
struct Row(Vec<i128>);

impl Row {
    fn varies(&self, deps: &Deps) -> bool {
        deps.iter()
            .any(|sym| self.0.get(sym.0).is_some_and(|&step| step != 0))
    }

    /// How much `value` changes, if that is a constant.
    fn slope(&self, symbols: &Symbols, value: &Affine) -> Option<i128> {
        // The variable of a loop stands for one of its values, whatever its range varies with.
        let is_steady = |sym: Sym| {
            symbols.is_state(sym)
                || symbols[sym].deps.contains(&sym)
                || !self.varies(&symbols[sym].deps)
        };
        let steps = self
            .0
            .iter()
            .enumerate()
            .map(|(index, step)| step * value.factor(Sym(index)));
        (value.is_small() && value.syms().all(is_steady)).then(|| steps.sum())
    }

    fn is_steady(&self, symbols: &Symbols, cond: &Cond) -> bool {
        cond.rows()
            .into_iter()
            .all(|row| self.slope(symbols, row) == Some(0))
    }

    /// In how many more cells a move of `rule` exists, and whether the last cell or the first has them all.
    fn reach(&self, reading: &mut Reading, rule: usize) -> Option<(Affine, bool)> {
        let Reading {
            symbols,
            traces,
            ranges,
            ..
        } = reading;
        let traces: Vec<&Trace> = traces
            .iter()
            .filter(|trace| trace.rule == Some(rule))
            .collect();
        let is_long = |trace: &&Trace| trace.loops().iter().any(|(_, found)| !has_few_turns(found));
        traces.iter().any(is_long).then_some(())?;

        let mut all = traces.iter().map(|trace| self.guards(symbols, trace));
        let guards = all.next()??;
        all.all(|other| other.as_ref() == Some(&guards))
            .then_some(())?;
        let sign = guards.first().map_or(1, |(_, slope)| slope.signum());
        guards
            .iter()
            .all(|(_, slope)| slope.signum() == sign)
            .then_some(())?;
        traces
            .iter()
            .all(|trace| self.fails_first_at_the_end(symbols, ranges, trace, sign))
            .then_some(())?;

        let mut reach = Affine::constant(1 << 62);
        for (index, (guard, slope)) in guards.into_iter().enumerate() {
            let cells = symbols.formula(Formula::Quotient(guard, slope.abs()));
            reach = if index == 0 {
                cells
            } else {
                symbols.formula(Formula::Min(reach, cells))
            };
        }
        let is_known = reach
            .syms()
            .all(|sym| is_nameable(symbols, sym, symbols.next()));
        is_known.then_some((reach, sign > 0))
    }

    /// The constraints of `trace` that change along the row, each with its slope, if nothing else does.
    fn guards(&self, symbols: &mut Symbols, trace: &Trace) -> Option<Vec<(Affine, i128)>> {
        let mut results = [trace.to.positions().concat(), trace.gain.to_vec()].concat();
        if let To::End(value) = &trace.to {
            results.extend_from_slice(value);
        }
        let are_steady = results
            .iter()
            .all(|value| self.slope(symbols, value) == Some(0));
        (are_steady && !trace.shadows).then_some(())?;

        let mut guards = Vec::new();
        for event in trace.move_events() {
            let cond = match event {
                Event::Loop(found) if found.range.is_none() && self.varies(&found.deps) => {
                    return None;
                }
                Event::Loop(found) if !self.varies(&found.deps) => continue,
                Event::Loop(found) => &found.bounds,
                Event::Guard(cond)
                | Event::While {
                    cond,
                    monotone: true,
                } => cond,
                // A cell that skips the turn at which the loop ends may have later turns, which the list would lack.
                Event::While { cond, .. }
                    if !guards.is_empty() || !self.is_steady(symbols, cond) =>
                {
                    return None;
                }
                Event::Bind {
                    deps, read: false, ..
                } if self.varies(deps) => return None,
                Event::Eval(sym, path)
                    if self.varies(&symbols[*sym].deps) || !self.is_steady(symbols, path) =>
                {
                    return None;
                }
                _ => continue,
            };
            let cond = unfold(symbols, cond, &|symbols, sym| {
                self.varies(&symbols[sym].deps)
            });
            for part in cond.parts() {
                if self.is_steady(symbols, part) {
                    continue;
                }
                let Cond::Holds(row) = part else {
                    return None;
                };
                guards.push((row.clone(), self.slope(symbols, row)?));
            }
        }
        Some(guards)
    }

    /// Whether a rule that fails in some cell also does at the end of the row that `sign` points to.
    fn fails_first_at_the_end(
        &self,
        symbols: &Symbols,
        ranges: &[Cond],
        trace: &Trace,
        sign: i128,
    ) -> bool {
        let fuel = Fuel::new();
        let prover = Prover::new(symbols, &fuel, Types::Limits);
        let tightens = |row: &Affine| {
            self.slope(symbols, row)
                .is_some_and(|slope| slope * sign <= 0)
        };
        let mut events = trace.events.iter().enumerate().skip(trace.move_start);
        unwrapped(trace.before_move()) == Cond::TRUE
            && events.all(|(at, event)| {
                // A cast that wraps does not fail.
                let fails = !matches!(event, Event::Limit { wraps: true, .. });
                let known = [ranges, &knowledge(&trace.events[..at], true)].concat();
                let parts = event.obligation().map_or(&[][..], Cond::parts);
                parts.iter().all(|part| {
                    (fails && part.rows().into_iter().all(tightens)) || prover.implies(&known, part)
                })
            })
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    const TAKES: &str =
        "struct G(takes: &[usize]); state: (n, most); moves: for &k in takes if 0 < k && k <= n";

    #[test]
    fn takes_up_to_a_limit_are_listed_once() {
        let rules = format!("{TAKES} && k <= most => (n - k, k); gain: k;");
        changes(
            "list_moves_per_row",
            &rules,
            &[],
            &[
                "RowMoves::<i64>::new(",
                ".reaches(",
                "row0.offer(x1, &mut best)",
            ],
        );
    }

    #[test]
    fn a_target_that_moves_with_the_cell_stays() {
        keeps(
            "list_moves_per_row",
            &format!("{TAKES} && k <= most => (n - k, most); gain: k;"),
        );
    }

    #[test]
    fn limits_from_both_sides_stay() {
        keeps(
            "list_moves_per_row",
            &format!("{TAKES} && most / 2 <= k && k <= most => (n - k, k);"),
        );
    }
}
