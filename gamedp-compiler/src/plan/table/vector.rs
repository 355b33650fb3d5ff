//! Choosing the order in which generated loops fill a table, move by move.

use super::{Blocked, Cell, Context, Table};
use crate::analyze::order::Basis;
use crate::analyze::passes::{self, Passes};
use crate::analyze::polytope::HalfSpace;
use crate::analyze::steps::{Form, unit};

/// Replaces the checked rules by passes, where those are arithmetic. It serves every goal.
pub(super) fn passes(table: &mut Table, context: &mut Context<'_>) {
    // The methods for one heap come first, and are faster.
    if !matches!(table.cell, Cell::Checked) || context.heap.is_ok() {
        return;
    }

    let row = table.row();
    let mut in_order = lower(context, &table.order, &table.half_spaces, row);
    if let Ok(passes) = &mut in_order
        && table.planes.is_empty()
        && table.assumed.is_empty()
        && !context.model.goal.allows_split
        && !context.model.has_split()
    {
        let normals: Vec<Form> = table
            .half_spaces
            .iter()
            .map(|side| table.order.normal(&side.form))
            .collect();
        passes::rays::replace(passes, &mut context.geometry.reading.symbols, &normals);
    }
    let has_rays = in_order
        .as_ref()
        .is_ok_and(|passes| !passes.rays.is_empty());

    let has_windows = table.lines().next().is_some();
    if has_windows || has_rays {
        // A window takes a step per cell, which only a pass without a loop over cells beats.
        let symbols = &context.geometry.reading.symbols;
        let is_no_slower = |passes: &Passes| {
            let slides =
                |pass: &&passes::Pass| pass.rule.is_some_and(|it| table.pieces(it).is_some());
            let mut sliding = passes.passes.iter().filter(slides);
            sliding.all(|pass| {
                !pass.has_loop()
                    || (passes.is_uniform(symbols, pass)
                        && pass.targets().iter().all(|it| it.is_regular()))
            })
        };
        if let Some(passes) = in_order.ok().filter(is_no_slower) {
            adopt(table, passes);
        }
        return;
    }

    // In a wavefront no cell waits for its neighbour, but the inputs may be read across their rows.
    let reads_row = |passes: &Passes| {
        let mut targets = passes.passes.iter().flat_map(passes::Pass::targets);
        targets.any(|target| target.same_row)
    };
    let cost = |passes: &Passes, context: &Context<'_>| {
        let symbols = &context.geometry.reading.symbols;
        (
            passes.irregular_reads(symbols),
            reads_row(passes) || passes.row < passes.coordinates.len() - 1,
        )
    };
    let known = in_order.as_ref().ok().map(|passes| cost(passes, context));
    if known != Some((0, false))
        && let Some((order, half_spaces)) = wavefront(table, context)
        && let Ok(passes) = lower(context, &order, &half_spaces, order.forms.len() - 1)
        && known.is_none_or(|known| cost(&passes, context) < known)
    {
        reorder(table, context, order, half_spaces);
        return adopt(table, passes);
    }

    match in_order {
        Ok(passes) => adopt(table, passes),
        Err(why) => table.blocked.push(Blocked::Vector(why)),
    }
}

fn adopt(table: &mut Table, passes: Passes) {
    // Rays cannot extend a table, so the checked rules keep their windows.
    if passes.rays.is_empty() {
        table.sliding = None;
    }
    table.cell = Cell::Passes(passes);
    table
        .blocked
        .retain(|it| !matches!(it, Blocked::SlidingWindow { .. }));
}

fn lower(
    context: &mut Context<'_>,
    order: &Basis,
    half_spaces: &[HalfSpace],
    row: usize,
) -> Result<Passes, String> {
    let reading = &mut context.geometry.reading;
    passes::passes(context.model, reading, order, half_spaces, row)
}

pub(super) fn reorder(
    table: &mut Table,
    context: &mut Context<'_>,
    order: Basis,
    half_spaces: Vec<HalfSpace>,
) {
    table.window = context.geometry.reach(&order);
    table.order = order;
    table.half_spaces = half_spaces;
    table.planes.clear();
}

/// An order whose levels have no move inside them, and whose rows are long.
pub(super) fn wavefront(
    table: &Table,
    context: &mut Context<'_>,
) -> Option<(Basis, Vec<HalfSpace>)> {
    let variables = table.order.forms.len();
    let rank = context.geometry.falling_form()?;
    let is_narrow = |index: usize| table.is_small(&unit(variables, index));
    let (narrow, wide): (Vec<usize>, Vec<usize>) = (0..variables).partition(|&it| is_narrow(it));
    (wide.len() > 1).then_some(())?;

    let forms = narrow.into_iter().map(|index| unit(variables, index));
    let order = Basis::complete(
        &[rank].into_iter().chain(forms).collect::<Vec<_>>(),
        variables,
    )?;
    let half_spaces = context.geometry.half_spaces(&order).ok()?;
    Some((order, half_spaces))
}
