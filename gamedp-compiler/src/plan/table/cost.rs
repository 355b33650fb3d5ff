//! The order of growth of `value_at`, in the side of the table.

use super::{Cell, Table};
use crate::analyze::clamp::is_short;
use crate::analyze::read::Reading;
use crate::analyze::steps::{size, unit};
use crate::analyze::trace::{Loop, Trace};

#[derive(Default)]
pub struct Cost {
    /// The exponent of the time.
    pub time: usize,
    /// The exponent of the memory.
    pub memory: usize,
    /// Whether the work often grows far more slowly, as do the words of a set, the lost heaps and
    /// the rare ones.
    pub is_upper_bound: bool,
    /// Whether the time has another factor: a number of moves that the inputs give.
    pub times_moves: bool,
    /// Whether the memory has another factor: a window that the inputs give.
    pub times_window: bool,
}

impl Cost {
    /// `reading` has the loops as written.
    pub(super) fn of(table: &Table, reading: &Reading, has_heap: bool) -> Self {
        let variables = table.order.forms.len();
        let sides = (0..variables)
            .filter(|&index| !table.is_small(&unit(variables, index)))
            .count();

        let has_rays = matches!(table.cell, Cell::Rays { .. });
        let is_replaced =
            |trace: &Trace| has_rays || trace.rule.is_some_and(|rule| table.pieces(rule).is_some());
        let grows = |found: &Loop| {
            found.open || found.deps.iter().any(|&sym| reading.symbols.is_state(sym))
        };

        // Rays take one pass over the words of a set.
        let mut depth = usize::from(has_rays);
        let mut times_moves = false;
        for trace in reading.traces.iter().filter(|trace| !is_replaced(trace)) {
            let loops = trace.loops();
            depth = depth.max(loops.iter().filter(|(_, found)| grows(found)).count());
            times_moves |= loops
                .iter()
                .any(|(_, found)| !grows(found) && !is_short(found));
        }

        let window = table.window.as_ref();
        let rolls = window.is_some() && size(&table.order.forms[0]) > 0;
        Self {
            time: sides + depth,
            memory: sides.saturating_sub(usize::from(rolls)),
            is_upper_bound: has_rays || has_heap,
            times_moves,
            times_window: window.is_some_and(|levels| levels.as_constant().is_none()),
        }
    }
}
