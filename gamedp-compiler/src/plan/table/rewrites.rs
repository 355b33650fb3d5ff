//! The optimisations of a table. Each changes the plan where a fact allows it, or notes why not.

use super::vector::{reorder, wavefront};
use super::{Blocked, Cell, Context, LineState, Table};
use crate::analyze::windows;
use crate::goals::Goal;
use crate::plan::heap::NoHeap;

type Rewrite = fn(&mut Table, &mut Context<'_>);

/// In the order that they are applied: each sees what those before it chose.
pub(super) const ALL: &[Rewrite] = &[
    super::planes::arrange,
    rolling_window,
    rays,
    sliding_windows,
    super::vector::passes,
    note_one_heap,
];

/// Keeps only the levels that a move can reach.
fn rolling_window(table: &mut Table, context: &mut Context<'_>) {
    table.window = context.geometry.reach(&table.order);
}

/// Replaces each long loop whose targets are an interval. It serves every goal.
fn sliding_windows(table: &mut Table, context: &mut Context<'_>) {
    let mut found = windows::windows(
        context.model,
        &mut context.geometry.reading,
        &table.order,
        windows::Loads::Trusted,
    );
    if found.moves.is_empty() {
        return;
    }

    // Where every window can slide along a row, one at a time is enough.
    let crosses_rows = |found: &windows::Windows| found.lines().any(|line| line.direction[0] != 0);
    let has_rays = matches!(table.cell, Cell::Rays { .. });
    if crosses_rows(&found)
        && !has_rays
        && let Some((order, half_spaces)) = wavefront(table, context)
    {
        let turned = windows::windows(
            context.model,
            &mut context.geometry.reading,
            &order,
            windows::Loads::Trusted,
        );
        if turned.lines().count() >= found.lines().count() && !crosses_rows(&turned) {
            reorder(table, context, order, half_spaces);
            found = turned;
        }
    }

    // The methods for one heap have a window of their own.
    if context.heap.is_err() && !has_rays {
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

/// Keeps a summary of each line, where every move is a ray or a fixed step. It serves the goals with no gains.
fn rays(table: &mut Table, context: &mut Context<'_>) {
    let keep = match context.model.goal {
        Goal::Outcome => LineState::BestOutcome,
        Goal::Grundy => LineState::Nimbers,
        _ => return,
    };
    let applies = table.row() > 0 && table.planes.is_empty() && matches!(table.cell, Cell::Checked);
    if applies && let Some(rays) = context.geometry.rays(&table.order, &table.half_spaces) {
        table.cell = Cell::Rays { rays, keep };
    }
}

/// Notes that a game of one variable misses the methods for one heap by its rules alone.
fn note_one_heap(table: &mut Table, context: &mut Context<'_>) {
    if context.model.variables.len() == 1 && matches!(context.heap, Err(NoHeap::Rules(_))) {
        table.blocked.push(Blocked::OneHeap);
    }
}
