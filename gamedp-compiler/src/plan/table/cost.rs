//! The order of growth of `value_at`, in the side of the table and the bits of its masks.

use super::{Cell, LineState, Table};
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::clamp::is_short;
use crate::analyze::read::Reading;
use crate::analyze::steps::{size, unit};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Loop, Trace};

#[derive(Default)]
pub struct Cost {
    /// The exponent of the number of cells, apart from the factor of each mask.
    pub cells: usize,
    /// The exponent of the time for one cell, if the length of every loop is known.
    pub per_cell: Option<usize>,
    /// The exponent of the memory, apart from the factor of each mask.
    pub memory: usize,
    /// Whether the work often grows far more slowly, as do the words of a set, the lost heaps and
    /// the rare ones.
    pub is_upper_bound: bool,
    /// Whether the time has another factor: a number of moves that is the same at every position.
    pub times_moves: bool,
    /// Whether the memory has another factor: a window that the inputs give.
    pub times_window: bool,
}

/// How many turns a loop takes, fewest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turns {
    Few,
    /// The same number at every position.
    Fixed,
    /// In proportion to the table's side.
    Linear,
    Unknown,
}

impl Cost {
    /// `reading` has the loops as written.
    pub(super) fn of(table: &Table, reading: &Reading, has_heap: bool) -> Self {
        let variables = table.order.forms.len();
        let cells = (0..variables)
            .filter(|index| !table.masks.contains(index))
            .filter(|&index| !table.is_small(&unit(variables, index)))
            .count();

        let remaining = |trace: &Trace| remaining_loops(table, &reading.symbols, trace);
        let nests: Vec<Vec<Turns>> = reading.traces.iter().map(remaining).collect();
        let has = |turns: Turns| nests.iter().flatten().any(|&it| it == turns);
        let depth = |nest: &Vec<Turns>| nest.iter().filter(|&&it| it == Turns::Linear).count();

        // A cell takes one pass over the words of its lines' sets.
        let has_sets = matches!(
            table.cell,
            Cell::Rays {
                keep: LineState::Nimbers,
                ..
            }
        );
        let per_cell = nests.iter().map(depth).fold(has_sets.into(), usize::max);

        // A window saves no order of growth on a small variable, on a mask, whose top bit is half
        // the table, or beside the sets, which are not rolled.
        let level = &table.order.forms[0];
        let has_mask = table.masks.iter().any(|&mask| level[mask] != 0);
        let is_long = size(level) > 0 && !table.is_small(level) && !has_mask;
        let window = table.window.as_ref().filter(|_| is_long && !has_sets);

        Self {
            cells,
            per_cell: (!has(Turns::Unknown)).then_some(per_cell),
            memory: cells.saturating_sub(window.is_some().into()),
            is_upper_bound: has_sets || has_heap,
            times_moves: has(Turns::Fixed),
            times_window: window.is_some_and(|levels| levels.as_constant().is_none()),
        }
    }
}

/// The loops of `trace` that no ray or sliding window stands in for.
fn remaining_loops(table: &Table, symbols: &Symbols, trace: &Trace) -> Vec<Turns> {
    let loops = trace.loops().into_iter();
    let mut nest: Vec<Turns> = loops
        .map(|(at, found)| turns(table, symbols, found, &trace.events[at + 1..]))
        .collect();

    let slides = trace.rule.is_some_and(|rule| table.pieces(rule).is_some());
    if slides || table.is_ray(trace.rule) || matches!(table.cell, Cell::Rays { .. }) {
        nest.sort();
        nest.pop();
    }
    nest
}

/// `body` has the events after the loop.
fn turns(table: &Table, symbols: &Symbols, found: &Loop, body: &[Event]) -> Turns {
    if is_short(found) {
        return Turns::Few;
    }
    if !found.open && found.deps.is_empty() {
        return Turns::Fixed;
    }

    let own = body.iter().take_while(|it| !matches!(it, Event::Loop(_)));
    let stops: Vec<&Affine> = own
        .flat_map(|event| match event {
            Event::While { cond, .. } => cond.rows(),
            _ => Vec::new(),
        })
        .collect();
    let ends = [found.bounds.rows(), stops].concat();

    let has_end = |sign: i128| ends.iter().any(|row| row.factor(found.sym) * sign > 0);
    let is_linear = |row: &&Affine| row.syms().all(|sym| is_linear(table, symbols, sym));
    if found.range.is_some() && has_end(1) && has_end(-1) && ends.iter().all(is_linear) {
        Turns::Linear
    } else {
        Turns::Unknown
    }
}

/// Whether `sym` grows no faster than the table's side, nor much more slowly unless it is fixed.
fn is_linear(table: &Table, symbols: &Symbols, sym: Sym) -> bool {
    let is_other = |part: Sym| match &symbols[part].def {
        _ if symbols[part].deps.is_empty() => false,
        Def::State(variable) => table.masks.contains(variable),
        Def::Name(_) => !symbols[part].deps.contains(&part),
        Def::Formula(Formula::Quotient(..)) => false,
        Def::Formula(formula) => formula.cases().is_none(),
        _ => true,
    };
    !symbols.uses(sym, &is_other)
}
