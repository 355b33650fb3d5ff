//! Whether a game has a table, and its sides and fill order.

use super::cost::Cost;
use super::{Cell, NoTable, Table};
use crate::analyze::Facts;
use crate::analyze::affine::Affine;
use crate::analyze::geometry::Geometry;
use crate::analyze::order::Basis;
use crate::analyze::polytope::HalfSpace;
use crate::analyze::symbols::Symbols;
use crate::check::model::{Forced, Model, Variable};
use crate::check::types::Shape;

/// The most state variables that a table is built for. The prover's work grows quickly with
/// their number, and play seldom reaches much of so large a box.
pub const MOST_VARIABLES: usize = 8;

/// Refuses what rules out a table before the moves are looked at.
pub(super) fn admit(model: &Model, facts: &Facts) -> Result<(), NoTable> {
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
pub(crate) fn is_eager(model: &Model) -> bool {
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

/// The order and the sides of the plainest table.
#[cfg(feature = "plain")]
pub(crate) fn lexicographic(
    model: &Model,
    geometry: &mut Geometry,
) -> Result<(Basis, Vec<HalfSpace>), NoTable> {
    let order = order(model, geometry)?;
    let sides = sides(model, geometry, &order)?;
    Ok((order, sides))
}

/// A table in lexicographic order, unless another makes it a stencil.
pub(super) fn choose(model: &Model, geometry: &mut Geometry) -> Result<Table, NoTable> {
    let order = order(model, geometry)?;
    let source = source(model, geometry)?;

    if let Some(table) = stencil(model, geometry) {
        return Ok(table);
    }
    let half_spaces = sides(model, geometry, &order)?;
    Ok(Table {
        source,
        ..plain(model, geometry, order, half_spaces)
    })
}

/// If the rules call the user's code where they may not run at will, the one position from which
/// play reaches the whole table.
pub(crate) fn source(model: &Model, geometry: &mut Geometry) -> Result<Option<Affine>, NoTable> {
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

/// A table in wavefront order, if its cells are then a stencil.
fn stencil(model: &Model, geometry: &mut Geometry) -> Option<Table> {
    // With one variable a level is a single cell.
    let order = geometry.wavefront().filter(|_| model.variables.len() > 1)?;
    let half_spaces = geometry.half_spaces(&order).ok()?;
    let stencil = geometry.stencil(model, &order, &half_spaces).ok()?;

    let tiled = stencil.is_tileable();
    let table = Table {
        cell: Cell::Stencil { stencil, tiled },
        ..plain(model, geometry, order, half_spaces)
    };
    let row = table.order.forms.last()?;
    (!table.is_small(row)).then_some(table)
}

/// The whole table, filled by the checked rules.
fn plain(model: &Model, geometry: &Geometry, order: Basis, half_spaces: Vec<HalfSpace>) -> Table {
    Table {
        half_spaces,
        order,
        planes: Vec::new(),
        window: None,
        cell: Cell::Checked,
        sliding: None,
        blocked: Vec::new(),
        cost: Cost::default(),
        assumed: geometry.assumed.clone(),
        masks: geometry.masks.clone(),
        source: None,
        forced: model.forced.is_some(),
        calls_user: geometry.reading.calls.forbidden.is_some(),
        symbols: Symbols::new(model.variables.len()),
        beliefs: Vec::new(),
        sums: Default::default(),
    }
}
