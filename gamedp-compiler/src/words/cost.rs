//! The order of growth of `value_at`, in the side of the table and the bits of its masks.

use crate::analyze::affine::{Affine, Sym};
use crate::analyze::clamp::has_few_turns;
use crate::analyze::steps::{size, unit};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::analyze::trace::{Event, Loop, Trace};
use crate::check::model::Model;
use crate::goals::Goal;
use crate::plan::Plan;
use crate::program::Fill;
use crate::program::passes::Passes;

pub(super) struct Cost {
    masks: usize,
    /// The exponent of the number of cells, apart from the factor of each mask.
    cells: usize,
    /// The exponent of the time for one cell, if the length of every loop is known.
    per_cell: Option<usize>,
    /// The exponent of the memory, apart from the factor of each mask.
    memory: usize,
    /// Whether the work often grows far more slowly, as do the words of a set, the lost heaps and
    /// the rare ones.
    is_upper_bound: bool,
    /// Whether the time has another factor: a number of moves that is the same at every position.
    times_moves: bool,
    /// Whether the memory has another factor: a window that the inputs give.
    times_window: bool,
    /// Whether the time has another factor: the depth of a tree of nimbers.
    has_tree: bool,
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
    pub(super) fn of(model: &Model, plan: &Plan, fill: &Fill) -> Self {
        let (table, masks) = (&fill.table, &fill.geometry.masks);
        // This reading has the loops as written.
        let reading = &plan.facts.reading;
        let variables = table.order.forms.len();
        let cells = (0..variables)
            .filter(|index| !masks.contains(index))
            .filter(|&index| !table.is_small(&unit(variables, index)))
            .count();

        let remaining = |trace: &Trace| remaining_loops(fill, &reading.symbols, trace);
        let nests: Vec<Vec<Turns>> = reading.traces.iter().map(remaining).collect();
        let has = |turns: Turns| nests.iter().flatten().any(|&it| it == turns);
        let depth = |nest: &Vec<Turns>| nest.iter().filter(|&&it| it == Turns::Linear).count();

        // With several windows, a cell takes one pass over the words of their sets.
        let has_tree = model.goal == Goal::Grundy && !table.lines.is_empty();
        let has_sets = has_tree && table.lines.len() > 1 && cells > 1;
        let per_cell = nests.iter().map(depth).fold(has_sets.into(), usize::max);

        // A window saves no order of growth on a small variable, or on a mask, whose top bit is half
        // the table.
        let level = &table.order.forms[0];
        let has_mask = masks.iter().any(|&mask| level[mask] != 0);
        let is_long = size(level) > 0 && !table.is_small(level) && !has_mask;
        let window = table
            .reach
            .as_ref()
            .filter(|reach| is_long && !reach.is_guess);

        Self {
            masks: masks.len(),
            has_tree: has_tree && !has_sets,
            cells,
            per_cell: (!has(Turns::Unknown)).then_some(per_cell),
            memory: cells.saturating_sub(window.is_some().into()),
            is_upper_bound: has_sets || plan.heap.is_ok(),
            times_moves: has(Turns::Fixed),
            times_window: window.is_some_and(|reach| reach.levels.as_constant().is_none()),
        }
    }

    /// `scope` says what the figures are for.
    pub(super) fn text(&self, scope: &str) -> String {
        let Self {
            masks, has_tree, ..
        } = *self;
        let times_moves = self.times_moves && self.per_cell.is_some();

        let time = match self.per_cell {
            Some(per_cell) => {
                let most = if self.is_upper_bound { "at most " } else { "" };
                let others = [(times_moves, "m"), (has_tree, "log n")];
                format!(
                    "{most}{} time",
                    growth(masks, self.cells + per_cell, &others)
                )
            }
            None => {
                let cells = growth(masks, self.cells, &[]);
                format!("an unknown time for each of {cells} cells, as their loops vary in length,")
            }
        };
        let memory = growth(masks, self.memory, &[(self.times_window, "w")]);

        let has_side = self.cells + self.per_cell.unwrap_or(0) > 0 || has_tree;
        let legend = chosen(&[
            (masks > 0, "bits is the width of a mask"),
            (has_side, "n is the table's side"),
            (times_moves, "m is the number of moves"),
            (self.times_window, "w is the window"),
        ]);
        let link = if legend.is_empty() { "" } else { ", where " };
        format!(
            "{time} and {memory} memory{scope}{link}{}",
            legend.join(", ")
        )
    }
}

