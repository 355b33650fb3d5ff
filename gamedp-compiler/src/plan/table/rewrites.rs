//! The optimisations of a table. Each changes the plan where a fact allows it, or notes why not.

use super::{Blocked, Cell, Context, Table};
use crate::analyze::windows;
use crate::goals::Goal;
use crate::plan::heap::NoHeap;

type Rewrite = fn(&mut Table, &mut Context<'_>);

/// In the order that they are applied: each sees what those before it chose.
pub(super) const ALL: &[Rewrite] = &[
    rolling_window,
    sliding_windows,
    rays,
    super::vector::passes,
    note_one_heap,
];

/// Keeps only the levels that a move can reach.
fn rolling_window(table: &mut Table, context: &mut Context<'_>) {
    table.window = context.geometry.reach(&table.order);
}

/// Replaces each long loop whose targets are an interval. It serves every goal.
fn sliding_windows(table: &mut Table, context: &mut Context<'_>) {
    let found = windows::windows(context.model, &mut context.geometry.reading, &table.order);
    if found.moves.is_empty() {
        return;
    }

    // The methods for one heap have a window of their own.
    if context.heap.is_err() {
        for (rule, pieces) in &found.moves {
            if let Err(why) = pieces {
                table.blocked.push(Blocked::SlidingWindow {
                    rule: *rule,
                    why: why.clone(),
                });
            }
        }
    }
    table.sliding = Some(found);
}

/// Keeps a set of values for each line, where every move is a ray. It serves `grundy`.
fn rays(table: &mut Table, context: &mut Context<'_>) {
    let model = context.model;
    let applies = model.goal == Goal::Grundy
        && model.variables.len() > 1
        && matches!(table.cell, Cell::Checked);

    if applies && let Some(rays) = context.geometry.rays(&table.order, &table.half_spaces) {
        table.cell = Cell::Rays(rays);
        table
            .blocked
            .retain(|it| !matches!(it, Blocked::SlidingWindow { .. }));
    }
}

/// Notes that a game of one variable misses the methods for one heap by its rules alone.
fn note_one_heap(table: &mut Table, context: &mut Context<'_>) {
    if context.model.variables.len() == 1 && matches!(context.heap, Err(NoHeap::Rules(_))) {
        table.blocked.push(Blocked::OneHeap);
    }
}
