//! Whether a game has a table, and its sides and fill order.

use super::no_table::{MOST_VARIABLES, NoTable};
use crate::analyze::Facts;
use crate::analyze::affine::Affine;
use crate::analyze::geometry::Geometry;
use crate::analyze::order::Basis;
use crate::analyze::polytope::HalfSpace;
use crate::check::model::{Forced, Model, Variable};
use crate::check::types::Shape;
use crate::program::Table;

/// The plainest table: all its cells, in lexicographic order. With it comes what is known of the moves.
pub fn plan(model: &Model, facts: &Facts) -> Result<(Table, Geometry), NoTable> {
    admit(model, facts)?;
    let mut geometry = Geometry::new(model);
    match lay_out(model, &mut geometry) {
        Ok(table) => Ok((table, geometry)),
        Err(_) if geometry.is_exhausted() => Err(NoTable::TooLarge),
        Err(why) => Err(why),
    }
}

fn lay_out(model: &Model, geometry: &mut Geometry) -> Result<Table, NoTable> {
    let order = order(model, geometry)?;
    let source = source(model, geometry)?;
    let sides = sides(model, geometry, &order)?;
    let mut table = Table {
        order,
        sides: Vec::new(),
        reach: None,
        lines: Vec::new(),
        intervals: Vec::new(),
        listed: Vec::new(),
        parity: None,
        source,
        is_forced: model.forced.is_some(),
        is_split_by_cell: false,
    };
    table.set_sides(sides);
    Ok(table)
}

/// Refuses what rules out a table before the moves are looked at.
fn admit(model: &Model, facts: &Facts) -> Result<(), NoTable> {
    let is_coordinate =
        |variable: &Variable| variable.shape.small().is_some() || variable.shape == Shape::Bool;

    if let Some(why) = &facts.unreadable {
        Err(NoTable::Unreadable(why.clone()))
    } else if matches!(model.forced, Some((Forced::Memoized, _))) {
        Err(NoTable::Declined)
    } else if model.forever.is_some() {
        Err(NoTable::Cycles)
    } else if model.key.is_some() {
        Err(NoTable::Key)
    } else if let Some(index) = model.variables.iter().position(|it| !is_coordinate(it)) {
        Err(NoTable::Type(index))
    } else if model.variables.len() > MOST_VARIABLES {
        Err(NoTable::TooManyVariables)
    } else {
        Ok(())
    }
}

/// Whether a range or `plan: bottom_up` lets the rules run at positions that play does not reach.
pub fn is_eager(model: &Model) -> bool {
    model.variables.iter().any(|it| it.range.is_some()) || model.forced.is_some()
}

/// Where one move can settle a position, a search looks at few of the masks.
fn orders_masks(model: &Model) -> bool {
    is_eager(model) || !model.goal.exits_early
}

/// An order in which every move falls, on as few assumptions as it can.
fn order(model: &Model, geometry: &mut Geometry) -> Result<Basis, NoTable> {
    let eager = is_eager(model);
    let order = geometry.lexicographic(false).or_else(|_| {
        geometry.assume_positive();
        if orders_masks(model) {
            geometry.assume_masks(model);
        }
        geometry.lexicographic(eager)
    });
    let order = order.or_else(|why| {
        geometry.assume_rising();
        geometry.lexicographic(eager).map_err(|_| why)
    });
    let order = order.or_else(|why| {
        let may_run_ahead = eager || geometry.reading.calls.forbidden.is_none();
        if !may_run_ahead {
            return Err(why);
        }
        geometry.assume_forward();
        geometry.lexicographic(false).map_err(|_| why)
    });
    order.map_err(NoTable::Unordered)
}

fn sides(model: &Model, geometry: &mut Geometry, order: &Basis) -> Result<Vec<HalfSpace>, NoTable> {
    geometry.half_spaces(order).or_else(|why| {
        if orders_masks(model) {
            geometry.assume_masks(model);
        }
        geometry
            .half_spaces(order)
            .map_err(|_| NoTable::Unbounded(why))
    })
}

/// If the rules call the user's code where they may not run at will, the one position from which
/// play reaches the whole table.
fn source(model: &Model, geometry: &mut Geometry) -> Result<Option<Affine>, NoTable> {
    let Some(call) = geometry
        .reading
        .calls
        .forbidden
        .clone()
        .filter(|_| !is_eager(model))
    else {
        return Ok(None);
    };
    let source = orders_masks(model)
        .then(|| geometry.source(model))
        .flatten();
    source.map(Some).ok_or(NoTable::Call(call))
}