/// How many loops of the move with this index still grow with the table, one inside another.
#[cfg(feature = "plain")]
pub(super) fn long_loops(plan: &Plan, fill: &Fill, rule: usize) -> usize {
    let reading = &plan.facts.reading;
    let traces = reading
        .traces
        .iter()
        .filter(|trace| trace.rule == Some(rule));
    let nests = traces.map(|trace| remaining_loops(fill, &reading.symbols, trace));
    nests
        .map(|nest| nest.iter().filter(|&&it| it == Turns::Linear).count())
        .max()
        .unwrap_or(0)
}

/// The loops of `trace` that no window, running best or list for the row stands in for.
fn remaining_loops(fill: &Fill, symbols: &Symbols, trace: &Trace) -> Vec<Turns> {
    let loops = trace.loops().into_iter();
    let mut nest: Vec<Turns> = loops
        .map(|(at, found)| turns(fill, symbols, found, &trace.events[at + 1..]))
        .collect();

    let skipped = fill
        .passes
        .as_ref()
        .map(Passes::skipped_loops)
        .unwrap_or_default();
    let removed = trace.rule.map_or(0, |rule| {
        let has_shortcut = fill.table.slides(rule) || fill.table.listed.contains(&rule);
        usize::from(has_shortcut) + skipped.iter().filter(|&&it| it == rule).count()
    });
    nest.sort();
    nest.truncate(nest.len().saturating_sub(removed));
    nest
}

/// `body` has the events after the loop.
fn turns(fill: &Fill, symbols: &Symbols, found: &Loop, body: &[Event]) -> Turns {
    if has_few_turns(found) {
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
    let is_linear = |row: &&Affine| row.syms().all(|sym| is_linear(fill, symbols, sym));
    if found.range.is_some() && has_end(1) && has_end(-1) && ends.iter().all(is_linear) {
        Turns::Linear
    } else {
        Turns::Unknown
    }
}

/// Whether `sym` grows no faster than the table's side, nor much more slowly unless it is fixed.
fn is_linear(fill: &Fill, symbols: &Symbols, sym: Sym) -> bool {
    let is_other = |part: Sym| match &symbols[part].def {
        _ if symbols[part].deps.is_empty() => false,
        Def::State(variable) => fill.geometry.masks.contains(variable),
        Def::Name(_) => !symbols[part].deps.contains(&part),
        Def::Formula(Formula::Quotient(..)) => false,
        Def::Formula(formula) => formula.cases().is_none(),
        _ => true,
    };
    !symbols.uses(sym, &is_other)
}

/// An order of growth, with those of the `others` factors that apply.
fn growth(masks: usize, exponent: usize, others: &[(bool, &str)]) -> String {
    let bits = format!("{}^bits", 1 << masks);
    let power = format!("n^{exponent}");
    let sides = [
        (masks > 0, &*bits),
        (exponent == 1, "n"),
        (exponent > 1, &*power),
    ];

    let factors = [chosen(&sides), chosen(others)].concat();
    if factors.is_empty() {
        "O(1)".to_owned()
    } else {
        format!("O({})", factors.join(" "))
    }
}

fn chosen<'a>(options: &[(bool, &'a str)]) -> Vec<&'a str> {
    let applying = options.iter().filter(|option| option.0);
    applying.map(|option| option.1).collect()
}
